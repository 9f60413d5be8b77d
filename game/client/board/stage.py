"""Playing cues in time. The game has already moved on, so nobody waits for this."""

from collections import deque
from collections.abc import Sequence
from math import cos, pi
from typing import NamedTuple

from pygame import Vector2

from game.files.settings import Speed
from game.view.callouts import Callout
from game.view.cues import Cue, Motion
from game.view.scene import MachineToken, Scene, Token

CALLOUT_SECONDS = 1.5
_MOST_CALLOUTS = 24
_BACKLOG = 30
"""With more cues than this waiting, they play faster."""
_MOVING = (Motion.DRIVE, Motion.SHIFT, Motion.WALK, Motion.TURN, Motion.ROLL, Motion.RAM, Motion.COLLIDE)


class Pose(NamedTuple):
    at: Vector2
    """Its north-west corner, in squares."""
    degrees: float = 0
    roll: float = 1
    """Runs from 1 to -1 as a machine turns over."""


class Stage:
    """`shown` trails the view's scene by the cues that have yet to play."""

    def __init__(self, scene: Scene) -> None:
        self.shown = scene
        self.callouts: list[tuple[Callout, float]] = []
        """Each with its age in seconds."""
        self.is_animated = True
        self._queue: deque[Cue] = deque()
        self._elapsed = 0.0

    @property
    def cue(self) -> Cue | None:
        """The one that is playing."""
        return self._queue[0] if self._queue else None

    @property
    def mover(self) -> str | None:
        return self.cue.unit if self.cue and self.cue.motion in _MOVING else None

    @property
    def is_busy(self) -> bool:
        return bool(self._queue or self.callouts)

    @property
    def progress(self) -> float:
        return min(1, self._elapsed / self.cue.seconds) if self.cue and self.cue.seconds else 0

    @property
    def seconds_left(self) -> float:
        return sum(cue.seconds for cue in self._queue) - self._elapsed

    def play(self, cues: Sequence[Cue]) -> None:
        """Any that are still playing are cut short."""
        if not cues:
            return
        self.catch_up()
        self._queue.extend(cues)
        if not self.is_animated:
            self.catch_up()
        elif cues[0].motion is Motion.CUT:
            self._finish()

    def catch_up(self) -> None:
        """Finish every cue at once, still calling out what each did."""
        while self._queue:
            self._finish()
        self._elapsed = 0

    def settle(self) -> None:
        """Catch up, and call out nothing."""
        self.catch_up()
        self.callouts = []

    def update(self, seconds: float, speed: float) -> bool:
        """Let time pass, and say whether there is anything new to draw."""
        busy, before = self.is_busy, (self.shown, len(self.callouts))
        self.is_animated = speed is not Speed.NONE
        aged = seconds * min(speed, 1.5) if self.is_animated else seconds
        self.callouts = [(each, age + aged) for each, age in self.callouts if age + aged < CALLOUT_SECONDS]
        if not self.is_animated:
            self.catch_up()
            return before != (self.shown, len(self.callouts))
        self._elapsed += seconds * speed * max(1, len(self._queue) / _BACKLOG)
        while self._queue and self._elapsed >= self._queue[0].seconds:
            self._elapsed -= self._queue[0].seconds
            self._finish()
        if not self._queue:
            self._elapsed = 0
        return busy

    def pose(self, token: Token) -> Pose:
        """Where a unit on the board is drawn just now."""
        pose = Pose(Vector2(token.box[:2]), token.facing.degrees if isinstance(token, MachineToken) else 0)
        cue, done = self.cue, self.progress
        if cue is None or cue.unit != token.name:
            return pose
        eased, path = done * done * (3 - 2 * done), cue.path
        match cue.motion:
            case Motion.DRIVE | Motion.WALK | Motion.SHIFT:
                leg, part = divmod((eased if cue.motion is Motion.SHIFT else done) * (len(path) - 1), 1)
                return pose._replace(
                    at=Vector2(path[int(leg)]).lerp(path[min(int(leg) + 1, len(path) - 1)], part)
                )
            case Motion.TURN:
                return pose._replace(degrees=pose.degrees + round(cue.degrees * eased / 15) * 15)
            case Motion.ROLL:
                return pose._replace(roll=cos(pi * eased))
            case Motion.COLLIDE if isinstance(token, MachineToken):
                return pose._replace(at=pose.at + Vector2(token.facing.step) * 0.5 * (1 - abs(2 * done - 1)))
        return pose

    def middle(self, name: str) -> Vector2:
        """Of the token that a unit has or rides, in squares."""
        body = self.shown.body(self.shown.tokens[name])
        return self.pose(body).at + Vector2(body.box.width / 2)

    def _finish(self) -> None:
        cue = self._queue.popleft()
        self.shown = cue.after
        called = [
            *([] if cue.motion is Motion.CUT else self.callouts),
            *((each, 0.0) for each in cue.callouts),
        ]
        self.callouts = [(each, age) for each, age in called if each.unit in cue.after.tokens][
            -_MOST_CALLOUTS:
        ]
