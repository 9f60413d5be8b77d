"""Drawing the lab's plots in another process, which imports this and so needs no pygame."""

from game.lab.chart_pages import ChartPage
from game.lab.comparison import Findings
from game.lab.searches.summary import SearchResult


def warm_up() -> None:
    """Get matplotlib and its fonts loaded while the games are played."""
    from game.lab.plots import ChartSheet

    ChartSheet(10, 10).pixels(1)


def picture(
    findings: Findings | SearchResult, which: ChartPage, size: tuple[int, int], scale: float
) -> tuple[bytes, tuple[int, int]]:
    from game.lab.plots import page

    return page(findings, which, *size).pixels(scale)
