"""The round, and the creatures in the order of their turns."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.client.board.pips import draw_pips
from game.client.ui import typesetting
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.widgets import button, draw_owned
from game.paint import shapes, unit_art
from game.paint.liveries import Liveries
from game.palette import HEADING, INK, MUTED, RAISED, TEXT, mix
from game.view.scene import CreatureToken, Scene

HEIGHT = 44
_ROUND, _FACE, _PAGER = 128, 39, 44
_WIDEST = 250
_PAGED, _PAGED_IN = "initiative", "initiative:turn"
"""Scrolls: the first place on show, named as the layer is so that it repaints, and whose turn it was."""


def width(scene: Scene, most: float) -> float:
    return min(most, _ROUND + 12 + _acting_width(scene) + _FACE * max(0, len(scene.order) - 1))


def _acting_width(scene: Scene) -> int:
    """That of the one chip with a name, which has room for the longest role."""
    name = scene.actor.name if scene.actor else ""
    return min(_WIDEST, _FACE + 18 + typesetting.width(f"{name}: computer", 15, True))


@dataclass(frozen=True, slots=True)
class InitiativePanel:
    scene: Scene
    liveries: Liveries
    is_yours: bool
    """Whether the turn is this seat's. It may be nobody's, as while a lesson speaks."""
    inspect: Callable[[str], object]

    def paint(self, canvas: Canvas) -> None:
        scene, middle = self.scene, HEIGHT / 2
        canvas.panel(canvas.rect)
        x = canvas.text("ROUND", (13, middle), 14, HEADING, bold=True).right + 6
        limit = f"/{scene.round_limit}" if scene.round_limit else ""
        size = 22 if canvas.width(f"{scene.round}{limit}", 18) < _ROUND - x - 6 else 14
        x = canvas.text(str(scene.round), (x, middle - 1), size, bold=True).right
        canvas.text(limit, (x + 1, middle + 1), 14, MUTED, most=_ROUND - x)
        if scene.order:
            self._paint_order(canvas)

    def _paint_order(self, canvas: Canvas) -> None:
        """An order too long even for portraits is shown a page at a time, from just before whoever acts."""
        scene, order, scrolls = self.scene, self.scene.order, canvas.memory.scrolls
        now = order.index(scene.actor.name) if scene.actor and scene.actor.name in order else 0
        # The panel is a whole number of pixels, which may be a little less than was asked for.
        x, room = _ROUND + 4.0, canvas.rect.width + 1 - _ROUND - 12
        named = _acting_width(scene)
        is_paged = named + (len(order) - 1) * _FACE > room
        room -= 2 * _PAGER if is_paged else 0
        count = min(len(order), 1 + int((room - named) // _FACE))
        if scrolls.get(_PAGED_IN) != now:
            scrolls[_PAGED_IN] = now
            scrolls.pop(_PAGED, None)
        first = max(0, min(int(scrolls.get(_PAGED, now - 2)), len(order) - count))
        shown = range(first, first + count)

        def pager(way: str, x: float, hidden: int, to: int) -> None:
            turn = partial(scrolls.update, {_PAGED: to}) if hidden else None
            label = f"+{hidden}" if hidden else ""
            rect, tip = FRect(x, 6, _PAGER - 3, HEIGHT - 12), f"{hidden} {way} in the order"
            button(canvas, f"order-page:{way}", rect, action=turn, tip=tip)
            canvas.text(label, rect.center, 14, bold=True, anchor="center")

        if is_paged:
            pager("earlier", x, first, first - count)
            pager("later", x + _PAGER + room, len(order) - shown.stop, shown.stop)
            x += _PAGER
        # A change of initiative can leave someone who has acted behind whoever is acting.
        done = set(order) - {order[now], *scene.to_come}
        for place in shown:
            rect = FRect(x, 4, (named if place == now else _FACE) - 3, HEIGHT - 8)
            self._chip(canvas, rect, scene.creature(order[place]), order[place] in done)
            x = rect.right + 3

    def _chip(self, canvas: Canvas, rect: FRect, creature: CreatureToken, has_acted: bool) -> None:
        name, colour = creature.name, self.liveries.colour(creature.side)
        acting = creature is self.scene.actor and not self.scene.outcome
        where = f"{creature.aboard}, {creature.place}" if creature.aboard else "On foot"
        hp = f", HP {creature.health}" if creature.health else ""
        tip = f"{name}: initiative {creature.initiative}{hp}. " + ". ".join([where, *creature.states]) + "."
        hovered = canvas.spot(Spot(f"order:{name}", rect, partial(self.inspect, name), tip, name))
        if acting or hovered:
            canvas.box(rect, colour if acting else mix(RAISED, TEXT, 0.08), radius=5)
        face, middle = unit_art.portrait(creature, colour, canvas.px(31)), (rect.x + 18, rect.centery)
        is_dim = has_acted or creature.is_hidden or not creature.is_up
        canvas.image(shapes.faded(face, 70 if creature.is_hidden else 120) if is_dim else face, middle)
        if creature.is_hidden and creature.is_up:
            canvas.icon("eye", middle, 18, INK if acting else TEXT)
        if not creature.is_up:
            canvas.icon(creature.fallen_icon, middle, 20)
        draw_pips(canvas, creature.pips[:2], FRect(rect.x - 4, rect.bottom - 30, 30, 30))
        for size, ink in ((13, INK), (9, colour)):
            canvas.icon(self.liveries.shape(creature.side), (rect.x + 31, rect.bottom - 6), size, ink)
        if creature.is_the_computers:
            canvas.box((rect.x, rect.y, 14, 14), INK, radius=4)
            canvas.icon("computer", (rect.x + 7, rect.y + 7), 12)
        if rect.width > _FACE:
            role = ": your turn" if self.is_yours else ": computer" if creature.is_the_computers else ""
            at, ink = (rect.x + _FACE + 3, rect.centery - 1), INK if acting else TEXT
            draw_owned(canvas, name, role if acting else "", at, 15, ink, rect.width - _FACE - 6)
