"""Laying and clearing hazards, and what they do to creatures on foot."""

from collections.abc import Iterable, Iterator, Sequence

from game import limits
from game.rules.combat.hits import can_be_hurt
from game.rules.events import PatchGone, PatchLaid, PatchMet, Rule
from game.rules.powers.payloads import Delivery, can_afflict, roll_harm, save_against
from game.rules.powers.vocabulary import Hazard, Patch
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Resolution
from game.rules.rolls.checks import Check
from game.rules.rolls.odds import failure
from game.rules.space.grid import Box, Square, boxes_of, footprint
from game.rules.state import State
from game.rules.units.stats import DEFENCELESS, HELD
from game.rules.units.unit import Creature
from game.rules.values import replace

USUAL_DC = 13
"""For a spell's hazard that nobody has cast. It is provisional."""


def with_dc(hazard: Hazard, dc: int = USUAL_DC) -> Hazard:
    """For one whose save has none of its own."""
    payload = hazard.payload
    return replace(hazard, payload=replace(payload, dc=dc)) if payload.save and not payload.dc else hazard


def require_room(state: State, areas: Sequence[Box]) -> None:
    if len(state.board.patches) >= limits.PATCHES:
        raise Refusal(Reason.PAST_A_LIMIT, most=limits.PATCHES, what="hazards")
    if sum(area.width * area.height for area in areas) > limits.PATCH_SQUARES:
        raise Refusal(Reason.PAST_A_LIMIT, most=limits.PATCH_SQUARES, what="squares to a hazard")


def lay(play: Resolution, patch: Patch) -> None:
    """Its number and its end are worked out here."""
    state, rounds = play.state, patch.hazard.rounds
    numbers = [each.number for each in state.board.patches] + [number for _, number in state.turn.hazards_met]
    patch = replace(patch, number=max(numbers, default=0) + 1)
    if rounds is not None:
        whose = patch.source or state.turn.creature
        is_yet_to_act = whose is None or whose in state.to_come
        patch = replace(patch, last_round=state.round + rounds - (1 if is_yet_to_act else 0), timed_by=whose)
    play.emit(PatchLaid(patch))


def clear(play: Resolution, areas: Sequence[Box]) -> None:
    for patch in play.state.board.patches:
        if cuts := [area for area in areas if patch.touches(area)]:
            left = boxes_of(square for square in patch.squares if not any(cut.holds(square) for cut in cuts))
            play.emit(PatchLaid(replace(patch, areas=left)) if left else PatchGone(patch.number))


def uncover(play: Resolution, box: Box) -> None:
    """Show the hidden hazards under a footprint."""
    for patch in play.state.board.patches:
        if patch.hidden and patch.touches(box):
            play.emit(PatchLaid(replace(patch, hidden=False)))


def meet(play: Resolution, name: str, patch: Patch) -> None:
    """A unit meets each patch once in a turn."""
    play.note(hazards_met=play.state.turn.hazards_met | {(name, patch.number)})
    play.emit(PatchMet(name, patch.hazard.name))


def delivery_of(patch: Patch) -> Delivery:
    hazard = patch.hazard
    return Delivery(
        hazard.payload, Rule.HAZARD, patch.source, hazard.name, patch.level, patch.needs_concentration
    )


def save_for(creature: Creature, patch: Patch) -> Check | None:
    return save_against(creature, patch.hazard.payload, Rule.HAZARD, level=patch.level)


def stops(creature: Creature, patch: Patch) -> float:
    """The chance that it floors or holds a creature that meets it, and so ends a walk."""
    payload, save = patch.hazard.payload, save_for(creature, patch)
    holds = payload.effect and payload.effect.conditions & (HELD | DEFENCELESS)
    if not ((holds or (payload.prone and not creature.is_prone)) and can_afflict(creature, payload)):
        return 0.0
    return failure(save)


def harmful_to(state: State, creature: Creature) -> list[Patch]:
    """Those that a creature has yet to meet in this turn, and that could do something to it."""
    if creature.at is None or creature.is_aloft:
        return []
    return [
        patch
        for patch in state.board.patches
        if patch.hazard.harms_walkers and (creature.name, patch.number) not in state.turn.hazards_met
    ]


def walked_into(state: State, walker: Creature, path: Iterable[Square]) -> Iterator[tuple[int, Patch]]:
    """Each harmful patch on a path, with the number of the step that first touches it."""
    waiting = harmful_to(state, walker)
    if not waiting:
        return
    for step, at in enumerate(path):
        for patch in [each for each in waiting if each.touches(footprint(at, walker.size))]:
            waiting.remove(patch)
            yield step, patch


def suffer(play: Resolution, name: str) -> None:
    """For a creature that has come onto its squares, or starts its turn there."""
    creature = play.state.creatures[name]
    if creature.at is None or creature.is_aloft:
        return
    uncover(play, creature.box)
    for patch in harmful_to(play.state, creature):
        creature = play.state.creatures[name]
        if patch.touches(creature.box) and can_be_hurt(creature):
            meet(play, name, patch)
            source = patch.source if patch.source in play.state.creatures else None
            harm = roll_harm(
                play, patch.hazard.payload.damage, Rule.HAZARD, source or name, patch.hazard.name
            )
            replace(delivery_of(patch), by=source).land(play, name, harm, save_for(creature, patch))


def catch_the_moved(play: Resolution) -> None:
    """Whoever has been pushed, thrown or set down in a hazard has entered it."""
    for name, was in play.start.creatures.items():
        now = play.state.creatures.get(name)
        if now and now.at and (now.at != was.at or was.is_aloft):
            suffer(play, name)
