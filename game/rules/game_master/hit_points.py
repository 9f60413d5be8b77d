"""The game master's damage and healing, to a unit or an area."""

from game import limits
from game.rules import commands
from game.rules.combat.healing import heal
from game.rules.events import Blasted, Rule
from game.rules.powers.payloads import Delivery, save_against
from game.rules.powers.vocabulary import Damage, Payload
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Plan, Resolution
from game.rules.rolls.checks import Check
from game.rules.rolls.dice import Roll
from game.rules.rolls.odds import NO_MISHAP, Odds
from game.rules.space.areas import exposed, within
from game.rules.space.cover import place_cover
from game.rules.space.grid import SQUARE_FEET, Square
from game.rules.space.templates import Template
from game.rules.state import State
from game.rules.units.stats import Condition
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
        amount = _roll_amount(play, Roll.DAMAGE, command, self.squares, next(iter(self.saves)))
        for name, save in self.saves.items():
            self._delivery.land(play, name, {command.damage_type: amount}, save)

    def odds(self, state: State) -> Odds:
        stakes = tuple(
            self._delivery.stake(state.rules, state.unit(name), save) for name, save in self.saves.items()
        )
        return Odds(mishaps=NO_MISHAP if self.squares else stakes[0].mishaps, stakes=stakes)

    @property
    def _delivery(self) -> Delivery:
        return Delivery(_payload(self.command), Rule.GAME_MASTER)


def _payload(command: commands.GmDamage) -> Payload:
    damage, call = (Damage(command.amount, command.damage_type),), command.save
    return Payload(damage, call.ability, call.dc, call.halves) if call else Payload(damage)


def plan_damage(state: State, command: commands.GmDamage) -> DamagePlan:
    target, payload = command.target, _payload(command)
    squares = _squares(state, target)
    if isinstance(target, str):
        reached = [(state.unit(target), place_cover(state, state.unit(target)))]
    else:
        caught = exposed(state, target.origin(state.board), target.squares, state.board)
        reached = [(unit, cover) for unit, cover in caught if unit.name not in command.spared]
    if not reached:
        raise Refusal(Reason.EMPTY_AREA)
    saves = {unit.name: save_against(unit, payload, Rule.GAME_MASTER, cover) for unit, cover in reached}
    return DamagePlan(command, squares, saves)


@frozen
class HealPlan(Plan):
    command: commands.GmHeal
    squares: tuple[Square, ...]
    units: tuple[Unit, ...]

    def resolve(self, play: Resolution) -> None:
        amount = _roll_amount(play, Roll.HEAL, self.command, self.squares, self.units[0].name)
        for unit in self.units:
            heal(play, unit.name, amount)


def plan_heal(state: State, command: commands.GmHeal) -> HealPlan:
    target = command.target
    squares = _squares(state, target)
    if isinstance(target, str):
        if Condition.DESTROYED in state.unit(target).conditions:
            raise Refusal(Reason.DESTROYED, machine=target)
        if Condition.DEAD in state.unit(target).conditions:
            raise Refusal(Reason.IS_DEAD, target=target)
        return HealPlan(command, squares, (state.unit(target),))
    units = tuple(
        unit
        for unit in within(state, set(squares))
        if isinstance(unit, Creature) and unit.name not in command.spared and not unit.is_dead
    )
    if not units:
        raise Refusal(Reason.EMPTY_AREA)
    return HealPlan(command, squares, units)


def _squares(state: State, target: str | Template) -> tuple[Square, ...]:
    if isinstance(target, str):
        return ()
    if not 0 < target.area.feet <= limits.AREA_FEET or target.area.feet % SQUARE_FEET:
        raise Refusal(Reason.BAD_AREA, most=limits.AREA_FEET)
    if not state.board.has_point(target.corner):
        raise Refusal(Reason.EDGE)
    return tuple(target.squares(state.board))


def _roll_amount(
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
