"""What the acting creature is offered: modes to point with, and moves that need no pointing."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from game.client.battle.modes.aiming import AimMode, AreaMode
from game.client.battle.modes.driving import DriveMode, RamMode, ram_name
from game.client.battle.modes.mode import Mode
from game.client.battle.modes.reaching import ReachMode
from game.client.battle.modes.walking import LeaveMode, WalkMode
from game.client.battle.view import View
from game.paint import unit_art
from game.rules import commands, referee
from game.rules.combat.hauling import ready_arm
from game.rules.combat.stations import ready_weapon
from game.rules.commands import Command
from game.rules.driving.course import Course
from game.rules.driving.malfunctions import FIXES
from game.rules.refusal import Reason, Refusal
from game.rules.space.doors import corner_of
from game.rules.space.grid import Box
from game.rules.state import State
from game.rules.turns.economy import is_beside, require_action, require_capacity
from game.rules.units.designs import CLINGING, HELM, PASSENGER, Kind, Station
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine
from game.words import terms
from game.words.refusals import Explanation, explain
from game.words.text import sentence
from game.words.titles import title

_DOORS_WITHIN = 8
_WORTH_SAYING = (Reason.ACTION_SPENT, Reason.NOT_ENOUGH_MOVEMENT, Reason.NO_TOOLS, Reason.TOO_BIG_TO_MOVE)


@dataclass(frozen=True, slots=True)
class Offer:
    id: str
    label: str
    icon: str
    command: Command | None = None
    mode: Callable[[], Mode] | None = None
    action: Callable[[], object] | None = None
    key: str | None = None
    refusal: str | None = None
    """Why a mode cannot be used now. A command's reason is on its card."""
    seldom: bool = False
    """It goes under More."""
    pinned: bool = False
    """It keeps its place at the strip's far end, whatever else is on offer."""


def offers(view: View, choose: Callable[[str], object]) -> list[Offer]:
    """In order of likelihood. `choose` selects a mode by its id."""
    state = view.state
    try:
        actor = referee.able_actor(state)
    except Refusal:
        return []
    ride = state.ride(actor)
    found: list[Offer] = []
    if ride is None:
        found.append(Offer("walk", "Walk", "walk", mode=partial(WalkMode, view, actor)))
    elif actor.is_at_helm:
        found += _helm(view, actor, ride, choose)
    elif station := ride.design.station(actor.place):
        found += _station(view, actor, station)
    situational = list(_situational(state, actor))
    if actor.is_at_helm:
        # In a full strip, a helmsman's own weapons are what goes under More.
        found, situational = found + situational, []
    spent = _why_not(require_capacity if state.turn.attacks_left else require_action, state)
    for weapon in actor.stats.attacks:
        name, move = f"attack:{weapon.name}", partial(commands.Attack, weapon=weapon.name)
        icon = "shoot" if weapon.range else "attack"
        found.append(
            Offer(name, sentence(weapon.name), icon, mode=partial(AimMode, view, name, move), refusal=spent)
        )
    found += situational
    if ride:
        found += _places(view, actor, ride)
    for command in (commands.Dash(), commands.Disengage(), commands.Dodge()):
        found.append(_move(state, command, type(command).__name__.lower(), seldom=ride is not None))
    return found


def offer_id(state: State, command: Command) -> str:
    """The offer that plays a move, or that selects the mode for it."""
    match command:
        case commands.Take(place):
            return f"take:{place}"
        case commands.Ram() | commands.Leave():
            return type(command).__name__.lower()
    return title(state, command).lower().replace(" ", "-")


def _move(state: State, command: Command, icon: str, seldom: bool = False) -> Offer:
    return Offer(offer_id(state, command), title(state, command), icon, command, seldom=seldom)


def _why_not(require: Callable[..., object], *arguments: object) -> str | None:
    try:
        require(*arguments)
    except Refusal as refusal:
        return explain(refusal)
    return None


def _helm(view: View, actor: Creature, machine: Machine, choose: Callable[[str], object]) -> Iterator[Offer]:
    refusal = _why_not(Course, view.state, actor)
    course = partial(Course, view.state, actor)
    drive = Offer(
        "drive",
        "Drive",
        "helm",
        mode=lambda: DriveMode(view, course(), partial(choose, "ram")),
        refusal=refusal,
    )
    name = "Reach" if machine.is_rig else "Steer"
    reach = Offer("reach", name, "reach", mode=lambda: ReachMode(view, course()), key="V", refusal=refusal)
    yield from (drive, reach)
    if machine.is_rig or machine.design.slam:
        name = ram_name(machine)
        yield Offer("ram", name, "ram", mode=lambda: RamMode(view, course()), key="R", refusal=refusal)


def _station(view: View, actor: Creature, station: Station) -> Iterator[Offer]:
    state, weapon, icon = view.state, station.weapon, unit_art.icon_for(station.kind, "shoot")
    if station.arm_reach:
        aim = partial(AimMode, view, "station", commands.Drag, anyone=True)
        yield Offer("station", "Drag", icon, mode=aim, refusal=_why_not(ready_arm, state, actor))
    if weapon is None:
        return
    aim = partial(AimMode, view, "station", commands.Fire, anyone=weapon.tethers, anchors=weapon.tethers)
    mode: Callable[[], Mode] = partial(AreaMode, view) if weapon.area else aim
    yield Offer("station", weapon.name, icon, mode=mode, refusal=_why_not(ready_weapon, state, actor))
    if weapon.needs_loading:
        yield _move(state, commands.Load(), "load")
    if weapon.tethers:
        yield from (_move(state, commands.Pull(), "pull"), _move(state, commands.Release(), "release"))


def _situational(state: State, actor: Creature) -> Iterator[Offer]:
    """Moves that are shown only when there is call for them."""
    if Condition.PRONE in actor.conditions:
        yield _move(state, commands.Stand(), "stand")
    wanted: list[tuple[Command, str]] = [(commands.BreakLoose(), "release")]
    for name, machine in state.machines.items():
        wanted.append((commands.Right(name), "right-up"))
        if is_beside(state, actor, machine):
            wanted += [(commands.Embark(name), "board"), (commands.ClearWreck(name), "wreck-point")]
            wanted += [(commands.Refuel(name), "fuel")] * (actor.aboard is None or actor.place == CLINGING)
            wanted += [
                (commands.Fix(each, name), "fix") for each in state.conditions(machine) if each in FIXES
            ]
    for door in state.board.doors:
        corner = corner_of(door)
        if max(state.box(actor).gap(Box.around(corner))) <= _DOORS_WITHIN:
            wanted.append(
                (commands.Pry(corner) if actor.aboard else commands.UseDoor(corner, not door.closed), "open")
            )
    for command, icon in wanted:
        refusal = referee.refusal(state, command)
        if refusal is None or refusal.reason in _WORTH_SAYING:
            yield _move(state, command, icon)


def _places(view: View, actor: Creature, machine: Machine) -> Iterator[Offer]:
    design = machine.design
    loose = {Kind.RIG: [PASSENGER], Kind.VEHICLE: [PASSENGER, CLINGING]}.get(design.kind, [])
    for place in (*(station.id for station in design.stations), *loose):
        if place != actor.place:
            station = design.station(place)
            icon = unit_art.icon_for(station.kind if station else place)
            label, take = f"Move to: {terms.place_name(design, place)}", commands.Take(place)
            wanted = place == HELM or (station and actor.place in loose)
            likely = wanted and referee.refusal(view.state, take) is None
            yield Offer(offer_id(view.state, take), label, icon, take, seldom=not likely)
    refused = referee.refusal(view.state, commands.Leave())
    leave = partial(LeaveMode, view, actor, machine)
    yield Offer(
        "leave", "Get off", "leave", mode=leave, refusal=explain(refused) if refused else None, seldom=True
    )


def first_mode(view: View, offered: list[Offer]) -> Mode:
    """The mode that the acting creature most likely wants."""
    state = view.state
    try:
        actor = referee.able_actor(state)
    except Refusal as refusal:
        return Mode(view, explain(refusal))
    ride = state.ride(actor)
    modes = [offer for offer in offered if offer.mode and not offer.seldom]
    if ride and actor.is_at_helm:
        overlaid = view.preferences.reach if ride.is_rig else view.preferences.free_steering
        # The overlay's lines pay in the usual order, so picking another payer goes back to the lane.
        modes = [modes[overlaid and view.pay is None]]
    usable = next((offer.mode for offer in modes if not offer.refusal), None)
    mode = usable() if usable else Mode(view, _what_next(actor, modes))
    if referee.refusal(state, commands.Load()) is None:
        mode.hint = f"The {modes[0].label} is not loaded. Click Load, below."
    return mode


def _what_next(actor: Creature, refused: list[Offer]) -> str:
    """For one who has nothing to point with. Having acted is no fault, so it is not put as a refusal."""
    why = refused[0].refusal if refused else None
    if isinstance(why, Explanation) and why.reason is Reason.ACTION_SPENT:
        return f"{actor.name} has acted. Press Enter to end the turn."
    return why or f"{actor.name} is riding along. Press Enter to end the turn."
