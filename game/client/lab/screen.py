"""The Lab screen: is this encounter fair, and is that component worth its slot?"""

import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

from pygame import FRect

from game import lab, processes
from game.client.context import Context
from game.client.lab import answers, plotting
from game.client.lab.batch_panel import BatchPanel
from game.client.lab.plot_view import PlotView
from game.client.lab.search_tabs import BuildTab, SearchTab, TuneTab, draw_answer
from game.client.lab.study import Study
from game.client.lab.tabs import LabTab
from game.client.pages.own_scenarios import file_stem
from game.client.pages.page import GAP, Page, columns, foot_of, plate, top_of
from game.client.pages.parts import list_room
from game.client.ui.canvas import Canvas
from game.client.ui.picker import FilePicker
from game.client.ui.widgets import button, button_width, meter, scrolled
from game.files.errors import FileError
from game.files.library import FIRST_SCENARIO
from game.files.storage.destination import Destination
from game.lab import Cancelled, Comparison, Ranking, Report, StyleCheck, Sweep, Trial, costs, trends, verdicts
from game.lab.chart_pages import ChartPage
from game.lab.comparison import Findings, baseline_of
from game.lab.export import PICTURES
from game.lab.searches.summary import SearchResult
from game.palette import ACCENT, MUTED
from game.processes import Background
from game.rules.game import Game
from game.rules.units.players import Style

_CHARTS = {
    LabTab.FAIRNESS: ChartPage.FAIRNESS,
    LabTab.DAMAGE: ChartPage.DAMAGE,
    LabTab.CRASHES: ChartPage.CRASHES,
}
_EXPORTS: dict[str, tuple[Sequence[str], Callable[[Findings | SearchResult, Path], str]]] = {
    "Picture": (PICTURES, lab.write_plot),
    "CSV": ([".csv"], lab.write_csv),
    "JSON": ([".json"], lab.write_json),
}
_PLAYING = "The computer is playing."
_FOOT = 118
_COST_HEIGHT, _SWEEP_HEIGHT = 440, 360


class Lab(Page):
    def __init__(self, app: Context) -> None:
        super().__init__(app)
        self.tab = LabTab.FAIRNESS
        # With every core busy, the window still comes first.
        self.playing, self.writing = Background(niceness=2), Background()
        """One process for the games, and one for plots, files and replays, so that neither waits."""
        self.batch = BatchPanel(app, self._begin_study)
        self.study: Study | None = None
        self.searches: dict[LabTab, SearchTab] = {}
        self._plots = PlotView(self.writing)
        self._notice = ""
        self._folder = Path.cwd()
        """Where results were last exported."""
        self._played = 0
        self._first_seen = 0.0, 0
        """When this run's first games came in, and how many. Its pace is reckoned from there."""
        self._frames = 0
        """Opening is spread over two, so that neither stalls: a bare page, and then the first scenario."""

    @property
    def findings(self) -> Findings | SearchResult | None:
        """What the tab is about."""
        study = self.study
        if study is None:
            return None
        if search := self.searches.get(self.tab):
            return search.result
        by_tab = {
            LabTab.COST: study.style_check or study.report,
            LabTab.COMPARE: study.comparison,
            LabTab.SWEEP: study.sweep_tab.result,
            LabTab.COMPONENTS: study.ranking,
            LabTab.GAMES: study.game_list.report if study.game_list else None,
        }
        return by_tab.get(self.tab, study.report)

    def update(self, seconds: float) -> bool:
        self._frames += 1
        if self._frames == 2 and self.study is None:
            # A user's own numbers can make it illegal, and then they choose another.
            with suppress(FileError):
                self.batch.take_up(FIRST_SCENARIO)
            return True
        before, self._played = self._played, int(self.playing.gauge.done)
        if not before:
            self._first_seen = monotonic(), self._played
        collected = self.playing.collect(self._fail), self.writing.collect(self._fail)
        return any([*collected, self.batch.develop(), self._played != before])

    def on_enter(self) -> None:
        self._run()

    def on_drop(self, path: Path) -> None:
        if not self.playing.is_busy:
            self.batch.load(path)

    def leave(self) -> None:
        if self.playing.is_busy:
            text = "The games that are being played will be called off."
            self.app.ask("Leave the lab?", text, "Leave", self.close)
        else:
            self.close()

    def closed(self) -> None:
        """Stop the games without waiting. A file that has been asked for is still written."""
        self._cancel()
        self.playing.shutdown(wait=False)
        self.writing.shutdown(wait=False)

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, "Lab", scene=self.batch.scene)
        side, main = columns(room, 340, None)
        if self._frames < 2 and self.study is None:
            plate(canvas, main)
            return
        self._draw_exports(canvas, FRect(main.x, room.y - 56, main.width, 42))
        self.batch.draw(canvas, plate(canvas, top_of(side, side.height - _FOOT - GAP)), self.playing.is_busy)
        self._draw_foot(canvas, plate(canvas, foot_of(side, _FOOT)))
        room = plate(canvas, main)
        wanted = [button_width(canvas, tab.name.title()) for tab in LabTab]
        has_icons = sum(wanted) + 4 * len(wanted) <= room.width
        widths = [width * (room.width - 4 * (len(wanted) - 1)) / sum(wanted) for width in wanted]
        for tab, rect in zip(LabTab, columns(top_of(room, 38), *widths, gap=4), strict=True):
            name, turn = tab.name.title(), partial(self._turn_to, tab)
            button(
                canvas,
                f"tab:{name}",
                rect,
                name,
                turn,
                icon=tab.icon if has_icons else None,
                on=tab is self.tab,
            )
        self._draw_tab(canvas, _below(room, room.y + 52))

    def _draw_exports(self, canvas: Canvas, room: FRect) -> None:
        findings, right = self.findings, room.right
        for label in reversed(_EXPORTS):
            rect = FRect(0, room.y, button_width(canvas, label), room.height)
            rect.right, right = right, right - rect.width - 6
            action = partial(self._export, findings, label) if findings else None
            tip = f"Export this tab's results as {label.replace('Picture', 'a picture')}"
            button(canvas, f"export:{label}", rect, label, action, icon="save", tip=tip)
        words = self._notice or (_conditions(findings) if findings else "")
        colour = ACCENT if self._notice else MUTED
        canvas.text(words, (room.x + 4, room.centery), 16, colour, most=right - room.x - 10)

    def _draw_foot(self, canvas: Canvas, room: FRect) -> None:
        rect, gauge = FRect(room.x, room.bottom - 48, room.width, 50), self.playing.gauge
        if not self.playing.is_busy:
            label, batches, why_not = self._plan()
            games = self.batch.games
            total = f"{batches} batches × {games:,} = {batches * games:,} games"
            search = self.searches.get(self.tab)
            plan = why_not or (search.plan if search else total if batches > 1 else verdicts.counted(games))
            canvas.text(plan, (room.centerx, room.y + 8), 15, MUTED, anchor="center", most=room.width)
            action = None if why_not else self._run
            button(canvas, "run", rect, label, action, icon="play", key="Enter", primary=True, size=20)
            return
        canvas.text(self._status(), (room.x, room.y + 4), 15, most=room.width)
        most = gauge.total or 1
        meter(canvas, (room.x, room.y + 20, room.width, 10), gauge.done, most, ACCENT, most / 10)
        rect = FRect(room.x, room.bottom - 38, room.width, 40)
        button(canvas, "cancel", rect, "Cancel", None if gauge.stop else self._cancel, icon="cross")

    def _draw_tab(self, canvas: Canvas, room: FRect) -> None:
        study, findings = self.study, self.findings
        if study and self.tab is LabTab.COMPARE:
            room = _below(room, study.variant_list.draw(canvas, room) + 4)
        elif study and self.tab is LabTab.SWEEP:
            room = _below(room, study.sweep_tab.draw(canvas, room))
        elif study and self.tab is LabTab.COMPONENTS:
            room = _below(room, study.draw_rig(canvas, room, self.playing.is_busy))
        elif search := self.searches.get(self.tab):
            room = _below(room, search.draw_controls(canvas, room, self.playing.is_busy))
        scroll = partial(scrolled, canvas, self.tab.name, list_room(room, room.y))
        if findings is None:
            how = _PLAYING if self.playing.is_busy else self.tab.how
            answers.invitation(canvas, room, self.tab.icon, self.tab.question, how)
        elif isinstance(findings, SearchResult):
            scroll(partial(draw_answer, canvas, room, findings, self._plots))
        elif self.tab is LabTab.COST:
            scroll(partial(self._draw_cost, canvas, room, findings))
        elif isinstance(findings, Sweep):
            scroll(partial(self._draw_sweep, canvas, room, findings))
        elif isinstance(findings, Comparison):
            scroll(partial(self._draw_differences, canvas, room, findings))
        elif self.tab is LabTab.GAMES and study and study.game_list:
            study.draw_games(canvas, room, study.game_list)
        else:
            if self.tab is LabTab.FAIRNESS:
                top = answers.banner(canvas, room, verdicts.fairness(findings))
                if study and study.style_check and costs.style_upsets(study.style_check):
                    top = answers.banner(canvas, _below(room, top), costs.on_styles(study.style_check))
                room = _below(room, answers.caveat(canvas, room, findings, top))
            self._plots.draw(canvas, findings, _CHARTS[self.tab], room)

    def _draw_cost(self, canvas: Canvas, room: FRect, findings: Findings, top: float) -> float:
        report = baseline_of(findings)
        top = answers.banner(canvas, _below(room, top), costs.toll(report))
        if isinstance(findings, StyleCheck):
            top = answers.banner(canvas, _below(room, top), costs.on_styles(findings))
        top = self._plots.draw(canvas, report, ChartPage.COST, FRect(room.x, top, room.width, _COST_HEIGHT))
        if isinstance(findings, StyleCheck):
            rect = FRect(room.x, top + 14, room.width, 0)
            top = self._plots.draw(canvas, findings, ChartPage.DIFFERENCES, rect)
        return top

    def _draw_sweep(self, canvas: Canvas, room: FRect, sweep: Sweep, top: float) -> float:
        below = answers.banner(canvas, _below(room, top), trends.trend(sweep))
        below = answers.caveat(canvas, room, sweep, below)
        height = max(_SWEEP_HEIGHT, room.height - (below - top) - 2)
        return self._plots.draw(
            canvas, sweep, ChartPage.SWEEP, FRect(room.x, below, room.width, round(height))
        )

    def _draw_differences(self, canvas: Canvas, room: FRect, findings: Comparison, top: float) -> float:
        if isinstance(findings, Ranking):
            top = answers.slot_cards(canvas, room, findings, top)
        else:
            top = answers.banner(canvas, _below(room, top), verdicts.best_variant(findings))
        top = answers.caveat(canvas, room, findings, top)
        return self._plots.draw(canvas, findings, ChartPage.DIFFERENCES, FRect(room.x, top, room.width, 0))

    def _status(self) -> str:
        gauge, (then, before) = self.playing.gauge, self._first_seen
        if gauge.stop or not self._played:
            return "Stopping…" if gauge.stop else "Getting ready…"
        status = f"{self._played:,} of {gauge.total:,.0f} games"
        if self._played <= before:
            return status
        left = (monotonic() - then) * (gauge.total - self._played) / (self._played - before)
        return f"{status} · {left:.0f} s left" if left < 100 else f"{status} · {left / 60:.0f} min left"

    def _plan(self) -> tuple[str, int, str]:
        """The run button's label, the batches that it would play, and why it cannot if it cannot."""
        study, why_not = self.study, "" if self.batch.games else "Say how many games to play"
        if study is None:
            return "Run", 0, "Choose a scenario"
        if search := self.searches.get(self.tab):
            return search.label, 1, search.why_not
        if self.tab is LabTab.COMPARE:
            count = len(study.variant_list.variants)
            return "Compare", count + 1, why_not if count else "Add a variant to compare"
        if self.tab is LabTab.SWEEP:
            batches, problem = study.sweep_tab.plan
            return "Sweep", batches, "Say which values to try" if problem else why_not
        if self.tab is LabTab.COMPONENTS:
            return "Rank", study.changes + 1, why_not if study.changes else "There is no rig to refit"
        if self.tab is LabTab.COST and self.batch.trial:
            return "Run", 1 + (len(Style) - 1) * len(self.batch.trial.sides), why_not
        return "Run", 1, why_not

    def _run(self) -> None:
        batch, trial, study = self.batch, self.batch.trial, self.study
        if trial is None or study is None or self.playing.is_busy or self._plan()[2]:
            return
        search = self.searches.get(self.tab)
        options: dict[str, Any] = {"games": batch.games, "seed": batch.seed, "styles": trial.styles}
        question: Callable[..., Any] = partial(lab.simulate, trial, **options)
        if self.tab is LabTab.COMPARE:
            question = partial(lab.compare, trial, list(study.variant_list.variants.values()), **options)
        elif self.tab is LabTab.SWEEP:
            question = partial(study.sweep_tab.question(trial), **options)
        elif self.tab is LabTab.COST:
            question = partial(lab.check_styles, trial, **options)
        elif self.tab is LabTab.COMPONENTS and study.rig:
            options["catalogue"] = self.app.catalogue
            question = partial(lab.rank_components, trial, study.rig.name, **options)
        elif search:
            options |= {"games": search.games, "catalogue": self.app.catalogue}
            question = partial(search.question(), **options)
        self._notice, self._played = "", 0
        self.app.fields.blur()
        self.playing.gauge.reset()
        watched = partial(question, progress=processes.report, cancel=processes.should_stop)
        self.playing.ask(watched, search.keep if search else study.keep)
        if not self.writing.has_started:
            self.writing.ask(plotting.warm_up, lambda _: None)

    def _cancel(self) -> None:
        self.playing.gauge.stop = True

    def _begin_study(self, trial: Trial) -> None:
        self.study, self._notice = Study(self.app, trial, self._replay), ""
        self.searches = {
            LabTab.BUILD: BuildTab(self.app, self.batch, trial, self.study),
            LabTab.TUNE: TuneTab(self.app, self.batch, trial),
        }

    def _replay(self, report: Report, number: int) -> None:
        notice = self._notice = f"Setting up game {number:,}…"

        def show(game: Game) -> None:
            # Only the last game asked for is shown.
            if self._notice is notice:
                self._notice = ""
                self.app.go.replay(game)

        self.writing.ask(partial(lab.replay, report.trial, number, seed=report.seed), show)

    def _export(self, findings: Findings | SearchResult, label: str) -> None:
        kinds, write = _EXPORTS[label]

        def written(path: Path, kept: str) -> None:
            self._notice = f"Wrote {path}"
            self.app.after_saving(kept)

        def picked(path: Path) -> None:
            try:
                # Only this process knows what the window has read.
                Destination(path)
            except FileError as error:
                self._complain(str(error))
                return
            self._notice, self._folder = f"Writing {path.name}…", path.parent
            self.writing.ask(partial(write, findings, path), partial(written, path))

        stem = file_stem(
            findings.summary.name if isinstance(findings, SearchResult) else baseline_of(findings).trial.name
        )
        start = self._folder / f"{stem}-{self.tab.name.lower()}{kinds[0]}"
        self.app.open(FilePicker(self.app, "Export the results", start, picked, existing=False, kinds=kinds))

    def _turn_to(self, tab: LabTab) -> None:
        self.tab, self._notice = tab, ""

    def _fail(self, error: BaseException) -> None:
        if isinstance(error, BrokenExecutor):
            self._complain("One of the lab's processes was stopped from outside. Try again.")
        elif isinstance(error, FileError):
            self._complain(str(error))
        elif not isinstance(error, Cancelled):
            traceback.print_exception(error)
            self._complain(f"This is a fault in Full Tilt: {error!r}")

    def _complain(self, cause: str) -> None:
        self._notice = ""
        self.app.tell("That did not work", cause)


def _conditions(findings: Findings | SearchResult) -> str:
    if isinstance(findings, SearchResult):
        return findings.summary.conditions
    return verdicts.conditions(baseline_of(findings))


def _below(room: FRect, y: float) -> FRect:
    return FRect(room.x, y, room.width, room.bottom - y)
