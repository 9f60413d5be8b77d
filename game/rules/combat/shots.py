"""One attack roll, all that a hit brings, and the odds of both."""

from functools import lru_cache

from game.rules.combat.damage import strike
from game.rules.combat.hits import can_be_hurt, halved, stake, taken, taken_together
from game.rules.events import Attacked, Covering, Factor, Foiled, Rolled, Rule
from game.rules.house_rules import HouseRules
from game.rules.powers.effects import lapse_on
from game.rules.powers.payloads import Delivery, after_save, save_against, spreads_of, with_afflictions
from game.rules.powers.reactions import react
from game.rules.powers.strength import payload_of
from game.rules.powers.vocabulary import (
    Damage,
    Effect,
    Lapse,
    Payload,
    Power,
    Provocation,
    ReactionCall,
    When,
)
from game.rules.resolution import Resolution
from game.rules.rolls.checks import Check
from game.rules.rolls.dice import NO_DICE, Dice, Edge, Roll
from game.rules.rolls.odds import Odds, Spread, chance, failure
from game.rules.space.grid import SQUARE_FEET
from game.rules.units.stat_block import Weapon
from game.rules.units.stats import LIMP, Condition
from game.rules.units.unit import Creature, Unit
from game.rules.values import frozen, replace

CRITICAL = 20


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
    extras: tuple[Effect, ...] = ()
    """The effects that add their damage to a hit."""
    level: int | None = None
    """Of a spell."""
    needs_concentration: bool = False

    @property
    def is_sure_to_be_critical(self) -> bool:
        """If it hits at all."""
        target = self.target
        is_limp = not LIMP.isdisjoint(target.conditions) or (isinstance(target, Creature) and target.is_down)
        return self.feet <= SQUARE_FEET and is_limp

    def resolve(self, play: Resolution, opportunity: bool = False) -> bool:
        """Roll it and deal its damage. Says whether it hit."""
        attacker, target, check = self.attacker.name, play.state.unit(self.target.name), self.check
        play.emit(Attacked(attacker, target.name, self.weapon.name, self.covering, self.factors, opportunity))
        if target.effects:
            check = replace(check, dc=target.ac + self.covering.cover.bonus)
        rolled = play.throw(check)
        hits, is_softened = bool(rolled.passed), False
        if hits and isinstance(target, Creature) and target.stats.reactions:
            hits, is_softened = self._defended(play, rolled)
        lapse_on(play, attacker, Lapse.ATTACKS)
        lapse_on(play, target.name, Lapse.ATTACKED)
        if hits and not self.weapon.tethers:
            self._land(play, rolled.natural == CRITICAL or self.is_sure_to_be_critical, is_softened)
        return hits

    def _suits(self, power: Power) -> bool:
        if power.when is When.MELEE:
            return self.feet <= self.weapon.reach and not self.weapon.is_a_power
        return power.when is not When.WEAPON or not self.weapon.is_a_power

    def _call(self, provocation: Provocation, margin: int | None) -> ReactionCall:
        attacker, target = self.attacker.name, self.target.name
        creature, other = (attacker, target) if provocation is Provocation.HITS else (target, attacker)
        amount = sum(dice.mean for dice in self.dice)
        return ReactionCall(creature, provocation, other, (), self.weapon.name, margin, amount)

    def _defended(self, play: Resolution, rolled: Rolled) -> tuple[bool, bool]:
        """Let the target react. Says whether it is still hit, and whether for only half."""
        name, ac = self.target.name, play.state.unit(self.target.name).ac
        margin = None if rolled.natural == CRITICAL else rolled.total - (rolled.dc or 0)
        reaction = react(play, self._call(Provocation.IS_HIT, margin), self._suits)
        if reaction is None:
            return True, False
        power, level = reaction
        Delivery(power.payload, Rule.POWER, name, level=level).afflict(play, name)
        if margin is not None and margin < play.state.unit(name).ac - ac:
            play.emit(Foiled(name, self.weapon.name))
            return False, False
        return True, power.softens

    def _land(self, play: Resolution, is_critical: bool, is_softened: bool) -> None:
        attacker, target, weapon = self.attacker.name, self.target.name, self.weapon
        added = [(each.name, each.extra) for each in self.extras if each.extra]
        if self.attacker.stats.reactions and can_be_hurt(play.state.unit(target)):
            call = self._call(Provocation.HITS, None if is_critical else 0)
            if reaction := react(play, call, self._suits):
                added += [
                    (reaction[0].name, each) for each in payload_of(self.attacker.stats, *reaction).damage
                ]
        added += [("", each) for payload in weapon.on_hit if not payload.save for each in payload.damage]
        rule = Rule.CRITICAL_HIT if is_critical else Rule.ATTACK
        rolled = play.roll(
            Roll.DAMAGE, rule, attacker, weapon.damage.doubled if is_critical else weapon.damage
        )
        harm = {weapon.damage_type: rolled * self.multiplier} if weapon.damage != NO_DICE else {}

        def add(damage: Damage, amount: int) -> None:
            kind = damage.type or weapon.damage_type
            harm[kind] = harm.get(kind, 0) + amount

        for name, each in added:
            dice = each.dice.doubled if is_critical else each.dice
            add(each, play.roll(Roll.EXTRA, rule, attacker, dice, name=name))
        if once := tuple((attacker, each.id) for each in self.extras if each.once_a_turn):
            play.note(extras_dealt=play.state.turn.extras_dealt + once)
        unsaved = []
        for payload in weapon.on_hit:
            save = self._save(play.state.unit(target), payload)
            has_saved = save is not None and play.passes(save, weapon.name)
            if not has_saved:
                unsaved.append(payload)
            if payload.save and (payload.halves or not has_saved):
                for each in payload.damage:
                    amount = play.roll(Roll.EXTRA, Rule.ATTACK, attacker, each.dice)
                    add(each, after_save(amount, self.target, payload, has_saved))
        if is_softened:
            harm = {kind: halved(amount) for kind, amount in harm.items()}
        if harm:
            strike(play, target, harm, Rule.ATTACK, attacker, not weapon.magical, is_critical)
        for payload in unsaved:
            reach, concentrates = max(SQUARE_FEET, weapon.reach), self.needs_concentration
            Delivery(payload, Rule.ATTACK, attacker, "", self.level, concentrates, reach=reach).afflict(
                play, target
            )
        if weapon.destroys_creatures and isinstance(self.target, Creature) and not play.state.unit(target).hp:
            play.set_condition(target, Condition.DESTROYED)

    def _save(self, target: Unit, payload: Payload) -> Check | None:
        return save_against(target, payload, Rule.POWER, level=self.level)

    @property
    def _further(self) -> list[Damage]:
        """What every hit adds, with no save."""
        sure = (each for payload in self.weapon.on_hit if not payload.save for each in payload.damage)
        return [*(each.extra for each in self.extras if each.extra), *sure]

    @property
    def dice(self) -> tuple[Dice, ...]:
        guarded = (each for payload in self.weapon.on_hit if payload.save for each in payload.damage)
        every = (self.weapon.damage, *(each.dice for each in (*self._further, *guarded)))
        return tuple(each for each in every if each != NO_DICE)

    @property
    def damage(self) -> Spread:
        """What gets through, misses included."""
        hit, weapon = chance(self.check), self.weapon
        critical = hit if self.is_sure_to_be_critical else _natural_critical(self.check.edge)
        if self.extras or weapon.on_hit:
            ways = [(1 - hit, Spread.certain(0)), (hit - critical, self._on_a_hit(False))]
            return Spread.either([*ways, (critical, self._on_a_hit(True))])
        dealt = _dealt(weapon.damage, hit, critical, self.multiplier)
        return taken(self.target, dealt, weapon.damage_type, not weapon.magical)

    def _on_a_hit(self, is_critical: bool) -> Spread:
        weapon, target = self.weapon, self.target

        def spread(dice: Dice) -> Spread:
            return Spread.of(dice.doubled if is_critical else dice)

        sure = [(weapon.damage_type, spread(weapon.damage).map(lambda amounts: amounts * self.multiplier))]
        sure += [(each.type or weapon.damage_type, spread(each.dice)) for each in self._further]
        ways = [(1.0, sure)]
        for payload in weapon.on_hit:
            if payload.damage and (save := self._save(target, payload)):
                rolls = [(each.type or weapon.damage_type, Spread.of(each.dice)) for each in payload.damage]
                ways = [
                    (
                        share * (chance(save) if has_saved else 1 - chance(save)),
                        parts
                        + [
                            (kind, Spread(after_save(each.values, target, payload, has_saved), each.chances))
                            for kind, each in rolls
                        ],
                    )
                    for share, parts in ways
                    for has_saved in (False, True)
                ]
        return Spread.either(
            (share, taken_together(target, spreads_of(parts), not weapon.magical)) for share, parts in ways
        )

    @property
    def afflictions(self) -> list[tuple[Payload, float]]:
        saves = ((payload, self._save(self.target, payload)) for payload in self.weapon.on_hit)
        return [(payload, chance(self.check) * failure(save)) for payload, save in saves]

    def odds(self, rules: HouseRules) -> Odds:
        if self.weapon.tethers:
            return Odds((self.check,), chance(self.check))
        risked = with_afflictions(
            stake(rules, self.target, self.damage, self.dice), self.target, self.afflictions
        )
        return Odds((self.check,), chance(self.check), stakes=(risked,))


def _natural_critical(edge: Edge | None) -> float:
    return float(Spread.die(20, edge).chances[CRITICAL - 1])


@lru_cache(maxsize=1 << 10)
def _dealt(dice: Dice, hit: float, critical: float, times: int) -> Spread:
    """What an attack deals with those chances of a hit and of a critical one, misses included."""
    dealt = Spread.either(
        [(1 - hit, Spread.certain(0)), (hit - critical, Spread.of(dice)), (critical, Spread.of(dice.doubled))]
    )
    return dealt.map(lambda amounts: amounts * times)
