"""Powers, Ready and reactions, by mouse."""

import pygame
from hands import in_view, offer
from scenes import ahead, card, played, scene

from game.rules import commands
from game.rules.powers.vocabulary import Means, Readied
from game.words.powers import readied_name, readied_text
from tests.rules.table import BOW, Table, jackal, thug, vex

CASTER = {"slots": [4, 3, 2], "spell_modifier": 3}


def with_powers(*powers, **keys):
    return CASTER | {"powers": list(powers)} | keys


def wizard(player, *powers, cast=("Thug",), **changes):
    player.play(scene("Archer", *cast, Archer=with_powers(*powers), **changes))
    player.click("offer:powers")


def test_a_spell_on_one_target_is_three_clicks_even_if_it_has_darts(player):
    wizard(player, "magic-missile")
    player.click("power:magic-missile")
    player.click("target:Thug")
    assert played(player) == [commands.UsePower("magic-missile", ("Thug",), level=1)]
    assert player.state.creatures["Thug"].hp <= 99 - 6


def test_darts_are_shared_out_at_a_higher_level(player):
    wizard(player, "magic-missile", cast=("Thug", "Mule"), Mule={"at": [15, 14]})
    for spot in ("power:magic-missile", "option:level-2", "option:several", "target:Thug", "target:Mule"):
        player.click(spot)
    player.click("option:done")
    assert played(player) == [commands.UsePower("magic-missile", ("Thug", "Mule"), level=2)]


def test_a_blessing_is_cast_once_there_is_nobody_left_to_pick(player):
    player.play(scene("Jackal", "Pip", "Vex", Pip=with_powers("bless")))
    for spot in ("offer:powers", "power:bless", "target:Vex", "target:Pip"):
        player.click(spot)
    assert [pip.name for pip in player.battle.viewport.scene.tokens["Vex"].pips] == ["Bless"]


def test_an_area_shows_its_odds_and_a_cone_starts_at_its_user(player):
    wizard(player, "fireball", "burning-hands")
    player.click("power:fireball")
    player.point((15, 10))
    assert "DEX save: d20 vs DC 13" in card(player)
    for spot in ("offer:powers", "power:burning-hands", (13.5, 16.5)):
        player.click(spot)
    assert played(player) == [commands.UsePower("burning-hands", (), (11, 16), (13, 16), 1)]


def test_a_teleport_goes_where_it_is_pointed(player):
    wizard(player, "misty-step")
    player.click("power:misty-step")
    player.click((14.5, 16.5))
    assert player.state.creatures["Archer"].at == (14, 16)


def test_a_helmsman_is_shown_what_a_spell_costs_in_speed(player):
    player.play(scene("Jackal", "Vex", "Thug", Vex=with_powers("healing-word")))
    player.key(pygame.K_u)
    assert "Fast at best" in player.words
    player.click("power:healing-word")
    player.point("target:Vex")
    assert "Fast, not Full Tilt" in card(player) and "given up" in player.words


def test_a_spent_power_says_why_it_cannot_be_used(player):
    wizard(player, "second-wind")
    for spot in ("power:second-wind", "end", "end", "offer:powers"):
        player.click(spot)
    assert "until a short rest" in player.spots["power:second-wind"].tip


def test_a_gunner_readies_in_two_clicks_and_fires_as_the_rig_passes(player):
    gun = {
        "Jackal": {"components": ["mounted-weapon"]},
        "Pip": {"station": "mounted-weapon"},
        "Thug": {"at": [22, 14]},
    }
    player.play(scene("Jackal", "Pip", "Vex", "Thug", **gun))
    player.click("offer:ready")
    player.click("target:Thug")
    assert played(player) == [commands.Ready(Readied(30, "Thug", Means.FIRE))]
    player.click("end")
    player.settle()
    assert "Pip: ready for Thug at 30 ft" in player.words
    player.point(in_view(player, ahead(player, 100)))
    assert "Pip's Mounted Weapon goes off at Thug: 80% to hit." in player.words
    player.click(in_view(player, ahead(player, 100)))
    assert player.state.creatures["Pip"].reacted and player.state.machines["Jackal"].at == (22, 10)


def test_an_enemys_readied_shot_is_on_the_card(player):
    player.play(scene("Archer", "Jackal", "Vex", Archer={"side": "Red", "at": [12, 15]}))
    for spot in ("offer:ready", "option:nearer", "target:Vex", "end"):
        player.click(spot)
    player.settle()
    player.point(ahead(player, 10))
    assert "goes off on the way" not in player.words
    player.point(ahead(player, 100))
    assert "Archer's bow goes off on the way, within 20 ft" in player.words


def test_a_readied_attack_with_no_weapon_named_reads_well():
    table = Table(thug("Archer", (12, 15), side="Red", attacks=(BOW,)), jackal(), vex(side="Blue"))
    state = table.play("ready 20 attack Vex; end").state
    archer = state.creatures["Archer"]
    assert readied_name(state, archer, archer.readied) == "attack"
    assert readied_text(state, archer, archer.readied) == "an attack for Vex within 20 ft"


def test_a_crew_is_shown_beside_a_rig_that_is_hemmed_in(player):
    player.play(
        scene(
            "Jackal",
            "Pip",
            "Vex",
            "Mule",
            "Thug",
            "Archer",
            Jackal={"at": [20, 10]},
            Mule={"at": [17, 9]},
            Thug={"at": [21, 12]},
            Archer={"at": [21, 9]},
        )
    )
    player.settle()
    assert "Jackal" in player.battle.tableau.labels.docks


def shot_at_a_wizard(player):
    bow = {"name": "bow", "bonus": 30, "damage": "7", "range": [80, 320]}
    player.play(
        scene("Archer", "Thug", Archer={"attacks": [bow]}, Thug=with_powers("shield", "uncanny-dodge"))
    )
    offer(player, "attack:bow")
    player.click("target:Thug")
    assert "Thug : react?" in player.words.replace("Thug:", "Thug :") and not played(player)


def test_a_person_is_asked_before_a_reaction_and_undo_takes_it_back(player):
    shot_at_a_wizard(player)
    player.click("react:uncanny-dodge:None")
    assert (player.state.creatures["Thug"].hp, player.state.creatures["Thug"].reacted) == (96, True)
    player.click("undo")
    assert (player.state.creatures["Thug"].hp, player.state.creatures["Thug"].reacted) == (99, False)


def test_escape_lets_the_moment_pass(player):
    shot_at_a_wizard(player)
    player.key(pygame.K_ESCAPE)
    assert (player.state.creatures["Thug"].hp, player.state.creatures["Thug"].slots_spent) == (92, ())


def test_a_boarder_is_shoved_off(player):
    boarder = {"aboard": "Jackal", "side": "Red", "hp": 9, "conditions": ["stunned"]}
    player.play(scene("Jackal", "Pip", "Bram", Bram=boarder | {"station": "passenger"}))
    player.click("offer:shove")
    player.click("target:Bram")
    assert player.state.creatures["Bram"].aboard is None


def test_a_dying_creatures_turn_is_its_death_save(player):
    player.play(scene("Archer", "Thug", Thug={"hp": 0, "max_hp": 20, "death_saves": True}))
    player.click("end")
    assert player.state.turn.creature == "Archer"
    assert sum(player.battle.viewport.scene.tokens["Thug"].tally) >= 1
