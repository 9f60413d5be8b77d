"""Bytes that must last as long as the program runs, kept out of its memory."""

import tempfile
from contextlib import suppress
from os import SEEK_END
from threading import Lock
from typing import IO


class Spool:
    """They are in one temporary file, which the system deletes however the program ends."""

    def __init__(self) -> None:
        self._file: IO[bytes] | None = None
        self._places: dict[str, tuple[int, int]] = {}
        self._unwritten: dict[str, bytes] = {}
        """What the disk had no room for. A full disk is no reason not to play."""
        self._lock = Lock()

    def __contains__(self, key: str) -> bool:
        return key in self._places or key in self._unwritten

    def put(self, key: str, data: bytes) -> None:
        with self._lock:
            if key in self:
                return
            with suppress(OSError):
                self._file = self._file or tempfile.TemporaryFile(buffering=0, prefix="fulltilt-")  # noqa: SIM115
                start = self._file.seek(0, SEEK_END)
                if self._file.write(data) == len(data):
                    self._places[key] = start, len(data)
                    return
                self._file.truncate(start)
            self._unwritten[key] = data

    def length(self, key: str) -> int:
        return self._places[key][1] if key in self._places else len(self._unwritten[key])

    def get(self, key: str) -> bytes | None:
        with self._lock:
            if self._file is None or key not in self._places:
                return self._unwritten.get(key)
            start, length = self._places[key]
            self._file.seek(start)
            return self._file.read(length)
