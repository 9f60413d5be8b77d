"""Tips: a rule in a sentence or two, at the moment when it first matters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from game.rules import events
from game.rules.driving import helm
from game.rules.driving.course import Course
from game.rules.driving.helm import Handling, Spent, Steering, TurnKind
from game.rules.events import Event, Mishap, Rule
from game.rules.house_rules import HouseRules
from game.rules.refusal import Refusal
from game.rules.state import State
from game.rules.units.stats import Cover
from game.rules.units.unit import Band
from game.words import terms
from game.words.text import plural
from game.words.topics import Topic

TAUGHT = {
    "segments": ("segments",),
    "careful-turn": ("careful-turn",),
    "fast-turn": ("fast-turn",),
    "mishaps": ("wobble", "skid", "rollover"),
    "ramming": ("ram",),
    "overloading": ("overloaded",),
    "drift-rig": ("drift",),
    "rig-or-rider": ("targets", "damage-threshold", "cover"),
    "wrecks": ("damage-threshold", "mishap-threshold", "breakdown"),
    "vehicles": ("vehicle", "malfunction"),
}
"""The tips that each bundled lesson makes needless."""


@dataclass(frozen=True, slots=True)
class Tip:
    id: str
    text: str
    topic: Topic


def tips_on(told: Sequence[Event], state: State, persons_turn: bool) -> list[Tip]:
    """The tips that some events, and the state after them, call for. The most pressing is first."""
    on_events = (_on_event(event, state.rules) for event in reversed(told))
    return [*filter(None, on_events), *(_on_turn(state) if persons_turn else ())]


def warning(state: State, planned: Spent) -> Tip | None:
    """What the acting helmsman would give up by spending so much without having turned."""
    course = _course(state)
    if course is None or not course.machine.is_rig or planned.turned:
        return None
    before, after = (_turns_open(spent, course.handling) for spent in (state.turn.spent, planned))
    name = course.machine.name
    if before and not after:
        taken = "action" if planned.action else "bonus action"
        cause = "Full Tilt takes the action" if planned.band is Band.FULL_TILT else f"This takes the {taken}"
        return Tip("no-turn", f"{cause}, so {name} could not turn this round.", Topic.TURNING)
    # Reaching Fast gives up the careful turn too, but the lane shows that plainly.
    if TurnKind.CAREFUL in before - after and planned.band < Band.FAST:
        text = f"This rules out the careful turn, which needs the action and the bonus action. {name} "
        return Tip("no-careful-turn", text + "could then turn only with a control check.", Topic.TURNING)
    return None


def _course(state: State) -> Course | None:
    try:
        return Course(state, state.actor) if state.actor and not state.result else None
    except Refusal:
        return None


def _turns_open(spent: Spent, handling: Handling) -> set[TurnKind]:
    """The kinds of turn that can be paid for now, or after more segments."""
    steering = helm.turn(spent, handling)
    kinds = {steering.kind} if isinstance(steering, Steering) else set()
    for resource in helm.Resource:
        if isinstance(faster := helm.commit(spent, handling, resource), Spent):
            kinds |= _turns_open(faster, handling)
    return kinds


def _on_turn(state: State) -> Iterator[Tip]:
    actor, course = state.actor, _course(state)
    if course and course.machine.is_rig:
        yield Tip(
            "segments",
            "Movement, bonus action and action each buy one straight segment. A turn is paid for with what "
            "is left, so decide on it before you spend all three.",
            Topic.TURNING,
        )
        if course.handling.overloaded:
            text = "Overloaded: the bonus action buys no segment, so Fast is this rig's best."
            yield Tip("overloaded", text, Topic.SEGMENTS)
        if dc := course.handling.drift_dc:
            text = f"With a Drift Rig you can turn even at Full Tilt, on a DC {dc} control check."
            yield Tip("drift", text, Topic.TURNING)
    elif course:
        text = "A vehicle has no segments: one action drives its whole speed, and turning is free."
        yield Tip("vehicle", text, Topic.VEHICLES)
    elif actor and (ride := state.ride(actor)) and (post := ride.design.station(actor.place)) and post.weapon:
        text = "Aim at the rig or at a rider. A hull shrugs off small hits; a rider has only cover."
        yield Tip("targets", text, Topic.ATTACKS)


def _on_event(event: Event, rules: HouseRules) -> Tip | None:
    match event:
        case events.Turned(kind=TurnKind.CAREFUL):
            text = (
                "A careful turn needs no roll, but takes the action and the bonus action: one segment only."
            )
            return Tip("careful-turn", text, Topic.TURNING)
        case events.Turned(kind=TurnKind.FAST):
            text = f"A turn at Fast takes the action and a DC {rules.fast_turn_dc} control check."
            return Tip("fast-turn", f"{text} The worse the miss, the worse the mishap.", Topic.TURNING)
        case events.Mishapped(mishap=mishap) if mishap is not Mishap.NONE:
            name = terms.MISHAPS[mishap][0]
            return Tip(name.lower(), f"{name}: the rig {terms.mishap_effects(rules)[mishap]}.", Topic.MISHAPS)
        case events.Rolled(rule=Rule.MISHAP_THRESHOLD):
            text = (
                f"A hit that meets a rig's mishap threshold makes it roll DEX against DC {rules.mishap_dc}."
            )
            return Tip("mishap-threshold", text, Topic.DAMAGE)
        case events.Rolled(rule=Rule.RAM):
            text = f"A ram deals 1d6 for each {rules.ram_feet_per_die} ft driven this turn."
            return Tip("ram", f"{text} Anything as big as the rig hurts it back.", Topic.RAMMING)
        case events.Hurt() if event.felt < event.threshold:
            text = "A hit below a machine's damage threshold does nothing. One that meets it counts in full."
            return Tip("damage-threshold", text, Topic.DAMAGE)
        case events.Attacked(covering=events.Covering(cover=cover)) if cover is not Cover.NONE:
            text = f"The target has {terms.COVERS[cover]}, which adds {cover.bonus} to its AC."
            return Tip("cover", text, Topic.ATTACKS)
        case events.BrokeDown():
            text = "At 0 HP a machine stops and its stations go dead."
            return Tip(
                "breakdown",
                f"{text} A rig is destroyed after {plural(rules.wreck_limit, 'more solid hit')}.",
                Topic.DAMAGE,
            )
        case events.Malfunctioned():
            text = "A malfunction lasts until someone with smith's or tinker's tools fixes it, as an action."
            return Tip("malfunction", text, Topic.MALFUNCTIONS)
    return None
