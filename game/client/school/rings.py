"""A lesson's pointers on the screen: a ring round a square or a control, and its label."""

from dataclasses import dataclass

from pygame import FRect

from game.client.battle.modes.mode import ModeContext
from game.client.board import marks, placing
from game.client.board.placing import Placer
from game.client.school.lesson import Teacher
from game.client.school.pointing import in_turn, pointers
from game.client.ui.canvas import Canvas
from game.client.ui.latest import Latest
from game.files.lessons import Pointer
from game.palette import INK, TEXT

SIDES = placing.BELOW, placing.ABOVE, placing.RIGHT, placing.LEFT
_KEYLINE = 6
_CONFIRMS = {"ram": "ram-handle", "hint": "coach:play", "compare": "coach:play"}
"""By mode, what to click once it has been chosen."""
_REVEALS = {"turn": ("offer:drive",), "target": ("offer:station", "offer:attack:"), "offer": ("more",)}
"""By kind of control, how the ids begin of those that bring it on to the screen."""


@dataclass(slots=True)
class Ring:
    rect: FRect
    label: str
    place: FRect | None = None
    """The label's."""


class Rings:
    def __init__(self, teacher: Teacher) -> None:
        self._teacher, self._console = teacher, teacher.console
        self.shown: list[Ring] = []
        self._pointers = Latest(self._work_out)
        self._placed: dict[int, Ring] = {}

    def on_squares(self) -> list[FRect]:
        """The room that the rings on the ground take."""
        squares = (self._round_square(each.square) for each in self._wanted() if each.square)
        return [rect.inflate(_KEYLINE, _KEYLINE) for rect in squares]

    def take_room(self, canvas: Canvas, placer: Placer) -> None:
        """Those on the board take their room now. Those at panels wait until the panels are drawn."""
        self._placed = {}
        for number, pointer in enumerate(self._wanted()):
            if (ring := self._ring(canvas, placer, pointer)) and self._is_settled(canvas, pointer):
                self._place_label(canvas, ring, placer)
                placer.take(ring.rect.inflate(_KEYLINE, _KEYLINE))
                self._placed[number] = ring

    def draw(self, canvas: Canvas, placer: Placer) -> None:
        card, self.shown = placer.card or FRect(), []
        for number, pointer in enumerate(self._wanted()):
            ring = self._placed.get(number) or self._ring(canvas, placer, pointer)
            if ring is None or card.colliderect(ring.rect):
                continue
            self._place_label(canvas, ring, placer)
            self.shown.append(ring)
            rect = ring.rect
            radius = rect.height / 2 if abs(rect.width - rect.height) < 1 else 10
            canvas.box(rect.inflate(_KEYLINE, _KEYLINE), None, INK, line=9, radius=radius + 3)
            canvas.box(rect, None, TEXT, line=3.5, radius=radius)
            if ring.place and not card.colliderect(ring.place):
                edge = placing.nearest(rect, ring.place.center)
                canvas.line(placing.nearest(ring.place, edge), edge, TEXT, 2)
                marks.pill(canvas, ring.place, ring.label, TEXT)
                marks.pointer(canvas, ring.place.inflate(-3, -3), rect.center, TEXT)

    def _wanted(self) -> list[Pointer]:
        sitting, console = self._teacher.sitting, self._console
        is_theirs = sitting.is_playing and not console.prompt.is_open
        if sitting.verdict or console.viewport.stage.cue or is_theirs or not console.has_focus:
            return []
        return self._pointers(console.context, self._teacher.hinting)

    def _work_out(self, context: ModeContext, hinting: bool) -> list[Pointer]:
        return in_turn(pointers(self._teacher.sitting, hinting), context)

    def _is_settled(self, canvas: Canvas, pointer: Pointer) -> bool:
        """Whether what it points at has been drawn, so that no stand-in will be wanted."""
        return bool(pointer.square) or any(spot.id == pointer.control for spot in canvas.spots)

    def _round_square(self, square: tuple[float, float]) -> FRect:
        return self._console.viewport.camera.rect((*square, 1, 1)).inflate(12, 12)

    def _ring(self, canvas: Canvas, placer: Placer, pointer: Pointer) -> Ring | None:
        """A control that is chosen already, or is not on show, passes its ring to the next thing to click."""
        label, control, mode = pointer.label or "", pointer.control or "", self._console.mode.name
        if pointer.square:
            rect = self._round_square(pointer.square)
            return Ring(rect, label) if rect.collidelist(placer.panels) < 0 else None
        spots = {spot.id: spot.rect for spot in canvas.spots}
        if control.startswith("offer:") and _CONFIRMS.get(mode) in spots and control[6:] in _CONFIRMS:
            control, label = _CONFIRMS[mode], ""
        elif control == "offer:ready" and mode == "ready":
            control, label = next((each for each in spots if each.startswith("target:")), ""), ""
        elif control not in spots:
            reveals = _REVEALS.get(control.partition(":")[0], ())
            control, label = next((each for each in spots if each.startswith(reveals)), ""), ""
        if control == "offer:danger" and self._console.preferences.danger:
            return None
        # Targets' chips stand shoulder to shoulder.
        slack = 7 if control.startswith("target:") else 12
        return Ring(spots[control].inflate(slack, slack), label) if control else None

    def _place_label(self, canvas: Canvas, ring: Ring, placer: Placer) -> None:
        """Beside its ring, where it hides no panel, control or unit, and as little else as can be."""
        if ring.place or not ring.label:
            return
        controls = [spot.rect for spot in canvas.spots if spot.action]
        controls += placer.tokens

        def cost(rect: FRect) -> tuple[bool, bool, int, int]:
            hidden = rect.collidelistall(controls), rect.collidelistall(placer.taken)
            return (
                not canvas.rect.contains(rect),
                rect.collidelist(placer.panels) >= 0,
                len(hidden[0]),
                len(hidden[1]),
            )

        size = canvas.width(ring.label, 15, True) + 22, 28
        places = (placing.next_to(ring.rect, size, side, gap) for gap in (10, 20, 32, 50) for side in SIDES)
        ring.place = placer.take(min(places, key=cost))
