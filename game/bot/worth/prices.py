"""What things are worth, in points. An ordinary fighter is about 25, and the game about `DECISIVE`."""

from functools import lru_cache
from typing import NamedTuple

from game.bot.caches import Shared, by_identity, shared, shared_by_identity
from game.bot.weights import FITTED, Weights
from game.bot.worth.effects import WOUND, sway
from game.bot.worth.goals import is_hunted, racers
from game.bot.worth.outlines import Outline, outline
from game.bot.worth.profiles import Rules, bare_board, fights_from_afar, firepower, punch, wobble_rounds
from game.rules.combat.stations import is_armed
from game.rules.driving import malfunctions
from game.rules.powers.payloads import is_loose
from game.rules.powers.vocabulary import Effect, Payload
from game.rules.rolls.odds import Stake
from game.rules.state import State
from game.rules.turns.sides import Side
from game.rules.units.designs import Kind
from game.rules.units.stats import AILMENTS, Condition
from game.rules.units.unit import Creature, Machine, Unit
from game.rules.values import replace

DECISIVE = 200
LIFE = 10
"""A creature, apart from its weapons."""
GUN = 2
"""Each point of mean damage a round."""
MOBILITY = {Kind.RIG: 60, Kind.VEHICLE: 20, Kind.SIEGE_WEAPON: 0}
"""A machine's power to move, when no goal hangs on it."""
ROUND = 40
"""A round gained in a race."""

_HITS = 0.6
_RAMMING = 4
"""The damage in a round that each square of a rig's width is as bad as."""
_WEAR, _HULL_WEAR = 0.15, 0.03
"""The share of itself that a creature, and a machine, loses in a round of fighting."""
_PASSING = AILMENTS | {
    Condition.DODGING,
    Condition.STABLE,
    Condition.DEAD,
    Condition.WOBBLING,
    Condition.ENGINE_TROUBLE,
    Condition.STEERING_LOCKED,
}


class Price(NamedTuple):
    whole: float
    """For taking it to 0 HP."""
    floored: float = 0.0
    """For overturning it, or knocking it prone."""
    stalled: float = 0.0
    """For a round in which it cannot move, or cannot drive."""
    deals: float = 0.0
    """What it takes from the enemy in a round of fighting."""
    suffers: float = 0.0
    """What it loses in one."""
    unseated: float = 0.0
    """For pushing it overboard."""
    wobbled: float = 0.0
    """For what a wobble or a skid takes from its next helm turn."""


def boon(effect: Effect, price: Price, ac: int | None = None, is_in_melee: bool = True) -> float:
    """What an effect is worth to its bearer's side. `ac` is what it adds, if not all that it says."""
    dealing, safety, driving, points = sway(effect, effect.ac if ac is None else ac, is_in_melee)
    return dealing * price.deals + safety * price.suffers + driving * price.stalled + points


def loss(stake: Stake, hp: int, price: Price) -> float:
    """The points that a stake is expected to cost its unit's side. A wound counts as part of the kill."""
    share = min(stake.hurt, 0.8 * stake.damage / hp) if hp else stake.hurt
    _, wobble, skid, rollover = stake.mishaps
    floored = min(1.0, stake.floored + rollover + stake.malfunction * malfunctions.ROLLED)
    trouble = floored * price.floored + (wobble + skid) * price.wobbled + stake.malfunction * price.whole / 8
    for payload, chance in stake.afflictions:
        trouble += chance * _affliction(payload, price)
    return share * price.whole + (1 - share) * trouble


def malfunction_price(price: Price) -> float:
    return loss(Stake("", malfunction=1.0), 1, price)


def _affliction(payload: Payload, price: Price) -> float:
    lost = payload.prone * price.floored + bool(payload.push) * price.unseated
    return min(price.whole, lost - (boon(payload.effect, price) if payload.effect else 0))


class Forces:
    """Who is on which side and in which place, and so what each is worth.

    Its state has no positions, wounds or passing conditions, so one serves many turns and many games.
    """

    def __init__(self, state: State, helm: float, guns: float, threat: float) -> None:
        self._helm, self._guns, self._threat = helm, guns, threat
        self.state, self.rules = state, shared(state.rules)
        self.crews = {
            name: [rider for rider in state.riders(machine) if rider.hp]
            for name, machine in state.machines.items()
        }
        self.mobile = {
            name
            for name, machine in state.machines.items()
            if not machine.is_inert and any(rider.can_drive(machine) for rider in self.crews[name])
        }
        """The machines that run, with somebody aboard who could drive them."""
        self.racing = racers(state.sides)
        self.has_guns = any(map(self._battery, state.machines.values())) or any(
            each.hp and fights_from_afar(each.stats) for each in state.creatures.values()
        )
        self.has_death_saves = any(each.stats.death_saves for each in state.creatures.values())
        self.importance = {name: self._importance(machine) for name, machine in state.machines.items()}
        """What it is worth to its side that a machine is in the fight, apart from its guns."""
        self.prices = {name: self._machine(machine) for name, machine in state.machines.items()}
        self.prices |= {name: self._creature(creature) for name, creature in state.creatures.items()}

    def _importance(self, machine: Machine) -> float:
        side, state = machine.side, self.state
        if side is None or not (is_hunted(state, machine) or side in self.racing):
            return MOBILITY[machine.design.kind]
        fleet = [
            each
            for each in state.machines.values()
            if each is machine
            or (each.side == side and each.hp and not each.is_overturned and self.crews[each.name])
        ]
        if side in self.racing:
            return max(MOBILITY[machine.design.kind], DECISIVE // len(fleet))
        # All of them must be stopped, so the order is what counts: the most dangerous first.
        threats: dict[str, float] = {each.name: self._danger(each) ** self._threat for each in fleet}
        whole = max(DECISIVE, sum(MOBILITY[each.design.kind] for each in fleet))
        return round(whole * threats[machine.name] / sum(threats.values()))

    def _danger(self, machine: Machine) -> float:
        """About the damage that it and its crew do in a round."""
        crew = self.crews[machine.name]
        if not machine.is_rig:
            return _RAMMING / 4 + self._battery(machine)
        unarmed = (each for each in crew if not (each.is_at_helm or is_armed(machine, each.place)))
        return (
            _RAMMING * machine.size.span
            + self._battery(machine)
            + sum(punch(each.stats) / 2 for each in unarmed)
        )

    def _battery(self, machine: Machine) -> float:
        """The `firepower` of the weapons that it has the hands for."""
        stations = (each for each in machine.design.stations if is_armed(machine, each.id))
        powers = (
            firepower(each.weapon) / (2 if each.weapon and each.weapon.needs_loading else 1)
            for each in stations
        )
        return sum(sorted(powers, reverse=True)[: len(self.crews[machine.name])])

    def _machine(self, machine: Machine) -> Price:
        crew = self.crews[machine.name]
        if not crew:
            return Price(2.0 if machine.hp else 0.0)
        if not machine.hp:
            # Wrecking a rig turns its riders out of their cover.
            return Price(2.0 if machine.is_rig else 0.0)
        guns = GUN * self._battery(machine)
        shelter = 0 if machine.is_rig else LIFE * len(crew)
        if machine.is_overturned:
            return Price(LIFE + (guns / 2 if machine.is_rig else shelter))
        driven = any(rider.can_drive(machine) for rider in crew)
        moving = self.importance[machine.name] if driven else 0.0
        stalled = max(moving / 6, ROUND if driven and machine.side in self.racing else 0)
        whole, floored = LIFE + moving + guns + shelter, moving + (guns / 3 if machine.is_rig else guns)
        wobbled = stalled * wobble_rounds(self.state.rules)
        return Price(whole, floored, stalled, suffers=whole * _HULL_WEAR, wobbled=wobbled)

    def _creature(self, creature: Creature) -> Price:
        damage = punch(creature.stats)
        whole, stalled, unseated = LIFE + self._guns * GUN * damage, 0.0, 0.0
        if machine := self.state.ride(creature):
            station = machine.design.station(creature.place)
            if station and is_armed(machine, station.id):
                whole += self._guns * GUN * firepower(station.weapon) / 2
                damage = max(damage, firepower(station.weapon))
            if machine.name in self.mobile and is_loose(self.state, creature):
                unseated = 0.7 * whole
            sound = machine.hp and not machine.is_overturned
            if sound and creature.side == machine.side and creature.can_drive(machine):
                crew = self.crews[machine.name]
                drivers = sum(rider.can_drive(machine) for rider in crew) + creature.is_down
                share = 1 if drivers <= 1 else 0.8 / drivers + (0.08 if creature.is_at_helm else 0)
                whole += self._helm * share * self.importance[machine.name]
                if creature.is_at_helm:
                    damage, stalled = damage / 3, self.prices[machine.name].stalled
        return Price(whole, 3.0, stalled, _HITS * WOUND * damage, whole * _WEAR, unseated)


def forces_of(state: State, weights: Weights = FITTED) -> Forces:
    """Remembered, so that states which differ only in places and wounds share one."""
    outlines = tuple(map(_lasting_outline, state.units))
    sides, rules = shared_by_identity(state.sides), shared_by_identity(state.rules)
    return _forces(outlines, sides, rules, weights.helm, weights.guns, weights.threat)


@lru_cache(maxsize=1024)
def _forces(
    outlines: tuple[Outline, ...], sides: Shared[tuple[Side, ...]], rules: Rules, *weights: float
) -> Forces:
    units = [each.value for each in outlines]
    machines = {unit.name: unit for unit in units if isinstance(unit, Machine)}
    creatures = {unit.name: unit for unit in units if isinstance(unit, Creature)}
    return Forces(State(bare_board(1), machines, creatures, sides.value, rules.value), *weights)


@by_identity(2048)
def _lasting_outline(unit: Unit) -> Outline:
    return _lasting(outline(unit))


@lru_cache(maxsize=1 << 12)
def _lasting(unit: Outline) -> Outline:
    return shared(replace(unit.value, conditions=unit.value.conditions - _PASSING, effects=()))
