"""The replay viewer."""

import gc
from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect, Vector2

from game.client.battle.autoplay import BEAT
from game.client.battle.controls import PAN, viewing_keys
from game.client.battle.layout import Layout
from game.client.battle.screen import Battle
from game.client.board import pointers
from game.client.board.placing import Placer
from game.client.context import Context
from game.client.replay.exporting import Export
from game.client.replay.panels import Panels
from game.client.replay.reel import Reel
from game.client.replay.scene import Scene, field_of
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Screen
from game.client.ui.widgets import Action
from game.rules.game import Game
from game.rules.units.unit import Unit

_SQUARES = 44
"""How many squares it opens on. A smaller map is shown whole."""
_PANS = {pygame.K_a: (-1, 0), pygame.K_d: (1, 0), pygame.K_w: (0, -1), pygame.K_s: (0, 1)}
_WAYS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
_STRIDES = {
    pygame.KMOD_ALT: "Moment",
    pygame.KMOD_CTRL | pygame.KMOD_META: "Round",
    pygame.KMOD_SHIFT: "Turn",
}


class Replay(Screen):
    """It shows a game from its start, and neither changes it nor saves anything."""

    def __init__(self, app: Context, game: Game) -> None:
        super().__init__(app)
        self.app, self.preferences = app, app.preferences
        self.reel = reel = Reel(game)
        self.scene = Scene(reel, self.preferences)
        self.camera = self.scene.camera
        self.playing = reel.end > 0
        self._stops: dict[str, Sequence[int]] = {
            "Move": range(reel.end + 1),
            "Turn": reel.turns,
            "Round": reel.rounds,
            "Moment": list(reel.moments),
        }
        self._panels = Panels(self)
        self._inspected: str | None = None
        self._grip: Vector2 | None = None
        self._rest, self._drawn = -BEAT, False
        self.camera.fit(app.canvas)
        self.camera.show_board(Layout(app.canvas.rect).board, _SQUARES)
        self._follow(self._actors_field())
        self.camera.arrive()
        # A long game's history is millions of objects, and the collector would stall frames to walk them.
        gc.freeze()

    def seek(self, place: int) -> None:
        """Pause at a place."""
        self.playing = False
        self.scene.cut_to(place)
        self._follow(self._last_field() if self.reel.place in self.reel.moments else self._actors_field())

    def step(self, stride: str, way: int) -> None:
        """Go to the next or the previous move, turn, round or moment. Just one move ahead is animated."""
        place = self.reel.beyond(self._stops[stride], way)
        if way > 0 and place > self.reel.place and stride in ("Move", "Moment"):
            self.playing = False
            self.scene.cut_to(place - 1)
            self._play_next()
        else:
            self.seek(place)

    def toggle_playing(self) -> None:
        if self.reel.place == self.reel.end:
            self.seek(0)
        self.playing = not self.playing and self.reel.end > 0

    def toggle(self, preference: str) -> None:
        setattr(self.preferences, preference, not getattr(self.preferences, preference))
        if preference == "follow":
            self._follow(self._actors_field())

    def inspect(self, name: str) -> None:
        state = self.reel.game.state
        self._inspected = None if name == self._inspected else name
        self.camera.glide_to(state.box(state.unit(name)).centre)

    def play_on(self) -> None:
        """The new game autosaves to a file of its own."""
        self.app.go.play(self.reel.branch(), centred=True)

    def export(self) -> None:
        self.app.open(Export(self.app, self.reel.whole))

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        match event.type:
            case pygame.MOUSEBUTTONDOWN if not self.shell.spot:
                self._grip = pointer
            case pygame.MOUSEBUTTONUP:
                self._grip = None
            case pygame.MOUSEMOTION if self._grip is not None:
                self.camera.pan(self._grip - pointer)
                self._grip = pointer
            case pygame.MOUSEWHEEL if event.y:
                self.camera.zoom(1 if event.y > 0 else -1, pointer)
            case pygame.KEYDOWN if event.key in _WAYS:
                stride = next((name for held, name in _STRIDES.items() if event.mod & held), "Move")
                self.step(stride, _WAYS[event.key])
            case pygame.KEYDOWN if event.key in _PANS:
                self.camera.pan(Vector2(_PANS[event.key]) * PAN)
            case pygame.KEYDOWN if not self.shell.is_repeating and (action := self._keys().get(event.key)):
                action()

    def update(self, seconds: float) -> bool:
        stage, speed = self.scene.stage, self.preferences.speed
        busy = stage.update(seconds, speed) | self.camera.update(seconds)
        self._rest = 0 if stage.event else self._rest + seconds * speed
        if self.playing and self._rest >= BEAT:
            self._play_next()
            # A turn in which nothing happened is not waited for.
            self._rest = 0 if self.reel.gist_at(self.reel.place) else BEAT
            self.playing, busy = self.reel.place < self.reel.end, True
        return busy

    def draw(self, canvas: Canvas) -> None:
        scene, camera, layout = self.scene, self.camera, Layout(canvas.rect)
        camera.fit(canvas)
        on_board = self.shell.top is self and not self.shell.spot
        pointed = scene.view.unit_at((self.shell.pointer.x, self.shell.pointer.y)) if on_board else None
        placer = Placer(canvas.rect, layout.board, self._panels.rects)
        # Labels keep clear of the panels, whose sizes are known only once they are drawn.
        canvas.is_rough |= not self._drawn
        scene.draw(canvas, placer, pointed.name if pointed else None)
        pointers.draw_out_of_view(canvas, scene.view, placer)
        self._panels.draw(canvas, layout, pointed or self._subject())
        self._drawn = True

    def closed(self) -> None:
        # A battle underneath still wants its history left alone.
        if not any(isinstance(screen, Battle) for screen in self.app.screens):
            gc.unfreeze()

    def _keys(self) -> dict[int, Action]:
        return {
            **viewing_keys(self),
            pygame.K_SPACE: self.toggle_playing,
            pygame.K_HOME: partial(self.seek, 0),
            pygame.K_END: partial(self.seek, self.reel.end),
            pygame.K_PAGEUP: partial(self.step, "Round", -1),
            pygame.K_PAGEDOWN: partial(self.step, "Round", 1),
            pygame.K_ESCAPE: self.close,
            pygame.K_e: self.export,
        }

    def _subject(self) -> Unit | None:
        """Who the unit panel describes."""
        state = self.reel.game.state
        inspected = state.creatures.get(self._inspected or "")
        return inspected or (state.body(state.actor) if state.actor else next(iter(state.units), None))

    def _play_next(self) -> None:
        self.scene.play_next()
        if self.reel.gist_at(self.reel.place):
            self._follow(self._last_field())

    def _last_field(self) -> FRect:
        game = self.reel.game
        return field_of(game.states[-2], game.moves[-1], game.state)

    def _actors_field(self) -> FRect:
        state = self.reel.game.state
        return FRect(state.box(state.actor)) if state.actor else self._last_field()

    def _follow(self, field: FRect) -> None:
        if self.preferences.follow:
            # There must be room round the action for its labels.
            field = field.inflate((130 / self.camera.square,) * 2)
            self.camera.keep_in(Layout(self.camera.screen).board, FRect(field.center, (0, 0)), field)
