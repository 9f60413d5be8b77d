"""The garage: a bench for rigs, a bench for creatures, and the way to downtime."""

from functools import partial
from pathlib import Path

import pygame

from game.client.context import Context
from game.client.garage.creature_bench import CreatureBench
from game.client.garage.importer import Importer
from game.client.garage.rig_bench import RigBench
from game.client.pages import parts
from game.client.pages.chooser import Chooser, Option
from game.client.pages.own_scenarios import pick_game
from game.client.pages.page import Page, grid
from game.client.ui.canvas import Canvas
from game.client.ui.picker import FilePicker
from game.client.ui.widgets import Action, button
from game.files.folders import saves_folder
from game.files.images.pictures import is_picture
from game.files.library import open_game
from game.files.saving.saves import looks_like_save, recent_saves
from game.files.schema.spelling import as_id
from game.palette import MUTED
from game.words.imports import Outcome, outcome_lines

_MOST_GAMES = 30


class Garage(Page):
    def __init__(self, app: Context) -> None:
        super().__init__(app)
        self.rigs, self.creatures = RigBench(app), CreatureBench(app)
        self.bench: RigBench | CreatureBench = self.rigs
        self._folder = Path.home()

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, "Garage")
        rigs, creatures, downtime = grid((room.x + 304, room.y - 56, 480, 42), 3, gap=6)
        for bench, rect, icon in ((self.rigs, rigs, "garage"), (self.creatures, creatures, "person")):
            label, show = f"{bench.noun.title()}s", partial(self._show, bench)
            button(canvas, f"tab:{bench.noun}", rect, label, show, icon=icon, on=bench is self.bench, size=16)
        button(canvas, "downtime", downtime, "Downtime", self._offer_downtime, icon="fix", size=16)
        corner, pick = (room.right - 210, room.y - 56, 210, 42), self._pick_creatures
        tip = "JSON from 5e-database or Open5e, or drop it here"
        button(canvas, "import", corner, "Import creatures", pick, icon="open", tip=tip, size=16)
        self.bench.draw(canvas, room)

    def shortcuts(self) -> dict[int, Action]:
        return {pygame.K_s: self.bench.save}

    def on_drop(self, path: Path) -> None:
        """A picture is for the draft in view, and any other file is read for its creatures."""
        if is_picture(path):
            self.bench.offer_picture().on_drop(path)
        else:
            self._import([path])

    @property
    def unsaved(self) -> str | None:
        return self.rigs.unsaved or self.creatures.unsaved

    def rescue(self) -> str | None:
        return " ".join(filter(None, [self.rigs.rescue(), self.creatures.rescue()])) or None

    def leave(self) -> None:
        """Ask about the bench in view, and then about the other."""
        other = self.creatures if self.bench is self.rigs else self.rigs

        def then() -> None:
            self._show(other)
            self.app.guard(other.unsaved, other.save, self.close)

        self.app.guard(self.bench.unsaved, self.bench.save, then)

    def _show(self, bench: RigBench | CreatureBench) -> None:
        self.bench = bench

    def _pick_creatures(self) -> None:
        app, title = self.app, "Import 5e-database or Open5e JSON"
        app.open(FilePicker(app, title, self._folder, self.on_drop, kinds=[".json"], picked_all=self._import))

    def _import(self, paths: list[Path]) -> None:
        self._folder = paths[0].parent
        with self.app.reporting("Nothing was imported"):
            self.app.open(Importer(self.app, paths, self._imported))

    def _imported(self, outcome: Outcome, problem: str) -> None:
        self._show(self.creatures)
        self.creatures.restock(next((as_id(name) for _, name in outcome if name), None))
        # A lone creature that is now on the bench speaks for itself.
        if problem or outcome != [(self.creatures.draft.name,) * 2]:
            title = "Not all were imported" if problem else "Imported"
            self.app.tell(title, "\n".join([*outcome_lines(outcome), problem]))

    def _offer_downtime(self) -> None:
        note, games = "The machines that you have kept, and your spare parts", []
        fleet = Option("fleet", parts.glyph("garage"), "Your fleet", note, self.app.go.downtime)
        for number, save in enumerate(recent_saves()[:_MOST_GAMES]):
            rest = partial(self._rest_after, save.path)
            games.append(Option(f"game:{number}", *parts.save_looks(save), rest))
        pick = partial(pick_game, self.app, "Open a game for downtime", self._rest_after, saves_folder())
        other = Option("file", parts.glyph("open", MUTED), "Open a file", "Any save or scenario", pick)
        groups = {"Kept": [fleet], "From a game": [*games, other]}
        self.app.open(Chooser(self.app, "Downtime for which machines?", groups))

    def _rest_after(self, path: Path) -> None:
        with self.app.reporting("That file does not open"):
            game = open_game(path, catalogue=self.app.catalogue)
            self.app.go.downtime(game.state, game.first_seed if looks_like_save(path) else None)
