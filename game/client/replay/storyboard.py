"""Which moves an animation shows, and from where.

A camera that pans changes every pixel of every frame, and a GIF pays for each. So this one stands
still for as long as the action stays in view, and then cuts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from pygame import FRect, Vector2

from game.client.replay.reel import Reel
from game.rules import commands
from game.rules.events import Drove, Hurt

MOST_MOVES, MOST_TAKES = 160, 28
_WIDTHS = (52, 66, 84, 110)
"""How many squares a take may span. The first that keeps the cuts few enough is used."""
_MARGIN = 9
"""Squares, for the labels and callouts on both sides of the action."""
_UNEVENTFUL = (
    commands.Segment,
    commands.Dodge,
    commands.Dash,
    commands.Disengage,
    commands.Load,
    commands.GmDice,
    commands.GmStrength,
    commands.GmPlayer,
    commands.GmFavour,
)
"""There is nothing to see in these, so they are not worth a cut."""


@dataclass(slots=True)
class CameraSetup:
    field: FRect
    """In squares, from the first map's corner."""
    places: list[int]


def storyboard(reel: Reel, rounds: range, shape: Vector2) -> list[CameraSetup]:
    """`shape` is the picture's. A long game is cut down to its highlights."""
    game = reel.whole
    places = [
        place
        for place in range(1, reel.end + 1)
        if game.states[place].round in rounds
        and not isinstance(game.moves[place].command, _UNEVENTFUL)
        and reel.gist_at(place)
    ]
    most = MOST_MOVES
    while True:
        fields = {
            place: reel.field_at(place).move(reel.state_at(place).board.origin)
            for place in _highlights(reel, places, most)
        }
        for width in _WIDTHS:
            if len(takes := _takes(fields, shape * width / shape.x)) <= MOST_TAKES:
                return takes
        most = most * 3 // 4


def _highlights(reel: Reel, places: Sequence[int], most: int) -> list[int]:
    """The most telling move of each stretch, and the last move of all."""

    def interest(place: int) -> tuple[bool, int, bool, bool]:
        kinds = set(map(type, reel.whole.moves[place].events))
        return place == places[-1], reel.moments.get(place, 0), Drove in kinds, Hurt in kinds

    bounds = (len(places) * number // most for number in range(most + 1))
    return [max(places[start:stop], key=interest) for start, stop in pairwise(bounds) if stop > start]


def _takes(fields: dict[int, FRect], view: Vector2) -> list[CameraSetup]:
    takes: list[CameraSetup] = []
    for place, field in fields.items():
        field = field.inflate(_MARGIN, _MARGIN)
        both = field.union(takes[-1].field) if takes else field
        if takes and (both == takes[-1].field or (both.width <= view.x and both.height <= view.y)):
            takes[-1] = CameraSetup(both, [*takes[-1].places, place])
        else:
            takes.append(CameraSetup(field, [place]))
    return takes
