"""The Settings dialog. Every change applies at once."""

from functools import partial

from pygame import FRect
from pygame.typing import RectLike

from game.client.battle.audience import every_side, players_sides, switch_side
from game.client.battle.match_screen import MatchScreen
from game.client.context import Context
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import paragraph
from game.client.ui.screen import Dialog, main_button
from game.client.ui.widgets import choice, heading, scrolled, stepper, switch
from game.files.settings import SCALES, Speed
from game.palette import MUTED, RULE, WOBBLE
from game.view.cues import Sound
from game.words.text import Tone

_WIDTH, _HEIGHT, _GUTTER = 1220, 590, 44
_SWITCH = 38
_LOWER = 204
"""How far down each column its second heading is."""
_IN_BATTLE = {
    "follow": "Follow whoever acts",
    "skip_idle": "Skip stock crew with nothing to do",
    "log": "Show the log",
    "minimap": "Show the minimap",
}


class Settings(Dialog):
    def __init__(self, app: Context) -> None:
        super().__init__(app)
        self.app = app

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, _WIDTH, _HEIGHT, "Settings")
        column = FRect(room.topleft, ((room.width - 2 * _GUTTER) / 3, room.height - 58))
        for number, draw in enumerate((self._draw_general, self._draw_feel, self._draw_player_window)):
            draw(canvas, column.move(number * (column.width + _GUTTER), 0))
        canvas.fill((room.x, room.bottom - 54, room.width, 1), RULE)
        settings, at = self.app.settings, (room.x, room.bottom - 20)
        if settings and settings.problem:
            text = f"Not kept: {settings.path.name}: {settings.problem.cause}"
            canvas.text(text, at, 14, WOBBLE, most=room.width - 130)
        elif settings and settings.set_aside:
            text = f"Changes are kept. Your earlier {settings.path.name} is in replaced/, in your folder."
            canvas.spot(Spot("set-aside", canvas.text(text, at, 14, MUTED), tip=settings.set_aside))
        else:
            canvas.text("Changes apply at once, and are kept for next time.", at, 14, MUTED)
        main_button(canvas, "done", room, "Done", self.close)

    def _draw_general(self, canvas: Canvas, column: FRect) -> None:
        preferences, (x, y), width = self.app.preferences, column.topleft, column.width
        heading(canvas, "Interface scale", x, y + 8, width)
        self._choice(canvas, "scale", (x, y + 26, width, 36), [(scale, f"{scale}%") for scale in SCALES])
        got = round(100 * self.app.shown_share)
        note = "Panels and text also grow with the window."
        if got != preferences.scale:
            why = "every screen fits" if got < preferences.scale else "text can be read"
            note = f"Held at {got}% here, so that {why}."
        canvas.text(note, (x, y + 79), 14, MUTED if got == preferences.scale else WOBBLE, most=width)
        self._switch(canvas, "full_screen", "Full screen", FRect(x, y + 96, width, _SWITCH), "F11")

        heading(canvas, "In a battle", x, y + _LOWER, width)
        for number, (name, label) in enumerate(_IN_BATTLE.items()):
            self._switch(canvas, name, label, FRect(x, y + _LOWER + 14 + number * _SWITCH, width, _SWITCH))

    def _draw_feel(self, canvas: Canvas, column: FRect) -> None:
        preferences, (x, y), width = self.app.preferences, column.topleft, column.width
        heading(canvas, "Animation", x, y + 8, width)
        self._choice(canvas, "speed", (x, y + 26, width, 36), [(speed, speed.label) for speed in Speed])
        note = "How fast moves and the computer's turns play."
        if preferences.speed is Speed.NONE:
            note = "No movement. The computer rests between moves."
        canvas.text(note, (x, y + 79), 14, MUTED, most=width)
        self._switch(canvas, "shake", "Shake and zoom in a crash", FRect(x, y + 96, width, _SWITCH))
        self._switch(canvas, "flashes", "Flashes", FRect(x, y + 96 + _SWITCH, width, _SWITCH))

        heading(canvas, "Sound", x, y + _LOWER, width)
        row, volume = FRect(x, y + _LOWER + 14, width, _SWITCH), preferences.volume
        canvas.text("Volume", (x, row.centery - 1), 16)
        rect = row.right - 150, row.y + 3, 150, _SWITCH - 6
        stepper(canvas, "volume", rect, volume, range(0, 101, 10), self._set_volume, f"{volume}%")
        self._switch(canvas, "mute", "Mute", row.move(0, _SWITCH), "F9")
        if self.app.speaker.has_no_device:
            canvas.text("No audio device was found.", (x, row.bottom + _SWITCH + 16), 14, WOBBLE)

    def _draw_player_window(self, canvas: Canvas, column: FRect) -> None:
        app, (x, y), width = self.app, column.topleft, column.width
        heading(canvas, "Player window", x, y + 8, width)
        about = (
            "For a second screen or TV: the board with large labels, and none of the game master's panels."
        )
        paragraph(canvas, about, x, y + 24, width, 14, Tone.MUTED)
        is_open, row = app.player_window_open, FRect(x, y + 96, width, _SWITCH)
        switch(canvas, "player-window", row, "Show the player window", is_open, app.toggle_player_window)
        is_full, fill = is_open and app.player_window_full, self._fill_players_screen if is_open else None
        switch(canvas, "player-window:full", row.move(0, _SWITCH), "Fill its screen", is_full, fill)

        heading(canvas, "The players' sides", x, y + _LOWER, width)
        about = "Their hit points and planned lanes are shown. Other sides show no numbers."
        showing = MatchScreen.topmost(app)
        if showing is None:
            about += " Choose them here once a game is open."
        top = paragraph(canvas, about, x, y + _LOWER + 16, width, 14, Tone.MUTED) + 6
        if showing:
            rect = FRect(x, top, width + 12, column.bottom - top - 6)
            scrolled(canvas, "sides", rect, partial(self._draw_sides, canvas, showing, column))

    def _draw_sides(self, canvas: Canvas, showing: MatchScreen, column: FRect, y: float) -> float:
        preferences, start = self.app.preferences, showing.match.game.start
        liveries, chosen = showing.viewport.liveries, players_sides(preferences, start)
        for side in every_side(showing.match.state):
            rect, label = (column.x, y, column.width, _SWITCH), side or "Units with no side"
            flip = partial(switch_side, preferences, start, side)
            icon = liveries.shape(side), liveries.colour(side)
            switch(canvas, f"side:{side or ''}", rect, label, side in chosen, flip, icon=icon)
            y += _SWITCH
        return y

    def _choice(self, canvas: Canvas, name: str, rect: RectLike, options: list[tuple[object, str]]) -> None:
        choice(canvas, name, rect, options, getattr(self.app.preferences, name), partial(self._set, name))

    def _switch(self, canvas: Canvas, name: str, label: str, rect: FRect, key: str | None = None) -> None:
        on = getattr(self.app.preferences, name)
        switch(canvas, name, rect, label, on, partial(self._set, name, not on), key=key)

    def _set(self, name: str, value: object) -> None:
        setattr(self.app.preferences, name, value)
        # A lesson has preferences of its own.
        if showing := MatchScreen.topmost(self.app):
            setattr(showing.preferences, name, value)

    def _set_volume(self, volume: int) -> None:
        self._set("volume", volume)
        self.app.speaker.play(Sound.CLANG)

    def _fill_players_screen(self) -> None:
        self.app.player_window_full = not self.app.player_window_full
