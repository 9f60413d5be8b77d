"""What a new leg brings: hazards in plain sight, and now and then a hidden one, a rockfall or an ambush."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from game import limits
from game.rules import commands
from game.rules.commands import GmCommand
from game.rules.events import TriggerSet
from game.rules.game_master.placements import is_taken
from game.rules.lands.legs import MIDDLE, Leg
from game.rules.lands.luck import Luck, hashed_luck
from game.rules.lands.route import RoadLeg
from game.rules.powers.vocabulary import Hazard, Patch
from game.rules.resolution import Resolution
from game.rules.road import hazards
from game.rules.road.retargeting import arrivals
from game.rules.space.bearing import Bearing
from game.rules.space.grid import Box, Facing, boxes_of
from game.rules.space.terrain import SOLID, Terrain
from game.rules.state import State, Trigger
from game.rules.units.players import Player
from game.rules.units.unit import Machine
from game.rules.values import replace

MILESTONE = "leg-"
SURPRISE_CHANCE = 0.45
_HAZARD_GAPS = 2
"""A hazard lies at one in so many of the gaps that the land's own come at."""
_MOST_HUNTERS = 4
"""A side with so many machines running gets no more."""
_OUT_OF_REACH = 44
"""Squares into a leg at which a trigger's work is done, so that it is never on top of whoever set it off."""


class _Site(NamedTuple):
    """A place on the new leg's road."""

    bearing: Bearing
    straight: RoadLeg
    along: int

    def box(self, aside: float, span: int) -> Box:
        x, y = self.straight.point(self.along, aside)
        return self.bearing.box(Box(round(x - span / 2), round(y - span / 2), span, span))

    @property
    def facing(self) -> Facing:
        return self.bearing.facing(self.straight.facing)


def milestone(number: int) -> str:
    """The zone across the start of a leg. Every leg has one, so it gives no trigger away."""
    return f"{MILESTONE}{number}"


def lay(play: Resolution, leg: Leg, number: int) -> None:
    """On a leg that has just been joined to the board."""
    state, road = play.state, play.state.endless
    assert road is not None and road.line is not None
    luck, bearing = hashed_luck(f"{road.seed}/{number}/surprises"), Bearing.of(state.board, road.edge)
    corner = bearing.length - leg.route.width, road.line - MIDDLE
    sites = [_Site(bearing, straight.moved(*corner), along) for straight, along in leg.route.steps]
    if road.hazards:
        for straight, along in leg.route.hazard_sites(luck, _HAZARD_GAPS * road.hazard_gap):
            _spill(play, luck, _Site(bearing, straight.moved(*corner), along), road.hazards, hidden=False)
    if not luck.chance(SURPRISE_CHANCE):
        return
    site, kind = luck.pick(sites[_OUT_OF_REACH : _OUT_OF_REACH + 30]), luck.pick(("trap", "fall", "ambush"))
    if kind == "trap" and road.hazards:
        _spill(play, luck, site, road.hazards, hidden=True)
    elif kind == "ambush" and (hunter := _hunter(state)):
        _set_trigger(
            play, "Ambush", number, tuple(_ambush(state, hunter, site.box(0, hunter.size.span), site))
        )
    else:
        heap = commands.GmPaint(Terrain.RUBBLE, _open(state, site.box(luck.sign(), 5)))
        _set_trigger(play, "Falling rubble", number, (heap,))


def _open(state: State, box: Box) -> tuple[Box, ...]:
    """The parts of a box that can be driven on."""
    return boxes_of(square for square in box.squares() if state.board.terrain(square) not in SOLID)


def _spill(play: Resolution, luck: Luck, site: _Site, kinds: tuple[Hazard, ...], hidden: bool) -> None:
    """One that can be seen leaves a way past it."""
    box = site.box(0, 4) if hidden else site.box(2 * luck.sign(), 3)
    hazard = replace(hazards.with_dc(luck.pick(kinds)), rounds=None)
    if (areas := _open(play.state, box)) and len(play.state.board.patches) < limits.PATCHES:
        hazards.lay(play, Patch(0, hazard, areas, hidden))


def _set_trigger(play: Resolution, name: str, number: int, rulings: tuple[GmCommand, ...]) -> None:
    if len(play.state.triggers) < limits.TRIGGERS:
        play.emit(TriggerSet(Trigger(f"{name} in leg {number}", rulings, zone=milestone(number))))


def _hunter(state: State) -> Machine | None:
    """A machine in plain sight that the computer's pursuit could do with another of."""
    for side in state.sides:
        own = [each for each in state.machines.values() if each.side == side.name and state.is_running(each)]
        is_hunting = side.goal.disable and side.goal.lead is None
        if is_hunting and side.player is Player.COMPUTER and len(own) < _MOST_HUNTERS:
            return next((each for each in own if each.design.speed and not each.hidden), None)
    return None


def _ambush(state: State, like: Machine, box: Box, site: _Site) -> Iterator[GmCommand]:
    """A fresh machine on the road ahead, with a crew like another's."""
    gone = {each.name for each in state.left_behind}
    waiting = {each.name for each in arrivals(state.triggers)}
    names = (f"Ambusher {number}" for number in count(1))
    name = next(each for each in names if not (is_taken(state, each) or each in gone | waiting))
    yield commands.GmAdd(name, like.design.id, like.design, like.side, (box.x, box.y), site.facing)
    crew = [each for each in state.riders(like) if each.side == like.side and like.design.station(each.place)]
    for number, rider in enumerate(sorted(crew, key=lambda each: not each.is_at_helm)):
        role = f"crew {number}" if number else "driver"
        yield commands.GmAdd(
            f"{name} {role}", "driver", rider.stats, like.side, machine=name, place=rider.place
        )
