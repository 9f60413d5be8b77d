"""A command as a line of a moves file."""

import re

from game.files.moves import BARE_VERBS
from game.files.notation.gm_moves import NO_SIDE
from game.rules import commands
from game.rules.commands import Command, GmCommand
from game.rules.rolls.dice import RollKey
from game.rules.space.bearing import EDGE_NAMES
from game.rules.space.grid import Box, Square
from game.rules.space.templates import Template
from game.rules.state import DRAW
from game.rules.units.players import Style


def write_move(command: Command) -> str:
    """The line that `parse_move` reads as this command."""
    return " ".join(str(word) for word in _words(command) if word is not None)


def _words(command: Command) -> tuple[object, ...]:
    """None is no word."""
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
            return "walk", _written_square(to)
        case commands.Attack(target, weapon):
            return "attack", _written_name(target), weapon and f"with {_written_name(weapon)}"
        case commands.Fire(target):
            return "fire", _written_name(target)
        case commands.FireAt(corner):
            return "fire", _written_square(corner)
        case commands.UsePower(power, targets, corner, towards, level):
            return (
                f"use {_written_name(power)}",
                "on " + " ".join(map(_written_name, targets)) if targets else None,
                corner and f"at {_written_square(corner)}",
                towards and f"towards {_written_square(towards)}",
                None if level is None else f"level {level}",
            )
        case commands.Ready(readied):
            return "ready", readied.feet, *_words(commands.held_move(readied))
        case commands.Shove(target, prone):
            return "shove", _written_name(target), "prone" if prone else None
        case commands.Grapple(target) | commands.Help(target) | commands.Stabilise(target):
            return type(command).__name__.lower(), _written_name(target)
        case commands.Take(place):
            return "take", _written_name(place)
        case commands.Embark(machine):
            return "board", _written_name(machine)
        case commands.Leave(to):
            return "leave", to and _written_square(to)
        case commands.Drag(target):
            return "drag", _written_name(target)
        case commands.Pry(corner):
            return "pry", _written_square(corner)
        case commands.UseDoor(corner, close):
            return "close" if close else "open", _written_square(corner)
        case commands.Right(machine):
            return "right", _written_name(machine)
        case commands.ClearWreck(machine):
            return "clear", machine and _written_name(machine)
        case commands.Fix(malfunction, machine):
            return "fix", malfunction, machine and f"on {_written_name(machine)}"
        case commands.Refuel(machine):
            return "refuel", machine and _written_name(machine)
    if isinstance(command, commands.GmCommand):
        return "gm", *_gm_words(command)
    return (next(verb for verb, bare in BARE_VERBS.items() if bare == command),)


def _gm_words(command: GmCommand) -> tuple[object, ...]:
    name = _written_name
    match command:
        case commands.GmDamage(target, amount, kind, save, spared):
            saving = save and f"save {save.ability} {save.dc}{'' if save.halves else ' negates'}"
            return "damage", _written_target(target), amount, kind, saving, _written_spared(spared)
        case commands.GmHeal(target, amount, spared):
            return "heal", _written_target(target), amount, _written_spared(spared)
        case commands.GmTemp(creature, temp_hp):
            return "temp", name(creature), temp_hp
        case commands.GmEffect(target, effect, rounds, ac, favours):
            gifts = (word for each in favours for word in (each.roll, each.edge, f"{each.bonus:+}"))
            return (
                "effect",
                name(target),
                name(effect.name),
                rounds and f"for {rounds}",
                f"ac {ac:+}" if ac else None,
                *gifts,
            )
        case commands.GmEndEffect(target, effect):
            return "effect", name(target), name(effect), "off"
        case commands.GmRest(rest, creature):
            return "rest", rest, creature and name(creature)
        case commands.GmCheck(target, ability, dc, is_save, skill):
            return "save" if is_save else "check", name(target), skill or ability, dc
        case commands.GmHandling(vehicle, dc):
            return "handling", name(vehicle), dc
        case commands.GmCondition(target, condition, on):
            return "condition", name(target), condition, None if on else "off"
        case commands.GmHitPoints(target, hp):
            return "hp", name(target), hp
        case commands.GmWreckPoints(machine, points):
            return "wreck", name(machine), points
        case commands.GmMove(target, to, facing):
            where = to and _written_square(to)
            return "move" if to else "face", name(target), where, None if facing is None else facing.name
        case commands.GmSeat(creature, machine, place):
            return "seat", name(creature), name(machine), place and name(place)
        case commands.GmSide(target, side):
            return "side", name(target), name(side or NO_SIDE)
        case commands.GmInitiative(creature, score):
            return "initiative", name(creature), score
        case commands.GmTurn(creature):
            return "turn", name(creature)
        case commands.GmAdd():
            return (
                f"add {name(command.name)} as {name(command.source)} facing {command.facing.name}",
                command.to and f"at {_written_square(command.to)}",
                command.machine and f"aboard {name(command.machine)}",
                command.place and f"station {name(command.place)}",
                command.side and f"side {name(command.side)}",
                None if command.initiative is None else f"initiative {command.initiative}",
            )
        case commands.GmRemove(target, with_riders):
            return "remove", name(target), "with riders" if with_riders else None
        case commands.GmHide(target, hidden):
            return "hide" if hidden else "reveal", name(target)
        case commands.GmPaint(terrain, areas):
            return "paint", terrain.label, _written_areas(areas)
        case commands.GmBuild(masonry, start, to):
            return masonry, *(f"{x:.7g},{y:.7g}" for x, y in (start, to))
        case commands.GmHazard(hazard, areas, rounds, hidden):
            return (
                "hazard",
                name(hazard.id),
                _written_areas(areas),
                rounds and f"for {rounds}",
                "hidden" if hidden else None,
            )
        case commands.GmClear(areas):
            return "clear", _written_areas(areas)
        case commands.GmTrigger(trigger, order, rounds):
            return "trigger", order, name(trigger), f"by {rounds}" if rounds > 1 else None
        case commands.GmFavour(target, favour):
            return "give", name(target), favour.roll, favour.edge, f"{favour.bonus:+}"
        case commands.GmAdjust(key, edge, bonus):
            return "adjust", _written_key(key), edge, f"{bonus:+}"
        case commands.GmReroll(key):
            return "reroll", _written_key(key)
        case commands.GmPick(vehicle, station):
            return "pick", name(vehicle), name(station)
        case commands.GmPlayer(who, player, style):
            return "player", name(who), player, None if style is Style.BALANCED else style
        case commands.GmStrength(side, strength):
            return "strength", name(side), strength
        case commands.GmEndless(edge, seed):
            return "endless", EDGE_NAMES[edge], "seed", str(seed)
        case commands.GmEnd(winner):
            return "end", name(winner or DRAW)
        case commands.GmGoal(side, goal):
            parts = (
                goal.reach and f"reach {name(goal.reach)}",
                goal.disable and "disable",
                goal.lead and f"lead {goal.lead}",
                goal.survive and f"survive {goal.survive}",
            )
            return "goal", name(side), " ".join(part for part in parts if part) or "none"
        case commands.GmRoundLimit(rounds):
            return "limit", rounds or "none"
        case commands.GmPlayOn():
            return ("play-on",)
        case commands.GmDice(side, real):
            return "dice", name(side or NO_SIDE), "real" if real else "game"


def _written_target(target: str | Template) -> str:
    if isinstance(target, str):
        return _written_name(target)
    aim = f" towards {_written_square(target.towards)}" if target.towards else ""
    return f"{_written_square(target.corner)} {target.area.shape} {target.area.feet}{aim}"


def _written_areas(areas: tuple[Box, ...]) -> str:
    return " ".join(f"{x},{y} {width} {height}" for x, y, width, height in areas)


def _written_spared(spared: tuple[str, ...]) -> str | None:
    return f"except {' '.join(map(_written_name, spared))}" if spared else None


def _written_key(key: RollKey) -> str:
    return f"{key.roll}:{_written_name(key.by)} no. {key.occurrence + 1}"


def _written_name(name: str) -> str:
    """A name as a move spells it. Within quotes, a quote is doubled."""
    if re.fullmatch(r"[^\W\d][\w'’-]*", name):
        return name
    return '"' + name.replace('"', '""') + '"'


def _written_square(square: Square) -> str:
    return f"{square[0]},{square[1]}"
