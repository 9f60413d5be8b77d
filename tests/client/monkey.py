"""Random input for every screen."""

import json
import shutil
from collections import Counter
from pathlib import Path
from random import Random

import pygame

from game.bot.player import decide
from game.client.chase.screen import QuickChase
from game.client.coach.drills import Drills
from game.client.downtime.screen import Downtime
from game.client.garage.screen import Garage
from game.client.lab.screen import Lab
from game.client.party.screen import Parties
from game.client.ui.picker import FilePicker
from game.files.library import bundled_scenarios, load_scenario, locate, open_game
from game.files.moves import play_line
from game.files.seating import read_seating
from game.school.syllabus import bundled_lessons
from game.web.hosting import Hosting
from tests.files import monsters

STORED = Path(__file__).parents[1] / "files" / "stored"

KEYS = [
    *(getattr(pygame, f"K_{letter}") for letter in "abcdefghijklmnopqrstuvwxyz0123456789"),
    *(pygame.K_RETURN, pygame.K_SPACE, pygame.K_TAB, pygame.K_BACKSPACE, pygame.K_DELETE) * 2,
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_HOME, pygame.K_END),
    *(pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_MINUS, pygame.K_EQUALS, pygame.K_F1, pygame.K_ESCAPE),
]
TEXTS = ["1", "7", "20", "0", "-", "999999", "2d6", "a", " ", "戦車", "عربة", "²", "٣", '"', "W" * 70, "%s{}"]
SIZES = [(1100, 620), (1366, 768), (1600, 900), (1200, 1000)]


class Monkey:
    """It prefers controls that it has pressed least, so that it finds its way into every screen."""

    def __init__(self, player, seed):
        self.player, self.chance = player, Random(seed)
        self.events = 0
        dropped = Path(shutil.copytree(STORED, player.folder / "dropped"))
        self._bestiary = dropped / "monsters.json"
        self._bestiary.write_text(json.dumps([monsters.database(), monsters.open5e_v1() | {"name": "Other"}]))
        self._files = sorted(dropped.rglob("*"))
        self.screens, self._pressed = Counter(), Counter()
        self._unvisited = []

    def storm(self, events):
        while self.events < events:
            self.screens[type(self.player.screen).__name__] += 1
            self._act()
            self.player.wait(self.chance.choice([0.016, 0.1, 2]))
            self.player.window.serve_guests()
            self.player.app.running = True

    def _act(self):
        player, chance = self.player, self.chance
        if isinstance(player.screen, FilePicker) and chance.random() < 0.5:
            self._key(pygame.K_ESCAPE)
            return
        if isinstance(player.screen, FilePicker):
            # Left to wander, it would write over whatever it came to.
            self._post(pygame.KEYDOWN, key=pygame.K_a, mod=pygame.KMOD_CTRL, unicode="")
            self._post(pygame.KEYUP, key=pygame.K_a, mod=0, unicode="")
            name = chance.choice(["a.json", "b.toml", "c.png", "d.md", "scenario.toml"])
            self._post(pygame.TEXTINPUT, text=str(player.folder / name))
            picker = player.screen
            self._key(pygame.K_RETURN)
            player.wait()
            if player.screen is picker:
                self._key(pygame.K_ESCAPE)
            return
        roll = chance.random()
        if roll < 0.012:
            self._jump()
        elif roll < 0.015:
            self._post(pygame.DROPFILE, file=str(chance.choice(self._files)))
        elif roll < 0.017:
            player.window.resize(chance.choice(SIZES))
        elif roll < 0.42:
            self._press()
        elif roll < 0.62:
            self._click(self._anywhere(), chance.choice([1, 1, 1, 3, 3, 2]))
        elif roll < 0.66:
            self._click(self._anywhere(), chance.choice([1, 1, 3]), self._anywhere())
        elif roll < 0.76:
            self._post(pygame.MOUSEMOTION, pos=self._anywhere(), rel=(0, 0), buttons=(0, 0, 0))
        elif roll < 0.8:
            self._post(pygame.MOUSEWHEEL, x=0, y=chance.choice([-3, -1, 1, 3]))
        elif roll < 0.87:
            self._post(pygame.TEXTINPUT, text=chance.choice(TEXTS))
        else:
            self._key(chance.choice(KEYS), chance.choice([0] * 6 + [pygame.KMOD_CTRL, pygame.KMOD_SHIFT]))

    def _jump(self):
        """Start afresh on some screen, as several lie many clicks deep."""
        app, chance = self.player.app, self.chance
        app.editor = None
        app.go.back()
        name = chance.choice(bundled_scenarios())
        game = open_game(name, chance.randrange(100))
        if chance.random() < 0.2 and not game.state.endless:
            play_line(game, 1, "gm endless east")

        def under_way():
            for _ in range(chance.choice([0, 15, 300])):
                if game.state.actor and not game.state.result:
                    game.play(decide(game.state).command)
            return game

        def then_click(*spots):
            for spot in spots:
                self.player.wait()
                self.player.click(spot)

        ways = {
            "battle": lambda: app.go.play(under_way()),
            "player window": lambda: (app.go.play(under_way()), app.toggle_player_window()),
            "invitation": lambda: (app.go.play(game), self._invite()),
            "replay": lambda: app.go.replay(under_way()),
            "review": lambda: app.go.review(under_way()),
            "downtime": lambda: app.open(Downtime(app, under_way().state)),
            "set-up": lambda: app.go.set_up(load_scenario(name)),
            "editor": lambda: app.go.edit(locate(name)),
            "blank editor": app.go.edit,
            "trigger": lambda: (app.go.edit(locate(name)), then_click("tab:Triggers", "trigger:round")),
            "garage": lambda: app.open(Garage(app)),
            "power": lambda: (
                app.open(Garage(app)),
                then_click("tab:creature", "show:Powers", "write-power"),
            ),
            "parties": lambda: app.open(Parties(app)),
            "chase": lambda: app.open(QuickChase(app)),
            "lab": lambda: app.open(Lab(app)),
            "drills": lambda: app.open(Drills(app)),
            "lesson": lambda: app.go.load(chance.choice(bundled_lessons())),
            "import": lambda: self._post(pygame.DROPFILE, file=str(self._bestiary)),
            "menu": lambda: None,
        }
        self._unvisited = self._unvisited or chance.sample(list(ways), len(ways))
        ways[self._unvisited.pop()]()
        # Events come faster than another process can lay out a drill.
        app.thinker().submit(bool).result()

    def _invite(self):
        app = self.player.app
        app.hosting = app.hosting or Hosting(read_seating(), "127.0.0.1", 0, "")
        app.go.invite()

    def _press(self):
        canvas, screen = self.player.app.canvas, type(self.player.screen)
        if spots := [spot for spot in canvas.spots if spot.action or spot.drag]:
            weights = [1 / (1 + self._pressed[screen, spot.id]) ** 2 for spot in spots]
            (spot,) = self.chance.choices(spots, weights)
            self._pressed[screen, spot.id] += 1
            self._click(tuple(round(each * canvas.scale) for each in spot.rect.center), 1)

    def _anywhere(self):
        """Often on a unit, where a battle shows any."""
        canvas, tokens = self.player.app.canvas, getattr(self.player.screen, "tokens", None)
        if tokens and tokens.rects and self.chance.random() < 0.4:
            rect = self.chance.choice(list(tokens.rects.values()))
            return tuple(round(each * canvas.scale) for each in rect.center)
        return tuple(self.chance.randrange(-5, side + 5) for side in canvas.surface.size)

    def _click(self, at, button, to=None):
        self._post(pygame.MOUSEBUTTONDOWN, pos=at, button=button)
        if to:
            self._post(pygame.MOUSEMOTION, pos=to, rel=(0, 0), buttons=(1, 0, 0))
        self._post(pygame.MOUSEBUTTONUP, pos=to or at, button=button)

    def _key(self, key, mod=0):
        self._post(pygame.KEYDOWN, key=key, mod=mod, unicode="")
        self._post(pygame.KEYUP, key=key, mod=mod, unicode="")

    def _post(self, kind, **facts):
        self.events += 1
        self.player.post(kind, **facts)
