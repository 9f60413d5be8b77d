"""The dialog that asks what real dice showed. It leaves the board in view, and the move so far playing."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

import pygame
from pygame import FRect, Vector2

from game.client.battle.attempt import MoveAttempt
from game.client.battle.layout import Layout
from game.client.pages.form import draw_owned
from game.client.pages.page import is_enter
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import Prose
from game.client.ui.screen import Dialog
from game.client.ui.widgets import button
from game.paint import unit_art
from game.palette import RULE, TEXT, WOBBLE
from game.rules.refusal import Refusal
from game.rules.rolls.caller import Question
from game.rules.rolls.dice import possible
from game.rules.units.unit import Creature
from game.words import real_dice
from game.words.refusals import explain

if TYPE_CHECKING:
    from game.client.battle.screen import Battle

_HEIGHT, _ASKING, _PAD = 176, 660, 18
_MOST_FACES = 20
_FIELDS = count()
"""Each try has a field of its own, so that the last one's number is not left in it."""


class RollDialog(Dialog):
    """`go_on` tries the move again with the answer, and Esc leaves the game as it was.

    A game cannot do without initiative, so there Esc keeps what was typed and has the game roll the rest.
    """

    def __init__(
        self, battle: "Battle", attempt: MoveAttempt, question: Question, go_on: Callable[[], None]
    ) -> None:
        super().__init__(battle.app)
        self._battle, self._attempt, self.question, self._go_on = battle, attempt, question, go_on
        self.typed = self.problem = ""
        self._is_answered, self._field = False, next(_FIELDS)
        self._roller = attempt.state.unit(question.key.by)
        if battle.preferences.follow:
            camera, place = battle.camera, FRect(attempt.state.box(self._roller))
            camera.keep_in(Layout(camera.screen).board, place, place.inflate(8, 8))

    def update(self, seconds: float) -> bool:
        return self._battle.play_back(seconds)

    def closed(self) -> None:
        if not self._is_answered:
            self._battle.abandon()

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        if self._attempt.is_opening and event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._roll_the_rest()
        elif not is_enter(event):
            super().handle(event, pointer)
        else:
            self._submit()

    def draw(self, canvas: Canvas) -> None:
        """It takes the place of the turn panel and the offers."""
        layout = Layout(canvas.rect)
        rect = FRect(layout.turn.x, layout.turn.bottom - _HEIGHT, layout.turn.width, _HEIGHT)
        if layout.key[1] < layout.turn.top:
            rect.union_ip(layout.key, (1, 1))
        roller = self._roller
        colour = self._battle.liveries.colour(roller.side)
        canvas.spot(Spot("outside", canvas.rect))
        canvas.panel(rect, colour)
        if self._attempt.is_opening:
            # The order beneath is not settled yet.
            canvas.panel(layout.top)
            canvas.text("Roll for initiative", layout.top.center, 22, bold=True, anchor="center")
        room = FRect(rect.right - _PAD - _ASKING, rect.y + 12, _ASKING, _HEIGHT - 28)
        canvas.fill((room.x - _PAD, room.y + 4, 1, room.height - 4), RULE)
        self._draw_story(canvas, FRect(rect.x + _PAD, room.y, room.x - rect.x - 2.6 * _PAD, room.height + 4))
        if isinstance(roller, Creature):
            picture = unit_art.portrait(roller, colour, canvas.px(50))
        else:
            picture = unit_art.design_picture(roller.design, colour, canvas.px(54))
        canvas.image(picture, (room.x + 25, room.y + 29))
        x, most = room.x + 62, room.width - 62
        roll = f": {real_dice.roll_name(self.question)}"
        draw_owned(canvas, roller.name, roll, (x, room.y + 15), 22, colour, most)
        request, ink = self.problem or real_dice.request(self.question), WOBBLE if self.problem else TEXT
        canvas.text(request, (x, room.y + 42), 16, ink, most=most)
        self._draw_faces(canvas, FRect(room.x, room.y + 64, room.width, 34))
        self._draw_foot(canvas, FRect(room.x, room.bottom - 42, room.width, 42))

    def _draw_story(self, canvas: Canvas, room: FRect) -> None:
        """The move's title, and as many of its latest lines as fit."""
        title, *lines = self._attempt.story
        told = [Prose(canvas, title, room.width, 14)]
        for each in reversed(lines):
            prose = Prose(canvas, each, room.width, 14)
            if sum(shown.height for shown in told) + prose.height > room.height:
                break
            told.insert(1, prose)
        y = room.y
        with canvas.clipped(room.inflate(8, 0)):
            for prose in told:
                y = prose.draw(canvas, room.x, y, self._battle.liveries.colours)

    def _draw_faces(self, canvas: Canvas, room: FRect) -> None:
        dice = self.question.dice
        faces = real_dice.faces(self.question) if dice.count == 1 and dice.sides <= _MOST_FACES else []
        for number, label in enumerate(faces):
            across = (room.width + 3) / len(faces)
            place = FRect(room.x + number * across, room.y, across - 3, room.height)
            button(canvas, f"face:{number + 1}", place, "", partial(self._answer, number + 1))
            canvas.text(label, place.center, 15, bold=True, anchor="center", most=place.width - 4)

    def _draw_foot(self, canvas: Canvas, room: FRect) -> None:
        id, hint = f"roll:{self._field}", real_dice.span(self.question)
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
        is_opening = self._attempt.is_opening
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
