"""The Parties screen: the list of them, and one party's characters and machines."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.client.context import Context
from game.client.pages import parts
from game.client.pages.name_dialog import NameDialog
from game.client.pages.page import Page, columns, foot_of, plate
from game.client.pages.party_choice import party_looks
from game.client.pages.remarks import draw_notice
from game.client.party.changes import Changes
from game.client.ui.canvas import Canvas
from game.client.ui.prose import paragraph
from game.client.ui.widgets import Action, button, heading, meter, scrolled
from game.files.saving import parties
from game.palette import ACCENT, MUTED
from game.rules.downtime import Camp
from game.rules.units.unit import Creature, Unit
from game.words import downtime
from game.words import party as words
from game.words.text import Tone, plural, sentence

_ROW, _TOOL = 62, 34


class Parties(Page):
    def __init__(self, app: Context) -> None:
        super().__init__(app)
        self._shown, self._has_been_left = "", False
        self._read()

    @property
    def party(self) -> Camp:
        return next((each for each in self._parties if each.name == self._shown), self._parties[0])

    def update(self, seconds: float) -> bool:
        returned, self._has_been_left = self._has_been_left, False
        if returned:
            self._read()
        return returned

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, "Parties")
        if self._problems:
            text = f"Cannot be read: {', '.join(Path(each.file or '').name for each in self._problems)}"
            explain = partial(
                self.app.tell, "Parties that cannot be read", "\n".join(map(str, self._problems))
            )
            room = draw_notice(canvas, "problems", room, text, "Show why", explain)
        side, main = (plate(canvas, rect) for rect in columns(room, 340, None))
        heading(canvas, "Your parties", side.x, side.y + 6, side.width)
        view = parts.list_room(side, side.y + 24, side.bottom - 120)
        scrolled(canvas, "parties", view, partial(self._draw_parties, canvas, view))
        hint = "Bring one in a scenario's set-up, Quick Chase or the lab. Changes here are saved at once."
        paragraph(canvas, hint, side.x, side.bottom - 110, side.width, 14, Tone.MUTED)
        name = partial(self._ask_name, "Name the new party", "", self._begin)
        button(canvas, "new", foot_of(side, 44), "New party", name, icon="plus", size=16)
        self._draw_party(canvas, main)

    def _draw_parties(self, canvas: Canvas, view: FRect, top: float) -> float:
        for party, rect in parts.in_view(view, top, 58, self._parties):
            show = partial(setattr, self, "_shown", party.name)
            picture, name, _ = party_looks(party)
            parts.row(
                canvas,
                f"party:{name}",
                rect,
                picture,
                name,
                words.head_count(party),
                show,
                on=party is self.party,
            )
        return top + 64 * len(self._parties) - 6

    def _draw_party(self, canvas: Canvas, room: FRect) -> None:
        party = self.party
        title, rename, delete, rest = columns(
            FRect(room.topleft, (room.width, 42)), None, 120, 110, 190, gap=6
        )
        canvas.text(party.name, (title.x, title.centery - 2), 26, bold=True, most=title.width)
        ask = partial(self._ask_name, f"Rename {party.name}", party.name, self._rename)
        button(canvas, "rename", rename, "Rename", ask, icon="brush")
        button(
            canvas, "delete", delete, "Delete", self._ask_to_delete if self._is_saved else None, icon="trash"
        )
        button(canvas, "downtime", rest, "Rest and repair…", self._open_downtime, icon="fix", primary=True)
        view = parts.list_room(room, room.y + 54)
        scrolled(canvas, f"members:{party.name}", view, partial(self._draw_members, canvas, view))

    def _draw_members(self, canvas: Canvas, view: FRect, y: float) -> float:
        party, width = self.party, view.width - 10
        changes = Changes(self.app, party, self._read)
        for noun, units, add in (
            ("character", [*party.crew.values()], changes.add_character),
            ("machine", [*party.machines.values()], changes.add_machine),
        ):
            heading(canvas, plural(len(units), noun), view.x, y + 17, width - 180)
            button(
                canvas,
                f"add:{noun}",
                (view.right - 180, y, 170, 34),
                f"Add a {noun}",
                add,
                icon="plus",
                size=14,
            )
            members: list[Unit] = [*units]
            for unit, rect in parts.in_view(view, y + 42, _ROW, members):
                self._draw_member(canvas, rect, unit, changes)
            y += 52 + (_ROW + 6) * len(units)
        heading(canvas, "Spare parts", view.x, y + 17, width)
        spares = (
            ", ".join(part.name for part in party.parts) or "None. Strip wrecks or source parts in downtime."
        )
        return paragraph(canvas, spares, view.x, y + 34, width, 15, Tone.PLAIN if party.parts else Tone.MUTED)

    def _draw_member(self, canvas: Canvas, rect: FRect, unit: Unit, changes: Changes) -> None:
        party, name = self.party, unit.name
        tools: list[tuple[str, str, str, Action]] = [
            ("remove", "trash", "Remove from the party", partial(changes.remove, name)),
            ("rename", "brush", "Rename", partial(changes.rename, name)),
        ]
        note, wide = sentence(downtime.standing(unit, party.captured)), 0
        if isinstance(unit, Creature):
            picture, wide = parts.face(name, unit.stats), 290
            tools.append(
                ("restat", "swap", "Give other numbers, as after a new level", partial(changes.restat, name))
            )
        else:
            picture, note = parts.machine_art(unit), f"{note} · {parts.build_note(unit.design)}"
        if not party.is_present(name):
            tip = "Free" if name in party.captured else "Raise, with 1 HP"
            tools.append(("recover", "heart", tip, partial(changes.recover, name)))
        spare = (_TOOL + 4) * len(tools) + wide + 8
        parts.row(
            canvas, f"member:{name}", rect, picture, name, note, warns=not party.sets_out(unit), spare=spare
        )
        meter(
            canvas, (rect.x + 66, rect.bottom - 9, 200, 4), unit.hp, unit.max_hp, ACCENT if unit.hp else MUTED
        )
        place = FRect(rect.right - _TOOL - 10, rect.centery - _TOOL / 2, _TOOL, _TOOL)
        for id, icon, tip, action in tools:
            button(canvas, f"{id}:{name}", place, action=action, icon=icon, tip=tip, size=13)
            place = place.move(-_TOOL - 4, 0)
        if isinstance(unit, Creature):
            seat, choose = (place.right - wide + 4, place.y, wide - 4, _TOOL), partial(changes.seat, unit)
            button(canvas, f"seat:{name}", seat, words.seat(party, unit), choose, size=14)

    @property
    def _is_saved(self) -> bool:
        return self.party is not parties.ready_party()

    def _read(self) -> None:
        found, self._problems = parties.all_parties()
        self._parties = found or [parties.ready_party()]

    def _ask_name(self, title: str, name: str, take: Callable[[str], Camp]) -> None:
        def show(typed: str) -> None:
            self._shown = take(typed).name
            self._read()

        self.app.open(NameDialog(self.app, title, name, show))

    def _begin(self, name: str) -> Camp:
        parties.write_party(party := Camp(name=parties.unused_name(name)))
        return party

    def _rename(self, name: str) -> Camp:
        return parties.rename_party(parties.read_party(self.party.name), name)

    def _ask_to_delete(self) -> None:
        name = self.party.name

        def delete() -> None:
            with self.app.reporting("The party was not deleted"):
                parties.delete_party(name)
            self._read()

        text = f"It has {words.head_count(self.party)}. A copy is kept in replaced/, in your folder."
        self.app.ask(f"Delete {name}?", text, "Delete", delete)

    def _open_downtime(self) -> None:
        self._has_been_left = True
        self.app.go.downtime(party=self.party.name)
