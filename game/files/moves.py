"""Move notation: a line of text to a command and the table's dice, and playing such lines."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from game import limits
from game.files import formats
from game.files.content.catalogue import Catalogue
from game.files.errors import FileError, within
from game.files.notation.gm_moves import read_gm_move
from game.files.notation.scanner import MoveReader
from game.files.saving import audit
from game.files.schema.spelling import FEET, as_id, ids_of, match_name, pick, place_named
from game.rules import commands, referee
from game.rules.commands import Command
from game.rules.driving.helm import TURNS, Resource
from game.rules.driving.malfunctions import FIXES
from game.rules.events import Event
from game.rules.game import Game
from game.rules.powers.vocabulary import Means, Readied
from game.rules.rolls.dice import Roll, Table
from game.rules.space.grid import SQUARE_FEET
from game.rules.state import State
from game.rules.units.players import Style

_VERSION = re.compile(r"\s*+format\b[\s=]*+([^#]*)", re.IGNORECASE)
BARE_VERBS: dict[str, Command] = {
    "stand": commands.Stand(),
    "dash": commands.Dash(),
    "disengage": commands.Disengage(),
    "dodge": commands.Dodge(),
    "escape": commands.Escape(),
    "load": commands.Load(),
    "pull": commands.Pull(),
    "release": commands.Release(),
    "break": commands.BreakLoose(),
    "end": commands.End(),
    "skip": commands.End(skipped=True),
}


def move_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines of a moves file that hold a move, each with its number. `format = 1` may come first."""
    count = 0
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if not count and (version := _VERSION.match(line)):
            with within(f"line {number}"):
                formats.MOVES.require_readable(version[1])
        elif line.strip()[:1] not in ("", "#"):
            count += 1
            if count > limits.MOVES:
                raise FileError(f"there are more than the limit of {limits.MOVES:,} moves", f"line {number}")
            yield number, line


def parse_move(
    line: str, state: State | None, last: Sequence[Event] = (), catalogue: Catalogue | None = None
) -> tuple[Command, Table]:
    """Read one move, whose names are those of `state`. With no state, only its syntax is checked.

    `last` is the events of the move before, in which a re-roll looks for its roll.
    """
    return _Reader(line, state, last, catalogue).move()


def computer_style(line: str) -> Style | None:
    """The style of a `computer` line, which has the computer finish the turn. None for any other line."""
    return _Reader(line, None).computer()


def play_lines(game: Game, lines: Iterable[tuple[int, str]], catalogue: Catalogue) -> dict[int, str]:
    """`play_line` for each. They are counted first, so that too many are refused before any is played."""
    reasons: dict[int, str] = {}
    lines = list(lines)
    audit.check_length(len(game.moves) + len(lines), game.state)
    for number, line in lines:
        reasons |= play_line(game, number, line, catalogue)
    return reasons


def play_line(game: Game, number: int, line: str, catalogue: Catalogue | None = None) -> dict[int, str]:
    """Play a line, and return the computer's reasons, if any, by the number of the move.

    If the line is malformed or refused, the `FileError` names it and nothing has changed.
    """
    with within(f"line {number}"):
        audit.check_length(len(game.moves) + 1, game.state)
        style = computer_style(line)
        if style is None:
            game.play(*parse_move(line, game.state, game.moves[-1].events, catalogue))
            return {}
        from game.bot import decide, react

        reasons: dict[int, str] = {}
        while not reasons or not (game.state.result or isinstance(game.moves[-1].command, commands.End)):
            referee.check(game.state, commands.End())
            decision = decide(game.state, style)
            reasons[len(game.moves)] = decision.reason
            game.play(decision.command, reactor=react)
        return reasons


class _Reader(MoveReader):
    def move(self) -> tuple[Command, Table]:
        verb = self.line.word("a move")
        command = pick("move", verb, _VERBS)(self)
        if not self.line.at_move_end:
            raise self.line.expected('the end of the move, or "|" and dice,')
        return command, self.line.table(ids_of(Roll), self.unit, self.reaction)

    def computer(self) -> Style | None:
        if not self.line.keyword("computer"):
            return None
        style = self.style()
        if not self.line.at_line_end:
            raise self.line.expected("the end of the line")
        return style

    def resource(self) -> Resource:
        given = self.line.phrase("movement, bonus or action")
        return Resource.BONUS if as_id(given) == "bonus-action" else pick("resource", given, ids_of(Resource))

    def run(self) -> tuple[int, Resource | None]:
        feet = self.line.number("a distance in feet", FEET, limits.FEET)
        return feet, self.resource() if self.line.keyword("with") else None

    def segment(self) -> Command:
        return commands.Segment(None if self.line.at_move_end else self.resource())

    def turn(self) -> Command:
        sign = pick("direction", self.line.word("left or right"), {"left": -1, "right": 1})
        degrees = self.line.number("45 or 90", r"[°º˚]|deg(?:rees|\.)?")
        if degrees not in TURNS:
            raise FileError(f"a turn is 45 or 90 degrees, not {degrees}")
        return commands.Steer(sign * degrees)

    def attack(self) -> commands.Attack | commands.UsePower:
        """A power that makes an attack roll may be named as a weapon is."""
        target = self.unit("with")
        if not self.line.keyword("with"):
            return commands.Attack(target)
        name, actor = self.line.phrase("an attack's name"), self.state and self.state.actor
        weapons = [attack.name for attack in actor.stats.attacks] if actor else []
        powers = {each.name: each.id for each in actor.stats.actions if each.attack} if actor else {}
        if weapons or powers:
            name = match_name("attack", name, dict.fromkeys([*weapons, *powers]))
        if name in powers and name not in weapons:
            return commands.UsePower(powers[name], (target,))
        return commands.Attack(target, name)

    def fire(self) -> Command:
        corner = self.line.maybe_square()
        return commands.FireAt(corner) if corner else commands.Fire(self.unit())

    def use(self) -> commands.UsePower:
        line, state = self.line, self.state
        power = self.power(
            line.phrase("a power", ("on", "at", "level")), state.turn.creature if state else None
        )
        level = self.level()
        targets = self.units("at", "level", r"at\s+level") if line.keyword("on") else ()
        level = self.level() if level is None else level
        corner = line.square() if line.keyword("at") else None
        towards = line.square() if corner and line.take(r"towards?(?=\s)") else None
        return commands.UsePower(power, targets, corner, towards, self.level() if level is None else level)

    def ready(self) -> Command:
        feet = self.line.number("a distance in feet", FEET, limits.FEET, SQUARE_FEET)
        means = self.line.member("move to ready", Means)
        if means is Means.FIRE:
            return commands.Ready(Readied(feet, self.unit(), means))
        use = self.attack() if means is Means.ATTACK else self.use()
        if isinstance(use, commands.Attack):
            return commands.Ready(Readied(feet, use.target, means, use.weapon))
        if len(set(use.targets)) != 1 or use.corner:
            raise FileError('a readied power waits for one target: give "on" and its name')
        return commands.Ready(Readied(feet, use.targets[0], Means.POWER, use.power, use.level))

    def shove(self) -> Command:
        return commands.Shove(self.unit("prone"), self.line.keyword("prone"))

    def take(self) -> Command:
        given, state = self.line.phrase("a station"), self.state
        ride = state.ride(state.actor) if state and state.actor else None
        return commands.Take(place_named(ride.design, given) if ride else as_id(given))

    def leave(self) -> Command:
        return commands.Leave(None if self.line.at_move_end else self.line.square())

    def fix(self) -> Command:
        given = self.line.phrase("a malfunction", ["on"])
        malfunction = pick("malfunction", given, {each.value: each for each in FIXES})
        return commands.Fix(malfunction, self.unit() if self.line.keyword("on") else None)


_Verbs = dict[str, Callable[[_Reader], Command]]


def _always(command: Command) -> Callable[[_Reader], Command]:
    return lambda read: command


_VERBS: _Verbs = {
    "drive": lambda read: commands.Drive(*read.run()),
    "ram": lambda read: commands.Ram(*read.run()),
    "segment": _Reader.segment,
    "turn": _Reader.turn,
    "walk": lambda read: commands.Walk(read.line.square()),
    "attack": _Reader.attack,
    "fire": _Reader.fire,
    "use": _Reader.use,
    "ready": _Reader.ready,
    "shove": _Reader.shove,
    "grapple": lambda read: commands.Grapple(read.unit()),
    "help": lambda read: commands.Help(read.unit()),
    "stabilise": lambda read: commands.Stabilise(read.unit()),
    "stabilize": lambda read: commands.Stabilise(read.unit()),
    "take": _Reader.take,
    "board": lambda read: commands.Embark(read.unit()),
    "leave": _Reader.leave,
    "drag": lambda read: commands.Drag(read.unit()),
    "pry": lambda read: commands.Pry(read.line.square()),
    "open": lambda read: commands.UseDoor(read.line.square()),
    "close": lambda read: commands.UseDoor(read.line.square(), close=True),
    "right": lambda read: commands.Right(read.unit()),
    "clear": lambda read: commands.ClearWreck(read.maybe_unit()),
    "fix": _Reader.fix,
    "refuel": lambda read: commands.Refuel(read.maybe_unit()),
    "gm": read_gm_move,
    **{verb: _always(command) for verb, command in BARE_VERBS.items()},
}
