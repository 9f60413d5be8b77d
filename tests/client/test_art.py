"""The drawings render, differ from one another, fit their squares and take a side's colour."""

import os

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")

from collections.abc import Iterable

import numpy as np
import pygame
import pytest

from game.paint.art import ICONS, LOOKS, MACHINES, PORTRAITS, icon, logo, machine, portrait
from game.palette import SIDES, Colour

BLUE, ORANGE = SIDES[:2]
RIGS = ("skirmisher", "hauler", "ruiner", "apc", "mk-iv-hackworth")
SIEGE_WEAPONS = ("heavy-turret", "energy-cannon", "rocket-launcher")
COMPONENTS = (
    "mounted-weapon",
    "heavy-cannon",
    "spikes",
    "armor-plating",
    "ram-plate",
    "reinforced-chassis",
    "overdrive-engine",
    "drift-rig",
    "all-terrain-treads",
    "expanded-cabin",
    "grapple-rig",
    "salvage-arm",
)


def data(surface: pygame.Surface) -> bytes:
    return pygame.image.tobytes(surface, "RGBA")


def all_differ(surfaces: Iterable[pygame.Surface]) -> bool:
    pictures = [data(surface) for surface in surfaces]
    return len(set(pictures)) == len(pictures)


def pixels_of(colour: Colour, surface: pygame.Surface) -> int:
    near = np.abs(pygame.surfarray.array3d(surface).astype(int) - colour).max(axis=2) <= 8  # Blending rounds.
    return int((near & (pygame.surfarray.array_alpha(surface) > 200)).sum())


def test_every_machine_has_its_own_art() -> None:
    assert set(MACHINES) == {*RIGS, *SIEGE_WEAPONS}
    assert all_differ(machine(art, BLUE, 44, 0, look=look) for art in MACHINES for look in LOOKS)


@pytest.mark.parametrize("art", MACHINES)
@pytest.mark.parametrize("look", ["sound", "overturned", "destroyed"])
@pytest.mark.parametrize("fittings", [(), COMPONENTS + SIEGE_WEAPONS], ids=["bare", "laden"])
def test_a_machine_fills_its_square_unclipped(art: str, look: str, fittings: tuple[str, ...]) -> None:
    for heading in range(0, 360, 45):
        # The shadow is fainter than this, so only the hull counts.
        hull = machine(art, BLUE, 100, heading, fittings, look).get_bounding_rect(160)
        assert pygame.Rect(1, 1, 98, 98).contains(hull)
        assert max(hull.size) >= 70


def test_headings_run_clockwise_from_north() -> None:
    """The tank's barrel is all that reaches the edge at its nose, so that edge is the emptiest."""
    for heading, nose in ((0, "north"), (90, "east"), (180, "south"), (270, "west")):
        solid = pygame.surfarray.array_alpha(machine("mk-iv-hackworth", BLUE, 100, heading)) > 160
        ends = {"west": solid[:15], "east": solid[-15:], "north": solid[:, :15], "south": solid[:, -15:]}
        assert 0 < ends[nose].sum() == min(end.sum() for end in ends.values() if end.any())


@pytest.mark.parametrize("art", MACHINES)
def test_a_machine_wears_its_side_even_when_overturned(art: str) -> None:
    assert pixels_of(ORANGE, machine(art, ORANGE, 100, 0)) > 100
    assert pixels_of(BLUE, machine(art, ORANGE, 100, 0)) == 0
    assert all_differ(machine(art, side, 44, 0, look="overturned") for side in SIDES)


@pytest.mark.parametrize("art", RIGS)
def test_every_fitting_shows(art: str) -> None:
    fittings = COMPONENTS + (SIEGE_WEAPONS if art == "apc" else ())
    assert all_differ([machine(art, BLUE, 64, 0), *(machine(art, BLUE, 64, 0, (one,)) for one in fittings)])


def test_unknown_and_repeated_fittings_change_nothing() -> None:
    odd = machine("hauler", BLUE, 64, 0, ("spikes", "flame-horn", "spikes", "dents"))
    assert data(odd) == data(machine("hauler", BLUE, 64, 0, ("spikes",)))


def test_unknown_names_are_refused() -> None:
    with pytest.raises(ValueError, match="zeppelin"):
        machine("zeppelin", BLUE, 44, 0)
    with pytest.raises(ValueError, match="shiny"):
        machine("hauler", BLUE, 44, 0, look="shiny")
    with pytest.raises(ValueError, match="teapot"):
        icon("teapot", BLUE, 16)


def test_portraits_differ_and_wear_their_side() -> None:
    assert {"hound", "lizard", "boar", "worm"} <= set(PORTRAITS)
    faces = [portrait("Vex", ORANGE, 64, art) for art in PORTRAITS]
    assert all_differ(faces)
    assert all(pixels_of(ORANGE, face) > 100 and pixels_of(BLUE, face) == 0 for face in faces)


def test_names_rarely_share_a_face() -> None:
    assert len({data(portrait(f"Raider {number}", BLUE, 32)) for number in range(30)}) >= 27


def test_an_unknown_portrait_falls_back_on_the_name() -> None:
    assert data(portrait("Vex", BLUE, 32, "dragon")) == data(portrait("Vex", BLUE, 32))


def test_icons_differ_and_are_one_colour() -> None:
    assert set(COMPONENTS) <= set(ICONS)
    assert all_differ(icon(name, ORANGE, 14) for name in ICONS)
    for name in ICONS:
        glyph = icon(name, ORANGE, 32)
        solid = pygame.surfarray.array_alpha(glyph) > 200
        assert pixels_of(ORANGE, glyph) == solid.sum() > 40, name


@pytest.mark.parametrize("pixels", [1, 14, 15, 29, 44, 301])
def test_sizes_are_exact_with_alpha(pixels: int) -> None:
    for surface in (
        machine("apc", BLUE, pixels, 45),
        portrait("Vex", BLUE, pixels),
        icon("flag", BLUE, pixels),
        logo(pixels),
    ):
        assert surface.get_size() == (pixels, pixels)
        assert surface.get_flags() & pygame.SRCALPHA
