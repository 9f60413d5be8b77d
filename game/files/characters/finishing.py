"""A filled sheet as a creature."""

from dataclasses import astuple, replace

from game import limits
from game.files.bestiary.values import shortened
from game.files.characters import talents, weapons
from game.files.characters.classes import added
from game.files.characters.sheet import Sheet, Terms, total
from game.files.content.powers import Keys
from game.files.content.ready_creatures import ReadyCreature
from game.files.content.statblocks import StatsEntry
from game.rules.units.stat_block import BASE_DC, StatBlock
from game.rules.units.stats import Ability


def character(sheet: Sheet) -> ReadyCreature:
    keys = {"attacks": weapons.attacks(sheet), "attacks_per_action": weapons.attacks_per_action(sheet)}
    stats = stat_block(sheet, keys | {"death_saves": True})
    return ReadyCreature(sheet.name, stats, workings=workings(sheet))


def stat_block(sheet: Sheet, more: Keys) -> StatBlock:
    slots = added(sheet.slots, sheet.pact_slots)
    casting = _casting(sheet, has_slots=bool(slots))
    powers = talents.powers(sheet)
    keys = {
        "ac": total(sheet.ac),
        "hp": max(1, total(sheet.hp)),
        **dict(zip(Ability, astuple(sheet.abilities), strict=True)),
        "level": sheet.level,
        "proficiency_bonus": sheet.proficiency_bonus,
        "slots": slots,
        "pact_slots": added(sheet.pact_slots, ()),
        "left_out": within_limits(sheet.notes),
    }
    return replace(StatsEntry.read(keys | casting | sheet.keys | more).stat_block(), powers=tuple(powers))


def within_limits(notes: list[str]) -> list[str]:
    notes = [shortened(note.strip(), limits.TEXT_LENGTH) for note in dict.fromkeys(notes)]
    if len(notes) <= limits.POWERS:
        return notes
    rest = ", ".join(note.partition(":")[0] for note in notes[limits.POWERS - 1 :])
    return [*notes[: limits.POWERS - 1], shortened(f"More: {rest}", limits.TEXT_LENGTH)]


def workings(sheet: Sheet) -> tuple[str, ...]:
    classes = ", ".join(f"{each.id.replace('-', ' ').title()} {each.level}" for each in sheet.classes)
    lines = {
        "Class": classes,
        f"AC {total(sheet.ac)}": _sum(sheet.ac),
        f"{total(sheet.hp)} HP": _sum(sheet.hp),
    }
    return tuple(f"{subject}: {text}" for subject, text in lines.items() if text)


def _sum(terms: Terms) -> str:
    return ", ".join(
        f"{name} {amount:{'+' if place else ''}}" for place, (name, amount) in enumerate(terms) if amount
    )


def _casting(sheet: Sheet, has_slots: bool) -> Keys:
    """It settles the sheet's `spell_ability`: that of the highest casting class, or else of a spell."""
    spells = [each for each in sheet.talents if each.level is not None]
    casters = sorted((each for each in sheet.classes if each.progression), key=lambda each: -each.level)
    abilities = [sheet.spell_ability, *(each.ability for each in casters), *(each.ability for each in spells)]
    sheet.spell_ability = next(filter(None, abilities), None) if spells or has_slots else None
    if sheet.spell_ability is None:
        return {}
    modifier = sheet.modifier(sheet.spell_ability)
    return {
        "spell_modifier": modifier,
        "spell_dc": BASE_DC + sheet.proficiency_bonus + modifier + sheet.spell_dc_bonus,
        "spell_attack": sheet.proficiency_bonus + modifier + sheet.spell_attack_bonus,
    }
