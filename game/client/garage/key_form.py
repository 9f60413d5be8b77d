"""A dialog that edits a table of a content file, laid out from a list of its keys."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial, reduce
from typing import Any

from pygame import FRect

from game import limits
from game.client.garage.picking import Options, Picking
from game.client.pages.page import columns, foot_of
from game.client.pages.parts import list_room
from game.client.ui.canvas import Canvas
from game.client.ui.prose import paragraph
from game.client.ui.screen import Dialog, Host, Message
from game.client.ui.widgets import button, heading, scrolled, switch
from game.files.content.powers import Keys
from game.files.errors import FileError
from game.palette import INK, MUTED, TEXT, WOBBLE
from game.words.text import Tone, sentence

_ROW, _CONTROL = 36, 160
_HEAD, _FOOT = 46, 116


@dataclass(frozen=True, slots=True)
class Key:
    """One that is typed, as it would be in a file. Left empty, it is left out."""

    path: str
    """`effect.rounds` is `rounds` in the table `effect`."""
    label: str
    hint: str = ""
    """What it means to leave it out, or an example."""
    _: KW_ONLY
    after: str = ""
    """The path of a key without which this one says nothing, and is not shown."""
    is_rare: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Flag(Key):
    usual: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class PickKey(Key):
    options: Options
    many: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Tables(Key):
    """A list of tables, each with a form of its own. The `hint` is for the button that adds one."""

    layout: "FormLayout"
    summarise: Callable[[Keys], str]
    first: Keys
    """What a new one starts with."""


@dataclass(frozen=True, slots=True)
class FormLayout:
    title: str
    columns: Mapping[str, Sequence[Key]]
    """By heading."""
    size: tuple[int, int]
    head: Sequence[Key] = ()
    """A name and a long text, over the columns."""

    @property
    def keys(self) -> list[Key]:
        return [*self.head, *(key for column in self.columns.values() for key in column)]


class KeyForm(Dialog):
    """`summarise` puts the keys into words, or raises the reader's `FileError`. Any not listed are kept."""

    def __init__(
        self,
        shell: Host,
        layout: FormLayout,
        keys: Keys,
        summarise: Callable[[Keys], str],
        keep: Callable[[Keys], object],
    ) -> None:
        super().__init__(shell)
        self._layout, self._summarise, self._keep = layout, summarise, keep
        self.keys = self._opened = keys
        self._shows_all = False
        self._given: set[str] = set()
        """The paths that have had a value. They stay in view, so that no row goes as it is emptied."""
        self._read()
        for title in layout.columns:
            shell.canvas.memory.scrolls.pop(f"{layout.title}:{title}", None)

    def draw(self, canvas: Canvas) -> None:
        layout = self._layout
        room = self.frame(canvas, *layout.size, layout.title)
        top = room.y - 4
        if layout.head:
            self._draw_head(canvas, FRect(room.x, top, room.width, 36))
            top += _HEAD
        body = FRect(room.x, top, room.width, room.bottom - _FOOT - top)
        lanes = columns(body, *[None] * len(layout.columns), gap=24)
        for (title, keys), lane in zip(layout.columns.items(), lanes, strict=True):
            heading(canvas, title, lane.x, lane.y + 8, lane.width)
            paint = partial(self._draw_keys, canvas, keys, lane)
            scrolled(canvas, f"{layout.title}:{title}", list_room(lane, lane.y + 24), paint)
        self._draw_outcome(canvas, FRect(room.x, body.bottom + 6, room.width, 58))
        more, _, cancel, keep = columns(foot_of(room, 40), 160, None, 110, 150, gap=10)
        if any(key.is_rare for key in layout.keys):
            on, flip = self._shows_all, partial(setattr, self, "_shows_all", not self._shows_all)
            button(
                canvas,
                "all-keys",
                more,
                "Rarer options",
                flip,
                icon="check" if on else "plus",
                on=on,
                size=14,
            )
        button(canvas, "cancel", cancel, "Cancel", self.close)
        button(
            canvas, "keep", keep, "Keep", None if self._fault else self.on_enter, key="Enter", primary=True
        )

    def on_enter(self) -> None:
        if not self._fault:
            self.close_and(self._keep, self.keys)

    def leave(self) -> None:
        if self.keys == self._opened:
            self.close()
        else:
            answers = [("Discard", self.close), ("Go back", None)]
            self.shell.open(
                Message(self.shell, "Discard these changes?", "They have not been kept.", answers)
            )

    def _draw_head(self, canvas: Canvas, line: FRect) -> None:
        (name, text), (left, right) = self._layout.head, columns(line, 294, None, gap=24)
        self._draw_entry(canvas, name, left, focus=not self.keys.get(name.path))
        self._draw_entry(canvas, text, right, longest=limits.TEXT_LENGTH)

    def _draw_outcome(self, canvas: Canvas, rect: FRect) -> None:
        canvas.box(rect, INK, WOBBLE if self._fault else None)
        icon, colour = ("warning", WOBBLE) if self._fault else ("info", MUTED)
        canvas.icon(icon, (rect.x + 20, rect.y + 19), 18, colour)
        text, tone = (self._fault, Tone.WARNING) if self._fault else (self._summary, Tone.PLAIN)
        view = FRect(rect.x + 40, rect.y + 8, rect.width - 44, rect.height - 14)
        scrolled(
            canvas, "outcome", view, lambda y: paragraph(canvas, text, view.x, y, view.width - 12, 15, tone)
        )

    def _draw_keys(self, canvas: Canvas, keys: Sequence[Key], lane: FRect, y: float) -> float:
        for key in filter(self._is_shown, keys):
            row = FRect(lane.x, y, lane.width, _ROW - 4)
            y = (
                self._draw_tables(canvas, key, row)
                if isinstance(key, Tables)
                else self._draw_key(canvas, key, row)
            )
        return y

    def _draw_key(self, canvas: Canvas, key: Key, row: FRect) -> float:
        value, (left, right) = self._value(key.path), columns(row, None, _CONTROL, gap=6)
        if isinstance(key, Flag):
            on = key.usual if value is None else value
            switch(
                canvas,
                key.path,
                row,
                key.label,
                on,
                partial(self._set, key.path, None if on != key.usual else not on),
                size=15,
            )
            return row.y + _ROW
        canvas.text(
            key.label,
            (left.x, left.centery - 1),
            15,
            WOBBLE if key.path == self._blamed else TEXT,
            most=left.width,
        )
        if isinstance(key, PickKey):
            picked = (value or []) if key.many else [value]
            label = ", ".join(label for option, label in key.options if option in picked)
            offer = partial(self._offer, key, picked)
            button(
                canvas,
                key.path,
                right,
                label or key.hint,
                offer,
                icon="chevron-down",
                dim=not label,
                size=14,
                left=True,
            )
        else:
            self._draw_entry(canvas, key, right, longest=limits.NOTE_LENGTH)
        return row.y + _ROW

    def _draw_entry(self, canvas: Canvas, key: Key, rect: FRect, **options: Any) -> None:
        value = self._value(key.path)
        text = ", ".join(value) if isinstance(value, list) else "" if value is None else str(value)

        def change(typed: str) -> None:
            self._set(key.path, typed if typed.strip() else None)

        # The id is not one that the form beneath might have.
        self.shell.fields.entry(canvas, f"key:{key.path}", rect, text, change, hint=key.hint, **options)

    def _draw_tables(self, canvas: Canvas, key: Tables, row: FRect) -> float:
        tables = self._value(key.path) or []
        for number, table in enumerate(tables):
            left, right = columns(row.move(0, number * _ROW), None, row.height, gap=4)
            id, edit = f"{key.path}:{number}", partial(self._edit, key, number, table)
            button(canvas, id, left, key.summarise(table), edit, size=14, left=True)
            remove = partial(self._set, key.path, tables[:number] + tables[number + 1 :])
            button(canvas, f"{id}:remove", right, action=remove, icon="trash", tip="Remove", size=13)
        row = row.move(0, len(tables) * _ROW)
        add = partial(self._edit, key, len(tables), key.first)
        button(canvas, f"{key.path}:add", row, key.hint, add, icon="plus", size=14)
        return row.y + _ROW

    def _offer(self, key: PickKey, picked: list[Any]) -> None:
        options = key.options if key.many else [(None, key.hint), *key.options]
        chosen = partial(self._set, key.path)
        self.shell.open(Picking(self.shell, key.path, key.label, options, picked, chosen, key.many))

    def _edit(self, key: Tables, number: int, table: Keys) -> None:
        def keep(changed: Keys) -> None:
            tables = self._value(key.path) or []
            self._set(key.path, [*tables[:number], changed, *tables[number + 1 :]])

        self.shell.open(KeyForm(self.shell, key.layout, table, key.summarise, keep))

    def _is_shown(self, key: Key) -> bool:
        if key.path in self._given or key.path == self._blamed:
            return True
        return (self._shows_all or not key.is_rare) and (not key.after or self._value(key.after) is not None)

    def _value(self, path: str) -> Any:
        *tables, name = path.split(".")
        return reduce(lambda keys, table: keys.get(table, {}), tables, self.keys).get(name)

    def _set(self, path: str, value: Any) -> None:
        self.keys = _with(self.keys, path, value)
        self._read()

    def _read(self) -> None:
        labels = {key.path: key.label for key in self._layout.keys}
        self._given.update(path for path in labels if self._value(path) is not None)
        self._fault = self._blamed = ""
        try:
            self._summary = self._summarise(self.keys)
        except FileError as error:
            steps = [step.split()[0] for step in error.place]
            paths = (
                ".".join(steps[start:end]) for start in range(len(steps)) for end in (start + 2, start + 1)
            )
            self._blamed = next((path for path in paths if path in labels), "")
            self._fault = f"{labels[self._blamed]}: {error.cause}" if self._blamed else sentence(str(error))


def _with(keys: Keys, path: str, value: Any) -> Keys:
    """A key with nothing in it is left out."""
    name, _, inner = path.partition(".")
    value = _with(keys.get(name, {}), inner, value) if inner else value
    others = {key: each for key, each in keys.items() if key != name}
    return others if value in (None, [], {}) else others | {name: value}
