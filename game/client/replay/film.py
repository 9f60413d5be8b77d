"""A game as an animated GIF. It needs no display."""

from collections.abc import Callable, Iterator
from math import ceil

import pygame
from pygame import FRect, Vector2

from game import palette
from game.client.board.camera import ZOOMS, Camera
from game.client.board.placing import Placer
from game.client.board.tableau import Tableau
from game.client.board.viewport import Viewport
from game.client.replay import gif
from game.client.replay.reel import Reel
from game.client.replay.storyboard import CameraSetup, storyboard
from game.client.ui.canvas import Canvas, Memory
from game.client.ui.prose import TONES, draw_one_row
from game.files.settings import Speed
from game.match.seats import REVIEWER, Seat
from game.paint.liveries import Liveries
from game.palette import ACCENT, HEADING, INK, MUTED, RULE, TEXT
from game.rules.game import Game
from game.view.view import View
from game.words.text import Name, TextLine, Tone, line

Frame = tuple[pygame.Surface, int]
"""A picture, and its milliseconds."""

MOST_FRAMES = 1200
_DESIGN = (1000, 562)
_CAPTION = 46
_CLOSEST = 30
"""The most design units to a square."""
_TICK, _GLANCE, _READ, _TITLE = 50, 350, 1200, 2200
_AFTERMATH = 0.2
"""Seconds after a move's end at which its last picture is taken, with the dust still in the air."""
_SAMPLES = 8
_EXACT = (INK, TEXT, MUTED, HEADING, RULE, palette.DANGER, *palette.SIDES, *palette.BANDS, *TONES.values())


def film(
    game: Game,
    rounds: range,
    size: tuple[int, int],
    report: Callable[[float], object],
    reader: Seat = REVIEWER,
) -> bytes:
    """`report` is told the share that is done, and may raise to stop the work."""
    studio = _Studio(game, rounds, size, report, reader)
    return gif.encode(studio.frames(), gif.palette_for(studio.samples(), _EXACT))


class _Studio:
    def __init__(
        self,
        game: Game,
        rounds: range,
        size: tuple[int, int],
        report: Callable[[float], object],
        reader: Seat,
    ) -> None:
        self._reel = reel = Reel(game, reader)
        self._view, self._report = View(reel.match, reader), report
        board = self._view.terrain
        self._viewport = Viewport(
            self._view.scene, Camera(board.box, board.box.centre), Liveries(reel.source.start)
        )
        self._tableau = Tableau(board)
        self._surface, self._memory = pygame.Surface(size), Memory()
        self._scale = min(size[0] / _DESIGN[0], size[1] / _DESIGN[1])
        canvas = Canvas(self._surface, self._scale)
        self._room = FRect(0, 0, canvas.rect.width, canvas.rect.height - _CAPTION)
        self._viewport.camera.fit(canvas)
        self._takes = storyboard(reel, rounds, Vector2(self._room.size))
        self._places = [place for take in self._takes for place in take.places]
        opening = next(place for place in reel.rounds if reel.state_at(place).round >= rounds[0])
        self._first = self._places[0] - 1 if self._places else opening
        self._last = reel.end if game.state.round in rounds else max([opening, *self._places])
        self._takes = self._takes or [
            CameraSetup(FRect(game.start.board.box).move(game.start.board.origin), [])
        ]
        self._done = 0.0

    def samples(self) -> Iterator[pygame.Surface]:
        """A few pictures from all through the game."""
        for take in self._takes[:: 1 + len(self._takes) // _SAMPLES]:
            self._aim(take)
            self._wind_to(take.places[-1] if take.places else self._first)
            yield self._picture(line(""))

    def frames(self) -> Iterator[Frame]:
        start = self._reel.whole.start
        self._aim(self._takes[0])
        self._wind_to(self._first)
        sides = [part for side in start.sides for part in (" against ", Name(side.name, side.name))]
        title = line(start.name or start.board.name, tone=Tone.STRONG)
        yield self._picture(title, line(*sides[1:], tone=Tone.MUTED)), _TITLE
        for take in self._takes:
            self._aim(take)
            for place in take.places:
                yield from self._move(place, take)
                self._done += 1 / len(self._places)
        self._wind_to(self._last)
        if result := self._view.scene.outcome:
            verdict = line(result.headline, tone=Tone.STRONG)
            yield self._picture(verdict, line(result.text)), 2 * _TITLE

    def _move(self, place: int, take: CameraSetup) -> Iterator[Frame]:
        stage, told = self._viewport.stage, self._reel.gist_at(place)
        assert told is not None
        title, outcome = told
        self._wind_to(place - 1)
        if place == take.places[0]:
            # The eye needs a moment to find its way after a cut.
            yield self._picture(title), _GLANCE
        self._reel.play_next()
        self._viewport.follow(self._view)
        ticks = max(1, ceil(stage.seconds_left * 1000 / _TICK))
        count = min(ticks, MOST_FRAMES // len(self._places))
        for _ in range(count - 1):
            self._pass(ticks / count * _TICK / 1000)
            yield self._picture(title), min(2 * _TICK, ticks * _TICK // count)
        self._pass(stage.seconds_left + _AFTERMATH)
        rest = _TITLE if stage.card else _READ if stage.callouts or stage.throws else _GLANCE
        yield self._picture(title, outcome), rest

    def _pass(self, seconds: float) -> None:
        """A GIF pays for every pixel that moves, so its camera cuts in to a crash, and does not shake."""
        stage = self._viewport.stage
        stage.update(seconds, Speed.NORMAL)
        self._viewport.camera.react(stage.lean.site, ceil(stage.lean.share), Vector2())

    def _wind_to(self, place: int) -> None:
        self._reel.wind_to(place)
        self._viewport.follow(self._view)
        self._pass(0)

    def _aim(self, take: CameraSetup) -> None:
        self._wind_to(take.places[0] if take.places else self._first)
        self._viewport.stage.settle()
        self._pass(0)
        camera, room, (left, top) = self._viewport.camera, self._room, self._viewport.scene.terrain.origin
        field = take.field.move(-left, -top)
        square = min(_CLOSEST, room.width / field.width, room.height / field.height)
        camera.zoomed_to = max((cell for cell in ZOOMS if cell <= square * self._scale), default=ZOOMS[0])
        view = FRect((0, 0), Vector2(room.size) / camera.square)
        view.center = field.center
        view.clamp_ip(FRect(camera.board).inflate(4, 4))
        camera.look_at((view.centerx, view.centery + _CAPTION / 2 / camera.square))

    def _picture(self, title: TextLine, outcome: TextLine | None = None) -> pygame.Surface:
        self._report(self._done)
        canvas = Canvas(self._surface, self._scale, self._memory)
        bar = FRect(0, self._room.bottom, self._room.width, _CAPTION + 2)
        self._tableau.draw(canvas, self._viewport, Placer(canvas.rect, self._room, [bar]))
        canvas.fill(bar, INK)
        canvas.fill((bar.topleft, (bar.width, 3)), RULE)
        canvas.fill((bar.topleft, (bar.width * self._done, 3)), ACCENT)
        y = bar.y + 24
        x = canvas.text(f"ROUND {self._viewport.stage.shown.round}", (14, y), 16, HEADING, bold=True).right
        x = max(112, x + 16)
        sides, share = self._viewport.liveries.colours, 0.6 if outcome else 1
        x = draw_one_row(
            canvas, title, FRect(x, bar.y, (bar.right - x - 14) * share, bar.height), 18, sides
        ).right
        if outcome:
            draw_one_row(canvas, outcome, FRect(x + 20, bar.y, bar.right - x - 34, bar.height), 18, sides)
        return self._surface
