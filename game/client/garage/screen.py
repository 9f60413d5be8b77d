"""The garage: a bench for rigs, a bench for creatures, and the way to downtime."""

from functools import partial
from pathlib import Path

import pygame
from pygame import FRect, Vector2

from game.client.context import Context
from game.client.garage.creature_bench import CreatureBench
from game.client.garage.importer import Importer
from game.client.garage.rig_bench import RigBench
from game.client.pages import parts
from game.client.pages.chooser import Chooser, Option
from game.client.pages.own_scenarios import pick_game
from game.client.pages.page import Page, columns, is_control
from game.client.ui.canvas import Canvas
from game.client.ui.picker import FilePicker
from game.client.ui.widgets import button
from game.files import folders
from game.files.errors import FileError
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
        rigs, creatures, downtime = columns(
            FRect(room.x + 304, room.y - 56, 480, 42), None, None, None, gap=6
        )
        for bench, rect, icon in ((self.rigs, rigs, "garage"), (self.creatures, creatures, "person")):
            label, show = f"{bench.noun.title()}s", partial(self._show, bench)
            button(canvas, f"tab:{bench.noun}", rect, label, show, icon=icon, on=bench is self.bench, size=16)
        button(canvas, "downtime", downtime, "Downtime", self._offer_downtime, icon="fix", size=16)
        bring, tip = (
            (room.right - 210, room.y - 56, 210, 42),
            "JSON from 5e-database or Open5e, or drop it here",
        )
        button(
            canvas, "import", bring, "Import creatures", self._pick_creatures, icon="open", tip=tip, size=16
        )
        self.bench.draw(canvas, room)

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        if is_control(event, pygame.K_s):
            self.bench.save()
        else:
            super().handle(event, pointer)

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
        title = "Import 5e-database or Open5e JSON"
        self.app.open(
            FilePicker(self.app, title, self._folder, self.on_drop, kinds=[".json"], picked_all=self._import)
        )

    def _import(self, paths: list[Path]) -> None:
        self._folder = paths[0].parent
        try:
            self.app.open(Importer(self.app, paths, self._imported))
        except FileError as error:
            self.app.tell("Nothing was imported", str(error))

    def _imported(self, outcome: Outcome, problem: str) -> None:
        self._show(self.creatures)
        self.creatures.restock(next((as_id(name) for _, name in outcome if name), None))
        # A lone creature that is now on the bench speaks for itself.
        if problem or outcome != [(self.creatures.draft.name,) * 2]:
            self.app.tell(
                "Not all were imported" if problem else "Imported",
                "\n".join([*outcome_lines(outcome), problem]),
            )

    def _offer_downtime(self) -> None:
        fleet = Option(
            "fleet",
            parts.glyph("garage"),
            "Your fleet",
            "The machines that you have kept, and your spare parts",
            self.app.go.downtime,
        )
        games = [
            Option(
                f"game:{number}",
                parts.glyph("flag" if save.finished else "clock", MUTED),
                save.scenario,
                parts.save_note(save),
                partial(self._rest_after, save.path),
            )
            for number, save in enumerate(recent_saves()[:_MOST_GAMES])
        ]
        other = Option(
            "file", parts.glyph("open", MUTED), "Open a file", "Any save or scenario", self._pick_file
        )
        self.app.open(
            Chooser(
                self.app, "Downtime for which machines?", {"Kept": [fleet], "From a game": [*games, other]}
            )
        )

    def _pick_file(self) -> None:
        pick_game(self.app, "Open a game for downtime", self._rest_after, folders.saves_folder())

    def _rest_after(self, path: Path) -> None:
        try:
            game = open_game(path, catalogue=self.app.catalogue)
        except FileError as error:
            self.app.tell("That file does not open", str(error))
        else:
            self.app.go.downtime(game.state, game.first_seed if looks_like_save(path) else None)
