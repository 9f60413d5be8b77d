"""The two halves of a move: a plan that has been checked, and its resolution into events."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import reduce
from typing import Any

from game.rules.driving.helm import Resource, Use
from game.rules.events import (
    ConditionChanged,
    Event,
    FailedOutright,
    FavoursChanged,
    Rolled,
    Rule,
    TurnChanged,
)
from game.rules.rolls.caller import Caller, Question
from game.rules.rolls.checks import Check
from game.rules.rolls.dice import Cup, Dice, Roll
from game.rules.rolls.odds import Odds
from game.rules.state import State, Turn
from game.rules.units.stats import Condition
from game.rules.values import frozen, replace, replacer


class Resolution:
    """A move being played out on its own copy of the state."""

    def __init__(self, state: State, cup: Cup, caller: Caller | None = None) -> None:
        self.state = state.copy()
        self.events: list[Event] = []
        self._cup, self._caller = cup, caller
        self._favoured: list[Check] = []

    def emit(self, event: Event) -> None:
        """Record an event, and apply it to `state` at once."""
        self.events.append(event)
        event.apply(self.state)

    def note(self, **changes: Any) -> None:
        """Change the book-keeping of the turn in progress."""
        self.emit(TurnChanged(replacer(Turn)(self.state.turn, **changes)))

    def spend_action(self, use: Use) -> None:
        self.note(spent=self.state.turn.spent.paying(Resource.ACTION, use))

    def set_condition(self, name: str, condition: Condition, on: bool = True) -> None:
        """Give or lift a condition, unless that changes nothing or the unit is immune."""
        unit = self.state.unit(name)
        resisted = on and condition in unit.defences.condition_immunities
        if (condition in unit.conditions) != on and not resisted:
            self.emit(ConditionChanged(name, condition, on))

    def roll(self, roll: Roll, rule: Rule, by: str, dice: Dice, options: tuple[str, ...] = ()) -> int:
        """Roll for an amount, which is never below 0. `options` names what each face would mean."""
        if not dice.count:
            return max(0, dice.bonus)
        if self._caller:
            key, occasion = self._caller.call(roll, rule, by, self.events)
            bonus = sum(favour.bonus for favour in self._caller.favours.get(occasion, ()))
            dice = replace(dice, bonus=dice.bonus + bonus)
            question = Question(key, rule, dice, options=options)
            faces, natural, typed = self._caller.cast(question, occasion, self._cup, self.state, self.events)
        else:
            faces, natural, typed = self._cup.cast(roll, by, dice)
        self.emit(Rolled(roll, rule, by, dice, faces, natural, typed=typed))
        return max(0, natural + dice.bonus)

    def choose(self, roll: Roll, rule: Rule, by: str, options: Mapping[str, str]) -> str:
        """One id, of some with their names: the game master's pick if there is one, and else by a die."""
        ids = list(options)
        if self._caller and (picked := self._caller.picks.get(by)) in ids:
            return str(picked)
        if len(ids) == 1:
            return ids[0]
        return ids[self.roll(roll, rule, by, Dice(1, len(ids)), tuple(options.values())) - 1]

    def throw(self, check: Check) -> Rolled:
        """Roll a check's die, even if it is bound to fail. The game master may have changed its bonus."""
        if check.is_favoured:
            self._favoured.append(check)
        if self._caller:
            key, occasion = self._caller.call(check.roll, check.rule, check.by, self.events)
            check = reduce(Check.with_favour, self._caller.favours.get(occasion, ()), check)
            dice = Dice(1, check.sides, check.modifier)
            question = Question(key, check.rule, dice, check.edge, check.dc)
            faces, natural, typed = self._caller.cast(question, occasion, self._cup, self.state, self.events)
        else:
            dice = Dice(1, check.sides, check.modifier)
            faces, natural, typed = self._cup.cast(check.roll, check.by, dice, check.edge)
        passed = None if check.dc is None else check.passes(natural)
        rolled = Rolled(
            check.roll, check.rule, check.by, dice, faces, natural, check.dc, check.edge, passed, typed
        )
        self.emit(rolled)
        return rolled

    def use_up_favours(self) -> None:
        """A favour serves every roll of its name in one move, so that the odds shown before it hold."""
        for check in self._favoured:
            held = self.state.unit(check.by).favours
            if (left := tuple(each for each in held if each.roll is not check.roll)) != held:
                self.emit(FavoursChanged(check.by, left))

    def passes(self, check: Check) -> bool:
        """Make a check. One that fails outright rolls nothing."""
        if check.fails:
            self.emit(FailedOutright(check.roll, check.rule, check.by))
            return False
        return bool(self.throw(check).passed)


@frozen
class Cost:
    """What a move takes from the turn, if it goes through to its end."""

    resources: tuple[Resource, ...] = ()
    feet: int = 0
    """Of the creature's own movement."""
    is_prepaid: bool = False
    """It takes nothing only because an earlier move has paid for it."""


FREE, PREPAID, AN_ACTION = Cost(), Cost(is_prepaid=True), Cost((Resource.ACTION,))


class Plan(ABC):
    """A command that the rules allow, with all that is known of it before any die is thrown."""

    __slots__ = ()

    @abstractmethod
    def resolve(self, play: Resolution) -> None: ...

    def cost(self, state: State) -> Cost:
        return FREE

    def odds(self, state: State) -> Odds:
        return Odds()


class ActionPlan(Plan):
    """One that takes the acting creature's action."""

    __slots__ = ()

    def cost(self, state: State) -> Cost:
        return AN_ACTION
