"""The game master's dialog: damage, handling checks and conditions."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.client.app import App
from game.client.battle.panels.card import WIDTH, CardPicture
from game.client.battle.view import View
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Dialog
from game.client.ui.widgets import button, heading, stepper
from game.rules.commands import Command, GmCondition, GmDamage, GmHandling
from game.rules.designs import Kind
from game.rules.game_master import conditions_for
from game.rules.stats import DamageType
from game.rules.units import Machine, Unit
from game.words import terms

_LEFT = 600


class Ruling(Dialog):
    """For one unit, or any of its riders."""

    def __init__(self, app: App, view: View, unit: Unit) -> None:
        super().__init__(app)
        self.view, self.unit = view, unit
        self._units: list[Unit] = [unit, *(view.state.riders(unit) if isinstance(unit, Machine) else ())]
        self.amount, self.kind, self.dc = "10", DamageType.BLUDGEONING, 15

    def draw(self, canvas: Canvas) -> None:
        rows = 1 + (len(self._units) - 1) // 5
        room = self.frame(canvas, _LEFT + WIDTH + 80, 450 + 36 * rows, "Game master")
        unit = self.unit
        y = self._grid(
            canvas,
            room,
            room.y,
            [(each.name, partial(self._set, "unit", each), each is unit, None) for each in self._units],
        )
        heading(canvas, "Damage", room.x, y + 18, _LEFT)
        kinds = [
            (terms.label(kind), partial(self._set, "kind", kind), kind is self.kind, None)
            for kind in DamageType
        ]
        y = self._grid(canvas, room, y + 34, kinds)
        self.shell.fields.entry(
            canvas,
            "gm:amount",
            (room.x, y + 4, 116, 36),
            self.amount,
            partial(self._set, "amount"),
            digits=True,
            longest=4,
            focus=True,
        )
        damage = GmDamage(unit.name, int(self.amount or 0), self.kind)
        button(
            canvas,
            "gm:damage",
            (room.x + 121, y + 4, 176, 36),
            "Deal damage",
            partial(self._make, damage),
            about=(damage,),
            primary=True,
        )
        if isinstance(unit, Machine) and unit.design.kind is Kind.VEHICLE:
            stepper(
                canvas,
                "gm:dc",
                (room.x + 316, y + 4, 132, 36),
                self.dc,
                range(1, 41),
                partial(self._set, "dc"),
                f"DC {self.dc}",
            )
            check = GmHandling(unit.name, self.dc)
            button(
                canvas,
                "gm:handling",
                (room.x + 453, y + 4, 147, 36),
                "Handling check",
                partial(self._make, check),
                about=(check,),
            )
        heading(canvas, "Conditions", room.x, y + 66, _LEFT)
        moves = [
            GmCondition(unit.name, each, each not in unit.conditions) for each in sorted(conditions_for(unit))
        ]
        self._grid(
            canvas,
            room,
            y + 82,
            [(terms.label(move.condition), partial(self._make, move), not move.on, move) for move in moves],
        )

        spot = self.shell.spot
        card = self.view.preview(spot.about if spot and isinstance(spot.about, tuple) else (damage,)).card
        picture = CardPicture(canvas, card, room.height)
        canvas.layer(
            "ruling",
            ((room.right - WIDTH, room.y), picture.size),
            str(card),
            partial(picture.paint, liveries=self.view.liveries),
        )

    def _grid(
        self,
        canvas: Canvas,
        room: FRect,
        y: float,
        cells: Sequence[tuple[str, Callable[[], None], bool, Command | None]],
    ) -> float:
        for number, (label, action, on, move) in enumerate(cells):
            rect = room.x + number % 5 * 121, y + number // 5 * 36, 116, 32
            refused = move is not None and self.view.preview((move,)).card.refusal is not None
            button(
                canvas,
                f"gm:{label}",
                rect,
                label,
                action,
                on=on,
                dim=refused,
                about=move and (move,),
                size=14,
            )
        return y + 36 * (1 + (len(cells) - 1) // 5)

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)

    def _make(self, command: Command) -> None:
        if self.view.preview((command,)).card.refusal is None:
            self.close()
            self.view.act((command,))
