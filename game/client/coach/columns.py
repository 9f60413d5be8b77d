"""A helm turn's options, side by side."""

from collections.abc import Iterator, Sequence

from pygame import FRect

from game.client.coach.routes import COLOURS
from game.client.ui.canvas import Canvas
from game.palette import CLEAN, DANGER_TEXT, INK, MUTED, RAISED, RULE, TEXT, WOBBLE, mix
from game.rules.events import Mishap
from game.school import coach_words as words
from game.school.coach_advice import RatedRoute
from game.words.text import percent

_ROW = 22
_GAP = 8


def columns(room: FRect, options: Sequence[RatedRoute]) -> Iterator[tuple[FRect, RatedRoute]]:
    """Each kind of turn keeps its place in the row, whichever is best."""
    width = (room.width + _GAP) / len(options)
    for number, option in enumerate(in_order(options)):
        yield FRect(room.x + number * width, room.y, width - _GAP, height(options)), option


def height(options: Sequence[RatedRoute]) -> float:
    return 40 + _ROW * (6 if _are_threatened(options) else 4)


def _are_threatened(options: Sequence[RatedRoute]) -> bool:
    return any(option.route.peril.rams or option.route.peril.shots for option in options)


def in_order(options: Sequence[RatedRoute]) -> list[RatedRoute]:
    return sorted(options, key=lambda option: list(words.KINDS).index(option.route.turn))


def draw_column(
    canvas: Canvas, rect: FRect, option: RatedRoute, options: Sequence[RatedRoute], lit: bool
) -> None:
    route, best = option.route, options[0]
    colour, behind = COLOURS[route.turn], option.behind(best)
    canvas.box(rect, mix(RAISED, colour, 0.14 if lit else 0), colour if lit else RULE, line=2 if lit else 1)
    left, right = rect.x + 10, rect.right - 10
    badge = FRect(right, rect.y + 8, 0, 21)
    if option is best:
        badge.update(right - 46, badge.y, 46, badge.height)
        canvas.box(badge, CLEAN, radius=5)
        canvas.text("Best", (badge.centerx, badge.centery - 0.5), 14, INK, bold=True, anchor="center")
    canvas.text(words.KINDS[route.turn], (left, rect.y + 18), 16, colour, bold=True, most=badge.x - left - 2)
    risk = route.malfunction or 1 - route.mishaps[Mishap.NONE]
    peril = route.peril
    deed = (
        ("ram", DANGER_TEXT) if peril.rams else ("only shoot", TEXT) if peril.shots else ("do nothing", CLEAN)
    )
    danger = ("Then they can", *deed), ("Danger, in rounds", words.change(peril.rounds), TEXT)
    rows = (
        ("Ground gained", f"{option.gained} ft".replace("-", "−"), TEXT),
        (
            "Malfunction" if route.malfunction else "Mishap risk",
            percent(risk) if risk else "none",
            WOBBLE if risk else TEXT,
        ),
        ("Average rounds", words.figure(option.rounds), TEXT),
        *(danger if _are_threatened(options) else ()),
        ("Gives away", words.rounds_text(behind) if behind > 0 else "nothing", TEXT if behind > 0 else CLEAN),
    )
    for row, (name, value, ink) in enumerate(rows):
        y = rect.y + 45 + _ROW * row
        edge = canvas.text(value, (right, y), 14, ink, bold=True, anchor="midright").left
        canvas.text(name, (left, y), 14, MUTED, most=edge - left - 4)
