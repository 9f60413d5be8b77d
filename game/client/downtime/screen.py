"""Downtime for those who were in a game, or for one of the user's parties."""

from functools import partial

import pygame
from pygame import FRect

from game.client.context import Context
from game.client.downtime.camp_work import CampWork, handiness
from game.client.downtime.machine_panel import MachinePanel
from game.client.downtime.party_keeper import PartyKeeper, likely_party
from game.client.downtime.rest_panel import RestPanel
from game.client.pages import parts
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.pages.name_dialog import NameDialog
from game.client.pages.page import Page, columns, foot_of, plate
from game.client.pages.party_choice import party_looks
from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose, paragraph
from game.client.ui.widgets import Action, button, heading, meter, scrolled
from game.files.saving.parties import saved_parties, unused_name
from game.paint.liveries import Liveries
from game.palette import ACCENT, MUTED, RAISED, Colour
from game.rules.state import State
from game.rules.units.stats import Proficiency
from game.rules.units.unit import Creature, Machine
from game.words import downtime as words
from game.words.text import Tone, plural, sentence

_CREW = ""
"""Selects the creatures, since no machine has that name."""


class Downtime(Page):
    def __init__(
        self, app: Context, state: State | None = None, seed: int | None = None, party: str | None = None
    ) -> None:
        """With no state, it is a party's own. `seed` is the game's, and a scenario unplayed has none."""
        super().__init__(app)
        self._state, self._seed = state, seed
        self._colours: dict[str | None, Colour] = Liveries(state).colours if state else {None: ACCENT}
        self._begin(party or likely_party(state))

    def rest_and_keep(self) -> None:
        self._keeper.stay_overnight()
        self._keeper.save()

    def _begin(self, party: str) -> None:
        state = self._state
        self._keeper: PartyKeeper = PartyKeeper(self.app, state, self._seed, party)
        self.work: CampWork = self._keeper.work
        self.kept: set[str] = self._keeper.kept
        self.panel = MachinePanel(self.app, self.work)
        self._crew_panel = RestPanel(self._keeper, self._colours)
        first = min(self.work.camp.machines, key=lambda name: name not in self.kept, default=_CREW)
        is_partys = state is None or state.party_side is not None
        self._selected: str = _CREW if is_partys and self.work.crew else first

    @property
    def machine(self) -> Machine | None:
        machines = self.work.camp.machines
        if self._selected == _CREW and self.work.crew:
            return None
        return machines.get(self._selected) or next(iter(machines.values()), None)

    def shortcuts(self) -> dict[int, Action]:
        return {pygame.K_z: self.work.undo, pygame.K_s: self._keeper.save}

    @property
    def unsaved(self) -> str | None:
        return self._keeper.unsaved

    def leave(self) -> None:
        self.app.guard(self.unsaved, self._keeper.save, self.close)

    def rescue(self) -> str | None:
        return self._keeper.rescue()

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(
            canvas, f"Downtime: {(self._state or self.work.camp).name}", canvas.rect.width - 580
        )
        if self._state:
            offer = None if self._state.party_side else self._offer_parties
            rect, label = (room.right - 320, room.y - 56, 320, 42), f"Party: {self.work.camp.name}"
            if offer:
                button(
                    canvas,
                    "party",
                    rect,
                    label,
                    offer,
                    icon="swap",
                    tip="Choose the party that keeps all this",
                )
            else:
                canvas.text(label, (room.right, room.y - 36), 16, bold=True, anchor="midright", most=320)
        side = 320 if room.width < 1500 else 370
        machines, panel, log = (plate(canvas, rect) for rect in columns(room, side, None, side))
        self._draw_machines(canvas, machines)
        if machine := self.machine:
            self.panel.draw(canvas, panel, machine, self._colours[machine.side])
        elif self.work.crew:
            self._crew_panel.draw(canvas, panel)
        else:
            canvas.icon("garage", (panel.centerx, panel.centery - 70), 72, MUTED)
            canvas.text("Nobody is here", panel.center, 26, bold=True, anchor="center")
            hint = "Add to the party on the Parties screen, or keep things after a game."
            canvas.text(hint, (panel.centerx, panel.centery + 36), 15, MUTED, anchor="center")
        self._draw_log(canvas, log)

    def _draw_machines(self, canvas: Canvas, room: FRect) -> None:
        heading(canvas, "In camp", room.x, room.y + 6, room.width, "keep")
        view = parts.list_room(room, room.y + 24, room.bottom - 104)
        scrolled(canvas, "machines", view, partial(self._draw_rows, canvas, view))
        hint = "All that you keep goes into the party's next game as it stands."
        paragraph(canvas, hint, room.x, room.bottom - 94, room.width, 14, Tone.MUTED)
        save = None if self._keeper.is_saved else self._keeper.save
        parts.save_button(canvas, foot_of(room, 44), "Save the party" if save else "The party is saved", save)

    def _draw_rows(self, canvas: Canvas, view: FRect, y: float) -> float:
        camp, selected = self.work.camp, self.machine
        if crew := self.work.crew:
            note = f"{sum(name in self.kept for name in crew)} of {len(crew)} kept · rests"
            rect, select = FRect(view.x, y, view.width - 10, 58), partial(self._select, _CREW)
            parts.row(
                canvas, "characters", rect, parts.glyph("person"), "Characters", note, select, on=not selected
            )
            y += 64
        machines = list(camp.machines.values())
        for machine, rect in parts.in_view(view, y, 70, machines):
            name, colour = machine.name, self._colours[machine.side]
            troubles = "Captured" if name in camp.captured else sentence(", ".join(words.troubles(machine)))
            looks = parts.machine_art(machine, colour), name, troubles or words.standing(machine)
            select, on = partial(self._select, name), machine is selected
            parts.row(canvas, f"machine:{name}", rect, *looks, select, on=on, warns=bool(troubles), spare=34)
            bar = rect.x + 66, rect.bottom - 12, rect.width - 112, 5
            meter(canvas, bar, machine.hp, machine.max_hp, colour)
            toggle = partial(self.kept.symmetric_difference_update, {name})
            parts.tick(canvas, f"keep:{name}", rect, name in self.kept, toggle, "Keep in your party")
        y += 76 * len(machines)
        if camp.parts:
            heading(canvas, "Spare parts", view.x, y + 16, view.width - 10)
            names = ", ".join(part.name for part in camp.parts)
            y = paragraph(canvas, names, view.x, y + 32, view.width - 10, 14)
        return y

    def _draw_log(self, canvas: Canvas, room: FRect) -> None:
        worker, done = self.work.worker(self.machine), self.work.done
        heading(canvas, "At work", room.x, room.y + 6, room.width)
        rect = FRect(room.x, room.y + 24, room.width, 58)
        parts.row(canvas, "worker", rect, *self._looks(worker), self._offer_workers, mark="swap")
        hours = plural(self.work.camp.hours, "hour")
        heading(canvas, "Log", room.x, room.y + 106, room.width, hours)
        view = parts.list_room(room, room.y + 124, room.bottom - 54)
        scrolled(canvas, "downtime-log", view, partial(self._draw_entries, canvas, view))
        undo = self.work.undo if done else None
        button(canvas, "undo", foot_of(room, 44), "Undo", undo, icon="undo", key="Ctrl+Z")

    def _draw_entries(self, canvas: Canvas, view: FRect, y: float) -> float:
        """The newest first."""
        if self._keeper.problem:
            y = paragraph(canvas, self._keeper.problem, view.x, y, view.width - 10, 14, Tone.WARNING) + 8
        if not self.work.done:
            for note in self._keeper.arrivals:
                y = paragraph(canvas, note, view.x, y, view.width - 10, 14) + 8
            hint = "Each job is listed here, with its rolls and its hours."
            y = paragraph(canvas, hint, view.x, y, view.width - 10, 14, Tone.MUTED)
        for job in reversed(self.work.done):
            lines = [Prose(canvas, each, view.width - 30, 14) for each in words.report(job)]
            height = sum(each.height + 2 for each in lines) + 12
            canvas.box((view.x, y, view.width - 10, height), RAISED)
            top = y + 7
            for each in lines:
                top = each.draw(canvas, view.x + 10, top, self._colours) + 2
            y += height + 6
        return y

    def _looks(self, worker: Creature) -> tuple[parts.Picture, str, str]:
        return parts.face(worker.name, worker.stats, self._colours[worker.side]), worker.name, _skills(worker)

    def _select(self, name: str) -> None:
        self._selected = name

    def _offer_parties(self) -> None:
        def change(name: str) -> None:
            if self.work.done and self.unsaved:
                text = "Another party has other spares, so the work that is not saved is taken back."
                self.app.ask(f"Begin again for {name}?", text, "Begin again", partial(self._begin, name))
            else:
                self._begin(name)

        dialog = NameDialog(self.app, "Name the new party", "", lambda name: change(unused_name(name)))
        new = (
            parts.glyph("plus"),
            "New party",
            "Made of all that you keep here",
            partial(self.app.open, dialog),
        )
        options = [
            ChooserRow(
                each.name, *party_looks(each), partial(change, each.name), each.name == self.work.camp.name
            )
            for each in saved_parties()[0]
        ]
        self.app.open(
            Chooser(self.app, "Keep in which party?", {"Your parties": [*options, ChooserRow("new", *new)]})
        )

    def _offer_workers(self) -> None:
        now = self.work.worker(self.machine)
        groups: dict[str, list[ChooserRow]] = {"From the game": [], "For hire": []}
        for each in sorted(self.work.camp.workers.values(), key=handiness, reverse=True):
            is_crew = each.name in self.work.crew
            if is_crew or any(handiness(each)):
                choose = partial(setattr, self.work, "chosen", each.name)
                option = ChooserRow(each.name, *self._looks(each), choose, each.name == now.name)
                groups["From the game" if is_crew else "For hire"].append(option)
        self.app.open(Chooser(self.app, "Who does the work?", groups))


def _skills(worker: Creature) -> str:
    trade = ["Machinist"] if worker.is_proficient(Proficiency.MACHINIST) else []
    tools = [name for each, name in words.TOOLS.items() if each in worker.stats.carries]
    return sentence(", ".join([*trade, "both tool sets" if tools[1:] else "".join(tools) or "no tools"]))
