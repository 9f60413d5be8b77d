"""The dialog that asks what real dice showed. It leaves the board in view, and the move so far playing."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

import pygame
from pygame import FRect, Vector2

from game.client import pictures
from game.client.battle.attempt import Attempt
from game.client.screens.page import is_enter
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import Prose
from game.client.ui.screen import Dialog
from game.client.ui.widgets import button
from game.palette import RULE, TEXT, WOBBLE
from game.rules.caller import Question
from game.rules.dice import possible
from game.rules.refusal import Refusal
from game.rules.units import Creature
from game.words import asking
from game.words.refusals import explain

if TYPE_CHECKING:
    from game.client.battle.screen import Battle

_WIDTH, _PAD = 760, 22
_MOST_FACES = 20
_LINES_BEFORE = 2
_FIELDS = count()
"""Each try has a field of its own, so that the last one's number is not left in it."""


class RollDialog(Dialog):
    """`go_on` tries the move again with the answer, and Esc leaves the game as it was."""

    def __init__(
        self, battle: "Battle", attempt: Attempt, question: Question, go_on: Callable[[], None]
    ) -> None:
        super().__init__(battle.app)
        self._battle, self._attempt, self.question, self._go_on = battle, attempt, question, go_on
        self.typed = self.problem = ""
        self._is_answered, self._field = False, next(_FIELDS)

    def update(self, seconds: float) -> bool:
        return self._battle.play_back(seconds)

    def closed(self) -> None:
        if not self._is_answered:
            self._battle.abandon()

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        if not is_enter(event):
            super().handle(event, pointer)
        elif not self.shell.is_repeating:
            self._submit()

    def draw(self, canvas: Canvas) -> None:
        question, liveries, width = self.question, self._battle.liveries, _WIDTH - 2 * _PAD
        before = [Prose(canvas, each, width, 14) for each in self._attempt.story[-_LINES_BEFORE:]]
        faces = (
            asking.faces(question) if question.dice.count == 1 and question.dice.sides <= _MOST_FACES else []
        )
        story = sum(each.height + 2 for each in before) + 12 * bool(before)
        rect = FRect(0, 0, _WIDTH, story + 164 + 44 * bool(faces))
        rect.midbottom = canvas.rect.centerx, canvas.rect.bottom - 12
        roller = self._attempt.state.unit(question.key.by)
        colour = liveries.colour(roller.side)
        canvas.spot(Spot("outside", canvas.rect))
        canvas.panel(rect, colour)
        x, y = rect.x + _PAD, rect.y + 16
        for each in before:
            y = each.draw(canvas, x, y, liveries.colours) + 2
        if before:
            canvas.fill((x, y + 4, width, 1), RULE)
        y = rect.y + 16 + story
        if isinstance(roller, Creature):
            canvas.image(pictures.portrait(roller, colour, canvas.px(52)), (x + 26, y + 30))
        else:
            canvas.image(pictures.design_picture(roller.design, colour, canvas.px(56)), (x + 26, y + 30))
        canvas.text(asking.title(question), (x + 66, y + 15), 22, colour, bold=True, most=width - 66)
        canvas.text(
            self.problem or asking.request(question),
            (x + 66, y + 44),
            16,
            WOBBLE if self.problem else TEXT,
            most=width - 66,
        )
        y += 72
        for number, label in enumerate(faces):
            across = (width + 3) / len(faces)
            place = x + number * across, y, across - 3, 34
            if len(faces) > 12:
                button(canvas, f"face:{number + 1}", place, "", partial(self._answer, number + 1))
                canvas.text(label, FRect(place).center, 15, bold=True, anchor="center")
            else:
                button(canvas, f"face:{number + 1}", place, label, partial(self._answer, number + 1))
        self._draw_foot(canvas, FRect(x, rect.bottom - 62, width, 42))

    def _draw_foot(self, canvas: Canvas, room: FRect) -> None:
        id, hint = f"roll:{self._field}", asking.span(self.question)
        entry = room.topleft, (130, room.height)
        self.shell.fields.entry(
            canvas, id, entry, self.typed, self._type, digits=True, longest=5, focus=True, hint=hint
        )
        label = f"Use {self.typed}" if self.typed else "Roll it for me"
        button(
            canvas,
            "roll",
            (room.x + 138, room.y, 200, room.height),
            label,
            self._submit,
            key="Enter",
            primary=True,
        )
        rest = room.x + 346, room.y, 190, room.height
        button(
            canvas,
            "roll-rest",
            rest,
            "Roll the rest for me",
            self._roll_the_rest,
            tip="Every roll left in this move",
        )
        button(
            canvas, "cancel", (room.right - 140, room.y, 140, room.height), "Cancel", self.close, key="Esc"
        )

    def _type(self, text: str) -> None:
        self.typed, self.problem = text, ""

    def _submit(self) -> None:
        self._answer(int(self.typed) if self.typed else None)

    def _roll_the_rest(self) -> None:
        self._attempt.leave_the_rest()
        self._answer(None)

    def _answer(self, shown: int | None) -> None:
        question = self.question
        try:
            self._attempt.answer(
                question, shown if shown is None else possible(question.key.roll, question.dice, shown)
            )
        except Refusal as refusal:
            self.typed, self.problem = "", explain(refusal)
            self._field = next(_FIELDS)
            return
        self._is_answered = True
        self.close()
        self._go_on()
