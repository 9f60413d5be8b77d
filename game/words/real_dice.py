"""How the game asks for a roll of real dice."""

from game.rules.events import Rule
from game.rules.rolls.caller import Question
from game.rules.rolls.dice import Edge, Roll
from game.words import terms
from game.words.rolls import against
from game.words.rulings import ROLLS
from game.words.text import signed


def roll_name(question: Question) -> str:
    if question.rule is Rule.CRITICAL_HIT:
        return "damage of a critical hit"
    if question.rule is Rule.ROLL_OFF:
        return "roll-off for a tie"
    if question.key.roll in (Roll.SAVE, Roll.CHECK) and question.rule is not Rule.GAME_MASTER:
        return terms.check_name(question.key.roll, question.rule)
    return ROLLS[question.key.roll]


def request(question: Question) -> str:
    """What to roll and what to type. The game adds the modifier."""
    dice, edge = question.dice, question.edge
    bare = dice.bare
    if question.first is not None:
        told = f"Roll a second d{dice.sides} for {edge}. The first was {question.first}."
    elif edge:
        told = f"Roll 2d{dice.sides} and give the {'higher' if edge is Edge.ADVANTAGE else 'lower'}."
    else:
        told = (
            f"Roll {bare} and give {'the sum of the dice' if len(dice.each) > 1 else 'the number it shows'}."
        )
    adds = f" The game adds {signed(dice.bonus)}" if dice.bonus else ""
    if question.dc is None:
        return told + (f"{adds}." if adds else "")
    return (
        f"{told}{adds}, {against(question.key.roll, question.dc)}."
        if adds
        else f"{told} It is {against(question.key.roll, question.dc)}."
    )


def faces(question: Question) -> list[str]:
    """A label for each face of a single die."""
    if question.options:
        return [f"{number}: {option}" for number, option in enumerate(question.options, 1)]
    return [str(face) for face in range(1, question.dice.sides + 1)]


def span(question: Question) -> str:
    return f"{len(question.dice.each)} to {sum(question.dice.each)}"
