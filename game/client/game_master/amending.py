"""The dialog that changes a roll after it is made."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.client.context import Context
from game.client.pages.form import whole_number
from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose
from game.client.ui.screen import Dialog
from game.client.ui.widgets import Action, button, button_width, draw_owned, scrolled
from game.files.errors import FileError
from game.paint.liveries import Liveries
from game.palette import MUTED, RAISED, TEXT, WOBBLE
from game.rules.commands import Amendment, GmAdjust, GmPick, GmReroll
from game.rules.driving.malfunctions import damageable
from game.rules.events import Rolled
from game.rules.game import Game
from game.rules.game_master import amendments
from game.rules.rolls.caller import rolls_of
from game.rules.rolls.dice import Edge, RollKey
from game.words import rulings
from game.words.log import entries
from game.words.rolls import arithmetic
from game.words.text import plural, signed

_ROW = 62


class AmendDialog(Dialog):
    def __init__(
        self,
        app: Context,
        game: Game,
        number: int,
        liveries: Liveries,
        amend: Callable[[Amendment], None],
    ) -> None:
        super().__init__(app)
        move, first = game.moves[number], game.original(number)
        self._liveries, self._amend = liveries, amend
        self._before, self._since = game.states[first], len(game.moves) - 1 - number
        self._title = entries(self._before, game.moves[first])[0].title
        self._rolls, self._struck = rolls_of(move.events), amendments.struck(self._before, move.events)
        self.bonus = "2"
        app.canvas.memory.scrolls.pop("rolls", None)

    def draw(self, canvas: Canvas) -> None:
        rows = min(7, len(self._rolls) + len(self._struck))
        room = self.frame(canvas, 900, 196 + rows * _ROW, "Change a roll")
        Prose(canvas, self._title, room.width, 16).draw(canvas, room.x, room.y - 4, self._liveries.colours)
        view = FRect(room.x, room.y + 40, room.width + 10, rows * _ROW)
        scrolled(canvas, "rolls", view, partial(self._draw_rows, canvas, view))
        entry = FRect(room.right - 70, room.bottom - 36, 70, 34)
        if any(map(amendments.takes_bonus, self._rolls.values())):
            canvas.text("Bonus", (entry.x - 10, entry.centery - 1), 15, MUTED, anchor="midright")
            change = partial(setattr, self, "bonus")
            self.shell.fields.entry(canvas, "bonus", entry, self.bonus, change, longest=4, focus=True)
        if self._since:
            canvas.icon("warning", (room.x + 9, entry.centery), 18, WOBBLE)
            note = f"A change here takes back the {plural(self._since, 'move')} made since."
            canvas.text(note, (room.x + 26, entry.centery - 1), 15, WOBBLE)
        else:
            canvas.text("The move's other dice stay as they fell.", (room.x, entry.centery - 1), 15, MUTED)

    def _draw_rows(self, canvas: Canvas, view: FRect, y: float) -> float:
        for pick in self._struck:
            self._draw_pick(canvas, FRect(view.x, y, view.width - 10, _ROW - 6), pick)
            y += _ROW
        for key, rolled in self._rolls.items():
            if view.top - _ROW < y < view.bottom:
                self._draw_roll(canvas, FRect(view.x, y, view.width - 10, _ROW - 6), key, rolled)
            y += _ROW
        return y

    def _draw_roll(self, canvas: Canvas, rect: FRect, key: RollKey, rolled: Rolled) -> None:
        offers: dict[str, Action | None] = {}
        if amendments.takes_edge(rolled):
            for edge in Edge:
                offers[edge.title()] = None if rolled.edge is edge else self._doing(GmAdjust(key, edge))
        if amendments.takes_bonus(rolled):
            bonus = self._bonus()
            offers[signed(bonus) if bonus else "Bonus"] = (
                self._doing(GmAdjust(key, None, bonus)) if bonus else None
            )
        offers["Re-roll"] = self._doing(GmReroll(key))
        room = self._draw_offers(canvas, rect, key.by, rulings.roll_name(key).removeprefix(key.by), offers)
        with canvas.clipped(room):
            Prose(canvas, arithmetic(rolled), room.width, 14).draw(canvas, room.x, rect.y + 27)

    def _draw_pick(self, canvas: Canvas, rect: FRect, struck: GmPick) -> None:
        working = damageable(self._before.machines[struck.vehicle])
        offers: dict[str, Action | None] = {
            name: self.close if station == struck.station else self._doing(GmPick(struck.vehicle, station))
            for station, name in working.items()
        }
        room = self._draw_offers(canvas, rect, f"Pick {struck.vehicle}", "'s Damaged Weapon", offers)
        canvas.text(
            f"It struck the {working[struck.station]}", (room.x, rect.y + 38), 14, MUTED, most=room.width
        )

    def _draw_offers(
        self, canvas: Canvas, rect: FRect, owner: str, what: str, offers: dict[str, Action | None]
    ) -> FRect:
        """A named row with buttons at its right. Returns the room that they leave."""
        canvas.box(rect, RAISED)
        right = rect.right - 10
        for label, action in reversed(offers.items()):
            width = max(62, button_width(canvas, label, icon=False, size=14))
            button(
                canvas,
                f"{owner}{what}:{label}",
                (right - width, rect.y + 11, width, 34),
                label,
                action,
                size=14,
            )
            right -= width + 4
        room = FRect(rect.x + 12, rect.y, right - rect.x - 24, rect.height)
        draw_owned(canvas, owner, what, (room.x, rect.y + 15), 15, TEXT, room.width)
        return room

    def _bonus(self) -> int:
        try:
            return whole_number(self.bonus, "the bonus")
        except FileError:
            return 0

    def _doing(self, amendment: Amendment) -> Action:
        return partial(self.close_and, self._amend, amendment)
