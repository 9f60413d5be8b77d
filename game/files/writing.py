"""Writing a scenario as a person would: its map inline, and no key that goes without saying."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import tomli_w

from game.files import formats, garage, pictures
from game.files.catalogue import Catalogue
from game.files.disk import require_folder, write_atomically
from game.files.maps import THEMES
from game.files.scenario import Scenario
from game.files.statblocks import StatsEntry
from game.rules import building
from game.rules.board import Board, Picture
from game.rules.designs import PASSENGER, Design
from game.rules.state import HouseRules, Side
from game.rules.stats import Condition, StatBlock
from game.rules.units import Creature, Machine

Table = dict[str, Any]

_LINE_LENGTH = 110


def write_scenario(scenario: Scenario, path: Path, catalogue: Catalogue) -> None:
    """Write the whole file or none of it. Raises a `FileError` if it cannot be written."""
    text = scenario_text(scenario, catalogue)
    require_folder(path)
    pictures.put_beside(pictures.keys_in(text), path)
    write_atomically(path, text.encode(), formats.SCENARIO)


def scenario_text(scenario: Scenario, catalogue: Catalogue) -> str:
    """The TOML that reads back as this scenario, given the same catalogue."""
    state = scenario.start
    head = {
        "format": formats.SCENARIO.version,
        "name": state.name or None,
        "blurb": scenario.blurb or None,
        "round_limit": state.round_limit,
        "seed": scenario.seed,
    }
    sections = [
        ("", head),
        ("[rules]", _unusual(state.rules, HouseRules())),
        *(("[[sides]]", _side(side, side.name in state.real_dice)) for side in state.sides),
        *(("[[machines]]", _machine(machine, catalogue)) for machine in state.machines.values()),
        *(("[[creatures]]", _creature(creature, catalogue)) for creature in state.creatures.values()),
        ("[map]", _map(state.board)),
    ]
    return "\n".join(_section(title, table) for title, table in sections if table)


def _unusual(value: Any, usual: Any) -> Table:
    """The fields in which one dataclass differs from another."""
    defaults = asdict(usual)
    return {key: field for key, field in asdict(value).items() if field != defaults[key]}


def _side(side: Side, real_dice: bool) -> Table:
    usual = Side(side.name)
    goal = _unusual(side.goal, usual.goal) or None
    return {"name": side.name, **_unusual(side, usual), "dice": "real" if real_dice else None, "goal": goal}


def _machine(machine: Machine, catalogue: Catalogue) -> Table:
    design = machine.design
    damaged = sum(station.damaged for station in machine.stations.values())
    return {
        "name": machine.name,
        "side": machine.side,
        "design": design.id,
        "level": design.level if design.level != building.LEAST_LEVEL else None,
        "components": [part.id for part in design.components] or None,
        "mount": _mount(design, catalogue),
        "picture": design.picture or _no_picture(design, catalogue),
        "at": machine.at,
        "facing": machine.facing.name,
        "hp": None if machine.hp == design.hp or machine.is_destroyed else machine.hp,
        "wreck_points": machine.wreck_points or None,
        "overloaded": machine.overloaded or None,
        "fuel": None if machine.fuel == design.tank else machine.fuel,
        "conditions": [
            *sorted(machine.conditions - {Condition.DESTROYED}),
            *[Condition.RUPTURED_ARMOR] * machine.ruptures,
            *[Condition.DAMAGED_WEAPON] * damaged,
        ]
        or None,
    }


def _no_picture(design: Design, catalogue: Catalogue) -> str | None:
    """An empty name takes away the picture that a content file gives it."""
    base = catalogue.machines.get(design.id)
    return "" if base and base.picture else None


def _mount(design: Design, catalogue: Catalogue) -> str | None:
    """The id of the siege weapon carried. A design records only its art, which several may share."""
    if design.mount is None:
        return None
    carried = design.stations[-1]
    for id, weapon in catalogue.siege_weapons.items():
        if weapon.art == design.mount and replace(weapon.stations[0], cover=carried.cover) == carried:
            return id
    return design.mount


def _creature(creature: Creature, catalogue: Catalogue) -> Table:
    table = {
        "name": creature.name,
        "side": creature.side,
        "at": creature.at,
        "aboard": creature.aboard,
        "station": creature.place if creature.aboard and creature.place != PASSENGER else None,
        "initiative": creature.initiative,
        "conditions": sorted(creature.conditions) or None,
        **(_ready_stats(creature.stats, catalogue) or _own_stats(creature.stats)),
    }
    is_ready_made = "statblock" in table and catalogue.creatures[table["statblock"]].is_stock
    if creature.is_stock != is_ready_made:
        table["stock"] = creature.is_stock
    if creature.hp != creature.max_hp:
        table |= {"hp": creature.hp, "max_hp": creature.max_hp}
    return table


def _ready_stats(stats: StatBlock, catalogue: Catalogue) -> Table | None:
    """The ready creature with these numbers. The garage's are spelled out, so that the file stands alone."""
    for id, ready in catalogue.creatures.items():
        portrait = ready.stats.portrait
        alike = (
            ready.stats.hp == stats.hp and replace(ready.stats, portrait=stats.portrait or portrait) == stats
        )
        if alike and not garage.owns_creature(id):
            return {"statblock": id, "portrait": stats.portrait if stats.portrait != portrait else None}
    return None


def _own_stats(stats: StatBlock) -> Table:
    return {"ac": stats.ac, "hp": stats.hp, **StatsEntry.of("creature", stats).numbers()}


def _map(board: Board) -> Table:
    return {
        "name": board.name or None,
        "theme": board.theme if board.theme != THEMES[0] else None,
        "picture": board.picture and _picture(board.picture),
        "zones": board.zones or None,
        "walls": board.walls or None,
        "doors": [
            {"from": door.start, "to": door.end, "closed": None if door.closed else False}
            for door in board.doors
        ]
        or None,
        "grid": "".join(f"{row}\n" for row in board.rows),
    }


def _picture(picture: Picture) -> Table:
    x, y, width, height = picture.area
    return {"file": picture.key, "at": (x, y) if x or y else None, "size": (width, height)}


def _section(title: str, table: Table) -> str:
    lines = [title] if title else []
    for key, value in _given(table):
        line = f"{key} = {_value(value)}"
        if len(line) > _LINE_LENGTH and isinstance(value, list | tuple):
            line = f"{key} = [\n" + "".join(f"    {_value(item)},\n" for item in value) + "]"
        lines.append(line)
    return "".join(f"{line}\n" for line in lines)


def _given(table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """The keys that have values, quoted if they need it."""
    for key, value in table.items():
        if value is not None:
            yield tomli_w.dumps({key: 0}).removesuffix(" = 0\n"), value


def _value(value: Any) -> str:
    # tomli-w would give every item of a list a line of its own.
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_value(item)}" for key, item in _given(value)) + " }"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return tomli_w.dumps({"key": value}, multiline_strings=True).removeprefix("key = ").removesuffix("\n")
