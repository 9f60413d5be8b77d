"""Driving by pointing: a ghost in the lane, with turn handles beside it."""

from collections.abc import Callable
from functools import cache, lru_cache, partial

import pygame
from pygame import FRect, Vector2

from game.client.battle.modes.lane import RAM, LanePicture
from game.client.battle.modes.mode import Mode, ModeContext
from game.client.board import marks, placing
from game.client.board.placing import Placer
from game.client.board.tokens import ghost
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.keyboard import cap
from game.client.ui.widgets import DIM, button, button_width
from game.match.match import Choice, Weighing
from game.paint import art
from game.palette import ACCENT, INK, MUTED, RAISED, TEXT, Colour, mix
from game.rules.commands import Steer
from game.rules.units.unit import Band
from game.view.lanes import LaneOffer, Stop
from game.words.refusals import Notice

TURN_KEYS = {pygame.K_a: -90, pygame.K_q: -45, pygame.K_e: 45, pygame.K_d: 90}
_HANDLE = 46
_SLACK = 6
"""How far outside the lane the pointer still counts as in it."""


class LaneMode(Mode):
    """A ghost that follows the pointer along a lane, and holds still when the pointer leaves it."""

    def __init__(self, context: ModeContext, lane: LaneOffer, least: int, hint: Notice) -> None:
        super().__init__(context, hint)
        self.lane, self.machine, self.pay = lane, self.scene.machine(lane.machine), context.pay
        self.picture = LanePicture(self.camera, lane)
        self.least = self.step = least
        self.overshot = False
        self._settled: tuple[float, float] | None = None

    @property
    def stop(self) -> Stop:
        """The ghost's."""
        return self.lane.stops[self.step]

    @property
    def field(self) -> FRect:
        return FRect(self.lane.stops[-1].at, (self.lane.span,) * 2).inflate(2, 2)

    def weighing(self, choice: Choice) -> Weighing:
        return Weighing(self.pay, self.name == "ram", self.step, _turn_of(choice))

    def point(self, pointer: Vector2) -> None:
        along, across = self.picture.locate(pointer)
        self.pointed = abs(across) <= self.picture.half_width + _SLACK and along > -self.picture.span
        if self.pointed and not self._is_leaving(along, across):
            self._settled = along, across
            self.overshot = along > self.lane.last + 0.5
            self.move_to(round(along))

    def key(self, event: pygame.Event) -> bool:
        if event.key not in (pygame.K_w, pygame.K_s):
            return False
        way = 1 if event.key == pygame.K_w else -1
        bands, steps = [stop.band for stop in self.lane.stops], list(range(self.lane.last + 1))
        if event.mod & pygame.KMOD_SHIFT:
            steps = [n for n in steps if n in (0, self.lane.last) or bands[n + 1] != bands[n]]
        further = [n for n in steps if (n - self.step) * way > 0]
        self.overshot = way > 0 and not further
        self.move_to(min(further, key=lambda n: abs(n - self.step), default=self.step))
        return True

    def move_to(self, step: int) -> None:
        self.step = min(self.lane.last, max(self.least, step))

    def label(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        self.picture.label(canvas, placer)

    def _is_leaving(self, along: float, across: float) -> bool:
        """Whether the pointer is heading out of the lane from where it set the ghost, as if for a handle."""
        if self._settled is None:
            return False
        was_along, was_across = self._settled
        outwards = abs(across) - (abs(was_across) if across * was_across > 0 else 0)
        if round(along) == self.step and outwards < 3:
            return False
        return abs(along - was_along) * self.picture.stride <= outwards * 1.2

    def _draw_ghost(self, canvas: Canvas, placer: Placer, degrees: int) -> None:
        rect = placer.take(self.camera.rect((*self.stop.at, self.lane.span, self.lane.span)))
        ghost(canvas, self.viewport, self.machine, rect, self.lane.facing.turned(degrees).degrees)

    def _draw_feet(self, canvas: Canvas, placer: Placer) -> None:
        text = "Finish!" if self.stop.is_finish else f"{self.stop.feet} ft"
        size = canvas.width(text, 15, True) + 16, 25
        sides = [*self.picture.sides, *placing.CORNERS]
        if rect := placer.beside(self.picture.footprint(self.step), size, sides, (3, 20, 50)):
            marks.pill(canvas, rect, text, self.picture.colour(self.stop))


class DriveMode(LaneMode):
    name = "drive"

    def __init__(self, context: ModeContext, arm_ram: Callable[[], object]) -> None:
        lane = context.prompt.lane(context.pay)
        if lane.end and not lane.last:
            self._usual_hint = lane.end
        elif any(stop.may_turn for stop in lane.stops):
            self._usual_hint = Notice("Click in the lane to drive, or on a 45° or 90° handle to turn.")
        else:
            self._usual_hint = Notice("Point along the lane and click to drive on.")
        super().__init__(context, lane, 0, self._usual_hint)
        self.places = [stop.at for stop in lane.stops if not stop.is_finish]
        self.degrees = 0
        """The turn picked by key."""
        self._ram, self._arm_ram = self.prompt.first_ram(self.pay), arm_ram
        self._onward_from = cache(partial(self.prompt.onward, self.pay))

    def point(self, pointer: Vector2) -> None:
        self.degrees = 0
        super().point(pointer)
        self._choose()

    def key(self, event: pygame.Event) -> bool:
        """A turn key shows the turn's card, and the same key again makes the turn."""
        if event.key not in TURN_KEYS:
            return super().key(event)
        if self.degrees == TURN_KEYS[event.key]:
            self.act(self.choice)
        self.degrees, self.pointed = TURN_KEYS[event.key], False
        self._choose()
        return True

    def move_to(self, step: int) -> None:
        super().move_to(step)
        self._choose()

    def why_not(self, pointer: Vector2) -> Notice:
        token = self.viewport.token_at(pointer)
        if token and token.name != self.machine.name:
            return Notice(f"To ram or attack {token.name}, first pick Ram or a weapon, below.")
        if self.lane.end and not self.lane.last:
            return self.lane.end
        if self.pointed:
            return Notice(f"{self.machine.name} is there already. Click further along the lane.")
        return Notice(
            f"That is outside the lane. Turn by a handle, or press {cap('V')} for every place in reach."
        )

    def draw_under(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        degrees = self._degrees(hovered)
        self.picture.draw(canvas, placer, self.step, self.ringed, lost=bool(degrees))
        self.picture.draw_ribbon(canvas, self.rammable)
        placer.handles = [self._handle_place(each) for each in TURN_KEYS.values()]
        if onward := self._onward(degrees):
            self._draw_onward(canvas, placer, onward)

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        degrees = self._degrees(hovered)
        if self.step or degrees:
            self._draw_ghost(canvas, placer, degrees)
        allowed = self.stop.may_turn
        handles: list[FRect] = []
        if self._ram:
            label, step = f"{self.prompt.ram_name}…", self.lane.last
            handles.append(ram_handle(canvas, placer, self.picture, step, label, self._arm_ram, self._ram))
        if not self.stop.is_finish and (allowed or not self.stop.has_turned):
            places = {each: self._handle_place(each) for each in TURN_KEYS.values()}
            handles += places.values()
            for each, place in places.items():
                handles.append(self.picture.within_reach(placer, place, self.step, handles))
                self._draw_handle(canvas, placer.take(handles[-1]), each, each == degrees, allowed)
        if self.step:
            self._draw_feet(canvas, placer)

    def label(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        """A lane that runs out of view gets a button for its whole length."""
        picture, lane = self.picture, self.lane
        end = picture.tile(lane.last)
        seen = placer.room.clipline(picture.centre(0), end)
        if seen and lane.last and not placer.shows(end):
            label, choice = f"All {lane.stops[-1].feet} ft", lane.stops[-1].choice
            anchor = placing.spot_rect(seen[1] - picture.ahead * 50, 2 * picture.half_width)
            if rect := placer.beside(anchor, (button_width(canvas, label), 32), picture.sides[::-1], (8, 84)):
                icon, colour = f"chevron-{max(1, lane.stops[-1].band):d}", picture.colour(lane.stops[-1])
                button(
                    canvas,
                    "drive:all",
                    rect,
                    label,
                    partial(self.act, choice),
                    icon=icon,
                    about=choice,
                    on=True,
                    colour=colour,
                )
        onward = self._onward(self._degrees(hovered))
        if not (self.choice or hovered):
            picture.label_ribbon(canvas, placer, self.rammable)
        picture.label(canvas, placer, onward.stops[-1].band if onward else Band.FULL_TILT)

    def _choose(self) -> None:
        self.choice = self.stop.turning(self.degrees)
        self.anchor = FRect(self.stop.at, (self.lane.span,) * 2).inflate(4, 4) if self.degrees else None
        self.hint = self.lane.end if self.overshot and self.lane.end else self._usual_hint

    def _degrees(self, hovered: Choice) -> int:
        return _turn_of(hovered) or self.degrees

    def _onward(self, degrees: int) -> LaneOffer | None:
        return self._onward_from(self.step, degrees) if degrees else None

    def _handle_place(self, degrees: int) -> FRect:
        picture, sharp = self.picture, abs(degrees) == 90
        edge = picture.half_width * (1.2 if self.lane.facing.is_diagonal else 1)
        out, along = (edge + 58, -4.0) if sharp else (edge + 38, 50.0)
        along += max(0, picture.half_width - picture.camera.square)
        at = (
            picture.centre(self.step) + picture.right * (out if degrees > 0 else -out) + picture.ahead * along
        )
        return placing.spot_rect(at, _HANDLE)

    def _draw_handle(self, canvas: Canvas, rect: FRect, degrees: int, lit: bool, allowed: bool) -> None:
        at, choice = Vector2(rect.center), self.stop.turning(degrees)
        canvas.spot(Spot(f"turn:{handle_name(degrees)}", rect, partial(self.act, choice), about=choice))
        lit = lit and allowed
        if lit:
            canvas.box(rect.inflate(12, 12), ACCENT, radius=29, opacity=0.45)
        canvas.box(rect.inflate(3, 3), INK, radius=24, opacity=1 if allowed else 0.5)
        ink = INK if lit else TEXT if allowed else DIM
        canvas.box(
            rect,
            TEXT if lit else RAISED,
            MUTED if allowed else DIM,
            line=1.5,
            radius=22,
            opacity=1 if allowed else 0.6,
        )
        arrow = _arrow(handle_name(degrees), ink, canvas.px(19), self.lane.facing.degrees)
        canvas.image(arrow, at - (0, 9))
        canvas.text(f"{abs(degrees)}°", at + Vector2(1, 9), 14, ink, bold=True, anchor="center")

    def _draw_onward(self, canvas: Canvas, placer: Placer, lane: LaneOffer) -> None:
        """Where the rig could go on after the turn."""
        onward = LanePicture(self.camera, lane)
        for number in range(2, lane.last):
            marks.chevrons(canvas, onward.centre(number), lane.facing.degrees, 14, mix(ACCENT, TEXT, 0.55))
            placer.take(placing.spot_rect(onward.centre(number), 22))
        if lane.last * onward.stride > 2 * onward.half_width + 84:
            end = onward.footprint(lane.last)
            marks.dashed_square(canvas, end, mix(ACCENT, TEXT, 0.55), INK, 0.35)
            if canvas.width(feet := f"{lane.stops[-1].feet} ft", 14, True) < end.width:
                canvas.text(feet, end.center, 14, bold=True, anchor="center")


def handle_name(degrees: int) -> str:
    return f"{'right' if degrees > 0 else 'left'}-{abs(degrees)}"


def _turn_of(choice: Choice) -> int:
    """The degrees of the turn that ends it, if one does."""
    return choice[-1].degrees if choice and isinstance(choice[-1], Steer) else 0


def ram_handle(
    canvas: Canvas,
    placer: Placer,
    picture: LanePicture,
    step: int,
    label: str,
    action: Callable[[], object],
    choice: Choice,
    confirms: bool = False,
) -> FRect:
    """It stands clear of the lane and of the turn handles, so that no stray click lands on it.

    The one that confirms is across the lane from the one that asks, so that a double click is no ram.
    """
    rect = FRect(0, 0, min(230, canvas.width(label, 15, True) + 50), 34)
    beyond = picture.centre(step) + picture.ahead * (picture.half_width + 108)
    rect.center = beyond + picture.sides[0 if confirms else 1].normalize() * (
        picture.half_width + 16 + rect.width / 2
    )
    rect = picture.within_reach(placer, rect, step)
    hovered = canvas.spot(Spot("ram-handle", placer.take(rect), action, about=choice))
    canvas.line(rect.center, picture.centre(step) + picture.ahead * picture.half_width, RAM, 2)
    canvas.box(rect, mix(RAM, TEXT, 0.25) if hovered else RAM, INK, line=2, radius=16)
    canvas.icon("ram", (rect.x + 20, rect.centery), 18, INK)
    canvas.text(label, (rect.x + 34, rect.centery - 1), 15, INK, bold=True, most=rect.width - 44)
    return rect


@lru_cache(maxsize=64)
def _arrow(icon: str, ink: Colour, pixels: int, degrees: int) -> pygame.Surface:
    """A turn's arrow, starting along the machine's own facing."""
    return pygame.transform.rotozoom(art.icon(icon, ink, 2 * pixels), -degrees, 0.5)
