"""One attack on the creature form."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self
from uuid import uuid4

from pygame import FRect

from game.client.garage.creature_numbers import BONUSES
from game.client.garage.key_form import KeyForm
from game.client.garage.key_layouts import ATTACK
from game.client.garage.picking import Picking
from game.client.pages.page import columns
from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose
from game.client.ui.screen import Host
from game.client.ui.widgets import button, stepper
from game.files.content.powers import Keys
from game.files.content.statblocks import AttackEntry, attack_keys
from game.files.errors import FileError, within
from game.palette import MUTED, RAISED
from game.rules.units.stat_block import Weapon
from game.rules.units.stats import DamageType
from game.words.powers import payload_text
from game.words.text import Tone, line, sentence, signed

_ON_THE_CARD = ("name", "bonus", "damage", "type", "reach", "range")


@dataclass(frozen=True, slots=True)
class AttackDraft:
    """An attack as it is typed."""

    name: str = "knife"
    bonus: int = 4
    damage: str = "1d4+2"
    type: DamageType = DamageType.PIERCING
    reach: str = "5"
    range: str = ""
    traits: Keys = field(default_factory=dict)
    """Its other keys."""
    tag: str = field(default_factory=lambda: uuid4().hex, compare=False)
    """What Multiattack knows it by, however it is renamed."""

    @classmethod
    def of(cls, weapon: Weapon) -> Self:
        reach, feet = str(weapon.reach or ""), "/".join(map(str, dict.fromkeys(weapon.range or ())))
        traits = {key: value for key, value in attack_keys(weapon).items() if key not in _ON_THE_CARD}
        damage, kind = str(weapon.damage), weapon.damage_type
        return cls(weapon.name, weapon.bonus, damage, kind, reach, feet, traits, weapon.name)

    @property
    def fault(self) -> str | None:
        try:
            self.weapon()
        except FileError as error:
            return sentence(f"{error.place[-1]}: {error.cause}")
        return None

    def weapon(self) -> Weapon:
        """Read as a file's attack would be, so a `FileError` says what is wrong."""
        keys = {"name": self.name, "damage": self.damage, "type": self.type, "bonus": self.bonus}
        keys |= {key: text for key, text in (("reach", self.reach), ("range", self.range)) if text.strip()}
        with within("attack"):
            return AttackEntry.read(keys | self.traits).weapon()


def _traits_text(traits: Keys) -> str:
    """Empty for a plain weapon. Raises a `FileError` for what makes no sense."""
    weapon = AttackEntry.read({"name": "attack", "damage": "0"} | traits).weapon()
    told = [
        *(["magical"] if weapon.magical else []),
        *(f"plus {payload_text(each)}" for each in weapon.on_hit),
    ]
    return sentence(" · ".join(told))


def _offer_traits(shell: Host, attack: AttackDraft, keep: Callable[[Keys], object]) -> None:
    shell.open(
        KeyForm(
            shell,
            ATTACK,
            attack.traits,
            lambda keys: _traits_text(keys) or "A hit deals its damage alone.",
            keep,
        )
    )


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

    x, width, why = rect.x + 10, rect.width - 20, attack.fault
    said = why or _traits_text(attack.traits)
    note = Prose(canvas, line(said, tone=Tone.WARNING if why else Tone.PLAIN), width, 14)
    canvas.box((rect.topleft, (rect.width, height := 178 + (note.height + 2 if said else 0))), RAISED)
    name, more, remove = columns(FRect(x, rect.y + 10, width, 34), None, 86, 34, gap=6)
    entry("name", name, hint="Name this attack")
    offer, tip = (
        partial(_offer_traits, shell, attack, partial(put, "traits")),
        "Magic, finesse, more on a hit",
    )
    button(canvas, f"{id}:traits", more, "Traits", offer, icon="gear", tip=tip, size=14)
    drop = partial(change, None)
    button(canvas, f"{id}:remove", remove, action=drop, icon="trash", tip="Remove this attack")
    damage, kind = columns(FRect(x, rect.y + 72, width, 34), None, None, gap=8)
    entry("damage", damage, "Damage", "as 1d8+2d6+2")
    canvas.text("Type", (kind.x, kind.y - 12), 14, MUTED)
    types = [(each, each.title()) for each in DamageType]
    picking = Picking(shell, "type", "Damage type", types, [attack.type], partial(put, "type"))
    offer = partial(shell.open, picking)
    button(canvas, f"{id}:type", kind, attack.type.title(), offer, icon="chevron-down", left=True)
    reach, feet, bonus = columns(FRect(x, rect.y + 134, width, 34), None, None, 116, gap=8)
    entry("reach", reach, "Reach, ft", "none")
    entry("range", feet, "Range, ft", "as 30/90")
    canvas.text("To hit", (bonus.x, bonus.y - 12), 14, MUTED)
    stepper(canvas, f"{id}:bonus", bonus, attack.bonus, BONUSES, partial(put, "bonus"), signed(attack.bonus))
    note.draw(canvas, x, rect.y + 174)
    return rect.y + height
