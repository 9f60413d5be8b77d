"""The lower part of an odds card: what the enemy could do next, and a way out of it."""

from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose
from game.palette import CLEAN, DANGER, DANGER_PLATE, DANGER_TEXT, MUTED
from game.view.threats import Outlook
from game.words.text import Tone, line, plural

_PAD, _ROW, _INDENT = 16, 19, 24
_MOST_THREATS = 3


class DangerPicture:
    def __init__(self, canvas: Canvas, outlook: Outlook, width: float) -> None:
        self._threats = [*outlook.rams[: _MOST_THREATS - 1], *outlook.worst_shots][:_MOST_THREATS]
        self._width, more = width, len(outlook.threats) - len(self._threats)
        self._more = f"and {plural(more, 'lesser threat')}" if more else ""
        self._more = self._more if outlook.is_whole else "Working out their shots…"
        inner = width - 2 * _PAD - _INDENT
        self._details = [
            [
                Prose(canvas, each, inner, 14)
                for each in (*map(line, threat.details), line(threat.warning, tone=Tone.WARNING))
                if str(each)
            ]
            for threat in self._threats
        ]
        self._way_out = Prose(canvas, outlook.way_out, inner, 14) if outlook.way_out else None
        self._red = 34 + sum(26 + sum(prose.height for prose in each) for each in self._details)
        self._red += _ROW if self._more else 0
        self.height = self._red + (self._way_out.height + 16 if self._way_out else 10)

    def paint(self, canvas: Canvas, top: float) -> None:
        right = self._width - _PAD
        canvas.fill((3, top, self._width - 6, self._red), DANGER_PLATE)
        canvas.fill((3, top, self._width - 6, 2), DANGER)
        canvas.text("THEN THEY CAN", (_PAD, top + 17), 14, DANGER_TEXT, bold=True)
        when = "on the way" if all(each.on_the_way for each in self._threats) else "if you stop here"
        canvas.text(when, (right, top + 17), 14, MUTED, anchor="midright")
        y = top + 30
        for threat, details in zip(self._threats, self._details, strict=True):
            canvas.icon("ram" if threat.is_ram else "shoot", (_PAD + 8, y + 11), 17, DANGER_TEXT)
            edge = canvas.text(
                threat.headline, (right, y + 10), 15, DANGER_TEXT, bold=True, anchor="midright"
            ).left
            canvas.text(threat.title, (_PAD + _INDENT, y + 10), 15, bold=True, most=edge - _PAD - _INDENT - 6)
            y += 21
            for prose in details:
                y = prose.draw(canvas, _PAD + _INDENT, y)
            y += 5
        if self._more:
            canvas.text(self._more, (_PAD + _INDENT, y + 8), 14, MUTED)
        if self._way_out:
            canvas.icon("info", (_PAD + 8, top + self._red + 16), 16, CLEAN)
            self._way_out.draw(canvas, _PAD + _INDENT, top + self._red + 6)
