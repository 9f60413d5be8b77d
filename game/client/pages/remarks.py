"""Showing what a game goes without: abilities of imported creatures, lost pictures and skipped files."""

from collections.abc import Iterable
from functools import partial

from pygame import FRect

from game.client.pages import parts
from game.client.pages.page import foot_of, top_of
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import Prose
from game.client.ui.screen import Dialog, Host, main_button
from game.client.ui.widgets import Action, heading, scrolled
from game.files import remarks
from game.palette import INK, WOBBLE, mix
from game.rules.state import State
from game.words.imports import some
from game.words.text import Tone, Words, line

_NOTICE = 40


def draw_notes(
    canvas: Canvas, notes: Iterable[str], x: float, y: float, width: float, tone: Tone = Tone.STRONG
) -> float:
    """Lines of `subject: text`, with the subjects picked out. Returns the y below."""
    for note in notes:
        subject, colon, text = note.partition(": ")
        said = line(Words(subject + colon, tone), text) if colon else line(note)
        y = draw_in_view(canvas, Prose(canvas, said, width, 14), x, y) + 4
    return y


def draw_in_view(canvas: Canvas, prose: Prose, x: float, y: float) -> float:
    """A list may hold hundreds of long texts, of which few can be seen. Returns the y below."""
    if canvas.surface.get_clip().colliderect(canvas.pixels((x, y, prose.width, prose.height))):
        prose.draw(canvas, x, y)
    return y + prose.height


def draw_notice(canvas: Canvas, id: str, room: FRect, text: str, link: str, action: Action) -> FRect:
    """A warning along the foot of a room, which a click explains. Returns the room above."""
    rect = foot_of(room, _NOTICE)
    hovered = canvas.spot(Spot(id, rect, action))
    canvas.box(rect, mix(INK, WOBBLE, 0.2 if hovered else 0.1), WOBBLE)
    canvas.icon("warning", (rect.x + 22, rect.centery), 20, WOBBLE)
    more = canvas.text(link, (rect.right - 14, rect.centery - 1), bold=True, anchor="midright")
    canvas.text(text, (rect.x + 42, rect.centery - 1), 15, WOBBLE, most=more.x - rect.x - 56)
    return top_of(room, room.height - _NOTICE - 12)


def draw_left_out(canvas: Canvas, shell: Host, room: FRect, state: State) -> FRect:
    """A notice if any creature has abilities that are not played. Returns the room that is left."""
    names = [name for name, creature in state.creatures.items() if creature.stats.left_out]
    if not names:
        return room
    text = f"Some abilities are not played: those left out of {some(names)}"
    return draw_notice(canvas, "left-out", room, text, "Show which", partial(show_remarks, shell, state))


def show_remarks(shell: Host, state: State) -> bool:
    """Over the screen that has just opened a scenario. Says whether there was anything to show."""
    lost, left_out = remarks.lost_pictures(state.units), remarks.left_out(state)
    sections = {"Pictures": tuple(lost)} if lost else {}
    if sections := sections | {f"From {names}": notes for names, notes in left_out.items()}:
        shell.open(Remarks(shell, sections))
    return bool(sections)


class Remarks(Dialog):
    def __init__(self, shell: Host, sections: dict[str, tuple[str, ...]]) -> None:
        super().__init__(shell)
        self.sections = sections
        shell.canvas.memory.scrolls.pop("remarks", None)

    def draw(self, canvas: Canvas) -> None:
        wanted = sum(40 + sum(23 + 19 * (len(n) // 95) for n in notes) for notes in self.sections.values())
        room = self.frame(canvas, 820, min(canvas.rect.height - 60, wanted + 160), "What was left out")
        view = parts.list_room(room, room.y - 8, room.bottom - 50)
        scrolled(canvas, "remarks", view, partial(self._draw_sections, canvas, room))
        main_button(canvas, "answer:OK", room, "OK", self.close)

    def on_enter(self) -> None:
        self.close()

    def _draw_sections(self, canvas: Canvas, room: FRect, y: float) -> float:
        for title, notes in self.sections.items():
            heading(canvas, title, room.x, y + 16, room.width)
            y = draw_notes(canvas, notes, room.x, y + 34, room.width, Tone.WARNING) + 6
        return y
