"""The review's panel: the race's sum, its helm turns, and the verdict on one of them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import Prose, paragraph
from game.client.ui.widgets import Action, button, heading
from game.palette import (
    ACCENT,
    CLEAN,
    DANGER,
    DANGER_TEXT,
    INK,
    MUTED,
    PANEL,
    RAISED,
    SKID,
    TEXT,
    WOBBLE,
    Colour,
    mix,
)
from game.rules.events import Mishap
from game.school import coach_words as words
from game.school.coach_advice import Finding, RatedRoute
from game.school.coach_review import HelmTurn, RaceReview
from game.words import terms
from game.words.text import Tone, line, sentence

WIDTH = 430
LEDGER = 88
"""The height of the sum, with its note."""

_PAD = 18
_INNER = WIDTH - 2 * _PAD
_ROW = 30
_VERDICT = 340


@dataclass(frozen=True, slots=True)
class ReviewPanel:
    reviews: list[RaceReview]
    review: RaceReview
    number: int
    better: RatedRoute | None
    """The line that the board shows beside the one driven."""
    show: Callable[[RaceReview, int], object]
    close: Action

    def paint(self, canvas: Canvas) -> None:
        review, turns, bottom = self.review, self.review.turns, canvas.rect.bottom - _PAD
        canvas.panel(canvas.rect)
        canvas.text(
            f"Review: {review.machine}",
            (_PAD, 34),
            26,
            bold=True,
            most=_INNER - (140 if self.reviews[1:] else 0),
        )
        if self.reviews[1:]:
            other = self.reviews[(self.reviews.index(review) + 1) % len(self.reviews)]
            rect, tip = (WIDTH - _PAD - 132, 18, 132, 34), f"Review {other.machine}"
            switch = partial(self.show, other, 0)
            button(canvas, "review:other", rect, other.machine, switch, icon="swap", tip=tip)
        y, is_racing = 92.0, review.par is not None
        # With no finish there is no sum, and a pace with nothing given away would read as praise.
        if review.result is not None:
            draw_ledger(canvas, FRect(_PAD, 62, _INNER, LEDGER), review)
            y += LEDGER + 6
        heading(canvas, "Rounds", _PAD, y - 16, _INNER, "given away" if is_racing else "")
        if turns:
            y = self._paint_list(canvas, y, int((bottom - 46 - _VERDICT - y) // _ROW))
            _paint_verdict(canvas, turns[self.number], self.better, is_racing, y + 22)
        else:
            paragraph(canvas, f"{review.machine} has had no helm turn yet.", _PAD, y, _INNER)
        steps = [
            partial(self.show, review, number) if 0 <= number < len(turns) else None
            for number in (self.number - 1, self.number + 1)
        ]
        width, y = (_INNER - 16) / 3, bottom - 42
        button(canvas, "review:back", (_PAD, y, width, 42), "Back", self.close, key="Esc")
        button(canvas, "review:previous", (_PAD + width + 8, y, width, 42), "Previous", steps[0])
        button(
            canvas, "review:next", (_PAD + 2 * width + 16, y, width, 42), "Next round", steps[1], primary=True
        )

    def _paint_list(self, canvas: Canvas, y: float, rows: int) -> float:
        """A long race shows the turns round the chosen one."""
        turns = self.review.turns
        first = max(0, min(len(turns) - rows, self.number - rows // 2))
        for number, turn in list(enumerate(turns))[first : first + rows]:
            rect, chosen = FRect(_PAD, y, _INNER, _ROW - 3), number == self.number
            choose = partial(self.show, self.review, number)
            lit = canvas.spot(Spot(f"review:turn-{number}", rect, choose, wheel=self._scroll))
            fill = mix(ACCENT, PANEL, 0.7) if chosen else mix(RAISED, TEXT, 0.08 if lit else 0)
            canvas.box(rect, fill, ACCENT if chosen else None)
            middle, right = rect.centery - 1, rect.right - 10
            canvas.text(f"Round {turn.round}", (rect.x + 10, middle), 15, bold=True)
            kind = words.kind(turn.driven.route) if turn.driven else "Not driven"
            edge = canvas.text(kind, (rect.x + 90, middle), 15, TEXT if turn.driven else MUTED).right
            if turn.mishap is not Mishap.NONE:
                edge = canvas.text(terms.MISHAPS[turn.mishap][0], (edge + 10, middle), 15, WOBBLE).right
            if turn.lost and self.review.par is not None:
                lost, ink = words.change(words.given_away(turn)), SKID if turn.regret else MUTED
                canvas.text(lost, (right, middle), 15, ink, bold=True, anchor="midright")
            elif turn.driven:
                icon, ink = ("warning", SKID) if turn.regret else ("check", CLEAN)
                canvas.icon(icon, (right - 8, middle), 16, ink)
            if turn.driven and turn.driven.route.peril.rams:
                canvas.text("in ram reach", (edge + 10, middle), 15, DANGER_TEXT, most=right - edge - 56)
            y += _ROW
        return y

    def _scroll(self, steps: int) -> None:
        self.show(self.review, self.number - steps)


def draw_ledger(canvas: Canvas, rect: FRect, review: RaceReview) -> None:
    entries = words.ledger(review)
    width = (rect.width + 6) / len(entries)
    for number, (name, value) in enumerate(entries):
        tile = FRect(rect.x + number * width, rect.y, width - 6, 62)
        canvas.box(tile, INK if number == len(entries) - 1 else RAISED)
        ink = (
            (SKID if any(turn.lost and turn.regret for turn in review.turns) else CLEAN)
            if name == "Decisions"
            else TEXT
        )
        canvas.text(value, (tile.centerx, tile.y + 21), 22, ink, bold=True, anchor="center")
        canvas.text(name, (tile.centerx, tile.y + 46), 14, MUTED, anchor="center")
    canvas.text(words.LEDGER_NOTE, (rect.x, rect.y + 78), 14, MUTED)


class FindingBanner:
    """What lost the game. A click shows the turn that it speaks of."""

    def __init__(self, canvas: Canvas, finding: Finding, width: float, show: Action) -> None:
        self._finding, self._show = finding, show
        said = line(finding.why), line(finding.instead, tone=Tone.GOOD)
        self._paragraphs = [Prose(canvas, each, width - 2 * _PAD, 16) for each in said if str(each)]
        self.height = 56 + sum(each.height + 4 for each in self._paragraphs)

    def paint(self, canvas: Canvas) -> None:
        canvas.panel(canvas.rect)
        canvas.spot(Spot("review:finding", canvas.rect, self._show))
        canvas.box(canvas.rect.inflate(-2, -2), None, DANGER, line=2, radius=14, cut=True)
        canvas.text(self._finding.title, (_PAD, 27), 20, DANGER_TEXT, bold=True)
        y = 46.0
        for each in self._paragraphs:
            y = each.draw(canvas, _PAD, y) + 4


def named_lines(turn: HelmTurn, better: RatedRoute | None) -> list[tuple[str, RatedRoute, Colour]]:
    """The line driven, and any that is set beside it."""
    if turn.driven is None:
        return []
    name = "Safer" if better and better.cost > turn.driven.cost else "Better"
    return [("Driven", turn.driven, TEXT), *([(name, better, CLEAN)] if better else [])]


def _paint_verdict(
    canvas: Canvas, turn: HelmTurn, better: RatedRoute | None, is_racing: bool, y: float
) -> None:
    heading(canvas, f"Round {turn.round}", _PAD, y, _INNER)
    is_sound = turn.driven and not turn.driven.route.peril.rams
    tone = Tone.WARNING if turn.regret else Tone.GOOD if is_sound else Tone.PLAIN
    y = paragraph(canvas, words.verdict(turn, is_racing), _PAD, y + 14, _INNER, 15, tone) + 10
    for name, option, colour in named_lines(turn, better):
        canvas.text(name, (_PAD, y + 10), 15, colour, bold=True)
        y = paragraph(canvas, words.directions(option.route), _PAD + 62, y, _INNER - 62)
        detail = sentence(" · ".join(words.prospects(option, is_racing)))
        y = paragraph(canvas, detail, _PAD + 62, y, _INNER - 62, 14, Tone.MUTED) + 8
    if fortune := words.fortune(turn):
        canvas.text("Dice", (_PAD, y + 10), 15, MUTED, bold=True)
        paragraph(canvas, fortune, _PAD + 62, y, _INNER - 62)
