"""Secrets, by difference: a page is given the same bytes, pictures and all, whatever it may not know."""

import os
import re
from dataclasses import replace
from random import Random

import pytest

from game.match.match import Match
from game.match.seats import GAME_MASTER, Seat
from game.rules import commands, options, referee
from game.rules.game import Game
from game.rules.powers.vocabulary import Patch
from game.rules.road.knowledge import unknown_to
from game.rules.rolls.dice import Cup, Dice
from game.rules.space.grid import Box
from game.rules.state import Trigger
from game.rules.turns.sides import Side
from game.rules.units.stats import Abilities
from tests.match.test_secrets import OIL, STEALTHY, any_move, choose, twins
from tests.page.guest import Guest, seat_for
from tests.rules.random_games import random_table
from tests.rules.table import AXE, BOW, Table, bram, jackal, mule, thug, vex

GAMES = int(os.environ.get("RANDOM_GAMES", 3))
SIDES = Side("Blue"), Side("Red")


def browse(guest, seed):
    """Ask for all that changes nothing."""
    chance = Random(seed)
    guest.listen()
    guest.ask("again")
    guest.send("measure", start=[0, 0], end=[21, 9])
    for name in [*(each["name"] for each in guest.state["scene"]["tokens"]), "Mule", "Thug"]:
        guest.send("sheet", name=name)
    if guest.state["draft"] is None:
        return guest.ask("draft")
    guest.draft(offer="end")
    guest.draft(offer="ram", targets=["Mule"])
    return [guest.fill_in(guest.draft(**each["picks"]), chance) for each in guest.state["draft"]["offers"]]


def pictures(guest, names):
    found = {}
    for name in names:
        picture, media_type = guest.page.picture(name) or (None, None)
        found[name] = picture() if callable(picture) else picture, media_type
    return found


def assert_the_same(*guests, with_pictures=False):
    one, other = ("\n".join(each.heard) for each in guests)
    assert one.split(", ") == other.split(", ")
    if with_pictures:
        names = set(re.findall(r'"((?:art|land)-[0-9a-f]+)"', one))
        lands = [name for name in names if name.startswith("land")]
        names |= {"icons", *(f"{land}_8_0_0" for land in lands)}
        served = [pictures(each, names) for each in guests]
        assert served[0] == served[1] and all(picture for picture, _ in served[0].values())


@pytest.mark.parametrize("seed", range(GAMES))
def test_hidden_units_hazards_triggers_and_the_seed_change_no_byte(seed, monkeypatch):
    chance, step = Random(seed), 0
    # All rolls share one stream, so the dice are fixed by the step.
    monkeypatch.setattr(Cup, "throw", lambda _, count, sides: (Random(step).randint(1, sides),) * count)
    plain, secret = (Match(Game(start, seed + number)) for number, start in enumerate(twins(seed)))
    plain.skips_idle = secret.skips_idle = False

    def play_the_ambush():
        while secret.state.turn.creature in unknown_to(secret.state, ["Blue"]) and not secret.state.result:
            moves = [each for each in options.legal_moves(secret.state) if isinstance(each, STEALTHY)]
            choose(secret, any_move(chance, moves) if chance.random() < 0.5 else commands.End())
            for guest in guests[1::2]:
                guest.listen()

    guests = []
    play_the_ambush()
    guests = [
        Guest(match, seat) for seat in (seat_for(plain.state, "Blue"), Seat()) for match in (plain, secret)
    ]
    while step < 10 and not (plain.state.result or secret.state.result):
        is_found = len(unknown_to(secret.state, ["Blue"])) < 3
        if is_found or len(secret.state.board.as_known.patches) > len(plain.state.board.patches):
            break
        for guest in guests:
            browse(guest, step)
        assert_the_same(*guests[:2], with_pictures=step == 0)
        assert_the_same(*guests[2:])
        step += 1
        move = any_move(chance, options.legal_moves(plain.state)) if step % 2 else commands.End()
        if referee.refusal(secret.state, move):
            break
        choose(plain, move)
        choose(secret, move)
        play_the_ambush()
    assert step > 0


def test_an_ambush_a_trap_and_a_trigger_right_in_the_lane_change_no_byte():
    def guest(*more, patches=(), triggers=()):
        table = Table(jackal(side="Blue"), vex(side="Blue"), *more, sides=SIDES, triggers=triggers)
        start = table.game.start.copy()
        start.board = start.board.with_patches(patches)
        found = Guest(Match(Game(start, 1)), seat_for(start, "Blue"))
        browse(found, 1)
        for step in range(0, 28, 3):
            found.draft(offer="drive", step=step, turn=45)
        return found

    secret = guest(
        mule(side="Red", hidden=True),
        bram(side="Red"),
        patches=[Patch(1, OIL, (Box(12, 8, 2, 6),), hidden=True)],
        triggers=[Trigger("Trap", (commands.GmHide("Mule", False),), round=2)],
    )
    assert_the_same(guest(), secret, with_pictures=True)


def with_other_numbers(start):
    def stronger(creature):
        stats = creature.stats
        attacks = tuple(replace(each, bonus=9, damage=Dice(4, 10, 5)) for each in stats.attacks)
        scores = Abilities(*[19] * 6)
        stats = replace(stats, ac=19, hp=150, abilities=scores, attacks=attacks, spell_modifier=5)
        return replace(creature, stats=stats, hp=creature.hp + 37)

    other = start.copy()
    other.creatures |= {name: stronger(each) for name, each in start.creatures.items() if each.side != "Blue"}
    other.machines |= {
        name: replace(each, hp=each.hp - 1)
        for name, each in start.machines.items()
        if each.side != "Blue" and 2 * (each.hp - 1) > each.max_hp
    }
    return other


@pytest.mark.parametrize("seed", range(GAMES))
def test_the_enemys_numbers_change_no_byte_of_what_is_offered(seed):
    start = random_table(seed).game.start
    own = [name for name, each in start.creatures.items() if each.side == "Blue"]
    for name in own[:: max(1, len(own) // 3)]:
        start = start.copy()
        start.creatures = {
            key: replace(each, initiative=50 if key == name else 40 - place)
            for place, (key, each) in enumerate(start.creatures.items())
        }
        guests = [
            Guest(Match(Game(each, seed)), seat_for(start, "Blue"))
            for each in (start, with_other_numbers(start))
        ]
        for guest in guests:
            assert browse(guest, seed)
        assert_the_same(*guests)


def test_the_enemys_numbers_change_no_byte_of_a_fight(monkeypatch):
    monkeypatch.setattr(Cup, "throw", lambda _, count, sides: (sides - 1,) * count)

    def guest(hp, ac):
        units = thug("Vex", (2, 2), side="Blue", attacks=[BOW]), thug(side="Red", hp=hp, ac=ac, attacks=[AXE])
        match = Match(Table(*units, sides=SIDES).game)
        found = Guest(match, seat_for(match.state, "Blue"))
        found.confirm(found.pick("Bow", "Thug"))
        found.end_turn()
        match.choose(GAME_MASTER, (commands.End(),))
        browse(found, 1)
        return found

    assert_the_same(guest(90, 10), guest(70, 14), with_pictures=True)


def test_a_seat_that_knows_the_enemys_numbers_is_given_its_chances():
    match = Match(Table(thug("Vex", (2, 2), side="Blue", attacks=[BOW]), thug(side="Red"), sides=SIDES).game)
    closed, opened = (
        Guest(match, Seat(frozenset(["Vex"]), frozenset(sides))).pick("Bow", "Thug")
        for sides in (["Blue"], ["Blue", "Red"])
    )
    assert [each["rows"][0]["options"][0]["detail"] for each in (closed, opened)] == ["65 ft", "65% hit"]
    assert ["Attack", "d20+4"] in closed["card"]["sections"][0]["rows"]
    assert ["Attack", "d20+4 vs AC 12"] in opened["card"]["sections"][0]["rows"]


def test_a_picture_is_served_only_to_a_seat_that_has_been_shown_it():
    match = Match(
        Table(jackal(side="Blue"), vex(side="Blue"), mule(side="Red", hidden=True), sides=SIDES).game
    )
    blue, red = (Guest(match, seat_for(match.state, side)) for side in ("Blue", "Red"))
    assert red.page.picture(red.token("Mule")["art"])
    assert blue.page.picture(red.token("Mule")["art"]) is None
