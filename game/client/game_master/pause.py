"""The menu that Esc opens in a battle."""

from functools import partial

from pygame import FRect

from game.client.battle.keys import KeysDialog
from game.client.battle.saving import ask_to_open, ask_to_save
from game.client.context import Context
from game.client.game_master.result import rematch
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Dialog
from game.client.ui.widgets import Action, button, heading
from game.palette import MUTED, RULE
from game.view.view import View


class Pause(Dialog):
    def __init__(
        self,
        app: Context,
        view: View,
        show_players: Action,
        show_goals: Action,
        change_board: Action,
        switch_seat: Action,
    ) -> None:
        super().__init__(app)
        game, reader = view.match.game, view.seat.looking_back
        look = "Look as a player" if view.seat.sees is None else "Look as game master"
        window = "Close the player window" if app.player_window_open else "Player window"
        self._columns: dict[str, list[tuple[str, str, Action]]] = {
            "This game": [
                ("Goals and the round limit", "flag", show_goals),
                ("Save as…", "save", partial(ask_to_save, app, game)),
                ("Open…", "open", partial(ask_to_open, app)),
                ("Start again", "undo", partial(rematch, app, game)),
                ("Replay", "film", partial(app.go.replay, game, reader)),
                ("Export…", "export", partial(app.go.export, game, reader)),
                ("Review the driving", "flag", partial(app.go.review, game)),
            ],
            "At the table": [
                (window, "map", app.toggle_player_window),
                ("Change the board", "brush", change_board),
                (look, "eye", switch_seat),
                ("Seats and links" if app.hosting else "Invite players", "person", app.go.invite),
                ("Players and real dice", "dice", show_players),
                ("Settings", "gear", app.go.show_settings),
                ("Keys and driving", "help", partial(app.open, KeysDialog(app))),
                ("Rules sheet", "log", app.go.show_rules),
                (f"Turn tips {'off' if app.progress.tips else 'on'}", "info", app.progress.switch_tips),
            ],
        }
        self._foot = [(app.go.way_back, "menu", app.go.back), ("Quit", "cross", app.quit)]
        self._seed = game.seed

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, 600, 286 + 48 * max(map(len, self._columns.values())), "Menu")
        rect = room.x, room.y, room.width, 46
        button(canvas, "pause:Resume", rect, "Resume", self.close, icon="play", primary=True, size=16)
        width = room.width / 2 - 8
        for column, (title, entries) in enumerate(self._columns.items()):
            x = room.x + column * (width + 16)
            heading(canvas, title, x, room.y + 70, width)
            for number, entry in enumerate(entries):
                self._draw_entry(canvas, FRect(x, room.y + 88 + 48 * number, width, 42), *entry)
            self._draw_entry(canvas, FRect(x, room.bottom - 70, width, 42), *self._foot[column])
        canvas.fill((room.x, room.bottom - 85, room.width, 1), RULE)
        note = f"Every move is autosaved. Seed {self._seed}."
        canvas.text(note, (room.x, room.bottom - 6), 14, MUTED, most=room.width)

    def _draw_entry(self, canvas: Canvas, rect: FRect, label: str, icon: str, action: Action) -> None:
        leave = partial(self.close_and, action)
        button(canvas, f"pause:{label}", rect, label, leave, icon=icon, size=16, left=True)
