"""A move's card for one who may not know the enemy's numbers: the odds of its own side's checks alone."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from game.rules import referee
from game.rules.commands import Command
from game.rules.driving.mishaps import mishap_odds
from game.rules.refusal import Refusal
from game.rules.resolution import Plan
from game.rules.rolls.checks import Check
from game.rules.rolls.dice import Roll
from game.rules.rolls.odds import Odds, chance
from game.rules.space.walking import WalkPlan
from game.rules.state import State
from game.words import rulings
from game.words.card import Card, Section, Slice, mishap_bar
from game.words.discretion import is_a_strangers
from game.words.knowing import Knows
from game.words.rolls import formula, has_own_dc
from game.words.text import Tone, sentence
from game.words.titles import title


def own_checks(state: State, odds: Odds, knows: Knows) -> Iterator[Check]:
    return (
        each for each in odds.checks if has_own_dc(each.roll, each.rule) and knows(state.unit(each.by).side)
    )


def is_all_own(state: State, odds: Odds, knows: Knows) -> bool:
    """Whether no part of some odds depends on a stranger's numbers."""
    has_own_stakes = all(knows(state.unit(each.unit).side) for each in odds.stakes)
    return has_own_stakes and tuple(own_checks(state, odds, knows)) == odds.checks


def meets_a_strangers_hazard(state: State, plan: Plan, knows: Knows) -> bool:
    """If so, a walker's odds depend on that stranger's DC."""
    patches = plan.patches(state) if isinstance(plan, WalkPlan) else []
    return any(is_a_strangers(state, each, knows) for each in patches)


def is_open(state: State, odds: Odds, knows: Knows) -> bool:
    """Whether a reader may be told some odds in full."""
    return all(knows(unit.side) for unit in state.units) or is_all_own(state, odds, knows)


def own_checks_card(state: State, choice: Iterable[Command], knows: Knows) -> Card | None:
    """None if there are no such checks."""
    card = Card("")
    with suppress(Refusal):
        for tried in referee.rehearse(state, choice):
            for check in own_checks(tried.before, tried.plan.odds(tried.before), knows):
                card.title = title(tried.before, tried.command)
                card.sections.append(_section(check))
    return card if card.sections else None


def _section(check: Check) -> Section:
    passes = chance(check)
    bar = [Slice("Passes", passes, Tone.GOOD), Slice("Fails", 1 - passes, Tone.BAD, hatch=2)]
    if check.roll is Roll.CONTROL:
        bar = mishap_bar(mishap_odds(check))
    return Section(rows=[(sentence(rulings.ROLLS[check.roll]), formula(check))], bar=bar)
