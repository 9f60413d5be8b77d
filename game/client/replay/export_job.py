"""Making an export in another process, so that the window stays alive."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from game.client.replay.exports import ExportOrder
from game.files.saving.saves import read_save, write_save
from game.processes import Background, report, should_stop
from game.rules.game import Game


def begin_export(game: Game, order: ExportOrder, background: Background) -> Future[bytes]:
    """It only makes the bytes, so stopping it at any point leaves no file behind."""
    # Even handing over a long game would stall a frame.
    thread = ThreadPoolExecutor(1)
    made = thread.submit(_hand_over, game.rewind(len(game.moves)), order, background)
    thread.shutdown(wait=False)
    return made


def _hand_over(game: Game, order: ExportOrder, background: Background) -> bytes:
    with TemporaryDirectory(prefix="fulltilt-") as folder, background:
        # A save carries the game's pictures with it, as a pickle would not.
        write_save(game, save := Path(folder) / "game.json")
        return background.submit(_make, save, order).result()


def _make(save: Path, order: ExportOrder) -> bytes:
    return order.make(read_save(save), _report_or_stop)


def _report_or_stop(share: float) -> None:
    if should_stop():
        raise InterruptedError
    report(share)
