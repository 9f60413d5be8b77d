"""The malfunction table, and putting each malfunction on a vehicle and taking it off."""

from game.rules.events import Fixed, Malfunctioned, Rule, RupturesChanged, StationChanged
from game.rules.resolution import Resolution
from game.rules.rolls.dice import Roll
from game.rules.units.stats import Ability, Condition
from game.rules.units.unit import Machine
from game.rules.values import replace

TABLE = (
    *[Condition.ENGINE_TROUBLE],
    *[Condition.STEERING_LOCKED] * 3,
    *[Condition.DAMAGED_WEAPON] * 2,
    *[Condition.BLOWN_CONSOLE],
    *[Condition.RUPTURED_ARMOR] * 4,
    *[Condition.OVERTURNED],
)
"""By the face of a d12. The last is Rolled, which has no fix."""

ROLLED = TABLE.count(Condition.OVERTURNED) / len(TABLE)
"""The chance that a malfunction overturns the vehicle."""
RUPTURED = TABLE.count(Condition.RUPTURED_ARMOR) / len(TABLE)

FIXES = {
    Condition.ENGINE_TROUBLE: (15, Ability.DEX),
    Condition.STEERING_LOCKED: (15, Ability.STR),
    Condition.DAMAGED_WEAPON: (15, Ability.WIS),
    Condition.BLOWN_CONSOLE: (20, Ability.INT),
    Condition.RUPTURED_ARMOR: (20, Ability.STR),
}


def inflict(play: Resolution, name: str, malfunction: Condition) -> None:
    """Any malfunction but Rolled. One that finds nothing to spoil is not rolled again."""
    vehicle = play.state.machines[name]
    if malfunction is Condition.RUPTURED_ARMOR:
        play.emit(Malfunctioned(name, malfunction, vehicle.damage_threshold > 0))
        if vehicle.damage_threshold:
            play.emit(RupturesChanged(name, vehicle.ruptures + 1))
    elif malfunction is Condition.DAMAGED_WEAPON:
        _damage_weapon(play, vehicle)
    else:
        play.emit(Malfunctioned(name, malfunction, malfunction not in vehicle.conditions))
        play.set_condition(name, malfunction)


def mend(play: Resolution, name: str, malfunction: Condition, place: str) -> None:
    """Take one of a malfunction off. Of damaged weapons, the one at the fixer's place comes first."""
    vehicle = play.state.machines[name]
    play.emit(Fixed(name, malfunction))
    if malfunction is Condition.RUPTURED_ARMOR:
        play.emit(RupturesChanged(name, vehicle.ruptures - 1))
    elif malfunction is Condition.DAMAGED_WEAPON:
        damaged = [station for station, now in vehicle.stations.items() if now.damaged]
        station = place if place in damaged else damaged[0]
        play.emit(StationChanged(name, station, replace(vehicle.stations[station], damaged=False)))
    else:
        play.set_condition(name, malfunction, on=False)


def damageable(vehicle: Machine) -> dict[str, str]:
    """The stations that Damaged Weapon could strike: their names by id."""
    return {
        station.id: station.name
        for station in vehicle.design.stations
        if station.weapon and not station.weapon.resilient and not vehicle.station_state(station.id).damaged
    }


def _damage_weapon(play: Resolution, vehicle: Machine) -> None:
    name, working = vehicle.name, damageable(vehicle)
    if not working:
        play.emit(Malfunctioned(name, Condition.DAMAGED_WEAPON, False))
        return
    station = play.choose(Roll.WEAPON, Rule.DAMAGED_WEAPON, name, working)
    play.emit(Malfunctioned(name, Condition.DAMAGED_WEAPON, True, working[station]))
    play.emit(StationChanged(name, station, replace(vehicle.station_state(station), damaged=True)))
