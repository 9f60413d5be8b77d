"""A machine taken apart into a content file's entries, and put together from them again."""

from dataclasses import replace
from typing import Any

from game.files.content.carried import Packer
from game.files.content.catalogue import HULL_SECTIONS, Catalogue
from game.files.content.hulls import FrameEntry, SiegeWeaponEntry, VehicleEntry
from game.files.content.layers import merged
from game.files.content.loading import stock_layers
from game.files.content.parts import ComponentEntry, WeaponEntry
from game.files.schema.entry import Entry
from game.rules.units import building
from game.rules.units.designs import Design, Kind

Entries = dict[tuple[str, str], Any]
"""By section and id."""

MODELS: dict[str, type[Entry]] = {
    "frames": FrameEntry,
    "vehicles": VehicleEntry,
    "siege_weapons": SiegeWeaponEntry,
    "components": ComponentEntry,
    "weapons": WeaponEntry,
}


def hull_key(design: Design) -> tuple[str, str]:
    return HULL_SECTIONS[design.kind], design.id


class Unpacker:
    """One serves all the machines of a game, so that a weapon has the same id on each."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._packer, self._stock = Packer(catalogue), stock_layers()

    def entries(self, design: Design) -> Entries:
        """Its hull, components, weapons and mount, with the numbers that it has in the game."""
        entries: Entries = {}
        for (section, id), table in self._packer.tables(design).items():
            model, is_stock = MODELS[section], (section, id) in self._stock.tables
            entries[section, id] = model.read(
                merged(self._stock.keys(section, id, model) if is_stock else {}, table)
            )
        return entries

    def rebuilt(self, design: Design, entries: Entries) -> Design:
        """From its entries, some of them changed. Raises `Refusal` or `FileError` if they make no machine."""
        weapons = {id: each.weapon() for (section, id), each in entries.items() if section == "weapons"}
        hull: Design = entries[hull_key(design)].design(design.id, weapons)
        if design.kind is Kind.RIG:
            frames = {id: replace(hull, id=id) for part in design.components for id in part.frames}
            parts = [
                entries["components", part.id].component(part.id, weapons, frames)
                for part in design.components
            ]
            hull = building.build_rig(hull, design.level, parts)
        elif mount := self._packer.mount_of(design):
            hull = building.mount(hull, entries[hull_key(mount)].design(mount.id, weapons))
        return replace(hull, picture=design.picture)
