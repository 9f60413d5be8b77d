"""The Lab screen's Sweep tab: which number is tried, and at which values."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

from pygame import FRect

from game import lab, limits
from game.client.context import Context
from game.client.pages import parts
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.ui.canvas import Canvas
from game.client.ui.latest import Latest
from game.client.ui.prose import paragraph
from game.files.errors import FileError
from game.files.scenarios.numbers import RULES, UNITS, NamedNumber, Numbers, Owner
from game.lab import Sweep, Trial, variants
from game.paint.unit_art import icon_for
from game.rules.space.grid import SQUARE_FEET
from game.words import terms
from game.words.house_rules import SETTINGS, number_label, value_text
from game.words.text import Tone, sentence

_ROW = 54
_ICONS = {"frames": "garage", "vehicles": "helm", "siege_weapons": "siege-weapon", "weapons": "attack"}
_COVERS = "none", "half", "three-quarters", "total"
_IN_FEET = "area", "reach", "range", "speed", "fly", "swim", "push"


class _Workload(NamedTuple):
    batches: int
    problem: str = ""


class SweepTab:
    def __init__(self, app: Context, trial: Trial) -> None:
        self._app, self._trial = app, trial
        self.result: Sweep | None = None
        self._number: NamedNumber | None = None
        self._typed = ""
        self._planned = Latest(self._plan)

    @cached_property
    def _numbers(self) -> Numbers:
        return Numbers(self._trial.start, self._app.catalogue)

    @property
    def number(self) -> NamedNumber:
        if self._number is None:
            self._number = self._numbers.find("rules.fast_turn_dc")
            self._typed = _suggested(self._number)
        return self._number

    @property
    def plan(self) -> _Workload:
        return self._planned(self.number.path, self._typed)

    def question(self, trial: Trial) -> Callable[..., Sweep]:
        """It takes the lab's keywords, and can be sent to another process."""
        return partial(lab.sweep, trial, self.number.path, self._typed, catalogue=self._app.catalogue)

    def draw(self, canvas: Canvas, room: FRect) -> float:
        """Returns the y below."""
        number, rect = self.number, FRect(room.topleft, (room.width * 0.46, _ROW))
        picture, note = _picture(number.owner), f"{_now(number)} · {number.path}"
        parts.row(canvas, "number", rect, picture, _label(number), note, self._offer, mark="chevron-down")
        x = canvas.text("Try", (rect.right + 16, rect.centery), 16).right + 10
        line, hint = FRect(x, rect.centery - 19, room.right - x, 38), "As 8, 10, 12 or 8..16 by 2"
        change = partial(setattr, self, "_typed")
        self._app.fields.entry(
            canvas, "values", line, self._typed, change, longest=limits.NOTE_LENGTH, hint=hint
        )
        if problem := self.plan.problem:
            return (
                paragraph(canvas, problem, room.x + 4, rect.bottom + 6, room.width - 8, 15, Tone.WARNING) + 10
            )
        return rect.bottom + 10

    def _plan(self, _path: str, typed: str) -> _Workload:
        try:
            tried = variants.at_values(self._trial, self.number, typed, self._app.catalogue)
        except FileError as error:
            return _Workload(0, sentence(error.cause))
        return _Workload(1 + sum(trial.start != self._trial.start for _, trial in tried))

    def _offer(self) -> None:
        groups = {"House rules": self._options(Owner(RULES))}
        for owner in self._numbers.owners[1:]:
            offer, note = partial(self._offer_numbers, owner), "Choose one of its numbers"
            option = ChooserRow(
                owner.path, _picture(owner), owner.name, note, offer, owner == self.number.owner
            )
            groups.setdefault(terms.label(owner.section.replace("_", "-")), []).append(option)
        hint = "Below the house rules are this game’s frames, components, weapons and units."
        self._app.open(Chooser(self._app, "What shall change?", groups, hint))

    def _offer_numbers(self, owner: Owner) -> None:
        title = "Its own numbers" if owner.section == UNITS else "For all that have it"
        self._app.open(Chooser(self._app, owner.name, {title: self._options(owner)}))

    def _options(self, owner: Owner) -> list[ChooserRow]:
        def option(number: NamedNumber) -> ChooserRow:
            note = f"{_now(number)} · {SETTINGS[number.key].line}" if owner.section == RULES else _now(number)
            title, is_chosen = number_label("", number.key), number.path == self.number.path
            return ChooserRow(
                number.path, _picture(owner), title, note, partial(self._choose, number), is_chosen
            )

        # What is nought, unset or off is seldom what is wanted.
        return [option(each) for each in sorted(self._numbers.of(owner).values(), key=_is_unused)]

    def _choose(self, number: NamedNumber) -> None:
        self._app.fields.blur()
        self._number, self._typed = number, _suggested(number)


def _label(number: NamedNumber) -> str:
    return number_label(number.owner.name, number.key)


def _now(number: NamedNumber) -> str:
    return "Not set" if number.value is None else f"Now {value_text(number.value)}"


def _is_unused(number: NamedNumber) -> bool:
    return number.owner.section != RULES and not number.value


def _picture(owner: Owner) -> parts.Picture:
    if owner.section == "components":
        return parts.glyph(icon_for(owner.id))
    return parts.glyph({RULES: "gear", UNITS: "flag", **_ICONS}[owner.section])


def _suggested(number: NamedNumber) -> str:
    return ", ".join(each for each in map(value_text, _likely_values(number)) if number.takes(each))


def _likely_values(number: NamedNumber) -> Sequence[object]:
    """Every setting, or else a few numbers round the one that it has."""
    value: Any = number.value
    if number.owner.section == RULES and (options := SETTINGS[number.key].options):
        return [each for each, _ in options]
    if isinstance(value, bool):
        return True, False
    if number.key.endswith("cover"):
        return _COVERS
    if not isinstance(value, int):
        return [] if value is None else [value]
    least = SQUARE_FEET if number.key.endswith(_IN_FEET) else 1
    step = max(least, 1 if value < 8 else 2 if value < 25 else 5 * round(value / 30))
    around = (value + step * each for each in range(-2, 3))
    return [each for each in around if each >= min(value, 1) or value < 0]
