"""Attack rolls, a creature's own and a station's alike."""

from functools import lru_cache

from game.rules import commands
from game.rules.combat.damage import hurt
from game.rules.combat.hits import can_be_hurt, stake, taken
from game.rules.driving.helm import Resource, Use
from game.rules.events import Attacked, Covering, Factor, Rule
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import AN_ACTION, PREPAID, Cost, Plan, Resolution
from game.rules.rolls.checks import Check, favoured
from game.rules.rolls.dice import Dice, Edge, Roll, edge_from
from game.rules.rolls.odds import Odds, Spread, chance
from game.rules.space.cover import covering, is_in_sight, place_cover
from game.rules.space.grid import SQUARE_FEET
from game.rules.state import State
from game.rules.turns.economy import require_action, require_capacity
from game.rules.units.designs import Kind
from game.rules.units.stats import LIMP, SHAKEN, Condition, Cover, Weapon
from game.rules.units.unit import Creature, Machine, Unit, are_enemies
from game.rules.values import frozen

CRITICAL = 20


_EITHER_WAY = {
    Condition.RESTRAINED: (Factor.ATTACKER_RESTRAINED, Factor.TARGET_RESTRAINED),
    Condition.INVISIBLE: (Factor.ATTACKER_INVISIBLE, Factor.TARGET_INVISIBLE),
}


@frozen
class Shot:
    """An attack that can be made, melee or ranged."""

    attacker: Creature
    target: Unit
    weapon: Weapon
    feet: int
    covering: Covering
    factors: tuple[Factor, ...]
    check: Check
    multiplier: int

    @property
    def is_sure_to_be_critical(self) -> bool:
        """If it hits at all."""
        return self.feet <= SQUARE_FEET and not LIMP.isdisjoint(self.target.conditions)

    def resolve(self, play: Resolution, opportunity: bool = False) -> bool:
        """Roll it and deal its damage. Says whether it hit."""
        attacker, target, weapon = self.attacker.name, self.target.name, self.weapon
        play.emit(Attacked(attacker, target, weapon.name, self.covering, self.factors, opportunity))
        rolled = play.throw(self.check)
        if rolled.passed and not weapon.tethers:
            critical = rolled.natural == CRITICAL or self.is_sure_to_be_critical
            rule, dice = (
                (Rule.CRITICAL_HIT, weapon.damage.doubled) if critical else (Rule.ATTACK, weapon.damage)
            )
            amount = play.roll(Roll.DAMAGE, rule, attacker, dice) * self.multiplier
            hurt(play, target, amount, weapon.damage_type, Rule.ATTACK, attacker)
            if (
                weapon.destroys_creatures
                and isinstance(self.target, Creature)
                and not play.state.unit(target).hp
            ):
                play.set_condition(target, Condition.DESTROYED)
        return bool(rolled.passed)

    @property
    def damage(self) -> Spread:
        """What gets through, misses included."""
        hit = chance(self.check)
        critical = hit if self.is_sure_to_be_critical else _natural_critical(self.check.edge)
        dealt = _dealt(self.weapon.damage, hit, critical, self.multiplier)
        return taken(self.target, dealt, self.weapon.damage_type)

    def odds(self) -> Odds:
        stakes = () if self.weapon.tethers else (stake(self.target, self.damage, (self.weapon.damage,)),)
        return Odds((self.check,), chance(self.check), stakes=stakes)


def _natural_critical(edge: Edge | None) -> float:
    return float(Spread.die(20, edge).chances[CRITICAL - 1])


@lru_cache(maxsize=1 << 10)
def _dealt(dice: Dice, hit: float, critical: float, times: int) -> Spread:
    """What an attack deals with those chances of a hit and of a critical one, misses included."""
    dealt = Spread.either(
        [(1 - hit, Spread.certain(0)), (hit - critical, Spread.of(dice)), (critical, Spread.of(dice.doubled))]
    )
    return dealt.map(lambda amounts: amounts * times)


@frozen
class AttackPlan(Plan):
    shot: Shot

    def cost(self, state: State) -> Cost:
        return PREPAID if state.turn.attacks_left else AN_ACTION

    def resolve(self, play: Resolution) -> None:
        turn = play.state.turn
        left = turn.attacks_left or self.shot.attacker.stats.attacks_per_action
        play.note(spent=turn.spent.paying(Resource.ACTION, Use.ATTACK), attacks_left=left - 1)
        self.shot.resolve(play)

    def odds(self, state: State) -> Odds:
        return self.shot.odds()


def plan_attack(state: State, actor: Creature, command: commands.Attack) -> AttackPlan:
    """With no weapon named, the first that reaches is used."""
    target = state.unit(command.target)
    if not actor.stats.attacks:
        raise Refusal(Reason.NO_ATTACK, creature=actor.name)
    weapons = [weapon for weapon in actor.stats.attacks if command.weapon in (None, weapon.name)]
    if not weapons:
        raise Refusal(Reason.NO_SUCH_ATTACK, creature=actor.name, weapon=command.weapon)
    if state.turn.attacks_left:
        require_capacity(state)
    else:
        require_action(state)
    ride = state.ride(actor)
    sealed = ride and not ride.is_rig and place_cover(state, actor) is Cover.TOTAL
    if sealed and state.body(target).name != actor.aboard:
        raise Refusal(Reason.SEALED_IN, creature=actor.name, machine=actor.aboard)
    feet = state.distance(actor, target)
    reaching = [weapon for weapon in weapons if weapon.longest >= feet]
    weapon = reaching[0] if reaching else max(weapons, key=lambda each: each.longest)
    return AttackPlan(aim(state, actor, target, weapon))


def is_a_target(unit: Unit, weapon: Weapon) -> bool:
    """What can no longer be hurt is none, but a line can still hook a hulk."""
    return can_be_hurt(unit) or (weapon.tethers and isinstance(unit, Machine))


def _require_target(actor: Creature, target: Unit, weapon: Weapon) -> None:
    if target.name == actor.name or not is_a_target(target, weapon):
        raise Refusal(Reason.NOT_A_TARGET, target=target.name, own=target.name == actor.name)


def require_exposed(state: State, actor: Creature, target: Unit) -> Covering:
    """The target's cover, if it is less than total."""
    cover = covering(state, actor, target)
    if cover.cover is Cover.TOTAL:
        raise Refusal(Reason.TOTAL_COVER, target=target.name, covering=cover)
    return cover


def aim(state: State, attacker: Creature, target: Unit, weapon: Weapon, mounted: bool = False) -> Shot:
    """Line up an attack, or raise why it cannot be made. `mounted` is a station's weapon."""
    _require_target(attacker, target, weapon)
    feet = state.distance(attacker, target)
    if feet > weapon.longest:
        raise Refusal(
            Reason.OUT_OF_RANGE, target=target.name, feet=feet, weapon=weapon.name, range=weapon.longest
        )
    cover = require_exposed(state, attacker, target)
    factors = _factors(state, attacker, target, weapon, feet, mounted)
    helping = [factor.helps for factor in factors]
    edge = edge_from(True in helping, False in helping)
    bonus = weapon.bonus + (attacker.stats.proficiency_bonus if weapon.adds_proficiency else 0)
    check = Check(Roll.ATTACK, Rule.ATTACK, attacker.name, bonus, target.ac + cover.cover.bonus, edge)
    times = multiplier(state, weapon, target)
    return Shot(attacker, target, weapon, feet, cover, factors, favoured(attacker, check), times)


def multiplier(state: State, weapon: Weapon, target: Unit) -> int:
    """2 if the weapon doubles against that target as an object, and otherwise 1."""
    if not (weapon.doubles_against_objects and isinstance(target, Machine)):
        return 1
    return 2 if state.rules.machines_are_objects or target.design.kind is Kind.SIEGE_WEAPON else 1


def _factors(
    state: State, attacker: Creature, target: Unit, weapon: Weapon, feet: int, mounted: bool
) -> tuple[Factor, ...]:
    ranged = feet > weapon.reach
    factors = []
    if ranged and weapon.range is not None and feet > weapon.range[0]:
        factors.append(Factor.LONG_RANGE)
    if ranged and is_crowded(state, attacker):
        factors.append(Factor.ENEMY_ADJACENT)
    if feet <= weapon.awkward_within:
        factors.append(Factor.TOO_CLOSE)
    if mounted and Condition.OVERTURNED in state.body(attacker).conditions:
        factors.append(Factor.OVERTURNED)
    if Condition.PRONE in attacker.conditions:
        factors.append(Factor.ATTACKER_PRONE)
    if state.is_blind(attacker):
        factors.append(Factor.ATTACKER_BLINDED)
    if not SHAKEN.isdisjoint(attacker.conditions):
        factors.append(Factor.ATTACKER_SHAKEN)
    blind = state.is_blind(target)
    if (
        isinstance(target, Creature)
        and target.is_dodging
        and not (blind or Condition.INVISIBLE in attacker.conditions)
    ):
        factors.append(Factor.TARGET_DODGING)
    if isinstance(target, Creature) and target.is_prone:
        factors.append(Factor.TARGET_PRONE if feet <= SQUARE_FEET else Factor.TARGET_PRONE_AFAR)
    if blind:
        factors.append(Factor.TARGET_BLINDED)
    if isinstance(target, Creature) and target.is_defenceless:
        factors.append(Factor.TARGET_HELPLESS)
    if attacker.conditions or target.conditions:
        for condition, (as_attacker, as_target) in _EITHER_WAY.items():
            if condition in attacker.conditions:
                factors.append(as_attacker)
            if condition in target.conditions:
                factors.append(as_target)
    return tuple(factors)


def is_crowded(state: State, attacker: Creature) -> bool:
    """Whether an enemy that can see the attacker is within 5 ft of it."""
    if Condition.INVISIBLE in attacker.conditions:
        return False
    box = state.box(attacker)
    for other in state.creatures.values():
        if not are_enemies(attacker, other) or other.is_incapacitated:
            continue
        there = state.box(other)
        if box.steps_to(there) > 1 or state.is_blind(other):
            continue
        if other.aboard is not None and other.aboard == attacker.aboard:
            sees = covering(state, other, attacker).cover is not Cover.TOTAL
        else:
            sees = place_cover(state, attacker) is not Cover.TOTAL and is_in_sight(state.board, there, box)
        if sees:
            return True
    return False
