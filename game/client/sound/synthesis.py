"""Every sound, made from sines and noise. Times are in seconds and pitches in hertz."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from game.view.cues import Sound

Wave = NDArray[np.float64]

RATE = 44100
_PEAK = 0.5
"""Of full scale, which leaves room for sounds to overlap."""


def wave_of(sound: Sound) -> Wave:
    """It starts and ends in silence, and is the same every time."""
    make, decibels = _SOUNDS[sound]
    wave = _band(make(), 45, 12000)
    wave *= 10 ** (decibels / 20) / loudness(wave)
    time = _time(len(wave) / RATE)
    ends = np.minimum(1, time / 0.002) * np.minimum(1, time[::-1] / 0.04)
    return np.asarray(_PEAK * np.tanh(wave / _PEAK) * ends)


def loudness(wave: Wave) -> float:
    """The root mean square of its loudest tenth of a second, without the bass that ears and laptops miss."""
    energy, span = np.cumsum(_band(wave, 150, RATE) ** 2), RATE // 10
    return float(np.sqrt((energy[span:] - energy[:-span]).max() / span))


def _time(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _band(wave: Wave, low: float, high: float) -> Wave:
    """What lies between two pitches. The padding keeps its end from ringing into its start."""
    size = 1 << (len(wave) + 4096).bit_length()
    pitches = np.fft.rfftfreq(size, 1 / RATE) + 1e-6
    gain = 1 / np.sqrt((1 + (low / pitches) ** 4) * (1 + (pitches / high) ** 4))
    return np.fft.irfft(np.fft.rfft(wave, size) * gain)[: len(wave)]


def _noise(time: Wave, low: float, high: float) -> Wave:
    wave = _band(np.random.default_rng(round(low + high)).standard_normal(len(time)), low, high)
    return np.asarray(wave / wave.std())


def _phase(pitches: Wave) -> Wave:
    return 2 * np.pi * np.cumsum(pitches) / RATE


def _decay(time: Wave, seconds: float) -> Wave:
    return np.minimum(1, time / 0.001) * np.exp(-time / seconds)


def _swell(time: Wave, attack: float, release: float) -> Wave:
    return np.asarray(np.minimum(1, time / attack) * np.minimum(1, time[::-1] / release) ** 2)


def _mixed(*parts: tuple[float, Wave]) -> Wave:
    """Each part with the time at which it starts."""
    mix = np.zeros(max(round(start * RATE) + len(wave) for start, wave in parts))
    for start, wave in parts:
        mix[round(start * RATE) :][: len(wave)] += wave * np.minimum(1, _time(len(wave) / RATE)[::-1] / 0.02)
    return mix


def _engine(firings: float, bright: float) -> Wave:
    """It picks up to so many firings a second, and falls away as it passes."""
    time = _time(0.8)
    phase = _phase(
        firings * np.interp(time, (0, 0.3, 0.8), (0.78, 1, 0.86)) * (1 + 0.012 * _noise(time, 2, 25))
    )
    # The half orders are the uneven beat of the cylinders.
    orders = [(half / 2, (0.45 if half % 2 else 1) / (half / 2) ** 0.8) for half in range(2, 40)]
    growl = np.sum([level * np.sin(order * phase + order**2) for order, level in orders], axis=0)
    exhaust = _noise(time, 200, 2500) * (0.5 + 0.5 * np.sin(phase)) ** 3
    return _band(np.tanh(growl + 0.5 * exhaust), 50, bright) * _swell(time, 0.04, 0.5)


def _tyres(seconds: float, swings: float, fall: float) -> Wave:
    """A squeal that wavers so many times, and drops by a share of its pitch."""
    time = _time(seconds)
    waver = np.sin(2 * np.pi * swings * time / seconds)
    phase = _phase(1050 * (1 - fall * time / seconds + 0.07 * waver + 0.02 * _noise(time, 15, 120)))
    squeal = np.sin(phase) + 0.4 * np.sin(2 * phase) + 0.45 * np.sin(1.27 * phase) + 0.12 * np.sin(3 * phase)
    scrub = 0.4 * _noise(time, 300, 2400)
    return (squeal + scrub) * (0.7 + 0.3 * waver) * _swell(time, 0.03, seconds / 2)


def _thump(pitch: float, seconds: float) -> Wave:
    time = _time(6 * seconds)
    body = np.sin(_phase(pitch * (1 + 1.5 * _decay(time, 0.02))))
    return body * _decay(time, seconds) + 0.5 * _noise(time, 120, 900) * _decay(time, seconds / 2)


def _metal(pitch: float, seconds: float) -> Wave:
    """A struck plate, whose overtones are out of tune and die the sooner the higher they are."""
    time = _time(5 * seconds)
    modes = [
        np.sin(2 * np.pi * pitch * ratio * time) * _decay(time, seconds / ratio**0.6) / ratio**0.5
        for ratio in (1, 1.59, 2.14, 2.65, 3.5, 4.83, 6.27, 8.1)
    ]
    return np.asarray(0.5 * np.sum(modes, axis=0) + 0.6 * _noise(time, 1200, 7000) * _decay(time, 0.012))


def _bang(seconds: float, low: float, high: float) -> Wave:
    """A crack, and a duller roar after it."""
    time = _time(6 * seconds)
    return _noise(time, low, high) * _decay(time, seconds / 4) + 0.6 * _noise(
        time, low / 4, high / 6
    ) * _decay(time, seconds)


def _clatter(*starts: float) -> Wave:
    """Loose pieces that land one after another."""
    pieces = [
        (start, _metal(900 + 370 * (number * 3 % 5), 0.03) * 0.8**number)
        for number, start in enumerate(starts)
    ]
    return _mixed(*pieces)


def _dice() -> Wave:
    time = _time(0.06)

    def click(pitch: float) -> Wave:
        ring = np.sin(2 * np.pi * pitch * time) + 0.6 * _noise(time, pitch, 3 * pitch)
        return ring * _decay(time, 0.004) + 0.6 * np.sin(2 * np.pi * 430 * time) * _decay(time, 0.009)

    bounces = ((0.003, 2100, 1), (0.085, 2700, 0.8), (0.15, 1900, 0.7), (0.2, 2500, 0.55), (0.245, 2250, 0.8))
    return _mixed(*((start, click(pitch) * level) for start, pitch, level in bounces))


def _blow() -> Wave:
    time = _time(0.2)
    return _noise(time, 700, 2600) * _swell(time, 0.1, 0.1) ** 2


def _hook() -> Wave:
    """A puff of air, and the ratchet of a reel that slows."""
    time = _time(0.42)
    ratchet = (0.5 + 0.5 * np.sin(_phase(75 - 110 * time))) ** 6
    return _mixed(
        (0, _thump(210, 0.03)), (0.02, 0.7 * _noise(time, 1500, 4500) * ratchet * _swell(time, 0.02, 0.2))
    )


def _power() -> Wave:
    """A chord that rises and shimmers."""
    time = _time(0.45)
    chord = sum(np.sin(_phase(pitch * (1 + 0.5 * time))) for pitch in (520, 655, 780, 1046))
    return np.asarray(chord * (0.75 + 0.25 * np.sin(2 * np.pi * 22 * time)) * _swell(time, 0.08, 0.3))


def _shot() -> Wave:
    return _mixed((0, _bang(0.06, 900, 8000)), (0, 0.6 * _thump(170, 0.025)))


def _burst() -> Wave:
    shot = _mixed((0, _bang(0.05, 600, 6000)), (0, _thump(120, 0.03)))
    return _mixed((0, shot), (0.072, shot), (0.144, shot))


def _cannon() -> Wave:
    return _mixed((0, _bang(0.12, 300, 3500)), (0, 1.8 * _thump(65, 0.1)))


def _blast() -> Wave:
    return _mixed(
        (0, _bang(0.24, 200, 3000)), (0, 1.6 * _thump(48, 0.18)), (0.25, 0.12 * _clatter(0, 0.14, 0.33, 0.41))
    )


def _ram() -> Wave:
    crunch = _mixed((0, _bang(0.11, 500, 6000)), (0.05, 0.6 * _bang(0.07, 800, 5000)))
    pieces = 0.35 * _clatter(0, 0.09, 0.21, 0.27, 0.42)
    return _mixed(
        (0, 2 * _thump(58, 0.11)),
        (0, crunch),
        (0, _metal(185, 0.18)),
        (0.03, _metal(311, 0.12)),
        (0.18, pieces),
    )


def _tumble() -> Wave:
    """Two knocks on the way over, and the roof landing half a second in."""
    knocks = [
        (start, 0.5 * _mixed((0, _thump(85, 0.05)), (0, _metal(pitch, 0.07))))
        for start, pitch in ((0, 260), (0.22, 340))
    ]
    return _mixed(*knocks, (0.5, _ram()), (0.7, 0.7 * _thump(70, 0.07)))


_SOUNDS: dict[Sound, tuple[Callable[[], Wave], int]] = {
    Sound.DICE: (_dice, -29),
    Sound.CRUISING: (partial(_engine, 62, 700), -28),
    Sound.FAST: (partial(_engine, 92, 1200), -26),
    Sound.FULL_TILT: (partial(_engine, 132, 2200), -24),
    Sound.THUD: (partial(_thump, 130, 0.05), -25),
    Sound.CLANG: (partial(_metal, 420, 0.08), -25),
    Sound.SWERVE: (partial(_tyres, 0.32, 0.5, 0.1), -29),
    Sound.WOBBLE: (partial(_tyres, 0.62, 3, 0.05), -27),
    Sound.SKID: (partial(_tyres, 0.9, 1.5, 0.35), -25),
    Sound.BLOW: (_blow, -27),
    Sound.HOOK: (_hook, -26),
    Sound.POWER: (_power, -27),
    Sound.SHOT: (_shot, -23),
    Sound.BURST: (_burst, -22),
    Sound.CANNON: (_cannon, -20),
    Sound.BLAST: (_blast, -18),
    Sound.RAM: (_ram, -17),
    Sound.TUMBLE: (_tumble, -17),
}
"""How each is made, and its loudness in decibels of full scale."""
