"""An input is never a destination, and what the game did not write last is kept before it is replaced."""

import json
import os
import shutil
from hashlib import sha256
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from game import lab
from game.cli import app
from game.files import folders
from game.files.content.loading import load_catalogue
from game.files.errors import FileError
from game.files.library import locate
from game.files.saving.saves import read_save
from game.files.scenarios.scenario import read_scenario
from game.files.scenarios.writing import write_scenario
from tests.systems import symlink

YARD = """
round_limit = 1
map = "ground.toml"
sides = [{ name = "A", goal = { disable = true } }, { name = "B" }]
creatures = [
    { name = "Ada", side = "A", statblock = "dog.toml", at = [0, 0], portrait = "face.png" },
    { name = "Bo", side = "B", statblock = "raider", at = [3, 0] },
]
"""
SIM = "sim yard.toml --games 2 --jobs 1"
WRITERS = {
    ".png": "shot yard.toml {} --size 640x360 --seed {}",
    ".svg": SIM + " --plot {} --seed {}",
    ".csv": SIM + " --csv {} --seed {}",
    ".md": "export game.json {} --rounds 1-{}",
    ".toml": "chase {} --length short --seed {}",
}
FORCE = {".md": " --force", ".toml": " --force"}
every_writer = pytest.mark.parametrize("suffix", WRITERS)


@pytest.fixture(autouse=True)
def work(tmp_path, monkeypatch):
    monkeypatch.setattr("game.files.folders.user_data_path", lambda *_, **__: tmp_path / "user")
    monkeypatch.setattr("game.chases.balance._MOST_ROUNDS", 1)
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    Path("yard.toml").write_text(YARD)
    Path("ground.toml").write_text('picture = "yard.png"\ngrid = "...."')
    Path("dog.toml").write_text("ac = 12\nhp = 9")
    Image.new("RGB", (8, 2), "red").save("yard.png")
    Image.new("RGB", (4, 4), "blue").save("face.png")
    folders.content_folder().mkdir(parents=True)
    (folders.content_folder() / "mine.toml").write_text("[frames.hauler]\nhp = 91")
    assert fulltilt("run yard.toml - --seed 1 --save game.json").exit_code == 0


@pytest.fixture
def no_work(monkeypatch):
    for name in (
        "lab.experiments.simulate",
        "lab.experiments.replay",
        "chases.generator.make_chase",
        "client.shot.shoot",
        "client.replay.exports.ExportOrder.make",
    ):
        monkeypatch.setattr(f"game.{name}", lambda *_, **__: pytest.fail("the work was begun"))


def fulltilt(line, moves=""):
    return CliRunner().invoke(app, line.split(), input=moves, catch_exceptions=False)


def writing(suffix, name, seed=1):
    return WRITERS[suffix].format(name, seed) + FORCE.get(suffix, "")


def everything():
    return {path: path.read_bytes() for path in Path("..").resolve().rglob("*") if path.is_file()}


def refused(line):
    before, result = everything(), fulltilt(line)
    assert (result.exit_code, result.stdout, everything()) == (2, "", before)
    [message] = result.stderr.splitlines()
    return message


def copy_named_by(result):
    assert result.exit_code == 0
    copy = Path(result.stderr.partition("is now in ")[2].strip())
    assert copy.parent == folders.replaced_folder()
    return copy.read_bytes()


@pytest.mark.parametrize("name", ["yard.png", "face.png", "../work/./yard.png"])
@pytest.mark.parametrize("command", ["shot yard.toml", f"{SIM} --plot"])
def test_a_scenarios_pictures_are_inputs(command, name, no_work):
    assert "is an input" in refused(f"{command} {name}")


@pytest.mark.parametrize("link", [symlink, os.link])
@pytest.mark.parametrize("name", ["yard.toml", "ground.toml", "dog.toml", "../user/content/mine.toml"])
def test_an_input_is_known_through_a_link(link, name, no_work):
    link(name, "out.csv")
    assert "is an input" in refused(f"{SIM} --csv out.csv")


def test_force_does_not_replace_an_input(no_work):
    symlink("game.json", "log.md")
    assert "is an input" in refused("export game.json log.md --force")
    assert "is an input" in refused("chase ../user/content/mine.toml --force")


def test_a_game_of_the_labs_does_not_replace_the_save_that_it_began_from(no_work):
    assert "is an input" in refused("sim game.json --seed 1 --replay 1 --save game.json")


def test_an_empty_moves_file_is_still_an_input():
    Path("moves.txt").touch()
    assert "is an input" in refused("run yard.toml moves.txt --save moves.txt")


@every_writer
def test_a_file_of_the_users_is_kept_and_the_games_own_output_is_not(suffix):
    out = Path(f"out{suffix}")
    out.write_bytes(b"my notes \xff")
    assert copy_named_by(fulltilt(writing(suffix, out))) == b"my notes \xff"
    again = fulltilt(WRITERS[suffix].format(out, 2))
    assert (again.exit_code, again.stderr, len(list(folders.replaced_folder().iterdir()))) == (0, "", 1)
    out.write_bytes(edited := out.read_bytes() + b"# and a note")
    assert copy_named_by(fulltilt(writing(suffix, out))) == edited


def test_an_output_that_the_user_has_copied_is_the_users():
    fulltilt(writing(".csv", "out.csv"))
    best = Path(shutil.copy("out.csv", "best.csv")).read_bytes()
    assert copy_named_by(fulltilt(writing(".csv", "best.csv", seed=2))) == best


@every_writer
def test_a_place_that_will_not_do_is_refused_before_the_work(suffix, no_work):
    Path(f"folder{suffix}").mkdir()
    Path(f"locked{suffix}").touch(0o444)
    causes = {
        "folder": "is a folder",
        "locked": "read-only",
        "nowhere/out": "its folder does not exist",
        "yard.png/out": "not a directory",
        "long" * 70: "too long",
        folders.scenarios_folder() / "tollgate": "the game's own",
    }
    for name, cause in causes.items():
        assert cause in refused(writing(suffix, f"{name}{suffix}"))


@every_writer
def test_a_link_to_nowhere_is_refused_before_the_work(suffix, no_work):
    symlink("nowhere/at-all", f"dangling{suffix}")
    assert "no such file" in refused(writing(suffix, f"dangling{suffix}"))


def test_a_bundled_file_is_not_replaced_through_a_link(no_work):
    symlink(locate("tollgate"), "mine.toml")
    assert "the game's own" in refused("chase mine.toml --force")


def test_nothing_is_replaced_if_there_is_nowhere_to_keep_it(no_work):
    folders.replaced_folder().write_text("in the way")
    Path("notes.txt").write_text("mine")
    assert "replaced: cannot be written" in refused(f"{SIM} --csv notes.txt")


def test_two_outputs_are_not_one_file(no_work):
    Path("a.csv").touch()
    symlink("a.csv", "a.png")
    assert "same file" in refused(f"{SIM} --csv a.csv --plot a.png")


def test_a_save_goes_on_in_place_with_no_copy():
    for moves in ("dodge", "end"):
        assert fulltilt("run game.json - --save game.json", moves).stderr == ""
    assert len(read_save(Path("game.json")).moves) == 3
    assert not folders.replaced_folder().exists()


def test_a_chase_does_not_pass_for_what_the_editor_made():
    write_scenario(read_scenario(Path("yard.toml")), Path("mine.toml"), load_catalogue())
    made = Path("mine.toml").read_bytes()
    assert "--force" in refused("chase mine.toml")
    assert copy_named_by(fulltilt(writing(".toml", "mine.toml"))) == made
    assert len(list(folders.replaced_folder().glob("picture-*"))) == 2


def test_an_untouched_chase_of_the_first_release_needs_no_force():
    text = b"# fulltilt chase OUT.toml --seed 1\nformat = 1\n"
    old = f"# Generated, with checksum {sha256(text).hexdigest()[:12]}, by\n".encode() + text
    Path("old.toml").write_bytes(old)
    assert copy_named_by(fulltilt("chase old.toml --length short")) == old


def test_a_newer_format_is_known_below_long_comments(no_work):
    Path("new.toml").write_text("# A long story.\n" * 500 + "format = 99\n")
    assert "needs a newer" in refused("chase new.toml --force")


def test_a_picture_that_was_painted_over_is_kept():
    key = read_save(Path("game.json")).start.board.picture.key
    Image.new("RGB", (80, 20), "green").save(key)
    painted = Path(key).read_bytes()
    assert copy_named_by(fulltilt("run yard.toml - --save other.json")) == painted


def test_the_fleet_speaks_of_a_copy_only_when_it_was_edited():
    keep = "downtime dead-mans-bend --keep"
    assert fulltilt(f"{keep} Jackal").stderr == ""
    fleet = folders.user_folder() / "fleet.json"
    fleet.write_text(edited := json.dumps(json.loads(fleet.read_text("utf-8"))))
    assert copy_named_by(fulltilt("downtime fleet --save")) == edited.encode()
    assert fulltilt("downtime fleet --save").stderr == ""


def test_the_labs_functions_follow_the_rule(capsys):
    report = lab.simulate("yard.toml", games=2, jobs=1)
    for write in (lab.write_csv, lab.write_json, lab.write_plot):
        with pytest.raises(FileError, match="is an input"):
            write(report, Path("yard.png"))
    Path("notes.txt").write_text("mine")
    kept = lab.write_json(report, Path("notes.txt"))
    assert (capsys.readouterr().err, Path(kept.partition("is now in ")[2]).read_text()) == (
        f"{kept}\n",
        "mine",
    )
