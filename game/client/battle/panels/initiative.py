"""The round, and the creatures in the order of their turns."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from pygame import FRect

from game.client.board import marks
from game.client.ui import typesetting
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.widgets import button
from game.paint import shapes, unit_art
from game.paint.liveries import Liveries
from game.palette import HEADING, INK, MUTED, RAISED, RULE, TEXT, mix
from game.view.scene import CreatureToken, Scene

HEIGHT = 62
_ROUND, _NARROW, _PAGER = 92, 48, 40
_WIDE, _WIDEST = 150, 210
_PAGED, _PAGED_IN = "initiative", "initiative:turn"
"""Scrolls: the first place on show, named as the layer is so that it repaints, and whose turn it was."""


def width(scene: Scene, most: float) -> float:
    return min(most, _ROUND + 14 + sum(map(_named_width, scene.order or [""])))


@lru_cache(maxsize=1024)
def _named_width(name: str) -> int:
    """That of a chip with room for a name."""
    return max(_WIDE, min(_WIDEST, 82 + typesetting.width(name, 15, True)))


@dataclass(frozen=True, slots=True)
class InitiativePanel:
    scene: Scene
    liveries: Liveries
    is_yours: bool
    """Whether the turn is this seat's. It may be nobody's, as while a lesson speaks."""
    inspect: Callable[[str], object]

    def paint(self, canvas: Canvas) -> None:
        """Where there is not room for every name, those furthest from their turns shrink to portraits."""
        scene = self.scene
        canvas.panel(canvas.rect)
        canvas.text("ROUND", (48, 19), 14, HEADING, bold=True, anchor="center")
        limit = f"/{scene.round_limit}" if scene.round_limit else ""
        x = 48 - (canvas.width(str(scene.round), 24, True) + canvas.width(limit, 14)) / 2
        x = canvas.text(str(scene.round), (x, 40), 24, bold=True).right
        canvas.text(limit, (x + 1, 44), 14, MUTED)
        canvas.fill((_ROUND - 2, 12, 1, HEIGHT - 24), RULE)
        if scene.order:
            self._paint_order(canvas)

    def _paint_order(self, canvas: Canvas) -> None:
        """An order too long even for portraits is shown a page at a time, from just before whoever acts."""
        scene, order, scrolls = self.scene, self.scene.order, canvas.memory.scrolls
        now = order.index(scene.actor.name) if scene.actor and scene.actor.name in order else 0
        # The panel is a whole number of pixels, which may be a little less than was asked for.
        x, room = _ROUND + 4.0, canvas.rect.width + 1 - _ROUND - 14
        named = _named_width(order[now])
        is_paged = named + (len(order) - 1) * _NARROW > room
        room -= 2 * _PAGER if is_paged else 0
        count = min(len(order), 1 + int((room - named) // _NARROW))
        if scrolls.get(_PAGED_IN) != now:
            scrolls[_PAGED_IN] = now
            scrolls.pop(_PAGED, None)
        first = max(0, min(int(scrolls.get(_PAGED, now - 2)), len(order) - count))
        shown = range(first, first + count)

        def pager(way: str, x: float, hidden: int, to: int) -> None:
            rect, tip = FRect(x, 7, _PAGER - 3, HEIGHT - 14), f"{hidden} {way} in the order"
            turn = partial(scrolls.update, {_PAGED: to}) if hidden else None
            button(canvas, f"order-page:{way}", rect, action=turn, tip=tip)
            ink = TEXT if hidden else RULE
            marks.chevrons(
                canvas, (rect.centerx, rect.y + 15), 90 if to > first else 270, 12, ink, keyline=False
            )
            canvas.text(str(hidden), (rect.centerx, rect.y + 34), 14, ink, anchor="center")

        if is_paged:
            pager("earlier", x, first, first - count)
            pager("later", x + _PAGER + room, len(order) - shown.stop, shown.stop)
            x += _PAGER
        widths, spare = dict.fromkeys(shown, _NARROW), room - count * _NARROW
        # A change of initiative can leave someone who has acted behind whoever is acting.
        done = set(order) - {order[now], *scene.to_come}
        for place in sorted(shown, key=lambda place: (place != now, order[place] in done, place)):
            if spare < _WIDE - _NARROW:
                break
            widths[place] = min(_named_width(order[place]), _NARROW + int(spare))
            spare -= widths[place] - _NARROW
        for place, across in widths.items():
            rect = FRect(x, 7, across - 3, HEIGHT - 14)
            self._chip(canvas, rect, scene.creature(order[place]), order[place] in done)
            x = rect.right + 3

    def _role(self, creature: CreatureToken, acting: bool) -> str:
        if acting and self.is_yours:
            return "Your turn"
        if acting and creature.is_the_computers:
            return "Computer"
        return (creature.aboard or "On foot") if creature.is_up else "Down"

    def _chip(self, canvas: Canvas, rect: FRect, creature: CreatureToken, has_acted: bool) -> None:
        name, colour = creature.name, self.liveries.colour(creature.side)
        acting = creature is self.scene.actor and not self.scene.outcome
        where = f"{creature.aboard}, {creature.place}" if creature.aboard else "On foot"
        hp = f", HP {creature.health}" if creature.health else ""
        tip = f"{name}: initiative {creature.initiative}{hp}. {where}."
        hovered = canvas.spot(Spot(f"order:{name}", rect, partial(self.inspect, name), tip, name))
        if acting or hovered:
            canvas.box(rect, colour if acting else mix(RAISED, TEXT, 0.08), radius=5)
        face = unit_art.portrait(creature, colour, canvas.px(38))
        middle = rect.x + 23, rect.centery
        canvas.image(shapes.faded(face, 120) if has_acted or not creature.is_up else face, middle)
        if not creature.is_up:
            canvas.icon("down", middle, 22)
        for size, ink in ((15, INK), (11, colour)):
            canvas.icon(self.liveries.shape(creature.side), (rect.x + 39, rect.bottom - 8), size, ink)
        if creature.is_the_computers:
            canvas.box((rect.x + 1, rect.y + 1, 17, 17), INK, radius=4)
            canvas.icon("computer", (rect.x + 9.5, rect.y + 9.5), 14)
        if rect.width < _NARROW:
            return
        ink = INK if acting else MUTED if has_acted or not creature.is_up else TEXT
        x = canvas.text(
            creature.name, (rect.x + 49, rect.y + 14), 15, ink, bold=True, most=rect.width - 74
        ).right
        canvas.text(str(creature.initiative), (x + 4, rect.y + 14), 14, INK if acting else MUTED)
        at, ink = (rect.x + 49, rect.y + 34), INK if acting else MUTED
        canvas.text(self._role(creature, acting), at, 14, ink, bold=acting, most=rect.width - 52)
