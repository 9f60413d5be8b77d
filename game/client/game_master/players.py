"""Who plays each side and each creature, and who rolls real dice."""

from functools import partial

from game.client.context import Context
from game.client.game_master.ruling import RulingContext
from game.client.pages.parts import STRENGTHS, dice_button
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Dialog
from game.client.ui.widgets import choice, heading, scrolled
from game.paint import unit_art
from game.palette import MUTED
from game.rules.commands import GmDice, GmPlayer, GmStrength
from game.rules.units.players import Player, Strength, Style

_CHOICES: list[tuple[Style | str | None, str]] = [
    (None, "Human"),
    *((style, style.title()) for style in Style),
]
_ROW = 42


class PlayersDialog(Dialog):
    def __init__(self, app: Context, context: RulingContext) -> None:
        super().__init__(app)
        self._context = context

    def draw(self, canvas: Canvas) -> None:
        context = self._context
        state = context.state
        sides = list(dict.fromkeys(unit.side for unit in state.units))
        room = self.frame(canvas, 1160, min(700, 182 + (len(sides) + len(state.creatures)) * _ROW), "Players")
        canvas.text(
            "The computer can take over at any moment. A side with real dice is asked for each of its rolls.",
            room.topleft,
            15,
            MUTED,
        )
        heading(canvas, "Computer, in the style", room.right - 765, room.y + 52, 311)
        heading(canvas, "Its strength", room.right - 440, room.y + 52, 226)

        def row(name: str, y: float, styles: set[Style | None]) -> None:
            place = room.right - 870, y + 3, 416, _ROW - 8
            choice(
                canvas,
                f"player:{name}",
                place,
                _CHOICES,
                next(iter(styles)) if len(styles) == 1 else "mixed",
                partial(self._hand_over, name),
            )

        def paint(y: float) -> float:
            for side in sides:
                members = [creature for creature in state.creatures.values() if creature.side == side]
                colour = context.liveries.colour(side)
                canvas.icon(context.liveries.shape(side), (room.x + 8, y + 20), 14, colour)
                canvas.text(side or "No side", (room.x + 24, y + 20), 18, colour, bold=True, most=210)
                if side and members:
                    row(side, y, {state.style_of(creature) for creature in members})
                if listed := state.side(side):
                    place = room.right - 440, y + 3, 226, _ROW - 8
                    choose = partial(self._set_strength, listed.name)
                    choice(canvas, f"strength:{side}", place, STRENGTHS, listed.strength, choose)
                place, real = (room.right - 200, y + 3, 186, _ROW - 8), (side or "") in state.real_dice
                dice_button(canvas, f"dice:{side}", place, real, context.doing(GmDice(side, not real)))
                for creature in members:
                    y += _ROW
                    if room.top - _ROW < y < room.bottom:
                        canvas.image(
                            unit_art.portrait(creature, colour, canvas.px(30)), (room.x + 39, y + 20)
                        )
                        canvas.text(creature.name, (room.x + 62, y + 20), 15, most=170)
                        row(creature.name, y, {state.style_of(creature)})
                y += _ROW
            return y

        scrolled(canvas, "players", (room.x, room.y + 64, room.width, room.height - 60), paint)

    def _set_strength(self, side: str, strength: Strength) -> None:
        self._context.act((GmStrength(side, strength),))

    def _hand_over(self, name: str, style: Style | str | None) -> None:
        self._context.act(
            (
                GmPlayer(name, Player.COMPUTER, style)
                if isinstance(style, Style)
                else GmPlayer(name, Player.HUMAN),
            )
        )
