"""Reading text, TOML and JSON within the limits, and writing a file whole or not at all."""

import os
import re
import shutil
import stat
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, BinaryIO

from pydantic_core import from_json

from game import limits
from game.files.errors import FileError, quoted, within
from game.files.formats import Format

_LONG_STRING = re.compile(r'""".*?"""|\'\'\'.*?\'\'\'', re.DOTALL)
_SHORT_STRING = re.compile(r""""[^"\n]*+"|'[^'\n]*+'|#.*""")
_DEEP_KEY = re.compile(
    rf"""(?:^|[\[{{,])(?:[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.){{{limits.KEY_DEPTH}}}""",
    re.MULTILINE,
)
_DRAFT = ".fulltilt-{}.tmp"
_DRAFT_SECONDS = 10
_RENAME_PAUSES = 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3, 0.5

inputs: set[Path] = set()
"""Every file that has been read, by which a `Destination` knows what it must not replace."""


@contextmanager
def handling(path: Path, verb: str) -> Iterator[None]:
    """Turn the system's errors about a file into a `FileError`."""
    try:
        yield
    except FileError:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise FileError(f"cannot be {verb}: {cause.lower()}", file=path) from error


def exists(path: Path) -> bool:
    """Whether the name is taken, if only by a link to nowhere. One that cannot be looked up is not."""
    return os.path.lexists(path)


def beside(path: Path, reference: str) -> Path | None:
    """The file that another one refers to, if there is one. Either kind of slash parts its folders."""
    name = reference.strip().replace("\\", "/")
    # Merely to look for //server/share, Windows would log in to whichever server a shared file names.
    if name.startswith("//"):
        return None
    target = path.parent / name
    return target if os.path.isfile(target) else None  # noqa: PTH113 (it never raises)


def stamp(path: Path) -> tuple[int, ...]:
    """What changes when a file does, for keeping what was read from it."""
    with handling(path, "read"):
        status = path.stat()
    inputs.add(path.absolute())
    return status.st_ino, status.st_mtime_ns, status.st_size


def read_bytes(path: Path, limit: int) -> bytes:
    with within(file=path), handling(path, "read"):
        inputs.add(path.absolute())
        _require_within(require_file(path).st_size, limit)
        return path.read_bytes()


def read_text(path: Path, limit: int = limits.TEXT_BYTES) -> str:
    with within(file=path):
        return _decoded(read_bytes(path, limit))


def read_stream(stream: BinaryIO) -> str:
    data = stream.read(limits.TEXT_BYTES + 1)
    _require_within(len(data), limits.TEXT_BYTES)
    return _decoded(data)


def require_file(path: Path) -> os.stat_result:
    """A pipe would keep the game waiting for ever, and a device has no end."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise FileError(f"is {'a folder' if path.is_dir() else 'a pipe or a device'}, not a file", file=path)
    return status


def _require_within(size: int, limit: int) -> None:
    if size > limit:
        raise FileError(f"is larger than the limit of {limit // limits.MEGABYTE} MB")


def _decoded(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FileError("this is not UTF-8 text; save the file as UTF-8", f"line {line}") from error


def read_head(path: Path, letters: int = 2048) -> str:
    """Enough of a file's start to tell what it is. It is empty for anything but a readable file."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open(encoding="utf-8-sig", errors="replace") as stream:
                return stream.read(letters)
    return ""


def read_toml(path: Path, format: Format | None = None) -> dict[str, Any]:
    """A file's table, brought up to its format's version. With no format it serves only to tell its kind."""
    with within(file=path):
        table = parse_toml(read_text(path))
        return format.upgraded(table) if format else table


@lru_cache(maxsize=1)
def parse_toml(text: str) -> dict[str, Any]:
    """A file is parsed to tell its kind and then to be read, so the table is kept. It must not be changed."""
    # The time that tomllib takes over a dotted key grows with the square of its depth.
    if _DEEP_KEY.search(bare := _LONG_STRING.sub("", text)):
        raise FileError(f"a key is nested more than {limits.KEY_DEPTH} deep")
    if sum(map(_SHORT_STRING.sub("", bare).count, "[,=.")) > limits.TOML_PARTS:
        raise FileError(f"holds more than the limit of {limits.TOML_PARTS:,} keys and values")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), text) from error
    except RecursionError as error:
        raise FileError("lists or tables are nested too deeply") from error
    except ValueError as error:
        raise FileError("a number has too many digits") from error


def parse_json(text: str, failure: str) -> Any:
    """`failure` begins the message if it is not JSON."""
    # Parsed, each of these takes some fifty times the room.
    if text.count("{") + text.count("[") + text.count(",") // 4 > limits.JSON_PARTS:
        raise FileError(f"holds more than the limit of {limits.JSON_PARTS:,} lists and tables")
    try:
        return from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise FileError(f"{failure}: {error}") from error


def _syntax_error(message: str, text: str) -> FileError:
    found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", message, re.DOTALL)
    if found is None:
        return FileError(f"not valid TOML: {message[:200]}")
    cause, number, column = found.groups()
    line = text.split("\n")[int(number) - 1]
    culprit = line[int(column) - 1 : int(column)]
    if culprit and culprit in "“”‘’":
        cause = "curly quotes must be straight ones"
    elif culprit == "\r" and line[int(column) :]:
        cause = "lines end in CR alone; save the file with LF or CRLF line ends"
    elif culprit.isspace() and not culprit.isascii():
        cause = "a non-breaking or other special space must be a plain one"
    elif cause.startswith(("Invalid value", "Expected newline", "Unclosed")):
        cause += ' (words, dice and units go in quotes, as in "30 ft"; true and false are lower case)'
    place = f"line {number}", f"column {column}"
    return FileError(f"not valid TOML at {quoted(line.strip())}: {cause[:200]}", *place)


def write_atomically(path: Path, data: bytes) -> None:
    """Whenever the process dies, the file holds either all that it did before or all of `data`.

    It asks no questions, so writers go through `destination`.
    """
    with handling(path, "written"):
        path.parent.mkdir(parents=True, exist_ok=True)
        target = Path(os.path.realpath(path))
        _sweep(target.parent)
        draft = target.with_name(_DRAFT.format(os.urandom(6).hex()))
        try:
            with draft.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            with suppress(OSError):
                shutil.copymode(target, draft)
            rename(draft, target)
        finally:
            # One that is still held is swept up later.
            with suppress(OSError):
                draft.unlink()


def rename(path: Path, target: Path) -> None:
    """On Windows it fails for as long as a virus scanner or an indexer has either file open."""
    for pause in _RENAME_PAUSES:
        with suppress(PermissionError):
            path.replace(target)
            return
        time.sleep(pause)
    path.replace(target)


@cache
def _sweep(folder: Path) -> None:
    """Delete the drafts that killed processes have left. A fresh one may be another copy's, at work."""
    for draft in folder.glob(_DRAFT.format("?" * 12)):
        with suppress(OSError):
            if draft.stat().st_mtime < time.time() - _DRAFT_SECONDS:
                draft.unlink()
