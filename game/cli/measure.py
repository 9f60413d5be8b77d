"""`fulltilt measure`: the ruler."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.usage import GameName, Json, reporting
from game.files.errors import FileError, within

if TYPE_CHECKING:
    from game.rules.space.grid import Square
    from game.rules.state import State
    from game.rules.units.unit import Unit


def measure(
    name: GameName,
    start: Annotated[str, typer.Argument(metavar="FROM", help="A unit's name, or X,Y.")],
    end: Annotated[str, typer.Argument(metavar="TO", help="A unit's name, or X,Y.")],
    as_json: Json = False,
) -> None:
    """Print the distance and the cover from one place to another."""
    from game.files.library import open_game
    from game.files.schema.spelling import id_of
    from game.rules.space import ruler
    from game.words.ruler import cover_text

    with reporting() as catalogue:
        state = open_game(name, catalogue=catalogue).state
        found = ruler.measure(state, _place(state, start, "FROM"), _place(state, end, "TO"))
        facts = {"feet": found.feet, "cover": id_of(found.covering.cover)}
        print(json.dumps(facts) if as_json else f"{found.feet} ft. {cover_text(found)}.")


def _place(state: "State", given: str, argument: str) -> "Unit | Square":
    from game.files.boards.maps import off_map
    from game.files.notation.scanner import Scanner
    from game.files.schema.spelling import match_name

    with within(argument):
        line = Scanner(given)
        square = line.maybe_square()
        if square is None or not line.at_line_end:
            return state.unit(match_name("unit", given, (unit.name for unit in state.units)))
        if not state.board.box.holds(square):
            raise FileError(f"{list(square)} {off_map(state.board)}")
        return square
