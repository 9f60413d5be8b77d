"""What befalls the target of a hit or of a save, read a sentence at a time.

A sentence that depends on what the vocabulary cannot say is not played, nor is what follows from it.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from game.files.bestiary.prose import ABILITY, DAMAGE, FEET, ROUNDS, Phrases, damage_of
from game.files.bestiary.values import Record
from game.rules.units.stats import AILMENTS, Condition

SAVE = (
    rf"(?:must |has to )?(?:succeeds?|makes?)(?: on)? an? dc ?(?P<dc>\d{{1,2}}) (?P<ability>{ABILITY})"
    rf"(?: or {ABILITY})? sav(?:ing throw|e)(?: against (?:this )?(?:magic|poison|disease))?"
    rf"|(?P<named>{ABILITY}) saving throw[:.] ?dc ?(?P<given>\d{{1,2}})"
)

SIZE_LIMIT = r"(tiny|small|medium|large|huge) or smaller"
_ON_WHOM = (
    rf"(?:^|(?<=and ))if (?:the target|it) is (?:an? )?(?:{SIZE_LIMIT}(?: creature| target)?|creature)"
    r"(?:,|(?= other than| that isn't))"
)
_FAILURE = (
    r"^(?:on a fail(?:ure|ed save|ed saving throw),?|(?:first )?failure\b(?! by| or):?"
    r"|if (?:it|the (?:target|save|saving throw)) fails,)"
)
_SUCCESS = r"^(?:on a success(?:ful (?:save|one))?,?|success\b:?|if the saving throw is successful,)"
_HALF = r"\bhalf (?:as much|(?:the |that )?(?:\w+ )?damage)(?: damage)?(?: on a success\w*(?: one| save)?)?"
_MEANWHILE = (
    r"^(?:until (?:this|the) (?:grapple|poison|curse) ends|in addition"
    r"|while (?:grappled|poisoned|restrained|frightened|charmed)(?: in this way)?),"
)
_SEES = r"^if the target can (?:see|hear) [\w' -]{1,40},"
_PROVISO = r"(?:if|when|whenever|while|until|unless|each time|after|instead|otherwise|(?:\w+ )?failure)\b"
_ABOUT_THE_TARGET = (
    r"(?:(?:the|a|that|each) (?:target|creature)|it)(?:'s speed| (?:is|must|takes|has|becomes|falls|also))\b"
    rf"|{ABILITY} saving"
)
_AILMENT = rf"(?:{'|'.join(sorted(AILMENTS - {Condition.EXHAUSTION}))})\b"
_HOW = r"(?:(?:also|magically|knocked) )*"
_BECOMES = (
    r"(?<!n't )(?<!not )(?<!if it )(?<!if the target )"
    r"\b(?:is|are|be|becomes?|falls?|(?:has|have|gains?) the|and) "
    rf"{_HOW}{_AILMENT}(?:(?:,? and |, ){_HOW}{_AILMENT})*(?<!grappled(?= by))"
)
_AGAIN = (
    r"\brepeats? the sav(?:e|ing throw) at the end of (?:each of its turns|its next turn)|\(save ends\)"
    r"|^at the end of each of its turns, the target repeats the save"
)
_AT_LAST = r"^after 1 minute, it succeeds automatically"
_EACH_TURN = r"at the start of each of (?:its|the target's) turns"
_DEALT = (
    rf"(?:^|\b(?:plus|takes?|taking|and|suffers?)(?: an (?:extra|additional))? ){DAMAGE}"
    r"(?!(?: damage)? (?:if|when|while|against|for e|at the|each))"
)
_TESTS = {"attack": ["attack"], "sav": ["save"], "check": ["check"], "d20": ["attack", "save", "check"]}
_LONGEST = 100_000


@dataclass
class PayloadDraft:
    """One payload, while it is being read."""

    damage: list[str] = field(default_factory=list)
    keys: Record = field(default_factory=dict)
    conditions: list[str] = field(default_factory=list)
    hindrances: Record = field(default_factory=dict)
    end: Record = field(default_factory=dict)

    @property
    def lasts(self) -> bool:
        """A hindrance with no end is one whose end was not understood."""
        return bool(self.conditions or (self.hindrances and self.end))

    @property
    def is_played(self) -> bool:
        return bool(self.damage or self.lasts or self.keys.get("prone") or self.keys.get("push"))

    def payload(self) -> Record:
        keys = dict(self.keys)
        if self.damage:
            keys["damage"], keys["type"] = self.damage[0].split()
            keys["plus"] = self.damage[1:]
        if self.lasts:
            keys["effect"] = {"conditions": self.conditions, **self.hindrances, **self.end}
        return keys


class PayloadReader:
    """With `is_single` there is only one result, as for a power."""

    def __init__(self, is_single: bool = False) -> None:
        self.unplayed: list[str] = []
        self._results, self._is_single = [PayloadDraft()], is_single
        self._has_begun = self._is_lost = False

    @property
    def payloads(self) -> list[Record]:
        return [result.payload() for result in self._results if result.is_played]

    def read(self, sentence: str, part: str | None = None) -> None:
        """`part` is what is left of a sentence whose start has been dealt with."""
        words = Phrases(sentence if part is None else part.strip(" ,"))
        is_first, self._has_begun = not self._has_begun, True
        if words.take(_SUCCESS):
            self._read_success(words)
        elif self._admits(words, is_first):
            plain, *doubtful = re.split(r"\b((?:and|but) if )", words.left, maxsplit=1)
            words.left = plain
            self._read_results(words)
            self._read_end(words)
            words.left += " ".join(doubtful)
        elif not re.match(_PROVISO, words.left) or re.match(_AT_LAST, words.left):
            self._read_later_end(words)
        if not words.are_understood:
            self.unplayed.append(sentence)

    def _admits(self, words: Phrases, is_first: bool) -> bool:
        """Whether a sentence may bring results. It takes the words that say when they come."""
        result = self._results[-1]
        if "save" in result.keys and not result.is_played and words.take(_FAILURE):
            self._is_lost = re.match(_PROVISO, words.left) is not None
            return not self._is_lost
        if self._is_lost:
            return False
        if meanwhile := words.take(_MEANWHILE):
            return result.lasts or (bool(result.end) and "curse" in meanwhile[0])
        if whom := words.take(_ON_WHOM):
            if not self._is_single:
                if is_first:
                    result.damage += map(damage_of, words.take_all(rf"\bplus {DAMAGE}"))
                self._results.append(PayloadDraft())
            words.take(r"\bsubjected to the following effect")
            if whom[1] and not self._results[-1].conditions:
                self._results[-1].keys["largest"] = whom[1]
            return True
        if words.take(_SEES):
            return True
        self._is_lost = re.match(_PROVISO, words.left) is not None
        return not self._is_lost and (is_first or re.match(_ABOUT_THE_TARGET, words.left) is not None)

    def _read_results(self, words: Phrases) -> None:
        save = re.search(SAVE, words.left)
        if save is None:
            self._read_harm(words)
            return
        before, after = Phrases(words.left[: save.start()]), Phrases(words.left[save.end() :])
        self._read_harm(before)
        if self._results[-1].is_played or "save" in self._results[-1].keys:
            if self._is_single:
                self._is_lost = True
                return
            self._results.append(PayloadDraft())
        ability = save["ability"] or save["named"]
        self._results[-1].keys |= {"save": ability[:3], "dc": int(save["dc"] or save["given"])}
        self._read_success(after)
        after.take(r"\bon a fail(?:ure|ed (?:save|one|saving throw))")
        self._read_harm(after)
        words.left = f"{before.left} {after.left}"

    def _read_success(self, words: Phrases) -> None:
        if "save" in self._results[-1].keys and not self._is_lost and words.take(_HALF):
            self._results[-1].keys["halves"] = True
            words.take_all(r"\bonly\b|\b(?:isn't|is not) (?:knocked )?\w+")

    def _read_harm(self, words: Phrases) -> None:
        result = self._results[-1]
        if not re.match(_EACH_TURN, words.left):
            result.damage += map(damage_of, words.take_all(_DEALT))
        if push := words.take(rf"\bpush(?:ed|es) (?:it |the target )?(?:back )?(?:up to )?(\d{{1,3}}){FEET}"):
            result.keys["push"] = int(push[1])
            words.take(
                r"(?:straight |directly )?away(?: from (?:it(?:self)?\b|the (?:(?!and\b)[\w-]+ ?){1,3}))?"
            )
        for found in words.take_all(_BECOMES):
            for condition in re.findall(_AILMENT, found[0]):
                if condition == Condition.PRONE:
                    result.keys["prone"] = True
                elif condition not in result.conditions:
                    result.conditions.append(condition)
        if size := result.is_played and words.take(rf"\bif it is (?:an? )?{SIZE_LIMIT}"):
            result.keys["largest"] = size[1]
        if result.conditions and re.search(_EACH_TURN, words.left) and (harm := words.take(DAMAGE)):
            result.hindrances["ongoing"] = damage_of(harm)
            words.take(_EACH_TURN)
        result.hindrances |= _hindrances(words)

    def _read_end(self, words: Phrases) -> None:
        result = self._results[-1]
        if Condition.GRAPPLED in result.conditions:
            result.end["holds"] = True
            words.take(r"\buntil (?:this|the) grapple ends")
        if escape := words.take(r"\bescape dc ?(\d{1,2})"):
            result.end["escape_dc"] = int(escape[1])
        if "rounds" not in result.end and not result.end.get("holds"):
            result.end |= _duration(words)
        self._read_later_end(words)

    def _read_later_end(self, words: Phrases) -> None:
        result = self._results[-1]
        if not (result.conditions or result.hindrances):
            return
        if "save" in result.keys and words.take(_AGAIN):
            result.end["save_ends"] = True
            words.take(r"ending the (?:effect|\w+ condition)(?: on itself)? on a success")
            words.take(rf"\b{_AILMENT}(?= target| creature)")
        if result.end.get("save_ends") and words.take(_AT_LAST):
            result.end.setdefault("rounds", ROUNDS["minute"])
        if words.take(r"^(?:these|this|the) effects? lasts?(?= for| until)"):
            result.end |= _duration(words)
        if escape := words.take(
            rf"^as an action, .{{0,60}}? dc ?(\d{{1,2}}) {ABILITY}(?: \(\w+\))? check[^.]*"
        ):
            result.end["escape_dc"] = int(escape[1])
        wakes = r"\b(?:(?:effect|condition) ends|wakes up)\b.{0,30}? if (?:it|the \w+) takes (?:any )?damage"
        if not self._is_lost and words.take(rf"{wakes}|\buntil it takes (?:any )?damage"):
            result.end["ends_on"] = "damaged"


def _duration(words: Phrases) -> Record:
    if found := words.take(r"\bfor (\d{1,3}|one|an?) (round|minute|hour|day)s?"):
        return {"rounds": min(_LONGEST, (int(found[1]) if found[1].isdigit() else 1) * ROUNDS[found[2]])}
    if found := words.take(
        r"\b(?:until|before) the (start|end) of (its|their|(?:the )?[\w -]{1,40}'s?) next turn"
    ):
        is_the_targets = re.fullmatch("its|their|the (?:target|creature)'s", found[2])
        return {"rounds": 1, "until": f"{'target' if is_the_targets else 'user'}-{found[1]}s"}
    return {}


def _hindrances(words: Phrases) -> Record:
    keys: dict[str, Any] = {}
    if words.take(r"\bcan't (?:take|use) reactions"):
        keys["no_reactions"] = True
    if words.take(r"\bcan't regain hit points"):
        keys["no_healing"] = True
    if words.take(r"\bspeed is halved"):
        keys["speed_percent"] = 50
    if words.take(r"\bspeed (?:is|becomes|drops to|is reduced to) 0\b"):
        keys["speed_percent"] = 0
    if slowed := words.take(rf"\bspeed (?:is reduced|decreases) by (\d{{1,3}}){FEET}"):
        keys["speed"] = -int(slowed[1])
    if words.take(r"\bdisadvantage on (?:the|its) next attack roll(?: it makes)?"):
        keys |= {"modifiers": [_disadvantage("attack", "")], "ends_on": "used"}
    test = (
        rf"(?:all )?(?:({ABILITY})(?:-based)? |ability )?(attack|sav|check|d20)(?: rolls|ing throws|s| tests)"
    )
    if hindered := words.take(
        rf"\bdisadvantage on {test}(?:(?:,? and |, ){test}){{0,5}}(?! against| made| to)"
    ):
        keys["modifiers"] = [
            _disadvantage(roll, ability[:3])
            for ability, kind in re.findall(test, hindered[0])
            for roll in _TESTS[kind]
        ]
    return keys


def _disadvantage(roll: str, ability: str) -> Record:
    """An attack roll has no ability here, so melee stands for STR."""
    narrowed = {"when": "melee"} if roll == "attack" else {"ability": ability}
    return {"rolls": roll, "edge": "disadvantage", **(narrowed if ability else {})}
