"""A party goes into any scenario, through downtime, and on into the next."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from game import lab
from game.cli import app
from game.files.errors import FileError
from game.files.library import bundled_scenarios, load_scenario, open_game
from game.files.moves import play_line
from game.files.saving import parties
from game.files.saving.parties import party_path, read_party, read_party_file, ready_party, write_party
from game.files.scenarios.party_start import with_party
from game.files.scenarios.scenario import position_faults
from game.rules.downtime import Camp, Stay, membership
from game.rules.game import Game
from game.rules.units.players import Player
from tests.rules.table import CATALOGUE, machine

STORED = Path(__file__).parent / "stored"
FIRST_RELEASE = Path(__file__).parent / "released" / "1"
BAND = """
map = "bitter-pan"
sides = [{ name = "Band" }]
machines = [{ name = "Bus", side = "Band", design = "apc", fuel = 8, hp = 90, at = [30, 10] }]
creatures = [{ name = "Wick", side = "Band", statblock = "mechanic", aboard = "Bus", station = "helm" }]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "band.toml").write_text(BAND)


def fulltilt(*arguments, text="", status=0):
    result = CliRunner().invoke(app, arguments, input=text.replace("; ", "\n"), catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result


def play(moves, scenario="dead-mans-bend", party="adventurers", seed="1"):
    return fulltilt("run", scenario, "-", "--party", party, "--seed", seed, "--save", "game.json", text=moves)


def keep(steps="", game="game.json"):
    return fulltilt("downtime", game, "-", "--save", text=steps)


def next_start(party="Adventurers"):
    return with_party(load_scenario("dead-mans-bend").start, read_party(party))


def band(rigs, walkers=0, frame="hauler"):
    party, driver = Camp(name="Band"), CATALOGUE.creatures["driver"].creature()
    for number in range(rigs):
        party = membership.joined(party, machine(f"Rig {number}", frame, at=(0, 0)))
    for number in range(rigs):
        party = membership.joined(party, replace(driver, name=f"Driver {number}"))
    for number in range(walkers):
        party = membership.joined(party, replace(driver, name=f"Walker {number}"))
        party = membership.moved(party, f"Walker {number}", None)
    return party


def test_the_ready_party_is_seated_as_in_its_scenario():
    start = load_scenario("wings-over-the-salt").start
    joined = with_party(start, ready_party())
    assert (joined.machines, joined.creatures) == (start.machines, start.creatures)
    assert fulltilt("party").stdout == "Adventurers: 4 characters and 1 machine\n"


@pytest.mark.parametrize("scenario", bundled_scenarios())
@pytest.mark.parametrize(("rigs", "walkers"), [(0, 1), (1, 0), (3, 4), (12, 20)])
def test_a_party_of_any_size_stands_on_free_ground_at_either_sides_start(scenario, rigs, walkers):
    start, party = load_scenario(scenario).start, band(rigs, walkers)
    for side in start.side_names:
        joined = with_party(start, party, side)
        own, old = ([unit for unit in state.units if unit.side == side] for state in (joined, start))
        assert not list(position_faults(joined))
        assert {unit.name for unit in own} == party.units.keys()
        assert all(joined.unit(unit.name) == unit for unit in start.units if unit.side != side)
        farthest = max(min(joined.feet(joined.box(unit), start.box(each)) for each in old) for unit in own)
        assert farthest <= 30 + 20 * rigs


def test_a_convoy_keeps_clear_of_the_enemy_and_its_front_rig_goes_first():
    write_party(band(6))
    play("", party="band")
    state = open_game("game.json").state
    rigs = [state.ride(state.creatures[name]) for name in state.order if name.startswith("Driver")]
    assert [rig.at[0] for rig in rigs] == sorted((rig.at[0] for rig in rigs), reverse=True)
    assert min(state.distance(rig, state.machines["Iron Mule"]) for rig in rigs) > 20


def test_a_map_with_no_room_is_refused(tmp_path):
    tiny = 'map = { grid = "...\\n..." }\ncreatures = [{ name = "A", statblock = "driver", at = [0, 0] }]'
    (tmp_path / "tiny.toml").write_text(tiny)
    with pytest.raises(FileError, match="Rig 0 needs 3×3 clear squares"):
        with_party(load_scenario("tiny.toml").start, band(1))
    assert with_party(load_scenario("tiny.toml").start, band(0, 5)).party_side.name == "Party"


def test_the_party_keeps_its_names_and_a_person_plays_it():
    start = load_scenario("wings-over-the-salt").start
    start.sides = start.sides[0], replace(start.sides[1], player=Player.COMPUTER)
    joined = with_party(start, membership.renamed(ready_party(), "Hale", "HALE"), "ashriders")
    assert (joined.creatures["HALE"].side, joined.creatures["HALE"].aboard) == ("Ashriders", "Last Orders")
    assert (joined.creatures["Hale 2"].side, joined.creatures["Hale 2"].aboard) == ("Party", "Last Orders 2")
    assert [side.player for side in joined.sides] == [Player.COMPUTER, Player.HUMAN]


def test_triggers_follow_the_namesakes_that_are_numbered():
    party = membership.renamed(membership.renamed(ready_party(), "Last Orders", "Gallows"), "Hale", "Hob")
    ambush, _, reinforcements = with_party(load_scenario("hangmans-span").start, party).triggers
    assert (ambush.rulings[0].target, reinforcements.rulings[1].name) == ("Gallows 2", "Hob 2")


def test_wounds_slots_and_uses_go_into_the_next_game_and_rests_bring_them_back():
    hurt = "gm damage Hale 20; use second-wind | heal=1; gm damage last-orders 30; gm temp Sly 5"
    play(f"{hurt}; end; end; end; end; end; use mage-armor on Wyn", "wings-over-the-salt")
    end = open_game("game.json").state
    assert keep().stderr == ""
    start = next_start()
    assert (
        start.machines["Last Orders"].hp
        == end.machines["Last Orders"].hp
        < start.machines["Last Orders"].max_hp
    )
    hale, wyn = start.creatures["Hale"], start.creatures["Wyn"]
    assert (hale.max_hp - hale.hp, hale.uses_spent, hale.place) == (14, ("second-wind",), "helm")
    assert (wyn.slots_spent, wyn.effects, start.creatures["Sly"].temp_hp) == ((1,), (), 5)

    keep("rest short; heal Hale for 4 hp", "adventurers")
    hale, wyn = (read_party("Adventurers").crew[name] for name in ("Hale", "Wyn"))
    assert (hale.max_hp - hale.hp, hale.uses_spent, wyn.slots_spent) == (10, (), (1,))
    keep("rest long; repair Last Orders", "adventurers")
    assert read_party("Adventurers").units == ready_party().units
    assert "This replaces Hale" in keep().stderr


def test_fuel_and_malfunctions_carry_over():
    fulltilt("party", "Band", "--from", "band.toml")
    play("gm condition Bus engine-trouble", party="band")
    keep("refuel Bus add 2 gallons")
    bus = next_start("band").machines["Bus"]
    assert (bus.fuel, bus.hp, list(bus.conditions)) == (10, 90, ["engine-trouble"])


def test_the_dead_stay_behind_and_the_fallen_come_round_with_a_rest():
    play("gm damage Hale 200; gm damage Wyn 40", "wings-over-the-salt")
    keep()
    assert "Left behind: Hale (dead) and Wyn (down)." in play("", seed="2").stderr.replace("  ", " ")
    start = next_start()
    assert start.helmsman(start.machines["Last Orders"]).name in ("Sly", "Maren")
    keep("rest short")
    assert (next_start().creatures["Wyn"].hp, "Hale" in next_start().creatures) == (1, False)
    assert (
        "dead or captured"
        in fulltilt("downtime", "adventurers", "-", text="heal Hale for 1", status=2).stderr
    )
    keep("recover Hale", "adventurers")
    assert (next_start().creatures["Hale"].hp, next_start().creatures["Hale"].place) == (1, "helm")


def test_a_captured_rig_keeps_its_parts_and_its_crew_walks_until_it_is_freed():
    play("gm side last-orders Ashriders", "wings-over-the-salt")
    keep()
    party, start = read_party("Adventurers"), next_start()
    assert "Last Orders" in party.captured and "Last Orders" not in start.machines
    assert (party.machines, party.parts) == (ready_party().machines, ())
    for name in party.captured:
        keep(f"recover {name}", "adventurers")
    assert next_start().creatures["Hale"].aboard == "Last Orders"


def test_members_left_behind_on_an_endless_road_come_home_unless_an_enemy_holds_them():
    game = Game(next_start(), 1)
    for line in ("gm side last-orders Raiders", "gm damage Hale 3", "gm endless east"):
        play_line(game, 1, line)
    state, party = game.state.copy(), ready_party()
    lost = tuple(each for each in state.units if each.name in party.units)
    state.machines = {name: each for name, each in state.machines.items() if name not in party.units}
    state.creatures = {name: each for name, each in state.creatures.items() if name not in party.units}
    state.left_behind = lost
    camp = Stay(party, CATALOGUE.frames, state, 1).opening
    assert camp.captured == {"Last Orders"} and camp.crew["Hale"].hp == party.crew["Hale"].hp - 3


def test_those_whose_machine_cannot_run_find_other_seats():
    party = band(2)
    party.machines["Rig 0"] = replace(party.machines["Rig 0"], hp=0)
    start = with_party(load_scenario("dead-mans-bend").start, party)
    assert (start.creatures["Driver 0"].aboard, start.creatures["Driver 0"].place) == ("Rig 1", "passenger")


def test_a_games_rig_gives_its_parts_to_one_party_only():
    fulltilt("run", "wings-over-the-salt", "-", "--seed", "1", "--save", "game.json")
    fulltilt(
        "downtime", "game.json", "-", "--party", "Ours", "--keep", "Party", text="remove ram-plate from Tick"
    )
    fulltilt("downtime", "game.json", "--party", "Theirs", "--keep", "Tick", "--keep", "Last Orders")
    ours, theirs = read_party("ours"), read_party("theirs")
    assert (len(ours.crew), len(ours.machines["Last Orders"].design.components), len(ours.parts)) == (4, 3, 1)
    left = [part.id for each in theirs.machines.values() for part in each.design.components]
    assert left == ["all-terrain-treads", "overdrive-engine"]


def test_a_rig_that_stayed_behind_shares_the_downtime_and_keeps_its_parts():
    party = ready_party()
    broken = replace(party.machines["Last Orders"], hp=0)
    write_party(replace(party, machines={broken.name: broken}))
    assert "needs a running machine" in play("").stderr
    keep("repair Last Orders; remove overdrive-engine from Last Orders")
    keep()
    party, rig = read_party("Adventurers"), next_start().machines["Last Orders"]
    assert (rig.hp, len(rig.design.components), len(party.parts)) == (90, 2, 1)
    assert party.crew["Hale"].is_at_helm


def test_a_partys_game_leads_back_to_it_under_a_new_name_and_to_no_other():
    fulltilt("party", "Band", "--from", "band.toml")
    play("gm damage Wick 3", party="band")
    fulltilt("party", "band", "--rename", "Roadies")
    assert "a game of the party" in fulltilt("downtime", "game.json", "--party", "fleet", status=2).stderr
    keep()
    facts = json.loads(fulltilt("party", "--json").stdout)
    assert [each["party"] for each in facts] == ["Roadies", "Adventurers"]
    assert facts[0]["creatures"]["Wick"]["hp"] == facts[0]["creatures"]["Wick"]["max_hp"] - 3
    assert "replaced" in fulltilt("party", "roadies", "--delete").stderr
    assert parties.saved_parties() == ([], [])


def test_adding_and_removing_a_rig_makes_no_parts():
    rig = ready_party().machines["Last Orders"]
    party = membership.dismissed(ready_party(), rig.name)
    again = membership.dismissed(membership.joined(party, rig), rig.name)
    assert sorted(part.id for part in again.parts) == sorted(part.id for part in rig.design.components)


def test_new_numbers_keep_wounds_and_outlast_an_earlier_games_downtime():
    play("gm damage Wyn 5", "wings-over-the-salt")
    stats = CATALOGUE.creatures["cleric-5"].stats
    write_party(membership.restatted(ready_party(), "Wyn", stats))
    keep()
    wyn = read_party("Adventurers").crew["Wyn"]
    assert (wyn.stats, wyn.hp) == (stats, stats.hp - 5)


@pytest.mark.parametrize(
    ("file", "version"), [(FIRST_RELEASE / "fleet.json", 1), (STORED / "version-2" / "fleet.json", 2)]
)
def test_an_earlier_fleet_is_a_party_with_all_that_it_held(file, version):
    old, fleet = json.loads(file.read_text("utf-8")), read_party_file(file)
    assert (old["format"], fleet.name, fleet.crew) == (version, "Fleet", {})
    party_path().parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(file, party_path())
    keep(game="fleet")
    new = json.loads(party_path().read_text("utf-8"))
    assert (new["format"], read_party()) == (3, fleet)
    assert [part["id"] for part in new["parts"]] == [part["id"] for part in old["parts"]] != []
    assert all(new["ledger"][key] == marks for key, marks in old.get("ledger", {}).items())
    for before, after in zip(old["machines"], new["machines"], strict=True):
        assert all(before[key] == after[key] for key in ("name", "hp", "wreck_points", "fuel", "conditions"))
    write_party(membership.joined(fleet, CATALOGUE.creatures["driver"].creature()))
    assert next_start("fleet").creatures["Driver"].is_at_helm


def test_a_generated_chase_holds_the_party_as_it_stands():
    party = ready_party()
    spent = replace(party.crew["Wyn"], hp=9, slots_spent=(1, 3), temp_hp=2)
    write_party(replace(party, crew=party.crew | {"Wyn": spent}))
    fulltilt("chase", "out.toml", "--seed", "3", "--length", "short", "--party", "adventurers")
    start = load_scenario("out.toml").start
    wyn = start.creatures["Wyn"]
    assert (start.party_side.party, wyn.hp, wyn.slots_spent, wyn.temp_hp) == ("Adventurers", 9, (1, 3), 2)


def test_the_lab_plays_a_party():
    write_party(band(2, 1))
    trial = lab.with_party("dead-mans-bend", "band")
    assert (trial.name, "Walker 0" in trial.start.creatures) == ("Dead Man's Bend with Band", True)
    options = "--games", "2", "--seed", "1", "--jobs", "1", "--json"
    told = json.loads(fulltilt("sim", "dead-mans-bend", "--party", "band", *options).stdout)
    assert told["wins"] == lab.as_json(lab.simulate(trial, games=2, seed=1, jobs=1))["wins"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("run dead-mans-bend - --party adventurer", 'did you mean "Adventurers"'),
        ("run dead-mans-bend - --party fleet", "nobody who is fit to play"),
        ("run dead-mans-bend - --party adventurers --party-side Nobody", 'unknown side "Nobody"'),
        ("odds dead-mans-bend - --party-side Runners", "needs --party"),
        ("run game.json - --party adventurers", "under way"),
        ("sim game.json --party adventurers", "under way"),
        ("chase out.toml --party nobody", "unknown party"),
        ("party --delete", "give a party's name"),
        ("party - --from band.toml", "a name needs"),
        ("downtime adventurers --party fleet", "is a party"),
    ],
)
def test_what_cannot_be_done_is_refused_and_writes_nothing(command, message):
    play("")
    assert message in fulltilt(*command.split(), status=2).stderr
    assert parties.saved_parties() == ([], [])
