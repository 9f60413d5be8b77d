"""Names in any script."""

import pygame
import pytest

from game.client.ui import typefaces, typesetting
from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose
from game.palette import TEXT

SCRIPTS = "ジャッカル", "铁骡", "자칼", "мул", "μουλάρι", "ჯორი", "Երկաթ", "آوى", "פרד", "खच्चर", "ລາວ", "😀☠→"


def ink(text):
    return pygame.image.tobytes(typesetting.render(text, 20, False, TEXT), "RGBA")


@pytest.mark.parametrize("name", SCRIPTS)
def test_no_letter_of_these_scripts_is_drawn_as_a_box(name):
    assert ink("\u0378") not in map(ink, name)


def test_every_script_in_one_line_gets_its_own_face():
    assert [run for _, run in typefaces.runs("Łódź 자칼 ჯორი 😀")] == [
        "Łódź ",
        "자칼",
        " ",
        "ჯორი",
        " ",
        "😀",
    ]


def test_a_right_to_left_name_is_set_whole_and_cut_at_its_own_end():
    assert [run for _, run in typefaces.runs("Vex פרד הברזל hits")] == ["Vex ", "פרד הברזל", " hits"]
    assert [run for _, run in typefaces.runs("Vex ابن آوى…")] == ["Vex ", "…", "ابن آوى"]


def test_wrapped_text_keeps_the_words_of_a_right_to_left_name_together():
    canvas = Canvas(pygame.Surface((400, 40)), 1)
    Prose(canvas, "פרד הברזל הגדול", 400).draw(canvas, 0, 0)
    assert [text for text, _ in canvas.texts] == ["פרד הברזל הגדול"]


def test_latin_letters_stay_on_their_line_beside_a_taller_script():
    def top(text):
        picture = typesetting.render(text, 20, False, TEXT)
        return picture.subsurface(0, 0, 12, picture.height).get_bounding_rect().top - picture.height / 2

    assert top("H آوى") == top("H 铁") == top("H")


@pytest.mark.parametrize("letter", "\0\n\udc80")
def test_what_no_font_can_set_is_drawn_as_a_space(letter):
    assert ink(f"a{letter}b") == ink("a b")
