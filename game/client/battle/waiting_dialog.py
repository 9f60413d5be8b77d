"""A question that a move has stopped for. It leaves the board in view, and the move so far playing."""

from collections.abc import Callable, Sequence

from pygame import FRect

from game.client.battle.layout import Layout
from game.client.battle.panels import turn
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import Prose
from game.client.ui.screen import Dialog, Host
from game.client.ui.widgets import draw_owned
from game.files.settings import Preferences
from game.match.match import Match
from game.paint import unit_art
from game.palette import RULE, TEXT, Colour
from game.view.scene import Token
from game.words.text import TextLine

_HEIGHT, _ASKING, _PAD = 176, 660, 18


class WaitingDialog(Dialog):
    """Closed with no answer, it leaves the game as it was before the move."""

    def __init__(
        self,
        shell: Host,
        asked: Token,
        story: Sequence[TextLine],
        viewport: Viewport,
        preferences: Preferences,
        tell_match: Callable[..., None],
    ) -> None:
        super().__init__(shell)
        self._asked, self._story, self._viewport, self._preferences = asked, story, viewport, preferences
        self._tell_match, self._is_answered = tell_match, False
        if preferences.follow:
            place = FRect(asked.box)
            room = FRect(
                viewport.room.topleft, (viewport.room.width, viewport.room.height - _HEIGHT + turn.SIZE[1])
            )
            viewport.camera.keep_in(room, place, place.inflate(8, 8))

    def update(self, seconds: float) -> bool:
        return self._viewport.update(seconds, self._preferences.speed)

    def closed(self) -> None:
        if not self._is_answered:
            self._tell_match(Match.abandon, follow=False)

    def withdraw(self) -> None:
        """Close, and leave the question to somebody else."""
        self._is_answered = True
        self.close()

    def reply(self, method: Callable[..., object], *arguments: object) -> None:
        """With a method of `Match`."""
        self.withdraw()
        self._tell_match(method, *arguments)

    def draw_question(self, canvas: Canvas, subject: str, question: str, ink: Colour = TEXT) -> FRect:
        """It takes the place of the turn panel and the offers. Returns the room for the answers."""
        layout = Layout(canvas.rect)
        foot = layout.foot.union(layout.turn)
        rect = FRect(foot.x, foot.bottom - _HEIGHT, foot.width, _HEIGHT)
        colour = self._viewport.liveries.colour(self._asked.side)
        canvas.spot(Spot("outside", canvas.rect))
        canvas.panel(rect, colour)
        room = FRect(rect.right - _PAD - _ASKING, rect.y + 12, _ASKING, _HEIGHT - 28)
        canvas.fill((room.x - _PAD, room.y + 4, 1, room.height - 4), RULE)
        self._draw_story(canvas, FRect(rect.x + _PAD, room.y, room.x - rect.x - 2.6 * _PAD, room.height + 4))
        canvas.image(
            unit_art.likeness(self._asked, colour, canvas.px(50), canvas.px(54)), (room.x + 25, room.y + 29)
        )
        x, most = room.x + 62, room.width - 62
        draw_owned(canvas, self._asked.name, f": {subject}", (x, room.y + 15), 22, colour, most)
        canvas.text(question, (x, room.y + 42), 16, ink, most=most)
        return FRect(room.x, room.y + 64, room.width, room.height - 64)

    def _draw_story(self, canvas: Canvas, room: FRect) -> None:
        """The move's title, and as many of its latest lines as fit."""
        title, *lines = self._story
        told = [Prose(canvas, title, room.width, 14)]
        for each in reversed(lines):
            prose = Prose(canvas, each, room.width, 14)
            if sum(shown.height for shown in told) + prose.height > room.height:
                break
            told.insert(1, prose)
        y = room.y
        with canvas.clipped(room.inflate(8, 0)):
            for prose in told:
                y = prose.draw(canvas, room.x, y, self._viewport.liveries.colours)
