"""Units without what changes from move to move, so that what is worked out for one serves many turns.

Only what is known not to matter is blanked. A field that is added to a unit counts until it is named here.
"""

from dataclasses import fields
from functools import lru_cache
from operator import attrgetter
from typing import Any

from game.bot.caches import Shared, by_identity, shared, shared_by_identity
from game.rules.combat.stations import is_armed
from game.rules.powers.vocabulary import ActiveEffect
from game.rules.space.grid import Facing
from game.rules.units.players import Style
from game.rules.units.stat_block import StatBlock
from game.rules.units.unit import Band, Creature, Machine, StationState, Unit
from game.rules.values import replacer

Outline = Shared[Unit]
"""A unit with no square, wounds or history. One that is down is still down."""

_DAMAGED = StationState(damaged=True)
_NOBODY = frozenset[str]()
_ANY_FACING, _ANY_BAND = Facing.E, Band.STOPPED


_BLANKS: dict[str, Any] = {
    "at": None,
    "initiative": None,
    "reacted": False,
    "player": None,
    "style": Style.BALANCED,
    "favours": (),
    "temp_hp": 0,
    "slots_spent": (),
    "uses_spent": (),
    "concentration": None,
    "readied": None,
    "death_passes": 0,
    "death_failures": 0,
}
_KEPT = [each.name for each in fields(Creature) if each.name not in (*_BLANKS, "stats", "hp", "effects")]
_kept_of = attrgetter(*_KEPT)


@lru_cache(maxsize=1 << 12)
def _creature(
    stats: Shared[StatBlock], is_up: bool, effects: tuple[ActiveEffect, ...], kept: tuple[Any, ...]
) -> Outline:
    """Every step and wound makes a new creature, so it is known again by its parts and is not built anew."""
    hp, others = stats.value.hp if is_up else 0, dict(zip(_KEPT, kept, strict=True))
    return shared(Creature(stats=stats.value, hp=hp, effects=effects, **_BLANKS, **others))


@by_identity(2048)
def outline(unit: Unit) -> Outline:
    if isinstance(unit, Creature):
        effects = _timeless(unit) if unit.effects else ()
        return _creature(shared_by_identity(unit.stats), unit.hp > 0, effects, _kept_of(unit))
    design = shared_by_identity(unit.design).value
    return shared(
        replacer(Machine)(
            unit,
            design=design,
            hp=design.hp if unit.hp else 0,
            sides=unit.sides[-1:],
            stations=_silent(unit) if unit.stations else {},
            at=(0, 0),
            facing=_ANY_FACING,
            band=_ANY_BAND,
            wreck_points=0,
            overloaded=False,
            fuel=None,
            helm_round=0,
            moved_round=0,
            is_under_way=False,
            out_of_action_for=_NOBODY,
            heave_round=0,
            heaves=0,
            favours=(),
            effects=_timeless(unit) if unit.effects else (),
        )
    )


def _timeless(unit: Unit) -> tuple[ActiveEffect, ...]:
    """Its effects, without who gave them or when they end."""
    effects = {each.effect.id: each.effect for each in unit.effects}
    return tuple(ActiveEffect(effects[id]) for id in sorted(effects))


def _silent(machine: Machine) -> dict[str, StationState]:
    """A weapon that cannot fire, for whatever reason, is a damaged one."""
    guns = [station.id for station in machine.design.stations if station.weapon]
    return {gun: _DAMAGED for gun in guns if not is_armed(machine, gun)}
