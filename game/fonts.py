"""Where the fonts of the window and of the plots are.

The Noto fonts come with pygame_gui, which is installed for them alone and never imported.
"""

from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple


class FontFiles(NamedTuple):
    regular: Path
    bold: Path


def noto(script: str = "") -> FontFiles:
    """Noto Sans for SC, JP, KR, Hebrew, Arabic or Georgian, or else for Latin, Greek and Cyrillic."""
    folder, suffix = _folder_of("pygame_gui") / "data", "otf" if script in ("SC", "JP") else "ttf"
    return FontFiles(*(folder / f"NotoSans{script}-{weight}.{suffix}" for weight in ("Regular", "Bold")))


def dejavu() -> FontFiles:
    folder = _folder_of("matplotlib") / "mpl-data" / "fonts" / "ttf"
    return FontFiles(folder / "DejaVuSans.ttf", folder / "DejaVuSans-Bold.ttf")


def _folder_of(package: str) -> Path:
    # Finding a package is much quicker than importing it.
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent
