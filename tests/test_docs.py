"""The manual's examples run, and its links lead somewhere. A batch of games is cut to a few."""

import doctest
import re
import runpy
import shlex
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from docs.retake import PICTURES
from game.cli import app
from game.files import moves
from game.files.moves import move_lines, parse_move
from game.files.notation import gm_moves
from game.files.schema.entry import Entry
from game.words.rules_sheet import section
from game.words.topics import Topic

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}

ATTRIBUTION = (
    "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of the "
    "Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is "
    "licensed under the Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode."
)


def blocks(language):
    found = (
        (name, re.findall(rf"```{language}\n(.*?)```", path.read_text("utf-8"), re.DOTALL))
        for name, path in PAGES.items()
    )
    return [
        pytest.param(text, id=f"{name} {number}")
        for name, texts in found
        for number, text in enumerate(texts, 1)
    ]


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.setattr("game.files.folders.user_data_path", lambda *_, **__: tmp_path / "user")
    monkeypatch.setattr("game.client.window.launch", lambda start: None)
    monkeypatch.chdir(tmp_path)


def fulltilt(*arguments, moves=None):
    result = CliRunner().invoke(app, arguments, input=moves, catch_exceptions=False)
    # Two games cannot confirm a tuning.
    assert result.exit_code == 0 or "Wrote the nearest" in result.stdout, result.stderr


@pytest.mark.parametrize("example", blocks("python"))
def test_python(example, capsys):
    if example.startswith(">>>"):
        outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(example, {}, "", None, 0))
        assert outcome.attempted and not outcome.failed
    else:
        Path("example.py").write_text(re.sub(r"games=\d+", "games=2, jobs=1", example).replace("(17)", "(1)"))
        runpy.run_path("example.py", run_name="__main__")
        assert capsys.readouterr().out


@pytest.mark.parametrize("example", [each for each in blocks("sh") if each.values[0].startswith("fulltilt ")])
def test_commands(example):
    if "my-game.json" in example:
        fulltilt("run", "dead-mans-bend", "-", "--seed", "1", "--save", "my-game.json", moves="end\n" * 30)
    for line in example.splitlines():
        _, *arguments = shlex.split(line, comments=True)
        is_batch = arguments[0] in ("sim", "tune", "build") and "--replay" not in arguments
        fulltilt(*arguments, *["--games", "2", "--jobs", "1"] * is_batch)


@pytest.mark.parametrize("example", blocks("toml"))
def test_files(example):
    from PIL import Image

    for picture in re.findall(r'"(\w+\.png)"', example):
        Image.new("RGB", (8, 8)).save(picture)
    Path("example.toml").write_text(example, encoding="utf-8")
    fulltilt("check", "example.toml")


def test_every_move_is_in_the_manual():
    manual = PAGES["commands.md"].read_text("utf-8")
    verbs = [*moves._VERBS, *(f"gm {verb}" for verb in gm_moves._VERBS)]
    assert [verb for verb in verbs if f"`{verb}" not in manual] == []


def test_every_command_is_in_the_manual():
    manual = PAGES["commands.md"].read_text("utf-8")
    assert [name for name in get_command(app).commands if f"`{name}" not in manual] == []


def test_every_key_that_people_write_is_in_the_manual():
    def kinds(base):
        return [each for kind in base.__subclasses__() for each in (kind, *kinds(kind))]

    written = (
        "game.files.content.",
        "game.files.scenarios.",
        "game.files.boards.maps",
        "game.files.settings",
    )
    keys = {key for kind in kinds(Entry) if kind.__module__.startswith(written) for key in kind.file_keys()}
    code = re.findall(r"```.*?```|`[^`]+`", "".join(page.read_text("utf-8") for page in PAGES.values()), re.S)
    assert len(keys) > 200
    assert keys - set(re.findall(r"\w+", " ".join(code))) == set()


def test_the_game_masters_moves_can_be_read():
    quoted = re.findall(r"`(gm [^`]+)`", PAGES["commands.md"].read_text("utf-8"))
    assert len({type(parse_move(line, None)[0]) for _, line in move_lines("\n".join(quoted))}) >= 20


def test_every_link_leads_to_a_file_and_a_heading():
    links = [
        (page, *link)
        for page in (*PAGES.values(), ROOT / "CHANGELOG.md")
        for link in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8"))
    ]
    assert links
    for page, file, heading in links:
        target = page.parent / file if file else page
        assert target.exists(), (page.name, file)
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles], (
                page.name,
                heading,
            )


def test_the_contents_list_every_page():
    contents = PAGES["index.md"].read_text("utf-8")
    assert {name for name in PAGES if f"({name})" not in contents} == {"README.md", "index.md"}


def test_every_picture_is_shown_and_can_be_retaken():
    manual = "".join(page.read_text("utf-8") for page in PAGES.values())
    shown = set(re.findall(r"pictures/([\w-]+)\.webp", manual))
    assert shown == set(PICTURES) == {path.stem for path in (ROOT / "docs" / "pictures").iterdir()}


def test_the_readme_gives_the_test_command_that_ci_runs():
    (command,) = re.findall(r"^python3 .*pytest.*", PAGES["README.md"].read_text("utf-8"), re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text("utf-8")


@pytest.mark.parametrize("file", ["README.md", "assets/NOTICE.txt"])
def test_the_srd_is_credited_in_the_words_that_its_licence_asks_for(file):
    assert ATTRIBUTION in " ".join((ROOT / file).read_text("utf-8").split())
    assert ATTRIBUTION in section(Topic.CREDITS, None)
