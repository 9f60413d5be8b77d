"""The one error that readers and writers raise, and the words that go into it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path

from game.rules.refusal import Refusal

_LONGEST_QUOTE = 70
_LONGEST_LIST = 20


class FileError(ValueError):
    """A file that cannot be read or written. Its `str` is one line: the file, the place and the cause."""

    def __init__(self, cause: str, *place: str, file: Path | str | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.place = place
        self.file = file

    def __str__(self) -> str:
        parts = (str(self.file or ""), ", ".join(self.place), self.cause)
        message = ": ".join(part for part in parts if part)
        # It quotes the file, which must not be able to steer a terminal.
        return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in message)


@contextmanager
def within(*place: str, file: Path | str | None = None) -> Iterator[None]:
    """Say where the work inside is, should it raise a `FileError` or the rules refuse it."""
    try:
        yield
    except Refusal as refusal:
        from game.words.refusals import explain

        raise FileError(explain(refusal), *place, file=file) from refusal
    except FileError as error:
        if error.file is None:
            error.place, error.file = (*place, *error.place), file
        raise


def quoted(value: object) -> str:
    """A value from a file, short enough for a message."""
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, int) and abs(value) > 10**20:
        return "so large a number"
    try:
        text = str(value).lower() if isinstance(value, bool) else str(value)
    except (ValueError, RecursionError):
        return "so large a list"
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    return f'"{text}"' if isinstance(value, str) else text


def unknown(what: str, given: object, known: Iterable[str]) -> str:
    """The cause for a word that is none of the known ones, with the nearest that is."""
    by_fold = {each.casefold(): each for each in known}
    word = given.strip().casefold()[:_LONGEST_QUOTE] if isinstance(given, str) else ""
    near = get_close_matches(word, by_fold, 1) or [each for each in by_fold if len(word) > 2 and word in each]
    cause = f"unknown {what} {quoted(given)}"
    if not near and 0 < len(by_fold) <= _LONGEST_LIST:
        return f"{cause}; choose from {', '.join(by_fold.values())}"
    near = near or get_close_matches(word, by_fold, 1, cutoff=0)
    return (
        f'{cause}; did you mean "{by_fold[near[0]]}"?' if near else f"{cause}; there is none to choose from"
    )
