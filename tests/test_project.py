"""The package as it ships, and the manual's examples."""

import doctest
import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_every_package_goes_into_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = {".".join(path.parent.relative_to(ROOT).parts) for path in (ROOT / "game").rglob("*.py")}
    assert set(listed) == found | {"game.assets", "game.maps"}


def test_the_example_of_the_core_gives_what_it_shows():
    outcome = doctest.testfile(
        str(ROOT / "docs" / "architecture.md"), module_relative=False, encoding="utf-8"
    )
    assert outcome.attempted and not outcome.failed


def test_every_link_in_the_manual_leads_to_a_file():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text("utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
