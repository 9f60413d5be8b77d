"""What the server refuses, and that a bad client costs the others nothing."""

import asyncio
import json
import socket
from base64 import urlsafe_b64decode
from contextlib import ExitStack, suppress

import aiohttp
import pytest
from yarl import URL

from game import limits
from game.files.library import open_game
from game.files.saving.saves import Autosaver, read_save
from game.files.seating import new_token, read_seating
from game.match.seats import GAME_MASTER
from game.rules.commands import Drive

NONSENSE = [
    *("", "{", "null", "[]", "7", '"end"', "[" * 4000, "9" * 4000, "{}", '{"type": null}', '{"type": []}'),
    '{"type": "choose"}',
    '{"type": "choose", "revision": true, "choice": ["end"]}',
    '{"type": "choose", "revision": 1, "choice": "end"}',
    '{"type": "choose", "revision": 1, "choice": ["end"], "seat": "Brakka"}',
    '{"type": "choose", "revision": 1, "choice": ["\\ud800"]}',
    '{"type": "choose", "revision": 1, "choice": ["drive 20 | save=20"]}',
    '{"type": "draft", "revision": 1, "picks": {"point": [NaN, Infinity]}}',
    '{"type": "draft", "revision": 1, "picks": {"step": 2000000000, "turn": 7, "offer": "nothing"}}',
    '{"type": "roll", "revision": 1, "shown": 20}',
    '{"type": "react", "revision": 1, "option": 0}',
    '{"type": "ping", "square": [-1, 9999]}',
    '{"type": "measure", "start": [0, 0], "end": [9999, 9999]}',
    '{"type": "sheet", "name": "Nobody"}',
    '{"type": "claim", "guest": "\\ud800", "characters": ["Vex"]}',
    '{"type": "claim", "guest": "A\\u001b[2J", "characters": []}',
    '{"type": "claim", "guest": 7, "characters": ["Vex"]}',
    '{"type": "claim", "guest": "Ana", "characters": [["Vex"], {}]}',
    '{"type": "claim", "guest": "Ana", "characters": "Vex"}',
]


def refusal(table, link, **options):
    with pytest.raises(aiohttp.WSServerHandshakeError) as caught:
        table.connect(link, **options)
    return caught.value.status


def handshake(link):
    url = URL(link)
    return (
        f"GET {url.path}socket HTTP/1.1\r\nHost: {url.authority}\r\nOrigin: {url.origin()}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    ).encode()


def test_a_link_holds_128_random_bits():
    tokens = [urlsafe_b64decode(f"{new_token()}==") for _ in range(100)]
    assert {len(each) for each in tokens} == {16}
    assert all(len({each[place] for each in tokens}) > 40 for place in range(16))


def test_without_a_link_nothing_is_served(table):
    link = table.link_for("Vex")
    root, wrong = f"{URL(link).origin()}/", table.hosting.link(new_token())
    paths = ["", "index.html", "main.js", "socket", "picture/icons"]
    replies = [table.get(start + path) for start in (root, wrong, f"{link[:-2]}/") for path in paths]
    assert len({(each.status, each.body) for each in replies}) == 1
    assert replies[0].status == refusal(table, wrong) == 404
    assert table.get(link[:-1]).headers["Location"] == URL(link).path[1:]


def test_another_site_or_name_is_refused_even_with_a_link(table):
    link = table.link_for("Vex")
    port = URL(link).port
    for host in ("other.example", f"other.example:{port}", f"127.0.0.1.other.example:{port}", "127.0.0.1:1"):
        assert table.get(link, Host=host).status == 403
    for origin in ("http://other.example", "null", "http://127.0.0.1:1", f"https://127.0.0.1:{port}"):
        assert table.get(link, Origin=origin).status == refusal(table, link, origin=origin) == 403
    assert refusal(table, link, origin=None) == 403
    assert table.get(link, "POST").status == 405
    assert table.get(link, Host=f"LOCALHOST:{port}").status == 200


def test_no_path_names_a_file_on_the_disk(table, tmp_path):
    (own := tmp_path / "own.js").write_text("secret")
    link = table.seat("Vex").link
    for start in ("", "picture/"):
        for path in (
            "../page/main.js",
            "%2e%2e/page/main.js",
            "..%5cpage%5cmain.js",
            own.as_posix(),
            "main.js%00",
        ):
            assert table.get(link + start + path).status == 404
    assert table.get(f"{link}main.js").status == 200


def test_every_reply_has_a_strict_policy_and_keeps_its_link_to_itself(table):
    page = table.seat("Vex")
    art = page.state["scene"]["tokens"][0]["art"]
    for link in (
        page.link,
        f"{page.link}main.js",
        f"{page.link}picture/{art}",
        f"{page.link}no",
        page.link[:-5],
    ):
        headers = table.get(link).headers
        policy = dict(each.split(" ", 1) for each in headers["Content-Security-Policy"].split("; "))
        assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
        assert policy["script-src"] == policy["style-src"] == "'self'"
        assert (headers["Referrer-Policy"], headers["X-Content-Type-Options"]) == ("no-referrer", "nosniff")
        assert headers["Cache-Control"].startswith("private")


def test_a_picture_is_served_only_to_a_link_that_was_shown_it(table):
    page, guest = table.seat("Vex"), table.open(table.invitation)
    land = page.land["name"]
    assert table.get(f"{page.link}picture/{land}_8_0_0").headers["Content-Type"] == "image/webp"
    assert table.get(f"{page.link}picture/{land}_99_0_0").status == 404
    assert table.get(f"{guest.link}picture/{land}_8_0_0").status == 404


def test_a_name_stays_text(table):
    name, page = '<b>"Zoë"\\</b> ]] #', table.open(table.invitation)
    page.ask("claim", guest=name, characters=["Vex"])
    table.hosting.admit(*table.hosting.claims[0])
    assert read_seating().guests[0].name == name


def test_links_are_in_no_save_and_no_log(capfd, closed_table, tmp_path):
    table = closed_table.start()
    table.play(open_game("dead-mans-bend", 1), Autosaver(save := tmp_path / "game.json"))
    page = table.seat("Vex")
    page.drive(2)
    for request in (
        f"GET {URL(page.link).path} NONSENSE\r\n\r\n",
        f"GET {URL(page.link).path}{'x' * 9000} HTTP/1.1\r\n\r\n",
    ):
        assert b" 400 " in table.raw(page.link, request.encode())
    table.match.autosaver.flush()
    assert read_save(save).moves[-1].command == Drive(10)
    holders = [
        path.name
        for path in tmp_path.rglob("*.*")
        if any(token.encode() in path.read_bytes() for token in table.hosting.roster.links.tokens)
    ]
    assert (holders, capfd.readouterr()) == (["seats.toml"], ("", ""))


def test_nonsense_changes_nothing(table):
    vex, guest, other = table.seat("Vex"), table.open(table.invitation), table.seat("Brakka")
    before = table.match.revision
    for page in (vex, guest):
        for text in NONSENSE:
            table.run(page.socket.send_str(text))
    guest.send("claim", guest="Ana", characters=[])
    table.until(lambda: guest.lobby["state"] == "waiting")
    vex.settle()
    assert [claim.guest for _, claim in table.hosting.claims] == ["Ana"]
    assert table.match.revision == before
    assert [each["type"] for each in other.settle().messages] == ["state", "stale"]


def test_a_repeated_choice_is_played_once_from_one_page_or_two(table):
    page = table.seat("Vex", "Juno", "Brakka", "Skiv", "Ash", "Clinker")
    twin = table.open(page.link)
    for each in (page, twin, page, twin):
        each.send("choose", revision=1, choice=["end"])
    page.settle(), twin.settle()
    assert len([move for move in table.match.game.moves[1:] if not move.command.skipped]) == 1


async def flood(socket):
    with suppress(ConnectionError):
        for _ in range(20 * limits.MESSAGE_BURST):
            await socket.send_str('{"type": "undo"}')


OFFENCES = {
    "long": lambda socket: socket.send_str("x" * (limits.MESSAGE_BYTES + 1)),
    "very long": lambda socket: socket.send_str("x" * 1_000_000),
    "binary": lambda socket: socket.send_bytes(b"x"),
    "flood": flood,
}


def test_a_page_past_a_limit_is_closed_and_the_others_play_on(table):
    vex, link = table.seat("Vex"), table.link_for("Brakka")
    for compress in (0, 15):
        for name, offend in OFFENCES.items():
            page = table.open(link, compress=compress)
            with suppress(ConnectionError):
                table.run(offend(page.socket))
            assert page.wait_to_be_closed() != 1000, name
            assert vex.drive(1)["type"] == "state"


def test_a_link_that_has_had_its_share_of_time_waits_while_others_play(table, monkeypatch):
    vex = table.seat("Vex")
    # Being seated now uses up all that a new link has, and no more comes.
    monkeypatch.setattr(limits, "LINK_SHARE", 0)
    monkeypatch.setattr(limits, "LINK_SECONDS", 0)
    monkeypatch.setattr("game.web.switchboard.thread_time", iter(range(10**6)).__next__)
    greedy = table.seat("Brakka")
    monkeypatch.setattr("game.web.switchboard.thread_time", lambda: 0)
    greedy.send("sheet", name="Brakka")
    vex.drive(2)
    table.until(lambda: len(greedy.all("state")) == 2)
    assert not greedy.all("sheet")


def test_a_seat_hears_of_a_move_before_any_watcher(table):
    watchers, seat = [table.open(table.watching) for _ in range(3)], table.seat("Brakka")
    table.match.choose(GAME_MASTER, (Drive(10),))
    table.serve = lambda: None
    # With no time to spare, one page is served.
    table.hosting.tend(0)
    table.until(lambda: len(seat.messages) == 2)
    assert [len(each.messages) for each in watchers] == [1, 1, 1]


def test_a_flood_of_requests_uses_up_only_its_own_link(table):
    link, other = table.link_for("Brakka"), table.link_for("Vex")

    async def flood():
        while True:
            async with table.session.head(f"{link}logo.svg") as reply:
                if reply.status != 200:
                    return reply.status

    assert table.run(flood()) == 429
    assert table.open(other).state["mode"] == "turn"


def test_connections_are_limited_and_idle_ones_keep_nobody_out(table):
    link, address = table.link_for("Vex"), ("127.0.0.1", table.hosting.seating.port)
    for _ in range(limits.SHARED_SOCKETS):
        table.open(table.invitation)
    assert refusal(table, table.invitation) == 429
    with ExitStack() as stack:
        idle = [
            stack.enter_context(socket.create_connection(address, 60)) for _ in range(limits.STRANGERS + 9)
        ]
        assert table.open(link).state["mode"] == "turn"
        with suppress(ConnectionError):
            assert idle[0].recv(1) == b""


def test_a_page_that_never_reads_is_cut_off_and_holds_up_nobody(table):
    vex, link = table.seat("Vex"), table.link_for("Brakka")
    guest = table.hosting.guests[1]
    with socket.create_connection(("127.0.0.1", table.hosting.seating.port)) as deaf:
        deaf.sendall(handshake(link))
        table.until(lambda: table.hosting.is_connected(guest))
        for _ in range(40):
            table.hosting.announce("x" * limits.MEGABYTE, [guest])
        vex.drive(2)
        vex.settle()
        assert not table.hosting.is_connected(guest)


def test_a_silent_page_is_dropped_and_one_that_only_listens_is_not(table):
    listener, silent = table.seat("Vex"), table.connect(table.link_for("Brakka"), autoping=False)
    vex, brakka = table.hosting.guests
    table.until(lambda: table.hosting.is_connected(brakka))
    table.until(lambda: not table.hosting.is_connected(brakka))

    async def heard():
        return [json.loads(each.data)["type"] async for each in silent if each.type is aiohttp.WSMsgType.TEXT]

    assert "beat" in table.run(asyncio.wait_for(heard(), 30))
    assert table.hosting.is_connected(vex) and listener.drive(1)["type"] == "state"
    assert limits.SILENT_SECONDS < 10
