"""The labels beside machines and creatures."""

from collections.abc import Iterator

from pygame import FRect

from game.client.board import marks, placing
from game.client.board.placing import Placer
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas
from game.client.ui.widgets import meter
from game.paint import shapes, unit_art
from game.paint.liveries import Liveries
from game.palette import BANDS, INK, MUTED, SKID, WOBBLE, Colour
from game.rules.units.stats import Condition
from game.view.scene import MachineToken, Token

_CROWD = 14
"""With more units in view than this, creatures are named only when acting or pointed at."""
_FACE = 22


class Labels:
    def __init__(self, numbers_creatures: bool = False) -> None:
        """A machine's gives any known hit points. With `numbers_creatures`, so does a creature's."""
        self._numbers_creatures = numbers_creatures
        self.rects: dict[str, FRect] = {}
        """Where each label was last drawn."""
        self._machines: dict[str, tuple[object, _Label]] = {}
        """Each label, with what it was made from."""

    def draw(
        self, canvas: Canvas, viewport: Viewport, placer: Placer, rects: dict[str, FRect], hovered: str | None
    ) -> None:
        """`rects` are the tokens'."""
        scene, square = viewport.stage.shown, viewport.camera.square
        actor, ride = (scene.actor.name, scene.actor.aboard) if scene.actor else (None, None)
        shown = {name: rect for name, rect in reversed(rects.items()) if placer.shows(rect.center)}
        crowded, self.rects = len(shown) > _CROWD, {}
        for name, rect in shown.items():
            token, place = scene.tokens[name], None
            if isinstance(token, MachineToken):
                source = viewport.liveries, token, name == ride, square >= 13
                made_from, label = self._machines.get(name, (None, None))
                if label is None or (made_from != (source, canvas.scale) and not canvas.puts_off()):
                    with canvas.spending():
                        label = _Label(canvas, *source)
                    self._machines[name] = (source, canvas.scale), label
                place = label.draw(canvas, placer, rect, crowded)
            elif name in (hovered, actor) or (token.is_up and square >= 17 and not crowded):
                place = self._draw_name(canvas, placer, token, rect, viewport.colour(token))
            if place:
                self.rects[name] = place

    def _draw_name(
        self, canvas: Canvas, placer: Placer, token: Token, rect: FRect, colour: Colour
    ) -> FRect | None:
        hp = str(token.health) if token.health and self._numbers_creatures else ""
        width = min(130, canvas.width(token.name, 14, True)) + 14 + (canvas.width(hp, 14) + 6 if hp else 0)
        if plate := placer.beside(rect, (width, 21), gaps=(4,)):
            canvas.box(plate, INK, radius=5, opacity=0.9)
            canvas.text(token.name, (plate.x + 7, plate.centery), 14, colour, bold=True, most=131)
            canvas.text(hp, (plate.right - 7, plate.centery), 14, MUTED, anchor="midright")
        return plate


def _badges(machine: MachineToken) -> Iterator[tuple[str, Colour]]:
    yield from ((unit_art.icon_for(each, "warning"), WOBBLE) for each in machine.conditions)
    yield from [("wreck-point", SKID)] * machine.wreck_points
    if machine.is_overloaded:
        yield "overloaded", WOBBLE
    if machine.band:
        yield f"chevron-{machine.band:d}", BANDS[machine.band]


class _Label:
    """A machine's name, hit points, crew and conditions."""

    def __init__(
        self, canvas: Canvas, liveries: Liveries, machine: MachineToken, acting: bool, close: bool
    ) -> None:
        self.liveries, self.machine, self.acting = liveries, machine, acting
        self.colour = liveries.colour(machine.side)
        self.badges, self.riders = (tuple(_badges(machine)), machine.riders[:6]) if close else ((), ())
        self.hp = str(machine.health or "")
        self._row, margin = (38, 46) if self.hp else (28, 36)
        row = len(self.riders) * (_FACE + 2) + len(self.badges) * 20
        width = max(
            row + 18, min(140, canvas.width(machine.name, 15, True)) + canvas.width(self.hp, 14) + margin
        )
        self.size = round(width), self._row + 4 + (_FACE + 2 if row else 0)
        ahead = marks.heading(machine.facing)
        sides = sorted(
            (placing.ABOVE, placing.BELOW, placing.LEFT, placing.RIGHT),
            key=lambda side: side.dot(ahead) > 0.1,
        )
        self._sides = [*sides, *placing.OFF_CENTRE, *placing.CORNERS]

    def draw(self, canvas: Canvas, placer: Placer, token: FRect, crowded: bool) -> FRect | None:
        sides, gaps = (self._sides[:4], (9,)) if crowded and not self.acting else (self._sides, (9, 34, 70))
        # At the screen's edge it slides inwards, which keeps it nearer than a corner would.
        slid = token.clamp(placer.screen.inflate(token.width - self.size[0] - 8, 0))
        rect = (
            None
            if slid.x == token.x
            else placer.beside(slid, self.size, (placing.ABOVE, placing.BELOW), (9,))
        )
        if rect := rect or placer.beside(token, self.size, sides, gaps):
            canvas.layer(f"label:{self.machine.name}", rect, self, self._paint, patient=True)
            # Its tail may point at any part of the machine that it lies alongside.
            middle = token.inflate(-token.width / 2, -token.height / 2)
            towards = placing.nearest(middle, placing.nearest(rect.inflate(-24, -24), token.center))
            if not marks.pointer(canvas, rect, towards, self.colour if self.acting else INK):
                start = placing.nearest(rect.inflate(-4, -4), token.center)
                canvas.line(start, placing.nearest(token, start), self.colour, 1.5)
        return rect

    def _paint(self, canvas: Canvas) -> None:
        machine, colour, right = self.machine, self.colour, self.size[0] - 9
        canvas.box(canvas.rect, INK, colour if self.acting else None, line=2, opacity=0.95)
        canvas.icon(self.liveries.shape(machine.side), (15, 15), 12, colour)
        canvas.text(machine.name, (26, 15), 15, bold=True, most=141)
        canvas.text(self.hp, (right, 15), 14, MUTED, anchor="midright")
        if machine.health:
            meter(canvas, (9, 28, right - 9, 6), *machine.health, colour)
        for number, rider in enumerate(self.riders):
            at = 9 + _FACE / 2 + number * (_FACE + 2), self._row + _FACE / 2
            face = unit_art.portrait(rider, self.liveries.colour(rider.side), canvas.px(_FACE))
            upright = rider.is_up and Condition.PRONE not in rider.conditions
            canvas.image(face if upright else shapes.faded(face, 80), at)
            if not upright:
                canvas.icon("prone" if rider.is_up else "down", at, 16)
        for number, (icon, ink) in enumerate(self.badges):
            canvas.icon(icon, (right - 9 - 20 * number, self._row + _FACE / 2), 17, ink)
