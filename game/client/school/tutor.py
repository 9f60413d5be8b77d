"""A lesson's panel, and its goal on the ground."""

from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.client.battle.plugin import Plugin
from game.client.board import marks
from game.client.board.placing import Placer
from game.client.school.lesson import Teacher
from game.client.school.pointing import ANSWERS
from game.client.school.rings import SIDES, Rings
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import Prose
from game.client.ui.widgets import button, scrolled
from game.match.match import Choice
from game.palette import ACCENT, CLEAN, HEADING, INK, MUTED, RULE, TEXT, WOBBLE, mix
from game.words.text import TextLine, Tone, line

_PANEL = "lesson"
"""The name of its layer, and of what scrolls in it."""
_PAD = 16
_HEAD = 58
_ROW = 44
_SIZES = (17, 15, 14)
_LEAST_LOG = 60
_ANSWER_PAD = 18
_RING = 12
"""Above and below the answers, for the ring round them."""


@dataclass(frozen=True, slots=True)
class _Wording:
    """The panel's words, wrapped."""

    paragraphs: list[Prose]
    answers: list[Prose]

    @property
    def answers_height(self) -> float:
        return sum(each.height + _ANSWER_PAD + 6 for each in self.answers) - 6

    @property
    def height(self) -> float:
        answers = self.answers_height + 2 * _RING if self.answers else 0
        return sum(each.height + 8 for each in self.paragraphs) + answers


class Tutor(Plugin):
    def __init__(self, teacher: Teacher) -> None:
        self.teacher, self.sitting = teacher, teacher.sitting
        self._laid_out: tuple[object, _Wording, float] | None = None
        self.rings = Rings(teacher)

    def draw_under(self, canvas: Canvas, placer: Placer) -> None:
        self.teacher.console.mode.ringed = self.rings.on_squares()
        for rect in self._goals():
            if seen := rect.clip(canvas.rect.inflate(20, 20)):
                canvas.box(seen, CLEAN, opacity=0.5, radius=3)
                canvas.box(seen.inflate(4, 4), None, INK, line=6, radius=5)
                canvas.box(seen, None, CLEAN, line=2.5, radius=3)

    def label(self, canvas: Canvas, placer: Placer) -> None:
        goals = self._goals() if self.sitting.is_playing else []
        placer.taken += goals
        self.rings.take_room(canvas, placer)
        for rect in goals:
            marks.plate(canvas, placer, rect, "Goal", colour=CLEAN, icon="flag", sides=SIDES)

    def draw_aside(self, canvas: Canvas, room: FRect) -> float:
        teacher, sitting = self.teacher, self.sitting
        hinted = teacher.hinting and teacher.console.context
        key = sitting.attempt, teacher.verdict, sitting.chosen, hinted, canvas.scale, room.height
        if self._laid_out is None or self._laid_out[0] != key:
            page = self._lay_out(canvas, room)
            whole = _HEAD + page.height + self._foot
            self._laid_out = key, page, min(whole, room.height - 6)
            # A hint, or what is said of an answer, comes last, and must not be out of sight.
            canvas.memory.scrolls[_PANEL] = whole - self._laid_out[2] if page.paragraphs[1:] else 0
        _, page, height = self._laid_out
        canvas.layer(_PANEL, (room.topleft, (room.width, height)), key, partial(self._paint, page))
        return height + 6

    def draw_over(self, canvas: Canvas, placer: Placer, choice: Choice) -> None:
        self.rings.draw(canvas, placer)

    def _goals(self) -> list[FRect]:
        return [
            self.teacher.console.viewport.camera.rect(goal.reach)
            for goal in self.sitting.step.goal
            if goal.reach
        ]

    def _lines(self) -> list[TextLine]:
        step, verdict = self.sitting.step, self.teacher.verdict
        is_hinted = self.teacher.hinting and (verdict is None or self._is_asking)
        hint = [line(self.sitting.hint(), tone=Tone.MUTED)] if is_hinted else []
        if verdict is None:
            return [line(step.say), *hint]
        tone = Tone.GOOD if verdict.passed else Tone.WARNING
        told = [line(self.sitting.headline, tone=tone), line(verdict.text)]
        if self._is_asking:
            return [line(step.say), *(hint or told)]
        chosen = self.sitting.chosen
        return [line(step.say), line(chosen.text, tone=tone), line(verdict.text)] if chosen else told

    def _lay_out(self, canvas: Canvas, room: FRect) -> _Wording:
        """The largest type in which it all fits. What does not fit in the smallest is scrolled."""
        width, answers = room.width - 2 * _PAD, self.sitting.step.answers if self._is_asking else []
        choices = [Prose(canvas, line(each.text, tone=Tone.STRONG), width - 16, 15) for each in answers]
        for size in _SIZES:
            page = _Wording([Prose(canvas, each, width, size) for each in self._lines()], choices)
            if _HEAD + page.height + self._foot <= room.height - _LEAST_LOG:
                break
        return page

    @property
    def _foot(self) -> float:
        """The height of what stands under the words."""
        return (24 if self._footnote else 0) + (2 * _ROW if self.teacher.can_review else _ROW) + 12

    @property
    def _is_asking(self) -> bool:
        verdict = self.teacher.verdict
        return bool(self.sitting.step.answers) and not (verdict and verdict.passed)

    @property
    def _footnote(self) -> tuple[str, str] | None:
        """Its icon and its words."""
        if self.teacher.verdict and self.sitting.attempt.used_fixed_dice:
            return "dice", "The dice were fixed for this step."
        return ("info", "The board has been set afresh.") if self.sitting.is_set_afresh else None

    def _paint(self, page: _Wording, canvas: Canvas) -> None:
        rect, verdict = canvas.rect, self.teacher.verdict
        colour = ACCENT if verdict is None else CLEAN if verdict.passed else WOBBLE
        canvas.panel(rect)
        canvas.box(rect.inflate(-2, -2), mix(INK, colour, 0.2), colour, line=3, radius=14, cut=True)
        self._paint_head(canvas)
        y = rect.bottom - self._foot
        scrolled(
            canvas, _PANEL, (0, _HEAD, rect.width - 5, y - _HEAD), partial(self._paint_page, page, canvas)
        )
        if self._footnote:
            icon, note = self._footnote
            canvas.icon(icon, (_PAD + 8, y + 8), 16, MUTED)
            canvas.text(note, (_PAD + 22, y + 8), 14, MUTED)
            y += 24
        row = FRect(_PAD, y + 2, rect.width - 2 * _PAD, _ROW - 6)
        if self.teacher.can_review:
            button(canvas, "lesson:review", row, "Review the driving", self.teacher.review, icon="flag")
            row = row.move(0, _ROW)
        self._paint_buttons(canvas, row)

    def _paint_page(self, page: _Wording, canvas: Canvas, y: float) -> float:
        for each in page.paragraphs:
            y = each.draw(canvas, _PAD, y) + 8
            if page.answers and each is page.paragraphs[0]:
                y = self._paint_answers(page, canvas, y + _RING) + _RING
        return y - 1

    def _paint_head(self, canvas: Canvas) -> None:
        sitting, width = self.sitting, canvas.rect.width
        canvas.text(sitting.lesson.name.upper(), (_PAD, 23), 14, HEADING, bold=True, most=width - 66)
        leave, tip = (width - 42, 10, 28, 26), "Leave the lesson"
        button(canvas, "lesson:leave", leave, "", self.teacher.leave, icon="cross", size=10, tip=tip)
        count = len(sitting.lesson.steps)
        pitch = (width - 2 * _PAD + 3) / count
        for number in range(count):
            pip, is_past = FRect(_PAD + number * pitch, 42, pitch - 3, 6), number < sitting.number
            canvas.box(pip, CLEAN if is_past else TEXT if number == sitting.number else RULE, radius=2)
            if is_past:
                back = partial(self.teacher.go_to, number)
                canvas.spot(
                    Spot(f"lesson:step-{number + 1}", pip.inflate(0, 10), back, "Go back to this step")
                )

    def _paint_answers(self, page: _Wording, canvas: Canvas, y: float) -> float:
        """They stay right under the question, so that nothing said of one moves the others."""
        answers = self.sitting.step.answers
        room = FRect(_PAD, y, canvas.rect.width - 2 * _PAD, page.answers_height)
        canvas.spot(Spot(ANSWERS, room))
        for number, (answer, words) in enumerate(zip(answers, page.answers, strict=True), 1):
            rect = FRect(room.x, y, room.width, words.height + _ANSWER_PAD)
            choose, tried = partial(self.teacher.answer, answer), answer is self.sitting.chosen
            button(canvas, f"lesson:answer-{number}", rect, "", choose, on=tried, colour=WOBBLE)
            words.draw(canvas, rect.centerx - words.width / 2, rect.centery - words.height / 2 - 1)
            y = rect.bottom + 6
        return room.bottom

    def _paint_buttons(self, canvas: Canvas, row: FRect) -> None:
        teacher, step, verdict = self.teacher, self.sitting.step, self.teacher.verdict
        again = FRect(row.right - 40, row.y, 40, row.height)
        if self._is_asking:
            self._paint_hint(canvas, row)
        elif verdict and not verdict.passed:
            label = "Race again" if teacher.can_review else "Take it back"
            button(canvas, "lesson:again", row, label, teacher.try_again, key="Enter", primary=True)
        elif verdict or not step.goal:
            row.width -= 46 if step.goal else 0
            label = "Finish" if self.sitting.is_last else "Next"
            button(canvas, "lesson:next", row, label, teacher.go_on, key="Enter", primary=True, size=16)
        else:
            help_ = FRect(row.x, row.y, 110, row.height)
            if not teacher.has_coachs_hint:
                help_.x = self._paint_hint(canvas, row).right + 6
            if step.solution:
                button(canvas, "lesson:show", help_, "Show me", teacher.show_solution)
            else:
                button(canvas, "lesson:skip", help_, "Skip", teacher.go_on)
        if step.goal and (verdict is None or verdict.passed):
            tip = "Start this step again"
            button(canvas, "lesson:restart", again, "", teacher.try_again, icon="undo", tip=tip)

    def _paint_hint(self, canvas: Canvas, row: FRect) -> FRect:
        teacher, rect = self.teacher, FRect(row.topleft, (86, row.height))
        button(canvas, "lesson:hint", rect, "Hint", teacher.toggle_hint, icon="help", on=teacher.hinting)
        return rect
