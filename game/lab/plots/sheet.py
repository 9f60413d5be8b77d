"""A figure laid out as the window is: in design units from the top left, with one unit to a point."""

import warnings
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from typing import Literal, NamedTuple

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from game.fonts import noto
from game.palette import HEADING, INK, MUTED, PANEL, RULE, TEXT, Colour

_SCRIPTS = ("", "SC", "JP", "KR", "Hebrew", "Arabic", "Georgian")
_POINTS = 72
_FILE_SCALE = 1.25


class ChartArea(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "ChartArea":
        return ChartArea(self.x + left, self.y + top, self.width - left - right, self.height - top - bottom)

    def halves(self, gap: float = 36) -> tuple["ChartArea", "ChartArea"]:
        half = (self.width + gap) / 2
        return self.inset(right=half), self.inset(left=half)


def paint(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


class ChartSheet:
    """Draw on it inside `house_style`."""

    def __init__(self, width: float, height: float) -> None:
        self.area = ChartArea(0, 0, width, height)
        self.figure = Figure((width / _POINTS, height / _POINTS), _POINTS)
        self._units = Affine2D().scale(1 / width, -1 / height).translate(0, 1) + self.figure.transFigure

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 14,
        colour: Colour = TEXT,
        *,
        bold: bool = False,
        align: Literal["left", "center", "right"] = "left",
        most: float | None = None,
    ) -> float:
        """Placed by its vertical middle, and cut short if it is wider than `most`. Returns its width."""
        text = text if most is None else shortened(text, most, size, bold)
        weight = "bold" if bold else "normal"
        self.figure.text(
            x,
            y + 0.36 * size,
            text,
            size=size,
            color=paint(colour),
            weight=weight,
            ha=align,
            transform=self._units,
        )
        return width_of(text, size, bold)

    def heading(self, area: ChartArea, title: str, note: str = "") -> ChartArea:
        """Capitals, a rule and a note along the top of an area. Returns the room below."""
        y = area.y + 10
        left = area.x + self.text(title.upper(), area.x, y, colour=HEADING, bold=True, most=area.width) + 8
        right = area.right
        if note and width_of(note) < right - left - 16:
            right -= self.text(note, right, y, colour=MUTED, align="right") + 8
        if right > left:
            self.figure.add_artist(Line2D([left, right], [y, y], lw=1, c=paint(RULE), transform=self._units))
        return area.inset(top=28)

    def legend(self, area: ChartArea, entries: Sequence[tuple[Artist, str]]) -> ChartArea:
        """A row of keys along the top of an area. Returns the room below."""
        each = area.width / len(entries) - 38
        self.figure.legend(
            [handle for handle, _ in entries],
            [shortened(label, max(each, 70)) for _, label in entries],
            loc="center left",
            bbox_to_anchor=(area.x, area.y + 9),
            bbox_transform=self._units,
            ncols=len(entries),
        )
        return area.inset(top=26)

    def axes(self, area: ChartArea) -> Axes:
        width, height = self.area.width, self.area.height
        return self.figure.add_axes(
            (
                area.x / width,
                1 - area.bottom / height,
                max(1, area.width) / width,
                max(1, area.height) / height,
            )
        )

    def pixels(self, scale: float) -> tuple[bytes, tuple[int, int]]:
        """RGBA at so many pixels to a unit, and its size."""
        self.figure.set_dpi(_POINTS * scale)
        canvas = FigureCanvasAgg(self.figure)
        with house_style():
            return canvas.print_to_buffer()  # type: ignore[no-untyped-call, no-any-return]

    def encoded(self, format: str) -> bytes:
        stream = BytesIO()
        with house_style():
            self.figure.savefig(stream, format=format, dpi=_POINTS * _FILE_SCALE)
        return stream.getvalue()


def width_of(text: str, size: float = 14, bold: bool = False) -> float:
    font = FontProperties(family=_families(), size=size, weight="bold" if bold else "normal")
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]


def shortened(text: str, most: float, size: float = 14, bold: bool = False) -> str:
    """The text, or as much of it as fits a width with an ellipsis."""
    if not text or width_of(text, size, bold) <= most:
        return text
    cuts = [text[:length].rstrip() + "…" for length in range(len(text))]
    return cuts[max(0, bisect(cuts, most, key=lambda cut: width_of(cut, size, bold)) - 1)]


@contextmanager
def house_style() -> Iterator[None]:
    """The game's colours and type, whatever the user's own matplotlib settings are."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        # A name in a script that no face has is drawn as boxes, as it is in the window.
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        matplotlib.rcdefaults()
        matplotlib.rc("font", family=_families(), size=14)
        matplotlib.rc("text", color=paint(TEXT), parse_math=False, hinting="no_hinting")
        matplotlib.rc("figure", facecolor=paint(PANEL))
        matplotlib.rc("axes", facecolor="none", edgecolor=paint(RULE), axisbelow=True)
        matplotlib.rc("axes.spines", left=False, right=False, top=False)
        matplotlib.rc("xtick", color=paint(RULE), labelcolor=paint(MUTED))
        matplotlib.rc("ytick", color=paint(RULE), labelcolor=paint(MUTED))
        matplotlib.rc("grid", color=paint(RULE), alpha=0.55)
        matplotlib.rc("hatch", color=paint(INK), linewidth=1.1)
        matplotlib.rc("legend", frameon=False, borderpad=0, borderaxespad=0, handlelength=1.1)
        matplotlib.rc("legend", handleheight=0.9, handletextpad=0.45, columnspacing=1.1)
        yield


@cache
def _families() -> list[str]:
    """The window's faces. Each letter comes from the first that has it."""
    names = []
    for script in _SCRIPTS:
        for path in sorted(noto(script)):
            fontManager.addfont(path)
            names.append(FontProperties(fname=path).get_name())
    return [*dict.fromkeys(names), "DejaVu Sans"]
