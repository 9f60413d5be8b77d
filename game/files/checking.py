"""Validating a file of any kind that the game reads, told apart by what it holds."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.files import formats, remarks
from game.files.boards.maps import MapEntry, is_vtt, read_map
from game.files.content.catalogue import Catalogue
from game.files.content.loading import load_catalogue
from game.files.content.sections import ContentFile, parse_content
from game.files.content.statblocks import StatsEntry, read_creature
from game.files.errors import FileError, within
from game.files.images import likenesses, pictures
from game.files.imports import is_bestiary, read_bestiary
from game.files.lessons import Lesson, read_lesson
from game.files.moves import computer_style, move_lines, parse_move, play_lines
from game.files.notation.downtime_steps import check_steps, looks_like_steps
from game.files.progress import ProgressEntry
from game.files.saving.parties import is_party, read_party_file
from game.files.saving.saves import LinkEntry, looks_like_save, read_save
from game.files.scenarios.scenario import ScenarioEntry, is_lesson, read_scenario
from game.files.schema.entry import Entry, as_key
from game.files.settings import SettingsEntry
from game.files.storage.disk import parse_toml, read_text
from game.rules.downtime import FLEET
from game.rules.game import Game
from game.rules.space.board import Board
from game.words.party import head_count
from game.words.text import plural

_OWN: dict[type[Entry], tuple[str, formats.Format]] = {
    SettingsEntry: ("settings", formats.SETTINGS),
    ProgressEntry: ("progress in the school", formats.PROGRESS),
    LinkEntry: ("a link to a save", formats.LINK),
}


def check_file(path: Path, catalogue: Catalogue, rehearse: Callable[[Lesson], None] | None = None) -> str:
    """Say what a sound file holds, or raise a `FileError`. `rehearse` tries a lesson's moves."""
    if pictures.is_picture(path):
        with within(file=path):
            pictures.check_pixels(key := pictures.read_picture(path))
        return "a picture of {:,} by {:,} pixels".format(*pictures.size_of(key))
    if is_vtt(path):
        return _check_map(path)
    if is_party(path):
        party = read_party_file(path)
        return f"a {'fleet' if party.name == FLEET and not party.crew else 'party'} of {head_count(party)}"
    if is_bestiary(path):
        bestiary = read_bestiary(path)
        unread = f", and {len(bestiary.faults)} that cannot be read" if bestiary.faults else ""
        found = f"{plural(len(bestiary.creatures), 'creature')} to import{unread}"
        return _with(found, remarks.bestiary_report(bestiary))
    if looks_like_save(path):
        game = read_save(path)
        moves = plural(len(game.moves) - 1, "move")
        found = f"a save in round {game.state.round}, after {moves}{_picture_note(game.start.board, path)}"
        return _with(found, remarks.lost_pictures(game.state.units))
    with within(file=path):
        text = read_text(path)
        data = _as_toml(text, path)
        if data is None and looks_like_steps(text):
            return f"{plural(check_steps(text), 'downtime step')}, checked for syntax only"
        if data is None:
            return check_moves(text, None, catalogue)
        if is_lesson(data):
            lesson = read_lesson(path, catalogue)
            if rehearse:
                rehearse(lesson)
            return f"a lesson of {plural(len(lesson.steps), 'step')}"
        model = _likeliest(data)
        if model in _OWN:
            kind, format = _OWN[model]
            model.read(format.upgraded(data))
            return kind
        if model is ContentFile:
            return _check_content(path, parse_content(text))
        if model is MapEntry:
            return _check_map(path)
        if model is StatsEntry:
            stats = read_creature(path, catalogue.powers)
            return _with(
                f"a creature with AC {stats.ac} and {stats.hp} HP", [likenesses.absence(stats.portrait)]
            )
        start = read_scenario(path, catalogue).start
        machines, creatures = plural(len(start.machines), "machine"), plural(len(start.creatures), "creature")
        found = f"a scenario with {machines} and {creatures}{_picture_note(start.board, path)}"
        return _with(found, remarks.state_report(start))


def check_moves(text: str, game: Game | None, catalogue: Catalogue) -> str:
    """Play a moves file on a game. With no game, only its syntax can be checked."""
    lines = list(move_lines(text))
    if game:
        play_lines(game, lines, catalogue)
        return f"{plural(len(lines), 'move')}, all allowed"
    for number, line in lines:
        with within(f"line {number}"):
            if computer_style(line) is None:
                parse_move(line, None, catalogue=catalogue)
    return f"{plural(len(lines), 'move')}, checked for syntax only"


def _check_map(path: Path) -> str:
    board = read_map(path)
    return f"a map of {board.width} by {board.height} squares{_picture_note(board, path)}"


def _picture_note(board: Board, path: Path) -> str:
    """A picture that is there must be whole. One that is not is only worth a word."""
    if missing := pictures.absence(board.picture):
        return f". {missing.removesuffix('.')}"
    if board.picture:
        with within(file=path):
            pictures.check_pixels(board.picture.key)
    return ""


def _as_toml(text: str, path: Path) -> dict[str, Any] | None:
    if path.suffix.lower() in (".toml", ".link"):
        return parse_toml(text)
    with suppress(FileError):
        return parse_toml(text) or None
    return None


def _likeliest(data: dict[str, Any]) -> type[Entry]:
    """The kind of file that knows the most of these keys, so that a slip gets that kind's message."""
    tables = {as_key(key): value for key, value in data.items()}
    # Both kinds have `creatures`: a scenario as a list, and a content file by id.
    by_id = isinstance(tables.get("creatures"), dict) and "map" not in tables
    models: list[type[Entry]] = [ContentFile, ScenarioEntry] if by_id else [ScenarioEntry, ContentFile]
    models += [MapEntry, StatsEntry, *_OWN]
    return max(models, key=lambda model: len(tables.keys() & model.file_keys()))


def _check_content(path: Path, content: ContentFile) -> str:
    catalogue = load_catalogue(extra=path)
    for problem in catalogue.problems:
        if problem.file == path:
            raise problem
    counts = [plural(len(tables), section[:-1].replace("_", " ")) for section, tables in content if tables]
    ids = {*content.frames, *content.vehicles, *content.siege_weapons, *content.designs}
    keys = [machine.picture for id, machine in catalogue.machines.items() if id in ids]
    keys += [catalogue.creatures[id].stats.portrait for id in content.creatures]
    return _with(f"content with {', '.join(counts) or 'nothing in it'}", map(likenesses.absence, keys))


def _with(summary: str, lines: Iterable[str]) -> str:
    return "\n".join([summary, *filter(None, lines)])
