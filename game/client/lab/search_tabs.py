"""The Lab screen's two searches: what each is asked, and its answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from pygame import FRect

from game import lab
from game.client.context import Context
from game.client.lab import answers
from game.client.lab.batch_panel import BatchPanel
from game.client.lab.plot_view import PlotView
from game.client.lab.study import Study
from game.client.lab.variant_list import choose_among
from game.client.pages import parts
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.pages.own_scenarios import pick_place
from game.client.ui.canvas import Canvas
from game.client.ui.prose import paragraph
from game.client.ui.widgets import button, button_width, stepper
from game.files.errors import FileError, quoted
from game.lab import Trial, Tuning, verdicts
from game.lab.chart_pages import ChartPage
from game.lab.searches import builds, tuning
from game.lab.searches.summary import SearchResult
from game.lab.variants import sided_rigs
from game.palette import MUTED
from game.words.text import Tone, sentence

_ROW = 36
_USUAL_TARGET = 75
_MOST_OTHERS = 3


class SearchTab(ABC):
    label: ClassVar[str]
    least_games: ClassVar[int]
    """With fewer to confirm it, an answer is not worth having."""

    def __init__(self, app: Context, batch: BatchPanel, trial: Trial) -> None:
        self._app, self._batch, self._trial = app, batch, trial
        self._results: dict[object, SearchResult] = {}

    @property
    def result(self) -> SearchResult | None:
        return self._results.get(self._subject)

    @property
    @abstractmethod
    def _subject(self) -> object:
        """Whom the question is about. Each has its own answer, and none can be chosen during a search."""

    @property
    def games(self) -> int:
        return max(self._batch.games, self.least_games)

    @property
    @abstractmethod
    def plan(self) -> str:
        """How many games it would play."""

    @property
    @abstractmethod
    def why_not(self) -> str: ...

    @abstractmethod
    def question(self) -> Callable[..., SearchResult]:
        """It takes the lab's keywords, and can be sent to another process."""

    @abstractmethod
    def draw_controls(self, canvas: Canvas, room: FRect, is_locked: bool) -> float:
        """Returns the y below."""

    def keep(self, result: SearchResult) -> None:
        self._results[self._subject] = result


class TuneTab(SearchTab):
    label, least_games = "Tune", tuning.GAMES

    def __init__(self, app: Context, batch: BatchPanel, trial: Trial) -> None:
        super().__init__(app, batch, trial)
        self.side = tuning.protagonist(trial)
        self.wins = next((side.wins for side in trial.start.sides if side.wins is not None), _USUAL_TARGET)

    @property
    def _subject(self) -> object:
        return self.side

    @property
    def plan(self) -> str:
        return f"About {verdicts.counted(tuning.most_games(self.games))}"

    @property
    def why_not(self) -> str:
        try:
            tuning.opposing_sides(self._trial, self.side)
        except FileError as error:
            return sentence(error.cause.partition(";")[0])
        return ""

    def question(self) -> Callable[..., SearchResult]:
        self._aim(self.side, self.wins)
        return partial(lab.tune, self._trial, self.side, self.wins)

    def draw_controls(self, canvas: Canvas, room: FRect, is_locked: bool) -> float:
        y = room.y + _ROW / 2
        rect = FRect(room.x, room.y, min(220, button_width(canvas, self.side)), _ROW)
        button(
            canvas,
            "tune:side",
            rect,
            self.side,
            None if is_locked else self._offer_sides,
            icon="chevron-down",
        )
        x = canvas.text("should win", (rect.right + 12, y), 16, MUTED).right + 12
        rect, change = FRect(x, room.y, 140, _ROW), partial(self._aim, self.side)
        stepper(canvas, "tune:wins", rect, self.wins, range(0, 101, 5), change, f"{self.wins}%")
        canvas.text("of games", (rect.right + 12, y), 16, MUTED)
        if isinstance(found := self.result, Tuning) and not is_locked:
            right = room.right
            for label, icon, action in (("Play it", "play", self._play), ("Save as", "save", self._save)):
                rect = FRect(0, room.y, button_width(canvas, label), _ROW)
                rect.right, right = right, right - rect.width - 6
                button(canvas, f"tune:{icon}", rect, label, partial(action, found), icon=icon)
        return room.y + _ROW + 12

    def _aim(self, side: str, wins: int) -> None:
        """The other tabs' verdicts are against this target from now on."""
        self.side, self.wins = side, wins
        self._batch.trial = self._batch.trial and lab.with_target(self._batch.trial, side, wins)

    def _offer_sides(self) -> None:
        def option(side: str) -> ChooserRow:
            choose = partial(self._aim, side, self.wins)
            return ChooserRow(side, parts.glyph("flag"), side, "Stays as it is", choose, side == self.side)

        sides = [option(side) for side in self._trial.sides]
        self._app.open(Chooser(self._app, "Which side is the party?", {"Sides": sides}))

    def _play(self, found: Tuning) -> None:
        self._app.go.set_up(found.scenario)

    def _save(self, found: Tuning) -> None:
        def write(path: Path) -> None:
            with self._app.reporting("It was not saved"):
                kept = lab.write_tuned(found, path, self._app.catalogue)
                self._app.tell("Saved", "\n".join(filter(None, [f"The scenario is in {path}", kept])))

        pick_place(self._app, found.scenario.start.name, write)


class BuildTab(SearchTab):
    label, least_games = "Search", builds.GAMES

    def __init__(self, app: Context, batch: BatchPanel, trial: Trial, study: Study) -> None:
        super().__init__(app, batch, trial)
        self._study = study
        self.others: list[tuple[Trial, str]] = []
        """More scenarios for the build to serve, each with its rig."""

    @property
    def _subject(self) -> object:
        return self._study.rig and self._study.rig.name

    @property
    def plan(self) -> str:
        return f"About {verdicts.counted(builds.most_games(self.games))}"

    @property
    def why_not(self) -> str:
        return "" if self._study.rig else "There is no rig to refit"

    def question(self) -> Callable[..., SearchResult]:
        assert self._study.rig is not None
        return partial(lab.best_builds, self._trial, self._study.rig.name, also=list(self.others))

    def draw_controls(self, canvas: Canvas, room: FRect, is_locked: bool) -> float:
        y = self._study.draw_rig(canvas, room, is_locked)
        if self._study.rig is None:
            return y
        label = "Also in another scenario"
        rect = FRect(room.x, y, button_width(canvas, label), _ROW)
        offer = partial(self._batch.offer, "Where else must it do well?", self._add)
        button(canvas, "also", rect, label, offer if len(self.others) < _MOST_OTHERS else None, icon="plus")
        most = (room.right - rect.right) / max(1, len(self.others)) - 6
        for number, (trial, rig) in enumerate(self.others):
            name, drop = f"{trial.name}: {rig}", partial(self.others.pop, number)
            rect = FRect(rect.right + 6, y, min(most, button_width(canvas, name)), _ROW)
            button(canvas, f"also:{number}", rect, name, drop, icon="cross", on=True)
        return y + _ROW + 12

    def _add(self, source: str | Path) -> None:
        """A party comes along. Otherwise the rig there may have another name."""
        with self._app.reporting("The lab cannot play that"):
            other, party = lab.open_trial(source, catalogue=self._app.catalogue), self._trial.start.party_side
            if party and party.party:
                other = lab.with_party(other, party.party)
            rigs = sided_rigs(other)
            if not rigs:
                raise FileError(f"{quoted(other.name)} has no rig to refit")
            choose_among(self._app, other, rigs, lambda rig: self.others.append((other, rig.name)))


def draw_answer(canvas: Canvas, room: FRect, result: SearchResult, plots: PlotView, top: float) -> float:
    """Returns the y below."""
    summary = result.summary
    top = answers.banner(canvas, room.move(0, top - room.y), summary.verdict)
    for note in summary.notes:
        top = paragraph(canvas, note, room.x + 4, top, room.width - 8, 16) + 6
    if summary.caveat:
        top = paragraph(canvas, summary.caveat, room.x + 4, top, room.width - 8, 15, Tone.WARNING) + 6
    return plots.draw(canvas, result, ChartPage.SEARCH, FRect(room.x, top + 8, room.width, 0))
