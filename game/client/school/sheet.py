"""The rules sheet: its topics at the left, and one of them at the right."""

from functools import partial
from pathlib import Path

import pygame
from pygame import FRect, Vector2

from game.client.context import Context
from game.client.pages.page import Page, columns, plate
from game.client.school.diagram import PAGE, diagram, save_diagram
from game.client.ui.canvas import Canvas
from game.client.ui.picker import FilePicker
from game.client.ui.prose import Prose, paragraph
from game.client.ui.widgets import button, scrolled
from game.palette import RAISED, RULE, WOBBLE
from game.rules.house_rules import USUAL_RULES, HouseRules
from game.words.house_rules import departures
from game.words.rules_sheet import Stock, Table, section
from game.words.text import Tone, line, listed
from game.words.topics import Topic

_WIDEST = 900
_CELL = 14
_STEPS = {pygame.K_UP: -1, pygame.K_DOWN: 1}


class RulesSheet(Page):
    def __init__(self, app: Context, topic: Topic | None, rules: HouseRules) -> None:
        super().__init__(app)
        catalogue = app.catalogue
        self.stock = Stock(
            [*catalogue.frames.values()],
            [*catalogue.components.values()],
            [*catalogue.vehicles.values()],
            rules,
        )
        self.turn_to(topic or Topic.TURNING)

    @property
    def _drift_dc(self) -> int | None:
        return self.stock.drift.drift_dc if self.stock.drift else None

    def turn_to(self, topic: Topic) -> None:
        self.topic = topic
        self.app.canvas.memory.scrolls.pop("sheet", None)

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        if event.type == pygame.KEYDOWN and event.key in _STEPS:
            topics = list(Topic)
            self.turn_to(topics[(topics.index(self.topic) + _STEPS[event.key]) % len(topics)])
        else:
            super().handle(event, pointer)

    def draw(self, canvas: Canvas) -> None:
        whole = self.frame(canvas, "Rules sheet")
        if self.stock.rules != USUAL_RULES:
            note = f"This game’s house rules: {listed(departures(self.stock.rules))}"
            canvas.text(note, (whole.x + 340, whole.y - 35), 15, WOBBLE, most=whole.width - 650)
        save = whole.right - 290, whole.y - 56, 290, 42
        button(canvas, "sheet:save", save, "Save the diagram as a picture", self._ask_to_save, icon="save")
        side, main = columns(whole, 260, None)
        room = plate(canvas, side)
        pitch = min(46, (room.height + 4) / len(Topic))
        for number, topic in enumerate(Topic):
            rect, turn = (
                (room.x, room.y + number * pitch, room.width, pitch - 4),
                partial(self.turn_to, topic),
            )
            button(
                canvas, f"topic:{topic.name.lower()}", rect, topic, turn, on=topic is self.topic, left=True
            )
        canvas.layer("sheet", main, (self.topic, self.stock.rules), self._paint)

    def _paint(self, canvas: Canvas) -> None:
        room = plate(canvas, canvas.rect).inflate(0, 16)
        scrolled(canvas, "sheet", room.inflate(10, 0).move(5, 0), partial(self._paint_topic, canvas, room))

    def _paint_topic(self, canvas: Canvas, room: FRect, y: float) -> float:
        width = min(_WIDEST, room.width)
        x = room.centerx - width / 2
        if self.topic is Topic.TURNING:
            scale = canvas.scale * min(room.width / PAGE[0], room.height / PAGE[1])
            y = (
                canvas.image(
                    diagram(scale, self.stock.rules, self._drift_dc), (room.centerx, y), "midtop"
                ).bottom
                + 10
            )
        else:
            y = canvas.text(self.topic, (x, y + 28), 26, bold=True).bottom + 12
        for part in section(self.topic, self.stock):
            if isinstance(part, str):
                y = paragraph(canvas, part, x, y, width, 17) + 16
            else:
                y = _draw_table(canvas, part, x, y, width) + 20
        return y

    def _ask_to_save(self) -> None:
        start = Path.home() / "turning-sequence.png"
        self.app.open(
            FilePicker(self.app, "Save the diagram as", start, self._save, existing=False, kinds=[".png"])
        )

    def _save(self, path: Path) -> None:
        with self.app.reporting("The diagram was not saved"):
            kept = save_diagram(path, self.stock.rules, self._drift_dc)
            self.app.tell("Saved", f"{path}\n{kept}".strip())


def _draw_table(canvas: Canvas, table: Table, x: float, y: float, most: float) -> float:
    """Each column is as wide as its text. If they do not fit, the widest are narrowed and wrap."""
    widths = [
        max(canvas.width(cell, 16, True) for cell in column) + 2 * _CELL + 8
        for column in zip(*table, strict=True)
    ]
    limit = max(widths)
    while sum(min(width, limit) for width in widths) > most:
        limit -= 4
    widths = [min(width, limit) for width in widths]
    for number, row in enumerate(table):
        tones = [Tone.STRONG if number else Tone.MUTED] + [Tone.PLAIN if number else Tone.MUTED] * len(row)
        cells = [
            Prose(canvas, line(text, tone=tone), width - 2 * _CELL, 16)
            for text, tone, width in zip(row, tones, widths, strict=False)
        ]
        height = max(cell.height for cell in cells) + 10
        if number % 2:
            canvas.fill((x, y, sum(widths), height), RAISED)
        for column, cell in enumerate(cells):
            cell.draw(canvas, x + sum(widths[:column]) + _CELL, y + 4)
        y += height
        if not number:
            canvas.fill((x, y - 1, sum(widths), 1), RULE)
    return y
