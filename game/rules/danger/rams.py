"""Who could ram a machine, or a creature on foot, wherever it ends its move."""

from functools import partial
from typing import NamedTuple

from game.rules.combat.hits import can_be_hurt
from game.rules.danger.next_turns import Enemies, Opening, engine_chance, farthest
from game.rules.danger.ram_lines import RamLine, RamReach
from game.rules.driving.course import Meeting, meeting
from game.rules.driving.ramming import contact
from game.rules.remembering import remembered
from game.rules.rolls.odds import Stake
from game.rules.space.grid import Square, footprint
from game.rules.units.unit import Machine


class RamThreat(NamedTuple):
    machine: str
    driver: str
    line: RamLine
    stake: Stake
    """Once contact is made."""


class Rams:
    def __init__(self, enemies: Enemies) -> None:
        self._enemies, self._state, self._body = enemies, enemies.state, enemies.body
        others = (each for each in self._state.machines.values() if each.name != self._body.name)
        able = (
            each for each in others if not each.is_inert and meeting(each, self._body) is not Meeting.BARRED
        )
        is_at_risk = can_be_hurt(self._body) and not self._body.is_aloft
        self.machines = sorted(able, key=partial(self._state.distance, self._body)) if is_at_risk else []
        """Those that could harm it if an enemy drove them into it, the nearest first."""

    def at(self, at: Square) -> list[RamThreat]:
        return [threat for machine in self.machines if (threat := self.by(machine, at))]

    def by(self, machine: Machine, at: Square) -> RamThreat | None:
        reach = self._reach_for(machine, at)
        line = reach.line(at) if reach else None
        opening = self._enemies.helm(machine.name) if line else None
        if line is None or opening is None:
            return None
        line = line._replace(commands=(*opening.commands, *line.commands))
        stake = contact(self._state.rules, machine, self._body, line.feet).stake(opening.state)
        return RamThreat(machine.name, opening.actor.name, line, stake) if stake else None

    def chance(self, machine: Machine, at: Square) -> float:
        """That it could make contact there. This is quick enough to ask of every square."""
        reach = self._reach_for(machine, at)
        return reach.chance(at) if reach else 0.0

    def ground(self, machine: Machine) -> dict[Square, float]:
        """The chance that a machine could run over each square, with the body out of its way."""
        reach = self._ground_reach(machine.name)
        return reach.chances() if reach else {}

    def reach_of(self, name: str, is_for_ground: bool) -> RamReach | None:
        """The lines that the other questions about a machine rest on."""
        return self._ground_reach(name) if is_for_ground else self._reach(name, None)

    def _opening(self, name: str) -> Opening | None:
        """The body cannot ram itself, though an enemy may be able to take its helm."""
        return None if name == self._body.name else self._enemies.helm(name)

    @remembered
    def _ground_reach(self, name: str) -> RamReach | None:
        opening = self._opening(name)
        return RamReach(self._enemies.course(opening), 1, engine_chance(opening)) if opening else None

    def _reach_for(self, machine: Machine, at: Square) -> RamReach | None:
        if self._state.feet(machine.box, footprint(at, self._body.size)) > farthest(machine):
            return None
        # A line between the two holds it back by more or less, as the body moves.
        ends = {machine.name, self._body.name}
        is_tied = any({each.rig, each.target} == ends for each in self._state.tethers)
        return self._reach(machine.name, at if is_tied else None)

    @remembered
    def _reach(self, name: str, at: Square | None) -> RamReach | None:
        opening, body = self._opening(name), self._body
        if opening is None:
            return None
        needs_run_up = isinstance(body, Machine) or not self._state.machines[name].can_drive_over(body)
        course = self._enemies.course(opening, at)
        return RamReach(course, body.size.span, engine_chance(opening), needs_run_up)
