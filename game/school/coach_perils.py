"""What enemies could do to a machine wherever it stops, priced in rounds as the computer prices harm."""

from functools import cache

from game.bot.worth.prices import ROUND, forces_of, loss
from game.rules.danger.next_turns import Enemies
from game.rules.danger.rams import Rams, RamThreat
from game.rules.danger.shots import Shots, ShotThreat
from game.rules.rolls.odds import Mishaps, Stake
from game.rules.space.grid import Square, footprint
from game.rules.state import State
from game.rules.units.unit import Machine
from game.school.coach_advice import Peril

WARINESS = 0.5
"""The share of a threat that is counted. Waiting for a safer moment mostly brings another threat."""


class Perils:
    """For one state, and a machine that the acting creature is aboard."""

    def __init__(self, state: State, machine: Machine) -> None:
        assert state.actor is not None
        enemies = Enemies(state, state.actor)
        self.machine, self._state, self._prices = machine, state, forces_of(state).prices
        self._rams, self._shots = Rams(enemies), Shots(enemies)
        self.at, self.rams_at = cache(self._at), cache(self._rams_at)

    def of_rams(self, at: Square) -> float:
        return sum(map(self._of_ram, self.rams_at(at)))

    def of_mishaps(self, mishaps: Mishaps) -> float:
        return self.worth(Stake(self.machine.name, mishaps=mishaps))

    def worth(self, stake: Stake) -> float:
        """To the side of the unit at stake."""
        return WARINESS * loss(stake, self._state.unit(stake.unit).hp, self._prices[stake.unit]) / ROUND

    def _at(self, at: Square) -> Peril:
        if self._is_home(at):
            return Peril()
        aimed = (self._shots.by(foe, at) for foe in self._shots.shooters)
        shots = sorted((max(each, key=self._of_shot) for each in aimed if each), key=self._of_shot)
        return Peril(self.rams_at(at), tuple(shots[::-1]), self.of_rams(at) + sum(map(self._of_shot, shots)))

    def _rams_at(self, at: Square) -> tuple[RamThreat, ...]:
        return () if self._is_home(at) else tuple(sorted(self._rams.at(at), key=self._of_ram, reverse=True))

    def _is_home(self, at: Square) -> bool:
        zone = self._state.zone_of(self.machine)
        return zone is not None and footprint(at, self.machine.size).overlaps(zone)

    def _of_ram(self, ram: RamThreat) -> float:
        return ram.line.reaches * self.worth(ram.stake)

    def _of_shot(self, shot: ShotThreat) -> float:
        return self.worth(Stake(shot.target, shot.damage, max(shot.hits, shot.downs), shot.downs))
