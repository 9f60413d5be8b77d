"""Lessons: a scenario, and steps whose goals say what must come about but not how."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from game import limits
from game.files import formats
from game.files.boards.maps import check_area
from game.files.content.catalogue import Catalogue
from game.files.errors import FileError, within
from game.files.scenarios.scenario import ScenarioEntry, is_lesson, require_standing
from game.files.schema.entry import Entry
from game.files.schema.fields import (
    BY_ID,
    BoxField,
    ConditionField,
    FacingField,
    Feet,
    Flag,
    Name,
    PointField,
    Positive,
    Several,
    Some,
    SquareField,
    member,
    text,
)
from game.files.schema.spelling import ids_of, match_name, pick
from game.files.storage.disk import read_toml
from game.rules.driving.helm import Resource, TurnKind
from game.rules.events import Mishap, put
from game.rules.refusal import Reason
from game.rules.rolls.dice import Roll, Table
from game.rules.space.grid import Box, Square
from game.rules.state import State
from game.rules.units.unit import Band
from game.words.blanks import filled

TEXT_LENGTH = 280
"""As much as the lesson's panel holds in the smallest window."""
ANSWERS = 4

Text = Annotated[str, text(TEXT_LENGTH)]
ResourceField = Annotated[Resource, member("resource", Resource)]
# A move may hold commas, so unlike other lists this one is never read from a single string.
Moves = Annotated[list[Annotated[str, text(limits.LINE_LENGTH)]], Field(max_length=limits.LIST_LENGTH)]


class Facts(Entry):
    """Things that must all be true. Those of events count from the step's beginning."""

    unit: Name | None = None
    """Whom the facts are about. Left out: the pupil's machine, or on foot the pupil."""

    reach: BoxField | None = None
    facing: FacingField | None = None
    band: Annotated[Band, member("band", Band)] | None = None
    condition: ConditionField | None = None
    overloaded: Flag | None = None
    rammable: Flag | None = None
    spent: ResourceField | None = None
    winner: Name | None = None

    drove: Feet | None = None
    first: ResourceField | None = None
    turn: Annotated[TurnKind, member("turn", TurnKind)] | None = None
    mishap: Annotated[Mishap, member("mishap", Mishap)] | None = None
    rammed: Name | None = None
    attacked: Name | None = None
    readied: Name | None = None
    hurt: Flag | None = None
    fixed: ConditionField | None = None
    ended: Some | None = None
    refused: Annotated[Reason, member("refusal", Reason)] | None = None

    @model_validator(mode="after")
    def _say_something(self) -> Self:
        if not self.model_fields_set - {"unit"}:
            raise FileError("names no fact; give one such as reach, band or turn")
        return self


class LessonGoal(Facts):
    unless: Several[Facts] = Field(default_factory=list)


class Mistake(Entry):
    """A wrong move, and what to say of it."""

    when: LessonGoal
    say: Text


class Pointer(Entry):
    control: Name | None = None
    square: PointField | None = None
    label: Name | None = None
    after: LessonGoal | None = None
    until: LessonGoal | None = None

    @model_validator(mode="after")
    def _point_at_one(self) -> Self:
        if (self.control is None) == (self.square is None):
            raise FileError('give either "control" or "square"')
        return self


class Answer(Entry):
    text: Name
    say: Text
    right: Flag = False


class LessonStep(Entry):
    """With a goal it is played, with answers it is a question, and with neither it is only read."""

    say: Text
    say_on_page: Text | None = None
    hint: Text | None = None
    done: Text = "That meets the goal."
    point: Several[Pointer] = Field(default_factory=list)

    carry_on: Flag = False
    place: dict[Name, SquareField] = Field(default_factory=dict)
    setup: Moves = Field(default_factory=list)
    dice: Annotated[dict[str, Positive], BY_ID] = Field(default_factory=dict)

    goal: Several[LessonGoal] = Field(default_factory=list)
    """Any one of them will do."""
    turns: Positive = 1
    wrong: Several[Mistake] = Field(default_factory=list)
    otherwise: Text = "That does not meet the goal."
    solution: Moves = Field(default_factory=list)
    coach: Flag = False

    answers: Annotated[Several[Answer], Field(max_length=ANSWERS)] = Field(default_factory=list)

    @property
    def table(self) -> Table:
        return {(pick("roll", name, ids_of(Roll)), None): shown for name, shown in self.dice.items()}

    @model_validator(mode="after")
    def _be_one_kind(self) -> Self:
        if self.goal and self.answers:
            raise FileError('give either "goal" or "answers", not both')
        if (self.solution or self.wrong) and not self.goal:
            raise FileError('"solution" and "wrong" need a "goal"')
        if self.answers and not any(answer.right for answer in self.answers):
            raise FileError("mark at least one of the answers with right = true")
        if self.carry_on and self.place:
            raise FileError('a step that carries on takes the board as it was left, so it has no "place"')
        return self


class LessonEntry(ScenarioEntry):
    steps: Several[LessonStep]


@dataclass(frozen=True, slots=True)
class Lesson:
    path: Path
    blurb: str
    seed: int
    steps: tuple[LessonStep, ...]
    starts: tuple[State, ...]
    """For each step, the scenario with that step's units in place."""

    @property
    def name(self) -> str:
        return self.starts[0].name


def looks_like_lesson(path: Path) -> bool:
    """A file that cannot be read is left for another reader to complain of."""
    try:
        return path.suffix.lower() == ".toml" and is_lesson(read_toml(path))
    except FileError:
        return False


def read_lesson(path: Path, catalogue: Catalogue) -> Lesson:
    """A lesson whose keys and names are sound. Its moves are tried by `game.school.rehearsal`."""
    with within(file=path):
        entry = LessonEntry.read(read_toml(path, formats.LESSON))
        if not entry.steps:
            raise FileError("a lesson needs at least one", "steps")
        scenario = entry.scenario(path, catalogue)
        # Nobody brings a character of their own to a lesson, and its steps count on idle turns being skipped.
        creatures = scenario.start.creatures
        creatures |= {
            name: replace(each, is_stock=not each.stats.left_out) for name, each in creatures.items()
        }
        steps, starts = [], []
        for number, step in enumerate(entry.steps, 1):
            with within(f"steps #{number}"):
                if step.carry_on and number == 1:
                    raise FileError("the first step has nothing to carry on from", "carry_on")
                with within("dice"):
                    _ = step.table
                steps.append(_resolved(step, scenario.start))
                with within("place"):
                    starts.append(_placed(scenario.start, step.place))
        return Lesson(path, scenario.blurb, scenario.seed or 0, tuple(steps), tuple(starts))


def _placed(usual: State, places: dict[str, Square]) -> State:
    if not places:
        return usual
    state, standing = usual.copy(), [unit.name for unit in usual.units if unit.at is not None]
    for given, at in places.items():
        name = match_name("machine or walker", given, standing)
        put(state, replace(state.unit(name), at=at))
    require_standing(state)
    return state


def _resolved(part: Any, state: State) -> Any:
    """A step, or any part of one, with every name spelled as its owner spells it and every blank filled."""
    if isinstance(part, list):
        return [_resolved(each, state) for each in part]
    if not isinstance(part, Entry):
        return filled(part, state) if type(part) is str else part
    changes = {}
    for key, value in part:
        with within(key):
            changes[key] = _fact(key, value, state) if isinstance(part, Facts) else _resolved(value, state)
    return part.model_copy(update=changes)


def _fact(key: str, value: Any, state: State) -> Any:
    match key, value:
        case "unit" | "rammed" | "attacked" | "readied", str():
            return match_name("unit", value, (unit.name for unit in state.units))
        case "winner", str():
            return match_name("side", value, (side.name for side in state.sides))
        case "reach", tuple():
            check_area(state.board, Box(*value))
    return _resolved(value, state)
