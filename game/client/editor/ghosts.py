"""What the triggers would change, shown faintly on the map."""

from collections.abc import Iterator
from functools import reduce

from pygame import FRect

from game.client.board import marks, tokens
from game.client.board.placing import Placer
from game.client.board.viewport import Viewport
from game.client.groundworks.wash import Wash, colour_of
from game.client.ui.canvas import Canvas
from game.match.seats import REVIEWER
from game.paint import shapes, unit_art
from game.paint.hazards import COLOURS
from game.palette import ACCENT, SKID, WOBBLE
from game.rules import commands
from game.rules.game_master.placements import newcomer
from game.rules.space.grid import Box
from game.rules.state import State, Trigger
from game.rules.units.unit import Machine
from game.view.scene_maker import SceneMaker
from game.words.road import trigger_moment


class TriggerGhost:
    """Of one trigger."""

    def __init__(self, state: State, trigger: Trigger) -> None:
        self.trigger, self._state = trigger, state
        self.boxes = list(_boxes(state, trigger))
        """Round each thing that it changes."""
        self._washes = list(_washes(state, trigger))
        self._units = [
            newcomer(each) for each in trigger.rulings if isinstance(each, commands.GmAdd) and each.to
        ]

    def draw(self, canvas: Canvas, viewport: Viewport, is_shown_done: bool) -> None:
        """Where the map `is_shown_done`, as the trigger would leave it, outlines are enough."""
        camera = viewport.camera
        for wash in () if is_shown_done else self._washes:
            wash.draw(canvas, camera)
        for unit in () if is_shown_done or camera.is_distant else self._units:
            if not (rect := camera.rect(unit.box)).colliderect(canvas.rect):
                continue
            if isinstance(unit, Machine):
                token = SceneMaker(REVIEWER).machine(self._state, unit)
                tokens.ghost(canvas, viewport, token, rect, unit.facing.degrees, WOBBLE)
            else:
                face = unit_art.portrait(unit, viewport.colour(unit), canvas.px(rect.width))
                canvas.image(shapes.faded(face, 150), rect.center)
        for ruling in self.trigger.rulings:
            if isinstance(ruling, commands.GmBuild):
                colour = SKID if ruling.masonry is commands.Masonry.BREAK else ACCENT
                canvas.dashes(camera.to_screen(ruling.start), camera.to_screen(ruling.to), colour, 4)
        for box in self.boxes:
            canvas.outline(camera.rect(box).inflate(6, 6), WOBBLE, is_dashed=True)

    def label(self, canvas: Canvas, viewport: Viewport, placer: Placer) -> None:
        seen = (rect for rect in map(viewport.camera.rect, self.boxes) if rect.colliderect(placer.room))
        if rect := next(seen, FRect()):
            when = "" if self.trigger.zone else trigger_moment(self.trigger)
            marks.plate(canvas, placer, rect, self.trigger.name, when, colour=WOBBLE, icon="clock")


def ghosts_of(state: State) -> list[TriggerGhost]:
    return [TriggerGhost(state, each) for each in state.triggers]


def _boxes(state: State, trigger: Trigger) -> Iterator[Box]:
    for ruling in trigger.rulings:
        match ruling:
            case commands.GmPaint() | commands.GmHazard() | commands.GmClear():
                yield reduce(Box.joined, ruling.areas)
            case commands.GmAdd() if ruling.to:
                yield newcomer(ruling).box
            case commands.GmHide(name) if name in state.machines or name in state.creatures:
                yield state.box(state.unit(name))


def _washes(state: State, trigger: Trigger) -> Iterator[Wash]:
    for ruling in trigger.rulings:
        match ruling:
            case commands.GmPaint(terrain, areas):
                yield Wash.over(areas, colour_of(terrain, state.board), 120)
            case commands.GmHazard(hazard, areas):
                yield Wash.over(areas, COLOURS[hazard.look], 110)
            case commands.GmClear(areas):
                yield Wash.over(areas, SKID, 70)
