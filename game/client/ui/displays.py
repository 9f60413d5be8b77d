"""The screens that windows can be put on."""

import ctypes
from functools import cache

import pygame

from game.client.ui import keyboard


def attached() -> int:
    """How many there are now. On a Mac, SDL knows only those that were there when its video began."""
    if not keyboard.IS_MAC:
        return pygame.display.get_num_displays()
    count = ctypes.c_uint32()
    core_graphics().CGGetActiveDisplayList(0, None, ctypes.pointer(count))
    return count.value


@cache
def core_graphics() -> ctypes.CDLL:
    return ctypes.CDLL("/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics")


def fill_screen(window: pygame.Window, full: bool) -> None:
    if full:
        window.set_fullscreen(desktop=True)
    else:
        window.set_windowed()
