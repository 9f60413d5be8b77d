"""A unit in brief: its hit points, and who is aboard. It opens out into the unit's whole sheet."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import FRect

from game.client.board.labels import draw_face
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.keyboard import cap
from game.client.ui.widgets import Action, meter
from game.paint import unit_art
from game.paint.liveries import Liveries
from game.palette import INK, MUTED, WOBBLE, mix
from game.view.scene import CreatureToken, Token

_LEFT = 12
_MOST_FACES = 7


@dataclass(frozen=True, slots=True)
class CrewPanel:
    token: Token
    actor: str | None
    liveries: Liveries
    is_opened_out: bool
    toggle: Action

    def paint(self, canvas: Canvas) -> None:
        token, colour, width = self.token, self.liveries.colour(self.token.side), canvas.rect.width
        canvas.panel(canvas.rect)
        with canvas.clipped((0, 0, width, 46)):
            canvas.box((3.5, 3.5, width - 7, 70), mix(colour, INK, 0.76), radius=13, cut=True)
        canvas.spot(
            Spot(
                "crew",
                FRect(0, 0, width, 46),
                self.toggle,
                f"Show or hide its sheet ({cap('I')})",
                token.name,
            )
        )
        right = (
            canvas.icon(
                "chevron-down" if self.is_opened_out else "chevron-up", (width - 22, 20), 14, MUTED
            ).left
            - 6
        )
        if token.health:
            right = canvas.text(f" / {token.health.most}", (right, 20), 14, MUTED, anchor="midright").left
            right = canvas.text(str(token.health.hp), (right, 19), 17, bold=True, anchor="midright").left - 6
            meter(canvas, (_LEFT, 34, width - 2 * _LEFT, 7), token.health.hp, token.health.most, colour)
        canvas.text(token.name.upper(), (_LEFT, 19), 18, bold=True, most=right - _LEFT)
        room = FRect(_LEFT, 52, width - 2 * _LEFT, 44)
        if isinstance(token, CreatureToken):
            canvas.image(unit_art.portrait(token, colour, canvas.px(42)), (room.x + 21, room.centery))
            states = ", ".join(token.states)
            afoot = "Aloft" if token.is_aloft else "On foot"
            place = f"{token.aboard} · {token.place}" if token.aboard else afoot
            canvas.text(place, (room.x + 50, room.y + 11), 14, MUTED, most=room.width - 50)
            canvas.text(states, (room.x + 50, room.y + 31), 14, WOBBLE, most=room.width - 50)
        elif token.riders:
            self._paint_riders(canvas, token.riders[:_MOST_FACES], room)
        else:
            canvas.text("Nobody aboard", (room.x, room.centery), 14, MUTED)

    def _paint_riders(self, canvas: Canvas, riders: Sequence[CreatureToken], room: FRect) -> None:
        """Two have room for their names."""
        across = room.width / max(2, len(riders))
        for number, rider in enumerate(riders):
            rect = FRect(room.x + number * across, room.y, across - 2, room.height)
            if rider.name == self.actor:
                canvas.box(rect.inflate(6, 4), mix(self.liveries.colour(rider.side), INK, 0.72), radius=5)
            hp = f", {rider.health} HP" if rider.health else ""
            tip = ". ".join([f"{rider.name}: {rider.place}{hp}", *rider.states])
            canvas.spot(Spot(f"rider:{rider.name}", rect, tip=tip, about=rider.name))
            face = min(36, rect.width)
            draw_face(canvas, rider, self.liveries.colour(rider.side), FRect(rect.x, rect.y + 1, face, face))
            if len(riders) <= 2:
                canvas.text(rider.name, (rect.x + 42, rect.y + 11), 14, bold=True, most=rect.width - 42)
            if len(riders) <= 3 and rider.health:
                hp = str(rider.health if len(riders) <= 2 else rider.health.hp)
                canvas.text(hp, (rect.x + 42, rect.y + 31), 14, MUTED, most=rect.width - 42)
