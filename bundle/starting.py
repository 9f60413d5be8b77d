"""What every process of a built program does first."""

import multiprocessing
import os
from pathlib import Path

from platformdirs import user_cache_dir


def start() -> None:
    """In a process that is not the first, it does that one's work and never returns."""
    # PyInstaller gives each process an empty folder, for which matplotlib would list every font again.
    Path(os.environ["MPLCONFIGDIR"]).rmdir()
    os.environ["MPLCONFIGDIR"] = user_cache_dir("fulltilt", appauthor=False)
    # The lab, the computer, the server and the sound each run this program again as their process.
    multiprocessing.freeze_support()
