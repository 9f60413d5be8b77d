"""Where the camera looks when a lesson's step begins."""

from pygame import FRect, Vector2
from pygame.math import clamp

from game.client.board.viewport import Viewport
from game.client.board.zooming import glide_within, square_to_fit, zoom_to
from game.rules.units.unit import are_enemies
from game.school.sitting import Sitting

_LARGEST_SQUARE = 31
_SMALLEST_SQUARE = 14
_CHASE_SQUARE = 18
_HANDLES = Vector2(70, 160)
"""Room round what a step is about, for the turn handles and labels."""
_LIFT = 130
_IN_THE_PICTURE = 150
"""Other units within so many feet are kept in view."""


def frame_step(viewport: Viewport, sitting: Sitting) -> None:
    """Fit the pupil, the goal and those nearby into the part of the screen that no panel covers."""
    story, camera, room = sitting.attempt.story, viewport.camera, viewport.room
    state = story.states[0]
    pupil = state.unit(story.pupil or "")
    boxes = [state.box(unit) for unit in state.units if state.distance(pupil, unit) <= _IN_THE_PICTURE]
    scene = FRect(state.box(pupil)).unionall([*boxes, *sitting.goal_boxes()])
    if sitting.step.carry_on and room.contains(camera.rect(scene).inflate(_HANDLES)):
        return
    fitting = clamp(square_to_fit(scene, room.inflate(-_HANDLES)), _SMALLEST_SQUARE, _LARGEST_SQUARE)
    zoom_to(camera, _CHASE_SQUARE if sitting.is_a_chase else fitting)
    view = FRect((0, 0), Vector2(room.size) / camera.square)
    view.center = scene.center
    if any(are_enemies(pupil, machine) for machine in state.machines.values()):
        # A card with danger on it is tall, and has to fit under the road.
        view.y += clamp(
            (view.height - scene.height - _HANDLES.y / camera.square) / 2, 0, _LIFT / camera.square
        )
    glide_within(camera, room, view.clamp(FRect(state.board.box).inflate(8, 0)).center)
    camera.arrive()
