"""The game master's word on who is in the game, where they are, and when they act."""

from collections.abc import Iterable

from game import limits
from game.rules import commands
from game.rules.combat.damage import put_out
from game.rules.events import (
    Arrived,
    Event,
    Faced,
    HandedOver,
    OrderSet,
    Placed,
    Queued,
    Removed,
    Rule,
    TurnBegan,
    Untethered,
)
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Resolution, RulingPlan, stating
from game.rules.space.grid import Square, footprint
from game.rules.state import State
from game.rules.turns import rounds
from game.rules.units import crew
from game.rules.units.designs import Design
from game.rules.units.unit import Creature, Machine, Unit
from game.rules.values import replace


def plan_move(state: State, command: commands.GmMove) -> RulingPlan:
    name, facts = state.unit(command.target).name, list[Event]()
    if command.to is not None:
        require_room(state, state.unit(name), command.to)
        facts.append(Placed(name, command.to, Rule.GAME_MASTER))
    if command.facing is not None:
        facts.append(Faced(state.machine(name).name, command.facing))
    return stating(*facts)


def require_room(state: State, unit: Unit, at: Square) -> None:
    """Even the game master leaves nothing in a wall, or on top of another unit."""
    box, board = footprint(at, unit.size), state.board
    if not board.box.encloses(box):
        raise Refusal(Reason.EDGE)
    if not board.footing(unit.size, unit.gait).stands(at):
        raise Refusal(Reason.CANNOT_STAND, unit=unit.name)
    for other, taken in state.blockers():
        if other.name != unit.name and taken.overlaps(box):
            raise Refusal(Reason.IN_THE_WAY, unit=other.name)


def plan_seat(state: State, command: commands.GmSeat) -> RulingPlan:
    return _seating(state, state.creature(command.creature), command.machine, command.place)


def _seating(state: State, creature: Creature, name: str, asked: str | None) -> RulingPlan:
    machine = state.machine(name)
    crew.require_ridable(machine, creature)
    riders = [rider for rider in state.riders(machine) if rider.name != creature.name]
    if asked is None:
        place, displaced = crew.boarding_place(machine, riders, creature)
    else:
        place, displaced = crew.find_place(machine, riders, creature, asked)
    return RulingPlan(lambda play: crew.sit(play, creature, machine, place, displaced))


def plan_initiative(state: State, command: commands.GmInitiative) -> RulingPlan:
    """Nobody gains or loses a turn by it: those yet to act in this round act in the new order."""
    name = state.creature(command.creature).name
    return RulingPlan(lambda play: _rank(play, name, command.score, state.to_come))


def _rank(play: Resolution, name: str, score: int, to_come: Iterable[str]) -> None:
    state, waiting = play.state, set(to_come)
    scores = {each: state.creatures[each].initiative or 0 for each in state.order} | {name: score}
    order = sorted(scores, key=lambda each: (-scores[each], -state.creatures[each].abilities.dexterity))
    play.emit(OrderSet(tuple((each, scores[each]) for each in order)))
    play.emit(Queued(tuple(each for each in order if each in waiting)))


def plan_turn(state: State, command: commands.GmTurn) -> RulingPlan:
    creature = state.creature(command.creature)
    if not creature.takes_turns:
        raise Refusal(Reason.NO_TURNS, creature=creature.name)

    def effect(play: Resolution) -> None:
        play.emit(Queued(tuple(name for name in state.to_come if name != creature.name)))
        rounds.free_stations(play, creature.name)
        rounds.begin_turn(play, creature, again=True)

    return RulingPlan(effect)


def newcomer(command: commands.GmAdd) -> Unit:
    """The unit that a command would add, unhurt and with a full tank."""
    name, numbers, side = command.name, command.numbers, command.side
    if isinstance(numbers, Design):
        at, sides = command.to or (0, 0), (side,) if side else ()
        return Machine(name, numbers, at, command.facing, numbers.hp, sides, fuel=numbers.tank)
    return Creature(name, numbers, numbers.hp, side, command.to, initiative=command.initiative)


def is_taken(state: State, name: str) -> bool:
    """Whether a unit has that name already, in any letter case."""
    return any(unit.name.casefold() == name.casefold() for unit in state.units)


def plan_add(state: State, command: commands.GmAdd) -> RulingPlan:
    """A creature acts in this round if its initiative puts it after whoever is acting."""
    unit = newcomer(command)
    if is_taken(state, unit.name):
        raise Refusal(Reason.NAME_TAKEN, name=unit.name)
    if isinstance(unit, Machine) and len(state.machines) >= limits.MACHINES:
        raise Refusal(Reason.TOO_MANY_UNITS, most=limits.MACHINES, kind="machines")
    if isinstance(unit, Creature) and len(state.creatures) >= limits.CREATURES:
        raise Refusal(Reason.TOO_MANY_UNITS, most=limits.CREATURES, kind="creatures")
    seating = stating()
    if isinstance(unit, Creature) and command.machine is not None:
        seating = _seating(state, unit, command.machine, command.place)
        unit = replace(unit, at=None, aboard=command.machine)
    elif command.to is None:
        raise Refusal(Reason.CANNOT_STAND, unit=unit.name)
    else:
        require_room(state, unit, command.to)

    def effect(play: Resolution) -> None:
        play.emit(Arrived(unit))
        seating.resolve(play)
        if isinstance(unit, Creature):
            _hand_over_with_its_side(play, unit)
            score, actor = rounds.initiative(play, unit), state.actor
            later = actor is None or (score, unit.abilities.dexterity) <= _rank_of(actor)
            _rank(play, unit.name, score, (*state.to_come, unit.name) if later else state.to_come)

    return RulingPlan(effect)


def _hand_over_with_its_side(play: Resolution, newcomer: Creature) -> None:
    """If all of its side have been handed to one player, it goes to that player too."""
    fellows = [each for each in play.start.creatures.values() if each.side and each.side == newcomer.side]
    if len({each.player for each in fellows}) == 1 and (player := fellows[0].player):
        play.emit(HandedOver(newcomer.name, player, fellows[0].style))


def _rank_of(creature: Creature) -> tuple[int, int]:
    return creature.initiative or 0, creature.abilities.dexterity


def plan_remove(state: State, command: commands.GmRemove) -> RulingPlan:
    """If it takes away whoever is acting, the next turn begins."""
    unit = state.unit(command.target)
    riders = state.riders(unit) if command.with_riders else []
    gone = [*(rider.name for rider in riders), unit.name]

    def effect(play: Resolution) -> None:
        for tether in state.tethers:
            if tether.rig in gone or tether.target in gone:
                play.emit(Untethered(tether))
        if isinstance(unit, Machine) and not command.with_riders:
            put_out(play, unit, Rule.JUMP)
        play.emit(Queued(tuple(name for name in state.to_come if name not in gone)))
        if state.turn.creature in gone:
            play.emit(TurnBegan(None))
        elif state.turn.machine in gone:
            play.note(machine=None, halt=None)
        if not play.state.turn.rammed.isdisjoint(gone):
            play.note(rammed=play.state.turn.rammed.difference(gone))
        for name in gone:
            rounds.free_stations(play, name)
            play.emit(Removed(name))
        if state.turn.creature in gone and play.state.creatures:
            rounds.pass_turn(play)

    return RulingPlan(effect)
