"""The creature form's dialog for the mixes that Multiattack allows."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import FRect

from game import limits
from game.client.garage.picking import Picking
from game.client.pages.page import grid
from game.client.pages.parts import list_room
from game.client.ui.canvas import Canvas
from game.client.ui.prose import paragraph
from game.client.ui.screen import Dialog, Host, main_button
from game.client.ui.widgets import button, heading, scrolled
from game.rules.units.stat_block import Routine
from game.words.text import Tone

Mixes = tuple[Routine, ...]

_ACROSS = 4
_HOW = (
    "One action makes the attacks of any one mix. Click an attack to let others take its place, "
    "or untick it to take it out. With no mix, any of its attacks will do."
)


def pruned(mixes: Sequence[Sequence[Sequence[str]]], known: Mapping[str, str]) -> Mixes:
    """With only the attacks that are known, and no place or mix that this leaves empty."""
    kept = ([tuple(each for each in place if each in known) for place in mix] for mix in mixes)
    return tuple(filter(None, (tuple(filter(None, mix)) for mix in kept)))


def renamed(mixes: Mixes, names: Mapping[str, str]) -> Mixes:
    return tuple(tuple(tuple(names.get(each, each) for each in place) for place in mix) for mix in mixes)


class MultiattackForm(Dialog):
    """`names` are those of the attacks and powers, by the tags that the mixes hold."""

    def __init__(
        self, shell: Host, mixes: Mixes, names: Mapping[str, str], change: Callable[[Mixes], object]
    ) -> None:
        super().__init__(shell)
        self._mixes, self._names, self._change = pruned(mixes, names), names, change

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, 860, 520, "Multiattack")
        top = paragraph(canvas, _HOW, room.x, room.y - 4, room.width, 14, Tone.MUTED) + 8
        view = list_room(room, top, room.bottom - 50)
        scrolled(canvas, "mixes", view, partial(self._draw_mixes, canvas, room))
        main_button(canvas, "done", room, "Done", self.close, width=130)

    def on_enter(self) -> None:
        self.close()

    def _draw_mixes(self, canvas: Canvas, room: FRect, y: float) -> float:
        for number, mix in enumerate([*self._mixes, ()][: limits.LIST_LENGTH]):
            heading(canvas, "Or" if number else "It makes", room.x, y + 12, room.width)
            *cells, last = grid((room.x, y + 30, room.width, 36), len(mix) + 1, _ACROSS)
            for place, (tags, cell) in enumerate(zip(mix, cells, strict=True)):
                label, offer = (
                    " or ".join(map(self._names.__getitem__, tags)),
                    partial(self._offer, number, place),
                )
                button(canvas, f"mix:{number}:{place}", cell, label, offer, on=True, size=14)
            add = partial(self._offer, number, len(mix)) if len(mix) < limits.LIST_LENGTH else None
            label = "Add an attack" if mix or not number else "Add another mix"
            button(canvas, f"mix:{number}:add", last, label, add, icon="plus", size=14)
            y = last.bottom + 10
        return y

    def _offer(self, number: int, place: int) -> None:
        """A number or a place past the last is a new one."""
        before = [*self._mixes, ()]
        mix = before[number]

        def fill(tags: Sequence[str]) -> None:
            changed = (*mix[:place], tuple(tags), *mix[place + 1 :])
            self._mixes = pruned([*before[:number], changed, *before[number + 1 :]], self._names)
            self._change(self._mixes)

        pick = partial(Picking, self.shell, "with", "Which attack?", list(self._names.items()))
        self.shell.open(
            pick(mix[place], fill, many=True) if mix[place:] else pick((), lambda tag: fill([tag]))
        )
