"""What lost a game: a move and a better one, or else the luck or the slowness that did it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from math import ceil, inf
from typing import NamedTuple

from game.rules.commands import GmCommand, Ram
from game.rules.danger.rams import RamThreat
from game.rules.events import Attacked, Blasted, Mishap, PowerUsed, Rammed, Rolled, Rule
from game.rules.game import Game, Move
from game.rules.road.knowledge import unknown_to
from game.rules.state import Ending
from game.school import coach_words as words
from game.school.coach import HelmMove
from game.school.coach_advice import Finding, NoLine, RatedRoute, beaten_drivers, driven_sides
from game.school.coach_review import HelmTurn, RaceReview, review_all, reviews_of
from game.words.history import looking_back
from game.words.text import listed, percent, plural

TELLING = 0.3
"""A choice that was worse than the best by fewer rounds is not blamed for what came turns later."""


class Debrief(NamedTuple):
    reviews: list[RaceReview]
    finding: Finding | None


class _Blow(NamedTuple):
    """The move that stopped a machine for good."""

    move: int
    told: str
    rammer: str | None = None
    shooter: str | None = None

    @property
    def is_own(self) -> bool:
        return not (self.rammer or self.shooter)


_Case = tuple[str, Finding | None]
"""What happened, and the finding if the last move is to blame for it."""


def debrief(game: Game) -> Debrief:
    """The finding is on people's driving, unless only the computer drove. May raise `NoLine`."""
    people = driven_sides(game)
    secret = unknown_to(game.state, people) if people else frozenset()
    # A review shows the board as its side knew it.
    reviews = [
        each
        for each in review_all(game)
        if each.machine not in secret and secret <= unknown_to(game.state, {_side(game, each)})
    ]
    if not reviews:
        raise NoLine("The coach has no driving of yours to grade in this game.")
    asked = [each for each in reviews if not people or _side(game, each) in people]
    return Debrief(reviews, find_loss(game, asked))


def peoples_loss(game: Game) -> Finding | None:
    return find_loss(game, reviews_of(game, beaten_drivers(game)))


def find_loss(game: Game, reviews: Iterable[RaceReview]) -> Finding | None:
    """Of the machines that did not win, one with a better move comes first, and then the last to fall."""
    result, found = game.state.result, []
    if result is None or result.ending is Ending.TIE:
        return None
    for each in reviews:
        if each.finished or each.machine not in game.state.machines or _side(game, each) == result.winner:
            continue
        fall = _fall(game, each)
        finding = _too_slow(game, each) if fall is None else _stopped(game, each, fall)
        if finding:
            regret = 0 if finding.turn is None else each.turns[finding.turn].regret
            found.append(((bool(finding.instead), fall or inf, regret), finding))
    return max(found, key=lambda pair: pair[0])[1] if found else None


def _side(game: Game, review: RaceReview) -> str | None:
    return game.states[review.first].machines[review.machine].side


def _fall(game: Game, review: RaceReview) -> int | None:
    """The move since which a machine has not run for its side. None if it still does."""
    side = _side(game, review)
    for number in reversed(range(review.first, len(game.states))):
        state = game.states[number]
        machine = state.machines.get(review.machine)
        if machine and machine.side == side and state.is_running(machine):
            return number if number < len(game.moves) else None
    return review.first - 1


def _blow(game: Game, name: str, number: int) -> _Blow | None:
    """None if it was neither an enemy's doing nor a crash, as when the crew walk away."""
    before, after = game.states[game.original(number)], game.states[number + 1]
    command = game.moves[game.original(number)].command
    machine, events = after.machines.get(name), game.moves[number].events
    if machine is None or name not in before.machines or isinstance(command, GmCommand):
        return None
    if machine.hp == 0:
        done = f"broke {name} down"
    elif machine.is_overturned:
        done = f"overturned {name}"
    elif fallen := [each.name for each in before.riders(machine) if each.hp and not after.unit(each.name).hp]:
        done = f"downed {listed(fallen)}, and left nobody to drive {name}"
    else:
        done = f"left nobody to drive {name}"
    when = f"In round {before.round}"
    for event in events:
        if isinstance(event, Rammed) and event.target == name:
            return _Blow(number, f"{when} {event.machine}’s ram {done}.", event.machine)
        if isinstance(event, PowerUsed):
            return _Blow(number, f"{when} {event.creature}’s {event.power} {done}.", shooter=event.creature)
        if isinstance(event, Attacked | Blasted):
            return _Blow(number, f"{when} {event.attacker}’s {event.weapon} {done}.", shooter=event.attacker)
    if before.turn.machine == name and isinstance(command, HelmMove):
        return _Blow(number, f"{when} its own crash {done}.")
    return None


def _stopped(game: Game, review: RaceReview, fall: int) -> Finding | None:
    name, blow = review.machine, _blow(game, review.machine, fall)
    if any(
        isinstance(each, Rolled) and (each.rule, each.by) == (Rule.COLLAPSE, name)
        for each in game.moves[fall].events
    ):
        why = f"In round {game.states[fall + 1].round} the ground gave way under {name}."
        return Finding(name, None, "Bad luck", f"{why} No one move is to blame.")
    if blow is None:
        return None
    chosen = [turn for turn in review.turns if turn.driven and turn.move <= fall]
    if not chosen:
        return Finding(name, None, "No move of yours lost it", f"{blow.told} It had had no chance to drive.")
    last = chosen[-1]
    assert last.driven is not None
    ram = next((ram for ram in last.driven.route.peril.rams if ram.machine == blow.rammer), None)
    finding: Finding | None = None
    if last.surprise:
        why = f"{last.surprise} {blow.told}"
    elif blow.is_own or last.mishap > Mishap.WOBBLE or (last.mishap and not ram):
        why, finding = _after_mishap(review, last, last.driven, blow)
    elif ram:
        why, finding = _in_reach(review, last, last.driven, ram, blow)
    else:
        why, finding = _under_fire(game, review, last, last.driven, blow)
    if finding is None or blow.shooter:
        finding = _worn_down(game, review, chosen, blow) or finding
    title = "Outgunned" if blow.shooter and not last.mishap else "Bad luck"
    return finding or _earlier(game, review, chosen, why, title)


def _in_reach(review: RaceReview, last: HelmTurn, driven: RatedRoute, ram: RamThreat, blow: _Blow) -> _Case:
    why = f"{review.machine} stopped where {ram.machine} could ram it ({words.stake_text(ram.stake)}). "
    why += blow.told
    for option in (last.options[0], last.advice.clear):
        if option and all(each.machine != ram.machine for each in option.route.peril.rams):
            finding = _blamed(review, last, option, why)
            if option.cost > driven.cost:
                finding = replace(
                    finding,
                    title=f"A gamble lost in round {last.round}",
                    why=f"{why} It was a fair risk, and the dice went against you.",
                    instead=finding.instead.replace("Better", "Safer", 1),
                )
            return why, finding
    return f"{why} By then no line was out of ram reach.", None


def _after_mishap(review: RaceReview, last: HelmTurn, driven: RatedRoute, blow: _Blow) -> _Case:
    route = driven.route
    is_a_collision = any(isinstance(command, Ram) for command in route.commands) or route.turn is None
    why = f"The {'collision' if is_a_collision else words.KINDS[route.turn]} in round {last.round}"
    if route.checked:
        why = f"The line over the {listed(route.checked)} in round {last.round}"
    if last.mishap:
        why += f" ended in {words.BEFALLEN[last.mishap]}, a {percent(route.mishaps[last.mishap])} chance"
        why += "." if blow.is_own else f", and left {review.machine} standing."
    elif route.malfunction:
        why += " ended in a malfunction."
    else:
        why += f" did more damage than {review.machine} could take."
    why += f" {blow.told}"
    if last.better and (blow.is_own or last.better.route.mishaps[0] > route.mishaps[0]):
        return why, _blamed(review, last, last.better, why)
    return why if last.better else f"{why} The risk was worth taking.", None


def _under_fire(game: Game, review: RaceReview, last: HelmTurn, driven: RatedRoute, blow: _Blow) -> _Case:
    """Or rammed by a machine that could not reach the place when it was chosen."""
    name, better = review.machine, last.better
    between = (state.machines.get(name) for state in game.states[last.move : blow.move + 1])
    if better and _harm(better, blow.shooter) < _harm(driven, blow.shooter) / 2:
        why = f"{name} stopped where {blow.shooter} had a good shot. {blow.told}"
        shot = "a far worse shot" if _harm(better, blow.shooter) else "no shot"
        return why, _blamed(review, last, better, why, f"gives {blow.shooter} {shot}")
    if any(machine and machine.is_wobbling for machine in between):
        return f"A hit had set {name} wobbling, so it could not get away. {blow.told}", None
    then = game.states[last.move]
    if (by := blow.rammer or blow.shooter) and any(
        each.name == by and then.is_hidden(each) for each in then.units
    ):
        return f"{blow.told} {by} was hidden when that place was chosen.", None
    if blow.rammer:
        return f"{blow.told} It had stopped out of reach, but the board changed before that ram.", None
    return blow.told, None


def _worn_down(game: Game, review: RaceReview, chosen: Sequence[HelmTurn], blow: _Blow) -> Finding | None:
    """If rams that it need not have suffered did more to break a machine down than all else."""
    name = review.machine
    whole = game.states[review.first].machines[name].hp
    tolls = [(turn, toll) for turn in chosen if (toll := _needless_damage(game, review, turn))]
    lost = min(whole, sum(toll for _, toll in tolls))
    if game.states[blow.move + 1].machines[name].hp or 2 * lost <= whole:
        return None
    worst, _ = max(tolls, key=lambda pair: pair[1])
    assert worst.better is not None
    rounds = f"round{'s' if tolls[1:] else ''} {listed([str(turn.round) for turn, _ in tolls])}"
    why = f"{name} stopped in ram reach in {rounds}, when it could have got clear. "
    why += f"That cost {lost} of its {whole} HP. {blow.told}"
    return replace(_blamed(review, worst, worst.better, why), title="Worn down by rams")


def _needless_damage(game: Game, review: RaceReview, turn: HelmTurn) -> int:
    """The hit points lost, before the next helm turn, to rams that the better line was clear of."""
    if not (turn.better and turn.driven):
        return 0
    name, lost = review.machine, 0
    rammers = {ram.machine for ram in words.escaped(turn.better.route, turn.driven.route)}
    until = next((each.move for each in review.turns if each.move > turn.move), len(game.moves))
    for move in takewhile(lambda move: move.number >= turn.move, looking_back(game, until)):
        rams = (event for event in move.events if isinstance(event, Rammed))
        if any(ram.target == name and ram.machine in rammers for ram in rams):
            lost += move.before.machines[name].hp - move.after.machines[name].hp
    return lost


def _harm(option: RatedRoute, shooter: str | None) -> float:
    return sum(shot.damage for shot in option.route.peril.shots if shot.shooter == shooter)


def _earlier(game: Game, review: RaceReview, chosen: Sequence[HelmTurn], why: str, title: str) -> Finding:
    """The last move did not do it. An earlier one is blamed only for what it did cost, and else none is."""
    for turn in sorted(chosen, key=lambda turn: (-turn.regret, -turn.move)):
        if turn.better and turn.regret >= TELLING and (toll := _toll(game, review, turn)):
            finding = _blamed(review, turn, turn.better, f"{why} In round {turn.round} {toll[0]}.", toll[1])
            return replace(finding, title=f"The costliest move was in round {turn.round}")
    return Finding(review.machine, review.turns.index(chosen[-1]), title, f"{why} No one move is to blame.")


def _toll(game: Game, review: RaceReview, turn: HelmTurn) -> tuple[str, str] | None:
    """What came of a poor choice, if anything did, and what the best line does about it."""
    name, driven, best = review.machine, turn.driven, turn.options[0]
    assert driven is not None
    until = next((each.move for each in review.turns if each.move > turn.move), None)
    rammers = {each.machine for each in _rams(game.moves[turn.move : until]) if each.target == name}
    if ram := next((ram for ram in words.escaped(best.route, driven.route) if ram.machine in rammers), None):
        safety = words.contrast(best, driven, review.par is not None)
        return f"{name} had stopped in {ram.machine}’s reach, and was rammed", safety
    if driven.rounds - best.rounds < TELLING:
        return None
    if review.par is not None:
        told = f"given away {words.rounds_text(words.given_away(turn))}"
    elif strikes := best.route.strikes:
        told = f"passed up a {'harder ' if driven.route.strikes else ''}ram on {strikes[0].unit}"
    elif driven.gained < best.gained:
        told = f"driven only {driven.route.feet} ft" if driven.route.feet else "stood still"
    else:
        return None
    return f"{name} had {told}", words.edge(best, driven)


def _rams(moves: Iterable[Move]) -> list[Rammed]:
    return [event for move in moves for event in move.events if isinstance(event, Rammed)]


def _too_slow(game: Game, review: RaceReview) -> Finding | None:
    state, name = game.state, review.machine
    machine, chosen = state.machines[name], [turn for turn in review.turns if turn.driven]
    helmsman = state.helmsman(machine)
    if not chosen:
        return None
    if (helmsman is None or helmsman.is_down) and state.round > chosen[-1].round + 1:
        able = (each for each in state.riders(machine) if each.hp and each.side == machine.side)
        if spare := next((each for each in able if each.can_drive(machine)), None):
            why = f"{name} could still run, but nobody drove it after round {chosen[-1].round}."
            instead = f"Better: on {spare.name}’s turn, take the helm."
            return Finding(name, review.turns.index(chosen[-1]), "Nobody took the helm", why, None, instead)
    if review.par is None:
        made = sum(each.machine == name and each.target is not None for each in _rams(game.moves))
        why = f"{name} ran to the end, and made {plural(made, 'ram') if made else 'no ram'} in "
        why += f"{plural(len(chosen), 'turn')}. It was not enough."
        return _earlier(game, review, chosen, why, "Outplayed")
    if review.result is None or review.luck is None:
        return _earlier(game, review, chosen, f"{name} could no longer get to its zone.", "Stranded")
    return _outpaced(game, review, chosen, review.result, review.luck)


def _outpaced(
    game: Game, review: RaceReview, chosen: Sequence[HelmTurn], result: float, luck: float
) -> Finding:
    """`result` and `luck` are the review's, in rounds."""
    name, lost = review.machine, words.all_given_away(review)
    short = max(1, ceil(round(result, 1)) - (game.state.round - game.states[review.first].round + 1))
    why = f"{name} was about {plural(short, 'round')} from the finish. Its lines gave away "
    why += words.rounds_text(lost) if lost else "nothing"
    changed = game.states[review.first].board != game.state.board
    causes = "the dice, the enemy and the road" if changed else "the dice and the enemy"
    why += f", and {causes} cost {words.rounds_text(luck)}." if round(luck, 1) > 0 else "."
    worst = max(chosen, key=lambda turn: (bool(turn.regret), turn.lost))
    if worst.lost and lost >= min(short - TELLING, max(luck, TELLING)):
        better = worst.better or worst.advice.fastest
        assert better is not None and worst.driven is not None
        finding = _blamed(review, worst, better, why, words.edge(better, worst.driven))
        return replace(finding, title=f"Too slow in round {worst.round}")
    if luck < TELLING:
        return Finding(name, None, "Outpaced", f"{why} Even the best line needed luck to win.")
    unlucky = max(chosen, key=lambda turn: turn.mishap)
    if unlucky.mishap:
        why += f" Round {unlucky.round} ended in {words.BEFALLEN[unlucky.mishap]}."
    return Finding(name, review.turns.index(unlucky) if unlucky.mishap else None, "Bad luck", why)


def _blamed(review: RaceReview, turn: HelmTurn, better: RatedRoute, why: str, gain: str = "") -> Finding:
    """`gain` is what the better line does, if that is to answer one fault in particular."""
    assert turn.driven is not None
    gain = gain or words.advantage(better, words.as_chosen(turn, turn.driven), review.par is not None)
    directions = words.directions(better.route)
    directions += f" ({words.risk(better.route)})" if better.route.mishaps[Mishap.NONE] < 1 else ""
    instead = f"Better in round {turn.round}: {directions[0].lower()}{directions[1:]}. That {gain}."
    title = f"Your move in round {turn.round} lost the game"
    return Finding(review.machine, review.turns.index(turn), title, why, better, instead)
