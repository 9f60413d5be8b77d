"""Where the battle's camera looks."""

from pygame import FRect

from game.client.battle.layout import Layout
from game.client.battle.modes.aiming import nearest_enemy
from game.client.battle.modes.mode import Mode
from game.client.battle.panels.course import rival
from game.client.board.camera import Camera
from game.client.ui.canvas import Canvas
from game.rules.state import State

_OPENING_SQUARES = 38
_CLOSE_RIVAL = 40
"""An enemy within so many feet is kept in view."""


def opening_camera(canvas: Canvas, state: State, centred: bool) -> Camera:
    """On whoever acts, or unless `centred` on the middle of a map that can be shown whole."""
    board, first = state.board.box, state.actor or next(iter(state.units), None)
    camera = Camera(board, (state.box(first) if first else board).centre)
    camera.fit(canvas)
    if camera.show_board(Layout(canvas.rect).board, _OPENING_SQUARES) and not centred:
        camera.look_at(board.centre)
    return camera


def follow(mode: Mode) -> None:
    """Glide, if need be, to whoever acts and what they may do."""
    view, state, camera = mode.view, mode.view.state, mode.view.camera
    if state.actor:
        # There must be room round the actor for its handles and its label.
        actor = FRect(state.box(state.actor)).inflate((170 / camera.square,) * 2)
        if (near := rival(state)) and near[1] <= _CLOSE_RIVAL:
            actor.union_ip(FRect(state.box(near[0])).inflate(2, 2))
        field = nearest_enemy(state) if view.watching else mode.field
        camera.keep_in(Layout(camera.screen).board, actor, field or actor)
