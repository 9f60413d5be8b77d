"""Secrets, by difference, on the wire: the same link is sent the same bytes with them as without them."""

import re
from dataclasses import replace
from math import ceil
from random import Random

import pytest
from yarl import URL

from game.match.match import Match
from game.match.seats import GAME_MASTER
from game.rules import commands, options, referee
from game.rules.game import Game
from game.rules.road.knowledge import known_to, unknown_to
from game.rules.rolls.dice import Cup
from game.rules.turns.sides import Side
from tests.match.test_secrets import GAMES, STEALTHY, any_move, choose, twins
from tests.rules.table import BOW, Table, bram, jackal, mule, vex
from tests.web.test_trust import handshake


def fetched(table, link, path):
    """The whole reply as it was sent, but for the clock."""
    url = URL(link)
    request = f"GET {url.path}{path} HTTP/1.1\r\nHost: {url.authority}\r\nConnection: close\r\n\r\n"
    return undated(table.raw(link, request.encode()))


def undated(reply):
    return re.sub(rb"\r\nDate: [^\r]*", b"", reply)


def pry(page):
    """Ask about what is hidden, in every way that a page can."""
    state = page.settle().state
    strangers = [each["name"] for each in state["scene"]["tokens"] if each["side"] != "Blue"]
    for name in ("Mule", "Thug", *strangers[:2]):
        page.send("sheet", name=name)
    page.send("measure", start=[0, 0], end=[page.land["width"] - 4, 2])
    page.send("again", revision=state["revision"])
    for offer in state["draft"]["offers"][:4] if state["draft"] else ():
        for target in ("Mule", strangers[0]):
            picks = {**offer["picks"], "targets": [target], "step": 99}
            page.send("draft", revision=state["revision"], picks=picks)
    page.settle()


def tiles(land):
    """Those that cover the whole map, at the coarsest scale."""
    cell = land["cells"][0]
    columns, rows = (range(ceil(land[side] * cell / land["tile"])) for side in ("width", "height"))
    return [land["name"], *(f"{land['name']}_{cell}_{column}_{row}" for column in columns for row in rows)]


class Sitting:
    """A game served from a new start of the same host, to a seat, a watcher and a guest in the lobby."""

    def __init__(self, table, match, link):
        table.hosting.close()
        table.start()
        table.hosting.show(match)
        self.table, self.link = table, link
        self.seat, self.watcher, self.guest = map(table.open, (link, table.watching, table.invitation))
        self.guest.ask("claim", guest="Ana", characters=["Thug"])
        self.look()

    def look(self):
        pry(self.seat)
        self.watcher.settle()

    def bytes_sent(self):
        table, link = self.table, self.link
        texts = [
            text for page in (self.seat, self.watcher, self.guest, table.open(link)) for text in page.texts
        ]
        art = sorted(set(re.findall(r"art-[0-9a-f]{16}", "".join(self.seat.texts))))
        paths = ["", "main.js", *(f"picture/{name}" for name in (*art, *tiles(self.seat.land)))]
        replies = [fetched(table, link, path) for path in paths]
        assert all(each.startswith(b"HTTP/1.1 200") for each in replies)
        replies += [
            fetched(table, link, "picture/art-0"),
            undated(table.raw(link, handshake(link), until=b"\r\n\r\n")),
        ]
        return [*(text.encode() for text in texts), *replies]


def assert_the_same(ones, others):
    for one, other in zip(ones, others, strict=True):
        assert one.split(b',"') == other.split(b',"')


def match_of(game):
    match = Match(game)
    match.skips_idle = False
    return match


def blues_link(table, state):
    return table.link_for(*(name for name, each in state.creatures.items() if each.side == "Blue"))


def play_the_ambush(match, chance):
    """With no pause, since a pause is all that a seat sees of it."""
    while not match.state.result and match.state.turn.creature in unknown_to(match.state, ["Blue"]):
        moves = [each for each in options.legal_moves(match.state) if isinstance(each, STEALTHY)]
        choose(match, any_move(chance, moves) if chance.random() < 0.5 else commands.End())


def is_all_kept(state):
    has_kept_oil = any(each.hidden for each in state.board.patches)
    return len(unknown_to(state, ["Blue"])) == 3 and has_kept_oil and not state.result


@pytest.mark.parametrize("seed", range(GAMES // 3))
def test_hidden_units_hazards_triggers_and_the_seed_change_no_byte(table, seed, monkeypatch):
    step = 0
    # All rolls share one stream, so the dice are fixed by the step.
    monkeypatch.setattr(
        Cup, "throw", lambda _, count, sides: (Random(seed + step).randint(1, sides),) * count
    )
    plain, secret = twins(seed)
    link, chance, moves = blues_link(table, plain), Random(seed), []

    # The game with secrets is played first, for as long as it keeps them.
    play_the_ambush(match := match_of(Game(secret, seed + 1000)), chance)
    sitting = Sitting(table, match, link)
    for step in range(1, 9):
        legal = options.legal_moves(known_to(match.state, ["Blue"]))
        move = any_move(chance, [each for each in legal if not referee.refusal(match.state, each)])
        choose(trial := match_of(match.game.fork(0)), move)
        play_the_ambush(trial, Random(step))
        if not is_all_kept(trial.state):
            break
        moves.append(move)
        choose(match, move)
        play_the_ambush(match, Random(step))
        sitting.look()
        match.choose(GAME_MASTER, (commands.GmHitPoints("Mule", 40 + step),))
        table.hosting.tend(1)
    with_secrets = sitting.bytes_sent()
    assert len(moves) > 3

    step = 0
    sitting = Sitting(table, match := match_of(Game(plain, seed)), link)
    for step, move in enumerate(moves, 1):  # noqa: B007
        choose(match, move)
        sitting.look()
    assert_the_same(with_secrets, sitting.bytes_sent())


def test_the_enemys_numbers_change_no_byte_of_a_fight(table, monkeypatch):
    monkeypatch.setattr(Cup, "throw", lambda _, count, sides: (sides - 1,) * count)

    def game(rig, **numbers):
        blue = jackal(side="Blue"), vex(side="Blue", attacks=[BOW])
        red = replace(mule(side="Red"), hp=rig), bram(side="Red", attacks=[BOW], **numbers)
        return Table(*blue, *red, sides=[Side("Blue"), Side("Red")]).game

    games = game(90, hp=90, ac=10), game(80, hp=70, ac=12)
    link, sent = blues_link(table, games[0].state), []
    for match in map(match_of, games):
        sitting = Sitting(table, match, link)
        for move in (commands.Drive(10), commands.Attack("Bram"), commands.End(), commands.Attack("Vex")):
            choose(match, move)
            sitting.look()
        assert match.state.creatures["Bram"].hp < match.game.start.creatures["Bram"].hp
        sent.append(sitting.bytes_sent())
    assert_the_same(*sent)
