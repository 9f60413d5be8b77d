"""Why the game ended, for the result and for the player window."""

from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose
from game.paint.liveries import Liveries
from game.palette import HEADING, RULE
from game.words.account import Account

_ROUND, _MARK, _GAP = 78, 26, 7


class AccountPicture:
    """An account laid out to a width: the blows by round, and under them the goals."""

    def __init__(self, canvas: Canvas, account: Account, width: float) -> None:
        self._account, self._width = account, width
        self._blows = [
            [
                Prose(canvas, text, width - _ROUND, size)
                for text, size in ((each.text, 16), (each.roll, 14))
                if text
            ]
            for each in account.blows
        ]
        self._goals = [Prose(canvas, each.line, width - _MARK, 16) for each in account.goals]
        rows = [*self._blows, *([each] for each in self._goals)]
        self.height = sum(_GAP + sum(each.height for each in row) for row in rows) + (
            _GAP if self._blows else 0
        )

    def draw(self, canvas: Canvas, x: float, y: float, liveries: Liveries) -> None:
        for blow, texts in zip(self._account.blows, self._blows, strict=True):
            canvas.text(f"Round {blow.round}", (x, y + 11), 15, HEADING, bold=True, most=_ROUND - 6)
            for text in texts:
                y = text.draw(canvas, x + _ROUND, y, liveries.colours)
            y += _GAP
        if self._blows:
            canvas.fill((x, y - 1, self._width, 1), RULE)
            y += _GAP
        for goal, text in zip(self._account.goals, self._goals, strict=True):
            canvas.icon("check" if goal.is_met else "cross", (x + 9, y + 12), 16, liveries.colour(goal.side))
            y = text.draw(canvas, x + _MARK, y, liveries.colours) + _GAP
