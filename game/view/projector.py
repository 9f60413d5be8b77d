"""Following a game event by event, to give each cue its scene."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from game.rules.events import Event
from game.rules.game import Game
from game.rules.state import State
from game.view.cue_maker import CueMaker
from game.view.cues import Cue
from game.view.scene import Scene
from game.view.scene_maker import MOST_TRACKS, SceneMaker, track_of


class Projector:
    def __init__(self, scene_maker: SceneMaker, cue_maker: CueMaker, state: State, shown: Scene) -> None:
        self._scene_maker, self._cue_maker = scene_maker, cue_maker
        self._state, self.shown = state, shown
        self._heard = 0
        """The events since the last move that is known to be over."""

    def cues(self, happened: Sequence[Event], game: Game, shows_result: bool) -> Iterator[Cue]:
        """While a roll is wanted the events are in none of the game's moves, and so end none."""
        for place, event in enumerate(happened):
            before, after, tracks = self._state, self._state.copy(), self.shown.tracks
            event.apply(after)
            if after.board.origin != before.board.origin:
                tracks = tuple(each.carried(before.board.origin, after.board.origin) for each in tracks)
            if track := track_of(event, after):
                tracks = (track, *tracks[: MOST_TRACKS - 1])
            moves = self._count(game)
            if track or after != before:
                self._state, self.shown = after, self._scene_maker.scene(after, tracks, shows_result, moves)
            elif moves != self.shown.moves:
                self.shown = replace(self.shown, moves=moves)
            yield from self._cue_maker.cues(event, happened[place + 1 :], before, after, self.shown)

    def end(self, state: State, scene: Scene) -> Cue:
        """A choice is over, and this is how it left things."""
        self._state, self.shown, self._heard = state, scene, 0
        return self._cue_maker.end_move(scene)

    def _count(self, game: Game) -> int:
        """How many moves are over, with one more event heard."""
        moves, self._heard = self.shown.moves, self._heard + 1
        while moves < len(game.moves) and self._heard >= len(game.moves[moves].events):
            moves, self._heard = moves + 1, self._heard - len(game.moves[moves].events)
        return moves
