"""Finding a game by what a user calls it: a bundled scenario's name, a scenario file or a save."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game.files import folders
from game.files.boards.maps import is_vtt
from game.files.content.catalogue import Catalogue
from game.files.content.loading import load_catalogue
from game.files.errors import FileError, unknown
from game.files.images.pictures import is_picture
from game.files.saving.parties import read_party
from game.files.saving.save_format import begins_a_save
from game.files.saving.saves import looks_like_save, read_save
from game.files.scenarios.party_start import with_party
from game.files.scenarios.scenario import Scenario, read_scenario
from game.files.schema.spelling import as_id
from game.files.storage.destination import is_same_file
from game.files.storage.disk import exists, read_head
from game.rules.game import Game
from game.rules.state import State
from game.rules.units.players import Player
from game.seeds import fresh_seed

FIRST_SCENARIO = "dead-mans-bend"


def bundled_scenarios() -> list[str]:
    """Their ids, the one to start with first."""
    return sorted(folders.by_stem(folders.scenarios_folder()), key=lambda id: (id != FIRST_SCENARIO, id))


def locate(name_or_path: str | Path) -> Path:
    """The file of that name if there is one, and otherwise the bundled scenario's."""
    path, name = Path(name_or_path), str(name_or_path)
    bundled = folders.by_stem(folders.scenarios_folder())
    if exists(path) and not (path.is_dir() and as_id(name) in bundled):
        return path
    if as_id(name) in bundled:
        return bundled[as_id(name)]
    if path.suffix or path.parent != Path():
        raise FileError("there is no such file", file=path)
    raise FileError(unknown("file or bundled scenario", name, bundled))


def load_scenario(name_or_path: str | Path, catalogue: Catalogue | None = None) -> Scenario:
    return read_scenario(locate(name_or_path), catalogue)


def bundled_id(path: Path) -> str | None:
    """None unless the file is a bundled scenario's."""
    bundled = folders.by_stem(folders.scenarios_folder())
    return next((id for id, file in bundled.items() if is_same_file(path, file)), None)


def read_bundled(id: str, catalogue: Catalogue | None = None) -> Scenario:
    """As the window offers it: a person plays the first side, and the computer the others."""
    scenario = read_scenario(folders.by_stem(folders.scenarios_folder())[id], catalogue)
    first, *others = scenario.start.sides
    sides = first, *(replace(side, player=Player.COMPUTER) for side in others)
    return replace(scenario, start=replace(scenario.start, sides=sides))


def open_to_play(path: Path, seed: int | None = None, catalogue: Catalogue | None = None) -> Game:
    """`open_game` for the window, where a bundled scenario is played against the computer."""
    if id := bundled_id(path):
        return new_game(read_bundled(id, catalogue), seed)
    return open_game(path, seed, catalogue)


def new_game(scenario: Scenario, seed: int | None = None) -> Game:
    """Begin a scenario, with the seed given, or else its own, or else a random one."""
    seed = scenario.seed if seed is None else seed
    return Game(scenario.start, fresh_seed() if seed is None else seed)


def open_game(name_or_path: str | Path, seed: int | None = None, catalogue: Catalogue | None = None) -> Game:
    """Begin a scenario or take up a save. A seed given with a save governs the rolls from then on."""
    path = locate(name_or_path)
    if is_vtt(path) or is_picture(path):
        raise FileError("this is a map; open it in the editor, or name it in a scenario", file=path)
    try:
        if not looks_like_save(path):
            return new_game(read_scenario(path, catalogue), seed)
        game = read_save(path)
    except FileError as error:
        if found := _what_else(path, catalogue):
            raise FileError(f"this is {found}, not a scenario or a save", file=path) from error
        raise
    if seed is not None:
        game.seed = seed
    return game


def bring_party(start: State, party: str, side: str | None = None) -> State:
    """A scenario's start with the saved party of that name in the place of a side, or of the first."""
    return with_party(start, read_party(party), side)


def _what_else(path: Path, catalogue: Catalogue | None) -> str | None:
    """What a file that is no game holds, if it is a sound one of another kind."""
    from game.files.checking import check_file

    if not begins_a_save(read_head(path)):
        with suppress(FileError):
            return re.split(r"[,.] |\n", check_file(path, catalogue or load_catalogue()))[0]
    return None


def open_save(name_or_path: str | Path) -> Game:
    """A game to look back on. A scenario has no moves to show."""
    path = locate(name_or_path)
    if not looks_like_save(path):
        raise FileError("this is not a save; play it first, and name the game's save", file=name_or_path)
    return read_save(path)
