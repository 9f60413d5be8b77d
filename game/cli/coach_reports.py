"""`fulltilt coach`: whose driving it grades, and what it prints."""

import json

from game.files.errors import FileError, within
from game.files.schema.spelling import match_name
from game.rules.state import State
from game.school import coach_words as words
from game.school.coach_advice import NoLine
from game.school.coach_review import RaceReview, par

_DIGITS = 4
"""The racing line is solved in single precision, and further digits would be noise."""


def pupil(state: State, asked: str | None) -> str:
    """The machine named, or else the one whose turn it is. Raises `FileError` if it has no par."""
    if state.result:
        raise FileError("The game is over, so there is no driving left to grade.")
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


def as_json(graded: RaceReview, seed: int) -> str:
    def tidy(rounds: float | None) -> float | None:
        return None if rounds is None else round(rounds, _DIGITS) + 0.0

    return json.dumps(
        {
            "par": tidy(graded.par),
            "lost": [tidy(turn.lost) for turn in graded.turns],
            "luck": tidy(graded.luck),
            "result": tidy(graded.result),
            "finished": graded.finished,
            "machine": graded.machine,
            "seed": seed,
        }
    )


def as_text(graded: RaceReview) -> str:
    lines = [f"{graded.machine}: par is {words.rounds_text(graded.par)}."]
    for turn in graded.turns:
        lines.append(f"Round {turn.round}. {words.verdict(turn)}")
        if turn.driven:
            lines.append(f"  Driven: {words.summary(turn.driven)}")
        if turn.lost:
            lines.append(f"  Best:   {words.summary(turn.options[0])}")
        if fortune := words.fortune(turn):
            lines.append(f"  {fortune}")
    lines.append(
        ", ".join(f"{name.lower()} {value}" for name, value in words.ledger(graded)).capitalize() + "."
    )
    return "\n".join(lines)
