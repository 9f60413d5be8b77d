"""Every move passes through here, to be checked and then played out as events."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from game.rules import commands
from game.rules.combat import attacks, hauling, healing, stations, tethers, wrestling
from game.rules.commands import Amendment, Command, GmCommand
from game.rules.driving import helm_moves
from game.rules.events import Drove, Event, Placed, Seated, SegmentCommitted, Turned, Walked
from game.rules.game_master import effects, endings, groundworks, hit_points, overrides, placements
from game.rules.powers import readying, using
from game.rules.powers.aftermath import see_to_aftermath
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Plan, Reactor, Resolution, stating, usual_reaction
from game.rules.road import endless, hazards, secrets, triggers
from game.rules.road.knowledge import known_to_actor
from game.rules.rolls.caller import Caller
from game.rules.rolls.dice import Cup, Roll
from game.rules.rolls.odds import Odds
from game.rules.space import doors, walking
from game.rules.state import State
from game.rules.turns import basic_actions, goals, rounds
from game.rules.units import crew, repairs
from game.rules.units.unit import Creature

_PLANNERS: dict[type, Callable[[State, Creature, Any], Plan]] = {
    commands.Drive: helm_moves.plan_drive,
    commands.Ram: helm_moves.plan_drive,
    commands.Segment: helm_moves.plan_segment,
    commands.Steer: helm_moves.plan_steer,
    commands.Walk: walking.plan_walk,
    commands.Stand: walking.plan_stand,
    commands.Dash: basic_actions.plan_action,
    commands.Disengage: basic_actions.plan_action,
    commands.Dodge: basic_actions.plan_action,
    commands.Attack: attacks.plan_attack,
    commands.Fire: stations.plan_fire,
    commands.FireAt: stations.plan_fire_at,
    commands.UsePower: using.plan_use,
    commands.Ready: readying.plan_ready,
    commands.Shove: wrestling.plan_shove,
    commands.Grapple: wrestling.plan_grapple,
    commands.Escape: wrestling.plan_escape,
    commands.Help: wrestling.plan_help,
    commands.Stabilise: healing.plan_stabilise,
    commands.Load: stations.plan_load,
    commands.Take: crew.plan_take,
    commands.Embark: crew.plan_embark,
    commands.Leave: crew.plan_leave,
    commands.Pull: hauling.plan_pull,
    commands.Release: hauling.plan_release,
    commands.BreakLoose: hauling.plan_break_loose,
    commands.Drag: hauling.plan_drag,
    commands.Right: hauling.plan_right,
    commands.Pry: doors.plan_pry,
    commands.UseDoor: doors.plan_use_door,
    commands.Fix: repairs.plan_fix,
    commands.ClearWreck: repairs.plan_clear_wreck,
    commands.Refuel: repairs.plan_refuel,
}
"""Each is given the acting creature, changes nothing, and returns a `Plan` or raises a `Refusal`."""

_ANY_TIME: dict[type, Callable[[State, Any], Plan]] = {
    commands.End: lambda state, _: rounds.plan_end(state),
    commands.GmDamage: hit_points.plan_damage,
    commands.GmHeal: hit_points.plan_heal,
    commands.GmTemp: effects.plan_temp,
    commands.GmEffect: effects.plan_effect,
    commands.GmEndEffect: effects.plan_end_effect,
    commands.GmRest: effects.plan_rest,
    commands.GmCheck: overrides.plan_check,
    commands.GmHandling: overrides.plan_handling,
    commands.GmHitPoints: overrides.plan_hit_points,
    commands.GmWreckPoints: overrides.plan_wreck_points,
    commands.GmSide: overrides.plan_side,
    commands.GmFavour: overrides.plan_favour,
    commands.GmStrength: overrides.plan_strength,
    commands.GmDice: overrides.plan_dice,
    commands.GmCondition: overrides.plan_condition,
    commands.GmPlayer: overrides.plan_player,
    commands.GmMove: placements.plan_move,
    commands.GmSeat: placements.plan_seat,
    commands.GmInitiative: placements.plan_initiative,
    commands.GmTurn: placements.plan_turn,
    commands.GmAdd: placements.plan_add,
    commands.GmRemove: placements.plan_remove,
    commands.GmHide: secrets.plan_hide,
    **groundworks.PLANNERS,
    commands.GmTrigger: triggers.plan_trigger,
    commands.GmEndless: endless.plan_endless,
    commands.GmEnd: endings.plan_end,
}
"""The commands that need nobody able to act."""

_EVEN_WHEN_OVER: dict[type, Callable[[State, Any], Plan]] = {
    commands.GmGoal: endings.plan_goal,
    commands.GmRoundLimit: endings.plan_round_limit,
    commands.GmPlayOn: endings.plan_play_on,
}

_PLACEMENTS = {commands.GmAdd, commands.GmRemove, commands.GmMove, commands.GmSeat, commands.GmSide}
"""The game master's word on who is where. No line drags a unit back from where it is put."""

_BETWEEN_DRIVES = commands.End | commands.GmTurn | commands.GmPlayOn | commands.GmEndless
"""Only these lay a leg, so that no square changes its number in the middle of a turn."""

_AS_SEEN = {
    commands.Drive,
    commands.Ram,
    commands.Segment,
    commands.Steer,
    commands.Walk,
    commands.Attack,
    commands.Fire,
}
"""These are played as they were planned, since they stop for what is hidden or pass it by."""


def able_actor(state: State) -> Creature:
    """The creature whose turn it is, if it can do more than end that turn."""
    actor = state.actor
    if state.result:
        raise Refusal(Reason.GAME_OVER)
    if actor is None:
        raise Refusal(Reason.NOBODY_ACTS)
    if actor.is_helpless:
        raise Refusal(Reason.DOWN if actor.is_down else Reason.HELPLESS, creature=actor.name)
    return actor


def check(state: State, command: Command) -> Plan:
    """What a command would do, for all that its maker knows. Raises `Refusal` if it is not allowed."""
    if planner := _PLANNERS.get(type(command)):
        state = known_to_actor(state)
        return planner(state, able_actor(state), command)
    if ruling := _EVEN_WHEN_OVER.get(type(command)):
        return ruling(state, command)
    if state.result:
        raise Refusal(Reason.GAME_OVER)
    if isinstance(command, Amendment):
        raise Refusal(Reason.AFTER_THE_FACT)
    return _ANY_TIME[type(command)](state, command)


def refusal(state: State, command: Command) -> Refusal | None:
    """Why a command is not allowed, or None if it is."""
    try:
        check(state, command)
    except Refusal as refused:
        return refused
    return None


def odds(state: State, command: Command) -> Odds:
    """A command's exact odds. Raises `Refusal` if the rules do not allow it."""
    return check(state, command).odds(state if isinstance(command, GmCommand) else known_to_actor(state))


def play(
    state: State,
    command: Command,
    cup: Cup,
    caller: Caller | None = None,
    plan: Plan | None = None,
    reactor: Reactor | None = usual_reaction,
) -> tuple[State, tuple[Event, ...]]:
    """The state after a command, and the events that led to it. The state given is not changed.

    Raises `Refusal` as `check` does. Whoever has just asked `check` may give its `plan`, to save the work.
    With no `reactor`, nothing interrupts the move.
    """
    plan = plan or check(state, command)
    resolution = Resolution(state, cup, caller, reactor, check if reactor else None)
    if resolution.has_secrets and type(command) in _PLANNERS:
        plan = _among_the_hidden(resolution, command, plan)
    plan.resolve(resolution)
    if type(command) in _PLANNERS:
        if state.board.patches:
            hazards.catch_the_moved(resolution)
        readying.answer_the_move(resolution)
    resolution.use_up_favours()
    if resolution.state.tethers:
        tethers.tighten(resolution, drags=type(command) not in _PLACEMENTS)
    if resolution.state.result is None:
        if state.triggers:
            triggers.fire_for_those_who_entered(resolution)
        secrets.reveal_those_seen(resolution)
        # Most moves, such as a miss or the end of a turn, leave every unit as it was.
        if resolution.has_changed_anything or isinstance(command, GmCommand):
            see_to_aftermath(resolution)
    if state.machines:
        rounds.note_recoveries(resolution)
    if type(command) in _PLANNERS or _can_end_game(state, command):
        rounds.settle(resolution)
    if resolution.state.endless and isinstance(command, _BETWEEN_DRIVES):
        endless.keep_ahead(resolution)
    return resolution.state, tuple(resolution.events)


def _among_the_hidden(play: Resolution, command: Command, plan: Plan) -> Plan:
    """What comes of a plan on the board as it really is, where an area may catch more than was aimed at."""
    state, planner = play.start, _PLANNERS[type(command)]
    actor = able_actor(state)
    is_a_move = isinstance(plan, helm_moves.DrivePlan | walking.WalkPlan)
    if is_a_move and secrets.reveal_those_seen(play, state.body(actor).name):
        return stating()
    if not (
        type(command) in _AS_SEEN
        or (isinstance(plan, using.PowerPlan) and plan.reached and not plan.template)
    ):
        try:
            plan = planner(state, actor, command)
        except Refusal:
            return secrets.stumble(
                state, actor, lambda known: planner(known, known.creatures[actor.name], command)
            )
    if state.is_hidden(actor) and not is_a_move and secrets.acts_on_an_enemy(state, actor, command, plan):
        secrets.reveal(play, actor)
    return plan


_ON_A_HAZARD = {helm_moves.DrivePlan: (Roll.CHECK,), walking.WalkPlan: (Roll.SAVE,)}
"""A vehicle's handling check, and a walker's save."""


class Rehearsal(NamedTuple):
    """A move as it would go if all went well."""

    command: Command
    before: State
    plan: Plan
    after: State
    events: tuple[Event, ...]

    @property
    def unharmed(self) -> State:
        """Everyone is where the move leaves them. None of its damage is done, since the dice were spare."""
        state = self.before.copy()
        for event in self.events:
            if isinstance(event, Drove | Turned | Walked | Placed | Seated | SegmentCommitted):
                event.apply(state)
        state.turn = self.after.turn if self.after.turn.creature == state.turn.creature else state.turn
        return state


def rehearse(state: State, moves: Iterable[Command]) -> Iterator[Rehearsal]:
    """Try moves in turn on spare dice, with every check to keep control a 20. It stops if the game ends.

    But for a ruling, it knows only what the acting creature does. Raises `Refusal` on coming to one that
    is not allowed.
    """
    for command in moves:
        state = state if isinstance(command, GmCommand) else known_to_actor(state)
        plan = check(state, command)
        lucky = Roll.CONTROL, Roll.MISHAP, *_ON_A_HAZARD.get(type(plan), ())
        cup = Cup(0, table={(roll, None): 20 for roll in lucky})
        after, events = play(state, command, cup, plan=plan, reactor=None)
        yield Rehearsal(command, state, plan, after, events)
        if after.result:
            return
        state = after


def _can_end_game(before: State, command: Command) -> bool:
    """A change of units may take several rulings, as a rig and then its driver, so a goal waits for play."""
    if isinstance(command, commands.End):
        return True
    is_a_drive = isinstance(command, commands.GmMove) and command.target in before.machines
    return (is_a_drive or type(command) not in _PLACEMENTS) and goals.result(before) is None


def begin(start: State, cup: Cup, caller: Caller | None = None) -> tuple[State, tuple[Event, ...]]:
    """Roll initiative on a scenario's state, and begin the first turn."""
    resolution = Resolution(start, cup, caller, check=check)
    rounds.open_game(resolution)
    secrets.reveal_those_seen(resolution)
    rounds.settle(resolution)
    endless.keep_ahead(resolution)
    return resolution.state, tuple(resolution.events)
