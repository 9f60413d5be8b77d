"""Places aboard: taking a station, boarding and getting off."""

from collections.abc import Sequence

from game.rules import commands
from game.rules.combat.damage import fall_off, fall_stake
from game.rules.driving.helm import Use
from game.rules.events import Captured, Placed, Rule, Seated
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Cost, Plan, Resolution, action_cost
from game.rules.rolls.checks import Check, ability_check
from game.rules.rolls.odds import Odds, chance
from game.rules.space.free_spaces import room_for, spaces_beside
from game.rules.space.grid import Size, Square
from game.rules.state import State
from game.rules.turns.economy import (
    half_speed,
    require_aboard,
    require_action,
    require_beside,
    spend_movement,
)
from game.rules.turns.rounds import begin_helm_turn, engine_check
from game.rules.units.designs import CLINGING, HELM, LOOSE_PLACES, PASSENGER, Kind
from game.rules.units.stat_block import StatBlock
from game.rules.units.stats import Ability
from game.rules.units.unit import Band, Creature, Machine, are_enemies
from game.rules.values import frozen, replace

JUMP_DC = 12


def seat(machine: Machine, riders_so_far: Sequence[Creature], creature: Creature, place: str) -> Creature:
    """A creature put aboard before play. `place` is a station's id or kind, `passenger` or `clinging`."""
    require_ridable(machine, creature)
    if place == PASSENGER and machine.design.kind is not Kind.SIEGE_WEAPON:
        return replace(creature, at=None, aboard=machine.name, place=place)
    place, displaced = find_place(machine, riders_so_far, creature, place, mustering=True)
    if displaced:
        raise Refusal(Reason.STATION_HELD, station=place, holder=displaced.name)
    return replace(creature, at=None, aboard=machine.name, place=place)


def muster(state: State) -> State:
    """Settle a scenario's crews: those beyond a vehicle's capacity cling, and a helmsman's side holds."""
    state = state.copy()
    for name, machine in state.machines.items():
        inside = [rider for rider in state.riders(machine) if rider.place != CLINGING]
        passengers = [rider for rider in inside if rider.place == PASSENGER]
        excess = 0 if machine.is_rig else len(inside) - machine.design.capacity
        for rider in passengers[::-1][: max(0, excess)]:
            state.creatures[rider.name] = replace(rider, place=CLINGING)
        helmsman = state.helmsman(machine) or next((r for r in inside if holds(machine, r.place)), None)
        if helmsman and helmsman.side and helmsman.side != machine.side:
            state.machines[name] = replace(machine, sides=(helmsman.side,))
    return state


def holds(machine: Machine, place: str) -> bool:
    """Whether a place makes a machine its holder's: the helm, or a siege weapon's one station."""
    return place == HELM or (machine.design.kind is Kind.SIEGE_WEAPON and place not in (PASSENGER, CLINGING))


def is_full(machine: Machine, riders: Sequence[Creature]) -> bool:
    """Whether a vehicle has no room inside. A rig takes any number, and is overloaded."""
    inside = sum(rider.place != CLINGING for rider in riders)
    return machine.design.kind is Kind.VEHICLE and inside >= machine.design.capacity


def can_ride(stats: StatBlock) -> bool:
    return stats.size <= Size.MEDIUM


def require_ridable(machine: Machine, creature: Creature) -> None:
    """Refuse a creature too big to ride, and a hulk."""
    if not can_ride(creature.stats):
        raise Refusal(Reason.TOO_BIG_TO_RIDE, creature=creature.name)
    if machine.is_destroyed:
        raise Refusal(Reason.DESTROYED, machine=machine.name)


def find_place(
    machine: Machine, riders: Sequence[Creature], creature: Creature, asked: str, mustering: bool = False
) -> tuple[str, Creature | None]:
    """The id of the place asked for, and the helpless rider who must give way, if any."""
    design = machine.design
    others = [rider for rider in riders if rider.name != creature.name]
    own = creature.place if creature.aboard == machine.name and not mustering else None
    loose = list(LOOSE_PLACES[design.kind])
    stations = [station for station in design.stations if asked in (station.id, station.kind)]
    if not stations and asked not in loose:
        places = [station.id for station in design.stations] + loose
        raise Refusal(Reason.NO_SUCH_STATION, machine=machine.name, station=asked, places=places)
    stations = [station for station in stations if station.id != own]
    if not stations and (asked == own or asked not in loose):
        raise Refusal(Reason.ALREADY_THERE, creature=creature.name)
    no_room = is_full(machine, others) and not mustering
    if not stations:
        if asked == PASSENGER and no_room:
            raise Refusal(Reason.NO_ROOM, machine=machine.name)
        return asked, None

    crew = [rider for rider in others if design.station(rider.place)]
    for station in stations:
        if sum(rider.place == station.id for rider in crew) < station.seats:
            if len(crew) < design.crew_slots and not no_room:
                return station.id, None
            if helpless := next((rider for rider in crew if rider.is_helpless), None):
                return station.id, helpless
            if no_room:
                raise Refusal(Reason.NO_ROOM, machine=machine.name)
            raise Refusal(Reason.CREW_FULL, machine=machine.name, slots=design.crew_slots)
    holders = [rider for station in stations for rider in crew if rider.place == station.id]
    if helpless := next((rider for rider in holders if rider.is_helpless), None):
        return helpless.place, helpless
    raise Refusal(Reason.STATION_HELD, station=stations[0].name, holder=holders[0].name)


def boarding_place(
    machine: Machine, riders: Sequence[Creature], creature: Creature
) -> tuple[str, Creature | None]:
    """Where a creature that comes aboard finds itself, and any helpless rider who must give way."""
    if machine.design.kind is Kind.SIEGE_WEAPON:
        return find_place(machine, riders, creature, machine.design.stations[0].id)
    is_outside = is_full(machine, riders) or is_shut_out(machine, riders, creature)
    return (CLINGING if is_outside else PASSENGER), None


def is_shut_out(machine: Machine, riders: Sequence[Creature], creature: Creature) -> bool:
    """Whether a vehicle's hatch is held against a creature: an enemy, while anyone inside is up."""
    if machine.design.kind is not Kind.VEHICLE:
        return False
    inside = [rider for rider in riders if rider.hp and rider.place != CLINGING]
    return any(are_enemies(creature, machine if machine.side else rider) for rider in inside)


def hatch_check(vehicle: Machine, creature: Creature) -> Check:
    return ability_check(creature, Ability.STR, vehicle.design.hatch_dc, Rule.HATCH)


def sit(
    play: Resolution, creature: Creature, machine: Machine, place: str, displaced: Creature | None
) -> None:
    """Seat a creature where `find_place` said. It may capture the machine, and begin its helm turn."""
    if displaced and machine.design.kind is Kind.SIEGE_WEAPON:
        play.emit(Placed(displaced.name, room_for(play.state, displaced, machine.facing), Rule.JUMP))
    elif displaced:
        crowded = creature.place == CLINGING and is_full(machine, play.state.riders(machine))
        play.emit(Seated(displaced.name, machine.name, CLINGING if crowded else PASSENGER))
    play.emit(Seated(creature.name, machine.name, place))
    if holds(machine, place) and creature.side and creature.side != machine.side:
        play.emit(Captured(machine.name, creature.side))
    if place == HELM and play.state.turn.creature == creature.name:
        begin_helm_turn(play, machine.name)


@frozen
class TakePlan(Plan):
    creature: Creature
    machine: Machine
    place: str
    displaced: Creature | None
    feet: int
    hatch: Check | None
    """What it takes to force a way in from outside."""

    def cost(self, state: State) -> Cost:
        return Cost(action_cost(state).resources if self.hatch else (), self.feet)

    def resolve(self, play: Resolution) -> None:
        if self.hatch:
            play.spend_action(Use.HATCH)
            if not play.passes(self.hatch):
                return
        spend_movement(play, self.feet)
        play.note(changed_place=True)
        sit(play, self.creature, self.machine, self.place, self.displaced)

    def odds(self, state: State) -> Odds:
        check = self.hatch or (engine_check(self.machine, self.creature) if self.place == HELM else None)
        return Odds((check,), chance(check)) if check else Odds()


def plan_take(state: State, actor: Creature, command: commands.Take) -> TakePlan:
    machine = require_aboard(state, actor)
    riders, hatch = state.riders(machine), None
    place, displaced = find_place(machine, riders, actor, command.place)
    if state.turn.changed_place:
        raise Refusal(Reason.PLACE_CHANGED, creature=actor.name)
    if actor.place == CLINGING and is_shut_out(machine, riders, actor):
        require_action(state)
        hatch = hatch_check(machine, actor)
    return TakePlan(actor, machine, place, displaced, half_speed(state, actor), hatch)


@frozen
class JumpPlan(Plan):
    """Boarding, getting off, or crossing from one machine to the next."""

    creature: Creature
    feet: int
    band: Band
    to: Square | None
    """Where it steps off to. None boards a machine."""
    onto: Machine | None = None
    place: str = PASSENGER
    displaced: Creature | None = None

    @property
    def check(self) -> Check | None:
        return (
            ability_check(self.creature, Ability.DEX, JUMP_DC, Rule.JUMP) if self.band >= Band.FAST else None
        )

    def cost(self, state: State) -> Cost:
        return Cost(feet=self.feet)

    def resolve(self, play: Resolution) -> None:
        name, check = self.creature.name, self.check
        spend_movement(play, self.feet)
        landed = check is None or play.passes(check)
        if landed and self.onto:
            sit(play, self.creature, self.onto, self.place, self.displaced)
        elif self.to:
            play.emit(Placed(name, self.to, Rule.JUMP))
        elif self.onto and self.creature.aboard:
            play.emit(Placed(name, room_for(play.state, self.creature, self.onto.facing), Rule.JUMP))
        if not landed:
            fall_off(play, name, self.band)

    def odds(self, state: State) -> Odds:
        check = self.check
        if check is None:
            return Odds()
        landed = chance(check)
        return Odds((check,), landed, stakes=(fall_stake(state.rules, self.creature, self.band, 1 - landed),))


def plan_embark(state: State, actor: Creature, command: commands.Embark) -> JumpPlan:
    machine, ride = state.machine(command.machine), state.ride(actor)
    if actor.aboard == machine.name:
        raise Refusal(Reason.ALREADY_THERE, creature=actor.name)
    require_ridable(machine, actor)
    require_beside(state, actor, machine)
    place, displaced = boarding_place(machine, state.riders(machine), actor)
    band = max(machine.pace, ride.pace if ride else Band.STOPPED)
    return JumpPlan(actor, half_speed(state, actor), band, None, machine, place, displaced)


def plan_leave(state: State, actor: Creature, command: commands.Leave) -> JumpPlan:
    machine = require_aboard(state, actor)
    to = next((at for at in spaces_beside(state, actor, machine) if command.to in (None, at)), None)
    if to is None:
        raise Refusal(Reason.NO_SPACE_BESIDE, machine=machine.name)
    takes_wing = replace(actor, aboard=None, at=to).is_aloft
    return JumpPlan(actor, half_speed(state, actor), Band.STOPPED if takes_wing else machine.pace, to)
