"""What a choice would do, shown before it is made."""

from dataclasses import dataclass, replace

from game.match.match import Choice
from game.rules import referee
from game.rules.commands import End, Steer
from game.rules.driving.course import Course
from game.rules.driving.helm import Spent
from game.rules.driving.helm_moves import DrivePlan
from game.rules.referee import Rehearsal
from game.rules.refusal import Refusal
from game.rules.state import State
from game.words.card import Card, Section, mishap_bar
from game.words.knowing import Knows
from game.words.odds import describe
from game.words.refusals import notice_of
from game.words.text import Tone, line
from game.words.titles import title


@dataclass(frozen=True, slots=True, eq=False)
class Preview:
    card: Card
    spent: Spent
    """What will have been spent, if all goes well."""
    rolls_dice: bool = False


def preview(state: State, knows: Knows, choice: Choice) -> Preview:
    """The card is for the move that rolls dice, or else for the turn, or else for the last move."""
    tried: list[Rehearsal] = []
    refused = None
    try:
        for rehearsal in referee.rehearse(state, choice):
            tried.append(rehearsal)
    except Refusal as refusal:
        refused = notice_of(refusal)
    spending = [each.after.turn.spent for each in tried if not isinstance(each.command, End)]
    spent = spending[-1] if spending else state.turn.spent
    rolling = [each for each in tried if each.plan.odds(each.before).rolls_dice]
    if refused and not rolling:
        card = describe(tried[-1].after if tried else state, choice[len(tried)], knows)
        return Preview(replace(card, refusal=card.refusal or refused), spent)
    shown = (rolling or [each for each in tried if isinstance(each.command, Steer)] or tried)[-1]
    card = describe(shown.before, shown.command, knows)
    for each in rolling[:-1]:
        if isinstance(each.command, Steer) or _may_slip(each):
            bar = mishap_bar(each.plan.odds(each.before).mishaps)
            card.sections.insert(0, Section(rows=[("First", title(each.before, each.command))], bar=bar))
    if choice == (End(),) and (feet := unused_feet(state)):
        card.notes.append(line(f"The {feet} ft still open after the turn are lost.", tone=Tone.WARNING))
    return Preview(card, spent, bool(rolling))


def _may_slip(tried: Rehearsal) -> bool:
    return isinstance(tried.plan, DrivePlan) and tried.plan.course.machine.is_rig and bool(tried.plan.slips)


def unused_feet(state: State) -> int:
    """How far a rig that has turned could still drive without paying more."""
    spent, actor = state.turn.spent, state.actor
    try:
        course = Course(state, actor) if actor and spent.turned and spent.feet else None
    except Refusal:
        return 0
    if course is None or not course.machine.is_rig:
        return 0
    lane = course.lane()
    return max((lane.feet(each) for each in lane.strides if each.spent.band is spent.band), default=0)
