"""The sound process's jobs."""

import os
import time
from functools import cache

import numpy as np
import pygame

from game.client.sound.synthesis import RATE, wave_of
from game.view.cues import Sound

_LATEST = 0.2
"""A sound that has waited more seconds than this would belong to something else."""
_ENGINES = (Sound.CRUISING, Sound.FAST, Sound.FULL_TILT)
_FADE = 90
"""Milliseconds."""


def prepare() -> None:
    """Raises `pygame.error` if there is no device."""
    _clips()


def play(sound: Sound, gain: float, asked_at: float) -> None:
    clips = _clips()
    if time.time() - asked_at > _LATEST:
        return
    # A sound takes over from its last playing, and an engine from any other, so that they never pile up.
    for earlier in _ENGINES if sound in _ENGINES else (sound,):
        clips[earlier].fadeout(_FADE)
    clips[sound].set_volume(gain)
    clips[sound].play()


@cache
def _clips() -> dict[Sound, pygame.mixer.Sound]:
    # ALSA reports a missing device on the terminal, and SDL would swallow the signal that ends this process.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
    pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
    samples = {sound: (wave_of(sound) * 32767).astype(np.int16) for sound in Sound}
    return {sound: pygame.mixer.Sound(buffer=wave.tobytes()) for sound, wave in samples.items()}
