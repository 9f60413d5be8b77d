"""The tool that breaks walls and doors, and clears hazards."""

from contextlib import suppress

from pygame import Vector2

from game.client.groundworks.building import NEAR, EdgeTool, door_at
from game.client.groundworks.tool import Worksite, square_at
from game.client.groundworks.wash import Wash
from game.client.ui.canvas import Canvas
from game.client.ui.latest import Latest
from game.palette import SKID
from game.rules.commands import GmBuild, GmClear, Masonry
from game.rules.game_master.groundworks import Groundwork, worked
from game.rules.powers.vocabulary import Patch
from game.rules.refusal import Refusal
from game.rules.space.grid import Box, Square, boxes_of
from game.rules.space.sightlines import WallIndex, WallPiece, lies_on


class Eraser(EdgeTool):
    name, icon, key = "Erase", "eraser", "X"
    hint = "Click a door, wall or hazard to remove it. Drag along a wall to breach it, or across to rub out."

    def __init__(self, site: Worksite) -> None:
        super().__init__(site)
        self._index = Latest(WallIndex)

    def press(self, at: Vector2) -> None:
        super().press(at)
        self._last, self._crossed, self._rubbed = at, dict[WallPiece, None](), set[Square]()

    def drag(self, at: Vector2) -> None:
        steps, patches = int(self._last.distance_to(at) / NEAR) + 1, self.site.board.patches
        for point in (self._last.lerp(at, step / steps) for step in range(steps + 1)):
            if line := self.line_at(point):
                self._crossed[line] = None
            if any(square_at(point) in patch.squares for patch in patches):
                self._rubbed.add(square_at(point))
        self._last = at

    def release(self, start: Vector2, at: Vector2) -> None:
        board, wanted, moves = self.site.board, self._moves(start, at), []
        for move in wanted:
            # Breaking one line may take another with it, which is then not there to break.
            with suppress(Refusal):
                board = worked(board, [move])
                moves.append(move)
        if wanted:
            # If none can be made, the site says why.
            self.site.work(moves or wanted)

    def draw(self, canvas: Canvas, at: Vector2) -> None:
        start = at if self.start is None else self.start
        for move in self._moves(start, at):
            if isinstance(move, GmBuild):
                self.draw_line(canvas, move.start, move.to, SKID)
            else:
                Wash.over(move.areas, SKID, 130).draw(canvas, self.site.camera)
        if self.start is None and self.line_at(at):
            self.tag(canvas, f"Remove {'door' if door_at(self.site.board, at) else 'wall'}", SKID)
        elif self.start is None and (patch := self.patch_at(at)):
            self.tag(canvas, f"Remove {patch.hazard.name}", SKID)

    def line_at(self, at: Vector2) -> WallPiece | None:
        board, here = self.site.board, Box.around((round(at.x), round(at.y)))
        if door := door_at(board, at):
            return *door.start, *door.end
        walls = self._index(board.thin_walls).between(here, here)
        return next((wall for wall in walls if lies_on((at.x, at.y), [wall], NEAR)), None)

    def patch_at(self, at: Vector2) -> Patch | None:
        return next((each for each in self.site.board.patches[::-1] if square_at(at) in each.squares), None)

    def _moves(self, start: Vector2, at: Vector2) -> list[Groundwork]:
        if self.start is None or start.distance_to(at) < NEAR:
            if line := self.line_at(at):
                return [_breaking(line)]
            return [GmClear(patch.areas)] if (patch := self.patch_at(at)) else []
        first, last = self.corner(start), self.corner(at)
        is_along = any(lies_on(first, [each], NEAR) and lies_on(last, [each], NEAR) for each in self._crossed)
        if is_along and first != last:
            return [_breaking((*first, *last))]
        return [*map(_breaking, self._crossed), *([GmClear(boxes_of(self._rubbed))] if self._rubbed else [])]


def _breaking(line: WallPiece) -> GmBuild:
    x0, y0, x1, y1 = line
    return GmBuild(Masonry.BREAK, (x0, y0), (x1, y1))
