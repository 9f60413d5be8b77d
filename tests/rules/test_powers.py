"""Spells, breaths and features, and the effects that they leave."""

from dataclasses import replace
from functools import partial

import pytest

from game.files.content.powers import find_power, power_keys, read_power
from game.rules.refusal import Reason
from game.rules.rolls.dice import Dice, Edge
from game.rules.units.stats import CreatureType, DamageType, Defences, Skill
from tests.rules.table import (
    AXE,
    BOW,
    CATALOGUE,
    Table,
    apc,
    bram,
    caster,
    dee,
    jackal,
    mule,
    open_ground,
    pip,
    thug,
    vex,
    weapon,
)

BREATH = {
    "name": "Breath",
    "recharge": 5,
    "shape": "cone",
    "area": 30,
    "save": "dex",
    "dc": 15,
    "halves": True,
    "damage": "6d6",
    "type": "fire",
}
foe = partial(thug, side="Red")


def wyn(*powers, at=(10, 10), **options):
    return thug("Wyn", at, side="Blue", **caster(*powers, **options))


def oda(at=(11, 10), **options):
    return thug("Oda", at, side="Blue", **options)


@pytest.mark.parametrize("id", CATALOGUE.powers)
@pytest.mark.parametrize("level", [1, 20])
def test_every_bundled_power_is_played_and_reads_back(id, level):
    power = find_power(id, level, CATALOGUE.powers)
    assert power.is_played
    assert read_power(power_keys(power), 1) == power


def test_a_fireball_rolls_once_for_riders_and_hull_and_spends_its_slot():
    table = Table(wyn("fireball", at=(2, 10)), mule(), bram())
    table.play("use fireball at 16,11 | damage=28 save:Mule=1 save:Bram=12 mishap=20")
    assert (table["Mule"].hp, table["Bram"].hp, table["Wyn"].slots_spent) == (62, 86, (3,))
    assert table.roll("damage").dice == Dice(8, 6)


def test_a_higher_slot_adds_dice_or_darts_and_is_used_when_the_lower_are_gone():
    table = Table(wyn("fireball", "magic-missile", slots=[0, 1, 0, 1]), foe(at=(30, 10)))
    table.play("use fireball on Thug; end; end; use magic-missile on Thug")
    assert [str(each.dice) for each in table.rolls("damage")] == ["9d6", *["1d4+1"] * 4]
    assert table.play("end; end").refusal("use magic-missile on Thug") is Reason.NO_SLOT


def test_a_cantrip_grows_with_its_caster():
    assert Table(wyn("fire-bolt", level=11), foe()).play("use fire-bolt on Thug | attack=15").roll(
        "damage"
    ).dice == Dice(3, 10)


def test_each_dart_meets_the_threshold_alone_and_one_hits_kinds_together():
    table = Table(wyn("magic-missile"), jackal()).play("use magic-missile on Jackal | damage=4")
    assert table["Jackal"].hp == 60
    biter = thug(at=(14, 10), attacks=[weapon(damage="2d6", on_hit={"damage": "2d6", "type": "fire"})])
    assert Table(biter, mule()).play("attack Mule | attack=19 damage=8 extra=7")["Mule"].hp == 75


def test_rays_may_be_shared_out():
    table = Table(wyn("scorching-ray"), foe(), foe("Big Lug", (15, 12)))
    table.play("use Scorching Ray on Thug Big Lug Thug | attack=15 damage=5")
    assert (table["Thug"].hp, table["Big Lug"].hp) == (90, 95)


def test_a_helmsmans_spell_costs_a_segment():
    table = Table(jackal(), vex(**caster("healing-word")), pip(hp=10)).play(
        "use healing-word on Pip | heal=2"
    )
    assert table["Pip"].hp == 15
    assert table.play("drive 120").refusal("drive 5") is Reason.NO_SEGMENT_LEFT


@pytest.mark.parametrize("power", ["action-surge", "haste", "longstrider", "cunning-action"])
def test_no_power_adds_a_segment_or_pays_for_a_turn(power):
    table = Table(jackal(), vex(**caster(power))).play(f"use {power}")
    table.play(f"drive {180 if power == 'action-surge' else 120}")
    assert table.refusal("drive 5") and table.refusal("turn left 45")


def test_a_surge_buys_a_second_attack_action():
    table = Table(thug("Ax", (14, 10), attacks=[AXE], attacks_per_action=2, powers=["action-surge"]), thug())
    table.play("attack Thug; use action-surge; attack Thug; attack Thug; attack Thug")
    assert table.refusal("attack Thug") is Reason.ACTION_SPENT


def test_cunning_action_pays_for_a_dash_with_the_bonus_action():
    table = Table(thug("Rogue", (2, 10), attacks=[AXE], powers=["cunning-action"]), thug())
    table.play("dash; walk 14,10; attack Thug")
    assert table.refusal("dash") is Reason.ACTION_SPENT


def test_a_bonus_action_spell_leaves_room_only_for_a_cantrip():
    table = Table(wyn("healing-word", "fire-bolt", "magic-missile"), foe()).play("use healing-word")
    assert table.refusal("use magic-missile on Thug") is Reason.SPELL_ALREADY_CAST
    assert table.refusal("use fire-bolt on Thug") is None


def test_guidance_steadies_a_turn_and_is_kept_until_it_is_needed():
    def turned(power, dice):
        table = Table(jackal(), pip(**caster(power)), vex())
        return table.play(f"use {power} on Vex; end; drive 120; turn right 90 | {dice}")

    needed, spare, blessed = (
        turned("guidance", "control=6 bonus=1"),
        turned("guidance", "control=7"),
        turned("bless", "control=6 bonus=4"),
    )
    assert (needed.conditions("Jackal"), needed.effects("Vex"), needed["Pip"].concentration) == (
        set(),
        [],
        None,
    )
    assert spare.effects("Vex") == ["guidance"]
    assert blessed.conditions("Jackal") == {"wobbling"}


@pytest.mark.parametrize(
    "ending",
    [
        "gm damage Wyn 30 | concentration=14",
        "gm hp Wyn 0",
        "gm condition Wyn stunned",
        "gm remove Wyn",
        "end; end | save=1; end; use blur",
    ],
)
def test_an_effect_ends_with_its_casters_concentration(ending):
    table = Table(wyn("hold-person", "blur"), foe(), oda()).play("use hold-person on Thug | save=1")
    assert "paralyzed" in table.conditions("Thug")
    table.play(ending)
    assert (table.effects("Thug"), table.conditions("Thug")) == ([], set())


def test_undo_brings_an_effect_back_and_takes_it_away():
    table = Table(wyn("bless"), oda()).play("use bless on Oda; gm damage Wyn 30 | concentration=1")
    assert table.roll("concentration").dc == 15
    assert table.game.undo() and table.effects("Oda") == ["bless"]
    assert table.game.undo() and (table.effects("Oda"), table["Wyn"].slots_spent) == ([], ())


def test_a_save_at_the_end_of_a_turn_shakes_an_effect_off():
    table = Table(wyn("hold-person"), foe()).play("use hold-person on Thug | save=1; end; end | save=12")
    assert table.effects("Thug") == ["hold-person"]
    assert table.play("end; end | save=13").conditions("Thug") == set()


def test_a_condition_stays_while_anything_else_imposes_it():
    table = Table(wyn("blindness-deafness"), foe(conditions=["blinded"]))
    table.play("use blindness-deafness on Thug | save=1; end; end | save=20")
    assert (table.effects("Thug"), table.conditions("Thug")) == ([], {"blinded"})


def test_lifting_a_condition_ends_the_effect_that_brought_it():
    table = Table(wyn("hold-person"), foe()).play(
        "use hold-person on Thug | save=1; gm condition Thug paralyzed off"
    )
    assert (table.effects("Thug"), table["Wyn"].concentration) == ([], None)


@pytest.mark.parametrize(
    ("power", "turns"),
    [("ray-of-frost", 3), ("shocking-grasp", 2), ("guiding-bolt", 4), ("vicious-mockery", 3)],
)
def test_an_effect_lasts_for_so_many_ends_of_turn(power, turns):
    table = Table(wyn(power), oda(at=(1, 1)), foe(at=(11, 10))).play(
        f"use {power} on Thug | attack=19 save=1"
    )
    for _ in range(turns):
        assert table.effects("Thug") == [power]
        table.play("end")
    assert table.effects("Thug") == []


def test_a_minute_is_ten_rounds_even_if_the_caster_is_down():
    table = Table(wyn({"like": "longstrider", "effect": {"rounds": 10}}), oda()).play(
        "use longstrider on Oda; gm hp Wyn 0"
    )
    while table.effects("Oda"):
        table.play("end")
    assert table.state.round == 11


def test_two_of_one_effect_do_not_add_up():
    table = Table(wyn("shield-of-faith"), oda(**caster("shield-of-faith")))
    assert table.play("use shield-of-faith on Oda; end; use shield-of-faith")["Oda"].ac == 14


def test_the_game_master_puts_an_effect_on_a_rig_and_takes_it_off():
    table = Table(jackal(), vex()).play("gm effect Jackal Oiled for 2 ac -2 check disadvantage")
    assert table["Jackal"].ac == table["Jackal"].design.ac - 2
    assert table.play("gm damage Jackal 30").roll("mishap").edge is Edge.DISADVANTAGE
    assert table.play("gm effect Jackal oiled off").effects("Jackal") == []


def test_an_effect_on_a_rig_counts_for_its_control_checks_and_not_for_its_riders_own():
    table = Table(jackal(), vex()).play("gm effect Jackal Oiled check disadvantage -2; drive 65")
    assert table.play("gm check Vex dex 10").roll("check").edge is None
    roll = table.play("turn right 90 | control=20").roll("control")
    assert (roll.edge, roll.dice.bonus) == (Edge.DISADVANTAGE, 3)


def test_an_effect_on_a_vehicle_counts_once_for_its_handling_checks():
    plain = Table(apc(), dee()).play("gm handling Carrier 5").roll("check").dice.bonus
    table = Table(apc(), dee()).play("gm effect Carrier Tuned check +2; gm handling Carrier 5")
    assert table.roll("check").dice.bonus == plain + 2


@pytest.mark.parametrize(("move", "edge"), [("fire Thug", Edge.ADVANTAGE), ("attack Thug", None)])
def test_an_effect_on_a_rig_counts_for_its_stations_and_not_for_its_riders_weapons(move, edge):
    table = Table(jackal("mounted-weapon"), pip(place="mounted-weapon", attacks=(BOW,)), thug())
    assert table.play(f"gm effect Jackal Sights attack advantage; {move}").roll("attack").edge is edge


def test_an_effect_on_a_rig_adds_its_damage_to_its_stations():
    table = Table(jackal("mounted-weapon"), pip(place="mounted-weapon"), thug())
    table.play("gm effect Jackal divine-favor; fire Thug | attack=15 damage=9 extra=3")
    assert table["Thug"].hp == 88


@pytest.mark.parametrize("bearers", [["Jackal"], ["Jackal", "Vex"]])
def test_a_die_for_one_roll_is_added_once_and_the_helmsmans_is_spent_before_the_rigs(bearers):
    table = Table(jackal(), vex()).play("; ".join(f"gm effect {each} guidance" for each in bearers))
    table.play("drive 65; turn right 90 | control=2 bonus=1")
    assert len(table.rolls("bonus")) == 1
    assert [each for each in bearers if table.effects(each)] == bearers[:-1]


def test_temporary_hit_points_go_first_and_do_not_add_up():
    table = Table(wyn("false-life")).play("gm temp Wyn 7; use false-life | heal=1")
    assert table["Wyn"].temp_hp == 7
    assert table.play("gm damage Wyn 1d8+2d6+3 | damage=10")["Wyn"].hp == 94


@pytest.mark.parametrize(
    ("others", "sneaks"), [([], False), ([oda(at=(16, 10))], True), ([oda(at=(16, 10), hp=0)], False)]
)
def test_a_sneak_attack_needs_an_ally_beside_the_target_and_comes_once_a_turn(others, sneaks):
    rogue = wyn("sneak-attack", level=5, attacks=[BOW], attacks_per_action=2)
    table = Table(rogue, foe(), *others).play("attack Thug | attack=15; attack Thug | attack=15")
    assert [each.dice for each in table.rolls("extra")] == [Dice(3, 6)] * sneaks


def test_a_critical_hit_doubles_the_extra_dice():
    table = Table(wyn("sneak-attack", attacks=[BOW]), foe(conditions=["blinded"])).play(
        "attack Thug | attack=20"
    )
    assert table.roll("extra").dice == Dice(2, 6)


def test_rage_adds_to_blows_halves_wounds_and_bars_spells():
    table = Table(wyn("rage", "fire-bolt", at=(14, 10), attacks=[AXE]), foe())
    table.play("use rage; gm damage Wyn 11 slashing")
    assert table.refusal("use fire-bolt on Thug") is Reason.NO_SPELLS
    assert (table.play("attack Thug | attack=15 damage=4")["Thug"].hp, table["Wyn"].hp) == (94, 95)


def test_pack_tactics_gives_advantage():
    table = Table(wyn("pack-tactics", at=(14, 10), attacks=[AXE]), foe(), oda(at=(16, 10)))
    assert table.play("attack Thug").roll("attack").edge is Edge.ADVANTAGE


def test_a_nonmagical_defence_holds_against_plain_weapons_alone():
    wolf = foe(
        defences=Defences(nonmagical_immunities=frozenset([DamageType.PIERCING, DamageType.BLUDGEONING]))
    )

    def left(*units, move):
        return Table(*units, wolf).play(move)["Thug"].hp

    shot = "attack Thug | attack=15 damage=8 extra=3"
    assert left(wyn("sneak-attack", attacks=[BOW]), oda(at=(16, 10)), move=shot) == 100
    assert left(wyn(attacks=[replace(BOW, magical=True)]), move=shot) == 90
    assert left(jackal(), vex(), move="ram 80 | ram=21 save=1") == 79


def test_a_breath_is_a_cone_that_waits_for_its_recharge():
    table = Table(wyn(BREATH), foe(), foe("Aside", (12, 14))).play(
        "use breath at 11,10 towards 20,10 | damage=20 save=1"
    )
    assert (table["Thug"].hp, table["Aside"].hp, table["Wyn"].hp) == (80, 100, 100)
    assert table.play("end; end; end | recharge=4").refusal("use breath on Thug") is Reason.NOT_RECHARGED
    assert table.play("end; end; end | recharge=5").refusal("use breath on Thug") is None


def test_multiattack_is_the_stated_mix():
    attacks = [weapon(), weapon(name="claw"), weapon(name="tail")]
    beast = thug(
        "Beast", (14, 10), attacks=attacks, multiattack=((("bite",), ("claw", "bite")), (("tail",),))
    )
    assert (
        Table(beast, thug()).play("attack Thug with claw").refusal("attack Thug with claw")
        is Reason.NOT_IN_MULTIATTACK
    )
    assert (
        Table(beast, thug()).play("attack Thug with tail").refusal("attack Thug with bite")
        is Reason.ACTION_SPENT
    )
    assert (
        Table(beast, thug()).play("attack Thug with bite; attack Thug with bite").state.turn.attacks_left == 0
    )


def test_a_hit_may_call_for_a_save_and_a_hull_is_never_floored_by_it():
    biter = thug("Wolf", (14, 10), attacks=[weapon(on_hit={"save": "str", "dc": 11, "prone": True})])
    assert Table(biter, thug()).play("attack Thug | attack=19 save=10").conditions("Thug") == {"prone"}
    assert Table(biter, mule()).play("attack Mule | attack=19").rolls("save") == []


def test_a_power_passes_over_the_kinds_that_it_cannot_touch():
    table = Table(wyn("hold-person"), foe(creature_type=CreatureType.DRAGON), jackal())
    assert table.refusal("use hold-person on Thug") is Reason.UNAFFECTED
    assert table.refusal("use hold-person on Jackal") is Reason.NOT_FOR_HULLS


def test_a_wave_throws_a_passenger_off_but_not_the_driver():
    table = Table(wyn("thunderwave", at=(4, 10)), jackal(), vex(), pip()).play(
        "use thunderwave on Jackal | save=1 damage=4"
    )
    assert (table["Pip"].aboard, table["Vex"].aboard) == (None, "Jackal")


def test_a_teleport_goes_to_a_square_or_aboard():
    assert Table(wyn("misty-step")).play("use misty-step at 16,10")["Wyn"].at == (16, 10)
    assert Table(wyn("misty-step"), mule()).play("use misty-step on Mule")["Wyn"].aboard == "Mule"


def test_nothing_is_cast_out_through_a_vehicles_hull():
    table = Table(apc(), dee(**caster("fire-bolt", "fireball")), foe())
    assert {table.refusal("use fire-bolt on Thug"), table.refusal("use fireball at 20,10")} == {
        Reason.SEALED_IN
    }


def test_what_the_vocabulary_cannot_say_only_spends_its_cost():
    table = Table(wyn({"name": "Wall of Wasps", "level": 2, "concentration": True, "text": "It buzzes."}))
    table.play("use wall-of-wasps")
    assert (table["Wyn"].slots_spent, table["Wyn"].concentration, table.refusal("dodge")) == (
        (2,),
        "Wall of Wasps",
        Reason.ACTION_SPENT,
    )


def test_a_short_rest_brings_back_less_than_a_long_one():
    table = Table(wyn("second-wind", "rage", "false-life", slots=[2], pact_slots=(1,), hp=10))
    table.play("use false-life; end; use false-life; end; use second-wind; end; use rage; gm rest short")
    assert (table["Wyn"].slots_spent, table["Wyn"].uses_spent, table.effects("Wyn")) == ((1,), ("rage",), [])
    table.play("gm rest long")
    assert (table["Wyn"].slots_spent, table["Wyn"].uses_spent, table["Wyn"].hp) == ((), (), 100)


def test_a_skill_has_its_own_bonus():
    table = Table(thug(skills=((Skill.STEALTH, 7),), dex=14)).play(
        "gm check Thug stealth 10; gm check Thug acrobatics 10"
    )
    assert [each.dice.bonus for each in table.rolls("check")] == [7, 2]


CLIFFS = open_ground(("#", 14, 0, 3, 30), ("v", 20, 0, 10, 30))
eagle = partial(thug, "Eagle", fly=80, speed=10, side="Red")


def test_a_flier_crosses_anything_unless_there_is_a_roof():
    assert Table(eagle((10, 10)), board=CLIFFS).play("walk 26,10")["Eagle"].at == (26, 10)
    roofed = Table(eagle((10, 10)), board=replace(CLIFFS, roofed=True))
    assert roofed.refusal("walk 26,10") is Reason.NO_WAY_THERE


def test_terrain_gives_no_cover_to_or_from_a_flier():
    assert Table(wyn(attacks=[BOW]), eagle((18, 10)), board=CLIFFS).refusal("attack Eagle") is None
    assert (
        Table(wyn(attacks=[BOW]), foe(at=(18, 10)), board=CLIFFS).refusal("attack Thug") is Reason.TOTAL_COVER
    )
    table = Table(wyn("fireball"), eagle((15, 10)), board=CLIFFS).play(
        "use fireball at 13,10 | damage=20 save=1"
    )
    assert table["Eagle"].hp == 80


@pytest.mark.parametrize(
    "fall", ["gm condition Eagle prone", "gm condition Eagle restrained", "gm condition Eagle stunned"]
)
def test_a_flier_that_is_knocked_from_the_air_lands_on_the_nearest_ground(fall):
    table = Table(eagle((21, 10)), board=CLIFFS).play(f"{fall} | crash=9")
    assert (table["Eagle"].at, table["Eagle"].hp, table["Eagle"].is_prone) == ((19, 10), 91, True)


def test_a_machine_passes_under_a_flier_and_moves_it_aside_unhurt():
    table = Table(jackal("spikes"), vex(), eagle((15, 10))).play("drive 60; end; end")
    assert table["Eagle"].hp == 100 and not table["Eagle"].box.overlaps(table["Jackal"].box)


def test_a_swimmer_treats_water_as_clear():
    lake = open_ground(("~", 11, 0, 20, 30))
    assert Table(thug(at=(10, 10), swim=30), board=lake).refusal("walk 16,10") is None
    assert Table(thug(at=(10, 10)), board=lake).refusal("walk 16,10") is Reason.NO_WAY_THERE
