"""The labels beside machines and creatures."""

from collections.abc import Container

from pygame import FRect

from game.client.battle.view import View
from game.client.board import marks, placing
from game.client.board.placing import Placer
from game.client.board.stage import Stage
from game.client.ui.canvas import Canvas
from game.client.ui.widgets import meter
from game.paint import shapes, unit_art
from game.palette import BANDS, INK, MUTED, SKID, WOBBLE
from game.rules.state import State
from game.rules.units.stats import Condition
from game.rules.units.unit import Machine

_CROWD = 14
"""With more units in view than this, creatures are named only when acting or pointed at."""
_FACE = 22


class Labels:
    def __init__(self, open_sides: Container[str | None] | None = None) -> None:
        """With `open_sides`, hit points are given for those sides alone, and for their creatures too."""
        self._open_sides = open_sides
        self.rects: dict[str, FRect] = {}
        """Where each label was last drawn."""
        self._machines: dict[str, tuple[object, _Label]] = {}
        """Each label, with what it was made for."""

    def draw(
        self,
        canvas: Canvas,
        view: View,
        stage: Stage,
        placer: Placer,
        tokens: dict[str, FRect],
        hovered: str | None,
    ) -> None:
        state, square = stage.shown, view.camera.square
        wanted = stage.version, square >= 13, canvas.scale
        shown = {name: rect for name, rect in reversed(tokens.items()) if placer.shows(rect.center)}
        crowded, self.rects = len(shown) > _CROWD, {}
        for name, rect in shown.items():
            if machine := state.machines.get(name):
                made_for, label = self._machines.get(name, (None, None))
                if label is None or (made_for != wanted and not canvas.puts_off()):
                    told = self._open_sides is None or machine.side in self._open_sides
                    with canvas.spending():
                        label = _Label(canvas, view, state, machine, square >= 13, told)
                    self._machines[name] = wanted, label
                if place := label.draw(canvas, placer, rect, crowded):
                    self.rects[name] = place
            elif name in (hovered, state.turn.creature) or (
                state.creatures[name].hp and square >= 17 and not crowded
            ):
                creature = state.creatures[name]
                hp = f"{creature.hp}/{creature.max_hp}" if creature.side in (self._open_sides or ()) else ""
                width = min(130, canvas.width(name, 14, True)) + 14 + (canvas.width(hp, 14) + 6 if hp else 0)
                if plate := placer.beside(rect, (width, 21), gaps=(4,)):
                    self.rects[name] = plate
                    canvas.box(plate, INK, radius=5, opacity=0.9)
                    colour = view.colour(creature)
                    canvas.text(name, (plate.x + 7, plate.centery), 14, colour, bold=True, most=131)
                    canvas.text(hp, (plate.right - 7, plate.centery), 14, MUTED, anchor="midright")


class _Label:
    """A machine's name, hit points, crew and conditions."""

    def __init__(
        self, canvas: Canvas, view: View, state: State, machine: Machine, close: bool, told: bool
    ) -> None:
        self.view, self.machine, self.colour = view, machine, view.colour(machine)
        self.acting = state.actor is not None and state.actor.aboard == machine.name
        badges = [(unit_art.icon_for(each, "warning"), WOBBLE) for each in state.conditions(machine)]
        badges += [("wreck-point", SKID)] * (0 if machine.is_destroyed else machine.wreck_points)
        badges += [("overloaded", WOBBLE)] * state.is_overloaded(machine)
        badges += [(f"chevron-{machine.band:d}", BANDS[machine.band])] * bool(machine.band)
        self.badges, self.riders = (badges, state.riders(machine)[:6]) if close else ([], [])
        self.hp = f"{machine.hp}/{machine.max_hp}" if told else ""
        self._row = 38 if told else 28
        row = len(self.riders) * (_FACE + 2) + len(self.badges) * 20
        width = max(
            row + 18,
            min(140, canvas.width(machine.name, 15, True)) + canvas.width(self.hp, 14) + 36 + 10 * told,
        )
        self.size = round(width), self._row + 4 + (_FACE + 2 if row else 0)
        looks = tuple((rider.name, rider.side, rider.hp > 0, rider.conditions) for rider in self.riders)
        self._key = machine.side, self.hp, self.acting, looks, tuple(self.badges)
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
            canvas.layer(f"label:{self.machine.name}", rect, self._key, self._paint, patient=True)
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
        canvas.icon(self.view.liveries.shape(machine.side), (15, 15), 12, colour)
        canvas.text(machine.name, (26, 15), 15, bold=True, most=141)
        canvas.text(self.hp, (right, 15), 14, MUTED, anchor="midright")
        if self.hp:
            meter(canvas, (9, 28, right - 9, 6), machine.hp, machine.max_hp, colour)
        for number, rider in enumerate(self.riders):
            at = 9 + _FACE / 2 + number * (_FACE + 2), self._row + _FACE / 2
            face = unit_art.portrait(rider, self.view.colour(rider), canvas.px(_FACE))
            upright = rider.hp and Condition.PRONE not in rider.conditions
            canvas.image(face if upright else shapes.faded(face, 80), at)
            if not upright:
                canvas.icon("prone" if rider.hp else "down", at, 16)
        for number, (icon, ink) in enumerate(self.badges):
            canvas.icon(icon, (right - 9 - 20 * number, self._row + _FACE / 2), 17, ink)
