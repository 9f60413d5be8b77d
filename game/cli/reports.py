"""What `--json` prints."""

from collections.abc import Iterable, Sequence

from game.files.move_writing import write_move
from game.files.schema.spelling import id_of
from game.rules.danger.rams import RamThreat
from game.rules.danger.shots import ShotThreat
from game.rules.events import Mishap, Rolled
from game.rules.game import Move
from game.rules.powers.reserves import slots_left
from game.rules.powers.vocabulary import Readied
from game.rules.rolls.odds import Odds
from game.rules.space.cover import place_cover
from game.rules.state import DRAW, State
from game.rules.units.designs import CLINGING
from game.rules.units.stats import Ability
from game.rules.units.unit import Creature, Machine, Unit

Report = dict[str, object]


def run_report(state: State, moves: Iterable[Move]) -> Report:
    """How a game stands, and every roll of the moves given."""
    return {
        "round": state.round,
        "turn": state.turn.creature,
        "winner": state.result and (state.result.winner or DRAW),
        "units": {unit.name: _unit(state, unit) for unit in state.units},
        "rolls": [roll_report(event) for move in moves for event in move.events if isinstance(event, Rolled)],
    }


def odds_report(odds: Odds) -> Report:
    return {
        "mishap": {id_of(mishap): odds.mishaps[mishap] for mishap in Mishap},
        "damage": odds.damage,
        "success": odds.success,
    }


def danger_report(
    rams: Iterable[RamThreat], shots: Sequence[ShotThreat], waiting: Iterable[tuple[Creature, Readied]]
) -> Report:
    return {
        "readied": [{"by": foe.name, "at": readied.target, "feet": readied.feet} for foe, readied in waiting],
        "rams": {ram.machine: _ram(ram) for ram in rams},
        "shots": [_shot(shot) for shot in shots if shot.driver is None],
        "shots_after_a_drive": [_shot(shot) | {"driver": shot.driver} for shot in shots if shot.driver],
    }


def _ram(ram: RamThreat) -> Report:
    return {
        "reaches": ram.line.reaches,
        "dice": sum(dice.count for dice in ram.stake.dice),
        "overturns": ram.stake.overturned,
        "downs": ram.stake.felled,
        "damage": ram.stake.damage,
        "driver": ram.driver,
        "moves": [write_move(command) for command in ram.line.commands],
    }


def _shot(shot: ShotThreat) -> Report:
    return {
        "by": shot.shooter,
        "at": shot.target,
        "hits": shot.hits,
        "downs": shot.downs,
        "damage": shot.damage,
        "weapon": shot.weapon.name,
        "from": shot.at,
        "moves": [write_move(command) for command in shot.commands],
    }


def _unit(state: State, unit: Unit) -> Report:
    return {
        "at": unit.at,
        "side": unit.side,
        "hp": unit.hp,
        "max_hp": unit.max_hp,
        "ac": unit.ac,
        **(_machine(unit) if isinstance(unit, Machine) else _creature(state, unit)),
        "conditions": state.conditions(unit),
        "effects": list(dict.fromkeys(each.effect.id for each in unit.effects)),
    }


def _machine(machine: Machine) -> Report:
    return {
        "facing": machine.facing.name,
        "speed": machine.design.speed,
        "damage_threshold": machine.damage_threshold,
        "band": int(machine.band),
        "wreck_points": machine.wreck_points,
        "fuel": machine.fuel,
    }


def _creature(state: State, creature: Creature) -> Report:
    ride, stats = state.ride(creature), creature.stats
    station = ride.design.station(creature.place) if ride else None
    return {
        "speed": creature.paced(stats.speed),
        "fly": creature.fly and creature.paced(creature.fly),
        "abilities": {ability: stats.abilities.score(ability) for ability in Ability},
        "proficiency_bonus": stats.proficiency_bonus,
        "temp_hp": creature.temp_hp,
        "spell_dc": stats.casting_dc if stats.is_a_caster else None,
        "slots": slots_left(creature),
        "concentration": creature.concentration,
        "death_saves": [creature.death_passes, creature.death_failures] if creature.is_dying else None,
        "initiative": creature.initiative,
        "aboard": creature.aboard,
        "station": station.kind if station else CLINGING if creature.place == CLINGING else None,
        "cover": id_of(place_cover(state, creature)),
    }


def roll_report(rolled: Rolled) -> Report:
    return {
        "name": rolled.roll,
        "by": rolled.by,
        "dice": str(rolled.dice.bare),
        "natural": rolled.natural,
        "modifier": rolled.dice.bonus,
        "dc": rolled.dc,
        "edge": rolled.edge,
    }
