"""What an item does. Since 4.0 that is in its activities, and before that among the item's own keys."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from game import limits
from game.files.characters.foundry.actor import Actor, ability_in, feet
from game.files.characters.nodes import Node, limited
from game.files.characters.sheet import area_keys, rounds_of
from game.files.content.powers import Keys
from game.rules.rolls.dice import Dice
from game.rules.units.stat_block import BASE_DC
from game.rules.units.stats import Ability

_MOST_PARTS = 10
_RANKS = ("attack", "save", "heal", "damage")
_SHORT_RESTS = ("sr", "short-rest")
_RESTS = (*_SHORT_RESTS, "lr", "day", "dawn", "dusk", "charges", "")


@dataclass(slots=True)
class Part:
    """Of damage or of healing."""

    formula: str
    type: str
    higher: str = ""
    """What each step of a spell's growth adds."""


@dataclass(slots=True)
class Activity:
    activation: str = ""
    attack: str | None = None
    ability: str = ""
    bonus: Node = field(default_factory=Node)
    is_flat: bool = False
    save: Ability | None = None
    dc: int = 0
    """0 is the caster's."""
    halves: bool | None = None
    parts: list[Part] = field(default_factory=list)
    range: int = 0
    area: Keys = field(default_factory=dict)
    targets: int = 1
    rounds: int = 0
    limit: Keys = field(default_factory=dict)


def main_activity(actor: Actor, item: Node) -> Activity:
    activities = limited(item["system.activities"].each, "activities", limits.IMPORT_ACTIONS)
    if not activities:
        return _from_keys(actor, item["system"])
    ranked = (each for kind in _RANKS for each in activities if each["type"].word == kind)
    return read_activity(actor, item, next(ranked, activities[0]))


def read_activity(actor: Actor, item: Node, node: Node) -> Activity:
    system, is_spell = item["system"], item["type"].word == "spell"

    def shared(key: str) -> Node:
        """An activity takes these from its item, if that has them, unless it overrides them."""
        return node[key] if node[key]["override"] or not system[key] else system[key]

    target = shared("target")
    activity = Activity(
        (system if is_spell else node)["activation.type"].word,
        range=_range(actor, shared("range")),
        area=_area(actor, target["template.type"], target["template.size"], target["template"]),
        targets=max(1, actor.flat(target["affects.count"]) if target["affects.count"].given else 1),
        rounds=rounds_of(shared("duration")["value"].number, shared("duration")["units"].word),
        limit=_limit(actor, node["uses"]) or _drawn_on(actor, item, node) or _limit(actor, system["uses"]),
    )
    parts = [*node["damage.parts"].each[:_MOST_PARTS], *([node["healing"]] if node["healing"] else [])]
    activity.parts = list(map(part_of, parts))
    if node["type"].word == "attack":
        is_ranged = system["type.value"].text.endswith("R") or (is_spell and activity.range > 5)
        activity.attack = node["attack.type.value"].word or ("ranged" if is_ranged else "melee")
        activity.ability, activity.bonus = node["attack.ability"].word, node["attack.bonus"]
        if not activity.ability and node["attack.type.classification"].word == "spell":
            activity.ability = "spellcasting"
        activity.is_flat = bool(node["attack.flat"])
        if node["damage.includeBase"].value is not False and (base := part_of(system["damage.base"])).formula:
            # Only the weapon's own dice take the modifier without saying so.
            is_rolled = "d" in base.formula.replace("@mod", "") and "@mod" not in base.formula
            base.formula += " + @mod" if is_rolled else ""
            activity.parts.insert(0, base)
    elif node["type"].word == "save":
        activity.save, activity.halves = (
            ability_in(node["save.ability"]),
            node["damage.onSave"].word == "half",
        )
        activity.dc = _dc(actor, node["save.dc.calculation"], node["save.dc.formula"])
    return activity


def part_of(node: Node) -> Part:
    count, sides = node["number"].number or 1, node["denomination"].number
    formula = " + ".join(filter(None, [f"{count}d{sides}" if sides else "", node["bonus"].text]))
    formula = node["custom.formula"].text if node["custom.enabled"] else formula
    higher = ""
    if node["scaling.mode"].word == "whole":
        dice = f"{node['scaling.number'].number}d{sides}" if sides else ""
        higher = node["scaling.formula"].text or dice or formula
    return Part(formula, node["types"].head.word, higher)


def _from_keys(actor: Actor, system: Node) -> Activity:
    kind, target = system["actionType"].word, system["target"]
    area = _area(actor, target["type"], target["value"], target)
    activity = Activity(
        system["activation.type"].word,
        {"mwak": "melee", "msak": "melee", "rwak": "ranged", "rsak": "ranged"}.get(kind),
        system["ability"].word or ("spellcasting" if kind.endswith("sak") else ""),
        system["attack.bonus"] or system["attackBonus"],
        bool(system["attack.flat"]),
        ability_in(system["save.ability"]),
        0
        if system["save.scaling"].word == "spell"
        else _dc(actor, system["save.scaling"], system["save.dc"]),
        parts=list(_listed_parts(system)),
        range=_range(actor, system["range"]),
        area=area,
        targets=1 if area else max(1, target["value"].number),
        rounds=rounds_of(system["duration.value"].number, system["duration.units"].word),
        limit=_limit(actor, system["uses"]),
    )
    if recharge := system["recharge.value"].number:
        activity.limit = {"recharge": recharge}
    elif system["consume.type"].word == "charges" and (
        source := actor.by_id.get(system["consume.target"].text)
    ):
        activity.limit = _shared_out(_limit(actor, source["system.uses"]), system["consume.amount"])
    return activity


def _listed_parts(system: Node) -> Iterator[Part]:
    grows = system["scaling.mode"].word in ("level", "cantrip")
    for place, pair in enumerate(system["damage.parts"].each[:_MOST_PARTS]):
        formula, kind, *_ = *pair.each, Node(), Node()
        higher = (system["scaling.formula"].text or formula.text) if grows and not place else ""
        yield Part(formula.text, kind.word, higher)


def _dc(actor: Actor, calculation: Node, formula: Node) -> int:
    if ability := ability_in(calculation):
        return BASE_DC + actor.proficiency_bonus + actor.abilities.modifier(ability)
    return 0 if calculation.word == "spellcasting" else actor.flat(formula)


def _range(actor: Actor, node: Node) -> int:
    return (
        5
        if node["units"].word == "touch"
        else feet(node["value"].amount or actor.flat(node["value"]), node["units"])
    )


def _area(actor: Actor, shape: Node, size: Node, template: Node) -> Keys:
    units = template["units"]
    return area_keys(
        shape.word, feet(size.amount or actor.flat(size), units), feet(template["width"].amount or 0, units)
    )


def _limit(actor: Actor, uses: Node) -> Keys:
    recovery = uses["recovery"].each
    for each in recovery:
        if each["period"].word == "recharge":
            return {"recharge": each["formula"].number or 6}
    periods = {each["period"].word for each in recovery} or {uses["per"].word}
    # What comes back every turn is no limit on an action.
    if periods.isdisjoint(_RESTS) or (count := actor.flat(uses["max"])) <= 0:
        return {}
    is_whole = all(each["type"].word != "formula" for each in recovery if each["period"].word in _SHORT_RESTS)
    return {"uses": count, "rest": "short" if is_whole and not periods.isdisjoint(_SHORT_RESTS) else "long"}


def _drawn_on(actor: Actor, item: Node, activity: Node) -> Keys:
    """The limit of the item whose uses it spends."""
    for each in activity["consumption.targets"].each[:_MOST_PARTS]:
        if each["type"].word == "itemuses":
            source = (each["target"] and actor.by_id.get(each["target"].text)) or item
            return _shared_out(_limit(actor, source["system.uses"]), each["value"])
    return {}


def _shared_out(limit: Keys, price: Node) -> Keys:
    return limit | {"uses": max(1, limit["uses"] // max(1, price.number))} if "uses" in limit else limit


def rolled(actor: Actor, formula: str, item: Node) -> tuple[Dice | None, bool]:
    """Its dice without the user's modifier, and whether that is to be added."""
    dice = actor.dice(formula, {"mod": "0", "item.level": str(item["system.level"].number)})
    return dice, "@mod" in formula.replace("x@mod", "")
