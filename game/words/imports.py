"""What an import brought in, for the window and the command line alike."""

from collections.abc import Iterator
from dataclasses import astuple
from typing import NamedTuple

from game.rules.units.stat_block import StatBlock
from game.rules.units.stats import Ability
from game.words import terms
from game.words.powers import attack_summary, multiattack_text, power_summary, price_text
from game.words.text import listed, plural, signed


class Kept(NamedTuple):
    given: str
    """The creature's own name."""
    name: str | None
    """The one that it was kept under, or None if the garage already had it."""
    is_update: bool = False


Outcome = list[Kept]


def numbers(stats: StatBlock) -> Iterator[str]:
    """A line for each part of a stat block, as `subject: text`."""
    speeds = [
        f"{stats.speed} ft",
        *(f"{gait} {feet} ft" for gait, feet in (("fly", stats.fly), ("swim", stats.swim)) if feet),
    ]
    yield f"Body: {stats.size.name.title()}, AC {stats.ac}, {stats.hp} HP, {', '.join(speeds)}"
    scores = zip(Ability, astuple(stats.abilities), strict=True)
    yield f"Scores: {', '.join(f'{ability.upper()} {score}' for ability, score in scores)}"
    if stats.saves:
        saves = ", ".join(ability.upper() for ability in Ability if ability in stats.saves)
        yield f"Saves: {saves} add {stats.proficiency_bonus}"
    if stats.save_bonus:
        yield f"Every save: {signed(stats.save_bonus)}"
    if stats.proficiencies:
        trained = (terms.PROFICIENCIES[each] for each in sorted(stats.proficiencies))
        yield f"Proficient with: {', '.join(trained)}"
    if stats.skills:
        yield f"Skills: {', '.join(f'{terms.label(skill)} {signed(bonus)}' for skill, bonus in stats.skills)}"
    yield from (f"{weapon.name}: {attack_summary(weapon)}" for weapon in stats.attacks)
    if multiattack_text(stats) or not stats.attacks:
        yield f"Attacks: {multiattack_text(stats) or 'none'}"
    if stats.is_a_caster:
        slots = f", slots {'/'.join(map(str, stats.slots))}" if stats.slots else ""
        yield f"Spells: DC {stats.casting_dc}, {signed(stats.casting_attack)} to hit{slots}"
    for power in stats.powers:
        ruling = "" if power.is_played else "for the game master to rule on"
        summary = " · ".join(filter(None, [power_summary(stats, power), ruling]))
        yield f"{power.name}: {price_text(power)} · {summary}"
    defences = stats.defences
    for subject, values in (
        ("Resists", sorted(defences.resistances)),
        ("Immune to", [*sorted(defences.immunities), *sorted(defences.condition_immunities)]),
        ("Resists nonmagical", sorted(defences.nonmagical_resistances)),
        ("Immune to nonmagical", sorted(defences.nonmagical_immunities)),
        ("Vulnerable to", sorted(defences.vulnerabilities)),
    ):
        if values:
            yield f"{subject}: {', '.join(values)}"


def outcome_lines(outcome: Outcome) -> Iterator[str]:
    kept = [each.name for each in outcome if each.name and not each.is_update]
    updated = [each.name for each in outcome if each.name and each.is_update]
    if kept or not updated:
        yield f"Kept {plural(len(kept), 'creature')}{f': {some(kept)}' if kept else ''}."
    if updated:
        yield f"Updated {some(updated)}. A copy of what the garage had is in replaced/, in your data folder."
    if renamed := [
        f"{old} as {new}" for old, new, is_update in outcome if new and new != old and not is_update
    ]:
        yield f"Numbered, since the name was taken: {some(renamed)}."
    if known := [each.given for each in outcome if each.name is None]:
        yield f"Already in your garage: {some(known)}."


def some(names: list[str]) -> str:
    """A list of names, cut short if it is long."""
    return listed(names if len(names) <= 6 else [*names[:5], f"{len(names) - 5:,} more"])
