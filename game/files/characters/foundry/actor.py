"""An actor's export, with its lasting effects applied, as Foundry does each time that it loads one."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from game import limits
from game.files.characters import classes
from game.files.characters.foundry.formulas import evaluated
from game.files.characters.nodes import Node, limited
from game.files.characters.plain import plain_name
from game.files.characters.sheet import bare_id
from game.files.errors import FileError
from game.files.schema.spelling import as_id, ids_of
from game.rules.rolls.dice import Dice
from game.rules.units.stat_block import BASE_DC
from game.rules.units.stats import Abilities, Ability

_MULTIPLY, _ADD, _DOWNGRADE, _UPGRADE, _OVERRIDE = range(1, 6)
_MODES = {
    "multiply": _MULTIPLY,
    "add": _ADD,
    "downgrade": _DOWNGRADE,
    "upgrade": _UPGRADE,
    "override": _OVERRIDE,
}
_GEAR = ("weapon", "equipment", "consumable", "tool", "container", "backpack", "loot")
_NEEDS_ATTUNING = ("1", "required")
_FEET = {"m": 10 / 3, "mi": 5280, "km": 3280}


class Actor:
    def __init__(self, root: Node) -> None:
        self.root, self.system = root, root["system"]
        self.name = plain_name(root["name"].text)
        if not as_id(self.name):
            raise FileError('the key "name" is missing')
        self.is_npc = root["type"].word == "npc"
        self.items = root["items"].each
        self.by_id = {item["_id"].text: item for item in self.items}
        self.blanks_left = limits.SHEET_ENTRIES
        """How many more of its descriptions' blanks will be filled in."""
        self.unread: list[str] = []
        """The formulas that could not be worked out."""
        self._changes: dict[str, list[Node]] = {}
        for change in sorted(limited(list(self._lasting_changes()), "effects"), key=_priority):
            self._changes.setdefault(change["key"].text.removeprefix("system."), []).append(change)
        self.bonus = cache(self._bonus)
        self.level = self._level()
        rating = self.system["details.cr"].number if self.is_npc else 0
        self.proficiency_bonus = classes.proficiency_bonus(max(rating, 0 if self.is_npc else self.level))
        self._references = {
            "prof": str(self.proficiency_bonus),
            "attributes.prof": str(self.proficiency_bonus),
        }
        self._references |= {
            "details.level": str(self.level),
            "details.cr": str(rating),
            **dict(self._class_figures()),
        }
        scores = (
            self.number(f"abilities.{each}.value", self.system[f"abilities.{each}.value"].required())
            for each in Ability
        )
        self.abilities = Abilities(*scores)
        for each in Ability:
            modifier = self.abilities.modifier(each)
            self._references |= {
                f"abilities.{each}.mod": f"({modifier})",
                f"abilities.{each}.value": str(self.abilities.score(each)),
                f"abilities.{each}.dc": str(BASE_DC + self.proficiency_bonus + modifier),
            }

    def of_type(self, *types: str) -> list[Node]:
        return [item for item in self.items if item["type"].word in types]

    def define(self, reference: str, value: int) -> None:
        self._references[reference] = f"({value})"

    def reference(self, path: str) -> str | None:
        return self._references.get(path)

    def dice(self, formula: str, given: Mapping[str, str] | None = None) -> Dice | None:
        dice = evaluated(formula, lambda path: (given or {}).get(path) or self.reference(path))
        if dice is None:
            self.unread.append(plain_name(formula))
        return dice

    def flat(self, node: Node) -> int:
        """What a formula comes to without its dice."""
        dice = self.dice(node.text) if node.text else None
        return dice.bonus if dice else 0

    def number(self, path: str, base: int) -> int:
        value: float = base
        for change in self._changes.get(path, ()):
            mode, amount = _mode(change), change["value"].amount or self.flat(change["value"])
            results = {
                _MULTIPLY: value * amount,
                _DOWNGRADE: min(value, amount),
                _UPGRADE: max(value, amount),
            }
            value = amount if mode == _OVERRIDE else results.get(mode, value + amount)
            value = max(-(10**9), min(value, 10**9))
        return int(value)

    def _bonus(self, path: str) -> Dice:
        """A field that holds a formula, with all that is added to it."""
        formulas = [self.system[path], *(change["value"] for change in self._changes.get(path, ()))]
        return sum(filter(None, (self.dice(each.text) for each in formulas if each.text)), Dice(0, 1))

    def text(self, path: str) -> str:
        changes = self._changes.get(path)
        return (changes[-1]["value"] if changes else self.system[path]).text

    def members(self, path: str) -> set[str]:
        return self.system[path].words | {change["value"].word for change in self._changes.get(path, ())}

    def is_changed(self, path: str) -> bool:
        return path in self._changes

    def has_bare(self, id: str) -> bool:
        """Whether it has a feature with no effect on it, which is then only words to Foundry."""
        found = [item for item in self.of_type("feat") if bare_id(item["name"].text[:200]) == id]
        return bool(found) and not any(
            _changes_of(effect) for item in found for effect in item["effects"].each
        )

    def is_in_use(self, item: Node) -> bool:
        return item["type"].word not in _GEAR or (bool(item["system.equipped"]) and is_awake(item))

    def _lasting_changes(self) -> Iterator[Node]:
        """Not those of a spell or a rage that happened to be running."""
        carried = [
            effect
            for item in self.items
            if item["type"].word != "spell" and self.is_in_use(item) and item["name"].word != "rage"
            for effect in item["effects"].each
            if effect["transfer"] and effect["type"].word != "enchantment"
        ]
        # Older worlds copied an item's effects to its owner, and a cast spell's are put there too.
        names = {effect["name"].text for item in self.items for effect in item["effects"].each}
        own = [effect for effect in self.root["effects"].each if effect["name"].text not in names]
        for effect in (*carried, *own):
            is_passing = any(
                effect["duration"][key].number for key in ("seconds", "rounds", "turns", "value")
            )
            if not (effect["disabled"] or is_passing):
                yield from _changes_of(effect)

    def _level(self) -> int:
        """A monster's is that of its spellcasting, or else its challenge rating."""
        for item in limited(self.of_type("class"), "classes", classes.TOP_LEVEL):
            if not 0 < item["system.levels"].required() <= classes.TOP_LEVEL:
                raise FileError(f"must be from 1 to {classes.TOP_LEVEL}", item["system.levels"].place)
        level = sum(item["system.levels"].number for item in self.of_type("class"))
        return max(1, level or self.caster_level or self.system["details.cr"].number)

    @property
    def caster_level(self) -> int:
        return self.system["attributes.spell.level"].number or self.system["details.spellLevel"].number

    def _class_figures(self) -> Iterator[tuple[str, str]]:
        levels = {identifier(item): item["system.levels"].number for item in self.of_type("class")}
        yield from ((f"classes.{id}.levels", str(level)) for id, level in levels.items())
        scales = [
            (item, each)
            for item in self.of_type("class", "subclass", "race", "feat")
            for each in advancements(item, "scalevalue")
        ]
        for item, advancement in limited(scales, "advancement"):
            level = levels.get(item["system.classIdentifier"].word or identifier(item), self.level)
            steps = (
                advancement["configuration.scale"][str(each)]
                for each in range(min(level, classes.TOP_LEVEL), -1, -1)
            )
            step = next(filter(None, steps), Node())
            name = advancement["configuration.identifier"] or advancement["title"]
            path = f"scale.{identifier(item)}.{name.word}"
            count, sides = (
                step["number"].number or step["n"].number,
                step["faces"].number or step["die"].number,
            )
            if sides:
                yield from ((path, f"{count or ''}d{sides}"), (f"{path}.die", f"d{sides}"))
                yield from ((f"{path}.faces", str(sides)), (f"{path}.number", str(count or 1)))
            else:
                yield from ((each, str(step["value"].number)) for each in (path, f"{path}.value"))


def _changes_of(effect: Node) -> list[Node]:
    return (effect["changes"] or effect["system.changes"]).each


def _mode(change: Node) -> int:
    return change["mode"].number or _MODES.get(change["type"].word, _ADD)


def _priority(change: Node) -> int:
    return change["priority"].number or 10 * _mode(change)


def identifier(item: Node) -> str:
    return item["system.identifier"].word or item["name"].word


def advancements(item: Node, kind: str) -> list[Node]:
    return [each for each in item["system.advancement"].each if each["type"].word == kind]


def is_awake(item: Node) -> bool:
    """Whether its magic works for its bearer."""
    return bool(item["system.attuned"]) or item["system.attunement"].word not in _NEEDS_ATTUNING


def magical_bonus(item: Node, path: str) -> int:
    """Its own, or that of an enchantment which has been put on it."""
    applied = [each for each in item["effects"].each if each["type"].word == "enchantment" and each["origin"]]
    changes = [change for each in applied if not each["disabled"] for change in _changes_of(each)]
    bonuses = [item[path], *(change["value"] for change in changes if change["key"].text == path)]
    return max(each.number for each in bonuses) if is_awake(item) else 0


def ability_in(node: Node) -> Ability | None:
    abilities: dict[str, Ability] = ids_of(Ability)
    return abilities.get(node.head.word)


def feet(amount: float, units: Node) -> int:
    return round(amount * _FEET.get(units.word, 1))


def leading_number(node: Node) -> int:
    """As in `d10`."""
    found = re.search(r"\d{1,3}", node.text[:20])
    return int(found[0]) if found else 0
