"""Lining up an attack, a creature's own and a station's alike."""

from game.rules import commands
from game.rules.combat.factors import circumstances_of, factors_of, is_an_opening
from game.rules.combat.hits import can_be_hurt
from game.rules.combat.shots import Shot
from game.rules.events import Rule
from game.rules.powers.vocabulary import Effect, When
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Cost, Readiable, Resolution
from game.rules.rolls.checks import Check, boosts_of, influences_on, modified
from game.rules.rolls.dice import Boost, Roll
from game.rules.rolls.odds import Odds
from game.rules.state import State
from game.rules.turns.economy import require_exposed, require_unsealed
from game.rules.turns.multiattack import attack_cost, is_prepaid, require_attack, spend_attack
from game.rules.units.designs import Kind
from game.rules.units.stat_block import Weapon
from game.rules.units.unit import Creature, Machine, Unit
from game.rules.values import frozen


@frozen
class AttackPlan(Readiable):
    shot: Shot

    def cost(self, state: State) -> Cost:
        return attack_cost(state, self.shot.attacker, self.shot.weapon.name)

    def resolve(self, play: Resolution) -> None:
        spend_attack(play, self.shot.attacker, self.shot.weapon.name)
        self.go_off(play)

    def go_off(self, play: Resolution) -> None:
        self.shot.resolve(play)

    def odds(self, state: State) -> Odds:
        return self.shot.odds(state.rules)


def plan_attack(state: State, actor: Creature, command: commands.Attack) -> AttackPlan:
    """With no weapon named, the first that reaches is used."""
    target = state.unit(command.target)
    weapons = weapons_named(actor, command.weapon)
    if state.turn.attacks_left:
        weapons = [weapon for weapon in weapons if is_prepaid(state, actor, weapon.name)] or weapons
    feet = state.distance(actor, target)
    reaching = [weapon for weapon in weapons if weapon.longest >= feet]
    weapon = reaching[0] if reaching else max(weapons, key=lambda each: each.longest)
    require_attack(state, actor, weapon.name)
    require_unsealed(state, actor, target)
    return AttackPlan(aim(state, actor, target, weapon))


def weapons_named(actor: Creature, name: str | None) -> list[Weapon]:
    """With no name, all that it has. Raises `Refusal` if that is none."""
    if not actor.stats.attacks:
        raise Refusal(Reason.NO_ATTACK, creature=actor.name)
    weapons = [weapon for weapon in actor.stats.attacks if name in (None, weapon.name)]
    if not weapons:
        raise Refusal(Reason.NO_SUCH_ATTACK, creature=actor.name, weapon=name)
    return weapons


def is_a_target(unit: Unit, weapon: Weapon) -> bool:
    """What can no longer be hurt is none, but a line can still hook a hulk."""
    return can_be_hurt(unit) or (weapon.tethers and isinstance(unit, Machine))


def _require_target(actor: Creature, target: Unit, weapon: Weapon) -> None:
    if target.name == actor.name or not is_a_target(target, weapon):
        raise Refusal(Reason.NOT_A_TARGET, target=target.name, own=target.name == actor.name)


def aim(state: State, attacker: Creature, target: Unit, weapon: Weapon, mounted: bool = False) -> Shot:
    """Line up an attack, or raise why it cannot be made. `mounted` is a station's weapon."""
    _require_target(attacker, target, weapon)
    feet = state.distance(attacker, target)
    if feet > weapon.longest:
        raise Refusal(
            Reason.OUT_OF_RANGE, target=target.name, feet=feet, weapon=weapon.name, range=weapon.longest
        )
    cover = require_exposed(state, attacker, target)
    factors = factors_of(state, attacker, target, weapon, feet, mounted)
    helping = [factor.helps for factor in factors]
    bonus = weapon.bonus + (attacker.stats.proficiency_bonus if weapon.adds_proficiency else 0)
    check = Check(Roll.ATTACK, Rule.ATTACK, attacker.name, bonus, target.ac + cover.cover.bonus)
    times = multiplier(state, weapon, target)
    working = state.machines.get(attacker.aboard or "") if mounted else None
    influences = influences_on(attacker, working)
    if not (influences or target.influences):
        check = modified(attacker, check, True in helping, False in helping, ())
        return Shot(attacker, target, weapon, feet, cover, factors, check, times)
    circumstances = circumstances_of(state, attacker, target, weapon, feet)
    boosts = boosts_of(attacker, Roll.ATTACK, None, circumstances, working)
    boosts += [Boost(each.name, each.attacked_with) for each in target.influences if each.attacked_with]
    check = modified(attacker, check, True in helping, False in helping, boosts)
    if not mounted and is_an_opening(weapon, check.edge, circumstances):
        circumstances.add(When.OPENING)
    extras = _extras(state, attacker, influences, target, circumstances)
    return Shot(attacker, target, weapon, feet, cover, factors, check, times, extras)


def _extras(
    state: State, attacker: Creature, influences: tuple[Effect, ...], target: Unit, circumstances: set[When]
) -> tuple[Effect, ...]:
    own = (effect for effect in influences if not effect.marks)
    marks = (each.effect for each in target.effects if each.effect.marks and each.source == attacker.name)
    return tuple(
        effect
        for effect in (*own, *marks)
        if effect.extra and (attacker.name, effect.id) not in state.turn.extras_dealt
        if effect.extra_when is None or effect.extra_when in circumstances
    )


def multiplier(state: State, weapon: Weapon, target: Unit) -> int:
    """2 if the weapon doubles against that target as an object, and otherwise 1."""
    if not (weapon.doubles_against_objects and isinstance(target, Machine)):
        return 1
    return 2 if state.rules.machines_are_objects or target.design.kind is Kind.SIEGE_WEAPON else 1
