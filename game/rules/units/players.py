"""Who makes a creature's moves."""

from enum import StrEnum


class Player(StrEnum):
    HUMAN = "human"
    COMPUTER = "computer"


class Style(StrEnum):
    """How boldly the computer plays."""

    CAUTIOUS = "cautious"
    BALANCED = "balanced"
    RECKLESS = "reckless"


class Strength(StrEnum):
    """How well the computer plays."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
