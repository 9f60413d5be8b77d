"""Keeping a copy of a save, a garage file or the fleet before something else takes its place."""

from pathlib import Path

from game.files import folders, limits, pictures
from game.files.disk import exists, read_bytes, require_writable, write_atomically
from game.files.formats import Format
from game.files.spelling import digest, file_name


def contents(path: Path) -> bytes:
    return read_bytes(path, limits.SAVE_BYTES) if exists(path) else b""


def set_aside(path: Path) -> Path | None:
    """Copy a file to the user's folder, once however often it is asked, and say where it is."""
    if not (data := contents(path)):
        return None
    copy = folders.replaced_folder() / file_name(path.stem, digest(data), path.suffix)
    write_atomically(copy, data, make_folder=True)
    pictures.fetch(keys := pictures.keys_in(data.decode(errors="replace")), path)
    pictures.put_beside(keys, copy)
    return copy


def write_keeping_old(path: Path, text: str, format: Format) -> None:
    """Write a file with its pictures. The old one may be another copy's work, which the user never saw."""
    if contents(path) not in (b"", text.encode()):
        require_writable(path, format)
        set_aside(path)
    pictures.put_beside(pictures.keys_in(text), path)
    write_atomically(path, text.encode(), format, make_folder=True)
