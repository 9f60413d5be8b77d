"""The built "Full Tilt", which has no console. A file that is dropped on its icon is played."""

import io
import os
import sys
import traceback
from pathlib import Path

from bundle.starting import start


def main() -> None:
    # On Windows it starts with no streams at all.
    sys.stdout = sys.stdout or open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    sys.stderr = sys.stderr or sys.stdout
    start()

    sys.stderr = said = io.StringIO()
    try:
        from game.cli import app

        arguments = ["play", str(Path(sys.argv[1]).absolute())] if sys.argv[1:] else []
        # File dialogs begin here, and a double-click leaves it in the program's own folder or at the root.
        os.chdir(Path.home())
        app(arguments, prog_name="fulltilt")
    except SystemExit as ending:
        if ending.code:
            _fail(said.getvalue())
    except Exception:
        _fail(traceback.format_exc(limit=-4))


def _fail(message: str) -> None:
    import pygame

    print(message, file=sys.__stderr__)
    pygame.display.message_box("Full Tilt has stopped", message.strip(), "error")
    sys.exit(1)


if __name__ == "__main__":
    main()
