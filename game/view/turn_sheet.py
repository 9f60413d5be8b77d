"""The turn in progress: what is spent, and what a choice would spend."""

from enum import StrEnum, auto
from functools import partial
from typing import NamedTuple

from game.match.match import Choice
from game.rules import options, referee
from game.rules.commands import Segment
from game.rules.driving import helm
from game.rules.driving.course import handling
from game.rules.driving.helm import SEGMENTS, Resource, Spent, Use
from game.rules.refusal import Reason
from game.rules.state import State
from game.rules.turns.economy import movement_left
from game.rules.units.unit import Band, Creature, Machine
from game.words import terms
from game.words.powers import attack_summary
from game.words.text import sentence


class Spending(StrEnum):
    READY = auto()
    PLANNED = auto()
    SPENT = auto()


class ResourceTile(NamedTuple):
    resource: Resource
    status: Spending
    detail: str
    band: Band | None
    """That of the segment which it would pay for."""
    may_pay: bool
    """Whether it can be picked to pay for the next segment."""
    pays_next: bool

    @property
    def caption(self) -> str:
        if self.status is Spending.READY:
            return self.detail or "Unspent"
        return f"{self.status.title()}: {terms.BANDS[self.band] if self.band else self.detail.lower()}"


class BandTile(NamedTuple):
    band: Band
    is_reached: bool
    is_planned: bool
    caption: str
    choice: Choice


class RigGauge(NamedTuple):
    bands: tuple[BandTile, ...]


class VehicleGauge(NamedTuple):
    headline: str
    feet: int
    """Left after the plan."""
    speed: int
    note: str


class PlaceNote(NamedTuple):
    title: str
    summary: str = ""


class TurnSheet(NamedTuple):
    tiles: tuple[ResourceTile, ...]
    gauge: RigGauge | VehicleGauge | PlaceNote


def turn_sheet(
    state: State, actor: Creature, planned: Spent, pay: Resource | None, is_open: bool
) -> TurnSheet:
    machine = state.ride(actor) if actor.is_at_helm else None
    rig = machine if machine and machine.is_rig else None
    tiles = tuple(_tile(state, actor, each, planned.use_of(each), rig is not None) for each in Resource)
    if machine is None:
        return TurnSheet(tiles, _place_note(state, actor))
    if rig and is_open:
        after = helm.commit(state.turn.spent, handling(state, rig), pay)
        tiles = tuple(_as_payer(tile, after) for tile in tiles)
    gauge = _rig_gauge(state, rig, planned, pay, is_open) if rig else _vehicle_gauge(state, machine, planned)
    return TurnSheet(tiles, gauge)


def _tile(
    state: State, actor: Creature, resource: Resource, planned: Use | None, in_a_rig: bool
) -> ResourceTile:
    spent = state.turn.spent.use_of(resource)
    band = Band(SEGMENTS.index(planned) + 1) if planned in SEGMENTS else None
    tile = partial(ResourceTile, resource, band=band, may_pay=False, pays_next=False)
    is_for_walking = resource is Resource.MOVEMENT and not in_a_rig
    left = movement_left(state, actor) if is_for_walking else 0
    if spent and resource is Resource.ACTION and state.turn.attacks_left:
        return tile(Spending.SPENT, f"{state.turn.attacks_left} to go")
    if resource is Resource.ACTION and state.turn.spare_actions:
        return tile(Spending.READY, f"{state.turn.spare_actions} more, not to drive")
    if spent and not (spent is Use.MOVE and left):
        return tile(Spending.SPENT, sentence(spent))
    if planned and planned is not Use.MOVE:
        return tile(Spending.PLANNED, sentence(planned))
    return tile(Spending.READY, f"{left} ft" if is_for_walking else "")


def _as_payer(tile: ResourceTile, after: Spent | Reason) -> ResourceTile:
    """`after` is what the next segment would leave."""
    if tile.status is Spending.READY and isinstance(after, Spent) and after.use_of(tile.resource):
        return tile._replace(detail="Pays next", may_pay=True, pays_next=True)
    return tile._replace(may_pay=tile.status is not Spending.SPENT)


def _rig_gauge(state: State, rig: Machine, planned: Spent, pay: Resource | None, is_open: bool) -> RigGauge:
    spent = state.turn.spent if state.turn.machine == rig.name else Spent(band=rig.band)
    has_crashed, tiles = rig.band < spent.band, []
    now = f"{spent.feet} ft open" if spent.feet and not (state.turn.halt or has_crashed) else "now"
    top = helm.top_band(spent, handling(state, rig))
    is_driving = (planned.band, planned.turned) != (spent.band, spent.turned)
    top_after = top if is_driving else helm.top_band(planned, handling(state, rig))
    for band in (Band.CRUISING, Band.FAST, Band.FULL_TILT):
        is_reached, is_planned = band <= rig.band, band <= planned.band and not has_crashed
        is_next = band == spent.band + 1 and is_open and not has_crashed
        if is_reached:
            caption = now if band == rig.band else ""
        elif is_planned:
            caption = "planned"
        elif top_after < band <= top:
            caption = "given up"
        elif is_next and referee.refusal(state, Segment(pay)) is None:
            caption = "buy now"
        else:
            caption = "" if band <= top else "out of reach"
        tiles.append(BandTile(band, is_reached, is_planned, caption, (Segment(pay),) if is_next else ()))
    return RigGauge(tuple(tiles))


def _vehicle_gauge(state: State, vehicle: Machine, planned: Spent) -> VehicleGauge:
    speed = handling(state, vehicle).speed
    now, then = (spent.feet if spent.action else speed for spent in (state.turn.spent, planned))
    note = f"{then} ft after this move" if then != now else "Turns are free, with no checks."
    return VehicleGauge(f"{now} of {speed} ft left", then, speed, note)


def _place_note(state: State, actor: Creature) -> PlaceNote:
    machine, station = state.ride(actor), options.station_of(state, actor)
    unseated = "Aloft" if actor.is_aloft else "On foot"
    place = terms.place_name(machine.design, actor.place) if machine else unseated
    weapon, readiness = next(iter(actor.stats.attacks), None), ""
    if machine and station and station.arm_reach:
        arm = next((part for part in machine.design.components if part.id == station.kind), None)
        return PlaceNote(place, summary=terms.component_summary(arm) if arm else "")
    if machine and station and station.weapon:
        weapon, readiness = station.weapon, terms.readiness(station.weapon, machine.station_state(station.id))
    if weapon is None:
        return PlaceNote(place)
    title = " · ".join(filter(None, dict.fromkeys([place, sentence(weapon.name), readiness])))
    return PlaceNote(title, attack_summary(weapon, actor.stats.proficiency_bonus))
