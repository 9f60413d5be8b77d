"""The `fulltilt` command. Each subcommand imports what it needs, so that none waits for another's."""

import io
import os
import sys

import typer

from game.cli import (
    chase,
    check,
    downtime,
    export,
    host,
    importing,
    measure,
    moves,
    party,
    searches,
    sim,
    window,
)

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Start with: fulltilt play dead-mans-bend. Each command has its own --help.",
)

app.command()(window.play)
app.command()(host.host)
app.command()(window.replay)
app.command()(moves.run)
app.command()(moves.odds)
app.command()(moves.danger)
app.command()(moves.coach)
app.command()(sim.sim)
app.command()(searches.tune)
app.command()(searches.build)
app.command()(chase.chase)
app.command()(party.party)
app.command()(downtime.downtime)
app.command()(measure.measure)
app.command()(window.shot)
app.command()(export.export)
app.command("import")(importing.import_creatures)
app.command()(check.check)


@app.callback(invoke_without_command=True)
def main(context: typer.Context) -> None:
    """Tabletop vehicle chases on a square grid. With no command, open the window at the menu."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # No array here is large enough to share out, and idle threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a file or a pipe a code page, which has no minus sign and few letters.
            is_chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            # A name that the terminal cannot show is no reason to stop.
            stream.reconfigure(encoding=stream.encoding if is_chosen else "utf-8", errors="backslashreplace")
    if context.invoked_subcommand is None:
        window.menu()
