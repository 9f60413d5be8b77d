"""Buttons and the other small parts that screens are made of. Each is drawn afresh when asked for."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from pygame import FRect, Vector2
from pygame.typing import Point, RectLike

from game.client.ui.canvas import Canvas, Number, Spot
from game.client.ui.devices import NOTCH
from game.client.ui.keyboard import cap
from game.client.ui.prose import Prose
from game.palette import ACCENT, HEADING, INK, MUTED, PANEL, RAISED, RULE, TEXT, Colour, mix

T = TypeVar("T")
Action = Callable[[], object]

DIM = mix(MUTED, PANEL, 0.35)


def button(
    canvas: Canvas,
    id: str,
    rect: RectLike,
    label: str = "",
    action: Action | None = None,
    *,
    icon: str | None = None,
    key: str | None = None,
    tip: str | None = None,
    about: object = None,
    primary: bool = False,
    on: bool = False,
    dim: bool = False,
    colour: Colour = ACCENT,
    size: float = 15,
    left: bool = False,
) -> None:
    """With no action it is disabled. `on` is a toggle's state, and `key` its shortcut.

    A label that is cut short becomes its tip.
    """
    rect = FRect(rect)
    dim = dim or action is None
    glyph = (size + 4 + (6 if label else 0)) if icon else 0
    room = rect.width - (16 if label else 0) - (_keycap_width(canvas, key) + 4 if key else 0)
    wanted = glyph + (canvas.width(label, size, True) if label else 0)
    if tip is None and label and wanted > room + 1:
        tip = label
    hovered = canvas.spot(Spot(id, rect, action, tip, about)) and action is not None
    if primary and not dim:
        ink = INK
        canvas.box(rect, mix(colour, INK, 0.4), INK)
        canvas.box(rect.inflate(-2, -5).move(0, -1.5), mix(colour, TEXT, 0.25 if hovered else 0), radius=5)
    else:
        ink = DIM if dim else TEXT
        fill = mix(mix(colour, PANEL, 0.7) if on else RAISED, TEXT, 0.08 if hovered else 0)
        canvas.box(rect, fill, colour if on else MUTED if hovered else RULE, line=1.4)
    middle = rect.centery - 1 if primary else rect.centery
    if key:
        keycap(canvas, key, (rect.right - 8, middle))
    x = rect.x + (8 if label else 0) + (2 if left else max(0, room - wanted) / 2)
    if icon:
        canvas.icon(icon, (x + size / 2 + 2, middle), size + 4, ink)
    if label:
        canvas.text(label, (x + glyph, middle - 1), size, ink, bold=True, most=room - glyph + 1)


def button_width(
    canvas: Canvas, label: str, icon: bool = True, key: str | None = None, size: float = 15
) -> float:
    glyph, shortcut = size + 10 if icon else 0, _keycap_width(canvas, key) + 6 if key else 0
    return 22 + canvas.width(label, size, True) + glyph + shortcut


def keycap(canvas: Canvas, key: str, at: Point, anchor: str = "midright") -> FRect:
    rect = FRect(0, 0, _keycap_width(canvas, key), 22)
    setattr(rect, anchor, at)
    canvas.box(rect, INK, RULE, radius=5)
    canvas.text(cap(key), (rect.centerx, rect.centery - 0.5), 14, TEXT, bold=True, anchor="center")
    return rect


def _keycap_width(canvas: Canvas, key: str) -> float:
    return max(22, canvas.width(cap(key), 14, True) + 12)


def heading(canvas: Canvas, text: str, x: float, y: float, width: float, note: str = "") -> None:
    """Capitals, a rule to the right, and perhaps a note at its end. `y` is its middle."""
    right = x + width
    if note:
        right = canvas.text(note, (right, y), 14, MUTED, anchor="midright").left - 8
    left = canvas.text(text.upper(), (x, y), 14, HEADING, bold=True, most=right - x).right + 8
    if right > left:
        canvas.fill((left, y, right - left, 1), RULE)


def meter(
    canvas: Canvas, rect: RectLike, value: float, most: float, colour: Colour, tick: float = 10
) -> None:
    """A bar of hit points or the like, with a gap at every `tick`."""
    rect = FRect(rect)
    canvas.box(rect, RULE, radius=2)
    if value > 0:
        canvas.box(
            (rect.topleft, (max(2, rect.width * value / max(value, most)), rect.height)), colour, radius=2
        )
    if 0 < most / tick <= rect.width / 6:
        for mark in range(1, int((most - 1e-9) // tick) + 1):
            canvas.fill((rect.x + rect.width * mark * tick / most - 1, rect.y, 2, rect.height), INK)


def choice(
    canvas: Canvas,
    id: str,
    rect: RectLike,
    options: Sequence[tuple[T, str]],
    value: T,
    choose: Callable[[T], object],
) -> None:
    """A row of buttons of which one is on. Each has the id `id:label`."""
    rect = FRect(rect)
    width = (rect.width + 4) / len(options)
    for number, (option, label) in enumerate(options):
        part = rect.x + number * width, rect.y, width - 4, rect.height
        button(canvas, f"{id}:{label}", part, label, partial(choose, option), on=option == value, size=14)


def switch(
    canvas: Canvas,
    id: str,
    rect: RectLike,
    label: str,
    on: bool,
    action: Action | None,
    *,
    key: str | None = None,
    icon: tuple[str, Colour] | None = None,
    size: float = 16,
) -> None:
    """A labelled row that is on or off, and can be clicked anywhere. With no action it is disabled."""
    rect = FRect(rect)
    if canvas.spot(Spot(id, rect, action)) and action:
        canvas.box(rect.inflate(12, -2), mix(RAISED, TEXT, 0.04))
    track = FRect(rect.right - 44, rect.centery - 12, 44, 24)
    canvas.box(track, mix(ACCENT, PANEL, 0.6) if on else INK, ACCENT if on else RULE, line=1.4, radius=11)
    knob = track.x + (24 if on else 4), track.y + 4, 16, 16
    canvas.box(knob, TEXT if on else DIM if action else RULE, radius=8)
    x, right = rect.x, track.left - 10
    if key:
        right = keycap(canvas, key, (right, rect.centery)).left - 10
    if icon:
        x = canvas.icon(icon[0], (x + 8, rect.centery), 16, icon[1]).right + 8
    canvas.text(label, (x, rect.centery - 1), size, TEXT if action else DIM, most=right - x)


def stepper(
    canvas: Canvas,
    id: str,
    rect: RectLike,
    value: int,
    values: range,
    change: Callable[[int], object],
    text: str = "",
    *,
    typed: bool = True,
) -> None:
    """A number between `id:less` and `id:more` buttons, which a click lets the user type over.

    Outside a scrolling list the wheel turns it. It is not `typed` if its `text` is no number.
    """
    rect = FRect(rect)

    def turn(steps: int) -> None:
        change(min(values[-1], max(values[0], value + steps * values.step)))

    side = rect.height
    canvas.spot(Spot(id, rect, wheel=turn))
    number = Spot(f"{id}:number", rect.inflate(-2 * side, 0), number=Number(value, values, change))
    canvas.box(rect, INK, MUTED if typed and canvas.spot(number) else RULE)
    canvas.text(text or str(value), rect.center, 16, bold=True, anchor="center")
    less = partial(turn, -1) if value > values[0] else None
    more = partial(turn, 1) if value < values[-1] else None
    button(canvas, f"{id}:less", (rect.x, rect.y, side, side), action=less, icon="minus", size=12)
    button(canvas, f"{id}:more", (rect.right - side, rect.y, side, side), action=more, icon="plus", size=12)


def scrolled(canvas: Canvas, id: str, rect: RectLike, paint: Callable[[float], float]) -> float:
    """Clip what `paint` draws to a rect, scroll it, and return its whole height.

    `paint` is given its top y, and returns its bottom.
    """
    rect, scrolls = FRect(rect), canvas.memory.scrolls
    offset, first = scrolls.get(id, 0), len(canvas.spots)
    with canvas.clipped(rect):
        height = paint(rect.y - offset) - rect.y + offset
    hidden = max(0, height - rect.height)

    def scroll_to(y: float) -> None:
        scrolls[id] = min(hidden, max(0, y))

    def drag(share: Vector2) -> None:
        scroll_to(share.y * height - rect.height / 2)

    if offset > hidden:
        scroll_to(hidden)
    if hidden:
        # Or a number that passed under the pointer would be turned by a wheel that was meant to scroll.
        canvas.spots[first:] = [replace(s, wheel=None) if s.wheel else s for s in canvas.spots[first:]]
        wheel = Spot(id, rect, scroll=lambda notches: scroll_to(scrolls.get(id, 0) - NOTCH * notches))
        canvas.spots.insert(first, wheel)
        length = max(24, rect.height**2 / height)
        thumb = rect.right - 5, rect.y + (rect.height - length) * min(1, offset / hidden), 4, length
        canvas.box(thumb, DIM, radius=2)
        canvas.spot(Spot(f"{id}:bar", FRect(rect.right - 9, rect.y, 12, rect.height), drag=drag))
    return height


def tooltip(canvas: Canvas, text: str, beside: FRect) -> None:
    prose = Prose(canvas, text, 300, 14)
    rect = FRect(0, 0, prose.width + 20, prose.height + 14)
    rect.midtop = beside.centerx, beside.bottom + 6
    if rect.bottom > canvas.rect.bottom - 4:
        rect.bottom = beside.top - 6
    rect.clamp_ip(canvas.rect.inflate(-8, -8))
    canvas.box(rect, INK, MUTED)
    prose.draw(canvas, rect.x + 10, rect.y + 6)


def draw_owned(
    canvas: Canvas, owner: str, rest: str, at: tuple[float, float], size: int, colour: Colour, most: float
) -> None:
    """A name and what follows it, in bold. Where both will not fit it is the name that is cut."""
    name = canvas.text(owner, at, size, colour, bold=True, most=most - canvas.width(rest, size, True))
    canvas.text(rest, (name.right, at[1]), size, colour, bold=True)
