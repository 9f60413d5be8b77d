"""The two halves of a move: a plan that has been checked, and its resolution into events."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from typing import Any

from game.rules.commands import GmCommand
from game.rules.driving.helm import Resource, Use
from game.rules.events import (
    Concealed,
    ConditionChanged,
    EffectEnded,
    Event,
    FailedOutright,
    FavoursChanged,
    Rolled,
    Rule,
    TurnChanged,
)
from game.rules.powers.vocabulary import NO_REACTION, OPPORTUNITY_ATTACK, ActiveEffect, Lapse, ReactionCall
from game.rules.road.knowledge import given_away, has_hidden_units
from game.rules.rolls.caller import AnswerWanted, Caller, Question
from game.rules.rolls.checks import Check
from game.rules.rolls.dice import Boost, Cup, Dice, Reaction, Roll
from game.rules.rolls.odds import Odds
from game.rules.state import State, Turn
from game.rules.units.stats import Condition
from game.rules.values import frozen, replace, replacer

Reactor = Callable[[State, ReactionCall, Sequence[Event]], Reaction | None]
"""Says which reaction a creature takes, given the move so far. It may raise `ReactionWanted`."""


class ReactionWanted(AnswerWanted):
    def __init__(self, call: ReactionCall, events: Iterable[Event]) -> None:
        super().__init__(events)
        self.call = call


def usual_reaction(state: State, call: ReactionCall, so_far: Sequence[Event]) -> Reaction | None:
    """With nobody to ask, a creature makes opportunity attacks and spends nothing else."""
    return OPPORTUNITY_ATTACK if OPPORTUNITY_ATTACK in call.options else None


class Resolution:
    """A move being played out on its own copy of the state."""

    def __init__(
        self,
        state: State,
        cup: Cup,
        caller: Caller | None = None,
        reactor: Reactor | None = usual_reaction,
        check: Callable[[State, GmCommand], "Plan"] | None = None,
    ) -> None:
        """With no `reactor` nothing interrupts the move, not even a readied shot.

        `check` plans a trigger's moves. Without it none goes off.
        """
        self.state, self.start, self.check = state.copy(), state, check
        self.has_secrets = has_hidden_units(state)
        self.settled = state
        """As things stood when the aftermath was last seen to."""
        self.events: list[Event] = []
        self.reactor = reactor
        self._cup, self._caller = cup, caller
        self._favoured: list[Check] = []

    @property
    def has_changed_anything(self) -> bool:
        """On the board. The book-keeping of turns does not count."""
        now, then = self.state, self.start
        return now.board is not then.board or now.creatures != then.creatures or now.machines != then.machines

    def emit(self, event: Event) -> None:
        """Record an event, and apply it to `state` at once."""
        if self.has_secrets:
            for concealed in given_away(self.state, event):
                self.emit(concealed)
        elif type(event) is Concealed:
            self.has_secrets = True
        self.events.append(event)
        event.apply(self.state)

    def note(self, **changes: Any) -> None:
        """Change the book-keeping of the turn in progress."""
        self.emit(TurnChanged(replacer(Turn)(self.state.turn, **changes)))

    def spend_action(self, use: Use) -> None:
        """A spare one goes first, since only the turn's own can pay at the helm."""
        turn = self.state.turn
        if turn.spare_actions:
            self.note(spare_actions=turn.spare_actions - 1)
        else:
            self.note(spent=turn.spent.paying(Resource.ACTION, use))

    def ask(self, call: ReactionCall) -> Reaction | None:
        """The reaction that the table has named, if it is on offer, and otherwise the reactor's."""
        if told := self._cup.reaction(call.creature):
            for option in call.options:
                if option.power == told.power and told.level in (None, option.level):
                    return option
            if told == NO_REACTION:
                return None
        return self.reactor(self.state, call, self.events) if self.reactor else None

    def end_effect(self, name: str, active: ActiveEffect, lapse: Lapse) -> None:
        effects = self.state.unit(name).effects
        if active in effects:
            lifted = active.imposed.difference(*(each.imposed for each in effects if each != active))
            self.emit(EffectEnded(name, active, lapse, lifted))

    def set_condition(self, name: str, condition: Condition, on: bool = True) -> None:
        """Give or lift a condition, unless that changes nothing or the unit is immune."""
        unit = self.state.unit(name)
        resisted = on and condition in unit.defences.condition_immunities
        if (condition in unit.conditions) != on and not resisted:
            self.emit(ConditionChanged(name, condition, on))

    def roll(
        self, roll: Roll, rule: Rule, by: str, dice: Dice, options: tuple[str, ...] = (), name: str = ""
    ) -> int:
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
        self.emit(Rolled(roll, rule, by, dice, faces, natural, typed=typed, name=name))
        return max(0, natural + dice.bonus)

    def choose(self, roll: Roll, rule: Rule, by: str, options: Mapping[str, str]) -> str:
        """One id, of some with their names: the game master's pick if there is one, and else by a die."""
        ids = list(options)
        if self._caller and (picked := self._caller.picks.get(by)) in ids:
            return str(picked)
        if len(ids) == 1:
            return ids[0]
        return ids[self.roll(roll, rule, by, Dice(1, len(ids)), tuple(options.values())) - 1]

    def throw(self, check: Check, name: str = "") -> Rolled:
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
        added, boosts = self._boosted(check, natural) if check.boosts else (0, ())
        passed = None if check.dc is None else check.passes(natural, added)
        dice = dice.plus(added) if added else dice
        rolled = Rolled(
            check.roll,
            check.rule,
            check.by,
            dice,
            faces,
            natural,
            check.dc,
            check.edge,
            passed,
            typed,
            boosts,
            name,
            check.ability,
        )
        self.emit(rolled)
        for boost in boosts:
            if boost.used_up:
                self._use_up(check.by, boost.used_up)
        return rolled

    def _use_up(self, name: str, id: str) -> None:
        """An effect that is not the roller's own is its machine's."""
        roller = self.state.unit(name)
        bearer = roller if any(each.id == id for each in roller.influences) else self.state.body(roller)
        for active in bearer.effects:
            if active.effect.id == id:
                self.end_effect(bearer.name, active, Lapse.USED)

    def _boosted(self, check: Check, natural: int) -> tuple[int, tuple[Boost, ...]]:
        """What further dice add, and the boosts that counted. A die for one roll waits to be needed."""
        added, counted = 0, []
        for boost in sorted(check.boosts, key=lambda each: each.used_up is not None and each.die > 0):
            if boost.used_up and boost.die > 0 and check.passes(natural, added):
                continue
            counted.append(boost)
            if boost.die:
                shown = self.roll(Roll.BONUS, Rule.EFFECT, check.by, Dice(1, abs(boost.die)), name=boost.name)
                added += shown if boost.die > 0 else -shown
        return added, tuple(counted)

    def wins(self, ours: Check, theirs: Check) -> bool:
        """A contest, in which a tie changes nothing."""
        return self.throw(ours).total > self.throw(theirs).total

    def use_up_favours(self) -> None:
        """A favour serves every roll of its name in one move, so that the odds shown before it hold."""
        for check in self._favoured:
            held = self.state.unit(check.by).favours
            if (left := tuple(each for each in held if each.roll is not check.roll)) != held:
                self.emit(FavoursChanged(check.by, left))

    def passes(self, check: Check, name: str = "") -> bool:
        """Make a check. One that fails outright rolls nothing."""
        if check.fails:
            self.emit(FailedOutright(check.roll, check.rule, check.by))
            return False
        return bool(self.throw(check, name).passed)


@frozen
class Cost:
    """What a move takes from the turn, if it goes through to its end."""

    resources: tuple[Resource, ...] = ()
    feet: int = 0
    """Of the creature's own movement."""
    is_prepaid: bool = False
    """It takes nothing only because an earlier move has paid for it."""


FREE, PREPAID, AN_ACTION = Cost(), Cost(is_prepaid=True), Cost((Resource.ACTION,))


def action_cost(state: State) -> Cost:
    return PREPAID if state.turn.spare_actions else AN_ACTION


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
        return action_cost(state)


class Readiable(Plan):
    """One that can be paid for at one moment, and go off at another."""

    __slots__ = ()

    @abstractmethod
    def go_off(self, play: Resolution) -> None: ...


@frozen
class RulingPlan(Plan):
    """A ruling that stakes nothing on the dice."""

    effect: Callable[[Resolution], None]

    def resolve(self, play: Resolution) -> None:
        self.effect(play)


def stating(*facts: Event) -> RulingPlan:
    """A ruling that is only these events."""

    def emit(play: Resolution) -> None:
        for fact in facts:
            play.emit(fact)

    return RulingPlan(emit)
