"""The editor's eraser, which takes units and zones too."""

from pygame import Vector2

from game.client.editor import unit_edits
from game.client.editor.tools.editor_tool import EditorTool
from game.client.editor.tools.zoning import zone_at
from game.client.groundworks.eraser import Eraser
from game.client.groundworks.tool import square_at
from game.client.ui.canvas import Canvas
from game.palette import SKID
from game.rules.units.unit import Unit
from game.words import terms


class EraseTool(EditorTool, Eraser):
    hint = "Click a unit, door, wall, hazard or zone to remove it. Drag along a wall to breach it."

    def release(self, start: Vector2, at: Vector2) -> None:
        match self._target(start, at):
            case None:
                super().release(start, at)
            case str(zone):
                self.workspace.remove_zone(zone)
            case unit:
                self.workspace.edit(unit_edits.removed, unit.name)

    def draw(self, canvas: Canvas, at: Vector2) -> None:
        match self._target(at if self.start is None else self.start, at):
            case None:
                super().draw(canvas, at)
            case str(zone):
                self.outline(canvas, self.workspace.board.zones[zone], SKID)
                self.tag(canvas, f"Remove {terms.label(zone)}", SKID)
            case unit:
                self.outline(canvas, self.workspace.state.box(unit), SKID)
                self.tag(canvas, f"Remove {unit.name}", SKID)

    def _target(self, start: Vector2, at: Vector2) -> Unit | str | None:
        """Only a click takes one of these."""
        if square_at(start) != square_at(at):
            return None
        is_on_something = self.line_at(at) or self.patch_at(at) or self.workspace.trigger
        return self.workspace.unit_at(at) or (None if is_on_something else zone_at(self.workspace.board, at))
