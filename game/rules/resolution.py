"""The two halves of a move: a plan that has been checked, and its resolution into events."""

from abc import ABC, abstractmethod
from typing import Any

from game.rules.checks import Check
from game.rules.dice import Cup, Dice, Edge, Roll
from game.rules.events import ConditionChanged, Event, FailedOutright, Rolled, Rule, TurnChanged
from game.rules.helm import Resource, Use
from game.rules.odds import Odds
from game.rules.state import State
from game.rules.stats import Condition
from game.rules.values import replace


class Resolution:
    """A move being played out on its own copy of the state."""

    def __init__(self, state: State, cup: Cup) -> None:
        self.state = state.copy()
        self.events: list[Event] = []
        self._cup = cup

    def emit(self, event: Event) -> None:
        self.events.append(event)
        event.apply(self.state)

    def note(self, **changes: Any) -> None:
        """Change the book-keeping of the turn in progress."""
        self.emit(TurnChanged(replace(self.state.turn, **changes)))

    def spend_action(self, use: Use) -> None:
        self.note(spent=self.state.turn.spent.paying(Resource.ACTION, use))

    def set_condition(self, name: str, condition: Condition, on: bool = True) -> None:
        """Give or lift a condition, unless that changes nothing or the unit is immune."""
        unit = self.state.unit(name)
        if (condition in unit.conditions) != on and condition not in unit.defences.condition_immunities:
            self.emit(ConditionChanged(name, condition, on))

    def roll(self, roll: Roll, rule: Rule, by: str, dice: Dice) -> int:
        """Roll for an amount, which is never below 0."""
        if not dice.count:
            return max(0, dice.bonus)
        natural = self._cup.typed(roll, by, dice)
        faces: tuple[int, ...] = ()
        if natural is None:
            faces = self._cup.throw(dice.count, dice.sides)
            natural = sum(faces)
        self.emit(Rolled(roll, rule, by, dice, faces, natural))
        return max(0, natural + dice.bonus)

    def throw(self, check: Check) -> Rolled:
        """Roll a check's die, even if it is bound to fail."""
        dice = Dice(1, check.sides, check.modifier)
        natural = self._cup.typed(check.roll, check.by, dice)
        faces: tuple[int, ...] = ()
        if natural is None:
            faces = self._cup.throw(2 if check.edge else 1, check.sides)
            natural = min(faces) if check.edge is Edge.DISADVANTAGE else max(faces)
        passed = None if check.dc is None else check.passes(natural)
        rolled = Rolled(check.roll, check.rule, check.by, dice, faces, natural, check.dc, check.edge, passed)
        self.emit(rolled)
        return rolled

    def passes(self, check: Check) -> bool:
        """Make a check. One that fails outright rolls nothing."""
        if check.fails:
            self.emit(FailedOutright(check.roll, check.rule, check.by))
            return False
        return bool(self.throw(check).passed)


class Plan(ABC):
    """A command that the rules allow, with all that is known of it before any die is thrown."""

    __slots__ = ()

    @abstractmethod
    def resolve(self, play: Resolution) -> None: ...

    def odds(self, state: State) -> Odds:
        return Odds()
