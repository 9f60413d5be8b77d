"""The strip of offers above the turn panel, and its More list."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.client.battle.offers import Offer
from game.client.battle.view import View
from game.client.ui.canvas import Canvas
from game.client.ui.widgets import Action, button, button_width

HEIGHT = 36
_GAP = 5
_MORE = 92


def draw_actions(
    canvas: Canvas,
    room: FRect,
    view: View,
    offers: list[Offer],
    mode: str,
    choose: Callable[[str], object],
    more_open: bool,
    toggle_more: Action,
) -> None:
    """A full strip drops its key caps. What still does not fit goes under More, with the seldom-used."""

    def draw(offer: Offer, rect: FRect, left: bool = False) -> None:
        intent = (offer.command,) if offer.command else None
        refused = bool(offer.refusal or (intent and view.preview(intent).card.refusal))
        action = view.doing(*intent) if intent else offer.action or partial(choose, offer.id)
        button(
            canvas,
            f"offer:{offer.id}",
            rect,
            offer.label,
            action,
            icon=offer.icon,
            key=offer.key,
            tip=offer.refusal,
            about=intent,
            on=offer.id == mode,
            dim=refused,
            left=left,
        )

    def width_of(offer: Offer) -> float:
        return min(270, button_width(canvas, offer.label, key=offer.key))

    right = room.right
    for offer in reversed([offer for offer in offers if offer.pinned]):
        draw(offer, FRect(right - width_of(offer), room.y, width_of(offer), HEIGHT))
        right -= width_of(offer) + _GAP
    loose, right = [offer for offer in offers if not offer.pinned], right - _MORE
    if room.x + sum(width_of(offer) + _GAP for offer in loose if not offer.seldom) > right:
        loose = [replace(offer, key=None) for offer in loose]
    x, hidden = room.x, []
    for offer in loose:
        if offer.seldom or x + width_of(offer) + _GAP > right:
            hidden.append(offer)
        else:
            draw(offer, FRect(x, room.y, width_of(offer), HEIGHT))
            x += width_of(offer) + _GAP
    if not hidden:
        return
    button(canvas, "more", (x, room.y, _MORE, HEIGHT), "More", toggle_more, icon="chevron-up", on=more_open)
    if more_open:
        rows = min(len(hidden), 12)
        width = min(300, max(button_width(canvas, offer.label) for offer in hidden) + 8)
        panel = FRect(x, 0, 16 + (width + 4) * (1 + (len(hidden) - 1) // rows), rows * (HEIGHT + 3) + 19)
        panel.bottom, panel.right = room.y - 4, min(panel.right, canvas.rect.right - 8)
        canvas.panel(panel)
        for number, offer in enumerate(hidden):
            column, row = divmod(number, rows)
            draw(
                offer,
                FRect(panel.x + 10 + column * (width + 4), panel.y + 11 + row * (HEIGHT + 3), width, HEIGHT),
                True,
            )
