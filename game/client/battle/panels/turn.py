"""The panel of the turn in progress: what is spent, what a hovered move would spend, and End turn."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.client.battle.view import View
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import paragraph
from game.client.ui.widgets import DIM, Action, button, heading, meter
from game.paint.shapes import css
from game.palette import ACCENT, BANDS, INK, MUTED, PANEL, RAISED, RULE, TEXT, Colour, mix
from game.rules.commands import End, Segment
from game.rules.driving import helm
from game.rules.driving.course import handling
from game.rules.driving.helm import SEGMENTS, Handling, Resource, Spent, Use
from game.rules.refusal import Reason
from game.rules.turns.economy import movement_left
from game.rules.units.unit import Band, Creature, Machine
from game.words import terms
from game.words.text import Tone, sentence

SIZE = (950, 122)
_TILE = (136, 72)
_MIDDLE = 450


@dataclass(frozen=True, slots=True)
class TurnPanel:
    view: View
    planned: Spent
    pick_payer: Callable[[Resource], object]
    undo: Action | None
    redo: Action | None
    show_result: Action

    def paint(self, canvas: Canvas) -> None:
        canvas.panel(canvas.rect)
        state = self.view.state
        actor = state.actor
        if actor and not state.result:
            machine = state.ride(actor) if actor.is_at_helm else None
            rig = machine if machine and machine.is_rig else None
            heading(canvas, f"{'Helm' if machine else 'Turn'} · {actor.name}", 18, 21, 3 * _TILE[0] + 8)
            for number, resource in enumerate(Resource):
                self._tile(canvas, FRect((18 + number * (_TILE[0] + 4), 38), _TILE), resource, actor, rig)
            if rig:
                self._bands(canvas, rig)
            elif machine:
                self._speed(canvas, machine)
            else:
                self._place(canvas, actor)
        elif state.result:
            canvas.text(terms.verdict(state.result), (24, 44), 26, bold=True, most=720)
            canvas.text(terms.ending_text(state.result), (24, 80), 16, MUTED, most=720)
        x = SIZE[0] - 184
        button(
            canvas,
            "undo",
            (x, 14, 120, 40),
            "Undo",
            self.undo,
            icon="undo",
            tip="Take back the last move (Ctrl+Z)",
        )
        button(canvas, "redo", (x + 124, 14, 42, 40), action=self.redo, icon="redo", tip="Redo (Ctrl+Y)")
        if state.result:
            button(canvas, "result", (x, 61, 166, 49), "Result", self.show_result, primary=True, size=18)
            return
        end = None if self.view.watching else self.view.doing(End())
        button(
            canvas,
            "end",
            (x, 61, 166, 49),
            "End turn",
            end,
            key="Enter",
            about=(End(),),
            primary=True,
            size=18,
        )

    def _tile(
        self, canvas: Canvas, rect: FRect, resource: Resource, actor: Creature, rig: Machine | None
    ) -> None:
        state = self.view.state
        spent, planned = state.turn.spent.use_of(resource), self.planned.use_of(resource)
        left = movement_left(state, actor)
        if resource is Resource.MOVEMENT and spent is Use.MOVE and left and not rig:
            spent = None
        colour = BANDS[SEGMENTS.index(planned) + 1] if planned in SEGMENTS else TEXT
        status, detail = "Ready", f"{left} ft" if resource is Resource.MOVEMENT and not rig else ""
        if spent:
            status, detail, colour = "Spent", sentence(spent), DIM
            if resource is Resource.ACTION and state.turn.attacks_left:
                detail = f"{state.turn.attacks_left} more to make"
            canvas.box(rect, mix(PANEL, INK, 0.4), RULE)
            canvas.hatch(rect.inflate(-6, -6), mix(PANEL, RULE, 0.45))
        elif planned and planned is not Use.MOVE:
            status, detail = "Planned", sentence(planned)
            shape = f'x="1" y="1" width="{rect.width - 2}" height="{rect.height - 2}" rx="6"'
            paint = f'fill="{css(mix(colour, PANEL, 0.84))}" stroke="{css(colour)}" stroke-width="2"'
            canvas.svg(rect, f'<rect {shape} {paint} stroke-dasharray="6 4"/>')
        else:
            canvas.box(rect, RAISED, RULE, line=1.4)
        if rig and not spent and not self.view.watching:
            detail = self._payer(canvas, rect, resource, rig) if status == "Ready" else detail
            tip = f"Click to have the {terms.RESOURCES[resource]} pay for the next segment."
            if canvas.spot(Spot(f"pay:{resource}", rect, partial(self.pick_payer, resource), tip)):
                canvas.box(rect, None, ACCENT, line=2)
        canvas.box((rect.x + 8, rect.y + 9, 26, 26), colour, radius=13)
        canvas.icon(resource, (rect.x + 21, rect.y + 22), 16, INK)
        canvas.text(resource.title(), (rect.x + 41, rect.y + 15), 15, MUTED if spent else TEXT, bold=True)
        canvas.text(status, (rect.x + 41, rect.y + 33), 14, colour if status == "Planned" else MUTED)
        canvas.text(detail, (rect.x + 10, rect.y + 56), 14, MUTED if spent else TEXT, most=rect.width - 14)

    def _payer(self, canvas: Canvas, rect: FRect, resource: Resource, rig: Machine) -> str:
        state = self.view.state
        after = helm.commit(state.turn.spent, handling(state, rig), self.view.pay)
        if isinstance(after, Spent) and after.use_of(resource):
            canvas.box(rect, None, mix(ACCENT, PANEL, 0.3), line=1.4)
            return "Pays next"
        return ""

    def _bands(self, canvas: Canvas, rig: Machine) -> None:
        state = self.view.state
        spent = state.turn.spent if state.turn.machine == rig.name else Spent(band=rig.band)
        crashed = rig.band < spent.band
        note = f"{spent.feet} ft open" if spent.feet and not state.turn.halt else ""
        heading(canvas, "Speed", _MIDDLE, 21, 300, terms.BANDS[rig.band] if crashed else note)
        for band in (Band.CRUISING, Band.FAST, Band.FULL_TILT):
            rect, colour = FRect(_MIDDLE + (band - 1) * 99, 38, 106, 50), BANDS[band]
            reached, planned = band <= rig.band, band <= self.planned.band and not crashed
            caption = "now" if band == rig.band else "" if reached else "planned" if planned else ""
            hovered = False
            if band == spent.band + 1 and not (crashed or self.view.watching):
                intent = (Segment(self.view.pay),)
                hovered = canvas.spot(
                    Spot("segment", rect.inflate(0, 20).move(0, 10), self.view.doing(*intent), about=intent)
                )
                caption = caption or ("buy now" if not self.view.preview(intent).card.refusal else "")
            if not reached and not caption and not _within_reach(spent, handling(state, rig), band):
                caption = "out of reach"
            notch = "M1 1" if band is Band.CRUISING else "M1 49L12 25L1 1"
            fill = colour if reached else mix(colour, PANEL, 0.7 if hovered else 0.86)
            edge = colour if reached or planned else mix(colour, PANEL, 0.5)
            dashes = 'stroke-dasharray="6 4"' if planned and not reached else ""
            paint = f'fill="{css(fill)}" stroke="{css(edge)}" stroke-width="{2 if planned else 1.3}" {dashes}'
            canvas.svg(rect, f'<path d="{notch}H93L104 25L93 49H1Z" {paint}/>')
            ink: Colour = INK if reached else colour if planned else mix(colour, PANEL, 0.25)
            canvas.icon(f"chevron-{band:d}", (rect.centerx, rect.y + 14), 18, ink)
            canvas.text(terms.BANDS[band], (rect.centerx, rect.y + 34), 15, ink, bold=True, anchor="center")
            ink = TEXT if reached else colour if planned else MUTED
            canvas.text(caption, (rect.centerx - 2, rect.bottom + 14), 14, ink, anchor="center")

    def _speed(self, canvas: Canvas, vehicle: Machine) -> None:
        state = self.view.state
        speed = handling(state, vehicle).speed

        def left(spent: Spent) -> int:
            return spent.feet if spent.action else speed

        heading(canvas, "Speed", _MIDDLE, 21, 300)
        now, then = left(state.turn.spent), left(self.planned)
        canvas.text(f"{now} of {speed} ft left", (_MIDDLE, 50), 18, bold=True)
        meter(canvas, (_MIDDLE, 68, 300, 12), then, max(1, speed), BANDS[Band.CRUISING])
        note = f"{then} ft after this move" if then != now else "Turns are free, with no checks."
        canvas.text(note, (_MIDDLE, 98), 14, MUTED)

    def _place(self, canvas: Canvas, actor: Creature) -> None:
        machine = self.view.state.ride(actor)
        station = machine.design.station(actor.place) if machine else None
        heading(
            canvas, terms.place_name(machine.design, actor.place) if machine else "On foot", _MIDDLE, 21, 300
        )
        weapon = station.weapon if station and station.weapon else next(iter(actor.stats.attacks), None)
        if machine and station and station.arm_reach:
            arm = next((part for part in machine.design.components if part.id == station.kind), None)
            paragraph(canvas, terms.component_summary(arm) if arm else "", _MIDDLE, 40, 300, 14, Tone.MUTED)
        elif weapon:
            ready = (
                terms.readiness(weapon, machine.station_state(station.id))
                if machine and station and station.weapon
                else ""
            )
            canvas.text(
                " · ".join(filter(None, [sentence(weapon.name), ready])),
                (_MIDDLE, 48),
                15,
                bold=True,
                most=300,
            )
            paragraph(
                canvas,
                terms.weapon_summary(weapon, actor.stats.proficiency_bonus),
                _MIDDLE,
                61,
                300,
                14,
                Tone.MUTED,
            )


def _within_reach(spent: Spent, rig: Handling, band: Band) -> bool:
    after: Spent | Reason = spent
    while isinstance(after, Spent) and after.band < band:
        after = helm.commit(after, rig)
    return isinstance(after, Spent)
