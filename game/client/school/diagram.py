"""The turning sequence on one page, for the screen and for the table."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path

import pygame
from pygame import FRect

from game.client.ui.canvas import Canvas
from game.client.ui.prose import TONES, paragraph
from game.client.ui.widgets import heading
from game.files.storage.destination import Destination
from game.paint import art
from game.paint.shapes import css
from game.palette import BANDS, CLEAN, HEADING, INK, MUTED, PANEL, RAISED, RULE, SKID, TEXT, mix
from game.rules.driving.helm import SEGMENTS, Resource, Use
from game.rules.events import Mishap
from game.rules.house_rules import HouseRules
from game.words import terms
from game.words.rules_sheet import angles, crash_text
from game.words.text import plural, sentence
from game.words.turning_sequence import BandRow, band_rows, misses

PAGE = 990, 700
"""In design units, and shaped like a sheet of A4."""
PRINT_SCALE = 2.5
_MARGIN = 26
_GAP = 12
_COLUMN = (PAGE[0] - 2 * _MARGIN - 2 * _GAP) / 3
_LEG = 62
"""How long a segment is drawn."""


@lru_cache(maxsize=2)
def diagram(scale: float, rules: HouseRules, drift_dc: int | None) -> pygame.Surface:
    canvas = Canvas(pygame.Surface((round(PAGE[0] * scale), round(PAGE[1] * scale))), scale)
    canvas.surface.fill(PANEL)
    width = PAGE[0] - 2 * _MARGIN
    canvas.text("The turning sequence", (_MARGIN, 38), 30, bold=True)
    canvas.image(art.logo(canvas.px(52)), (PAGE[0] - _MARGIN - 26, 46))
    lead = "Movement, bonus action and action each buy one straight segment. What is left pays for a turn."
    canvas.text(lead, (_MARGIN, 72), 16, HEADING)
    for number, stage in enumerate(band_rows(rules)):
        _draw_stage(
            canvas, FRect(_MARGIN + number * (_COLUMN + _GAP), 98, _COLUMN, 392), stage, rules, drift_dc
        )
    heading(
        canvas,
        "Control check: d20 + DEX + proficiency must reach the DC",
        _MARGIN,
        512,
        width,
        "The rig turns even on a miss",
    )
    for number, (mishap, by) in enumerate(misses(rules).items()):
        _draw_mishap(canvas, FRect(_MARGIN + number * (_COLUMN + _GAP), 530, _COLUMN, 92), mishap, by, rules)
    left = "go the new way" if rules.turn_mid_segment else "are lost"
    notes = (
        f"One turn a round, of {angles()}, anywhere along a segment: the feet left {left}. "
        "Let movement pay first, since a segment bought with the bonus action rules out the careful turn."
    )
    paragraph(canvas, notes, _MARGIN, 636, width, 16)
    return canvas.surface


def save_diagram(path: Path, rules: HouseRules, drift_dc: int | None) -> str:
    """Says where anything that it replaced is kept. Raises a `FileError` if it cannot be written."""
    destination, picture = Destination(path), BytesIO()
    pygame.image.save(diagram(PRINT_SCALE, rules, drift_dc), picture, "diagram.png")
    return destination.write(picture.getvalue())


def _draw_stage(canvas: Canvas, rect: FRect, stage: BandRow, rules: HouseRules, drift_dc: int | None) -> None:
    colour, x, width = BANDS[stage.band], rect.x + 14, rect.width - 28
    canvas.box(rect, RAISED, mix(colour, PANEL, 0.4), line=1.5, radius=8)
    canvas.box((rect.topleft, (rect.width, 42)), colour, radius=8)
    canvas.icon(f"chevron-{stage.band:d}", (x + 12, rect.y + 21), 24, INK)
    canvas.text(terms.BANDS[stage.band], (x + 32, rect.y + 20), 22, INK, bold=True)
    canvas.text(plural(stage.band, "segment"), (rect.right - 14, rect.y + 21), 16, INK, anchor="midright")
    _draw_line(canvas, FRect(x, rect.y + 52, width, 92), stage)
    for number, resource in enumerate(Resource):
        use, tile = stage.spent.use_of(resource), FRect(x, rect.y + 152 + number * 38, width, 33)
        ink = BANDS[SEGMENTS.index(use) + 1] if use in SEGMENTS else CLEAN
        canvas.box(tile, mix(ink, PANEL, 0.8 if use is Use.TURN else 0.92), mix(ink, PANEL, 0.4))
        canvas.icon(resource, (x + 18, tile.centery), 16, ink)
        canvas.text(sentence(terms.RESOURCES[resource]), (x + 34, tile.centery - 1), 15)
        at = tile.right - 10, tile.centery - 1
        canvas.text(sentence(use or "free"), at, 15, ink, bold=True, anchor="midright")
    if not stage.can_turn:
        title, ink = "No turn", SKID
        text = "The action is gone." + (f" Only a Drift Rig turns, at DC {drift_dc}." if drift_dc else "")
    elif stage.dc:
        title, ink, text = (
            f"Fast turn: DC {stage.dc}",
            colour,
            f"It costs the {stage.cost.lower()} and a control check.",
        )
    else:
        title, ink, text = "Careful turn: no roll", CLEAN, f"It costs the {stage.cost.lower()}."
    canvas.text(title, (x, rect.y + 287), 20, ink, bold=True)
    paragraph(canvas, text, x, rect.y + 304, width, 15)
    canvas.fill((x, rect.bottom - 36, width, 1), RULE)
    canvas.text(f"Crash damage {crash_text(rules, stage.band)}", (x, rect.bottom - 19), 15, MUTED)


def _draw_line(canvas: Canvas, rect: FRect, stage: BandRow) -> None:
    """The segments end to end, with the last one bent if the rig can turn."""
    canvas.box(rect, INK)
    x, y, body = (rect.width - _LEG * stage.band) / 2, 30 if stage.can_turn else rect.height / 2, ""
    body += f'<rect x="{x - 28}" y="{y - 11}" width="24" height="22" rx="4" fill="{css(MUTED)}"/>'
    for band in range(1, stage.band + 1):
        is_last, colour = band == stage.band, css(BANDS[band])
        bent = is_last and stage.can_turn
        path = f"M{x} {y}h{_LEG / 2}v{_LEG / 2}" if bent else f"M{x} {y}h{_LEG - 3}"
        body += f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="14" stroke-linejoin="round"/>'
        if is_last:
            down = f"M{x + _LEG / 2 - 15} {y + _LEG / 2 - 1}h30l-15 18Z"
            across = f"M{x + _LEG - 4} {y - 15}v30l18 -15Z"
            body += f'<path d="{down if bent else across}" fill="{colour}"/>'
        x += _LEG
    canvas.svg(rect, body)


def _draw_mishap(canvas: Canvas, rect: FRect, mishap: Mishap, by: str, rules: HouseRules) -> None:
    name, tone = terms.MISHAPS[mishap]
    canvas.box(rect, RAISED, mix(TONES[tone], PANEL, 0.4), line=1.5, radius=8)
    canvas.text(name, (rect.x + 14, rect.y + 22), 20, TONES[tone], bold=True)
    canvas.text(f"Missed by {by}", (rect.right - 14, rect.y + 23), 15, TEXT, bold=True, anchor="midright")
    text = f"The rig {terms.mishap_effects(rules)[mishap]}."
    paragraph(canvas, text, rect.x + 14, rect.y + 41, rect.width - 28, 15)
