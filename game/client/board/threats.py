"""Danger on the board: the lines by which enemies could ram or shoot at a place."""

from collections.abc import Sequence
from itertools import pairwise, product
from math import dist
from typing import NamedTuple

from pygame import FRect, Vector2

from game.client.board import marks, placing
from game.client.board.camera import Camera
from game.client.board.placing import Placer
from game.client.board.poses import bearing
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas
from game.paint import shapes, unit_art
from game.paint.shapes import css
from game.palette import DANGER, DANGER_PLATE, DANGER_TEXT, INK, TEXT
from game.view.threats import Outlook, Threat

_MOST_RAMS, _MOST_SHOTS = 2, 2
_SHAFT, _HEAD = 9, 30
_SIGN_GAPS = 8, 30, 60, 100


class DrawnThreat(NamedTuple):
    threat: Threat
    points: list[Vector2]
    """On the screen. A shot's last is its crosshair."""


def lay_out(camera: Camera, placer: Placer, outlook: Outlook) -> list[DrawnThreat]:
    """The worst few, whose lines labels must then keep off."""
    target = camera.rect(outlook.box)
    rams = outlook.rams[:_MOST_RAMS]
    shots = outlook.worst_shots[:_MOST_SHOTS]
    drawn, ends = list[DrawnThreat](), list[FRect]()
    for threat in (*rams, *shots):
        points = [camera.to_screen(each) for each in threat.path]
        if threat.is_ram:
            # The point lands on the target, and not where the rammer's middle would be.
            points[-1] = _tip(points, target)
            ends.append(placing.spot_rect(points[-1], 2 * _HEAD))
        else:
            ends.append(
                _sight(camera.rect(threat.on_the_way or outlook.box), points[-1], ends, placer.handles)
            )
            points.append(Vector2(placer.take(ends[-1]).center))
        for start, end in pairwise(points if threat.is_ram else points[-2:]):
            placer.take_line(start, end)
        drawn.append(DrawnThreat(threat, points))
    return drawn


def draw_lines(canvas: Canvas, drawn: Sequence[DrawnThreat]) -> None:
    """They go under the units."""
    for threat, points in reversed(drawn):
        if threat.is_ram:
            _draw_shaft(canvas, points)
        else:
            _draw_dots(canvas, points[-2], points[-1])
            if points[2:]:
                canvas.dashes(points[0], points[1], DANGER, 1.5)
                canvas.box(placing.spot_rect(points[-2], 14), DANGER_PLATE, DANGER, line=2, radius=7)


def draw_ends(canvas: Canvas, viewport: Viewport, drawn: Sequence[DrawnThreat]) -> None:
    """Arrowheads and crosshairs, which go over them."""
    for threat, points in reversed(drawn):
        tip = points[-1]
        if threat.is_ram:
            degrees = round(bearing(tip - points[-2])) % 360
            shape = f'<path d="M0 0L15 {_HEAD}L0 {_HEAD - 7}L-15 {_HEAD}Z" stroke-linejoin="round"'
            turned = (
                f'transform="translate(36 36) rotate({degrees})" fill="{css(DANGER)}" stroke="{css(INK)}"/>'
            )
            canvas.svg(placing.spot_rect(tip, 72), f"{shape} stroke-width='3' {turned}")
            continue
        token = viewport.scene.tokens[threat.target]
        canvas.box(placing.spot_rect(tip, 34), INK, radius=17)
        canvas.image(unit_art.likeness(token, viewport.colour(token), canvas.px(22), canvas.px(26)), tip)
        hairs = 'd="M22 1v9M22 34v9M1 22h9M34 22h9M22 6a16 16 0 1 0 0.01 0" fill="none"'
        canvas.svg(
            placing.spot_rect(tip, 44),
            f'<path {hairs} stroke="{css(INK)}" stroke-width="5.5"/>'
            f'<path {hairs} stroke="{css(DANGER)}" stroke-width="3"/>',
        )


def label(canvas: Canvas, placer: Placer, drawn: Sequence[DrawnThreat]) -> None:
    """Each ram, and the worst shot. The card has the rest."""
    shots = [each for each in drawn if not each.threat.is_ram]
    signs: list[tuple[FRect, FRect, Threat, str]] = []
    for threat, points in (*(each for each in drawn if each.threat.is_ram), *shots[:1]):
        headline = f" · {threat.headline}" if threat.headline else ""
        size = min(330, canvas.width(threat.sign, 15, True)) + canvas.width(headline, 15, True) + 44, 28
        legs = sorted(pairwise(points if threat.is_ram else points[-2:]), key=lambda leg: -dist(*leg))
        anchors = [
            placing.spot_rect(start.lerp(end, share), 18) for start, end in legs for share in (0.6, 0.3, 0.85)
        ]
        for gap, anchor in product(_SIGN_GAPS, filter(placer.is_clear, anchors)):
            if rect := placer.beside(anchor, size, (*placing.ANY_SIDE, *placing.OFF_CENTRE), (gap,)):
                signs.append((rect, anchor, threat, headline))
                break
    # One sign's leader must not strike through another's words.
    for rect, anchor, _, _ in signs:
        canvas.line(placing.nearest(rect.inflate(-20, -4), anchor.center), anchor.center, DANGER, 1.5)
    for rect, _, threat, headline in signs:
        _draw_sign(canvas, rect, threat, headline)


def _draw_sign(canvas: Canvas, rect: FRect, threat: Threat, headline: str) -> None:
    canvas.box(rect.inflate(3, 3), INK, radius=8)
    canvas.box(rect, DANGER_PLATE, DANGER, line=1.5)
    canvas.icon("ram" if threat.is_ram else "shoot", (rect.x + 18, rect.centery), 17, DANGER_TEXT)
    x = canvas.text(threat.sign, (rect.x + 33, rect.centery - 1), 15, bold=True, most=331).right
    canvas.text(headline, (x, rect.centery - 1), 15, DANGER_TEXT, bold=True)


def _tip(points: Sequence[Vector2], target: FRect) -> Vector2:
    """Where the last leg, kept straight, draws level with the target."""
    start, end = points[-2:]
    ahead = (end - start).normalize()
    corners = target.topleft, target.topright, target.bottomleft, target.bottomright
    met = target.clipline(start, end + ahead * 4 * target.width)
    along = start.distance_to(met[0]) if met else min((each - start).dot(ahead) for each in corners)
    return start + ahead * (max(along, 0) + 8)


def _sight(target: FRect, origin: Vector2, others: Sequence[FRect], handles: Sequence[FRect]) -> FRect:
    """At the target's corner that is nearest to the shooter, and free."""
    room = target.inflate(50, 30)
    corners = sorted((room.topleft, room.topright, room.bottomleft, room.bottomright), key=origin.distance_to)
    rects = [placing.spot_rect(corner, 36) for corner in corners]
    return min(rects, key=lambda rect: (rect.collidelist(others) >= 0, rect.collidelist(handles) >= 0))


def _draw_shaft(canvas: Canvas, points: Sequence[Vector2]) -> None:
    *legs, (last, tip) = pairwise(points)
    legs.append((last, tip.move_towards(last, _HEAD - 9)))
    for colour, width in ((INK, _SHAFT + 5), (DANGER, _SHAFT)):
        for start, end in legs:
            marks.bar(canvas, start, end, colour, width)
    for start, end in legs:
        if seen := canvas.rect.clipline(start, end):
            degrees, parts = bearing(end - start), int(dist(*seen) // 42) + 1
            for part in range(1, parts):
                at = Vector2(seen[0]).lerp(seen[1], part / parts)
                marks.chevrons(canvas, at, degrees, 9, INK, keyline=False)
    for corner in points[1:-1]:
        canvas.box(placing.spot_rect(corner, 20), INK, radius=10)
        canvas.box(placing.spot_rect(corner, 15), INK, DANGER, line=4, radius=7)


def _draw_dots(canvas: Canvas, start: Vector2, end: Vector2) -> None:
    if seen := canvas.rect.clipline(start, end):
        first, last = Vector2(seen[0]), Vector2(seen[1])
        marks.bar(canvas, first, last, INK, 7)
        dot, count = (
            shapes.box((canvas.px(4),) * 2, TEXT, None, 1, canvas.px(2), 1, False),
            int(dist(*seen) // 8),
        )
        places = (
            first.lerp(last, part / count) * canvas.scale - Vector2(dot.size) / 2 for part in range(count)
        )
        canvas.surface.fblits([(dot, place) for place in places])
