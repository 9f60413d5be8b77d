"""The coach's advice: the best ways to drive the rest of a helm turn, each tried on the rules first."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import inf, isfinite, prod

from game.bot.player import decide
from game.bot.racing_line import Line, RacingLine, racing_line, ranked_lines
from game.rules import referee
from game.rules.commands import Command, Drive, Ram, Segment, Steer
from game.rules.danger.next_turns import farthest
from game.rules.driving.control import risk_of, slippery
from game.rules.driving.course import Course
from game.rules.driving.helm_moves import DrivePlan
from game.rules.driving.mishaps import in_turn
from game.rules.driving.reach import reach, runs
from game.rules.events import Drove, Event, Turned
from game.rules.powers.vocabulary import Patch
from game.rules.refusal import Refusal
from game.rules.resolution import Plan
from game.rules.road.knowledge import known_to
from game.rules.rolls.odds import Odds
from game.rules.space.grid import footprint
from game.rules.state import State
from game.rules.units.players import Strength
from game.rules.units.unit import Machine, are_enemies
from game.school.coach_advice import SAME, SLIGHT, Advice, NoLine, RatedRoute, Route
from game.school.coach_perils import Perils
from game.words.refusals import explain

HelmMove = Drive | Ram | Segment | Steer

_UNDER_FIRE = 5
"""Shots are dear to work out, so they are counted at only so many places for each kind of turn."""


def advise(state: State) -> Advice:
    """What to tell the acting helmsman."""
    state = surveyed(state, state.actor.side if state.actor else None)
    try:
        helmsman = referee.able_actor(state)
        machine = Course(state, helmsman).machine
    except Refusal as refusal:
        return Advice(note=explain(refusal))
    try:
        return weigh(state, race_of(state, machine))
    except NoLine as why:
        route, reason = _computers_choice(state, machine)
        note = f"{why} The computer’s choice: {reason}"
        return Advice(suggestion=route if route.commands else None, note=note)


def surveyed(state: State, side: str | None) -> State:
    """As a side knows it. The coach has time to solve a line for what a crew has dropped for good."""
    state = known_to(state, (side,))
    patches = tuple(
        each if each.last_round or each.hazard.difficult else replace(each, source=None)
        for each in state.board.patches
    )
    return (
        state if patches == state.board.patches else replace(state, board=state.board.with_patches(patches))
    )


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


def weigh(state: State, race: RacingLine) -> Advice:
    """The acting helmsman's best line with each kind of turn that is open, and with none, danger counted."""
    machine = state.machines[state.turn.machine or ""]
    perils = Perils(state, machine)
    lines = [line for line in ranked_lines(state) if isfinite(line.rounds)]

    def rated(candidates: Iterable[Line]) -> RatedRoute | None:
        """The first that the rules allow."""
        for line in candidates:
            try:
                route = _tried(state, machine, line.commands, perils)
            except Refusal:
                continue
            # The racing line does not trouble to rule out a turn after the finish.
            if len(route.commands) == len(line.commands):
                return RatedRoute(route, ground_gained(race, route), line.rounds)
        return None

    fastest = rated(lines)
    if fastest is None:
        return Advice()
    # Safety is no use to a rig that the round limit then catches short of its zone.
    latest = max(fastest.rounds + SAME, (state.round_limit or inf) - state.round + 1)
    found: list[RatedRoute] = []
    for kind in dict.fromkeys(line.turn for line in lines):
        alike = [line for line in lines if line.turn is kind]
        in_time = [line for line in alike if line.rounds <= latest]
        found += filter(None, [rated([_safest(in_time or alike[:1], perils)])])

    def rank(option: RatedRoute) -> tuple[bool, float]:
        is_fastest = option.route.commands == fastest.route.commands
        return option.rounds > latest, option.cost - (SAME if is_fastest else 0)

    clear = rated(line for line in lines if line.rounds <= latest and not perils.rams_at(line.at))
    ahead = next(runs(Course(state, referee.able_actor(state)))).slips if state.board.patches else []
    names = _names(each.patch for each in ahead)
    return Advice(tuple(sorted(found, key=rank)), fastest=fastest, clear=clear, ahead=names)


def _names(patches: Iterable[Patch]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.hazard.name for each in patches))


def _safest(lines: Sequence[Line], perils: Perils) -> Line:
    """Of some lines, which come fastest first, the best once danger is counted."""

    def rammed(line: Line) -> float:
        return line.rounds + perils.of_rams(line.at)

    short_list: list[Line] = []
    for line in lines:
        if len(short_list) == _UNDER_FIRE and line.rounds + SAME >= rammed(short_list[-1]):
            break
        if all(each.at != line.at for each in short_list):
            short_list = sorted([*short_list, line], key=lambda each: round(rammed(each), 2))[:_UNDER_FIRE]
    costs = [line.rounds + perils.at(line.at).rounds for line in short_list]
    return next(line for line, cost in zip(short_list, costs, strict=True) if cost <= min(costs) + SLIGHT / 2)


def weigh_without_zone(state: State) -> Advice:
    """The computer's line, and the sure one out of ram reach that ends nearest to it."""
    course = Course(state, referee.able_actor(state))
    machine, perils = course.machine, Perils(state, course.machine)
    model, _ = _computers_choice(state, machine)
    goal = footprint(model.path[-1], machine.size)
    sure = (line for lines in reach(course).values() for line in lines.values() if not line.risk)
    way = min(
        (line for line in sure if not perils.rams_at(line.end.at)),
        key=lambda line: (
            state.feet(footprint(line.end.at, machine.size), goal),
            abs(line.end.facing.degrees_to(model.facing)),
        ),
        default=None,
    )
    fastest = beside(model, model, perils)
    clear = beside(_tried(state, machine, way.commands, perils), model, perils) if way else None
    options = sorted(filter(None, (fastest, clear)), key=lambda option: option.cost)
    return Advice(tuple(options), fastest=fastest, clear=clear)


def beside(route: Route, model: Route, perils: Perils) -> RatedRoute:
    """With no zone, pace is the ground covered, up to the computer's, and a ram counts as a gain."""
    short = max(0, model.feet - route.feet) / max(1, farthest(perils.machine))
    gain = sum(map(perils.worth, route.strikes))
    return RatedRoute(route, route.feet, short + perils.of_mishaps(route.mishaps) - gain)


def ground_gained(race: RacingLine, route: Route) -> int:
    before, after = (float(race.feet[race.driver.ground.spot(route.path[end])]) for end in (0, -1))
    return round(before - after) if isfinite(before - after) else 0


def route_of(
    state: State,
    machine: Machine,
    commands: Sequence[Command],
    events: Iterable[Event],
    plans: Sequence[tuple[Plan, Odds]],
) -> Route:
    """The way that some events took a machine. A skid's spin is no part of it."""
    path, at, facing, feet, turn = [machine.at], machine.at, machine.facing, 0, None
    for event in events:
        if isinstance(event, Drove) and event.machine == machine.name:
            at, feet = event.to, feet + event.feet
        elif isinstance(event, Turned) and event.machine == machine.name and event.kind:
            facing, turn = event.to, event.kind
            path.append(at)
    odds, drives = [each for _, each in plans], [each for each, _ in plans if isinstance(each, DrivePlan)]
    mishaps = in_turn(each.mishaps for each in odds)
    foes = {unit.name for unit in state.units if are_enemies(machine, unit)}
    strikes = tuple(stake for each in odds for stake in each.stakes if stake.unit in foes and stake.hurt)
    slips = [(patch, check) for drive in drives for _, patch, check in drive.slips]
    checked = _names(patch for patch, _ in slips)
    boxes = [footprint(square, machine.size) for drive in drives for square in drive.path]
    crossed = _names(each for each in slippery(state, machine) if any(map(each.touches, boxes)))
    return Route(
        tuple(commands),
        (*path, at),
        facing,
        feet,
        turn,
        mishaps,
        strikes=strikes,
        checked=checked,
        crossed=() if checked else crossed,
        malfunction=1 - prod(1 - risk_of(check).malfunction for _, check in slips),
    )


def _tried(state: State, machine: Machine, commands: Sequence[Command], perils: Perils) -> Route:
    """It stops short if the game ends."""
    tried = list(referee.rehearse(state, commands))
    events = (event for each in tried for event in each.events)
    plans = [(each.plan, each.plan.odds(each.before)) for each in tried]
    route = route_of(state, machine, commands[: len(tried)], events, plans)
    if any(isinstance(command, Ram) for command in route.commands):
        # It may have pushed others aside.
        for command in route.commands:
            state = next(referee.rehearse(state, [command])).unharmed
        perils = Perils(state, machine)
    return replace(route, peril=perils.at(route.path[-1]))


def _computers_choice(state: State, machine: Machine) -> tuple[Route, str]:
    """Its moves at the helm, as far as a ram, after which it would look at the dice."""
    first = decision = decide(state, strength=Strength.NORMAL)
    commands: list[Command] = []
    after = state
    while isinstance(decision.command, HelmMove):
        commands.append(decision.command)
        after = next(referee.rehearse(after, [decision.command])).after
        if after.result or isinstance(decision.command, Ram):
            break
        decision = decide(after, strength=Strength.NORMAL)
    return _tried(state, machine, commands, Perils(state, machine)), f"{first.reason.rstrip('.')}."
