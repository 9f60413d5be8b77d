"""The result of a game, and where to go from it."""

from functools import partial

from pygame import FRect

from game.client.battle.console import Console
from game.client.context import Context
from game.client.ui.canvas import Canvas
from game.client.ui.prose import paragraph
from game.client.ui.screen import Dialog
from game.client.ui.widgets import Action, button, meter
from game.match.match import Match
from game.paint import unit_art
from game.palette import HEADING, MUTED, RAISED, WOBBLE
from game.rules.commands import GmPlayOn
from game.rules.game import Game
from game.rules.units.unit import Machine
from game.seeds import fresh_seed
from game.view.scene import machine_look
from game.words import terms
from game.words.text import Tone, plural

_NOTICE = 52


class ResultDialog(Dialog):
    def __init__(self, app: Context, console: Console) -> None:
        super().__init__(app)
        self.app, self._console, self.game, self.liveries = (
            app,
            console,
            console.match.game,
            console.viewport.liveries,
        )

    def draw(self, canvas: Canvas) -> None:
        state, app = self.game.state, self.app
        result = state.result
        assert result is not None
        units = state.units[: min(6, len(state.machines) or 6)]
        is_withheld = app.player_window_open and not self._console.match.is_result_public
        height = 300 + 56 * len(units) + (_NOTICE if app.player_window_open else 0)
        room = self.frame(canvas, 740, height, terms.verdict(result))
        if app.player_window_open:
            self._draw_notice(canvas, FRect(room.x, room.bottom - 96 - _NOTICE, room.width, 44), is_withheld)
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
                picture = unit_art.design_picture(unit.design, colour, canvas.px(46), 90, machine_look(unit))
                riders = state.riders(unit)
                notes.append(
                    f"{sum(rider.hp > 0 for rider in riders)} of {len(riders)} aboard still up"
                    if riders
                    else "Nobody aboard"
                )
            else:
                picture = unit_art.portrait(unit, colour, canvas.px(40))
            canvas.image(picture, (rect.x + 32, rect.centery))
            canvas.text(unit.name, (rect.x + 66, rect.y + 15), 16, colour, bold=True, most=330)
            canvas.text(" · ".join(notes), (rect.x + 66, rect.y + 35), 14, MUTED, most=350)
            canvas.text(f"{unit.hp}/{unit.max_hp} HP", (rect.right - 14, rect.y + 15), 14, anchor="midright")
            meter(canvas, (rect.right - 184, rect.y + 30, 170, 9), unit.hp, max(1, unit.max_hp), colour)
        looking_back: list[tuple[str, str, Action | None]] = [
            ("Replay", "film", partial(app.go.replay, self.game)),
            ("Export…", "export", partial(app.go.export, self.game)),
            ("Review", "flag", partial(app.go.review, self.game) if state.machines else None),
            (
                "Downtime",
                "garage",
                partial(app.go.downtime, state, self.game.first_seed) if state.machines else None,
            ),
        ]
        going_on: list[tuple[str, str, Action | None]] = [
            ("Play on", "play", self._play_on),
            ("See the board", "map", self.close),
            (app.go.way_back, "menu", app.go.back),
            ("Rematch", "undo", partial(rematch, app, self.game)),
        ]
        for choices, y in ((looking_back, room.bottom - 96), (going_on, room.bottom - 44)):
            width = (room.width + 8) / len(choices)
            for number, (label, icon, action) in enumerate(choices):
                place, primary = (
                    (room.x + number * width, y, width - 8, 44),
                    label == "Rematch" and not is_withheld,
                )
                button(canvas, f"result:{label}", place, label, action, icon=icon, primary=primary, size=16)

    def _draw_notice(self, canvas: Canvas, rect: FRect, is_withheld: bool) -> None:
        told = (
            "The players have not been shown this result."
            if is_withheld
            else "The players can see this result."
        )
        canvas.text(told, (rect.x + 4, rect.centery - 1), 16, WOBBLE if is_withheld else MUTED)
        if is_withheld:
            place, announce = (
                (rect.right - 240, rect.y, 240, 44),
                partial(self._console.tell_match, Match.announce_result),
            )
            button(
                canvas,
                "result:Confirm",
                place,
                "Confirm, and show it",
                announce,
                icon="map",
                primary=True,
                size=16,
            )

    def _play_on(self) -> None:
        self.close()
        self._console.act((GmPlayOn(),))


def rematch(app: Context, game: Game) -> None:
    """The same start, with new dice."""
    app.go.play(Game(game.start, fresh_seed()))
