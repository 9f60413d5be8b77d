import csv
import json
import os
import signal
import subprocess
import sys
import warnings
from contextlib import suppress

import pytest
from typer.testing import CliRunner

from game import lab
from game.cli import app
from game.files.saving.saves import read_save
from game.lab.plots.sheet import house_style, shortened, width_of

from .scenes import BRAWL, JOUST

SCRIPT = """
import sys
from game import lab

if __name__ == "__main__":
    print(lab.simulate(sys.argv[1], games=8, seed=1, jobs=2).wins)
"""


def sim(path, *options):
    return CliRunner().invoke(app, ["sim", str(path), "--jobs", "1", "--games", "6", *map(str, options)])


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def test_json_is_all_that_is_printed(brawl):
    result = sim(brawl, "--json", "--seed", 3)
    found = json.loads(result.stdout)
    assert {"games", "wins", "draws", "mean_rounds", "turns", "seconds"} <= set(found)
    assert list(found["wins"]) == ["Reds", "Blues"]
    assert sum(found["wins"].values()) + found["draws"] == found["games"] == 6
    assert (found["seed"], result.stderr) == (3, "")


def test_names_are_printed_as_they_are(written):
    assert "[bold]Reds[/]" in sim(written(JOUST.replace("Reds", "[bold]Reds[/]")), "--seed", 1).stdout


def test_each_option_adds_a_variant(joust, tmp_path):
    options = [
        "--build",
        "Jackal=-ram-plate,+spikes",
        "--helmsman",
        "Jackal=ace",
        "--rule",
        "diagonals=5-10-5",
    ]
    result = sim(
        joust, *options, "--against", joust, "--style", "Reds=reckless", "--csv", tmp_path / "out.csv"
    )
    names = [
        "Jackal: Swap Ram Plate for Spikes",
        "Jackal: Ace at the helm",
        "Diagonals: 5-10-5",
        "joust.toml",
    ]
    assert all(name in result.stdout for name in names)
    rows = rows_of(tmp_path / "out.csv")
    assert [row["variant"] for row in rows[::3]] == ["Joust", *names]
    assert float(rows[-1]["gain"]) == 0


@pytest.mark.parametrize("name", ["=1+1", "-2", "+1", "@SUM(A1)", "007", "5-10-5", "TRUE", "Mar 1"])
def test_names_stay_text_in_a_spreadsheet(written, tmp_path, name):
    sim(
        written(BRAWL.replace("Reds", name).replace("hp = 9", "hp = 90", 1)),
        "--seed",
        1,
        "--csv",
        tmp_path / "out.csv",
    )
    assert {row["winner"] for row in rows_of(tmp_path / "out.csv")} - {"draw"} == {f"'{name}"}


def test_a_plot_takes_any_name(written, tmp_path):
    path = written(JOUST.replace("Reds", "$x^^{$").replace("Blues", "_青").replace("Jackal", "豺狼 자칼"))
    comparison = lab.compare(path, [path], games=3, seed=1, jobs=1)
    with warnings.catch_warnings(action="error"):
        lab.write_plot(comparison, tmp_path / "out.png")
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")


def test_a_name_in_an_option_may_hold_an_equals_sign(written):
    path = written(
        JOUST.replace("Jackal", "=J=").replace("Juno", "a=b").replace("ac = 12", 'statblock = "ace"')
    )
    assert "=J=: a=b at the helm" in sim(path, "--helmsman", "=j==a=b").stdout


@pytest.mark.parametrize("name", ["W" * 60, "赤い砂漠" * 15, "فرسان الصحراء " * 4])
def test_a_long_name_is_cut_to_the_room_that_a_plot_has(name):
    with house_style():
        cut = shortened(name, 120)
        assert 90 < width_of(cut) <= 120
    assert name.startswith(cut.removesuffix("…"))


def test_a_script_plays_on_a_pool(brawl, tmp_path):
    script = tmp_path / "study.py"
    script.write_text(SCRIPT)
    printed = subprocess.run([sys.executable, script, brawl], capture_output=True, text=True, check=True)
    assert printed.stdout == f"{lab.simulate(brawl, games=8, seed=1, jobs=1).wins}\n"


def test_one_game_is_written_as_a_save(brawl, tmp_path):
    assert sim(brawl, "--seed", 1, "--replay", 4, "--save", tmp_path / "four.json").exit_code == 0
    assert (
        read_save(tmp_path / "four.json").moves
        == lab.simulate(brawl, games=4, seed=1, jobs=1).replay(4).moves
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--games", 0], "from 1 to"),
        (["--jobs", 0], "at least 1"),
        (["--style", "recless"], 'did you mean "reckless"'),
        (["--style", "Red=cautious"], 'did you mean "Reds"'),
        (["--build", "Jackal"], "must be like"),
        (["--build", "Jackal=+spkes"], 'did you mean "spikes"'),
        (["--build", "Jackal=+heavy-cannon"], "level 9"),
        (["--helmsman", "Jackal=nobody"], "unknown creature"),
        (["--rule", "diagonal=5-10-5"], 'did you mean "diagonals"'),
        (["--rank", "Vex"], "unknown machine"),
        (["--rank", "Jackal", "--rule", "diagonals=5-10-5"], "its own variants"),
        (["--plot", "out.gif"], "must end in"),
        (["--csv", "nowhere/out.csv"], "folder does not exist"),
        (["--replay", 1], "--seed N"),
    ],
)
def test_bad_input_gets_one_message(joust, options, cause):
    result = sim(joust, *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group and opens a terminal")
def test_ctrl_c_stops_every_process_quietly(brawl):
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "game", "sim", str(brawl), "--games", "1000000", "--jobs", "2"]
    environment = os.environ | {"TERM": "xterm"}
    process = subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=environment,
        process_group=0,
        # A job that a script starts in the background inherits an ignored Ctrl+C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    shown = b""
    try:
        while b"/1000000" not in shown:
            shown += os.read(screen, 4096)
        os.killpg(process.pid, signal.SIGINT)
        # The terminal closes only when the last process that inherited it has ended.
        with suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
        assert process.communicate(timeout=30)[0] == b""
    finally:
        process.kill()
        os.close(screen)
    assert process.returncode == 130
    assert b"Cancelled." in shown
    assert b"Traceback" not in shown


@pytest.mark.parametrize(
    ("options", "said"),
    [(["--wins", 5], "Too easy for Reds"), (["--wins", "95%", "--side", "blues"], "Too hard for Blues")],
)
def test_the_verdict_is_against_the_target_that_is_asked_for(brawl, options, said):
    assert said in sim(brawl, "--seed", 1, "--games", 40, *options).stdout
