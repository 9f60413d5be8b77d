"""The banner with which the menu offers the school, until the basics are learnt or it is declined."""

from functools import cache

from pygame import FRect

from game.client.ui.canvas import Canvas
from game.client.ui.widgets import Action, button
from game.files.progress import Progress
from game.palette import ACCENT, INK, MUTED, mix
from game.school.syllabus import BASICS, basics

HEIGHT = 78

_basics = cache(basics)


def draw_invitation(canvas: Canvas, room: FRect, progress: Progress, accept: Action) -> float:
    """Draw at the top of some room, if there is call for it, and return the height taken."""
    done = len(_basics() & progress.finished)
    if not progress.invite or done == BASICS:
        return 0

    def decline() -> None:
        progress.invite = False
        progress.write()

    rect = FRect(room.topleft, (room.width, HEIGHT))
    canvas.panel(rect)
    canvas.box(rect.inflate(-2, -2), mix(INK, ACCENT, 0.24), ACCENT, line=2, radius=14, cut=True)
    canvas.icon("helm", (rect.x + 42, rect.centery), 42, ACCENT)
    title = "New to rigs? Learn to drive in 15 minutes"
    if done:
        title = f"Driving school: {done} of {BASICS} done"
    canvas.text(title, (rect.x + 78, rect.y + 27), 20, bold=True, most=rect.width - 400)
    note = "Short lessons on the real board. There is nothing to read first."
    canvas.text(note, (rect.x + 78, rect.y + 52), 15, MUTED, most=rect.width - 400)
    label, y = "Go on" if done else "Start learning", rect.centery - 22
    button(canvas, "invite:accept", (rect.right - 306, y, 180, 44), label, accept, primary=True, size=16)
    tip = "The school stays on the menu."
    button(canvas, "invite:decline", (rect.right - 118, y, 100, 44), "Not now", decline, tip=tip)
    return HEIGHT + 14
