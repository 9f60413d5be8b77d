"""The art for a design, a machine or a creature."""

import pygame

from game.paint import art
from game.palette import Colour
from game.rules.units.designs import Design
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature
from game.view.scene import CreatureToken, Hull, MachineToken, Token
from game.view.unit_sheet import Rider


def hull_picture(
    hull: Hull, colour: Colour, pixels: int, heading: int = 90, look: str = "sound"
) -> pygame.Surface:
    if hull.picture and art.is_shown(hull.picture):
        return art.own_machine(hull.picture, max(4, pixels), heading % 360, look)
    name = hull.art if hull.art in art.MACHINES else hull.stand_in
    return art.machine(name, colour, max(4, pixels), heading % 360, hull.fittings, look)


def design_picture(
    design: Design, colour: Colour, pixels: int, heading: int = 90, look: str = "sound"
) -> pygame.Surface:
    return hull_picture(Hull.of(design), colour, pixels, heading, look)


def portrait(creature: Creature | CreatureToken | Rider, colour: Colour, pixels: int) -> pygame.Surface:
    face = creature.stats.portrait if isinstance(creature, Creature) else creature.portrait
    return art.portrait(creature.name, colour, max(4, pixels), face)


def likeness(token: Token, colour: Colour, face: int, hull: int) -> pygame.Surface:
    """A creature's portrait or a machine's side view, each at its own size in pixels."""
    if isinstance(token, MachineToken):
        return hull_picture(token.hull, colour, hull)
    return portrait(token, colour, face)


def icon_for(name: str | Condition, otherwise: str = "component") -> str:
    """The icon of a component, station or condition, or a stand-in for those that have none."""
    return name if name in art.ICONS else otherwise
