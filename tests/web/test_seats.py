"""What a game master can do with guests, and guests with their seats."""

import sys

import pytest

from game import limits
from game.files.errors import FileError
from game.files.library import open_game
from game.files.seating import Seating, read_seating, seating_path
from game.match.seats import GAME_MASTER, Forbidden
from game.rules.commands import Drive, End
from game.web import wire
from game.web.hosting import Hosting


def claim(table, name, *characters):
    page = table.open(table.invitation)
    assert page.ask("claim", guest=name, characters=characters)["state"] == "waiting"
    return page


def test_a_guest_picks_a_character_and_is_shown_nothing_until_admitted(table):
    page = claim(table, "  Ana ", "Vex")
    assert {each["type"] for each in page.messages} == {"lobby"}
    [(visit, asked)] = table.hosting.claims
    assert (asked.guest, table.hosting.roster.wish(asked)) == ("Ana", "asks for Vex (Runners)")
    table.hosting.admit(visit, asked)
    seat = page.take_seat()
    assert (seat.state["own"], seat.state["mode"]) == (["Vex"], "turn")
    seat.drive(4)
    assert table.match.game.moves[-1].command == Drive(20)


def test_a_claim_that_is_refused_changed_or_beaten_gets_no_seat(table):
    ana, _, cy = claim(table, "Ana", "Vex"), claim(table, "Bo", "Vex"), claim(table, "Cy", "Juno")
    _, bos, (cys_visit, cys_first) = table.hosting.claims
    table.hosting.admit(*bos)
    assert "just been taken" in ana.wait_for("notice")["text"]
    table.until(lambda: ana.lobby["state"] == "choosing")
    assert "not free" in ana.ask("claim", guest="Ana", characters=["Vex"])["text"]
    cy.send("claim", guest="Cy", characters=["Brakka"])
    table.until(lambda: cys_visit.claim != cys_first)
    table.hosting.admit(cys_visit, cys_first)
    table.hosting.refuse(cys_visit)
    table.until(lambda: cy.lobby["state"] == "refused")
    assert [(each.name, each.characters) for each in table.hosting.guests] == [("Bo", ("Vex",))]
    assert not table.hosting.claims


def test_a_guest_who_leaves_is_no_longer_waiting(table):
    claim(table, "Ana", "Vex").leave()
    table.until(lambda: not table.hosting.claims)
    assert not table.hosting.guests


def test_a_seat_makes_only_its_own_choices_and_a_watcher_none(table):
    for page in (table.seat("Brakka"), table.open(table.watching)):
        assert page.act("choose", choice=["end"])["text"] == "It is not your turn."
        assert page.act("draft")["type"] == page.act("lend")["type"] == "refused"
    page.send("undo")
    page.send("ping", square=[1, 1])
    page.settle()
    assert not (table.hosting.undo_requests or table.match.gestures.pings_made)
    assert table.seat("Vex").act("choose", choice=["gm damage Brakka 99"])["type"] == "refused"
    assert len(table.match.game.moves) == 1


def test_every_page_sees_a_move_whoever_makes_it(table):
    vex, brakka, watcher = table.seat("Vex"), table.seat("Brakka"), table.open(table.watching)
    vex.drive(2)
    table.match.choose(GAME_MASTER, (Drive(10),))
    for page in (vex, brakka, watcher):
        motions = [cue["motion"] for state in page.settle().all("state") for cue in state["cues"]]
        assert motions.count("drive") == 2


def test_the_game_master_sees_who_is_connected(table):
    link = table.link_for("Vex")
    [guest] = table.hosting.guests
    assert not table.hosting.is_connected(guest)
    page, _ = table.open(link), table.open(table.watching)
    assert (table.hosting.is_connected(guest), table.hosting.watchers) == (True, 1)
    page.leave()
    table.until(lambda: not table.hosting.is_connected(guest))
    assert table.hosting.roster.awaited() == [guest]


def test_a_seat_is_handed_to_the_computer_and_back(table):
    page, [guest] = table.seat("Vex"), table.hosting.guests
    table.hosting.hand_over(guest, True)
    assert page.settle().state["mode"] == "waiting"
    assert page.act("choose", choice=["end"])["type"] == "refused"
    assert table.match.play_for_the_computer()
    table.hosting.hand_over(guest, False)
    assert page.settle().state["mode"] == "turn"


def test_a_revoked_link_and_renewed_ones_lead_nowhere(table):
    vex, juno, watcher = table.seat("Vex"), table.seat("Juno"), table.open(table.watching)
    old = vex.link, table.invitation, table.watching
    table.hosting.revoke(table.hosting.guests[0])
    table.hosting.renew_shared_links()
    for page in (vex, watcher):
        assert (page.wait_to_be_closed(), page.messages[-1]) == (wire.REVOKED, {"type": "revoked"})
    assert [table.get(link).status for link in (*old, juno.link, table.watching)] == [404, 404, 404, 200, 200]
    assert [each.name for each in read_seating().guests] == ["Juno's player"]


def test_a_character_given_to_another_is_lost_at_once(table):
    old, new = table.seat("Vex"), table.seat("Vex")
    assert (old.settle().state["own"], new.state["own"]) == ([], ["Vex"])
    assert old.act("choose", choice=["end"])["type"] == "refused"


def test_an_undo_is_only_asked_for(table):
    page = table.seat("Vex")
    page.drive(2)
    for _ in range(2):
        page.send("undo")
    page.settle()
    assert (table.hosting.undo_requests, len(table.match.game.moves)) == (table.hosting.guests, 2)
    table.hosting.settle_undo(table.hosting.guests, "No.")
    assert (page.settle().notices[-1], table.hosting.undo_requests) == ("No.", [])


def test_pings_go_both_ways(table):
    vex, watcher = table.seat("Vex"), table.open(table.watching)
    table.match.gestures.ping_at((3, 4))
    vex.send("ping", square=[5, 6])
    vex.settle()
    pings = [(each["by"], each["square"]) for each in watcher.settle().all("ping")]
    assert pings == [("Game master", [3, 4]), ("Vex's player", [5, 6])]
    assert not table.seat("Juno").settle().all("ping")


def test_a_seat_lasts_from_game_to_game(table):
    page = table.seat("Vex")
    table.hosting.show(None)
    assert page.wait_for("lobby")["state"] == "no-game"
    table.play(open_game("tollgate", 1))
    table.until(lambda: page.lobby["state"] == "choosing")
    assert page.lobby["guest"] == "Vex's player"
    page.ask("claim", guest="Ana", characters=["Renn"])
    table.hosting.admit(*table.hosting.claims[0])
    assert page.settle().state["own"] == ["Renn"]
    table.play(open_game("dead-mans-bend", 2))
    assert page.settle().state["own"] == ["Vex"]


def test_a_message_for_the_last_game_is_stale_in_the_next(table):
    page = table.seat("Vex")
    late = page.state["revision"]
    table.play(open_game("dead-mans-bend", 1))
    assert page.settle().ask("choose", revision=late, choice=["end"])["type"] == "stale"


def test_a_seat_and_its_dice_last_through_a_restart(table):
    page, shared = table.seat("Vex"), (table.invitation, table.watching)
    page.send("dice", real=True)
    page.settle()
    table.hosting.close()
    page.wait_to_be_closed()
    table.start()
    again = table.open(page.link)
    assert (again.state["own"], again.state["has_real_dice"]) == (["Vex"], True)
    assert (table.invitation, table.watching) == shared
    assert sys.platform == "win32" or seating_path().parent.stat().st_mode & 0o077 == 0


def test_a_phone_takes_its_seat_again_while_its_dead_connections_linger(table):
    first = table.seat("Vex")
    first.drive(2)
    *_, last = (table.open(first.link) for _ in range(limits.SEAT_SOCKETS))
    assert first.wait_to_be_closed() == wire.REPLACED
    assert last.state["scene"] == first.state["scene"]
    last.act("choose", choice=["end"])
    assert End() in [move.command for move in table.match.game.moves]


def test_what_cannot_be_served_says_why(table):
    for network, port, public, why in [
        ("127.0.0.1", table.hosting.seating.port, "", "another program is using it"),
        ("moon", 0, "", 'no network "moon"; choose from'),
        ("127.0.0.1", 0, "example.org", "must be like https://example.org/chase"),
        ("127.0.0.1", 0, "https://example.org:99999", "must be like https://example.org/chase"),
    ]:
        with pytest.raises(FileError, match=why):
            Hosting(Seating(), network, port, public)
    for number in range(limits.SEATS):
        table.hosting.add(f"Guest {number}", [])
    with pytest.raises(Forbidden, match="limit"):
        table.hosting.add("One more", [])


def test_a_spoiled_file_of_seats_is_named_without_its_links():
    seating_path().parent.mkdir(parents=True)
    seating_path().write_text('format = 1\ninvitation = "short-secret"\n')
    with pytest.raises(FileError, match=r"seats.toml.*invitation.*delete the line") as caught:
        read_seating()
    assert "short-secret" not in str(caught.value)
