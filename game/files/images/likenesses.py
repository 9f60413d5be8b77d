"""Creatures' portraits and machines' own pictures.

Each is shrunk as it is read, so a photograph costs a frame or a save no more than an icon does.
"""

from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from game import limits
from game.files.errors import FileError, quoted, within
from game.files.images import pictures
from game.files.storage.disk import beside, read_bytes, stamp
from game.rules.space.grid import Facing
from game.rules.units.unit import Creature, Unit

if TYPE_CHECKING:
    from PIL.Image import Image

_causes: dict[str, str] = {}
"""Why a picture that a file names could not be used."""


def is_file(portrait: str) -> bool:
    """Whether a portrait is a picture file, and not the name of a bundled drawing."""
    return any(mark in portrait for mark in "./\\")


def read_likeness(path: Path, facing: Facing = Facing.N) -> str:
    """Hold a picture, turned from the way that it faces to face up, and return its key."""
    with within(file=path):
        key = _read(path, stamp(path))
    return turned(key, -45 * facing)


def find_likeness(reference: str, file: Path, facing: Facing = Facing.N) -> str:
    """The key of the picture that a file names. One that cannot be used stays as it was named."""
    name = reference[-limits.NOTE_LENGTH :]
    _causes.pop(name, None)
    try:
        if path := beside(file, reference):
            return read_likeness(path, facing)
    except FileError as error:
        _causes[name] = error.cause
    return name


def turned(key: str, degrees: int) -> str:
    """A held picture turned clockwise."""
    from PIL.Image import Resampling

    if not degrees % 360:
        return key
    return _hold(_decoded(pictures.held(key) or b"").rotate(-degrees, Resampling.BICUBIC, expand=True))


@lru_cache(maxsize=256)
def _pixels(key: str) -> "Image | None":
    try:
        return _decoded(pictures.held(key) or b"")
    except FileError:
        return None


def pixels(key: str | None) -> "Image | None":
    """A picture as RGBA, or None if it is missing or damaged."""
    return _pixels(key) if key and pictures.is_held(key) else None


def absence(key: str | None) -> str:
    """A sentence if a picture is wanted and cannot be shown, and otherwise nothing."""
    if not key or not is_file(key) or pixels(key):
        return ""
    cause = f"cannot be used ({_causes[key]})" if key in _causes else "is missing or damaged"
    return f"The picture {quoted(key)} {cause}, so drawn art is shown."


def key_of(unit: Unit) -> str | None:
    return unit.stats.portrait if isinstance(unit, Creature) else unit.design.picture


@lru_cache(maxsize=1024)
def _read(path: Path, version: object) -> str:
    data = read_bytes(path, limits.PICTURE_BYTES)
    image = _decoded(data)
    # One that the game has stored keeps its key.
    is_stored = path.name == pictures.key_for(data) and pictures.header(data).size == image.size
    return pictures.hold(data) if is_stored else _hold(image)


def _decoded(data: bytes) -> "Image":
    from PIL import ImageOps

    image: Image = pictures.header(data)
    side = limits.LIKENESS_SIDE
    image.draft(None, (side, side))
    if image.width * image.height > limits.LIKENESS_PIXELS:
        raise FileError(f"the picture is over the limit of {limits.LIKENESS_PIXELS // 10**6} million pixels")
    try:
        if image.mode.startswith("I"):
            image = image.point(lambda level: level / 256)
        if image.mode != "RGB" or image.has_transparency_data:
            image = image.convert("RGBA")
        image.thumbnail((side, side))
        return ImageOps.exif_transpose(image).convert("RGBA")
    except pictures.UNDECODABLE as error:
        raise pictures.damaged() from error


def _hold(image: "Image") -> str:
    """Only the pixels are kept: a photograph's notes of where it was taken do not travel with a save."""
    stream = BytesIO()
    image.info.clear()
    image.save(stream, "PNG", compress_level=3)
    return pictures.hold(stream.getvalue())
