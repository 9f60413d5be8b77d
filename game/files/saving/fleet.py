"""The user's fleet: machines kept from one game to the next, with their damage, and the spare parts."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from game import limits
from game.files import folders, formats
from game.files.errors import FileError, within
from game.files.images import pictures
from game.files.saving import audit
from game.files.saving.records import decode, encode
from game.files.storage.destination import Destination
from game.files.storage.disk import exists, parse_json, read_head, read_text
from game.rules.downtime import Camp, Ledger, at_rest
from game.rules.space.board import Board
from game.rules.state import State
from game.rules.units.designs import Component
from game.rules.units.unit import Machine

_KIND = "fulltilt-fleet"
_YARD = Board(("." * 4,) * 4)
"""Room for the largest footprint, since a save's checks want a map."""


@dataclass(frozen=True, slots=True)
class FleetRecord:
    machines: tuple[Machine, ...]
    parts: tuple[Component, ...] = ()
    sold_out: frozenset[str] = frozenset()
    ledger: Ledger = Ledger()


def fleet_path() -> Path:
    return folders.user_folder() / "fleet.json"


def is_fleet(path: Path) -> bool:
    return f'"{_KIND}"' in read_head(path)[:80]


def read_fleet(path: Path | None = None) -> Camp:
    """The fleet in a file, or else the user's, which is empty until something is kept in it."""
    if path is None and not exists(fleet_path()):
        return Camp()
    path = path or fleet_path()
    with within(file=path):
        text = read_text(path, limits.SAVE_BYTES)
        data = parse_json(text, "the fleet is damaged")
        if not isinstance(data, dict) or data.pop("kind", None) != _KIND:
            raise FileError("this is JSON, but not a Full Tilt fleet")
        record = decode(FleetRecord, formats.FLEET.upgraded({"format": "nothing"} | data))
        audit.check_values(record)
        machines = {machine.name: _parked(machine) for machine in record.machines}
        if len(machines) < len(record.machines):
            raise FileError("two machines have the same name")
        audit.check_start(State(_YARD, machines, {}))
        pictures.fetch(pictures.keys_in(text), path)
        return Camp(machines, parts=record.parts, sold_out=record.sold_out, ledger=record.ledger)


def write_fleet(fleet: Camp) -> str:
    """Every earlier fleet is kept. It says where, if the game did not write that one."""
    if len(fleet.machines) > limits.MACHINES:
        raise FileError(f"a fleet holds at most {limits.MACHINES} machines", file=fleet_path())
    record = FleetRecord(
        tuple(map(_parked, fleet.machines.values())), fleet.parts, fleet.sold_out, fleet.ledger
    )
    document = {"format": formats.FLEET.version, "kind": _KIND, **json.loads(encode(record))}
    destination = Destination(fleet_path(), formats.FLEET, in_place=True)
    was_edited = destination.holds_others_work("fleet")
    kept = destination.write_keeping_old(json.dumps(document, ensure_ascii=False, indent=1).encode(), "fleet")
    return kept if was_edited else ""


def _parked(machine: Machine) -> Machine:
    return replace(at_rest(machine), at=(0, 0), sides=())
