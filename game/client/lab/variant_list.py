"""The variants that are to be compared, and the dialogs that add to them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect

from game.client.context import Context
from game.client.pages import parts
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.pages.own_scenarios import pick_game
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.widgets import button, button_width
from game.files.errors import FileError
from game.lab import Trial, open_trial, variants
from game.paint.liveries import Liveries
from game.paint.unit_art import icon_for
from game.palette import ACCENT, MUTED, PANEL, mix
from game.rules.units.stat_block import StatBlock
from game.rules.units.unit import Machine
from game.words import terms

_MOST = 8
_CHIP = 32


class VariantList:
    def __init__(self, app: Context, trial: Trial) -> None:
        self._app, self._trial = app, trial
        self.variants: dict[str, Trial] = {}

    def draw(self, canvas: Canvas, room: FRect) -> float:
        """Returns the y below."""
        start = self._trial.start
        rigs = [each for each in start.machines.values() if each.is_rig]
        driven = [each for each in start.machines.values() if start.helmsman(each)]
        build = partial(self._for_one, rigs, self._offer_builds) if rigs else None
        helmsman = partial(self._for_one, driven, self._offer_helmsmen) if driven else None
        file = partial(pick_game, self._app, "A scenario with the same sides", self._add_file)
        offers = (
            ("build", "component", "Another build", build),
            ("helmsman", "helm", "Another helmsman", helmsman),
            ("rule", "gear", "A house rule", self._offer_rules),
            ("file", "open", "Another file", file),
        )
        x = canvas.text("Compare with", (room.x, room.y + 17), 15, MUTED).right + 12
        for id, icon, label, action in offers:
            rect = FRect(x, room.y, button_width(canvas, label), 36)
            has_room = len(self.variants) < _MOST
            button(canvas, f"add:{id}", rect, label, action if has_room else None, icon=icon)
            x = rect.right + 6
        x, y = room.x, room.y + 46
        for name in self.variants:
            width = min(room.width / 2 - 6, canvas.width(name) + 46)
            if x + width > room.right:
                x, y = room.x, y + _CHIP + 6
            self._draw_chip(canvas, FRect(x, y, width, _CHIP), name)
            x += width + 6
        return y + _CHIP + 10 if self.variants else y

    def _draw_chip(self, canvas: Canvas, rect: FRect, name: str) -> None:
        drop = partial(self.variants.pop, name)
        hovered = canvas.spot(Spot(f"drop:{name}", rect, drop, "Take this one away"))
        canvas.box(rect, mix(ACCENT, PANEL, 0.68 if hovered else 0.8), ACCENT, radius=_CHIP / 2)
        canvas.text(name, (rect.x + 14, rect.centery - 1), most=rect.width - 44)
        canvas.icon("cross", (rect.right - 17, rect.centery), 13)

    def _for_one(self, machines: list[Machine], offer: Callable[[Machine], None]) -> None:
        if len(machines) == 1:
            offer(machines[0])
        else:
            choose_among(self._app, self._trial, machines, offer)

    def _offer_builds(self, rig: Machine) -> None:
        catalogue, colour = self._app.catalogue, Liveries(self._trial.start).colour(rig.side)
        groups: dict[str, list[ChooserRow]] = {"Your designs": [], "Remove": [], "Add": []}
        for id, build in catalogue.designs.items():
            make = partial(variants.with_design, self._trial, rig.name, id, catalogue)
            design = catalogue.built(build)
            art, note = parts.design_art(design, colour), parts.build_note(design)
            groups["Your designs"].append(self._tried(id, art, build.name, note, make))
        try:
            changes = variants.single_changes(self._trial, rig.name, catalogue)
        except FileError as error:
            self._app.tell(f"{rig.name} cannot be refitted", str(error))
            return
        for old, new, trial in changes:
            part = new or old
            assert part is not None
            group = f"In place of {old.name}" if old and new else "Add" if new else "Remove"
            named = replace(trial, name=f"{rig.name}: {trial.name}")
            picture, note = parts.glyph(icon_for(part.id)), terms.component_summary(part)
            groups.setdefault(group, []).append(self._option(trial.name, picture, trial.name, note, named))
        self._app.open(Chooser(self._app, f"Another build for {rig.name}", groups))

    def _offer_helmsmen(self, machine: Machine) -> None:
        start, catalogue = self._trial.start, self._app.catalogue
        own, ready = start.helmsman(machine), catalogue.creatures

        def option(id: str, name: str, stats: StatBlock) -> ChooserRow:
            note = f"DEX {stats.abilities.dexterity} · {parts.creature_note(stats)}"
            make = partial(variants.with_helmsman, self._trial, machine.name, id, catalogue)
            return self._tried(id, parts.face(name, stats), name, note, make)

        comrades = [c for c in start.creatures.values() if own and c is not own and c.side == own.side]
        groups = {
            "Changing places": [option(each.name, each.name, each.stats) for each in comrades],
            "Ready creatures": [option(id, each.name, each.stats) for id, each in ready.items()],
        }
        self._app.open(Chooser(self._app, f"Another helmsman for {machine.name}", groups))

    def _offer_rules(self) -> None:
        options = [
            self._option(trial.name, parts.glyph("gear"), trial.name, "Only this rule changes", trial)
            for trial in variants.rule_changes(self._trial)
        ]
        hint = "For a number, such as the Fast turn’s DC, use the Sweep tab."
        self._app.open(Chooser(self._app, "A house rule", {"Instead of the scenario's": options}, hint))

    def _add_file(self, path: Path) -> None:
        with self._app.reporting("That file cannot be compared"):
            other = replace(open_trial(path, catalogue=self._app.catalogue), name=path.name)
            variants.require_same_sides(self._trial, other)
            self._add(other)

    def _tried(
        self, id: str, picture: parts.Picture, title: str, note: str, make: Callable[[], Trial]
    ) -> ChooserRow:
        try:
            return self._option(id, picture, title, note, make())
        except FileError as error:
            return ChooserRow(id, picture, title, error.cause, None)

    def _option(self, id: str, picture: parts.Picture, title: str, note: str, trial: Trial) -> ChooserRow:
        return ChooserRow(id, picture, title, note, partial(self._add, trial), trial.name in self.variants)

    def _add(self, trial: Trial) -> None:
        self.variants[trial.name] = trial


def choose_among(
    app: Context, trial: Trial, machines: list[Machine], choose: Callable[[Machine], object]
) -> None:
    liveries, groups = Liveries(trial.start), dict[str, list[ChooserRow]]()
    for each in machines:
        picture = parts.machine_art(each, liveries.colour(each.side))
        option = ChooserRow(
            each.name, picture, each.name, parts.build_note(each.design), partial(choose, each)
        )
        groups.setdefault(each.side or "No side", []).append(option)
    app.open(Chooser(app, "Which machine?", groups))
