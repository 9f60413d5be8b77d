"""What enemies could do to whoever acts, wherever the move ends."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from typing import NamedTuple

from game.match.match import Choice
from game.match.seats import Seat
from game.rules import referee
from game.rules.commands import Dodge, Drive, Embark, End, Leave, Ram, Segment, Steer, Take, Walk
from game.rules.danger.next_turns import Enemies, farthest
from game.rules.danger.rams import Rams, RamThreat
from game.rules.danger.readied import set_off_by
from game.rules.danger.shots import Shots, ShotThreat
from game.rules.driving.helm_moves import DrivePlan
from game.rules.refusal import Refusal
from game.rules.remembering import remembered
from game.rules.space.cover import is_in_sight
from game.rules.space.grid import Box, Square, footprint
from game.rules.state import State
from game.rules.units.unit import Creature, Machine
from game.view.threats import Menace, Outlook, Threat, ram_threat, readied_threat, shot_threat
from game.view.ways_out import WaysOut
from game.words.danger import (
    ram_verb,
)
from game.words.text import TextLine

_MOVES_ONLY_ITSELF = Drive | Steer | Segment | Walk | End
_CHANGES_EXPOSURE = Ram | Leave | Embark | Take | Dodge
_NEAREST = 3


class _ShotSearch:
    """Each shooter's gravest shot at a place, found a step at a time. With no place there are none."""

    def __init__(self, state: State, shots: Shots, at: Square | None) -> None:
        self.found: list[ShotThreat] = []
        self._steps, self._is_done = self._search(state, shots, at) if at else iter(()), at is None

    def work(self, goes_on: Callable[[], bool]) -> bool:
        while not self._is_done and goes_on():
            self._is_done = next(self._steps, True)
        return self._is_done

    def _search(self, state: State, shots: Shots, at: Square) -> Iterator[bool]:
        for foe in shots.shooters:
            own: list[ShotThreat] = []
            for shot in shots.searching(foe, at):
                if shot:
                    own.append(shot)
                yield False
            self.found += sorted(own, key=partial(_gravity, state))[-1:]


class _Destination(NamedTuple):
    """Where a choice leaves the mover."""

    after: State
    box: Box
    rams: tuple[Threat, ...]
    way_out: TextLine | None
    shots: _ShotSearch


class Dangers:
    """It lasts for one state. Shots are dear, so a caller with a frame to draw may work at them by turns."""

    def __init__(self, state: State, actor: Creature, seat: Seat) -> None:
        self._state, self._seat, self._enemies = state, seat, Enemies(state, actor)
        self._rams, self._shots = Rams(self._enemies), Shots(self._enemies)
        self._ways_out = WaysOut(state, self._rams)
        self._shots_at = cache(partial(_ShotSearch, state, self._shots))

    @property
    def has_enemies(self) -> bool:
        return bool(self._enemies.able)

    @cached_property
    def rammers(self) -> list[str]:
        """The machines that are near enough to matter, wherever the move ends. The nearest is first."""
        state, body = self._state, self._enemies.body
        own = farthest(body) if isinstance(body, Machine) else 2 * body.speed
        near = (each for each in self._rams.machines if state.distance(each, body) <= own + farthest(each))
        return [each.name for each in near if self._enemies.helm(each.name)]

    def survey(self, name: str, goes_on: Callable[[], bool], is_for_ground: bool = False) -> bool:
        """Drive an enemy's lines for as long as `goes_on` allows, and say whether that is done.

        It is what makes `ram_chances` and an outlook's rams quick, or else `ground`.
        """
        reach = self._rams.reach_of(name, is_for_ground) if name in self._state.machines else None
        return reach is None or reach.file_while(goes_on)

    def ram_chances(self, name: str, places: Iterable[Square]) -> dict[Square, bool]:
        """The places at which a machine could ram, each with whether it is sure to get there."""
        machine = self._state.machines[name]
        return {at: chance == 1 for at in places if (chance := self._rams.chance(machine, at))}

    def threatening(self, places: Sequence[Square]) -> list[str]:
        """The nearest few that have one of some places in sight and in ram range, or the mover in gun range.

        It is a quick guess, for a camera.
        """
        state, body, shots = self._state, self._enemies.body, self._shots
        boxes = [footprint(at, body.size) for at in places[:: max(1, len(places) // 4)]]

        def bears_on(machine: Machine) -> bool:
            near = (box for box in boxes if state.feet(machine.box, box) <= farthest(machine))
            return any(is_in_sight(state.board, machine.box, box) for box in near)

        names = {name for name in self.rammers[:_NEAREST] if bears_on(state.machines[name])}
        names |= {state.body(foe).name for foe in shots.shooters if shots.has_in_range(foe)}
        return sorted(names, key=lambda name: (state.distance(state.unit(name), body), name))[:_NEAREST]

    def work_on(self, choice: Choice, goes_on: Callable[[], bool]) -> bool:
        """Search for shots after a choice for as long as `goes_on` allows, and say whether all are found."""
        end = self._destination(choice)
        return end is None or end.shots.work(goes_on)

    def outlook(self, choice: Choice, waits: bool = True) -> Outlook | None:
        """After a choice that moves or ends the turn, if there is a threat. With no choice, rams alone.

        Unless it `waits`, it has only those shots that `work_on` has found.
        """
        end = self._destination(choice)
        if end is None:
            return None
        is_whole = end.shots.work(lambda: waits)
        return self._outlook(choice, len(end.shots.found), is_whole)

    @remembered
    def _outlook(self, choice: Choice, shots: int, is_whole: bool) -> Outlook | None:
        end = self._destination(choice)
        assert end is not None
        gravest_first = sorted(end.shots.found[:shots], key=partial(_gravity, end.after), reverse=True)
        threats = (
            *end.rams,
            *self._readied(choice),
            *(shot_threat(self._seat, end.after, each) for each in gravest_first),
        )
        return Outlook(end.box, threats, end.way_out, is_whole) if threats else None

    @remembered
    def _readied(self, choice: Choice) -> list[Threat]:
        """Those of the sides that the seat knows."""
        state, mover = self._state, self._enemies.creature
        if not any(each.readied for each in self._enemies.able):
            return []
        found: dict[str, Threat] = {}
        for tried in referee.rehearse(state, (each for each in choice if not isinstance(each, End))):
            for threat in set_off_by(tried.before, mover, tried.plan):
                if self._seat.knows(threat.holder.side):
                    found.setdefault(threat.holder.name, readied_threat(state, state.body(mover), threat))
        return list(found.values())

    @remembered
    def _destination(self, choice: Choice) -> _Destination | None:
        after = self._after(choice)
        if after is None or after.actor is None:
            return None
        box, rams = after.box(after.actor), self._rams
        if after.tethers or not all(isinstance(move, _MOVES_ONLY_ITSELF) for move in choice):
            enemies = Enemies(after, after.actor)
            rams, shots = Rams(enemies), _ShotSearch(after, Shots(enemies), box[:2] if choice else None)
        else:
            shots = self._shots_at(box[:2] if choice else None)
        found = sorted(rams.at(box[:2]), key=_harm, reverse=True)
        threats = tuple(ram_threat(self._seat, after, after.body(after.actor), each) for each in found)
        ways = self._ways_out if rams is self._rams else WaysOut(self._state, rams)
        return _Destination(
            after, box, threats, ways.instead_of(choice, after) if found and choice else None, shots
        )

    def _after(self, choice: Choice) -> State | None:
        """None if the choice is refused, wins the game, or has nothing to do with where one is."""
        if not all(isinstance(move, _MOVES_ONLY_ITSELF | _CHANGES_EXPOSURE) for move in choice):
            return None
        state = self._state
        try:
            for move in (each for each in choice if not isinstance(each, End)):
                tried = next(referee.rehearse(state, [move]))
                if isinstance(tried.plan, DrivePlan) and tried.plan.lane.end.finish:
                    return None
                state = tried.after if isinstance(move, Dodge) else tried.unharmed
        except Refusal:
            return None
        return state

    def ground(self, name: str) -> Menace | None:
        """For an enemy machine, or an enemy on foot. None for one that the mover does not know of."""
        unit = self._state.find(name)
        if unit is None:
            return None
        if isinstance(unit, Machine):
            chances, verb = self._rams.ground(unit), f"{ram_verb(unit)} here"
        else:
            chances, verb = dict.fromkeys(self._shots.melee_ground(unit), 1.0), "strike here"
        sure = tuple(at for at, each in chances.items() if each == 1)
        unsure = tuple(at for at, each in chances.items() if each != 1)
        return Menace(name, verb, sure, unsure) if chances else None


def _harm(ram: RamThreat) -> float:
    return ram.line.reaches * (ram.stake.overturned + ram.stake.felled + ram.stake.hurt)


def _gravity(state: State, shot: ShotThreat) -> tuple[float, float, float]:
    return round(shot.downs, 2), shot.damage / max(1, state.unit(shot.target).hp), shot.hits
