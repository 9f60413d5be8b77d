"""The battle's dialogs: its menu, the help sheet and the result."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.client import pictures
from game.client.app import App
from game.client.sides import Liveries
from game.client.ui.canvas import Canvas
from game.client.ui.picker import FilePicker
from game.client.ui.prose import paragraph
from game.client.ui.screen import Dialog, Message
from game.client.ui.widgets import Action, button, heading, keycap, meter
from game.files.errors import FileError
from game.files.folders import saves_folder
from game.files.saves import write_save
from game.palette import HEADING, MUTED, RAISED, RULE
from game.rules.game import Game
from game.rules.units import Machine
from game.seeds import fresh_seed
from game.words import terms
from game.words.text import Tone, plural

_KEYS: dict[str, Sequence[tuple[str, str]]] = {
    "At the helm": (
        ("W S", "Move the ghost a square"),
        ("Shift W", "Move the ghost to the segment's end"),
        ("Space", "Drive to the ghost, or make the move shown"),
        ("Q E", "Turn 45° left or right: again to confirm"),
        ("A D", "Turn 90° left or right: again to confirm"),
        ("1 2 3", "Buy a segment: movement, bonus, action"),
        ("P", "Change which resource pays next"),
        ("R", "Ram: shows the odds, then Space rams"),
        ("V", "Reach overlay"),
        ("Tab", "Next final facing, or next target"),
        ("Enter", "End the turn"),
        ("C", "Let the computer play this turn"),
        ("N B", "The coach: a hint, or compare the lines"),
    ),
    "Anywhere": (
        ("Ctrl Z", "Undo"),
        ("Ctrl Y", "Redo"),
        ("Ctrl S", "Save to a file"),
        ("Ctrl O", "Open a file"),
        ("Arrows", "Pan, or drag the board"),
        ("+ −", "Zoom, or turn the wheel"),
        ("F", "Follow whoever acts"),
        ("L K", "Log, minimap"),
        ("X", "Animation speed"),
        ("Space", "Pause the computer, or a replay"),
        ("Esc", "Call off a move, or open the menu"),
    ),
    "Game master": (
        ("Right-click", "A unit or square: spells and rulings"),
        ("G", "The same, for what you point at"),
        ("M", "Ruler"),
        ("Click", "A log entry's die: re-roll or change it"),
        ("F11", "Full screen, in the player window"),
    ),
    "In a replay": (
        ("Left Right", "Step a move"),
        ("Shift", "With those: a turn"),
        ("Ctrl", "With those: a round"),
        ("Alt", "With those: a marked moment"),
        ("Home End", "To the start, or the end"),
        ("E", "Export a GIF or the log"),
    ),
}
_SEQUENCE = (
    "Movement, bonus action and action each buy one segment: one is Cruising, two are Fast and three are "
    "Full Tilt. A rig turns once, up to 90°. Up to Cruising the turn is careful: no check, but it costs the "
    "action and the bonus action. At Fast it costs the action and a control check. At Full Tilt only a Drift "
    "Rig turns."
)


class Help(Dialog):
    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, 1300, 620, "Keys and driving")
        widths = iter((450, 356, 390))
        x, y, width = room.x, room.y, next(widths)
        for title, keys in _KEYS.items():
            if y + 30 * (len(keys) + 1) > room.y + 430:
                x, y, width = x + width + 24, room.y, next(widths)
            heading(canvas, title, x, y + 8, width)
            for caps, meaning in keys:
                y, left = y + 30, x
                for cap in caps.split():
                    left = keycap(canvas, cap, (left, y + 8), "midleft").right + 4
                canvas.text(meaning, (x + 108, y + 8), 15, most=width - 100)
            y += 40
        heading(canvas, "The turning sequence", room.x, room.y + 440, room.width)
        paragraph(canvas, _SEQUENCE, room.x, room.y + 458, room.width)

    def handle(self, event: pygame.Event, pointer: pygame.Vector2) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_ESCAPE, pygame.K_F1, pygame.K_h):
            self.close()


def ask_to_save(app: App, game: Game) -> None:
    def write(path: Path) -> None:
        try:
            write_save(game, path)
        except FileError as error:
            app.open(Message(app, "The game was not saved", str(error)))
        else:
            app.open(Message(app, "Saved", str(path)))

    app.open(FilePicker(app, "Save the game as", saves_folder() / "my-game.json", write, existing=False))


def ask_to_open(app: App) -> None:
    app.open(FilePicker(app, "Open a save or a scenario", saves_folder(), app.load))


def rematch(app: App, game: Game) -> None:
    """The same start, with new dice."""
    app.play(Game(game.start, fresh_seed()))


def review(app: App, game: Game) -> None:
    from game.client.coach.review import ReviewScreen

    app.open(ReviewScreen(app, game))


def export(app: App, game: Game) -> None:
    from game.client.replay.exporting import Export

    app.open(Export(app, game))


class Pause(Dialog):
    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        window = "Close the player window" if app.player_window_open else "Player window"
        self._columns: dict[str, list[tuple[str, str, Action]]] = {
            "This game": [
                ("Save as…", "save", partial(ask_to_save, app, game)),
                ("Open…", "open", partial(ask_to_open, app)),
                ("Start again", "undo", partial(rematch, app, game)),
                ("Replay", "film", partial(app.replay, game)),
                ("Export…", "export", partial(export, app, game)),
                ("Review the driving", "flag", partial(review, app, game)),
            ],
            "At the table": [
                (window, "map", app.toggle_player_window),
                ("Settings", "gear", app.show_settings),
                ("Keys and driving", "help", partial(app.open, Help(app))),
                ("Rules sheet", "log", app.show_rules),
                (f"Turn tips {'off' if app.progress.tips else 'on'}", "info", app.progress.switch_tips),
            ],
        }
        self._foot = [(app.way_back, "menu", app.to_menu), ("Quit", "cross", app.quit)]
        self._seed = game.seed

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, 600, 574, "Menu")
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
        leave = partial(self._leave, action)
        button(canvas, f"pause:{label}", rect, label, leave, icon=icon, size=16, left=True)

    def _leave(self, action: Action) -> None:
        self.close()
        action()


class Outcome(Dialog):
    """The result screen."""

    def __init__(self, app: App, game: Game, liveries: Liveries) -> None:
        super().__init__(app)
        self.app, self.game, self.liveries = app, game, liveries

    def draw(self, canvas: Canvas) -> None:
        from game.client.screens.downtime.screen import Downtime

        state, app = self.game.state, self.app
        result = state.result
        assert result is not None
        units = state.units[: min(6, len(state.machines) or 6)]
        room = self.frame(canvas, 740, 300 + 56 * len(units), terms.verdict(result))
        canvas.icon(
            "trophy" if result.winner else "flag",
            (room.x + 24, room.y + 26),
            44,
            self.liveries.colour(result.winner) if result.winner else HEADING,
        )
        y = paragraph(
            canvas, terms.ending_text(result), room.x + 62, room.y + 2, room.width - 62, 18, Tone.STRONG
        )
        canvas.text(
            f"{state.name} · {plural(state.round, 'round')}",
            (room.x + 62, y + 12),
            15,
            MUTED,
            most=room.width - 62,
        )
        for number, unit in enumerate(units):
            rect, colour = (
                FRect(room.x, room.y + 72 + 56 * number, room.width, 50),
                self.liveries.colour(unit.side),
            )
            canvas.box(rect, RAISED)
            notes = [terms.label(condition) for condition in state.conditions(unit)]
            if isinstance(unit, Machine):
                picture = pictures.design_picture(
                    unit.design, colour, canvas.px(46), 90, pictures.machine_look(unit)
                )
                riders = state.riders(unit)
                notes.append(
                    f"{sum(rider.hp > 0 for rider in riders)} of {len(riders)} aboard still up"
                    if riders
                    else "Nobody aboard"
                )
            else:
                picture = pictures.portrait(unit, colour, canvas.px(40))
            canvas.image(picture, (rect.x + 32, rect.centery))
            canvas.text(unit.name, (rect.x + 66, rect.y + 15), 16, colour, bold=True, most=330)
            canvas.text(" · ".join(notes), (rect.x + 66, rect.y + 35), 14, MUTED, most=350)
            canvas.text(f"{unit.hp}/{unit.max_hp} HP", (rect.right - 14, rect.y + 15), 14, anchor="midright")
            meter(canvas, (rect.right - 184, rect.y + 30, 170, 9), unit.hp, max(1, unit.max_hp), colour)
        looking_back: list[tuple[str, str, Action | None]] = [
            ("Replay", "film", partial(app.replay, self.game)),
            ("Export…", "export", partial(export, app, self.game)),
            ("Review", "flag", partial(review, app, self.game) if state.machines else None),
            ("Downtime", "garage", (lambda: app.open(Downtime(app, state))) if state.machines else None),
        ]
        going_on: list[tuple[str, str, Action | None]] = [
            ("See the board", "map", self.close),
            (app.way_back, "menu", app.to_menu),
            ("Rematch", "undo", partial(rematch, app, self.game)),
        ]
        for choices, y in ((looking_back, room.bottom - 96), (going_on, room.bottom - 44)):
            width = (room.width + 8) / len(choices)
            for number, (label, icon, action) in enumerate(choices):
                place, primary = (room.x + number * width, y, width - 8, 44), label == "Rematch"
                button(canvas, f"result:{label}", place, label, action, icon=icon, primary=primary, size=16)
