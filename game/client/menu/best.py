"""The tags on a scenario's card that give the best results in it."""

from collections.abc import Sequence

from pygame import FRect

from game.client.ui.canvas import Canvas
from game.files.best_results import ResultEntry, Standing
from game.palette import CLEAN, INK, MUTED, RULE, TEXT


def draw_best(canvas: Canvas, frame: FRect, results: Sequence[ResultEntry], usual_side: str) -> None:
    """A tag for each side that has been played, down from the top of a card's picture."""
    for number, best in enumerate(sorted(results, key=lambda best: best.side != usual_side)[:2]):
        title = "Best" if best.side == usual_side else f"As {best.side}"
        text, has_won = f"{title}: {best.result} in round {best.round}", best.result is Standing.WON
        text += f" · {best.health}% HP" if has_won else ""
        width = min(frame.width - 12, canvas.width(text, 14, True) + 38)
        tag = FRect(frame.x + 6, frame.y + 6 + 28 * number, width, 25)
        canvas.box(tag, INK, CLEAN if has_won else RULE, line=1.5)
        canvas.icon(
            "trophy" if has_won else "flag", (tag.x + 15, tag.centery), 16, CLEAN if has_won else MUTED
        )
        canvas.text(text, (tag.x + 28, tag.centery - 1), 14, TEXT, bold=True, most=width - 32)
