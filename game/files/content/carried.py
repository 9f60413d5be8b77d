"""The content that a scenario must carry: machines' numbers, turned back into a content file's tables."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import Enum
from itertools import chain, count
from typing import Any

from game import limits
from game.files.content.bare_hulls import bare_vehicle
from game.files.content.catalogue import Catalogue
from game.files.content.hulls import FrameEntry, SiegeWeaponEntry, SlamEntry, VehicleEntry
from game.files.content.loading import stock_catalogue, stock_layers
from game.files.content.parts import ComponentEntry, StationEntry, WeaponEntry
from game.files.content.sections import Marked
from game.files.schema.entry import Entry
from game.files.schema.spelling import as_id, id_of
from game.rules.rolls.dice import Dice
from game.rules.units.designs import Component, Design, Kind, Station
from game.rules.units.stat_block import Weapon
from game.rules.units.stats import Cover, Defences
from game.words.terms import WEAPON_SHAPES

Table = dict[str, Any]
Tables = dict[tuple[str, str], Table]
"""By section and id, the keys that differ from the game's own. An entry with none is the game's own."""


class Packer:
    """Finds the tables for the machines of one scenario.

    It works from their own numbers, since one from the party or a save may match no file any more.
    """

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._stock, self._layers = catalogue, stock_catalogue(), stock_layers()
        self._weapons: dict[str, Weapon] = {}

    def tables(self, design: Design) -> Tables:
        tables: Tables = {}
        if design.kind is Kind.RIG:
            self._add_hull(tables, self._catalogue.frame_of(design))
            for part in design.components:
                self._add_component(tables, part)
        else:
            self._add_hull(tables, bare_vehicle(design))
            if mount := self.mount_of(design):
                self._add_hull(tables, mount)
        return tables

    def mount_of(self, vehicle: Design) -> Design | None:
        """The siege weapon that it carries. A design records only that one's art and its station."""
        if vehicle.mount is None:
            return None
        station = replace(vehicle.stations[-1], cover=Cover.NONE)
        known = [*self._catalogue.siege_weapons.values(), *self._stock.siege_weapons.values()]
        for each in known:
            if each.modular and each.art == vehicle.mount and each.stations == (station,):
                return each
        # Nothing else of it counts while it is mounted, so another's body will do.
        namesakes = [each for each in known if each.name == station.name]
        body = namesakes[0] if namesakes else replace(known[-1], id=as_id(f"mounted {station.name[:40]}"))
        return replace(body, name=station.name, art=vehicle.mount, stations=(station,), modular=True)

    def _add_hull(self, tables: Tables, hull: Design) -> None:
        helm, *others = hull.stations
        keys: Table = {"helm_cover": helm.cover, "ac": hull.armor, "slots": dict(hull.slots_by_level)}
        keys |= {key: getattr(hull.abilities, key) for key in hull.abilities.__slots__}
        keys |= {key: sorted(getattr(hull.defences, key)) for key in Defences.__slots__}
        keys |= {"picture": None, "picture_facing": None}
        model: type[Marked]
        if hull.kind is Kind.RIG:
            section, model = "frames", FrameEntry
        elif hull.kind is Kind.VEHICLE:
            section, model = "vehicles", VehicleEntry
            keys["slam"] = hull.slam and _keys(SlamEntry, hull.slam, {})
            keys["stations"] = {
                each.kind: _keys(StationEntry, each, {"weapon": self._add_weapon(tables, each)})
                for each in others
            }
        else:
            section, model = "siege_weapons", SiegeWeaponEntry
            keys["weapon"] = self._add_weapon(tables, helm)
        self._add(tables, section, hull.id, model, hull, keys)

    def _add_component(self, tables: Tables, part: Component) -> None:
        station = part.station or Station(part.id, part.name)
        keys = _keys(StationEntry, station, {"weapon": self._add_weapon(tables, station)})
        # The frames that it fits must be there to be named.
        keys["frames"] = [
            id for id in part.frames if id in self._catalogue.frames or ("frames", id) in tables
        ]
        for id in keys["frames"]:
            if id not in self._stock.frames and ("frames", id) not in tables:
                self._add_hull(tables, self._catalogue.frames[id])
        self._add(tables, "components", part.id, ComponentEntry, part, keys)

    def _add_weapon(self, tables: Tables, station: Station) -> str | None:
        """Returns its id. A weapon does not record one, so it gets the first that no other has taken."""
        weapon = station.weapon
        if weapon is None:
            return None
        known = self._stock.weapons | self._catalogue.weapons
        stem = as_id(weapon.name)[: limits.NAME_LENGTH - 5] or "weapon"
        ids = chain(
            (id for id, each in known.items() if each == weapon),
            (id for id, each in known.items() if each.name == weapon.name),
            [stem],
            (f"{stem}-{number}" for number in count(2)),
        )
        id = next(
            id for id in ids if self._weapons.get(id, weapon) == weapon and self._can_override(id, weapon)
        )
        self._weapons[id] = weapon
        keys: Table = {"type": weapon.damage_type, "area": 0, "shape": None, "dc": None}
        if area := weapon.area:
            keys |= {"area": area.feet, "shape": WEAPON_SHAPES.get(area.shape), "dc": weapon.area_dc}
        self._add(tables, "weapons", id, WeaponEntry, weapon, keys)
        return id

    def _add(
        self, tables: Tables, section: str, id: str, model: type[Marked], value: object, keys: Table
    ) -> None:
        wanted = _keys(model, value, keys)
        if (section, id) in self._layers.tables:
            with self._layers.entry(section, id, model) as entry:
                usual = dict(entry) | {"provisional": entry.marks}
        else:
            # A weapon's damage has a default only for the sake of those that tether.
            usual = dict(model.model_construct()) | {"damage": None}
        usual |= {key: sorted(usual[key]) for key in Defences.__slots__ if key in usual}
        usual["art"] = usual.get("art") or id
        table = {
            model.model_fields[key].alias or key: _plain(given)
            for key, given in wanted.items()
            if given is not None and _plain(given) != _plain(usual.get(key))
        }
        # To give a key would otherwise take its mark away.
        if table.keys() & set(wanted["provisional"]):
            table["provisional"] = list(wanted["provisional"])
        tables[section, id] = dict(sorted(table.items(), key=lambda item: item[0] != "name"))

    def _can_override(self, id: str, weapon: Weapon) -> bool:
        """A table can change the range or the ammunition of one of the game's weapons, but not remove it."""
        stock = self._stock.weapons.get(id, weapon)
        loses_range = stock.range is not None and weapon.range is None
        return not loses_range and (stock.ammunition is None or weapon.ammunition is not None)


def shared(needs: Iterable[Tables]) -> Tables:
    """What the whole scenario carries: each entry as the first machine that uses it has it."""
    tables: Tables = {}
    for each in needs:
        tables = each | tables
    return tables


def _keys(model: type[Entry], value: object, given: Mapping[str, object]) -> Table:
    """A value for each of a model's fields. Most are the attributes of the same name."""
    return {key: given[key] if key in given else getattr(value, key) for key in model.model_fields}


def _plain(value: object) -> Any:
    """As TOML can hold it."""
    match value:
        case Enum():
            return id_of(value)
        case Dice():
            return str(value)
        case Entry():
            return _plain(dict(value))
        case dict():
            return {str(key): _plain(item) for key, item in value.items() if item is not None}
        case list() | tuple():
            return [_plain(item) for item in value]
        case frozenset():
            return sorted(map(_plain, value))
    return value
