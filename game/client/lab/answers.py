"""The verdicts that stand over the plots."""

from pygame import FRect

from game.client.pages.page import grid
from game.client.ui.canvas import Canvas
from game.client.ui.prose import TONES, Prose, paragraph
from game.lab import Ranking, verdicts
from game.lab.comparison import Findings
from game.paint.unit_art import icon_for
from game.palette import MUTED, PANEL, RAISED, WOBBLE, mix
from game.words.text import Tone, line

_ICONS = {Tone.GOOD: "check", Tone.WARNING: "warning", Tone.BAD: "warning"}
_LEAST_CARD = 215


def banner(canvas: Canvas, room: FRect, verdict: verdicts.Verdict) -> float:
    """Across the top of a room. Returns the y below."""
    colour = TONES[verdict.tone]
    reason = Prose(canvas, verdict.reason, room.width - 84)
    rect = FRect(room.topleft, (room.width, 52 + reason.height))
    canvas.box(rect, mix(PANEL, colour, 0.12), mix(PANEL, colour, 0.5), line=1.4)
    canvas.icon(_ICONS.get(verdict.tone, "info"), (rect.x + 34, rect.centery), 32, colour)
    canvas.text(verdict.title, (rect.x + 66, rect.y + 24), 26, colour, bold=True, most=rect.width - 84)
    reason.draw(canvas, rect.x + 66, rect.y + 43)
    return rect.bottom + 14


def caveat(canvas: Canvas, room: FRect, findings: Findings, top: float) -> float:
    """Under a verdict, if abilities were left out of the games. Returns the y below."""
    said = verdicts.caveat(findings)
    if not said:
        return top
    canvas.icon("warning", (room.x + 34, top + 6), 20, WOBBLE)
    return paragraph(canvas, said, room.x + 66, top - 4, room.width - 84, 15, Tone.WARNING) + 12


def slot_cards(canvas: Canvas, room: FRect, ranking: Ranking, top: float) -> float:
    """A card for each fitted component, which says whether it is worth its slot. Returns the y below."""
    slots = ranking.slots
    across = max(2, min(len(slots), int(room.width // _LEAST_CARD)))
    lanes = grid(room, across, gap=8)
    for first in range(0, len(slots), across):
        some = slots[first : first + across]
        said = [verdicts.slot_verdict(slot, ranking) for slot in some]
        width = lanes[0].width - 28
        reasons = [Prose(canvas, line(each.reason, tone=Tone.MUTED), width, 14) for each in said]
        height = 80 + max(reason.height for reason in reasons)
        for lane, slot, verdict, reason in zip(lanes, some, said, reasons, strict=False):
            rect, colour = FRect(lane.x, top, lane.width, height), TONES[verdict.tone]
            canvas.box(rect, mix(RAISED, colour, 0.08), mix(PANEL, colour, 0.5), line=1.4)
            canvas.icon(icon_for(slot.component.id), (rect.x + 26, top + 23), 24)
            canvas.text(slot.component.name, (rect.x + 46, top + 22), 16, bold=True, most=rect.width - 56)
            canvas.text(verdict.title, (rect.x + 14, top + 52), 20, colour, bold=True, most=rect.width - 24)
            reason.draw(canvas, rect.x + 14, top + 69)
        top += height + 8
    return top + 6


def invitation(canvas: Canvas, room: FRect, icon: str, question: str, how: str) -> None:
    """What a tab will show, while it has nothing to."""
    y = room.centery - 90
    canvas.icon(icon, (room.centerx, y), 64, mix(MUTED, PANEL, 0.45))
    canvas.text(question, (room.centerx, y + 66), 26, bold=True, anchor="center", most=room.width)
    width = Prose(canvas, how, 560, 16).width
    paragraph(canvas, how, room.centerx - width / 2, y + 94, 560, 16, Tone.MUTED)
