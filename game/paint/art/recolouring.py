"""Recolouring markup. Drawings use six-digit, upper-case hex colours, some as placeholders."""

import re
from collections.abc import Callable, Mapping

from game.palette import INK, Colour, mix

_HEX = re.compile(r"#[0-9A-F]{6}")


def lit(colour: Colour) -> Colour:
    """The colour where the light catches it."""
    return mix(colour, (255, 252, 235), 0.38)


def shaded(colour: Colour) -> Colour:
    """The colour in shadow: richer as well as darker, so that orange does not turn to mud."""
    red, green, blue = (round(204 * (channel / 255) ** 1.3) for channel in colour)
    return red, green, blue


def livery(side: Colour) -> dict[str, Colour]:
    """A side's paint, by placeholder. The placeholders are blues, so a file previews truly."""
    return {
        "#8FD4FA": lit(side),
        "#56B4E9": side,
        "#2F7DB5": shaded(side),
        "#173A55": mix(shaded(side), INK, 0.66),
    }


def substitute(markup: str, colours: Mapping[str, Colour]) -> str:
    """Replace placeholders in one pass, so a new colour is never taken for another placeholder."""
    codes = {placeholder: _code(colour) for placeholder, colour in colours.items()}
    return _HEX.sub(lambda found: codes.get(found[0], found[0]), markup)


def wash(markup: str, change: Callable[[Colour], Colour]) -> str:
    """Put every colour through `change`."""
    return substitute(markup, {code: change(_colour(code)) for code in set(_HEX.findall(markup))})


def _code(colour: Colour) -> str:
    return f"#{bytes(colour).hex().upper()}"


def _colour(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code[1:])
    return red, green, blue
