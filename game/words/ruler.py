"""What the ruler says."""

from game.rules.space.ruler import Measurement
from game.rules.units.stats import Cover
from game.words import terms
from game.words.text import sentence


def cover_text(measure: Measurement) -> str:
    """Such as: Half cover (+2) from a wall."""
    cover = measure.covering.cover
    if cover is Cover.NONE:
        return "No cover"
    bonus = "" if cover is Cover.TOTAL else f" (+{cover.bonus})"
    return f"{sentence(terms.COVERS[cover])}{bonus} from {terms.cover_source(measure.covering)}"
