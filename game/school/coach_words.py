"""What the coach says."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from game.rules.commands import Command, Drive, Ram, Steer
from game.rules.events import Mishap
from game.rules.helm import TurnKind
from game.school.coach_advice import Option, Route
from game.words import terms
from game.words.text import percent, plural, sentence

if TYPE_CHECKING:
    from game.school.coach_review import HelmTurn, Review

KINDS = {
    TurnKind.CAREFUL: "Careful turn",
    TurnKind.FAST: "Fast turn",
    TurnKind.DRIFT: "Drift turn",
    TurnKind.FREE: "Steering",
    None: "Straight",
}
"""In the order in which they are set side by side."""

_BEFALLEN = {Mishap.WOBBLE: "a wobble", Mishap.SKID: "a skid", Mishap.ROLLOVER: "a rollover"}
_MOST_MOVES = 5


def figure(rounds: float) -> str:
    return f"{round(rounds, 2) + 0.0:g}".replace("-", "−")


def change(rounds: float) -> str:
    return ("+" if round(rounds, 2) > 0 else "") + figure(rounds)


def rounds_text(rounds: float) -> str:
    return plural(round(rounds, 2), "round")


def tally(stars: Mapping[int, int]) -> str:
    """What the corner drills have earned."""
    return f"{plural(sum(stars.values()), 'star')} in {plural(len(stars), 'drill')}"


def directions(route: Route) -> str:
    """Such as "Drive 100 ft, turn right 90°, drive 20 ft"."""
    moves = [_move(command) for command in route.commands]
    if len(moves) > _MOST_MOVES:
        return f"Drive {route.feet} ft, with {plural(len(route.path) - 2, 'turn')}"
    return sentence(", ".join(moves)) or "Stay here"


def risk(route: Route) -> str:
    chance = 1 - route.mishaps[Mishap.NONE]
    return f"{percent(chance)} mishap" if chance else "no risk"


def risks(route: Route) -> str:
    """Each mishap's own chance."""
    named = (
        f"{terms.MISHAPS[each][0].lower()} {percent(route.mishaps[each])}"
        for each in _BEFALLEN
        if route.mishaps[each]
    )
    return ", ".join(named) or "no risk"


def summary(option: Option) -> str:
    route = option.route
    return f"{directions(route)} ({risk(route)}): {rounds_text(option.rounds)} to the finish"


def verdict(turn: "HelmTurn") -> str:
    """What the choice gave away, and why."""
    if turn.driven is None:
        return f"No choice to make. {turn.note}"
    if not turn.lost and turn.is_partial:
        return "Nothing given away as far as it went. The rest of the turn was not driven, and is not graded."
    if not turn.lost:
        return "Nothing given away: no line was better."
    driven, best = turn.driven, turn.options[0]
    if driven.route.mishaps[Mishap.NONE] < best.route.mishaps[Mishap.NONE]:
        why = "The risk cost more than it could gain."
    elif best.route.mishaps[Mishap.NONE] < driven.route.mishaps[Mishap.NONE]:
        why = "The gamble was worth its risk."
    elif best.gained > driven.gained:
        why = f"The best line gains {best.gained - driven.gained} ft more."
    else:
        why = "The best line is better placed for the next round."
    if turn.is_partial:
        why += " That is with the best way on from where it was stopped."
    return f"Gave away {rounds_text(turn.lost)}. {why}"


def fortune(turn: "HelmTurn") -> str:
    """What the dice did, if the line gave them a say."""
    if turn.driven is None or turn.driven.route.mishaps[Mishap.NONE] == 1:
        return ""
    chance = percent(turn.driven.route.mishaps[turn.mishap])
    befallen = _BEFALLEN.get(turn.mishap, "no mishap")
    return f"The dice gave {befallen} ({chance}). That is luck, and is not graded."


def blame(review: "Review") -> str:
    """Where the rounds went."""
    if not review.lost:
        return "Your decisions gave nothing away. The dice do not count."
    worst = max(review.turns, key=lambda turn: turn.lost)
    share = "all" if worst.lost == review.lost else figure(worst.lost)
    return f"Your decisions gave away {rounds_text(review.lost)}, {share} in round {worst.round}."


def ledger(review: "Review") -> list[tuple[str, str]]:
    """The sum that leads from par to the result."""
    par, lost = round(review.par, 2), round(review.lost, 2)
    if review.result is None:
        return [("Par", figure(par)), ("Decisions", change(lost)), ("Result", "no finish")]
    # The sum on show must be true, and rounding must not pass for luck where there was none.
    over = round(review.result, 2) - par
    if not round(review.luck or 0, 2):
        lost = over
    return [
        ("Par", figure(par)),
        ("Decisions", change(lost)),
        ("Luck", change(over - lost)),
        ("Result" if review.finished else "Heading for", figure(review.result)),
    ]


def _move(command: Command) -> str:
    match command:
        case Drive(feet) | Ram(feet):
            return f"{type(command).__name__.lower()} {feet} ft"
        case Steer(degrees):
            return f"turn {terms.turn_name(degrees)}"
    return "commit a segment"
