from game.bot import Style, decide
from game.rules import referee
from game.rules.commands import (
    Attack,
    Dash,
    Drag,
    Embark,
    Fire,
    FireAt,
    Fix,
    Load,
    Pull,
    Refuel,
    Right,
    Take,
    Walk,
)
from game.rules.space.board import Door
from game.rules.units.stats import Condition
from game.rules.units.unit import StationState
from game.rules.values import replace
from tests.bot.scenes import (
    DUEL,
    HUNT,
    RACE,
    ROAD,
    archer,
    blue,
    bram,
    dee,
    kinds,
    pip,
    red,
    rounds,
    scene,
    turn,
    vex,
)
from tests.rules.table import AXE, BOW, apc, jackal, machine, mule, open_ground, rider, tank, thug


def test_a_light_gun_picks_the_helmsman_over_a_hull_that_would_shrug_it_off():
    game = scene(
        jackal("mounted-weapon"), mule(design="ruiner"), pip(place="mounted-weapon"), bram(hp=20), sides=DUEL
    )
    assert decide(game.state).command == Fire("Bram")


def test_a_cannon_picks_the_hull_over_a_tough_crew():
    gunner = rider("Gunner", "Tank", "cannon", side="Red")
    game = scene(tank(), mule(), gunner, bram(ac=20), sides=DUEL)
    assert decide(game.state).command == Fire("Mule")


def test_it_shoots_at_a_machine_of_its_own_only_once_the_enemy_alone_rides_it():
    def shot(hp):
        ours = rider("Ours", "Carrier", "helm", side="Red")
        boarder = rider("Boarder", "Carrier", "passenger", side="Blue")
        gunner = rider("Gunner", "Tank", "cannon", side="Red")
        game = scene(tank(), apc(at=(30, 10)), gunner, boarder, ours)
        game.state.creatures["Ours"] = replace(game.state.creatures["Ours"], hp=hp)
        assert game.state.machines["Carrier"].side == "Red"
        return decide(game.state).command

    assert shot(hp=0) == Fire("Carrier")
    assert shot(hp=10) != Fire("Carrier")


def test_it_finishes_the_wounded_first():
    game = scene(red(at=(10, 10)), blue(at=(11, 10)), thug("Hurt", (9, 10), side="Blue", hp=4, attacks=[AXE]))
    assert decide(game.state).command == Attack("Hurt", "axe")


def test_it_loads_and_then_fires():
    game = scene(jackal("heavy-cannon"), pip(place="heavy-cannon"), blue(at=(20, 10)))
    assert kinds(rounds(game, 4)) == [Load, FireAt, Load, FireAt]


def test_it_aims_a_burst_at_the_crowd_and_away_from_friends():
    foes = blue(at=(20, 10)), archer(at=(20, 13))
    game = scene(jackal("heavy-cannon"), pip(place="heavy-cannon"), red(at=(19, 11)), *foes)
    rounds(game, 1, side="Red")
    assert set(referee.odds(game.state, decide(game.state).command).damage) == {"Blue", "Archer"}


def test_it_rests_a_hot_turret_unless_it_is_reckless():
    turret = machine("Turret", "heavy-turret", stations={"siege-weapon": StationState(streak=3)})
    game = scene(turret, rider("Gunner", "Turret", "siege-weapon", side="Red"), blue())
    assert "cool" in decide(game.state).reason
    assert isinstance(decide(game.state, Style.RECKLESS).command, FireAt)


def test_a_mechanic_fixes_a_malfunction():
    mechanic = rider("Cog", "Carrier", side="Red", carries=["smiths-tools"])
    game = scene(apc(conditions=["engine-trouble"]), mechanic, dee(), board=ROAD, sides=RACE)
    assert decide(game.state).command == Fix(Condition.ENGINE_TROUBLE, "Carrier")


def test_a_crew_refuels_a_dry_vehicle_and_drives_on():
    game = scene(apc(fuel=0), dee(), board=ROAD, sides=RACE[:1])
    assert Refuel in kinds(rounds(game, 6))
    assert game.state.result.winner == "Red"


def test_the_last_driver_stays_aboard_when_leaving_would_lose_the_game():
    game = scene(apc(fuel=0), dee(attacks=[AXE]), blue(), sides=DUEL)
    rounds(game, 2)
    assert game["Dee"].aboard


def test_it_grapples_a_runner():
    units = (
        jackal("grapple-rig", design="hauler"),
        mule(design="skirmisher", at=(8, 10)),
        pip(place="grapple-rig"),
    )
    spare = rider("Spare", "Mule", side="Blue", proficiencies=["land-vehicles"])
    game = scene(*units, bram(ac=20), spare, board=ROAD, sides=HUNT)
    assert decide(game.state).command == Fire("Mule")


def test_it_hauls_a_hooked_helmsman_off():
    game = scene(jackal("grapple-rig"), mule(at=(8, 10)), pip(place="grapple-rig"), bram(), sides=DUEL)
    game.play("fire Bram | attack=19; end; end")
    assert decide(game.state).command == Pull()


def test_the_salvage_arm_plucks_enemies_and_rights_friends():
    arm = jackal("salvage-arm", design="hauler"), pip(place="salvage-arm")
    assert decide(scene(*arm, mule(at=(6, 10)), bram()).state).command == Drag("Bram")
    fallen = mule(at=(6, 10), conditions=["overturned"]), bram(side="Red")
    assert decide(scene(*arm, *fallen, blue(at=(50, 20))).state).command == Right("Mule")


def test_it_boards_and_tries_the_hatch_to_get_at_a_crew_under_total_cover():
    game = scene(apc(), red(at=(4, 10)), dee(side="Blue"))
    assert kinds(turn(game))[:2] == [Embark, Take]


def test_it_boards_and_seizes_an_empty_helm():
    boarder = red(at=(14, 10), proficiencies=["land-vehicles"])
    game = scene(mule(side="Blue"), boarder, blue(at=(50, 20)))
    assert turn(game)[:2] == [Embark("Mule"), Take("helm")]
    assert game["Mule"].side == "Red"


def test_a_gunner_takes_over_from_a_downed_helmsman_and_drives():
    gunner = pip(place="mounted-weapon", proficiencies=["land-vehicles"])
    game = scene(jackal("mounted-weapon"), vex(hp=0), gunner, board=ROAD, sides=RACE)
    assert turn(game)[0] == Take("helm")
    assert game["Jackal"].at[0] > 2


def test_a_passenger_takes_a_free_gun():
    game = scene(jackal("mounted-weapon"), pip(), vex(), blue())
    assert turn(game) == [Take("mounted-weapon"), Fire("Blue")]


def test_a_lone_driver_leaves_the_helm_for_the_cannon():
    game = scene(tank(), mule(), dee("Tank"), bram())
    assert turn(game)[0] == Take("cannon")


def test_a_crew_rights_its_rig_and_drives_on():
    game = scene(jackal(conditions=["overturned"]), vex(), pip(), board=ROAD, sides=RACE[:1])
    assert kinds(rounds(game, 5)).count(Right) == 2
    assert game.state.result.winner == "Red"


def test_a_crew_too_few_to_right_its_rig_fights_on_foot():
    game = scene(jackal(conditions=["overturned"]), vex(attacks=[AXE]), blue())
    assert Attack in kinds(rounds(game, 3))


def test_on_foot_it_closes_and_strikes_or_dashes_if_too_far():
    assert kinds(turn(scene(red(at=(10, 10)), blue(at=(16, 10))))) == [Walk, Attack]
    assert kinds(turn(scene(red(at=(10, 10)), blue(at=(30, 10))))) == [Walk, Dash, Walk]


def test_an_archer_shoots_from_where_it_stands():
    assert turn(scene(red(at=(10, 10), attacks=[AXE, BOW]), blue(at=(24, 10)))) == [Attack("Blue", "bow")]


def test_it_makes_every_attack_of_its_action():
    assert kinds(turn(scene(red(at=(14, 10), attacks_per_action=2), blue()))) == [Attack, Attack]


def test_it_goes_round_a_wall_and_through_a_door():
    board = open_ground(walls=[[(12, 0), (12, 20)], [(12, 21), (12, 30)]], doors=[Door((12, 20), (12, 21))])
    assert Attack in kinds(rounds(scene(red(at=(10, 10)), blue(), board=board), 4))


def test_it_does_not_end_its_turn_beside_spikes():
    game = scene(mule("spikes"), red(at=(14, 10)), bram())
    turn(game)
    assert game["Red"].hp == 100


def test_a_beast_does_not_work_a_gun():
    turret, foe = machine("Turret", "heavy-turret"), blue(at=(25, 10))

    assert Embark not in kinds(turn(scene(turret, red(at=(4, 10), int=3), foe)))
    assert Embark in kinds(turn(scene(turret, red(at=(4, 10)), foe)))
