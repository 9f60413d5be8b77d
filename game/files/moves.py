"""Move notation: a line of text to a command and the table's dice, and a command back to text."""

import re
from collections.abc import Callable, Iterator

from game.files import limits
from game.files.errors import FileError, within
from game.files.scanner import Scanner, written_name
from game.files.spelling import FEET, as_id, ids_of, match_name, pick, place_named
from game.rules import commands, referee
from game.rules.commands import Command
from game.rules.dice import Roll, Table
from game.rules.game import Game
from game.rules.grid import Square
from game.rules.helm import TURNS, Resource
from game.rules.malfunctions import FIXES
from game.rules.players import Player, Style
from game.rules.state import State
from game.rules.stats import Condition, DamageType

_BARE: dict[str, Command] = {
    "stand": commands.Stand(),
    "dash": commands.Dash(),
    "disengage": commands.Disengage(),
    "dodge": commands.Dodge(),
    "load": commands.Load(),
    "pull": commands.Pull(),
    "release": commands.Release(),
    "break": commands.BreakLoose(),
    "end": commands.End(),
}


def move_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines of a moves file that hold a move, each with its number."""
    count = 0
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if line.strip()[:1] not in ("", "#"):
            count += 1
            if count > limits.MOVES:
                raise FileError(f"there are more than the limit of {limits.MOVES:,} moves", f"line {number}")
            yield number, line


def parse_move(line: str, state: State | None) -> tuple[Command, Table]:
    """Read one move, whose names are those of `state`. With no state, only its syntax is checked."""
    return _Reader(line, state).move()


def computer_style(line: str) -> Style | None:
    """The style of a `computer` line, which has the computer finish the turn. None for any other line."""
    return _Reader(line, None).computer()


def play_line(game: Game, number: int, line: str) -> dict[int, str]:
    """Play a line, and return the computer's reasons, if any, by the number of the move.

    If the line is malformed or refused, the `FileError` names it and nothing has changed.
    """
    with within(f"line {number}"):
        style = computer_style(line)
        if style is None:
            game.play(*parse_move(line, game.state))
            return {}
        from game.bot import decide

        reasons: dict[int, str] = {}
        while not reasons or not (game.state.result or game.moves[-1].command == commands.End()):
            referee.check(game.state, commands.End())
            decision = decide(game.state, style)
            reasons[len(game.moves)] = decision.reason
            game.play(decision.command)
        return reasons


class _Reader:
    def __init__(self, line: str, state: State | None) -> None:
        self._line = Scanner(line)
        self._state = state

    def move(self) -> tuple[Command, Table]:
        verb = self._line.word("a move")
        command = pick("move", verb, _VERBS)(self)
        if not self._line.at_move_end:
            raise self._line.expected('the end of the move, or "|" and dice,')
        return command, self._table()

    def computer(self) -> Style | None:
        if not self._line.keyword("computer"):
            return None
        style = self.style()
        if not self._line.at_line_end:
            raise self._line.expected("the end of the line")
        return style

    def _table(self) -> Table:
        line = self._line
        table: dict[tuple[Roll, str | None], int] = {}
        while line.take(r"[|,;\s]*") and not line.at_line_end:
            name = line.take(r"[^\W\d][\w -]*(?=[:=])")
            if name is None:
                raise line.expected("a roll such as control=12")
            roll = pick("roll", name[0], ids_of(Roll))
            unit = self.unit() if line.take(":") else None
            if not line.take("="):
                raise line.expected('"=" and what the dice show')
            shown = line.number("what the dice show")
            if table.setdefault((roll, unit), shown) != shown:
                raise FileError(f"the roll {roll} is given twice, as {table[roll, unit]} and as {shown}")
        return table

    def unit(self, *until: str) -> str:
        return self._named(self._line.phrase("a unit's name", until))

    def one_word_unit(self) -> str:
        return self._named(self._line.word("a unit's name"))

    def maybe_unit(self) -> str | None:
        return None if self._line.at_move_end else self.unit()

    def _named(self, given: str) -> str:
        state = self._state
        return match_name("unit", given, [*state.machines, *state.creatures]) if state else given

    def square(self) -> Square:
        return self._line.square()

    def resource(self) -> Resource:
        given = self._line.phrase("movement, bonus or action")
        return Resource.BONUS if as_id(given) == "bonus-action" else pick("resource", given, ids_of(Resource))

    def run(self) -> tuple[int, Resource | None]:
        feet = self._line.number("a distance in feet", FEET, limits.FEET)
        return feet, self.resource() if self._line.keyword("with") else None

    def segment(self) -> Command:
        return commands.Segment(None if self._line.at_move_end else self.resource())

    def turn(self) -> Command:
        sign = pick("direction", self._line.word("left or right"), {"left": -1, "right": 1})
        degrees = self._line.number("45 or 90", r"[°º˚]|deg(?:rees|\.)?")
        if degrees not in TURNS:
            raise FileError(f"a turn is 45 or 90 degrees, not {degrees}")
        return commands.Steer(sign * degrees)

    def attack(self) -> Command:
        target = self.unit("with")
        if not self._line.keyword("with"):
            return commands.Attack(target)
        name, actor = self._line.phrase("an attack's name"), self._state and self._state.actor
        if actor and actor.stats.attacks:
            name = match_name("attack", name, (attack.name for attack in actor.stats.attacks))
        return commands.Attack(target, name)

    def fire(self) -> Command:
        corner = self._line.maybe_square()
        return commands.FireAt(corner) if corner else commands.Fire(self.unit())

    def take(self) -> Command:
        given, state = self._line.phrase("a station"), self._state
        ride = state.ride(state.actor) if state and state.actor else None
        return commands.Take(place_named(ride.design, given) if ride else as_id(given))

    def leave(self) -> Command:
        return commands.Leave(None if self._line.at_move_end else self.square())

    def fix(self) -> Command:
        given = self._line.phrase("a malfunction", ["on"])
        malfunction = pick("malfunction", given, {each.value: each for each in FIXES})
        return commands.Fix(malfunction, self.unit() if self._line.keyword("on") else None)

    def gm(self) -> Command:
        return pick("gm move", self._line.word("damage, handling, condition or player"), _GM_VERBS)(self)

    def gm_damage(self) -> Command:
        target, amount = self.one_word_unit(), self._line.number("an amount of damage")
        if self._line.at_move_end:
            return commands.GmDamage(target, amount)
        kind = pick("damage type", self._line.word("a damage type"), ids_of(DamageType))
        return commands.GmDamage(target, amount, kind)

    def gm_handling(self) -> Command:
        vehicle = self.one_word_unit()
        self._line.take("dc")
        return commands.GmHandling(vehicle, self._line.number("a DC", most=limits.BONUS))

    def gm_condition(self) -> Command:
        target = self.one_word_unit()
        condition = pick("condition", self._line.phrase("a condition", ["on", "off"]), ids_of(Condition))
        return commands.GmCondition(
            target, condition, self._line.keyword("on") or not self._line.keyword("off")
        )

    def gm_player(self) -> Command:
        who, state = self._line.word("a side's or a creature's name"), self._state
        if state:
            sides = [creature.side for creature in state.creatures.values() if creature.side]
            who = match_name("side or creature", who, dict.fromkeys([*sides, *state.creatures]))
        player = pick("player", self._line.word("human or computer"), ids_of(Player))
        return commands.GmPlayer(who, player, self.style())

    def style(self) -> Style:
        return (
            Style.BALANCED
            if self._line.at_move_end
            else pick("style", self._line.word("a style"), ids_of(Style))
        )


_Verbs = dict[str, Callable[[_Reader], Command]]


def _always(command: Command) -> Callable[[_Reader], Command]:
    return lambda read: command


_VERBS: _Verbs = {
    "drive": lambda read: commands.Drive(*read.run()),
    "ram": lambda read: commands.Ram(*read.run()),
    "segment": _Reader.segment,
    "turn": _Reader.turn,
    "walk": lambda read: commands.Walk(read.square()),
    "attack": _Reader.attack,
    "fire": _Reader.fire,
    "take": _Reader.take,
    "board": lambda read: commands.Embark(read.unit()),
    "leave": _Reader.leave,
    "drag": lambda read: commands.Drag(read.unit()),
    "pry": lambda read: commands.Pry(read.square()),
    "open": lambda read: commands.UseDoor(read.square()),
    "close": lambda read: commands.UseDoor(read.square(), close=True),
    "right": lambda read: commands.Right(read.unit()),
    "clear": lambda read: commands.ClearWreck(read.maybe_unit()),
    "fix": _Reader.fix,
    "refuel": lambda read: commands.Refuel(read.maybe_unit()),
    "gm": _Reader.gm,
    **{verb: _always(command) for verb, command in _BARE.items()},
}
_GM_VERBS: _Verbs = {
    "damage": _Reader.gm_damage,
    "handling": _Reader.gm_handling,
    "condition": _Reader.gm_condition,
    "player": _Reader.gm_player,
}


def write_move(command: Command) -> str:
    """The line that `parse_move` reads as this command."""
    return " ".join(str(word) for word in _words(command) if word is not None)


def _name(name: str | None, before: str = "") -> str | None:
    return None if name is None else before + written_name(name)


def _square(square: Square | None) -> str | None:
    return square and f"{square[0]},{square[1]}"


def _words(command: Command) -> tuple[object, ...]:
    match command:
        case commands.Drive(feet, pay):
            return "drive", feet, pay and f"with {pay}"
        case commands.Ram(feet, pay):
            return "ram", feet, pay and f"with {pay}"
        case commands.Segment(resource):
            return "segment", resource
        case commands.Steer(degrees):
            return "turn", "left" if degrees < 0 else "right", abs(degrees)
        case commands.Walk(to):
            return "walk", _square(to)
        case commands.Attack(target, weapon):
            return "attack", _name(target), _name(weapon, "with ")
        case commands.Fire(target):
            return "fire", _name(target)
        case commands.FireAt(corner):
            return "fire", _square(corner)
        case commands.Take(place):
            return "take", _name(place)
        case commands.Embark(machine):
            return "board", _name(machine)
        case commands.Leave(to):
            return "leave", _square(to)
        case commands.Drag(target):
            return "drag", _name(target)
        case commands.Pry(corner):
            return "pry", _square(corner)
        case commands.UseDoor(corner, close):
            return "close" if close else "open", _square(corner)
        case commands.Right(machine):
            return "right", _name(machine)
        case commands.ClearWreck(machine):
            return "clear", _name(machine)
        case commands.Fix(malfunction, machine):
            return "fix", malfunction, _name(machine, "on ")
        case commands.Refuel(machine):
            return "refuel", _name(machine)
        case commands.GmDamage(target, amount, damage_type):
            return "gm damage", _name(target), amount, damage_type
        case commands.GmHandling(vehicle, dc):
            return "gm handling", _name(vehicle), dc
        case commands.GmCondition(target, condition, on):
            return "gm condition", _name(target), condition, None if on else "off"
        case commands.GmPlayer(who, player, style):
            return "gm player", _name(who), player, None if style is Style.BALANCED else style
    return (next(verb for verb, bare in _BARE.items() if bare == command),)
