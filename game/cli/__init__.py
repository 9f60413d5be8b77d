"""The `fulltilt` command. Each subcommand imports what it needs, so that none waits for another's."""

import filecmp
import io
import json
import os
import random
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.chase import chase
from game.cli.export import export
from game.cli.importing import import_creatures
from game.cli.measure import measure
from game.cli.sim import sim
from game.cli.usage import GameName, Json, MovesName, SaveName, Seed, pixels, reading, reporting
from game.files.errors import FileError, within

if TYPE_CHECKING:
    from game.client.app import App

SMALLEST_SHOT, LARGEST_SHOT = (640, 360), (7680, 4320)

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def main(context: typer.Context) -> None:
    """Tabletop vehicle chases on a square grid. With no command, open the window at the menu."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot show is no reason to stop.
        sys.stdout.reconfigure(errors="backslashreplace")
    if context.invoked_subcommand is None:
        with reporting():
            _launch(None)


@app.command()
def play(
    name: GameName,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Autosave to this file.")] = None,
    seed: Seed = None,
) -> None:
    """Open the window on a game."""
    from game.files.library import locate, open_game

    with reporting() as catalogue:
        game = open_game(name, seed, catalogue)
        with _making_way(save, locate(name)):
            _launch(lambda window: window.play(game, save, centred=True))


@app.command()
def replay(name: SaveName) -> None:
    """Watch a saved game in the window. The save is never changed."""
    from game.files.library import open_save

    with reporting():
        game = open_save(name)
        _launch(lambda window: window.replay(game))


@app.command()
def run(
    name: GameName,
    moves: MovesName,
    seed: Seed = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the game afterwards.")] = None,
    as_json: Json = False,
) -> None:
    """Play a moves file and print the log."""
    from game.files.library import locate, open_game
    from game.files.moves import move_lines, play_line
    from game.files.saves import looks_like_save, require_replaceable, write_save

    with reporting() as catalogue:
        game = open_game(name, seed, catalogue)
        first = len(game.moves) if looks_like_save(locate(name)) else 0
        if save:
            require_replaceable(save)
        with reading(moves) as text:
            reasons: dict[int, str] = {}
            for number, line in move_lines(text):
                reasons |= play_line(game, number, line)
        if save:
            write_save(game, save)
        if as_json:
            from game.cli.reports import run_report

            print(json.dumps(run_report(game.state, game.moves[first:]) | {"seed": game.seed}))
        else:
            from game.words.log import entries

            for number in range(first, len(game.moves)):
                for entry in entries(game.states[number], game.moves[number], reasons.get(number, "")):
                    print(entry)


@app.command()
def odds(name: GameName, moves: MovesName, seed: Seed = None, as_json: Json = False) -> None:
    """Play all the moves but the last, and print the last one's exact odds."""
    from game.files.library import open_game
    from game.files.moves import move_lines, parse_move, play_line
    from game.rules import referee

    with reporting() as catalogue:
        game = open_game(name, seed, catalogue)
        with reading(moves) as text:
            lines = list(move_lines(text))
            if not lines:
                raise FileError("there is no move to give the odds of")
            for number, line in lines[:-1]:
                play_line(game, number, line)
            number, line = lines[-1]
            with within(f"line {number}"):
                command, _ = parse_move(line, game.state)
                chances = referee.odds(game.state, command)
        if as_json:
            from game.cli.reports import odds_report

            print(json.dumps(odds_report(chances)))
        else:
            from game.words.odds import describe

            print(describe(game.state, command))


app.command()(sim)
app.command()(chase)
app.command()(export)
app.command()(measure)
app.command("import")(import_creatures)


@app.command()
def coach(
    name: GameName,
    moves: MovesName,
    seed: Seed = None,
    machine: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose driving to grade: the first to act.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Grade the driving in a moves file against the best line."""
    from game.cli import coach_reports
    from game.files.library import open_game

    with reporting() as catalogue:
        game = open_game(name, seed, catalogue)
        pupil = coach_reports.pupil(game.state, machine)
        with reading(moves) as text:
            graded = coach_reports.grade(game, pupil, text)
        print(coach_reports.as_json(graded, game.seed) if as_json else coach_reports.as_text(graded))


@app.command()
def downtime(
    name: Annotated[
        str, typer.Argument(metavar="GAME", help='A save, a scenario, or "fleet" for your fleet.')
    ],
    steps: Annotated[
        str | None,
        typer.Argument(metavar="STEPS", help="A file of downtime steps, or - for standard input."),
    ] = None,
    seed: Seed = None,
    bonus: Annotated[int, typer.Option(metavar="N", help="Give the Resources odds at this bonus.")] = 0,
    miles: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=100_000, help="Give the fuel for this journey.")
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="MACHINE", help="Save this machine to your fleet.")
    ] = None,
    save: Annotated[bool, typer.Option("--save", help="Save your fleet and spare parts afterwards.")] = False,
    as_json: Json = False,
) -> None:
    """Repair, strip and refuel a game's machines, and print how each stands."""
    from game.cli.downtime_reports import json_report, text_report
    from game.files.fleet import camp_after, read_fleet, updated, write_fleet
    from game.files.library import open_game
    from game.files.spelling import match_name
    from game.files.steps import hired, take_steps

    with reporting() as catalogue:
        fleet = read_fleet()
        camp = fleet if name == "fleet" else camp_after(open_game(name, seed, catalogue).state, fleet)
        kept = [match_name("machine", each, camp.machines) for each in keep or ()]
        seed = random.randrange(1_000_000) if seed is None else seed
        done = []
        if steps:
            with reading(steps) as text:
                done = take_steps(text, camp, catalogue, seed)
        after = done[-1].after if done else hired(camp, catalogue)
        if save or keep:
            write_fleet(updated(fleet, after, fleet.machines if camp is fleet else kept))
        if as_json:
            print(json.dumps(json_report(after, done, bonus, miles) | {"seed": seed}))
        else:
            print(*text_report(after, done, bonus, miles), sep="\n")


@app.command()
def shot(
    name: GameName,
    out: Annotated[Path, typer.Argument(metavar="OUT.png", help="The picture to write.")],
    size: Annotated[str, typer.Option(metavar="WxH", help="In pixels.")] = "1600x900",
    seed: Seed = None,
) -> None:
    """Draw the battle screen to a file. It needs no display."""
    from game.files.disk import handling, require_folder
    from game.files.library import open_game

    with reporting() as catalogue:
        frame = pixels(size, SMALLEST_SHOT, LARGEST_SHOT)
        if out.suffix.lower() != ".png":
            raise FileError("the picture's name must end in .png", file=out)
        require_folder(out)
        game = open_game(name, seed, catalogue)

        from game.client.shot import shoot

        with handling(out, "written"):
            shoot(game, out, frame)


@app.command()
def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The file to validate.")],
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="Play FILE's moves on this game.")
    ] = None,
    seed: Seed = None,
) -> None:
    """Validate a scenario, lesson, map, content file, creature, save, fleet, or file of moves or steps."""
    from game.files.checking import check_file, check_moves
    from game.files.library import locate, open_game
    from game.school.rehearsal import rehearse

    with reporting() as catalogue:
        if game is None and file != "-":
            found = check_file(locate(file), catalogue, rehearse)
        else:
            opened = None if game is None else open_game(game, seed, catalogue)
            with reading(file) as text:
                found = check_moves(text, opened)
        print(f"{file} is sound: {found}")


@contextmanager
def _making_way(save: Path | None, source: Path) -> Iterator[None]:
    """Before one game autosaves over another, copy the other to the user's folder."""
    from game.files.disk import handling
    from game.files.saves import is_save, new_autosave_path, require_replaceable

    if save:
        require_replaceable(save)
    if not save or not is_save(save) or save.samefile(source):
        yield
        return
    copy = new_autosave_path(save.stem)
    with handling(copy, "written"):
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(save, copy)
    try:
        yield
    except FileError:
        if filecmp.cmp(save, copy, shallow=False):
            copy.unlink()
        raise
    print(f"The game that was in {save} is now in {copy}", file=sys.stderr)


def _launch(start: "Callable[[App], object] | None") -> None:
    from game.client.app import NoDisplay, launch
    from game.words.text import listed

    try:
        launch(start)
    except NoDisplay as error:
        others = (each.callback for each in app.registered_commands if each.callback not in (play, replay))
        raise FileError(
            "There is no display to open a window on. These commands need none: "
            f"fulltilt {listed([each.__name__ for each in others if each])}. See fulltilt --help."
        ) from error
