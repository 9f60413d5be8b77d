"""What a choice would do, shown before it is made."""

from dataclasses import dataclass, replace

from game.match.match import Choice
from game.rules import referee
from game.rules.commands import End, Steer
from game.rules.driving.helm import Spent
from game.rules.referee import Rehearsal
from game.rules.refusal import Refusal
from game.rules.state import State
from game.words.card import Card
from game.words.odds import describe
from game.words.refusals import notice_of


@dataclass(frozen=True, slots=True, eq=False)
class Preview:
    card: Card
    spent: Spent
    """What will have been spent, if all goes well."""
    rolls_dice: bool = False


def preview(state: State, choice: Choice) -> Preview:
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
        card = describe(tried[-1].after if tried else state, choice[len(tried)])
        return Preview(replace(card, refusal=card.refusal or refused), spent)
    shown = (rolling or [each for each in tried if isinstance(each.command, Steer)] or tried)[-1]
    return Preview(describe(shown.before, shown.command), spent, bool(rolling))
