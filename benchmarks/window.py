"""Frame and launch times beside their goals: python -m benchmarks.window

It opens a real window where there is a display, and otherwise draws off screen.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from math import cos, sin
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
if sys.platform == "linux" and "DISPLAY" not in os.environ:
    os.environ["SDL_VIDEODRIVER"] = "dummy"

import pygame

from benchmarks.horde import horde
from benchmarks.pictured import pictured
from game.client.window import FRAME_RATE, Window
from game.files.library import bundled_scenarios, open_game

SIZE = (1920, 1080)
FRAMES = 240
FIRST_FRAME = """
import os, sys
from game.client.window import Window
Window.run = lambda window: (window.step(0), os._exit(0))
from game.cli import app
app(sys.argv[1:])
"""


def post(kind, **facts):
    pygame.event.post(pygame.Event(kind, **facts))


def press(key, mod=0):
    post(pygame.KEYDOWN, key=key, mod=mod, unicode="")
    post(pygame.KEYUP, key=key, mod=mod, unicode="")


def point(at):
    post(pygame.MOUSEMOTION, pos=tuple(map(round, at)), rel=(0, 0), buttons=(0, 0, 0))


def pixel(app, spot):
    return pygame.Vector2(spot.rect.center) * app.canvas.scale


def panning(app):
    post(pygame.MOUSEBUTTONDOWN, pos=(960, 300), button=pygame.BUTTON_MIDDLE)
    for frame in range(FRAMES):
        point((960 - 900 * sin(frame / 38), 300 - 500 * (1 - cos(frame / 38))))
        yield
    post(pygame.MOUSEBUTTONUP, pos=(960, 300), button=pygame.BUTTON_MIDDLE)


def zooming(app):
    point((900, 400))
    for steps in [-1] * 7 + [1] * 13 + [-1] * 13 + [1] * 7:
        post(pygame.MOUSEWHEEL, x=0, y=steps)
        yield from range(6)


def hovering(app):
    """Along the lane, and out to a turn handle with its odds every few squares."""
    battle = app.top
    x, y = battle.view.state.box(battle.view.state.actor).centre
    dx, dy = battle.view.state.body(battle.view.state.actor).facing.step
    for step in range(FRAMES // 6):
        point(battle.camera.to_screen((x + dx * (step % 20), y + dy * (step % 20))) * app.canvas.scale)
        yield from range(1)
        handles = [spot for spot in app.canvas.spots if spot.id.startswith("turn:")]
        for spot, _ in zip(cycle(handles), range(5)):
            point(pixel(app, spot))
            yield


def reaching(app):
    press(pygame.K_v)
    for frame in range(FRAMES):
        point((900 + 400 * sin(frame / 30), 500 + 120 * cos(frame / 11)))
        yield
    press(pygame.K_v)


def playing(app):
    """A move every 12 frames, each animated and autosaved: drives, turns, shots, ends of turns and undo."""
    for number in range(FRAMES // 48):
        for keys in (
            [pygame.K_w] * 6 + [pygame.K_SPACE],
            [pygame.K_TAB, pygame.K_e, pygame.K_e],
            [pygame.K_SPACE],
        ):
            for key in keys:
                press(key)
            yield from range(12)
        press(pygame.K_z, pygame.KMOD_CTRL) if number == 3 else press(pygame.K_RETURN)
        yield from range(12)


def painting(app):
    """A stroke of the brush every half second, and now and then an undo."""
    for stroke in range(FRAMES // 30):
        press(pygame.K_9 if stroke % 2 else pygame.K_3)
        post(pygame.MOUSEBUTTONDOWN, pos=(500, 200 + 90 * stroke), button=pygame.BUTTON_LEFT)
        for frame in range(20):
            point(at := (500 + 40 * frame, 200 + 90 * stroke + round(60 * sin(frame / 3))))
            yield
        post(pygame.MOUSEBUTTONUP, pos=at, button=pygame.BUTTON_LEFT)
        yield from range(5)
        if stroke % 4 == 3:
            press(pygame.K_z, pygame.KMOD_CTRL)
        yield from range(5)


def frames(title, game):
    window = Window(SIZE)
    window.app.play(game)
    measure(title, window, hovering, reaching, panning, zooming, playing)


def editing(title, path):
    window = Window(SIZE)
    window.app.edit(path)
    measure(f"Editor, {title}", window, zooming, panning, painting)


def picture(folder):
    path, window = pictured(folder), Window(SIZE)
    began = time.perf_counter()
    window.app.edit(path.with_suffix(".dd2vtt"))
    window.step(0)
    seconds = time.perf_counter() - began
    window.close()
    report("A 6144×3456 picture, to its first frame", f"{seconds:.2f} s", "2 s", seconds < 2)
    frames("Over the picture", open_game(path, 1))
    editing("the picture", path)


def measure(title, window, *activities):
    clock = pygame.Clock()
    window.step(0)
    for activity in activities:
        times = []
        for _ in activity(window.app):
            # Every frame is drawn, whether or not anything has changed.
            post(pygame.USEREVENT)
            seconds = clock.tick(FRAME_RATE) / 1000
            began = time.perf_counter()
            window.step(min(seconds, 0.1))
            times.append(1000 * (time.perf_counter() - began))
        usual, worst = statistics.quantiles(times, n=20)[-1], max(times)
        figures = f"median {statistics.median(times):.1f}, 95% {usual:.1f}, worst {worst:.1f} ms"
        report(f"{title}, {activity.__name__}", figures, "95% < 8, worst < 50 ms", usual < 8 and worst < 50)
    window.close()


def launch(title, *arguments):
    times = []
    for _ in range(7):
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", FIRST_FRAME, *arguments], check=True)
        times.append(time.perf_counter() - began)
    report(title, f"median {statistics.median(times):.2f} s", "1 s", statistics.median(times) < 1)


def report(title, figures, goal, held):
    print(f"{title:<44}{figures:<42}{goal:<25}{'holds' if held else 'MISSED'}", flush=True)


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        # An installed package has its bytecode compiled.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        launch("Launch to menu")
        for name in bundled_scenarios():
            launch(f"Launch to {name}", "play", name)
        frames("Dead Man's Bend", open_game("dead-mans-bend", 1))
        picture(Path(folder))
        frames("Ten times the size", horde(Path(folder)))
        editing("ten times the size", Path(folder) / "horde.toml")
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        report("Ten times the size, memory", f"peak {peak:.0f} MB", "1 GB", peak < 1024)


if __name__ == "__main__":
    main()
