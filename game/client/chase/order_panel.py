"""The panel on which a chase is ordered."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from game.chases.order import MOST_PURSUERS, ChaseOrder, Difficulty, Length, RoadKind
from game.chases.rigs import PURSUERS, RUNNERS, USUAL_PURSUERS, USUAL_RUNNER, rig_named
from game.client.context import Context
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.pages.page import foot_of, top_of
from game.client.pages.parts import Picture, design_art, row, seed_entry
from game.client.pages.party_choice import ChosenParty, draw_pick, offer_parties
from game.client.ui.canvas import Canvas
from game.client.ui.widgets import button, choice, heading
from game.files.errors import FileError
from game.files.saving.parties import read_party
from game.files.set_ups import ChaseEntry
from game.palette import SIDES, Colour
from game.words.party import left_behind
from game.words.text import plural

_ROW = 50
_CHOICES: tuple[tuple[str, str, list[tuple[Any, str]]], ...] = (
    ("kind", "Place", [(None, "Any"), *((kind, kind.replace("-", " ").capitalize()) for kind in RoadKind)]),
    ("length", "Length", [(length, length.capitalize()) for length in Length]),
    ("difficulty", "Getting away is", [(level, level.capitalize()) for level in Difficulty]),
)


class OrderPanel:
    def __init__(self, app: Context, seed: int) -> None:
        self._app = app
        self._typed = str(seed)
        self._rigs = {
            id: rig_named(id, app.catalogue) for id in (*app.catalogue.designs, *app.catalogue.frames)
        }
        last = app.preferences.chase or ChaseEntry()
        self.order = self._last_order(seed, last)
        self._pick: ChosenParty | None = None
        with suppress(FileError):
            if (
                last.party
                and last.party_side in (RUNNERS, PURSUERS)
                and (party := read_party(last.party)).workers
            ):
                self._bring(ChosenParty(party, last.party_side))

    def set_seed(self, text: str) -> None:
        """An empty line leaves the seed as it was, until something is typed."""
        self._typed = text
        if text.isdecimal():
            self._set("seed", int(text))

    def draw(self, canvas: Canvas, room: FRect) -> None:
        y = room.y + 6
        for key, title, options in _CHOICES:
            heading(canvas, title, room.x, y, room.width - (140 if key == "length" else 0))
            if key == "length":
                self._draw_endless(canvas, FRect(room.right - 132, y - 14, 132, 26))
            rect = room.x, y + 16, room.width, 36
            choice(canvas, key, rect, options, getattr(self.order, key), partial(self._set, key))
            y += 74
        heading(canvas, "Runner", room.x, y, room.width - 164)
        offer = partial(offer_parties, self._app, (RUNNERS, PURSUERS), self._pick, self._bring)
        taken = self._pick and self._pick.side
        if not taken:
            button(
                canvas,
                "party",
                (room.right - 156, y - 14, 156, 26),
                "Bring a party",
                offer,
                icon="person",
                size=14,
            )
        rect, runner = (room.x, y + 16, room.width, _ROW), self.order.runner or USUAL_RUNNER
        if taken == RUNNERS:
            self._draw_party(canvas, FRect(rect), offer)
        else:
            self._draw_rig(canvas, "runner", FRect(rect), runner, partial(self._set, "runner"))
        if taken == PURSUERS:
            heading(canvas, "Pursuers", room.x, y + _ROW + 38, room.width)
            self._draw_party(canvas, FRect(rect).move(0, _ROW + 38), offer)
        else:
            self._draw_pursuers(canvas, room, y + _ROW + 38)
        hint = str(self.order.seed)
        seed_entry(canvas, self._app.fields, foot_of(room, 40), self._typed, self.set_seed, hint)

    def _last_order(self, seed: int, last: ChaseEntry) -> ChaseOrder:
        pursuers = tuple(id for id in last.pursuers if id in self._rigs)[:MOST_PURSUERS]
        runner = last.runner if last.runner in self._rigs else USUAL_RUNNER
        chosen = {
            key: value for key, _, options in _CHOICES for value, _ in options if value == getattr(last, key)
        }
        return ChaseOrder(
            seed, runner=runner, pursuers=pursuers or USUAL_PURSUERS, endless=last.endless, **chosen
        )

    def _draw_endless(self, canvas: Canvas, rect: FRect) -> None:
        is_on, tip = self.order.endless, "The road runs on for ever, and the runners win by a lead"
        toggle, icon = partial(self._set, "endless", not is_on), "check" if is_on else "plus"
        button(canvas, "endless", rect, "Endless", toggle, icon=icon, on=is_on, tip=tip, size=14)

    def _bring(self, pick: ChosenParty | None) -> None:
        self._pick = pick
        self._set("party", pick and pick.party.name)
        self._set("party_side", pick and pick.side)

    def _draw_party(self, canvas: Canvas, rect: FRect, offer: Callable[[], object]) -> None:
        draw_pick(canvas, rect, self._pick, offer, left_behind(self._pick.party) if self._pick else "")

    def _draw_pursuers(self, canvas: Canvas, room: FRect, y: float) -> None:
        pursuers = self.order.pursuers
        heading(canvas, "Pursuers", room.x, y, room.width)
        rect = FRect(room.x, y + 16, room.width, _ROW)
        for number, id in enumerate(pursuers):
            spare = 36 if len(pursuers) > 1 else 0
            line, put = FRect(rect.topleft, (rect.width - spare, _ROW)), partial(self._put, number)
            self._draw_rig(canvas, f"pursuer:{number}", line, id, put)
            if spare:
                cross = rect.right - 30, rect.y + 10, 30, 30
                button(canvas, f"drop:{number}", cross, action=put, icon="cross", size=11, tip="Leave it out")
            rect = rect.move(0, _ROW + 6)
        if len(pursuers) < MOST_PURSUERS:
            add = partial(self._offer, "Another pursuer", SIDES[1], None, partial(self._put, len(pursuers)))
            button(canvas, "add", top_of(rect, 36), "Add a pursuer", add, icon="plus", size=14)

    def _draw_rig(self, canvas: Canvas, slot: str, rect: FRect, id: str, take: Callable[[str], None]) -> None:
        title, colour = ("The runner", SIDES[0]) if slot == "runner" else ("A pursuer", SIDES[1])
        offer = partial(self._offer, title, colour, id, take)
        row(canvas, slot, rect, *self._looks(id, colour), offer, mark="swap")

    def _offer(self, title: str, colour: Colour, present: str | None, take: Callable[[str], None]) -> None:
        catalogue = self._app.catalogue
        groups = {
            name: [ChooserRow(id, *self._looks(id, colour), partial(take, id), id == present) for id in ids]
            for name, ids in (("Your designs", catalogue.designs), ("Stock rigs", catalogue.frames))
        }
        self._app.open(Chooser(self._app, title, groups, "Build rigs of your own in the garage."))

    def _looks(self, id: str, colour: Colour) -> tuple[Picture, str, str]:
        """A rig's picture, its name and a line about it."""
        design, build = self._rigs[id], self._app.catalogue.designs.get(id)
        guns = sum(station.weapon is not None for station in design.stations)
        note = f"{design.speed} ft a segment · {design.hp} HP · {plural(guns, 'weapon')}"
        return design_art(design, colour), build.name if build else design.name, note

    def _put(self, number: int, *rig: str) -> None:
        """Replace, add or, with no rig, drop a pursuer."""
        pursuers = self.order.pursuers
        self._set("pursuers", (*pursuers[:number], *rig, *pursuers[number + 1 :]))

    def _set(self, key: str, value: Any) -> None:
        self.order = replace(self.order, **{key: value})
        self._app.preferences.chase = ChaseEntry.read(
            {name: getattr(self.order, name) for name in ChaseEntry.file_keys()}
        )
