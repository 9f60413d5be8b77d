"""The creature form's list of powers, and the dialog that adds some from the book."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pygame import FRect

from game.client.context import Context
from game.client.garage.checklist import Checklist
from game.client.garage.key_form import KeyForm
from game.client.garage.key_layouts import POWER
from game.client.pages import parts
from game.client.pages.page import columns, foot_of, top_of
from game.client.pages.remarks import draw_in_view
from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose
from game.client.ui.screen import Dialog
from game.client.ui.widgets import button
from game.files.content.catalogue import Catalogue
from game.files.content.powers import Keys, find_power, power_keys, read_power
from game.files.errors import FileError, quoted
from game.palette import RAISED
from game.rules.powers.vocabulary import Power
from game.rules.units.stat_block import StatBlock
from game.words.powers import power_summary, price_text
from game.words.text import Tone, line, plural

Change = Callable[[Power | None, Power | None], object]
"""Hears the power that goes, and the one that comes in its place."""

_UNPLAYED = "Left to the game master"


def summary(stats: StatBlock, power: Power) -> str:
    told = [price_text(power), power_summary(stats, power), "" if power.is_played else _UNPLAYED]
    return " · ".join(filter(None, told))


def draw_powers(canvas: Canvas, app: Context, room: FRect, stats: StatBlock, change: Change) -> float:
    """Draw down from the top of a rect, and return the y below."""
    book, own = columns(FRect(room.topleft, (room.width, 36)), None, None, gap=6)
    offer = partial(_offer_book, app, stats, change)
    button(canvas, "add-power", book, "From the book", offer, icon="plus", size=14)
    button(
        canvas,
        "write-power",
        own,
        "Write your own",
        partial(_edit, app, stats, None, change),
        icon="brush",
        size=14,
    )
    y, width = room.y + 44, room.width - 20
    for power in stats.powers:
        texts = [line(summary(stats, power)), *([line(power.text, tone=Tone.MUTED)] if power.text else [])]
        if power.takes_a_slot and power.level and not any(stats.slots[power.level - 1 :]):
            texts.append(line("It has no slot for this. See Casting.", tone=Tone.WARNING))
        paragraphs = [Prose(canvas, each, width, 14) for each in texts]
        card = FRect(room.x, y, room.width, 46 + sum(each.height + 2 for each in paragraphs))
        canvas.box(card.clip(canvas.rect), RAISED)
        name, edit, remove = columns(FRect(card.x + 10, y + 6, width, 30), None, 58, 30, gap=4)
        canvas.text(power.name, (name.x, name.centery - 1), 16, bold=True, most=name.width)
        id = f"power:{power.id}"
        button(canvas, f"{id}:edit", edit, "Edit", partial(_edit, app, stats, power, change), size=14)
        button(
            canvas,
            f"{id}:remove",
            remove,
            action=partial(change, power, None),
            icon="trash",
            tip="Remove this power",
            size=13,
        )
        y += 40
        for each in paragraphs:
            y = draw_in_view(canvas, each, name.x, y) + 2
        y = card.bottom + 6
    return y


def _edit(app: Context, stats: StatBlock, power: Power | None, change: Change) -> None:
    """With no power, it writes a new one."""

    def read(keys: Keys) -> Power:
        new = read_power({"name": ""} | keys, stats.level)
        if (other := stats.power(new.id)) and other is not power:
            raise FileError(f"it already has {quoted(other.name)}", "name")
        return new

    def keep(keys: Keys) -> None:
        change(power, read(keys))

    app.open(
        KeyForm(app, POWER, power_keys(power) if power else {}, lambda keys: summary(stats, read(keys)), keep)
    )


def _offer_book(app: Context, stats: StatBlock, change: Change) -> None:
    offered = [each for each in _book(app.catalogue, stats.level) if not stats.power(each[1].id)]
    app.open(PowerBook(app, stats, offered, partial(change, None)))


def _book(catalogue: Catalogue, level: int) -> Iterator[tuple[str, Power]]:
    """Each with its title: those of the content files, and then those that only a creature has."""
    listed = (find_power(id, level, catalogue.powers) for id in catalogue.powers)
    yield from ((power.name, power) for power in sorted(listed, key=lambda power: power.name.casefold()))
    owners: dict[Power, str] = {}
    for creature in catalogue.creatures.values():
        for power in creature.stats.powers:
            if power.id not in catalogue.powers:
                owners.setdefault(power, creature.name)
    yield from ((f"{power.name} ({owner})", power) for power, owner in owners.items())


class PowerBook(Dialog):
    """Enter adds those that are ticked, or else a search's first."""

    def __init__(
        self,
        app: Context,
        stats: StatBlock,
        offered: Sequence[tuple[str, Power]],
        add: Callable[[Power], object],
    ) -> None:
        super().__init__(app)
        self._stats, self._powers, self._add = stats, [power for _, power in offered], add
        self._list = Checklist(app, "book", "power", [title for title, _ in offered], self._looks)

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, 980, min(860, canvas.rect.height - 40), "Add powers")
        self._list.draw(canvas, top_of(room, room.height - 56), focus=True)
        _, cancel, add = columns(foot_of(room, 42), None, 110, 300, gap=10)
        chosen = self._chosen()
        which = plural(len(chosen), "power") if chosen[1:] else chosen[0].name if chosen else ""
        label = f"Add {which}" if chosen else "Tick some to add"
        button(canvas, "book:cancel", cancel, "Cancel", self.close)
        button(canvas, "book:add", add, label, self.on_enter if chosen else None, key="Enter", primary=True)

    def on_enter(self) -> None:
        if chosen := self._chosen():
            self.close()
            for power in chosen:
                self._add(power)

    def _chosen(self) -> list[Power]:
        return [self._powers[number] for number in sorted(self._list.ticked) or self._list.sought[:1]]

    def _looks(self, number: int) -> tuple[parts.Picture, str]:
        power = self._powers[number]
        icon = "heart" if power.heal or power.temp_hp else "shoot" if power.payload.damage else "diamond"
        return parts.glyph(icon), summary(self._stats, power)
