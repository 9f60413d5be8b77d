"""Reading text and TOML within the limits, and writing a file whole or not at all."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from game.files import limits
from game.files.errors import FileError, quoted, within

_LONG_STRING = re.compile(r'""".*?"""|\'\'\'.*?\'\'\'', re.DOTALL)
_DEEP_KEY = re.compile(
    rf"""(?:^|[\[{{,])(?:[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.){{{limits.KEY_DEPTH}}}""",
    re.MULTILINE,
)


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
    """Unlike `Path.exists`, this is False for a name that the system cannot even look up."""
    return os.path.exists(path)  # noqa: PTH110


def beside(path: Path, reference: str) -> Path | None:
    """The file that another one refers to, if there is one. Either kind of slash parts its folders."""
    target = path.parent / reference.strip().replace("\\", "/")
    return target if exists(target) and target.is_file() else None


def stamp(path: Path) -> tuple[int, ...]:
    """What changes when a file does, for keeping what was read from it."""
    with handling(path, "read"):
        status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


def decode(stream: BinaryIO, limit: int = limits.TEXT_BYTES) -> str:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise FileError(f"is larger than the limit of {limit // limits.MEGABYTE} MB")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FileError("this is not UTF-8 text; save the file as UTF-8", f"line {line}") from error


def read_text(path: Path, limit: int = limits.TEXT_BYTES) -> str:
    with within(file=path), handling(path, "read"), path.open("rb") as stream:
        return decode(stream, limit)


def read_head(path: Path) -> str:
    """Enough of a file's start to tell what it is. It is empty for anything but a readable file."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open(encoding="utf-8-sig", errors="replace") as stream:
                return stream.read(2048)
    return ""


def read_toml(path: Path) -> dict[str, Any]:
    with within(file=path):
        return parse_toml(read_text(path))


def parse_toml(text: str) -> dict[str, Any]:
    # The time that tomllib takes over a dotted key grows with the square of its depth.
    if _DEEP_KEY.search(_LONG_STRING.sub("", text)):
        raise FileError(f"a key is nested more than {limits.KEY_DEPTH} deep")
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), text) from error
    except RecursionError as error:
        raise FileError("lists or tables are nested too deeply") from error
    except ValueError as error:
        raise FileError("a number has too many digits") from error
    for key in [key for key in data if key.strip().lower() == "format"]:
        limits.require_format(data.pop(key))
    return data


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


def require_folder(path: Path) -> None:
    """Find out that a file has nowhere to go before the work of making it."""
    if not exists(path.parent):
        raise FileError("cannot be written: its folder does not exist", file=path)


def write_atomically(path: Path, data: bytes, *, make_folder: bool = False) -> None:
    """Whenever the process dies, the file holds either all that it did before or all of `data`."""
    with handling(path, "written"):
        target = Path(os.path.realpath(path))
        if make_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".fulltilt-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
