"""The motions, dice, cards and sounds that a seat is cued."""

from dataclasses import replace

import pytest

from game.files.moves import parse_move
from game.match.match import Match
from game.match.seats import GAME_MASTER, Seat
from game.rules.commands import GmWreckPoints
from game.rules.game import Game
from game.rules.resolution import usual_reaction
from game.rules.rolls.dice import Dice
from game.view.cues import Motion, Sound
from game.view.plain import as_json
from game.view.view import View
from tests.rules.table import AXE, BOW, Table, apc, archer, bram, jackal, mule, rider, thug, vex

BLUE = Seat(sides=frozenset(["Blue"]))
RED = Seat(sides=frozenset(["Red"]))


@pytest.fixture
def cued(monkeypatch):
    """The cues of the last of some moves, which may fix their rolls."""
    play = Game._play

    def cues_of(units, moves, seat=GAME_MASTER):
        match = Match(Table(*units).game)
        view = View(match, seat)
        for move in moves.split("; "):
            view.take_cues()
            command, table = parse_move(move, match.state)
            monkeypatch.setattr(
                Game, "_play", lambda game, made, *_, t=table: play(game, made, t, None, usual_reaction)
            )
            match.choose(GAME_MASTER, (command,))
        return view.take_cues()

    return cues_of


def motions(cues):
    return [cue.motion for cue in cues if cue.seconds]


def plates(cues):
    throws = [cue.throw for cue in cues if cue.throw]
    return [f"{each.working} {each.total} {each.against}".strip() for each in throws]


def rows(cues):
    card = [cue.card for cue in cues if cue.card][-1]
    return [(row.label, row.detail, row.verdict.text) for row in card.rows]


def rammer_and_prey():
    return (
        mule(at=(2, 10), side="Red"),
        bram(side="Red"),
        jackal(at=(14, 10), side="Blue"),
        vex(side="Blue"),
    )


def test_the_engine_and_the_pace_rise_with_the_band(cued):
    drives = [cue for cue in cued((jackal(), vex()), "drive 180") if cue.motion is Motion.DRIVE]
    assert [cue.sound for cue in drives] == [Sound.CRUISING, Sound.FAST, Sound.FULL_TILT]
    assert drives[0].seconds > drives[1].seconds > drives[2].seconds


@pytest.mark.parametrize(
    ("face", "sequel", "outcome"),
    [(15, [], "Clean"), (5, [Motion.WOBBLE], "Wobble"), (1, [Motion.SKID], "Skid")],
)
def test_the_control_die_rolls_before_what_comes_of_it(cued, face, sequel, outcome):
    cues = cued((jackal(), vex()), f"drive 100; turn right 45 | control={face} skid=5")
    assert motions(cues) == [Motion.SWERVE, Motion.DIE, *sequel]
    assert plates(cues) == [f"{face} + 5 = {face + 5} vs DC 12"]
    assert next(cue.throw for cue in cues if cue.throw).outcome.text.startswith(outcome)


@pytest.mark.parametrize(
    ("units", "move", "motion", "sound"),
    [
        ((archer(), thug()), "attack Thug | attack=2", Motion.SHOT, Sound.SHOT),
        (
            (thug("Cutter", (14, 10), attacks=[AXE]), thug()),
            "attack Thug | attack=2",
            Motion.BLOW,
            Sound.BLOW,
        ),
        (
            (jackal("mounted-weapon"), rider("Pip", "Jackal", "mounted-weapon"), thug()),
            "fire Thug | attack=2",
            Motion.BURST,
            Sound.BURST,
        ),
        (
            (apc(mount="heavy-turret"), rider("Pip", "Carrier", "siege-weapon"), thug()),
            "fire 20,20",
            Motion.SHELL,
            Sound.CANNON,
        ),
    ],
)
def test_each_kind_of_weapon_has_its_own_look_and_sound(cued, units, move, motion, sound):
    assert (motion, sound) in [(cue.motion, cue.sound) for cue in cued(units, move)]


def test_a_rams_card_lists_its_rolls_in_order(cued):
    cues = cued(rammer_and_prey(), "ram 50 | ram=20 save=2 mishap=15")
    assert rows(cues) == [
        ("Ram from 50 ft", "", "20 damage"),
        ("DEX save", "+ 3 vs DC 10", "Failed"),
        ("Mishap", "+ 3 vs DC 10", "Passed"),
    ]
    assert [cue.throw.outcome.text for cue in cues if cue.throw] == ["Failed the DEX save, so overturned"]
    assert Motion.ROLL in motions(cues)


def test_a_rammer_waits_nose_to_hull_and_then_follows_through(cued):
    cues = [cue for cue in cued(rammer_and_prey(), "ram 50 | save=20") if cue.seconds]
    assert cues[0].path == ((2, 10), (11, 10))
    assert {cue.rammer for cue in cues[1:-1]} == {"Mule"}
    assert cues[-1].path == ((11, 10), cues[-1].after.tokens["Mule"].box[:2])


def test_a_plate_shows_each_side_only_its_own_numbers(cued):
    units, move = (archer(side="Blue"), thug(side="Red")), "attack Thug | attack=11"
    assert plates(cued(units, move)) == ["11 + 4 = 15 vs AC 12"]
    assert plates(cued(units, move, BLUE)) == ["11 + 4 = 15"]
    assert plates(cued(units, move, RED)) == ["Rolled 11"]


def test_a_card_shows_no_damage_that_a_stranger_takes(cued):
    move = "ram 50 | ram=20 save=2 mishap=15"
    assert rows(cued(rammer_and_prey(), move, BLUE))[0] == ("Ram from 50 ft", "", "20 damage")
    assert rows(cued(rammer_and_prey(), move, Seat())) == [
        ("Ram from 50 ft", "", ""),
        ("DEX save", "", "Failed"),
        ("Mishap", "", "Passed"),
    ]


@pytest.mark.parametrize("move", ["attack Jackal | attack=18 mishap=1 skid=3", "attack Vex | attack=2"])
def test_an_enemys_bonuses_change_nothing_that_is_cued(cued, move):
    def seen(bonus, seat):
        """The same damage is dealt, by other dice."""
        bow = replace(BOW, bonus=bonus, damage=Dice(2, 12, bonus))
        units = archer(side="Red", attacks=[bow]), jackal(side="Blue"), vex(side="Blue", dex=1)
        return as_json(cued(units, f"{move} damage={20 - bonus}", seat))

    assert seen(1, BLUE) == seen(5, BLUE)
    assert seen(1, RED) != seen(5, RED)


def test_a_rams_card_says_why_its_dice_did_no_damage(cued):
    units = mule(at=(2, 10), side="Red"), bram(side="Red"), jackal(at=(10, 10), side="Blue")
    card = [cue.card for cue in cued(units, "ram 30 | ram=14 save=20") if cue.card][-1]
    assert [row.verdict.text for row in card.rows] == ["14 damage", "Halved", "No damage"]
    assert card.rows[-1].label == "Under the threshold"


def test_a_rig_that_the_game_master_restores_is_not_called_destroyed():
    table = Table(*rammer_and_prey())
    for points in (3, 0):
        table.play(GmWreckPoints("Jackal", points))
    view = View(Match(table.game), GAME_MASTER)
    assert [each.text for cue in view.cues_since(2) for each in cue.callouts] == ["Cleared"]
