"""The steps between format versions. They know files as plain data, and no class or rule that may change."""

from collections.abc import Callable
from functools import partial
from typing import Any

Document = dict[str, Any]


def save_to_2(save: Document) -> Document:
    """Version 2 says whether a machine is under way, and whether a result came at a round's end.

    It lays out a weapon's area and a spell's alike.
    """
    start = _changed(save.get("start"), machines=_each(_unit_to_2), creatures=_each(_unit_to_2))
    return save | {"start": start} | {key: _each(_move_to_2)(save.get(key)) for key in ("moves", "undone")}


def fleet_to_2(fleet: Document) -> Document:
    """Its machines and parts are laid out as a save's."""
    return dict(_changed(fleet, machines=_each(_unit_to_2), parts=_each(_component_to_2)))


def fleet_to_party(fleet: Document) -> Document:
    """Version 3 is a party. The one fleet becomes the party of that name, with no characters yet."""
    return {"name": "Fleet", "creatures": []} | fleet


def _unit_to_2(unit: Any) -> Any:
    match unit:
        case {"design": {"kind": "vehicle", "provisional": [*provisional]} as design}:
            unit = unit | {"design": design | {"hatch_dc": 20, "provisional": [*provisional, "hatch_dc"]}}
    match unit:
        case {"helm_round": int(helm_round), "moved_round": int(moved_round)} if helm_round:
            unit = unit | {"is_under_way": moved_round == helm_round}
    return _changed(unit, design=_numbers_to_2, stats=_numbers_to_2)


def _numbers_to_2(numbers: Any) -> Any:
    """A design or a stat block."""
    return _changed(
        numbers, stations=_each(_station_to_2), components=_each(_component_to_2), attacks=_each(_weapon_to_2)
    )


def _component_to_2(component: Any) -> Any:
    return _changed(component, station=_station_to_2)


def _station_to_2(station: Any) -> Any:
    return _changed(station, weapon=_weapon_to_2)


def _weapon_to_2(weapon: Any) -> Any:
    match weapon:
        case {"area": {"shape": str(shape), "dc": dc, **size}}:
            shape = {"burst": "sphere", "square": "cube"}.get(shape, shape)
            return weapon | {"area": {"shape": shape, **size}, "area_dc": dc}
    return weapon


def _spell_to_2(spell: Any) -> Any:
    match spell:
        case {"target": {"form": shape, "feet": feet, **place}}:
            return spell | {"target": {"area": {"shape": shape, "feet": feet}, **place}}
    return spell


def _move_to_2(move: Any) -> Any:
    def command_to_2(command: Any) -> Any:
        add_to_2 = partial(_changed, numbers=_numbers_to_2)
        return _changed(command, GmDamage=_spell_to_2, GmHeal=_spell_to_2, GmAdd=add_to_2)

    def event_to_2(event: Any) -> Any:
        match event:
            case {"Arrived": arrived}:
                return event | {"Arrived": _changed(arrived, newcomer=_unit_to_2)}
            case {"TakenBack": taken_back}:
                return event | {"TakenBack": _changed(taken_back, units=_each(_unit_to_2))}
            case {"GameEnded": {"result": {"ending": ending}} as ended}:
                return event | {"GameEnded": ended | {"at_round_end": _came_at_round_end(ending, move)}}
        return event

    return _changed(move, command=command_to_2, events=_each(event_to_2))


def _came_at_round_end(ending: object, move: Document) -> bool:
    """A tie did if it came as a turn was passed on, and not from the Spikes that cut as a turn ends."""
    if ending != "tie":
        return ending in ("lead", "survive", "round-limit")
    is_hurt = any(isinstance(event, dict) and "Hurt" in event for event in move["events"])
    match move.get("command"):
        case {"End": _} | {"GmRemove": _} | {"GmReroll": _} | {"GmAdjust": _}:
            return not is_hurt
    return False


def _changed(table: Any, **changes: Callable[[Any], Any]) -> Any:
    """A table with a change to each of some keys that it has."""
    if not isinstance(table, dict):
        return table
    return table | {key: change(table[key]) for key, change in changes.items() if key in table}


def _each(change: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """A change to every item of a list, or to every value of a table."""

    def change_all(items: Any) -> Any:
        if isinstance(items, dict):
            return {key: change(item) for key, item in items.items()}
        return [change(item) for item in items] if isinstance(items, list) else items

    return change_all
