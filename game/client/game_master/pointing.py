"""The game master's modes on the board: placing a unit, placing an area, and the ruler."""

from collections.abc import Callable
from dataclasses import replace

import pygame
from pygame import FRect, Vector2

from game.client.battle.modes.mode import Mode
from game.client.battle.view import Intent, View
from game.client.board import marks, placing
from game.client.board.placing import Placer
from game.client.board.tokens import ghost
from game.client.ui.canvas import Canvas
from game.paint import shapes, unit_art
from game.palette import CLEAN, INK, ROLLOVER, SKID, TEXT, WOBBLE
from game.rules import referee
from game.rules.commands import GmAdd, GmDamage, GmHeal, GmMove, GmSeat
from game.rules.space import areas
from game.rules.space.grid import Box, Facing, Square
from game.rules.space.ruler import Measure, measure
from game.rules.units.stats import Cover
from game.rules.units.unit import Creature, Machine, Unit
from game.words.ruler import cover_text

Spell = GmDamage | GmHeal

_COVERS = {Cover.NONE: CLEAN, Cover.HALF: WOBBLE, Cover.THREE_QUARTERS: SKID, Cover.TOTAL: ROLLOVER}
_CANCEL = "Esc or a right click cancels."


class MasterMode(Mode):
    """A right click leaves it, and the computer waits while it lasts."""

    then: Intent = ()
    """What a click plays after the intent, and no card is shown for."""

    def click(self) -> None:
        if self.pointed:
            self.view.act((*self.intent, *self.then))


class PlaceMode(MasterMode):
    name = "place"

    def __init__(self, view: View, unit: Unit, command: GmMove | GmAdd, then: Intent = ()) -> None:
        how = "Q and E turn it." if isinstance(unit, Machine) else ""
        self._boards = isinstance(unit, Creature) and isinstance(command, GmMove)
        how = "Click a machine to put them aboard." if self._boards else how
        super().__init__(view, f"Click where {unit.name} goes. {how} {_CANCEL}")
        self._unit, self._command, self.then = unit, command, then
        self._facing = unit.facing if isinstance(unit, Machine) else Facing.E
        self._at: Square | None = None
        self._onto: Unit | None = None

    def point(self, pointer: Vector2) -> None:
        x, y = self.view.camera.to_board(pointer) - Vector2(self._unit.size.span / 2)
        self._at = round(x), round(y)
        under = self.view.unit_at((pointer.x, pointer.y))
        self._onto = under if self._boards and isinstance(under, Machine) else None
        self._aim()

    def key(self, event: pygame.Event) -> bool:
        turn = {pygame.K_q: -45, pygame.K_e: 45, pygame.K_TAB: 45}.get(event.key)
        if turn:
            self._facing = self._facing.turned(turn)
            self._aim()
        return turn is not None

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        unit, view = self._unit, self.view
        if self._at is None:
            return
        span = unit.size.span
        rect = view.camera.rect(self._onto.box if self._onto else (*self._at, span, span))
        colour = ROLLOVER if referee.refusal(view.state, self.intent[0]) else TEXT
        if isinstance(unit, Machine):
            ghost(canvas, view, unit, rect, self._facing.degrees)
        else:
            face = unit_art.portrait(unit, view.colour(unit), canvas.px(view.camera.square * span))
            canvas.image(shapes.faded(face, 190), rect.center)
        canvas.box(rect.inflate(6, 6), None, colour, line=2.5)
        placer.take(rect.inflate(20, 20))

    def _aim(self) -> None:
        unit, command = self._unit, self._command
        if self._at is None:
            return
        if self._onto:
            self.intent = (GmSeat(unit.name, self._onto.name),)
        elif isinstance(command, GmAdd):
            self.intent = (replace(command, to=self._at, facing=self._facing),)
        else:
            turned = isinstance(unit, Machine) and self._facing is not unit.facing
            self.intent = (GmMove(unit.name, self._at, self._facing if turned else None),)
        self.pointed = True


class TemplateMode(MasterMode):
    """A sphere or a cube follows the pointer. A cone or a line swings towards it, round its source."""

    name = "area"

    def __init__(self, view: View, spell: Spell, source: Box, touches: Callable[[Unit], bool]) -> None:
        assert isinstance(spell.target, areas.Template)
        self._spell, self._template, self._touches = spell, spell.target, touches
        self._source = source
        verb = "aim" if spell.target.area.shape.is_aimed else "place"
        super().__init__(view, f"Point to {verb} the {spell.target.area.shape}, and click to cast. {_CANCEL}")
        self._squares: set[Square] = set()

    def point(self, pointer: Vector2) -> None:
        state = self.view.state
        x, y = self.view.corner_at(pointer)
        if self._template.area.shape.is_aimed:
            left, top, width, height = self._source
            corner = min(max(x, left), left + width), min(max(y, top), top + height)
            template = replace(self._template, corner=corner, towards=self.view.square_at(pointer))
        else:
            template = replace(self._template, corner=(x, y))
        if template == self._template and self.intent:
            return
        self._template, self._squares = template, set(template.squares(state.board))
        spared = tuple(unit.name for unit in areas.within(state, self._squares) if not self._touches(unit))
        self.intent, self.pointed = (replace(self._spell, target=template, spared=spared),), True
        xs, ys = zip(template.corner, *self._squares, strict=True)
        self.anchor = FRect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        camera, heals = self.view.camera, isinstance(self._spell, GmHeal)
        marks.region(canvas, camera, self._squares, CLEAN if heals else SKID, 95)
        canvas.icon("heart" if heals else "shoot", camera.to_screen(self._template.corner), 26, TEXT)


class RulerMode(MasterMode):
    name = "ruler"

    def __init__(self, view: View, start: Unit | Square) -> None:
        super().__init__(
            view, "Point to measure. A click starts from there. Esc or a right click puts it away."
        )
        self._start = self._end = start

    @property
    def measure(self) -> Measure:
        return measure(self.view.state, self._start, self._end)

    def point(self, pointer: Vector2) -> None:
        self._end = self.view.square_at(pointer)

    def click(self) -> None:
        self._start = self._end

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        found, camera = self.measure, self.view.camera
        start, end, colour = camera.rect(found.start), camera.rect(found.end), _COVERS[found.covering.cover]
        canvas.line(start.center, end.center, colour, 3)
        for rect, ink in ((start, TEXT), (end, colour)):
            canvas.box(rect.inflate(6, 6), None, INK, line=5)
            canvas.box(rect.inflate(4, 4), None, ink, line=2.5)
            canvas.box(placing.spot_rect(rect.center, 11), ink, INK, line=2, radius=5)
        placer.take(end.inflate(8, 8))
        if found.start != found.end:
            title, detail = f"{found.feet} ft", cover_text(found)
            if not marks.plate(canvas, placer, end, title, detail, colour=colour, icon="ruler"):
                free = Placer(placer.screen, placer.room, ())
                marks.plate(canvas, free, end, title, detail, colour=colour, icon="ruler")
