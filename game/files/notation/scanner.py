"""The words, names, numbers and squares on one line of a moves file."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from enum import Enum
from typing import TypeVar

from game import limits
from game.files.content.catalogue import Catalogue
from game.files.errors import FileError, quoted
from game.files.schema.spelling import as_id, ids_of, match_name, pick, tidy
from game.rules.events import Event
from game.rules.powers.vocabulary import NO_REACTION, OPPORTUNITY_ATTACK
from game.rules.rolls.dice import REACT, Reaction, Roll, Table
from game.rules.space.grid import Square
from game.rules.state import State
from game.rules.units.players import Style

E = TypeVar("E", bound=Enum)

_STOP = r"(?=[\s|#]|$)"
_QUOTED = r""""((?:[^"]|"")*+)"|“([^”]*)”|['‘](.*?)['’](?=[\s=|#]|$)"""
_WORD = r"""[^\s|#="“”]+"""
_NAME_WORDS = 12
_SQUARE = rf"[(\[]?\s*(-?\d{{1,6}})\s*,\s*(-?\d{{1,6}})\s*[)\]]?{_STOP}"


class Scanner:
    """Reads a line from left to right. What is missing or malformed raises a `FileError`."""

    def __init__(self, line: str) -> None:
        if len(line) > limits.LINE_LENGTH:
            raise FileError(f"is longer than the limit of {limits.LINE_LENGTH:,} characters")
        self._rest = line.strip()

    @property
    def at_line_end(self) -> bool:
        return self._rest[:1] in ("", "#")

    @property
    def at_move_end(self) -> bool:
        return self._rest[:1] in ("", "#", "|")

    def take(self, pattern: str) -> re.Match[str] | None:
        """Pass over a pattern, if it comes next."""
        found = re.match(pattern, self._rest, re.IGNORECASE)
        if found:
            self._rest = self._rest[found.end() :].lstrip()
        return found

    def expected(self, what: str) -> FileError:
        found = "nothing" if self.at_line_end else quoted(self._rest)
        return FileError(f"expected {what} but found {found}")

    def keyword(self, word: str) -> bool:
        return self.take(word + _STOP) is not None

    def word(self, what: str) -> str:
        """One word, or whatever a pair of quotes holds."""
        if found := self.take(_QUOTED):
            return tidy(found[1].replace('""', '"') if found[1] is not None else found[2] or found[3] or "")
        if self._rest.startswith(('"', "“")):
            raise FileError(f"the quote before {quoted(self._rest[1:])} is never closed")
        if found := self.take(_WORD):
            return found[0]
        raise self.expected(what)

    def member(self, what: str, kind: type[E]) -> E:
        """One word, which is the id of a member of an enum."""
        members: dict[str, E] = ids_of(kind)
        return pick(what, self.word(f"the {what}"), members)

    def phrase(self, what: str, until: Collection[str] = ()) -> str:
        """A name or id. It needs no quotes round its spaces where the move's end or a keyword follows it."""
        is_quoted = re.match(_QUOTED, self._rest)
        words = [self.word(what)]
        while not is_quoted and (found := re.match(_WORD, self._rest)) and found[0].lower() not in until:
            words.append(self.word(what))
        return " ".join(words)

    def number(self, what: str, unit: str = "", most: int = limits.NUMBER, least: int = 0) -> int:
        """A whole number. `unit` is a pattern for what may follow it."""
        found = self.take(rf"\+?(\d+)(?:\.0{{1,2}})?(?:\s*(?:{unit}))?(?=[\s|#]|[,;](?!\d)|$)")
        if found is None:
            raise self.expected(what)
        if len(found[1]) > 20 or int(found[1]) > most:
            raise FileError(f"{quoted(found[1])} is more than the limit of {most:,}")
        if int(found[1]) < least:
            raise FileError(f"{what} must be at least {least}, not {int(found[1])}")
        return int(found[1])

    def maybe_square(self) -> Square | None:
        found = self.take(_SQUARE)
        return (int(found[1]), int(found[2])) if found else None

    def square(self) -> Square:
        square = self.maybe_square()
        if square is None:
            raise self.expected("X,Y")
        return square

    def table(
        self,
        rolls: Mapping[str, Roll],
        unit: Callable[[], str] | None = None,
        reaction: Callable[[str], Reaction] | None = None,
    ) -> Table:
        """What real dice showed, after the bar. `unit` reads whose roll it was, where that may be said.

        `reaction` reads what a creature reacts with.
        """
        table: dict[tuple[str, str | None], int | Reaction] = {}
        while self.take(r"[|,;\s]*") and not self.at_line_end:
            name = self.take(r"[^\W\d][\w -]*(?=[:=])")
            if name is None:
                raise self.expected("a roll such as check=12")
            if unit and reaction and name[0].strip().lower() == REACT:
                if not (self.take(":") and (creature := unit()) and self.take("=")):
                    raise self.expected("a reaction such as react:Wyn=shield")
                if table.setdefault((REACT, creature), taken := reaction(creature)) != taken:
                    raise FileError(f"{creature} is given two reactions")
                continue
            key = pick("roll", name[0], rolls), unit() if unit and self.take(":") else None
            if not self.take("="):
                raise self.expected('"=" and what the dice show')
            shown = self.number("what the dice show")
            if table.setdefault(key, shown) != shown:
                raise FileError(f"the roll {key[0]} is given twice, as {table[key]} and as {shown}")
        return table


class MoveReader:
    """A line, read with a game's own names. With no state, any name will do."""

    def __init__(
        self, line: str, state: State | None, last: Sequence[Event] = (), catalogue: Catalogue | None = None
    ) -> None:
        self.line, self.state, self.last, self.catalogue = Scanner(line), state, last, catalogue

    def unit(self, *until: str) -> str:
        return self.named(self.line.phrase("a unit's name", until))

    def one_word_unit(self) -> str:
        return self.named(self.line.word("a unit's name"))

    def maybe_unit(self) -> str | None:
        return None if self.line.at_move_end else self.unit()

    def named(self, given: str) -> str:
        state = self.state
        return match_name("unit", given, [*state.machines, *state.creatures]) if state else given

    def units(self, *until: str) -> tuple[str, ...]:
        """One name or more. Where a game says which there are, none needs quotes round its spaces."""
        words = [self.line.word("a unit's name")]
        while not (self.line.at_move_end or self.line.take(rf"(?=(?:{'|'.join(until)})\s+[-(\[\d])")):
            words.append(self.line.word("a unit's name"))
        state, names = self.state, []
        known = {as_id(name) for name in (*state.machines, *state.creatures)} if state else set()
        while words:
            phrases = (" ".join(words[:count]) for count in range(min(len(words), _NAME_WORDS), 0, -1))
            spellings = ((each, phrase) for phrase in phrases for each in (phrase, phrase.rstrip(",")))
            name, phrase = next((each for each in spellings if as_id(each[0]) in known), (words[0], words[0]))
            names.append(self.named(name))
            count = next(count for count in range(1, len(words) + 1) if " ".join(words[:count]) == phrase)
            del words[:count]
        return tuple(names)

    def power(self, given: str, creature: str | None) -> str:
        """The id of a creature's power, from its id or its name."""
        owner = self.state.creatures.get(creature or "") if self.state else None
        if owner is None or not owner.stats.powers:
            return as_id(given)
        powers = owner.stats.powers
        return pick(
            "power",
            given,
            {as_id(each.name): each.id for each in powers} | {each.id: each.id for each in powers},
        )

    def level(self) -> int | None:
        is_given = self.line.take(r"(?:at\s+)?level(?=\s)")
        return self.line.number("a level", most=limits.SPELL_LEVEL) if is_given else None

    def reaction(self, creature: str) -> Reaction:
        given = self.line.word("a reaction, such as shield,").rstrip(",;")
        for usual in (NO_REACTION, OPPORTUNITY_ATTACK):
            if as_id(given) == usual.power:
                return usual
        return Reaction(self.power(given, creature), self.level())

    def style(self) -> Style:
        if self.line.at_move_end:
            return Style.BALANCED
        return self.line.member("style", Style)
