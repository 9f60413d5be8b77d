"""Initiative, and all that happens between one creature's turn and the next."""

from collections.abc import Iterable, Mapping
from functools import reduce
from itertools import groupby

from game.rules.combat import dying
from game.rules.combat.damage import hurt
from game.rules.combat.healing import make_death_save
from game.rules.combat.hits import can_be_hurt, stake, taken
from game.rules.driving.helm import Spent, Use
from game.rules.events import (
    GameEnded,
    HelmTurnBegan,
    OrderSet,
    OutOfActionChanged,
    Queued,
    ReadiedChanged,
    RoundBegan,
    Rule,
    StationChanged,
    Stopped,
    TurnBegan,
)
from game.rules.powers.effects import end_concentration, ending_saves, expire, holds_a_spell
from game.rules.powers.reserves import recharge
from game.rules.powers.vocabulary import Lapse
from game.rules.resolution import Plan, Resolution
from game.rules.road import hazards, triggers
from game.rules.rolls.checks import Check, ability_check, favoured
from game.rules.rolls.dice import Dice, Roll
from game.rules.rolls.odds import Odds, Spread
from game.rules.state import Halt, State
from game.rules.turns import goals
from game.rules.turns.economy import is_beside
from game.rules.units.stats import Ability, Condition, DamageType
from game.rules.units.unit import Creature, Machine
from game.rules.values import frozen, replace

COOLING_ROUNDS = 3
ENGINE_DC = 11
ROLL_OFFS = 8
"""A typed die shows the same every time, so a tie that outlasts these keeps the listed order."""


def open_game(play: Resolution) -> None:
    """Roll initiative and begin the first turn."""
    creatures = list(play.state.creatures.values())
    scores = {creature.name: initiative(play, creature) for creature in creatures}
    ranks = {creature.name: (scores[creature.name], creature.abilities.dexterity) for creature in creatures}
    play.emit(OrderSet(tuple((name, scores[name]) for name in _ranked(play, ranks))))
    begin_round(play)


def initiative(play: Resolution, creature: Creature) -> int:
    """The creature's own score if it has one, and otherwise a roll."""
    if creature.initiative is not None:
        return creature.initiative
    return play.throw(ability_check(creature, Ability.DEX, None, Rule.INITIATIVE, roll=Roll.INITIATIVE)).total


def _ranked(play: Resolution, ranks: Mapping[str, tuple[int, ...]], tries: int = ROLL_OFFS) -> list[str]:
    """Highest first, with roll-offs for ties."""
    order: list[str] = []
    for _, group in groupby(sorted(ranks, key=ranks.__getitem__, reverse=True), key=ranks.__getitem__):
        tied = list(group)
        if len(tied) > 1 and tries:
            rolls = {name: (play.roll(Roll.INITIATIVE, Rule.ROLL_OFF, name, Dice(1, 20)),) for name in tied}
            tied = _ranked(play, rolls, tries - 1)
        order += tied
    return order


def settle(play: Resolution, round_over: bool = False) -> bool:
    """End the game if a goal is met. Says whether it is over."""
    if play.state.result is None and (result := goals.result(play.state, round_over)):
        play.emit(GameEnded(result, round_over))
    return play.state.result is not None


def begin_helm_turn(play: Resolution, name: str, again: bool = False) -> None:
    """Give the acting creature a machine's helm turn. Only `again` gives a rig a second in one round."""
    state = play.state
    machine, helmsman, spent = state.machines[name], state.actor, state.turn.spent
    if machine.is_rig:
        is_taken = machine.helm_round == state.round and not again
    else:
        is_taken = state.turn.machine == name or spent.action is Use.DRIVE
    if is_taken or helmsman is None:
        return
    wobbling, is_halted = machine.is_wobbling, state.loses_helm_turn(machine)
    engine = engine_check(machine, helmsman)
    play.emit(HelmTurnBegan(name, wobbling))
    play.set_condition(name, Condition.WOBBLING, on=False)
    stall = Halt.STALL if engine and not play.passes(engine) else None
    play.note(
        machine=name,
        spent=Spent(spent.movement, spent.bonus, spent.action, wobbling=wobbling and not is_halted),
        halt=Halt.WOBBLE if is_halted else stall,
        half_speed=engine is not None,
        travelled=0,
        rammed=frozenset(),
    )


def engine_check(machine: Machine, helmsman: Creature) -> Check | None:
    """The roll with which a helm turn begins under Engine Trouble."""
    if Condition.ENGINE_TROUBLE in machine.conditions and not machine.is_inert:
        return favoured(helmsman, Check(Roll.ENGINE, Rule.ENGINE_TROUBLE, helmsman.name, 0, ENGINE_DC))
    return None


@frozen
class EndPlan(Plan):
    creature: Creature | None
    spikes: tuple[tuple[str, Dice], ...]
    """The spiked rigs that it stands beside."""

    def resolve(self, play: Resolution) -> None:
        state = play.state
        for rig, dice in self.spikes:
            if self.creature and state.creatures[self.creature.name].hp:
                cut = play.roll(Roll.SPIKES, Rule.SPIKES, rig, dice)
                hurt(play, self.creature.name, cut, DamageType.PIERCING, Rule.SPIKES, rig)
        if self.creature:
            end_turn(play, self.creature.name)
        if not (self.spikes and settle(play)):
            pass_turn(play)

    def odds(self, state: State) -> Odds:
        following, checks = _next_up(state, state.to_come), []
        if following is None:
            checks = [
                check for machine in state.machines.values() for check in heat_checks(state, machine).values()
            ]
            following = _next_up(state, state.order)
        if following:
            ride = state.ride(following) if following.is_at_helm else None
            if ride and (engine := engine_check(ride, following)):
                checks.append(engine)
            if following.is_dying:
                checks.append(dying.death_save(following))
        if self.creature:
            checks += [save for _, save in ending_saves(self.creature)]
        if not (self.creature and self.spikes):
            return Odds(tuple(checks))
        cuts = (taken(self.creature, Spread.of(dice), DamageType.PIERCING) for _, dice in self.spikes)
        risked = stake(
            state.rules, self.creature, reduce(Spread.__add__, cuts), tuple(dice for _, dice in self.spikes)
        )
        return Odds(tuple(checks), stakes=(risked,))


def plan_end(state: State) -> EndPlan:
    """Always allowed, even with nobody able to act."""
    actor = state.actor
    if actor is None or actor.aboard or actor.is_down or actor.is_aloft or not state.machines:
        return EndPlan(actor, ())
    spikes = tuple(
        (rig.name, dice)
        for rig in state.machines.values()
        if (dice := rig.design.spikes) and not rig.is_destroyed and is_beside(state, actor, rig)
    )
    return EndPlan(actor, spikes)


def end_turn(play: Resolution, name: str) -> None:
    for active, save in ending_saves(play.state.creatures[name]):
        if play.passes(save, active.effect.name):
            play.end_effect(name, active, Lapse.SAVED)
    expire(play, name)


def pass_turn(play: Resolution) -> None:
    """Begin the next creature's turn, with the round's end if that comes first."""
    if following := _pass_on(play, play.state.to_come):
        begin_turn(play, following)
        return
    _end_round(play)
    if not settle(play, round_over=True):
        begin_round(play)


def skip_to(play: Resolution, name: str) -> None:
    """Begin a creature's next turn, as if everyone before it had done nothing."""
    state = play.state
    waiting = state.to_come
    if name not in waiting:
        _end_round(play)
        play.emit(RoundBegan(state.round + 1))
        waiting += state.order
    for each in waiting[: waiting.index(name)]:
        free_stations(play, each)
        expire(play, each)
    free_stations(play, name)
    begin_turn(play, state.creatures[name])


def begin_round(play: Resolution) -> None:
    """Begin the next round, and its first turn."""
    state = play.state
    play.emit(RoundBegan(state.round + 1))
    if state.triggers and (due := triggers.due_this_round(state)):
        play.emit(TurnBegan(None))
        for trigger in due:
            triggers.fire(play, trigger)
        if state.queue is not None:
            play.emit(Queued(state.order))
    sides = state.side_names if state.machines else []
    for machine in list(state.machines.values()):
        _set_out_of_action(play, machine, goals.not_running_against(state, machine, sides))
    begin_turn(play, _pass_on(play, state.order))


def note_recoveries(play: Resolution) -> None:
    """A machine that runs again, if only for a moment, is not disabled in this round."""
    for machine in list(play.state.machines.values()):
        if sides := machine.out_of_action_for:
            _set_out_of_action(play, machine, goals.not_running_against(play.state, machine, sides))


def _set_out_of_action(play: Resolution, machine: Machine, sides: frozenset[str]) -> None:
    if sides != machine.out_of_action_for:
        play.emit(OutOfActionChanged(machine.name, sides))


def _next_up(state: State, names: Iterable[str]) -> Creature | None:
    return next((creature for name in names if (creature := state.creatures[name]).takes_turns), None)


def _pass_on(play: Resolution, names: Iterable[str]) -> Creature | None:
    """Who is next in this round. A station that the downed used is free when their turn would have come."""
    for name in names:
        free_stations(play, name)
        if play.state.creatures[name].takes_turns:
            return play.state.creatures[name]
        expire(play, name)
    return None


def begin_turn(play: Resolution, creature: Creature | None, again: bool = False) -> None:
    """A creature at the helm begins its machine's helm turn too."""
    play.emit(TurnBegan(creature.name if creature else None))
    if creature is None:
        return
    play.set_condition(creature.name, Condition.DODGING, on=False)
    _upkeep(play, creature)
    if creature.aboard and creature.is_at_helm and play.state.creatures[creature.name].hp:
        begin_helm_turn(play, creature.aboard, again)


def _upkeep(play: Resolution, creature: Creature) -> None:
    """What lapses, hurts, recharges or is rolled as a creature's turn starts."""
    name = creature.name
    if holds_a_spell(creature):
        end_concentration(play, name)
    elif creature.readied:
        play.emit(ReadiedChanged(name, None))
    for active in creature.effects:
        if (ongoing := active.effect.ongoing) and can_be_hurt(play.state.creatures[name]):
            amount = play.roll(Roll.EXTRA, Rule.EFFECT, name, ongoing.dice, name=active.effect.name)
            hurt(play, name, amount, ongoing.type or DamageType.FORCE, Rule.EFFECT)
    expire(play, name, at_start=True)
    if play.state.board.patches:
        hazards.suffer(play, name)
    if creature.uses_spent:
        recharge(play, name)
    if creature.is_dying and play.state.creatures[name].is_dying:
        make_death_save(play, name)


def free_stations(play: Resolution, user: str) -> None:
    """Free the stations of vehicles and siege weapons that wait for this creature's turn."""
    for machine in list(play.state.machines.values()):
        for station, now in machine.stations.items():
            if now.used_by == user:
                play.emit(StationChanged(machine.name, station, replace(now, used_by=None)))


def heat_check(machine: Machine, station: str) -> Check:
    """At the end of a round in which it was fired: a d6 that must beat its streak, that round included."""
    streak = machine.station_state(station).streak + 1
    return Check(Roll.OVERHEAT, Rule.OVERHEAT, machine.name, 0, streak + 1, sides=6)


def heat_checks(state: State, machine: Machine) -> dict[str, Check]:
    """For each weapon that heats and was fired this round."""
    return {
        station.id: heat_check(machine, station.id)
        for station in machine.design.stations
        if station.weapon
        and station.weapon.overheats
        and machine.station_state(station.id).used_round == state.round
        and not machine.station_state(station.id).is_readied
    }


def _end_round(play: Resolution) -> None:
    state = play.state
    expire(play, None)
    for machine in list(state.machines.values()):
        if (machine.band or machine.is_under_way) and machine.helm_round != state.round:
            play.emit(Stopped(machine.name))
        heat = heat_checks(state, machine) if machine.stations else {}
        for station, now in machine.stations.items():
            if station not in heat:
                after = replace(now, streak=0, cooling=max(0, now.cooling - 1))
            elif play.passes(heat[station]):
                after = replace(now, streak=now.streak + 1)
            else:
                after = replace(now, streak=0, cooling=COOLING_ROUNDS)
            if after != now:
                play.emit(StationChanged(machine.name, station, after))
