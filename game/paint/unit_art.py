"""The art for a design, a machine or a creature."""

import pygame

from game.paint import art
from game.palette import Colour
from game.rules.space.grid import Size
from game.rules.units.designs import Design, Kind
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine

_RIGS = {Size.HUGE: "hauler", Size.GARGANTUAN: "ruiner"}
_STAND_INS = {Kind.VEHICLE: "apc", Kind.SIEGE_WEAPON: "heavy-turret"}


def design_picture(
    design: Design, colour: Colour, pixels: int, heading: int = 90, look: str = "sound"
) -> pygame.Surface:
    """With no picture of its own, a user's design takes the art of the bundled one most like it."""
    if design.picture and art.is_shown(design.picture):
        return art.own_machine(design.picture, max(4, pixels), heading % 360, look)
    name = (
        design.art
        if design.art in art.MACHINES
        else _STAND_INS.get(design.kind, _RIGS.get(design.size, "skirmisher"))
    )
    fittings = (*(part.id for part in design.components), *([design.mount] if design.mount else []))
    return art.machine(name, colour, max(4, pixels), heading % 360, fittings, look)


def machine_look(machine: Machine) -> str:
    if machine.is_destroyed:
        return "destroyed"
    if machine.is_overturned:
        return "overturned"
    if not machine.hp:
        return "broken"
    return "damaged" if 2 * machine.hp <= machine.max_hp or machine.ruptures else "sound"


def portrait(creature: Creature, colour: Colour, pixels: int) -> pygame.Surface:
    return art.portrait(creature.name, colour, max(4, pixels), creature.stats.portrait)


def icon_for(name: str | Condition, otherwise: str = "component") -> str:
    """The icon of a component, station or condition, or a stand-in for those that have none."""
    return name if name in art.ICONS else otherwise
