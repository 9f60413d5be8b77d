"""An enemy's next turn, as it would begin if nothing changed meanwhile."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from game.rules import options, referee
from game.rules.commands import Command, Embark, Stand, Take
from game.rules.driving.course import Course, require_drivable
from game.rules.events import Removed, with_unit_at
from game.rules.refusal import Refusal
from game.rules.remembering import remembered
from game.rules.resolution import Resolution
from game.rules.rolls.dice import Cup, Roll, Table
from game.rules.rolls.odds import chance
from game.rules.space.grid import Square
from game.rules.state import State
from game.rules.turns import rounds
from game.rules.units.designs import HELM
from game.rules.units.unit import Band, Creature, Machine, are_enemies

_GOOD_LUCK: Table = {
    (Roll.ENGINE, None): 20,
    (Roll.OVERHEAT, None): 6,
    (Roll.RECHARGE, None): 6,
    (Roll.SAVE, None): 20,
}


class Opening(NamedTuple):
    """A turn after some first moves, such as taking a helm, that need no roll."""

    state: State
    commands: tuple[Command, ...] = ()

    @property
    def actor(self) -> Creature:
        assert self.state.actor is not None
        return self.state.actor


def _openings(state: State, name: str) -> list[Opening]:
    """The turn as it begins, and after each way of getting up or to a place. Engines and guns hold out."""
    play = Resolution(state, Cup(0, table=_GOOD_LUCK))
    rounds.skip_to(play, name)
    start = Opening(play.state)
    actor, ride = start.actor, play.state.ride(start.actor)
    firsts: list[tuple[Command, ...]] = [(Stand(),)] if actor.is_prone else []
    if ride:
        firsts += [(Take(place),) for place in options.places(ride.design) if place != actor.place]
    else:
        beside = (each for each in state.machines.values() if each.box.steps_to(actor.box) <= 1)
        firsts += [(Embark(each.name), Take(HELM)) for each in beside]
    return [start, *filter(None, (_after(start.state, moves) for moves in firsts))]


def engine_chance(opening: Opening) -> float:
    """That the machine which it is at the helm of starts."""
    check = rounds.engine_check(opening.state.machines[opening.actor.aboard or ""], opening.actor)
    return round(chance(check), 12) if check else 1.0


def cool_chance(state: State, gunner: Creature) -> float:
    """That the weapon at a creature's place has not overheated by its next turn."""
    ride = state.ride(gunner)
    if ride is None or gunner.name in state.to_come:
        return 1.0
    check = rounds.heat_checks(state, ride).get(gunner.place)
    return chance(check) if check else 1.0


def _vacated(state: State, name: str) -> State:
    """Without a unit, its riders or their lines."""
    state = state.copy()
    gone = {name, *(each.name for each in state.riders(state.unit(name)))}
    for each in gone:
        Removed(each).apply(state)
    state.tethers = tuple(each for each in state.tethers if gone.isdisjoint((each.rig, each.target)))
    return state


def _after(state: State, moves: Sequence[Command]) -> Opening | None:
    for command in moves:
        try:
            plan = referee.check(state, command)
        except Refusal:
            return None
        if any(check.roll is not Roll.ENGINE for check in plan.odds(state).checks):
            return None
        state, _ = referee.play(state, command, Cup(0, table=_GOOD_LUCK), plan=plan, reactor=None)
    return None if state.result else Opening(state, tuple(moves))


class Enemies:
    """A creature's enemies, and the turns in which they would threaten its `body`: its machine, or itself."""

    def __init__(self, state: State, creature: Creature) -> None:
        self.state, self.creature, self.body = state, creature, state.body(creature)
        in_order = (state.creatures[name] for name in dict.fromkeys((*state.to_come, *state.order)))
        self.able = [each for each in in_order if are_enemies(creature, each) and not each.is_helpless]
        """In the order in which they act."""
        self.openings = cache(partial(_openings, state))

    def course(self, opening: Opening, at: Square | None = None) -> Course:
        """With the body at a place, or else out of the way."""
        name = self.body.name
        return Course(
            with_unit_at(opening.state, name, at) if at else _vacated(opening.state, name), opening.actor
        )

    @remembered
    def helm(self, name: str) -> Opening | None:
        """The turn in which one of them would drive a machine, if any can."""
        box = self.state.machines[name].box
        for foe in self.able:
            if foe.aboard == name or (foe.aboard is None and foe.box.steps_to(box) <= 1):
                for opening in self.openings(foe.name):
                    with suppress(Refusal):
                        if require_drivable(opening.state, opening.actor).name == name:
                            return opening
        return None


def farthest(machine: Machine) -> int:
    """The most feet that it could cover in a turn."""
    return machine.design.speed * (Band.FULL_TILT if machine.is_rig else 1)
