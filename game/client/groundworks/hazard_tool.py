"""The tool that drops hazards."""

from pygame import Vector2

from game.client.groundworks.tool import Tool
from game.client.groundworks.wash import Wash
from game.client.ui.canvas import Canvas
from game.paint.hazards import COLOURS
from game.rules.commands import GmHazard


class HazardTool(Tool):
    name, icon, key = "Hazard", "warning", "H"
    hint = "Drag a rectangle of oil, fire, smoke or the like. Erase takes it away."

    def release(self, start: Vector2, at: Vector2) -> None:
        settings = self.site.settings
        if box := self.box(start, at):
            self.site.work([GmHazard(settings.hazard, (box,), settings.rounds or None, settings.hides)])

    def draw(self, canvas: Canvas, at: Vector2) -> None:
        hazard = self.site.settings.hazard
        if box := self.box(at if self.start is None else self.start, at):
            Wash.over([box], COLOURS[hazard.look], 110).draw(canvas, self.site.camera)
            self.outline(canvas, box, COLOURS[hazard.look])
            if self.start is not None:
                self.tag(canvas, f"{hazard.name}, {box.width} × {box.height}")
