"""Editing a line of text, here a rig's name and a creature's hit points, and typing over a stepper."""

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


@pytest.fixture
def form(player):
    for spot in ("garage", "tab:creature"):
        player.click(spot)
    return player


def stats(player):
    return player.screen.bench.draft.stats


@pytest.mark.parametrize(
    ("spot", "text", "key", "kept"),
    [
        ("ac", "17", "ac", 17),
        ("ac", "9999", "ac", 100),
        ("ac", "-4", "ac", 0),
        ("ac", "1 8x", "ac", 18),
        ("ac", "1-8", "ac", 12),
        ("ac", "-", "ac", 12),
        ("speed", "43", "speed", 45),
    ],
)
def test_a_steppers_number_is_typed_and_kept_within_its_values(form, spot, text, key, kept):
    form.click(spot)
    form.type(text)
    form.key(pygame.K_RETURN)
    assert getattr(stats(form), key) == kept
    assert not form.app.fields.is_typing


def test_escape_gives_up_a_number_and_does_not_leave_the_screen(form):
    assert typed(form, "ac:number", "19") == "19"
    form.key(pygame.K_ESCAPE)
    assert stats(form).ac == 12


def test_a_click_elsewhere_keeps_a_number_and_then_does_its_own_work(form):
    form.click("ac")
    form.type("19")
    form.click("ac:more")
    assert stats(form).ac == 20


def test_tab_keeps_a_number_and_goes_to_the_next_even_within_one_frame(form):
    form.click("str")
    for score in ("16", "8", "14"):
        form.post(pygame.TEXTINPUT, text=score)
        form.post(pygame.KEYDOWN, key=pygame.K_TAB, mod=0)
    form.key(pygame.K_TAB, SHIFT)
    form.type("15")
    form.key(pygame.K_RETURN)
    scores = stats(form).abilities
    assert (scores.strength, scores.dexterity, scores.constitution, scores.intelligence) == (16, 8, 15, 10)


def test_saving_takes_in_a_number_that_is_being_typed(form):
    typed(form, "name", "Pip")
    typed(form, "attack:0:bonus:number", "−2", (pygame.K_s, CTRL))
    assert form.app.catalogue.creatures["pip"].stats.attacks[0].bonus == -2


def test_a_number_in_a_kept_panel_is_typed_and_its_digits_are_no_shortcuts(player):
    player.click("editor")
    player.key(pygame.K_b)
    settings = player.screen.workspace.settings
    terrain = settings.terrain
    typed(player, "width:number", pygame.K_4, "4", pygame.K_RETURN)
    assert (settings.width, settings.terrain) == (4, terrain)
