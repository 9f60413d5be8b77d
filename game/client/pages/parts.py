"""Rows, tiles and marks that several screens draw."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

import pygame
from pygame import FRect
from pygame.typing import RectLike

from game.client.ui.canvas import Canvas, Spot
from game.client.ui.fields import Fields
from game.client.ui.widgets import DIM, Action, button
from game.files.images import likenesses
from game.files.saving.saves import SaveInfo
from game.files.schema.spelling import folded
from game.paint import art
from game.paint.shapes import faded
from game.paint.unit_art import design_picture
from game.palette import (
    ACCENT,
    CLEAN,
    HEADING,
    INK,
    MUTED,
    PANEL,
    RAISED,
    RULE,
    SKID,
    TEXT,
    WOBBLE,
    Colour,
    mix,
)
from game.rules.rolls.checks import Check
from game.rules.rolls.odds import chance
from game.rules.units.designs import Component, Design, Rarity
from game.rules.units.players import Player, Strength, Style
from game.rules.units.stat_block import StatBlock
from game.rules.units.unit import Machine
from game.view.scene import machine_look
from game.words import terms
from game.words.downtime import design_name
from game.words.terms import PROFICIENCIES
from game.words.text import percent, signed

T = TypeVar("T")
Picture = Callable[[int], pygame.Surface]
"""Art, at so many pixels square."""

LONG_LIST = 20
"""A list of more things than this can be searched."""
PLAYERS = [(player, terms.label(player)) for player in Player]
STYLES = [(style, terms.label(style)) for style in Style]
STRENGTHS = [(strength, terms.label(strength)) for strength in Strength]
_RARITIES = {Rarity.COMMON: MUTED, Rarity.UNCOMMON: CLEAN, Rarity.RARE: ACCENT, Rarity.VERY_RARE: HEADING}


def design_art(design: Design, colour: Colour = ACCENT) -> Picture:
    return partial(design_picture, design, colour)


def machine_art(machine: Machine, colour: Colour = ACCENT) -> Picture:
    return partial(design_picture, machine.design, colour, look=machine_look(machine))


def face(name: str, stats: StatBlock, colour: Colour = ACCENT) -> Picture:
    return lambda pixels: art.portrait(name, colour, pixels, stats.portrait)


def glyph(name: str, colour: Colour = TEXT) -> Picture:
    return lambda pixels: art.icon(name, colour, round(pixels * 0.62))


def creature_note(stats: StatBlock) -> str:
    skills = [name for each, name in PROFICIENCIES.items() if each in stats.proficiencies]
    return " · ".join([f"{stats.size.name.title()}, AC {stats.ac}, {stats.hp} HP", *skills])


def build_note(design: Design) -> str:
    return " · ".join([design_name(design), *(part.name for part in design.components)])


def matches(wanted: str, name: str) -> bool:
    """Whether a name has every word of a search."""
    return not wanted or all(word in folded(name) for word in folded(wanted).split())


def save_note(save: SaveInfo) -> str:
    return f"{'Finished' if save.finished else f'Round {save.round}'} · {save.modified:%d %b, %H:%M}"


def save_looks(save: SaveInfo) -> tuple[Picture, str, str]:
    return glyph("flag" if save.finished else "clock", MUTED), save.scenario, save_note(save)


def row(
    canvas: Canvas,
    id: str,
    rect: RectLike,
    picture: Picture,
    title: str,
    note: str,
    action: Action | None = None,
    *,
    on: bool = False,
    dim: bool = False,
    warns: bool = False,
    spare: float = 0,
    mark: str | None = None,
) -> None:
    """A picture and two lines, and at the right an icon as a `mark`, or `spare` units left free.

    Text cut short becomes its tip.
    """
    rect = FRect(rect)
    side = min(rect.height - 8, 52)
    x = rect.x + side + 14
    most = rect.right - x - 8 - (24 if mark else spare)
    is_cut = max(canvas.width(title, 16, True), canvas.width(note, 14)) > most
    tip = f"{title}: {note}" if is_cut else None
    hovered = canvas.spot(Spot(id, rect, action, tip)) and action is not None
    fill = mix(mix(ACCENT, PANEL, 0.78) if on else RAISED, TEXT, 0.07 if hovered else 0)
    canvas.box(rect, fill, ACCENT if on else MUTED if hovered else None, line=1.4)
    image = picture(canvas.px(side))
    canvas.image(faded(image, 110) if dim else image, (rect.x + 6 + side / 2, rect.centery))
    canvas.text(title, (x, rect.centery - 11), 16, DIM if dim else TEXT, bold=True, most=most)
    canvas.text(note, (x, rect.centery + 10), 14, WOBBLE if warns else MUTED, most=most)
    if mark:
        canvas.icon(mark, (rect.right - 18, rect.centery), 17, MUTED if action else RULE)


def tick(canvas: Canvas, id: str, row: FRect, on: bool, action: Action, tip: str | None = None) -> None:
    """A box to tick, at the right of a row."""
    box = row.right - 40, row.centery - 15, 30, 30
    button(canvas, id, box, action=action, icon="check" if on else None, on=on, tip=tip, size=14)


def dice_button(canvas: Canvas, id: str, rect: RectLike, real: bool, flip: Action) -> None:
    tip = "The game asks for each of this side's rolls"
    button(canvas, id, rect, "Real dice", flip, icon="check" if real else "dice", tip=tip, on=real, size=14)


def picture_button(canvas: Canvas, rect: RectLike, label: str, key: str | None, action: Action) -> None:
    """Lit if there is a picture of the user's own, and a warning if that cannot be shown."""
    lost = likenesses.absence(key)
    icon, label, colour = ("warning", "Picture lost", WOBBLE) if lost else ("brush", label, ACCENT)
    on = likenesses.is_file(key or "")
    button(canvas, "picture", rect, label, action, icon=icon, tip=lost or None, on=on, colour=colour, size=14)


def save_button(canvas: Canvas, rect: RectLike, label: str, save: Action | None) -> None:
    """With nothing to save, it shows a tick."""
    icon, key = ("save", "Ctrl+S") if save else ("check", None)
    button(canvas, "save", rect, label, save, icon=icon, key=key, primary=save is not None, size=16)


def seed_entry(
    canvas: Canvas, fields: Fields, rect: FRect, text: str, change: Callable[[str], object], hint: str
) -> None:
    canvas.icon("dice", (rect.x + 12, rect.centery), 24)
    canvas.text("Seed", (rect.x + 32, rect.centery - 1), 16, bold=True)
    line = rect.x + 82, rect.y, rect.width - 82, rect.height
    fields.entry(canvas, "seed", line, text, change, digits=True, longest=12, hint=hint)


def blueprint(canvas: Canvas, rect: RectLike, colour: Colour = ACCENT) -> None:
    """Squared paper in a side's colour, to stand art on."""
    rect = FRect(rect)
    canvas.box(rect, mix(INK, colour, 0.2), mix(INK, colour, 0.5))
    for x in range(20, int(rect.width) - 4, 20):
        canvas.fill((rect.x + x, rect.y + 2, 1, rect.height - 4), mix(INK, colour, 0.27))
    for y in range(20, int(rect.height) - 4, 20):
        canvas.fill((rect.x + 2, rect.y + y, rect.width - 4, 1), mix(INK, colour, 0.27))


def figure(canvas: Canvas, rect: FRect, value: str, name: str, change: int = 0) -> None:
    """A number on a tile, and how far it has moved from its frame's."""
    canvas.box(rect, RAISED)
    x, y = rect.center
    at = canvas.text(value, (x, y - 10), 20, bold=True, anchor="center", most=rect.width - 6)
    canvas.text(name, (x, y + 13), 14, MUTED, anchor="center", most=rect.width - 4)
    if change:
        canvas.text(signed(change), (at.right + 4, at.centery), 14, CLEAN if change > 0 else SKID, bold=True)


def draw_rarity(canvas: Canvas, part: Component, x: float, y: float) -> None:
    """A component's rarity, and its provisional mark, from a left middle."""
    colour, text = _RARITIES[part.rarity], terms.label(part.rarity)
    tag = FRect(x, y - 10, canvas.width(text, 14) + 14, 21)
    canvas.box(tag, mix(colour, PANEL, 0.85), mix(colour, PANEL, 0.5), radius=10)
    canvas.text(text, (tag.centerx, tag.centery - 0.5), 14, colour, anchor="center")
    weapon = part.station and part.station.weapon
    if part.provisional or (weapon and weapon.provisional):
        canvas.icon("provisional", (tag.right + 14, y), 16, HEADING)


def odds_bar(canvas: Canvas, rect: RectLike, check: Check) -> None:
    """A pass is solid and a failure hatched."""
    rect, passing = FRect(rect), chance(check)
    canvas.box(rect, INK, RULE, radius=4)
    canvas.hatch(rect.inflate(-4, -4), mix(SKID, INK, 0.4))
    canvas.box((rect.topleft, (rect.width * passing, rect.height)), CLEAN, radius=4)
    colour = CLEAN if passing else SKID
    canvas.text(percent(passing), (rect.right + 8, rect.centery - 1), 15, colour, bold=True)


def in_view(
    view: FRect, top: float, height: float, things: Sequence[T], gap: float = 6
) -> Iterator[tuple[T, FRect]]:
    """Those of a long list's things that can be seen, each with its row, which is clear of a scroll bar."""
    pitch = height + gap
    first = max(0, int((view.y - top) // pitch))
    for number in range(first, min(len(things), int((view.bottom - top) // pitch) + 1)):
        yield things[number], FRect(view.x, top + number * pitch, view.width - 10, height)


def list_room(room: FRect, top: float, bottom: float | None = None) -> FRect:
    """The view for a scrolled list, whose bar stands in the panel's margin."""
    return FRect(room.x, top, room.width + 10, (room.bottom if bottom is None else bottom) - top)
