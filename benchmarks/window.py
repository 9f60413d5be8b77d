"""Frame and launch times. It opens a real window where there is a display, and otherwise draws off screen."""

import gc
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial

import pygame

from benchmarks import activities as do
from benchmarks.figure import Figure, Options
from benchmarks.horde import horde
from benchmarks.memory import peak
from benchmarks.pictured import pictured
from game.client.replay.reel import Reel
from game.client.window import FRAME_RATE, Window
from game.files.library import bundled_scenarios, open_game
from game.files.moves import play_line

SIZE = (1920, 1080)
USUAL, WORST = 8, 50
"""Milliseconds for 95% of frames, and for any."""
USUAL_WHEN_LARGE, USUAL_WHEN_DENSE = 12, 16
CRASH = ("drive 70", "end", "end", "gm move Jackal 24,8", "ram 110 | save=2 mishap=15")
FIRST_FRAME = """
import os, sys
from game.client.window import Window
Window.run = lambda window: (window.step(0), os._exit(0))
from game.cli import app
app(sys.argv[1:])
"""


def opened(size=SIZE):
    """Each window stands for a run of the program, which would not hold the remains of the last."""
    gc.collect()
    return closing(Window(size))


def milliseconds(work):
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def timed(window, activity):
    """Each frame's milliseconds, from its events to its flip."""
    clock, times = pygame.Clock(), []
    for _ in activity(window.app):
        # Every frame is drawn, whether or not anything has changed.
        do.post(pygame.USEREVENT)
        seconds = clock.tick(FRAME_RATE) / 1000
        times.append(milliseconds(partial(window.step, min(seconds, 0.1))))
    return times


def usual(times):
    return statistics.quantiles(times, n=20)[-1]


def frames(title, window, *activities, goal=USUAL):
    window.step(0)
    worst = 0
    for activity in activities:
        times = timed(window, activity)
        worst = max(worst, *times)
        yield Figure(
            f"{title}, {activity.__name__.replace('_', ' ')}: 95% of frames", usual(times), "ms", goal
        )
    yield Figure(f"{title}: worst frame", worst, "ms", WORST)


def battle(title, game, goal=USUAL):
    with opened() as window:
        window.app.preferences.danger = True
        window.app.go.play(game)
        yield from frames(
            title, window, do.hovering, do.reaching, do.panning, do.zooming, do.playing, goal=goal
        )


def before_a_crash(seed):
    game = open_game("dead-mans-bend", seed)
    for number, line in enumerate(CRASH, 1):
        play_line(game, number, line)
    return game


def crash(seed):
    with opened() as window:
        window.app.preferences.danger = True
        window.app.go.play(before_a_crash(seed))
        yield from frames("A ram that overturns", window, do.crashing)


def dense(seed):
    """Twice the pixels each way give the same layout and the same work as a Retina screen."""
    for title, game, activities in (
        ("Twice the density", open_game("dead-mans-bend", seed), (do.hovering, do.panning, do.playing)),
        ("Twice the density, a ram", before_a_crash(seed), (do.crashing,)),
    ):
        with opened((2 * SIZE[0], 2 * SIZE[1])) as window:
            window.app.preferences.danger = True
            window.app.go.play(game)
            yield from frames(title, window, *activities, goal=USUAL_WHEN_DENSE)


def round_a_battle(title, game, goal=USUAL):
    """What a game master does besides playing."""
    with opened() as window:
        app = window.app
        app.go.play(game)
        window.step(0)
        dialog = timed(window, do.in_a_dialog)
        yield Figure(f"{title}, in a dialog: 95% of frames", usual(dialog), "ms", goal)
        yield Figure(f"{title}, in a dialog: worst frame", max(dialog), "ms", WORST)
        odds = timed(window, do.asking_for_odds)
        yield Figure(f"{title}, hover to odds and danger: 95% of frames", usual(odds), "ms", goal)
        overlay = timed(window, do.opening_the_overlay)
        yield Figure(f"{title}, opening the reach overlay: worst frame", max(overlay), "ms", WORST)
        yield from two_windows(title, window, goal)
        yield Figure(f"{title}, undo and redo: worst frame", max(timed(window, do.undoing)), "ms", WORST)
        app.go.replay(game)
        yield from frames(f"{title}, replay", window, do.seeking, goal=goal)


def two_windows(title, window, goal):
    """Each window's frame has the goal, and the two must fit between refreshes of the screen."""
    window.app.toggle_player_window()
    window.step(0)
    players, own = window.players, []
    players.window.size, step = SIZE, players.step
    window.step(0)
    players.step = lambda *given, **named: own.append(milliseconds(partial(step, *given, **named)))
    both = timed(window, do.playing)
    yield Figure(f"{title}, the player window: 95% of frames", usual(own), "ms", goal)
    yield Figure(f"{title}, both windows: 95% of frames", usual(both), "ms", round(1000 / FRAME_RATE, 1))
    yield Figure(f"{title}, both windows: worst frame", max(both), "ms", WORST)
    window.app.toggle_player_window()
    window.step(0)


def editing(title, path, goal=USUAL):
    with opened() as window:
        window.app.go.edit(path)
        yield from frames(f"Editor, {title}", window, do.zooming, do.panning, do.painting, goal=goal)


def pages():
    with opened() as window:
        window.step(0)
        yield Figure("Menu, while its cards appear: worst frame", max(timed(window, do.waiting)), "ms", WORST)
        yield from frames("Menu", window, do.browsing)
        for name in ("lab", "school", "editor", "garage"):
            window.app.close_to(1)
            window.step(0)
            opening = timed(window, partial(do.clicking, name=name))
            yield Figure(f"First opening the {name}", max(opening), "ms")
        yield from frames("Garage", window, do.browsing)


def picture(folder, seed):
    path = pictured(folder)
    with opened() as window:
        began = time.perf_counter()
        window.app.go.edit(path.with_suffix(".dd2vtt"))
        window.step(0)
        seconds = time.perf_counter() - began
    yield Figure("A 6144×3456 picture, to its first frame", seconds, "s", 2)
    yield from battle("Over the picture", open_game(path, seed))
    yield from editing("over the picture", path)


def launch(title, *arguments):
    times = []
    for _ in range(5):
        began = time.perf_counter()
        # Its sudden end leaves the computer's process to be cleared up, with a warning.
        subprocess.run([sys.executable, "-W", "ignore", "-c", FIRST_FRAME, *arguments], check=True)
        times.append(time.perf_counter() - began)
    return Figure(f"Launch to {title}", statistics.median(times), "s", 1)


def memory(when):
    return Figure(f"Peak memory, {when}", peak(), "MB", 1024)


def figures(options: Options) -> Iterator[Figure]:
    folder, seed = options.folder, options.seed
    yield launch("the menu")
    for scenario in bundled_scenarios():
        yield launch(scenario, "play", scenario)
    yield from pages()
    yield from battle("Dead Man's Bend", open_game("dead-mans-bend", seed))
    yield from round_a_battle("Dead Man's Bend", open_game("dead-mans-bend", seed))
    yield from crash(seed)
    large = horde(folder, seed)
    yield from battle("Ten times the size", Reel(large).whole, USUAL_WHEN_LARGE)
    yield from round_a_battle("Ten times the size", large, USUAL_WHEN_LARGE)
    yield from editing("ten times the size", folder / "horde.toml", USUAL_WHEN_LARGE)
    yield memory("ten times the size included")
    del large
    yield from picture(folder, seed)
    yield memory("with the picture after that")
    yield from dense(seed)
