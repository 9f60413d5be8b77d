"""Reading the drawings in assets/art and turning markup into surfaces."""

import io
from functools import cache, lru_cache
from importlib.resources import files

import pygame

_ART = files("game.assets") / "art"


def names(folder: str) -> tuple[str, ...]:
    """The drawings in a folder, in alphabetical order."""
    found = (file.name for file in _ART.joinpath(folder).iterdir())
    return tuple(sorted(name.removesuffix(".svg") for name in found if name.endswith(".svg")))


@cache
def read(path: str) -> str:
    """A drawing's markup without its root element, ready to nest in another."""
    text = _ART.joinpath(f"{path}.svg").read_text(encoding="utf-8")
    return text[text.index(">", text.index("<svg")) + 1 : text.rindex("</svg>")]


def render(markup: str, span: float, pixels: int) -> pygame.Surface:
    """The square from the origin to (span, span), as a surface `pixels` wide."""
    # Scaling here keeps the size exact; the loader's own scaling can round up by a pixel.
    return rasterise(f'<g transform="scale({pixels / span:.6f})">{markup}</g>', (pixels, pixels))


def reduced(markup: str, span: float, pixels: int, master: int) -> pygame.Surface:
    """`render`, but small sizes are all shrunk from one `master` pixels wide, in a twentieth of the time."""
    if 3 * pixels > 2 * master:
        return render(markup, span, pixels)
    return pygame.transform.smoothscale(_master(markup, span, master), (pixels, pixels))


_master = lru_cache(maxsize=512)(render)


def rasterise(markup: str, size: tuple[int, int]) -> pygame.Surface:
    """SVG elements on a clear surface, with (0, 0) at its top left and a unit to the pixel."""
    document = f'<svg width="{size[0]}" height="{size[1]}">{markup}</svg>'
    loaded = pygame.image.load_sized_svg(io.BytesIO(document.encode()), size)
    loaded.set_alpha(None)
    # The loader's channel order is not the window's, and would make every later blit a slow one.
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.blit(loaded)
    return surface
