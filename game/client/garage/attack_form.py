"""One attack on the creature form."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from math import ceil
from typing import Any, Self

from pygame import FRect

from game.client.pages.page import columns, grid, top_of
from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose
from game.client.ui.screen import Dialog, Host
from game.client.ui.widgets import button, stepper
from game.files.content.statblocks import AttackEntry
from game.files.errors import FileError, within
from game.palette import MUTED, RAISED
from game.rules.units.stat_block import Weapon
from game.rules.units.stats import DamageType
from game.words.text import Tone, line, sentence, signed


@dataclass(frozen=True, slots=True)
class AttackDraft:
    """An attack as it is typed."""

    name: str = "knife"
    bonus: int = 4
    damage: str = "1d4+2"
    type: DamageType = DamageType.PIERCING
    reach: str = "5"
    range: str = ""
    source: Weapon = field(default=Weapon(""), compare=False)
    """What it was opened from, which has the traits that the form does not show."""

    @classmethod
    def of(cls, weapon: Weapon) -> Self:
        reach, feet = str(weapon.reach or ""), "/".join(map(str, dict.fromkeys(weapon.range or ())))
        return cls(weapon.name, weapon.bonus, str(weapon.damage), weapon.damage_type, reach, feet, weapon)

    @property
    def fault(self) -> str | None:
        try:
            self.weapon()
        except FileError as error:
            return sentence(f"{error.place[-1]}: {error.cause}")
        return None

    def weapon(self) -> Weapon:
        """Read as a file's attack would be, so a `FileError` says what is wrong."""
        keys = {"name": self.name, "damage": self.damage}
        keys |= {key: text for key, text in (("reach", self.reach), ("range", self.range)) if text.strip()}
        with within("attack"):
            read = AttackEntry.read(keys).weapon()
        typed = replace(self.source, name=read.name, damage=read.damage, reach=read.reach, range=read.range)
        return replace(typed, bonus=self.bonus, damage_type=self.type)


class _Types(Dialog):
    def __init__(self, shell: Host, now: DamageType, chosen: Callable[[DamageType], object]) -> None:
        super().__init__(shell)
        self._now, self._chosen = now, chosen

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, 640, 100 + 46 * ceil(len(DamageType) / 4), "Damage type")
        for kind, cell in zip(DamageType, grid(top_of(room, 40), len(DamageType), 4, gap=6), strict=True):
            choose = partial(self.close_and, self._chosen, kind)
            button(canvas, f"type:{kind}", cell, kind.title(), choose, on=kind is self._now)


def draw_attack(
    canvas: Canvas,
    shell: Host,
    id: str,
    rect: FRect,
    attack: AttackDraft,
    change: Callable[[AttackDraft | None], object],
) -> float:
    """Draw down from the top of a rect, and return the y below."""

    def put(key: str, value: Any) -> None:
        change(replace(attack, **{key: value}))

    def entry(key: str, cell: FRect, label: str = "", hint: str = "") -> None:
        canvas.text(label, (cell.x, cell.y - 12), 14, MUTED)
        shell.fields.entry(canvas, f"{id}:{key}", cell, getattr(attack, key), partial(put, key), hint=hint)

    x, width = rect.x + 10, rect.width - 20
    fault = Prose(canvas, line(why, tone=Tone.WARNING), width, 14) if (why := attack.fault) else None
    canvas.box((rect.topleft, (rect.width, height := 176 + (fault.height if fault else 0))), RAISED)
    name, remove = columns(FRect(x, rect.y + 10, width, 34), None, 34, gap=6)
    entry("name", name, hint="Name this attack")
    drop = partial(change, None)
    button(canvas, f"{id}:remove", remove, action=drop, icon="trash", tip="Remove this attack")
    damage, kind = columns(FRect(x, rect.y + 72, width, 34), (width - 16) / 3, None, gap=8)
    entry("damage", damage, "Damage", "1d8+2")
    canvas.text("Type", (kind.x, kind.y - 12), 14, MUTED)
    offer = partial(shell.open, _Types(shell, attack.type, partial(put, "type")))
    button(canvas, f"{id}:type", kind, attack.type.title(), offer, icon="chevron-down", left=True)
    bonus, reach, feet = grid((x, rect.y + 134, width, 34), 3, gap=8)
    canvas.text("To hit", (bonus.x, bonus.y - 12), 14, MUTED)
    to_hit = attack.bonus
    stepper(canvas, f"{id}:bonus", bonus, to_hit, range(-5, 21), partial(put, "bonus"), signed(to_hit))
    entry("reach", reach, "Reach, ft", "none")
    entry("range", feet, "Range, ft", "as 30/90")
    if fault:
        fault.draw(canvas, x, rect.y + 172)
    return rect.y + height
