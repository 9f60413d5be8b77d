"""The steps between format versions. They know files as plain data, and no class or rule that may change."""

from collections.abc import Callable
from typing import Any

Document = dict[str, Any]


def save_to_2(save: Document) -> Document:
    """Version 2 says whether a machine is under way, and whether a result came at a round's end."""
    start = _changed(save.get("start"), "machines", _each(_unit_to_2))
    return save | {"start": start} | {key: _each(_move_to_2)(save.get(key)) for key in ("moves", "undone")}


def fleet_to_2(fleet: Document) -> Document:
    """Its machines are laid out as a save's."""
    return dict(_changed(fleet, "machines", _each(_unit_to_2)))


def _unit_to_2(unit: Any) -> Any:
    match unit:
        case {"design": {"kind": "vehicle", "provisional": [*provisional]} as design}:
            unit = unit | {"design": design | {"hatch_dc": 20, "provisional": [*provisional, "hatch_dc"]}}
    match unit:
        case {"helm_round": int(helm_round), "moved_round": int(moved_round)} if helm_round:
            unit = unit | {"is_under_way": moved_round == helm_round}
    return unit


def _move_to_2(move: Any) -> Any:
    def event_to_2(event: Any) -> Any:
        match event:
            case {"Arrived": arrived}:
                return event | {"Arrived": _changed(arrived, "newcomer", _unit_to_2)}
            case {"TakenBack": taken_back}:
                return event | {"TakenBack": _changed(taken_back, "units", _each(_unit_to_2))}
            case {"GameEnded": {"result": {"ending": ending}} as ended}:
                return event | {"GameEnded": ended | {"at_round_end": _came_at_round_end(ending, move)}}
        return event

    return _changed(move, "events", _each(event_to_2))


def _came_at_round_end(ending: object, move: Document) -> bool:
    """A tie did if it came as a turn was passed on, and not from the Spikes that cut as a turn ends."""
    if ending != "tie":
        return ending in ("lead", "survive", "round-limit")
    is_hurt = any(isinstance(event, dict) and "Hurt" in event for event in move["events"])
    match move.get("command"):
        case {"End": _} | {"GmRemove": _} | {"GmReroll": _} | {"GmAdjust": _}:
            return not is_hurt
    return False


def _changed(table: Any, key: str, change: Callable[[Any], Any]) -> Any:
    return table | {key: change(table[key])} if isinstance(table, dict) and key in table else table


def _each(change: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """A change to every item of a list, or to every value of a table."""

    def change_all(items: Any) -> Any:
        if isinstance(items, dict):
            return {key: change(item) for key, item in items.items()}
        return [change(item) for item in items] if isinstance(items, list) else items

    return change_all
