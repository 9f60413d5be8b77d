"""What moves require of the acting creature: its action, its movement and where it stands."""

from game.rules.driving.helm import SEGMENTS, Resource, Use
from game.rules.events import Covering
from game.rules.powers.vocabulary import Grant
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Resolution
from game.rules.space.cover import covering, is_in_sight, place_cover
from game.rules.space.grid import SQUARE_FEET
from game.rules.space.terrain import Terrain
from game.rules.state import State
from game.rules.units.stats import Condition, Cover
from game.rules.units.unit import Creature, Machine, Unit
from game.rules.values import replace


def require_capacity(state: State) -> None:
    """Refuse if the acting creature is incapacitated."""
    if state.actor and state.actor.is_incapacitated:
        raise Refusal(Reason.INCAPACITATED, creature=state.actor.name)


def require_action(state: State) -> None:
    """Refuse unless the acting creature has its action to spend."""
    require_capacity(state)
    if state.turn.spent.action and not state.turn.spare_actions:
        raise Refusal(Reason.ACTION_SPENT, use=state.turn.spent.action)


def require_bonus_action(state: State) -> None:
    require_capacity(state)
    if state.turn.spent.bonus:
        raise Refusal(Reason.RESOURCE_SPENT, resource=Resource.BONUS)


def spend_bonus_action(play: Resolution, use: Use) -> None:
    play.note(spent=play.state.turn.spent.paying(Resource.BONUS, use))


def take_grant(play: Resolution, creature: str, grant: Grant) -> None:
    """What Dash, Disengage, Dodge or a further action does, once it has been paid for."""
    turn = play.state.turn
    match grant:
        case Grant.DASH:
            play.note(dashes=turn.dashes + 1)
        case Grant.DISENGAGE:
            play.note(disengaged=True)
        case Grant.DODGE:
            play.set_condition(creature, Condition.DODGING)
        case Grant.ACTION:
            play.note(spare_actions=turn.spare_actions + 1)


def speed_of(state: State, creature: Creature) -> int:
    """Where it now is."""
    is_afloat = creature.stats.swim and creature.at and state.board.terrain(creature.at) is Terrain.WATER
    return max(creature.speed, creature.paced(creature.stats.swim)) if is_afloat else creature.speed


def movement_left(state: State, actor: Creature) -> int:
    """Feet that the acting creature can still move by itself. A segment takes a whole speed."""
    spent = state.turn.spent
    speeds = (2 if spent.action is Use.DASH else 1) + state.turn.dashes
    if spent.movement in SEGMENTS:
        speeds -= 1
    return 0 if actor.is_held else max(0, speed_of(state, actor) * speeds - state.turn.walked)


def half_speed(state: State, actor: Creature) -> int:
    """The cost of standing up, changing place, boarding or getting off, if it can be paid."""
    cost, left = actor.speed // 2, movement_left(state, actor)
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
        box.steps_to(machine.box) <= 1 and is_in_sight(state.board_between(actor, machine), box, machine.box)
    )


def require_beside(state: State, actor: Creature, machine: Machine) -> None:
    if not is_beside(state, actor, machine):
        raise Refusal(Reason.NOT_ADJACENT, creature=actor.name, target=machine.name)


def require_at_hand(state: State, actor: Creature, other: Creature, feet: int = SQUARE_FEET) -> Covering:
    """Another creature's cover, if it is within so many feet and can be got at."""
    if other.name == actor.name:
        raise Refusal(Reason.NOT_A_TARGET, target=other.name, own=True)
    if state.distance(actor, other) > feet:
        raise Refusal(Reason.NOT_ADJACENT, creature=actor.name, target=other.name)
    require_unsealed(state, actor, other)
    return require_exposed(state, actor, other)


def require_exposed(state: State, actor: Creature, target: Unit) -> Covering:
    """The target's cover, if it is less than total."""
    cover = covering(state, actor, target)
    if cover.cover is Cover.TOTAL:
        raise Refusal(Reason.TOTAL_COVER, target=target.name, covering=cover)
    return cover


def require_unsealed(state: State, actor: Creature, target: Unit | None) -> None:
    """Under a vehicle's total cover, only a station reaches outside. None is any place outside."""
    ride = state.ride(actor)
    is_sealed = ride and not ride.is_rig and place_cover(state, actor) is Cover.TOTAL
    if is_sealed and (target is None or state.body(target).name != actor.aboard):
        raise Refusal(Reason.SEALED_IN, creature=actor.name, machine=actor.aboard)
