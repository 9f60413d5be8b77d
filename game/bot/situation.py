"""A state as the acting creature sees it."""

from math import inf, log2

from game.bot.outlook import odds_of_winning
from game.bot.style import Fears, Temper
from game.bot.tables.ground import Chart, chart_of
from game.bot.worth.goals import is_against_the_clock, racers
from game.bot.worth.prices import Forces, Price, forces_of, loss
from game.bot.worth.profiles import Profile, profile_of
from game.rules.driving.course import require_drivable
from game.rules.powers.vocabulary import Patch
from game.rules.refusal import Refusal
from game.rules.road import hazards
from game.rules.rolls.odds import Stake
from game.rules.space.cover import covering
from game.rules.space.grid import SQUARE_FEET, Box, distance
from game.rules.state import State
from game.rules.units.stats import Cover
from game.rules.units.unit import Creature, Machine, Unit
from game.rules.values import derived


class Situation:
    """Friend, foe and worth, for one decision. What only some decisions need is worked out when asked."""

    def __init__(self, state: State, actor: Creature, temper: Temper) -> None:
        self.state, self.actor, self.temper = state, actor, temper
        self.side = side = actor.side
        self.chart = chart_of(state.board.from_the_air if actor.is_aloft else state.board)
        self.has_action = not state.turn.spent.action or state.turn.spare_actions > 0
        self.ride = state.machines[actor.aboard] if actor.aboard else None
        self.box = state.box(actor)
        everyone, not_against = state.creatures.values(), (side, None)
        self.foes = [each for each in everyone if each.side not in not_against and each.hp] if side else []
        """Enemy creatures that are still up."""

    @derived
    def crews(self) -> dict[str, list[Creature]]:
        """Each machine's riders that are still up."""
        crews: dict[str, list[Creature]] = {name: [] for name in self.state.machines}
        for creature in self.state.creatures.values():
            if creature.aboard and creature.hp:
                crews[creature.aboard].append(creature)
        return crews

    @derived
    def forces(self) -> Forces:
        return forces_of(self.state, self.temper.weights)

    @derived
    def is_chasing(self) -> bool:
        """Whether it has a runner to stop, and is not one."""
        return not self.is_racing(self.side) and any(self.is_racing(foe.side) for foe in self.foes)

    @derived
    def fears(self) -> Fears:
        """A side that is losing has little to lose, so its risks count for less. Ahead, they count more."""
        temper, weights = self.temper, self.temper.weights
        if not self.foes:
            return Fears(temper.mishaps, 0.0, 0.0)
        if self.is_racing(self.side):
            mishaps, rams, fire = weights.run_mishaps, weights.run_rams, weights.run_fire
        elif self.is_chasing or is_against_the_clock(self.state, self.side):
            mishaps, rams, fire = weights.chase_mishaps, weights.chase_rams, weights.chase_fire
        else:
            mishaps, rams, fire = weights.fight_mishaps, weights.fight_rams, weights.fight_fire
        ahead = log2(odds_of_winning(self.state, self.forces, self.side))
        doublings = min(1.0, weights.care * ahead) if ahead > 0 else max(-3.0, weights.daring * ahead)
        # In whole steps, so that what was scored for one position serves for the next.
        mishaps *= temper.mishaps * 2.0 ** round(doublings)
        danger = temper.danger * 2**doublings * self.caution
        return Fears(mishaps, rams * danger, fire * danger)

    @property
    def caution(self) -> float:
        """What danger still counts for, from 1 at the start to 0 when its patience runs out."""
        return max(0.0, 1 - (self.state.round / self.patience) ** 2)

    @property
    def patience(self) -> float:
        """Rounds. With nothing to shoot, a stand-off wears nobody down, so it is cut short."""
        patience = self.temper.weights.patience
        return patience if self.forces.has_guns or self.forces.racing else patience / 4

    def frailty(self, body: Unit) -> float:
        """How many times as much as when they were whole a hit matters to a unit and its riders."""
        prices, whole, wounded = self.forces.prices, 0.0, 0.0
        for unit in (body, *self.crews.get(body.name, ())):
            if unit.hp:
                whole += prices[unit.name].whole
                wounded += prices[unit.name].whole * min(4.0, unit.max_hp / unit.hp)
        return float((wounded / whole) ** self.temper.weights.wounds) if whole else 1.0

    @derived
    def blockers(self) -> list[tuple[Unit, Box]]:
        """Everything that takes up space, but the actor and its machine."""
        own = self.ride or self.actor
        return [(unit, box) for unit, box in self.state.blockers() if unit is not own]

    @derived
    def obstacles(self) -> list[tuple[Unit, Box]]:
        """The `blockers` that a machine would not pass under."""
        return [each for each in self.blockers if not each[0].is_aloft]

    @derived
    def everyone(self) -> list[tuple[Unit, int]]:
        """Each unit with its range, the actor and the downed included."""
        state, box = self.state, self.box
        return [(unit, state.feet(box, state.box(unit))) for unit in state.units]

    @derived
    def hostile(self) -> set[str]:
        """The names of the `targets`."""
        return {unit.name for unit, _ in self.targets}

    @derived
    def nearest_foe(self) -> float:
        """In feet."""
        return min((feet for unit, feet in self.targets if isinstance(unit, Creature)), default=inf)

    @derived
    def _profiles(self) -> dict[str, Profile]:
        return {}

    def profile(self, unit: Unit) -> Profile:
        """`profile_of`, for those who ask it of one unit many times."""
        if unit.name not in self._profiles:
            self._profiles[unit.name] = profile_of(self.state, unit)
        return self._profiles[unit.name]

    def chart_to(self, unit: Unit) -> Chart:
        """The board as it lies between the actor and a unit, which may be aloft."""
        return chart_of(self.state.board.from_the_air) if unit.is_aloft else self.chart

    def can_get_at(self, unit: Unit) -> bool:
        """Whether it has less than total cover from the actor."""
        return covering(self.state, self.actor, unit).cover is not Cover.TOTAL

    def is_friendly(self, unit: Unit) -> bool:
        return unit is self.actor or (self.side is not None and unit.side == self.side)

    @derived
    def enemies(self) -> list[tuple[Unit, Box]]:
        """Each enemy on foot and each other machine with enemies aboard."""
        names = {foe.aboard or foe.name for foe in self.foes}
        return [(unit, box) for unit, box in self.blockers if unit.name in names]

    def is_racing(self, side: str | None) -> bool:
        """Whether a side wins by getting somewhere, or away."""
        return side in racers(self.state.sides)

    def is_hostile(self, unit: Unit) -> bool:
        """A machine is hostile if it is the enemy's and not ours to take, or if only enemies ride it."""
        if self.side is None:
            return False
        if isinstance(unit, Creature):
            return unit.side is not None and unit.side != self.side
        riders = self.crews[unit.name]
        sides = {rider.side for rider in riders}
        if unit.side in (None, self.side):
            return bool(sides) and self.side not in sides and None not in sides
        return sides != {self.side}

    @derived
    def targets(self) -> list[tuple[Unit, int]]:
        """`targets_from` where the actor is."""
        return self.targets_from(self.box)

    def targets_from(self, box: Box) -> list[tuple[Unit, int]]:
        """Enemy creatures, and the other enemy machines that can still be hurt, each with its range."""
        state, diagonals = self.state, self.state.rules.diagonals
        found: list[tuple[Unit, int]] = [(foe, distance(box, state.box(foe), diagonals)) for foe in self.foes]
        for machine in state.machines.values():
            if machine is not self.ride and self.is_hostile(machine) and not machine.is_destroyed:
                found.append((machine, distance(box, machine.box, diagonals)))
        return found

    def helmsman(self, machine: Machine) -> Creature | None:
        """Whoever is at the helm, if still up."""
        for rider in self.crews[machine.name]:
            if rider.is_at_helm:
                return rider
        return None

    def can_drive(self) -> bool:
        """Whether the rules would let the actor drive or turn at all."""
        try:
            require_drivable(self.state, self.actor)
        except Refusal:
            return False
        return True

    def is_mobile(self, machine: Machine) -> bool:
        """Whether it runs, with somebody aboard who could drive it."""
        return machine.name in self.forces.mobile

    def importance(self, machine: Machine) -> float:
        """The points that it is worth to its side to have it in the fight, apart from its guns."""
        return self.forces.importance[machine.name]

    def price(self, unit: Unit) -> Price:
        return self.forces.prices[unit.name]

    def gain(self, stake: Stake, unit: Unit) -> float:
        """What a stake is worth to our side. Harm to friends and bystanders counts against it."""
        lost = loss(stake, unit.hp, self.price(unit))
        return lost if self.is_hostile(unit) else -lost * self.temper.harm

    def harm_from(self, patch: Patch, walker: Creature) -> float:
        """The points that meeting a hazard is expected to cost a creature's side."""
        stake = hazards.delivery_of(patch).stake(self.state.rules, walker, hazards.save_for(walker, patch))
        return loss(stake, walker.hp, self.price(walker))

    @derived
    def shunned(self) -> dict[Patch, float]:
        """The hazards near the actor that could harm it on foot, each with its `harm_from`."""
        actor, steps = self.actor, 3 * self.actor.speed // SQUARE_FEET
        return {
            patch: harm
            for patch in (self.state.board.patches if actor.at and not actor.is_aloft else ())
            if patch.hazard.harms_walkers and self.box.steps_to(patch.bounds) <= steps
            if (harm := self.harm_from(patch, actor)) > 0
        }
