"""Noto Sans, in whichever of its faces can draw the text."""

import re
from bisect import bisect
from collections.abc import Callable
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import pygame

from game.palette import Colour

_FACES = (
    (re.compile("[\uac00-\ud7af\u1100-\u11ff]"), "NotoSansKR-{}.ttf", None),
    (re.compile("[\u3040-\u30ff]"), "NotoSansJP-{}.otf", None),
    (re.compile("[\u2e80-\u9fff\uff00-\uffef]"), "NotoSansSC-{}.otf", None),
    (re.compile("[\u10a0-\u10ff]"), "NotoSansGeorgian-{}.ttf", None),
    (re.compile("[\u0590-\u05ff]"), "NotoSansHebrew-{}.ttf", "Hebr"),
    (re.compile("[\u0600-\u06ff]"), "NotoSansArabic-{}.ttf", "Arab"),
)
_RIGHT_TO_LEFT = re.compile("([\u0590-\u06ff]+(?: +[\u0590-\u06ff]+)*)")


@lru_cache(maxsize=1)
def folder() -> Path:
    """Where pygame_gui keeps its fonts. Finding it is much quicker than importing it."""
    spec = find_spec("pygame_gui")
    assert spec and spec.origin
    return Path(spec.origin).parent / "data"


@lru_cache(maxsize=96)
def _font(face: str, right_to_left: str | None, pixels: int, bold: bool) -> pygame.Font:
    pygame.font.init()
    font = pygame.Font(folder() / face.format("Bold" if bold else "Regular"), pixels)
    if right_to_left:
        font.set_script(right_to_left)
        font.set_direction(pygame.DIRECTION_RTL)
    return font


def _font_for(text: str, pixels: int, bold: bool) -> pygame.Font:
    found = ((face, script) for letters, face, script in _FACES if letters.search(text))
    return _font(*next(found, ("NotoSans-{}.ttf", None)), pixels, bold)


@lru_cache(maxsize=4096)
def width(text: str, pixels: int, bold: bool) -> int:
    return sum(_font_for(run, pixels, bold).size(run)[0] for run in _runs(text))


def fitting(text: str, limit: float, measure: Callable[[str], float]) -> int:
    """How many of its first letters fit, short of all of them."""
    return bisect(range(1, len(text)), limit, key=lambda letters: measure(text[:letters]))


@lru_cache(maxsize=2048)
def render(text: str, pixels: int, bold: bool, colour: Colour, most: int | None = None) -> pygame.Surface:
    """One line of text, cut short with an ellipsis if it is wider than `most` pixels."""
    text = text.replace("\n", " ").replace("\0", "")
    if most is not None and width(text, pixels, bold) > most:
        letters = fitting(text[:200], most, lambda start: width(start.rstrip() + "…", pixels, bold))
        text = text[:letters].rstrip() + "…"
    runs = [
        _font_for(run, pixels, bold).render(run, True, colour)
        for run in _runs(text)
        if width(run, pixels, bold)
    ]
    if len(runs) == 1:
        return runs[0]
    joined = pygame.Surface(
        (sum(run.width for run in runs), max((run.height for run in runs), default=0)), pygame.SRCALPHA
    )
    x = 0
    for run in runs:
        x = joined.blit(run, run.get_rect(midleft=(x, joined.height // 2))).right
    return joined


def _runs(text: str) -> list[str]:
    """A right-to-left name is set on its own, or it would turn the words round it backwards too."""
    return [text] if text.isascii() else [run for run in _RIGHT_TO_LEFT.split(text) if run]
