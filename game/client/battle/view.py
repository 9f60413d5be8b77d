"""What modes and panels are given: one state, the means to show it, and the means to act on it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import floor
from operator import itemgetter

from pygame.typing import Point

from game.client.board.camera import Camera
from game.files.settings import Preferences
from game.paint.liveries import Liveries
from game.palette import Colour
from game.rules import referee
from game.rules.commands import Command, End, Steer
from game.rules.driving.helm import Resource, Spent
from game.rules.refusal import Refusal
from game.rules.rolls.dice import Cup, Roll
from game.rules.space.grid import Square
from game.rules.state import State
from game.rules.units.unit import Machine, Unit
from game.words.card import Card
from game.words.odds import describe
from game.words.refusals import explain

Intent = tuple[Command, ...]
"""The moves that one click plays."""


@dataclass(frozen=True, slots=True)
class Preview:
    card: Card
    spent: Spent
    """What will have been spent, if all goes well."""
    rolls_dice: bool = False


@dataclass(slots=True)
class View:
    state: State
    camera: Camera
    liveries: Liveries
    preferences: Preferences
    act: Callable[[Intent], None]
    pay: Resource | None = None
    """The resource that the helmsman has picked to pay for the next segment."""
    watching: bool = False
    """The turn is not a person's to play."""
    _previews: dict[Intent, Preview] = field(default_factory=dict)
    _gaps: list[tuple[Machine, int]] | None = None

    def colour(self, unit: Unit) -> Colour:
        return self.liveries.colour(unit.side)

    def doing(self, *intent: Command) -> Callable[[], None]:
        return lambda: self.act(intent)

    def preview(self, intent: Intent) -> Preview:
        if intent not in self._previews:
            self._previews[intent] = _preview(self.state, intent)
        return self._previews[intent]

    def machines_by_distance(self) -> list[tuple[Machine, int]]:
        """Those with hit points left, and how many feet each is from whoever acts."""
        state = self.state
        if self._gaps is None and state.actor:
            gaps = ((each, state.distance(state.actor, each)) for each in state.machines.values() if each.hp)
            self._gaps = sorted(gaps, key=itemgetter(1))
        return self._gaps or []

    def square_at(self, pointer: Point) -> Square:
        """The square of the map that is nearest to a screen point."""
        (x, y), board = self.camera.to_board(pointer), self.state.board
        return min(max(0, floor(x)), board.width - 1), min(max(0, floor(y)), board.height - 1)

    def corner_at(self, pointer: Point) -> Square:
        """The grid corner that is nearest to a screen point."""
        (x, y), board = self.camera.to_board(pointer), self.state.board
        return min(max(0, round(x)), board.width), min(max(0, round(y)), board.height)

    def unit_at(self, pointer: tuple[float, float]) -> Unit | None:
        """What stands under a screen point."""
        x, y = self.camera.to_board(pointer)
        return self.state.unit_at((int(x // 1), int(y // 1)))


def _preview(state: State, intent: Intent) -> Preview:
    """Try the moves on spare dice. The card is for the one that rolls, or else for the turn, or the last."""
    shown, rank, spent = (state, intent[0]), 0, state.turn.spent
    for command in intent:
        try:
            odds = referee.odds(state, command)
            after, _ = referee.play(state, command, Cup(0, table={(Roll.CONTROL, None): 20}))
        except Refusal as refusal:
            if rank == 2:
                break
            card = describe(state, command)
            card.refusal = card.refusal or explain(refusal)
            return Preview(card, spent)
        if (merit := 2 if odds.rolls_dice else int(isinstance(command, Steer))) >= rank:
            shown, rank = (state, command), merit
        if not isinstance(command, End):
            spent = after.turn.spent
        if after.result:
            break
        state = after
    return Preview(describe(*shown), spent, rank == 2)
