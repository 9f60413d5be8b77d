"""What follows an error that nothing expected: work is saved, and the user is told where."""

import time
import traceback
from contextlib import suppress

from game.client.ui.screen import Message
from game.client.ui.shell import Shell
from game.files import folders
from game.files.errors import FileError
from game.files.storage.destination import Destination, somewhere


def recover(shell: Shell, error: Exception) -> str:
    """Save what each screen holds, go back to the first, and tell the user. Returns what it told them."""
    told = [f"Full Tilt met an error that it did not expect ({type(error).__name__})."]
    for screen in shell.screens:
        # A screen that has just failed may fail again, and that must not cost the others their work.
        try:
            told += [saved] if (saved := screen.rescue()) else []
        except Exception as second:
            told.append(f"Some work could not be saved: {second}")
    while shell.screens[1:]:
        with suppress(Exception):
            shell.close_to(1)
    with suppress(FileError, OSError):
        report = "".join(traceback.format_exception(error)).encode(errors="replace")
        name = f"error-{time.strftime('%Y%m%d-%H%M%S')}.txt"
        wanted = folders.user_folder() / "errors" / name
        path = somewhere(wanted, lambda to: Destination(to).write_keeping_old(report))
        told.append(f"The details, for a bug report, are in {path}")
    shell.open(Message(shell, "Something went wrong", "\n".join(told)))
    return "\n".join(told)
