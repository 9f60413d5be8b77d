"""The game master's damage and healing, to a unit or an area. This is how spells are played."""

from game import limits
from game.rules import commands
from game.rules.combat.damage import hurt
from game.rules.combat.hits import can_be_hurt, halved, stake, taken
from game.rules.events import Blasted, Rule
from game.rules.game_master.overrides import set_hit_points
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Plan, Resolution
from game.rules.rolls.checks import Check, saving_throw
from game.rules.rolls.dice import Roll
from game.rules.rolls.odds import NO_MISHAP, Odds, Spread, Stake, chance
from game.rules.space.areas import Template, exposed, within
from game.rules.space.cover import place_cover
from game.rules.space.grid import SQUARE_FEET, Square
from game.rules.state import State
from game.rules.units.stats import Condition, Cover
from game.rules.units.unit import Creature, Unit
from game.rules.values import frozen


@frozen
class DamagePlan(Plan):
    command: commands.GmDamage
    squares: tuple[Square, ...]
    saves: dict[str, Check | None]
    """By the name of each unit that it reaches."""

    def resolve(self, play: Resolution) -> None:
        command = self.command
        amount = _cast(play, Roll.DAMAGE, command, self.squares, next(iter(self.saves)))
        for name, save in self.saves.items():
            if not (save and play.passes(save)):
                hurt(play, name, amount, command.damage_type, Rule.GAME_MASTER)
            elif command.save and command.save.halves:
                hurt(play, name, halved(amount), command.damage_type, Rule.GAME_MASTER)

    def odds(self, state: State) -> Odds:
        stakes = tuple(self._stake(state.unit(name), save) for name, save in self.saves.items())
        return Odds(mishaps=NO_MISHAP if self.squares else stakes[0].mishaps, stakes=stakes)

    def _stake(self, unit: Unit, save: Check | None) -> Stake:
        command = self.command
        dealt = Spread.of(command.amount)
        if save and command.save:
            lessened = dealt.map(halved) if command.save.halves else Spread.certain(0)
            dealt = Spread.either([(1 - chance(save), dealt), (chance(save), lessened)])
        dice = (command.amount,) if command.amount.count else ()
        return stake(unit, taken(unit, dealt, command.damage_type), dice, save=save)


def plan_damage(state: State, command: commands.GmDamage) -> DamagePlan:
    target, call = command.target, command.save
    squares = _squares(state, target)
    if isinstance(target, str):
        reached = [(state.unit(target), place_cover(state, state.unit(target)))]
    else:
        caught = exposed(state, target.origin(state.board), set(squares))
        reached = [(unit, cover) for unit, cover in caught if unit.name not in command.spared]
    if not reached:
        raise Refusal(Reason.EMPTY_AREA)

    def save(unit: Unit, cover: Cover) -> Check | None:
        if call is None or not can_be_hurt(unit):
            return None
        return saving_throw(unit, call.ability, call.dc, Rule.GAME_MASTER, cover)

    return DamagePlan(command, squares, {unit.name: save(unit, cover) for unit, cover in reached})


@frozen
class HealPlan(Plan):
    command: commands.GmHeal
    squares: tuple[Square, ...]
    units: tuple[Unit, ...]

    def resolve(self, play: Resolution) -> None:
        amount = _cast(play, Roll.HEAL, self.command, self.squares, self.units[0].name)
        for unit in self.units:
            set_hit_points(play, unit.name, min(unit.max_hp, unit.hp + amount))


def plan_heal(state: State, command: commands.GmHeal) -> HealPlan:
    target = command.target
    squares = _squares(state, target)
    if isinstance(target, str):
        if Condition.DESTROYED in state.unit(target).conditions:
            raise Refusal(Reason.DESTROYED, machine=target)
        return HealPlan(command, squares, (state.unit(target),))
    units = tuple(
        unit
        for unit in within(state, set(squares))
        if isinstance(unit, Creature)
        and unit.name not in command.spared
        and Condition.DESTROYED not in unit.conditions
    )
    if not units:
        raise Refusal(Reason.EMPTY_AREA)
    return HealPlan(command, squares, units)


def _squares(state: State, target: str | Template) -> tuple[Square, ...]:
    if isinstance(target, str):
        return ()
    if not 0 < target.area.feet <= limits.AREA_FEET or target.area.feet % SQUARE_FEET:
        raise Refusal(Reason.BAD_AREA, most=limits.AREA_FEET)
    (x, y), board = target.corner, state.board
    if not (0 <= x <= board.width and 0 <= y <= board.height):
        raise Refusal(Reason.EDGE)
    return tuple(target.squares(board))


def _cast(
    play: Resolution,
    roll: Roll,
    command: commands.GmDamage | commands.GmHeal,
    squares: tuple[Square, ...],
    first: str,
) -> int:
    """Roll the amount, once for all. The dice are those of whoever acts, as the likeliest caster."""
    caster = play.state.turn.creature or first
    if isinstance(command.target, Template) and roll is Roll.DAMAGE and play.state.turn.creature:
        play.emit(Blasted(caster, command.target.area.shape, command.target.corner, squares))
    return play.roll(roll, Rule.GAME_MASTER, caster, command.amount)
