"""What is asked of the generator."""

from dataclasses import dataclass
from enum import StrEnum

MOST_PURSUERS = 4


class RoadKind(StrEnum):
    """Each is also the theme that its map is painted in."""

    CANYON = "canyon"
    RUINS = "ruins"
    SALT_FLATS = "salt-flats"


class Length(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"

    @property
    def squares(self) -> int:
        """Roughly how far the road runs."""
        return {Length.SHORT: 160, Length.MEDIUM: 220, Length.LONG: 300}[self]

    @property
    def longest_head_start(self) -> int:
        """In feet, unless the runner crawls."""
        return {Length.SHORT: 200, Length.MEDIUM: 260, Length.LONG: 380}[self]

    @property
    def least_rounds(self) -> int:
        """How long its games should last on average."""
        return {Length.SHORT: 4, Length.MEDIUM: 6, Length.LONG: 7}[self]

    @property
    def forks(self) -> int:
        return {Length.SHORT: 1, Length.MEDIUM: 2, Length.LONG: 3}[self]


class Difficulty(StrEnum):
    """How hard it is to get away."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"

    @property
    def escapes(self) -> float:
        """The share of games that the runners are meant to win."""
        return {Difficulty.EASY: 0.65, Difficulty.NORMAL: 0.5, Difficulty.HARD: 0.35}[self]

    @property
    def hazard_gap(self) -> int:
        """Squares of road from one hazard to the next."""
        return {Difficulty.EASY: 38, Difficulty.NORMAL: 26, Difficulty.HARD: 18}[self]


@dataclass(frozen=True, slots=True)
class ChaseOrder:
    """The road follows from the first four fields alone. Rigs go by a frame's or a design's id or name."""

    seed: int
    kind: RoadKind | None = None
    """None leaves it to the seed, as no runner or no pursuers leaves those."""
    length: Length = Length.MEDIUM
    difficulty: Difficulty = Difficulty.NORMAL
    runner: str | None = None
    pursuers: tuple[str, ...] = ()
    party: str | None = None
    """A saved party, which takes the place of the runners unless `party_side` names the pursuers."""
    party_side: str | None = None
    endless: bool = False
    """The road runs on past its exit, and the runners win by a lead."""
