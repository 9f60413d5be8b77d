"""The lessons on offer: the game's own, in order, and then the user's."""

from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path

from game.files import folders
from game.files.content.catalogue import Catalogue
from game.files.errors import FileError
from game.files.lessons import Lesson, read_lesson
from game.school.rehearsal import rehearse

BASICS = 8
"""So many of the first lessons are enough to play: the turning sequence, rams and danger."""


def bundled_lessons() -> list[Path]:
    return folders.files_in(folders.lessons_folder(), ".toml")


def basics() -> frozenset[str]:
    """By their names in the pupil's progress."""
    return frozenset(map(progress_id, bundled_lessons()[:BASICS]))


def own_lessons() -> list[Path]:
    return folders.files_in(folders.own_lessons_folder(), ".toml")


def load_lesson(path: Path, catalogue: Catalogue) -> Lesson:
    """A lesson that can be finished, or a `FileError`."""
    lesson = read_lesson(path, catalogue)
    rehearse(lesson)
    return lesson


def progress_id(path: Path) -> str:
    """What a finished lesson is remembered as. Numbers only put the bundled ones in order."""
    if path.parent == folders.lessons_folder():
        return path.stem.partition("-")[2]
    return f"own/{path.stem}"


@dataclass(slots=True)
class Syllabus:
    bundled: list[Lesson] = field(default_factory=list)
    own: list[Lesson] = field(default_factory=list)
    problems: list[FileError] = field(default_factory=list)

    @classmethod
    def read(cls, catalogue: Catalogue) -> "Syllabus":
        """A broken lesson is left out, and named in `problems`."""
        syllabus = cls()
        for lessons, paths in ((syllabus.bundled, bundled_lessons()), (syllabus.own, own_lessons())):
            for path in paths:
                try:
                    lessons.append(load_lesson(path, catalogue))
                except FileError as error:
                    syllabus.problems.append(error)
        return syllabus

    def up_next(self, finished: Container[str], after: Path | None = None) -> Lesson | None:
        """The first that is not finished, from the start or from a lesson, going round."""
        lessons = self.bundled + self.own
        first = next((number for number, each in enumerate(lessons) if each.path == after), 0)
        in_order = lessons[first:] + lessons[:first]
        return next((each for each in in_order if progress_id(each.path) not in finished), None)
