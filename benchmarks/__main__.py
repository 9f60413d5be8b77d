"""Time everything, and print each figure beside its goal. It exits with 1 if any goal is missed."""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.figure import Options, show

PARTS = (
    "window",
    "seats",
    "features",
    "lab",
    "searches",
    "bot",
    "strength",
    "par",
    "chases",
    "endless",
    "monsters",
)


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="run this part alone")
    parser.add_argument("--seed", type=int, default=11, help="for the inputs and the dice")
    parser.add_argument("--thorough", action="store_true", help="play many more games, for some hours")
    parser.add_argument("--peer", nargs=2, metavar=("PYTHON", "SCRIPT"), help="time dnd5e-engine as well")
    parser.add_argument("--monsters", type=Path, metavar="FILE", help="5e-database's list of monsters")
    asked = parser.parse_args()
    if asked.only is None:
        print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores", flush=True)
        # Each part has a process of its own, so that none inherits another's caches or peak of memory.
        line = [sys.executable, "-m", "benchmarks", *sys.argv[1:], "--only"]
        return max([subprocess.run([*line, part]).returncode for part in PARTS])
    print(f"\n{asked.only.upper()}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        _settle_in(folder)
        options = Options(Path(folder), asked.seed, asked.thorough, asked.peer, asked.monsters)
        return int(bool(show(import_module(f"benchmarks.{asked.only}").figures(options))))


def _settle_in(folder: str) -> None:
    os.environ.update(
        XDG_DATA_HOME=folder, WIN_PD_OVERRIDE_LOCAL_APPDATA=folder, PYGAME_HIDE_SUPPORT_PROMPT="1"
    )
    if sys.platform == "linux" and "DISPLAY" not in os.environ:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    # An installed package has its bytecode compiled.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


if __name__ == "__main__":
    sys.exit(main())
