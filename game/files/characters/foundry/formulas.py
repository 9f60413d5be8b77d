"""Foundry's roll formulas, such as `1d8 + @mod` or `(ceil(@classes.rogue.levels / 2))d6`."""

import ast
import re
from collections.abc import Callable
from math import ceil, floor

from game import limits
from game.rules.rolls.dice import Dice

Lookup = Callable[[str], str | None]
"""From a reference without its @ to a formula without any."""
_Sum = dict[int, float]
"""How many of each die, by its sides. The flat part is under 0."""

_LONGEST = 200
_FUNCTIONS: dict[str, Callable[[list[float]], float]] = {
    "floor": lambda values: floor(values[0]),
    "ceil": lambda values: ceil(values[0]),
    "round": lambda values: floor(values[0] + 0.5),
    "abs": lambda values: abs(values[0]),
    "min": min,
    "max": max,
}
_REFERENCE = re.compile(r"@([\w.]+(?:-[a-z][\w.]*)*)", re.I)
_DIE = re.compile(r"(?<![a-z])d(\d+)(?:(?:rr?|xo?|min|max)[<>=]*\d*(?:=\d+)?)*")
_TOKENS = re.compile(rf"(?:[\d.]++(?![a-z])|[-+*/(), ]|(?:die|{'|'.join(_FUNCTIONS)})\()*")


def evaluated(formula: str, lookup: Lookup) -> Dice | None:
    """None if it is more than dice and arithmetic. As in Foundry, an unknown reference is 0."""
    if len(formula) > _LONGEST:
        return None
    text = _REFERENCE.sub(lambda found: lookup(found[1]) or "0", re.sub(r"\[[^\[\]]*]", "", formula))
    text = re.sub(r"(?<=[\d)])die\(", "*die(", _DIE.sub(r"die(\1)", text.lower().strip()))
    if len(text) > _LONGEST or not _TOKENS.fullmatch(text):
        return None
    try:
        parts = _sum(ast.parse(text or "0", mode="eval").body)
        flat = floor(parts.pop(0, 0))
        dice = [Dice(floor(count), sides) for sides, count in parts.items() if floor(count)]
    except (SyntaxError, ValueError, ArithmeticError, LookupError, RecursionError):
        return None
    is_sound = abs(flat) <= limits.NUMBER and all(0 < each.count <= limits.DICE for each in dice)
    return sum(dice, Dice(0, 1, flat)) if is_sound else None


def _sum(node: ast.expr) -> _Sum:
    match node:
        case ast.Constant(int() | float() as value):
            return {0: value}
        case ast.UnaryOp(ast.UAdd() | ast.USub() as sign, operand):
            return _scaled(_sum(operand), -1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            one, other = _sum(left), _scaled(_sum(right), -1 if isinstance(sign, ast.Sub) else 1)
            return {sides: one.get(sides, 0) + other.get(sides, 0) for sides in one | other}
        case ast.BinOp(left, ast.Mult(), right):
            one, other = _sum(left), _sum(right)
            return _scaled(other, one[0]) if one.keys() == {0} else _scaled(one, _flat(other))
        case ast.BinOp(left, ast.Div(), right):
            return _scaled(_sum(left), 1 / _flat(_sum(right)))
        case ast.Call(ast.Name("die"), [ast.Constant(int() as sides)]) if 0 < sides <= limits.DIE_SIDES:
            return {sides: 1}
        case ast.Call(ast.Name(name), arguments):
            return {0: _FUNCTIONS[name]([_flat(_sum(each)) for each in arguments])}
    raise ValueError


def _scaled(parts: _Sum, factor: float) -> _Sum:
    return {sides: count * factor for sides, count in parts.items()}


def _flat(parts: _Sum) -> float:
    if parts.keys() != {0}:
        raise ValueError
    return parts[0]
