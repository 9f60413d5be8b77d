"""The Lab screen's tabs."""

from enum import Enum


class LabTab(Enum):
    """An icon, and a question with the way to its answer."""

    FAIRNESS = (
        "trophy",
        "Is this encounter fair?",
        "Press Run, and the computer plays every side, game after game.",
    )
    COST = (
        "heart",
        "What will it cost, and why?",
        "Press Run to see who goes down, what decides the games, and whether style changes the verdict.",
    )
    DAMAGE = "attack", "What does the damage?", "Press Run to see damage by source, mishaps and breakdowns."
    CRASHES = (
        "map",
        "Where do rigs crash?",
        "Press Run to mark every skid, collision and breakdown on the map.",
    )
    COMPARE = (
        "swap",
        "What would a change do?",
        "Add variants above, and press Compare. All get the same dice.",
    )
    SWEEP = (
        "ruler",
        "What if the rule were different?",
        "Choose a number above, list some values, and press Sweep.",
    )
    COMPONENTS = (
        "component",
        "Is it worth its slot?",
        "Press Rank to try adding, removing or swapping each component.",
    )
    BUILD = (
        "garage",
        "What should I build?",
        "Press Search to try whole sets of components.",
    )
    TUNE = (
        "flag",
        "How hard should this be?",
        "Press Tune to change the opposition until it meets your target.",
    )
    GAMES = "play", "How did one game go?", "Press Run, and then watch any game of the batch as a replay."

    def __init__(self, icon: str, question: str, how: str) -> None:
        self.icon, self.question, self.how = icon, question, how
