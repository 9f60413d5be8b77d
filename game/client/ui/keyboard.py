"""What keys mean and what they are called, on any layout and on a Mac.

The rest of the client names its keys as a US keyboard under Windows has them.
"""

import re
import sys
from functools import cache
from string import ascii_lowercase, digits
from typing import NamedTuple

import pygame

IS_MAC = sys.platform == "darwin"
COMMAND = pygame.KMOD_CTRL | pygame.KMOD_META
ENTER = pygame.K_RETURN, pygame.K_KP_ENTER

_US_PLACES: dict[str, int] = {
    **{key: getattr(pygame, f"KSCAN_{key.upper()}") for key in ascii_lowercase + digits},
    "-": pygame.KSCAN_MINUS,
    "=": pygame.KSCAN_EQUALS,
    "[": pygame.KSCAN_LEFTBRACKET,
    "]": pygame.KSCAN_RIGHTBRACKET,
    "/": pygame.KSCAN_SLASH,
}
_US_KEYS = {place: key for key, place in _US_PLACES.items()}
_BY_PLACE = "qweasd" + digits
"""These lie under the left hand, whatever is printed there."""
_PAST_LATIN = 0x250
_PLACES = 512

_WITH_COMMAND = {pygame.K_f: pygame.K_F11, pygame.K_u: pygame.K_F9, pygame.K_r: pygame.K_F5}
"""macOS has its own uses for the top row."""
_MAC_NAMES = {"Ctrl": "Cmd", "Alt": "Option", "F11": "Cmd+F", "F9": "Cmd+U", "F5": "Cmd+R"}
_SIGNS = {"+": "=", "−": "-"}
_ONE_KEY = re.compile(r"(?<!\S)\S(?!\S)")


class _Layout(NamedTuple):
    keys: dict[int, str]
    """The game's key at each place."""
    legends: dict[str, str]
    """What is printed on those of the game's keys that have something else on them."""


def meaning(event: pygame.Event) -> int:
    """The game's key for one that has gone down."""
    key: int = event.key
    place = getattr(event, "scancode", 0)
    if event.mod & COMMAND:
        # Shortcuts follow the letters, as in any program, unless those are of another alphabet.
        if key >= _PAST_LATIN and place in _US_KEYS:
            key = ord(_US_KEYS[place])
        return _WITH_COMMAND.get(key, key) if IS_MAC and not event.mod & pygame.KMOD_CTRL else key
    if meant := _layout().keys.get(place):
        return ord(meant)
    has_moved = place and key < _PAST_LATIN and chr(key) in _US_PLACES
    return pygame.K_UNKNOWN if has_moved else key


def cap(keys: str) -> str:
    """What this keyboard calls keys such as "Q E", "F11" or "Ctrl+Z"."""
    if legends := _layout().legends:
        keys = _ONE_KEY.sub(lambda key: legends.get(_SIGNS.get(key[0], key[0].lower()), key[0]), keys)
    return re.sub(r"\w+", lambda name: _MAC_NAMES.get(name[0], name[0]), keys) if IS_MAC else keys


def with_caps(text: str) -> str:
    """A sentence of ours that has keys in braces, such as "{Q} turns it"."""
    return re.sub(r"\{(.+?)\}", lambda keys: cap(keys[1]), text)


def forget_layout() -> None:
    _layout.cache_clear()


def printed() -> dict[str, int]:
    """The place of each Latin letter and sign in the layout that is in use."""
    # Indexed by a key, this looks up that key's place. pygame has no other way to ask.
    places = pygame.key.ScancodeWrapper(range(_PLACES))  # type: ignore[arg-type]
    return {chr(key): place for key in range(ord("!"), _PAST_LATIN) if (place := places[key])}


@cache
def _layout() -> _Layout:
    """A key that does not go by place has its own letter, or else its US place, or else any spare one."""
    places = printed()
    signs = {"=": places["+"]} | places if "+" in places else places
    keys = {_US_PLACES[key]: key for key in _BY_PLACE}
    for wanted in (signs, _US_PLACES):
        for key in _US_PLACES:
            if key in wanted and key not in keys.values():
                keys.setdefault(wanted[key], key)
    homeless = [key for key in _US_PLACES if key not in keys.values()]
    keys.update(zip(sorted({*places.values()} - {*keys}), homeless, strict=False))
    letters = {place: letter for letter, place in places.items() if letter.isprintable()}
    moved = {key: letters[place] for place, key in keys.items() if letters.get(place, key) != key}
    return _Layout(keys, {key: _capital(letter) for key, letter in moved.items() if key not in digits})


def _capital(letter: str) -> str:
    """ß has none that is one letter."""
    return letter.upper() if len(letter.upper()) == 1 else letter
