"""What a lesson points at: the step's own pointers, or else the control or square of the next move."""

from collections.abc import Sequence
from itertools import takewhile

from pygame import Vector2

from game.client.battle.modes.driving import handle_name
from game.client.battle.modes.mode import ModeContext
from game.client.board import marks
from game.files.lessons import Pointer
from game.rules import commands, referee
from game.rules.driving.course import Course
from game.rules.driving.reach import reach
from game.rules.refusal import Refusal
from game.rules.space.grid import Box
from game.rules.state import State
from game.school.sitting import Sitting
from game.school.way_on import Waypoint
from game.view.offers import offer_id

ANSWERS = "lesson:answers"


def pointers(sitting: Sitting, hinting: bool) -> list[Pointer]:
    """Never empty while the pupil has something to do. A hint gives the next move away."""
    step, state, written = sitting.step, sitting.attempt.state, sitting.attempt.pointers()
    if step.answers:
        return written or [_on(ANSWERS)]
    if not step.goal or (written and not hinting):
        return written
    if way := sitting.way_on():
        return _at_move(state, way)
    if written:
        return written
    if not _can_move(state):
        return [_on("end")]
    if step.coach:
        return [_on("offer:compare")]
    goals = [_at(Vector2(Box(*goal.reach).centre)) for goal in step.goal if goal.reach]
    return goals or [_on("lesson:hint")]


def in_turn(wanted: list[Pointer], context: ModeContext) -> list[Pointer]:
    """A tile that has to be clicked before it will pay is pointed at alone, and then no more."""
    sheet = context.prompt.turn((), context.pay)
    idle = (
        [f"pay:{tile.resource}" for tile in sheet.tiles if tile.may_pay and not tile.pays_next]
        if sheet
        else []
    )
    first = [each for each in wanted if each.control in idle]
    return first or [each for each in wanted if each.control != f"pay:{context.pay}"] or wanted


def _can_move(state: State) -> bool:
    """Whether there is more to this turn than ending it. Only a helmsman's is ever surely over."""
    try:
        actor = referee.able_actor(state)
        return not actor.is_at_helm or any(
            line.commands for lines in reach(Course(state, actor)).values() for line in lines.values()
        )
    except Refusal:
        return False


def _at_move(state: State, way: Sequence[Waypoint]) -> list[Pointer]:
    command, after = way[0]
    machine = state.machines.get(state.turn.machine or "")
    driving = list(takewhile(lambda leg: isinstance(leg.command, commands.Drive | commands.Steer), way))
    if machine and not machine.is_rig and driving:
        # One click takes a vehicle the whole way.
        return [_at(Vector2(driving[-1].after.machines[machine.name].box.centre))]
    match command:
        case commands.Drive(pay=pay) if machine:
            # In the lane, the pointer holds the ghost by its nose.
            ahead, back = marks.heading(machine.facing), Vector2(machine.facing.step) / 2
            nose = after.machines[machine.name].box.centre + ahead * machine.size.span / 2 - back
            return [*([_on(f"pay:{pay}")] if pay else []), _at(nose)]
        case commands.Walk() | commands.Leave(to=tuple()):
            return [_at(Vector2(after.box(after.unit(state.turn.creature or "")).centre))]
        case commands.FireAt(corner):
            return [_at(Vector2(corner))]
    return [_on(_control(state, command))]


def _control(state: State, command: commands.Command) -> str:
    match command:
        case commands.End() | commands.Segment():
            return type(command).__name__.lower()
        case commands.Steer(degrees):
            return f"turn:{handle_name(degrees)}"
        case commands.Fire(target) | commands.Attack(target) | commands.Drag(target):
            return f"target:{target}"
    return f"offer:{offer_id(state, command)}"


def _on(control: str) -> Pointer:
    """A file's limit on the length of a name does not hold for these."""
    return Pointer.model_construct(control=control)


def _at(middle: Vector2) -> Pointer:
    return Pointer.model_construct(square=(middle.x - 0.5, middle.y - 0.5))
