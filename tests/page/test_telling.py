"""What a page puts first, since a phone has room for little."""

import pytest

from game.files.moves import parse_move
from game.match.match import Match
from game.match.seats import GAME_MASTER, Seat
from game.rules.turns.sides import Side
from tests.page.guest import Guest, seat_for
from tests.page.test_moves import BLUE, RED, foe, helm
from tests.rules.table import AXE, BOW, Table, caster, jackal, rider, thug, vex


def seated(*units, first=""):
    table = Table(*units, sides=[Side("Blue"), Side("Red")])
    match = Match(table.play(first).game if first else table.game)
    match.skips_idle = False
    return match, Guest(match, seat_for(match.state, "Blue"))


def passenger(*powers, **options):
    magic = caster(*powers, level=5) if powers else {}
    return jackal(**BLUE), rider("Wyn", "Jackal", attacks=[AXE, BOW], **BLUE, **magic, **options)


def strip(guest):
    return [each["label"] for each in guest.state["draft"]["offers"][:4]]


def test_a_turn_opens_with_a_weapon_that_reaches():
    _, guest = seated(*passenger(), foe((20, 10)))
    assert guest.state["draft"]["picks"]["offer"] == "attack:bow"
    assert strip(guest)[0] == "Bow"


def test_a_turn_opens_with_no_weapon_if_none_reaches():
    _, guest = seated(jackal(**BLUE), rider("Wyn", "Jackal", attacks=[AXE], **BLUE), foe((20, 10)))
    assert guest.state["draft"]["rows"] == []


def test_a_caster_has_its_best_spell_and_its_cantrip_to_hand():
    _, guest = seated(*passenger("haste", "misty-step", "fire-bolt", "magic-missile"), foe((20, 10)))
    assert strip(guest) == ["Magic Missile", "Fire Bolt", "Bow", "Ready"]


def test_one_who_is_prone_is_offered_standing_up_first():
    _, guest = seated(*passenger("fireball", "fire-bolt", conditions=["prone"]), foe((20, 10)))
    assert strip(guest)[0] == "Stand up"


def test_a_helmsman_with_nothing_left_is_shown_no_empty_lane():
    _, guest = seated(*helm(at=(2, 2)), first="drive 20; turn right 90; drive 40")
    draft = guest.state["draft"]
    assert (draft["lane"], draft["rows"]) == (None, [])
    assert "only movement can pay" in draft["hint"]


@pytest.mark.parametrize(
    ("power", "cost"), [("Magic Missile", "Costs action + a slot"), ("Fire Bolt", "Costs action")]
)
def test_the_button_says_whether_a_slot_is_spent(power, cost):
    _, guest = seated(*passenger("fire-bolt", "magic-missile"), foe((20, 10)))
    assert guest.pick(power, "Foe")["cost"] == cost


def test_a_whole_turns_cost_is_short_enough_for_the_button():
    _, guest = seated(*helm(at=(2, 2)))
    assert guest.pick("Drive", step=30)["cost"] == "Costs movement + bonus + action"


def test_an_enemy_to_aim_an_area_at_has_its_distance():
    _, guest = seated(*passenger("fireball"), foe((20, 10)))
    assert [each["detail"] for each in guest.pick("Fireball")["rows"][-1]["options"]] == ["85 ft"]


def test_targets_out_of_range_make_way_for_the_odds():
    _, guest = seated(*passenger("fire-bolt"), foe((20, 10)), thug("Far", (35, 10), **RED))

    def targets(*buttons):
        return [each["label"] for each in guest.pick("Fire Bolt", *buttons)["rows"][0]["options"]]

    assert (targets(), targets("Foe")) == (["Foe", "Far"], ["Foe"])


def test_one_who_is_down_is_told_so_at_the_top():
    match, _ = seated(
        foe((20, 10)), *helm(), thug("Wyn", (4, 4), death_saves=True, **BLUE), first="gm hp Wyn 0"
    )
    guest = Guest(match, Seat(frozenset(["Wyn"]), frozenset(["Blue"])))
    assert guest.state["heading"] == "Wyn is down"
    assert guest.state["detail"].startswith("Dying")


def test_an_ambush_that_is_sprung_is_announced_and_looked_at():
    match, guest = seated(*helm(), thug("Lurker", (40, 20), hidden=True, **RED))
    match.choose(GAME_MASTER, parse_move("gm reveal Lurker", match.state)[:1])
    guest.listen()
    cues = guest.state["cues"]
    assert [each["text"] for cue in cues for each in cue["callouts"]] == ["Revealed!"]
    assert [cue["unit"] for cue in cues if cue["seconds"] >= 1] == ["Lurker"]
    assert [span["text"] for span in guest.state["recap"][0]["text"]["spans"]] == ["Lurker", " appeared"]


def test_ground_that_changes_is_looked_at():
    match, guest = seated(*helm())
    match.choose(GAME_MASTER, parse_move("gm paint chasm 30,20 2 1", match.state)[:1])
    guest.listen()
    assert guest.state["cues"][-1]["area"] == [[30, 20], [31, 20]]


def test_a_readied_shot_is_told_beside_the_face_of_whoever_fired():
    units = (
        thug("Foe", (25, 10), attacks=[BOW], **RED),
        jackal(**BLUE),
        vex(**BLUE),
        thug("Pal", (2, 2), **BLUE),
    )
    match, _ = seated(*units, first="ready 60 attack Vex with bow; end; drive 60 | attack=19; end")
    guest = Guest(match, Seat(frozenset(["Pal"]), frozenset(["Blue"])))
    assert [each["unit"] for each in guest.state["recap"] if "shot" in str(each["text"])] == ["Foe"]


@pytest.mark.parametrize(("first", "asked"), [("", ["Vex"]), ("gm hp Vex 0; ", ["Wyn"])])
def test_a_rigs_save_is_asked_of_its_helmsman_alone_or_else_of_a_rider_who_is_up(first, asked):
    blue = jackal(at=(12, 14), **BLUE), vex(**BLUE), rider("Wyn", "Jackal", **BLUE)
    match, _ = seated(thug("Foe", (25, 14), **RED, **caster("fireball")), *blue, first=f"{first}gm hp Foe 9")
    match.own_dice = {"Vex": True, "Wyn": True}
    guests = {name: Guest(match, Seat(frozenset([name]), frozenset(["Blue"]))) for name in match.own_dice}
    match.choose(GAME_MASTER, parse_move("use fireball at 13,15", match.state)[:1])
    while match.wanted.question.key.by != "Jackal":
        match.answer(GAME_MASTER, None)
    for guest in guests.values():
        guest.listen()
    assert [name for name, guest in guests.items() if guest.state["roll"]] == asked
