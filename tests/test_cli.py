import json
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from typer.testing import CliRunner

from game.cli import app
from game.files.saving.saves import read_save

STORED = Path(__file__).parent / "files" / "stored"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("game.files.folders.user_data_path", lambda *_, **__: tmp_path / "user")
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "work"))
    return tmp_path


@pytest.fixture
def launches(monkeypatch):
    """For each window opened, the calls made on its app."""
    calls = []

    def launch(start):
        window = Mock()
        if start:
            start(window)
        calls.append(window.go.mock_calls)

    monkeypatch.setattr("game.client.window.launch", launch)
    return calls


def fulltilt(line, moves=None):
    return CliRunner().invoke(app, line.split(), input=moves, catch_exceptions=False)


def refused(line, moves=None):
    result = fulltilt(line, moves)
    assert (result.exit_code, result.stdout) == (2, "")
    [message] = result.stderr.splitlines()
    return message


def test_run_prints_the_log():
    assert "Vex drives Jackal" in fulltilt("run scenario.toml moves.txt").stdout


def test_run_reports_json():
    report = json.loads(fulltilt("run scenario.toml moves.txt --json").stdout)
    assert (report["round"], report["turn"], report["winner"]) == (1, "Yard Dog", None)
    units = report["units"]
    assert (
        units["Jackal"].items() >= {"at": [13, 2], "facing": "SE", "hp": 46, "band": 2, "fuel": None}.items()
    )
    assert (
        units["Vex"].items() >= {"at": None, "aboard": "Jackal", "station": "helm", "cover": "half"}.items()
    )
    assert units["Yard Dog"].items() >= {"aboard": None, "station": None, "cover": "none"}.items()
    control = {
        "name": "control",
        "by": "Vex",
        "dice": "1d20",
        "natural": 15,
        "modifier": 5,
        "dc": 12,
        "edge": None,
    }
    assert report["rolls"][0] == control


def test_rolls_are_those_of_this_run():
    path = Path("scenario.toml")
    path.write_text(path.read_text().replace("initiative = 18", ""))
    opening = json.loads(fulltilt("run scenario.toml - --json", "").stdout)
    assert (opening["rolls"][0]["name"], opening["rolls"][0]["by"]) == ("initiative", "Vex")
    assert json.loads(fulltilt("run save.json - --json", "").stdout)["rolls"] == []


def test_a_game_saved_midway_ends_as_one_played_through():
    first, second = "drive 65\n", "turn right 45\nend\nfire big mo\n"
    fulltilt("run scenario.toml - --save whole.json", first + second)
    fulltilt("run scenario.toml - --save parts.json", first)
    fulltilt("run parts.json - --save parts.json", second)
    assert Path("parts.json").read_bytes() == Path("whole.json").read_bytes()


def test_a_refused_move_writes_nothing():
    assert "line 3" in refused("run scenario.toml - --save new.json", "drive 5\n\nload")
    assert not Path("new.json").exists()


@pytest.mark.parametrize("command", ["run scenario.toml moves.txt", "play scenario.toml"])
def test_only_a_save_is_overwritten(command, launches):
    assert "not a save" in refused(f"{command} --save scenario.toml")
    assert "folder does not exist" in refused(f"{command} --save nowhere/a.json")
    assert Path("scenario.toml").read_bytes() == (STORED / "scenario.toml").read_bytes()
    assert not launches


@pytest.mark.parametrize(
    "command", ["play dead-mans-bend", "run dead-mans-bend -", "sim scenario.toml --replay 1"]
)
def test_saving_over_another_game_keeps_a_copy(command, launches):
    before = Path("save.json").read_bytes()
    assert not fulltilt("play save.json --save save.json").stderr
    copy = fulltilt(f"{command} --save save.json", "").stderr.partition("is now in ")[2].strip()
    assert Path(copy).read_bytes() == before


def test_a_table_of_games_never_takes_a_saves_place():
    assert "must end in .csv" in refused("sim scenario.toml --csv save.json")


def test_play_opens_a_lesson_as_one(launches):
    assert "takes neither" in refused("play lesson.toml --save a.json")
    assert "this is a lesson" in refused("run lesson.toml moves.txt")
    assert fulltilt("play lesson.toml").exit_code == 0
    assert launches == [[("load", (Path("lesson.toml"),), {})]]


@pytest.mark.parametrize(
    ("name", "found"),
    [("moves.txt", "9 moves"), ("settings.toml", "settings"), ("fleet.json", "a fleet of 1 machine")],
)
def test_another_kind_of_file_is_not_called_a_faulty_game(name, found):
    assert refused(f"run {name} -", "") == f"{name}: this is {found}, not a scenario or a save"


def test_the_help_cuts_no_summary_short():
    assert "..." not in fulltilt("--help").stdout.partition("Commands:")[2]


def test_with_no_command_the_menu_opens(launches):
    assert fulltilt("").exit_code == 0
    assert launches == [[]]


def test_with_no_display_it_names_the_other_commands(monkeypatch):
    from game.client.window import NoDisplay

    def launch(start):
        raise NoDisplay

    monkeypatch.setattr("game.client.window.launch", launch)
    assert "fulltilt run" in refused("")


def test_odds_are_those_of_the_last_move():
    moves = "drive 65\nturn right 90\n# done\n"
    report = json.loads(fulltilt("odds scenario.toml - --json", moves).stdout)
    assert report["mishap"] == pytest.approx({"none": 0.7, "wobble": 0.2, "skid": 0.1, "rollover": 0})
    assert "70%" in fulltilt("odds scenario.toml -", moves).stdout
    assert "no move" in refused("odds scenario.toml -", "")


def test_shot_writes_a_picture():
    assert fulltilt("shot scenario.toml out.png --size 1366x768").exit_code == 0
    assert Path("out.png").read_bytes()[16:24] == (1366).to_bytes(4) + (768).to_bytes(4)
    assert "--size" in refused("shot scenario.toml out.png --size big")
    assert ".png" in refused("shot scenario.toml scenario.toml")


@pytest.mark.parametrize("path", sorted(STORED.glob("*.*")), ids=lambda path: path.name)
def test_check_tells_the_kinds_of_file_apart(path):
    assert path.stem in fulltilt(f"check {path.name}").stdout.partition("is sound")[2]


def test_check_plays_moves_only_on_a_game():
    assert fulltilt("check -", "load").exit_code == 0
    assert "line 1" in refused("check - --game scenario.toml", "load")
    assert "no such file" in refused("check missing.toml")


def test_names_are_printed_as_plain_text():
    path = Path("scenario.toml")
    path.write_text(path.read_text().replace("Vex", "[bold]Vex[/red]"))
    assert "[bold]Vex[/red] drives" in fulltilt("run scenario.toml -", "drive 5").stdout


def test_a_broken_content_file_is_a_warning(folder):
    (folder / "user" / "content").mkdir(parents=True)
    (folder / "user" / "content" / "bad.toml").write_text("[frames")
    result = fulltilt("run scenario.toml moves.txt --json")
    assert json.loads(result.stdout)
    assert "bad.toml" in result.stderr
    assert "bad.toml" not in refused("run scenario.toml -", "load")


def test_the_command_starts_without_its_heavy_imports():
    code = "import sys, game.cli; sys.exit(bool({'numpy', 'pydantic', 'pygame'} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_computer_line_plays_one_turn_and_the_log_gives_its_reasons():
    assert "“" in fulltilt("run dead-mans-bend - --seed 1", "computer\n").stdout
    report = json.loads(fulltilt("run dead-mans-bend - --seed 1 --json", "Computer Reckless\n").stdout)
    assert (report["turn"], report["units"]["Jackal"]["band"]) == ("Juno", 3)
    assert "line 1" in refused("run dead-mans-bend -", "computer wild\n")


@pytest.fixture
def played():
    fulltilt("run dead-mans-bend - --save game.json", "drive 100\nend\n")


def test_replay_opens_a_save_and_nothing_else(played, launches):
    assert "not a save" in refused("replay scenario.toml")
    assert "no such file" in refused("replay lost.json")
    assert fulltilt("replay game.json").exit_code == 0
    [[(method, [game, _], _)]] = launches
    assert (method, game.moves) == ("replay", read_save(Path("game.json")).moves)


def test_export_writes_a_gif_or_markdown_by_the_name(played):
    assert fulltilt("export game.json out.GIF --size 480x270").exit_code == 0
    assert Path("out.GIF").read_bytes()[:10] == b"GIF89a" + bytes([224, 1, 14, 1])
    assert fulltilt("export game.json out.md --rounds 1-99").exit_code == 0
    assert "## Round 1" in Path("out.md").read_text(encoding="utf-8")


def test_export_overwrites_nothing_unasked(played):
    Path("notes.md").write_text("mine")
    assert "--force" in refused("export game.json notes.md")
    assert Path("notes.md").read_text() == "mine"
    assert fulltilt("export game.json notes.md --force").exit_code == 0
    assert Path("notes.md").read_text(encoding="utf-8").startswith("# ")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("game.json out.png", "must end in .gif"),
        ("game.json nowhere/out.md", "folder does not exist"),
        ("game.json out.gif --size 9000x9000", "--size"),
        ("scenario.toml out.md", "not a save"),
        *((f"game.json out.md --rounds {text}", "--rounds") for text in ("0", "99", "2-1", "all")),
    ],
)
def test_export_refuses(played, line, cause):
    assert cause in refused(f"export {line}")
    assert not list(Path().glob("out.*"))


def test_measure_gives_distance_and_cover_between_units_or_squares():
    assert fulltilt("measure dead-mans-bend 20,10 26,10").stdout == "30 ft. No cover.\n"
    assert json.loads(fulltilt("measure dead-mans-bend brakka VEX --json").stdout) == {
        "feet": 30,
        "cover": "half",
    }
    assert "TO: [999, 0]" in refused("measure dead-mans-bend Vex 999,0")


def test_as_a_side_leaves_out_secrets_and_enemy_numbers():
    moves = "drive 20\nend\nend\nend\nend\ndrive 10\nend\nend\n"
    whole = fulltilt("run hangmans-span - --seed 1 --save game.json", moves).stdout
    told = fulltilt("run hangmans-span - --seed 1 --as runners", moves).stdout
    report = fulltilt("run hangmans-span - --seed 1 --as Runners --json", moves).stdout
    assert fulltilt("export game.json log.md --as Runners").exit_code == 0
    assert "Gallows" in whole
    for text in (told, report, Path("log.md").read_text()):
        assert "Magpie" in text and not any(name in text for name in ("Gallows", "Mab", "Sump", "bridge"))
    units = json.loads(report)["units"]
    assert units["Magpie"]["hp"] and units["Cur"]["hp"] is None and json.loads(report)["seed"] is None


def test_as_a_side_gives_only_its_own_chances():
    shot = json.loads(fulltilt("odds hangmans-span - --as Runners --json", "end\nfire Cur").stdout)
    turn = fulltilt("odds hangmans-span - --as Runners", "drive 100\nturn left 45").stdout
    assert shot["damage"] is None and "DC" in turn
    danger = fulltilt("danger hangmans-span - --as Runners", "").stdout
    assert "Cur can ram" in danger and "%" not in danger
    assert "not that side's turn" in refused("danger hangmans-span - --as Raiders", "")
    assert "must be Runners or Raiders" in refused("run hangmans-span - --as Nobody", "")


DUEL = """
[map]
grid = ["............", "............", "............", "............"]

[[creatures]]
name = "Mage"
side = "Red"
at = [0, 1]
initiative = 20
ac = 12
hp = 20
slots = [2]
powers = ["grease"]
spell_dc = {dc}
attacks = [
    {{ name = "sling", damage = "{sling}", bonus = 4, range = 60 }},
    {{ name = "dart", damage = "1d6", bonus = 4, range = 60 }},
]

[[creatures]]
name = "Vex"
side = "Blue"
at = [9, 1]
initiative = 10
ac = 12
hp = 20
"""


def test_a_sides_odds_and_danger_do_not_depend_on_the_enemys_numbers():
    def told(**numbers):
        Path("duel.toml").write_text(DUEL.format(**numbers))
        odds = fulltilt("odds duel.toml - --as Blue", "use grease at 6,2\nend\nwalk 6,1")
        danger = fulltilt("danger duel.toml - --as Blue", "end")
        assert "enemy's numbers" in odds.stdout and "Mage can attack" in danger.stdout
        return odds.stdout, danger.stdout

    assert told(dc=12, sling="1d4") == told(dc=17, sling="2d12")
