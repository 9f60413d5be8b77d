"""Writing a scenario as a person would: its map inline, and no key that goes without saying."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from game import limits
from game.files import formats
from game.files.boards.endless import endless_keys
from game.files.boards.maps import THEMES
from game.files.content.carried import Packer, Tables, shared
from game.files.content.catalogue import Catalogue
from game.files.content.loading import stock_catalogue
from game.files.content.powers import hazard_keys
from game.files.content.statblocks import StatsEntry
from game.files.errors import FileError
from game.files.scenarios.road_entries import patch_keys, trigger_keys
from game.files.scenarios.scenario import Scenario, is_lesson
from game.files.scenarios.trigger_content import TriggerContent
from game.files.schema.entry import as_key
from game.files.storage.comments import with_comments
from game.files.storage.destination import Destination, contents, is_same_file
from game.files.storage.disk import parse_toml
from game.rules.house_rules import HouseRules
from game.rules.space.board import Board, Picture
from game.rules.space.grid import SQUARE_FEET
from game.rules.turns.sides import Side
from game.rules.units import building
from game.rules.units.designs import PASSENGER, Design
from game.rules.units.stat_block import StatBlock
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine

Table = dict[str, Any]

_LINE_LENGTH = 110


class Version(NamedTuple):
    """A scenario's file as it was when it was read or written."""

    path: Path
    data: bytes

    def is_outdated_at(self, path: Path) -> bool:
        """Whether a path is this file's, and something else has been written there since."""
        # What cannot be read is refused when it comes to be written.
        with suppress(FileError):
            return is_same_file(path, self.path) and contents(path) not in (self.data, b"")
        return False


def write_scenario(
    scenario: Scenario, path: Path, catalogue: Catalogue, earlier: Version | None = None
) -> tuple[Version, str]:
    """Write the whole file or none of it, with the comments of the `earlier` version that it came from.

    Returns what was written, and where anything that it replaced is kept. Raises a `FileError`.
    """
    is_continued = earlier is not None and is_same_file(path, earlier.path)
    destination = scenario_destination(path, is_continued)
    text = scenario_text(scenario, catalogue)
    if earlier:
        latest = _as_toml(contents(path)) if is_continued else ""
        text = with_comments(text, latest or _as_toml(earlier.data))
    is_next = earlier and is_continued and not earlier.is_outdated_at(path)
    write = destination.write if is_next else destination.write_keeping_old
    return Version(path, text.encode()), write(text.encode(), "editor")


def scenario_destination(path: Path, is_continued: bool = False) -> Destination:
    """A scenario may take the place of one that has been opened, but not of its map or any other input."""
    table = parse_toml(_as_toml(contents(path)))
    is_scenario = "map" in map(as_key, table) and not is_lesson(table)
    return Destination(path, formats.SCENARIO, in_place=is_continued or is_scenario)


def _as_toml(data: bytes) -> str:
    """The text, if it is sound."""
    if len(data) <= limits.TEXT_BYTES:
        with suppress(UnicodeDecodeError, FileError):
            parse_toml(text := data.decode("utf-8-sig"))
            return text
    return ""


def scenario_text(scenario: Scenario, catalogue: Catalogue) -> str:
    """The TOML that reads back as this scenario, whatever content its reader has."""
    state = scenario.start
    head = {
        "format": formats.SCENARIO.version,
        "name": state.name or None,
        "blurb": scenario.blurb or None,
        "round_limit": state.round_limit,
        "seed": scenario.seed,
        "endless": state.endless and endless_keys(state.endless),
    }
    packer, stock = Packer(catalogue.including(scenario.carried)), stock_catalogue()
    brought = TriggerContent(state.triggers, stock)
    models = {id: each for id, each in brought.units.items() if isinstance(each, Design)}
    designs = [*brought.stock_designs, *(each.design for each in state.machines.values()), *models.values()]
    needs = {design: packer.tables(design) for design in designs}
    content = shared(needs.values()) | _brought(brought)

    def own_content(title: str, design: Design) -> list[str]:
        return _entries(title, {key: table for key, table in needs[design].items() if table != content[key]})

    sections = [_section("", head)]
    if rules := _unusual(state.rules, HouseRules()):
        sections.append(_section("[rules]", rules))
    sections += [_section("[[sides]]", _side(side, side.name in state.real_dice)) for side in state.sides]
    for machine in state.machines.values():
        sections.append(_section("[[machines]]", _machine(machine, packer.mount_of(machine.design))))
        sections += own_content("machines.content", machine.design)
    sections += [_section("[[creatures]]", _creature(each, stock)) for each in state.creatures.values()]
    sections += [_section("[[hazards]]", patch_keys(each)) for each in state.board.patches]
    sections += [_section("[[triggers]]", trigger_keys(each)) for each in brought.triggers]
    for id, design in models.items():
        sections.append(_section("[[models]]", {"id": id, **_build(design, packer.mount_of(design))}))
        sections += own_content("models.content", design)
    sections.append("[content]\n")
    sections += _entries("content", {key: table for key, table in content.items() if table})
    sections.append(_section("[map]", _map(state.board)))
    return "\n".join(sections)


def _brought(content: TriggerContent) -> Tables:
    """The creatures and the hazards that only triggers name."""
    tables: Tables = {}
    for id, numbers in content.units.items():
        if isinstance(numbers, StatBlock):
            tables["creatures", id] = _own_stats(numbers)
    for id, hazard in content.hazards.items():
        tables["powers", id] = {
            "name": hazard.name,
            "area": SQUARE_FEET,
            "hazard": hazard_keys(hazard, hazard.name),
        }
    return tables


def _entries(title: str, tables: Tables) -> list[str]:
    return [_section(f"[{title}.{kind}.{_key(id)}]", tables[kind, id]) for kind, id in sorted(tables)]


def _unusual(value: Any, usual: Any) -> Table:
    """The fields in which one dataclass differs from another."""
    defaults = asdict(usual)
    return {key: field for key, field in asdict(value).items() if field != defaults[key]}


def _side(side: Side, real_dice: bool) -> Table:
    usual = Side(side.name)
    goal = _unusual(side.goal, usual.goal) or None
    return {"name": side.name, **_unusual(side, usual), "dice": "real" if real_dice else None, "goal": goal}


def _build(design: Design, mount: Design | None) -> Table:
    return {
        "design": design.id,
        "level": design.level if design.level != building.LEAST_LEVEL else None,
        "components": [part.id for part in design.components] or None,
        "mount": mount and mount.id,
        "picture": design.picture,
    }


def _machine(machine: Machine, mount: Design | None) -> Table:
    design = machine.design
    damaged = sum(station.damaged for station in machine.stations.values())
    return {
        "name": machine.name,
        "side": machine.side,
        **_build(design, mount),
        "at": machine.at,
        "facing": machine.facing.name,
        "hp": None if machine.hp == design.hp or machine.is_destroyed else machine.hp,
        "wreck_points": machine.wreck_points or None,
        "overloaded": machine.overloaded or None,
        "hidden": machine.hidden or None,
        "fuel": None if machine.fuel == design.tank else machine.fuel,
        "conditions": [
            *sorted(machine.conditions - {Condition.DESTROYED}),
            *[Condition.RUPTURED_ARMOR] * machine.ruptures,
            *[Condition.DAMAGED_WEAPON] * damaged,
        ]
        or None,
    }


def _creature(creature: Creature, stock: Catalogue) -> Table:
    table = {
        "name": creature.name,
        "side": creature.side,
        "at": creature.at,
        "aboard": creature.aboard,
        "station": creature.place if creature.aboard and creature.place != PASSENGER else None,
        "initiative": creature.initiative,
        "hidden": creature.hidden or None,
        "conditions": sorted(creature.conditions) or None,
        "temp_hp": creature.temp_hp or None,
        "slots_spent": creature.slots_spent or None,
        "uses_spent": creature.uses_spent or None,
        **(_ready_stats(creature.stats, stock) or _own_stats(creature.stats)),
    }
    is_ready_made = "statblock" in table and stock.creatures[table["statblock"]].is_stock
    if creature.is_stock != is_ready_made:
        table["stock"] = creature.is_stock
    if creature.hp != creature.max_hp:
        table |= {"hp": creature.hp, "max_hp": creature.max_hp}
    return table


def _ready_stats(stats: StatBlock, stock: Catalogue) -> Table | None:
    """The game's own creature with these numbers. Any other is spelled out, so that the file stands alone."""
    for id, ready in stock.creatures.items():
        portrait = ready.stats.portrait
        if ready.stats.hp == stats.hp and replace(ready.stats, portrait=stats.portrait or portrait) == stats:
            return {"statblock": id, "portrait": stats.portrait if stats.portrait != portrait else None}
    return None


def _own_stats(stats: StatBlock) -> Table:
    return {"ac": stats.ac, "hp": stats.hp, **StatsEntry.of("creature", stats).numbers()}


def _map(board: Board) -> Table:
    return {
        "name": board.name or None,
        "theme": board.theme if board.theme != THEMES[0] else None,
        "picture": board.picture and _picture(board.picture),
        "roofed": board.roofed or None,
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
    """The keys that have values."""
    for key, value in table.items():
        if value is not None:
            yield _key(key), value


def _key(key: str) -> str:
    """Quoted if it needs to be."""
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _value(value: Any) -> str:
    # tomli-w would give every item of a list a line of its own.
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_value(item)}" for key, item in _given(value)) + " }"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return tomli_w.dumps({"key": value}, multiline_strings=True).removeprefix("key = ").removesuffix("\n")
