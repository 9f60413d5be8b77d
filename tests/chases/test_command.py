import shlex

import pytest
from typer.testing import CliRunner

from game.cli import app
from game.files.scenarios.scenario import read_scenario

QUICK = "--kind Canyon --length short"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch, few_trials):
    monkeypatch.chdir(tmp_path)


def fulltilt(line):
    return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)


def test_the_command_in_a_chase_s_heading_writes_the_same_file(tmp_path):
    result = fulltilt(f"chase first.toml {QUICK} --seed 5 --difficulty hard --runner hauler --pursuer ruiner")
    assert result.exit_code == 0 and "head start" in result.stdout
    first = (tmp_path / "first.toml").read_bytes()
    assert fulltilt(first.decode().splitlines()[1].removeprefix("# fulltilt")).exit_code == 0
    assert (tmp_path / "OUT.toml").read_bytes() == first
    designs = [rig.design.id for rig in read_scenario(tmp_path / "OUT.toml").start.machines.values()]
    assert designs == ["hauler", "ruiner"]


def test_only_an_untouched_chase_is_replaced_without_force(tmp_path):
    path, line = tmp_path / "chase.toml", f"chase chase.toml {QUICK} --seed 5"
    path.touch()
    assert fulltilt(line).exit_code == fulltilt(line).exit_code == 0
    generated = path.read_bytes()
    for theirs in (generated.replace(b"Runners", b"Heroes"), b"my notes", b"\xff\xfe"):
        path.write_bytes(theirs)
        result = fulltilt(line)
        assert result.exit_code == 2 and "--force" in result.stderr
        assert path.read_bytes() == theirs
    assert fulltilt(f"{line} --force").exit_code == 0
    assert path.read_bytes() == generated


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("out.toml --kind canion", 'did you mean "canyon"'),
        ("out.toml --length epic", "short, medium, long"),
        ("out.toml --runner apc", 'unknown rig "apc"'),
        ("out.toml" + " --pursuer hauler" * 5, "room for 4 pursuers"),
        ("nowhere/out.toml", "its folder does not exist"),
    ],
)
def test_a_bad_order_gets_one_message_and_writes_nothing(line, message, tmp_path):
    result = fulltilt(f"chase {line}")
    assert result.exit_code == 2
    assert message in result.stderr and result.stderr.count("\n") == 1
    assert not list(tmp_path.iterdir())
