"""What moves require of the acting creature: its action, its movement and where it stands."""

from game.rules.driving.helm import SEGMENTS, Use
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Resolution
from game.rules.space.cover import is_in_sight
from game.rules.state import State
from game.rules.units.unit import Creature, Machine
from game.rules.values import replace


def require_capacity(state: State) -> None:
    """Refuse if the acting creature is incapacitated."""
    if state.actor and state.actor.is_incapacitated:
        raise Refusal(Reason.INCAPACITATED, creature=state.actor.name)


def require_action(state: State) -> None:
    """Refuse unless the acting creature has its action to spend."""
    require_capacity(state)
    if state.turn.spent.action:
        raise Refusal(Reason.ACTION_SPENT, use=state.turn.spent.action)


def movement_left(state: State, actor: Creature) -> int:
    """Feet that the acting creature can still move by itself. A segment takes a whole speed."""
    spent = state.turn.spent
    speeds = 2 if spent.action is Use.DASH else 1
    if spent.movement in SEGMENTS:
        speeds -= 1
    return 0 if actor.is_held else max(0, actor.stats.speed * speeds - state.turn.walked)


def half_speed(state: State, actor: Creature) -> int:
    """The cost of standing up, changing place, boarding or getting off, if it can be paid."""
    cost, left = actor.stats.speed // 2, movement_left(state, actor)
    if cost > left or not left:
        raise Refusal(Reason.NOT_ENOUGH_MOVEMENT, needed=cost, left=left)
    return cost


def spend_movement(play: Resolution, feet: int, odd_diagonal: bool | None = None) -> None:
    """After which movement can pay for no segment this turn."""
    turn = play.state.turn
    play.note(
        spent=replace(turn.spent, movement=turn.spent.movement or Use.MOVE),
        walked=turn.walked + feet,
        odd_diagonal=turn.odd_diagonal if odd_diagonal is None else odd_diagonal,
    )


def require_aboard(state: State, actor: Creature) -> Machine:
    """The actor's machine. Refuses a creature on foot."""
    machine = state.ride(actor)
    if machine is None:
        raise Refusal(Reason.NOT_ABOARD, creature=actor.name)
    return machine


def require_on_foot(actor: Creature) -> None:
    if actor.aboard:
        raise Refusal(Reason.NOT_ON_FOOT, creature=actor.name, machine=actor.aboard)


def require_running(machine: Machine) -> None:
    """Refuse a machine that is at 0 HP."""
    if machine.hp == 0:
        raise Refusal(Reason.DESTROYED if machine.is_destroyed else Reason.BROKEN_DOWN, machine=machine.name)


def is_beside(state: State, actor: Creature, machine: Machine) -> bool:
    """Aboard, or adjacent with no wall between."""
    box = state.box(actor)
    return actor.aboard == machine.name or (
        box.steps_to(machine.box) <= 1 and is_in_sight(state.board, box, machine.box)
    )


def require_beside(state: State, actor: Creature, machine: Machine) -> None:
    if not is_beside(state, actor, machine):
        raise Refusal(Reason.NOT_ADJACENT, creature=actor.name, target=machine.name)
