"""On foot: walking and striking, and picking a square to get off onto."""

from itertools import pairwise

from pygame import FRect, Vector2

from game.client.battle.modes.mode import Mode, ModeContext, round_nearest_enemy
from game.client.board import marks
from game.client.board.placing import Placer
from game.client.ui.canvas import Canvas
from game.match.match import Choice
from game.paint import shapes, unit_art
from game.palette import ACCENT, INK, SKID, TEXT
from game.rules.space.grid import Box, Square
from game.view.targets import SquareOffer
from game.words.refusals import Notice


class SquareMode(Mode):
    """Some tinted squares, with a ghost of the acting creature on the one pointed at."""

    def __init__(self, context: ModeContext, places: dict[Square, SquareOffer], hint: Notice) -> None:
        super().__init__(context, hint)
        assert self.scene.actor is not None
        self.creature, self.offers, self.span = self.scene.actor, places, self.prompt.span
        self.places = list(places)
        self.at: Square | None = None
        self._tinted = {square for at in places for square in self.footprint(at).squares()}

    def footprint(self, at: Square) -> Box:
        return Box(*at, self.span, self.span)

    def point(self, pointer: Vector2) -> None:
        x, y = self.camera.to_board(pointer) - Vector2(self.span / 2)
        self.at = (round(x), round(y)) if (round(x), round(y)) in self.offers else None
        self.choice, self.pointed = self.offers[self.at].choice if self.at else (), self.at is not None
        self.anchor = None

    def draw_under(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        marks.region(canvas, self.camera, self._tinted, ACCENT, 55)
        marks.rings(canvas, self.camera, self.rammable, self.span)

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        if self.at and not hovered:
            rect = placer.take(self.camera.rect(self.footprint(self.at)))
            marks.dashed_square(canvas, rect, TEXT, INK, 0.5)
            face = unit_art.portrait(
                self.creature, self.viewport.colour(self.creature), canvas.px(rect.width - 4)
            )
            canvas.image(shapes.faded(face, 180), rect.center)


class LeaveMode(SquareMode):
    name = "leave"

    def __init__(self, context: ModeContext) -> None:
        hint = Notice("Click a square to get off onto. Esc stays aboard.")
        super().__init__(context, context.prompt.exits(), hint)
        # Danger is worked out for the machine, which stays where it is.
        self.places = ()

    def why_not(self, pointer: Vector2) -> Notice:
        return Notice("One can get off only onto a free square beside the machine.")


class WalkMode(SquareMode):
    name = "walk"

    def __init__(self, context: ModeContext) -> None:
        walks, hint = context.prompt.walks(), Notice("Click a square to go there, or an enemy to attack it.")
        super().__init__(context, walks, hint if walks else context.prompt.why_no_walk)

    @property
    def field(self) -> FRect | None:
        return round_nearest_enemy(self.scene)

    def point(self, pointer: Vector2) -> None:
        super().point(pointer)
        token = self.viewport.token_at(pointer)
        if token and (strike := self.prompt.strike(token.name)):
            self.at, self.choice, self.pointed, self.anchor = None, strike, True, FRect(token.box)

    def why_not(self, pointer: Vector2) -> Notice:
        return self.prompt.why_not_walk(self.viewport.square_at(pointer))

    def draw_under(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        super().draw_under(canvas, placer, hovered)
        if self.at and not hovered:
            colour = SKID if self.prompt.preview(self.choice).rolls_dice else TEXT
            points = [
                self.camera.to_screen(self.footprint(at).centre) for at in self.prompt.footpath(self.at)
            ]
            for start, end in pairwise(points):
                canvas.line(start, end, colour, 3)

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        super().draw_over(canvas, placer, hovered)
        if self.at and not hovered:
            marks.plate(
                canvas, placer, self.camera.rect(self.footprint(self.at)), f"{self.offers[self.at].feet} ft"
            )
        elif self.anchor and not hovered:
            canvas.icon("attack", self.camera.to_screen(self.anchor.center), 30, TEXT)
