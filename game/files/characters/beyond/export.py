"""A character's export, with the modifiers that are in force."""

import re
from collections.abc import Iterator

from game.files.bestiary.prose import ABILITY_NAMES
from game.files.characters.beyond.codes import ABILITIES, ARMOR, Custom
from game.files.characters.classes import TOP_LEVEL
from game.files.characters.nodes import Node, limited
from game.files.characters.plain import LONGEST_SOURCE, plain, plain_name
from game.files.errors import FileError
from game.rules.rolls.dice import Dice
from game.rules.units.stats import Abilities

_USUAL_BEST = 20
_ACCOUNT_KEYS = ("username", "campaign.dmUsername")


class Export:
    def __init__(self, root: Node) -> None:
        self.root = root
        self.classes = limited(root["classes"].each, "classes", TOP_LEVEL)
        if not self.classes:
            raise FileError("it has no class yet; finish the character on D&D Beyond, and save it again")
        for each in self.classes:
            if not 0 < each["level"].required() <= TOP_LEVEL:
                raise FileError(f"must be from 1 to {TOP_LEVEL}", each["level"].place)
        self.items = root["inventory"].each
        self.in_use = [item for item in self.items if _is_in_use(item)]
        self.features = {
            feature["definition.id"].number: (feature, owner)
            for owner in self.classes
            for feature in owner["classFeatures"].each
        }
        """Each class feature by id, with its class. Those of levels to come are among them."""
        self._modifiers: dict[tuple[str, str], list[Node]] = {}
        for each in limited(list(self._in_force()), "modifiers"):
            self._modifiers.setdefault((each["type"].word, each["subType"].word), []).append(each)
        self._custom = {
            (each["typeId"].number, each["valueId"].number): each["value"]
            for each in root["characterValues"].each
        }
        members = [each["username"] for each in root["campaign.characters"].each]
        accounts = {each.text[:100] for each in (*(root[key] for key in _ACCOUNT_KEYS), *members[:50])}
        names = "|".join(
            re.escape(each) for each in sorted(accounts - {root["name"].text}, reverse=True) if len(each) > 2
        )
        self._accounts = re.compile(rf"(?<!\w)(?:{names})(?!\w)") if names else None
        self.abilities = self._abilities()

    def modifiers(self, kind: str, *subjects: str) -> list[Node]:
        return [each for subject in subjects for each in self._modifiers.get((kind, subject), ())]

    def subjects(self, kind: str) -> set[str]:
        """Of the modifiers of one kind that hold with no proviso."""
        found = ((subject, each) for (its, subject), each in self._modifiers.items() if its == kind)
        return {subject for subject, modifiers in found if any(map(self.always_holds, modifiers))}

    def always_holds(self, modifier: Node) -> bool:
        feature, _ = self.features.get(modifier["componentId"].number, (Node(), None))
        proviso = modifier["restriction"].text.lower()
        # The paladin's aura has a proviso, which in play is always met.
        return feature["definition.name"].word != "rage" and (not proviso or "conscious" in proviso)

    def bonus(self, *subjects: str, kind: str = "bonus") -> int:
        return sum(self.amount(each) for each in self.modifiers(kind, *subjects) if self.always_holds(each))

    def amount(self, modifier: Node) -> int:
        ability = ABILITIES.get(modifier["statId"].number)
        flat = modifier["value"].number or modifier["fixedValue"].number
        return flat + (self.abilities.modifier(ability) if ability else 0)

    def custom(self, what: Custom, id: int = 0) -> Node:
        return self._custom.get((what, id), Node())

    def worn(self, *kinds: str) -> list[Node]:
        return [item for item in self.items if item["equipped"] and armor_kind(item) in kinds]

    def name(self, node: Node) -> str:
        return plain_name(self._anonymous(node.text))

    def text(self, node: Node) -> str:
        """A snippet is the last resort, since the site fills in its blanks."""
        html = (node["description"].text or node["snippet"].text)[:LONGEST_SOURCE]
        return plain(self._anonymous(re.sub(r"{{[^{}]*}}", "…", html)))

    def _anonymous(self, text: str) -> str:
        return self._accounts.sub("a player", text[:LONGEST_SOURCE]) if self._accounts else text

    def _in_force(self) -> Iterator[Node]:
        for source in ("race", "background", "feat"):
            yield from self.root["modifiers"][source].each
        yield from filter(self._is_earned, self.root["modifiers.class"].each)
        listed: dict[int, list[Node]] = {}
        for each in self.root["modifiers.item"].each:
            listed.setdefault(each["componentId"].number, []).append(each)
        # Two of one item do not add up, and a weapon's damage is its own affair.
        for id, item in {item["definition.id"].number: item for item in self.in_use}.items():
            granted = item["definition.grantedModifiers"].each or listed.get(id, [])
            yield from (each for each in granted if not (is_weapon(item) and each["type"].word == "damage"))

    def _is_earned(self, modifier: Node) -> bool:
        """A class that was not the first gives only some of its proficiencies, and none of its saves."""
        if modifier["componentId"].number not in self.features:
            return True
        feature, owner = self.features[modifier["componentId"].number]
        if not is_reached(feature, owner):
            return False
        if owner["isStartingClass"] or len(self.classes) <= 1:
            return True
        is_opening = feature["definition.requiredLevel"].number <= 1
        is_a_save = modifier["type"].word == "proficiency" and modifier["subType"].word.endswith(
            "saving-throws"
        )
        return not (is_opening and (is_a_save or modifier["availableToMulticlass"].value is False))

    def _abilities(self) -> Abilities:
        base, extra, typed = (
            {each["id"].number: each["value"] for each in self.root[key].each}
            for key in ("stats", "bonusStats", "overrideStats")
        )
        scores = {}
        for id, ability in ABILITIES.items():
            subject = f"{ABILITY_NAMES[ability]}-score"
            score = Node(base.get(id, Node()).value, f"stats.{ability}").required()
            limits = self.modifiers("bonus", "ability-score-maximum")
            best = _USUAL_BEST + sum(
                each["value"].number for each in limits if each["statId"].given in (id, None)
            )
            gained = sum(each["value"].number for each in self.modifiers("bonus", subject))
            score = min(score + gained, max(score, best)) + extra.get(id, Node()).number
            score = max([score, *(each["value"].number for each in self.modifiers("set", subject))])
            scores[ABILITY_NAMES[ability]] = typed.get(id, Node()).number or score
        return Abilities(**scores)


def is_reached(feature: Node, owner: Node) -> bool:
    return feature["definition.requiredLevel"].number <= owner["level"].number


def is_weapon(item: Node) -> bool:
    return item["definition.filterType"].word == "weapon" or bool(item["definition.damage"])


def is_awake(item: Node) -> bool:
    """Whether its magic works for its bearer."""
    return bool(item["isAttuned"] or not item["definition.canAttune"])


def _is_in_use(item: Node) -> bool:
    is_carried = item["equipped"] or (item["isAttuned"] and not item["definition.canEquip"])
    return bool(is_carried) and is_awake(item) and not item["definition.isConsumable"]


def armor_kind(item: Node) -> str | None:
    """Older files have it only in words."""
    named = item["definition.type"].word.removesuffix("-armor")
    return ARMOR.get(item["definition.armorTypeId"].number) or (named if named in ARMOR.values() else None)


def dice_of(node: Node) -> Dice | None:
    count, sides, flat = (node[key].number for key in ("diceCount", "diceValue", "fixedValue"))
    if count > 0 and sides > 0:
        return Dice(count, sides, flat)
    return Dice(0, 1, flat) if flat > 0 else None
