import re
from pathlib import Path

import pytest

from game.files.checking import check_file
from game.files.content.loading import load_catalogue

MANUAL = (Path(__file__).parents[2] / "docs" / "files.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "example", re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL), ids=lambda text: text[:12]
)
def test_the_manuals_examples_are_sound(tmp_path, example):
    path = tmp_path / "example.toml"
    path.write_text(example, encoding="utf-8")
    assert check_file(path, load_catalogue())


def test_the_manual_lists_every_ready_creature():
    assert [id for id in load_catalogue().creatures if f"`{id}`" not in MANUAL] == []
