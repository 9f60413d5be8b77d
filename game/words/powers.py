"""Powers and effects in words, made from their data."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from game.rules.combat.dying import DEATH_SAVES
from game.rules.options import station_of
from game.rules.powers.reserves import slots_left, uses_left
from game.rules.powers.strength import amount_of, most_targets, payload_of, weapon_of
from game.rules.powers.vocabulary import (
    CHOSEN_LAPSES,
    TESTS,
    ActiveEffect,
    Damage,
    Effect,
    Grant,
    Hazard,
    Lapse,
    Means,
    Modifier,
    Payload,
    Power,
    Provocation,
    Readied,
    Timing,
    When,
)
from game.rules.road.hazards import with_dc
from game.rules.rolls.dice import Boost
from game.rules.space.grid import SQUARE_FEET
from game.rules.state import State
from game.rules.units.stat_block import Routine, StatBlock, Weapon
from game.rules.units.unit import Creature, Unit
from game.words import terms
from game.words.text import Tone, listed, plural, sentence, signed

_ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}
COSTS = {
    Timing.ACTION: "action",
    Timing.BONUS: "bonus action",
    Timing.REACTION: "reaction",
    Timing.FREE: "free",
    Timing.ALWAYS: "always",
}
_WHEN = {
    When.WEAPON: "with a weapon",
    When.MELEE: "in melee",
    When.ALLY_NEAR: "with an ally beside the target",
    When.OPENING: "with advantage or an ally beside the target",
    When.MAGIC: "against spells",
    When.STEERING: "at the helm",
    When.NOT_STEERING: "except at the helm",
    When.CONCENTRATING: "to concentrate",
}
_MOMENTS = {
    Provocation.IS_HIT: "when hit",
    Provocation.IS_HURT: "when hurt",
    Provocation.HITS: "on a hit",
    Provocation.SPELL: "when an enemy casts",
    Provocation.LEAVES_REACH: "when an enemy leaves its reach",
}
_UNTIL = {
    Lapse.USED: "it is used",
    Lapse.DAMAGED: "damaged",
    Lapse.ATTACKS: "it attacks or casts",
    Lapse.ATTACKED: "the next attack on it",
    Lapse.DOWNED: "it goes down",
}
_LAPSES = {
    Lapse.USED: "is used up",
    Lapse.DAMAGED: "ends with the damage",
    Lapse.TIME: "runs out",
    Lapse.SAVED: "is shaken off",
    Lapse.CONCENTRATION: "ends with the concentration",
    Lapse.ESCAPED: "is broken",
    Lapse.LET_GO: "is let go",
}
_GRANTS = {
    Grant.DASH: "Dash",
    Grant.DISENGAGE: "Disengage",
    Grant.DODGE: "Dodge",
    Grant.ACTION: "one more action",
}
_ROUNDS_A_MINUTE = 10


def ordinal(level: int) -> str:
    return _ORDINALS.get(level, f"{level}th")


def level_name(level: int) -> str:
    return f"{ordinal(level)} level" if level else "cantrip"


def damage_text(damage: Damage) -> str:
    return f"{damage.dice} {damage.type or ''}".strip()


def boost_text(boost: Boost | Modifier) -> str:
    """Such as: +1d4, or advantage and +2."""
    die = f"{'+' if boost.die > 0 else '−'}1d{abs(boost.die)}" if boost.die else ""
    return " and ".join(filter(None, [boost.edge, signed(boost.bonus) if boost.bonus else "", die]))


def _modifier_text(modifier: Modifier) -> str:
    ability = f"{modifier.ability.upper()} " if modifier.ability else ""
    rolls = listed([f"{roll}s" for roll in TESTS if roll in modifier.rolls])
    return (
        f"{boost_text(modifier)} on {ability}{rolls} {_WHEN[modifier.when] if modifier.when else ''}".strip()
    )


def effect_text(effect: Effect) -> str:
    """What it does, without how long. Empty for a mere name."""
    extra = ""
    if effect.extra:
        hits = "one hit a turn" if effect.once_a_turn else "hits"
        whose = "the user's hits on it" if effect.marks else hits
        when = _WHEN[effect.extra_when] if effect.extra_when else ""
        extra = f"+{damage_text(effect.extra)} on {whose} {when}"
    pace = {0: "speed 0", 50: "half speed", 200: "double speed"}.get(
        effect.speed_percent, f"{effect.speed_percent}% speed"
    )
    parts = [
        *(terms.condition_text(each) for each in sorted(effect.conditions)),
        *map(_modifier_text, effect.modifiers),
        effect.attacked_with and f"attacked with {effect.attacked_with}",
        effect.ac and f"{signed(effect.ac)} AC",
        effect.least_ac and f"AC at least {effect.least_ac}",
        effect.unarmored_ac and f"AC {effect.unarmored_ac} + DEX",
        effect.speed and f"{signed(effect.speed)} ft speed",
        effect.speed_percent != 100 and pace,
        effect.fly and f"flies {effect.fly} ft",
        effect.resistances and f"resists {listed(sorted(effect.resistances))}",
        effect.attacks and f"{plural(effect.attacks, 'more attack')} an action",
        extra.strip(),
        effect.ongoing and f"{damage_text(effect.ongoing)} each turn",
        effect.evasion and "half damage on a failed DEX save, and none on a made one",
        effect.no_reactions and "no reactions",
        effect.no_spells and "no spells",
        effect.no_healing and "cannot be healed",
    ]
    return ", ".join(str(part) for part in parts if part)


def span_text(rounds: int) -> str:
    minutes, left = divmod(rounds, _ROUNDS_A_MINUTE)
    if left or not minutes:
        return plural(rounds, "round") if rounds else "this turn"
    return plural(minutes, "minute") if minutes % 60 else plural(minutes // 60, "hour")


def _ends(effect: Effect) -> Iterator[str]:
    if until := [_UNTIL[each] for each in CHOSEN_LAPSES if each in effect.ends_on]:
        yield f"until {listed(until, 'or')}"
    if effect.save_ends:
        yield "a save each turn ends it"
    if effect.escape_dc:
        yield f"escape DC {effect.escape_dc}"


def effect_summary(effect: Effect) -> str:
    span = [span_text(effect.rounds)] if effect.rounds is not None else []
    return "; ".join(filter(None, [effect_text(effect), ", ".join([*span, *_ends(effect)])]))


def active_summary(state: State, active: ActiveEffect) -> str:
    """What an effect on a unit does, whose it is, and when it ends."""
    ends = list(_ends(active.effect))
    if active.last_round is not None:
        left = active.last_round - state.round
        ends.insert(0, f"{span_text(left)} left" if left > 0 else "ends this round")
    if active.needs_concentration:
        ends.append(f"while {active.source} concentrates")
    elif active.effect.holds:
        ends.append(f"held by {active.source}")
    return ". ".join(sentence(each) for each in (effect_text(active.effect), ", ".join(ends)) if each)


def effect_tone(state: State, unit: Unit, active: ActiveEffect) -> Tone:
    """Good from a friend, and a warning from anyone else. The game master's may be either."""
    source = state.creatures.get(active.source or "")
    if source is None:
        return Tone.STRONG
    return Tone.GOOD if source.side == unit.side and not active.effect.holds else Tone.WARNING


def lapse_text(lapse: Lapse) -> str:
    return _LAPSES.get(lapse, "ends")


def affliction_name(payload: Payload) -> str:
    """What befalls a target besides damage, as a card's row."""
    effect = payload.effect
    conditions = [terms.condition_text(each) for each in sorted(effect.conditions)] if effect else []
    parts = [
        *(conditions or ([effect.name] if effect else [])),
        *(["knocked prone"] if payload.prone else []),
        *([f"pushed {payload.push} ft"] if payload.push else []),
    ]
    return sentence(listed(parts))


def payload_text(payload: Payload) -> str:
    """Such as: DC 15 DEX for half, 8d6 fire."""
    save = payload.save and f"{f'DC {payload.dc} ' if payload.dc else ''}{payload.save.upper()} save"
    results = [
        " + ".join(map(damage_text, payload.damage)),
        payload.effect and effect_summary(payload.effect),
        payload.prone and "prone",
        payload.push and f"pushed {payload.push} ft",
    ]
    told = ", ".join(str(each) for each in results if each)
    if payload.largest is not None and payload.afflicts:
        told += f" ({payload.largest.name.title()} or smaller)"
    if not (save and told):
        return told
    return f"{told}, {save} for half" if payload.halves else f"{save} or {told}"


def hazard_summary(hazard: Hazard) -> str:
    parts = [
        hazard.control_dc and f"DC {hazard.control_dc} control check at Fast or above",
        hazard.difficult and "difficult",
        hazard.blocks_sight and "blocks sight",
        hazard.harms_walkers and f"on foot, {payload_text(hazard.payload)}",
        hazard.rounds and f"lasts {plural(hazard.rounds, 'round')}",
    ]
    return "; ".join(str(part) for part in parts if part)


def attack_summary(weapon: Weapon, proficiency_bonus: int | None = None) -> str:
    """With all that a hit brings."""
    return " · ".join(
        [
            terms.weapon_summary(weapon, proficiency_bonus),
            *(f"plus {payload_text(each)}" for each in weapon.on_hit),
        ]
    )


def reach_text(power: Power, level: int | None) -> str:
    if area := power.area:
        shape = f"{area.feet}-ft {area.shape}"
        return f"{shape} within {power.range} ft" if power.range and not area.shape.is_aimed else shape
    if not power.range:
        return ""
    feet, most = "touch" if power.range == SQUARE_FEET else f"{power.range} ft", most_targets(power, level)
    return feet if most == 1 else f"{feet}, {most} {'shots' if power.repeats else 'targets'}"


def power_summary(stats: StatBlock, power: Power, level: int | None = None) -> str:
    """Its numbers in a creature's hands, on one line. Empty for one that is left to the game master."""
    level = power.level if level is None else level
    payload = payload_of(stats, power, level)
    results = [payload_text(payload)]
    if power.attack:
        to_hit = f"{signed(weapon_of(stats, power, level).bonus)} to hit"
        results = [
            to_hit,
            " + ".join(map(damage_text, payload.damage)),
            payload_text(replace(payload, damage=())),
        ]
    parts = [
        power.on and f"{_MOMENTS[power.on]} {_WHEN[power.when] if power.when else ''}".strip(),
        reach_text(power, level),
        *results,
        power.heal
        and f"{'revives with' if power.revives else 'heals'} {amount_of(stats, power, level, power.heal)}",
        power.temp_hp and f"{amount_of(stats, power, level, power.temp_hp)} temporary HP",
        power.teleport and "teleports",
        power.cures
        and f"ends being {listed([terms.condition_text(each) for each in sorted(power.cures)], 'or')}",
        power.stabilises and "stabilises the dying",
        power.dispels and "ends spells",
        power.grants and listed([_GRANTS[each] for each in power.grants], "or"),
        power.softens and "halves the damage",
        power.counters and "stops the spell",
        power.hazard and hazard_summary(with_dc(power.hazard, stats.casting_dc)),
        power.concentration and "concentration",
    ]
    return sentence(" · ".join(str(part) for part in parts if part))


def price_text(power: Power, creature: Creature | None = None) -> str:
    """Its cost and what it draws on. With a creature, how much of that is left."""
    left = uses_left(creature, power) if creature else None
    parts = [COSTS[power.cost], "" if power.level is None else level_name(power.level)]
    if power.recharge:
        parts.append(
            ("spent, " if left == 0 else "")
            + f"recharge {power.recharge}{'–6' if power.recharge < 6 else ''}"
        )
    elif power.uses:
        parts.append(f"{power.uses} a {power.rest} rest" if left is None else f"{left} of {power.uses} left")
    elif power.at_will:
        parts.append("at will")
    return sentence(", ".join(filter(None, parts)))


def slots_text(creature: Creature) -> str:
    levels = zip(slots_left(creature), creature.stats.slots, strict=True)
    return " · ".join(
        f"{ordinal(level)} {left}/{most}" for level, (left, most) in enumerate(levels, 1) if most
    )


def multiattack_text(stats: StatBlock) -> str:
    """Empty for a creature with one attack an action."""

    def mix(routine: Routine) -> str:
        counts = Counter("/".join(choices) for choices in routine)
        return listed([name if count == 1 else f"{name} ×{count}" for name, count in counts.items()])

    if stats.multiattack:
        return "; or ".join(map(mix, stats.multiattack))
    return f"{stats.attacks_per_action} an action" if stats.attacks_per_action > 1 else ""


def power_name(creature: Creature | None, id: str) -> str:
    power = creature.stats.power(id) if creature else None
    return power.name if power else terms.label(id)


def readied_name(state: State, creature: Creature, readied: Readied) -> str:
    """What it is that a creature readies."""
    if readied.means is Means.POWER:
        return power_name(creature, readied.name or "")
    station = station_of(state, creature) if readied.means is Means.FIRE else None
    return station.weapon.name if station and station.weapon else readied.name or "attack"


def readied_text(state: State, creature: Creature, readied: Readied) -> str:
    is_unnamed = readied.means is Means.ATTACK and not readied.name
    what = "an attack" if is_unnamed else readied_name(state, creature, readied)
    return f"{what} for {readied.target} within {readied.feet} ft"


def tally_text(passes: int, failures: int) -> str:
    return f"{passes} passed and {failures} failed, of {DEATH_SAVES}"
