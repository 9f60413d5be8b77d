"""What can be aimed at, and where a creature can go on foot."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from game.match.match import Choice
from game.rules import options, referee
from game.rules.combat.hits import can_be_hurt
from game.rules.combat.stations import BlastPlan
from game.rules.commands import Attack, Command, Drag, Fire
from game.rules.refusal import Refusal
from game.rules.space.grid import Square
from game.rules.state import State
from game.rules.units.unit import Creature, Machine, Unit
from game.words.text import percent


@dataclass(frozen=True, slots=True)
class TargetOffer:
    choices: dict[str, Choice]
    """By target, the nearest first."""
    anchors: bool
    """Whether a wall can be aimed at too."""


class SquareOffer(NamedTuple):
    choice: Choice
    feet: int = 0


def targets(state: State, actor: Creature, offer: str) -> TargetOffer:
    """For the offer with that id."""
    station = options.station_of(state, actor)
    move: Callable[[str], Command]
    if offer != "station" or station is None:
        move, is_harmless, anchors = partial(Attack, weapon=offer.removeprefix("attack:")), False, False
    elif station.arm_reach:
        move, is_harmless, anchors = Drag, True, False
    else:
        anchors = bool(station.weapon and station.weapon.tethers)
        move, is_harmless = Fire, anchors

    def is_fair_game(unit: Unit) -> bool:
        if is_harmless:
            return can_be_hurt(unit) or isinstance(unit, Machine)
        return can_be_hurt(unit) and (unit.side is None or unit.side != actor.side)

    others = (unit for unit in state.units if unit.name not in (actor.name, actor.aboard))
    in_order = sorted(filter(is_fair_game, others), key=partial(state.distance, actor))
    return TargetOffer({unit.name: (move(unit.name),) for unit in in_order}, anchors)


def chance_text(state: State, command: Command) -> str:
    """For a hull it is the chance to hurt, since a hit may not meet the threshold. Empty if it is refused."""
    try:
        odds = referee.odds(state, command)
    except Refusal:
        return ""
    stake = next(iter(odds.stakes), None)
    if stake and stake.unit in state.machines:
        return f"{percent(round(stake.hurt, 2))} hurt"
    if odds.success is None:
        return "Sure"
    return f"{percent(round(odds.success, 2))} {'pull' if isinstance(command, Drag) else 'hit'}"


def blast_area(state: State, command: Command) -> tuple[Square, ...]:
    try:
        plan = referee.check(state, command)
    except Refusal:
        return ()
    return tuple(plan.squares) if isinstance(plan, BlastPlan) else ()
