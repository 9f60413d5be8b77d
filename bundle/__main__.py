"""Build dist/fulltilt for this system, with dist/Full Tilt.app on a Mac, and see that it plays."""

import os
import sys
from pathlib import Path

import PyInstaller.__main__

from bundle.check import check

ROOT = Path(__file__).parent.parent


def main() -> None:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    dist, spec = ROOT / "dist", ROOT / "bundle" / "fulltilt.spec"
    places = ["--distpath", str(dist), "--workpath", str(ROOT / "build" / sys.platform)]
    PyInstaller.__main__.run([str(spec), "--noconfirm", "--log-level", "ERROR", *places])
    check(dist / "fulltilt" / "fulltilt")
    print(f"Full Tilt is in {dist}")


if __name__ == "__main__":
    main()
