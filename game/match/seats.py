"""Somebody's place at a game."""

from dataclasses import dataclass

from game.rules.state import State
from game.rules.units.unit import Creature, Unit


class Forbidden(Exception):
    """The rules might allow it, but this seat may not do it now. Its `str` says why."""


@dataclass(frozen=True, slots=True)
class Seat:
    """By default it only watches, and is told nobody's numbers."""

    creatures: frozenset[str] | None = frozenset()
    """Those that it plays. None is all of them."""
    sides: frozenset[str | None] | None = frozenset()
    """Those whose numbers it may know. None is all of them."""
    is_game_master: bool = False
    eyes: frozenset[str | None] | None = None
    """For one who knows more numbers than secrets, as in solo play: the sides through whose eyes it looks."""

    @property
    def runs_the_game(self) -> bool:
        """Whether it plays everyone, and so has the undo and the computer in its hands."""
        return self.creatures is None

    @property
    def knows_all_numbers(self) -> bool:
        return self.sides is None

    @property
    def sees(self) -> frozenset[str | None] | None:
        """The sides whose knowledge of what is hidden it shares. None if nothing is hidden from it."""
        return self.sides if self.eyes is None else self.eyes

    @property
    def looking_back(self) -> "Seat":
        """For a replay or an export: it knows as much, and plays nothing."""
        return Seat(sides=self.sides, eyes=self.eyes)

    def plays(self, creature: str | None) -> bool:
        return self.creatures is None or creature in self.creatures

    def knows(self, side: str | None) -> bool:
        return self.sides is None or side in self.sides

    def rolls_for(self, state: State, unit: Unit) -> bool:
        return self.runs_the_game or any(self.plays(each.name) for each in rollers(state, unit))


def rollers(state: State, unit: Unit) -> list[Creature]:
    """Who holds a unit's dice. For a machine: its helmsman, or else anyone aboard, or else its side."""
    if isinstance(unit, Creature):
        return [unit]
    riders = state.riders(unit)
    able = [each for each in riders if each.hp and not state.style_of(each)]
    at_the_helm = [each for each in able if each.is_at_helm]
    side = [each for each in state.creatures.values() if each.side == unit.side]
    return at_the_helm or able or riders or side


GAME_MASTER = Seat(None, None, is_game_master=True)
SOLO = Seat(None, None)
"""It plays and sees everything, but makes no rulings: a pupil, or whoever a picture is taken for."""
REVIEWER = Seat(sides=None)
"""It sees everything, and plays nothing."""
