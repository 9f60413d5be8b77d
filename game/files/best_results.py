"""How well a person did against the computer in a bundled scenario, and which games count."""

from contextlib import suppress
from enum import StrEnum
from typing import Annotated

from game.files.content.catalogue import Catalogue
from game.files.errors import FileError
from game.files.library import bundled_scenarios, read_bundled
from game.files.schema.entry import Entry
from game.files.schema.fields import Amount, Id, Name, member, whole
from game.files.schema.spelling import as_id
from game.rules.commands import GmCommand, GmDice
from game.rules.game import Game
from game.rules.state import State
from game.rules.units.players import Player, Strength


class Standing(StrEnum):
    """From worst to best."""

    LOST = "lost"
    DREW = "drew"
    WON = "won"


class ResultEntry(Entry):
    scenario: Id
    side: Name
    result: Annotated[Standing, member("result", Standing)]
    round: Amount
    health: Annotated[int, whole(0, 100, "%")]
    """The share of its hit points that the side had left."""

    @property
    def merit(self) -> tuple[int, int, int]:
        """A win is the better for coming soon, and anything else for being held off."""
        rounds = -self.round if self.result is Standing.WON else self.round
        return list(Standing).index(self.result), rounds, self.health


def bundled_start(name: str, catalogue: Catalogue) -> State | None:
    """Of the bundled scenario with that title, if there is one and the user's content lets it be read."""
    with suppress(FileError):
        if as_id(name) in bundled_scenarios():
            return read_bundled(as_id(name), catalogue).start
    return None


def challenger(start: State, bundled: State) -> str | None:
    """The one side that a person plays, if the units, the goals and the round limit are the scenario's.

    A game against the easy computer has none.
    """
    people = [side.name for side in start.sides if side.player is Player.HUMAN]
    if any(side.strength is Strength.EASY and side.name not in people for side in start.sides):
        return None
    return people[0] if len(people) == 1 and _contest(start) == _contest(bundled) else None


def result_of(game: Game, catalogue: Catalogue) -> ResultEntry | None:
    """None unless the game is over and counts, which it does not after a game master's ruling."""
    end, rulings = game.state, (move.command for move in game.moves if isinstance(move.command, GmCommand))
    if not end.result or not all(isinstance(ruling, GmDice) for ruling in rulings):
        return None
    bundled = bundled_start(game.start.name, catalogue)
    side = challenger(game.start, bundled) if bundled else None
    if side is None:
        return None
    own = [unit for unit in game.start.units if unit.side == side]
    left = sum(end.unit(unit.name).hp for unit in own) / sum(unit.max_hp for unit in own)
    standing = {side: Standing.WON, None: Standing.DREW}.get(end.result.winner, Standing.LOST)
    return ResultEntry(
        scenario=game.start.name, side=side, result=standing, round=end.round, health=round(100 * left)
    )


def _contest(start: State) -> tuple[object, ...]:
    goals = [(side.name, side.goal) for side in start.sides]
    return start.board, start.machines, start.creatures, goals, start.round_limit
