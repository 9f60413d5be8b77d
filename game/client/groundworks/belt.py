"""Some tools, of which one is in hand, and the keys that pick and set them."""

from collections.abc import Sequence
from functools import partial

import pygame

from game.client.groundworks.painting import BrushTool, TerrainTool
from game.client.groundworks.settings import TERRAIN_KEYS
from game.client.groundworks.tool import Tool, Worksite
from game.client.ui.widgets import Action
from game.rules.space.terrain import Terrain


class Belt:
    def __init__(self, site: Worksite, tools: Sequence[type[Tool]]) -> None:
        self.site, self.tools = site, tools
        self.tool = tools[0](site)

    def use(self, tool: type[Tool]) -> None:
        self.tool = tool(self.site)

    def keys(self) -> dict[int, Action]:
        return {
            **{ord(tool.key.lower()): partial(self.use, tool) for tool in self.tools},
            **{ord(key): partial(self._pick, terrain) for terrain, key in TERRAIN_KEYS.items()},
            pygame.K_LEFTBRACKET: partial(self.site.settings.widen, -1),
            pygame.K_RIGHTBRACKET: partial(self.site.settings.widen, 1),
        }

    def _pick(self, terrain: Terrain) -> None:
        self.site.settings.terrain = terrain
        if not isinstance(self.tool, TerrainTool):
            self.use(BrushTool)
