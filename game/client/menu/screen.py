"""The first screen: games to go on with, and scenarios to begin."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from pygame import FRect

from game.client.context import Context
from game.client.menu.invitation import draw_invitation
from game.client.menu.replays import choose_replay, watch
from game.client.menu.scenario_cards import ScenarioCards
from game.client.menu.setup import Setup
from game.client.pages.own_scenarios import own_scenarios, pick_game
from game.client.pages.page import Page, backdrop, columns, foot_of, grid, plate
from game.client.pages.parts import glyph, in_view, list_room, row, save_looks
from game.client.pages.remarks import draw_notice, show_remarks
from game.client.ui.canvas import Canvas
from game.client.ui.prose import paragraph
from game.client.ui.widgets import Action, button, choice, heading, scrolled
from game.files import folders
from game.files.boards.maps import VTT_SUFFIXES, is_map
from game.files.images import pictures
from game.files.imports import is_bestiary
from game.files.lessons import looks_like_lesson
from game.files.library import bundled_id, read_bundled
from game.files.saving.saves import SaveInfo, looks_like_save, recent_saves
from game.files.scenarios.scenario import Scenario, position_faults, read_scenario
from game.paint import art
from game.palette import HEADING, INK, MUTED
from game.words.text import Tone, plural

_MOST_RECENT = 30
_ROW = 50
_LISTS = ((False, "Recent games"), (True, "Your scenarios"))
_Entry = tuple[str, str, str, Action]
"""A button's id, icon, label and action."""


class _UsersFiles:
    def __init__(self) -> None:
        self.saves, self.own = recent_saves(), own_scenarios()
        self.latest = next((save for save in self.saves if not save.finished), None)
        self.lists_own = bool(self.own) and (not self.saves or self.own[0].modified > self.saves[0].modified)
        """Until the user chooses, the list is of whichever they last worked on."""


class Menu(Page):
    """Building it reads nothing, since it may never be seen."""

    def __init__(self, app: Context) -> None:
        super().__init__(app)
        self.scenario_cards = ScenarioCards(app, lambda scenario: self._going(self._set_up, scenario)())
        self._has_been_left = False

    @property
    def _rows(self) -> list[list[_Entry]]:
        """The buttons under Continue."""
        go = self.app.go
        return [
            [
                ("chase", "flag", "Quick Chase", self._open_chase),
                ("parties", "person", "Parties", self._open_parties),
            ],
            [("school", "helm", "Driving school", self._open_school)],
            [("editor", "brush", "Editor and your maps", go.edit)],
            [("garage", "garage", "Garage", self._open_garage), ("lab", "dice", "Lab", go.lab)],
            [("replays", "film", "Replays", self._open_replays), ("rules", "log", "Rules", go.show_rules)],
            [("open", "open", "Open a file", self._pick_file)],
        ]

    @cached_property
    def _files(self) -> _UsersFiles:
        return _UsersFiles()

    def update(self, seconds: float) -> bool:
        returned, self._has_been_left = self._has_been_left, False
        if returned:
            vars(self).pop("_files", None)
        return self.scenario_cards.develop() or returned

    def on_enter(self) -> None:
        if self._files.latest:
            self._resuming(self._files.latest)()

    def on_drop(self, path: Path) -> None:
        self._going(self._open, path)()

    def draw(self, canvas: Canvas) -> None:
        side, main = columns(backdrop(canvas, self.scenario_cards.scene), 340, None, gap=20)
        self._draw_side(canvas, plate(canvas, side))
        if problems := self.scenario_cards.problems:
            names = ", ".join(Path(each.file or "").name for each in problems)
            text = f"Skipped {plural(len(problems), 'broken file')}: {names}"
            explain = partial(self.app.show_skipped, problems)
            main = draw_notice(canvas, "problems", main, text, "Show why", explain)
        taken = draw_invitation(canvas, main, self.app.progress, self._going(self._open_school, True))
        self.scenario_cards.draw(canvas, foot_of(main, main.height - taken))

    def _draw_side(self, canvas: Canvas, room: FRect) -> None:
        canvas.image(art.logo(canvas.px(76)), (room.x + 38, room.y + 42))
        canvas.text("FULL TILT", (room.x + 88, room.y + 30), 42, bold=True)
        canvas.text("Tabletop vehicle chases", (room.x + 90, room.y + 66), 16, HEADING)
        y = room.y + 104
        if latest := self._files.latest:
            rect = FRect(room.x, y, room.width, 72)
            button(canvas, "continue", rect, action=self._resuming(latest), primary=True)
            canvas.icon("play", (rect.x + 28, rect.centery - 2), 26, INK)
            canvas.text("Continue", (rect.x + 54, rect.y + 22), 20, INK, bold=True)
            suffix = f" · round {latest.round}"
            most = rect.width - 66 - canvas.width(suffix)
            name = canvas.text(latest.scenario, (rect.x + 54, rect.y + 47), 15, INK, most=most)
            canvas.text(suffix, name.midright, 15, INK)
            y += 82
        for entries in self._rows:
            self._draw_buttons(canvas, FRect(room.x, y, room.width, 44), entries)
            y += 50
        self._draw_list(canvas, FRect(room.x, y + 4, room.width, room.bottom - 60 - y))
        last: list[_Entry] = [
            ("settings", "gear", "Settings", self.app.go.show_settings),
            ("quit", "leave", "Quit", self.app.quit),
        ]
        self._draw_buttons(canvas, foot_of(room, 44), last)

    def _draw_buttons(self, canvas: Canvas, room: FRect, entries: list[_Entry]) -> None:
        for (id, icon, label, action), rect in zip(entries, grid(room, len(entries), gap=6), strict=True):
            button(canvas, id, rect, label, self._going(action), icon=icon, size=16, left=True)

    def _draw_list(self, canvas: Canvas, room: FRect) -> None:
        if self._files.own:
            tabs, choose = (room.topleft, (room.width, 30)), partial(setattr, self._files, "lists_own")
            choice(canvas, "list", tabs, _LISTS, self._files.lists_own, choose)
        else:
            heading(canvas, "Recent games", room.x, room.y + 16, room.width)
        view, latest = list_room(room, room.y + 36), self._files.latest
        if self._files.lists_own:
            scrolled(canvas, "own", view, partial(self._draw_own, canvas, view))
        elif others := [save for save in self._files.saves if save is not latest][:_MOST_RECENT]:
            scrolled(canvas, "recent", view, partial(self._draw_saves, canvas, view, others))
        else:
            hint = "Every move is saved as you play. You can also drop a save, a scenario or a map here."
            paragraph(canvas, hint, room.x, view.y, room.width, 14, Tone.MUTED)

    def _draw_saves(self, canvas: Canvas, view: FRect, saves: list[SaveInfo], top: float) -> float:
        for (number, save), rect in in_view(view, top, _ROW, list(enumerate(saves))):
            resume, replay = self._resuming(save), self._going(watch, self.app, save.path)
            row(canvas, f"recent:{number}", rect, *save_looks(save), resume, spare=38)
            place = rect.right - 42, rect.y + 8, 34, 34
            button(canvas, f"watch:{number}", place, action=replay, icon="film", tip="Watch the replay")
        return top + (_ROW + 6) * len(saves) - 6

    def _draw_own(self, canvas: Canvas, view: FRect, top: float) -> float:
        for own, rect in in_view(view, top, _ROW, self._files.own):
            play, edit = self._going(self._open, own.path), self._going(self.app.go.edit, own.path)
            id, place = own.path.stem, (rect.right - 42, rect.y + 8, 34, 34)
            row(canvas, f"own:{id}", rect, glyph("map", MUTED), own.title, own.note, play, spare=38)
            button(canvas, f"edit:{id}", place, action=edit, icon="brush", tip="Open in the editor")
        return top + (_ROW + 6) * len(self._files.own) - 6

    def _going(self, action: Callable[..., object], *arguments: object) -> Action:
        """An action after which the list of saves may be out of date."""

        def go() -> None:
            self._has_been_left = True
            action(*arguments)

        return go

    def _resuming(self, save: SaveInfo) -> Action:
        return self._going(partial(self.app.go.load, save.path, in_place=save.is_autosave))

    def _set_up(self, scenario: Scenario) -> None:
        self.app.open(setup := Setup(self.app, scenario))
        show_remarks(self.app, setup.teams.known)

    def _open_school(self, at_once: bool = False) -> None:
        from game.client.school.page import School

        self.app.open(school := School(self.app, self.scenario_cards.scene))
        if at_once:
            school.go_on()

    def _open_replays(self) -> None:
        choose_replay(self.app, self._files.saves[:_MOST_RECENT])

    def _open_chase(self) -> None:
        from game.client.chase.screen import QuickChase

        self.app.open(QuickChase(self.app))

    def _open_parties(self) -> None:
        from game.client.party.screen import Parties

        self.app.open(Parties(self.app))

    def _open_garage(self, creatures: Path | None = None) -> None:
        from game.client.garage.screen import Garage

        self.app.open(garage := Garage(self.app))
        if creatures:
            garage.on_drop(creatures)

    def _pick_file(self) -> None:
        start = folders.saves_folder() if self._files.saves else None
        maps = *VTT_SUFFIXES, *pictures.SUFFIXES
        pick_game(self.app, "Open a save, a scenario or a map", self._open, start, maps)

    def _open(self, path: Path) -> None:
        if is_map(path):
            self.app.go.edit(path)
        elif is_bestiary(path):
            self._open_garage(path)
        elif looks_like_save(path) or looks_like_lesson(path):
            self.app.go.load(path)
        else:
            self._open_scenario(path)

    def _open_scenario(self, path: Path) -> None:
        """Unfinished work goes to the editor, which lists what is wrong with it."""
        with self.app.reporting("That file does not open"):
            id, catalogue = bundled_id(path), self.app.catalogue
            scenario = read_bundled(id, catalogue) if id else read_scenario(path, catalogue, draft=True)
            if not scenario.start.creatures or any(position_faults(scenario.start)):
                self.app.go.edit(path)
            else:
                self._set_up(scenario)
