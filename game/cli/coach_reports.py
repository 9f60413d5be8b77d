"""`fulltilt coach`: whose driving it grades, and what it prints."""

import json

from game.files.errors import FileError, within
from game.files.move_writing import write_move
from game.files.schema.spelling import match_name
from game.rules.game import Game
from game.rules.state import State
from game.school import coach_words as words
from game.school.coach_advice import Finding, NoLine
from game.school.coach_finding import find_loss
from game.school.coach_review import RaceReview, par, review_all

_DIGITS = 4
"""The racing line is solved in single precision, and further digits would be noise."""


def pupil(state: State, asked: str | None) -> str:
    """The machine named, or else the one whose turn it is. Raises `FileError` if it has no par."""
    if state.result:
        raise FileError(
            "The game is over, so there is no driving left to grade. Leave out MOVES to review it."
        )
    if asked is not None:
        with within("--machine"):
            name = match_name("machine", asked, state.machines)
    elif state.actor and state.actor.aboard:
        name = state.actor.aboard
    else:
        raise FileError("The first to act is aboard no machine. Name the one to grade with --machine.")
    try:
        par(state, name)
    except NoLine as why:
        raise FileError(str(why)) from why
    return name


def whole_game(game: Game, asked: str | None) -> tuple[RaceReview, Finding | None]:
    """The review of the machine named, or else of the one that lost the game, or else of the first."""
    try:
        reviews = review_all(game)
    except NoLine as why:
        raise FileError(str(why)) from why
    if asked is not None:
        with within("--machine"):
            name = match_name("reviewed machine", asked, [each.machine for each in reviews])
        reviews = [each for each in reviews if each.machine == name]
    finding = find_loss(game, reviews)
    return next(each for each in reviews if not finding or each.machine == finding.machine), finding


def as_json(graded: RaceReview, finding: Finding | None, seed: int) -> str:
    def tidy(rounds: float | None) -> float | None:
        return None if rounds is None else round(rounds, _DIGITS) + 0.0

    return json.dumps(
        {
            "par": tidy(graded.par),
            "lost": [tidy(turn.lost) for turn in graded.turns],
            "danger": [tidy(turn.driven.route.peril.rounds if turn.driven else 0) for turn in graded.turns],
            "luck": tidy(graded.luck),
            "result": tidy(graded.result),
            "finished": graded.finished,
            "machine": graded.machine,
            "seed": seed,
            "finding": _finding(graded, finding) if finding else None,
        }
    )


def as_text(graded: RaceReview, finding: Finding | None) -> str:
    is_racing = graded.par is not None
    aim = "no zone to reach" if graded.par is None else f"par is {words.rounds_text(graded.par)}"
    lines = [f"{graded.machine}: {aim}."]
    for turn in graded.turns:
        lines.append(f"Round {turn.round}. {words.verdict(turn, is_racing)}")
        if turn.driven:
            lines.append(f"  Driven: {words.summary(turn.driven, is_racing)}")
        if turn.better:
            lines.append(f"  Best:   {words.summary(turn.better, is_racing)}")
        if fortune := words.fortune(turn):
            lines.append(f"  {fortune}")
    if ledger := words.ledger(graded):
        lines.append(", ".join(f"{name.lower()} {value}" for name, value in ledger).capitalize() + ".")
    if finding:
        lines += ["", f"{finding.title}. {finding.why}", *filter(None, [finding.instead])]
    return "\n".join(lines)


def _finding(graded: RaceReview, finding: Finding) -> dict[str, object]:
    return {
        "round": None if finding.turn is None else graded.turns[finding.turn].round,
        "title": finding.title,
        "why": finding.why,
        "instead": finding.instead,
        "better": list(map(write_move, finding.better.route.commands)) if finding.better else None,
    }
