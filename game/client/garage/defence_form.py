"""The creature form's dialog for resistances, immunities and vulnerabilities."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from game.client.pages.page import grid
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Dialog, Host, main_button
from game.client.ui.widgets import button, heading
from game.rules.units.stats import AILMENTS, DamageType, Defences
from game.words import terms

_GROUPS = {
    "resistances": ("Resists", "half damage", tuple(DamageType)),
    "immunities": ("Immune to", "no damage", tuple(DamageType)),
    "vulnerabilities": ("Vulnerable to", "double damage", tuple(DamageType)),
    "condition_immunities": ("Immune to conditions", "", tuple(sorted(AILMENTS))),
}
_ACROSS, _ROW = 7, 38


def summary(defences: Defences) -> str:
    """Such as: Resists cold, fire · Immune to poison."""
    return " · ".join(
        f"{title} {', '.join(sorted(getattr(defences, key)))}"
        for key, (title, _, _) in _GROUPS.items()
        if getattr(defences, key)
    )


class DefenceForm(Dialog):
    def __init__(self, shell: Host, defences: Defences, change: Callable[[Defences], object]) -> None:
        super().__init__(shell)
        self._defences, self._change = defences, change

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, 1060, 648, "Defences")
        for place, (key, (title, note, offered)) in enumerate(_GROUPS.items()):
            y, members = room.y + place * (2 * _ROW + 38), getattr(self._defences, key)
            heading(canvas, title, room.x, y + 8, room.width, note)
            cells = grid((room.x, y + 26, room.width, _ROW - 4), len(offered), _ACROSS)
            for each, cell in zip(offered, cells, strict=True):
                on, flip = each in members, partial(self._set, key, members ^ {each})
                icon = "check" if on else None
                button(canvas, f"{key}:{each}", cell, terms.label(each), flip, icon=icon, on=on, size=14)
        main_button(canvas, "done", room, "Done", self.close, width=130)

    def _set(self, key: str, members: Any) -> None:
        self._defences = replace(self._defences, **{key: members})
        self._change(self._defences)
