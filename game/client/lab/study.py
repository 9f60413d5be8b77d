"""All that has been asked and found about one scenario."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pygame import FRect

from game.client.context import Context
from game.client.lab.game_list import GameList
from game.client.lab.sweep_tab import SweepTab
from game.client.lab.variant_list import VariantList, choose_among
from game.client.pages import parts
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.ui.canvas import Canvas
from game.client.ui.widgets import button
from game.files.errors import FileError
from game.lab import Comparison, Ranking, Report, StyleCheck, Sweep, Trial
from game.lab.comparison import Findings, baseline_of
from game.lab.variants import sided_rigs, single_changes
from game.paint.liveries import Liveries
from game.rules.units.unit import Machine
from game.words import downtime
from game.words.text import percent


class Study:
    def __init__(self, app: Context, trial: Trial, replay: Callable[[Report, int], object]) -> None:
        self._app, self._trial, self._replay = app, trial, replay
        self.report: Report | None = None
        self.comparison: Comparison | None = None
        self.ranking: Ranking | None = None
        self.style_check: StyleCheck | None = None
        self.variant_list = VariantList(app, trial)
        self.sweep_tab = SweepTab(app, trial)
        self.game_list: GameList | None = None
        self.rig: Machine | None = None
        self.changes = 0
        """How many a ranking of `rig` would try."""
        self._rigs = sided_rigs(trial)
        if self._rigs:
            self._set_rig(self._rigs[0])

    def keep(self, findings: Findings) -> None:
        self.report = baseline_of(findings)
        self._list(self.report)
        self.style_check = findings if isinstance(findings, StyleCheck) else None
        if isinstance(findings, Ranking):
            self.ranking = findings
        elif isinstance(findings, Sweep):
            self.sweep_tab.result = findings
        elif type(findings) is Comparison:
            self.comparison = findings

    def draw_rig(self, canvas: Canvas, room: FRect, is_locked: bool) -> float:
        """The rig whose components are ranked. Returns the y below."""
        if self.rig is None:
            return room.y
        rect, design = FRect(room.topleft, (room.width, 54)), self.rig.design
        facts = downtime.design_name(design), f"{design.slots_used} of {design.slots} slots"
        note = " · ".join([*facts, *(part.name for part in design.components)])
        choose = partial(choose_among, self._app, self._trial, self._rigs, self._set_rig)
        action = choose if self._rigs[1:] and not is_locked else None
        picture = parts.machine_art(self.rig, Liveries(self._trial.start).colour(self.rig.side))
        parts.row(canvas, "rig", rect, picture, self.rig.name, note, action, mark="chevron-down")
        return rect.bottom + 10

    def draw_games(self, canvas: Canvas, room: FRect, game_list: GameList) -> None:
        has_variants = bool(self.comparison or self.ranking or self.sweep_tab.result)
        game_list.draw(canvas, room, spare=294 if has_variants else 0)
        if has_variants:
            rect, name = (room.right - 280, room.y, 280, 32), game_list.report.trial.name
            button(canvas, "batch", rect, name, self._offer_batches, icon="chevron-down", size=14)

    def _set_rig(self, rig: Machine) -> None:
        if rig is not self.rig:
            self.rig, self.ranking, self.changes = rig, None, 0
            # A save may hold a frame that the catalogue has since lost.
            with suppress(FileError):
                self.changes = len(single_changes(self._trial, rig.name, self._app.catalogue))

    def _offer_batches(self) -> None:
        def option(report: Report) -> ChooserRow:
            name = report.trial.name
            wins = " · ".join(f"{side} {percent(report.rate(side).value)}" for side in report.wins)
            is_listed = self.game_list is not None and self.game_list.report is report
            return ChooserRow(name, parts.glyph("dice"), name, wins, partial(self._list, report), is_listed)

        groups = {"As it stands": [option(self.report)] if self.report else []}
        asked = {"Compared": self.comparison, "Swept": self.sweep_tab.result, "Ranked": self.ranking}
        for title, found in asked.items():
            groups[title] = [option(each.report) for each in found.variants] if found else []
        self._app.open(Chooser(self._app, "Whose games?", groups))

    def _list(self, report: Report) -> None:
        self.game_list = GameList(report, self._replay)
        self._app.canvas.memory.scrolls.pop("roll", None)
