"""The dialog that asks what real dice showed. It leaves the board in view, and the move so far playing."""

from collections.abc import Callable
from functools import partial
from itertools import count

import pygame
from pygame import FRect, Vector2

from game.client.battle.layout import Layout
from game.client.battle.panels import turn
from game.client.board.viewport import Viewport
from game.client.pages.form import draw_owned
from game.client.pages.page import is_enter
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import Prose
from game.client.ui.screen import Dialog, Host
from game.client.ui.widgets import button
from game.files.settings import Preferences
from game.match.match import Match
from game.paint import unit_art
from game.palette import RULE, TEXT, WOBBLE
from game.view.prompt import RollRequest

_HEIGHT, _ASKING, _PAD = 176, 660, 18
_FIELDS = count()
"""Each try has a field of its own, so that the last one's number is not left in it."""


class RollDialog(Dialog):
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
        super().__init__(shell)
        self.request, self._viewport, self._preferences, self._tell_match = (
            request,
            viewport,
            preferences,
            tell_match,
        )
        self.typed = self.problem = ""
        self._is_answered, self._field = False, next(_FIELDS)
        if preferences.follow:
            camera, place = viewport.camera, FRect(request.roller.box)
            room = FRect(
                viewport.room.topleft, (viewport.room.width, viewport.room.height - _HEIGHT + turn.SIZE[1])
            )
            camera.keep_in(room, place, place.inflate(8, 8))

    def update(self, seconds: float) -> bool:
        return self._viewport.update(seconds, self._preferences.speed)

    def closed(self) -> None:
        if not self._is_answered:
            self._tell_match(Match.abandon, follow=False)

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        if self.request.is_opening and event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._roll_the_rest()
        elif not is_enter(event):
            super().handle(event, pointer)
        else:
            self._submit()

    def draw(self, canvas: Canvas) -> None:
        """It takes the place of the turn panel and the offers."""
        layout = Layout(canvas.rect)
        foot = layout.foot.union(layout.turn)
        rect = FRect(foot.x, foot.bottom - _HEIGHT, foot.width, _HEIGHT)
        roller = self.request.roller
        colour = self._viewport.liveries.colour(roller.side)
        canvas.spot(Spot("outside", canvas.rect))
        canvas.panel(rect, colour)
        if self.request.is_opening:
            # The order beneath is not settled yet.
            canvas.panel(layout.top)
            canvas.text("Roll for initiative", layout.top.center, 22, bold=True, anchor="center")
        room = FRect(rect.right - _PAD - _ASKING, rect.y + 12, _ASKING, _HEIGHT - 28)
        canvas.fill((room.x - _PAD, room.y + 4, 1, room.height - 4), RULE)
        self._draw_story(canvas, FRect(rect.x + _PAD, room.y, room.x - rect.x - 2.6 * _PAD, room.height + 4))
        picture = unit_art.likeness(roller, colour, canvas.px(50), canvas.px(54))
        canvas.image(picture, (room.x + 25, room.y + 29))
        x, most = room.x + 62, room.width - 62
        roll = f": {self.request.name}"
        draw_owned(canvas, roller.name, roll, (x, room.y + 15), 22, colour, most)
        request, ink = self.problem or self.request.request, WOBBLE if self.problem else TEXT
        canvas.text(request, (x, room.y + 42), 16, ink, most=most)
        self._draw_faces(canvas, FRect(room.x, room.y + 64, room.width, 34))
        self._draw_foot(canvas, FRect(room.x, room.bottom - 42, room.width, 42))

    def _draw_story(self, canvas: Canvas, room: FRect) -> None:
        """The move's title, and as many of its latest lines as fit."""
        title, *lines = self.request.story
        told = [Prose(canvas, title, room.width, 14)]
        for each in reversed(lines):
            prose = Prose(canvas, each, room.width, 14)
            if sum(shown.height for shown in told) + prose.height > room.height:
                break
            told.insert(1, prose)
        y = room.y
        with canvas.clipped(room.inflate(8, 0)):
            for prose in told:
                y = prose.draw(canvas, room.x, y, self._viewport.liveries.colours)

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
            self._submit,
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

    def _submit(self) -> None:
        self._answer(int(self.typed) if self.typed else None)

    def _roll_the_rest(self) -> None:
        self._answer(None, and_the_rest=True)

    def _answer(self, shown: int | None, and_the_rest: bool = False) -> None:
        if shown is not None and (problem := self.request.why_not(shown)):
            self.typed, self.problem, self._field = "", problem, next(_FIELDS)
            return
        self._is_answered = True
        self.close()
        self._tell_match(Match.answer, shown, and_the_rest)
