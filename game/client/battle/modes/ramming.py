"""Ramming: along the lane, or by the best lines to an enemy that is pointed at."""

from functools import cache, partial
from itertools import pairwise
from math import dist

from pygame import FRect, Vector2

from game.client.battle.modes.driving import LaneMode, ram_handle
from game.client.battle.modes.mode import ModeContext, round_nearest_enemy
from game.client.board import marks, placing
from game.client.board.placing import Placer
from game.client.board.tokens import ghost
from game.client.ui.canvas import Canvas
from game.match.match import Choice, Weighing
from game.palette import MUTED, TEXT, WOBBLE
from game.view.ramming import RamLineOffer
from game.words.refusals import Notice


class RamMode(LaneMode):
    name = "ram"

    def __init__(self, context: ModeContext) -> None:
        lane, verb = (
            context.prompt.ram_lane(context.pay),
            "ram" if context.prompt.drives_a_rig else "run down",
        )
        hint = f"Click in the red lane to {verb} what is ahead, or point at an enemy. Esc calls it off."
        if lane.contact is None:
            hint = f"There is nothing ahead to {verb}. Point at an enemy for the best lines to it."
        self._usual_hint = Notice(hint)
        self._offers = cache(context.prompt.ram_lines)
        self.target: str | None = None
        self.lines: list[RamLineOffer] = []
        """Those to the target, the chosen one first."""
        super().__init__(context, lane, lane.contact or lane.last, self._usual_hint)
        self.move_to(self.least)

    @property
    def field(self) -> FRect:
        return super().field.union(round_nearest_enemy(self.scene) or super().field)

    def point(self, pointer: Vector2) -> None:
        token = self.viewport.token_at(pointer)
        token = token if token and self.prompt.knows_of(token.name) else None
        self._aim_at(None)
        super().point(pointer)
        if token and token.name != self.machine.name and not (self.pointed and self.lane.contact):
            self._aim_at(token.name)
            self.pointed = bool(self.lines)

    def cycle(self) -> bool:
        """The next line, and after a target's last the next enemy's."""
        own = self.machine.side
        names = [each.name for each, _ in self.scene.gaps if not each.aboard and each.side not in (own, None)]
        if self.target and self.lines[1:] and self.lines[1] != self._offers(self.target).lines[0]:
            self._choose(self.lines[1:] + self.lines[:1])
        elif self.pointed and self.target:
            self._aim_at(self.target)
        elif names:
            self._aim_at(names[(names.index(self.target) + 1) % len(names) if self.target in names else 0])
            self.pointed = False
        return bool(names)

    def why_not(self, pointer: Vector2) -> Notice:
        return self.hint or self._usual_hint

    def weighing(self, choice: Choice) -> Weighing:
        return Weighing(self.pay, True, 0 if self.target else self.step, 0)

    def move_to(self, step: int) -> None:
        super().move_to(step)
        self.target, self.lines, self.hint = None, [], self._usual_hint
        self.choice = self.stop.choice if self.lane.contact else ()
        self.anchor = FRect(self.stop.at, (self.lane.span,) * 2).inflate(2, 2) if self.choice else None

    def draw_under(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        if not self.lines:
            self.picture.draw(canvas, placer, self.step if self.choice else 0, self.ringed, ram=True)
        for line in reversed(self.lines):
            for start, end in pairwise(self._points(line)):
                if line is self.lines[0]:
                    canvas.line(start, end, TEXT, 4)
                    placer.take_line(start, end)
                else:
                    canvas.dashes(start, end, TEXT, 2)

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        if self.lines:
            chosen, span = self.lines[0], self.lane.span
            (x, y), (dx, dy) = chosen.path[-1], chosen.facing.step
            rect = placer.take(self.camera.rect((x - dx, y - dy, span, span)))
            ghost(canvas, self.viewport, self.machine, rect, chosen.facing.degrees)
        elif self.choice:
            self._draw_ghost(canvas, placer, 0)
            label, ram = f"{self.prompt.ram_name}!", partial(self.act, self.choice)
            ram_handle(canvas, placer, self.picture, self.least - 1, label, ram, self.choice, confirms=True)

    def label(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        if self.target is None:
            super().label(canvas, placer, hovered)
        elif not self.lines:
            box = self.camera.rect(self.scene.tokens[self.target].box)
            marks.plate(
                canvas, placer, box.inflate(20, 20), self._offers(self.target).sign, colour=WOBBLE, icon="ram"
            )
        for line in self.lines:
            start, end = max(pairwise(self._points(line)), key=lambda leg: dist(*leg))
            colour = TEXT if line is self.lines[0] else MUTED
            for share in (0.5, 0.8, 0.2):
                anchor = placing.spot_rect(start.lerp(end, share), 30)
                if marks.plate(canvas, placer, anchor, line.title, line.detail, colour=colour, icon="ram"):
                    break

    def _aim_at(self, name: str | None) -> None:
        self.move_to(self.step)
        if name:
            offer, self.target = self._offers(name), name
            more = " Tab shows one with more dice." if offer.lines[1:] else ""
            self.hint = offer.why_not or Notice(f"Click {name} to drive this line into it.{more}")
            self._choose(list(offer.lines))

    def _choose(self, lines: list[RamLineOffer]) -> None:
        self.lines, self.choice = lines, lines[0].choice if lines else ()
        self.anchor = (
            FRect(self.scene.tokens[self.target].box).inflate(2, 2) if self.target and lines else None
        )

    def _points(self, line: RamLineOffer) -> list[Vector2]:
        return [self.camera.to_screen(Vector2(at) + Vector2(self.lane.span / 2)) for at in line.path]
