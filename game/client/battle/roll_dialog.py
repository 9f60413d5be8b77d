"""The dialog that asks what real dice showed."""

from collections.abc import Callable
from functools import partial
from itertools import count

import pygame
from pygame import FRect, Vector2

from game.client.battle.layout import Layout
from game.client.battle.waiting_dialog import WaitingDialog
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Host
from game.client.ui.widgets import button
from game.files.settings import Preferences
from game.match.match import Match
from game.palette import TEXT, WOBBLE
from game.view.prompt import RollRequest

_FIELDS = count()
"""Each try has a field of its own, so that the last one's number is not left in it."""


class RollDialog(WaitingDialog):
    """Esc leaves the game as it was.

    A game cannot do without initiative, so there Esc keeps what was typed and has the game roll the rest.
    """

    def __init__(
        self,
        shell: Host,
        request: RollRequest,
        viewport: Viewport,
        preferences: Preferences,
        tell_match: Callable[..., None],
    ) -> None:
        super().__init__(shell, request.roller, request.story, viewport, preferences, tell_match)
        self.request, self._field = request, next(_FIELDS)
        self.typed = self.problem = ""

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        if self.request.is_opening and event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._roll_the_rest()
        else:
            super().handle(event, pointer)

    def draw(self, canvas: Canvas) -> None:
        request = self.request
        room = self.draw_question(
            canvas, request.name, self.problem or request.request, WOBBLE if self.problem else TEXT
        )
        if request.is_opening:
            # The order beneath is not settled yet.
            top = Layout(canvas.rect).top
            canvas.panel(top)
            canvas.text("Roll for initiative", top.center, 22, bold=True, anchor="center")
        self._draw_faces(canvas, FRect(room.x, room.y, room.width, 34))
        self._draw_foot(canvas, FRect(room.x, room.bottom - 42, room.width, 42))

    def _draw_faces(self, canvas: Canvas, room: FRect) -> None:
        faces = self.request.faces
        for number, label in enumerate(faces):
            across = (room.width + 3) / len(faces)
            place = FRect(room.x + number * across, room.y, across - 3, room.height)
            button(canvas, f"face:{number + 1}", place, "", partial(self._answer, number + 1))
            canvas.text(label, place.center, 15, bold=True, anchor="center", most=place.width - 4)

    def _draw_foot(self, canvas: Canvas, room: FRect) -> None:
        id, hint = f"roll:{self._field}", self.request.span
        entry = room.topleft, (110, room.height)
        self.shell.fields.entry(
            canvas, id, entry, self.typed, self._type, digits=True, longest=5, focus=True, hint=hint
        )
        label = f"Use {self.typed}" if self.typed else "Roll it for me"
        button(
            canvas,
            "roll",
            (room.x + 118, room.y, 200, room.height),
            label,
            self.on_enter,
            key="Enter",
            primary=True,
        )
        is_opening = self.request.is_opening
        rest = room.x + 326, room.y, room.width - 326 if is_opening else 186, room.height
        button(
            canvas,
            "roll-rest",
            rest,
            "Roll the rest for me",
            self._roll_the_rest,
            key="Esc" if is_opening else None,
            tip="Every roll left in this move",
        )
        if not is_opening:
            cancel = room.right - 140, room.y, 140, room.height
            button(canvas, "cancel", cancel, "Cancel", self.close, key="Esc")

    def _type(self, text: str) -> None:
        self.typed, self.problem = text, ""

    def on_enter(self) -> None:
        self._answer(int(self.typed) if self.typed else None)

    def _roll_the_rest(self) -> None:
        self._answer(None, and_the_rest=True)

    def _answer(self, shown: int | None, and_the_rest: bool = False) -> None:
        if shown is not None and (problem := self.request.why_not(shown)):
            self.typed, self.problem, self._field = "", problem, next(_FIELDS)
            return
        self.reply(Match.answer, shown, and_the_rest)
