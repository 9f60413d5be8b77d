# What PyInstaller builds: "Full Tilt" to double-click and the `fulltilt` command, which share one folder.

import shutil
import sys
import tomllib
from pathlib import Path

import pygame
from PyInstaller.utils.hooks import copy_metadata

from game.paint.art import logo

root = Path(SPECPATH).parent
project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))["project"]

icon = Path(workpath) / "icon.png"
pygame.image.save(logo(1024), icon)


def files_of(folder):
    """These folders are packages inside `game` only once it is installed."""
    files = (path for path in (root / folder).rglob("*") if path.is_file() and path.suffix != ".pyc")
    return [(path, Path("game", path.parent.relative_to(root))) for path in files]


found = Analysis(
    [root / "bundle" / "double_click.py", root / "bundle" / "commands.py"],
    pathex=[str(root)],
    # Each library's licence is among its metadata.
    datas=[*files_of("assets"), *files_of("maps"), *copy_metadata("fulltilt", recursive=True)],
    # Some of the game's modules are loaded by name, and pygame_gui is only looked for.
    hiddenimports=[
        *(".".join(path.relative_to(root).with_suffix("").parts) for path in root.glob("game/**/[!_]*.py")),
        "pygame_gui",
    ],
    hooksconfig={"matplotlib": {"backends": ["Agg", "SVG", "PDF"]}},
    excludes=["hypothesis", "mypy", "pytest", "setuptools", "tkinter"],
)
modules = PYZ(found.pure)


def program(name, without, console):
    scripts = [script for script in found.scripts if script[0] != without]
    shown = None if sys.platform == "linux" else str(icon)
    return EXE(modules, scripts, name=name, console=console, icon=shown, exclude_binaries=True)


window = program("Full Tilt", without="commands", console=False)
commands = program("fulltilt", without="double_click", console=True)
folder = COLLECT(window, commands, found.binaries, found.datas, name="fulltilt")

# A Linux program has no icon of its own, so this is for a launcher.
if sys.platform == "linux":
    shutil.copy(icon, Path(DISTPATH, "fulltilt"))

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Full Tilt.app",
        icon=str(icon),
        version=project["version"],
        bundle_identifier="game.fulltilt",
        info_plist={
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "NSLocalNetworkUsageDescription": "Players join the game from their phones.",
        },
    )
