from typing import get_args

import pytest

from game.files.errors import FileError
from game.files.library import open_game
from game.files.move_writing import write_move
from game.files.moves import move_lines, parse_move, play_line
from game.rules import commands
from game.rules.rolls.dice import Dice, Roll
from tests.files.samples import STORED

LINES = """
drive 30; drive 30 with bonus; ram 60 with action; segment; segment movement; turn left 45; turn right 90
walk 3,4; stand; dash; disengage; dodge; attack Pip; attack "Big Mo" with pistol; fire O'Dell; fire 0,0; load
take passenger; take mounted-weapon; board "Big Mo"; leave; leave 0,0; pull; release; break; drag Pip
pry 1,2; open 1,2; close 1,2; right Jackal; clear; clear Jackal; fix blown-console; refuel; refuel "Big Mo"
fix engine-trouble on "Big Mo"; end; gm damage Pip 0 fire; gm handling "Big Mo" 15
gm condition Pip prone; gm condition Pip prone off; gm player Runners computer
gm damage 3,4 sphere 20 8d6+1 fire save dex 15 except Pip "Big Mo"; gm damage Pip 2d6 cold save con 12 negates
gm damage 0,0 cone 15 towards 2,2 3d6 fire; gm heal Pip 2d4+2; gm heal 1,1 cube 15 7; gm save Pip wis 13
gm check Pip str 10; gm hp Pip 3; gm wreck Jackal 2; gm move Pip 1,2; gm move Jackal 1,2 N; gm face Jackal N
gm seat Pip Jackal; gm seat Pip Jackal helm; gm side Pip none; gm initiative Pip -1; gm turn Pip
gm add Ada as raider facing E aboard Jackal station helm side Runners initiative 12; gm dice Runners real
gm add Van as apc facing N at 0,0; gm remove Jackal with riders; gm give Pip save advantage +2
gm adjust save:Pip no. 2 disadvantage -1; gm reroll control:Pip no. 1; gm pick "Big Mo" siege-weapon
"""
LINES += "gm goal Runners reach exit disable lead 100 survive 3; gm goal Runners none; gm limit 5\n"
LINES += "gm strength Runners hard\n"
LINES += """\
use bless on Pip "Big Mo" level 2; use fireball at 3,4
ready 30 fire Pip; shove Pip prone; grapple Pip
escape; help Pip; stabilise Pip; gm temp Pip 5; gm effect Pip Slick for 2 ac +1; gm effect Pip slick off
gm rest long; gm hide Pip; gm reveal Pip; gm paint loose ground 1,2 3 4; gm door 1.5,2 4,2
gm hazard oil 1,2 3 4 for 2; gm clear 1,2 3 4; gm endless east seed 3; gm end Runners
"""
LINES += "gm limit none; gm play-on; skip"
EVERY_MOVE = [line.strip() for line in LINES.strip().replace("\n", ";").split(";")]


@pytest.fixture
def game():
    return open_game(STORED / "scenario.toml")


@pytest.mark.parametrize("line", EVERY_MOVE)
def test_a_move_is_written_as_it_is_read(game, line):
    command, table = parse_move(line, game.state)
    assert (write_move(command), table) == (line, {})


def test_every_command_has_a_notation():
    lines = [*EVERY_MOVE, "gm trigger fire Flood"]
    assert {type(parse_move(line, None)[0]) for line in lines} >= set(get_args(commands.Command))


@pytest.mark.parametrize(
    "name", ["No. #1", "a|b", "Mo's Rig", 'The "Beast"', "3,4", "with", "'Tis", "x=1", "戦車"]
)
def test_any_name_survives(name):
    for command in (commands.Attack(name, name), commands.Fire(name), commands.GmDamage(name, Dice(0, 1, 3))):
        assert parse_move(write_move(command) + " | save=2 # note", None)[0] == command


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("  DRIVE\t30 ft  # go", "drive 30"),
        ("drive 30ft. with Bonus Action", "drive 30 with bonus"),
        ("Turn Left 45°", "turn left 45"),
        ("walk (3, 4)", "walk 3,4"),
        ("attack big mo with PISTOL", 'attack "Big Mo" with pistol'),
        ("attack “big mo”", 'attack "Big Mo"'),
        ("attack 'Big Mo'", 'attack "Big Mo"'),
        ("fire o’dell", "fire O'Dell"),
        ("take Mounted Weapon", "take mounted-weapon"),
        ("fix Engine Trouble on big mo", 'fix engine-trouble on "Big Mo"'),
        ("gm damage pip 5", "gm damage Pip 5 bludgeoning"),
        ("GM Damage pip 2D8 + 3 Fire save DEX DC 15", "gm damage Pip 2d8+3 fire save dex 15"),
        ("gm move jackal (3, 4) facing north-east", "gm move Jackal 3,4 NE"),
        ("gm add Scrap Hound at 1,1", 'gm add "Scrap Hound" as scrap-hound at 1,1'),
        ("gm give pip Save Advantage", "gm give Pip save advantage +0"),
        ("end|Ram_Plate = 4, SAVE:pip=3", "end | ram-plate=4 save:Pip=3"),
    ],
)
def test_a_move_as_people_type_it_reads_as_a_clean_one(game, typed, clean):
    assert parse_move(typed, game.state) == parse_move(clean, game.state)


def test_table_dice_follow_a_bar(game):
    _, table = parse_move('end | save=15 save:"yard dog"=4', game.state)
    assert table == {(Roll.SAVE, None): 15, (Roll.SAVE, "Yard Dog"): 4}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("drvie 30", 'did you mean "drive"'),
        ("drive", "expected a distance"),
        ("drive -5", "expected a distance"),
        ("drive 1,000", "expected a distance"),
        ("drive 30 m", "expected the end of the move"),
        ("drive " + "9" * 500, "limit"),
        ("turn left 30", "45 or 90"),
        ("attack Pipp", 'did you mean "Pip"'),
        ("attack Pip with pistl", 'did you mean "pistol"'),
        ('attack "Big Mo', "never closed"),
        ("end | contol=2", 'did you mean "control"'),
        ("end | save=1 save=2", "given twice"),
        ("end save=1", '"|" and dice'),
        ("x" * 3000, "limit"),
        ("load", "Vex"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_move_names_its_line_and_changes_nothing(game, line, said):
    with pytest.raises(FileError) as caught:
        play_line(game, 4, line)
    assert str(caught.value).startswith("line 4: ")
    assert said in str(caught.value)
    assert len(game.moves) == 1


def test_lines_keep_their_numbers():
    assert list(move_lines("# a\r\n\r\nend\r\n  \r\ndash")) == [(3, "end"), (5, "dash")]
