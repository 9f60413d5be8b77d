"""One window's keys, clicks and scrolling, made alike on every machine before any screen sees them."""

from math import copysign, inf

import pygame
from pygame import Vector2

from game.client.ui import keyboard

NOTCH = 48
"""The design units that one notch of a wheel scrolls."""
_PAUSE = 0.2
"""Seconds of stillness that end a swipe."""
_STEP_SECONDS = 0.12
"""However fast a swipe is, its steps are this far apart."""
_MAC_NOTCH = 4
"""A Mac counts a swipe in tens of points."""


class Devices:
    def __init__(self) -> None:
        self._keys: dict[int, int] = {}
        """What each key meant as it went down, since Ctrl may come up before it does."""
        self._left_button = pygame.BUTTON_LEFT
        self._swipe = _Swipe()

    def pass_time(self, seconds: float) -> None:
        self._swipe.since_moved += seconds
        self._swipe.since_step += seconds

    def read(self, event: pygame.Event, density: float = 1) -> pygame.Event:
        """`density` is the window's pixels to each of the points in which the system gives positions.

        A wheel event gets `y` in whole steps, `notches` to scroll by, and `pan` in design units.
        """
        facts = dict(event.dict)
        if "pos" in facts:
            facts["pos"] = event.pos[0] * density, event.pos[1] * density
        match event.type:
            case pygame.KEYDOWN:
                facts["key"] = self._keys[event.key] = keyboard.meaning(event)
            case pygame.KEYUP:
                facts["key"] = self._keys.pop(event.key, event.key)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                is_right = keyboard.IS_MAC and pygame.key.get_mods() & pygame.KMOD_CTRL
                facts["button"] = self._left_button = pygame.BUTTON_RIGHT if is_right else pygame.BUTTON_LEFT
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                facts["button"] = self._left_button
            case pygame.MOUSEWHEEL:
                return self._scroll(Vector2(facts.get("precise_x", event.x), facts.get("precise_y", event.y)))
        return pygame.Event(event.type, facts)

    def _scroll(self, turned: Vector2) -> pygame.Event:
        """A wheel moves by whole notches, and a trackpad by fractions, of which a few happen to be whole."""
        if self._swipe.since_moved >= _PAUSE:
            if turned == round(turned):
                return _scrolling(round(turned.y), turned.y, Vector2(turned.x, 0))
            self._swipe = _Swipe()
        return self._swipe.move(turned / _MAC_NOTCH if keyboard.IS_MAC else turned)


class _Swipe:
    """Two fingers on a trackpad. If they set off sideways they pan, whichever way they then go."""

    def __init__(self) -> None:
        self.since_moved = self.since_step = inf
        self._setting_off = Vector2()
        self._carried = 0.0

    def move(self, notches: Vector2) -> pygame.Event:
        self.since_moved = 0
        if self._setting_off.length() < 0.5:
            self._setting_off += notches
        if abs(self._setting_off.x) > abs(self._setting_off.y):
            return _scrolling(0, 0, Vector2(notches.x, -notches.y))
        self._carried, steps = pygame.math.clamp(self._carried + notches.y, -1, 1), 0
        if abs(self._carried) > 0.5 and self.since_step >= _STEP_SECONDS:
            steps, self.since_step = round(copysign(1, self._carried)), 0
            self._carried -= steps
        return _scrolling(steps, notches.y, Vector2())


def _scrolling(steps: int, notches: float, pan: Vector2) -> pygame.Event:
    return pygame.Event(pygame.MOUSEWHEEL, y=steps, notches=notches, pan=pan * NOTCH)
