"""What a card is made of. The window draws it, and the command line prints it."""

from dataclasses import dataclass, field

from game.rules.rolls.odds import Mishaps
from game.words import terms
from game.words.refusals import Notice
from game.words.text import Name, TextLine, Tone, percent

PROVISIONAL = "* Provisional: the rulebook gives no number."

OWN = "your side"
COSTS = "Costs"
"""The label of a card's first row."""


@dataclass(frozen=True, slots=True)
class Slice:
    label: str
    chance: float
    tone: Tone
    """Whether the one who is choosing wants it."""
    hatch: int = 0
    """From 0, which is solid, to 3."""


@dataclass(slots=True)
class Section:
    """One part of a card: the move itself, or what one unit risks."""

    heading: Name | None = None
    rows: list[tuple[str, str]] = field(default_factory=list)
    bar: list[Slice] = field(default_factory=list)
    caption: str = ""
    """Written on the bar's first slice, which is the best outcome for the one who is choosing."""
    tones: dict[str, Tone] = field(default_factory=dict)
    """By their labels, the rows that are good or bad for the one who is choosing."""
    is_own: bool = False
    """Whether the unit at risk is on that one's side."""

    def __str__(self) -> str:
        lines = [f"{name}: {value}" for name, value in self.rows]
        if self.bar:
            shares = [f"{each.label} {percent(each.chance)}" for each in self.bar]
            shares[0] += f" ({self.caption.lower()})" if self.caption else ""
            lines.append(", ".join(shares))
        if self.heading:
            lines = [
                f"{self.heading} ({OWN})" if self.is_own else str(self.heading),
                *(f"  {each}" for each in lines),
            ]
        return "\n".join(f"  {each}" for each in lines)


@dataclass(slots=True)
class Card:
    title: str
    sections: list[Section] = field(default_factory=list)
    notes: list[TextLine] = field(default_factory=list)
    refusal: Notice | None = None

    def __str__(self) -> str:
        parts = [self.title, *map(str, self.sections), *(f"  {note}" for note in self.notes)]
        parts.append(self.refusal.text if self.refusal else "")
        return "\n".join(part for part in parts if part)


def mishap_bar(mishaps: Mishaps) -> list[Slice]:
    """A slice for a clean turn, and one for each mishap."""
    return [Slice(name, mishaps[mishap], tone, int(mishap)) for mishap, (name, tone) in terms.MISHAPS.items()]
