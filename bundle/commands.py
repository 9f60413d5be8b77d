"""The built `fulltilt` command."""

import multiprocessing

if __name__ == "__main__":
    # The lab, the computer, the server and the sound each start this program again as their process.
    multiprocessing.freeze_support()

    from game.cli import app

    app(prog_name="fulltilt")
