"""The smallest change to a move that would end it where nobody can ram."""

from collections.abc import Callable

from game.match.match import Choice
from game.rules import referee
from game.rules.commands import Drive, Steer
from game.rules.danger.rams import Rams
from game.rules.driving.course import Course
from game.rules.driving.helm import Steering
from game.rules.driving.reach import reach
from game.rules.refusal import Refusal
from game.rules.space.grid import Square
from game.rules.space.walking import footpaths
from game.rules.state import State
from game.words.text import TextLine, Tone, Words, line


def way_out(state: State, choice: Choice, after: State, rams: Rams) -> TextLine:
    """`after` is the state once the choice is made."""

    def is_clear(at: Square) -> bool:
        return not any(rams.chance(machine, at) for machine in rams.machines)

    way = _further_on(after, is_clear) or _sooner(state, choice, is_clear) or _elsewhere(state, is_clear)
    if way is None:
        return line("Nowhere you can get to is out of ram reach.", tone=Tone.MUTED)
    return line(Words(f"{way}: ", Tone.GOOD), "out of ram reach")


def _course(state: State) -> Course | None:
    try:
        return Course(state, referee.able_actor(state))
    except Refusal:
        return None


def _further_on(after: State, is_clear: Callable[[Square], bool]) -> str | None:
    lane = course.lane() if (course := _course(after)) else None
    stride = next((each for each in lane.strides if each.finish or is_clear(each.at)), None) if lane else None
    return f"Drive on {lane.feet(stride)} ft" if lane and stride else None


def _sooner(state: State, choice: Choice, is_clear: Callable[[Square], bool]) -> str | None:
    """For a choice in the lane, the same at another place in it."""
    course = _course(state)
    if course is None or [type(move) for move in choice] not in ([Drive], [Steer], [Drive, Steer]):
        return None
    lane, turns = course.lane(), isinstance(choice[-1], Steer)
    feet = choice[0].feet if isinstance(choice[0], Drive) else 0
    places = (
        each
        for each in (lane.start, *lane.strides)
        if not turns or isinstance(course.steering(each), Steering)
    )
    shift = min((lane.feet(each) - feet for each in places if is_clear(each.at)), key=abs, default=0)
    return (
        f"{'Turn' if turns else 'Stop'} {abs(shift)} ft {'later' if shift > 0 else 'sooner'}"
        if shift
        else None
    )


def _elsewhere(state: State, is_clear: Callable[[Square], bool]) -> str | None:
    actor, course = state.actor, _course(state)
    if course:
        return "Reach (V), an unringed mark" if any(map(is_clear, reach(course))) else None
    is_walking = actor is not None and actor.aboard is None
    return (
        "Any unringed square"
        if actor and is_walking and any(map(is_clear, footpaths(state, actor)))
        else None
    )
