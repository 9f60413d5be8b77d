"""The rule for everything that writes.

An input is never a destination, and whatever the game would replace that it did not itself write last is
first kept in `replaced/`. What it wrote last it knows by a receipt in the user's folder.
"""

import os
import re
import stat
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile

from game import limits
from game.files import folders
from game.files.errors import FileError, within
from game.files.formats import Format
from game.files.images import pictures
from game.files.schema.spelling import digest, file_name
from game.files.storage.disk import exists, handling, inputs, read_head, require_file, write_atomically

_VERSION = re.compile(r"""^[ \t{]*+"?format"?\s*[:=]\s*["']?(\d{1,9})\b""", re.IGNORECASE | re.MULTILINE)
_VERSION_WITHIN = 1 << 16
_LONGEST_NAME = 255
_LARGEST_KEPT = 200 * limits.MEGABYTE


class Destination:
    """A place for a file. Making one raises a `FileError` if it will not do, so make it before long work.

    A method that keeps a copy of something returns a sentence for the user, which says where it is.
    """

    def __init__(self, path: Path, format: Format | None = None, *, in_place: bool = False) -> None:
        """A file that was read in order to write its next version is written `in_place`."""
        self.path, self._format = path, format
        with within(file=path), handling(path, "written"):
            self._target = Path(os.path.realpath(path))
            if folders.is_bundled(path):
                raise FileError("cannot be written: that folder is the game's own; choose another")
            if not in_place and exists(path) and any(is_same_file(path, each) for each in inputs.copy()):
                raise FileError("is an input, so it will not be overwritten; choose another name")
            if not (exists(path.parent) or path.absolute().is_relative_to(folders.user_folder())):
                raise FileError("cannot be written: its folder does not exist")
            # Windows would say of these two only that there is no such file.
            if os.path.isfile(path.parent):  # noqa: PTH113 (it never raises)
                raise FileError(f"cannot be written: {path.parent.name} is a file, not a directory")
            if len(path.name) > _LONGEST_NAME:
                raise FileError("cannot be written: its name is too long")
            self._require_replaceable()
            _try_folder(self._target.parent)
        if not in_place and contents(path):
            with handling(folders.replaced_folder(), "written"):
                _try_folder(folders.replaced_folder())

    def holds_others_work(self, author: str = "export") -> bool:
        """Whether something is there that `author` did not write last."""
        old = contents(self.path)
        with suppress(OSError):
            if self._receipt.read_bytes() == _receipt_for(old, author):
                return False
        return bool(old)

    def write(self, data: bytes, author: str = "export") -> str:
        """Write it, keeping what is there unless `author` wrote that last.

        What the user made in the editor is not an export's to replace, so each has its own name as author.
        """
        if self.holds_others_work(author):
            return self.write_keeping_old(data, author)
        return self._write_whole(data, author)

    def write_keeping_old(self, data: bytes, author: str | None = None) -> str:
        """Write it, keeping what is there whoever wrote that. With no `author` it leaves no receipt."""
        kept = self.set_aside() if contents(self.path) != data else ""
        return "\n".join(filter(None, [kept, self._write_whole(data, author)]))

    def set_aside(self) -> str:
        """Copy what is there to `replaced/` with its pictures, once however often it is asked."""
        with within(file=self.path), handling(self.path, "written"):
            self._require_replaceable()
        if not (old := contents(self.path)):
            return ""
        copy = folders.replaced_folder() / file_name(self.path.stem, digest(old), self.path.suffix)
        write_atomically(copy, old)
        pictures.fetch(keys := self._pictures_in(old), self.path)
        put_pictures(keys, copy)
        return f"What was in {self.path} is now in {copy}"

    def overwrite(self, data: bytes) -> None:
        """For a writer that knows that nothing will be lost."""
        with within(file=self.path), handling(self.path, "written"):
            self._require_replaceable()
        write_atomically(self.path, data)

    def _write_whole(self, data: bytes, author: str | None) -> str:
        kept = put_pictures(self._pictures_in(data), self.path)
        self.overwrite(data)
        if author:
            # A lost receipt costs only one more copy in `replaced/`.
            with suppress(OSError):
                self._receipt.parent.mkdir(parents=True, exist_ok=True)
                self._receipt.write_bytes(_receipt_for(data, author))
        return kept

    @property
    def _receipt(self) -> Path:
        return folders.receipts_folder() / file_name(self._target.stem, digest(bytes(self._target)), ".txt")

    def _pictures_in(self, data: bytes) -> set[str]:
        return pictures.keys_in(data.decode(errors="replace")) if self._format else set()

    def _require_replaceable(self) -> None:
        try:
            self.path.lstat()
        except FileNotFoundError:
            return
        if not require_file(self.path).st_mode & stat.S_IWUSR:
            raise FileError("cannot be written: it is read-only")
        if self._format and (version := _VERSION.search(read_head(self.path, _VERSION_WITHIN))):
            self._format.require_readable(max(1, int(version[1])))


def contents(path: Path) -> bytes:
    """What is at a destination now. To look does not make it an input."""
    if not exists(path):
        return b""
    with handling(path, "read"):
        if require_file(path).st_size > _LARGEST_KEPT:
            raise FileError("is too large to keep a copy of, so it will not be overwritten", file=path)
        return path.read_bytes()


def is_same_file(one: Path, other: Path) -> bool:
    """Whether two paths lead to one file that is there, by whatever links or spellings."""
    with suppress(OSError, ValueError):
        return one.samefile(other)
    return False


def put_pictures(keys: Iterable[str], file: Path) -> str:
    """Have pictures in the folder of a file that uses them. One that has been painted over is kept."""
    kept = []
    for key in filter(pictures.is_held, keys):
        path = file.parent / key
        with handling(path, "written"):
            # A link of that name could lead anywhere, so nothing is written through one.
            if path.is_symlink() or (path.is_file() and path.stat().st_size == pictures.length_of(key)):
                continue
        kept.append(Destination(path, in_place=True).write_keeping_old(pictures.held(key) or b""))
    return "\n".join(filter(None, kept))


def _receipt_for(data: bytes, author: str) -> bytes:
    return f"{author} {sha256(data).hexdigest()}\n".encode()


def _try_folder(folder: Path) -> None:
    """Only making a file shows that one can be made. A folder that is missing will be made in its parent."""
    TemporaryFile(dir=next(each for each in (folder, *folder.parents) if exists(each))).close()


def somewhere(wanted: Path, write: Callable[[Path], object]) -> Path:
    """Write a file where it is wanted, or among the temporary files if that cannot be done."""
    try:
        wanted.parent.mkdir(parents=True, exist_ok=True)
        write(wanted)
    except (FileError, OSError):
        wanted = Path(tempfile.mkdtemp(prefix="fulltilt-")) / wanted.name
        write(wanted)
    return wanted
