"""The user's pictures. A board or a unit holds only a picture's key; the bytes are kept here, once.

They are kept without camera data, so no copy has any, and in a spool, so that a game can write its picture
whatever has become of the original.

A key is a file name made from the content, so a picture is written to a folder once, however many
saves and scenarios there use it. A picture that could not be found keeps the name that it was given.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from game import limits
from game.files import folders
from game.files.errors import FileError, quoted, within
from game.files.images.camera_data import stripped, upright
from game.files.storage.disk import beside, read_bytes
from game.files.storage.spool import Spool
from game.rules.space.board import Picture

if TYPE_CHECKING:
    from PIL.ImageFile import ImageFile

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")

_KEY = re.compile(r"picture-[0-9a-f]{16}\.(?:png|jpeg|webp)")
UNDECODABLE = (OSError, SyntaxError, ValueError, EOFError, IndexError)
_held = Spool()


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def key_for(data: bytes) -> str:
    return f"picture-{sha256(data).hexdigest()[:16]}.{str(header(data).format).lower()}"


def hold(data: bytes) -> str:
    """Keep a picture whose header is sound and within the limits, the right way up, and return its key."""
    image = header(data)
    # A damaged one costs only the picture, when it comes to be drawn.
    with suppress(*UNDECODABLE):
        data = upright(image, data)
    return _hold_unturned(data)


def _hold_unturned(data: bytes) -> str:
    data = stripped(data, str(header(data).format))
    key = key_for(data)
    _held.put(key, data)
    return key


def is_held(key: str) -> bool:
    return key in _held


def held(key: str) -> bytes | None:
    return _held.get(key)


def length_of(key: str) -> int:
    """A held picture's size in bytes, without reading it."""
    return _held.length(key)


def size_of(key: str) -> tuple[int, int]:
    """A held picture's size in pixels."""
    return header(held(key) or b"").size


def read_picture(path: Path) -> str:
    with within(file=path):
        data = read_bytes(path, limits.PICTURE_BYTES)
        # A map was drawn over the game's own copy as it lies, whatever tag an early release left in it.
        return _hold_unturned(data) if _is_own_copy(path, data) else hold(data)


def _is_own_copy(path: Path, data: bytes) -> bool:
    return bool(_KEY.fullmatch(path.name)) and path.name == key_for(data)


def find_picture(reference: str, file: Path) -> str:
    """The key of the picture that a file names. One that is not there stays as it was named."""
    path = beside(file, reference)
    return read_picture(path) if path else reference


def keys_in(text: str) -> set[str]:
    """The pictures that a written save, party or scenario uses, wherever in it they are."""
    return set(_KEY.findall(text))


def fetch(keys: Iterable[str], file: Path) -> dict[str, str]:
    """Hold a file's pictures, if they are beside it or among the user's own.

    Returns the key that each now has, which is another only for a copy that still had its camera data.
    """
    return {key: _fetched(key, file) for key in keys}


def _fetched(key: str, file: Path) -> str:
    if key in _held:
        return key
    for folder in (file.parent, folders.saves_folder(), folders.content_folder()):
        with suppress(FileError):
            if _is_own_copy(folder / key, data := read_bytes(folder / key, limits.PICTURE_BYTES)):
                return _hold_unturned(data)
    return key


def with_fetched(text: str, file: Path) -> str:
    """A save's text, with its pictures held and under the keys that they now have."""
    for old, new in fetch(keys_in(text), file).items():
        text = text.replace(old, new)
    return text


def absence(picture: Picture | None) -> str:
    """A sentence if a map's picture was not found, and otherwise nothing."""
    if picture is None or picture.key in _held:
        return ""
    return f"The map's picture {quoted(picture.key)} was not found, so only its terrain is shown."


def check_pixels(key: str) -> None:
    """Decode a held picture to its end, which reading it does not."""
    try:
        header(held(key) or b"").load()
    except UNDECODABLE as error:
        raise damaged() from error


def damaged() -> FileError:
    return FileError("the picture is damaged or cut short")


def header(data: bytes) -> "ImageFile":
    from PIL import Image, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

    if len(data) > limits.PICTURE_BYTES:
        raise FileError(f"the picture is over the limit of {limits.PICTURE_BYTES // limits.MEGABYTE} MB")
    # `Image.open` would take other formats too, and has a lower limit of its own.
    kinds: dict[bytes, type[ImageFile]] = {
        b"\x89PN": PngImagePlugin.PngImageFile,
        b"\xff\xd8\xff": JpegImagePlugin.JpegImageFile,
        b"RIF": WebPImagePlugin.WebPImageFile,
    }
    if data[:3] not in kinds:
        raise FileError("the picture is not a PNG, JPEG or WebP")
    try:
        image = kinds[data[:3]](BytesIO(data))
    except Image.DecompressionBombError as error:
        raise FileError("the picture is too large for a WebP, or damaged") from error
    except (*UNDECODABLE, RuntimeError) as error:
        raise damaged() from error
    width, height = image.size
    if width * height > limits.PICTURE_PIXELS or max(width, height) > limits.PICTURE_SIDE:
        raise FileError(
            f"the picture is {width:,} by {height:,} pixels; the limits are "
            f"{limits.PICTURE_PIXELS // 10**6} million in all and {limits.PICTURE_SIDE:,} a side"
        )
    return image
