"""The dialog that asks whether a creature reacts."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect, Vector2

from game.client.battle.waiting_dialog import WaitingDialog
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Host
from game.client.ui.widgets import button
from game.files.settings import Preferences
from game.match.match import Match
from game.palette import MUTED
from game.view.power_offers import ReactionRequest

_DECLINE = 160


class ReactionDialog(WaitingDialog):
    """Enter takes the first reaction, and Esc none."""

    def __init__(
        self,
        shell: Host,
        request: ReactionRequest,
        viewport: Viewport,
        preferences: Preferences,
        tell_match: Callable[..., None],
    ) -> None:
        super().__init__(shell, request.creature, request.story, viewport, preferences, tell_match)
        self.request = request

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        # Enter may still be held down from ending the turn.
        if not self.shell.is_repeating:
            super().handle(event, pointer)

    def on_enter(self) -> None:
        self.reply(Match.react, self.request.options[0].reaction)

    def leave(self) -> None:
        self.reply(Match.react, None)

    def draw(self, canvas: Canvas) -> None:
        options = self.request.options
        room = self.draw_question(canvas, "react?", self.request.question)
        width, y = min(260, (room.width - _DECLINE) / len(options)), room.bottom - 42
        rects = [FRect(room.x + number * width, y, width - 6, 42) for number in range(len(options))]
        for rect, option in zip(rects, options, strict=True):
            is_first, take = option is options[0], partial(self.reply, Match.react, option.reaction)
            key = "Enter" if is_first and len(options) < 3 else None
            id = f"react:{option.reaction.power}:{option.reaction.level}"
            button(canvas, id, rect, option.label, take, key=key, primary=is_first)
        pointed = (
            option
            for rect, option in zip(rects, options, strict=True)
            if rect.collidepoint(self.shell.pointer)
        )
        canvas.text(next(pointed, options[0]).detail, (room.x, room.y + 16), 15, MUTED, most=room.width)
        button(
            canvas, "react:none", (room.right - _DECLINE, y, _DECLINE, 42), "Not now", self.leave, key="Esc"
        )
