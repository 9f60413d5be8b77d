"""Where the battle's camera looks."""

from collections.abc import Iterable

from pygame import FRect, Vector2
from pygame.math import clamp

from game.client.battle.layout import Layout
from game.client.battle.modes.mode import Mode, round_nearest_enemy
from game.client.battle.panels import recap
from game.client.board.camera import Camera
from game.client.board.viewport import Viewport
from game.client.board.zooming import square_to_fit, zoom_to
from game.client.ui.canvas import Canvas
from game.view.cues import Cue
from game.view.view import View

_OPENING_SQUARES = 44
_SMALLEST = 14
"""The fewest design units to a square to which it zooms out by itself."""
_HANDLES = Vector2(150, 170)
"""Room round whoever acts, for its handles and its label."""
_EDGE = Vector2(90, 70)
"""Room round all the rest, for labels."""
_WORTH_A_JUMP = 1.3


def opening_camera(canvas: Canvas, view: View, centred: bool) -> Camera:
    """On whoever acts, or unless `centred` on the middle of a map that can be shown whole."""
    board, first = view.terrain.box, view.scene.actor or next(iter(view.scene.tokens.values()), None)
    camera = Camera(board, (first.box if first else board).centre)
    camera.fit(canvas)
    if camera.show_board(Layout(canvas.rect).board, _OPENING_SQUARES) and not centred:
        camera.look_at(board.centre)
    return camera


class Framer:
    """It zooms out as far as it must, and back in as far as the player last had it.

    The player's own zoom is left alone for the rest of that turn.
    """

    def __init__(self, viewport: Viewport) -> None:
        self._viewport, self._camera = viewport, viewport.camera
        self._usual = self._last = viewport.camera.usual_square
        self._held_for: object = None
        self._framed_for: object = None

    def frame_turn(self, mode: Mode) -> None:
        """Whoever acts, where they may go or what they may aim at, and who could come at them."""
        scene, dangers = mode.scene, mode.prompt.dangers
        if scene.actor is None:
            return
        field = mode.field if mode.prompt.is_open else None
        others = dangers.threatening(mode.places) if dangers else []
        wishes = [FRect(scene.tokens[name].box) for name in others] or filter(
            None, [round_nearest_enemy(scene)]
        )
        is_new, self._framed_for = self._framed_for != scene.turn, scene.turn
        self._frame(FRect(scene.actor.box), field, wishes, may_close_in=is_new)

    def frame_cue(self, cue: Cue) -> None:
        """The mover with where it is going, or the attacker with its target."""
        tokens = self._viewport.stage.shown.tokens
        boxes = [FRect(tokens[name].box) for name in (cue.target, cue.unit) if name in tokens]
        if boxes and cue.path:
            boxes.insert(0, FRect(cue.path[-1], boxes[-1].size))
        if boxes:
            self._frame(boxes[0], boxes[0].unionall(boxes), [], may_close_in=False)

    def _frame(
        self, subject: FRect, field: FRect | None, wishes: Iterable[FRect], may_close_in: bool
    ) -> None:
        """The `subject` is shown, then as much of the `field` as can be, then those `wishes` that fit."""
        camera, turn = self._camera, self._viewport.scene.turn
        if camera.usual_square != self._last:
            self._usual, self._held_for = camera.usual_square, turn
        least = camera.usual_square if self._held_for == turn else min(_SMALLEST, self._usual)
        whole = subject.union(field or subject)
        for wish in wishes:
            if self._fit(subject, whole.union(wish))[0] >= least:
                whole = whole.union(wish)
        fitting, room = self._fit(subject, whole)
        square = clamp(fitting, least, max(least, self._usual))
        is_much_nearer = square >= min(self._usual, _WORTH_A_JUMP * camera.usual_square)
        if square < camera.usual_square or (may_close_in and is_much_nearer):
            zoom_to(camera, square)
        self._last = square = camera.usual_square
        camera.keep_in(room, subject.inflate(_HANDLES / square), whole.inflate(_EDGE / square))

    def _fit(self, subject: FRect, whole: FRect) -> tuple[float, FRect]:
        """The largest square at which it all fits, above the recap or beside it, and which of those."""
        room, (width, height) = self._viewport.room, recap.SIZE
        above = FRect(room.topleft, (room.width, room.height - height))
        beside = FRect(room.x + width, room.y, room.width - width, room.height)

        def fitting(part: FRect) -> float:
            square = square_to_fit(whole, part.inflate(-_EDGE))
            return square_to_fit(
                subject.inflate(_HANDLES / square).union(whole.inflate(_EDGE / square)), part
            )

        best = max((above, beside), key=lambda part: min(self._usual, fitting(part)))
        return fitting(best), best
