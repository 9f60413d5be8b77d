"""The commands that play a moves file: `run`, `odds`, `danger` and `coach`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.usage import (
    AsSide,
    GameName,
    Json,
    MovesName,
    Party,
    PartySide,
    Seed,
    joining,
    moves_name,
    play_moves,
    reader,
    reading,
    reporting,
    tell,
)
from game.files.errors import FileError, within

if TYPE_CHECKING:
    from game.match.seats import Seat
    from game.rules.game import Game


def run(
    name: GameName,
    moves: MovesName,
    seed: Seed = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the game afterwards.")] = None,
    as_json: Json = False,
    party: Party = None,
    party_side: PartySide = None,
    side: AsSide = None,
) -> None:
    """Play a moves file and print the log."""
    from game.files import remarks
    from game.files.library import locate, open_game
    from game.files.saving.saves import looks_like_save, save_destination, write_save
    from game.rules.road.witness import Witness
    from game.words.text import listed

    with reporting() as catalogue:
        game = joining(open_game(name, seed, catalogue), name, party, party_side)
        first = len(game.moves) if looks_like_save(locate(name)) else 0
        if save:
            save_destination(save)
        reasons = play_moves(game, moves, catalogue)
        seat = reader(game, side)
        if save:
            tell(write_save(game, save))
        if seat.sees is not None:
            witness = Witness(seat.sees)
            game, first, reasons = witness.follow(game), witness.count(first), {}
        if not first and (names := list(remarks.left_out(game.start))):
            print(f"Warning: fulltilt check lists what was left out of {listed(names)}.", file=sys.stderr)
        if as_json:
            from game.cli.reports import run_report

            report = run_report(game.state, game.moves[first:], seat.knows)
            print(json.dumps(report | {"seed": None if side else game.seed}))
        else:
            from game.words.log import whole_log

            for entry in whole_log(game, first, reasons, seat.knows):
                print(entry)


def odds(
    name: GameName,
    moves: MovesName,
    seed: Seed = None,
    as_json: Json = False,
    party: Party = None,
    party_side: PartySide = None,
    side: AsSide = None,
) -> None:
    """Print the exact odds of a moves file's last move.

    The moves before it are played first.
    """
    from game.files.library import open_game
    from game.files.moves import move_lines, parse_move, play_lines
    from game.rules import referee
    from game.rules.commands import GmCommand
    from game.words import own_checks

    with reporting() as catalogue:
        game = joining(open_game(name, seed, catalogue), name, party, party_side)
        with reading(moves) as text:
            lines = list(move_lines(text))
            if not lines:
                raise FileError("there is no move to give the odds of")
            play_lines(game, lines[:-1], catalogue)
            number, line = lines[-1]
        seat = _mover(game, side)
        with within(file=moves_name(moves)), within(f"line {number}"):
            command, _ = parse_move(line, game.state, game.moves[-1].events, catalogue)
            if side and isinstance(command, GmCommand):
                raise FileError("a ruling's odds are the game master's, so leave out --as")
            chances = referee.odds(game.state, command)
        state = game.state
        is_open = seat.knows_all_numbers or (
            own_checks.is_all_own(state, chances, seat.knows)
            and not own_checks.meets_a_strangers_hazard(state, referee.check(state, command), seat.knows)
        )
        if as_json:
            from game.cli.reports import odds_report, own_odds_report

            own = own_checks.own_checks(state, chances, seat.knows)
            print(json.dumps(odds_report(chances) if is_open else own_odds_report(own)))
        elif is_open:
            from game.words.odds import describe

            print(describe(state, command))
        else:
            print(
                own_checks.own_checks_card(state, [command], seat.knows)
                or "No check of your own is called for."
            )
            print("The rest depends on the enemy's numbers.")


def danger(
    name: GameName,
    moves: MovesName,
    seed: Seed = None,
    as_json: Json = False,
    party: Party = None,
    party_side: PartySide = None,
    side: AsSide = None,
) -> None:
    """Print what each enemy could do in its next turn.

    It is what they could do to whoever acts after a moves file.
    """
    from game.cli.reports import danger_report
    from game.files.library import open_game
    from game.rules.danger.next_turns import Enemies
    from game.rules.danger.rams import Rams
    from game.rules.danger.readied import lying_in_wait
    from game.rules.danger.shots import Shots
    from game.rules.road.knowledge import in_view_of
    from game.view.stand_ins import with_stand_ins
    from game.words.danger import danger_text
    from game.words.powers import readied_text

    with reporting() as catalogue:
        game = joining(open_game(name, seed, catalogue), name, party, party_side)
        play_moves(game, moves, catalogue)
        state = game.state
        if state.result or state.actor is None:
            raise FileError(
                "the game is over" if state.result else "no creature is up to take a turn", file=moves
            )
        seat, actor = _mover(game, side), state.actor
        is_open = seat.knows_all_numbers
        state = with_stand_ins(in_view_of(state, [actor.side]), seat)
        enemies, at = Enemies(state, actor), state.box(actor)[:2]
        rams, shots = Rams(enemies).at(at), Shots(enemies).at(at)
        waiting = lying_in_wait(state, actor) if is_open else []
        if as_json:
            print(json.dumps(danger_report(rams, shots, waiting, is_open)))
        else:
            print(danger_text(state, enemies.body, rams, shots, is_open))
            for foe, readied in waiting:
                print(f"{foe.name} has readied {readied_text(state, foe, readied)}.")


def _mover(game: "Game", side: str | None) -> "Seat":
    """A side is told its odds and its danger only on its own turn."""
    seat, actor = reader(game, side), game.state.actor
    if side and not (actor and seat.knows(actor.side)):
        raise FileError("after these moves it is not that side's turn", "--as")
    return seat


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
    from game.school.coach_finding import find_loss
    from game.school.coach_review import review

    with reporting() as catalogue:
        game = joining(open_game(name, seed, catalogue), name, party, party_side)
        if moves is None:
            graded, finding = coach_reports.whole_game(game, machine)
        else:
            pupil, first = coach_reports.pupil(game.state, machine), len(game.moves)
            play_moves(game, moves, catalogue)
            graded = review(game, pupil, first)
            finding = find_loss(game, [graded])
        if as_json:
            print(coach_reports.as_json(graded, finding, game.seed))
        else:
            print(coach_reports.as_text(graded, finding))
