"""Making a creature on a short form."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pygame import FRect

from game.client.garage.attack_form import AttackDraft, draw_attack
from game.client.garage.bench import Bench
from game.client.garage.defence_form import DefenceForm, summary
from game.client.pages import parts
from game.client.pages.page import columns, grid, plate
from game.client.pages.picture_form import PictureForm
from game.client.pages.remarks import draw_notes
from game.client.ui.canvas import Canvas
from game.client.ui.widgets import button, heading, scrolled, stepper
from game.files.content import garage
from game.paint import art
from game.palette import MUTED, RAISED
from game.rules.space.grid import Size
from game.rules.units.stat_block import StatBlock
from game.rules.units.stats import TOOLS, Abilities, Ability, Defences
from game.words import terms
from game.words.text import Tone, signed

_NUMBERS = {
    "ac": ("Armor Class", range(31)),
    "speed": ("Speed, ft", range(0, 205, 5)),
    "proficiency_bonus": ("Proficiency bonus", range(11)),
}
_MOST_ATTACKS = 8


@dataclass(frozen=True, slots=True)
class CreatureDraft:
    name: str
    stats: StatBlock
    """Its attacks apart, which may be half typed."""
    attacks: tuple[AttackDraft, ...]


class CreatureBench(Bench[CreatureDraft]):
    noun = "creature"
    owns = staticmethod(garage.owns_creature)
    erase = staticmethod(garage.delete_creature)

    def blank(self) -> CreatureDraft:
        return CreatureDraft("", StatBlock(12, 20, portrait="goggles"), (AttackDraft(),))

    def saved(self) -> Mapping[str, CreatureDraft]:
        return {
            id: CreatureDraft(each.name, each.stats, tuple(map(AttackDraft.of, each.stats.attacks)))
            for id, each in self.app.catalogue.creatures.items()
        }

    def write(self, draft: CreatureDraft) -> str:
        attacks = tuple(attack.weapon() for attack in draft.attacks)
        return garage.save_creature(draft.name, replace(draft.stats, attacks=attacks))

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
        form, attacks = columns(room, None, 390 if room.width < 1200 else 500)
        inside = plate(canvas, form)
        spacing = (inside.height - 610) / 5
        y = self._draw_name(canvas, inside) + spacing
        y = self._draw_numbers(canvas, inside, y) + spacing
        y = self._draw_abilities(canvas, inside, y) + spacing
        self._draw_skills(canvas, inside, y)
        self._draw_attacks(canvas, plate(canvas, attacks))

    def _draw_name(self, canvas: Canvas, room: FRect) -> float:
        draft, fields = self.draft, self.app.fields
        canvas.image(parts.face(draft.name, draft.stats)(canvas.px(132)), room.topleft, "topleft")
        x, width = room.x + 146, room.width - 146
        line = x, room.y, width, 40
        fields.entry(canvas, "name", line, draft.name, self.rename, hint="Name this creature")
        portrait, faces = draft.stats.portrait or "", range(len(art.PORTRAITS))
        face = art.PORTRAITS.index(portrait) if portrait in art.PORTRAITS else -1
        label = f"Portrait {face + 1}" if face >= 0 else "Portrait"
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

    def _draw_attacks(self, canvas: Canvas, room: FRect) -> None:
        count, change = self.draft.stats.attacks_per_action, partial(self._set, "attacks_per_action")
        heading(canvas, "Attacks", room.x, room.y + 6, room.width)
        canvas.text("Attacks in one action", (room.x, room.y + 42), 15)
        rect = room.right - 130, room.y + 26, 130, 34
        stepper(canvas, "attacks_per_action", rect, count, range(1, 9), change)
        view = parts.list_room(room, room.y + 70, room.bottom - 54)

        def attacks(y: float) -> float:
            for number, attack in enumerate(self.draft.attacks):
                rect, change = FRect(room.x, y, room.width, 0), partial(self._set_attack, number)
                y = draw_attack(canvas, self.app, f"attack:{number}", rect, attack, change) + 8
            has_room = len(self.draft.attacks) < _MOST_ATTACKS
            add = partial(self._set_attack, _MOST_ATTACKS, AttackDraft("")) if has_room else None
            button(canvas, "add-attack", (room.x, y, room.width, 36), "Add an attack", add, icon="plus")
            if not (notes := self.draft.stats.left_out):
                return y + 36
            heading(canvas, "Left out on import", room.x, y + 58, room.width)
            return draw_notes(canvas, notes, room.x, y + 74, room.width, Tone.WARNING)

        scrolled(canvas, "attacks", view, attacks)
        self.draw_actions(canvas, room)

    def _set(self, key: str, value: Any) -> None:
        self.draft = replace(self.draft, stats=replace(self.draft.stats, **{key: value}))

    def _set_hp(self, digits: str) -> None:
        self._set("hp", int(digits or 0))

    def _set_face(self, number: int) -> None:
        self._set("portrait", art.PORTRAITS[number])

    def _set_score(self, key: str, score: int) -> None:
        self._set("abilities", replace(self.draft.stats.abilities, **{key: score}))

    def _set_attack(self, number: int, attack: AttackDraft | None) -> None:
        """None takes it away, and a number past the last adds it."""
        attacks = self.draft.attacks
        changed = (*attacks[:number], *([attack] if attack else []), *attacks[number + 1 :])
        self.draft = replace(self.draft, attacks=changed)
