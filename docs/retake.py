"""Retake the manual's pictures: `python -m docs.retake [NAME...]`.

Each is the real window, worked by posted clicks and keys, the real page in Chromium, or a plot of the lab's.
They are taken in an empty user folder, so that none shows anything of yours.
"""

import os
import sys
import tempfile
import time
from contextlib import closing
from io import BytesIO
from pathlib import Path
from unittest.mock import patch

import pygame
from PIL import Image, ImageDraw

from game.files.library import locate, open_game
from game.files.moves import play_line
from game.lab import sweep, terminal
from game.lab.plots import poster
from game.lab.tables import tables
from game.match.match import Match
from tests.client.conftest import Player
from tests.page.browsing import CHROMIUM, QUIET, Host, Phone

FOLDER = Path(__file__).parent / "pictures"
WINDOW = (1366, 768)
TO_THE_BEND = ("drive 150", "end", "end", "drive 135", "end", "end", "end", "end")
"""A first round of Dead Man's Bend that leaves the bend just ahead, and the Iron Mule close behind."""
STEPS = 18
"""Squares from there to the turn."""


def screen(player):
    # Terrain and charts are painted between frames, by the clock.
    for _ in range(30):
        time.sleep(0.1)
        player.wait()
    player.settle()
    surface = player.app.canvas.surface
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def clicks(player, *spots):
    for spot in spots:
        player.click(spot)
        player.settle()
    # Out of the way, so that no tooltip shows.
    player.post(pygame.MOUSEMOTION, pos=(0, 0), rel=(0, 0), buttons=(0, 0, 0))


def until(player, condition):
    """Wait for work that is done in another process."""
    deadline = time.monotonic() + 300
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(player.words)
        time.sleep(0.1)
        player.wait()


def played(scenario, *lines):
    game = open_game(scenario, seed=1)
    for number, line in enumerate(lines, 1):
        play_line(game, number, line)
    return game


def sit_down(player, game):
    clicks(player, "school", "school:tips", "back")
    player.app.go.play(game)
    player.settle()


def set_up(player):
    clicks(player, "scenario:dead-mans-bend")
    return screen(player)


def lane(player):
    sit_down(player, played("dead-mans-bend"))
    player.point((27.5, 11))
    return screen(player)


def turn(player):
    sit_down(player, played("dead-mans-bend", *TO_THE_BEND))
    player.point((player.state.machines["Jackal"].box.x + STEPS + 1.5, 11))
    player.point("turn:right-45")
    return screen(player)


def shot(player):
    sit_down(player, played("dead-mans-bend", "drive 140", "end"))
    player.point("target:Brakka")
    return screen(player)


def ruling(player):
    sit_down(player, played("wings-over-the-salt"))
    player.click(player.state.machines["Last Orders"].box.centre, pygame.BUTTON_RIGHT)
    return screen(player)


def garage(player):
    clicks(player, "garage", "frame:hauler", "fit:mounted-weapon", "fit:spikes", "fit:ram-plate")
    return screen(player)


def editor(player):
    player.app.go.edit(locate("hangmans-span"))
    player.settle()
    clicks(player, "tab:Triggers", "view:zoom-in", "view:zoom-in", "view:zoom-in")
    return screen(player)


def downtime(player):
    game = played("dead-mans-bend", "gm hp Jackal 23", "gm condition Jackal overturned")
    player.app.go.downtime(game.state, 1)
    return screen(player)


def lab(player):
    clicks(player, "lab", "run")
    until(player, lambda: "run" in player.spots and "Press Run" not in player.words)
    until(player, lambda: "Drawing" not in player.words)
    return screen(player)


def dc_12(_):
    """The plot in lab.md. Its figures are printed, for the text beside it."""
    found = sweep("dead-mans-bend", "fast_turn_dc", "8..16:2", games=400, seed=1)
    terminal.show(tables(found))
    return Image.open(BytesIO(poster(found).encoded("png"))).convert("RGB")


def invite(player):
    clicks(player, "scenario:wings-over-the-salt", "invite", "network:127.0.0.1", "port")
    player.key(pygame.K_a, pygame.KMOD_CTRL)
    player.type("0")
    clicks(player, "serve")
    return screen(player)


def phone(_):
    from playwright.sync_api import sync_playwright

    with (
        closing(Host(Match(played("dead-mans-bend", *TO_THE_BEND)))) as host,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        guest = Phone(browser, host.seat("Vex"))
        guest.slide_to(STEPS)
        guest.sees(f"Drive {5 * STEPS} ft")
        guest.press("Right 45")
        # The host paints terrain on request, and its painter takes a while to start on a busy machine.
        guest.page.wait_for_timeout(15_000)
        return Image.open(BytesIO(guest.page.screenshot())).convert("RGB")


def cover(player):
    """The window, with a phone beside it at the same moment."""
    window, page = turn(player), phone(player)
    rim, gap = 10, 20
    height = window.height - 2 * rim
    page = page.resize((page.width * height // page.height, height), Image.Resampling.LANCZOS)
    picture = Image.new("RGBA", (window.width + gap + page.width + 2 * rim, window.height))
    picture.paste(window)
    left = window.width + gap
    ImageDraw.Draw(picture).rounded_rectangle((left, 0, picture.width - 1, picture.height - 1), 28, "#3a3a40")
    glass = Image.new("L", page.size)
    ImageDraw.Draw(glass).rounded_rectangle((0, 0, *page.size), 18, 255)
    picture.paste(page, (left + rim, rim), glass)
    return picture


PICTURES = {
    take.__name__.replace("_", "-"): take
    for take in (cover, set_up, lane, turn, shot, ruling, garage, editor, downtime, lab, dc_12, invite, phone)
}


def retake(name):
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("game.files.folders.user_data_path", lambda *_, **__: Path(folder)),
    ):
        player = Player(Path(folder), WINDOW)
        with closing(player.window):
            clicks(player, "invite:decline")
            PICTURES[name](player).save(path := FOLDER / f"{name}.webp", quality=80, method=6)
    print(f"{path.name}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    for name in sys.argv[1:] or PICTURES:
        retake(name)
