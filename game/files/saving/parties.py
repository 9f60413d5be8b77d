"""The user's parties: characters, machines and spare parts that are kept from one game to the next."""

import json
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from game import limits
from game.files import folders, formats
from game.files.content.loading import stock_catalogue
from game.files.errors import FileError, quoted, unknown, within
from game.files.images import pictures
from game.files.saving import audit
from game.files.saving.records import decode, encode
from game.files.scenarios.scenario import read_scenario
from game.files.schema.fields import has_controls
from game.files.schema.spelling import as_id, digest, file_name, tidy
from game.files.storage.destination import Destination
from game.files.storage.disk import exists, handling, parse_json, read_head, read_text
from game.rules.downtime import FLEET, Camp, Ledger, at_rest, off_duty
from game.rules.downtime.membership import parked, party_of
from game.rules.space.board import Board
from game.rules.state import State
from game.rules.units.designs import Component
from game.rules.units.unit import Creature, Machine

READY_PARTY = "Adventurers"

_KINDS = "fulltilt-party", "fulltilt-fleet"
"""The second is that of versions 1 and 2."""
_YARD = Board(("." * 4,) * 4)
"""Room for the largest footprint, since a save's checks want a map."""


@dataclass(frozen=True, slots=True)
class PartyRecord:
    name: str
    creatures: tuple[Creature, ...]
    machines: tuple[Machine, ...]
    captured: frozenset[str] = frozenset()
    parts: tuple[Component, ...] = ()
    sold_out: frozenset[str] = frozenset()
    ledger: Ledger = Ledger()


def party_path(name: str = FLEET) -> Path:
    """Where a party is kept, or will be. One that was copied into the folder may have any file name."""
    usual = folders.parties_folder() / file_name(name, digest(as_id(name).encode(errors="replace")), ".json")
    if as_id(name) == as_id(FLEET):
        usual = _fleet_path()
    if exists(usual):
        return usual
    return next((path for path, party in _on_disk()[0].items() if as_id(party.name) == as_id(name)), usual)


def is_party(path: Path) -> bool:
    return any(f'"{kind}"' in read_head(path)[:80] for kind in _KINDS)


def is_saved(name: str) -> bool:
    return exists(party_path(name))


@cache
def ready_party() -> Camp:
    start = read_scenario(folders.scenarios_folder() / "wings-over-the-salt.toml", stock_catalogue()).start
    return party_of(start, start.sides[0].name, READY_PARTY)


def saved_parties() -> tuple[list[Camp], list[FileError]]:
    """By name, and what is wrong with each file that cannot be read."""
    parties, problems = _on_disk()
    distinct = {as_id(party.name): party for party in parties.values()}
    return [distinct[id] for id in sorted(distinct)], problems


def all_parties() -> tuple[list[Camp], list[FileError]]:
    """The saved ones, and the ready party until it is one of them."""
    parties, problems = saved_parties()
    return parties if is_saved(READY_PARTY) else [*parties, ready_party()], problems


def find_party(name: str) -> Camp | None:
    """By its name, or by one that it has had."""
    if exists(path := party_path(name)):
        return read_party_file(path)
    if as_id(name) == as_id(READY_PARTY):
        return ready_party()
    return next((each for each in saved_parties()[0] if as_id(name) in map(as_id, each.ledger.names)), None)


def read_party(name: str = FLEET) -> Camp:
    """The fleet is empty until something is kept in it. Any other must exist."""
    if party := find_party(name):
        return party
    if as_id(name) == as_id(FLEET):
        return Camp()
    raise FileError(unknown("party", name, [each.name for each in all_parties()[0]]))


def party_for_downtime(name: str, state: State | None = None, seed: int | None = None) -> Camp:
    """A new one if there is none. It knows what the other parties have taken from that game's rigs."""
    party = find_party(name) or Camp(name=FLEET if as_id(name) == as_id(FLEET) else checked_name(name))
    if state is None or seed is None:
        return party
    others = [each.ledger for each in saved_parties()[0]]
    return replace(party, ledger=party.ledger.learning(others, Ledger.game(state, seed)))


def read_party_file(path: Path) -> Camp:
    with within(file=path):
        text = read_text(path, limits.SAVE_BYTES)
        data = parse_json(text, "the party is damaged")
        if not isinstance(data, dict) or data.pop("kind", None) not in _KINDS:
            raise FileError("this is JSON, but not a Full Tilt party")
        party = _party(decode(PartyRecord, formats.PARTY.upgraded({"format": "nothing"} | data)))
        pictures.fetch(pictures.keys_in(text), path)
        return party


def write_party(party: Camp) -> str:
    """Every earlier version is kept. It says where, if the game did not write that one."""
    party, path = parked(party), party_path(party.name)
    members = tuple(party.crew.values()), tuple(party.machines.values())
    record = PartyRecord(party.name, *members, party.captured, party.parts, party.sold_out, party.ledger)
    with within(file=path):
        _party(record)
    document = {"format": formats.PARTY.version, "kind": _KINDS[0], **json.loads(encode(record))}
    destination = Destination(path, formats.PARTY, in_place=True)
    # Receipts from before there were parties have this author.
    was_edited = destination.holds_others_work("fleet")
    kept = destination.write_keeping_old(json.dumps(document, ensure_ascii=False, indent=1).encode(), "fleet")
    return kept if was_edited else ""


def checked_name(name: str) -> str:
    if not as_id(name) or len(tidy(name)) > limits.NAME_LENGTH or has_controls(tidy(name)):
        raise FileError(f"a name needs 1 to {limits.NAME_LENGTH} characters, and no control characters")
    return tidy(name)


def unused_name(name: str) -> str:
    """For a new party. Raises a `FileError` if it will not do."""
    if is_saved(checked_name(name)):
        raise FileError(f"there is already a party named {quoted(name)}")
    return tidy(name)


def rename_party(party: Camp, name: str) -> Camp:
    """Games that it began under its old name still lead back to it."""
    if as_id(name) == as_id(party.name):
        write_party(party := replace(party, name=checked_name(name)))
        return party
    ledger = replace(party.ledger, names=(*party.ledger.names, party.name))
    write_party(renamed := replace(party, name=unused_name(name), ledger=ledger))
    delete_party(party.name)
    return renamed


def delete_party(name: str) -> str:
    """Says where its last version is kept."""
    if not exists(path := party_path(name)):
        return ""
    kept = Destination(path, formats.PARTY, in_place=True).set_aside()
    with within(file=path), handling(path, "deleted"):
        path.unlink()
    return kept


def _fleet_path() -> Path:
    return folders.user_folder() / "fleet.json"


def _on_disk() -> tuple[dict[Path, Camp], list[FileError]]:
    parties, problems = {}, []
    for path in filter(exists, [*folders.files_in(folders.parties_folder(), ".json"), _fleet_path()]):
        try:
            parties[path] = read_party_file(path)
        except FileError as error:
            problems.append(error)
    return parties, problems


def _party(record: PartyRecord) -> Camp:
    if len(record.machines) > limits.MACHINES or len(record.creatures) > limits.CREATURES:
        raise FileError(
            f"a party holds at most {limits.MACHINES} machines and {limits.CREATURES:,} creatures"
        )
    audit.check_values(record)
    seen = set()
    for name in (*(each.name for each in record.machines), *(each.name for each in record.creatures)):
        if name in seen:
            raise FileError(f"two of its members have the same name, {quoted(name)}")
        seen.add(name)
    machines = {each.name: at_rest(each) for each in record.machines}
    crew = {each.name: off_duty(each) for each in record.creatures}
    with within("name"):
        name = checked_name(record.name)
    camp = Camp(machines, crew, record.parts, record.sold_out, 0, record.ledger, name, record.captured)
    party = parked(camp)
    audit.check_start(State(_YARD, party.machines, party.crew))
    return party
