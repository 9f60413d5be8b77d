"""A battle as the players see it: the battle's own stage, through a camera that follows the action."""

from pygame import FRect

from game.client.battle.modes.aiming import nearest_enemy
from game.client.battle.panels import countdown
from game.client.battle.screen import Battle
from game.client.battle.view import View
from game.client.board import ground
from game.client.board.camera import Camera
from game.client.board.labels import Labels
from game.client.board.placing import Placer
from game.client.board.tableau import Overlay, Tableau
from game.client.players import banner
from game.client.players.audience import Audience
from game.client.players.plan import Plan
from game.client.players.showing import Showing
from game.client.ui.canvas import Canvas
from game.rules import events
from game.rules.state import State

_SQUARES, _FEWEST_SQUARES = 52, 24
"""How many squares are shown across. A smaller map is shown whole."""
_ELBOW_ROOM = 150
"""Design units round a unit, for its label and its callouts."""


class Broadcast(Overlay):
    def __init__(self, showing: Showing) -> None:
        self.showing = showing
        state = showing.stage.shown
        self.camera = Camera(state.board.box, state.board.box.centre)
        self._audience = Audience.of(showing)
        # The battle's own scenery paints ahead for one view only.
        self.tableau = Tableau(state.board, Labels(self._audience.sides))
        self._view = self._view_of(state)
        self._version, self._updates = -1, showing.stage.updates
        self._plan: Plan | None = None
        self._tracked: State | None = None
        self._size = 0, 0
        self._plates: list[FRect] = []
        self._zoom = 0
        self._followed: object = None
        self._shown: object = None

    def zoom(self, steps: int) -> None:
        before = self.camera.cell
        self.camera.zoom(steps)
        self._zoom += steps * (self.camera.cell != before)

    def update(self, canvas: Canvas, seconds: float) -> bool:
        """Catch up with the battle, and say whether there is anything new to draw."""
        showing, stage, camera = self.showing, self.showing.stage, self.camera
        if self._updates == stage.updates:
            # A screen stands still under the game master's dialogs, but the players see its move out.
            stage.update(seconds, showing.screen.preferences.speed)
        self._updates = stage.updates
        if self._audience != (audience := Audience.of(showing)):
            self._audience, self.tableau.labels, self._version = audience, Labels(audience.sides), -1
        if self._version != stage.version:
            self._version, self._view = stage.version, self._view_of(stage.shown)
        if self._tracked is not showing.game.state:
            self._tracked, self.tableau.tracks = showing.game.state, ground.recent_tracks(showing.game)
        self._plan = Plan.of(showing.screen, audience) if isinstance(showing.screen, Battle) else None
        if self._size != canvas.surface.size:
            self._frame_board(canvas)
        playing = stage.event, self._plan, stage.version, len(stage.callouts), camera.cell, self._size
        if self._followed != playing:
            self._followed = playing
            self._follow(canvas)
        camera.update(seconds)
        if not (self.tableau.is_drawn and canvas.is_animated):
            camera.arrive()
        ages = [callout.age for callout in stage.callouts if stage.is_animated]
        last, self._shown = self._shown, (playing, stage.progress, ages, camera.origin, audience)
        return last != self._shown

    def draw(self, canvas: Canvas) -> None:
        view = self._view
        stage, strip = self._audience.stage(self.showing.stage, view.state), banner.place(canvas, view.state)
        self.points_beyond = not stage.mover
        self.tableau.draw(
            canvas, view, stage, Placer(canvas.rect, _room(canvas), [strip, *self._plates]), self
        )
        banner.draw(canvas, strip, view, self._audience)
        # A result that is being kept back must not show as a countdown that has run out.
        is_over = self.showing.stage.shown.result is not None
        below = strip.centerx, strip.bottom + 6
        self._plates = [] if is_over else countdown.draw(canvas, view.state, below, canvas.rect.width - 24)

    def draw_under(self, canvas: Canvas, placer: Placer) -> None:
        if self._plan:
            self._plan.draw_under(canvas, self._view, placer)

    def draw_over(self, canvas: Canvas, placer: Placer) -> None:
        if self._plan:
            self._plan.draw_over(canvas, self._view, placer)

    def _view_of(self, state: State) -> View:
        seen, showing = self._audience.state(state), self.showing
        return View(seen, self.camera, showing.liveries, showing.screen.preferences, lambda _: None)

    def _frame_board(self, canvas: Canvas) -> None:
        self._size = canvas.surface.size
        self.camera.fit(canvas)
        self.camera.show_board(_room(canvas), _SQUARES, _FEWEST_SQUARES)
        self.camera.zoom(self._zoom)

    def _follow(self, canvas: Canvas) -> None:
        room = _room(canvas)
        if focus := self._focus(room.width / self.camera.square):
            must, wish = focus
            margin = _ELBOW_ROOM / self.camera.square
            self.camera.keep_in(room, must.inflate(margin, margin), wish)

    def _focus(self, across: float) -> tuple[FRect, FRect] | None:
        """What must be in view, and what had better be. All is in squares."""
        stage, state = self.showing.stage, self._view.state

        def box(name: str) -> FRect:
            return FRect(state.box(state.unit(name)))

        match stage.event:
            case events.Drove(name, _, to) | events.Placed(name, to) | events.Walked(name, [*_, to]):
                return FRect(to, box(name).size), box(name)
            case events.Attacked(attacker, target):
                return box(target), box(attacker)
            case events.Blasted(attacker, _, corner):
                blast = FRect(corner, (0, 0))
                return blast, box(attacker) if attacker else blast
        if stage.mover:
            return box(stage.mover), box(stage.mover)
        if stage.callouts:
            hit = box(stage.callouts[-1].unit)
            return hit, hit
        if state.actor is None or stage.event:
            return None
        actor = box(state.actor.name)
        enemy = nearest_enemy(state) or actor
        if self._plan is None:
            return actor, enemy
        lane = actor.union(self._plan.mode.field)
        both = lane.union(enemy.inflate(-4, -4))
        return self._plan.ghost_box, both if both.width < across and both.height < across / 2 else lane


def _room(canvas: Canvas) -> FRect:
    """What the banner never covers."""
    return FRect(12, banner.BOTTOM + 8, canvas.rect.width - 24, canvas.rect.height - banner.BOTTOM - 20)
