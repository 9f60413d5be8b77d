"""The game master's moves in a moves file: all that may follow `gm`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game import limits
from game.files.boards.endless import read_edge, road_hazards
from game.files.content.loading import load_catalogue
from game.files.content.powers import find_hazard, named_effect
from game.files.content.ready_creatures import ReadyCreature
from game.files.errors import FileError
from game.files.notation.scanner import MoveReader, Scanner
from game.files.schema.fields import DICE, read_dice, read_facing, read_name
from game.files.schema.spelling import FEET, as_id, folded, ids_of, match_name, pick, place_named
from game.rules import commands
from game.rules.commands import GmCommand, Masonry, SaveCall, TriggerOrder
from game.rules.powers.vocabulary import TESTS, Rest
from game.rules.rolls.caller import rolls_of
from game.rules.rolls.dice import Dice, Edge, Favour, Roll, RollKey
from game.rules.space.grid import SQUARE_FEET, Box, Facing, Point
from game.rules.space.templates import Template
from game.rules.space.terrain import Terrain
from game.rules.state import DRAW, Endless, State
from game.rules.turns.sides import Goal
from game.rules.units.players import Player, Strength
from game.rules.units.stats import Ability, Area, Condition, DamageType, Shape, Skill
from game.words.text import listed

NO_SIDE = "none"
_ADD_KEYS = ("as", "at", "facing", "aboard", "station", "side", "initiative")


def read_gm_move(read: MoveReader) -> GmCommand:
    return pick("gm move", read.line.word("a game master's move, such as damage"), _VERBS)(read)


def _signed(line: Scanner, what: str) -> int:
    sign = -1 if line.take(r"[-−–]") else 1
    line.take(r"\+")
    return sign * line.number(what, most=limits.BONUS)


def _dc(line: Scanner) -> int:
    line.take("dc")
    return line.number("a DC", most=limits.BONUS)


def _facing(line: Scanner) -> Facing:
    return read_facing(line.word("a facing"))


def _amount(line: Scanner) -> Dice:
    found = line.take(r"\d*\s*d\s*\d+(?:\s*[-+−–]\s*(?:\d*\s*d\s*)?\d+)*(?=[\s|#]|$)")
    return read_dice(found[0]) if found else Dice(0, 1, line.number("an amount, such as 12 or 8d6,"))


def _target(read: MoveReader) -> str | Template:
    line = read.line
    corner = line.maybe_square()
    if corner is None:
        return read.one_word_unit()
    shape = line.member("area", Shape)
    feet = line.number("the area's size in feet", FEET, limits.FEET)
    if shape.is_aimed and not line.take(r"towards?(?=\s)"):
        raise line.expected('"towards" and a square')
    return Template(Area(shape, feet), corner, line.square() if shape.is_aimed else None)


def _spared(read: MoveReader) -> tuple[str, ...]:
    names = [read.one_word_unit()] if read.line.keyword("except") else []
    while names and not read.line.at_move_end:
        names.append(read.one_word_unit())
    return tuple(names)


def _damage(read: MoveReader) -> GmCommand:
    line, target, amount = read.line, _target(read), _amount(read.line)
    typed = not (line.at_move_end or line.take(r"(?=(?:save|except)\s)"))
    kind = line.member("damage type", DamageType) if typed else DamageType.BLUDGEONING
    save = None
    if line.keyword("save"):
        ability, dc = line.member("ability", Ability), _dc(line)
        save = SaveCall(ability, dc, line.keyword("halves") or not line.keyword("negates"))
    return commands.GmDamage(target, amount, kind, save, _spared(read))


def _check(read: MoveReader, is_save: bool) -> GmCommand:
    target, choices = read.one_word_unit(), dict[str, Ability | Skill](ids_of(Ability))
    tested = pick("ability", read.line.word("the ability"), choices if is_save else choices | ids_of(Skill))
    if isinstance(tested, Skill):
        return commands.GmCheck(target, tested.ability, _dc(read.line), skill=tested)
    return commands.GmCheck(target, tested, _dc(read.line), is_save)


def _effect(read: MoveReader) -> GmCommand:
    """A power's name brings that power's effect. Any other is a mere name until something is added to it."""
    line, target = read.line, read.one_word_unit()
    name = read_name(line.phrase("an effect's name", ("off", "for", "ac", *TESTS)))
    if line.keyword("off"):
        held = read.state.unit(target).effects if read.state else ()
        id = next((each.effect.id for each in held if as_id(each.effect.name) == as_id(name)), as_id(name))
        return commands.GmEndEffect(target, id)
    rounds, ac, favours = None, 0, []
    while not line.at_move_end:
        word = pick(
            "word",
            line.word("for, ac, attack, save or check"),
            {each: each for each in ("for", "ac", *TESTS)},
        )
        if word == "for":
            rounds = _rounds(line)
        elif word == "ac":
            ac = _signed(line, "a change of AC")
        else:
            edge = next((edge for edge in Edge if line.keyword(edge)), None)
            has_bonus = edge is None or line.take(r"(?=[-−–+\d])")
            favours.append(
                Favour(
                    Roll(word), edge, _signed(line, "advantage, disadvantage or a bonus") if has_bonus else 0
                )
            )
    effect = named_effect(name, (read.catalogue or load_catalogue()).powers)
    return commands.GmEffect(target, effect, rounds, ac, tuple(favours))


def _condition(read: MoveReader) -> GmCommand:
    target, line = read.one_word_unit(), read.line
    condition = pick("condition", line.phrase("a condition", ["on", "off"]), ids_of(Condition))
    return commands.GmCondition(target, condition, line.keyword("on") or not line.keyword("off"))


def _player(read: MoveReader) -> GmCommand:
    who, state = read.line.word("a side's or a creature's name"), read.state
    if state:
        who = match_name("side or creature", who, dict.fromkeys([*state.side_names, *state.creatures]))
    return commands.GmPlayer(who, read.line.member("player", Player), read.style())


def _strength(read: MoveReader) -> GmCommand:
    side = read.line.word("a side's name")
    if read.state:
        side = match_name("side", side, read.state.side_names)
    return commands.GmStrength(side, read.line.member("strength", Strength))


def _side(read: MoveReader) -> str | None:
    """A game that lists no sides takes any name."""
    given, state = read.line.word("a side's name, or none,"), read.state
    known = {folded(name): name for name in state.side_names} if state else {}
    if folded(given) in known:
        return known[folded(given)]
    if folded(given) == NO_SIDE:
        return None
    return match_name("side", given, known.values()) if state and state.sides else read_name(given)


def _dice(read: MoveReader) -> GmCommand:
    side = _side(read)
    if side and read.state:
        match_name("side", side, read.state.side_names)
    return commands.GmDice(side, pick("dice", read.line.word("real or game"), DICE))


def _move(read: MoveReader) -> GmCommand:
    target, to = read.one_word_unit(), read.line.square()
    read.line.keyword("facing")
    return commands.GmMove(target, to, None if read.line.at_move_end else _facing(read.line))


def _station(read: MoveReader, machine: str, given: str) -> str:
    ride = read.state.machines.get(machine) if read.state else None
    return place_named(ride.design, given) if ride else as_id(given)


def _seat(read: MoveReader) -> GmCommand:
    creature, machine, line = read.one_word_unit(), read.one_word_unit(), read.line
    place = None if line.at_move_end else _station(read, machine, line.phrase("a station"))
    return commands.GmSeat(creature, machine, place)


def _add(read: MoveReader) -> GmCommand:
    line, catalogue = read.line, read.catalogue or load_catalogue()
    name = source = line.phrase("a name", _ADD_KEYS)
    if line.keyword("as"):
        source = line.phrase("a design or a ready creature", _ADD_KEYS)
    entrant = catalogue.find("design or creature", source, catalogue.entrants)
    if read.state:
        _require_room(read.state, entrant)
    readers: dict[str, tuple[str, Callable[[], object]]] = {
        "at": ("to", line.square),
        "facing": ("facing", lambda: _facing(line)),
        "aboard": ("machine", lambda: read.unit(*_ADD_KEYS)),
        "station": ("place", lambda: line.phrase("a station", _ADD_KEYS)),
        "side": ("side", lambda: _side(read)),
        "initiative": ("initiative", lambda: _signed(line, "an initiative")),
    }
    given: dict[str, Any] = {}
    while not line.at_move_end:
        key, reader = pick("word", line.word(listed(list(readers), "or")), readers)
        given[key] = reader()
    if ("to" in given) == ("machine" in given):
        raise FileError('give either "at" and a square, or "aboard" and a machine')
    if "place" in given:
        given["place"] = _station(read, given.get("machine", ""), given["place"])
    return commands.GmAdd(read_name(name), as_id(source), catalogue.numbers_of(entrant), **given)


def _require_room(state: State, entrant: object) -> None:
    is_creature = isinstance(entrant, ReadyCreature)
    units, most = (state.creatures, limits.CREATURES) if is_creature else (state.machines, limits.MACHINES)
    if len(units) >= most:
        raise FileError(f"the game is at its limit of {most:,} {'creatures' if is_creature else 'machines'}")


def _remove(read: MoveReader) -> GmCommand:
    return commands.GmRemove(read.unit("with"), read.line.take(r"with\s+riders") is not None)


def _gift(line: Scanner) -> tuple[Edge | None, int]:
    """An edge, a bonus or both."""
    edge = next((edge for edge in Edge if line.keyword(edge)), None)
    return edge, 0 if edge and line.at_move_end else _signed(line, "advantage, disadvantage or a bonus")


def _favour(read: MoveReader) -> GmCommand:
    target, roll = read.one_word_unit(), read.line.member("roll", Roll)
    return commands.GmFavour(target, Favour(roll, *_gift(read.line)))


def _key(read: MoveReader) -> RollKey:
    """A roll's name, with its unit and its number where the last move had several of them."""
    line = read.line
    name = line.take(r"[^\W\d][\w-]*")
    if name is None:
        raise line.expected("a roll, such as control or save:Vex,")
    roll = pick("roll", name[0], ids_of(Roll))
    by = read.one_word_unit() if line.take(":") else None
    number = line.take(r"no\.?\s*([1-9]\d{0,3})")
    made = [key for key in rolls_of(read.last) if key.roll is roll and by in (None, key.by)]
    if by is None and read.state:
        rollers = list(dict.fromkeys(key.by for key in made))
        if len(rollers) != 1:
            several = f"{roll} rolls by {listed(rollers)}: say whose, as {roll}:NAME"
            raise FileError(f"the last move had {several if rollers else f'no {roll} roll'}")
        by = rollers[0]
    if len(made) > 1 and not number:
        raise FileError(f'the last move had {len(made)} {roll} rolls by {by}: say which, as "no. 1"')
    return RollKey(roll, by or "", int(number[1]) - 1 if number else 0)


def _pick(read: MoveReader) -> GmCommand:
    vehicle = read.one_word_unit()
    return commands.GmPick(vehicle, _station(read, vehicle, read.line.phrase("a station")))


def _goal(read: MoveReader) -> GmCommand:
    """Several parts may follow one another, and any of them wins."""
    line, state = read.line, read.state
    side = line.word("a side's name")
    side = match_name("side", side, state.side_names) if state else side

    def zone() -> str:
        given = line.phrase("a zone", readers)
        return pick("zone", given, {id: id for id in state.board.zones}) if state else as_id(given)

    readers: dict[str, Callable[[], dict[str, Any]]] = {
        "none": dict,
        "reach": lambda: {"reach": zone()},
        "disable": lambda: {"disable": True},
        "lead": lambda: {"lead": line.number("a lead in feet", FEET, limits.FEET, SQUARE_FEET)},
        "survive": lambda: {"survive": _rounds(line)},
    }
    parts = pick("goal", line.word(listed(list(readers), "or")), readers)()
    while not line.at_move_end:
        parts |= pick("goal", line.word("another goal"), readers)()
    return commands.GmGoal(side, Goal(**parts))


def _rounds(line: Scanner) -> int:
    return line.number("a number of rounds", "rounds?", least=1)


def _play_on(read: MoveReader) -> GmCommand:
    if not read.line.keyword("on"):
        raise read.line.expected('"on"')
    return commands.GmPlayOn()


def _areas(line: Scanner) -> tuple[Box, ...]:
    """Rectangles, each a square and then its width and height unless those are 1."""
    areas: list[Box] = []
    while square := line.maybe_square() if areas else line.square():
        size = line.take(r"(\d{1,6})(?:\s*[x×]\s*|\s+)(\d{1,6})(?!\s*,)(?=[\s|#]|$)")
        areas.append(Box(*square, int(size[1]), int(size[2])) if size else Box(*square, 1, 1))
    return tuple(areas)


def _words_before_squares(line: Scanner, what: str) -> str:
    words = [line.word(what)]
    while not (line.at_move_end or line.take(r"(?=[-(\[\d])")):
        words.append(line.word(what))
    return " ".join(words)


def _paint(read: MoveReader) -> GmCommand:
    terrains = {as_id(each.label): each for each in Terrain}
    given = _words_before_squares(read.line, "a terrain, such as chasm,")
    return commands.GmPaint(pick("terrain", given, terrains), _areas(read.line))


def _point(line: Scanner) -> Point:
    found = line.take(r"[(\[]?\s*(\d{1,6}(?:\.\d{1,6})?)\s*,\s*(\d{1,6}(?:\.\d{1,6})?)\s*[)\]]?(?=[\s|#]|$)")
    if found is None:
        raise line.expected("X,Y")
    return float(found[1]), float(found[2])


def _build(read: MoveReader, masonry: Masonry) -> GmCommand:
    start = _point(read.line)
    read.line.keyword("to")
    return commands.GmBuild(masonry, start, _point(read.line))


def _hazard(read: MoveReader) -> GmCommand:
    line, rounds, hidden = read.line, None, False
    hazard = find_hazard(
        _words_before_squares(line, "a hazard, such as oil,"), (read.catalogue or load_catalogue()).powers
    )
    areas = _areas(line)
    while not line.at_move_end:
        if pick("word", line.word("for or hidden"), {"for": "for", "hidden": "hidden"}) == "for":
            rounds = _rounds(line)
        else:
            hidden = True
    return commands.GmHazard(hazard, areas, rounds, hidden)


def _trigger(read: MoveReader) -> GmCommand:
    line = read.line
    order, name = line.member("order", TriggerOrder), line.phrase("a trigger's name", ["by"])
    if read.state:
        name = match_name("waiting trigger", name, (each.name for each in read.state.triggers))
    return commands.GmTrigger(
        name, order, _rounds(line) if order is TriggerOrder.DELAY and line.keyword("by") else 1
    )


def _endless(read: MoveReader) -> GmCommand:
    line = read.line
    edge = read_edge(line.word("an edge, such as east,"))
    seed = line.number("a seed", most=limits.ROAD_SEED) if line.keyword("seed") else Endless(edge).seed
    return commands.GmEndless(edge, seed, road_hazards())


def _end(read: MoveReader) -> GmCommand:
    given, state = read.line.phrase("the winning side, or draw,"), read.state
    if folded(given) == DRAW:
        return commands.GmEnd()
    return commands.GmEnd(match_name("side", given, state.side_names) if state else read_name(given))


_VERBS: dict[str, Callable[[MoveReader], GmCommand]] = {
    "damage": _damage,
    "heal": lambda read: commands.GmHeal(_target(read), _amount(read.line), _spared(read)),
    "save": lambda read: _check(read, is_save=True),
    "check": lambda read: _check(read, is_save=False),
    "handling": lambda read: commands.GmHandling(read.one_word_unit(), _dc(read.line)),
    "condition": _condition,
    "hp": lambda read: commands.GmHitPoints(read.one_word_unit(), read.line.number("hit points")),
    "temp": lambda read: commands.GmTemp(read.one_word_unit(), read.line.number("temporary hit points")),
    "effect": _effect,
    "rest": lambda read: commands.GmRest(read.line.member("rest", Rest), read.maybe_unit()),
    "wreck": lambda read: commands.GmWreckPoints(read.one_word_unit(), read.line.number("wreck points")),
    "move": _move,
    "face": lambda read: commands.GmMove(read.one_word_unit(), facing=_facing(read.line)),
    "seat": _seat,
    "side": lambda read: commands.GmSide(read.one_word_unit(), _side(read)),
    "initiative": lambda read: commands.GmInitiative(
        read.one_word_unit(), _signed(read.line, "an initiative")
    ),
    "turn": lambda read: commands.GmTurn(read.unit()),
    "add": _add,
    "remove": _remove,
    "hide": lambda read: commands.GmHide(read.unit()),
    "reveal": lambda read: commands.GmHide(read.unit(), hidden=False),
    "paint": _paint,
    **{each.value: partial(_build, masonry=each) for each in Masonry},
    "hazard": _hazard,
    "clear": lambda read: commands.GmClear(_areas(read.line)),
    "trigger": _trigger,
    "give": _favour,
    "adjust": lambda read: commands.GmAdjust(_key(read), *_gift(read.line)),
    "reroll": lambda read: commands.GmReroll(_key(read)),
    "pick": _pick,
    "player": _player,
    "strength": _strength,
    "dice": _dice,
    "endless": _endless,
    "end": _end,
    "goal": _goal,
    "limit": lambda read: commands.GmRoundLimit(None if read.line.keyword("none") else _rounds(read.line)),
    "play-on": lambda read: commands.GmPlayOn(),
    "play": _play_on,
}
