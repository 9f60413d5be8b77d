"""The creature form's dialog for resistances, immunities and vulnerabilities."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from game.client.pages.page import columns, grid
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Dialog, Host, main_button
from game.client.ui.widgets import button, heading
from game.palette import MUTED
from game.rules.units.stats import AILMENTS, DamageType, Defences
from game.words import terms

_GROUPS = {
    "resistances": ("Resists", "half damage", tuple(DamageType)),
    "immunities": ("Immune to", "no damage", tuple(DamageType)),
    "vulnerabilities": ("Vulnerable to", "double damage", tuple(DamageType)),
    "nonmagical_resistances": ("Resists nonmagical", "from plain weapons alone", tuple(DamageType)),
    "nonmagical_immunities": ("Immune to nonmagical", "from plain weapons alone", tuple(DamageType)),
    "condition_immunities": ("Immune to conditions", "", tuple(sorted(AILMENTS))),
}
_ROW = 34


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
        room = self.frame(canvas, 1280, 716, "Defences")
        lanes = columns(room, *[None] * len(_GROUPS))
        for lane, (key, (title, note, offered)) in zip(lanes, _GROUPS.items(), strict=True):
            members = getattr(self._defences, key)
            heading(canvas, title, lane.x, lane.y + 4, lane.width)
            canvas.text(note, (lane.x, lane.y + 25), 14, MUTED)
            cells = grid((lane.x, lane.y + 44, lane.width, _ROW - 4), len(offered), 1)
            for each, cell in zip(offered, cells, strict=True):
                on, flip = each in members, partial(self._set, key, members ^ {each})
                icon = "check" if on else None
                button(canvas, f"{key}:{each}", cell, terms.label(each), flip, icon=icon, on=on, size=14)
        main_button(canvas, "done", room, "Done", self.close, width=130)

    def _set(self, key: str, members: Any) -> None:
        self._defences = replace(self._defences, **{key: members})
        self._change(self._defences)
