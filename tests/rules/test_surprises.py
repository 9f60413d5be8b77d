"""Hidden units and triggers."""

from game.files.moves import parse_move
from game.rules import commands, referee
from game.rules.events import Halted, Ruled
from game.rules.refusal import Reason
from game.rules.road.knowledge import known_to
from game.rules.space.grid import Box
from game.rules.state import Trigger
from game.words.log import whole_log
from tests.rules.table import (
    AXE,
    BOW,
    Table,
    archer,
    bram,
    caster,
    jackal,
    mule,
    open_ground,
    rider,
    thug,
    vex,
)

PASS = open_ground(zones={"pass": Box(20, 0, 2, 30)})


def ambush(*others, at=(15, 10), **options):
    return Table(
        jackal(), vex(side="A"), mule(at=at, hidden=True), bram(side="B", attacks=[BOW]), *others, **options
    )


def known(table, side="A"):
    return {unit.name for unit in known_to(table.state, [side]).units}


def trigger(*moves, name="It", **when):
    return Trigger(name, tuple(parse_move(move, None)[0] for move in moves), **when)


def test_a_hidden_machine_and_its_riders_are_unknown_to_other_sides_even_in_their_turn():
    table = ambush(at=(30, 20)).play("end; drive 20")
    assert (known(table), known(table, "B")) == ({"Jackal", "Vex"}, {"Jackal", "Vex", "Mule", "Bram"})
    assert known_to(table.state, ["A"]).actor is None


def test_a_move_is_judged_without_what_is_hidden():
    table = ambush()
    assert table.refusal("drive 120") is None and table.refusal("ready 30 attack Bram") is Reason.NO_SUCH_UNIT
    assert not referee.odds(table.state, commands.Ram(120)).stakes


def test_an_enemy_that_comes_up_to_it_halts_with_its_feet_still_open():
    table = ambush().play("drive 120")
    assert table["Jackal"].at == (13, 10) and "Mule" in known(table) and table.events(Halted)
    assert table.refusal("ram 5") is None


def test_a_hidden_mover_is_revealed_in_passing_and_drives_on():
    table = ambush(at=(0, 12))
    assert "Mule" in known(table)
    table = Table(jackal(at=(10, 8)), vex(side="A"), mule(at=(0, 10), hidden=True), bram(side="B"))
    assert table.play("end; drive 100")["Mule"].at == (20, 10) and "Mule" in known(table)


def test_a_wall_between_keeps_it_hidden():
    table = ambush(at=(10, 12), board=open_ground(walls=[[(0, 12), (60, 12)]])).play("drive 120")
    assert table["Jackal"].at == (26, 10) and "Mule" not in known(table)


def test_a_walker_halts_too():
    table = Table(thug(side="A"), thug("Lurker", at=(19, 10), side="B", hidden=True)).play("walk 21,10")
    assert (table["Thug"].at, table.state.turn.walked) == ((18, 10), 15)


def test_it_is_revealed_by_attacking_by_damage_and_by_the_game_master_but_not_by_its_own_business():
    for moves in ("end; attack Vex | attack=1", "gm damage Bram 1", "gm reveal Bram"):
        assert {"Mule", "Bram"} <= known(ambush().play(moves))
    assert "Mule" not in known(ambush().play("gm damage Mule 1; end; dodge"))


def test_a_spell_that_all_save_against_still_gives_its_caster_away():
    lurker = thug("Wyn", side="B", hidden=True, **caster("bless", "hold-person"))
    table = Table(lurker, thug(at=(10, 10), side="A"))
    assert "Wyn" not in known(table.play("use bless on Wyn; end; end"))
    assert "Wyn" in known(table.play("use hold-person on Thug | save=20"))


def test_an_area_catches_what_its_caster_could_not_see():
    table = Table(thug("Wyn", side="A", **caster("fireball")), thug(at=(30, 10), side="B", hidden=True))
    blast = table.command("use fireball at 30,10")
    assert not referee.odds(table.state, blast).stakes
    assert table.play(blast).hits("Thug") and "Thug" in known(table)


def test_a_teleport_onto_it_finds_it_and_spends_nothing():
    table = Table(thug("Wyn", side="A", **caster("misty-step")), thug(at=(20, 10), side="B", hidden=True))
    table.play("use misty-step at 20,10")
    assert "Thug" in known(table) and table["Wyn"].at == (15, 10) and not table["Wyn"].slots_spent


def test_one_who_gets_off_a_hidden_machine_stays_hidden():
    table = ambush(rider("Cur", "Mule", side="B", attacks=[AXE])).play("end; end; leave")
    assert known(table) == {"Jackal", "Vex"}


def test_a_readied_shot_waits_while_its_target_is_hidden():
    table = Table(archer(side="A"), thug(at=(20, 20), side="B"))
    assert table.play("ready 30 attack Thug; gm hide Thug; end; walk 15,20")["Archer"].readied


def test_nothing_can_be_hidden_in_plain_sight():
    table = Table(thug(side="A"), thug("Other", at=(16, 10), side="B"))
    assert table.refusal("gm hide Other") is Reason.IN_PLAIN_SIGHT
    assert table.refusal("gm reveal Other") is Reason.NOT_HIDDEN


def test_a_trigger_goes_off_once_as_its_round_starts():
    table = Table(jackal(), vex(), triggers=[trigger("gm damage Vex 3", round=2)])
    assert table["Vex"].hp == 100
    assert table.play("end; end; end")["Vex"].hp == 97 and not table.state.triggers


def test_reinforcements_act_in_the_round_that_brings_them():
    arrival = trigger(
        "gm add Fox as raider at 30,5 initiative 100", "gm add Cub as raider at 31,5 initiative 1", round=2
    )
    table = Table(thug(), triggers=[arrival]).play("end")
    assert (table.state.turn.creature, table.state.to_come) == ("Fox", ("Thug", "Cub"))


def test_a_zone_sets_it_off_at_the_very_step_and_the_move_goes_on_if_it_can():
    for moves, end in (("gm damage Vex 1", (32, 10)), ("gm paint chasm 25,0 2 30", (23, 10))):
        table = Table(jackal(), vex(side="A"), board=PASS, triggers=[trigger(moves, zone="pass", side="A")])
        assert table.play("drive 150")["Jackal"].at == end and table.events(Ruled)


def test_a_zone_waits_for_its_own_side_and_round():
    triggers = [
        trigger("gm damage Vex 1", zone="pass", side="B"),
        trigger("gm damage Vex 1", name="Late", zone="pass", round=2),
    ]
    assert (
        len(Table(jackal(), vex(side="A"), board=PASS, triggers=triggers).play("drive 150").state.triggers)
        == 2
    )


def test_a_trigger_may_take_the_mover_away():
    gone = trigger("gm remove Jackal with riders", zone="pass")
    assert (
        Table(jackal(), vex(), thug(at=(5, 20)), board=PASS, triggers=[gone])
        .play("drive 150")
        .state.turn.creature
        == "Thug"
    )


def test_a_move_that_cannot_be_made_says_so_and_the_rest_are_made():
    table = Table(
        thug(), triggers=[trigger("gm add Fox as raider at 15,10", "gm damage Thug 2", round=2)]
    ).play("end")
    log = "\n".join(map(str, whole_log(table.game)))
    assert "Not carried out: Add Fox" in log and "Thug is in the way" in log and table["Thug"].hp == 98


def test_the_game_master_fires_delays_and_cancels():
    def after(moves):
        return Table(thug(), triggers=[trigger("gm damage Thug 2", round=2)]).play(moves)

    assert after("gm trigger fire it")["Thug"].hp == 98
    assert after("gm trigger cancel It; end; end")["Thug"].hp == 100
    assert [after("gm trigger delay It by 2" + "; end" * n)["Thug"].hp for n in (2, 3)] == [100, 98]
    assert (
        after("end").refusal(commands.GmTrigger("It", commands.TriggerOrder.FIRE)) is Reason.NO_SUCH_TRIGGER
    )


def test_a_re_roll_plays_the_trigger_again_and_an_undo_sets_it_again():
    table = Table(thug(), triggers=[trigger("gm damage Thug 4d6", round=2)]).play(
        "end | damage=24; gm reroll damage"
    )
    assert table["Thug"].hp == 100 - table.rolls("damage")[-1].total > 76
    table.game.undo(), table.game.undo()
    assert len(table.state.triggers) == 1


def test_a_bystander_gives_nobody_away_but_cannot_walk_through_one_who_is_hidden():
    table = Table(archer(at=(18, 10), side="B", hidden=True), thug(at=(15, 10))).play("walk 16,10; end")
    assert table["Archer"].hidden
    table.play("walk 16,10")
    assert (table["Thug"].at, table["Archer"].hidden) == ((15, 10), False)
