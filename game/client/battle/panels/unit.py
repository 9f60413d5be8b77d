"""The panel that describes one machine or creature."""

from collections.abc import Hashable
from dataclasses import replace

import pygame
from pygame import FRect

from game.client.battle.view import View
from game.client.pages.parts import PROFICIENCIES
from game.client.pages.remarks import draw_notes
from game.client.ui import typesetting
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import paragraph
from game.client.ui.widgets import heading, meter, scrolled
from game.files.images import likenesses
from game.paint import shapes, unit_art
from game.palette import HEADING, INK, MUTED, PANEL, RAISED, SKID, TEXT, WOBBLE, Colour, mix
from game.rules.combat.damage import WRECK_POINTS
from game.rules.driving.helm_moves import control_modifier
from game.rules.space.cover import cover_at
from game.rules.space.grid import Facing
from game.rules.units.designs import HELM, PASSENGER, Kind
from game.rules.units.stats import Ability, Weapon
from game.rules.units.unit import Band, Creature, Machine, Unit
from game.words import terms
from game.words.card import PROVISIONAL
from game.words.rulings import favour_text
from game.words.text import Tone, sentence, signed

WIDTH = 262
_LEFT, _INNER = 16, WIDTH - 32
_HEAD, _NAME = 96, 148
_NUMBERS = ("speed", "hp", "ac", "damage_threshold", "mishap_threshold", "malfunction_score")
"""Those of a machine's that the panel shows, and so may star."""


class UnitPanel:
    def __init__(self, view: View, unit: Unit) -> None:
        self.view, self.unit, self.state = view, unit, view.state
        self.colour = view.colour(unit)

    @property
    def key(self) -> Hashable:
        """All that the panel shows. It is the dearest to paint, and most moves change none of it."""
        unit, state = self.unit, self.state
        if isinstance(unit, Creature):
            return unit, tuple(state.conditions(unit))
        parked = replace(unit, at=(0, 0), facing=Facing.N, band=Band.STOPPED, helm_round=0, moved_round=0)
        return parked, tuple(state.conditions(unit)), tuple(state.riders(unit)), state.turn.creature

    def paint(self, canvas: Canvas) -> None:
        """The panel is as tall as its contents, and scrolls if that is taller than the canvas."""
        body = Canvas(pygame.Surface(canvas.surface.size, pygame.SRCALPHA), canvas.scale, canvas.memory)
        room = FRect(0, _HEAD + 4, WIDTH - 3, canvas.rect.height - _HEAD - 16)
        room.height = min(room.height, scrolled(body, "unit", room, lambda y: self._body(body, y)))
        canvas.panel((0, 0, WIDTH, room.bottom + 12))
        self._head(canvas)
        canvas.spot(Spot("unit:head", FRect(0, 0, WIDTH, _HEAD), about=self.unit))
        canvas.surface.blit(body.surface, canvas.pixels(room), canvas.pixels(room))
        canvas.spots += body.spots

    def _head(self, canvas: Canvas) -> None:
        unit, span = self.unit, self.unit.size.span
        with canvas.clipped((0, 0, WIDTH, _HEAD)):
            canvas.box((3.5, 3.5, WIDTH - 7, _HEAD + 30), mix(self.colour, INK, 0.76), radius=13, cut=True)
        canvas.fill((3.5, _HEAD, WIDTH - 7, 2), self.colour)
        if isinstance(unit, Machine):
            picture = unit_art.design_picture(
                unit.design, self.colour, canvas.px(88), 90, unit_art.machine_look(unit)
            )
            speed = f"{unit.design.speed} ft{self._star('speed')}" + (
                " a segment" if unit.is_rig else " speed"
            )
            lines = [f"{unit.design.name} · {span}×{span}", speed if unit.design.speed else "Immobile"]
        else:
            picture = unit_art.portrait(unit, self.colour, canvas.px(72))
            lines = [unit.size.name.title(), f"{unit.stats.speed} ft speed"]
        canvas.image(picture, (WIDTH - 52, _HEAD / 2 + 2))
        _draw_name(canvas, unit.name.upper())
        for number, text in enumerate(lines):
            fitted = text if canvas.width(text, 14) <= 140 else text.split(" · ")[0]
            canvas.text(fitted, (_LEFT, 57 + 20 * number), 14, mix(self.colour, TEXT, 0.6), most=140)

    def _body(self, canvas: Canvas, y: float) -> float:
        unit = self.unit
        most = f" / {unit.max_hp}{self._star('hp')}"
        canvas.text("HP", (_LEFT, y + 18), 14, HEADING, bold=True)
        edge = canvas.text(most, (_LEFT + _INNER, y + 19), 15, MUTED, anchor="midright").left
        canvas.text(str(unit.hp), (edge, y + 17), 20, bold=True, anchor="midright")
        meter(canvas, (_LEFT, y + 34, _INNER, 11), unit.hp, max(1, unit.max_hp), self.colour)
        y = self._tiles(canvas, y + 56)
        if lost := likenesses.absence(likenesses.key_of(unit)):
            y = _item(canvas, y, "warning", "Picture lost", lost, WOBBLE)
        for holder in (unit, *(self.state.riders(unit) if isinstance(unit, Machine) else ())):
            for favour in holder.favours:
                y = _item(canvas, y, "dice", holder.name, sentence(favour_text(favour)) + ".", HEADING)
        for condition in self.state.conditions(unit):
            name = terms.label(condition)
            if isinstance(unit, Machine) and unit.ruptures > 1 and condition == "ruptured-armor":
                name += f" ×{unit.ruptures}"
            y = _item(
                canvas,
                y,
                unit_art.icon_for(condition, "warning"),
                name,
                terms.CONDITION_EFFECTS[condition],
                WOBBLE,
            )
        return (
            self._machine(canvas, unit, y) if isinstance(unit, Machine) else self._creature(canvas, unit, y)
        )

    def _star(self, key: str) -> str:
        return terms.star(self.unit.design, key) if isinstance(self.unit, Machine) else ""

    def _tiles(self, canvas: Canvas, y: float) -> float:
        unit = self.unit
        if isinstance(unit, Creature):
            dexterity, bonus = unit.abilities.modifier(Ability.DEX), unit.stats.proficiency_bonus
            tiles = [(signed(dexterity), "DEX", ""), (signed(bonus), "Prof.", "bonus")]
        elif unit.is_rig:
            tiles = [
                (f"{unit.damage_threshold}{self._star('damage_threshold')}", "Damage", "threshold"),
                (f"{unit.design.mishap_threshold}{self._star('mishap_threshold')}", "Mishap", "threshold"),
            ]
        else:
            tiles = [
                (f"{unit.damage_threshold or '–'}{self._star('damage_threshold')}", "Damage", "threshold"),
                (
                    f"{unit.design.malfunction_score or '–'}{self._star('malfunction_score')}",
                    "Malfunction",
                    "score",
                ),
            ]
        x = _LEFT
        for (value, first, second), width in zip(
            [(f"{unit.ac}{self._star('ac')}", "AC", ""), *tiles], (52, 80, 90), strict=True
        ):
            canvas.box((x, y, width, 68), mix(RAISED, TEXT, 0.03), radius=4)
            canvas.text(value, (x + width / 2, y + 17), 20, bold=True, anchor="center")
            canvas.text(first, (x + width / 2, y + 39), 14, MUTED, anchor="center")
            canvas.text(second, (x + width / 2, y + 55), 14, MUTED, anchor="center")
            x += width + 4
        canvas.icon("cover-total", (_LEFT + 26, y + 56), 13, MUTED)
        return y + 76

    def _machine(self, canvas: Canvas, machine: Machine, y: float) -> float:
        design, riders = machine.design, self.state.riders(machine)
        if machine.wreck_points and not machine.is_destroyed:
            points = f"{machine.wreck_points} of {WRECK_POINTS} wreck points"
            y = _item(canvas, y, "wreck-point", points, "The third destroys it.", SKID)
        if self.state.is_overloaded(machine):
            y = _item(canvas, y, "overloaded", "Overloaded", "The bonus action buys no segment.", WOBBLE)
        if machine.fuel is not None and design.tank and design.mileage:
            y = _item(
                canvas,
                y,
                "fuel",
                f"{round(machine.fuel, 2):g} of {design.tank:g} gallons",
                f"{design.mileage:g} mi a gallon",
            )
        crew = sum(design.station(rider.place) is not None for rider in riders)
        heading(canvas, "Stations", _LEFT, y + 13, _INNER, f"crew {crew}/{design.crew_slots}")
        y += 28
        for station in design.stations:
            seated: list[Creature | None] = [rider for rider in riders if rider.place == station.id]
            for rider in seated or [None]:
                y = self._seat(canvas, machine, station.id, rider, y)
        loose = [rider for rider in riders if design.station(rider.place) is None]
        for each in loose:
            y = self._seat(canvas, machine, each.place, each, y)
        if not loose and design.passenger_slots:
            y = self._seat(canvas, machine, PASSENGER, None, y)
        y = self._fittings(canvas, machine, y)
        weapons = [station.weapon for station in design.stations if station.weapon]
        fitted = any(each.provisional for each in weapons) or any(
            part.provisional for part in design.components
        )
        if fitted or any(map(self._star, _NUMBERS)):
            y = paragraph(canvas, PROVISIONAL, _LEFT, y, _INNER, 14, Tone.MUTED)
        return y

    def _seat(self, canvas: Canvas, machine: Machine, place: str, rider: Creature | None, y: float) -> float:
        rect, right = FRect(_LEFT - 5, y, _INNER + 10, 44), _LEFT + _INNER
        if rider and rider.name == self.state.turn.creature:
            canvas.box(rect, mix(self.view.colour(rider), INK, 0.72), radius=5)
        cover, role = cover_at(machine, place), terms.place_name(machine.design, place)
        shield = ("cover-none", "cover-half", "cover-three-quarters", "cover-total")[cover]
        label = ("No cover", "Half", "¾ cover", "Total")[cover] + " cover" * (cover in (1, 3))
        if rider and canvas.width(rider.name, 15, True) + canvas.width(label, 14) > _INNER - 66:
            label = ""
        edge = canvas.text(label, (right, y + 12), 14, TEXT if cover else MUTED, anchor="midright").left
        canvas.icon(shield, (edge - 10, y + 12), 15, TEXT if cover else MUTED)
        if rider is None:
            canvas.box((_LEFT, y + 4, 36, 36), PANEL, mix(MUTED, PANEL, 0.5))
            canvas.text("Empty", (_LEFT + 44, y + 12), 15, MUTED, bold=True)
            canvas.text(role, (_LEFT + 44, y + 32), 14, MUTED, most=_INNER - 44)
            return y + 46
        conditions = self.state.conditions(rider)
        face = unit_art.portrait(rider, self.view.colour(rider), canvas.px(36))
        canvas.image(shapes.faded(face, 110) if conditions else face, (_LEFT + 18, y + 22))
        if conditions:
            canvas.icon(unit_art.icon_for(conditions[0], "warning"), (_LEFT + 18, y + 22), 22, WOBBLE)
        if place == HELM and machine.is_rig:
            role = f"Helm, control {signed(control_modifier(self.state, rider))}"
        canvas.text(rider.name, (_LEFT + 44, y + 12), 15, bold=True, most=edge - _LEFT - 66)
        edge = canvas.text(f"{rider.hp} HP", (right, y + 32), 14, MUTED, anchor="midright").left
        canvas.text(role, (_LEFT + 44, y + 32), 14, MUTED, most=edge - _LEFT - 48)
        numbers = f"{rider.name}: AC {rider.ac}, HP {rider.hp}/{rider.max_hp}, {terms.COVERS[cover]}"
        tip = ". ".join([numbers, *map(terms.label, conditions)]) + "."
        canvas.spot(Spot(f"rider:{rider.name}", rect, tip=tip, about=rider))
        return y + 46

    def _fittings(self, canvas: Canvas, machine: Machine, y: float) -> float:
        design = machine.design
        items = [
            (unit_art.icon_for(part.id), part.name, terms.component_summary(part))
            for part in design.components
            if not (part.station and part.station.weapon)
        ]
        if design.slam:
            largest = design.slam.largest.name.title()
            items.append(
                ("ram", design.slam.name, f"{largest} or smaller: DC {design.slam.dc}, {design.slam.damage}")
            )
        armed = [(station, station.weapon) for station in design.stations if station.weapon]
        if not (items or armed):
            return y
        slots = f"{design.slots_used}/{design.slots} slots" if design.kind is Kind.RIG else ""
        heading(canvas, "Components" if slots else "Weapons", _LEFT, y + 13, _INNER, slots)
        y += 28
        for station, weapon in armed:
            firer = next((rider for rider in self.state.riders(machine) if rider.place == station.id), None)
            summary = terms.weapon_summary(weapon, firer.stats.proficiency_bonus if firer else None)
            y = _item(canvas, y, unit_art.icon_for(station.kind, "shoot"), weapon.name, summary)
            y = _readiness(canvas, y, machine, station.id, weapon)
        for icon, name, summary in items:
            y = _item(canvas, y, icon, name, summary)
        return y

    def _creature(self, canvas: Canvas, creature: Creature, y: float) -> float:
        stats = creature.stats
        if stats.attacks:
            several = f"{stats.attacks_per_action} an action" if stats.attacks_per_action > 1 else ""
            heading(canvas, "Attacks", _LEFT, y + 13, _INNER, several)
            y += 28
        for weapon in stats.attacks:
            y = _item(
                canvas,
                y,
                "shoot" if weapon.range else "attack",
                sentence(weapon.name),
                terms.weapon_summary(weapon),
            )
        for icon, name, values in (
            ("person", "Proficient", stats.proficiencies),
            ("fix", "Carries", stats.carries),
            ("cover-half", "Resists", stats.defences.resistances),
            ("cover-total", "Immune to", stats.defences.immunities),
            ("cover-total", "Immune to conditions", stats.defences.condition_immunities),
            ("warning", "Vulnerable to", stats.defences.vulnerabilities),
        ):
            if values:
                said = (PROFICIENCIES.get(value) or terms.label(value) for value in values)
                y = _item(canvas, y, icon, name, ", ".join(sorted(said)).lower())
        if stats.left_out:
            heading(canvas, "Left out on import", _LEFT, y + 13, _INNER)
            y = draw_notes(canvas, stats.left_out, _LEFT, y + 28, _INNER)
        return y


def _draw_name(canvas: Canvas, name: str) -> None:
    """As large as fits, or else on two lines."""
    if size := next((size for size in (26, 22, 18, 16) if canvas.width(name, size, True) <= _NAME), None):
        canvas.text(name, (_LEFT, 29), size, bold=True)
        return
    cut = typesetting.fitting(name, _NAME, lambda text: canvas.width(text, 14, True))
    first = name[:cut].rpartition(" ")[0] or name[:cut]
    for y, text in ((20, first), (37, name[len(first) :].strip())):
        canvas.text(text, (_LEFT, y), 14, bold=True, most=_NAME + 2)


def _item(canvas: Canvas, y: float, icon: str, name: str, summary: str, ink: Colour = TEXT) -> float:
    canvas.box((_LEFT, y + 3, 34, 34), mix(RAISED, TEXT, 0.06), radius=5)
    canvas.icon(icon, (_LEFT + 17, y + 20), 22, ink)
    canvas.text(
        name,
        (_LEFT + 43, y + 10),
        15 if canvas.width(name, 15, True) < _INNER - 43 else 14,
        ink,
        bold=True,
        most=_INNER - 40,
    )
    return paragraph(canvas, summary, _LEFT + 43, y + 19, _INNER - 40, 14, Tone.MUTED) + 7


def _readiness(canvas: Canvas, y: float, machine: Machine, station: str, weapon: Weapon) -> float:
    """A weapon's heat, load, shots or damage."""
    now, x = machine.station_state(station), _LEFT + 43
    if weapon.overheats:
        meter(canvas, (x, y + 1, 66, 8), 6 if now.cooling else now.streak, 6, SKID, tick=1)
        x += 74
    said = terms.readiness(weapon, now)
    if not said:
        return y
    canvas.text(
        said,
        (x, y + 4),
        14,
        WOBBLE if now.damaged or now.cooling else TEXT,
        bold=True,
        most=_LEFT + _INNER - x,
    )
    return y + 20
