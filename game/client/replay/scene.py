"""The board of a game that is only watched."""

from pygame import FRect

from game.client.battle.view import View
from game.client.board import ground
from game.client.board.camera import Camera
from game.client.board.placing import Placer
from game.client.board.stage import Stage
from game.client.board.tableau import Tableau
from game.client.replay.reel import Reel
from game.client.ui.canvas import Canvas
from game.files.settings import Preferences
from game.paint.liveries import Liveries
from game.rules import events
from game.rules.commands import GmCommand
from game.rules.game import Move
from game.rules.space.grid import Box
from game.rules.state import State


class Scene:
    view: View

    def __init__(self, reel: Reel, preferences: Preferences) -> None:
        state = reel.game.state
        self.reel, self._preferences = reel, preferences
        self.liveries = Liveries(reel.whole.start)
        self.camera = Camera(state.board.box, state.board.box.centre)
        self.stage, self._tableau = Stage(state), Tableau(state.board)
        self.scenery = self._tableau.scenery
        self.cut_to(0)

    def cut_to(self, place: int) -> None:
        self._wind_to(place)
        self.stage.cut_to(self.reel.game.state)

    def play_next(self) -> None:
        """Start the next move's animation. One still playing is cut short."""
        self.stage.catch_up()
        self._wind_to(self.reel.place + 1)
        self.stage.add(self.reel.game.moves[-1].events)

    def draw(self, canvas: Canvas, placer: Placer, pointed: str | None = None) -> None:
        self._tableau.draw(canvas, self.view, self.stage, placer, pointed=pointed)

    def _wind_to(self, place: int) -> None:
        self.reel.wind_to(place)
        game = self.reel.game
        self.view = View(game.state, self.camera, self.liveries, self._preferences, _ignore, watching=True)
        self._tableau.tracks = ground.recent_tracks(game)


def _ignore(intent: object) -> None:
    """Nobody plays a move here."""


def field_of(before: State, move: Move, after: State) -> FRect:
    """The squares in which a move happens."""
    names = {name for event in move.events for name in _parties(event)}
    if isinstance(move.command, GmCommand):
        # Whoever was brought in, taken away or changed.
        was, now = before.machines | before.creatures, after.machines | after.creatures
        names |= {name for name in was | now if was.get(name) is not now.get(name)}
    boxes = [state.box(unit) for state in (before, after) for unit in state.units if unit.name in names]
    boxes += [Box(*event.centre, 1, 1) for event in move.events if isinstance(event, events.Blasted)]
    actors = [state.box(state.actor) for state in (before, after) if state.actor]
    first, *others = map(FRect, boxes or actors[:1] or [after.board.box])
    return first.unionall(others)


def _parties(event: events.Event) -> tuple[str | None, ...]:
    match event:
        case events.Attacked(one, other) | events.Rammed(one, other):
            return one, other
        case events.Drove(name) | events.Turned(name) | events.Walked(name) | events.Placed(name):
            return (name,)
        case events.Hurt(name) | events.ConditionChanged(name):
            return (name,)
        case events.Blasted(attacker):
            return (attacker,)
    return ()
