"""The buttons that a replay has in place of a battle's."""

from pygame import FRect

from game.client.battle.common_panels import ToolButton
from game.client.battle.layout import COLUMN
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.widgets import Action, button
from game.palette import HEADING, INK
from game.view.scene import Outcome


def paint_actions(
    canvas: Canvas, outcome: Outcome | None, back: Action, export: Action, play_on: Action
) -> None:
    height = canvas.rect.height
    button(canvas, "offer:back", (0, 0, 132, height), "Back", back, icon="back", key="Esc")
    button(canvas, "offer:export", (137, 0, 140, height), "Export", export, icon="export", key="E")
    if outcome:
        verdict = outcome.headline
        plate = FRect(282, 0, min(canvas.rect.width - 282, canvas.width(verdict, 15, True) + 50), height)
        canvas.box(plate, INK, HEADING, line=1.4)
        canvas.icon("trophy" if outcome.winner else "flag", (plate.x + 20, plate.centery), 19, HEADING)
        canvas.text(verdict, (plate.x + 38, plate.centery - 1), bold=True, most=plate.width - 46)
    else:
        rect, tip = (282, 0, 190, height), "It becomes a new game, and this one stays as it is"
        button(canvas, "offer:play-on", rect, "Play on from here", play_on, icon="helm", tip=tip)


def paint_tools(canvas: Canvas, tools: list[ToolButton]) -> None:
    canvas.box(canvas.rect, INK, radius=8)
    canvas.spot(Spot("panel", canvas.rect))
    canvas.text("REPLAY", (14, canvas.rect.centery - 1), 16, HEADING, bold=True)
    for number, tool in enumerate(tools, -len(tools)):
        tool.draw(canvas, FRect(COLUMN - 2 + 38 * number, 5, 36, 34))
