"""The game's own settings, and the map's."""

from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from game import limits
from game.client.editor import map_edits
from game.client.editor.document import UNTITLED
from game.client.editor.panels.column import EditorColumn
from game.client.pages.house_rules import draw_rule
from game.client.ui.widgets import Action, button, choice, switch
from game.files.boards.maps import THEMES
from game.files.schema.spelling import tidy
from game.rules.house_rules import HouseRules
from game.rules.space.bearing import EDGES
from game.rules.space.grid import Facing, Square
from game.words import terms
from game.words.house_rules import SETTINGS


def draw_game(column: EditorColumn) -> None:
    workspace, canvas, scenario = column.workspace, column.canvas, column.workspace.document.scenario

    def set_state(key: str, value: Any, gesture: str | None = None) -> None:
        workspace.edit(lambda state: replace(state, **{key: value}), gesture=gesture)

    def set_name(text: str) -> None:
        set_state("name", tidy(text) or UNTITLED, "name")

    def set_limit(rounds: int | None) -> None:
        set_state("round_limit", rounds or None, "limit")

    def set_blurb(text: str) -> None:
        workspace.edit_scenario(replace(workspace.document.scenario, blurb=tidy(text)), "blurb")

    def set_seed(seed: int | None) -> None:
        workspace.edit_scenario(replace(workspace.document.scenario, seed=seed), "seed")

    def set_rules(key: str, rules: HouseRules) -> None:
        workspace.edit(lambda state: state.under(rules), gesture=key)

    state, hint = scenario.start, "A line on what is happening"
    column.entry("name", column.line(36), state.name, set_name)
    column.entry("blurb", column.line(36), scenario.blurb, set_blurb, hint=hint, longest=limits.BLURB_LENGTH)
    column.number("limit", "Round limit", state.round_limit or None, set_limit, hint="None", longest=4)
    column.number("seed", "Seed", scenario.seed, set_seed, hint="Random", longest=12)
    column.heading("House rules")
    for key in SETTINGS:
        label, control = column.line(36, 4), column.line(30, 10)
        draw_rule(canvas, key, label, control, state.rules, partial(set_rules, key))


def _draw_endless(column: EditorColumn) -> None:
    workspace, road = column.workspace, column.workspace.state.endless

    def set_edge(edge: Facing | None) -> None:
        workspace.edit(map_edits.running_on, edge)

    def set_seed(seed: int | None) -> None:
        changed = road and replace(road, seed=seed or 0)
        workspace.edit(lambda state: replace(state, endless=changed), gesture="road-seed")

    column.heading("Endless road", "runs on from an edge")
    edges = [(None, "No"), *((edge, edge.name) for edge in EDGES.values())]
    choice(column.canvas, "endless", column.line(30, 6), edges, road.edge if road else None, set_edge)
    if road:
        column.number("road-seed", "Its seed", road.seed or None, set_seed, hint="0", longest=8)


class MapPanel:
    def __init__(self, pick_map: Action, align: Action) -> None:
        self._pick_map, self._align = pick_map, align
        self._of: Square = 0, 0
        self._typed = ["", ""]
        self._anchor: Square = 0, 0
        """Which part of the map stays put, in halves of its width and height."""

    def draw(self, column: EditorColumn) -> None:
        workspace, canvas, board = column.workspace, column.canvas, column.workspace.board
        self._draw_size(column)
        _draw_endless(column)
        column.heading("Fliers")
        roof = partial(workspace.edit_board, replace(board, roofed=not board.roofed))
        switch(canvas, "roofed", column.line(30, 2), "Roofed", board.roofed, roof)
        column.note("Walls and doors stop them." if board.roofed else "They pass over walls and doors.")
        column.heading("Picture")
        column.button("import", "Import a map or a picture", self._pick_map, "open")
        if board.picture:
            left, right = column.cells(2, 2)
            align = self._align if workspace.sheet.scenery.has_picture else None
            button(canvas, "align", left, "Line up grid", align, icon="ruler", size=14)
            remove = partial(workspace.edit_board, replace(board, picture=None))
            button(canvas, "no-picture", right, "Remove", remove, icon="trash", size=14)
        if not workspace.sheet.scenery.has_picture:
            column.heading("Country")
            for theme, rect in zip(THEMES, column.cells(len(THEMES), 2), strict=True):
                change, on = partial(workspace.edit_board, replace(board, theme=theme)), theme == board.theme
                button(canvas, f"theme:{theme}", rect, terms.label(theme), change, on=on, size=14)

    def _draw_size(self, column: EditorColumn) -> None:
        workspace, canvas = column.workspace, column.canvas
        size = workspace.board.width, workspace.board.height
        if size != self._of:
            self._of, self._typed = size, [str(side) for side in size]
        column.heading("Size", "in squares")
        for axis, name in enumerate(("Width", "Height")):
            change = partial(self._typed.__setitem__, axis)
            id, field = f"map-{name.lower()}", column.labelled(name)
            column.entry(id, field, self._typed[axis], change, digits=True, longest=4)
        pad = column.labelled("Keep in place")
        for x, y in product(range(3), repeat=2):
            rect, keep = (pad.x + x * 58, pad.y + y * 26, 54, 23), partial(setattr, self, "_anchor", (x, y))
            on = (x, y) == self._anchor
            button(canvas, f"anchor:{x},{y}", rect, action=keep, on=on, icon="map" if on else None, size=11)
        column.y += 46
        width, height = (int(text or 0) for text in self._typed)
        shift = (width - size[0]) * self._anchor[0] // 2, (height - size[1]) * self._anchor[1] // 2
        resize = partial(workspace.edit, map_edits.resized, width, height, shift)
        is_new = (width, height) != size
        button(canvas, "resize", column.line(), "Resize", resize if is_new else None, primary=True, size=14)
