"""Since your turn, and watching it again."""

import pytest

from game.match.match import Match
from game.match.seats import GAME_MASTER, Seat
from game.rules.commands import Drive, GmPlayer, Steer
from game.rules.game import Game
from game.rules.turns.sides import Side
from game.rules.units.players import Player
from game.view.cues import Motion
from game.view.plain import as_json
from game.view.view import View
from tests.rules.table import BOW, Table, archer, bram, jackal, mule, pip, thug, vex

BLUE = Seat(frozenset(["Vex", "Pip"]), frozenset(["Blue"]))
A_ROUND = (
    "drive 20; end; attack Archer | attack=18 damage=9; end; drive 30; end; "
    "attack Vex | attack=19 damage=5; end"
)


def chase(moves):
    blue = jackal(at=(20, 10), side="Blue"), vex(side="Blue"), pip(side="Blue", attacks=[BOW])
    red = mule(at=(2, 10), side="Red"), bram(side="Red"), archer(at=(20, 16), side="Red")
    return Table(*blue, *red, sides=[Side("Blue"), Side("Red")]).play(moves).game


def told(game, seat=GAME_MASTER, moves=None):
    view = View(Match(game), seat)
    recap = view.recap(view.scene.moves if moves is None else moves)
    return [str(each.text) for each in recap.lines] if recap else []


def test_the_enemys_turns_come_first_and_the_gravest_of_them_leads():
    assert told(chase(A_ROUND)) == [
        "Archer shot Vex for 7",
        "Mule closed to 70 ft behind",
        "Pip shot Archer for 11",
    ]


@pytest.mark.parametrize(
    ("blow", "news"),
    [
        ("shove Pip | check:Bram=20 check:Pip=1", "Bram shoved Pip overboard"),
        ("attack Pip | attack=19 damage=2", "Bram shot Pip for 4"),
    ],
)
def test_a_blow_after_a_ram_is_told_too(blow, news):
    blue = jackal(at=(20, 10), side="Blue"), vex(side="Blue"), pip(side="Blue")
    red = mule(at=(2, 10), side="Red"), bram(side="Red", attacks=[BOW])
    table = Table(*blue, *red, sides=[Side("Blue"), Side("Red")])
    table.play(f"end; end; ram 90 | ram=40 save=20 mishap=20; {blow}; end")
    assert told(table.game) == ["Mule rammed Jackal: −20", news]


def test_a_flier_that_closes_in_is_as_much_news_as_a_rig():
    blue = jackal(at=(20, 10), side="Blue"), vex(side="Blue"), pip(side="Blue", attacks=[BOW])
    table = Table(*blue, thug("Drake", (2, 10), side="Red", fly=80), sides=[Side("Blue"), Side("Red")])
    table.play("end; attack Drake | attack=18 damage=9; end; walk 17,10; end")
    assert told(table.game) == ["Drake closed to 15 ft behind", "Pip shot Drake for 11"]


def test_an_enemys_numbers_are_left_out():
    assert told(chase(A_ROUND), BLUE)[::2] == ["Archer shot Vex for 7", "Pip shot Archer"]


def test_a_game_master_who_plays_both_sides_is_told_what_the_other_did():
    game = chase("drive 20; end; attack Archer | attack=18 damage=9; end")
    assert told(game) == ["Pip shot Archer for 11", "Jackal drew off to 100 ft ahead"]


def test_a_friends_driving_is_no_news():
    assert told(chase("drive 20; end")) == []


def test_it_tells_only_what_has_been_shown_while_the_computer_plays():
    game = chase(A_ROUND)
    game = game.rewind(len(game.moves) - 4)
    for command in (GmPlayer("Red", Player.COMPUTER), Drive(30)):
        game.play(command)
    assert told(game, moves=len(game.moves) - 1) == []
    assert told(game) == ["Mule closed to 70 ft behind"]


def test_a_ram_says_what_it_did():
    game = chase("end; end; ram 80 | ram=30 save=1 mishap=1 crash=6 skid=1; end; end")
    assert told(game)[0].startswith("Mule rammed Jackal: −")


def test_it_follows_an_undo_and_is_the_same_in_a_game_taken_up_again():
    game = chase(A_ROUND)
    match = Match(game)
    view = View(match, GAME_MASTER)
    first = view.recap(view.scene.moves)
    assert told(Game(game.start, game.seed, game.moves)) == [str(each.text) for each in first.lines]
    match.undo(GAME_MASTER)
    assert "Archer shot Vex for 7" not in [str(each.text) for each in view.recap(99).lines]
    match.redo(GAME_MASTER)
    assert view.recap(view.scene.moves) == first


def test_each_scene_counts_the_moves_that_are_over():
    match = Match(chase("drive 5"))
    view = View(match, GAME_MASTER)
    view.take_cues()
    match.choose(GAME_MASTER, (Drive(20), Steer(90)))
    cues = view.take_cues()
    counts = [cue.after.moves for cue in cues]
    assert counts == sorted(counts)
    assert (counts[0], counts[-1]) == (2, 4)
    drive = next(place for place, cue in enumerate(cues) if cue.motion is Motion.DRIVE)
    assert all(count == 2 for count in counts[:drive])


@pytest.mark.parametrize("seat", [GAME_MASTER, BLUE])
def test_watching_again_cuts_back_and_ends_at_the_present(seat):
    game = chase(A_ROUND)
    view = View(Match(game), seat)
    view.take_cues()
    first_move = view.recap(view.scene.moves).first_move
    cut, *cues = view.cues_since(first_move)
    assert (cut.motion, cut.after.moves, cut.after.tokens["Mule"].box[:2]) == (Motion.CUT, 3, (2, 10))
    assert [cue.unit for cue in cues if cue.motion in (Motion.DRIVE, Motion.SHOT)] == [
        "Pip",
        "Mule",
        "Archer",
    ]
    assert as_json(cues[-2].after) == as_json(view.scene)
    assert view.take_cues() == []


def test_the_nearest_pursuer_has_a_line_however_much_shooting_there_was():
    blue = jackal(at=(20, 10), side="Blue"), vex(side="Blue")
    red = mule(at=(2, 10), side="Red"), bram(side="Red", attacks=[BOW])
    archers = (archer(at=(20, 16), side="Red"), thug(at=(22, 16), side="Red", attacks=[BOW]))
    shot = "attack Vex | attack=19 damage={}; end"
    moves = "; ".join(["end; drive 30", *(shot.format(damage) for damage in (2, 9, 5))])
    game = Table(*blue, *red, *archers, sides=[Side("Blue"), Side("Red")]).play(moves).game
    assert told(game) == ["Archer shot Vex for 11", "Thug shot Vex for 7", "Mule closed to 50 ft behind"]


def test_a_harmless_ram_is_told_beside_its_drivers_shot():
    blue = jackal(at=(8, 10), side="Blue"), vex(side="Blue")
    red = mule(at=(2, 10), side="Red"), bram(side="Red", attacks=[BOW])
    moves = "end; ram 25 | ram=2 save=20; attack Vex | attack=19 damage=5; end"
    game = Table(*blue, *red, sides=[Side("Blue"), Side("Red")]).play(moves).game
    assert told(game) == ["Bram shot Vex for 7", "Mule rammed Jackal: no damage"]
