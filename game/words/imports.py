"""What an import brought in, for the window and the command line alike."""

from collections.abc import Iterator
from dataclasses import astuple

from game.rules.units.stats import Ability, StatBlock
from game.words import terms
from game.words.text import listed, plural

Outcome = list[tuple[str, str | None]]
"""Each creature's name, and the name that it was kept under, or None if the garage already had it."""


def numbers(stats: StatBlock) -> Iterator[str]:
    """A line for each part of a stat block, as `subject: text`."""
    yield f"Body: {stats.size.name.title()}, AC {stats.ac}, {stats.hp} HP, {stats.speed} ft"
    scores = zip(Ability, astuple(stats.abilities), strict=True)
    yield f"Scores: {', '.join(f'{ability.upper()} {score}' for ability, score in scores)}"
    if stats.saves:
        saves = ", ".join(ability.upper() for ability in Ability if ability in stats.saves)
        yield f"Saves: {saves} add {stats.proficiency_bonus}"
    yield from (f"{weapon.name}: {terms.weapon_summary(weapon)}" for weapon in stats.attacks)
    if stats.attacks_per_action > 1 or not stats.attacks:
        yield f"Attacks: {f'{stats.attacks_per_action} an action' if stats.attacks else 'none'}"
    defences = stats.defences
    for subject, values in (
        ("Resists", sorted(defences.resistances)),
        ("Immune to", [*sorted(defences.immunities), *sorted(defences.condition_immunities)]),
        ("Vulnerable to", sorted(defences.vulnerabilities)),
    ):
        if values:
            yield f"{subject}: {', '.join(values)}"


def outcome_lines(outcome: Outcome) -> Iterator[str]:
    kept = [name for _, name in outcome if name]
    yield f"Kept {plural(len(kept), 'creature')}{f': {some(kept)}' if kept else ''}."
    if renamed := [f"{old} as {new}" for old, new in outcome if new and new != old]:
        yield f"Numbered, since the name was taken: {some(renamed)}."
    if known := [old for old, new in outcome if new is None]:
        yield f"Already in your garage: {some(known)}."


def some(names: list[str]) -> str:
    """A list of names, cut short if it is long."""
    return listed(names if len(names) <= 6 else [*names[:5], f"{len(names) - 5:,} more"])
