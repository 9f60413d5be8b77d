"""Playing cues in time. The game has already moved on, so nobody waits for this."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import cos, inf, sin
from typing import NamedTuple, TypeVar

from pygame import Vector2

from game.client.board.poses import Pose, pose_in
from game.files.settings import Preferences, Speed
from game.view.callouts import Callout
from game.view.cues import Cue, Motion, Sound
from game.view.scene import Scene, Token
from game.view.throws import CrashCard, Throw

T = TypeVar("T")

CALLOUT_SECONDS, THROW_SECONDS, CARD_SECONDS = 1.9, 2.6, 10.0
FLASH_GAP = 0.35
"""Real seconds, at any speed, so that there are never more than three flashes in a second."""
_SETTLING = 1.1
"""Seconds from a cue's end until its dust has gone."""
_MOST_CALLOUTS, _MOST_THROWS, _MOST_TRACES = 12, 2, 12
_BACKLOG = 30
"""With more cues than this waiting, they play faster."""
_SHAKE, _SHAKE_SECONDS = 11, 0.4
_LEAN_IN, _LEAN_HELD, _LEAN_OUT = 0.08, 1.0, 0.2
_FLASHING = (Motion.RAM, Motion.COLLIDE, Motion.BURST, Motion.BLAST, Motion.WRECK)
_MOVING = (
    Motion.DRIVE,
    Motion.SHIFT,
    Motion.WALK,
    Motion.TURN,
    Motion.SWERVE,
    Motion.WOBBLE,
    Motion.SKID,
    Motion.ROLL,
    Motion.RIGHT,
    Motion.RAM,
    Motion.COLLIDE,
)


@dataclass(slots=True)
class Trace:
    """A cue that has begun. Its dust and sparks outlast it, and hold up no other."""

    cue: Cue
    before: Scene
    age: float
    flashes: bool

    @property
    def done(self) -> float:
        """The share of the cue that has played. It goes on past 1."""
        return self.age / self.cue.seconds


class Lean(NamedTuple):
    """How far the camera has closed in on a crash, from 0 to 1."""

    site: tuple[float, float] = (0, 0)
    share: float = 0


class Stage:
    """`shown` trails the view's scene by the cues that have yet to play."""

    def __init__(self, scene: Scene) -> None:
        self.shown = scene
        self.preferences = Preferences()
        """Whether it may shake and flash."""
        self.sound: Callable[[Sound], object] | None = None
        """Only the main window's stage has one."""
        self.callouts: list[tuple[Callout, float]] = []
        """Each with its age in seconds."""
        self.throws: list[tuple[Throw, float]] = []
        """The dice that have landed, each with its age."""
        self.card: CrashCard | None = None
        self.traces: list[Trace] = []
        self.lean = Lean()
        self.is_animated = True
        self._queue: deque[Cue] = deque()
        self._playing: Trace | None = None
        self._elapsed = self._card_age = self._lean_left = 0.0
        self._since_flash = inf

    @property
    def cue(self) -> Cue | None:
        """The one that is playing."""
        return self._queue[0] if self._queue else None

    @property
    def mover(self) -> str | None:
        return self.cue.unit if self.cue and self.cue.motion in _MOVING else None

    @property
    def is_busy(self) -> bool:
        return bool(self._queue or self.callouts or self.traces or self.lean.share)

    @property
    def progress(self) -> float:
        return min(1, self._elapsed / self.cue.seconds) if self.cue and self.cue.seconds else 0

    @property
    def seconds_left(self) -> float:
        return sum(cue.seconds for cue in self._queue) - self._elapsed

    @property
    def whole_card(self) -> CrashCard | None:
        """The card as it will be when the rest of its dice have landed."""
        coming = (cue.card for cue in reversed(self._queue) if cue.card)
        return next((each for each in coming if self.card and each.title == self.card.title), self.card)

    @property
    def shake(self) -> Vector2:
        """How far the board is thrown just now, in design units."""
        shake = Vector2()
        if self.preferences.shake:
            for trace in self.traces:
                left = max(0, 1 - trace.age / _SHAKE_SECONDS)
                shake += (
                    Vector2(cos(trace.age * 61), sin(trace.age * 47)) * _SHAKE * trace.cue.force * left**2
                )
        return shake

    def play(self, cues: Sequence[Cue]) -> None:
        """Any that are still playing are cut short."""
        if not cues:
            return
        self.catch_up()
        self._queue.extend(cues)
        if not self.is_animated:
            self._sound(max((cue.sound for cue in cues if cue.sound), key=list(Sound).index, default=None))
            self.catch_up()
        elif cues[0].motion is Motion.CUT:
            self._finish()

    def catch_up(self) -> None:
        """Finish every cue at once, still calling out what each did."""
        if self._playing:
            self._playing.age = max(self._playing.age, self._playing.cue.seconds)
        while self._queue:
            self._finish()
        self._elapsed = 0

    def reach_last_board(self) -> None:
        """Finish at once every cue that comes before an endless road's last move onward."""
        while self._queue and self.shown.terrain.origin != self._queue[-1].after.terrain.origin:
            self._finish()
            self._elapsed = 0

    def settle(self) -> None:
        """Catch up, and call out nothing."""
        self.catch_up()
        self._clear()

    def put_card_away(self) -> None:
        self.card = None

    def update(self, seconds: float, speed: float) -> bool:
        """Let time pass, and say whether there is anything new to draw."""
        was_moving, before = self.is_busy or bool(self.throws), self._on_show
        self.is_animated = speed is not Speed.NONE
        self._since_flash += seconds
        self._age_words(seconds * min(speed, 1.5) if self.is_animated else seconds)
        if not self.is_animated:
            self.catch_up()
            self.traces, self.lean = [], Lean()
            return before != self._on_show
        self._advance(seconds * speed * max(1, len(self._queue) / _BACKLOG))
        self._move_lean(seconds * speed)
        return was_moving or before != self._on_show

    def pose(self, token: Token) -> Pose:
        """Where a unit on the board is drawn just now."""
        return pose_in(self.cue, self.progress, token) if self.cue else Pose(Vector2(token.box[:2]))

    def middle(self, name: str) -> Vector2:
        """Of the token that a unit has or rides, in squares."""
        body = self.shown.body(self.shown.tokens[name])
        return self.pose(body).at + Vector2(body.box.width / 2)

    @property
    def _on_show(self) -> object:
        return self.shown, len(self.callouts), len(self.throws), len(self.traces), self.card

    def _age_words(self, seconds: float) -> None:
        self.callouts = _aged(self.callouts, seconds, CALLOUT_SECONDS)
        self.throws = _aged(self.throws, seconds, THROW_SECONDS)
        self._card_age += seconds
        if self._card_age > CARD_SECONDS:
            self.card = None

    def _advance(self, seconds: float) -> None:
        self._elapsed += seconds
        for trace in self.traces:
            trace.age += seconds
        while self._queue:
            cue = self._queue[0]
            if cue.seconds and not self._playing:
                self._begin(cue)
            if self._elapsed < cue.seconds:
                break
            self._elapsed -= cue.seconds
            self._finish()
        else:
            self._elapsed = 0
        self.traces = [each for each in self.traces if each.age < each.cue.seconds + _SETTLING][
            -_MOST_TRACES:
        ]

    def _move_lean(self, seconds: float) -> None:
        self._lean_left -= seconds
        step = seconds / _LEAN_IN if self._lean_left > 0 else -seconds / _LEAN_OUT
        self.lean = self.lean._replace(share=min(1, max(0, self.lean.share + step)))

    def _begin(self, cue: Cue) -> None:
        flashes = cue.motion in _FLASHING and self.preferences.flashes and self._since_flash >= FLASH_GAP
        if flashes:
            self._since_flash = 0
        self._playing = Trace(cue, self.shown, self._elapsed, flashes)
        if cue.throw:
            self.throws = self.throws[1 - _MOST_THROWS :]
        else:
            self.traces.append(self._playing)
        if cue.is_crash and cue.unit and self.preferences.shake:
            self._lean_left = _LEAN_HELD + cue.seconds - self._elapsed
            if not self.lean.share:
                self.lean = Lean(self.shown.tokens[cue.unit].box.centre)
        self._sound(cue.sound)

    def _sound(self, sound: Sound | None) -> None:
        if sound and self.sound:
            self.sound(sound)

    def _finish(self) -> None:
        cue, self._playing = self._queue.popleft(), None
        if cue.after.terrain.origin != self.shown.terrain.origin:
            self.traces, self.lean, self._lean_left = [], Lean(), 0
        self.shown = cue.after
        if cue.motion is Motion.CUT:
            self._clear()
        if cue.card:
            self.card, self._card_age = cue.card, 0
        callouts = [*self.callouts, *((each, 0.0) for each in cue.callouts)]
        self.callouts = [each for each in callouts if each[0].unit in cue.after.tokens][-_MOST_CALLOUTS:]
        throws = [*self.throws, (cue.throw, 0.0)] if cue.throw else self.throws
        self.throws = [each for each in throws if each[0].unit in cue.after.tokens][-_MOST_THROWS:]

    def _clear(self) -> None:
        self.callouts, self.throws, self.traces, self.card = [], [], [], None
        self.lean, self._lean_left = Lean(), 0


def _aged(shown: list[tuple[T, float]], seconds: float, life: float) -> list[tuple[T, float]]:
    return [(each, age + seconds) for each, age in shown if age + seconds < life]
