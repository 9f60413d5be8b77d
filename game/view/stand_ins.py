"""Strangers with made-up numbers, for working out a danger that must not tell their own."""

from game.match.seats import Seat
from game.rules.rolls.dice import Dice
from game.rules.state import State
from game.rules.units.stat_block import StatBlock
from game.rules.units.stats import Abilities
from game.rules.units.unit import Creature
from game.rules.values import replace

_HP, _AC, _BONUS, _DC, _DAMAGE = 20, 12, 4, 13, Dice(1, 8)


def with_stand_ins(state: State, seat: Seat) -> State:
    """Speed, reach and range are kept. Which threat comes first then says nothing of who hits hardest."""
    strangers = {name: _stand_in(each) for name, each in state.creatures.items() if not seat.knows(each.side)}
    if not strangers:
        return state
    changed = state.copy()
    changed.creatures |= strangers
    return changed


def _stand_in(creature: Creature) -> Creature:
    return replace(creature, stats=_plain(creature.stats), hp=_HP if creature.hp else 0, temp_hp=0)


def _plain(stats: StatBlock) -> StatBlock:
    return replace(
        stats,
        ac=_AC,
        hp=_HP,
        abilities=Abilities(),
        proficiency_bonus=2,
        skills=(),
        save_bonus=0,
        attacks=tuple(replace(each, bonus=_BONUS, damage=_DAMAGE) for each in stats.attacks),
        spell_dc=_DC,
        spell_attack=_BONUS,
        spell_modifier=0,
    )
