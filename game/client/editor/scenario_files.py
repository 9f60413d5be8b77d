"""The work's way in and out: opening, importing, saving, and trying it in a battle or the lab."""

from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from game import limits
from game.client.editor import map_edits
from game.client.editor.document import UNTITLED, Document, blank
from game.client.editor.tools.belt import ToolBelt
from game.client.editor.tools.placing import SelectTool
from game.client.editor.workspace import Workspace
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.pages.own_scenarios import file_stem, pick_game, pick_place
from game.client.pages.parts import glyph
from game.client.pages.remarks import show_remarks
from game.client.ui.picker import FilePicker
from game.client.ui.screen import Message
from game.client.ui.widgets import Action
from game.files import folders, formats
from game.files.boards.maps import VTT_SUFFIXES, is_map, read_map
from game.files.errors import FileError, within
from game.files.images import pictures
from game.files.library import bundled_scenarios, locate, new_game
from game.files.saving.saves import looks_like_save, read_save
from game.files.scenarios.scenario import Scenario, ScenarioEntry, read_scenario
from game.files.scenarios.writing import Version, scenario_text, write_scenario
from game.files.schema.spelling import name_of
from game.files.storage.destination import somewhere
from game.files.storage.disk import exists, parse_toml, read_bytes, read_text
from game.rules.space.board import Board, Picture
from game.rules.space.terrain import Terrain
from game.words import terms

_MAPS = (*VTT_SUFFIXES, *pictures.SUFFIXES)


class ScenarioFiles:
    def __init__(self, workspace: Workspace, belt: ToolBelt) -> None:
        self._workspace, self._belt, self._app = workspace, belt, workspace.app
        self._folder: Path | None = None
        """Where the user last found or put a scenario."""
        self._maps = Path.cwd()
        """Where they last found a map."""

    def take_up(self, document: Document) -> None:
        self._workspace.take_up(document)
        self._belt.use(SelectTool)

    def offer_starts(self) -> None:
        def option(icon: str, note: str, path: Path) -> ChooserRow:
            return ChooserRow(
                f"{icon}:{path.stem}", glyph(icon), _title(path), note, partial(self.open, path)
            )

        fresh = self._guarded(partial(self.take_up, Document(blank())))
        kinds = "Universal VTT, PNG, JPEG or WebP"
        scenarios, maps = map(locate, bundled_scenarios()), folders.by_stem(folders.boards_folder()).values()
        groups = {
            "Your own": [
                ChooserRow("blank", glyph("plus"), "Open ground", "60 by 36 squares, two sides", fresh),
                ChooserRow("import", glyph("open"), "Your own map", kinds, self.pick_map),
            ],
            "From a scenario": [option("flag", "A copy, with its units", path) for path in scenarios],
            "From a map": [option("map", "In place of this map", path) for path in maps],
        }
        self._app.open(Chooser(self._app, "Start from", groups, "You can also drop a file on this window."))

    def pick_file(self) -> None:
        pick_game(self._app, "Open a scenario, a map or a picture", self.open, self._folder, _MAPS)

    def pick_map(self) -> None:
        title = "Import a Universal VTT map or a picture"
        self._app.open(FilePicker(self._app, title, self._maps, self.open, kinds=(*_MAPS, ".toml")))

    def open(self, path: Path) -> bool:
        """A map takes the place of the work's own, which undo brings back. Says whether the file opened."""
        with self._app.reporting("That file does not open"), within(file=path):
            self._open(path)
            if is_map(path) and not folders.is_bundled(path):
                self._maps = path.parent
            elif not folders.is_bundled(path):
                self._folder = path.parent
            return True
        return False

    def align(self) -> None:
        """Set the grid on the map's picture again. What is on the map keeps its squares."""
        from game.client.editor.aligner import Aligner

        def aligned(picture: Picture, width: int, height: int) -> None:
            state = map_edits.resized(self._workspace.state, width, height)
            self._workspace.edit(lambda _: replace(state, board=replace(state.board, picture=picture)))

        if picture := self._workspace.board.picture:
            self._app.open(Aligner(self._app, picture.key, aligned, now=picture))

    def save(self, then: Action | None = None) -> None:
        if path := self._workspace.document.path:
            self._save_to(then, path)
        else:
            self.save_as(then)

    def save_as(self, then: Action | None = None) -> None:
        name, last = self._workspace.state.name, self._workspace.document.path
        pick_place(self._app, name, partial(self._save_to, then), last)

    def rescue(self) -> Path:
        """Write the work as it stands to a new file, and leave its own as it was."""
        stem, folder = file_stem(self._workspace.state.name), folders.own_scenarios_folder()
        paths = (folder / f"{stem}-rescued-{number}.toml" for number in count(1))
        path, scenario = next(path for path in paths if not exists(path)), self._workspace.document.scenario
        return somewhere(path, lambda to: write_scenario(scenario, to, self._app.catalogue))

    def play(self) -> None:
        if scenario := self._playable():
            self._app.go.play(new_game(scenario))

    def send_to_lab(self) -> None:
        from game.lab.trial import open_trial

        if scenario := self._playable():
            with self._app.reporting("The lab cannot play it yet"):
                self._app.go.lab(
                    replace(open_trial(scenario.start), seed=scenario.seed, blurb=scenario.blurb)
                )

    def _guarded(self, then: Action) -> Action:
        return lambda: self._app.guard(self._workspace.unsaved, self.save, then)

    def _open(self, path: Path) -> None:
        from game.client.editor.aligner import Aligner

        if pictures.is_picture(path):
            lay = partial(self._lay_picture, name_of(path))
            self._app.open(Aligner(self._app, pictures.read_picture(path), lay, name=path.stem))
        elif is_map(path):
            self._lay(_proved(read_map(path)))
        elif looks_like_save(path):
            self._guarded(partial(self.take_up, Document(Scenario(read_save(path).start))))()
        else:
            version = Version(path, read_bytes(path, limits.TEXT_BYTES))
            scenario = read_scenario(path, self._app.catalogue, draft=True)
            _proved(scenario.start.board)
            file = None if folders.is_bundled(path) else version
            self._guarded(partial(self._take_up_read, scenario, file))()

    def _take_up_read(self, scenario: Scenario, file: Version | None) -> None:
        self.take_up(Document(scenario, file))
        if show_remarks(self._app, scenario.start):
            # Under a dialog the editor stands still, and would show the last scenario's problems.
            self._workspace.review_now()

    def _lay_picture(self, name: str, picture: Picture, width: int, height: int) -> None:
        self._lay(Board((Terrain.GROUND * width,) * height, name=name, picture=picture))

    def _lay(self, board: Board) -> None:
        self._workspace.record(None)
        state = self._workspace.state
        name = board.name if state.name in (UNTITLED, state.board.name) and board.name else state.name
        self._workspace.edit(lambda old: replace(map_edits.on_map(old, board), name=name))
        size = f"{board.width} by {board.height} squares"
        self._workspace.say(f"The map is now {size}. Undo brings back the last.")

    def _save_to(self, then: Action | None, path: Path) -> None:
        file = self._workspace.document.file
        if not (file and file.is_outdated_at(path)):
            self._write(then, path)
            return
        text = (
            f"{path.name} has been changed outside the editor.\n"
            "Replace saves your work there, and keeps a copy of that version."
        )
        # Enter gives the last answer.
        answers = [
            ("Replace", partial(self._write, then, path)),
            ("Save as…", partial(self.save_as, then)),
            ("Cancel", None),
        ]
        self._app.open(Message(self._app, "The file has changed", text, answers))

    def _write(self, then: Action | None, path: Path) -> None:
        document = self._workspace.document
        if self._workspace.state.name == UNTITLED and name_of(path) not in ("", UNTITLED.lower()):
            self._workspace.edit_start(lambda state: replace(state, name=name_of(path)))
        try:
            self._read_back(draft=True)
            file, kept = write_scenario(document.scenario, path, self._app.catalogue, document.file)
        except FileError as error:
            self._app.tell("The scenario was not saved", str(error))
            return
        document.saved_as(file)
        self._folder = path.parent
        beside = ", with its picture beside it" if self._workspace.sheet.scenery.has_picture else ""
        self._workspace.say(f"Saved as {path.name}{beside}.")
        self._app.after_saving(kept, then)

    def _playable(self) -> Scenario | None:
        if problem := next((each for each in self._workspace.review_now() if each.blocks), None):
            self._belt.go_to(problem)
            self._workspace.warn(problem.text)
            return None
        with self._app.reporting("It cannot be played yet"):
            return self._read_back(draft=False)
        return None

    def _read_back(self, draft: bool) -> Scenario:
        """The work as its file would be read, so that what is tried or saved is what will open."""
        catalogue, document = self._app.catalogue, self._workspace.document
        table = formats.SCENARIO.upgraded(parse_toml(scenario_text(document.scenario, catalogue)))
        return ScenarioEntry.read(table).scenario(document.path or Path(UNTITLED), catalogue, draft)


def _proved(board: Board) -> Board:
    """Only decoding shows that a picture is whole, and that must be known before the work is touched."""
    if board.picture and pictures.held(board.picture.key):
        from game.paint.scenery.backdrop import Backdrop

        Backdrop(board.picture)
    return board


def _title(path: Path) -> str:
    return str(parse_toml(read_text(path)).get("name", terms.label(path.stem)))
