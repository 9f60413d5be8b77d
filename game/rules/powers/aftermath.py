"""What follows from any move, whatever it was: concentration and holds that fail, and fliers that fall."""

from game.rules.combat.damage import hurt, knock_prone
from game.rules.combat.hits import can_be_hurt
from game.rules.events import PatchGone, Placed, ReadiedChanged, Rule
from game.rules.powers.effects import end_concentration, holds_a_spell, lapse_on
from game.rules.powers.vocabulary import Lapse
from game.rules.resolution import Resolution
from game.rules.rolls.dice import Dice, Roll
from game.rules.space.free_spaces import nearest_ground
from game.rules.state import State
from game.rules.units.stats import DamageType
from game.rules.units.unit import Creature, Unit

FALL_DICE = Dice(3, 6)


def see_to_aftermath(play: Resolution) -> None:
    state, before = play.state, play.settled.creatures
    # This follows every move, and in most games finds nothing, so each loop is a bare one.
    for creature in state.creatures.values():
        if creature.concentration or creature.readied:
            _keep_up(play, creature)
    for patch in state.board.patches:
        if patch.needs_concentration and patch.source not in state.creatures:
            play.emit(PatchGone(patch.number))
    for units in (state.machines, state.creatures):
        for unit in units.values():
            if unit.effects:
                _let_go(play, unit)
    fallen = []
    for name, was in before.items():
        if (was.stats.fly or was.effects) and was.is_aloft:
            now = state.creatures.get(name)
            if now and now.at and not now.is_aloft:
                fallen.append(name)
    if fallen:
        play.settled = state.copy()
        for name in fallen:
            _fall(play, name)
        see_to_aftermath(play)


def _keep_up(play: Resolution, creature: Creature) -> None:
    state = play.state
    if creature.is_incapacitated or not (holds_a_spell(creature) or _sustains(state, creature.name)):
        end_concentration(play, creature.name)
    if creature.is_incapacitated and state.creatures[creature.name].readied:
        play.emit(ReadiedChanged(creature.name, None))


def _sustains(state: State, name: str) -> bool:
    effects = [each for unit in state.units for each in unit.effects]
    return any(each.needs_concentration and each.source == name for each in effects) or any(
        each.needs_concentration and each.source == name for each in state.board.patches
    )


def _let_go(play: Resolution, unit: Unit) -> None:
    state = play.state
    for active in unit.effects:
        source = state.creatures.get(active.source or "")
        if active.needs_concentration and not (source and source.concentration):
            play.end_effect(unit.name, active, Lapse.CONCENTRATION)
        elif active.effect.holds and (
            not source or source.is_incapacitated or state.distance(source, unit) > active.reach
        ):
            play.end_effect(unit.name, active, Lapse.LET_GO)
    if not unit.hp:
        lapse_on(play, unit.name, Lapse.DOWNED)


def _fall(play: Resolution, name: str) -> None:
    play.emit(Placed(name, nearest_ground(play.state, play.state.creatures[name]), Rule.FALL))
    knock_prone(play, name)
    if can_be_hurt(play.state.creatures[name]):
        hurt(play, name, play.roll(Roll.CRASH, Rule.FALL, name, FALL_DICE), DamageType.BLUDGEONING, Rule.FALL)
