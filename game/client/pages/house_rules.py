"""The house rules, as set-up and the editor offer them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from game.client.pages.page import grid
from game.client.ui.canvas import Canvas
from game.client.ui.widgets import choice, stepper
from game.palette import MUTED, TEXT, WOBBLE
from game.rules.house_rules import NUMBERS, USUAL_RULES, HouseRules
from game.words.house_rules import SETTINGS


def draw_rule(
    canvas: Canvas,
    key: str,
    label: FRect,
    control: FRect,
    rules: HouseRules,
    change: Callable[[HouseRules], object],
) -> None:
    """Its name is marked if it is not as usual."""
    setting, value, id = SETTINGS[key], getattr(rules, key), f"rule:{key}"

    def set_to(new: Any) -> None:
        change(replace(rules, **{key: new}))

    def set_part(place: int, new: int) -> None:
        set_to((*value[:place], new, *value[place + 1 :]))

    colour = TEXT if value == getattr(USUAL_RULES, key) else WOBBLE
    canvas.text(setting.name, (label.x, label.y + 8), 15, colour, bold=True)
    canvas.text(setting.line, (label.x, label.y + 27), 14, MUTED, most=label.width)
    if setting.options:
        choice(canvas, id, control, setting.options, value, set_to)
    elif isinstance(value, tuple):
        for place, rect in enumerate(grid(control.inflate(0, -6), len(value), gap=4)):
            stepper(canvas, f"{id}:{place}", rect, value[place], NUMBERS[key], partial(set_part, place))
    else:
        stepper(canvas, id, control, value, NUMBERS[key], set_to)
