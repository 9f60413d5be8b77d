"""The result of a game, and where to go from it."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.client.battle.console import Console
from game.client.battle.panels.account import AccountPicture
from game.client.context import Context
from game.client.game_master.last_word import LastWord
from game.client.ui.canvas import Canvas
from game.client.ui.prose import TONES
from game.client.ui.screen import Dialog
from game.client.ui.widgets import Action, button, heading, meter
from game.match.match import Match
from game.paint import unit_art
from game.palette import CLEAN, HEADING, INK, MUTED, RAISED, WOBBLE, mix
from game.rules.commands import GmPlayOn
from game.rules.game import Game
from game.rules.units.unit import Machine, Unit
from game.seeds import fresh_seed
from game.view.scene import machine_look
from game.words import terms
from game.words.text import Tone, plural

_WIDTH, _WHY, _UNITS = 1060, 590, 390
_BAND, _NOTICE = 64, 52
_WIN, _LOSS = ("You won", "trophy", CLEAN), ("You lost", "cross", TONES[Tone.DIRE])


class ResultDialog(Dialog):
    def __init__(self, app: Context, console: Console) -> None:
        super().__init__(app)
        self.app, self._console, self.game, self.liveries = (
            app,
            console,
            console.match.game,
            console.viewport.liveries,
        )
        self.last_word = LastWord(app, self.game)

    def update(self, seconds: float) -> bool:
        return self.last_word.update()

    def draw(self, canvas: Canvas) -> None:
        state, app, view = self._console.view.state, self.app, self._console.view
        account = view.account()
        assert account is not None
        why = AccountPicture(canvas, account, _WHY)
        beside_a_last_word = 4 if app.has_audience else 5
        most = beside_a_last_word if self.last_word.height else 6
        units = state.units[: min(most, len(state.machines) or 6)]
        is_withheld = app.has_audience and not self._console.match.is_result_public
        below = 112 + (_NOTICE if app.has_audience else 0) + self.last_word.height
        height = min(canvas.rect.height - 8, 106 + _BAND + 26 + max(why.height, 56 * len(units)) + below)
        room = self.frame(canvas, _WIDTH, height, "")
        self._draw_verdict(canvas, room)
        top, right = room.y + _BAND + 10, room.right - _UNITS
        heading(canvas, "Why", room.x, top, _WHY)
        with canvas.clipped((room.x, top, _WHY + 8, room.bottom - below - top + 6)):
            why.draw(canvas, room.x, top + 16, self.liveries)
        heading(canvas, f"After {plural(state.round, 'round')}", right, top, _UNITS)
        self._draw_units(canvas, units, right, top + 16)
        self.last_word.draw(canvas, room.x, room.bottom - below + 10, room.width)
        if app.has_audience:
            self._draw_notice(canvas, FRect(room.x, room.bottom - 96 - _NOTICE, room.width, 44), is_withheld)
        has_a_lesson = view.has_won is False and bool(state.machines)
        self._draw_buttons(canvas, room, None if is_withheld else "Review" if has_a_lesson else "Rematch")

    def _draw_verdict(self, canvas: Canvas, room: FRect) -> None:
        """A win and a loss differ in words, sign and colour. Otherwise it names the winner."""
        state, has_won = self.game.state, self._console.view.has_won
        assert state.result is not None
        winner, title, text = (
            state.result.winner,
            terms.verdict(state.result),
            terms.ending_text(state.result, has_won),
        )
        icon, colour = ("trophy", self.liveries.colour(winner)) if winner else ("flag", HEADING)
        if has_won is not None:
            title, icon, colour = _WIN if has_won else _LOSS
        edge = canvas.text(title, (room.x, room.y - 46), 26, colour, bold=True, most=_WHY).right
        place, most = (room.right - 40, room.y - 46), room.right - edge - 60
        canvas.text(state.name, place, 15, MUTED, anchor="midright", most=most)
        band = FRect(room.x, room.y - 4, room.width, _BAND - 10)
        canvas.box(band, mix(colour, INK, 0.8), colour, line=1.5)
        canvas.icon(icon, (band.x + 30, band.centery), 32, colour)
        canvas.text(text, (band.x + 60, band.centery - 1), 20, bold=True, most=band.width - 76)

    def _draw_units(self, canvas: Canvas, units: Sequence[Unit], x: float, y: float) -> None:
        state = self.game.state
        for number, unit in enumerate(units):
            rect, colour = FRect(x, y + 56 * number, _UNITS, 50), self.liveries.colour(unit.side)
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
            canvas.text(unit.name, (rect.x + 66, rect.y + 15), 16, colour, bold=True, most=_UNITS - 230)
            canvas.text(" · ".join(notes), (rect.x + 66, rect.y + 35), 14, MUTED, most=_UNITS - 76)
            canvas.text(f"{unit.hp}/{unit.max_hp} HP", (rect.right - 78, rect.y + 15), 14, anchor="midright")
            meter(canvas, (rect.right - 70, rect.y + 11, 60, 9), unit.hp, unit.max_hp, colour)

    def _draw_buttons(self, canvas: Canvas, room: FRect, primary: str | None) -> None:
        state, app = self.game.state, self.app
        looking_back: list[tuple[str, str, Action | None]] = [
            ("Replay", "film", partial(app.go.replay, self.game, self._console.seat.looking_back)),
            ("Export…", "export", partial(app.go.export, self.game, self._console.seat.looking_back)),
            ("Review", "flag", partial(app.go.review, self.game) if state.machines else None),
            (
                "Downtime",
                "garage",
                partial(app.go.downtime, state, self.game.first_seed),
            ),
        ]
        if state.party_side:
            keep = partial(app.go.downtime, state, self.game.first_seed, at_once=True)
            looking_back.append(("Rest and keep", "heart", keep))
            primary = primary and "Rest and keep"
        going_on: list[tuple[str, str, Action | None]] = [
            ("Play on", "play", partial(self.close_and, self._console.act, (GmPlayOn(),))),
            ("See the board", "map", self.close),
            (app.go.way_back, "menu", app.go.back),
            ("Rematch", "undo", partial(rematch, app, self.game)),
        ]
        for choices, y in ((looking_back, room.bottom - 96), (going_on, room.bottom - 44)):
            width = (room.width + 8) / len(choices)
            for number, (label, icon, action) in enumerate(choices):
                place, is_primary = (room.x + number * width, y, width - 8, 44), label == primary
                text = "Review the loss" if is_primary and label == "Review" else label
                button(canvas, f"result:{label}", place, text, action, icon=icon, primary=is_primary, size=16)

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


def rematch(app: Context, game: Game) -> None:
    """The same start, with new dice."""
    app.go.play(Game(game.start, fresh_seed()))
