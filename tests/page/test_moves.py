"""Every move that a player has can be made with a page's messages alone."""

import os
from random import Random
from typing import get_args

import pytest

from game.files.move_writing import write_move
from game.files.moves import parse_move
from game.match.match import Match
from game.rules import commands
from game.rules.game import Game
from game.rules.space.board import Door
from game.rules.turns.sides import Side
from game.view.view import View
from tests.page.guest import Guest, seat_for
from tests.rules.random_games import SIDES, random_table, with_surprises
from tests.rules.table import (
    AXE,
    BOW,
    Table,
    apc,
    caster,
    dee,
    jackal,
    mule,
    open_ground,
    pip,
    thug,
    vex,
)

GAMES = int(os.environ.get("RANDOM_GAMES", 4))


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_random_game_can_be_played_by_messages(seed):
    chance = Random(seed)
    game = Game(with_surprises(chance, random_table(seed).game), seed)
    game.play(commands.GmDice("Blue", True))
    match = Match(game)
    guests = [Guest(match, seat_for(match.state, side)) for side in (*SIDES, None)]
    for _ in range(40):
        for guest in guests:
            guest.listen()
        if any(guest.answer(chance) for guest in guests):
            continue
        guest = next((each for each in guests if each.state["mode"] == "turn"), None)
        if guest is None:
            # A trigger may have brought in somebody who has no seat, or handed a turn to the computer.
            break
        draft = guest.wander(chance)
        if draft["choice"] and chance.random() < 0.8:
            assert "refused" not in [each["type"] for each in guest.ask("choose", choice=draft["choice"])]
        else:
            guest.ask("choose", choice=["end"])
    assert len(match.game.moves) > 3


@pytest.mark.parametrize("seed", range(GAMES))
def test_every_button_of_the_window_is_on_the_page(seed):
    match = Match(random_table(seed).game)
    for _ in range(4):
        seat = seat_for(match.state, match.state.actor.side)
        guest, prompt = Guest(match, seat), View(match, seat).prompt
        drafts = [guest.draft(**each["picks"]) for each in guest.state["draft"]["offers"]]
        for offer in prompt.offers:
            if offer.choice and not offer.refusal:
                assert list(map(write_move, offer.choice)) in [each["choice"] for each in drafts]
            assert offer.id in [each["picks"]["offer"] for each in drafts]
        match.choose(seat, (commands.End(),))
        if match.wanted or match.state.result:
            break


BLUE, RED = {"side": "Blue"}, {"side": "Red"}
DOORS = open_ground(doors=[Door((5, 9), (5, 11), True), Door((4, 12), (6, 12), True)])


def hero(*powers, at=(4, 10), **options):
    return thug(
        "Hero", at, attacks=[AXE, BOW], **BLUE, **(caster(*powers, level=5) if powers else {}), **options
    )


def foe(at=(5, 10), **options):
    return thug("Foe", at, **RED, **options)


def helm(*parts, **options):
    return jackal(*parts, **BLUE, **options), vex(**BLUE), mule(**RED)


def station(kind):
    return jackal(kind, design="hauler", **BLUE), pip(kind, **BLUE)


def example(units, buttons, played, first="", board=None, **picks):
    return pytest.param(units, board, first, buttons.split(" > "), picks, played, id=played)


EXAMPLES = [
    example(helm(), "Drive > Right 45", "drive 20; turn right 45", step=4),
    example(helm(), "Drive", "drive 20 with bonus", step=4, pay="bonus"),
    example(helm(), "Reach", "drive 25", point=[8, 11]),
    example(helm(), "Ram", "ram 60"),
    example(helm(), "Ram > Mule", "ram 60"),
    example(helm(), "Buy Cruising > Action", "segment action"),
    example(helm(), "Get off", "leave 2,12", point=[2.5, 12.5]),
    example(helm(), "Move to: Passenger", "take passenger"),
    example((apc(**BLUE), dee(**BLUE), foe((40, 20))), "Drive > Left 90", "drive 15; turn left 90", step=3),
    example((apc(**BLUE), dee(**BLUE), foe((40, 20))), "Steer", "drive 15", point=[5.0, 11.5]),
    example((*station("mounted-weapon"), foe((12, 10))), "Mounted Weapon > Foe", "fire Foe"),
    example(
        (*station("heavy-cannon"), foe((20, 10))),
        "Heavy Cannon",
        "fire 20,10",
        "load; end; end",
        point=[20.2, 9.8],
    ),
    example((*station("heavy-cannon"), foe((20, 10))), "Load", "load"),
    example(
        (*station("grapple-rig"), foe((10, 10))), "Pull the line", "pull", "fire Foe | attack=19; end; end"
    ),
    example((*station("grapple-rig"), foe((10, 10))), "Release the line", "release", "fire Foe | attack=19"),
    example((*station("grapple-rig"), foe((10, 10))), "Break loose", "break", "fire Foe | attack=19; end"),
    example((*station("salvage-arm"), foe((6, 10))), "Drag > Foe", "drag Foe"),
    example(station("salvage-arm"), "Pry the door", "pry 5,10", board=DOORS),
    example((hero(),), "Open the door", "open 5,10", board=DOORS),
    example((hero(at=(4, 11)),), "Open the door (2)", "open 5,12", board=DOORS),
    example((hero(),), "Walk", "walk 7,12", point=[7.4, 12.6]),
    example((hero(conditions=["prone"]),), "Stand up", "stand"),
    example((hero(),), "Dash", "dash"),
    example((hero(),), "Dodge", "dodge"),
    example((hero(),), "Disengage", "disengage"),
    example((hero(), foe()), "Axe > Foe", "attack Foe with axe"),
    example((hero(), foe((15, 10))), "Bow", "attack Foe with bow", point=[15.5, 10.5]),
    example((hero(), foe((25, 10))), "Ready > 60 ft > Foe", "ready 60 attack Foe with bow"),
    example((hero(), foe()), "Shove > Foe", "shove Foe"),
    example((hero(), foe()), "Trip > Foe", "shove Foe prone"),
    example((hero(), foe()), "Grapple > Foe", "grapple Foe"),
    example((hero(), foe()), "Escape", "escape", "grapple Foe | check:Hero=20 check:Foe=1; end"),
    example((hero(), thug("Pal", (5, 10), **BLUE)), "Help > Pal", "help Pal"),
    example(
        (hero(), thug("Pal", (5, 10), death_saves=True, **BLUE)),
        "Stabilise Pal",
        "stabilise Pal",
        "gm hp Pal 0",
    ),
    example((hero(), jackal(**BLUE)), "Board Jackal", "board Jackal"),
    example((hero(), jackal(conditions=["overturned"], **BLUE)), "Right Jackal", "right Jackal"),
    example(
        (
            hero(proficiencies=["machinist"]),
            jackal(wreck_points=1, **BLUE),
        ),
        "Clear a wreck point",
        "clear Jackal",
    ),
    example((hero(at=(3, 10)), apc(fuel=1, **BLUE)), "Refuel", "refuel Carrier"),
    example(
        (hero(at=(3, 10), carries=["smiths-tools"]), apc(conditions=["engine-trouble"], **BLUE)),
        "Fix Engine Trouble",
        "fix engine-trouble on Carrier",
    ),
    example(
        (hero("fireball"), foe((20, 10))), "Fireball > 4th", "use fireball at 20,10 level 4", point=[20, 10]
    ),
    example(
        (hero("burning-hands"), foe()),
        "Burning Hands > Foe",
        "use burning-hands at 5,10 towards 5,10 level 1",
    ),
    example(
        (hero("magic-missile"), foe(), thug(**RED)),
        "Magic Missile > Foe > Thug > Foe",
        "use magic-missile on Foe Thug Foe level 1",
    ),
    example((hero("misty-step"),), "Misty Step", "use misty-step at 8,12 level 2", point=[8.5, 12.5]),
    example((hero("second-wind", hp=5),), "Second Wind", "use second-wind"),
]


@pytest.mark.parametrize(("units", "board", "first", "buttons", "picks", "played"), EXAMPLES)
def test_a_move_is_made_by_its_buttons(units, board, first, buttons, picks, played):
    table = Table(*units, board=board, sides=[Side("Blue"), Side("Red")])
    match = Match(table.play(first).game if first else table.game)
    match.skips_idle, before = False, len(match.game.moves)
    guest = Guest(match, seat_for(match.state, match.state.actor.side))
    draft = guest.pick(*buttons, **picks)
    assert len(match.game.moves) == before
    guest.confirm(draft)
    assert "; ".join(write_move(each.command) for each in match.game.moves[before:]) == played


def test_the_examples_have_every_kind_of_move():
    made = {type(parse_move(move, None)[0]) for each in EXAMPLES for move in each.id.split("; ")}
    kinds = {each for each in get_args(commands.Command) if not issubclass(each, commands.GmCommand)}
    assert kinds - made == {commands.End}
