"""A saved page of Open5e's API that is one of many says so."""

import pytest
from typer.testing import CliRunner

from game.cli import app
from tests.files.monsters import open5e_v1, open5e_v2, write

LINK = "https://example.invalid/monsters/?page=2"
COMMANDS = [["import"], ["import", "--only", "Salt Reaver"], ["check"]]


def told(tmp_path, command, page):
    return CliRunner().invoke(app, [*command, str(write(tmp_path / "page.json", page))]).output


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
@pytest.mark.parametrize("layout", [open5e_v1, open5e_v2])
@pytest.mark.parametrize("links", [(LINK, None), (LINK, LINK), (None, LINK)], ids=["first", "middle", "last"])
def test_any_page_of_many_says_how_much_of_the_list_it_holds(tmp_path, command, layout, links):
    page = {"count": 3207, "next": links[0], "previous": links[1], "results": [layout(), layout(name="Imp")]}
    page["results"][1] |= {"slug": "imp", "key": "imp"}
    assert "one page of many, with 2 of the list's 3,207 creatures" in told(tmp_path, command, page)


def test_a_link_is_enough_without_a_count(tmp_path):
    assert "one page of many. Save" in told(tmp_path, ["check"], {"next": LINK, "results": [open5e_v2()]})


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_a_whole_list_and_a_lone_creature_say_nothing_of_pages(tmp_path, command):
    whole = {"count": 1, "next": None, "previous": None, "results": [open5e_v1()]}
    for data in (whole, open5e_v1(count=4, next="Imp")):
        said = told(tmp_path, command, data)
        assert "Salt Reaver" in said and "one page" not in said


def test_a_creature_that_is_not_found_may_be_on_another_page(tmp_path):
    said = told(tmp_path, ["import", "--only", "Zombie"], {"count": 9, "results": [open5e_v1()]})
    assert 'unknown creature "Zombie"' in said and "one page of many" in said
