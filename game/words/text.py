"""Text with meaning attached. The window draws it in colour, and `str` gives it plain."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from game.rules.units.unit import Unit


class Tone(Enum):
    PLAIN = auto()
    MUTED = auto()
    STRONG = auto()
    GOOD = auto()
    WARNING = auto()
    BAD = auto()
    DIRE = auto()


@dataclass(frozen=True, slots=True)
class Words:
    text: str
    tone: Tone = Tone.PLAIN

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Name:
    """A unit's name, shown in its side's colour."""

    text: str
    side: str | None

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Die:
    sides: int
    face: int
    dropped: bool = False

    def __str__(self) -> str:
        return f"({self.face})" if self.dropped else f"[{self.face}]"


Span = Words | Name | Die


@dataclass(frozen=True, slots=True)
class TextLine:
    spans: tuple[Span, ...]
    verdict: Words | None = None
    """A word at the line's end, such as Hit."""

    def __str__(self) -> str:
        return "".join(map(str, self.spans)) + (f": {self.verdict}" if self.verdict else "")


def line(*parts: Span | str, tone: Tone = Tone.PLAIN, verdict: Words | None = None) -> TextLine:
    return TextLine(tuple(Words(part, tone) if isinstance(part, str) else part for part in parts), verdict)


def muted(text: str) -> TextLine:
    return line(text, tone=Tone.MUTED)


def unit_name(unit: Unit) -> Name:
    return Name(unit.name, unit.side)


def percent(chance: float) -> str:
    """A chance that is neither nil nor certain never shows as 0% or 100%."""
    if 1e-12 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1 - 1e-12:
        return ">99.9%"
    # Without its float noise a half rounds to even, so a chance and its opposite add up to 100%.
    return f"{round(round(1000 * chance, 6)) / 10:g}%"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def plural(count: float, noun: str) -> str:
    return f"{count:g} {noun}" + ("" if count == 1 else "s")


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def sentence(text: str) -> str:
    """The text with a capital first letter, and the rest as it was."""
    return text[:1].upper() + text[1:]
