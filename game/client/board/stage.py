"""Playing events back in time. The game has already moved on, so nobody waits for this."""

from collections import deque
from collections.abc import Iterable
from math import cos, pi
from typing import NamedTuple

from pygame import Vector2

from game.client.board.callouts import CALLOUT_SECONDS, Callout, callouts_of
from game.files.settings import Speed
from game.rules import events
from game.rules.events import Event
from game.rules.state import State, Turn
from game.rules.units.stats import Condition
from game.rules.units.unit import Machine, Unit

_MOST_CALLOUTS = 24
_BACKLOG = 30
"""With more events than this waiting, they play faster."""


class Pose(NamedTuple):
    at: Vector2
    """Its north-west corner, in squares."""
    degrees: float = 0
    roll: float = 1
    """Runs from 1 to -1 as a machine turns over."""


class Stage:
    """`shown` trails the game's state by the events that have yet to play."""

    def __init__(self, state: State) -> None:
        self.shown = state.copy()
        self.version = 0
        """Counts the changes to `shown`."""
        self.callouts: list[Callout] = []
        self.is_animated = True
        self.updates = 0
        self._queue: deque[Event] = deque()
        self._elapsed = 0.0

    @property
    def event(self) -> Event | None:
        """The event that is playing. It is applied to `shown` when it ends."""
        return self._queue[0] if self._queue else None

    @property
    def mover(self) -> str | None:
        """The unit that the playing event moves."""
        match self.event:
            case events.Drove(name) | events.Placed(name) | events.Walked(name) | events.Turned(name):
                return name
            case events.ConditionChanged(name) | events.Rammed(name):
                return name
        return None

    @property
    def is_busy(self) -> bool:
        return bool(self._queue or self.callouts)

    @property
    def progress(self) -> float:
        seconds = _seconds(self.event) if self.event else 0
        return min(1, self._elapsed / seconds) if seconds else 0

    def is_waiting(self, event: Event) -> bool:
        """Whether an event has yet to start playing."""
        return event is not self.event and any(each is event for each in self._queue)

    def add(self, more: Iterable[Event]) -> None:
        self._queue.extend(more)
        if not self.is_animated:
            self.catch_up()

    def catch_up(self) -> None:
        """Finish every event at once, still calling out what each did."""
        while self._queue:
            self._finish()
        self._elapsed = 0

    def cut_to(self, state: State) -> None:
        self.shown, self.callouts, self._elapsed = state.copy(), [], 0
        self._queue.clear()
        self.version += 1

    def update(self, seconds: float, speed: float) -> bool:
        """Let time pass, and say whether there is anything new to draw."""
        busy, before = self.is_busy, (self.version, len(self.callouts))
        self.updates += 1
        self.is_animated = speed is not Speed.NONE
        for callout in self.callouts:
            callout.age += seconds * (min(speed, 1.5) if self.is_animated else 1)
        self.callouts = [callout for callout in self.callouts if callout.age < CALLOUT_SECONDS]
        if not self.is_animated:
            self.catch_up()
            return before != (self.version, len(self.callouts))
        self._elapsed += seconds * speed * max(1, len(self._queue) / _BACKLOG)
        while self._queue and self._elapsed >= _seconds(self._queue[0]):
            self._elapsed -= _seconds(self._queue[0])
            self._finish()
        if not self._queue:
            self._elapsed = 0
        return busy

    def pose(self, unit: Unit) -> Pose:
        """Where a unit on the board is drawn just now."""
        assert unit.at is not None
        pose = Pose(Vector2(unit.at), unit.facing.degrees if isinstance(unit, Machine) else 0)
        if unit.name != self.mover:
            return pose
        done = self.progress
        eased = done * done * (3 - 2 * done)
        match self.event:
            case events.Drove(_, start, to):
                return pose._replace(at=Vector2(start).lerp(to, done))
            case events.Placed(_, to):
                return pose._replace(at=pose.at.lerp(to, eased))
            case events.Walked(_, path):
                leg, part = divmod(done * (len(path) - 1), 1)
                return pose._replace(
                    at=Vector2(path[int(leg)]).lerp(path[min(int(leg) + 1, len(path) - 1)], part)
                )
            case events.Turned(_, start, to, kind):
                sweep = start.degrees_to(to) + (0 if kind else 360)
                return pose._replace(degrees=start.degrees + round(sweep * eased / 15) * 15)
            case events.ConditionChanged(_, Condition.OVERTURNED):
                return pose._replace(roll=cos(pi * eased))
            case events.Rammed(_, _, _, True) if isinstance(unit, Machine):
                return pose._replace(at=pose.at + Vector2(unit.facing.step) * 0.5 * (1 - abs(2 * done - 1)))
        return pose

    def _finish(self) -> None:
        event, state, before = self._queue.popleft(), self.shown, self.shown.copy()
        event.apply(state)
        self.version += 1
        if state.turn.creature and state.turn.creature not in state.creatures:
            # Whoever acted has been taken away, and the next turn has yet to begin.
            state.turn = Turn()
        if isinstance(event, events.TakenBack):
            self.callouts = []
            return
        called = callouts_of(before, event, state)
        self.callouts = [
            each
            for each in (*self.callouts, *called)
            if each.unit in state.machines or each.unit in state.creatures
        ][-_MOST_CALLOUTS:]


def _seconds(event: Event) -> float:
    match event:
        case events.Drove(_, start, to):
            return 0.024 * max(abs(start[0] - to[0]), abs(start[1] - to[1]))
        case events.Walked(_, path):
            return 0.06 * len(path)
        case events.Turned(kind=kind):
            return 0.2 if kind else 0.7
        case events.ConditionChanged(_, Condition.OVERTURNED) | events.Blasted():
            return 0.55
        case events.Attacked() | events.Rammed() | events.Placed() | events.Tethered():
            return 0.28
        case events.Hurt() | events.Mishapped() | events.Malfunctioned() | events.BrokeDown():
            return 0.12
    return 0
