"""What the lab plays over and over: a position, and the style in which the computer plays each side."""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from game.files.errors import FileError, quoted, within
from game.files.schema.spelling import ids_of, match_name, pick
from game.rules import events
from game.rules.game import Game, Move
from game.rules.state import State, Turn
from game.rules.turns.sides import Side
from game.rules.units.players import Strength, Style

if TYPE_CHECKING:
    from game.files.content.catalogue import Catalogue

ROUND_CAP = 100
"""A game with no round limit is a draw after so many more rounds."""

Source: TypeAlias = "str | Path | State | Game | Trial"
"""A bundled scenario's name, a scenario file, a save, or what one of them holds."""

Styles: TypeAlias = Style | str | Mapping[str, Style | str]
"""One style for everyone, or one for each side that is named."""


class Cancelled(Exception):
    """The games were called off."""


@dataclass(frozen=True, slots=True)
class Trial:
    """`open_trial` makes one. It never changes: `styled` and the variants give new ones."""

    name: str
    start: State
    styles: Mapping[str, Style]
    seed: int | None = None
    """The file's own, which serves when none is asked for."""
    blurb: str = ""

    @property
    def sides(self) -> list[str]:
        return [side.name for side in self.start.sides]

    @property
    def aimed_side(self) -> Side | None:
        """The first side that has a target for its wins, if any has."""
        return next((side for side in self.start.sides if side.wins is not None), None)

    @property
    def round_cap(self) -> int | None:
        """The last round that the lab allows, if the scenario sets none."""
        if self.start.round_limit is not None:
            return None
        survivals = (side.goal.survive or 0 for side in self.start.sides)
        return max(self.start.round + ROUND_CAP, *survivals)

    def styled(self, styles: Styles) -> "Trial":
        """With other styles of play. A side that is not named keeps its own."""
        given = dict.fromkeys(self.sides, styles) if isinstance(styles, str) else styles
        chosen = {
            match_name("side", side, self.sides): pick("style", style, ids_of(Style))
            for side, style in given.items()
        }
        return replace(self, styles={**self.styles, **chosen})

    def at_strength(self, strengths: Strength | str | Mapping[str, Strength | str]) -> "Trial":
        """With the computer at another strength, for everyone or for each side that is named."""
        given = dict.fromkeys(self.sides, strengths) if isinstance(strengths, str) else strengths
        start = self.start.copy()
        for side, strength in given.items():
            chosen = pick("strength", strength, ids_of(Strength))
            events.StrengthSet(match_name("side", side, self.sides), chosen).apply(start)
        return replace(self, start=start)

    def prepare(self) -> None:
        """Have the computer work out in this process what every game will want."""
        # The computer is slow to import, and a window that hands out trials never needs it.
        from game.bot import prepare

        prepare(self.start)

    def play(self, seed: int, number: int, cancel: Callable[[], object] = bool) -> Game:
        """Play one game of a batch to its end, as the window would. Games are numbered from 1."""
        from game.bot import decide, react

        start = replace(self.start, round_limit=self.start.round_limit or self.round_cap)
        game = (_resumed if start.round else Game)(start, game_seed(seed, number))
        while (state := game.state).result is None:
            if cancel():
                raise Cancelled
            actor = state.actor
            style = self.styles.get(actor.side, Style.BALANCED) if actor and actor.side else Style.BALANCED
            decision = decide(state, style)
            game.play(decision.command, plan=decision.plan, reactor=react)
        return game


def game_seed(seed: int, number: int) -> int:
    """The dice of one game. Hashing keeps the batches of neighbouring seeds from sharing games."""
    return int.from_bytes(blake2b(f"{seed}/{number}".encode(), digest_size=8).digest()) % 10**12


def open_trial(source: Source, styles: Styles | None = None, catalogue: "Catalogue | None" = None) -> Trial:
    """Raises `FileError` unless there is a game to play. A save or a `Game` is played on from its state."""
    if isinstance(source, str | Path):
        start, seed, blurb = _read(source, catalogue)
        with within(file=source):
            trial = replace(_checked(start, seed), blurb=blurb)
    elif isinstance(source, Game):
        trial = _checked(source.state, source.seed)
    else:
        trial = source if isinstance(source, Trial) else _checked(source, None)
    return trial.styled(styles) if styles else trial


def _resumed(state: State, seed: int) -> Game:
    """A game whose opening move takes up a turn in progress, so that it saves and replays like any other."""
    opening = (
        events.OrderSet(tuple((name, state.creatures[name].initiative or 0) for name in state.order)),
        events.RoundBegan(state.round),
        events.TurnBegan(state.turn.creature),
        events.TurnChanged(state.turn),
        *map(events.Tethered, state.tethers),
        *([] if state.queue is None else [events.Queued(state.queue)]),
    )
    return Game(replace(state, order=(), turn=Turn(), tethers=()), seed, [Move(None, opening, 0)])


def _read(name: str | Path, catalogue: "Catalogue | None") -> tuple[State, int | None, str]:
    # The readers are slow to import, and the processes that play never need them.
    from game.files.content.loading import load_catalogue
    from game.files.library import bundled_id, load_scenario, locate, read_bundled
    from game.files.saving.saves import looks_like_save, read_save

    path = locate(name)
    if looks_like_save(path):
        game = read_save(path)
        return game.state, game.seed, ""
    if catalogue is None:
        catalogue = load_catalogue()
        for problem in catalogue.problems:
            warnings.warn(f"skipped {problem}", stacklevel=3)
    # So that what is tuned from a bundled scenario is played against the computer too.
    bundled = bundled_id(path)
    scenario = read_bundled(bundled, catalogue) if bundled else load_scenario(path, catalogue)
    return scenario.start, scenario.seed, scenario.blurb


def _checked(start: State, seed: int | None) -> Trial:
    if start.result:
        raise FileError("this game is over, so there is nothing left to play")
    if not start.sides:
        raise FileError("there are no sides, so nobody can win; add [[sides]], and give each unit its side")
    standing = {each.side for each in start.creatures.values() if each.hp}
    empty = [side.name for side in start.sides if side.name not in standing]
    # In a game under way, a side may have fallen or been taken away while two others fight on.
    if empty and not (start.round and len(start.sides) - len(empty) > 1):
        raise FileError(f"the side {quoted(empty[0])} is empty: it has no creature to take a turn")
    return Trial(start.name, start, {side.name: side.style for side in start.sides}, seed)
