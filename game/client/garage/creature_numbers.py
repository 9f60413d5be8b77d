"""The creature form's tabs of further numbers: for casting spells, and all the rest."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import dropwhile
from typing import Any

from pygame import FRect

from game import limits
from game.client.garage.key_layouts import options
from game.client.garage.picking import Picking
from game.client.pages.page import columns
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Host
from game.client.ui.widgets import Action, button, heading, stepper, switch
from game.palette import MUTED
from game.rules.units.stat_block import StatBlock
from game.rules.units.stats import CreatureType, Skill
from game.words import terms
from game.words.powers import level_name
from game.words.text import sentence, signed

BONUSES = range(-limits.BONUS, limits.BONUS + 1)
COUNTS = range(limits.BONUS + 1)
SPEEDS = range(0, limits.SPEED + 1, 5)

_ROW, _CONTROL = 36, 120
_CASTING = {
    "spell_modifier": ("Spell modifier", "casting_modifier", BONUSES),
    "spell_dc": ("Spell save DC", "casting_dc", COUNTS[1:]),
    "spell_attack": ("Spell attack", "casting_attack", BONUSES),
}
"""With each key's label, the property that works it out if it is not given, and its values."""
_OTHERS = {
    "fly": ("Flies, ft", SPEEDS),
    "swim": ("Swims, ft", SPEEDS),
    "save_bonus": ("On every save", BONUSES),
}


class NumberRows:
    """Lays rows out from the top of a rect down."""

    def __init__(
        self,
        canvas: Canvas,
        shell: Host,
        room: FRect,
        stats: StatBlock,
        change: Callable[[StatBlock], object],
    ) -> None:
        self._canvas, self._shell, self._stats, self._change = canvas, shell, stats, change
        self._x, self.y, self._width = room.x, room.y, room.width

    def draw_casting(self) -> float:
        stats = self._stats
        self._heading("Spells", "any one gives the others")
        for key, (label, worked_out, values) in _CASTING.items():
            unset = None if getattr(stats, key) is None else partial(self._set, key, None)
            self._number(key, label, getattr(stats, worked_out), values, partial(self._set, key), unset)
        self._heading("Slots")
        for label, cell in zip(("In all", "Of those, pact"), self._pair(self._line(22)), strict=True):
            self._canvas.text(label, cell.center, 14, MUTED, anchor="center")
        for level in range(1, limits.SPELL_LEVEL + 1):
            every, pact = (sum(each[level - 1 : level]) for each in (stats.slots, stats.pact_slots))
            left, right = self._pair(self._labelled(sentence(level_name(level))))
            stepper(
                self._canvas,
                f"slots:{level}",
                left,
                every,
                COUNTS,
                partial(self._set_slots, level, pact=pact),
            )
            stepper(
                self._canvas,
                f"pact:{level}",
                right,
                pact,
                range(every + 1),
                partial(self._set_slots, level, every),
            )
        return self.y

    def draw_others(self) -> float:
        canvas, stats = self._canvas, self._stats
        kind = columns(self._labelled("Creature type"), None, 160)[1]
        button(
            canvas,
            "creature_type",
            kind,
            stats.creature_type.title(),
            self._offer_types,
            icon="chevron-down",
            size=14,
            left=True,
        )
        for key, (label, values) in _OTHERS.items():
            self._number(key, label, getattr(stats, key), values, partial(self._set, key))
        flip = partial(self._set, "death_saves", not stats.death_saves)
        switch(
            canvas, "death_saves", self._line(), "Makes death saves at 0 HP", stats.death_saves, flip, size=15
        )
        self._heading("Skills", "each with its whole bonus")
        for skill, bonus in stats.skills:
            change = partial(self._set_skill, skill)
            self._number(f"skill:{skill}", terms.label(skill), bonus, BONUSES, change, partial(change, None))
        button(canvas, "add-skill", self._line(), "Choose skills", self._offer_skills, icon="plus", size=14)
        return self.y

    def _line(self, height: float = _ROW) -> FRect:
        self.y += height
        return FRect(self._x, self.y - height, self._width, height - 4)

    def _labelled(self, label: str) -> FRect:
        line = self._line()
        self._canvas.text(label, (line.x, line.centery - 1), 15)
        return line

    def _pair(self, line: FRect) -> list[FRect]:
        return columns(line, None, _CONTROL, _CONTROL, gap=6)[1:]

    def _heading(self, text: str, note: str = "") -> None:
        heading(self._canvas, text, self._x, self._line(28).centery, self._width, note)

    def _number(
        self,
        id: str,
        label: str,
        value: int,
        values: range,
        change: Callable[[int], object],
        unset: Action | None = None,
    ) -> None:
        _, cross, rect = columns(self._labelled(label), None, _ROW - 4, _CONTROL, gap=6)
        stepper(self._canvas, id, rect, value, values, change, signed(value) if values is BONUSES else "")
        if unset:
            tip = "Work it out from the other numbers"
            button(self._canvas, f"{id}:unset", cross, action=unset, icon="cross", tip=tip, size=9)

    def _set(self, key: str, value: Any) -> None:
        self._stats = replace(self._stats, **{key: value})
        self._change(self._stats)

    def _set_slots(self, level: int, every: int, pact: int) -> None:
        for key, count in (("slots", every), ("pact_slots", min(pact, every))):
            counts = [*getattr(self._stats, key), *[0] * limits.SPELL_LEVEL]
            counts[level - 1] = count
            self._set(key, tuple(dropwhile(lambda each: not each, reversed(counts)))[::-1])

    def _set_skill(self, skill: Skill, bonus: int | None) -> None:
        bonuses = {**dict(self._stats.skills), skill: bonus}
        self._set("skills", tuple(sorted(each for each in bonuses.items() if each[1] is not None)))

    def _offer_types(self) -> None:
        now, choose = [self._stats.creature_type], lambda id: self._set("creature_type", CreatureType(id))
        self._shell.open(
            Picking(self._shell, "creature_type", "Creature type", options(CreatureType), now, choose)
        )

    def _offer_skills(self) -> None:
        stats, had = self._stats, dict(self._stats.skills)

        def choose(ids: list[str]) -> None:
            skills = sorted(map(Skill, ids))
            bonuses = (had.get(each, stats.skill_bonus(each) + stats.proficiency_bonus) for each in skills)
            self._set("skills", tuple(zip(skills, bonuses, strict=True)))

        self._shell.open(Picking(self._shell, "skill", "Skills", options(Skill), had, choose, many=True))
