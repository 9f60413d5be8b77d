"""What `--json` prints."""

from collections.abc import Iterable, Sequence

from game.files.move_writing import write_move
from game.files.schema.spelling import id_of
from game.rules.danger.rams import RamThreat
from game.rules.danger.shots import ShotThreat
from game.rules.driving.mishaps import in_turn, mishap_odds
from game.rules.events import Mishap, Rolled
from game.rules.game import Move
from game.rules.powers.reserves import slots_left
from game.rules.powers.vocabulary import Readied
from game.rules.road.knowledge import is_unseen
from game.rules.rolls.checks import Check
from game.rules.rolls.dice import Roll
from game.rules.rolls.odds import Odds
from game.rules.space.cover import place_cover
from game.rules.state import DRAW, State
from game.rules.units.designs import CLINGING
from game.rules.units.stats import Ability
from game.rules.units.unit import Creature, Machine, Unit
from game.words.knowing import Knows, knows_all
from game.words.rolls import has_own_dc

Report = dict[str, object]

_PLAIN_TO_SEE = (
    "at",
    "side",
    "conditions",
    "effects",
    "facing",
    "band",
    "wreck_points",
    "initiative",
    "aboard",
    "station",
    "cover",
)


def run_report(state: State, moves: Iterable[Move], knows: Knows = knows_all) -> Report:
    """How a game stands, and every roll of the moves given. What the reader may not know is None."""
    sides = {unit.name: unit.side for unit in state.units}
    is_all_known = all(map(knows, sides.values()))
    rolls = (event for move in moves for event in move.events if isinstance(event, Rolled))
    return {
        "round": state.round,
        "turn": state.turn.creature,
        "winner": state.result and (state.result.winner or DRAW),
        "units": {unit.name: _unit(state, unit) | _blanks(state, unit, knows) for unit in state.units},
        "rolls": [
            roll_report(each) | ({} if is_all_known else _roll_blanks(each, knows(sides.get(each.by))))
            for each in rolls
        ],
    }


def _blanks(state: State, unit: Unit, knows: Knows) -> Report:
    if knows(unit.side):
        return {}
    is_placed = isinstance(unit, Machine) or not is_unseen(unit, ())
    return {
        key: None for key in _unit(state, unit) if key not in _PLAIN_TO_SEE or (key == "at" and not is_placed)
    }


def _roll_blanks(rolled: Rolled, is_own: bool) -> Report:
    if is_own:
        return {} if has_own_dc(rolled.roll, rolled.rule) else {"dc": None}
    return dict.fromkeys(
        ("modifier", "dc") if rolled.passed is not None else ("modifier", "dc", "dice", "natural")
    )


def odds_report(odds: Odds) -> Report:
    return {
        "mishap": {id_of(mishap): odds.mishaps[mishap] for mishap in Mishap},
        "damage": odds.damage,
        "success": odds.success,
    }


def own_odds_report(checks: Iterable[Check]) -> Report:
    """For one who may not know the numbers that the damage and the success depend on."""
    mishaps = in_turn([mishap_odds(each) for each in checks if each.roll is Roll.CONTROL])
    return {"mishap": {id_of(mishap): mishaps[mishap] for mishap in Mishap}, "damage": None, "success": None}


def danger_report(
    rams: Iterable[RamThreat],
    shots: Sequence[ShotThreat],
    waiting: Iterable[tuple[Creature, Readied]],
    with_chances: bool = True,
) -> Report:
    ram_blanks = {} if with_chances else dict.fromkeys(("reaches", "overturns", "downs", "damage"))
    shot_blanks = {} if with_chances else dict.fromkeys(("hits", "downs", "damage"))
    return {
        "readied": [{"by": foe.name, "at": readied.target, "feet": readied.feet} for foe, readied in waiting],
        "rams": {ram.machine: _ram(ram) | ram_blanks for ram in rams},
        "shots": [_shot(shot) | shot_blanks for shot in shots if shot.driver is None],
        "shots_after_a_drive": [
            _shot(shot) | shot_blanks | {"driver": shot.driver} for shot in shots if shot.driver
        ],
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
    loose_place = CLINGING if creature.place == CLINGING else None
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
        "station": station.kind if station else loose_place,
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
