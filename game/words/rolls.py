"""A roll's arithmetic, and the rule behind it."""

from game.rules.events import Rolled, Rule
from game.rules.house_rules import HouseRules
from game.rules.rolls.checks import Check
from game.rules.rolls.dice import Roll
from game.words import terms
from game.words.text import Die, Span, TextLine, Tone, Words, line, signed

GIVEN = Words(" (table)", Tone.MUTED)
"""Follows a roll that the game was told, and did not make."""
_OWN_DC = (
    Rule.FAST_TURN,
    Rule.DRIFT_TURN,
    Rule.HAZARD,
    Rule.MISHAP_THRESHOLD,
    Rule.RAM,
    Rule.SKID,
    Rule.BREAKDOWN,
    Rule.ROLLED,
    Rule.ENGINE_TROUBLE,
    Rule.OVERHEAT,
    Rule.FIX,
    Rule.JUMP,
    Rule.CONCENTRATION,
    Rule.DEATH,
    Rule.RECHARGE,
    Rule.STABILISE,
)
_AMOUNTS = {
    Roll.RAM_PLATE: "Ram Plate",
    Roll.SPIKES: "Spikes",
    Roll.CRASH: "Crash damage",
    Roll.SKID: "New facing",
    Roll.MALFUNCTION: "Malfunction table",
    Roll.WEAPON: "Which weapon",
    Roll.REPAIR: "Hit points repaired",
    Roll.LANDING: "Where it lands",
}
_DAMAGE = {Rule.CRITICAL_HIT: "Critical hit: twice the dice", Rule.ROLLED: "Thrown about"}
_VERDICTS = {
    Roll.ATTACK: ("Hit", "Miss"),
    Roll.SAVE: ("Saved", "Failed"),
    Roll.CONCENTRATION: ("Kept", "Lost"),
    Roll.RECHARGE: ("Ready", "Not yet"),
    Roll.CONTROL: ("Clean", "Failed"),
    Roll.OVERHEAT: ("Holds", "Overheats"),
    Roll.ENGINE: ("Half speed", "Stalls"),
}


def has_own_dc(roll: Roll, rule: Rule) -> bool:
    """Whether its DC tells of no unit but the roller. A save against a hazard may have its caster's."""
    return rule in _OWN_DC and (roll, rule) != (Roll.SAVE, Rule.HAZARD)


def rule_behind(rolled: Rolled, rules: HouseRules) -> str | None:
    """None for an attack, its damage and healing, which the entry's title already explains."""
    if rolled.roll in (Roll.EXTRA, Roll.BONUS):
        return rolled.name or "Further damage"
    if rolled.name and rolled.ability and rolled.roll is Roll.SAVE:
        aim = "to end" if rolled.rule is Rule.EFFECT else "against"
        return f"{rolled.ability.upper()} save {aim} {rolled.name}"
    if rolled.name and rolled.roll in (Roll.CHECK, Roll.RECHARGE, Roll.CONCENTRATION):
        what = "Check" if rolled.roll is Roll.CHECK else terms.check_name(rolled.roll, rolled.rule)
        return f"{what}: {rolled.name}"
    if rolled.roll is Roll.DAMAGE:
        return _DAMAGE.get(rolled.rule)
    if rolled.roll in (Roll.ATTACK, Roll.HEAL):
        return None
    if rolled.roll is Roll.RAM:
        cap = f", up to {rolled.dice.bare}" if rolled.dice.count == rules.max_ram_dice else ""
        return f"Ram: 1d6 for each {rules.ram_feet_per_die} ft{cap}"
    return _AMOUNTS.get(rolled.roll) or terms.check_name(rolled.roll, rolled.rule)


def arithmetic(rolled: Rolled, threshold: int = 0) -> TextLine:
    """Such as: d20 [14] + 7 = 21 vs AC 17: Hit. `threshold` is a damage threshold that the total meets."""
    dice = rolled.dice
    thrown = f"d{dice.sides}" if len(dice.each) == 1 else str(dice.bare)
    spans: list[Span] = [Words(f"{thrown} ", Tone.MUTED)]
    if not rolled.faces:
        shown = (
            Die(dice.sides, rolled.natural)
            if len(dice.each) == 1
            else Words(str(rolled.natural), Tone.STRONG)
        )
        spans.append(shown)
    elif rolled.edge:
        kept = rolled.faces.index(rolled.natural)
        spans += [Die(dice.sides, face, number != kept) for number, face in enumerate(rolled.faces)]
    else:
        spans.append(Die(dice.sides, rolled.faces[0]))
        for sides, face in zip(dice.each[1:], rolled.faces[1:], strict=False):
            spans += [Words("+", Tone.MUTED), Die(sides, face)]
    if rolled.typed:
        spans.append(GIVEN)
    if dice.bonus:
        spans.append(Words(f" {signed(dice.bonus)[0]} {abs(dice.bonus)}", Tone.MUTED))
    if dice.bonus or (len(dice.each) > 1 and rolled.faces):
        spans += [Words(" = ", Tone.MUTED), Words(str(rolled.total), Tone.STRONG)]
    if rolled.dc is not None:
        spans.append(Words(f" {against(rolled.roll, rolled.dc)}", Tone.MUTED))
    if threshold:
        spans.append(Words(f" vs threshold {threshold}", Tone.MUTED))
    return line(*spans, verdict=_verdict(rolled))


def against(roll: Roll, dc: int) -> str:
    if roll is Roll.OVERHEAT:
        return f"vs streak {dc - 1}"
    if roll is Roll.RECHARGE:
        return f"needs {dc}"
    return f"vs {'AC' if roll is Roll.ATTACK else 'DC'} {dc}"


def formula(check: Check) -> str:
    """Such as: d20+5 vs DC 12."""
    if check.fails and check.roll is Roll.SAVE:
        return "fails outright"
    text = f"d{check.sides}" + (signed(check.modifier) if check.modifier else "")
    text += "".join(f"{'+' if each.die > 0 else '−'}d{abs(each.die)}" for each in check.boosts if each.die)
    text += f" {against(check.roll, check.dc)}" if check.dc is not None else ""
    return text + (f", {check.edge}" if check.edge else "")


def _verdict(rolled: Rolled) -> Words | None:
    if rolled.passed is None:
        return None
    if rolled.roll is Roll.ATTACK and rolled.natural == 20:
        return Words("Critical", Tone.GOOD)
    if rolled.roll is Roll.ATTACK and rolled.natural == 1:
        return Words("Miss on a 1", Tone.WARNING)
    passed, failed = _VERDICTS.get(rolled.roll, ("Passed", "Failed"))
    return Words(passed, Tone.GOOD) if rolled.passed else Words(failed, Tone.WARNING)
