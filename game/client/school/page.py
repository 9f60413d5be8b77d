"""The driving school's front page: every lesson, and how far the pupil has come."""

from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.client.context import Context
from game.client.pages.page import Page, columns, plate
from game.client.pages.parts import glyph, list_room, row
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.picker import FilePicker
from game.client.ui.prose import Prose, paragraph
from game.client.ui.widgets import button, heading, meter, scrolled
from game.files import folders
from game.files.lessons import Lesson
from game.palette import ACCENT, CLEAN, INK, MUTED, PANEL, RAISED, RULE, TEXT, WOBBLE, mix
from game.school.coach_words import tally
from game.school.syllabus import BASICS, Syllabus, progress_id
from game.words.text import Tone, line

_ACROSS = 3
_TILE = 88
_BLURB = 39
"""Two lines. The rest is in the tile's tip."""
_GAP = 10


class School(Page):
    def __init__(self, app: Context, scene: pygame.Surface | None = None) -> None:
        super().__init__(app)
        self.syllabus = Syllabus.read(app.catalogue)
        self._scene = scene

    @property
    def _next(self) -> Lesson | None:
        return self.syllabus.up_next(self.app.progress.finished)

    def go_on(self) -> None:
        """Start the first lesson that is not finished."""
        if lesson := self._next:
            self.app.go.take_lesson(lesson.path)

    def on_enter(self) -> None:
        self.go_on()

    def on_drop(self, path: Path) -> None:
        self.app.go.take_lesson(path)

    def draw(self, canvas: Canvas) -> None:
        main, side = columns(self.frame(canvas, "Driving school", scene=self._scene), None, 320)
        canvas.layer("lessons", main, len(self.app.progress.finished), self._paint_lessons)
        self._draw_side(canvas, plate(canvas, side))

    def _paint_lessons(self, canvas: Canvas) -> None:
        room = plate(canvas, canvas.rect)
        scrolled(canvas, "lessons", list_room(room, room.y), partial(self._draw_lessons, canvas, room))

    def _draw_lessons(self, canvas: Canvas, room: FRect, y: float) -> float:
        bundled, own = self.syllabus.bundled, self.syllabus.own
        groups = (
            ("The basics: turns, rams and danger", "About 15 minutes", bundled[:BASICS], 1),
            ("The rest of the road", "In any order", bundled[BASICS:], BASICS + 1),
            ("Your own lessons", "", own, 1),
        )
        width = (room.width + _GAP) / _ACROSS
        for title, note, lessons, first in groups:
            if lessons:
                heading(canvas, title, room.x, y + 10, room.width, note)
                for place, lesson in enumerate(lessons):
                    down, across = divmod(place, _ACROSS)
                    rect = FRect(room.x + across * width, y + 30 + down * (_TILE + _GAP), width - _GAP, _TILE)
                    self._draw_tile(canvas, rect, lesson, first + place)
                y = rect.bottom + 18
        for problem in self.syllabus.problems:
            canvas.icon("warning", (room.x + 10, y + 10), 18, WOBBLE)
            y = paragraph(canvas, f"Skipped {problem}", room.x + 28, y, room.width - 28, 14, Tone.WARNING) + 8
        return y

    def _draw_tile(self, canvas: Canvas, rect: FRect, lesson: Lesson, number: int) -> None:
        width = rect.width - 74
        blurb = Prose(canvas, line(lesson.blurb, tone=Tone.MUTED), width, 14)
        is_cut = blurb.height > _BLURB or canvas.width(lesson.name, 17, True) > width
        tip = f"{lesson.name}. {lesson.blurb}" if is_cut else None
        spot = Spot(
            f"lesson:{progress_id(lesson.path)}", rect, partial(self.app.go.take_lesson, lesson.path), tip
        )
        hovered, is_next, finished = canvas.spot(spot), lesson is self._next, self._is_finished(lesson)
        fill = mix(mix(ACCENT, PANEL, 0.78) if is_next else RAISED, TEXT, 0.07 if hovered else 0)
        canvas.box(rect, fill, ACCENT if is_next else MUTED if hovered else None, line=1.4)
        badge = FRect(rect.x + 12, rect.centery - 20, 40, 40)
        canvas.box(badge, CLEAN if finished else ACCENT if is_next else RULE, radius=20)
        if finished:
            canvas.icon("check", badge.center, 22, INK)
        else:
            canvas.text(str(number), badge.center, 20, INK if is_next else TEXT, bold=True, anchor="center")
        canvas.text(lesson.name, (rect.x + 64, rect.y + 23), 17, bold=True, most=width)
        with canvas.clipped((rect.x, rect.y + 37, rect.width, _BLURB)):
            blurb.draw(canvas, rect.x + 64, rect.y + 37)

    def _draw_side(self, canvas: Canvas, room: FRect) -> None:
        progress, bundled = self.app.progress, self.syllabus.bundled
        done = sum(map(self._is_finished, bundled))
        heading(canvas, "Progress", room.x, room.y + 10, room.width, f"{done} of {len(bundled)}")
        meter(canvas, (room.x, room.y + 30, room.width, 12), done, max(1, len(bundled)), CLEAN, tick=1)
        y = room.y + 58
        if lesson := self._next:
            label = f"{'Go on' if done else 'Start'}: {lesson.name}"
            button(
                canvas, "school:next", (room.x, y, room.width, 50), label, self.go_on, primary=True, size=16
            )
            y += 62
        heading(canvas, "More", room.x, y + 14, room.width)
        y += 34
        drills = tally(progress.stars) if progress.stars else "Endless bends, with a par"
        tips = f"Tips in play: {'on' if progress.tips else 'off'}"
        for id, icon, title, note, action in (
            ("drills", "flag", "Corner drills", drills, self.app.go.drills),
            ("rules", "log", "Rules sheet", "With a diagram for the table", self.app.go.show_rules),
            ("tips", "info", tips, "Each rule as it comes up", progress.switch_tips),
            ("open", "open", "Open a lesson", "A game master’s own", self._pick_file),
        ):
            row(canvas, f"school:{id}", (room.x, y, room.width, 58), glyph(icon), title, note, action)
            y += 64
        text = f"Lessons that you put in {folders.own_lessons_folder()} are listed here."
        y = paragraph(canvas, text, room.x, y + 4, room.width, 14, Tone.MUTED)
        if progress.problem:
            text = f"Progress is not being kept. {progress.problem}"
            paragraph(canvas, text, room.x, y + 10, room.width, 14, Tone.WARNING)

    def _is_finished(self, lesson: Lesson) -> bool:
        return progress_id(lesson.path) in self.app.progress.finished

    def _pick_file(self) -> None:
        self.app.open(FilePicker(self.app, "Open a lesson", Path.cwd(), self.app.go.take_lesson))
