"""All of the tools, and which one is in hand."""

from dataclasses import replace

from game.client.editor.review import Problem
from game.client.editor.tools.building import DoorTool, EraseTool, WallTool, ZoneTool
from game.client.editor.tools.painting import BoxTool, BrushTool, FillTool, LineTool
from game.client.editor.tools.placing import CreatureTool, MachineTool, SelectTool
from game.client.editor.tools.tool import Tool
from game.client.editor.workspace import EditorTab, Workspace
from game.rules.units.unit import Machine

TOOLS: tuple[type[Tool], ...] = (
    *(SelectTool, MachineTool, CreatureTool, EraseTool),
    *(BrushTool, BoxTool, LineTool, FillTool),
    *(WallTool, DoorTool, ZoneTool),
)


class ToolBelt:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.tool: Tool = SelectTool(workspace)

    def use(self, tool: type[Tool]) -> None:
        self.tool = tool(self._workspace)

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
        if problem.unit:
            workspace.find(problem.unit)
        elif problem.side:
            workspace.show(EditorTab.SIDES)
        elif not state.units:
            self.use(MachineTool)
        elif not state.creatures:
            workspace.find(next(iter(state.machines)))
