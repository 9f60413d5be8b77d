"""What the coach says."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from game.rules.commands import Command, Drive, Ram, Steer
from game.rules.driving.helm import TurnKind
from game.rules.events import Mishap
from game.school.coach_advice import SAME, RatedRoute, Route
from game.words import terms
from game.words.text import percent, plural, sentence

if TYPE_CHECKING:
    from game.school.coach_review import HelmTurn, RaceReview

KINDS = {
    TurnKind.CAREFUL: "Careful turn",
    TurnKind.FAST: "Fast turn",
    TurnKind.DRIFT: "Drift turn",
    TurnKind.FREE: "Steering",
    None: "Straight",
}
"""In the order in which they are set side by side."""

LEDGER_NOTE = "In rounds: fewer is better. Par is the best line’s average."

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


def kind(route: Route) -> str:
    return KINDS[route.turn] if route.commands else "Stay put"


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


def summary(option: RatedRoute) -> str:
    route = option.route
    return f"{directions(route)} ({risk(route)}): {rounds_text(option.rounds)} to the finish"


def comparison(best: RatedRoute, other: RatedRoute) -> str:
    """Why one kind of line beats another."""
    names = KINDS[best.route.turn], KINDS[other.route.turn]
    if other.rounds - best.rounds <= SAME:
        return "{} and {} are as good as each other.".format(*names)
    return "{} beats {}. {}".format(*names, _reason(best, other))


def given_away(turn: "HelmTurn") -> float:
    """The difference of the two figures on show."""
    return max(0.01, turn.driven.behind(turn.options[0])) if turn.driven and turn.lost else 0.0


def verdict(turn: "HelmTurn") -> str:
    """What the choice gave away, and why."""
    if turn.driven is None:
        return f"No choice to make. {turn.note}"
    if not turn.lost and turn.is_partial:
        return "Nothing given away as far as it went. The rest of the turn was not driven, and is not graded."
    if not turn.lost:
        return "Nothing given away: no line was better."
    why = _reason(turn.options[0], turn.driven)
    if turn.is_partial:
        why += " That is with the best way on from where it was stopped."
    return f"Gave away {rounds_text(given_away(turn))}. {why}"


def fortune(turn: "HelmTurn") -> str:
    """What the dice did, if the line gave them a say."""
    if turn.driven is None or turn.driven.route.mishaps[Mishap.NONE] == 1:
        return ""
    chance = percent(turn.driven.route.mishaps[turn.mishap])
    befallen = _BEFALLEN.get(turn.mishap, "no mishap")
    return f"The dice gave {befallen} ({chance}). That is luck, and is not graded."


def blame(review: "RaceReview") -> str:
    """Where the rounds went."""
    if not review.lost:
        return "Your decisions gave nothing away. The dice do not count."
    worst = max(review.turns, key=lambda turn: turn.lost)
    share = "all" if worst.lost == review.lost else figure(given_away(worst))
    return f"Your decisions gave away {rounds_text(_all_given_away(review))}, {share} in round {worst.round}."


def ledger(review: "RaceReview") -> list[tuple[str, str]]:
    """The sum that leads from par to the result."""
    par, lost = round(review.par, 2), _all_given_away(review)
    if review.result is None:
        return [("Par", figure(par)), ("Decisions", change(lost)), ("Result", "no finish")]
    # The sum on show must be true, and rounding must not pass for luck where there was none.
    over = round(review.result, 2) - par
    if not round(review.luck or 0, 2):
        lost = over
    luck = round(over - lost, 2)
    return [
        ("Par", figure(par)),
        ("Decisions", change(lost)),
        ("Bad luck" if luck > 0 else "Good luck" if luck else "Luck", change(luck)),
        ("Result" if review.finished else "Heading for", figure(review.result)),
    ]


def _all_given_away(review: "RaceReview") -> float:
    return sum(map(given_away, review.turns))


def _reason(best: RatedRoute, other: RatedRoute) -> str:
    ours, theirs = (each.route.mishaps[Mishap.NONE] for each in (best, other))
    if theirs < ours:
        return "The risk costs more than it can gain."
    more = best.gained - other.gained
    edge = f"gains {more} ft more" if more > 0 else "is better placed for the next round"
    return f"The gamble is worth its risk: it {edge}." if ours < theirs else f"The best line {edge}."


def _move(command: Command) -> str:
    match command:
        case Drive(feet):
            return f"drive {feet} ft"
        case Ram(feet):
            return f"ram {feet} ft"
        case Steer(degrees):
            return f"turn {terms.turn_name(degrees)}"
    return "commit a segment"
