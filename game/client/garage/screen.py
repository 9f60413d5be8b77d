"""The garage: a bench for rigs, a bench for creatures, and the way to downtime."""

from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.client.context import Context
from game.client.garage.creature_bench import CreatureBench, CreatureDraft
from game.client.garage.importer import Importer, Source
from game.client.garage.rig_bench import RigBench
from game.client.pages import parts
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.pages.own_scenarios import pick_game
from game.client.pages.page import Page, columns, grid
from game.client.pages.party_choice import party_looks
from game.client.ui.canvas import Canvas
from game.client.ui.keyboard import cap
from game.client.ui.picker import FilePicker
from game.client.ui.widgets import Action, button
from game.files.content.ready_creatures import ReadyCreature
from game.files.folders import saves_folder
from game.files.images.pictures import is_picture
from game.files.library import open_game
from game.files.saving.parties import all_parties
from game.files.saving.saves import looks_like_save, recent_saves
from game.files.schema.spelling import as_id
from game.palette import MUTED
from game.words.imports import Kept, Outcome, outcome_lines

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
        paste, pick = columns(FRect(room.right - 326, room.y - 56, 326, 42), 110, None, gap=6)
        tip = f"Import a stat block or a character that you have copied ({cap('Ctrl+V')})"
        button(canvas, "paste", paste, "Paste", self._paste, icon="copy", tip=tip, size=16)
        tip = "From D&D Beyond, Foundry, 5e-database, Open5e or a text file. You can also drop one here."
        button(
            canvas, "import", pick, "Import creatures", self._pick_creatures, icon="open", tip=tip, size=16
        )
        self.bench.draw(canvas, room)

    def shortcuts(self) -> dict[int, Action]:
        return {pygame.K_s: self.bench.save, pygame.K_v: self._paste}

    def on_drop(self, path: Path) -> None:
        """A picture is for the draft in view, and any other file is read for its creatures."""
        if is_picture(path):
            self.bench.offer_picture().on_drop(path)
        else:
            self._import_files([path])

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
        app, title, kinds = self.app, "Import characters or monsters", [".json", ".txt", ".md"]
        app.open(
            FilePicker(app, title, self._folder, self.on_drop, kinds=kinds, picked_all=self._import_files)
        )

    def _paste(self) -> None:
        self._import([pygame.scrap.get_text()])

    def _import_files(self, paths: list[Path]) -> None:
        self._folder = paths[0].parent
        self._import([*paths])

    def _import(self, sources: list[Source]) -> None:
        with self.app.reporting("Nothing was imported"):
            self.app.open(Importer(self.app, sources, self._imported, self._correct))

    def _correct(self, creature: ReadyCreature) -> None:
        self._show(self.creatures)
        self.creatures.take_up(CreatureDraft.of(creature.name, creature.stats))

    def _imported(self, outcome: Outcome, problem: str) -> None:
        self._show(self.creatures)
        self.creatures.restock(next((as_id(each.name) for each in outcome if each.name), None))
        # A lone creature that is now on the bench speaks for itself.
        if problem or outcome != [Kept(self.creatures.draft.name, self.creatures.draft.name)]:
            title = "Not all were imported" if problem else "Imported"
            self.app.tell(title, "\n".join([*outcome_lines(outcome), problem]))

    def _offer_downtime(self) -> None:
        games, rest_party = [], self.app.go.downtime
        kept = [
            ChooserRow(as_id(each.name), *party_looks(each), partial(rest_party, party=each.name))
            for each in all_parties()[0]
        ]
        for number, save in enumerate(recent_saves()[:_MOST_GAMES]):
            rest = partial(self._rest_after, save.path)
            games.append(ChooserRow(f"game:{number}", *parts.save_looks(save), rest))
        pick = partial(pick_game, self.app, "Open a game for downtime", self._rest_after, saves_folder())
        other = ChooserRow("file", parts.glyph("open", MUTED), "Open a file", "Any save or scenario", pick)
        groups = {"Your parties": kept, "From a game": [*games, other]}
        self.app.open(Chooser(self.app, "Downtime for whom?", groups))

    def _rest_after(self, path: Path) -> None:
        with self.app.reporting("That file does not open"):
            game = open_game(path, catalogue=self.app.catalogue)
            self.app.go.downtime(game.state, game.first_seed if looks_like_save(path) else None)
