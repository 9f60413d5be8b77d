"""What only the game master knows is coming: triggers that wait, and units that are hidden."""

from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.client.battle.console import Console
from game.client.battle.plugin import Plugin
from game.client.board import marks
from game.client.board.placing import Placer
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.latest import Latest
from game.client.ui.widgets import button, scrolled
from game.match.match import Choice
from game.palette import HEADING, MUTED, WOBBLE
from game.rules import commands
from game.rules.commands import TriggerOrder
from game.rules.space.grid import Box
from game.rules.state import State, Trigger
from game.words import rulings
from game.words.road import trigger_moment
from game.words.text import plural

_HEAD, _ROW, _BUTTON = 34, 46, 30
_MOST_ROWS = 4


class Deed(NamedTuple):
    id: str
    icon: str
    tip: str
    choice: Choice


class Surprise(NamedTuple):
    title: str
    detail: str
    is_near: bool
    """It may come before the game master looks again."""
    deeds: tuple[Deed, ...]
    tip: str | None = None


def _trigger_row(state: State, trigger: Trigger) -> Surprise:
    moves = ". ".join(map(rulings.order, trigger.rulings))
    deeds = (
        Deed(f"{order}:{trigger.name}", icon, tip, (commands.GmTrigger(trigger.name, order),))
        for order, icon, tip in (
            (TriggerOrder.FIRE, "play", f"Fire it now. {moves}."),
            (TriggerOrder.DELAY, "clock", "Delay it by a round"),
            (TriggerOrder.CANCEL, "cross", "Cancel it"),
        )
    )
    is_near = trigger.zone is None and trigger.round <= state.round + 1
    moment = trigger_moment(trigger)
    return Surprise(trigger.name, moment, is_near, tuple(deeds), f"{moment}. {moves or 'Nothing happens'}.")


def _surprises(state: State) -> tuple[Surprise, ...]:
    rows = [_trigger_row(state, each) for each in sorted(state.triggers, key=lambda each: each.round)]
    for unit in state.units:
        if unit.hidden and not (unit.aboard and state.body(unit).hidden):
            reveal = Deed(f"reveal:{unit.name}", "eye", "Reveal it", (commands.GmHide(unit.name, False),))
            rows.append(Surprise(unit.name, "Hidden", False, (reveal,)))
    return tuple(rows)


def _ground(state: State, trigger: Trigger) -> list[Box]:
    """Where it waits, and what it would change."""
    boxes = [zone] if (zone := state.board.zones.get(trigger.zone or "")) else []
    for ruling in trigger.rulings:
        if isinstance(ruling, commands.GmPaint | commands.GmHazard | commands.GmClear):
            boxes += ruling.areas
        elif isinstance(ruling, commands.GmAdd) and ruling.to:
            boxes.append(Box(*ruling.to, ruling.numbers.size.span, ruling.numbers.size.span))
    return boxes


class Surprises(Plugin):
    def __init__(self, console: Console) -> None:
        self._console, self._is_open = console, True
        self._rows = Latest(_surprises)

    def draw_under(self, canvas: Canvas, placer: Placer) -> None:
        """Each trigger's ground is outlined while the list is open."""
        for trigger in self._outlined:
            for box in _ground(self._console.match.state, trigger):
                canvas.outline(self._console.viewport.camera.rect(box), WOBBLE, is_dashed=True)

    def label(self, canvas: Canvas, placer: Placer) -> None:
        for trigger in self._outlined:
            boxes = _ground(self._console.match.state, trigger)
            if not boxes or trigger.zone:
                continue
            if (rect := self._console.viewport.camera.rect(boxes[0])).colliderect(canvas.rect):
                when = trigger_moment(trigger)
                marks.plate(canvas, placer, rect, trigger.name, when, colour=WOBBLE, icon="clock")

    def draw_aside(self, canvas: Canvas, room: FRect) -> float:
        rows = self._rows(self._console.match.state) if self._is_shown else ()
        if not rows:
            return 0
        height = _HEAD + (_ROW * min(len(rows), _MOST_ROWS) + 4 if self._is_open else 0)
        rect = FRect(room.x, room.y, room.width, height)
        canvas.layer("surprises", rect, (rows, self._is_open), partial(self._paint, rows=rows))
        return height + 6

    @property
    def _is_shown(self) -> bool:
        return self._console.view.seat.sees is None

    @property
    def _outlined(self) -> tuple[Trigger, ...]:
        return self._console.match.state.triggers if self._is_shown and self._is_open else ()

    def _paint(self, canvas: Canvas, rows: tuple[Surprise, ...]) -> None:
        rect = canvas.rect
        canvas.panel(rect)

        canvas.text(
            f"Only you know: {plural(len(rows), 'surprise')}", (12, _HEAD / 2), 14, HEADING, bold=True
        )
        fold, icon = partial(setattr, self, "_is_open", not self._is_open), "up" if self._is_open else "down"
        button(canvas, "surprises", (rect.right - 38, 4, 32, 26), "", fold, icon=f"chevron-{icon}", size=13)
        if self._is_open:
            room = FRect(0, _HEAD, rect.width - 2, rect.height - _HEAD - 4)
            scrolled(canvas, "surprises:list", room, partial(self._paint_rows, canvas, rows, room.width - 8))

    def _paint_rows(self, canvas: Canvas, rows: tuple[Surprise, ...], width: float, y: float) -> float:
        for row in rows:
            left = width - len(row.deeds) * (_BUTTON + 2)
            canvas.spot(Spot(f"surprise:{row.title}", FRect(0, y, width, _ROW), tip=row.tip))
            canvas.text(row.title, (12, y + 13), 15, bold=True, most=left - 16)
            canvas.text(row.detail, (12, y + 35), 13, WOBBLE if row.is_near else MUTED, most=width - 14)
            for number, deed in enumerate(row.deeds):
                place, act = (
                    (left + number * (_BUTTON + 2), y + 1, _BUTTON, 24),
                    partial(self._console.act, deed.choice),
                )
                button(canvas, deed.id, place, "", act, icon=deed.icon, tip=deed.tip, size=12)
            y += _ROW
        return y
