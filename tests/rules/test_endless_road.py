"""The endless road: legs laid ahead, ground dropped behind, and the game master's word on both."""

from dataclasses import replace

import pytest

from game.bot.tables.ground import chart_of, distances, ground
from game.files.boards.endless import road_hazards
from game.files.errors import FileError
from game.files.saving.saves import read_save, write_save
from game.rules import events
from game.rules.commands import GmEndless, GmMove, GmPaint
from game.rules.downtime.camp import Camp
from game.rules.game import Game
from game.rules.lands.legs import LANDS, MIDDLE, leg_of
from game.rules.refusal import Reason
from game.rules.road import endless
from game.rules.road.witness import witnessed
from game.rules.space.bearing import EDGES, Bearing
from game.rules.space.board import Board, Door, Picture
from game.rules.space.footing import Gait
from game.rules.space.grid import Box, Diagonals, Facing, Size
from game.rules.space.terrain import Terrain
from game.rules.state import Ending, Endless, Result, Tether, Trigger
from game.rules.turns.sides import Goal, Side
from game.rules.units.players import Player
from game.words.log import whole_log
from tests.rules.table import OPEN_GROUND, Table, bram, jackal, mule, open_ground, pip, thug, vex

SIDES = Side("Red", Goal(lead=5000)), Side("Blue", Goal(disable=True), Player.COMPUTER)


def chase(*more, board=OPEN_GROUND, sides=SIDES, **options):
    cast = jackal(side="Red", at=(30, 10)), vex(side="Red"), mule(side="Blue"), bram(side="Blue")
    return Table(*cast, *more, board=board, sides=sides, **options)


def with_start(table, **changes):
    table.game = Game(replace(table.game.start, **changes), 1)
    return table


def bring_to_the_end(table, *names):
    """Put units on the straight with which the last leg ends."""
    road = table.state.endless
    bearing = Bearing.of(table.state.board, road.edge)
    for number, name in enumerate(names):
        span = table[name].size.span
        place = Box(bearing.length - 4 * (number + 1), road.line - 2, span, span)
        table.play(GmMove(name, bearing.box(place)[:2]))
    return table


def places(state):
    left, top = state.board.origin
    return {unit.name: (unit.at[0] + left, unit.at[1] + top) for unit in state.units if unit.at}


def can_reach(board, size, at, goal):
    steps = ground(chart_of(board), size, Gait.WHEELS, Diagonals.EVEN)
    return distances(steps, goal)[steps.spot(at)] < float("inf")


@pytest.mark.parametrize("theme", LANDS)
def test_the_largest_machine_can_drive_every_leg_and_no_two_are_alike(theme):
    legs = [leg_of(5, number, theme, 18, 0) for number in range(1, 16)]
    for leg in legs:
        board = Board(leg.rows, leg.walls)
        assert can_reach(board, Size.GARGANTUAN, (0, MIDDLE - 2), Box(board.width - 1, MIDDLE - 1, 1, 2))
        assert len(list(leg.route.corners())) >= 4
    assert len({leg.rows for leg in legs}) == len(legs)


def test_a_leg_follows_from_the_seed_alone():
    def road(seed, dice):
        return chase(seed=dice).play(f"gm endless east seed {seed}").state.board

    first = road(3, dice=1)
    leg_of.cache_clear()
    assert first == road(3, dice=2) != road(4, dice=1)


@pytest.mark.parametrize("edge", EDGES)
def test_the_road_goes_on_from_any_edge_and_nobody_moves(edge):
    table = chase(board=replace(OPEN_GROUND, theme="ruins"))
    before = places(table.state)
    assert places(table.play(f"gm endless {edge}").state) == before
    for leg in range(2, 7):
        state = table.state
        assert can_reach(state.board, Size.HUGE, table["Mule"].at, endless.onward(state))
        before = places(bring_to_the_end(table, "Jackal", "Mule").state)
        after = table.play("end").state
        assert after.endless.legs == leg
        assert places(after).items() >= {name: before[name] for name in ("Jackal", "Mule")}.items()
    assert max(after.board.box[2:]) <= 300
    assert min(after.board.box[2:]) == 2 * MIDDLE


def test_no_leg_is_laid_until_the_leader_is_near_and_then_only_between_turns():
    table = chase(board=Board(("." * 200,) * 30)).play("gm endless east; end; end")
    assert table.state.endless.legs == 0
    assert table.play("gm move Jackal 135,10; drive 50").state.board.width == 200
    assert table.play("end").state.board.width > 280


def test_bands_effects_lines_doors_hazards_triggers_and_the_picture_are_kept():
    board = replace(
        open_ground(
            walls=[[(40, 20), (45, 20)]], doors=[Door((45, 20), (46, 20))], zones={"pit": Box(9, 9, 2, 2)}
        ),
        picture=Picture("map", (0, 0, 60, 30)),
    )
    fall = Trigger("Fall", (GmPaint(Terrain.CHASM, (Box(5, 5, 1, 1),)),), round=9)
    table = with_start(chase(board=board), triggers=(fall,))
    table.play("gm hazard oil 50,25 2 2; gm effect Vex bless for 9; drive 60")
    table.state.tethers = (Tether("Jackal", "helm", 200, anchor=(40, 20)),)
    before = table.state
    after = table.play("gm endless west").state
    x, y = (-each for each in after.board.origin)
    assert min(x, y) > 0
    assert after.machines["Jackal"] == replace(before.machines["Jackal"], at=(42 + x, 10 + y))
    assert (after.creatures, after.turn, after.order) == (before.creatures, before.turn, before.order)
    assert after.tethers[0].anchor == (40 + x, 20 + y)
    assert ((40 + x, 20 + y), (45 + x, 20 + y)) in after.board.walls
    assert after.board.doors == (Door((45 + x, 20 + y), (46 + x, 20 + y)),)
    assert after.board.zones["pit"] == Box(9 + x, 9 + y, 2, 2)
    assert after.board.patches[0].areas == (Box(50 + x, 25 + y, 2, 2),)
    assert after.board.picture.area == (x, y, 60, 30)
    assert after.triggers[0].rulings[0].areas == (Box(5 + x, 5 + y, 1, 1),)


@pytest.mark.parametrize(
    "board",
    [
        open_ground(("#", 50, 0, 10, 30)),
        open_ground(("v", 57, 0, 3, 30)),
        open_ground(walls=[[(0, 0), (60, 0), (60, 30), (0, 30), (0, 0)]]),
        open_ground(walls=[[(52.5, 0), (58, 30)]]),
        open_ground(("#", 58, 0, 2, 10), ("#", 58, 12, 2, 18)),
    ],
)
def test_a_map_that_is_shut_in_gets_a_cutting(board):
    state = chase(board=board).play("gm endless east").state
    x, y = state.machines["Jackal"].at
    assert can_reach(state.board, Size.GARGANTUAN, (x, y), endless.onward(state))


def test_it_leaves_by_the_maps_own_road():
    state = chase(board=open_ground(("=", 0, 20, 60, 6))).play("gm endless east").state
    assert state.endless.line + state.board.origin[1] == 23


def test_a_wreck_is_left_behind_and_is_there_for_downtime():
    table = chase(thug(at=(2, 2), side="Blue")).play("gm endless east; gm hp Thug 0")
    bring_to_the_end(table, "Jackal", "Mule").play("end")
    assert "Thug" not in table.state.creatures
    assert table.state.result is None
    assert "Thug is left behind" in "\n".join(map(str, whole_log(table.game)))
    assert Camp.after(table.state).crew["Thug"].hp == 0


def test_an_overturned_crew_keeps_its_ground_and_so_gives_no_false_lead():
    table = chase(sides=(Side("Red", Goal(lead=1000)), SIDES[1]))
    table.play("gm endless east; gm condition Mule overturned")
    state = bring_to_the_end(table, "Jackal").play("end; end").state
    assert (state.endless.legs, state.left_behind, state.result) == (2, (), None)


def outrun(table):
    table.play("gm endless east")
    while "Mule" in table.state.machines:
        assert table.state.board.width < 1000
        bring_to_the_end(table, "Jackal").play("end")
    return table


def test_ground_is_kept_for_a_straggler_until_it_is_far_behind():
    table = outrun(chase(sides=(Side("Red"), Side("Blue"))))
    assert table.state.endless.legs >= 4
    assert [unit.name for unit in table.state.left_behind] == ["Mule", "Bram"]
    assert table.play("end; end").state.result is None
    assert table.play("gm goal Red lead 900; end").state.result == Result("Red", Ending.LEAD)


def test_a_machine_that_was_left_behind_counts_as_disabled():
    table = outrun(chase(sides=(Side("Red"), Side("Blue"))))
    assert table.play("gm goal Red disable").state.result == Result("Red", Ending.DISABLE)


def test_a_zone_that_is_dropped_takes_its_triggers_and_goals_with_it():
    table = chase(board=open_ground(zones={"pit": Box(1, 1, 2, 2)}))
    with_start(table, triggers=(Trigger("Trap", (), zone="pit"),))
    table.play("gm endless east; gm goal Red reach pit")
    state = bring_to_the_end(table, "Jackal", "Mule").play("end").state
    assert "Trap" not in [each.name for each in state.triggers]
    assert state.side("Red").goal == Goal()


def test_running_on_turns_a_finish_into_a_lead_and_lifts_the_round_limit():
    sides = Side("Red", Goal(reach="exit")), SIDES[1]
    table = chase(board=open_ground(zones={"exit": Box(58, 0, 2, 30)}), sides=sides, round_limit=5)
    state = table.play("gm endless east").state
    assert (state.side("Red").goal, state.round_limit) == (Goal(lead=400), None)
    assert table.refusal("gm endless e") is Reason.RUNS_ON_ALREADY
    assert table.refusal(GmEndless(Facing.NE)) is Reason.NOT_AN_EDGE
    with pytest.raises(FileError, match="edge"):
        table.command("gm endless up")


def test_the_road_can_turn_to_another_edge():
    table = chase().play("gm endless east")
    state = bring_to_the_end(table, "Jackal", "Mule").play("end; gm endless south").state
    assert can_reach(state.board, Size.LARGE, table["Jackal"].at, endless.onward(state))
    assert state.endless.legs == 3


@pytest.mark.parametrize(("word", "winner"), [("blue", "Blue"), ("draw", None)])
def test_the_game_master_ends_it_with_a_word(word, winner):
    table = chase().play(f"gm end {word}")
    assert table.state.result == Result(winner, Ending.RULING)
    assert "ends the game" in "\n".join(map(str, whole_log(table.game)))
    assert table.play("gm play-on; end").state.result is None


def fifty_legs():
    table = with_start(chase(), endless=Endless(Facing.E, 2, hazards=road_hazards()))
    while table.state.endless.legs < 50:
        bring_to_the_end(table, "Jackal", "Mule").play("end")
        for name in [each for each in table.state.machines if each.startswith("Ambusher")]:
            table.play(f"gm remove '{name}' with riders")
    return table


def test_fifty_legs_bring_every_surprise_and_the_board_stays_small():
    table = fifty_legs()
    laid = [each.patch for each in table.events(events.PatchLaid)]
    names = {each.trigger.name.split(" in ")[0] for each in table.events(events.TriggerSet)}
    assert names == {"Ambush", "Falling rubble"}
    assert {each.hidden for each in laid} == {True, False}
    assert max(state.board.width for state in table.game.states) <= 300
    assert max(len(state.board.patches) + len(state.triggers) for state in table.game.states) < 10


def test_an_ambush_arrives_with_its_crew_as_the_leg_is_entered():
    tables = (chase().play(f"gm endless east seed {seed}") for seed in range(99))
    table = next(each for each in tables if any("Ambush" in one.name for one in each.state.triggers))
    table.play(GmMove("Jackal", (55, table.state.endless.line - 1))).play("drive 30")
    assert table.state.is_running(table["Ambusher 1"])
    assert table["Ambusher 1"].side == "Blue"
    assert table["Jackal"].at[0] == 61


def test_saves_and_undo_work_across_legs(tmp_path):
    game = fifty_legs().game
    write_save(game, tmp_path / "save.json")
    loaded = read_save(tmp_path / "save.json")
    assert loaded.state == game.state
    while loaded.undo():
        pass
    assert loaded.state == game.states[1]
    while loaded.redo():
        pass
    assert loaded.state == game.state


def test_a_roll_can_be_changed_in_the_move_that_laid_a_leg(tmp_path):
    table = chase(pip(side="Red", death_saves=True), thug(at=(2, 2), side="Blue"))
    table.play("gm endless east; gm hp Thug 0; end")
    bring_to_the_end(table, "Jackal", "Mule").play("gm hp Pip 0")
    table.play("end").play("gm reroll death")
    write_save(table.game, tmp_path / "save.json")
    state = read_save(tmp_path / "save.json").state
    assert state == table.state
    assert (state.endless.legs, len(state.left_behind)) == (2, 1)


def test_a_side_is_not_told_of_a_legs_surprises_or_of_a_hidden_wreck_that_is_left():
    table = chase(thug("Lurker", at=(2, 2), side="Blue")).play(
        "gm hp Lurker 0; gm hide Lurker; gm endless east"
    )
    for _ in range(12):
        bring_to_the_end(table, "Jackal", "Mule").play("end")
    seen = witnessed(table.game, {"Red"})
    assert table.events(events.TriggerSet) and table.events(events.LeftBehind)
    assert places(seen.state) == places(table.state)
    assert not any(state.triggers or state.board.as_known is not state.board for state in seen.states)
    assert "Lurker is left" not in "\n".join(map(str, whole_log(seen)))


def test_an_ambush_changes_neither_the_lead_that_is_set_nor_when_a_leg_is_laid():
    sides = Side("Red", Goal(reach="exit")), SIDES[1]
    board = Board(("." * 160,) * 40, zones={"exit": Box(159, 0, 1, 40)})
    lurkers = (
        thug(side="Blue", at=(34, 10), hidden=True),
        thug("Sniper", side="Blue", at=(150, 3), hidden=True),
    )
    plain, ambushed = (
        chase(*more, board=board, sides=sides).play("gm endless east") for more in ((), lurkers)
    )
    assert ambushed.state.sides == plain.state.sides
    assert ambushed.state.endless.legs == plain.state.endless.legs == 0


def test_the_log_says_where_each_of_a_legs_hazards_lies():
    table = chase().play(GmEndless(Facing.E, 3, road_hazards()))
    said, patches = str(list(whole_log(table.game))), table.state.board.patches
    assert patches and all(
        f"{each.hazard.name} at {each.areas[0].x},{each.areas[0].y}" in said for each in patches
    )
