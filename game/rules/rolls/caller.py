"""Calling for each roll of a move by name, where real dice or the game master have a say in it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from game.rules.events import Event, Rammed, Rolled, Rule
from game.rules.rolls.dice import Cast, Cup, Dice, Edge, Favour, Roll, RollKey, counted, possible
from game.rules.state import State
from game.rules.units.unit import Unit
from game.rules.values import frozen, replace

Answers = Mapping[RollKey, int | None]
"""What the table has said of each roll that it was asked for. None leaves that roll to the game."""


class OwnDice(dict[RollKey, int | None]):
    """Answers from a table where who rolls real dice is not settled by side alone."""

    def __init__(self, has_real_dice: Callable[[State, Unit], bool]) -> None:
        super().__init__()
        self.has_real_dice = has_real_dice


class Occasion(NamedTuple):
    """What a roll is for. Unlike its key, this holds when an amendment adds or drops other rolls."""

    roll: Roll
    by: str
    rule: Rule
    victim: str | None
    occurrence: int


@frozen
class Question:
    """A roll that is about to be made."""

    key: RollKey
    rule: Rule
    dice: Dice
    edge: Edge | None = None
    dc: int | None = None
    options: tuple[str, ...] = ()
    """What each face would mean, where the roll is a choice."""
    first: int | None = None
    """The die already rolled, when an edge given afterwards calls for only a second."""


class AnswerWanted(Exception):
    """A move has come to a question for a person. Nothing has changed: play it again with the answer."""

    def __init__(self, events: Iterable[Event]) -> None:
        super().__init__()
        self.events = tuple(events)
        """What leads up to the question."""


class RollWanted(AnswerWanted):
    def __init__(self, question: Question, events: Iterable[Event]) -> None:
        super().__init__(events)
        self.question = question


@dataclass(slots=True)
class Caller:
    """It serves one attempt at one move."""

    answers: Answers | None = None
    """With none at all, nobody is asked."""
    kept: dict[Occasion, Rolled] = field(default_factory=dict)
    """The rolls that stand, when a move is played again."""
    favours: dict[Occasion, list[Favour]] = field(default_factory=dict)
    picks: dict[str, str] = field(default_factory=dict)
    """The station that Damaged Weapon is to strike, by vehicle."""
    _made: Counter[tuple[object, ...]] = field(default_factory=Counter)

    def call(self, roll: Roll, rule: Rule, by: str, so_far: Sequence[Event]) -> tuple[RollKey, Occasion]:
        """Count the next roll, and name it both ways."""
        victim = None
        if rule in (Rule.SPIKES, Rule.SLAM):
            victim = next((each.target for each in reversed(so_far) if isinstance(each, Rammed)), None)
        named, meant = (roll, by), (roll, by, Rule.ATTACK if rule is Rule.CRITICAL_HIT else rule, victim)
        names = RollKey(*named, self._made[named]), Occasion(*meant, self._made[meant])
        self._made.update((named, meant))
        return names

    def cast(
        self, question: Question, occasion: Occasion, cup: Cup, state: State, so_far: Sequence[Event]
    ) -> Cast:
        """Dice that have fallen stay as they fell. Raises `RollWanted` for any that the table owes."""
        before, dice, edge = self.kept.get(occasion), question.dice, question.edge
        if before is None or before.dice.kinds != dice.kinds:
            return self._fresh(question, edge, cup, state, so_far)
        if before.edge is edge:
            return before.faces, before.natural, before.typed
        if before.edge is None:
            _, second, typed = self._fresh(replace(question, first=before.natural), None, cup, state, so_far)
            faces = before.natural, second
            return faces, counted(faces, edge), before.typed or typed
        if not before.faces:
            # The table gave only the die that counted, and which that would now be is unknown.
            return self._fresh(question, edge, cup, state, so_far)
        faces_left = before.faces if edge else before.faces[:1]
        return faces_left, counted(faces_left, edge), before.typed

    def _fresh(
        self, question: Question, edge: Edge | None, cup: Cup, state: State, so_far: Sequence[Event]
    ) -> Cast:
        key, answers = question.key, self.answers
        has_real_dice = answers.has_real_dice if isinstance(answers, OwnDice) else State.has_real_dice
        if answers is not None and has_real_dice(state, state.unit(key.by)):
            if key not in answers:
                raise RollWanted(question, so_far)
            if (shown := answers[key]) is not None:
                return (), possible(key.roll, question.dice, shown), True
        return cup.cast(key.roll, key.by, question.dice, edge)


def calls_of(events: Sequence[Event]) -> dict[RollKey, tuple[Occasion, Rolled]]:
    """A move's rolls in order, each under its key and with what it was for."""
    caller, calls = Caller(), {}
    for number, event in enumerate(events):
        if isinstance(event, Rolled):
            key, occasion = caller.call(event.roll, event.rule, event.by, events[:number])
            calls[key] = occasion, event
    return calls


def rolls_of(events: Sequence[Event]) -> dict[RollKey, Rolled]:
    """A move's rolls in order, each under its key."""
    return {key: rolled for key, (_, rolled) in calls_of(events).items()}
