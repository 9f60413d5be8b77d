"""Hit points that change by anything but a hit, death saves, and first aid."""

from game.rules import commands
from game.rules.combat import dying
from game.rules.combat.damage import stop
from game.rules.driving.helm import Use
from game.rules.events import HitPointsChanged, Placed, Rule
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import ActionPlan, Resolution
from game.rules.rolls.checks import Check, skill_check
from game.rules.rolls.odds import Odds, chance
from game.rules.space.free_spaces import room_for
from game.rules.space.grid import Facing
from game.rules.state import State
from game.rules.turns.economy import require_action, require_at_hand
from game.rules.units.stats import Condition, Skill
from game.rules.units.unit import Creature, Machine, Unit
from game.rules.values import frozen, replace

FIRST_AID_DC = 10


def set_hit_points(play: Resolution, name: str, hp: int) -> None:
    """No hit is dealt, so nothing crashes. A creature comes round prone, and clear of anything on it."""
    state, unit = play.state, play.state.unit(name)
    if isinstance(unit, Creature) and unit.is_down and hp:
        for condition in (Condition.DESTROYED, Condition.DEAD, Condition.STABLE):
            play.set_condition(name, condition, on=False)
        dying.clear_tally(play, name)
        play.set_condition(name, Condition.PRONE)
        if unit.at and any(box.overlaps(unit.box) for _, box in state.blockers()):
            play.emit(Placed(name, room_for(state, unit, Facing.N), Rule.GAME_MASTER))
    play.emit(HitPointsChanged(name, hp - unit.hp, hp))
    if isinstance(unit, Machine) and not hp:
        stop(play, name)
    start_afresh(play, name)


def start_afresh(play: Resolution, name: str) -> None:
    """A rig that was stopped in its helm turn, and can go again, starts from Stopped."""
    turn = play.state.turn
    if (
        turn.machine == name
        and not (rig := play.state.machines[name]).is_inert
        and turn.spent.band > rig.band
    ):
        play.note(spent=replace(turn.spent, band=rig.band, feet=0))


def can_be_healed(unit: Unit) -> bool:
    is_gone = unit.is_destroyed if isinstance(unit, Machine) else unit.is_dead
    return not (is_gone or any(effect.no_healing for effect in unit.influences))


def heal(play: Resolution, name: str, amount: int) -> None:
    unit = play.state.unit(name)
    set_hit_points(play, name, min(unit.max_hp, unit.hp + amount))


def make_death_save(play: Resolution, name: str) -> None:
    rolled = play.throw(dying.death_save(play.state.creatures[name]))
    if rolled.natural == 20:
        set_hit_points(play, name, 1)
    elif rolled.natural == 1 or not rolled.passed:
        dying.tally(play, name, failures=2 if rolled.natural == 1 else 1)
    else:
        dying.tally(play, name, passes=1)


@frozen
class StabilisePlan(ActionPlan):
    patient: Creature
    check: Check

    def resolve(self, play: Resolution) -> None:
        play.spend_action(Use.STABILISE)
        if play.passes(self.check):
            dying.stabilise(play, self.patient.name)

    def odds(self, state: State) -> Odds:
        return Odds((self.check,), chance(self.check))


def plan_stabilise(state: State, actor: Creature, command: commands.Stabilise) -> StabilisePlan:
    patient = state.creature(command.target)
    if not patient.is_dying:
        raise Refusal(Reason.NOT_DYING, target=patient.name)
    require_at_hand(state, actor, patient)
    require_action(state)
    return StabilisePlan(patient, skill_check(actor, Skill.MEDICINE, FIRST_AID_DC, Rule.STABILISE))
