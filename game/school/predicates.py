"""Whether a lesson's facts hold of what the pupil has done."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from game.files.lessons import Facts, LessonGoal
from game.rules import events
from game.rules.commands import End
from game.rules.danger.next_turns import Enemies
from game.rules.danger.rams import Rams
from game.rules.driving.course import Course
from game.rules.driving.reach import reach
from game.rules.game import Move
from game.rules.refusal import Reason, Refusal
from game.rules.space.grid import Box
from game.rules.state import State
from game.rules.units.unit import Band, Machine, Unit

E = TypeVar("E", bound=events.Event)


@dataclass(frozen=True, slots=True)
class Story:
    """A step so far."""

    states: Sequence[State]
    """From the one that it began in. There is one more than there are moves."""
    moves: Sequence[Move]
    refused: Reason | None = None
    """Why the last thing tried was not allowed."""

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def pupil(self) -> str | None:
        """Whose turn it was when the step began."""
        return self.states[0].turn.creature

    @property
    def turns_ended(self) -> int:
        made = zip(self.states, self.moves, strict=False)
        return sum(
            isinstance(move.command, End) and state.turn.creature == self.pupil for state, move in made
        )

    def subject(self, facts: Facts) -> Unit:
        first = self.states[0]
        return self.state.unit(facts.unit or first.body(first.unit(self.pupil or "")).name)

    def told(self, kind: type[E]) -> Iterator[E]:
        return (event for move in self.moves for event in move.events if isinstance(event, kind))


def is_met(goal: LessonGoal, story: Story) -> bool:
    return holds(goal, story) and not any(holds(facts, story) for facts in goal.unless)


def holds(facts: Facts, story: Story) -> bool:
    unit = story.subject(facts)
    return all(_stands(facts, story.state, unit)) and all(_happened(facts, story, unit.name))


def is_out_of_reach(goal: LessonGoal, story: Story) -> bool:
    """Whether the pupil has to drive somewhere that no line in this helm turn comes to."""
    state, unit = story.state, story.subject(goal)
    if goal.reach is None or state.actor is None or state.turn.machine != unit.name:
        return False
    wanted = Box(*goal.reach).approaches(unit.size.span)
    try:
        places = list(reach(Course(state, state.actor)))
    except Refusal:
        places = []
    return not any(at is not None and wanted.holds(at) for at in (unit.at, *places))


def _stands(facts: Facts, state: State, unit: Unit) -> Iterator[bool]:
    machine = unit if isinstance(unit, Machine) else state.ride(unit)
    if facts.reach:
        yield state.box(unit).overlaps(Box(*facts.reach))
    if facts.facing is not None:
        yield machine is not None and machine.facing is facts.facing
    if facts.band is not None:
        yield machine is not None and machine.band is facts.band
    if facts.overloaded is not None:
        yield machine is not None and state.is_overloaded(machine) == facts.overloaded
    if facts.rammable is not None:
        yield _can_be_rammed(state, unit) == facts.rammable
    if facts.condition:
        yield facts.condition in state.conditions(unit)
    if facts.spent:
        yield state.turn.spent.use_of(facts.spent) is not None
    if facts.winner:
        yield state.result is not None and state.result.winner == facts.winner


def _can_be_rammed(state: State, unit: Unit) -> bool:
    """In an enemy's next turn. A machine has its riders' enemies."""
    crew = state.riders(unit) if isinstance(unit, Machine) else [unit]
    own = (each for each in crew if each.side == unit.side)
    return any(Rams(Enemies(state, each)).at(state.box(unit)[:2]) for each in islice(own, 1))


def _happened(facts: Facts, story: Story, name: str) -> Iterator[bool]:
    told = story.told
    if facts.drove is not None:
        yield sum(each.feet for each in told(events.Drove) if each.machine == name) >= facts.drove
    if facts.first:
        first = name, facts.first, Band.CRUISING
        yield any((each.machine, each.resource, each.band) == first for each in told(events.SegmentCommitted))
    if facts.turn:
        yield any((each.machine, each.kind) == (name, facts.turn) for each in told(events.Turned))
    if facts.mishap is not None:
        mishaps = (each.mishap for each in told(events.Mishapped) if each.machine == name)
        yield max(mishaps, default=events.Mishap.NONE) is facts.mishap
    if facts.rammed:
        yield any(each.target == facts.rammed for each in told(events.Rammed))
    if facts.attacked:
        yield any(each.target == facts.attacked for each in told(events.Attacked))
    if facts.readied:
        yield any(
            each.readied and each.readied.target == facts.readied for each in told(events.ReadiedChanged)
        )
    if facts.hurt is not None:
        yield any(each.taken for each in told(events.Hurt) if each.unit == name) == facts.hurt
    if facts.fixed:
        yield any(each.malfunction is facts.fixed for each in told(events.Fixed))
    if facts.ended:
        yield story.turns_ended >= facts.ended
    if facts.refused:
        yield story.refused is facts.refused
