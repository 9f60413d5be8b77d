"""The coach's advice: the best ways to drive the rest of a helm turn, each tried on the rules first."""

from collections.abc import Iterable, Sequence
from math import isfinite

from game.bot.player import decide
from game.bot.racing_line import RacingLine, best_lines, racing_line
from game.rules import referee
from game.rules.commands import Command, Drive, Ram, Segment, Steer
from game.rules.driving.course import Course
from game.rules.events import Drove, Event, Turned
from game.rules.refusal import Refusal
from game.rules.rolls.odds import NO_MISHAP, Mishaps
from game.rules.state import State
from game.rules.units.players import Style
from game.rules.units.unit import Machine
from game.school.coach_advice import Advice, NoLine, RatedRoute, Route
from game.words.refusals import explain

HelmMove = Drive | Ram | Segment | Steer


def advise(state: State) -> Advice:
    """What to tell the acting helmsman."""
    try:
        helmsman = referee.able_actor(state)
        machine = Course(state, helmsman).machine
    except Refusal as refusal:
        return Advice(note=explain(refusal))
    try:
        return Advice(options(state, race_of(state, machine)))
    except NoLine as why:
        route, reason = _computers_choice(state, machine)
        return Advice(suggestion=route, note=f"{why} The computer’s choice: {reason}")


def race_of(state: State, machine: Machine) -> RacingLine:
    """A machine's racing line. Raises `NoLine` if it has no zone, or cannot get there as it stands."""
    name, helmsman = machine.name, state.helmsman(machine)
    if state.zone_of(machine) is None:
        raise NoLine(f"{name} has no zone to reach, so it has no racing line.")
    if helmsman is None or helmsman.is_down or not helmsman.can_drive(machine):
        raise NoLine(f"{name} cannot finish: nobody who can drive it is at the helm.")
    if machine.hp == 0 or machine.is_overturned:
        raise NoLine(f"{name} cannot finish: it is {'overturned' if machine.hp else 'broken down'}.")
    if machine.is_out_of_fuel:
        raise NoLine(f"{name} cannot finish: it has no fuel.")
    race = racing_line(state, machine)
    if not isfinite(race.rounds(machine.at, machine.facing)):
        raise NoLine(f"{name} cannot finish: there is no way from where it stands to its zone.")
    return race


def options(state: State, race: RacingLine) -> tuple[RatedRoute, ...]:
    """The acting helmsman's best line with each kind of turn that is open, and with none; the best first."""
    machine = state.machines[state.turn.machine or ""]
    found = []
    for line in best_lines(state).values():
        try:
            route = _tried(state, machine, line.commands)
        except Refusal:
            continue
        # The racing line does not trouble to rule out a turn after the finish.
        if len(route.commands) == len(line.commands):
            found.append(RatedRoute(route, ground_gained(race, route), line.rounds))
    return tuple(option for option in found if isfinite(option.rounds))


def ground_gained(race: RacingLine, route: Route) -> int:
    before, after = (float(race.feet[race.driver.ground.spot(route.path[end])]) for end in (0, -1))
    return round(before - after) if isfinite(before - after) else 0


def route_of(
    machine: Machine, commands: Sequence[Command], events: Iterable[Event], mishaps: Mishaps
) -> Route:
    """The way that some events took a machine. A skid's spin is no part of it."""
    path, at, facing, feet, turn = [machine.at], machine.at, machine.facing, 0, None
    for event in events:
        if isinstance(event, Drove) and event.machine == machine.name:
            at, feet = event.to, feet + event.feet
        elif isinstance(event, Turned) and event.machine == machine.name and event.kind:
            facing, turn = event.to, event.kind
            path.append(at)
    return Route(tuple(commands), (*path, at), facing, feet, turn, mishaps)


def _tried(state: State, machine: Machine, commands: Sequence[Command]) -> Route:
    """It stops short if the game ends."""
    tried = list(referee.rehearse(state, commands))
    # Of a turn and a ram, the one less likely to go cleanly is shown.
    mishaps = min((each.plan.odds(each.before).mishaps for each in tried), default=NO_MISHAP)
    return route_of(
        machine, commands[: len(tried)], (event for each in tried for event in each.events), mishaps
    )


def _computers_choice(state: State, machine: Machine) -> tuple[Route | None, str]:
    """Its moves at the helm, as far as a ram, after which it would look at the dice."""
    first = decision = decide(state, Style.BALANCED)
    commands: list[Command] = []
    after = state
    while isinstance(decision.command, HelmMove):
        commands.append(decision.command)
        after = next(referee.rehearse(after, [decision.command])).after
        if after.result or isinstance(decision.command, Ram):
            break
        decision = decide(after, Style.BALANCED)
    return _tried(state, machine, commands) if commands else None, f"{first.reason.rstrip('.')}."
