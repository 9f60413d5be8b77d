"""The built `fulltilt` command."""

from bundle.starting import start

if __name__ == "__main__":
    start()

    from game.cli import app

    app(prog_name="fulltilt")
