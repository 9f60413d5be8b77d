"""What things are worth, in points. An ordinary fighter is about 25, and the game about `DECISIVE`."""

from typing import NamedTuple

from game.bot.ground import chart_of
from game.bot.profiles import firepower, kit_of
from game.bot.style import Temper
from game.rules import malfunctions
from game.rules.designs import Kind, Station
from game.rules.odds import Stake
from game.rules.state import Goal, State
from game.rules.stats import Condition
from game.rules.units import Creature, Machine, Unit

DECISIVE = 200
LIFE = 10
"""A creature, apart from its weapons."""
GUN = 2
"""Each point of mean damage a round."""
MOBILITY = {Kind.RIG: 60, Kind.VEHICLE: 20, Kind.SIEGE_WEAPON: 0}
"""A machine's power to move, when no goal hangs on it."""
ROUND = 40
"""A round gained in a race."""

_ROLLED = malfunctions.TABLE.count(Condition.OVERTURNED) / len(malfunctions.TABLE)
_NO_GOAL = Goal()


class Price(NamedTuple):
    whole: float
    """For taking it to 0 HP."""
    floored: float = 0.0
    """For overturning it, or knocking it prone."""
    stalled: float = 0.0
    """For a round in which it cannot move."""


def loss(stake: Stake, hp: int, price: Price) -> float:
    """The points that a stake is expected to cost its unit's side. A wound counts as part of the kill."""
    share = min(stake.hurt, 0.8 * stake.damage / hp) if hp else stake.hurt
    _, wobble, skid, rollover = stake.mishaps
    floored = min(1.0, stake.floored + rollover + stake.malfunction * _ROLLED)
    trouble = floored * price.floored + (wobble + skid) * price.stalled + stake.malfunction * price.whole / 8
    return share * price.whole + (1 - share) * trouble


def is_working(machine: Machine, station: Station) -> bool:
    """Whether a station has a weapon that will fire, once it is loaded."""
    weapon, now = station.weapon, machine.station_state(station.id)
    if weapon is None or now.damaged or now.cooling or not machine.hp:
        return False
    spent = weapon.ammunition is not None and now.shots >= weapon.ammunition
    return not spent and (machine.is_rig or not machine.is_overturned)


class Situation:
    """A state as the acting creature sees it."""

    def __init__(self, state: State, actor: Creature, temper: Temper) -> None:
        self.state, self.actor, self.temper = state, actor, temper
        self.side = side = actor.side
        self.chart = chart_of(state.board)
        self.ride = state.machines[actor.aboard] if actor.aboard else None
        self.box = state.box(actor)
        self.foes: list[Creature] = []
        """Enemy creatures that are still up."""
        self.crews: dict[str, list[Creature]] = {name: [] for name in state.machines}
        """Each machine's riders that are still up."""
        for creature in state.creatures.values():
            if creature.hp:
                if creature.side != side and side is not None and creature.side is not None:
                    self.foes.append(creature)
                if creature.aboard:
                    self.crews[creature.aboard].append(creature)
        self._prices: dict[str, Price] = {}

    def goal(self, side: str | None) -> Goal:
        found = self.state.side(side)
        return found.goal if found else _NO_GOAL

    def is_racing(self, side: str | None) -> bool:
        """Whether a side wins by getting somewhere, or away."""
        goal = self.goal(side)
        return goal.reach is not None or goal.lead is not None

    def is_hostile(self, unit: Unit) -> bool:
        """A machine is hostile if an enemy holds it or only enemies ride it, unless it is ours to take."""
        if self.side is None:
            return False
        if isinstance(unit, Creature):
            return unit.side is not None and unit.side != self.side
        riders = self.crews[unit.name]
        if unit.side is not None and unit.side != self.side:
            return any(rider.side != self.side for rider in riders) or not riders
        return unit.side is None and bool(riders) and all(self.is_hostile(rider) for rider in riders)

    def targets(self) -> list[Unit]:
        """Enemy creatures, and enemy machines that can still be hurt."""
        machines = self.state.machines.values()
        hulls = [
            each
            for each in machines
            if not each.is_destroyed and each is not self.ride and self.is_hostile(each)
        ]
        return [*self.foes, *hulls]

    def helmsman(self, machine: Machine) -> Creature | None:
        """Whoever is at the helm, if still up."""
        return next((rider for rider in self.crews[machine.name] if rider.is_at_helm), None)

    def is_mobile(self, machine: Machine) -> bool:
        """Whether it runs, and somebody aboard could drive it."""
        return not machine.is_inert and any(rider.can_drive(machine) for rider in self.crews[machine.name])

    def gain(self, stake: Stake, unit: Unit) -> float:
        """What a stake is worth to our side. Harm to friends and bystanders counts against it."""
        lost = loss(stake, unit.hp, self.price(unit))
        return lost if self.is_hostile(unit) else -lost * self.temper.harm

    def price(self, unit: Unit) -> Price:
        price = self._prices.get(unit.name)
        if price is None:
            price = self._machine(unit) if isinstance(unit, Machine) else self._creature(unit)
            self._prices[unit.name] = price
        return price

    def importance(self, machine: Machine) -> float:
        """What it is worth to its side that a machine is in the fight, apart from its guns."""
        side, state = machine.side, self.state
        hunted = any(other.goal.disable and other.name != side for other in state.sides)
        if side is None or not (hunted or self.is_racing(side)):
            return MOBILITY[machine.design.kind]
        others = sum(
            each.side == side
            and each is not machine
            and each.hp > 0
            and not each.is_overturned
            and bool(crew)
            for each, crew in zip(state.machines.values(), self.crews.values(), strict=True)
        )
        return max(MOBILITY[machine.design.kind], DECISIVE // (1 + others))

    def _machine(self, machine: Machine) -> Price:
        crew = self.crews[machine.name]
        if not crew:
            return Price(4.0 if machine.hp else 0.0)
        if not machine.hp:
            # Wrecking a rig turns its riders out of their cover.
            return Price(2.0 if machine.is_rig else 0.0)
        guns = GUN * kit_of(machine.design).firepower
        shelter = 0 if machine.is_rig else LIFE * len(crew)
        if machine.is_overturned:
            return Price(LIFE + (guns / 2 if machine.is_rig else shelter))
        driven = any(rider.can_drive(machine) for rider in crew)
        moving = self.importance(machine) if driven else 0.0
        stalled = max(moving / 6, ROUND if driven and self.is_racing(machine.side) else 0)
        return Price(LIFE + moving + guns + shelter, moving + (guns / 3 if machine.is_rig else guns), stalled)

    def _creature(self, creature: Creature) -> Price:
        whole = LIFE + GUN * kit_of(creature.stats).firepower
        if creature.aboard:
            machine = self.state.machines[creature.aboard]
            station = machine.design.station(creature.place)
            if station and is_working(machine, station):
                whole += GUN * firepower(station.weapon) / 2
            if machine.hp and not machine.is_overturned and creature.side == machine.side:
                drivers = sum(rider.can_drive(machine) for rider in self.crews[machine.name])
                if creature.can_drive(machine):
                    whole += self.importance(machine) * (
                        1 if drivers == 1 else 0.45 if creature.is_at_helm else 0.2
                    )
        return Price(whole, 3.0)
