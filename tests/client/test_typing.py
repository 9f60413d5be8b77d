"""Editing a line of text, here a rig's name and a creature's hit points."""

import pygame
import pytest

CTRL, SHIFT = pygame.KMOD_CTRL, pygame.KMOD_SHIFT
LEFT, RIGHT, HOME, END = pygame.K_LEFT, pygame.K_RIGHT, pygame.K_HOME, pygame.K_END


def typed(player, field, *steps):
    """Each step is text to type, a key, or a key and what is held. Returns what the field then shows."""
    player.click(field)
    for step in steps:
        if isinstance(step, str):
            player.type(step)
        else:
            player.key(*step if isinstance(step, tuple) else [step])
    box = player.spots[field].rect
    return next(text for text, rect in player.app.canvas.texts if box.colliderect(rect))


@pytest.mark.parametrize(
    ("steps", "name"),
    [
        ((LEFT, LEFT, "-"), "Iron mu-le"),
        ((HOME, pygame.K_BACKSPACE, pygame.K_DELETE, END, pygame.K_DELETE, pygame.K_BACKSPACE), "ron mul"),
        (((LEFT, SHIFT), (LEFT, SHIFT), (RIGHT, SHIFT), "l"), "Iron mull"),
        (((LEFT, SHIFT), (LEFT, SHIFT), LEFT, "-"), "Iron mu-le"),
        ((HOME, RIGHT, (END, SHIFT), pygame.K_DELETE), "I"),
        ((LEFT, (LEFT, CTRL | SHIFT), "Ax"), "Axe"),
        (((pygame.K_a, CTRL), "铁骡 😀"), "铁骡 😀"),
        (((pygame.K_a, CTRL | pygame.KMOD_ALT), "ą"), "Iron muleą"),
        (((pygame.K_a, CTRL), (pygame.K_c, CTRL), RIGHT, (pygame.K_v, CTRL)), "Iron muleIron mule"),
        (((LEFT, SHIFT), (pygame.K_x, pygame.KMOD_META), HOME, (pygame.K_v, CTRL)), "eIron mul"),
    ],
)
def test_the_keys_of_a_line_of_text(player, steps, name):
    player.click("garage")
    assert typed(player, "name", "Iron mule", *steps) == name


def test_a_drag_selects_once_the_line_has_the_keyboard(player):
    player.click("garage")
    typed(player, "name", "Iron mule")
    box = player.spots["name"].rect
    gap = box.x + 10 + player.app.canvas.width("Iron ", 16)
    player.drag((round(gap), round(box.centery)), (round(box.right - 20), round(box.centery)))
    player.type("ox")
    assert "Iron ox" in player.words


def test_a_number_takes_only_digits_and_only_so_many(player):
    for spot in ("garage", "tab:creature"):
        player.click(spot)
    pygame.scrap.put_text("7 HP")
    assert typed(player, "hp", (pygame.K_v, CTRL), "1x²2345") == "1234"
