"""A folder through which a pool's processes share the computer's tables."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.files.storage.disk import rename
from game.lab.trial import Cancelled

_PAUSE = 0.02


@dataclass(frozen=True, slots=True)
class TableFolder:
    path: Path
    cancel: Callable[[], object]

    def contribute(self, key: str, work: Callable[[], NDArray[Any]]) -> None:
        claim = self.path / key
        try:
            claim.mkdir()
        except FileExistsError:
            return
        np.save(claim / "part.npy", work())
        rename(claim / "part.npy", claim / "whole.npy")

    def fetch(self, key: str) -> Any:
        whole = self.path / key / "whole.npy"
        while not whole.exists():
            if self.cancel():
                raise Cancelled
            time.sleep(_PAUSE)
        return np.load(whole)
