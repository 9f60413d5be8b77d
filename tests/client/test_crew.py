import pytest
from scenes import BOW, card, played, scene

from game.rules import commands


def gunner(station, *others, **changes):
    jackal = {"components": [station], **changes.pop("Jackal", {})}
    return scene("Jackal", "Pip", *others, Jackal=jackal, Pip={"station": station}, **changes)


def test_a_gunner_picks_the_hull_or_a_rider_and_sees_the_cover_first(player):
    player.play(gunner("mounted-weapon", "Mule", "Bram"))
    player.point("target:Bram")
    assert "+2 AC" in card(player)
    assert "Mule" in card(player)
    player.click("target:Bram")
    player.click("undo")
    player.click((16.5, 11.5))
    assert played(player) == [commands.Fire("Mule")]


def test_a_target_out_of_view_can_still_be_shot_from_its_chip(player):
    player.play(gunner("mounted-weapon", "Mule", Mule={"at": [45, 10]}))
    player.click("target:Mule")
    assert played(player) == [commands.Fire("Mule")]


def test_a_cannon_is_loaded_and_then_aimed_at_a_corner(player):
    player.play(gunner("heavy-cannon", "Mule"))
    player.click("offer:load")
    player.click("end")
    player.point((14, 11))
    assert "Mule" in card(player)
    player.click((14, 11))
    assert played(player) == [commands.Load(), commands.End(), commands.FireAt((14, 11))]


def test_a_grapple_anchors_on_a_wall_and_is_released(player):
    player.play(gunner("grapple-rig", paint=[("#", 8, 0, 1, 30)]))
    player.click((8, 11))
    assert player.state.tethers[0].anchor == (8, 11)
    player.click("offer:release-the-line")
    assert not player.state.tethers


def test_the_salvage_arm_drags_a_friend_alongside(player):
    player.play(gunner("salvage-arm", "Archer", Archer={"at": [6, 10]}))
    player.click("target:Archer")
    assert player.state.creatures["Archer"].at == (4, 10)


def test_a_creature_walks_and_attacks_by_pointing(player):
    player.play(scene("Thug", "Archer", Archer={"at": [15, 14]}))
    player.click((15.5, 13.5))
    player.click((15.5, 14.5))
    assert played(player) == [commands.Walk((15, 13)), commands.Attack("Archer")]


def test_walking_out_of_reach_shows_the_opportunity_attack(player):
    player.play(scene("Archer", "Thug", Archer={"at": [14, 10]}))
    player.point((10.5, 10.5))
    assert "Thug" in card(player)


def test_a_rider_gets_off_and_another_boards_and_takes_the_helm(player):
    player.play(scene("Jackal", "Vex", "Thug", Thug={"at": [4, 10]}))
    player.click("more")
    player.click("offer:leave")
    player.click((1.5, 10.5))
    player.click("end")
    player.click("offer:board-jackal")
    player.click("more")
    player.click("offer:take:helm")
    assert player.state.creatures["Vex"].at == (1, 10)
    assert player.state.machines["Jackal"].side == "Red"


def test_two_on_foot_right_an_overturned_rig(player):
    units = {"Jackal": {"conditions": ["overturned"]}, "Thug": {"at": [4, 10]}, "Archer": {"at": [1, 10]}}
    player.play(scene("Jackal", "Thug", "Archer", **units))
    for button in ("offer:right-jackal", "end", "offer:right-jackal"):
        player.click(button)
    assert not player.state.machines["Jackal"].is_overturned


def test_a_mechanic_fixes_refuels_and_clears_wreck_points(player):
    mechanic = {"at": [6, 10], "proficiencies": ["machinist"], "carries": ["smiths-tools"]}
    carrier = {"conditions": ["steering-locked"], "fuel": 3}
    wreck = {"at": [7, 10], "hp": 0, "wreck_points": 1}
    player.play(scene("Carrier", "Mule", "Archer", Archer=mechanic, Carrier=carrier, Mule=wreck))
    for offer in ("offer:fix-steering-locked", "offer:refuel", "offer:clear-a-wreck-point"):
        player.click("more")
        player.click(offer)
        player.click("end")
    assert [type(move) for move in played(player)[::2]] == [
        commands.Fix,
        commands.Refuel,
        commands.ClearWreck,
    ]


def test_a_door_is_opened_from_beside_it(player):
    player.play(scene("Thug", doors=[{"from": [16, 10], "to": [16, 11]}]))
    player.click("offer:open-the-door")
    assert not player.state.board.doors[0].closed


@pytest.mark.parametrize("changes", [{}, {"conditions": ["stunned"]}])
def test_a_creature_of_the_users_own_is_never_skipped(player, changes):
    player.play(scene("Jackal", "Vex", "Pip", "Thug", Pip=changes))
    player.click("end")
    assert player.state.turn.creature == "Pip"


def test_stock_crew_with_nothing_to_do_is_skipped_and_logged_and_undo_steps_back_over_it(player):
    player.play(scene("Jackal", "Vex", "Pip", "Thug", Pip={"stock": True}))
    player.click("end")
    assert player.state.turn.creature == "Thug"
    assert str(next(player.battle.view.log())[1]) == "Pip has nothing to do: turn skipped"
    player.click("undo")
    assert player.state.turn.creature == "Vex"
    player.click("redo")
    assert player.state.turn.creature == "Thug"


def test_skipping_can_be_turned_off_and_never_skips_a_rider_with_a_shot(player):
    player.play(scene("Jackal", "Vex", "Pip", "Thug", Pip={"attacks": [BOW]}))
    player.click("end")
    assert player.state.turn.creature == "Pip"
    player.play(scene("Jackal", "Vex", "Pip", "Thug"))
    player.click("tool:skip")
    player.click("end")
    assert player.state.turn.creature == "Pip"


def test_an_anchor_is_aimed_at_the_corner_pointed_at(player):
    player.play(gunner("grapple-rig", "Mule", paint=[("#", 3, 5, 8, 2)]))
    player.point((6, 7))
    assert player.mode.anchor
    assert player.mode.anchor.center == (6, 7)
    assert card(player).startswith("Anchor the line at 6,7")


def test_an_empty_helm_is_offered_without_opening_more(player):
    player.play(scene("Jackal", "Pip", Pip={"proficiencies": ["land-vehicles"]}))
    player.click("offer:take:helm")
    assert player.state.actor.is_at_helm


def test_a_vehicle_with_nowhere_to_steer_says_why(player):
    player.play(
        scene("Carrier", "Dee", "Thug", Carrier={"conditions": ["steering-locked"]}, Thug={"at": [6, 11]})
    )
    assert "Thug is in the way" in player.hint


def test_a_gunner_who_has_fired_is_told_to_end_the_turn(player):
    player.play(gunner("mounted-weapon", "Thug"))
    player.click("target:Thug")
    assert player.hint == "Pip has acted. Press Enter to end the turn."


def test_a_gunner_at_an_empty_cannon_is_told_to_load_it(player):
    player.play(gunner("heavy-cannon", "Thug", Jackal={"design": "ruiner"}))
    assert player.hint == "The Heavy Cannon is not loaded. Click Load, below."
    player.click("offer:load")
    assert player.hint == "Pip has acted. Press Enter to end the turn."
