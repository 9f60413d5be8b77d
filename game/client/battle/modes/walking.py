"""On foot: walking and striking, and picking a square to get off onto."""

from itertools import pairwise

from pygame import FRect, Vector2

from game.client.battle.modes.aiming import nearest_enemy
from game.client.battle.modes.mode import Mode
from game.client.battle.view import Intent, View
from game.client.board import marks
from game.client.board.placing import Placer
from game.client.ui.canvas import Canvas
from game.paint import shapes, unit_art
from game.palette import ACCENT, INK, SKID, TEXT
from game.rules.commands import Attack, Leave, Walk
from game.rules.space.free_spaces import spaces_beside
from game.rules.space.grid import Square, footprint
from game.rules.space.walking import footpaths
from game.rules.turns.economy import movement_left
from game.rules.units.unit import Creature, Machine, are_enemies


class SquareMode(Mode):
    """Some tinted squares, with a ghost of the creature on the one pointed at."""

    def __init__(self, view: View, creature: Creature, places: set[Square], hint: str) -> None:
        super().__init__(view, hint)
        self.creature, self.places = creature, places
        self.at: Square | None = None
        self._tinted = {square for at in places for square in footprint(at, creature.size).squares()}

    def point(self, pointer: Vector2) -> None:
        x, y = self.view.camera.to_board(pointer) - Vector2(self.creature.size.span / 2)
        self.at = (round(x), round(y)) if (round(x), round(y)) in self.places else None
        self.intent, self.pointed = self.move(self.at) if self.at else (), self.at is not None
        self.anchor = None

    def move(self, to: Square) -> Intent:
        return (Leave(to),)

    def draw_under(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        marks.region(canvas, self.view.camera, self._tinted, ACCENT, 55)

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        if self.at and not hovered:
            rect = placer.take(self.view.camera.rect(footprint(self.at, self.creature.size)))
            marks.dashed_square(canvas, rect, TEXT, INK, 0.5)
            face = unit_art.portrait(
                self.creature, self.view.colour(self.creature), canvas.px(rect.width - 4)
            )
            canvas.image(shapes.faded(face, 180), rect.center)


class LeaveMode(SquareMode):
    name = "leave"

    def __init__(self, view: View, rider: Creature, machine: Machine) -> None:
        places = set(spaces_beside(view.state, rider, machine))
        super().__init__(view, rider, places, "Click a square to get off onto. Esc stays aboard.")


class WalkMode(SquareMode):
    name = "walk"

    def __init__(self, view: View, walker: Creature) -> None:
        self.routes = footpaths(view.state, walker)
        hint = "Click a square to walk there, or an enemy to attack it."
        if not self.routes:
            hint = (
                "There is nowhere to walk to."
                if movement_left(view.state, walker)
                else "No movement is left."
            )
        super().__init__(view, walker, set(self.routes), hint)

    @property
    def field(self) -> FRect | None:
        return nearest_enemy(self.view.state)

    def point(self, pointer: Vector2) -> None:
        super().point(pointer)
        unit = self.view.unit_at((pointer.x, pointer.y))
        if unit and unit.hp and are_enemies(unit, self.creature):
            self.at, self.intent, self.pointed = None, (Attack(unit.name),), True
            self.anchor = FRect(self.view.state.box(unit))

    def move(self, to: Square) -> Intent:
        return (Walk(to),)

    def draw_under(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        super().draw_under(canvas, placer, hovered)
        if self.at and not hovered:
            camera, size = self.view.camera, self.creature.size
            colour = SKID if self.view.preview(self.intent).rolls_dice else TEXT
            points = [camera.to_screen(footprint(leg.at, size).centre) for leg in self.routes[self.at].legs]
            for start, end in pairwise(points):
                canvas.line(start, end, colour, 3)

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        super().draw_over(canvas, placer, hovered)
        if self.at and not hovered:
            rect = self.view.camera.rect(footprint(self.at, self.creature.size))
            marks.plate(canvas, placer, rect, f"{self.routes[self.at].cost} ft")
        elif self.anchor and not hovered:
            canvas.icon("attack", self.view.camera.to_screen(self.anchor.center), 30, TEXT)
