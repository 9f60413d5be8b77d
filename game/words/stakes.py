"""The part of a card that says what one unit risks, as the one who is choosing sees it."""

from dataclasses import replace
from math import isclose

from game.rules.combat.hits import can_be_hurt
from game.rules.events import Mishap
from game.rules.powers.payloads import is_loose
from game.rules.rolls.odds import Stake, chance
from game.rules.state import State
from game.rules.units.stats import Ability
from game.rules.units.unit import Creature, Machine, Unit, are_friends
from game.words.card import Section, Slice, mishap_bar
from game.words.knowing import Knows
from game.words.powers import affliction_name
from game.words.rolls import formula
from game.words.text import Tone, listed, percent, unit_name

_OVERTURNED = "Overturned"


def is_own(state: State, chooser: Creature | None, unit: Unit) -> bool:
    """Whether harm to a unit is harm to whoever is choosing. The game master is None, and owns nothing."""
    if chooser is None:
        return False
    is_boarded = unit.name == chooser.aboard and (unit.side is None or chooser.is_at_helm)
    return are_friends(unit, chooser) or is_boarded or unit.name == chooser.name


def harm_bar(harm: str, escape: str, share: float, is_feared: bool) -> list[Slice]:
    if is_feared:
        return [Slice(escape, 1 - share, Tone.GOOD), Slice(harm, share, Tone.BAD, hatch=2)]
    return [Slice(harm, share, Tone.GOOD), Slice(escape, 1 - share, Tone.MUTED)]


def stake_section(state: State, stake: Stake, chooser: Creature | None, rammer: Machine | None) -> Section:
    """`rammer` is the machine whose drive it is, if it is one. With nothing at risk there are no rows."""
    unit = state.unit(stake.unit)
    rams = rammer is not None and rammer.name == unit.name
    machine = unit if isinstance(unit, Machine) else None
    section = Section(unit_name(unit), is_own=is_own(state, chooser, unit))
    rows = section.rows
    # The mark is a warning, so it is not for what does a friend good.
    is_a_boon = stake.healed is not None or any(
        each.effect and share >= 1 for each, share in stake.afflictions
    )
    if is_a_boon and not (stake.damage or stake.save):
        section.is_own = False
    if machine:
        section.bar = _upset_bar(stake, section.is_own)
    if stake.save:
        rows.append((f"{(stake.save.ability or Ability.DEX).upper()} save", formula(stake.save)))
        if section.bar and not stake.save.fails:
            rows.append(("Saves", percent(chance(stake.save))))
        elif not stake.save.fails:
            section.bar = harm_bar("Fails", "Saves", 1 - chance(stake.save), section.is_own)
    if (stake.dice or stake.damage) and can_be_hurt(unit):
        dice = " + ".join(map(str, stake.dice))
        if rams and machine:
            dice = f"{'¼' if machine.design.halves_self_damage else '½'} of {dice}"
        if rammer and rammer.design.spikes and not rams:
            rows.append(("Spikes, if it fails", str(rammer.design.spikes)))
            dice += ", spikes"
        rows.append((f"Damage, {dice}" if dice else "Damage", f"mean {stake.damage:.1f}"))
        if machine and machine.damage_threshold:
            is_a_wreck = machine.is_rig and not machine.hp
            name = "Wreck point" if is_a_wreck else f"Meets threshold {machine.damage_threshold}"
            _add_harm(section, name, stake.hurt)
    elif rams and machine and machine.is_rig:
        rows.append(("Self-damage", "None: it is the larger"))
    is_summed = not _is_only_by_rollover(stake)
    for name, share in (
        ("Knocked prone", 0 if machine else stake.floored),
        ("Breaks down" if machine else "Goes down", stake.felled),
        ("Malfunction", stake.malfunction),
        ("Wobbles or skids", stake.mishaps[Mishap.WOBBLE] + stake.mishaps[Mishap.SKID] if is_summed else 0),
    ):
        if share > 0:
            _add_harm(section, name, share)
    for payload, share in stake.afflictions:
        if not payload.save and share >= 1 and payload.effect:
            rows.append(("Gains", payload.effect.name))
        else:
            is_overboard = payload.push and unit.aboard and is_loose(state, state.creature(unit.name))
            _add_harm(section, "Goes overboard" if is_overboard else affliction_name(payload), share)
    if stake.healed is not None:
        rows.append((f"Healed, at {unit.hp}/{unit.max_hp} HP", f"mean {stake.healed:.1f}"))
    if machine and is_summed:
        rows.append(("Overturned by", _upsets(stake, machine)))
    return section


def bare_stake_section(state: State, stake: Stake, chooser: Creature | None, knows: Knows) -> Section:
    """With no chances, where they would tell a stranger's numbers."""
    unit = state.unit(stake.unit)
    section = Section(unit_name(unit), is_own=is_own(state, chooser, unit))
    dice = " + ".join(map(str, stake.dice))
    if knows(unit.side) or not (stake.save or dice):
        section.rows.append(("At risk", ""))
    elif stake.save:
        section.rows.append((f"{(stake.save.ability or Ability.DEX).upper()} save", dice))
    else:
        section.rows.append(("Damage", dice))
    return section


def _add_harm(section: Section, label: str, share: float) -> None:
    section.rows.append((label, percent(share)))
    if share > 0:
        section.tones[label] = Tone.BAD if section.is_own else Tone.GOOD


def _is_only_by_rollover(stake: Stake) -> bool:
    return isclose(stake.overturned, stake.mishaps[Mishap.ROLLOVER], abs_tol=1e-12)


def _upset_bar(stake: Stake, is_feared: bool) -> list[Slice]:
    """It has the one figure for being overturned. A failed save and a mishap can come together."""
    if not _is_only_by_rollover(stake):
        return harm_bar(_OVERTURNED, "Upright", stake.overturned, is_feared)
    if stake.mishaps[Mishap.NONE] >= 1:
        return []
    clean, wobble, skid, rollover = mishap_bar(stake.mishaps)
    clean, rollover = replace(clean, label="Steady"), replace(rollover, label=_OVERTURNED)
    if is_feared:
        return [clean, wobble, skid, rollover]
    wanted = (replace(each, tone=Tone.GOOD) for each in (rollover, skid, wobble))
    return [*wanted, replace(clean, tone=Tone.MUTED)]


def _upsets(stake: Stake, machine: Machine) -> str:
    """Each way in which it could be overturned."""
    by_the_hit = stake.mishaps[Mishap.ROLLOVER] > 0 or stake.malfunction > 0 or not stake.floored
    ways = ["failed save"] if stake.floored else []
    return listed([*ways, *(["rollover" if machine.is_rig else "Rolled"] if by_the_hit else [])], "or")
