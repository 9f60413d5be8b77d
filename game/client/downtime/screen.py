"""Downtime for the machines of a game, or for the user's fleet."""

from functools import partial

import pygame
from pygame import FRect

from game.client.context import Context
from game.client.downtime.camp_work import handiness
from game.client.downtime.fleet_keeper import FleetKeeper
from game.client.downtime.machine_panel import MachinePanel
from game.client.pages import parts
from game.client.pages.chooser import Chooser, Option
from game.client.pages.page import Page, columns, foot_of, plate
from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose, paragraph
from game.client.ui.widgets import Action, button, heading, meter, scrolled
from game.paint.liveries import Liveries
from game.palette import ACCENT, MUTED, RAISED, Colour
from game.rules.state import State
from game.rules.units.stats import Proficiency
from game.rules.units.unit import Creature, Machine
from game.words import downtime as words
from game.words.text import Tone, plural, sentence


class Downtime(Page):
    def __init__(self, app: Context, state: State | None = None, seed: int | None = None) -> None:
        """With no state, it is the fleet's own. `seed` is the game's, and a scenario unplayed has none."""
        super().__init__(app)
        self._title = f"Downtime: {state.name if state else 'your fleet'}"
        self._colours: dict[str | None, Colour] = Liveries(state).colours if state else {None: ACCENT}
        self._keeper = FleetKeeper(app, state, seed)
        self.work, self.kept = self._keeper.work, self._keeper.kept
        self.panel = MachinePanel(app, self.work)
        self._selected = min(self.work.camp.machines, key=lambda name: name not in self.kept, default="")

    @property
    def machine(self) -> Machine | None:
        machines = self.work.camp.machines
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
        room = self.frame(canvas, self._title, 1100)
        side = 320 if room.width < 1500 else 370
        machines, panel, log = (plate(canvas, rect) for rect in columns(room, side, None, side))
        self._draw_machines(canvas, machines)
        if machine := self.machine:
            self.panel.draw(canvas, panel, machine, self._colours[machine.side])
        else:
            canvas.icon("garage", (panel.centerx, panel.centery - 70), 72, MUTED)
            canvas.text("No machines here", panel.center, 26, bold=True, anchor="center")
            hint = "Take downtime after a game, and save the machines to keep."
            canvas.text(hint, (panel.centerx, panel.centery + 36), 15, MUTED, anchor="center")
        self._draw_log(canvas, log)

    def _draw_machines(self, canvas: Canvas, room: FRect) -> None:
        heading(canvas, "Machines", room.x, room.y + 6, room.width, "keep")
        view = parts.list_room(room, room.y + 24, room.bottom - 104)
        scrolled(canvas, "machines", view, partial(self._draw_rows, canvas, view))
        hint = "Kept machines are offered, as they stand, when you set up a game."
        paragraph(canvas, hint, room.x, room.bottom - 94, room.width, 14, Tone.MUTED)
        save = None if self._keeper.is_saved else self._keeper.save
        parts.save_button(canvas, foot_of(room, 44), "Save to fleet" if save else "Saved to your fleet", save)

    def _draw_rows(self, canvas: Canvas, view: FRect, y: float) -> float:
        camp, selected = self.work.camp, self.machine
        machines = list(camp.machines.values())
        for machine, rect in parts.in_view(view, y, 70, machines):
            name, colour = machine.name, self._colours[machine.side]
            troubles = sentence(", ".join(words.troubles(machine)))
            looks = parts.machine_art(machine, colour), name, troubles or words.standing(machine)
            select, on = partial(self._select, name), machine is selected
            parts.row(canvas, f"machine:{name}", rect, *looks, select, on=on, warns=bool(troubles), spare=34)
            bar = rect.x + 66, rect.bottom - 12, rect.width - 112, 5
            meter(canvas, bar, machine.hp, machine.max_hp, colour)
            toggle = partial(self.kept.symmetric_difference_update, {name})
            parts.tick(canvas, f"keep:{name}", rect, name in self.kept, toggle, "Keep in your fleet")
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
        hours = f"{plural(self.work.camp.hours, 'hour')} of work"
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

    def _offer_workers(self) -> None:
        now = self.work.worker(self.machine)
        groups: dict[str, list[Option]] = {"From the game": [], "For hire": []}
        for each in sorted(self.work.camp.crew.values(), key=handiness, reverse=True):
            is_crew = each.name in self.work.crew
            if is_crew or any(handiness(each)):
                choose = partial(setattr, self.work, "chosen", each.name)
                option = Option(each.name, *self._looks(each), choose, each.name == now.name)
                groups["From the game" if is_crew else "For hire"].append(option)
        self.app.open(Chooser(self.app, "Who does the work?", groups))


def _skills(worker: Creature) -> str:
    trade = ["Machinist"] if worker.is_proficient(Proficiency.MACHINIST) else []
    tools = [name for each, name in words.TOOLS.items() if each in worker.stats.carries]
    return sentence(", ".join([*trade, "both tool sets" if tools[1:] else "".join(tools) or "no tools"]))
