"""Driving by pointing: a ghost in the lane, with turn handles beside it. And ramming, once asked for."""

from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import FRect, Vector2

from game.client.battle.modes.lane import RAM, LanePicture
from game.client.battle.modes.mode import Mode
from game.client.battle.view import Intent, View
from game.client.board import marks, placing
from game.client.board.placing import Placer
from game.client.board.tokens import ghost
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.widgets import DIM, button, button_width
from game.paint import art
from game.palette import ACCENT, INK, MUTED, RAISED, TEXT, Colour, mix
from game.rules.commands import Drive, Ram, Steer
from game.rules.driving.course import Course, Lane, Stride
from game.rules.driving.helm import Steering
from game.rules.units.unit import Band, Machine
from game.words.refusals import explain

TURN_KEYS = {pygame.K_a: -90, pygame.K_q: -45, pygame.K_e: 45, pygame.K_d: 90}
_HANDLE = 46
_SLACK = 6
"""How far outside the lane the pointer still counts as in it."""


class LaneMode(Mode):
    """A ghost that follows the pointer along a lane, and holds still when the pointer leaves it."""

    def __init__(self, view: View, course: Course, lane: Lane, least: int, hint: str) -> None:
        super().__init__(view, hint)
        self.course, self.lane = course, lane
        self.picture = LanePicture(view.camera, lane, course.machine.size.span)
        self.least = self.step = least
        self.overshot = False
        self._settled: tuple[float, float] | None = None

    @property
    def stride(self) -> Stride:
        return self.lane.strides[self.step - 1] if self.step else self.lane.start

    @property
    def field(self) -> FRect:
        span = self.picture.span
        return FRect(self.lane.end.at, (span, span)).inflate(2, 2)

    def point(self, pointer: Vector2) -> None:
        along, across = self.picture.locate(pointer)
        self.pointed = abs(across) <= self.picture.half_width + _SLACK and along > -self.picture.span
        if self.pointed and not self._is_leaving(along, across):
            self._settled = along, across
            self.overshot = along > len(self.lane.strides) + 0.5
            self.move_to(round(along))

    def key(self, event: pygame.Event) -> bool:
        if event.key not in (pygame.K_w, pygame.K_s):
            return False
        way = 1 if event.key == pygame.K_w else -1
        strides = self.lane.strides
        stops = list(range(len(strides) + 1))
        if event.mod & pygame.KMOD_SHIFT:
            stops = [
                n
                for n in stops
                if n in (0, len(strides)) or strides[n].spent.band != strides[n - 1].spent.band
            ]
        further = [n for n in stops if (n - self.step) * way > 0]
        self.overshot = way > 0 and not further
        self.move_to(min(further, key=lambda n: abs(n - self.step), default=self.step))
        return True

    def move_to(self, step: int) -> None:
        self.step = min(len(self.lane.strides), max(self.least, step))

    def label(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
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
        span, stride = self.picture.span, self.stride
        rect = placer.take(self.view.camera.rect((*stride.at, span, span)))
        ghost(canvas, self.view, self.course.machine, rect, stride.facing.turned(degrees).degrees)

    def _draw_feet(self, canvas: Canvas, placer: Placer) -> None:
        text = "Finish!" if self.stride.finish else f"{self.lane.feet(self.stride)} ft"
        size = canvas.width(text, 15, True) + 16, 25
        rect = placer.take(placing.next_to(self.picture.footprint(self.step), size, self.picture.sides[0], 3))
        if self.lane.start.facing.step[1]:
            rect.center = self.picture.centre(self.step) - self.picture.ahead * (self.picture.half_width + 16)
        marks.pill(canvas, rect, text, self.picture.colour(self.stride))


class DriveMode(LaneMode):
    name = "drive"

    def __init__(self, view: View, course: Course, arm_ram: Callable[[], object]) -> None:
        hint = "Click in the lane to drive, or on a 45° or 90° handle to turn."
        super().__init__(view, course, course.lane(pay=view.pay), 0, hint)
        self.degrees = 0
        """The turn picked by key."""
        self._arm_ram = arm_ram
        strides = self.lane.start, *self.lane.strides
        if not any(isinstance(course.steering(stride), Steering) for stride in strides):
            self.hint = "Point along the lane and click to drive on."
        if self.lane.stop and not self.lane.strides:
            self.hint = explain(self.lane.stop)
        self._usual_hint = self.hint
        ram = course.lane(ramming=True, pay=view.pay)
        contact = ram.strides[len(self.lane.strides) :][:1]
        self._ram = (Ram(ram.feet(contact[0]), view.pay),) if contact and contact[0].met else ()

    def point(self, pointer: Vector2) -> None:
        self.degrees = 0
        super().point(pointer)
        self._choose()

    def key(self, event: pygame.Event) -> bool:
        """A turn key shows the turn's card, and the same key again makes the turn."""
        if event.key not in TURN_KEYS:
            return super().key(event)
        if self.degrees == TURN_KEYS[event.key]:
            self.view.act(self.intent)
        self.degrees, self.pointed = TURN_KEYS[event.key], False
        self._choose()
        return True

    def move_to(self, step: int) -> None:
        super().move_to(step)
        self._choose()

    def draw_under(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        degrees = self._degrees(hovered)
        self.picture.draw(canvas, placer, self.step, self.ringed, lost=bool(degrees))
        if onward := self._onward(degrees):
            self._draw_onward(canvas, placer, onward)

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        degrees = self._degrees(hovered)
        if self.step or degrees:
            self._draw_ghost(canvas, placer, degrees)
        if self.step:
            self._draw_feet(canvas, placer)
        allowed = isinstance(self.course.steering(self.stride), Steering)
        handles: list[FRect] = []
        if self._ram:
            label, step = f"{ram_name(self.course.machine)}…", len(self.lane.strides)
            handles.append(ram_handle(canvas, placer, self.picture, step, label, self._arm_ram, self._ram))
        if not self.stride.finish and (allowed or not self.stride.spent.turned):
            places = {each: self._handle_place(each) for each in TURN_KEYS.values()}
            handles += places.values()
            for each, place in places.items():
                handles.append(self.picture.within_reach(placer, place, self.step, handles))
                self._draw_handle(canvas, placer.take(handles[-1]), each, each == degrees, allowed)

    def label(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        """A lane that runs out of view gets a button for its whole length."""
        picture, lane = self.picture, self.lane
        end = picture.tile(len(lane.strides))
        seen = placer.room.clipline(picture.centre(0), end)
        if seen and lane.strides and not placer.shows(end):
            label, intent = f"All {lane.feet(lane.end)} ft", (Drive(lane.feet(lane.end), self.view.pay),)
            anchor = placing.spot_rect(seen[1] - picture.ahead * 50, 2 * picture.half_width)
            if rect := placer.beside(anchor, (button_width(canvas, label), 32), picture.sides[::-1], (8, 84)):
                icon, colour = f"chevron-{max(1, lane.end.spent.band):d}", picture.colour(lane.end)
                button(
                    canvas,
                    "drive:all",
                    rect,
                    label,
                    self.view.doing(*intent),
                    icon=icon,
                    about=intent,
                    on=True,
                    colour=colour,
                )
        onward = self._onward(self._degrees(hovered))
        picture.label(canvas, placer, onward.end.spent.band if onward else Band.FULL_TILT)

    def _choose(self) -> None:
        self.intent = self._intent(self.degrees)
        self.anchor = FRect(self.stride.at, (self.picture.span,) * 2).inflate(4, 4) if self.degrees else None
        stopped = self.overshot and self.lane.stop
        self.hint = explain(stopped) if stopped else self._usual_hint

    def _intent(self, degrees: int) -> Intent:
        drive = (Drive(self.lane.feet(self.stride), self.view.pay),) if self.step else ()
        return (*drive, Steer(degrees)) if degrees and not self.stride.finish else drive

    def _degrees(self, hovered: Intent) -> int:
        return hovered[-1].degrees if hovered and isinstance(hovered[-1], Steer) else self.degrees

    def _onward(self, degrees: int) -> Lane | None:
        """The lane after a turn at the ghost, if there is such a turn."""
        steering = self.course.steering(self.stride)
        if not degrees or not isinstance(steering, Steering):
            return None
        facing = self.stride.facing.turned(degrees)
        return self.course.lane(self.stride._replace(facing=facing, spent=steering.spent))

    def _handle_place(self, degrees: int) -> FRect:
        picture, sharp = self.picture, abs(degrees) == 90
        edge = picture.half_width * (1.2 if self.lane.start.facing.is_diagonal else 1)
        out, along = (edge + 58, -4.0) if sharp else (edge + 38, 50.0)
        along += max(0, picture.half_width - picture.camera.square)
        at = (
            picture.centre(self.step) + picture.right * (out if degrees > 0 else -out) + picture.ahead * along
        )
        return placing.spot_rect(at, _HANDLE)

    def _draw_handle(self, canvas: Canvas, rect: FRect, degrees: int, lit: bool, allowed: bool) -> None:
        at, intent = Vector2(rect.center), self._intent(degrees)
        canvas.spot(Spot(f"turn:{handle_name(degrees)}", rect, self.view.doing(*intent), about=intent))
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
        arrow = _arrow(handle_name(degrees), ink, canvas.px(19), self.lane.start.facing.degrees)
        canvas.image(arrow, at - (0, 9))
        canvas.text(f"{abs(degrees)}°", at + Vector2(1, 9), 14, ink, bold=True, anchor="center")

    def _draw_onward(self, canvas: Canvas, placer: Placer, lane: Lane) -> None:
        """Where the rig could go on after the turn."""
        onward = LanePicture(self.view.camera, lane, self.picture.span)
        for number in range(2, len(lane.strides)):
            marks.chevrons(
                canvas, onward.centre(number), lane.start.facing.degrees, 14, mix(ACCENT, TEXT, 0.55)
            )
            placer.take(placing.spot_rect(onward.centre(number), 22))
        if len(lane.strides) * onward.stride > 2 * onward.half_width + 84:
            end = onward.footprint(len(lane.strides))
            marks.dashed_square(canvas, end, mix(ACCENT, TEXT, 0.55), INK, 0.35)
            if canvas.width(feet := f"{lane.feet(lane.end)} ft", 14, True) < end.width:
                canvas.text(feet, end.center, 14, bold=True, anchor="center")


class RamMode(LaneMode):
    name = "ram"

    def __init__(self, view: View, course: Course) -> None:
        clear, lane = len(course.lane(pay=view.pay).strides), course.lane(ramming=True, pay=view.pay)
        verb = "ram" if course.machine.is_rig else "run down"
        hint = f"Click in the red lane to {verb} what is ahead. Esc calls it off."
        if len(lane.strides) == clear:
            hint = f"There is nothing ahead to {verb}. " + (explain(lane.stop) if lane.stop else "")
        super().__init__(view, course, lane, min(clear + 1, len(lane.strides)), hint)
        self._clear = clear
        self.move_to(self.least)

    def move_to(self, step: int) -> None:
        super().move_to(step)
        if len(self.lane.strides) > self._clear:
            self.intent = (Ram(self.lane.feet(self.stride), self.view.pay),)
            self.anchor = FRect(self.stride.at, (self.picture.span,) * 2).inflate(2, 2)

    def draw_under(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        self.picture.draw(canvas, placer, self.step if self.intent else 0, self.ringed, ram=True)

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        if self.intent:
            self._draw_ghost(canvas, placer, 0)
            label, ram = f"{ram_name(self.course.machine)}!", self.view.doing(*self.intent)
            ram_handle(canvas, placer, self.picture, self._clear, label, ram, self.intent, confirms=True)


def handle_name(degrees: int) -> str:
    return f"{'right' if degrees > 0 else 'left'}-{abs(degrees)}"


def ram_name(machine: Machine) -> str:
    """Vehicles do not ram: each has its own name for running things down."""
    return machine.design.slam.name if machine.design.slam else "Ram"


def ram_handle(
    canvas: Canvas,
    placer: Placer,
    picture: LanePicture,
    step: int,
    label: str,
    action: Callable[[], object],
    intent: Intent,
    confirms: bool = False,
) -> FRect:
    """It stands clear of the lane and of the turn handles, so that no stray click lands on it.

    The one that confirms is across the lane from the one that asks, so that a double click is no ram.
    """
    rect = FRect(0, 0, min(230, canvas.width(label, 15, True) + 50), 34)
    beyond = picture.centre(step) + picture.ahead * (picture.half_width + 108)
    rect.center = beyond + picture.sides[not confirms].normalize() * (
        picture.half_width + 16 + rect.width / 2
    )
    rect = picture.within_reach(placer, rect, step)
    hovered = canvas.spot(Spot("ram-handle", placer.take(rect), action, about=intent))
    canvas.line(rect.center, picture.centre(step) + picture.ahead * picture.half_width, RAM, 2)
    canvas.box(rect, mix(RAM, TEXT, 0.25 * hovered), INK, line=2, radius=16)
    canvas.icon("ram", (rect.x + 20, rect.centery), 18, INK)
    canvas.text(label, (rect.x + 34, rect.centery - 1), 15, INK, bold=True, most=rect.width - 44)
    return rect


@lru_cache(maxsize=64)
def _arrow(icon: str, ink: Colour, pixels: int, degrees: int) -> pygame.Surface:
    """A turn's arrow, starting along the machine's own facing."""
    return pygame.transform.rotozoom(art.icon(icon, ink, 2 * pixels), -degrees, 0.5)
