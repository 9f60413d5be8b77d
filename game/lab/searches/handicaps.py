"""Ways to change the opposition by an amount: its start, its skill and its hit points."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from game import limits
from game.lab.searches.forces import Change, Foes
from game.rules.commands import GmAdd, GmCommand
from game.rules.space.footing import Going
from game.rules.space.free_spaces import is_free
from game.rules.space.grid import FACINGS, SQUARE_FEET, Box, Facing, Square, footprint
from game.rules.state import State
from game.rules.units.designs import Kind
from game.rules.units.stat_block import StatBlock
from game.rules.units.unit import Creature, Machine, Unit
from game.words.text import listed, signed

Changed = tuple[State, list[Change]]

_BERTH = 20
"""The feet that a unit is kept from whatever it is moved towards."""


def with_head_start(state: State, foes: Foes, feet: int) -> Changed:
    """Each goes on by so many feet of open ground, or back. An emplacement or an ambush stays where it is."""
    state, changes = state.copy(), []
    movers = [unit for unit in foes.bodies(state) if not unit.hidden and _can_move(unit)]
    aims = {unit.name: aim for unit in movers if (aim := _aim(state, foes, unit))}

    def lead(unit: Unit) -> int:
        _, box, is_fleeing = aims[unit.name]
        return unit.box.steps_to(box) * (-feet if is_fleeing else feet)

    # Whoever is in front goes first, to leave room.
    for unit in sorted((unit for unit in movers if unit.name in aims), key=lead):
        name, box, is_fleeing = aims[unit.name]
        is_closing = (feet > 0) != is_fleeing
        way = islice(_way(state, unit, box, is_closing, is_backing=feet < 0), abs(feet) // SQUARE_FEET)
        for squares, (at, facing) in reversed(list(enumerate(way, 1))):
            if is_free(state, unit, at) and not _is_on_hazard(state, footprint(at, unit.size)):
                if isinstance(unit, Machine):
                    state.machines[unit.name] = replace(unit, at=at, facing=facing)
                else:
                    state.creatures[unit.name] = replace(unit, at=at)
                where = f"{'nearer to' if is_closing else 'farther from'} {name}"
                changes.append(Change("Started", f"{unit.name} {squares * SQUARE_FEET} ft {where}"))
                break
    return state, changes


def with_skill(state: State, foes: Foes, points: int) -> Changed:
    """The proficiency bonus is what counts at a helm and at a mounted weapon."""

    def moved(number: int, least: int) -> int:
        return min(max(number + points, least), limits.BONUS)

    def skilled(stats: StatBlock) -> StatBlock:
        attacks = (
            each if each.adds_proficiency else replace(each, bonus=moved(each.bonus, -limits.BONUS))
            for each in stats.attacks
        )
        return replace(
            stats,
            ac=moved(stats.ac, 0),
            proficiency_bonus=moved(stats.proficiency_bonus, 0),
            attacks=tuple(attacks),
            spell_dc=stats.spell_dc and moved(stats.spell_dc, 1),
            spell_attack=None if stats.spell_attack is None else moved(stats.spell_attack, -limits.BONUS),
        )

    floor = ", which stops at 0" if points < -2 else ""
    what = f"{signed(points)} to hit, to AC and to its proficiency bonus{floor}"
    return _restatted(state, foes, skilled), [Change(f"Gave each creature of {listed(foes.sides)}", what)]


def with_hit_points(state: State, foes: Foes, percent: int) -> Changed:
    """Of its creatures."""
    state = _restatted(state, foes, lambda stats: replace(stats, hp=_scaled(stats.hp, percent)))
    deed = f"{'Raised' if percent > 0 else 'Cut'} the hit points of each creature of {listed(foes.sides)}"
    return state, [Change(deed, f"by {abs(percent)}%")]


def with_repair(state: State, foes: Foes, percent: int) -> Changed:
    """Its machines start more damaged or less. What they are built to take stays the rulebook's."""
    state, changes = state.copy(), []
    for machine in foes.machines(state):
        hp = min(_scaled(machine.hp, percent), machine.max_hp)
        if hp != machine.hp:
            state.machines[machine.name] = replace(machine, hp=hp)
            changes.append(Change("Left", f"{machine.name} with {hp} of its {machine.max_hp} hit points"))
    return state, changes


def _scaled(hp: int, percent: int) -> int:
    return min(max(1, round(hp * (100 + percent) / 100)), limits.NUMBER)


def _restatted(state: State, foes: Foes, change: Callable[[StatBlock], StatBlock]) -> State:
    """Reinforcements change too, and the wounded stay as wounded in proportion."""

    def present(creature: Creature) -> Creature:
        if creature.side not in foes.sides:
            return creature
        stats = change(creature.stats)
        return replace(creature, stats=stats, hp=-(-creature.hp * stats.hp // creature.max_hp))

    def coming(ruling: GmCommand) -> GmCommand:
        if isinstance(ruling, GmAdd) and ruling.side in foes.sides and isinstance(ruling.numbers, StatBlock):
            return replace(ruling, numbers=change(ruling.numbers))
        return ruling

    creatures = {name: present(each) for name, each in state.creatures.items()}
    triggers = tuple(replace(each, rulings=tuple(map(coming, each.rulings))) for each in state.triggers)
    return replace(state, creatures=creatures, triggers=triggers)


def _can_move(unit: Unit) -> bool:
    return unit.design.kind is not Kind.SIEGE_WEAPON if isinstance(unit, Machine) else unit.speed > 0


def _aim(state: State, foes: Foes, unit: Unit) -> tuple[str, Box, bool] | None:
    """The name and the place of its goal or its nearest enemy, and whether it would rather get away."""
    side = state.side(unit.side)
    if side and side.goal.reach and isinstance(unit, Machine):
        return f"the zone {side.goal.reach}", state.board.zones[side.goal.reach], False
    enemies = [state.body(each) for each in state.creatures.values() if each.side not in (None, *foes.sides)]
    nearest = min(enemies, key=lambda enemy: enemy.box.steps_to(unit.box), default=None)
    return (nearest.name, nearest.box, bool(side and side.goal.lead)) if nearest else None


def _way(
    state: State, unit: Unit, box: Box, is_closing: bool, is_backing: bool
) -> Iterator[tuple[Square, Facing]]:
    """Square after square towards a box or away from it, as straight as may be, with the facing at each."""
    # The computer is slow to import, and a window that only asks for a tuning never needs it.
    from game.bot.tables.ground import distances, ground_of

    ground, at = ground_of(state, unit), (unit.box.x, unit.box.y)
    feet, reverse = distances(ground, box), 180 if is_backing else 0
    heading = unit.facing.turned(reverse) if isinstance(unit, Machine) else Facing.E

    def gains(way: Facing) -> bool:
        if ground.footing.step(at, way) > Going.DIFFICULT:
            return False
        here, there = (feet[ground.spot(at) + offset] for offset in (0, ground.offsets[way]))
        return bool(_BERTH <= there < here if is_closing else there > here)

    def awkwardness(way: Facing) -> int:
        return abs(heading.degrees_to(way)) if isinstance(unit, Machine) else sum(map(abs, way.step))

    while ways := [way for way in FACINGS if gains(way)]:
        heading = min(ways, key=awkwardness)
        at = at[0] + heading.step[0], at[1] + heading.step[1]
        yield at, heading.turned(reverse)


def _is_on_hazard(state: State, box: Box) -> bool:
    return any(box.overlaps(area) for patch in state.board.patches for area in patch.areas)
