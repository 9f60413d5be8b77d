"""The game master's word on how long a chase goes on: an endless road, and an end."""

from game.client.context import Context
from game.client.game_master.ruling import RulingContext
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.pages.parts import glyph
from game.files.boards.endless import road_hazards
from game.rules.commands import GmEnd, GmEndless
from game.rules.space.bearing import EDGES
from game.seeds import fresh_seed


def edge_chooser(app: Context, context: RulingContext) -> Chooser:
    road, options = context.state.endless, []
    for name, edge in EDGES.items():
        run_on = context.doing(GmEndless(edge, fresh_seed(), road_hazards()))
        is_open = road is not None and road.edge is edge
        note = "It runs on this way" if is_open else f"New road is laid beyond the {name} edge"
        options.append(ChooserRow(name, glyph("map"), name.title(), note, None if is_open else run_on))
    hint = "A side with a zone to reach needs a lead instead, and the round limit is lifted."
    return Chooser(app, "Run on into endless road", {"Edge": options}, hint)


def winner_chooser(app: Context, context: RulingContext) -> Chooser:
    wins = [
        ChooserRow(f"side:{name}", glyph("flag"), name, "This side wins", context.doing(GmEnd(name)))
        for name in context.state.side_names
    ]
    draw = ChooserRow("draw", glyph("pause"), "A draw", "Nobody wins", context.doing(GmEnd()))
    return Chooser(app, "End the game", {"Result": [*wins, draw]}, "Undo or Play on takes it back.")
