"""Ready, reactions, wrestling and the dying."""

from functools import partial

import pytest

from game.rules import events
from game.rules.refusal import Reason
from game.rules.rolls.dice import Dice, Edge
from game.rules.space.grid import Size
from game.rules.turns.sides import Side
from tests.rules.table import AXE, Table, archer, caster, jackal, open_ground, pip, rider, thug, vex, weapon

sniper = partial(archer, at=(20, 14), side="Red")
hero = partial(thug, "Hero", (10, 10), death_saves=True, side="Blue")


def test_a_readied_shot_goes_off_at_the_very_square_and_the_drive_goes_on():
    table = Table(sniper(), jackal(), vex()).play("ready 20 attack Vex; end; drive 180 | attack=15 damage=8")
    assert (table["Vex"].hp, table["Jackal"].at, table["Jackal"].band) == (90, (38, 10), 3)
    assert [(each.feet, table["Archer"].reacted) for each in table.events(events.Sprang)] == [(20, True)]


def test_the_drive_stops_there_if_the_helmsman_drops():
    table = Table(sniper(), jackal(), vex(hp=5)).play(
        "ready 20 attack Vex; end; drive 180 | attack=15 damage=8"
    )
    assert table["Jackal"].at == (15, 10)


def test_the_drive_stops_there_if_the_rig_skids():
    cannon = weapon(damage="30", range=[100, 100])
    table = Table(sniper(attacks=[cannon]), jackal(), vex())
    table.play("ready 20 attack Jackal; end; drive 180 | attack=19 mishap=1 skid=3")
    assert table["Jackal"].at == (15, 10)


def test_an_interrupted_ram_still_rams_each_target_once():
    table = Table(sniper(), jackal(), vex(), thug(at=(16, 10)), thug("Lug", (25, 10)))
    table.play("ready 20 attack Vex; end; ram 150 | attack=2 save=20")
    assert [(each.target, each.feet) for each in table.events(events.Rammed)] == [("Thug", 65), ("Lug", 110)]


def test_a_readied_shot_waits_until_its_target_is_in_the_open():
    board = open_ground(("#", 10, 12, 11, 1))
    table = Table(sniper(at=(18, 13)), jackal(), vex(), board=board).play(
        "ready 60 attack Vex; end; drive 60"
    )
    assert not table.rolls("attack")
    assert table.play("drive 120").roll("attack").by == "Archer"


def test_a_gunner_fires_as_its_own_rig_passes():
    table = Table(jackal("mounted-weapon"), pip(place="mounted-weapon"), vex(), thug(at=(25, 14)))
    table.play("ready 30 fire Thug; end; drive 180 | attack=15 damage=9")
    assert (table["Thug"].hp, table.roll("attack").edge, table.state.turn.spent.action) == (
        91,
        None,
        "segment 3",
    )


def test_a_shot_that_goes_off_in_the_next_round_leaves_the_gunner_its_turn():
    table = Table(jackal("mounted-weapon"), vex(), pip(place="mounted-weapon"), thug(at=(25, 14)))
    table.play("end; ready 30 fire Thug; end; end; drive 120; end; fire Thug")
    assert len(table.rolls("attack")) == 2


def test_what_is_readied_lapses_at_the_holders_next_turn():
    table = Table(sniper(), jackal(), vex()).play("ready 20 attack Vex; end; end; end; drive 180")
    assert not table.rolls("attack")


def test_a_walk_is_interrupted_too():
    table = Table(sniper(), thug(at=(10, 14), hp=5)).play(
        "ready 30 attack Thug; end; walk 16,14 | attack=15 damage=8"
    )
    assert table["Thug"].at == (14, 14)


def test_a_readied_spell_spends_its_slot_and_needs_concentration():
    def readied():
        return Table(sniper(**caster("fireball")), jackal(), vex()).play(
            "ready 60 use fireball on Jackal; end"
        )

    assert readied()["Archer"].slots_spent == (3,)
    assert readied().play("drive 60 | damage=8 save=1")["Vex"].hp == 92
    assert readied().play("gm damage Archer 5 | concentration=1; drive 60")["Vex"].hp == 100


def test_shield_turns_a_hit_and_lasts_but_is_cast_only_when_named():
    table = Table(archer(attacks_per_action=2), thug(**caster("shield")))
    table.play("attack Thug | attack=10 react:Thug=shield; attack Thug | attack=10 react:Thug=shield")
    assert (table["Thug"].hp, table["Thug"].slots_spent, table["Thug"].ac) == (100, (1,), 17)
    assert table.play("end")["Thug"].ac == 12
    assert Table(archer(), thug(**caster("shield"))).play("attack Thug | attack=10 damage=2")["Thug"].hp == 96


def test_a_reaction_is_not_spent_twice():
    table = Table(archer(attacks_per_action=2), thug(powers=["uncanny-dodge"]))
    table.play("; ".join(["attack Thug | attack=15 damage=8 react:Thug=uncanny-dodge"] * 2))
    assert table.hits("Thug") == [5, 10]


def test_a_reroll_keeps_the_reaction_that_was_taken():
    table = Table(archer(), thug(powers=["uncanny-dodge"]))
    table.play("attack Thug | attack=15 damage=8 react:Thug=uncanny-dodge; gm reroll damage | damage=10")
    assert table["Thug"].hp == 94


def test_a_smite_is_added_after_the_hit_at_any_level():
    table = Table(thug("Pal", (14, 10), attacks=[AXE], **caster("divine-smite")), thug())
    table.play("attack Thug | attack=20 react:Pal=divine-smite level 2")
    assert (table.roll("extra").dice, table["Pal"].slots_spent, table["Pal"].reacted) == (
        Dice(6, 8),
        (2,),
        False,
    )


def test_a_rebuke_answers_a_wound():
    table = Table(archer(), thug(**caster("hellish-rebuke")))
    assert table.play("attack Thug | attack=15 damage=8 save=1 react:Thug=hellish-rebuke")["Archer"].hp == 92


@pytest.mark.parametrize(("level", "check", "hp"), [(3, 1, 100), (4, 11, 100), (4, 10, 80)])
def test_a_counterspell_needs_a_check_only_against_a_higher_slot(level, check, hp):
    table = Table(sniper(**caster("fireball")), thug(side="Blue", **caster("counterspell")))
    table.play(f"use fireball on Thug level {level} | damage=20 save=1 check={check} react:Thug=counterspell")
    assert (table["Thug"].hp, table["Archer"].slots_spent) == (hp, (level,))


def test_an_opportunity_attack_can_be_declined():
    table = Table(thug(side="Red"), thug("Guard", (16, 10), side="Blue", attacks=[AXE]))
    assert not table.play("walk 12,10 | react:Guard=none").rolls("attack")


def boarded():
    return Table(jackal("expanded-cabin"), vex(), pip(), rider("Wren", "Jackal")).play("drive 125; end")


def test_a_shove_puts_a_passenger_overboard_at_the_rigs_speed():
    table = boarded().play("shove Wren | check:Pip=15 check:Wren=2 crash=21")
    assert (table["Wren"].aboard, table["Wren"].hp, table.conditions("Wren")) == (None, 79, {"prone"})


def test_a_tie_changes_nothing_and_a_helmsman_is_only_floored():
    assert boarded().play("shove Wren | check=9")["Wren"].aboard == "Jackal"
    table = boarded().play("shove Vex | check:Pip=15 check:Vex=2")
    assert (table["Vex"].place, table.conditions("Vex")) == ("helm", {"prone"})


def test_a_shove_on_foot_pushes_five_feet_and_replaces_one_attack():
    table = Table(thug("Ax", (14, 10), attacks=[AXE], attacks_per_action=2), thug())
    table.play("shove Thug | check:Ax=15 check:Thug=2")
    assert (table["Thug"].at, table.state.turn.attacks_left) == ((16, 10), 1)


@pytest.mark.parametrize(
    "release", ["walk 12,10", "gm condition Ax stunned", "end; escape | check:Thug=15 check:Ax=2"]
)
def test_a_grapple_holds_until_it_is_broken(release):
    table = Table(thug("Ax", (14, 10)), thug()).play("grapple Thug | check:Ax=15 check:Thug=2")
    assert table.conditions("Thug") == {"grappled"}
    assert table.play(release).conditions("Thug") == set()


def test_nothing_two_sizes_larger_can_be_wrestled():
    assert (
        Table(thug("Ax", (14, 10)), thug(size=Size.HUGE)).refusal("shove Thug") is Reason.TOO_BIG_TO_WRESTLE
    )


@pytest.mark.parametrize(("skills", "edge"), [(["land-vehicles"], Edge.ADVANTAGE), ([], None)])
def test_help_counts_for_a_control_check_only_from_a_rider_who_can_drive(skills, edge):
    table = Table(jackal(), pip(proficiencies=skills), vex()).play(
        "help Vex; end; drive 120; turn left 45 | control=15"
    )
    assert table.roll("control").edge is edge
    assert table.play("end").effects("Vex") == []


def dying():
    return Table(thug(at=(11, 10), attacks=[AXE], **caster("cure-wounds", "revivify")), hero()).play(
        "gm damage Hero 100"
    )


@pytest.mark.parametrize(
    ("rolls", "conditions", "hp"),
    [
        ([10, 9, 10, 9], {"dying"}, 0),
        ([10, 10, 10], {"stable"}, 0),
        ([9, 1], {"dead"}, 0),
        ([9, 9, 20], set(), 1),
    ],
)
def test_death_saves(rolls, conditions, hp):
    table = dying().play("; end; ".join(f"end | death={each}" for each in rolls))
    assert (table.conditions("Hero") - {"down", "prone"}, table["Hero"].hp) == (conditions, hp)


def test_a_blow_from_beside_the_dying_is_two_failures_and_a_vast_one_kills():
    assert dying().play("attack Hero | attack=15")["Hero"].death_failures == 2
    assert "dead" in Table(hero(hp=5)).play("gm damage Hero 105").conditions("Hero")
    assert "dying" in Table(hero(hp=5)).play("gm damage Hero 104").conditions("Hero")


def test_healing_and_first_aid():
    healed = dying().play("gm damage Hero 1; use cure-wounds on Hero | heal=4")
    assert (healed["Hero"].hp, healed["Hero"].death_failures, healed.conditions("Hero")) == (7, 0, {"prone"})
    stable = dying().play("stabilise Hero | check=10; end")
    assert (stable.state.turn.creature, stable.rolls("death")) == ("Thug", [])
    assert "dying" in stable.play("gm damage Hero 1").conditions("Hero")


def test_only_a_revival_helps_the_dead():
    table = dying().play("gm damage Hero 100")
    assert table.refusal("use cure-wounds on Hero") is Reason.UNAFFECTED
    assert table.play("use revivify on Hero").conditions("Hero") == {"prone"}


def test_the_dying_are_down_for_goals():
    table = Table(thug(side="Red"), hero(), sides=[Side("Red"), Side("Blue")]).play("gm damage Hero 100")
    assert table.state.result.winner == "Red"


def test_a_dying_helmsman_leaves_the_helm_turn_to_whoever_takes_over():
    table = Table(thug(at=(1, 1)), jackal(), vex(death_saves=True), pip(proficiencies=["land-vehicles"]))
    table.play("gm damage Vex 100; end | death=5; end; take helm; drive 60")
    assert table["Jackal"].at == (14, 10)
