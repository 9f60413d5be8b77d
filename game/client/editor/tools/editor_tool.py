"""What the editor's own tools have besides the ground."""

from game.client.editor.workspace import Workspace
from game.client.groundworks.tool import Tool


class EditorTool(Tool):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace = workspace
