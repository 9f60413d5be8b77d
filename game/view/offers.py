"""What the acting creature is offered: moves that need no pointing, and things to point at."""

from collections.abc import Callable, Iterator
from enum import StrEnum, auto
from functools import partial
from typing import NamedTuple

from game.match.match import Choice
from game.rules import commands, options, referee
from game.rules.combat.hauling import ready_arm
from game.rules.combat.stations import ready_weapon
from game.rules.commands import Command
from game.rules.driving.course import require_drivable
from game.rules.refusal import Reason, Refusal
from game.rules.space.grid import SQUARE_FEET
from game.rules.state import State
from game.rules.turns.basic_actions import grants_basic_actions
from game.rules.turns.economy import require_action
from game.rules.turns.multiattack import require_attack
from game.rules.units.designs import HELM, LOOSE_PLACES, Station
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine, are_friends
from game.view.power_offers import ready_offers
from game.view.righting import should_get_off
from game.words import terms
from game.words.refusals import Notice, notice_of
from game.words.text import sentence
from game.words.titles import title

_WORTH_SAYING = (Reason.ACTION_SPENT, Reason.NOT_ENOUGH_MOVEMENT, Reason.NO_TOOLS, Reason.TOO_BIG_TO_MOVE)
_ICONS: dict[type, str] = {
    commands.BreakLoose: "release",
    commands.Escape: "release",
    commands.Stabilise: "stable",
    commands.Right: "right-up",
    commands.Embark: "board",
    commands.ClearWreck: "wreck-point",
    commands.Refuel: "fuel",
    commands.Pry: "open",
    commands.UseDoor: "open",
}
"""Any other move's is named as the move is."""


class Pointing(StrEnum):
    """What an offer is aimed at. Each is the name of the prompt's way to ask for its choices."""

    LANE = auto()
    RAM_LANE = auto()
    REACH = auto()
    TARGETS = auto()
    BLAST = auto()
    WALKS = auto()
    EXITS = auto()
    POWERS = auto()
    READY = auto()


class Offer(NamedTuple):
    id: str
    label: str
    icon: str
    choice: Choice = ()
    pointing: Pointing | None = None
    refusal: Notice | None = None
    is_seldom: bool = False
    is_optional: bool = False
    """Its pointing is never taken up unasked."""

    @property
    def is_usual(self) -> bool:
        """Whether its pointing may be taken up unasked."""
        return self.pointing is not None and not (self.is_seldom or self.is_optional)


def offers(state: State, actor: Creature) -> list[Offer]:
    """In order of likelihood, for a creature that is able to act."""
    ride, station = state.ride(actor), options.station_of(state, actor)
    chores = list(_chores(state, actor))
    powers = list(_powers(actor))
    attacks = [*_tactics(state, actor), *_attacks(state, actor)]
    if ride is None:
        label, icon = ("Fly", "wings") if actor.is_aloft else ("Walk", "walk")
        found = [Offer("walk", label, icon, pointing=Pointing.WALKS), *powers, *attacks, *chores]
    elif actor.is_at_helm:
        # In a full strip, a helmsman's own weapons are what is left over.
        found = [*_helm(state, actor, ride), *powers, *chores, *attacks, *_places(state, actor, ride)]
    else:
        at_station = _station(state, actor, station) if station else ()
        found = [*at_station, *powers, *attacks, *chores, *_places(state, actor, ride)]
    if should_get_off(state, actor):
        leave = found.pop()
        found.insert(1, leave._replace(is_seldom=False))
    return found + [_move(state, command)._replace(is_seldom=ride is not None) for command in options.ACTIONS]


def offer_id(state: State, command: Command) -> str:
    """The offer that plays a move, or under which it is pointed at."""
    match command:
        case commands.Take(place):
            return f"take:{place}"
        case commands.UsePower():
            return "powers"
        case commands.Shove(prone=True):
            return "trip"
        case (
            commands.Ram()
            | commands.Leave()
            | commands.Ready()
            | commands.Shove()
            | commands.Grapple()
            | commands.Help()
        ):
            return type(command).__name__.lower()
    return title(state, command).lower().replace(" ", "-")


def ram_name(machine: Machine) -> str:
    return machine.design.slam.name if machine.design.slam else "Ram"


def _move(state: State, command: Command) -> Offer:
    icon = _ICONS.get(type(command)) or type(command).__name__.lower()
    refusal = _why_not(referee.check, state, command)
    return Offer(offer_id(state, command), title(state, command), icon, (command,), refusal=refusal)


def _why_not(require: Callable[..., object], *arguments: object) -> Notice | None:
    try:
        require(*arguments)
    except Refusal as refusal:
        return notice_of(refusal)
    return None


def _helm(state: State, actor: Creature, machine: Machine) -> Iterator[Offer]:
    offer = partial(Offer, refusal=_why_not(require_drivable, state, actor))
    yield offer("drive", "Drive", "helm", pointing=Pointing.LANE)
    yield offer("reach", "Reach" if machine.is_rig else "Steer", "reach", pointing=Pointing.REACH)
    if machine.is_rig or machine.design.slam:
        yield offer("ram", ram_name(machine), "ram", pointing=Pointing.RAM_LANE)


def _station(state: State, actor: Creature, station: Station) -> Iterator[Offer]:
    if station.arm_reach:
        refusal = _why_not(ready_arm, state, actor)
        yield Offer("station", "Drag", station.kind, (), Pointing.TARGETS, refusal)
    if weapon := station.weapon:
        pointing = Pointing.BLAST if weapon.area else Pointing.TARGETS
        refusal = _why_not(ready_weapon, state, actor)
        yield Offer("station", weapon.name, station.kind, (), pointing, refusal)
    yield from (_move(state, command) for command in options.station_moves(station))


def _attacks(state: State, actor: Creature) -> Iterator[Offer]:
    for weapon in actor.stats.attacks:
        icon = "shoot" if weapon.range else "attack"
        refusal = _why_not(require_attack, state, actor, weapon.name)
        yield Offer(f"attack:{weapon.name}", sentence(weapon.name), icon, (), Pointing.TARGETS, refusal)


def _powers(actor: Creature) -> Iterator[Offer]:
    """Dash and Disengage have buttons of their own, whatever pays for them."""
    if not all(map(grants_basic_actions, actor.stats.actions)):
        yield Offer("powers", "Powers", "power", (), Pointing.POWERS, is_optional=True)


def _tactics(state: State, actor: Creature) -> Iterator[Offer]:
    """Ready is for whoever does not steer, and wrestling for when an enemy is at hand."""
    offer, acting = partial(Offer, is_optional=True), _why_not(require_action, state)
    if any(options.readiable(state, actor)):
        nothing = None if acting or ready_offers(state, actor) else Notice("Nothing can be readied just now.")
        yield offer(
            "ready", "Ready", "ready", (), Pointing.READY, acting or nothing, is_seldom=actor.is_at_helm
        )
    others = [each for each in state.creatures.values() if each.hp and each is not actor]
    attacking = _why_not(require_attack, state, actor, "")
    if any(state.distance(actor, each) <= SQUARE_FEET and not are_friends(actor, each) for each in others):
        yield offer("shove", "Shove", "shove", (), Pointing.TARGETS, attacking)
        yield offer("trip", "Trip", "prone", (), Pointing.TARGETS, attacking, is_seldom=True)
        yield offer("grapple", "Grapple", "grappled", (), Pointing.TARGETS, attacking, is_seldom=True)
    if any(are_friends(actor, each) for each in others):
        yield offer("help", "Help", "person", (), Pointing.TARGETS, acting, is_seldom=True)


def _chores(state: State, actor: Creature) -> Iterator[Offer]:
    """They are shown only when there is call for them."""
    for command in options.chores(state, actor):
        refusal = referee.refusal(state, command)
        is_lying = isinstance(command, commands.Stand) and Condition.PRONE in actor.conditions
        if refusal is None or refusal.reason in _WORTH_SAYING or is_lying:
            yield _move(state, command)


def _places(state: State, actor: Creature, machine: Machine) -> Iterator[Offer]:
    design = machine.design
    for place in options.places(design):
        if place != actor.place:
            offer, station = _move(state, commands.Take(place)), design.station(place)
            is_wanted = place == HELM or (station and actor.place in LOOSE_PLACES[design.kind])
            yield offer._replace(
                label=f"Move to: {terms.place_name(design, place)}",
                icon=station.kind if station else place,
                is_seldom=not is_wanted or offer.refusal is not None,
            )
    refusal = _why_not(referee.check, state, commands.Leave())
    yield Offer("leave", "Get off", "leave", (), Pointing.EXITS, refusal, is_seldom=True)
