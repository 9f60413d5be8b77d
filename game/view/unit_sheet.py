"""All that is known of one machine or creature, as rows."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.files.images import likenesses
from game.rules.driving.control import control_modifier
from game.rules.powers.reserves import open_levels
from game.rules.space.cover import cover_at
from game.rules.state import State
from game.rules.units.designs import HELM, PASSENGER
from game.rules.units.stats import Ability, Condition, Cover
from game.rules.units.unit import Creature, Machine, Unit
from game.view.power_offers import icon_of
from game.view.scene import Health, Hull, machine_look
from game.words import terms
from game.words.card import PROVISIONAL
from game.words.discretion import is_a_strangers
from game.words.knowing import Knows
from game.words.powers import (
    active_summary,
    attack_summary,
    effect_tone,
    multiattack_text,
    power_summary,
    price_text,
    readied_text,
    slots_text,
    tally_text,
)
from game.words.rulings import favour_text
from game.words.terms import PROFICIENCIES
from game.words.text import Tone, sentence, signed

_NUMBERS = ("speed", "hp", "ac", "damage_threshold", "mishap_threshold", "malfunction_score")
"""Those of a machine's that the sheet shows, and so may star."""
_MOST_HEAT = 6


class KeyNumber(NamedTuple):
    value: str
    name: str
    qualifier: str = ""


class Heading(NamedTuple):
    title: str
    note: str = ""


class FeatureRow(NamedTuple):
    icon: str
    name: str
    summary: str
    tone: Tone = Tone.PLAIN
    stand_in: str = "component"
    """The icon for where there is none of its own."""


class Readiness(NamedTuple):
    """A weapon's load, shots or damage."""

    text: str
    is_out_of_use: bool
    heat: tuple[int, int] | None
    """Out of the most that it can have."""


class Rider(NamedTuple):
    name: str
    side: str | None
    portrait: str | None
    hp: int
    condition: Condition | None
    is_acting: bool
    tip: str


class Berth(NamedTuple):
    """A place aboard."""

    role: str
    cover: Cover
    rider: Rider | None = None


class Footnote(NamedTuple):
    text: str


class ImportNotes(NamedTuple):
    notes: tuple[str, ...]


SheetRow = Heading | FeatureRow | Readiness | Berth | Footnote | ImportNotes


class UnitSheet(NamedTuple):
    name: str
    side: str | None
    art: tuple[Hull, str] | str | None
    """A machine's hull and look, or a creature's portrait."""
    kind: str
    speed: str
    health: Health
    hp_star: str
    figures: tuple[KeyNumber, ...]
    rows: tuple[SheetRow, ...]


def unit_sheet(state: State, unit: Unit, knows: Knows) -> UnitSheet:
    sheet, health = partial(UnitSheet, unit.name, unit.side), Health(unit.hp, unit.max_hp, unit.temp_hp)
    if isinstance(unit, Creature):
        figures = (
            KeyNumber(str(unit.ac), "AC"),
            KeyNumber(signed(unit.abilities.modifier(Ability.DEX)), "DEX"),
            KeyNumber(signed(unit.stats.proficiency_bonus), "Prof.", "bonus"),
        )
        rows = (*_circumstances(state, unit, knows), *_creature_rows(unit))
        speed = f"{unit.speed} ft {'flying' if unit.is_aloft else 'speed'}"
        return sheet(unit.stats.portrait, unit.size.name.title(), speed, health, "", figures, rows)
    design, span = unit.design, unit.size.span
    speed = f"{design.speed} ft{terms.star(design, 'speed')} {'a segment' if unit.is_rig else 'speed'}"
    return sheet(
        (Hull.of(design), machine_look(unit)),
        f"{design.name} · {span}×{span}",
        speed if design.speed else "Immobile",
        health,
        terms.star(design, "hp"),
        _machine_figures(unit),
        (
            *_circumstances(state, unit, knows),
            *_wear(state, unit),
            *_berths(state, unit),
            *_fittings(state, unit),
        ),
    )


def _machine_figures(machine: Machine) -> tuple[KeyNumber, ...]:
    design = machine.design

    def starred(number: int | None, key: str) -> str:
        return f"{number if number or machine.is_rig else '–'}{terms.star(design, key)}"

    return (
        KeyNumber(starred(machine.ac, "ac"), "AC"),
        KeyNumber(starred(machine.damage_threshold, "damage_threshold"), "Damage", "threshold"),
        KeyNumber(starred(design.mishap_threshold, "mishap_threshold"), "Mishap", "threshold")
        if machine.is_rig
        else KeyNumber(starred(design.malfunction_score, "malfunction_score"), "Malfunction", "score"),
    )


def _circumstances(state: State, unit: Unit, knows: Knows) -> Iterator[SheetRow]:
    if lost := likenesses.absence(likenesses.key_of(unit)):
        yield FeatureRow("warning", "Picture lost", lost, Tone.WARNING)
    for holder in (unit, *state.riders(unit)):
        for favour in holder.favours:
            yield FeatureRow("dice", holder.name, sentence(favour_text(favour)) + ".", Tone.STRONG)
    for condition in state.conditions(unit):
        name = terms.label(condition)
        if isinstance(unit, Machine) and unit.ruptures > 1 and condition is Condition.RUPTURED_ARMOR:
            name += f" ×{unit.ruptures}"
        yield FeatureRow(
            condition, name, terms.condition_effect(condition, state.rules), Tone.WARNING, "warning"
        )
    for active in unit.effects:
        if is_a_strangers(state, active, knows):
            active = replace(active, effect=replace(active.effect, escape_dc=0))
        yield FeatureRow(
            "power", active.effect.name, active_summary(state, active), effect_tone(state, unit, active)
        )
    if isinstance(unit, Creature):
        yield from _preoccupations(state, unit)


def _preoccupations(state: State, creature: Creature) -> Iterator[SheetRow]:
    if creature.is_dying:
        yield FeatureRow(
            "stable",
            "Death saves",
            sentence(tally_text(creature.death_passes, creature.death_failures)),
            Tone.BAD,
        )
    if creature.temp_hp:
        yield FeatureRow("heart", f"{creature.temp_hp} temporary HP", "They are lost first.", Tone.GOOD)
    if creature.concentration:
        yield FeatureRow(
            "concentration", "Concentrating", f"On {creature.concentration}. Damage calls for a CON save."
        )
    if creature.readied:
        yield FeatureRow(
            "ready", "Ready", sentence(readied_text(state, creature, creature.readied)), Tone.STRONG
        )
    if creature.reacted:
        yield FeatureRow("clock", "Reaction spent", "Until its next turn.", Tone.MUTED)


def _wear(state: State, machine: Machine) -> Iterator[SheetRow]:
    design = machine.design
    if machine.wreck_points and not machine.is_destroyed:
        points = f"{machine.wreck_points} of {state.rules.wreck_limit} wreck points"
        yield FeatureRow("wreck-point", points, "The last one destroys it.", Tone.BAD)
    if state.is_overloaded(machine):
        yield FeatureRow("overloaded", "Overloaded", "The bonus action buys no segment.", Tone.WARNING)
    if machine.fuel is not None and design.tank and design.mileage:
        gallons = f"{round(machine.fuel, 2):g} of {design.tank:g} gallons"
        yield FeatureRow("fuel", gallons, f"{design.mileage:g} mi a gallon")


def _berths(state: State, machine: Machine) -> Iterator[SheetRow]:
    design, riders = machine.design, state.riders(machine)
    loose = [rider for rider in riders if design.station(rider.place) is None]
    yield Heading("Stations", f"crew {len(riders) - len(loose)}/{design.crew_slots}")
    for station in design.stations:
        seated = [_berth(state, machine, station.id, rider) for rider in riders if rider.place == station.id]
        yield from seated or [_berth(state, machine, station.id, None)]
    yield from (_berth(state, machine, rider.place, rider) for rider in loose)
    if not loose and design.passenger_slots:
        yield _berth(state, machine, PASSENGER, None)


def _berth(state: State, machine: Machine, place: str, rider: Creature | None) -> Berth:
    cover, role = cover_at(machine, place), terms.place_name(machine.design, place)
    if rider is None:
        return Berth(role, cover)
    if place == HELM and machine.is_rig:
        role = f"Helm, control {signed(control_modifier(state, rider))}"
    conditions, is_acting = state.conditions(rider), rider.name == state.turn.creature
    numbers = f"{rider.name}: AC {rider.ac}, HP {rider.hp}/{rider.max_hp}, {terms.COVERS[cover]}"
    tip, worst = ". ".join([numbers, *map(terms.label, conditions)]) + ".", next(iter(conditions), None)
    return Berth(
        role, cover, Rider(rider.name, rider.side, rider.stats.portrait, rider.hp, worst, is_acting, tip)
    )


def _fittings(state: State, machine: Machine) -> Iterator[SheetRow]:
    design, rows = machine.design, list[SheetRow]()
    weapons = [(station, station.weapon) for station in design.stations if station.weapon]
    for station, weapon in weapons:
        firer = next((rider for rider in state.riders(machine) if rider.place == station.id), None)
        summary = terms.weapon_summary(weapon, firer.stats.proficiency_bonus if firer else None)
        now = machine.station_state(station.id)
        heat = (_MOST_HEAT if now.cooling else now.streak, _MOST_HEAT) if weapon.overheats else None
        rows.append(FeatureRow(station.kind, weapon.name, summary, stand_in="shoot"))
        rows.append(Readiness(terms.readiness(weapon, now), now.damaged or now.cooling > 0, heat))
    unarmed = (part for part in design.components if not (part.station and part.station.weapon))
    rows += [FeatureRow(part.id, part.name, terms.component_summary(part)) for part in unarmed]
    if slam := design.slam:
        rows.append(
            FeatureRow(
                "ram", slam.name, f"{slam.largest.name.title()} or smaller: DC {slam.dc}, {slam.damage}"
            )
        )
    if rows:
        yield (
            Heading("Components", f"{design.slots_used}/{design.slots} slots")
            if machine.is_rig
            else Heading("Weapons")
        )
    yield from rows
    is_fitted = any(weapon.provisional for _, weapon in weapons) or any(
        part.provisional for part in design.components
    )
    if is_fitted or any(terms.star(design, key) for key in _NUMBERS):
        yield Footnote(PROVISIONAL)


def _creature_rows(creature: Creature) -> Iterator[SheetRow]:
    stats = creature.stats
    if stats.attacks:
        yield Heading("Attacks", "" if stats.multiattack else multiattack_text(stats))
    if stats.multiattack:
        yield FeatureRow("attack", "Multiattack", multiattack_text(stats))
    for weapon in stats.attacks:
        yield FeatureRow("shoot" if weapon.range else "attack", sentence(weapon.name), attack_summary(weapon))
    if stats.powers:
        yield Heading("Powers", f"DC {stats.casting_dc}" if stats.is_a_caster else "")
    if any(stats.slots):
        yield FeatureRow("power", "Slots", slots_text(creature))
    for power in stats.powers:
        told = (price_text(power, creature), power_summary(stats, power), power.text)
        tone = Tone.PLAIN if open_levels(creature, power) else Tone.MUTED
        yield FeatureRow(icon_of(power), power.name, ". ".join(filter(None, told)), tone)
    if stats.fly or stats.swim:
        gaits = (("walks", stats.speed), ("flies", stats.fly), ("swims", stats.swim))
        yield FeatureRow(
            "wings" if stats.fly else "walk",
            "Speeds",
            ", ".join(f"{gait} {feet} ft" for gait, feet in gaits if feet),
        )
    if stats.skills:
        yield FeatureRow(
            "dice",
            "Skills",
            ", ".join(f"{terms.label(skill).lower()} {signed(bonus)}" for skill, bonus in stats.skills),
        )
    for icon, name, values in (
        ("person", "Proficient", stats.proficiencies),
        ("fix", "Carries", stats.carries),
        ("cover-half", "Resists", stats.defences.resistances),
        ("cover-total", "Immune to", stats.defences.immunities),
        ("cover-half", "Resists nonmagical", stats.defences.nonmagical_resistances),
        ("cover-total", "Immune to nonmagical", stats.defences.nonmagical_immunities),
        ("cover-total", "Immune to conditions", stats.defences.condition_immunities),
        ("warning", "Vulnerable to", stats.defences.vulnerabilities),
    ):
        if values:
            said = (PROFICIENCIES.get(value) or terms.label(value) for value in values)
            yield FeatureRow(icon, name, ", ".join(sorted(said)).lower())
    if stats.left_out:
        yield from (Heading("Left out on import"), ImportNotes(stats.left_out))
