"""All of the tools, and which one is in hand."""

from dataclasses import replace

from game.client.editor.review import Problem
from game.client.editor.tools.erasing import EraseTool
from game.client.editor.tools.placing import CreatureTool, MachineTool, SelectTool
from game.client.editor.tools.zoning import ZoneTool
from game.client.editor.workspace import EditorTab, Workspace
from game.client.groundworks.belt import Belt
from game.client.groundworks.building import DoorTool, WallTool
from game.client.groundworks.hazard_tool import HazardTool
from game.client.groundworks.painting import BoxTool, BrushTool, FillTool, LineTool
from game.client.ui.keyboard import with_caps
from game.rules.units.unit import Machine

_TOOLS = (
    *(SelectTool, MachineTool, CreatureTool, EraseTool),
    *(BrushTool, BoxTool, LineTool, FillTool),
    *(WallTool, DoorTool, HazardTool, ZoneTool),
)


class ToolBelt(Belt):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _TOOLS)
        self._workspace = workspace

    @property
    def hint(self) -> str:
        if self._workspace.trigger and isinstance(self.tool, ZoneTool):
            return "Drag the zone that sets this trigger off, or click one that is there."
        if self._workspace.trigger and isinstance(self.tool, SelectTool):
            return "Click a hidden unit for this trigger to reveal it, or take another tool."
        return with_caps(self.tool.hint)

    def turn(self, degrees: int) -> None:
        """Turn the machine about to be placed, or else the selected one."""
        workspace = self._workspace
        if isinstance(self.tool, MachineTool):
            workspace.settings.facing = workspace.settings.facing.turned(degrees)
        elif isinstance(unit := workspace.unit, Machine):
            workspace.edit_unit(replace(unit, facing=unit.facing.turned(degrees)), unit.name)

    def go_to(self, problem: Problem) -> None:
        """Show its cause, or take up the tool that mends it."""
        workspace, state = self._workspace, self._workspace.state
        workspace.record(problem.trigger)
        if problem.trigger is not None:
            return
        if problem.unit:
            workspace.find(problem.unit)
        elif problem.side:
            workspace.show(EditorTab.SIDES)
        elif not state.units:
            self.use(MachineTool)
        elif not state.creatures:
            workspace.find(next(iter(state.machines)))
