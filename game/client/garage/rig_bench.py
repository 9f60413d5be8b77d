"""Building a rig: a frame, a level and components."""

from collections.abc import Mapping
from dataclasses import astuple, replace
from functools import partial

from pygame import FRect

from game.client.context import Context
from game.client.garage.bench import Bench
from game.client.garage.component_tiles import ComponentTiles
from game.client.pages import parts
from game.client.pages.page import columns, grid, plate, top_of
from game.client.pages.picture_form import PictureForm
from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose, paragraph
from game.client.ui.widgets import button, choice, heading, scrolled
from game.files.content import garage
from game.files.content.catalogue import Build
from game.files.errors import FileError
from game.paint.unit_art import design_picture, icon_for
from game.palette import ACCENT, INK, RULE
from game.rules.units.building import LEAST_LEVEL
from game.rules.units.designs import Design
from game.words import terms
from game.words.card import PROVISIONAL
from game.words.downtime import design_name
from game.words.text import Tone, line

_FIGURES = {
    "ac": "AC",
    "hp": "HP",
    "speed": "ft a segment",
    "damage_threshold": "Damage threshold",
    "mishap_threshold": "Mishap threshold",
    "crew_slots": "Crew",
    "passenger_slots": "Passengers",
}
_GONE = "It is no longer among your files."


class RigBench(Bench[Build]):
    """Its draft is always a legal build."""

    noun = "rig"
    owns = staticmethod(garage.owns_design)
    erase = staticmethod(garage.delete_design)

    def __init__(self, app: Context) -> None:
        self._catalogue = app.catalogue
        """As it was when this bench last read it, so that the draft and the shelf always build."""
        super().__init__(app)
        self._tiles = ComponentTiles(self._fit, self._remove, lambda part: self._why_not(self._with(part)))
        self._notice: tuple[Build, str] = self.draft, ""
        """A reason, which shows for as long as that is the draft."""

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

    def write(self, draft: Build) -> str:
        return garage.save_design(*astuple(draft))

    def looks(self, draft: Build) -> tuple[parts.Picture, str]:
        rig = self._rig(draft)
        return parts.design_art(rig), design_name(rig)

    def picture_form(self) -> PictureForm:
        def preview(key: str | None) -> parts.Picture:
            return partial(design_picture, self._rig(replace(self.draft, picture=key)), ACCENT, heading=0)

        return PictureForm(self.app, self.draft.picture, preview, self._set_picture, is_machine=True)

    def draw_work(self, canvas: Canvas, room: FRect) -> None:
        rig = self._rig(self.draft)
        choices, sheet = columns(room, None, 350 if room.width < 1200 else 400)
        inside = plate(canvas, choices)
        view = parts.list_room(inside, inside.y - 6, inside.bottom - 32)
        scrolled(canvas, "components", view, partial(self._draw_choices, canvas, inside, rig))
        text, tone = (self.notice, Tone.WARNING) if self.notice else (PROVISIONAL, Tone.MUTED)
        prose = Prose(canvas, line(text, tone=tone), inside.width, 14)
        prose.draw(canvas, inside.x, inside.bottom - 7 - prose.height / 2)
        self._draw_sheet(canvas, plate(canvas, sheet), rig)

    def _stock(self) -> None:
        """The user's files may have changed under the draft."""
        self._catalogue = self.app.catalogue
        super()._stock()
        if self._why_not(self.draft):
            frame = self.draft.frame if self.draft.frame in self._catalogue.frames else self.blank().frame
            self._refit(frame, self.draft.level)

    def _draw_choices(self, canvas: Canvas, room: FRect, rig: Design, y: float) -> float:
        heading(canvas, "Frame", room.x, y + 12, room.width)
        y += 28
        frames = list(self._catalogue.frames.values())
        cells = grid((room.x, y, room.width, 60), len(frames), 3, gap=6)
        for frame, cell in zip(frames, cells, strict=True):
            note = f"{frame.size.name.title()} · {frame.speed} ft{terms.star(frame, 'speed')}"
            looks = parts.design_art(frame), frame.name, note
            refit = partial(self._refit, frame.id, rig.level)
            parts.row(canvas, f"frame:{frame.id}", cell, *looks, refit, on=frame.id == rig.id)
        y = cells[-1].bottom + 6
        levels = [(level, f"Level {level}") for level in self._levels(rig)]
        choice(canvas, "level", (room.x, y, room.width, 34), levels, rig.level, partial(self._refit, rig.id))
        heading(canvas, "Components", room.x, y + 54, room.width, "click to fit")
        return self._tiles.draw(canvas, FRect(room.x, y + 70, room.width, 0), self._catalogue, rig)

    def _draw_sheet(self, canvas: Canvas, room: FRect, rig: Design) -> None:
        name = top_of(room, 40)
        self.app.fields.entry(canvas, "name", name, self.draft.name, self.rename, hint="Name this rig")
        paper = FRect(room.x, room.y + 48, room.width, min(330, room.height - 440))
        parts.blueprint(canvas, paper)
        canvas.image(parts.design_art(rig)(canvas.px(paper.height - 24)), (paper.centerx, paper.centery - 12))
        own = paper.right - 136, paper.bottom - 36, 130, 30
        parts.picture_button(canvas, own, "Picture", self.draft.picture, self.offer_picture)
        frame, y = self._catalogue.frames[rig.id], paper.bottom + 8
        starred = {*frame.provisional, *(key for each in rig.components for key in each.provisional)}
        first = FRect(room.x, y, room.width, 53)
        cells = grid(first, 3, gap=5) + grid(first.move(0, 58), 4, across=2, gap=5)
        for (key, label), cell in zip(_FIGURES.items(), cells, strict=True):
            value, base = getattr(rig, key) or 0, getattr(frame, key) or 0
            parts.figure(canvas, cell, f"{value}*" if key in starred else str(value), label, value - base)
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
            cell, remove = (x, rect.y, pitch * part.slots - 4, rect.height), partial(self._remove, part.id)
            icon, tip = icon_for(part.id), f"Take off {part.name}"
            button(canvas, f"slot:{number}", cell, action=remove, icon=icon, on=True, size=20, tip=tip)
            x += pitch * part.slots
        for _ in range(rig.slots - rig.slots_used):
            canvas.box((x, rect.y, pitch - 4, rect.height), INK, RULE)
            x += pitch

    def _levels(self, rig: Design) -> list[int]:
        """Those at which something changes."""
        levels = {level for level, _ in rig.slots_by_level}
        levels |= {part.least_level for part in self._catalogue.components.values()}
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
        wanted = self.draft.components
        self.draft = replace(self.draft, frame=frame, level=level, components=())
        names = {id: part.name for id, part in self._catalogue.components.items()}
        reasons = ((id, self._fit(id) if id in names else _GONE) for id in wanted)
        left = {names.get(id, terms.label(id)): why for id, why in reasons if why}
        if left:
            self._notice = self.draft, f"Taken off: {', '.join(left)}. {next(iter(left.values()))}"
