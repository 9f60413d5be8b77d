"""Hosting from the window, with guests on loopback."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from time import perf_counter

import pygame

from benchmarks import activities as do
from benchmarks import guests
from benchmarks.figure import Figure, Options
from benchmarks.window import USUAL, WORST, milliseconds, opened, usual
from game.client.window import FRAME_RATE
from game.files.library import open_game
from game.files.seating import Seating
from game.processes import Pool
from game.rules.commands import GmPlayer
from game.rules.units.players import Player
from game.web.hosting import Hosting

SCENARIO, SEATS, MOVES = "the-water-run", 8, 60
SETTLING = 3
"""Seconds from Start serving to the first scan, and from the last scan to the first move."""


@contextmanager
def hosted(seed):
    """A battle in which people play every side."""
    game = open_game(SCENARIO, seed)
    for side in game.state.side_names:
        game.play(GmPlayer(side, Player.HUMAN))
    with opened() as window:
        window.app.preferences.danger = True
        window.app.hosting = Hosting(Seating(), "127.0.0.1", 0)
        window.app.hosting.warm_up()
        window.app.go.play(game)
        pause(window)
        yield window


def run(window, activity):
    """The window's own loop, which admits whoever asks.

    Returns the milliseconds of each frame, from its events to its flip, and with the serving that follows it.
    """
    clock, hosting, drawn, served = pygame.Clock(), window.app.hosting, [], []
    for _ in activity:
        # Every frame is drawn, whether or not anything has changed.
        do.post(pygame.USEREVENT)
        seconds = min(0.1, clock.tick(FRAME_RATE) / 1000)
        drawn.append(milliseconds(partial(window.step, seconds)))
        served.append(drawn[-1] + milliseconds(partial(window.serve_guests, drawn[-1] / 1000)))
        for visit, claim in hosting.claims:
            hosting.admit(visit, claim)
    return drawn, served


def until(is_done):
    return iter(is_done, True)


def pause(window):
    ready = perf_counter() + SETTLING
    run(window, until(lambda: perf_counter() > ready))


def seat_everyone(hosting):
    names = list(hosting.match.state.creatures)
    seats = [hosting.add(f"Guest {number}", names[number::SEATS]) for number in range(SEATS)]
    return [hosting.link(each.token) for each in seats]


def frames(title, drawn, served):
    """Guests are served in the time between frames, so the two must fit between refreshes of the screen."""
    title = f"The host with {SEATS} seats, {title}"
    yield Figure(f"{title}: 95% of frames", usual(drawn), "ms", USUAL)
    yield Figure(f"{title}: 95% with serving", usual(served), "ms", round(1000 / FRAME_RATE, 1))
    yield Figure(f"{title}: worst with serving", max(served), "ms", WORST)


def first_board(pool, seed):
    with hosted(seed) as window:
        hosting = window.app.hosting
        invitation, character = hosting.link(hosting.seating.invitation), hosting.match.state.turn.creature
        scan = pool.submit(guests.scan, invitation, character)
        run(window, until(scan.done))
    seconds, size = scan.result()
    yield Figure("A seat: scan to first board", seconds, "s", 2)
    yield Figure("A seat: scan to first board, data", size / 1e6, "MB", 1.5)


def guests_playing(pool, seed):
    with hosted(seed) as window:
        playing = pool.submit(guests.play, seat_everyone(window.app.hosting), MOVES)
        times = run(window, until(playing.done))
    yield Figure(f"A move to every other seat, with {SEATS} seats: 95%", usual(playing.result()), "ms", 100)
    yield from frames("guests playing", *times)


def guests_watching(pool, seed):
    with hosted(seed) as window:
        hosting = window.app.hosting
        watching = pool.submit(guests.watch, seat_everyone(hosting))
        run(window, until(lambda: watching.done() or all(map(hosting.is_connected, hosting.guests))))
        pause(window)
        times = run(window, do.playing(window.app))
    watching.result()
    yield from frames("game master playing", *times)


def figures(options: Options) -> Iterator[Figure]:
    with Pool(1) as pool:
        if guests.CHROMIUM and find_spec("playwright"):
            yield from first_board(pool, options.seed)
        else:
            print("Scan to first board is not measured: it needs Chromium and Playwright.")
        yield from guests_playing(pool, options.seed)
        yield from guests_watching(pool, options.seed)
