"""The acting creature's powers as they are offered, and a reaction that is wanted."""

from dataclasses import replace
from enum import StrEnum, auto
from functools import partial
from math import floor
from typing import NamedTuple

from game.match.attempt import Wanted
from game.match.match import Choice
from game.match.seats import Seat
from game.rules import referee
from game.rules.combat.attacks import weapons_named
from game.rules.combat.hits import can_be_hurt
from game.rules.combat.stations import ready_weapon
from game.rules.commands import Ready, UsePower
from game.rules.options import readiable
from game.rules.powers.aiming import is_touched, template_towards
from game.rules.powers.reserves import levels_to_offer, slots_left
from game.rules.powers.strength import most_targets, weapon_of
from game.rules.powers.using import PowerPlan, usable
from game.rules.powers.vocabulary import Means, Power, Provocation, ReactionCall, Readied
from game.rules.refusal import Refusal
from game.rules.rolls.dice import Reaction
from game.rules.space.grid import SQUARE_FEET, Point, footprint
from game.rules.state import State
from game.rules.turns.economy import require_action
from game.rules.units.stats import DamageType, Shape
from game.rules.units.unit import Creature, Machine, Unit, are_enemies, are_friends
from game.view.scene import Token
from game.view.targets import AreaOffer, TargetOffer, blast_area, others_than
from game.words.odds import speed_cost
from game.words.powers import ordinal, power_summary, price_text, readied_name, slots_text
from game.words.refusals import Notice, notice_of
from game.words.text import TextLine, line, plural, sentence

READY_DISTANCES = (5, 10, 15, 20, 30, 40, 60, 80, 100, 120, 150, 200, 300)
"""The feet within which a readied move can be set to go off."""


class Aiming(StrEnum):
    NONE = auto()
    TARGETS = auto()
    AREA = auto()
    TELEPORT = auto()


class PowerOffer(NamedTuple):
    id: str
    name: str
    icon: str
    price: str
    summary: str
    slows: str
    """What it would leave of a helmsman's speed, if it takes any."""
    aiming: Aiming
    levels: tuple[tuple[int | None, str], ...]
    """Those worth choosing between, each with its label. The first is the usual one."""
    choice: Choice
    """If it needs no aiming."""
    refusal: Notice | None
    slots: tuple[int, int] | None = None
    """Those left and those in all, at the usual level."""
    is_played: bool = True
    does_damage: bool = False


class PowerList(NamedTuple):
    slots: str
    offers: tuple[PowerOffer, ...]


def icon_of(power: Power) -> str:
    if power.heal or power.temp_hp or power.stabilises:
        return "heart"
    if any(each.type is DamageType.FIRE for each in power.payload.damage) and power.area:
        return "overheated"
    if power.area:
        return "triangle" if power.area.shape.is_aimed else "ring"
    return "shoot" if power.payload.damage else "power"


def power_list(state: State, actor: Creature) -> PowerList:
    """What is played comes before what is left to the game master, and the lower levels first."""
    powers = sorted(actor.stats.actions, key=lambda power: (not power.is_played, power.level or 0))
    return PowerList(slots_text(actor), tuple(_offer(state, actor, power) for power in powers))


def _offer(state: State, actor: Creature, power: Power) -> PowerOffer:
    try:
        usable(state, actor, power.id)
        refusal, slows = None, speed_cost(state, PowerPlan(actor, power, power.level).cost(state))
    except Refusal as refused:
        refusal, slows = notice_of(refused), ""
    aiming, levels = _aiming(power), levels_to_offer(actor, power)
    return PowerOffer(
        power.id,
        power.name,
        icon_of(power),
        price_text(power, actor),
        power_summary(actor.stats, power) or power.text or "The game master rules on it.",
        slows,
        aiming,
        tuple((level, ordinal(level or 0)) for level in levels),
        (UsePower(power.id),) if aiming is Aiming.NONE else (),
        refusal,
        _slots(actor, power, levels[0] if levels else power.level),
        power.is_played,
        bool(power.payload.damage),
    )


def _slots(actor: Creature, power: Power, level: int | None) -> tuple[int, int] | None:
    if not (power.takes_a_slot and level) or level > len(actor.stats.slots):
        return None
    return slots_left(actor)[level - 1], actor.stats.slots[level - 1]


def _aiming(power: Power) -> Aiming:
    if power.teleport:
        return Aiming.TELEPORT
    if power.area:
        return Aiming.AREA
    return Aiming.TARGETS if power.range and power.is_played else Aiming.NONE


def power_targets(
    state: State, actor: Creature, id: str, level: int | None, picked: tuple[str, ...]
) -> TargetOffer:
    """Each choice is for those already picked, and one more."""
    power = actor.stats.power(id)
    assert power is not None

    def is_meant(unit: Unit) -> bool:
        if power.dispels:
            return bool(unit.effects)
        if power.helps:
            return not are_enemies(actor, unit)
        return unit.name not in (actor.name, actor.aboard) and not are_friends(actor, unit)

    units = (unit for unit in state.units if is_touched(power, unit) and is_meant(unit))
    choices = {
        unit.name: (
            UsePower(
                id, (*picked, unit.name) if power.repeats or unit.name not in picked else picked, level=level
            ),
        )
        for unit in sorted(units, key=partial(state.distance, actor))
    }
    return TargetOffer(dict(choices), False, most_targets(power, level), power.repeats)


def power_place(state: State, actor: Creature, id: str, level: int | None, point: Point) -> AreaOffer:
    """An area or a teleport that is pointed at a place on the board."""
    power, square = actor.stats.power(id), (floor(point[0]), floor(point[1]))
    assert power is not None
    if power.area is None:
        unit = state.unit_at(square)
        if isinstance(unit, Machine):
            command, box = UsePower(id, (unit.name,), level=level), unit.box
        else:
            command, box = UsePower(id, corner=square, level=level), footprint(square, actor.size)
        return AreaOffer(
            (command,), () if referee.refusal(state, command) else tuple(box.squares()), box.centre
        )
    # A cube of an odd number of squares has a square at its middle, and any other area a corner.
    is_odd = power.area.shape is Shape.CUBE and power.area.feet // SQUARE_FEET % 2 == 1
    aim = square if is_odd or power.area.shape.is_aimed else (round(point[0]), round(point[1]))
    template = template_towards(state, actor, power, aim)
    command = UsePower(id, (), template.corner, template.towards, level)
    x, y = template.towards or template.corner
    return AreaOffer(
        (command,), blast_area(state, command), (x + 0.5, y + 0.5) if is_odd or template.towards else (x, y)
    )


class ReadyOffer(NamedTuple):
    readied: Readied
    label: str
    longest: int
    is_for_friends: bool


def ready_offers(state: State, actor: Creature) -> list[ReadyOffer]:
    """Whatever can be readied now, the likeliest first."""
    found = []
    for readied in readiable(state, actor):
        power = actor.stats.power(readied.name or "") if readied.means is Means.POWER else None
        try:
            if power:
                weapon = weapon_of(actor.stats, *usable(state, actor, power.id))
            else:
                require_action(state)
                weapon = (
                    ready_weapon(state, actor)[1]
                    if readied.means is Means.FIRE
                    else weapons_named(actor, readied.name)[0]
                )
        except Refusal:
            continue
        label = sentence(readied_name(state, actor, readied))
        found.append(ReadyOffer(readied, label, weapon.longest, power is not None and power.helps))
    return sorted(found, key=lambda each: (each.is_for_friends, each.longest <= SQUARE_FEET))


def ready_targets(state: State, actor: Creature, offer: ReadyOffer, feet: int) -> TargetOffer:
    units = filter(can_be_hurt, others_than(state, actor))
    meant = (each.name for each in units if are_friends(actor, each) == offer.is_for_friends)
    return TargetOffer({name: (Ready(replace(offer.readied, target=name, feet=feet)),) for name in meant})


class ReactionOption(NamedTuple):
    reaction: Reaction
    label: str
    detail: str


class ReactionRequest(NamedTuple):
    """A reaction that the seat is asked about."""

    creature: Token
    question: str
    options: tuple[ReactionOption, ...]
    story: tuple[TextLine, ...]


def reaction_request(wanted: Wanted, call: ReactionCall, token: Token, seat: Seat) -> ReactionRequest:
    creature = wanted.state.creatures[call.creature]
    margin = call.margin if seat.knows(wanted.state.unit(call.other).side) else None
    question = _question(call, margin)
    options = tuple(_option(creature, each, call, margin) for each in call.options)
    return ReactionRequest(
        token, question, options, wanted.story if seat.knows_all_numbers else (line(question),)
    )


def _question(call: ReactionCall, margin: int | None) -> str:
    match call.provocation:
        case Provocation.IS_HIT if margin is None:
            return f"{call.other}'s {call.what} hits."
        case Provocation.IS_HIT:
            return f"{call.other}'s {call.what} hits, {f'by {margin}' if margin else 'exactly'}."
        case Provocation.IS_HURT:
            return f"{call.other} has dealt {call.amount:g} damage."
        case Provocation.HITS:
            return f"The {call.what} hits {call.other}{', critically' if call.margin is None else ''}."
        case Provocation.SPELL:
            return f"{call.other} is casting {call.what}."
        case Provocation.LEAVES_REACH:
            return f"{call.other} is leaving the reach of the {call.what}."


def _option(creature: Creature, reaction: Reaction, call: ReactionCall, margin: int | None) -> ReactionOption:
    power = creature.stats.power(reaction.power)
    if power is None:
        return ReactionOption(reaction, "Opportunity attack", "It spends the reaction.")
    detail = power_summary(creature.stats, replace(power, on=None), reaction.level) or power.text
    effect = power.payload.effect
    if call.provocation is Provocation.IS_HIT and effect and effect.ac and margin is not None:
        detail = f"{'It would miss' if margin < effect.ac else 'It would still hit'}: {detail}"
    if not (power.takes_a_slot and reaction.level):
        return ReactionOption(reaction, power.name, detail)
    left = slots_left(creature)[reaction.level - 1]
    return ReactionOption(
        reaction, f"{power.name}, {ordinal(reaction.level)}", f"{detail} · {plural(left, 'slot')} left"
    )
