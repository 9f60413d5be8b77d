"""The tally of a creature that makes death saves."""

from game.rules.events import DeathSavesChanged, Rule
from game.rules.resolution import Resolution
from game.rules.rolls.checks import Check, boosts_of, modified
from game.rules.rolls.dice import Roll
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature

DEATH_SAVE_DC = 10
DEATH_SAVES = 3
"""So many passes make it stable, and so many failures kill it."""


def death_save(creature: Creature) -> Check:
    check = Check(Roll.DEATH, Rule.DEATH, creature.name, creature.stats.save_bonus, DEATH_SAVE_DC)
    return modified(creature, check, False, False, boosts_of(creature, Roll.SAVE, None, ()))


def kills_outright(creature: Creature, damage: int) -> bool:
    return damage - creature.hp >= creature.max_hp


def suffer(play: Resolution, before: Creature, damage: int, is_critical: bool) -> None:
    """Damage that leaves a creature at 0 HP."""
    if kills_outright(before, damage):
        _die(play, before.name)
    elif before.is_down:
        play.set_condition(before.name, Condition.STABLE, on=False)
        tally(play, before.name, failures=2 if is_critical else 1)


def tally(play: Resolution, name: str, passes: int = 0, failures: int = 0) -> None:
    creature = play.state.creatures[name]
    passes, failures = creature.death_passes + passes, min(DEATH_SAVES, creature.death_failures + failures)
    play.emit(DeathSavesChanged(name, passes, failures))
    if failures == DEATH_SAVES:
        _die(play, name)
    elif passes == DEATH_SAVES:
        stabilise(play, name)


def stabilise(play: Resolution, name: str) -> None:
    if play.state.creatures[name].is_dying:
        clear_tally(play, name)
        play.set_condition(name, Condition.STABLE)


def clear_tally(play: Resolution, name: str) -> None:
    creature = play.state.creatures[name]
    if creature.death_passes or creature.death_failures:
        play.emit(DeathSavesChanged(name, 0, 0))


def _die(play: Resolution, name: str) -> None:
    play.set_condition(name, Condition.STABLE, on=False)
    play.set_condition(name, Condition.DEAD)
