"""The lane ahead of a machine, as a helmsman is offered it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from game.match.match import Choice
from game.rules import referee
from game.rules.commands import Command, Drive, Ram, Steer
from game.rules.driving.control import slips
from game.rules.driving.course import Course, Lane, Stride
from game.rules.driving.helm import SEGMENTS, Resource, Steering
from game.rules.refusal import Reason
from game.rules.space.grid import Facing, Square
from game.rules.space.terrain import Terrain
from game.rules.state import State
from game.rules.units.unit import Band
from game.words import terms
from game.words.refusals import Notice, notice_of
from game.words.text import plural, sentence

_OBSTACLES = {
    Reason.CHASM: "Chasm",
    Reason.EDGE: "Map edge",
    Reason.TETHERED: "Tether",
    Reason.NO_FUEL: "No fuel",
}


class SlipNote(NamedTuple):
    hazard: str
    check: str


class Stop(NamedTuple):
    """A place in the lane."""

    at: Square
    feet: int
    band: Band
    choice: Choice
    is_difficult: bool
    is_finish: bool
    may_turn: bool
    has_turned: bool
    slips: tuple[SlipNote, ...]
    """The checks that the step to here calls for."""

    def turning(self, degrees: int) -> Choice:
        """To come here, and then turn by so much, if at all."""
        return (*self.choice, Steer(degrees)) if degrees and not self.is_finish else self.choice


class SegmentRun(NamedTuple):
    """The stops that one segment pays for."""

    band: Band
    first: int
    length: int
    title: str
    detail: str


class Obstacle(NamedTuple):
    title: str
    detail: str


@dataclass(frozen=True, slots=True)
class LaneOffer:
    machine: str
    span: int
    facing: Facing
    stops: tuple[Stop, ...]
    """The first is where the machine stands."""
    stretches: tuple[SegmentRun, ...]
    end: Notice | None
    """Why it goes no further."""
    obstacle: Obstacle | None
    contact: int | None = None
    """In a lane for ramming, the first stop that is not clear."""

    @property
    def last(self) -> int:
        return len(self.stops) - 1


def lane(course: Course, pay: Resource | None) -> LaneOffer:
    return _offered(course, course.lane(pay=pay), lambda feet: Drive(feet, pay))


def ram_lane(course: Course, pay: Resource | None) -> LaneOffer:
    clear, whole = course.lane(pay=pay), course.lane(ramming=True, pay=pay)
    offer = _offered(course, whole, lambda feet: Ram(feet, pay))
    return (
        replace(offer, contact=len(clear.strides) + 1) if len(whole.strides) > len(clear.strides) else offer
    )


def watched_lane(state: State, pay: Resource | None, ramming: bool) -> LaneOffer:
    """For one who only watches the helmsman choose."""
    course = Course(state, referee.able_actor(state))
    return ram_lane(course, pay) if ramming else lane(course, pay)


def first_ram(course: Course, pay: Resource | None) -> Choice:
    """The shortest ram, if it is a unit that ends the lane."""
    whole = course.lane(ramming=True, pay=pay)
    contact = next((stride for stride in whole.strides if stride.met or stride.collision), None)
    return (Ram(whole.feet(contact), pay),) if contact and contact.met else ()


def onward(course: Course, pay: Resource | None, step: int, degrees: int) -> LaneOffer | None:
    """The lane after a turn at a stop, if there is such a turn. Its choices are for after that turn."""
    ahead = course.lane(pay=pay)
    stride = (ahead.start, *ahead.strides)[step]
    steering = course.steering(stride)
    if not isinstance(steering, Steering):
        return None
    turned = stride._replace(facing=stride.facing.turned(degrees), spent=steering.spent)
    return _offered(course, course.lane(turned), Drive)


def _offered(course: Course, ahead: Lane, move: Callable[[int], Command]) -> LaneOffer:
    strides, state = (ahead.start, *ahead.strides), course.state
    test = "control check" if course.machine.is_rig else "handling check"
    found = [
        (step + 1, SlipNote(patch.hazard.name, f"DC {patch.hazard.control_dc} {test}"))
        for step, patch in slips(state, course.machine, strides)
    ]

    def stop(number: int, stride: Stride) -> Stop:
        checks = tuple(slip for step, slip in found if step == number)
        feet, spent = ahead.feet(stride), stride.spent
        may_turn = isinstance(course.steering(stride), Steering)
        choice = (move(feet),) if feet else ()
        return Stop(
            stride.at,
            feet,
            spent.band,
            choice,
            stride.difficult,
            stride.finish,
            may_turn,
            spent.turned,
            checks,
        )

    return LaneOffer(
        course.machine.name,
        course.machine.size.span,
        ahead.start.facing,
        tuple(stop(number, stride) for number, stride in enumerate(strides)),
        tuple(_stretches(ahead)),
        notice_of(ahead.stop) if ahead.stop else None,
        _obstacle(ahead),
    )


def _stretches(ahead: Lane) -> Iterator[SegmentRun]:
    first = 1
    for band, group in groupby(ahead.strides, key=lambda stride: stride.spent.band):
        strides = list(group)
        if band:
            payer = next(each for each in Resource if strides[0].spent.use_of(each) is SEGMENTS[band - 1])
            detail = plural(len(strides), "square")
            if any(stride.difficult for stride in strides):
                detail += ", some difficult"
            title = f"{terms.BANDS[band]} · {sentence(terms.RESOURCES[payer])}"
            yield SegmentRun(band, first, len(strides), title, detail)
        first += len(strides)


def _obstacle(ahead: Lane) -> Obstacle | None:
    if ahead.stop is None:
        return None
    solid, feet = ahead.stop.facts.get("obstacle"), ahead.feet(ahead.end)
    title = sentence(solid.label) if isinstance(solid, Terrain) else _OBSTACLES.get(ahead.stop.reason)
    return Obstacle(title, f"after {feet} ft" if feet else "dead ahead") if title else None
