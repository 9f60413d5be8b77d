"""The middle of the downtime screen: one machine, and the work that can be done on it."""

from collections.abc import Iterable
from functools import partial

from pygame import FRect

from game.client.context import Context
from game.client.downtime import jobs
from game.client.downtime.camp_work import CampWork
from game.client.downtime.jobs import DowntimeJob
from game.client.pages import parts
from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose, paragraph
from game.client.ui.widgets import DIM, button, choice, heading, meter, scrolled, stepper
from game.palette import MUTED, RAISED, TEXT, WOBBLE, Colour
from game.rules import downtime
from game.rules.downtime import Step
from game.rules.refusal import Refusal
from game.rules.units.building import LEAST_LEVEL
from game.rules.units.designs import Design
from game.rules.units.stats import Proficiency
from game.rules.units.unit import Machine
from game.words import downtime as words
from game.words.card import PROVISIONAL
from game.words.refusals import explain
from game.words.text import Tone, line, sentence, signed

_TABS = ("Repairs", "Components", "Resources")
_BUTTON = 92


class MachinePanel:
    def __init__(self, app: Context, work: CampWork) -> None:
        self._app, self._work = app, work
        self.tab = _TABS[0]
        self.bonus = 0
        self.miles = "50"

    def draw(self, canvas: Canvas, room: FRect, machine: Machine, colour: Colour) -> None:
        y = self._draw_machine(canvas, room, machine, colour) + 12
        if machine.name in self._work.camp.captured:
            paragraph(
                canvas,
                "An enemy holds it. It goes into no game until it is free.",
                room.x,
                y + 8,
                room.width - 110,
                15,
                Tone.WARNING,
            )
            free = partial(self._work.take, downtime.Recover(machine.name))
            button(canvas, f"recover:{machine.name}", (room.right - _BUTTON, y, _BUTTON, 36), "Free", free)
            return
        tab = self.tab if machine.is_rig and not machine.is_destroyed else None
        if tab:
            tabs, show = [(each, each) for each in _TABS], partial(setattr, self, "tab")
            choice(canvas, "tab", (room.x, y, room.width, 36), tabs, tab, show)
            y += 44
        pages = {"Components": self._draw_components, "Resources": self._draw_resources}
        draw = pages.get(tab or "", self._draw_repairs)
        scrolled(canvas, f"jobs:{tab}", parts.list_room(room, y), partial(draw, canvas, room, machine))

    def _draw_machine(self, canvas: Canvas, room: FRect, machine: Machine, colour: Colour) -> float:
        side = min(210, room.height - 500)
        paper = FRect(room.topleft, (side + 20, side))
        parts.blueprint(canvas, paper, colour)
        canvas.image(parts.machine_art(machine, colour)(canvas.px(side - 8)), paper.center)
        x = paper.right + 18
        width, design = room.right - x, machine.design
        canvas.text(machine.name, (x, room.y + 14), 26, bold=True, most=width)
        canvas.text(f"{words.design_name(design)} · AC {design.ac}", (x, room.y + 43), 15, MUTED, most=width)
        most = canvas.text(f" / {machine.max_hp} HP", (room.right, room.y + 72), 15, MUTED, anchor="midright")
        canvas.text(str(machine.hp), most.midleft, 20, bold=True, anchor="midright")
        meter(canvas, (x, room.y + 66, width - 124, 14), machine.hp, machine.max_hp, colour)
        troubles = sentence(", ".join(words.troubles(machine)))
        fine = "Ready for the road" if machine.hp == machine.max_hp else "Damaged, but it runs"
        tone = Tone.WARNING if troubles else Tone.GOOD
        paragraph(canvas, troubles or fine, x, room.y + 92, width, 15, tone)
        return paper.bottom

    def _draw_repairs(self, canvas: Canvas, room: FRect, machine: Machine, y: float) -> float:
        camp = self._work.camp
        offered = list(jobs.repairs(camp, machine, self._work.worker(machine)))
        y = self._draw_jobs(canvas, room, y, offered)
        if any(job.wants_another for job in offered):
            y = self._draw_hiring(canvas, room, y, "Someone else can do it.")
        if fuel := words.fuel(machine):
            heading(canvas, "Fuel", room.x, y + 16, room.width, fuel)
            meter(canvas, (room.x, y + 34, room.width, 10), machine.fuel or 0, machine.design.tank or 1, TEXT)
            label = canvas.text("A journey of", (room.x, y + 72), 16)
            entry, change = FRect(label.right + 10, y + 54, 100, 36), partial(setattr, self, "miles")
            self._app.fields.entry(canvas, "miles", entry, self.miles, change, digits=True, longest=5)
            mileage = words.amount(machine.design.mileage or 0, "mile")
            canvas.text(f"miles, at {mileage} a gallon", (entry.right + 10, y + 72), 16)
            y = self._draw_jobs(canvas, room, y + 100, jobs.fuelling(camp, machine, int(self.miles or 0)))
        return y

    def _draw_components(self, canvas: Canvas, room: FRect, rig: Machine, y: float) -> float:
        camp, design = self._work.camp, rig.design
        frame = self._app.catalogue.frame_of(design)
        slots = f"{design.slots_used} of {design.slots} slots"
        heading(canvas, "Fitted", room.x, y + 18, room.width - 180, slots)
        rect, change = (room.right - 168, y, 168, 34), partial(self._set_level, rig, frame)
        stepper(canvas, "level", rect, design.level, range(LEAST_LEVEL, 21), change, f"Level {design.level}")
        y = self._draw_jobs(canvas, room, y + 42, jobs.fitted(camp, rig, frame))
        heading(canvas, "Spare parts", room.x, y + 16, room.width)
        if not camp.parts:
            text = "None yet. Strip a wreck, or source a part under Resources."
            return paragraph(canvas, text, room.x, y + 34, room.width, tone=Tone.MUTED)
        y = self._draw_jobs(canvas, room, y + 34, jobs.spares(camp, rig, frame))
        return paragraph(canvas, PROVISIONAL, room.x, y + 4, room.width, 14, Tone.MUTED)

    def _draw_resources(self, canvas: Canvas, room: FRect, rig: Machine, y: float) -> float:
        camp, worker = self._work.camp, self._work.worker(rig)
        label = canvas.text("Resources bonus", (room.x, y + 16), 16)
        rect, change = (label.right + 10, y, 130, 34), partial(setattr, self, "bonus")
        stepper(canvas, "bonus", rect, self.bonus, range(-5, 21), change, signed(self.bonus))
        move_on = partial(self._take, downtime.MoveOn()) if camp.sold_out else None
        tip = "Time passes, or a new source is found: failed checks may be tried again."
        rect = room.right - 168, y, 168, 34
        button(canvas, "move-on", rect, "New source", move_on, icon="clock", tip=tip)
        y += 42
        if not worker.is_proficient(Proficiency.MACHINIST):
            y = self._draw_hiring(canvas, room, y, "Only a Machinist makes Resources checks.")
        stock = sorted(self._app.catalogue.components.values(), key=lambda part: part.rarity.resources_dc)
        offered = (jobs.sourcing(camp, part, worker, self.bonus) for part in stock)
        y = self._draw_jobs(canvas, room, y, offered)
        return paragraph(canvas, PROVISIONAL, room.x, y + 4, room.width, 14, Tone.MUTED)

    def _draw_hiring(self, canvas: Canvas, room: FRect, y: float, why: str) -> float:
        best, width = self._work.handiest(), 230
        hire, box = partial(setattr, self._work, "chosen", best.name), (room.right - width, y, width, 36)
        canvas.text(why, (room.x, y + 17), 15, WOBBLE, most=room.width - width - 10)
        label = f"Put {best.name} to work"
        button(canvas, "hire", box, label, hire, icon="person", on=True, colour=WOBBLE, size=14)
        return y + 44

    def _draw_jobs(self, canvas: Canvas, room: FRect, y: float, offered: Iterable[DowntimeJob]) -> float:
        for job in offered:
            right = room.right - 10 - len(job.buttons) * (_BUTTON + 6)
            x, tone = room.x + 54, Tone.WARNING if job.barred else Tone.MUTED
            detail = Prose(canvas, line(job.detail, tone=tone), right - x - 6, 14)
            rect = FRect(room.x, y, room.width, 42 + detail.height)
            canvas.box(rect, RAISED)
            canvas.icon(job.icon, (rect.x + 27, rect.centery), 28, DIM if job.barred else TEXT)
            most = right - x - 6 - (130 if job.check else 0) - (116 if job.part else 0)
            title = canvas.text(job.title, (x, y + 19), 16, bold=True, most=most)
            if job.part:
                parts.draw_rarity(canvas, job.part, title.right + 8, y + 20)
            if job.check:
                parts.odds_bar(canvas, (right - 126, y + 13, 76, 14), job.check)
            detail.draw(canvas, x, y + 33)
            for number, (label, step) in enumerate(job.buttons.items()):
                where = right + 6 + number * (_BUTTON + 6), rect.centery - 18, _BUTTON, 36
                action = partial(self._take, step, job.warning) if step else None
                button(canvas, f"{job.id}:{label}", where, label, action, primary=True, size=14)
            y = rect.bottom + 6
        return y

    def _take(self, step: Step, warning: str | None = None) -> None:
        if warning:
            self._app.ask("Are you sure?", warning, "Go ahead", partial(self._take, step))
            return
        try:
            self._work.take(step)
        except Refusal as refusal:
            self._app.tell("That cannot be done", explain(refusal))

    def _set_level(self, rig: Machine, frame: Design, level: int) -> None:
        if level != rig.design.level:
            self._take(downtime.SetLevel(rig.name, level, frame))
