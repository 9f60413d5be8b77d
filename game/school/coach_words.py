"""What the coach says."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from game.rules.commands import Command, Drive, Ram, Steer
from game.rules.danger.rams import RamThreat
from game.rules.driving.helm import TurnKind
from game.rules.events import Mishap
from game.rules.rolls.odds import Stake
from game.school.coach_advice import SAME, SLIGHT, Advice, RatedRoute, Route
from game.words import terms
from game.words.text import listed, percent, plural, sentence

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

LEDGER_NOTE = "Pace, in rounds. Par is the fastest line’s average."

BEFALLEN = {Mishap.WOBBLE: "a wobble", Mishap.SKID: "a skid", Mishap.ROLLOVER: "a rollover"}
_MOST_MOVES = 5
_LIKELY = 0.05
"""A smaller chance to be downed is not worth a mention."""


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
    return ("Ram" if route.strikes else KINDS[route.turn]) if route.commands else "Stay put"


def directions(route: Route) -> str:
    """Such as "Drive 100 ft, turn right 90°, drive 20 ft"."""
    moves = [_move(command) for command in route.commands]
    if len(moves) > _MOST_MOVES:
        return f"Drive {route.feet} ft, with {plural(len(route.path) - 2, 'turn')}"
    return sentence(", ".join(moves)) or "Stay here"


def risk(route: Route) -> str:
    """The helmsman's own, which says nothing of the enemy."""
    chance, what = max((1 - route.mishaps[Mishap.NONE], "mishap"), (route.malfunction, "malfunction"))
    return f"{percent(chance)} {what}{_on_hazards(route)}" if chance else "no check"


def _on_hazards(route: Route) -> str:
    has_two = route.turn in (TurnKind.FAST, TurnKind.DRIFT)
    return f" {'in the turn and ' if has_two else ''}on the {listed(route.checked)}" if route.checked else ""


def on_hazards(advice: Advice) -> str:
    """What the best line does about those in its way, as a sentence."""
    route = advice.options[0].route
    if route.checked:
        return f"It risks the {listed(route.checked)}, which costs less than any way without that check."
    if route.crossed:
        return f"It takes the {listed(route.crossed)} at Cruising, with no check."
    return f"It keeps off the {listed(advice.ahead)}." if advice.ahead else ""


def risks(route: Route) -> str:
    """Each mishap's own chance."""
    named = (
        f"{terms.MISHAPS[each][0].lower()} {percent(route.mishaps[each])}"
        for each in BEFALLEN
        if route.mishaps[each]
    )
    return ", ".join(named) or risk(route)


def threats(route: Route) -> str:
    """Such as "Iron Mule can ram (30% to overturn)". Empty if no enemy can do anything."""
    rams, shots = route.peril.rams, route.peril.shots
    if rams:
        return f"{_rammers(rams)} can ram ({stake_text(rams[0].stake)})"
    if shots and shots[0].downs >= _LIKELY:
        return (
            f"{shots[0].shooter} can attack {shots[0].target} ({percent(round(shots[0].downs, 2))} to down)"
        )
    return f"{_few([shot.shooter for shot in shots])} can attack" if shots else ""


def outlook(route: Route, is_named: bool = False) -> str:
    """What the enemy can do after a line, as a sentence. Among others, the line `is_named`."""
    said = threats(route)
    lead = f"On the {KINDS[route.turn]} line," if is_named else "Then"
    return said and f"{lead} {said}."


def stake_text(stake: Stake) -> str:
    """The worst that a ram is likely to do to a machine."""
    chance, what = max((stake.overturned, "to overturn"), (stake.felled, "to break down"))
    return f"{percent(round(chance, 2))} {what}" if chance >= 0.01 else f"about {stake.damage:.0f} damage"


def prospects(option: RatedRoute, is_racing: bool = True) -> list[str]:
    """Its own risk, the enemy's, and its pace."""
    pace = f"{rounds_text(option.rounds)} to the finish" if is_racing else ""
    return list(filter(None, (risk(option.route), threats(option.route), pace)))


def summary(option: RatedRoute, is_racing: bool = True) -> str:
    return f"{directions(option.route)}: {'; '.join(prospects(option, is_racing))}"


def reason(advice: Advice) -> str:
    """Why the best line is the best."""
    best, fastest, clear = advice.options[0], advice.fastest or advice.options[0], advice.clear
    peril, is_fastest = best.route.peril, best.route.commands == fastest.route.commands
    lead = "The fastest line" if best.route.commands else "As quick as any move from here"
    if not is_fastest and peril.rounds < fastest.route.peril.rounds:
        said = f"{sentence(contrast(best, fastest))}."
    elif peril.rams or not any(each.route.peril.rams for each in advice.options):
        said = f"{lead}, on average."
    else:
        said = f"{lead}, and out of ram reach."
    said = " ".join(filter(None, (said, on_hazards(advice), outlook(best.route))))
    if not peril.rams:
        return said
    if clear is None:
        return f"{said} No line gets out of ram reach."
    slower = clear.rounds - best.rounds
    catch = f"cost {rounds_text(slower)}" if slower > SLIGHT else "mean heavier fire"
    return f"{said} Getting out of ram reach would {catch}."


def contrast(option: RatedRoute, other: RatedRoute, is_racing: bool = True) -> str:
    """For the safer of two lines. Such as "drives 5 ft farther, out of Mule's reach; loses no time"."""
    said = f"{_difference(option.route, other.route)}, {_shelter(option.route, other.route)}"
    return f"{said}; {_price(option, other)}" if is_racing else said


def comparison(best: RatedRoute, other: RatedRoute) -> str:
    """Why one kind of line beats another."""
    names = KINDS[best.route.turn], KINDS[other.route.turn]
    if other.cost < best.cost - SAME:
        return "{} beats {}, which would miss the round limit.".format(*names)
    if other.cost - best.cost <= SAME:
        return "{} and {} are as good as each other.".format(*names)
    safer = f"It stops {_shelter(best.route, other.route)}, and {_price(best, other)}."
    return "{} beats {}. {}".format(*names, safer if _is_safer(best, other) else why_better(best, other))


def why_better(best: RatedRoute, other: RatedRoute, is_racing: bool = True) -> str:
    ours, theirs = (_goes_well(each.route) for each in (best, other))
    gain = advantage(best, other, is_racing)
    if ours == theirs or _is_safer(best, other) or best.route.strikes:
        return f"The best line {gain}."
    return (
        f"The risk{_on_hazards(other.route)} costs more than it can gain."
        if theirs < ours
        else f"The gamble{_on_hazards(best.route)} is worth its risk: it {gain}."
    )


def _goes_well(route: Route) -> float:
    return route.mishaps[Mishap.NONE] * (1 - route.malfunction)


def advantage(best: RatedRoute, other: RatedRoute, is_racing: bool = True) -> str:
    """What a better line does, to follow its name."""
    if _is_safer(best, other):
        return contrast(best, other, is_racing)
    return edge(best, other)


def edge(best: RatedRoute, other: RatedRoute) -> str:
    """`advantage`, with the enemy's next turn left out."""
    if strikes := best.route.strikes:
        harder = " harder" if other.route.strikes else ""
        return f"rams {strikes[0].unit}{harder}, for about {strikes[0].damage:.0f} damage"
    ours, theirs = (_goes_well(each.route) for each in (best, other))
    edges = [f"gains {best.gained - other.gained} ft more"] if best.gained > other.gained else []
    edges += ["needs no check" if ours == 1 else "risks less"] if ours > theirs else []
    return listed(edges) or "is better placed for the next round"


def given_away(turn: "HelmTurn") -> float:
    """In pace, as the difference of the two figures on show."""
    driven, fastest = turn.driven, turn.advice.fastest
    if not (driven and fastest and turn.lost):
        return 0.0
    return max(0.01, round(driven.rounds, 2) - round(fastest.rounds, 2))


def verdict(turn: "HelmTurn", is_racing: bool = True) -> str:
    """What the choice gave away or laid open, and why."""
    if turn.driven is None:
        return f"Nothing to drive. {turn.note}"
    rams, slower = () if turn.surprise else turn.driven.route.peril.rams, rounds_text(given_away(turn))
    said = [f"Stopped where {_rammers(rams)} could ram."] if rams else []
    if turn.better:
        driven = as_chosen(turn, turn.driven)
        # A safer line's reason has its own figure.
        is_priced = turn.lost and is_racing and not _is_safer(turn.better, driven)
        said += [f"Gave away {slower}."] if is_priced else []
        said += [why_better(turn.better, driven, is_racing)]
        said += ["That is with the best way on from where it was stopped."] if turn.is_partial else []
    elif turn.surprise:
        said += ["Nothing given away, by what was known then. The rest of the turn is not graded."]
    elif turn.is_partial:
        said += [
            "Nothing given away as far as it went. The rest of the turn was not driven, and is not graded."
        ]
    elif rams and turn.advice.clear is None:
        said += ["No line was out of reach."]
    elif rams:
        said += ["It was a fair gamble: getting out of reach cost as much."]
    elif turn.lost and is_racing:
        said += [f"{slower} slower than the fastest line, but hardly worse once danger is counted."]
    else:
        said += [
            "Nothing given away: no line was better." if is_racing else "No worse than the computer’s line."
        ]
    return " ".join(said)


def fortune(turn: "HelmTurn") -> str:
    """What the dice did, if the line gave them a say, or what could not be foreseen."""
    if turn.surprise:
        befell = f" The dice gave {BEFALLEN[turn.mishap]}." if turn.mishap else ""
        return f"{turn.surprise}{befell} That is luck, and is not graded."
    if turn.driven is None or turn.driven.route.mishaps[Mishap.NONE] == 1:
        return ""
    chance = percent(turn.driven.route.mishaps[turn.mishap])
    befallen = BEFALLEN.get(turn.mishap, "no mishap")
    return f"The dice gave {befallen} ({chance}). That is luck, and is not graded."


def blame(review: "RaceReview") -> str:
    """Where the rounds went."""
    if not review.lost:
        return "Your decisions gave nothing away. The dice do not count."
    worst = max(review.turns, key=lambda turn: turn.lost)
    share = "all" if worst.lost == review.lost else figure(given_away(worst))
    return f"Your decisions gave away {rounds_text(all_given_away(review))}, {share} in round {worst.round}."


def ledger(review: "RaceReview") -> list[tuple[str, str]]:
    """The sum that leads from par to the result."""
    if review.par is None:
        return []
    par, lost = round(review.par, 2), all_given_away(review)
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


def all_given_away(review: "RaceReview") -> float:
    return sum(map(given_away, review.turns))


def as_chosen(turn: "HelmTurn", driven: RatedRoute) -> RatedRoute:
    """A turn that was cut short is not answerable for the danger where it stopped."""
    if not turn.is_partial:
        return driven
    return replace(driven, route=replace(driven.route, peril=turn.options[0].route.peril))


def _is_safer(best: RatedRoute, other: RatedRoute) -> bool:
    """Whether danger is the thing to say of the two."""
    saved = other.route.peril.rounds - best.route.peril.rounds
    return bool(escaped(best.route, other.route)) or saved > max(SAME, other.rounds - best.rounds)


def _difference(route: Route, other: Route) -> str:
    if not route.commands:
        return "stays put"
    if route.turn is not other.turn:
        return {None: "goes straight", TurnKind.CAREFUL: "turns carefully", TurnKind.FREE: "steers"}.get(
            route.turn, f"takes a {KINDS[route.turn]}"
        )
    if route.facing is not other.facing or route.turn is TurnKind.FREE:
        return "turns another way"
    if route.turn and (shift := _run_up(route) - _run_up(other)):
        return f"turns {abs(shift)} ft {'later' if shift > 0 else 'sooner'}"
    if shift := route.feet - other.feet:
        return f"drives {abs(shift)} ft {'farther' if shift > 0 else 'less'}"
    return "ends elsewhere"


def _run_up(route: Route) -> int:
    first = route.commands[0] if route.commands else None
    return first.feet if isinstance(first, Drive | Ram) else 0


def escaped(route: Route, other: Route) -> list[RamThreat]:
    """The rams that reach only the other."""
    still = {ram.machine for ram in route.peril.rams}
    return [ram for ram in other.peril.rams if ram.machine not in still]


def _shelter(route: Route, other: Route) -> str:
    if dodged := escaped(route, other):
        return f"out of {_rammers(dodged)}’s reach"
    for ram, worse in zip(route.peril.rams[:1], other.peril.rams[:1], strict=False):
        if ram.line.reaches < worse.line.reaches:
            return f"where {ram.machine} must pass a check to ram"
        if ram.stake.damage < worse.stake.damage:
            return f"where {ram.machine}’s ram is weaker"
    still = {shot.shooter for shot in route.peril.shots}
    gone = [shot.shooter for shot in other.peril.shots if shot.shooter not in still]
    return f"out of {_few(gone)}’s fire" if gone else "where their shots are worse"


def _price(option: RatedRoute, other: RatedRoute) -> str:
    slower = round(option.rounds, 2) - round(other.rounds, 2)
    if abs(slower) >= 0.01:
        return f"finishes {rounds_text(abs(slower))} {'later' if slower > 0 else 'sooner'} on average"
    return "loses no time"


def _rammers(rams: Sequence[RamThreat]) -> str:
    return _few([ram.machine for ram in rams])


def _few(names: list[str]) -> str:
    return listed(names if len(names) < 3 else [names[0], f"{len(names) - 1} others"])


def _move(command: Command) -> str:
    match command:
        case Drive(feet):
            return f"drive {feet} ft"
        case Ram(feet):
            return f"ram {feet} ft"
        case Steer(degrees):
            return f"turn {terms.turn_name(degrees)}"
    return "commit a segment"
