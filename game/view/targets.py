"""What can be aimed at, and where a creature can go on foot."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from game.match.match import Choice
from game.rules import options, referee
from game.rules.combat.hits import can_be_hurt
from game.rules.combat.stations import BlastPlan
from game.rules.commands import Attack, Command, Drag, Fire, Grapple, Help, Ready, Shove
from game.rules.powers.using import PowerPlan
from game.rules.refusal import Refusal
from game.rules.rolls.dice import Roll
from game.rules.rolls.odds import Stake, chance, failure
from game.rules.space.grid import Point, Square
from game.rules.state import State
from game.rules.units.unit import Creature, Machine, Unit, are_friends
from game.words.knowing import Knows
from game.words.own_checks import is_open
from game.words.text import percent


@dataclass(frozen=True, slots=True)
class TargetOffer:
    choices: dict[str, Choice]
    """By target, the nearest first."""
    anchors: bool = False
    """Whether a wall can be aimed at too."""
    most: int = 1
    repeats: bool = False
    """Whether one target may be picked several times."""


class AreaOffer(NamedTuple):
    choice: Choice
    squares: tuple[Square, ...]
    """None of them if it is not allowed."""
    aim: Point


AT_HAND: dict[str, Callable[[str], Command]] = {
    "shove": Shove,
    "trip": partial(Shove, prone=True),
    "grapple": Grapple,
    "help": Help,
}
"""What one creature does to another with no weapon, by the id of its offer."""


class SquareOffer(NamedTuple):
    choice: Choice
    feet: int = 0


def others_than(state: State, actor: Creature) -> list[Unit]:
    """Every unit but a creature and its machine, the nearest first."""
    others = (unit for unit in state.units if unit.name not in (actor.name, actor.aboard))
    return sorted(others, key=partial(state.distance, actor))


def targets(state: State, actor: Creature, offer: str) -> TargetOffer:
    """For the offer with that id."""
    if offer in AT_HAND:
        up = (each for each in others_than(state, actor) if isinstance(each, Creature) and each.hp)
        meant = (each.name for each in up if are_friends(actor, each) == (offer == "help"))
        return TargetOffer({name: (AT_HAND[offer](name),) for name in meant})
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
        return can_be_hurt(unit) and not are_friends(actor, unit)

    units = filter(is_fair_game, others_than(state, actor))
    return TargetOffer({unit.name: (move(unit.name),) for unit in units}, anchors)


def chance_text(state: State, command: Command, target: str, knows: Knows) -> str:
    """For a hull it is the chance to hurt, since a hit may not meet the threshold. Empty if it is refused."""
    try:
        odds = referee.odds(state, command)
    except Refusal:
        return ""
    if state.actor and not is_open(state, odds, knows):
        return f"{state.distance(state.actor, state.unit(target))} ft"
    stake = next((each for each in odds.stakes if each.unit == target), Stake(target))
    attack = next((each for each in reversed(odds.checks) if each.roll is Roll.ATTACK), None)
    if target in state.machines and stake.dice:
        return f"{percent(round(stake.hurt, 2))} hurt"
    if attack:
        return f"{percent(round(chance(attack), 2))} hit"
    if odds.success is not None:
        return f"{percent(round(odds.success, 2))} {'pull' if isinstance(command, Drag) else 'win'}"
    if stake.save:
        return f"{percent(round(failure(stake.save), 2))} fail"
    if stake.healed is not None:
        return f"+{stake.healed:.0f} HP"
    return "Ready" if isinstance(command, Ready) else "Sure"


def blast_area(state: State, command: Command) -> tuple[Square, ...]:
    try:
        plan = referee.check(state, command)
    except Refusal:
        return ()
    return tuple(plan.squares) if isinstance(plan, BlastPlan | PowerPlan) else ()
