"""Where the battle's camera looks."""

from pygame import FRect

from game.client.battle.layout import Layout
from game.client.battle.modes.mode import Mode, round_nearest_enemy
from game.client.board.camera import Camera
from game.client.ui.canvas import Canvas
from game.view.view import View

_OPENING_SQUARES = 38
_CLOSE_RIVAL = 40
"""An enemy within so many feet is kept in view."""


def opening_camera(canvas: Canvas, view: View, centred: bool) -> Camera:
    """On whoever acts, or unless `centred` on the middle of a map that can be shown whole."""
    board, first = view.terrain.box, view.scene.actor or next(iter(view.scene.tokens.values()), None)
    camera = Camera(board, (first.box if first else board).centre)
    camera.fit(canvas)
    if camera.show_board(Layout(canvas.rect).board, _OPENING_SQUARES) and not centred:
        camera.look_at(board.centre)
    return camera


def follow(mode: Mode) -> None:
    """Glide, if need be, to whoever acts and what they may do."""
    scene, camera = mode.scene, mode.camera
    if scene.actor:
        # There must be room round the actor for its handles and its label.
        actor = FRect(scene.actor.box).inflate((170 / camera.square,) * 2)
        if scene.rival and scene.rival[1] <= _CLOSE_RIVAL:
            actor.union_ip(FRect(scene.rival[0].box).inflate(2, 2))
        field = mode.field if mode.prompt.is_open else round_nearest_enemy(scene)
        camera.keep_in(Layout(camera.screen).board, actor, field or actor)
