"""Downtime for the machines of a game, or for the user's fleet."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import FRect, Vector2

from game.client.screens import parts
from game.client.screens.chooser import Chooser, Option
from game.client.screens.downtime.bay import Bay
from game.client.screens.downtime.shift import Shift, handiness
from game.client.screens.page import Page, columns, is_control, plate, rescued_name
from game.client.sides import Liveries
from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose, paragraph
from game.client.ui.widgets import Action, button, heading, meter, scrolled
from game.files.errors import FileError
from game.files.fleet import camp_after, read_fleet, updated, write_fleet
from game.files.spelling import as_id
from game.palette import ACCENT, MUTED, RAISED, WOBBLE, Colour
from game.rules.downtime import Camp
from game.rules.players import Player
from game.rules.state import State
from game.rules.stats import Proficiency
from game.rules.units import Creature, Machine
from game.words import downtime as words
from game.words.text import Tone, listed, plural, sentence

if TYPE_CHECKING:
    from game.client.app import App


class Downtime(Page):
    """With no state, it is the fleet's own. Nothing is written until the user saves."""

    def __init__(self, app: "App", state: State | None = None) -> None:
        super().__init__(app)
        self._title = f"Downtime: {state.name if state else 'your fleet'}"
        self._colours: dict[str | None, Colour] = Liveries(state).colours if state else {None: ACCENT}
        self._problem = ""
        try:
            fleet = read_fleet()
        except FileError as error:
            fleet, self._problem = Camp(), f"Your fleet cannot be read. {error}"
        camp = camp_after(state, fleet) if state else fleet
        self.shift = Shift(camp, app.catalogue)
        self.bay = Bay(self, self.shift)
        self.kept = {name for name in camp.machines if state is None or name in _own_machines(state, fleet)}
        self._selected = min(camp.machines, key=lambda name: name not in self.kept, default="")
        self._stabled: Mapping[str, Machine | None] = {} if state else fleet.machines
        """Those of these very machines that the fleet holds, as they were when it took them."""
        self._saved = None if state or self._problem else self._progress
        self._opened = self._progress

    @property
    def machine(self) -> Machine | None:
        machines = self.shift.camp.machines
        return machines.get(self._selected) or next(iter(machines.values()), None)

    @property
    def _progress(self) -> object:
        camp = self.shift.camp
        return camp.machines, camp.parts, camp.sold_out, frozenset(self.kept)

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        if is_control(event, pygame.K_z):
            self.shift.undo()
        elif is_control(event, pygame.K_s):
            self._save()
        else:
            super().handle(event, pointer)

    @property
    def unsaved(self) -> str | None:
        is_safe = self._progress == (self._saved or self._opened)
        return None if is_safe else "This downtime is not saved to your fleet."

    def leave(self) -> None:
        self.guard(self.unsaved, self._save, self.close)

    def rescue(self) -> str | None:
        """Nobody can be asked what to replace, so the fleet only gains: copies, and any new parts."""
        if not self.unsaved:
            return None
        fleet, camp = read_fleet(), self.shift.camp
        machines = dict(fleet.machines)
        for name, machine in camp.machines.items():
            is_wanted = name in self.kept or self.shift.has_changed(machine)
            if is_wanted and machine != self._stabled.get(name):
                copy = rescued_name(name, set(map(as_id, machines)))
                machines[copy] = replace(machine, name=copy)
        spares = Counter(fleet.parts) | Counter(camp.parts)
        write_fleet(replace(fleet, machines=machines, parts=tuple(spares.elements())))
        copies = [name for name in machines if name not in fleet.machines]
        return f"Your downtime is kept in your fleet{f' as {listed(copies)}' if copies else ''}."

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, self._title, 1100)
        side = 320 if room.width < 1500 else 370
        machines, bay, log = (plate(canvas, rect) for rect in columns(room, side, None, side))
        self._draw_machines(canvas, machines)
        if machine := self.machine:
            self.bay.draw(canvas, bay, machine, self._colours[machine.side])
        else:
            canvas.icon("garage", (bay.centerx, bay.centery - 70), 72, MUTED)
            canvas.text("No machines here", bay.center, 26, bold=True, anchor="center")
            hint = "Take downtime after a game, and save the machines to keep."
            canvas.text(hint, (bay.centerx, bay.centery + 36), 15, MUTED, anchor="center")
        self._draw_log(canvas, log)

    def _draw_machines(self, canvas: Canvas, room: FRect) -> None:
        heading(canvas, "Machines", room.x, room.y + 6, room.width, "keep")
        view = parts.list_room(room, room.y + 24, room.bottom - 104)
        scrolled(canvas, "machines", view, partial(self._draw_rows, canvas, view))
        hint = "Kept machines are offered, as they stand, when you set up a game."
        paragraph(canvas, hint, room.x, room.bottom - 94, room.width, 14, Tone.MUTED)
        rect = room.x, room.bottom - 44, room.width, 44
        if self._progress == self._saved:
            button(canvas, "save", rect, "Saved to your fleet", icon="check", size=16)
        else:
            button(
                canvas,
                "save",
                rect,
                "Save to fleet",
                self._save,
                icon="save",
                key="Ctrl+S",
                primary=True,
                size=16,
            )

    def _draw_rows(self, canvas: Canvas, view: FRect, y: float) -> float:
        camp, selected = self.shift.camp, self.machine
        for machine, rect in zip(
            camp.machines.values(), parts.stacked(view, y, 70, len(camp.machines)), strict=True
        ):
            name, colour, troubles = machine.name, self._colours[machine.side], words.troubles(machine)
            note = sentence(", ".join(troubles)) or words.standing(machine)
            parts.row(
                canvas,
                f"machine:{name}",
                rect,
                parts.machine_art(machine, colour),
                name,
                note,
                partial(self._select, name),
                on=machine is selected,
                note_colour=WOBBLE if troubles else MUTED,
                spare=34,
            )
            meter(
                canvas,
                (rect.x + 66, rect.bottom - 12, rect.width - 112, 5),
                machine.hp,
                machine.max_hp,
                colour,
            )
            toggle = partial(self.kept.symmetric_difference_update, {name})
            parts.tick(canvas, f"keep:{name}", rect, name in self.kept, toggle, "Keep in your fleet")
            y = rect.bottom + 6
        if camp.parts:
            heading(canvas, "Spare parts", view.x, y + 16, view.width - 10)
            y = paragraph(
                canvas, ", ".join(part.name for part in camp.parts), view.x, y + 32, view.width - 10, 14
            )
        return y

    def _draw_log(self, canvas: Canvas, room: FRect) -> None:
        worker, done = self.shift.worker(self.machine), self.shift.done
        heading(canvas, "At work", room.x, room.y + 6, room.width)
        rect = FRect(room.x, room.y + 24, room.width, 58)
        parts.row(
            canvas,
            "worker",
            rect,
            self._face(worker),
            worker.name,
            _skills(worker),
            self._offer_workers,
            mark="swap",
        )
        heading(
            canvas,
            "Log",
            room.x,
            room.y + 106,
            room.width,
            f"{plural(self.shift.camp.hours, 'hour')} of work",
        )
        view = parts.list_room(room, room.y + 124, room.bottom - 54)
        scrolled(canvas, "downtime-log", view, partial(self._draw_entries, canvas, view))
        undo = self.shift.undo if done else None
        button(
            canvas,
            "undo",
            (room.x, room.bottom - 44, room.width, 44),
            "Undo",
            undo,
            icon="undo",
            key="Ctrl+Z",
        )

    def _draw_entries(self, canvas: Canvas, view: FRect, y: float) -> float:
        """The newest first."""
        if self._problem and not self._saved:
            y = paragraph(canvas, self._problem, view.x, y, view.width - 10, 14, Tone.WARNING) + 8
        if not self.shift.done:
            hint = "Each job is listed here, with its rolls and its hours."
            y = paragraph(canvas, hint, view.x, y, view.width - 10, 14, Tone.MUTED)
        for work in reversed(self.shift.done):
            lines = [Prose(canvas, each, view.width - 30, 14) for each in words.report(work)]
            height = sum(each.height + 2 for each in lines) + 12
            canvas.box((view.x, y, view.width - 10, height), RAISED)
            top = y + 7
            for each in lines:
                top = each.draw(canvas, view.x + 10, top, self._colours) + 2
            y += height + 6
        return y

    def _face(self, worker: Creature) -> parts.Picture:
        return parts.face(worker.name, worker.stats, self._colours[worker.side])

    def _select(self, name: str) -> None:
        self._selected = name

    def _offer_workers(self) -> None:
        now, groups = (
            self.shift.worker(self.machine),
            dict[str, list[Option]]({"From the game": [], "For hire": []}),
        )
        for each in sorted(self.shift.camp.crew.values(), key=handiness, reverse=True):
            is_crew = each.name in self.shift.crew
            if is_crew or any(handiness(each)):
                choose = partial(setattr, self.shift, "chosen", each.name)
                option = Option(
                    each.name, self._face(each), each.name, _skills(each), choose, each.name == now.name
                )
                groups["From the game" if is_crew else "For hire"].append(option)
        self.app.open(Chooser(self.app, "Who does the work?", groups))

    def _save(self, then: Action | None = None) -> None:
        try:
            fleet = read_fleet()
        except FileError as error:
            self.tell("Your fleet cannot be read", f"{error}\nMend or move that file, and save again.")
            return
        after = updated(fleet, self.shift.camp, self.kept, self._stabled.keys() - self.kept)
        replaced = [name for name in fleet.machines if name in self.kept - self._stabled.keys()]
        dropped = [name for name in fleet.machines if name in self._stabled.keys() - self.kept]
        losses = [
            f"This replaces {name} in your fleet ({words.standing(fleet.machines[name])})."
            for name in replaced
        ]
        losses += [f"This takes {listed(dropped)} out of your fleet for good."] if dropped else []
        if losses:
            self.ask("Change your fleet?", "\n".join(losses), "Save", partial(self._write, after, then))
        else:
            self._write(after, then)

    def _write(self, fleet: Camp, then: Action | None) -> None:
        try:
            write_fleet(fleet)
        except FileError as error:
            self.tell("Not saved", str(error))
            return
        self._saved = self._progress
        self._stabled = {name: self.shift.camp.machines.get(name) for name in self.kept}
        if then:
            then()


def _own_machines(state: State, fleet: Camp) -> list[str]:
    """A guess at what to keep: those that came from the fleet, or else the first human side's."""
    side = next((side.name for side in state.sides if side.player is Player.HUMAN), None)
    known = [name for name in state.machines if name in fleet.machines]
    return known or [name for name, machine in state.machines.items() if machine.side == side]


def _skills(worker: Creature) -> str:
    trade = ["Machinist"] if worker.is_proficient(Proficiency.MACHINIST) else []
    tools = [name for each, name in words.TOOLS.items() if each in worker.stats.carries]
    return sentence(", ".join([*trade, "both tool sets" if tools[1:] else "".join(tools) or "no tools"]))
