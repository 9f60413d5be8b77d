"""Effects and death saves on a portrait, and readied moves on the ground."""

from collections.abc import Sequence

from pygame import FRect, Vector2

from game.client.board import placing
from game.client.board.placing import Placer
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas
from game.client.ui.prose import TONES
from game.palette import CLEAN, DANGER, INK, RULE
from game.rules.combat.dying import DEATH_SAVES
from game.view.scene import Pip


def draw_pips(canvas: Canvas, pips: Sequence[Pip], portrait: FRect) -> None:
    """Along its foot from the right, as many as fit."""
    size = min(17, max(12, portrait.width * 0.42))
    for number, pip in enumerate(pips[: max(1, int(portrait.width // (size - 1)))]):
        at = portrait.bottomright + Vector2(1 - size / 2 - number * (size - 1), 1 - size / 2)
        canvas.box(placing.spot_rect(at, size), INK, radius=size / 2)
        canvas.icon(pip.icon, at, size - 2, TONES[pip.tone])


def draw_tally(canvas: Canvas, tally: tuple[int, int], bar: FRect) -> None:
    """Passes fill it from the left, and failures from the right."""
    passes, failures = tally
    width = (bar.width + 1) / (2 * DEATH_SAVES)
    canvas.fill(bar.inflate(2, 2), INK)
    for number in range(2 * DEATH_SAVES):
        colour = CLEAN if number < passes else DANGER if number >= 2 * DEATH_SAVES - failures else RULE
        canvas.fill((bar.x + number * width, bar.y, width - 1, bar.height), colour)


def draw_ambushes(canvas: Canvas, viewport: Viewport) -> None:
    for ambush in viewport.stage.shown.ambushes:
        canvas.outline(
            viewport.camera.rect(ambush.box), viewport.liveries.colour(ambush.side), is_dashed=True
        )


def label_ambushes(canvas: Canvas, viewport: Viewport, placer: Placer) -> None:
    for ambush in viewport.stage.shown.ambushes:
        rect, size = (
            viewport.camera.rect(ambush.box),
            (min(300, canvas.width(ambush.text, 14, True)) + 36, 22),
        )
        edges = (
            placing.spot_rect(at, 4) for at in (rect.midtop, rect.midbottom, rect.midleft, rect.midright)
        )
        places = (
            placer.beside(edge, size, placing.ANY_SIDE, (2,)) for edge in edges if placer.shows(edge.center)
        )
        if place := next(filter(None, places), None):
            colour = viewport.liveries.colour(ambush.side)
            canvas.box(place, INK, colour, radius=5)
            canvas.icon("ready", (place.x + 14, place.centery), 16, colour)
            canvas.text(ambush.text, (place.x + 28, place.centery - 1), 14, bold=True, most=301)
