"""The endless road: a leg is laid as the leader nears the end, and ground that all have left is dropped."""

from game import limits
from game.rules import commands
from game.rules.events import GoalSet, LeftBehind, LegLaid, RoundLimitSet, TriggerEnded, Untethered
from game.rules.game_master import placements
from game.rules.lands.legs import BREADTH, MIDDLE, Leg, leg_of
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Plan, Resolution, RulingPlan
from game.rules.road import surprises
from game.rules.road.gateway import open_road
from game.rules.road.knowledge import known_to
from game.rules.rolls.dice import Cup
from game.rules.space.bearing import EDGE_NAMES, Bearing
from game.rules.space.board import Board, rows_of
from game.rules.space.grid import SQUARE_FEET, Box
from game.rules.state import Endless, State
from game.rules.turns import goals
from game.rules.turns.sides import Side
from game.rules.units.unit import Unit
from game.rules.values import replace

AHEAD = 70
"""The least squares of road before the leader as a turn starts."""
BEHIND = 12
"""The least squares that are kept behind the hindmost."""
STRAGGLE = 300
"""Squares behind the leader, beyond which ground is not kept for anyone."""
LEAD_TO_OPEN = 300
"""Feet that a side which had a zone to reach must add to its lead instead."""

_MOST_AHEAD = 400


def plan_endless(state: State, command: commands.GmEndless) -> Plan:
    """A finish and a round limit would end the chase, so a lead takes their place."""
    if command.edge not in EDGE_NAMES:
        raise Refusal(Reason.NOT_AN_EDGE)
    if state.endless and state.endless.edge is command.edge:
        raise Refusal(Reason.RUNS_ON_ALREADY, edge=EDGE_NAMES[command.edge])

    def effect(play: Resolution) -> None:
        for side, now in zip(state.sides, without_finishes(state), strict=True):
            if now != side:
                play.emit(GoalSet(side.name, now.goal))
        if state.round_limit is not None:
            play.emit(RoundLimitSet(None))
        legs = state.endless.legs if state.endless else 0
        open_road(play, Endless(command.edge, command.seed, hazards=command.hazards, legs=legs))

    return RulingPlan(effect)


def without_finishes(state: State, feet: int = LEAD_TO_OPEN) -> tuple[Side, ...]:
    """The sides, of which each that had a zone to reach has to lengthen its lead by so many feet instead."""

    def fleeing(side: Side) -> Side:
        # The side is told the figure, so nothing that is hidden from it may count.
        now = goals.lead(known_to(state, (side.name,)), side.name) or 0
        lead = min(limits.FEET, (now + feet + 49) // 50 * 50)
        return replace(side, goal=replace(side.goal, reach=None, lead=side.goal.lead or lead))

    return tuple(fleeing(side) if side.goal.reach else side for side in state.sides)


def onward(state: State) -> Box | None:
    """The end of an endless road as far as it goes, which is what those who flee make for."""
    road = state.endless
    if road is None or road.line is None:
        return None
    bearing = Bearing.of(state.board, road.edge)
    top, bottom = max(0, road.line - 3), min(bearing.breadth, road.line + 3)
    return bearing.box(Box(bearing.length - 1, top, 1, bottom - top))


def keep_ahead(play: Resolution) -> None:
    """Lay whatever legs are due."""
    state = play.state
    if state.endless and state.endless.line is None:
        open_road(play, state.endless)
    while state.endless and not state.result:
        bearing = Bearing.of(state.board, state.endless.edge)
        places = [bearing.seen(each.box).x for each in _travellers(state)]
        if not places or bearing.length - max(places) > _ahead(state):
            return
        # A crew may yet right its machine, so ground is kept for all who are up.
        hindmost = min(bearing.seen(state.box(each)).x for each in state.creatures.values() if each.hp)
        _lay(play, state.endless, bearing, hindmost, max(places))


def unrolled(state: State, legs: int) -> State:
    """With so many more legs and no ground dropped, to show what lies ahead."""
    play = Resolution(state, Cup(0))
    if state.endless and state.endless.line is None:
        open_road(play, state.endless)
    for _ in range(legs):
        if road := play.state.endless:
            _lay(play, road, Bearing.of(play.state.board, road.edge), 0, 0)
    return play.state


def next_leg(road: Endless, theme: str) -> Leg:
    """It is remembered, so that whoever has time to spare can have it ready."""
    return leg_of(road.seed, road.legs + 1, theme, road.hazard_gap, road.mouth)


def _travellers(state: State) -> list[Unit]:
    """Running machines and creatures on foot that are up, but for any that still lie in wait."""
    machines = [
        each
        for each in state.machines.values()
        if each.design.speed and state.is_running(each) and (each.moved_round or not each.hidden)
    ]
    return [
        *machines,
        *(each for each in state.creatures.values() if each.at and each.hp and not each.hidden),
    ]


def _ahead(state: State) -> int:
    """Nobody comes to the end in one turn."""
    speeds = [each.design.speed for each in state.machines.values()]
    speeds += [each.speed for each in state.creatures.values() if each.at]
    return min(_MOST_AHEAD, max(AHEAD, 4 * max(speeds) // SQUARE_FEET))


def _lay(play: Resolution, road: Endless, bearing: Bearing, hindmost: int, leader: int) -> None:
    """Ground goes a whole leg at a time, so that games on one road meet the same few boards."""
    assert road.line is not None
    leg = next_leg(road, play.state.board.theme)
    place = Box(bearing.length, road.line - MIDDLE, leg.route.width, BREADTH)
    end, joints = place.x + place.width, (*road.joints, bearing.length)
    leads = (side.goal.lead // SQUARE_FEET for side in play.state.sides if side.goal.lead)
    wanted = max(hindmost - BEHIND, leader - max([STRAGGLE, *(each + AHEAD for each in leads)]))
    start = max([0, end - limits.MAP_SIDE, *(joint for joint in joints if joint <= wanted)])
    kept = place if start >= joints[0] else place.joined(Box(0, 0, 1, bearing.breadth))
    top = max(kept.y, place.y + BREADTH - limits.MAP_SIDE)
    frame = Box(start, top, end - start, min(kept.y + kept.height - top, limits.MAP_SIDE))
    _leave_behind(play, bearing.box(frame))
    number, (x, y, _, _) = road.legs + 1, bearing.box(place)
    play.emit(
        LegLaid(
            _turned(leg, Bearing(road.edge, place.width, BREADTH), number),
            (x, y),
            bearing.box(frame),
            road.line - top,
            tuple(max(0, joint - start) for joint in joints if joint >= start),
        )
    )
    _forget_lost_zones(play)
    surprises.lay(play, leg, number)


def _turned(leg: Leg, bearing: Bearing, number: int) -> Board:
    return Board(
        rows_of(bearing.array(Board(leg.rows).letters)),
        tuple(tuple(bearing.point(x, y) for x, y in wall) for wall in leg.walls),
        zones={surprises.milestone(number): bearing.box(Box(0, 0, 1, BREADTH))},
    )


def _leave_behind(play: Resolution, frame: Box) -> None:
    """Taking away whoever acts begins a turn, in which more may arrive, so they go one at a time."""
    state = play.state
    while outside := [each for each in state.units if each.at and not frame.encloses(each.box)]:
        actor = state.actor and state.body(state.actor)
        unit = min(outside, key=lambda each: each is actor)
        play.emit(LeftBehind(unit.name, (unit, *state.riders(unit))))
        placements.plan_remove(state.copy(), commands.GmRemove(unit.name, True)).resolve(play)
    corners = frame._replace(width=frame.width + 1, height=frame.height + 1)
    for tether in state.tethers:
        if tether.anchor and not corners.holds(tether.anchor):
            play.emit(Untethered(tether))


def _forget_lost_zones(play: Resolution) -> None:
    zones = play.state.board.zones
    for side in play.state.sides:
        if side.goal.reach and side.goal.reach not in zones:
            play.emit(GoalSet(side.name, replace(side.goal, reach=None)))
    for trigger in play.state.triggers:
        if trigger.zone and trigger.zone not in zones:
            play.emit(TriggerEnded(trigger.name, False))
