"""Shifting things: the Grapple Rig's line, the Salvage Arm, and righting an overturned machine."""

from game.rules import commands
from game.rules.combat.damage import fall_off, fall_stake
from game.rules.combat.stations import Post, post
from game.rules.combat.tethers import haul, landing, line_of
from game.rules.driving.helm import Use
from game.rules.events import Acted, Heaved, Rule, Untethered
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import ActionPlan, Plan, Resolution
from game.rules.rolls.checks import Check, ability_check
from game.rules.rolls.odds import Odds, chance, contest_chance
from game.rules.space.grid import SQUARE_FEET
from game.rules.state import State, Tether
from game.rules.turns.economy import require_action, require_beside, require_exposed, require_on_foot
from game.rules.units.stats import Ability, Condition, Cover
from game.rules.units.unit import Band, Creature, Machine, Unit, are_friends
from game.rules.values import frozen

PULL_FEET = 15
BREAK_LOOSE_DC = 15


@frozen
class HaulPlan(ActionPlan):
    """A pull on a line, or a drag with the arm."""

    post: Post
    use: Use
    rule: Rule
    target: Unit
    within: int
    """How near to the rig a success brings the target, in feet."""
    contest: tuple[Check, Check] | None

    def resolve(self, play: Resolution) -> None:
        self.post.use(play, self.use)
        if self.contest is None or play.wins(*self.contest):
            band = self._falls_at(play.state)
            haul(play, self.target, self.post.machine.box, self.within, self.rule)
            if band is not None:
                fall_off(play, self.target.name, band)

    def odds(self, state: State) -> Odds:
        wins = contest_chance(*self.contest) if self.contest else None
        band = self._falls_at(state)
        if band is None or not isinstance(self.target, Creature):
            return Odds(self.contest or (), wins)
        risked = fall_stake(state.rules, self.target, band, 1.0 if wins is None else wins)
        return Odds(self.contest or (), wins, stakes=(risked,))

    def _falls_at(self, state: State) -> Band | None:
        """The band at which the target would hit the ground, if it is a rider."""
        ride = state.ride(self.target)
        return ride.pace if ride else None


def _contest(state: State, post: Post, target: Unit, rule: Rule) -> tuple[Check, Check] | None:
    """The rig's STR against the target's, with a rider's cover; a tie holds.

    The willing and the helpless do not resist.
    """
    rig = post.machine
    cover = require_exposed(state, post.crew, target).cover if target.aboard else Cover.NONE
    helpless = target.is_incapacitated if isinstance(target, Creature) else target.is_inert
    if helpless or not target.abilities.strength or are_friends(target, rig):
        return None
    ours = ability_check(rig, Ability.STR, None, rule)
    return ours, ability_check(target, Ability.STR, None, rule, bonus=cover.bonus)


def _require_line(state: State, actor: Creature) -> Tether:
    tether = line_of(state, actor)
    if tether is None:
        raise Refusal(Reason.NO_LINE, creature=actor.name)
    return tether


def plan_pull(state: State, actor: Creature, command: commands.Pull) -> HaulPlan:
    winch, tether = post(state, actor, Reason.NO_LINE), _require_line(state, actor)
    winch.require_fresh(state)
    rig = winch.machine
    if tether.target is None:
        raise Refusal(Reason.CANNOT_BE_MOVED, target="The wall")
    target = state.unit(tether.target)
    if target.size > rig.size:
        raise Refusal(Reason.TOO_BIG_TO_MOVE, target=target.name, machine=rig.name, limit="no larger than")
    feet = state.distance(rig, target)
    for within in range(max(SQUARE_FEET, feet - PULL_FEET), max(feet, 2 * SQUARE_FEET), SQUARE_FEET):
        if landing(state, target, rig.box, within) not in (None, target.at):
            return HaulPlan(
                winch, Use.PULL, Rule.PULL, target, within, _contest(state, winch, target, Rule.PULL)
            )
    raise Refusal(Reason.CANNOT_BE_MOVED, target=target.name)


@frozen
class ReleasePlan(Plan):
    tether: Tether

    def resolve(self, play: Resolution) -> None:
        play.emit(Untethered(self.tether))


def plan_release(state: State, actor: Creature, command: commands.Release) -> ReleasePlan:
    """Releasing is free, and a dead rig's line can still be cast off."""
    return ReleasePlan(_require_line(state, actor))


@frozen
class BreakLoosePlan(ActionPlan):
    tether: Tether
    check: Check

    def resolve(self, play: Resolution) -> None:
        play.spend_action(Use.BREAK_LOOSE)
        if play.passes(self.check):
            play.emit(Untethered(self.tether, snapped=True))

    def odds(self, state: State) -> Odds:
        return Odds((self.check,), chance(self.check))


def plan_break_loose(state: State, actor: Creature, command: commands.BreakLoose) -> BreakLoosePlan:
    """A creature frees itself or its machine. From the helm, the machine's STR does the work."""
    held = [
        tether for tether in state.tethers if tether.target and tether.target in (actor.name, actor.aboard)
    ]
    if not held:
        raise Refusal(Reason.NOT_TETHERED, creature=actor.name)
    require_action(state)
    body = state.body(actor)
    by_engine = (
        held[0].target == body.name and actor.is_at_helm and isinstance(body, Machine) and not body.is_inert
    )
    check = ability_check(body if by_engine else actor, Ability.STR, BREAK_LOOSE_DC, Rule.BREAK_LOOSE)
    return BreakLoosePlan(held[0], check)


def ready_arm(state: State, actor: Creature) -> Post:
    """The actor's Salvage Arm. Raises `Refusal` unless it can be used now."""
    arm = post(state, actor, Reason.NO_ARM)
    if not arm.station.arm_reach:
        raise Refusal(Reason.NO_ARM, creature=actor.name)
    arm.require_fresh(state)
    return arm


def _require_within_arm(state: State, arm: Post, target: Unit) -> None:
    if state.body(target).name == arm.machine.name:
        raise Refusal(Reason.NOT_A_TARGET, target=target.name, own=True)
    feet, station = state.distance(arm.machine, target), arm.station
    if feet > station.arm_reach:
        raise Refusal(
            Reason.OUT_OF_RANGE, target=target.name, feet=feet, weapon=station.name, range=station.arm_reach
        )
    require_exposed(state, arm.crew, target)


def plan_drag(state: State, actor: Creature, command: commands.Drag) -> HaulPlan:
    arm, target = ready_arm(state, actor), state.unit(command.target)
    rig = arm.machine
    _require_within_arm(state, arm, target)
    if target.size >= rig.size:
        raise Refusal(Reason.TOO_BIG_TO_MOVE, target=target.name, machine=rig.name, limit="smaller than")
    if landing(state, target, rig.box, SQUARE_FEET) in (None, target.at):
        raise Refusal(Reason.CANNOT_BE_MOVED, target=target.name)
    contest = _contest(state, arm, target, Rule.SALVAGE_ARM)
    return HaulPlan(arm, Use.SALVAGE, Rule.SALVAGE_ARM, target, SQUARE_FEET, contest)


@frozen
class RightPlan(ActionPlan):
    actor: Creature
    machine: Machine
    arm: Post | None

    def heaves(self, state: State) -> int:
        """How many will have helped this round, this creature included."""
        return 1 + (self.machine.heaves if self.machine.heave_round == state.round else 0)

    def resolve(self, play: Resolution) -> None:
        name, needed, heaves = self.machine.name, self.machine.design.righting_crew, self.heaves(play.state)
        if self.arm:
            self.arm.use(play, Use.SALVAGE)
            play.emit(Acted(self.actor.name, Use.SALVAGE))
        else:
            play.spend_action(Use.RIGHT)
            play.emit(Heaved(name, heaves, needed))
        if self.arm or heaves >= needed:
            play.set_condition(name, Condition.OVERTURNED, on=False)


def plan_right(state: State, actor: Creature, command: commands.Right) -> RightPlan:
    machine, ride = state.machine(command.machine), state.ride(actor)
    if machine.is_destroyed:
        raise Refusal(Reason.DESTROYED, machine=machine.name)
    if not machine.is_overturned:
        raise Refusal(Reason.NOT_OVERTURNED, machine=machine.name)
    station = ride and ride.design.station(actor.place)
    if not (station and station.arm_reach):
        require_on_foot(actor)
        require_beside(state, actor, machine)
        require_action(state)
        return RightPlan(actor, machine, None)
    arm = ready_arm(state, actor)
    _require_within_arm(state, arm, machine)
    if machine.size > arm.machine.size:
        raise Refusal(
            Reason.TOO_BIG_TO_MOVE, target=machine.name, machine=arm.machine.name, limit="no larger than"
        )
    return RightPlan(actor, machine, arm)
