"""The game master's modes on the board: placing a unit, and placing an area."""

from collections.abc import Callable
from dataclasses import replace

import pygame
from pygame import FRect, Vector2

from game.client.battle.modes.mode import MasterMode
from game.client.board import marks
from game.client.board.placing import Placer
from game.client.board.tokens import ghost
from game.client.game_master.ruling import RulingContext
from game.client.ui.canvas import Canvas
from game.client.ui.keyboard import cap
from game.match.match import Choice
from game.paint import shapes, unit_art
from game.palette import CLEAN, ROLLOVER, SKID, TEXT
from game.rules import referee
from game.rules.commands import GmAdd, GmDamage, GmHeal, GmMove, GmSeat
from game.rules.space import areas
from game.rules.space.grid import Box, Facing, Square
from game.rules.space.templates import Template
from game.rules.units.unit import Creature, Machine, Unit
from game.view.scene import MachineToken, Token
from game.words.refusals import Notice

HarmOrHealing = GmDamage | GmHeal

_CANCEL = "Esc or a right click cancels."


class PlaceMode(MasterMode):
    name = "place"
    # A number and Enter are what the form just before took.
    spends_by_key = False

    def __init__(
        self, context: RulingContext, unit: Unit, command: GmMove | GmAdd, then: Choice = ()
    ) -> None:
        how = f"{cap('Q')} and {cap('E')} turn it." if isinstance(unit, Machine) else ""
        self._boards = isinstance(unit, Creature) and isinstance(command, GmMove)
        how = "Click a machine to put them aboard." if self._boards else how
        super().__init__(context.for_modes, Notice(f"Click where {unit.name} goes. {how} {_CANCEL}"))
        self._state = context.state
        self._unit, self._token, self._command, self.then = unit, context.token_of(unit), command, then
        self._facing = unit.facing if isinstance(unit, Machine) else Facing.E
        self._at: Square | None = None
        self._onto: Token | None = None

    def point(self, pointer: Vector2) -> None:
        x, y = self.camera.to_board(pointer) - Vector2(self._unit.size.span / 2)
        self._at = round(x), round(y)
        under = self.viewport.token_at(pointer)
        self._onto = under if self._boards and isinstance(under, MachineToken) else None
        self._aim()

    def key(self, event: pygame.Event) -> bool:
        turn = {pygame.K_q: -45, pygame.K_e: 45, pygame.K_TAB: 45}.get(event.key)
        if turn:
            self._facing = self._facing.turned(turn)
            self._aim()
        return turn is not None

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        token, span = self._token, self._unit.size.span
        if self._at is None:
            return
        rect = self.camera.rect(self._onto.box if self._onto else (*self._at, span, span))
        colour = ROLLOVER if referee.refusal(self._state, self.choice[0]) else TEXT
        if isinstance(token, MachineToken):
            ghost(canvas, self.viewport, token, rect, self._facing.degrees)
        else:
            face = unit_art.portrait(token, self.viewport.colour(token), canvas.px(self.camera.square * span))
            canvas.image(shapes.faded(face, 190), rect.center)
        canvas.box(rect.inflate(6, 6), None, colour, line=2.5)
        placer.take(rect.inflate(20, 20))

    def _aim(self) -> None:
        unit, command = self._unit, self._command
        if self._at is None:
            return
        if self._onto:
            self.choice = (GmSeat(unit.name, self._onto.name),)
        elif isinstance(command, GmAdd):
            self.choice = (replace(command, to=self._at, facing=self._facing),)
        else:
            turned = isinstance(unit, Machine) and self._facing is not unit.facing
            self.choice = (GmMove(unit.name, self._at, self._facing if turned else None),)
        self.pointed = True


class TemplateMode(MasterMode):
    """A sphere or a cube follows the pointer. A cone or a line swings towards it, round its source."""

    name = "area"
    # A number and Enter are what the form just before took.
    spends_by_key = False

    def __init__(
        self, context: RulingContext, ruling: HarmOrHealing, source: Box, touches: Callable[[Unit], bool]
    ) -> None:
        assert isinstance(ruling.target, Template)
        self._ruling, self._template, self._touches = ruling, ruling.target, touches
        self._source = source
        verb = "aim" if ruling.target.area.shape.is_aimed else "place"
        super().__init__(
            context.for_modes,
            Notice(f"Point to {verb} the {ruling.target.area.shape}, and click. {_CANCEL}"),
        )
        self._state = context.state
        self._squares: set[Square] = set()

    def point(self, pointer: Vector2) -> None:
        state = self._state
        x, y = self.viewport.corner_at(pointer)
        if self._template.area.shape.is_aimed:
            left, top, width, height = self._source
            corner = min(max(x, left), left + width), min(max(y, top), top + height)
            template = replace(self._template, corner=corner, towards=self.viewport.square_at(pointer))
        else:
            template = replace(self._template, corner=(x, y))
        if template == self._template and self.choice:
            return
        self._template, self._squares = template, set(template.squares(state.board))
        spared = tuple(unit.name for unit in areas.within(state, self._squares) if not self._touches(unit))
        self.choice, self.pointed = (replace(self._ruling, target=template, spared=spared),), True
        xs, ys = zip(template.corner, *self._squares, strict=True)
        self.anchor = FRect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        camera, heals = self.camera, isinstance(self._ruling, GmHeal)
        marks.region(canvas, camera, self._squares, CLEAN if heals else SKID, 95)
        canvas.icon("heart" if heals else "shoot", camera.to_screen(self._template.corner), 26, TEXT)
