"""Making a creature on a form."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from pygame import FRect

from game import limits
from game.client.garage.attack_form import AttackDraft, draw_attack
from game.client.garage.bench import Bench
from game.client.garage.creature_numbers import COUNTS, SPEEDS, NumberRows
from game.client.garage.defence_form import DefenceForm, summary
from game.client.garage.multiattack_form import Mixes, MultiattackForm, pruned, renamed
from game.client.garage.power_list import draw_powers
from game.client.pages import parts
from game.client.pages.page import columns, grid, plate, top_of
from game.client.pages.picture_form import PictureForm
from game.client.pages.remarks import draw_notes
from game.client.ui.canvas import Canvas
from game.client.ui.widgets import button, choice, heading, scrolled, stepper
from game.files.content import garage
from game.files.content.powers import find_power, written_power
from game.paint import art
from game.palette import MUTED, RAISED
from game.rules.powers.vocabulary import Power, Timing
from game.rules.space.grid import Size
from game.rules.units.stat_block import StatBlock
from game.rules.units.stats import TOOLS, Abilities, Ability, Defences
from game.words import terms
from game.words.powers import multiattack_text
from game.words.text import Tone, signed

_NUMBERS = {
    "ac": ("Armor Class", COUNTS),
    "speed": ("Speed, ft", SPEEDS),
    "proficiency_bonus": ("Proficiency bonus", COUNTS),
}


@dataclass(frozen=True, slots=True)
class CreatureDraft:
    name: str
    stats: StatBlock
    """Its attacks apart, which may be half typed. Its Multiattack holds their tags."""
    attacks: tuple[AttackDraft, ...]

    @classmethod
    def of(cls, name: str, stats: StatBlock) -> Self:
        return cls(name, stats, tuple(map(AttackDraft.of, stats.attacks)))

    @property
    def names(self) -> dict[str, str]:
        """Of all that Multiattack may use, by tag."""
        powers = {each.name: each.name for each in self.stats.powers if each.cost is Timing.ACTION}
        return {each.tag: each.name for each in self.attacks} | powers

    @property
    def mixes(self) -> Mixes:
        """Its Multiattack, with what it has now and under the names that those have now."""
        return renamed(pruned(self.stats.multiattack, self.names), self.names)

    def stat_block(self) -> StatBlock:
        """Raises a `FileError` if an attack is half typed."""
        return replace(
            self.stats, attacks=tuple(each.weapon() for each in self.attacks), multiattack=self.mixes
        )


class CreatureBench(Bench[CreatureDraft]):
    noun = "creature"
    owns = staticmethod(garage.owns_creature)
    erase = staticmethod(garage.delete_creature)
    _tab = "Attacks"

    def blank(self) -> CreatureDraft:
        return CreatureDraft("", StatBlock(12, 20, portrait="goggles"), (AttackDraft(),))

    def saved(self) -> Mapping[str, CreatureDraft]:
        return {
            id: CreatureDraft.of(each.name, each.stats) for id, each in self.app.catalogue.creatures.items()
        }

    def write(self, draft: CreatureDraft) -> str:
        return garage.save_creature(draft.name, draft.stat_block())

    def finished(self) -> CreatureDraft:
        stats, attacks = self.draft.stats, tuple(each for each in self.draft.attacks if not each.fault)
        return CreatureDraft(self.draft.name, replace(stats, hp=stats.hp or 1), attacks)

    def looks(self, draft: CreatureDraft) -> tuple[parts.Picture, str]:
        return parts.face(draft.name, draft.stats), f"AC {draft.stats.ac} · {draft.stats.hp} HP"

    def picture_form(self) -> PictureForm:
        name, stats = self.draft.name, self.draft.stats
        drawn = stats.portrait if stats.portrait in art.PORTRAITS else None
        return PictureForm(
            self.app,
            stats.portrait,
            lambda key: parts.face(name, replace(stats, portrait=key or drawn)),
            lambda key: self._set("portrait", key or drawn),
            is_machine=False,
        )

    def draw_work(self, canvas: Canvas, room: FRect) -> None:
        form, tabs = columns(room, None, 390 if room.width < 1200 else 500)
        inside = plate(canvas, form)
        spacing = (inside.height - 610) / 5
        y = self._draw_name(canvas, inside) + spacing
        y = self._draw_numbers(canvas, inside, y) + spacing
        y = self._draw_abilities(canvas, inside, y) + spacing
        self._draw_skills(canvas, inside, y)
        self._draw_tabs(canvas, plate(canvas, tabs))

    def _draw_name(self, canvas: Canvas, room: FRect) -> float:
        draft, fields = self.draft, self.app.fields
        canvas.image(parts.face(draft.name, draft.stats)(canvas.px(132)), room.topleft, "topleft")
        x, width = room.x + 146, room.width - 146
        line = x, room.y, width, 40
        fields.entry(canvas, "name", line, draft.name, self.rename, hint="Name this creature")
        portrait, faces = draft.stats.portrait or "", range(1, len(art.PORTRAITS) + 1)
        face = art.PORTRAITS.index(portrait) + 1 if portrait in art.PORTRAITS else 0
        label = f"Portrait {face}" if face else "Portrait"
        drawn, own = columns(FRect(x, room.y + 48, width, 36), None, None, gap=8)
        stepper(canvas, "portrait", drawn, face, faces, self._set_face, label)
        parts.picture_button(canvas, own, "Your own portrait", portrait, self.offer_picture)
        defences = draft.stats.defences
        offer = partial(self.app.open, DefenceForm(self.app, defences, partial(self._set, "defences")))
        tip, line = summary(defences) or None, (x, room.y + 92, width, 36)
        label, on = tip or "Resistances and immunities", defences != Defences()
        button(canvas, "defences", line, label, offer, icon="cover-half", tip=tip, on=on, size=14)
        return room.y + 140

    def _draw_numbers(self, canvas: Canvas, room: FRect, y: float) -> float:
        stats = self.draft.stats
        heading(canvas, "Body", room.x, y + 10, room.width, "only Medium or smaller creatures ride")
        row = columns(FRect(room.x, y + 28, room.width, 34), *[None] * (len(Size) - 1), 116, gap=4)
        for size, cell in zip(Size, row, strict=True):
            label, choose = size.name.title(), partial(self._set, "size", size)
            button(canvas, f"size:{label}", cell, label, choose, on=size is stats.size, size=14)
        hp, *cells = grid((room.x, y + 94, room.width, 36), 4, gap=10)
        canvas.text("Hit points", (hp.x, hp.y - 14), 14, MUTED)
        self.app.fields.entry(canvas, "hp", hp, str(stats.hp or ""), self._set_hp, digits=True, longest=4)
        for (key, (label, values)), cell in zip(_NUMBERS.items(), cells, strict=True):
            canvas.text(label, (cell.x, cell.y - 14), 14, MUTED)
            stepper(canvas, key, cell, getattr(stats, key), values, partial(self._set, key))
        return y + 138

    def _draw_abilities(self, canvas: Canvas, room: FRect, y: float) -> float:
        stats = self.draft.stats
        heading(canvas, "Abilities", room.x, y + 10, room.width)
        cells = grid((room.x, y + 28, room.width, 46), len(Ability), 3, gap=6)
        for ability, key, cell in zip(Ability, Abilities.__slots__, cells, strict=True):
            canvas.box(cell, RAISED)
            name = canvas.text(ability.upper(), (cell.x + 10, cell.centery - 1), 16, bold=True)
            canvas.text(signed(stats.abilities.modifier(ability)), (name.right + 6, name.centery), 15, MUTED)
            rect, score = (cell.right - 110, cell.y + 7, 104, 32), stats.abilities.score(ability)
            stepper(canvas, ability, rect, score, range(31), partial(self._set_score, key))
        heading(canvas, "Saving throws", room.x, y + 150, room.width, "those that add proficiency")
        for ability, cell in zip(Ability, grid((room.x, y + 168, room.width, 34), len(Ability)), strict=True):
            self._draw_toggle(canvas, cell, "saves", ability, ability.upper())
        return y + 210

    def _draw_skills(self, canvas: Canvas, room: FRect, y: float) -> None:
        for title, key, top in (("Proficiencies", "proficiencies", y), ("Carries", "carries", y + 72)):
            note = "a rig's helm needs land vehicles" if key == "proficiencies" else ""
            heading(canvas, title, room.x, top + 10, room.width, note)
            offered = [each for each in terms.PROFICIENCIES if key != "carries" or each in TOOLS]
            for each, cell in zip(offered, grid((room.x, top + 28, room.width, 34), 4), strict=False):
                self._draw_toggle(canvas, cell, key, each, terms.PROFICIENCIES[each])

    def _draw_toggle(self, canvas: Canvas, rect: FRect, key: str, member: str, label: str) -> None:
        members = getattr(self.draft.stats, key)
        on, flip = member in members, partial(self._set, key, members ^ {member})
        button(canvas, f"{key}:{member}", rect, label, flip, icon="check" if on else None, on=on, size=14)

    def _draw_tabs(self, canvas: Canvas, room: FRect) -> None:
        tabs: dict[str, Callable[[Canvas, FRect], float]] = {
            "Attacks": self._draw_attacks,
            "Powers": self._draw_powers,
            "Casting": lambda canvas, rect: self._rows(canvas, rect).draw_casting(),
            "More": lambda canvas, rect: self._rows(canvas, rect).draw_others(),
        }
        show = partial(setattr, self, "_tab")
        choice(canvas, "show", top_of(room, 36), [(tab, tab) for tab in tabs], self._tab, show)
        view, draw = parts.list_room(room, room.y + 46, room.bottom - 54), tabs[self._tab]
        scrolled(canvas, self._tab.lower(), view, lambda y: draw(canvas, FRect(room.x, y, room.width, 0)))
        self.draw_actions(canvas, room)

    def _rows(self, canvas: Canvas, rect: FRect) -> NumberRows:
        return NumberRows(canvas, self.app, rect, self.draft.stats, self._set_stats)

    def _draw_attacks(self, canvas: Canvas, room: FRect) -> float:
        y = self._draw_multiattack(canvas, room)
        for number, attack in enumerate(self.draft.attacks):
            rect, change = FRect(room.x, y, room.width, 0), partial(self._set_attack, number)
            y = draw_attack(canvas, self.app, f"attack:{number}", rect, attack, change) + 8
        count = len(self.draft.attacks)
        add = partial(self._set_attack, count, AttackDraft("")) if count < limits.LIST_LENGTH else None
        button(canvas, "add-attack", (room.x, y, room.width, 36), "Add an attack", add, icon="plus")
        if not (notes := self.draft.stats.left_out):
            return y + 36
        heading(canvas, "Left out on import", room.x, y + 58, room.width)
        return draw_notes(canvas, notes, room.x, y + 74, room.width, Tone.WARNING)

    def _draw_multiattack(self, canvas: Canvas, room: FRect) -> float:
        stats, line = self.draft.stats, top_of(room, 34)
        if mixes := self.draft.mixes:
            label = f"Multiattack: {multiattack_text(replace(stats, multiattack=mixes))}"
            button(canvas, "multiattack", line, label, self._offer_mixes, on=True, size=14)
        else:
            left, rect, right = columns(line, None, 108, 116, gap=6)
            canvas.text("In one action", (left.x, left.centery - 1), 15)
            change = partial(self._set, "attacks_per_action")
            stepper(canvas, "attacks_per_action", rect, stats.attacks_per_action, COUNTS[1:], change)
            offer = self._offer_mixes if self.draft.names else None
            button(canvas, "multiattack", right, "Multiattack", offer, tip="Allow just a set mix", size=14)
        return room.y + 42

    def _offer_mixes(self) -> None:
        change = partial(self._set, "multiattack")
        self.app.open(MultiattackForm(self.app, self.draft.stats.multiattack, self.draft.names, change))

    def _draw_powers(self, canvas: Canvas, room: FRect) -> float:
        stats, (left, rect) = self.draft.stats, columns(top_of(room, 34), None, 120)
        label = canvas.text("Level", (left.x, left.centery - 1), 15)
        canvas.text("some powers grow with it", (label.right + 10, label.centery), 14, MUTED)
        stepper(canvas, "level", rect, stats.level, COUNTS[1:], self._set_level)
        return draw_powers(canvas, self.app, room.move(0, 42), stats, self._set_power)

    def _set_stats(self, stats: StatBlock) -> None:
        self.draft = replace(self.draft, stats=stats)

    def _set_level(self, level: int) -> None:
        stats, book = self.draft.stats, self.app.catalogue.powers
        with self.app.reporting("Its level stays as it was"):
            powers = (
                find_power(written_power(each, stats.level, book), level, book) for each in stats.powers
            )
            self._set_stats(replace(stats, level=level, powers=tuple(powers)))

    def _set_power(self, old: Power | None, new: Power | None) -> None:
        stats = self.draft.stats
        powers = [new if each is old else each for each in stats.powers] if old else [*stats.powers, new]
        self._set("powers", tuple({each.id: each for each in powers if each}.values()))
        if old and new:
            self._set("multiattack", renamed(stats.multiattack, {old.name: new.name}))

    def _set(self, key: str, value: Any) -> None:
        self._set_stats(replace(self.draft.stats, **{key: value}))

    def _set_hp(self, digits: str) -> None:
        self._set("hp", int(digits or 0))

    def _set_face(self, number: int) -> None:
        self._set("portrait", art.PORTRAITS[number - 1])

    def _set_score(self, key: str, score: int) -> None:
        self._set("abilities", replace(self.draft.stats.abilities, **{key: score}))

    def _set_attack(self, number: int, attack: AttackDraft | None) -> None:
        """None takes it away, and a number past the last adds it."""
        attacks = self.draft.attacks
        changed = (*attacks[:number], *([attack] if attack else []), *attacks[number + 1 :])
        self.draft = replace(self.draft, attacks=changed)
