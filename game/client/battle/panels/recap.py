"""The panel that sums up what has happened since the player's last turn."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import draw_one_row
from game.client.ui.widgets import button
from game.paint import unit_art
from game.paint.liveries import Liveries
from game.palette import HEADING
from game.view.recap import Recap
from game.view.scene import CreatureToken, Scene

SIZE = 400, 104
_ROW = 22


@dataclass(frozen=True, slots=True)
class RecapPanel:
    recap: Recap
    scene: Scene
    liveries: Liveries
    watch_again: Callable[[int], object]

    @property
    def height(self) -> float:
        return SIZE[1] - _ROW * (3 - len(self.recap.lines))

    def paint(self, canvas: Canvas) -> None:
        canvas.panel(canvas.rect)
        canvas.text("SINCE YOUR TURN", (14, 18), 14, HEADING, bold=True)
        again, place = partial(self.watch_again, self.recap.first_move), (SIZE[0] - 148, 6, 136, 25)
        button(canvas, "recap:again", place, "Watch again", again, icon="rewind", size=14)
        for number, (unit, text) in enumerate(self.recap.lines):
            y = 44 + _ROW * number
            if isinstance(token := self.scene.tokens.get(unit), CreatureToken):
                canvas.image(
                    unit_art.portrait(token, self.liveries.colour(token.side), canvas.px(19)), (23, y)
                )
            room = FRect(38, y - _ROW / 2, SIZE[0] - 48, _ROW)
            draw_one_row(canvas, text, room, 14, self.liveries.colours)
            canvas.spot(
                Spot(
                    f"recap:{number}",
                    room,
                    tip=str(text) if canvas.width(str(text), 14) > room.width - 20 else None,
                )
            )
