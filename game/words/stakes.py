"""The part of a card that says what one unit risks."""

from game.rules.combat.hits import can_be_hurt
from game.rules.events import Mishap
from game.rules.rolls.odds import Stake, chance
from game.rules.state import State
from game.rules.units.stats import Ability
from game.rules.units.unit import Machine
from game.words.card import Section, mishap_bar
from game.words.rolls import formula
from game.words.text import Name, percent


def stake_section(state: State, stake: Stake, rammer: Machine | None, saves_with: Ability) -> Section:
    """`rammer` is the machine whose drive it is, if it is one. With nothing at risk there are no rows."""
    unit = state.unit(stake.unit)
    own = rammer is not None and rammer.name == unit.name
    machine = unit if isinstance(unit, Machine) else None
    section = Section(Name(unit.name, unit.side))
    rows = section.rows
    if stake.save:
        rows.append((f"{saves_with.upper()} save", formula(stake.save)))
        if not stake.save.fails:
            rows.append(("Saves", percent(chance(stake.save))))
    if (stake.dice or stake.damage) and can_be_hurt(unit):
        dice = " + ".join(map(str, stake.dice))
        if own and machine:
            dice = f"{'¼' if machine.design.halves_self_damage else '½'} of {dice}"
        if rammer and rammer.design.spikes and not own:
            rows.append(("Spikes, if it fails", str(rammer.design.spikes)))
            dice += ", spikes"
        rows.append((f"Damage, {dice}" if dice else "Damage", f"mean {stake.damage:.1f}"))
        if machine and machine.damage_threshold:
            name = (
                "Wreck point"
                if machine.is_rig and not machine.hp
                else f"Meets threshold {machine.damage_threshold}"
            )
            rows.append((name, percent(stake.hurt)))
    elif own and machine and machine.is_rig:
        rows.append(("Self-damage", "None: it is the larger"))
    for name, share in (
        ("Overturned", stake.overturned) if machine else ("Knocked prone", stake.floored),
        ("Breaks down" if machine else "Goes down", stake.felled),
        ("Malfunction", stake.malfunction),
    ):
        if share > 0:
            rows.append((name, percent(share)))
    if stake.mishaps[Mishap.NONE] < 1:
        section.bar = mishap_bar(stake.mishaps)
    return section
