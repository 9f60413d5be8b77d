"""A record's traits and actions, each with its name, its words and how often it can be used."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from game import limits
from game.files.bestiary.values import Record, first, items, number, shortened, table, words
from game.files.errors import FileError


class BlockSection(StrEnum):
    ACTION = "action"
    BONUS = "bonus action"
    REACTION = "reaction"
    TRAIT = "trait"
    LEGENDARY = "legendary action"
    MYTHIC = "mythic action"
    LAIR = "lair action"


_SECTIONS = {f"{each.replace(' ', '_')}s": each for each in BlockSection} | {
    "special_abilities": BlockSection.TRAIT
}
_COSTS = {BlockSection.BONUS: "bonus", BlockSection.REACTION: "reaction"}
_ASIDE = re.compile(r" ?\(([^()]*)\)")
_RECHARGE = re.compile(r"recharges? (?:on )?(?:a )?([1-6])\b")
_USES = re.compile(r"\b(\d{1,2}) ?(?:/|per) ?(?:day|rest|short|long)|recharges? (?:after|on|with) a")
_OPTION = re.compile(
    r"(?<=[.:]) (?:\d{1,2}[.:)] |- )?((?:[A-Z][\w'-]{1,20} ){0,3}[A-Z][\w'-]{1,20})\. (?=[A-Z])"
)


@dataclass(frozen=True, slots=True)
class Feature:
    """One entry of a stat block."""

    section: BlockSection
    title: str
    """With any aside, such as `(Recharge 5-6)`."""
    text: str
    pool: str = ""
    """The name of the action that offers it among others."""
    spell_levels: tuple[tuple[str, int], ...] = ()
    """5e-database gives those of innate spells."""

    @property
    def name(self) -> str:
        """It leaves room for a number or a word that tells two apart."""
        return shortened(_ASIDE.sub("", self.title).strip() or self.title, limits.NAME_LENGTH - 16)

    @property
    def subject(self) -> str:
        """What a note about it starts with."""
        is_plain = self.section in (BlockSection.ACTION, BlockSection.TRAIT, self.title.lower())
        return shortened(self.title, limits.NOTE_LENGTH) + ("" if is_plain else f", {self.section}")

    @property
    def provisos(self) -> list[str]:
        """The asides of its title that are not about its uses."""
        asides: list[str] = _ASIDE.findall(self.title)
        return [each for each in asides if not (_RECHARGE.search(each.lower()) or _USES.search(each.lower()))]

    @property
    def limit(self) -> Record:
        """The keys of a power that count its uses."""
        title, pool = self.title.lower(), {"pool": self.pool} if self.pool else {}
        if recharge := _RECHARGE.search(title):
            return {"recharge": int(recharge[1]), **pool}
        if uses := _USES.search(title):
            return {"uses": int(uses[1] or 1), "rest": "short" if "short" in title else "long", **pool}
        return {}

    @property
    def keys(self) -> Record:
        """Those of a power that only spends what it costs."""
        is_quick = self.section is BlockSection.TRAIT and "a bonus action" in self.text.lower()
        cost = "bonus" if is_quick else _COSTS.get(self.section, "action")
        return {"name": self.name, "cost": cost, **self.limit}

    def options(self) -> list["Feature"]:
        """Each of those that it offers, as a dragon has two breaths, and otherwise itself."""
        offer, *parts = _OPTION.split(self.text)
        if len(parts) < 4 or not re.search(r"\buses one of the following[\w ]{0,30}[.:]$", offer):
            return [self]
        asides = "".join(found[0] for found in _ASIDE.finditer(self.title))
        return [
            replace(self, title=name + asides, text=text, pool=self.name)
            for name, text in zip(parts[: 2 * limits.TARGETS : 2], parts[1::2], strict=False)
        ]


def read_features(record: Record) -> list[Feature]:
    """Actions come first. Open5e v2 has one list for every kind of action, in order of name."""
    features = []
    for key, section in _SECTIONS.items():
        listed = items(record.get(key))
        if len(listed) > limits.IMPORT_ACTIONS:
            raise FileError(f"there are more than the limit of {limits.IMPORT_ACTIONS}", key)
        entries = [table(each) or {"desc": each} for each in listed]
        for entry in sorted(entries, key=lambda entry: number(entry.get("order_in_statblock")) or 0):
            kind = str(entry.get("action_type") or key).lower().removesuffix("s") + "s"
            features += _feature(entry, _SECTIONS.get(kind, section)).options()
    return sorted(features, key=lambda feature: list(BlockSection).index(feature.section))


def _feature(entry: Record, section: BlockSection) -> Feature:
    title = _plain(entry.get("name"))[: limits.BLURB_LENGTH].rstrip(".:") or section.capitalize()
    for aside in (_usage(entry), words(entry.get("limited_to_form"))[: limits.NAME_LENGTH]):
        title += f" ({aside})" if aside and aside.lower() not in title.lower() else ""
    spells = map(table, items(table(entry.get("spellcasting")).get("spells"))[: limits.POWERS])
    levels = ((words(spell.get("name")), number(spell.get("level"))) for spell in spells)
    known = tuple(
        (name, level) for name, level in levels if level is not None and 0 <= level <= limits.SPELL_LEVEL
    )
    text = _plain(first(entry, "desc", "description")) or _listed_attacks(entry)
    return Feature(section, title, text, spell_levels=known)


def _plain(value: object) -> str:
    return re.sub("[−–]", "-", words(value)).replace("’", "'")


def _usage(entry: Record) -> str:
    """As a stat block would print it."""
    usage = table(first(entry, "usage", "usage_limits"))
    kind = str(usage.get("type") or entry.get("uses_type") or "").lower()
    count = number(first(usage | entry, "min_value", "times", "param", "uses_param"))
    if "rest" in kind:
        rests = items(usage.get("rest_types")) or ["short"]
        return f"Recharges after a {'Short or ' if 'short' in rests else ''}Long Rest"
    if "recharge" in kind:
        return f"Recharge {count}-6" if count in range(1, 6) else "Recharge 6"
    return f"{min(max(count or 1, 1), 99)}/Day" if "day" in kind else ""


def _listed_attacks(entry: Record) -> str:
    """5e-database's structured Multiattack, put into words for an entry that has none."""

    def told(parts: object) -> str:
        made = (table(each) for each in items(parts)[: limits.LIST_LENGTH])
        return " and ".join(
            f"{number(each.get('count')) or 1} {words(each.get('action_name'))}" for each in made
        )

    options = items(table(table(entry.get("action_options")).get("from")).get("options"))
    mixes = [
        entry.get("actions"),
        *(table(each).get("items", each) for each in options[: limits.LIST_LENGTH]),
    ]
    return words(" ".join(f"It makes {told(mix)} attacks." for mix in mixes if mix))
