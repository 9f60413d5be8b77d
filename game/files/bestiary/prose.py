"""The phrases that stat blocks have in common, and keeping track of which words have been understood."""

import re

from game.rules.units.stats import Abilities, Ability, DamageType

FEET = r"[ -]?(?:ft\b\.?|feet|foot|')"
ABILITY_NAMES = dict(zip(Ability, Abilities.__slots__, strict=True))
ABILITY = rf"\b(?:{'|'.join((*ABILITY_NAMES.values(), *Ability))})\b"

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNTS = {word: count for count, word in enumerate(_NUMBERS, 1)} | {
    "a": 1,
    "an": 1,
    "once": 1,
    "twice": 2,
    "thrice": 3,
}
COUNT = rf"\b(?:{'|'.join(_COUNTS)}|\d{{1,2}})\b"

_DICE = r"\d{1,4} ?d ?\d{1,4}(?: ?[+-] ?\d{1,4}(?: ?d ?\d{1,4})?){0,4}"
_TYPE = rf"(?:{'|'.join(DamageType)})\b"
AMOUNT = rf"(?<![\w(])(?P<amount>(?:\d{{1,4}} ?)?\( ?{_DICE} ?\)|{_DICE}|\d{{1,4}}(?: \(\d{{1,4}}\))?)"
DAMAGE = rf"{AMOUNT} ?(?:(?:non)?magical )?(?P<type>{_TYPE})(?:(?:,? or |, ){_TYPE}){{0,6}}(?: damage)?"

_FILLER = re.compile(
    "an?|also|and|are|at|be|becomes?|can|conditions?|creature|damage|each|ends|feet|for|has|have|in|is|its?"
    "|magically|must|of|on|or|takes?|target|target's|that|the|this|to|which|with"
)


ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}


def count_of(word: str) -> int:
    """Of a match for `COUNT`."""
    return _COUNTS.get(word) or int(word)


def dice_of(found: re.Match[str]) -> str:
    """Of a match for `AMOUNT`, without the average that is printed beside them."""
    dice = re.search(_DICE, found["amount"])
    return dice[0].replace(" ", "") if dice else found["amount"].split()[0]


def damage_of(found: re.Match[str]) -> str:
    """Of a match for `DAMAGE`."""
    return f"{dice_of(found)} {found['type'].lower()}"


def sentences(text: str) -> list[str]:
    return [each for each in re.split(r"(?<=[.!]) (?=[A-Z])", text.strip()) if each]


class Phrases:
    """Some text in lower case, from which each phrase is taken as it is understood."""

    def __init__(self, text: str) -> None:
        self.left = text.lower()

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.search(pattern, self.left)
        if found:
            self.left = f"{self.left[: found.start()]} {self.left[found.end() :]}".strip()
        return found

    def take_all(self, pattern: str) -> list[re.Match[str]]:
        found = list(re.finditer(pattern, self.left))
        self.left = re.sub(pattern, " ", self.left).strip()
        return found

    @property
    def are_understood(self) -> bool:
        return all(map(_FILLER.fullmatch, re.findall(r"[\w']+", self.left)))
