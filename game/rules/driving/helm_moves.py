"""The moves made at the helm: drive, ram, segment and turn."""

from math import prod

from game.rules import commands
from game.rules.combat import tethers
from game.rules.combat.damage import hurt, risk_mishap
from game.rules.driving.control import control_check, drive_over, hazard_check, risk_of, slips
from game.rules.driving.course import Course, Lane, Stride, spared
from game.rules.driving.helm import SEGMENTS, TURNS, Resource, Spent, Steering
from game.rules.driving.mishaps import in_turn, mishap_odds
from game.rules.driving.ramming import BLUNT, Contact, RamContact, contacts, push_aside, self_damage
from game.rules.events import Drove, Mishap, Rule, SegmentCommitted, StationChanged, Turned
from game.rules.powers.vocabulary import Patch
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import PREPAID, Cost, Plan, Resolution
from game.rules.road.interruptions import first_interruption, interrupt
from game.rules.road.knowledge import known_to_actor
from game.rules.rolls.checks import Check
from game.rules.rolls.odds import Odds, Stake, chance
from game.rules.space.grid import SQUARE_FEET, Square
from game.rules.state import Halt, State
from game.rules.units.designs import HELM
from game.rules.units.unit import BANDS, Creature, Machine
from game.rules.values import frozen, replace


@frozen
class DrivePlan(Plan):
    course: Course
    lane: Lane
    contacts: dict[int, list[Contact]]
    """By the number of the stride that makes them."""
    is_ramming: bool
    pay: Resource | None

    def cost(self, state: State) -> Cost:
        return _cost(state, self.lane.end.spent)

    @property
    def path(self) -> list[Square]:
        return [stride.at for stride in self.lane.strides if not stride.collision]

    def resolve(self, play: Resolution) -> None:
        name, rammed = self.course.machine.name, set[str]()
        _use_helm(play, self.course.machine)
        plan: DrivePlan | None = self
        while plan:
            slip = next(slips(play.state, plan.course.machine, plan._strides), None)
            due = first_interruption(play, name, plan.path, slip and slip[0])
            end = plan._run(play, len(plan.lane.strides) if due is None else due + 1, rammed)
            if due is None:
                break
            drive_over(play, name, plan._strides[due], end)
            plan = plan._rest(known_to_actor(play.state), end, rammed) if interrupt(play, name) else None
        if name in play.state.machines:
            push_aside(play, name, frozenset(rammed))

    @property
    def _strides(self) -> list[Stride]:
        return [self.lane.start, *self.lane.strides]

    @property
    def slips(self) -> list[tuple[int, Patch, Check]]:
        """Each hazard that calls for a check, with the number of its stride."""
        state = self.course.state
        assert state.actor is not None
        found = slips(state, self.course.machine, self._strides)
        return [(step, patch, hazard_check(state, state.actor, patch)) for step, patch in found]

    def _run(self, play: Resolution, steps: int, rammed: set[str]) -> Stride:
        """Drive so many steps, and add those that it meets to `rammed`."""
        machine = self.course.machine
        before, untold = self.lane.start, [self.lane.start]
        for number, stride in enumerate(self.lane.strides[:steps]):
            if stride.spent.band != before.spent.band:
                self._drive(play, untold)
                _tell_segments(play, machine, before.spent, stride.spent)
            if not stride.collision:
                untold.append(stride)
            if number in self.contacts:
                self._drive(play, untold)
                self._meet(play, stride, self.contacts[number])
                rammed.update(each.target.name for each in self.contacts[number] if each.target)
            before = stride
        self._drive(play, untold)
        play.note(
            spent=before.spent,
            travelled=before.travelled,
            odd_diagonal=before.odd_diagonal,
            rammed=play.state.turn.rammed | rammed,
        )
        return before

    def _rest(self, state: State, done: Stride, rammed: set[str]) -> "DrivePlan | None":
        """As much of the drive as can still be made after an interruption."""
        feet, helmsman = self.lane.end.travelled - done.travelled, state.actor
        if not feet or helmsman is None or helmsman.is_helpless:
            return None
        try:
            course = Course(state, helmsman)
        except Refusal:
            return None
        if (course.start.at, course.start.facing) != (done.at, done.facing):
            return None
        lane = course.lane(ramming=self.is_ramming, feet=feet, pay=self.pay)
        return _plan_for(course, lane, rammed, self.is_ramming, self.pay) if lane.strides else None

    def odds(self, state: State) -> Odds:
        """A contact counts by the chance that no hazard stops the machine short of it."""
        machine = self.course.machine
        checks = [(step, check) for step, _, check in self.slips] if state.board.patches else []
        if not (self.contacts or checks):
            return Odds()
        risks = [(step, mishap_odds(check)) for step, check in checks if machine.is_rig]
        own, stakes = Stake(machine.name), []
        for number, met in self.contacts.items():
            arrives = prod(risk_of(check).goes_on for step, check in checks if step < number)
            stakes += [stake.if_it_comes(arrives) for contact in met if (stake := contact.stake(state))]
            collisions = (each for each in met if isinstance(each, RamContact) and each.is_collision)
            if collision := next(collisions, None):
                risked = collision.own_stake()
                own = replace(risked.if_it_comes(arrives), mishaps=risked.mishaps)
        if checks and not machine.is_rig:
            own = replace(own, malfunction=1 - prod(1 - risk_of(check).malfunction for _, check in checks))
        mishaps = in_turn([*(each for _, each in risks), own.mishaps]) if risks else own.mishaps
        if self.contacts or not machine.is_rig:
            stakes.append(replace(own, mishaps=mishaps))
        success = prod(chance(check) for _, check in checks) if checks else None
        return Odds(tuple(check for _, check in checks), success, mishaps, tuple(stakes))

    def _drive(self, play: Resolution, untold: list[Stride]) -> None:
        """Go from the first of some strides to the last, and leave only that. Lines tighten at every step."""
        name = self.course.machine.name
        while len(untold) > 1:
            steps, hauled = tethers.tow(play.state, name, [stride.at for stride in untold[1:]])
            start, end = untold[0], untold[steps]
            fuel = self.course.fuel_after(self.lane.feet(end))
            play.emit(Drove(name, start.at, end.at, end.travelled - start.travelled, fuel and max(0.0, fuel)))
            for event in hauled:
                play.emit(event)
            del untold[:steps]

    def _meet(self, play: Resolution, stride: Stride, met: list[Contact]) -> None:
        rig = self.course.machine
        rolls = [contact.resolve(play) for contact in met]
        if stride.collision:
            play.note(halt=Halt.COLLISION)
            hurt(play, rig.name, self_damage(rolls[0], rig), BLUNT, Rule.COLLISION, rig.name)


@frozen
class SegmentPlan(Plan):
    machine: Machine
    spent: Spent

    def cost(self, state: State) -> Cost:
        return _cost(state, self.spent)

    def resolve(self, play: Resolution) -> None:
        _tell_segments(play, self.machine, play.state.turn.spent, self.spent)
        play.note(spent=self.spent)


@frozen
class SteerPlan(Plan):
    machine: Machine
    degrees: int
    steering: Steering
    check: Check | None

    def cost(self, state: State) -> Cost:
        return _cost(state, self.steering.spent)

    def resolve(self, play: Resolution) -> None:
        name, facing = self.machine.name, self.machine.facing
        _use_helm(play, self.machine)
        play.note(spent=self.steering.spent)
        play.emit(Turned(name, facing, facing.turned(self.degrees), self.steering.kind))
        if self.check:
            risk_mishap(play, name, self.check)

    def odds(self, state: State) -> Odds:
        if self.check is None:
            return Odds()
        mishaps = mishap_odds(self.check)
        return Odds((self.check,), mishaps[Mishap.NONE], mishaps)


def plan_drive(state: State, actor: Creature, command: commands.Drive | commands.Ram) -> DrivePlan:
    """Refused unless all the feet can be driven, or a collision or a finish comes first, even a towed one."""
    course = Course(state, actor)
    if command.feet <= 0 or command.feet % SQUARE_FEET:
        raise Refusal(Reason.UNEVEN_DISTANCE, asked=command.feet, nearest=())
    lane = course.lane(ramming=isinstance(command, commands.Ram), feet=command.feet, pay=command.pay)
    path = (stride.at for stride in lane.strides)
    if state.tethers and (steps := tethers.steps_to_tow_home(state, course.machine.name, path)):
        lane = Lane(lane.start, lane.strides[:steps], None)
    if lane.stop:
        raise lane.stop
    if lane.feet(lane.end) > command.feet:
        nearest = [lane.feet(stride) for stride in lane.strides[-2:]]
        raise Refusal(Reason.UNEVEN_DISTANCE, asked=command.feet, nearest=nearest)
    return _plan_for(course, lane, set(), isinstance(command, commands.Ram), command.pay)


def _plan_for(
    course: Course, lane: Lane, passed: set[str], is_ramming: bool, pay: Resource | None
) -> DrivePlan:
    """`passed` are those that an earlier part of the same drive has met."""
    rammed = passed | spared(course.state, course.machine)
    met: dict[int, list[Contact]] = {}
    for number, stride in enumerate(lane.strides):
        if (stride.met or stride.collision) and (
            found := contacts(course.state.rules, course.machine, stride, rammed)
        ):
            met[number] = found
            rammed.update(unit.name for unit in stride.met)
    return DrivePlan(course, lane, met, is_ramming, pay)


def plan_segment(state: State, actor: Creature, command: commands.Segment) -> SegmentPlan:
    course = Course(state, actor)
    committed = course.committed(course.start, command.resource)
    if isinstance(committed, Refusal):
        raise committed
    return SegmentPlan(course.machine, committed.spent)


def plan_steer(state: State, actor: Creature, command: commands.Steer) -> SteerPlan:
    course = Course(state, actor)
    if command.degrees not in TURNS:
        raise Refusal(Reason.BAD_ANGLE)
    steering = course.steering(course.start)
    if isinstance(steering, Refusal):
        raise steering
    return SteerPlan(course.machine, command.degrees, steering, control_check(state, actor, steering))


def _cost(state: State, after: Spent) -> Cost:
    resources = after.since(state.turn.spent)
    return Cost(resources) if resources else PREPAID


def _use_helm(play: Resolution, machine: Machine) -> None:
    """A vehicle's helm is a station like its others, and waits for its user's next turn."""
    now = machine.station_state(HELM)
    if not (machine.is_rig or now.used_by):
        play.emit(StationChanged(machine.name, HELM, replace(now, used_by=play.state.turn.creature)))


def _tell_segments(play: Resolution, machine: Machine, before: Spent, after: Spent) -> None:
    payers = {after.use_of(each): each for each in after.since(before)}
    for band in BANDS[before.band + 1 : after.band + 1]:
        play.emit(SegmentCommitted(machine.name, payers[SEGMENTS[band - 1]], band))
