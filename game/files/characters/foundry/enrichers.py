"""An item's description as plain words, with the blanks filled in that Foundry fills when it shows one."""

import re

from game.files.bestiary.prose import ABILITY_NAMES
from game.files.characters.foundry.activities import Activity, main_activity, read_activity, rolled
from game.files.characters.foundry.actor import Actor, ability_in
from game.files.characters.nodes import Node
from game.files.characters.plain import LONGEST_SOURCE, plain
from game.rules.rolls.dice import Dice
from game.rules.units.stats import DamageType, Skill

_SKILL_CODES = "acr ani arc ath dec his ins itm inv med nat prc prf per rel slt ste sur"
SKILLS = dict(zip(_SKILL_CODES.split(), Skill, strict=True))

_LABEL = r"(?:\{([^{}]{0,200})\})?"
_LINK = re.compile(rf"(?:@\w{{1,20}}|&(?:amp;)?(reference))\[([^\[\]]{{0,300}})]{_LABEL}", re.I)
_BLANK = re.compile(rf"\[\[((?:[^\[\]]|\[[^\[\]]{{0,40}}]){{1,300}}+)]]{_LABEL}")
_SECRET = re.compile(r"<section class=\"secret\"[^<>]*>(.*?)(?:</section>|$)", re.S)


def description(actor: Actor, item: Node) -> str:
    html = item["system.description.value"].text[:LONGEST_SOURCE]
    # A monster's rules are kept from the players, who are shown a line of colour.
    if actor.is_npc and (secrets := _SECRET.findall(html)) and "Foundry Note" not in secrets[0]:
        html = " ".join(secrets)
    html = _SECRET.sub(lambda section: "" if "Foundry Note" in section[1] else section[1], html)
    html = _BLANK.sub(lambda found: _filled(actor, item, found[1], found[2] or ""), html)
    text = plain(_LINK.sub(_link_words, html))
    return re.sub(r" (?=[.,](?: |$))", "", text).lstrip("., ")


def average(dice: Dice) -> str:
    """As a stat block has it."""
    spaced = re.sub(r"([+-])", r" \1 ", str(dice))
    return f"{max(0, int(dice.mean))} ({spaced})" if dice.count else str(max(0, dice.bonus))


def _link_words(link: re.Match[str]) -> str:
    """A reference names a rule. Any other link holds an id, which is not kept."""
    words = re.sub(r"\bapply=\w+|\w+=", "", link[2]).strip() if link[1] else ""
    return link[3] or words


def _filled(actor: Actor, item: Node, blank: str, label: str) -> str:
    actor.blanks_left -= 1
    if actor.blanks_left < 0:
        return label
    command, _, rest = blank.strip().partition(" ")
    options = dict(re.findall(r"(\w+)=(\S+)", rest))
    words = re.sub(r"\w+=\S+", "", rest).split()
    match command.lower():
        case "lookup":
            return _looked_up(actor, item, words[0] if words else "", options) or label
        case "/item":
            named = actor.by_id.get(rest.strip().rpartition(".")[2].partition(" ")[0])
            unnamed = "" if "." in rest else " ".join(words)
            return label or (named["name"].text[:200] if named else unnamed)
        case "/damage" | "/heal" | "/healing":
            return label or _damage(actor, item, words, options, "extended" in rest)
        case "/save" | "/check" | "/skill":
            return _test(actor, item, [*words, *options.values()], command == "/save", "long" in rest)
        case "/attack":
            return label
    dice = None if label else actor.dice((rest if command.startswith("/") else blank).partition("#")[0])
    return str(dice) if dice else label


def _chosen(actor: Actor, item: Node, options: dict[str, str]) -> Activity:
    node = item["system.activities"][options.get("activity", "")]
    return read_activity(actor, item, node) if node else main_activity(actor, item)


def _looked_up(actor: Actor, item: Node, reference: str, options: dict[str, str]) -> str:
    path = reference.removeprefix("@")
    if path == "name":
        return actor.name.lower() if actor.is_npc else actor.name
    if "activity" not in options:
        return (actor.reference(path) or "").strip("()")
    activity = _chosen(actor, item, options)
    known = {
        "save.dc.value": activity.dc or (actor.reference("attributes.spell.dc") or "").strip("()"),
        "target.template.size": activity.area.get("area"),
        "target.template.width": activity.area.get("width", 5),
        "range.value": activity.range,
    }
    return str(known.get(path) or item["system.activities"][options["activity"]][path].text[:200])


def _damage(actor: Actor, item: Node, words: list[str], options: dict[str, str], is_extended: bool) -> str:
    """With no formula of its own, it stands for the item's. An attack's is left to the reader of attacks."""
    kinds = [word for word in (*words, options.get("type", "")) if word.lower() in set(DamageType)]
    formula = options.get("formula") or " ".join(word for word in words if re.search(r"[\d@+*/-]", word))
    parts = [(formula, kinds[0] if kinds else "")]
    if not formula:
        activity = _chosen(actor, item, options)
        if activity.attack and is_extended:
            return "Hit: 0 damage"
        parts = [(part.formula, part.type) for part in activity.parts]
    dice = [(rolled(actor, formula, item)[0], kind) for formula, kind in parts]
    said = " damage plus ".join(f"{average(each)} {kind}".strip() for each, kind in dice if each)
    return f"Hit: {said} damage" if is_extended else said


def _test(actor: Actor, item: Node, words: list[str], is_a_save: bool, is_long: bool) -> str:
    activity = main_activity(actor, item)
    ability = next(
        filter(None, (ability_in(Node(word[:3])) for word in words)), activity.save if is_a_save else None
    )
    skill = next((SKILLS.get(word, word) for word in words if word in SKILLS or word in set(Skill)), None)
    dc = next((actor.flat(Node(word)) for word in words if word[0].isdigit() or word[0] == "@"), activity.dc)
    said = [
        f"DC {dc}" if dc else "",
        ABILITY_NAMES[ability].title() if ability else "",
        f"({skill.replace('-', ' ').title()})" if skill else "",
        ("saving throw" if is_a_save else "check") if is_long else "",
    ]
    return " ".join(filter(None, said))
