"""The menu that a right click opens, beside the pointer."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

import pygame
from pygame import FRect, Vector2

from game.client.board import placing
from game.client.game_master.ruling import RulingContext
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.screen import Dialog
from game.client.ui.shell import Shell
from game.client.ui.widgets import DIM, Action, button
from game.paint import unit_art
from game.paint.shapes import css
from game.palette import MUTED, RAISED, RULE, TEXT, mix
from game.rules.commands import GmMove
from game.rules.space.grid import FACINGS
from game.rules.units.unit import Creature, Machine, Unit

_WIDTH, _PAD, _ITEM, _CHIP = 296, 12, 30, 38
_ACROSS = 7
_MOST_CHIPS = 21
_TALLEST = 690
_ARROW = f'<path d="M10 2L17 10H12V18H8V10H3Z" fill="{css(TEXT)}" transform="rotate({{}} 10 10)"/>'


class Item(NamedTuple):
    id: str
    label: str
    icon: str
    action: Action | None


Groups = Sequence[Sequence[Item]]


class ContextMenu(Dialog):
    """For a square, or for a unit and whoever rides with it."""

    def __init__(
        self,
        shell: Shell,
        context: RulingContext,
        unit: Unit | None,
        title: str,
        items: Callable[[Unit | None], Groups],
    ) -> None:
        super().__init__(shell)
        self.context, self.unit, self._title, self._items = context, unit, title, items
        self._at = Vector2(shell.pointer)
        body = unit and context.state.body(unit)
        riders = context.state.riders(body) if isinstance(body, Machine) else []
        self._party: list[Unit] = [body, *riders][:_MOST_CHIPS] if body and riders else []

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.close()
        else:
            super().handle(event, pointer)

    def draw(self, canvas: Canvas) -> None:
        unit, groups = self.unit, self._items(self.unit)
        chips = (_CHIP + 1) * ceil(len(self._party) / _ACROSS) + (6 if self._party else 0)
        compass = _ITEM + 8 if isinstance(unit, Machine) else 0
        rect = FRect(0, 0, _WIDTH, 56 + chips + compass + sum(_ITEM * len(group) + 9 for group in groups))
        # Its top stays put as the choice of unit changes its height, so that no chip slips from the pointer.
        top = max(
            8, min(self._at.y - 20, canvas.rect.bottom - _TALLEST if self._party else canvas.rect.bottom)
        )
        fits = self._at.x + 14 + _WIDTH < canvas.rect.right
        rect.topleft = self._at.x + (14 if fits else -14 - _WIDTH), top
        rect.clamp_ip(canvas.rect.inflate(-12, -12))
        canvas.spot(Spot("outside", canvas.rect, self.close))
        canvas.panel(rect)
        x, y, width = rect.x + _PAD, rect.y + 44, _WIDTH - 2 * _PAD
        tag = canvas.text("Game master", (x + width, rect.y + 26), 14, MUTED, anchor="midright")
        title, colour = (unit.name, self.context.colour(unit)) if unit else (self._title, TEXT)
        canvas.text(title, (x + 4, rect.y + 25), 18, colour, bold=True, most=tag.left - x - 12)
        for number, each in enumerate(self._party):
            row, column = divmod(number, _ACROSS)
            self._draw_chip(
                canvas, each, FRect(x + column * (_CHIP + 1), y + row * (_CHIP + 1), _CHIP, _CHIP)
            )
        y += chips
        if isinstance(unit, Machine):
            self._draw_compass(canvas, unit, FRect(x, y, width, _ITEM))
        y += compass
        for group in groups:
            canvas.fill((x, y + 2, width, 1), RULE)
            y += 7
            for item in group:
                self._draw_item(canvas, item, FRect(x, y, width, _ITEM))
                y += _ITEM
            y += 2

    def _draw_chip(self, canvas: Canvas, unit: Unit, rect: FRect) -> None:
        choose, colour = partial(setattr, self, "unit", unit), self.context.colour(unit)
        button(canvas, f"gm:unit:{unit.name}", rect, "", choose, on=unit is self.unit, tip=unit.name)
        if isinstance(unit, Creature):
            canvas.image(unit_art.portrait(unit, colour, canvas.px(30)), rect.center)
        else:
            canvas.image(unit_art.design_picture(unit.design, colour, canvas.px(32)), rect.center)

    def _draw_compass(self, canvas: Canvas, machine: Machine, room: FRect) -> None:
        width = (room.width + 2) / len(FACINGS)
        for facing in FACINGS:
            rect = FRect(room.x + facing * width, room.y, width - 2, room.height)
            turn = partial(self.close_and, self.context.doing(GmMove(machine.name, facing=facing)))
            is_now = facing is machine.facing
            tip = f"Turn it to face {facing.name}"
            button(
                canvas, f"gm:face:{facing.name}", rect, "", self.close if is_now else turn, on=is_now, tip=tip
            )
            canvas.svg(placing.spot_rect(rect.center, 20), _ARROW.format(facing.degrees))

    def _draw_item(self, canvas: Canvas, item: Item, rect: FRect) -> None:
        choose = item.action and partial(self.close_and, item.action)
        if canvas.spot(Spot(f"gm:{item.id}", rect, choose)) and choose:
            canvas.box(rect, mix(RAISED, TEXT, 0.1), radius=5)
        canvas.icon(item.icon, (rect.x + 16, rect.centery), 18, MUTED if choose else DIM)
        canvas.text(
            item.label, (rect.x + 36, rect.centery - 1), 15, TEXT if choose else DIM, most=rect.width - 42
        )
