"""The guests, their links and where they are served, which last from game to game and through a restart."""

import re
import secrets
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated

import tomli_w
from pydantic import BeforeValidator, Field

from game import limits
from game.files import folders, formats
from game.files.errors import within
from game.files.schema.entry import Entry
from game.files.schema.fields import Flag, Name, text, whole
from game.files.storage.destination import Destination
from game.files.storage.disk import exists, handling, read_toml

USUAL_PORT, LAST_PORT = 8642, 65_535
WINDOW_SEATS, COMMAND_SEATS = "seats.toml", "command.toml"
"""They are apart, so that a link to one of the command's games opens none of a game master's."""
_TOKEN_BYTES = 16


def new_token() -> str:
    """The secret part of a link."""
    return secrets.token_urlsafe(_TOKEN_BYTES)


@dataclass(eq=False, slots=True)
class Guest:
    name: str
    characters: tuple[str, ...] = ()
    """By name, in whatever game has them. With none, the guest watches."""
    real_dice: bool | None = None
    """None leaves it to the side's setting."""
    token: str = field(default_factory=new_token, repr=False)


@dataclass(slots=True)
class Seating:
    network: str = ""
    port: int = USUAL_PORT
    public: str = ""
    invitation: str = field(default_factory=new_token, repr=False)
    watching: str = field(default_factory=new_token, repr=False)
    guests: list[Guest] = field(default_factory=list)
    file: str = WINDOW_SEATS


def _token(value: object) -> str:
    if not (isinstance(value, str) and re.fullmatch(r"[\w-]{22,64}", value.strip(), re.ASCII)):
        raise ValueError("is not a link that the game made; delete the line to get a new one")
    return value.strip()


_Token = Annotated[str, BeforeValidator(_token)]
_Address = Annotated[str, text(limits.LINE_LENGTH, blank=True)]


class GuestEntry(Entry):
    name: Name
    characters: list[Name] = Field(default_factory=list, fail_fast=True)
    real_dice: Flag | None = None
    token: _Token = Field(default_factory=new_token)


class SeatingEntry(Entry):
    network: _Address = ""
    port: Annotated[int, whole(0, LAST_PORT)] = USUAL_PORT
    public: _Address = ""
    invitation: _Token = Field(default_factory=new_token)
    watching: _Token = Field(default_factory=new_token)
    guests: list[GuestEntry] = Field(default_factory=list, max_length=limits.CREATURES, fail_fast=True)


def seating_path(file: str = WINDOW_SEATS) -> Path:
    return folders.user_folder() / "hosting" / file


def read_seating(file: str = WINDOW_SEATS) -> Seating:
    """With no file, there are no guests and the links are new."""
    path = seating_path(file)
    with within(file=path):
        entry = SeatingEntry.read(read_toml(path, formats.SEATING) if exists(path) else {})
    guests = [Guest(each.name, tuple(each.characters), each.real_dice, each.token) for each in entry.guests]
    return Seating(entry.network, entry.port, entry.public, entry.invitation, entry.watching, guests, file)


def write_seating(seating: Seating) -> None:
    """Only its owner can open its folder, and no copy of an old link is kept."""
    table = asdict(seating)
    path = seating_path(table.pop("file"))
    table["guests"] = [
        {key: value for key, value in guest.items() if value is not None} for guest in table["guests"]
    ]
    with handling(path, "written"):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    document = tomli_w.dumps({"format": formats.SEATING.version, **table})
    Destination(path, formats.SEATING, in_place=True).overwrite(document.encode())
