"""Which font draws which letters."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from unicodedata import category

import pygame
import pygame.freetype

from game.fonts import FontFiles, dejavu, noto


@dataclass(frozen=True, eq=False)
class Face:
    files: FontFiles
    script: str | None = None
    """Named where letters join up or change places."""

    @property
    def is_right_to_left(self) -> bool:
        return self.script in ("Hebr", "Arab")


USUAL, _GEORGIAN, _DEJAVU = Face(noto()), Face(noto("Georgian")), Face(dejavu())
_CHINESE, _JAPANESE, _KOREAN = Face(noto("SC")), Face(noto("JP")), Face(noto("KR"))
_SHAPED = (
    (re.compile("[\u0590-\u05ff\ufb1d-\ufb4f]"), Face(noto("Hebrew"), "Hebr")),
    (re.compile("[\u0600-\u06ff\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc]"), Face(noto("Arabic"), "Arab")),
    (re.compile("[\u0900-\u097f]"), Face(noto(), "Deva")),
)
_LATIN = re.compile("[ -\u017f–—‘’“”…−]*")
_UNSETTABLE = re.compile("[\0-\x1f\ud800-\udfff]")
_KANA, _HANGUL = re.compile("[\u3040-\u30ff]"), re.compile("[\uac00-\ud7af]")


@lru_cache(maxsize=96)
def font(face: Face, pixels: int, bold: bool) -> pygame.Font:
    pygame.font.init()
    opened = pygame.Font(face.files.bold if bold else face.files.regular, pixels)
    if face.script:
        opened.set_script(face.script)
    if face.is_right_to_left:
        opened.set_direction(pygame.DIRECTION_RTL)
    return opened


def runs(text: str) -> list[tuple[Face, str]]:
    """A line in pieces that each have one face, from left to right."""
    if not text.isprintable():
        text = _UNSETTABLE.sub(" ", text)
    if _LATIN.fullmatch(text):
        return [(USUAL, text)]
    # The three languages share characters, but draw them differently.
    han = _JAPANESE if _KANA.search(text) else _KOREAN if _HANGUL.search(text) else _CHINESE
    faces = [_face_of(letter, han) for letter in text]
    for place, letter in enumerate(text[1:], 1):
        before = faces[place - 1]
        if category(letter) in ("Mn", "Cf"):
            faces[place] = before
        elif before.is_right_to_left and letter in " -" and (rest := text[place:].lstrip(" -")):
            # The words of a name must be set together, or they would come out in the wrong order.
            faces[place] = before if faces[-len(rest)] is before else USUAL
    grouped = groupby(zip(faces, text, strict=True), key=lambda pair: pair[0])
    pieces = [(face, "".join(letter for _, letter in pairs)) for face, pairs in grouped]
    if pieces[-1][1] == "…" and pieces[-2][0].is_right_to_left:
        pieces.insert(-1, pieces.pop())
    return pieces


@lru_cache(maxsize=8192)
def _face_of(letter: str, han: Face) -> Face:
    shaped = [face for letters, face in _SHAPED if letters.match(letter)]
    faces = *shaped, USUAL, _GEORGIAN, _DEJAVU, han, _CHINESE, _JAPANESE, _KOREAN
    return next((face for face in faces if _has(face, letter)), USUAL)


def _has(face: Face, letter: str) -> bool:
    return _index(face).get_metrics(letter)[0] is not None


@cache
def _index(face: Face) -> pygame.freetype.Font:
    """Unlike the fonts that draw, this kind can say which letters it lacks."""
    pygame.freetype.init()
    return pygame.freetype.Font(face.files.regular, 8)
