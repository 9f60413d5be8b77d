"""`fulltilt host`, and the table with no game master that it keeps."""

import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner
from yarl import URL

from game.cli import app
from game.files.library import open_game
from game.files.saving.saves import read_save
from game.files.seating import Seating
from game.match.match import Match
from game.rules.commands import GmHide, GmPlayer
from game.rules.units.players import Player
from game.web.hosting import Hosting
from game.web.unattended import Unattended, seat_everyone
from tests.systems import home_at
from tests.web.guests import Guests


@pytest.fixture
def guests():
    guests = Guests()
    yield guests
    guests.close()


@pytest.fixture
def command(tmp_path):
    processes = []

    def start(*arguments):
        process = subprocess.Popen(
            [sys.executable, "-c", "from game.cli import app; app()", "host", *map(str, arguments), "--json"],
            env={**os.environ, **home_at(tmp_path), "HOME": str(tmp_path)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        processes.append(process)
        return process, json.loads(process.stdout.readline())

    yield start
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture
def unattended(closed_table):
    """Serves Dead Man's Bend after some rulings. It returns what opens a creature's page."""

    def start(*rulings):
        table, game, seating = closed_table, open_game("dead-mans-bend", 1), Seating()
        for ruling in rulings:
            game.play(ruling)
        seat_everyone(seating, game.state)
        table.hosting, table.match = Hosting(seating, "127.0.0.1", 0, has_game_master=False), Match(game)
        table.serve = Unattended(table.hosting, table.match, lambda _: None).step
        links = {guest.name: table.hosting.link(guest.token) for guest in seating.guests}
        return table, lambda name: table.open(links[name])

    return start


def test_a_killed_host_comes_back_with_its_links_and_all_but_the_last_move(command, guests, tmp_path):
    save = tmp_path / "race.json"
    process, links = command("dead-mans-bend", "--seed", 1, "--port", 0, "--save", save)
    assert list(links["seats"]) == ["Vex", "Juno", "Brakka", "Skiv", "Ash", "Clinker"]
    assert {URL(each).host for each in (*links["seats"].values(), links["watch"])} == {"127.0.0.1"}
    page = guests.open(links["seats"]["Vex"])
    for _ in range(6):
        page.drive(1)
    process.kill()
    page.wait_to_be_closed()
    rest, log = process.communicate()
    assert rest == "" and "Vex is here." in log and "http" not in log
    assert len(read_save(save).moves) - 1 in (5, 6)

    process, again = command(save, "--save", save, "--port", URL(links["watch"]).port)
    assert again == links
    assert guests.open(page.link).state["scene"] in [each["scene"] for each in page.all("state")[-2:]]
    process.terminate()
    assert "Traceback" not in process.communicate()[1]

    _, renewed = command(save, "--port", 0, "--new-links", "--computer", "raiders")
    assert list(renewed["seats"]) == ["Vex", "Juno"]
    assert guests.get(str(URL(renewed["watch"]).with_path(URL(page.link).path))).status == 404


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("--bind moon", '--bind: this computer has no network "moon"'),
        ("--computer Raders", "--computer"),
        ("--public example.org", "must be like https://"),
    ],
)
def test_bad_options_are_refused_in_one_line(options, why):
    result = CliRunner().invoke(app, ["host", "dead-mans-bend", *options.split()], catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (2, "")
    [message] = result.stderr.splitlines()
    assert why in message


def test_the_first_of_a_side_plays_for_those_who_have_not_come(unattended):
    table, page_of = unattended()
    juno, brakka = page_of("Juno"), page_of("Brakka")
    assert juno.settle().state["own"] == ["Vex", "Juno"]
    assert brakka.state["own"] == ["Brakka", "Skiv", "Ash", "Clinker"]
    page_of("Vex").leave()
    table.until(lambda: "Vex has dropped out." in juno.notices)
    assert juno.settle().state["own"] == ["Juno"]
    assert table.get(table.invitation).status == 404


def test_an_undo_needs_everyone_even_one_whose_phone_is_asleep(unattended):
    table, page_of = unattended()
    vex, brakka = page_of("Vex"), page_of("Brakka")
    brakka.leave()
    vex.settle().drive(2)
    vex.send("undo")
    vex.settle()
    assert len(table.match.game.moves) == 2
    page_of("Brakka").send("undo")
    table.until(lambda: "The move is taken back." in vex.notices)
    assert len(table.match.game.moves) == 1


def test_the_computer_plays_its_side(unattended):
    table, page_of = unattended(GmPlayer("Runners", Player.COMPUTER))
    brakka = page_of("Brakka")
    table.until(lambda: any(cue["motion"] == "drive" for cue in brakka.state["cues"]))
    assert "Vex" not in [guest.name for guest in table.hosting.guests]


def test_a_hidden_creatures_player_is_never_named(unattended):
    table, page_of = unattended(GmHide("Iron Mule", True))
    vex, brakka = page_of("Vex"), page_of("Brakka")
    brakka.send("ping", square=[1, 1])
    brakka.send("undo")
    table.until(lambda: vex.notices and vex.all("ping"))
    assert vex.notices == ["A player asks for an undo. To agree, ask for one too."]
    assert vex.all("ping")[0]["by"] == "A player"
