"""A link, to scan or to copy."""

from functools import partial

import pygame
from pygame import FRect

from game.client.context import Context
from game.client.pages.qr_code import draw_code
from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose
from game.client.ui.screen import Dialog
from game.client.ui.widgets import button
from game.palette import TEXT

_CODE = 264


class LinkCard:
    def __init__(self) -> None:
        self._copied = ""

    def draw(self, canvas: Canvas, room: FRect, link: str) -> float:
        """Returns its bottom."""
        code = FRect(room.centerx - _CODE / 2, room.y, _CODE, _CODE)
        draw_code(canvas, link, code)
        split = link.rindex("/", 0, -1) + 1
        for text, y in ((link[:split], code.bottom + 18), (link[split:], code.bottom + 38)):
            canvas.text(text, (room.centerx, y), 15, TEXT, anchor="center", most=room.width)
        label, icon = ("Copied", "check") if self._copied == link else ("Copy the link", "copy")
        rect = FRect(room.x, code.bottom + 56, room.width, 38)
        button(canvas, "copy", rect, label, partial(self._copy, link), icon=icon)
        return rect.bottom

    def _copy(self, link: str) -> None:
        pygame.scrap.put_text(link)
        self._copied = link


class LinkDialog(Dialog):
    def __init__(self, app: Context, title: str, about: str, link: str) -> None:
        super().__init__(app)
        self._title, self._about, self._link, self._card = title, about, link, LinkCard()

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, 460, 530, self._title)
        y = self._card.draw(canvas, room, self._link)
        Prose(canvas, self._about, room.width, 14).draw(canvas, room.x, y + 14)
