"""The tool that drags out zones."""

from pygame import Vector2

from game.client.editor import map_edits, trigger_edits
from game.client.editor.tools.editor_tool import EditorTool
from game.client.groundworks.tool import square_at
from game.client.ui.canvas import Canvas
from game.palette import HEADING
from game.rules.space.board import Board


class ZoneTool(EditorTool):
    name, icon, key = "Zone", "flag", "Z"
    hint = "Drag a zone. A side can have reaching it as its goal."

    def release(self, start: Vector2, at: Vector2) -> None:
        workspace, box = self.workspace, self.box(start, at)
        if box and (trigger := workspace.trigger):
            picked = zone_at(workspace.board, at) if square_at(start) == square_at(at) else None
            if workspace.edit_start(trigger_edits.watching, trigger, picked or box):
                workspace.put_tool_down()
        elif box:
            name = map_edits.new_zone_name(workspace.board, "exit", "zone")
            if workspace.edit(map_edits.with_goal_zone, name, box):
                workspace.select(zone=name)

    def draw(self, canvas: Canvas, at: Vector2) -> None:
        if box := self.box(at if self.start is None else self.start, at):
            self.outline(canvas, box, HEADING)
            if self.start is not None:
                self.tag(canvas, f"{box.width} × {box.height}")


def zone_at(board: Board, at: Vector2) -> str | None:
    return next((name for name, zone in reversed(board.zones.items()) if zone.holds(square_at(at))), None)
