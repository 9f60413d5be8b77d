"""The mixes that a Multiattack allows, read from its sentences."""

import re
from dataclasses import dataclass
from itertools import combinations, islice

from game import limits
from game.files.bestiary.attacks import THROWN, TWO_HANDS
from game.files.bestiary.prose import COUNT, count_of, sentences
from game.files.bestiary.values import Record
from game.files.schema.spelling import folded
from game.rules.units.stat_block import Routine

Choices = tuple[str, ...]

_FIRST_MARK = 0xE000
"""Each name in the text is replaced by a character of private use, so that no word of it is misread."""
_MARK = "[\ue000-\uf8ff]"
_VERB = r"\b(?:makes?|uses?|casts?|attacks)\b"
_OTHERWISE = re.compile(rf"\bor,? (?=(?:it |he |she |they |the \w+ )?(?:can )?{_VERB}|{COUNT})")
_ANY_KIND = re.compile(rf"{COUNT} ((?:(?:melee|ranged|weapon|spell|or) )*)attacks?\b(?! with)")
_IN_PLACE = re.compile(r"(?P<new>.*)\b(?:in place of|instead of)\b(?P<old>.*)")
_REPLACES = re.compile(r"(?P<old>(?:^each of which|\breplace\b).*?)\b(?:with|by)\b(?P<new>.*)")
_SURE = re.compile(r"\bif (?:it can|available|able|possible)\b|^when [^,]{1,60} is available,|\([^()]*\)")
_SMALL_PRINT = re.compile(r"\b(?:if|while|when|unless|can't|target|number of|\d+d\d+)\b")
_MOST = 20
"""Mixes, and attacks in any one."""


@dataclass(frozen=True, slots=True)
class Repertoire:
    """What a Multiattack may name."""

    weapons: list[Record]
    powers: list[str]
    spells: list[str]
    traits: str
    """Their words, which may give a number, as of a hydra's heads."""


def read_multiattack(text: str, repertoire: Repertoire) -> tuple[list[Routine], bool]:
    """The mixes, and whether they are all that it says."""
    reader = _Reader(repertoire)
    for sentence in sentences(text)[:_MOST]:
        for clause in re.split(
            r", (?=each of which)|,? and (?=(?:it )?can replace)", sentence.lower()[:1000]
        ):
            reader.read(clause)
    return reader.routines, reader.is_whole and bool(reader.routines)


class _Reader:
    def __init__(self, repertoire: Repertoire) -> None:
        self.is_whole = True
        self._repertoire = repertoire
        self._mixes: list[Routine] = []
        self._weapons = tuple(each["name"] for each in repertoire.weapons)
        self._aliases = _aliases(self._weapons, repertoire)
        self._named = list(self._aliases.values())

    @property
    def routines(self) -> list[Routine]:
        """A mix that names what the creature lacks is for another of its forms, unless all do."""
        whole = [mix for mix in self._mixes if all(mix)]
        self.is_whole &= bool(whole)
        mixes = list(dict.fromkeys(filter(None, whole or (tuple(filter(None, mix)) for mix in self._mixes))))
        return [mix for mix in mixes if not any(other != mix and _allows(other, mix) for other in mixes)]

    def read(self, clause: str) -> None:
        clause = _SURE.sub("", self._with_numbers(clause)).replace("spellcasting to cast", "")
        self.is_whole &= not _SMALL_PRINT.search(clause)
        follows = re.search(r"\b(?:then|also)\b|^if\b", clause) is not None
        clause = self._marked(re.sub(r"^(?:if|while|when)\b[^,]*,", "", clause))
        if swap := _IN_PLACE.match(clause) or _REPLACES.search(clause):
            self._swap(swap["old"], swap["new"])
        elif not (verb := re.search(_VERB, clause)) or "can't" in clause:
            self.is_whole &= "attack like" in clause
        elif not (mixes := self._alternatives(clause[verb.start() :])):
            self.is_whole = False
        elif self._mixes and follows:
            # A further weapon takes the other hand.
            one_handed = self._mixes if "then" in clause else map(_one_handed, self._mixes)
            self._mixes += [mix + more for mix in list(one_handed) for more in mixes[:_MOST]]
        else:
            self._mixes += mixes
        self._mixes = [mix[:_MOST] for mix in self._mixes[:_MOST]]

    def _with_numbers(self, clause: str) -> str:
        many = re.search(r"as many ([\w ]{1,60}?) as it has (\w+)", clause)
        has = many and re.search(rf"\bhas ({COUNT}) {many[2]}", self._repertoire.traits.lower())
        return clause.replace(many[0], f"{has[1]} {many[1]}") if many and has else clause

    def _marked(self, clause: str) -> str:
        for number, alias in enumerate(self._aliases):
            if alias in clause:
                clause = re.sub(rf"\b{re.escape(alias)}(?:e?s)?\b", chr(_FIRST_MARK + number), clause)
        return clause

    def _names(self, text: str) -> Choices:
        named = (name for mark in re.findall(_MARK, text) for name in self._named[ord(mark) - _FIRST_MARK])
        return tuple(dict.fromkeys(named))[: limits.LIST_LENGTH]

    def _of_kind(self, words: str) -> Choices:
        melee, ranged = "melee" in words, "ranged" in words
        return tuple(
            each["name"]
            for each in self._repertoire.weapons
            if melee == ranged or ("range" in each if ranged else each.get("reach") or "range" not in each)
        )

    def _alternatives(self, text: str) -> list[Routine]:
        """Any but the first that depends on something is left to the game master."""
        first, *others = _OTHERWISE.split(text)
        sure = (each for each in others[:_MOST] if " if " not in each)
        return [mix for each in (first, *sure) for mix in self._mix(each)]

    def _mix(self, text: str) -> list[Routine]:
        """One alternative, such as "three attacks: one with its bite and two with its claws"."""
        text, _, only_one = text.partition("one of which")
        if ":" in text or "--" in text or "—" in text:
            head, detail = re.split(":|--|—", text, maxsplit=1)
            text = detail if re.search(_MARK, detail) or "with" in detail else head
        mix = tuple(choices for count, choices in self._terms(text) for _ in range(min(count, _MOST)))
        if not mix:
            return []
        if only_one:
            limited = self._names(only_one)
            return [(mix[0], *(tuple(name for name in each if name not in limited) for each in mix[1:]))]
        if "different weapon" in text:
            return [tuple((name,) for name in some) for some in islice(combinations(mix[0], len(mix)), _MOST)]
        if re.search(r"either with|with either", text):
            return [(self._names(mark),) * len(mix) for mark in re.findall(_MARK, text)]
        return [mix]

    def _terms(self, text: str) -> list[tuple[int, Choices]]:
        """So many of each. Names with no number or verb are further choices for the term before."""
        terms: list[tuple[int, Choices]] = []
        is_open = is_unnamed = False
        for part in re.split(r",|\band\b", text.partition("each one with")[0]):
            names, count = self._names(part), _count(part)
            if count is None and names and is_open and not re.search(_VERB.replace("|attacks", ""), part):
                terms[-1] = (terms[-1][0], names if is_unnamed else (*terms[-1][1], *names))
                is_unnamed = False
            elif names or count:
                kind = None if names else _ANY_KIND.search(part)
                terms.append((count or 1, self._of_kind(kind[1]) if kind else names))
                is_open, is_unnamed = count is not None or ", or " in text, not names
        return terms

    def _swap(self, old: str, new: str) -> None:
        """Such as "it can use its Life Drain in place of one longsword attack"."""
        others, replaced = self._names(new), set(self._names(old) or self._of_kind(old))
        if not others:
            self.is_whole = False
            return
        is_for_any = re.search(r"\b(?:any|each|all)\b", old)
        count = 2 if "both" in old else _count(old) or 1
        for mix in list(self._mixes):
            places = [place for place, choices in enumerate(mix) if replaced.intersection(choices)]
            if is_for_any:
                self._mixes.append(_widened(mix, places, others))
            elif count > 1:
                kept = (choices for place, choices in enumerate(mix) if place not in places[:count])
                self._mixes.append((*kept, *[others] * (_count(new) or 1)))
            else:
                one_of_each = {mix[place]: place for place in places}.values()
                self._mixes += [_widened(mix, [place], others) for place in one_of_each]


def _count(text: str) -> int | None:
    """A number that is rolled counts as its mean, rounded down."""
    if rolled := re.search(r"\b(\d{1,2})d(\d{1,2})\b", text):
        return int(rolled[1]) * (int(rolled[2]) + 1) // 2
    found = re.search(COUNT, text)
    return count_of(found[0]) if found else None


def _aliases(weapons: Choices, repertoire: Repertoire) -> dict[str, Choices]:
    """What each word or phrase names, the longest first. "Stinger" serves for Tail Stinger."""
    named: dict[str, list[str]] = {}
    short: dict[str, list[str]] = {"spell": repertoire.spells, "spellcasting": repertoire.spells}
    for name in (*weapons, *repertoire.powers):
        stem = (
            folded(name.removesuffix(TWO_HANDS).removesuffix(THROWN))
            .removesuffix(" attack")
            .removesuffix("s")
        )
        named.setdefault(stem, []).append(name)
        short.setdefault(stem.rpartition(" ")[2], []).append(name)
    every = short | {folded(name): [name] for name in repertoire.spells} | named
    usable = (alias for alias, names in every.items() if names and alias not in ("", "attack", "weapon"))
    return {alias: tuple(every[alias]) for alias in sorted(usable, key=len, reverse=True)}


def _widened(mix: Routine, places: list[int], others: Choices) -> Routine:
    """With further choices for some of its attacks."""
    return tuple(
        tuple(dict.fromkeys(choices + others))[: limits.LIST_LENGTH] if place in places else choices
        for place, choices in enumerate(mix)
    )


def _one_handed(mix: Routine) -> Routine:
    return tuple(tuple(name for name in choices if not name.endswith(TWO_HANDS)) for choices in mix)


def _allows(mix: Routine, other: Routine) -> bool:
    return len(mix) >= len(other) and all(
        set(own) >= set(choices) for own, choices in zip(mix, other, strict=False)
    )
