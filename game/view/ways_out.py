"""The smallest change to a move that would end it where nobody can ram."""

from functools import cached_property

from game.match.match import Choice
from game.rules import referee
from game.rules.commands import Drive, Steer
from game.rules.danger.rams import Rams
from game.rules.driving.course import Course
from game.rules.driving.helm import Steering
from game.rules.driving.reach import reach
from game.rules.refusal import Refusal
from game.rules.space.footpaths import footpaths
from game.rules.space.grid import Square
from game.rules.state import State
from game.words.text import TextLine, Tone, Words, line


class WaysOut:
    """For the moves from one state."""

    def __init__(self, state: State, rams: Rams) -> None:
        self._state, self._rams, self._course = state, rams, _course(state)

    def instead_of(self, choice: Choice, after: State) -> TextLine | None:
        """`after` is the state once the choice is made. None for a rider, who has no say in where it is."""
        if (actor := self._state.actor) and actor.aboard and not actor.is_at_helm:
            return None
        if way := self._further_on(after) or self._shifted(choice) or self._elsewhere:
            return line(Words(f"{way}: ", Tone.GOOD), "out of ram reach")
        return line("Nowhere you can get to is out of ram reach.", tone=Tone.MUTED)

    def _is_clear(self, at: Square) -> bool:
        return not any(self._rams.chance(machine, at) for machine in self._rams.machines)

    def _further_on(self, after: State) -> str | None:
        course = _course(after)
        if course is None:
            return None
        lane = course.lane()
        stride = next((each for each in lane.strides if each.finish or self._is_clear(each.at)), None)
        return f"Drive on {lane.feet(stride)} ft" if stride else None

    def _shifted(self, choice: Choice) -> str | None:
        """For a choice in the lane, the same at another place in it."""
        course = self._course
        if course is None or [type(move) for move in choice] not in ([Drive], [Steer], [Drive, Steer]):
            return None
        lane, turns = course.lane(), isinstance(choice[-1], Steer)
        feet = choice[0].feet if isinstance(choice[0], Drive) else 0
        places = (each for each in (lane.start, *lane.strides) if self._is_clear(each.at))
        allowed = (each for each in places if not turns or isinstance(course.steering(each), Steering))
        shift = min((lane.feet(each) - feet for each in allowed), key=abs, default=0)
        verb, way = "Turn" if turns else "Stop", "later" if shift > 0 else "sooner"
        return f"{verb} {abs(shift)} ft {way}" if shift else None

    @cached_property
    def _elsewhere(self) -> str | None:
        actor = self._state.actor
        if self._course:
            return "In Reach, a mark with no ring" if any(map(self._is_clear, reach(self._course))) else None
        places = footpaths(self._state, actor) if actor and actor.aboard is None else {}
        return "Any square with no ring" if any(map(self._is_clear, places)) else None


def _course(state: State) -> Course | None:
    try:
        return Course(state, referee.able_actor(state))
    except Refusal:
        return None
