"""The commands that play a moves file: `run`, `odds`, `danger` and `coach`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from game.cli.usage import (
    GameName,
    Json,
    MovesName,
    Party,
    PartySide,
    Seed,
    joining,
    reading,
    reporting,
    tell,
)
from game.files.errors import FileError, within


def run(
    name: GameName,
    moves: MovesName,
    seed: Seed = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the game afterwards.")] = None,
    as_json: Json = False,
    party: Party = None,
    party_side: PartySide = None,
) -> None:
    """Play a moves file and print the log."""
    from game.files import remarks
    from game.files.library import locate, open_game
    from game.files.moves import move_lines, play_lines
    from game.files.saving.saves import looks_like_save, save_destination, write_save
    from game.words.text import listed

    with reporting() as catalogue:
        game = joining(open_game(name, seed, catalogue), name, party, party_side)
        first = len(game.moves) if looks_like_save(locate(name)) else 0
        if save:
            save_destination(save)
        with reading(moves) as text:
            reasons = play_lines(game, move_lines(text), catalogue)
        if save:
            tell(write_save(game, save))
        if not first and (names := list(remarks.left_out(game.start))):
            print(f"Warning: fulltilt check lists what was left out of {listed(names)}.", file=sys.stderr)
        if as_json:
            from game.cli.reports import run_report

            print(json.dumps(run_report(game.state, game.moves[first:]) | {"seed": game.seed}))
        else:
            from game.words.log import whole_log

            for entry in whole_log(game, first, reasons):
                print(entry)


def odds(
    name: GameName,
    moves: MovesName,
    seed: Seed = None,
    as_json: Json = False,
    party: Party = None,
    party_side: PartySide = None,
) -> None:
    """Print the exact odds of a moves file's last move.

    The moves before it are played first.
    """
    from game.files.library import open_game
    from game.files.moves import move_lines, parse_move, play_lines
    from game.rules import referee

    with reporting() as catalogue:
        game = joining(open_game(name, seed, catalogue), name, party, party_side)
        with reading(moves) as text:
            lines = list(move_lines(text))
            if not lines:
                raise FileError("there is no move to give the odds of")
            play_lines(game, lines[:-1], catalogue)
            number, line = lines[-1]
            with within(f"line {number}"):
                command, _ = parse_move(line, game.state, game.moves[-1].events, catalogue)
                chances = referee.odds(game.state, command)
        if as_json:
            from game.cli.reports import odds_report

            print(json.dumps(odds_report(chances)))
        else:
            from game.words.odds import describe

            print(describe(game.state, command))


def danger(
    name: GameName,
    moves: MovesName,
    seed: Seed = None,
    as_json: Json = False,
    party: Party = None,
    party_side: PartySide = None,
) -> None:
    """Print what each enemy could do in its next turn.

    It is what they could do to whoever acts after a moves file.
    """
    from game.cli.reports import danger_report
    from game.files.library import open_game
    from game.files.moves import move_lines, play_lines
    from game.rules.danger.next_turns import Enemies
    from game.rules.danger.rams import Rams
    from game.rules.danger.readied import lying_in_wait
    from game.rules.danger.shots import Shots
    from game.words.danger import danger_text
    from game.words.powers import readied_text

    with reporting() as catalogue:
        game = joining(open_game(name, seed, catalogue), name, party, party_side)
        with reading(moves) as text:
            play_lines(game, move_lines(text), catalogue)
        state = game.state
        if state.result or state.actor is None:
            raise FileError(
                "the game is over" if state.result else "no creature is up to take a turn", file=moves
            )
        enemies, at = Enemies(state, state.actor), state.box(state.actor)[:2]
        rams, shots = Rams(enemies).at(at), Shots(enemies).at(at)
        waiting = lying_in_wait(state, state.actor)
        if as_json:
            print(json.dumps(danger_report(rams, shots, waiting)))
        else:
            print(danger_text(state, enemies.body, rams, shots))
            for foe, readied in waiting:
                print(f"{foe.name} has readied {readied_text(state, foe, readied)}.")


def coach(
    name: GameName,
    moves: Annotated[
        str | None,
        typer.Argument(
            metavar="[MOVES]", help="A moves file, or - for standard input. Without it, the whole save."
        ),
    ] = None,
    seed: Seed = None,
    machine: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose driving to grade; by default the first to act.")
    ] = None,
    as_json: Json = False,
    party: Party = None,
    party_side: PartySide = None,
) -> None:
    """Grade the driving in a moves file or a save, and explain a loss."""
    from game.cli import coach_reports
    from game.files.library import open_game
    from game.files.moves import move_lines, play_lines
    from game.school.coach_finding import find_loss
    from game.school.coach_review import review

    with reporting() as catalogue:
        game = joining(open_game(name, seed, catalogue), name, party, party_side)
        if moves is None:
            graded, finding = coach_reports.whole_game(game, machine)
        else:
            pupil, first = coach_reports.pupil(game.state, machine), len(game.moves)
            with reading(moves) as text:
                play_lines(game, move_lines(text), catalogue)
            graded = review(game, pupil, first)
            finding = find_loss(game, [graded])
        if as_json:
            print(coach_reports.as_json(graded, finding, game.seed))
        else:
            print(coach_reports.as_text(graded, finding))
