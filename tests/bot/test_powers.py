"""The computer with powers, effects, Ready, Shove and flight."""

from dataclasses import replace

import pytest

from game.bot import decide, racing_line, react
from game.bot.worth.outlines import outline
from game.bot.worth.prices import forces_of
from game.rules.commands import (
    Attack,
    Drive,
    End,
    Escape,
    Ram,
    Ready,
    Shove,
    Stabilise,
    Take,
    UsePower,
    Walk,
)
from game.rules.events import Reacted, Sprang
from game.rules.powers.vocabulary import Provocation, ReactionCall
from game.rules.rolls.dice import Reaction
from game.rules.units.unit import Band
from tests.bot.scenes import HUNT, RACE, ROAD, archer, blue, bram, kinds, pip, red, rounds, scene, turn, vex
from tests.rules.table import AXE, BOW, CATALOGUE, jackal, mule, open_ground, rider

DRAKE = CATALOGUE.creatures["ash-drake"].stats


def knows(*powers, slots=(4, 3, 2)):
    """Stat block keys. A bundled power loses its name and id, so that neither can be what is chosen by."""
    tables = ({"like": each} if isinstance(each, str) else each for each in powers)
    renamed = [each | {"id": f"p{number}", "name": f"P{number}"} for number, each in enumerate(tables)]
    return {"powers": renamed, "slots": slots, "spell_modifier": 4, "level": 5}


def drake(at, **changes):
    return replace(red(at=at), stats=replace(DRAKE, **changes), hp=DRAKE.hp)


def used(commands):
    return [each for each in commands if isinstance(each, UsePower)]


def thugs(*squares, hp=30):
    return [replace(blue(at=at, hp=hp), name=f"Blue {number}") for number, at in enumerate(squares)]


def test_of_two_who_are_as_hurt_it_heals_the_driver():
    crew = pip(**knows("cure-wounds")), rider("Mo", "Jackal", side="Red", hp=20), vex(hp=20)
    game = scene(jackal(design="hauler", side="Red"), *crew, blue(at=(50, 25)), sides=RACE, board=ROAD)
    assert [each.targets for each in used(turn(game))] == [("Vex",)]


def test_it_heals_nobody_who_is_barely_scratched():
    game = scene(red(at=(5, 5), hp=90, **knows("healing-word")), blue(at=(6, 5)))
    assert not used(turn(game))


def test_it_brings_the_dying_round_with_a_bonus_action_and_then_casts_only_a_cantrip():
    healer = red(at=(5, 5), **knows("healing-word", "sacred-flame", "guiding-bolt"))
    friend = replace(red(at=(5, 12), hp=0, death_saves=True, attacks=[BOW]), name="Mo")
    game = scene(healer, blue(at=(15, 5)), friend)
    assert [each.power for each in used(turn(game))] == ["p0", "p1"]
    assert game["Mo"].hp


@pytest.mark.parametrize(("keys", "aid"), [(knows("cure-wounds"), UsePower), ({}, Stabilise)])
def test_it_tends_the_dying_with_what_it_has(keys, aid):
    friend = replace(red(at=(5, 9 if keys else 6), hp=0, death_saves=True), name="Mo")
    assert aid in kinds(turn(scene(red(at=(5, 5), **keys), blue(at=(55, 25)), friend)))


def test_it_keeps_its_high_slot_for_a_crowd():
    wizard = red(at=(5, 10), **knows("fire-bolt", "fireball"))
    assert used(turn(scene(wizard, *thugs((25, 10), hp=100))))[0].power == "p0"
    game = scene(wizard, *thugs((25, 10), (27, 13), (29, 9)))
    assert used(turn(game))[0].power == "p1"
    assert all(game.hits(f"Blue {number}") for number in range(3))


@pytest.mark.parametrize("hp", [0, 30])
def test_an_area_is_laid_to_spare_a_friend_who_is_up_or_dying(hp):
    friend = replace(red(at=(24, 10), hp=hp, death_saves=True), name="Mo")
    game = scene(red(at=(5, 10), **knows("fireball")), *thugs((25, 10), (26, 11), (26, 9)), friend)
    game.play(decide(game.state).command)
    assert all(game.hits(f"Blue {number}") for number in range(3)) and not game.hits("Mo")


def test_darts_are_not_wasted_on_one_who_needs_only_one():
    game = scene(
        red(at=(5, 10), **knows("magic-missile", slots=(1,))), *thugs((20, 5), (20, 15), (22, 9), hp=2)
    )
    assert sorted(used(turn(game))[0].targets) == ["Blue 0", "Blue 1", "Blue 2"]


def test_a_flier_crosses_a_wall_and_a_chasm_to_breathe_on_a_crowd():
    board = open_ground(("#", 12, 0, 2, 30), ("v", 14, 0, 3, 30))
    game = scene(drake((3, 10)), *thugs((24, 10), (25, 11), (25, 9)), board=board)
    assert kinds(turn(game))[:2] == [Walk, UsePower]
    assert all(game.hits(f"Blue {number}") for number in range(3))


def test_it_closes_until_its_whole_multiattack_reaches_and_makes_just_that_mix():
    commands = turn(scene(drake((3, 10), powers=()), blue(at=(15, 10))))
    assert sorted(each.weapon for each in commands if isinstance(each, Attack)) == ["bite", "talons"]


def test_a_flier_heads_a_runner_off():
    game = scene(drake((20, 0), fly=40), mule(at=(2, 25), side="Blue"), bram(), sides=HUNT, board=ROAD)
    turn(game)
    assert game["Red"].at[0] > 20 and game["Red"].at[1] > 10


def test_a_machine_drives_under_a_flier_and_never_rams_it():
    board = open_ground(("#", 0, 0, 60, 10), ("#", 0, 12, 60, 18), zones=ROAD.zones)
    game = scene(jackal("ram-plate", side="Red"), vex(), blue(at=(12, 10), fly=30), sides=RACE, board=board)
    commands = turn(game)
    assert Ram not in kinds(commands) and game["Jackal"].at[0] > 30


@pytest.mark.parametrize("is_stock", [False, True])
def test_it_readies_for_a_rig_that_will_pass(is_stock):
    sling = replace(BOW, range=(30, 30))
    crews = red(at=(22, 14), attacks=[sling], speed=0), bram()
    units = [replace(each, is_stock=is_stock) for each in crews]
    game = scene(mule(at=(2, 10), side="Blue"), *units, sides=HUNT, board=ROAD)
    assert kinds(turn(game)) == [Ready]
    turn(game)
    assert len(game.events(Sprang)) == 1


def test_it_holds_a_long_shot_for_a_short_one_but_takes_a_good_one_now():
    sling = replace(BOW, range=(30, 200))
    for x, kind in ((22, Ready), (6, Attack)):
        shooter = red(at=(x, 14), attacks=[sling], speed=0)
        game = scene(mule(at=(2, 10), side="Blue"), shooter, bram(ac=16), sides=HUNT, board=ROAD)
        assert kinds(turn(game)) == [kind]


def test_a_runner_keeps_all_its_segments_and_still_has_a_further_action():
    helmsman = vex(
        hp=20, attacks=[BOW], **knows("second-wind", "action-surge", "fireball", "shield-of-faith")
    )
    game = scene(
        jackal(side="Red"), helmsman, archer(at=(40, 20), hp=20), sides=RACE, board=ROAD, round_limit=2
    )
    commands = turn(game)
    assert game["Jackal"].band is Band.FULL_TILT and commands[0] == Drive(180)
    assert used(commands)[0].power == "p1" and len(commands) == 3


def test_it_buffs_its_side_for_a_fight_and_then_keeps_its_concentration():
    friends = [
        replace(red(at=(5, y), attacks=[BOW], attacks_per_action=2), name=f"Mo {y}") for y in (8, 9, 11)
    ]
    cleric = red(at=(5, 10), **knows("bless", "shield-of-faith", "sacred-flame"))
    game = scene(cleric, archer(at=(17, 10)), *friends)
    assert sorted(used(turn(game))[-1].targets) == ["Mo 11", "Mo 8", "Mo 9"]
    for _ in range(4):
        game.play(End())
    assert [each.power for each in used(turn(game))] == ["p2"]


def test_an_effect_on_a_helmsman_solves_no_new_racing_line(monkeypatch):
    game = scene(jackal(side="Red"), vex(), blue(at=(50, 25)), sides=RACE, board=ROAD)
    decide(game.state)
    monkeypatch.delattr(racing_line, "solve")
    assert turn(game.play("gm effect Vex Steady for 3 check advantage"))


def test_it_rages_only_when_it_can_come_to_blows():
    near, far = (scene(red(at=(5, 5), **knows("rage")), blue(at=(x, 5))) for x in (9, 55))
    assert kinds(turn(near)) == [UsePower, Walk, Attack] and not used(turn(far))


@pytest.mark.parametrize(("feet", "kind"), [(120, Shove), (5, Attack)])
def test_it_shoves_a_boarder_off_only_at_speed(feet, kind):
    boarder = rider("Blue", "Jackal", side="Blue", attacks=[AXE])
    game = scene(jackal(design="hauler", side="Red"), vex(), pip(str=16, attacks=[AXE]), boarder)
    assert kinds(turn(game.play(f"drive {feet}; end")))[0] is kind


def test_it_struggles_out_of_a_hold_that_keeps_it_from_the_fight():
    net = {
        "name": "Net",
        "range": 60,
        "helps": False,
        "effect": {"conditions": "restrained", "escape_dc": 10},
    }
    game = scene(blue(at=(15, 5), **knows(net)), red(at=(5, 5))).play("use p0 on Red; end")
    assert kinds(turn(game))[0] is Escape


def test_it_takes_the_helm_from_one_who_is_paralyzed():
    spare = pip(proficiencies=["land-vehicles"])
    game = scene(jackal(side="Red"), spare, vex(conditions=["paralyzed"]), blue(), sides=RACE, board=ROAD)
    assert turn(game)[0] == Take("helm")


def test_one_who_is_left_behind_teleports_back_aboard():
    walker = red(at=(2, 16), **knows("misty-step"))
    game = scene(jackal(side="Red"), walker, vex(), blue(at=(50, 25)), sides=RACE, board=ROAD)
    turn(game)
    assert game["Red"].aboard == "Jackal"


def test_a_power_that_costs_nothing_does_not_make_a_turn_endless():
    free = [
        {"name": "Sting", "cost": "free", "range": 60, "damage": "1", "type": "fire"},
        {"name": "Mend", "cost": "free", "heal": "1"},
        {"name": "Again", "cost": "free", "grants": "action"},
        "reckless-attack",
    ]
    game = scene(red(at=(5, 5), hp=10, **knows(*free)), blue(at=(6, 5)))
    assert len(rounds(game, 1)) <= 2


def answer(powers, provocation, levels, hp=30, **call):
    game = scene(red(at=(5, 5), hp=hp, **knows(*powers)), blue(at=(6, 5), hp=hp))
    options = tuple(Reaction(f"p{number}", level) for number, each in enumerate(levels) for level in each)
    return react(game.state, ReactionCall("Red", provocation, "Blue", options, **call))


def test_it_raises_its_armor_only_if_that_turns_the_hit_and_otherwise_softens_it():
    both = ("shield", "uncanny-dodge"), Provocation.IS_HIT, ([1], [None])
    assert answer(*both, margin=4, amount=12) == Reaction("p0", 1)
    assert answer(*both, margin=5, amount=12) == answer(*both, margin=None, amount=12) == Reaction("p1")
    assert answer(["shield"], Provocation.IS_HIT, [[1]], margin=5, amount=12) is None


def test_it_counters_a_great_spell_with_a_slot_that_is_sure_and_lets_a_small_one_go():
    counter = ["counterspell"], Provocation.SPELL, [[3, 4, 5]]
    assert answer(*counter, amount=4) == Reaction("p0", 4)
    assert answer(*counter, amount=0) is answer(*counter, amount=1) is None


def test_it_adds_to_a_hit_only_if_the_hit_needs_it():
    smite = ["divine-smite"], Provocation.HITS, [[1, 2]]
    assert answer(*smite, margin=0, amount=8) == Reaction("p0", 1)
    assert answer(*smite, hp=2, margin=0, amount=8) is None


def test_it_answers_an_enemy_who_hurts_it():
    game = scene(
        blue(at=(6, 5), hp=30, attacks=[replace(AXE, bonus=30)]), red(at=(5, 5), **knows("hellish-rebuke"))
    )
    game.game.play(Attack("Red"), reactor=react)
    assert game.events(Reacted) and game.hits("Blue")


def test_powers_raise_a_price_and_what_is_spent_changes_no_outline():
    game = scene(red(at=(5, 5), **knows("fireball", "bless")), blue(at=(50, 5)))
    prices = forces_of(game.state).prices
    assert prices["Red"].whole > 2 * prices["Blue"].whole
    early = outline(game.play("use p1")["Red"])
    assert outline(game.play("end; end; use p1; gm temp Red 5")["Red"]) is early
