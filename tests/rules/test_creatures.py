"""The 5e basics."""

from dataclasses import replace

import pytest

from game.rules import referee
from game.rules.commands import GmCondition
from game.rules.refusal import Reason
from game.rules.rolls.dice import Cup, Dice, Roll
from game.rules.space.grid import Size
from game.rules.units.stats import Ability, Condition
from tests.rules.table import AXE, BOW, Table, apc, archer, dee, drawn, jackal, pip, thug, vex


def duel(*, walker=None, guard=None):
    """Thug acts first, beside an enemy with an axe."""
    return Table(
        thug(side="Red", **walker or {}),
        thug("Guard", at=(16, 10), **{"side": "Blue", "attacks": [AXE]} | (guard or {})),
    )


def test_initiative_is_a_dex_check_unless_it_is_given():
    table = Table(thug(initiative=None, dex=16), archer(initiative=30))
    assert (table.state.order, table["Thug"].initiative) == (
        ("Archer", "Thug"),
        table.roll("initiative").natural + 3,
    )


def test_initiative_ties_go_to_dex_and_then_to_a_roll_off():
    table = Table(thug(initiative=9), archer(initiative=9), thug("Quick", at=(0, 0), initiative=9, dex=11))
    last = {roll.by: roll.natural for roll in table.rolls("initiative")}
    assert table.state.order == ("Quick", *sorted(["Thug", "Archer"], key=last.get, reverse=True))


def test_a_tie_that_typed_dice_cannot_break_keeps_the_listed_order():
    start = Table(thug(initiative=None), archer(initiative=None)).game.start
    assert referee.begin(start, Cup(0, table={(Roll.INITIATIVE, None): 7}))[0].order == ("Thug", "Archer")


def test_a_creature_walks_its_speed_in_parts_and_dash_doubles_it():
    table = Table(thug()).play("walk 19,14; walk 21,14")
    assert table.refusal("walk 22,14") is Reason.NO_WAY_THERE
    assert table.play("dash; walk 27,14").refusal("walk 28,14") is Reason.NO_WAY_THERE


def test_a_walk_takes_the_cheapest_way():
    board = drawn("""
        .mmm.
        .....
    """)
    assert Table(thug(at=(0, 0)), board=board).play("walk 4,0").state.turn.walked == 20


@pytest.mark.parametrize(
    ("other", "cost"),
    [
        ({"side": "Red"}, 15),
        ({}, 15),
        ({"side": "Blue"}, None),
        ({"side": "Blue", "size": Size.TINY}, 15),
        ({"side": "Blue", "hp": 0}, 10),
    ],
    ids=["friend", "no side", "enemy", "tiny enemy", "downed enemy"],
)
def test_who_can_be_walked_through(other, cost):
    table = Table(thug(at=(0, 0), side="Red"), thug("Other", at=(1, 0), **other), board=drawn("..."))
    assert (table.refusal("walk 1,0") is None) == (cost == 10)
    assert (None if table.refusal("walk 2,0") else table.play("walk 2,0").state.turn.walked) == cost


def test_the_prone_crawl_at_double_cost_or_stand_for_half_their_speed():
    table = Table(thug(conditions=["prone"])).play("walk 16,10; stand")
    assert (table.state.turn.walked, table.conditions("Thug")) == (25, set())
    assert table.refusal("stand") is Reason.NOT_PRONE


@pytest.mark.parametrize(("attack", "ac", "hp"), [(7, 12, 100), (8, 12, 93), (1, 2, 100), (20, 40, 93)])
def test_an_attack_hits_at_the_ac_and_always_on_20_but_never_on_1(attack, ac, hp):
    assert Table(archer(), thug(ac=ac)).play(f"attack Thug | attack={attack} damage=5")["Thug"].hp == hp


def test_a_critical_hit_doubles_the_dice_and_not_the_bonus():
    assert str(Table(archer(), thug()).play("attack Thug | attack=20").roll("damage").dice) == "4d8+2"


def test_damage_is_never_negative():
    table = Table(archer(attacks=[replace(BOW, damage=Dice(1, 4, -3))]), thug())
    assert table.play("attack Thug | attack=19 damage=1")["Thug"].hp == 100


def test_an_attack_uses_the_first_weapon_that_reaches_unless_told():
    table = Table(archer(attacks=[AXE, BOW]), thug())
    assert table.refusal("attack Thug with axe") is Reason.OUT_OF_RANGE
    assert table.play("attack Thug").roll("attack").dice.bonus == BOW.bonus
    assert table.play("end").refusal("attack Archer") is Reason.NO_ATTACK


def test_an_action_gives_as_many_attacks_as_the_creature_has():
    table = Table(archer(attacks_per_action=2), thug()).play("attack Thug; walk 10,19; attack Thug")
    assert table.refusal("attack Thug") is Reason.ACTION_SPENT


@pytest.mark.parametrize(
    ("attacker", "target", "edge"),
    [
        ({}, {"at": (26, 20)}, None),
        ({}, {"at": (27, 20)}, "disadvantage"),
        ({"conditions": ["prone"]}, {}, "disadvantage"),
        ({"conditions": ["blinded"]}, {}, "disadvantage"),
        ({"conditions": ["poisoned"]}, {}, "disadvantage"),
        ({}, {"conditions": ["blinded"]}, "advantage"),
        ({}, {"conditions": ["stunned"]}, "advantage"),
        ({}, {"conditions": ["prone"]}, "disadvantage"),
        ({}, {"conditions": ["prone"], "at": (11, 20)}, "advantage"),
        ({"side": "Red"}, {"side": "Blue", "at": (11, 20)}, "disadvantage"),
        ({"side": "Red"}, {"at": (11, 20)}, None),
        ({"conditions": ["prone", "blinded"]}, {"conditions": ["blinded"]}, None),
    ],
)
def test_what_gives_a_shot_advantage_or_disadvantage(attacker, target, edge):
    roll = Table(archer(**attacker), thug(**target)).play("attack Thug").roll("attack")
    assert (roll.edge, len(roll.faces)) == (edge, 2 if edge else 1)
    assert roll.natural == (min if edge == "disadvantage" else max)(roll.faces)


def test_dodge_lasts_until_the_creatures_next_turn():
    table = Table(thug(), archer(), jackal(), vex())
    table.play("dodge; end; attack Thug; end; ram 80 | save=20; end; end; attack Thug")
    assert [roll.edge for roll in table.rolls("attack")] == ["disadvantage", None]
    assert table.roll("save").edge == "advantage"


def test_the_helpless_gain_nothing_from_dodge():
    table = Table(thug(), archer()).play("dodge; end").play(GmCondition("Thug", Condition.STUNNED))
    assert table.play("attack Thug").roll("attack").edge == "advantage"


def test_a_proficient_save_adds_the_proficiency_bonus():
    table = Table(jackal(), vex(), thug(saves=frozenset({Ability.DEX}))).play("ram 80")
    assert table.roll("save").dice.bonus == 2


def test_leaving_an_enemys_reach_provokes_one_attack_a_round():
    table = duel()
    assert not table.play("walk 15,11").rolls()
    assert [roll.by for roll in table.play("walk 14,11; walk 15,11; walk 14,11").rolls("attack")] == ["Guard"]
    assert len(table.play("end; end; walk 15,11; walk 14,11").rolls("attack")) == 2


def test_a_walker_downed_by_an_opportunity_attack_stops_there_and_can_only_end():
    table = duel(walker={"hp": 1}).play("walk 10,10 | attack=19")
    assert (table["Thug"].at, table.refusal("dash"), table.refusal("end")) == ((15, 10), Reason.DOWN, None)


def test_disengage_provokes_nothing():
    assert not duel().play("disengage; walk 10,10").rolls()


@pytest.mark.parametrize(
    "guard", [{"side": None}, {"attacks": [BOW]}, {"conditions": ["blinded"]}, {"hp": 0}]
)
def test_only_an_able_enemy_with_a_melee_weapon_strikes(guard):
    assert not duel(guard=guard).play("walk 10,10").rolls()


def test_riders_neither_make_nor_provoke_opportunity_attacks():
    units = jackal(), vex(side="Blue", attacks=[AXE]), thug(at=(2, 9), side="Red", attacks=[AXE])
    assert not Table(*units).play("drive 60").rolls()
    assert not Table(*units).play("end; walk 2,5").rolls()


def test_the_downed_take_no_turns_make_no_saves_and_are_no_target():
    table = Table(archer(), jackal(hp=10), pip(hp=0))
    assert table.refusal("attack Pip") is Reason.NOT_A_TARGET
    assert (table.play("gm damage Jackal 10; end").state.round, table.rolls()) == (2, [])


def test_the_game_masters_conditions_can_take_a_turn_and_give_it_back():
    table = Table(thug()).play(GmCondition("Thug", Condition.PARALYZED))
    assert table.refusal("dash") is Reason.HELPLESS
    assert table.refusal(GmCondition("Thug", Condition.WOBBLING)) is Reason.BAD_CONDITION
    assert table.play(GmCondition("Thug", Condition.PARALYZED, on=False)).refusal("dash") is None


def test_rounds_pass_when_everyone_is_down():
    table = Table(thug()).play("gm damage Thug 100; end; end")
    assert (table.state.round, table.refusal("dash")) == (3, Reason.NOBODY_ACTS)


@pytest.mark.parametrize("condition", ["grappled", "restrained"])
def test_a_held_creature_has_no_speed_even_with_a_dash(condition):
    table = duel(walker={"conditions": [condition]}).play("dash")
    assert table.refusal("walk 14,10") is not None
    assert table.play(f"gm condition Thug {condition} off").refusal("walk 14,10") is None


def test_a_grappled_helmsman_drives_on_but_cannot_get_off():
    table = Table(jackal(), vex()).play("gm condition Vex grappled")
    assert (table.refusal("drive 60"), table.refusal("leave")) == (None, Reason.NOT_ENOUGH_MOVEMENT)


@pytest.mark.parametrize(
    ("who", "condition", "edge"),
    [
        ("Thug", "grappled", None),
        ("Thug", "restrained", "disadvantage"),
        ("Guard", "restrained", "advantage"),
        ("Thug", "invisible", "advantage"),
        ("Guard", "invisible", "disadvantage"),
    ],
)
def test_being_restrained_or_invisible_tells_on_attacks_both_ways(who, condition, edge):
    table = duel(walker={"attacks": [AXE]}).play(f"gm condition {who} {condition}").play("attack Guard")
    assert table.roll("attack").edge == edge


def test_the_restrained_save_badly_and_the_invisible_slip_away():
    table = duel().play("gm condition Guard restrained").play("gm save Guard dex 10")
    assert table.roll("save").edge == "disadvantage"
    assert duel().play("walk 12,10").rolls()
    assert not duel().play("gm condition Thug invisible").play("walk 12,10").rolls()


def test_the_incapacitated_have_only_their_movement():
    table = Table(jackal(), vex()).play("gm condition Vex incapacitated")
    for move in ("drive 65", "turn left 45", "segment bonus", "dodge"):
        assert table.refusal(move) is Reason.INCAPACITATED
    assert table.play("drive 60")["Jackal"].at == (14, 10)
    assert Table(apc(), dee(conditions=["incapacitated"])).refusal("drive 5") is Reason.INCAPACITATED
    table = duel(walker={"attacks": [AXE], "attacks_per_action": 2}).play("attack Guard | attack=1")
    assert table.play("gm condition Thug incapacitated").refusal("attack Guard") is Reason.INCAPACITATED
    assert table.refusal("walk 15,11") is None


@pytest.mark.parametrize("condition", ["paralyzed", "unconscious"])
def test_a_hit_on_the_limp_is_critical_from_5_ft_only(condition):
    near = duel(walker={"attacks": [AXE]}, guard={"conditions": [condition]})
    assert referee.odds(near.state, near.command("attack Guard")).damage["Guard"] == pytest.approx(0.84 * 9)
    assert str(near.play("attack Guard | attack=15").roll("damage").dice) == "2d8"
    far = Table(archer(), thug(conditions=[condition])).play("attack Thug | attack=15")
    assert str(far.roll("damage").dice) == "2d8+2"


def test_the_petrified_resist_everything_and_ignore_poison():
    table = Table(thug(conditions=["petrified"])).play("gm damage Thug 11 fire; gm damage Thug 20 poison")
    assert table["Thug"].hp == 95
    assert table.refusal("gm condition Thug poisoned") is Reason.IMMUNE


@pytest.mark.parametrize(
    ("felling", "rousing"),
    [
        ("gm damage Thug 100", "gm heal Thug 5"),
        ("gm condition Thug unconscious", "gm condition Thug unconscious off"),
    ],
)
def test_whoever_lies_senseless_is_prone_and_comes_round_prone(felling, rousing):
    table = Table(archer(), thug()).play(felling)
    assert "prone" in table.conditions("Thug")
    assert table.play(rousing).conditions("Thug") == {"prone"}


def test_nobody_dodges_an_attacker_that_it_cannot_see():
    table = Table(thug(), archer(conditions=["invisible"])).play("dodge; end; attack Thug")
    assert table.roll("attack").edge == "advantage"


def test_the_incapacitated_are_no_easier_to_hit_and_strike_at_nobody():
    table = duel(walker={"attacks": [AXE]}).play("gm condition Guard incapacitated").play("attack Guard")
    assert table.roll("attack").edge is None
    assert len(table.play("walk 12,10").rolls("attack")) == 1
