"""Building a rig: a frame, a level and components."""

from collections.abc import Mapping
from dataclasses import astuple, replace
from functools import partial

from pygame import FRect

from game.client.pictures import design_picture, icon_for
from game.client.screens import parts
from game.client.screens.bench import Bench
from game.client.screens.page import Page, columns, plate
from game.client.screens.picture_form import PictureForm
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import Prose, paragraph
from game.client.ui.widgets import DIM, button, choice, heading, scrolled
from game.files import garage
from game.files.catalogue import Build, Catalogue
from game.files.errors import FileError
from game.palette import ACCENT, INK, MUTED, PANEL, RAISED, RULE, TEXT, WOBBLE, mix
from game.rules.building import LEAST_LEVEL
from game.rules.designs import Component, Design
from game.words import terms
from game.words.downtime import design_name
from game.words.text import Tone, line, plural


class RigBench(Bench[Build]):
    """Its draft is always a legal build."""

    noun = "rig"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._notice: tuple[Build, str] = self.draft, ""
        """A reason, which shows for as long as that is the draft."""

    @property
    def _catalogue(self) -> Catalogue:
        return self.page.app.catalogue

    @property
    def notice(self) -> str:
        return self._notice[1] if self._notice[0] is self.draft else ""

    def blank(self) -> Build:
        return Build("", next(iter(self._catalogue.frames)), LEAST_LEVEL, ())

    def saved(self) -> Mapping[str, Build]:
        """With ids for frames and components, where a hand-written file may have given names."""
        rigs = {id: (build, self._rig(build)) for id, build in self._catalogue.designs.items()}
        return {
            id: replace(build, frame=rig.id, level=rig.level, components=tuple(p.id for p in rig.components))
            for id, (build, rig) in rigs.items()
        }

    def owns(self, id: str) -> bool:
        return garage.owns_design(id)

    def write(self) -> str:
        return garage.save_design(*astuple(self.draft))

    def erase(self, id: str) -> None:
        garage.delete_design(id)

    def looks(self, draft: Build) -> tuple[parts.Picture, str]:
        rig = self._rig(draft)
        return parts.design_art(rig), design_name(rig)

    def picture_form(self) -> PictureForm:
        def preview(key: str | None) -> parts.Picture:
            return partial(design_picture, self._rig(replace(self.draft, picture=key)), ACCENT, heading=0)

        return PictureForm(self.page.app, self.draft.picture, preview, self._set_picture, is_machine=True)

    def draw_work(self, canvas: Canvas, room: FRect) -> None:
        rig = self._rig(self.draft)
        choices, sheet = columns(room, None, 350 if room.width < 1200 else 400)
        inside = plate(canvas, choices)
        view = parts.list_room(inside, inside.y - 6, inside.bottom - 32)
        scrolled(canvas, "components", view, partial(self._draw_choices, canvas, inside, rig))
        text, tone = (self.notice, Tone.WARNING) if self.notice else (parts.PROVISIONAL, Tone.MUTED)
        prose = Prose(canvas, line(text, tone=tone), inside.width, 14)
        prose.draw(canvas, inside.x, inside.bottom - 7 - prose.height / 2)
        self._draw_sheet(canvas, plate(canvas, sheet), rig)

    def _draw_choices(self, canvas: Canvas, room: FRect, rig: Design, y: float) -> float:
        heading(canvas, "Frame", room.x, y + 12, room.width)
        y += 28
        frames = list(self._catalogue.frames.values())
        for first in range(0, len(frames), 3):
            cells = columns(FRect(room.x, y, room.width, 60), None, None, None, gap=6)
            for frame, cell in zip(frames[first : first + 3], cells, strict=False):
                star = terms.star(frame, "speed")
                note, action = (
                    f"{frame.size.name.title()} · {frame.speed} ft{star}",
                    partial(self._refit, frame.id, rig.level),
                )
                parts.row(
                    canvas,
                    f"frame:{frame.id}",
                    cell,
                    parts.design_art(frame),
                    frame.name,
                    note,
                    action,
                    on=frame.id == rig.id,
                )
            y += 66
        levels = [(level, f"Level {level}") for level in self._levels(rig)]
        choice(canvas, "level", (room.x, y, room.width, 34), levels, rig.level, partial(self._refit, rig.id))
        heading(canvas, "Components", room.x, y + 54, room.width, "click to fit")
        y += 70
        offered = list(self._catalogue.components.values())
        for first in range(0, len(offered), 2):
            pair, cells = (
                offered[first : first + 2],
                columns(FRect(room.x, y, room.width, 0), None, None, gap=6),
            )
            effects = [
                Prose(canvas, line(terms.component_summary(p), tone=Tone.MUTED), cells[0].width - 20, 14)
                for p in pair
            ]
            height = 55 + max(effect.height for effect in effects)
            for part, effect, cell in zip(pair, effects, cells, strict=False):
                self._draw_component(canvas, FRect(cell.topleft, (cell.width, height)), part, effect, rig)
            y += height + 5
        return y - 5

    def _draw_component(
        self, canvas: Canvas, rect: FRect, part: Component, effect: Prose, rig: Design
    ) -> None:
        fitted, why_not = self.draft.components.count(part.id), self._why_not(self._with(part.id))
        hovered = canvas.spot(
            Spot(f"fit:{part.id}", rect, partial(self._fit, part.id), None if fitted else why_not)
        )
        barred = why_not is not None and not fitted
        fill = mix(ACCENT, PANEL, 0.8) if fitted else mix(PANEL, INK, 0.4) if barred else RAISED
        canvas.box(
            rect, mix(fill, TEXT, 0.06 * hovered), ACCENT if fitted else MUTED if hovered else None, line=1.4
        )
        ink = DIM if barred else TEXT
        canvas.icon(icon_for(part.id), (rect.x + 25, rect.y + 27), 30, ink)
        canvas.text(
            part.name,
            (rect.x + 48, rect.y + 15),
            16,
            ink,
            bold=True,
            most=rect.width - 58 - 60 * bool(fitted),
        )
        slots = canvas.text(f"{plural(part.slots, 'slot')} · ", (rect.x + 48, rect.y + 36), 14, MUTED)
        too_high = part.least_level > rig.level
        level = canvas.text(
            f"level {part.least_level}", slots.midright, 14, WOBBLE if too_high else MUTED, bold=too_high
        )
        parts.marks(canvas, part, level.right + 10, level.centery + 1)
        effect.draw(canvas, rect.x + 10, rect.y + 49)
        if fitted:
            canvas.text(
                f"×{fitted}", (rect.right - 44, rect.y + 20), 16, ACCENT, bold=True, anchor="midright"
            )
            less = rect.right - 36, rect.y + 7, 29, 29
            button(
                canvas,
                f"remove:{part.id}",
                less,
                action=partial(self._remove, part.id),
                icon="minus",
                size=12,
                tip="Take one off",
            )

    def _draw_sheet(self, canvas: Canvas, room: FRect, rig: Design) -> None:
        name, own = columns(FRect(room.topleft, (room.width, 40)), None, 124, gap=6)
        parts.picture_button(canvas, own, "Picture", self.draft.picture, self.offer_picture)
        self.page.app.fields.entry(canvas, "name", name, self.draft.name, self._rename, hint="Name this rig")
        paper = FRect(room.x, room.y + 48, room.width, min(330, room.height - 440))
        parts.blueprint(canvas, paper)
        canvas.image(parts.design_art(rig)(canvas.px(paper.height - 8)), paper.center)
        frame, y = self._catalogue.frames[rig.id], paper.bottom + 8
        figures = zip(_figures(rig).items(), _figures(frame).values(), strict=True)
        for number, ((label, value), base) in enumerate(figures):
            widths = (None, None, None) if number < 3 else (None, None)
            down, across = (0, number) if number < 3 else divmod(number - 1, 2)
            cell = columns(FRect(room.x, y + down * 58, room.width, 53), *widths, gap=5)[across]
            parts.figure(canvas, cell, str(value), label, value - base)
        y += 3 * 58 + 14
        heading(canvas, "Slots", room.x, y, room.width, f"{rig.slots_used} of {rig.slots} used")
        self._draw_slots(canvas, FRect(room.x, y + 16, room.width, 38), rig)
        scores, stations = rig.abilities, [terms.place_name(rig, station.id) for station in rig.stations]
        text = (
            f"STR {scores.strength} · DEX {scores.dexterity} · CON {scores.constitution}",
            f"Inside: {terms.COVERS[rig.interior_cover]}",
            f"Stations: {', '.join(stations)}",
        )
        view = parts.list_room(room, y + 62, room.bottom - 50)

        def notes(top: float) -> float:
            for each in text:
                top = paragraph(canvas, each, room.x, top, room.width, 14, Tone.MUTED)
            return top

        scrolled(canvas, "rig-notes", view, notes)
        self.draw_actions(canvas, room)

    def _draw_slots(self, canvas: Canvas, rect: FRect, rig: Design) -> None:
        pitch, x = min(64, (rect.width + 4) / max(1, rig.slots)), rect.x
        for number, part in enumerate(part for part in rig.components if part.slots):
            cell, remove = (
                FRect(x, rect.y, pitch * part.slots - 4, rect.height),
                partial(self._remove, part.id),
            )
            button(
                canvas,
                f"slot:{number}",
                cell,
                action=remove,
                icon=icon_for(part.id),
                on=True,
                size=20,
                tip=f"Take off {part.name}",
            )
            x += pitch * part.slots
        for _ in range(rig.slots - rig.slots_used):
            canvas.box((x, rect.y, pitch - 4, rect.height), INK, RULE)
            x += pitch

    def _levels(self, rig: Design) -> list[int]:
        """Those at which something changes."""
        levels = {level for level, _ in rig.slots_by_level} | {
            p.least_level for p in self._catalogue.components.values()
        }
        return sorted({max(LEAST_LEVEL, level) for level in levels} | {rig.level})

    def _rig(self, build: Build) -> Design:
        return self._catalogue.built(build)

    def _why_not(self, build: Build) -> str | None:
        try:
            self._rig(build)
        except FileError as error:
            return error.cause
        return None

    def _with(self, part: str) -> Build:
        return replace(self.draft, components=(*self.draft.components, part))

    def _rename(self, name: str) -> None:
        self.draft = replace(self.draft, name=name)

    def _set_picture(self, key: str | None) -> None:
        self.draft = replace(self.draft, picture=key)

    def _fit(self, part: str) -> str | None:
        if why_not := self._why_not(self._with(part)):
            self._notice = self.draft, why_not
        else:
            self.draft = self._with(part)
        return why_not

    def _remove(self, part: str) -> None:
        left = list(self.draft.components)
        left.remove(part)
        self.draft = replace(self.draft, components=tuple(left))

    def _refit(self, frame: str, level: int) -> None:
        """Move the components over one by one, and say which were left behind."""
        wanted, self.draft = (
            self.draft.components,
            replace(self.draft, frame=frame, level=level, components=()),
        )
        left = {self._catalogue.components[part].name: why for part in wanted if (why := self._fit(part))}
        if left:
            self._notice = self.draft, f"Taken off: {', '.join(left)}. {next(iter(left.values()))}"


def _figures(rig: Design) -> dict[str, int]:
    return {
        "AC": rig.ac,
        "HP": rig.hp,
        "ft a segment": rig.speed,
        "Damage threshold": rig.damage_threshold,
        "Mishap threshold": rig.mishap_threshold or 0,
        "Crew": rig.crew_slots,
        "Passengers": rig.passenger_slots,
    }
