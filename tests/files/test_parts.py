"""Downtime neither makes nor loses a part."""

import json
import os
import random
import shutil
from collections import Counter
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from game.cli import app
from game.files.library import open_game
from game.files.saving.parties import party_path, read_party, write_party
from game.files.saving.saves import write_save
from game.rules import downtime
from game.rules.downtime import Overdrawn, Stay
from game.rules.rolls.dice import Cup
from game.rules.state import State
from game.rules.units import building
from game.rules.units.designs import Component
from game.rules.units.stats import Condition
from tests.rules.table import CATALOGUE, OPEN_GROUND, machine

CAMP = """
map = "bitter-pan"
machines = [
{ name = "Wreck", design = "skirmisher", components = ["spikes","ram-plate"], wreck_points = 3, at = [9,9] },
{ name = "Jackal", design = "skirmisher", hp = 10, at = [20, 10] },
{ name = "Mule", design = "hauler", components = ["armor-plating"], at = [30, 10] },
]
creatures = [{ name = "K", statblock = "machinist", at = [5, 10] }]
"""
SALVAGE = ["ram-plate", "spikes"]


@pytest.fixture(autouse=True)
def camp_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "camp.toml").write_text(CAMP)
    return tmp_path / "camp.toml"


def rest(game, steps, *options, status=0):
    arguments = ["downtime", game, "-", *(options or ["--save"])]
    result = CliRunner().invoke(app, arguments, input=steps.replace("; ", "\n"), catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result


def stock():
    """The spares, and each machine's components."""
    fleet = read_party()
    places = {"spare": fleet.parts} | {name: each.design.components for name, each in fleet.machines.items()}
    return {place: sorted(part.id for part in parts) for place, parts in places.items()}


def test_a_spare_goes_into_the_fleets_machine_from_any_game_that_has_it():
    rest("camp.toml", "strip Wreck", "--keep", "Jackal")
    rest("fleet", "repair Jackal")
    rest("camp.toml", "install ram-plate on Jackal")
    assert stock() == {"spare": ["spikes"], "Jackal": ["ram-plate"]}
    assert read_party().machines["Jackal"].hp == 60


def test_keeping_a_machine_again_takes_its_damage_and_leaves_its_parts_where_they_are():
    rest("camp.toml", "strip Wreck", "--keep", "Mule")
    rest("fleet", "remove armor-plating from Mule; install spikes on Mule")
    told = rest("camp.toml", "", "--keep", "Mule").stdout
    assert stock() == {"spare": ["armor-plating", "ram-plate"], "Mule": ["spikes"]}
    assert "Mule is your party's, so it has the parts that it has there." in told


def test_a_wreck_is_stripped_once_and_a_part_removed_once():
    rest("camp.toml", "strip Wreck; remove armor-plating from Mule")
    told = rest("camp.toml", "strip Wreck").stdout
    assert "You have already had Spikes and Ram Plate from Wreck." in told
    assert "Mule has no Armor Plating" in rest("camp.toml", "remove armor-plating from Mule", status=2).stderr
    rest("camp.toml", "", "--keep", "Mule", "--keep", "Wreck")
    assert stock() == {"spare": ["armor-plating", *SALVAGE], "Mule": [], "Wreck": []}
    assert read_party().machines["Mule"].design == CATALOGUE.rig("hauler", 3, [])


def test_a_copy_of_a_save_is_the_same_game_and_a_new_game_has_new_wrecks(tmp_path):
    for seed in (1, 2):
        write_save(open_game("camp.toml", seed), tmp_path / f"{seed}.json")
    shutil.copy("1.json", "copy.json")
    rest("1.json", "strip Wreck")
    rest("copy.json", "strip Wreck", "--save", "--seed", "7")
    rest("camp.toml", "strip Wreck")
    assert stock() == {"spare": SALVAGE}
    rest("2.json", "strip Wreck")
    assert stock() == {"spare": sorted(SALVAGE * 2)}


@pytest.mark.parametrize("copy", ["game.json", "copy.json"])
def test_a_save_that_is_given_other_dice_is_still_the_same_game(tmp_path, copy):
    write_save(open_game("camp.toml", 1), tmp_path / "game.json")
    rest("game.json", "strip Wreck")
    for source, seed in (("game.json", "10"), (copy, str(-(10**30)))):
        CliRunner().invoke(app, ["run", source, "-", "--seed", seed, "--save", copy], input="end")
        assert open_game(copy).seed == int(seed)
        rest(copy, "strip Wreck")
        assert stock() == {"spare": SALVAGE}


def test_a_scenario_stands_for_every_game_of_it(tmp_path):
    rest("camp.toml", "strip Wreck")
    write_save(open_game("camp.toml", 1), tmp_path / "game.json")
    rest("game.json", "strip Wreck")
    assert stock() == {"spare": SALVAGE}


def test_a_spare_is_never_left_behind_in_a_machine_that_is_not_kept():
    rest("camp.toml", "strip Wreck")
    before = party_path().read_bytes()
    refused = rest("camp.toml", "install spikes on Mule", status=2)
    assert "Mule is not your party's, and would be left behind with Spikes" in refused.stderr
    assert (refused.stdout, party_path().read_bytes()) == ("", before)
    rest("camp.toml", "install spikes on Mule", "--keep", "Mule")
    assert stock() == {"spare": ["ram-plate"], "Mule": ["armor-plating", "spikes"]}


def test_a_namesake_is_another_machine_and_the_one_that_it_replaces_leaves_its_parts(tmp_path):
    rest("camp.toml", "strip Wreck", "--keep", "Mule")
    (tmp_path / "other.toml").write_text(CAMP.replace("armor-plating", "salvage-arm"))
    rest("other.toml", "install spikes on Mule", status=2)
    told = rest("other.toml", "", "--keep", "Mule", "--json")
    assert stock() == {"spare": ["armor-plating", *SALVAGE], "Mule": ["salvage-arm"]}
    assert sorted(json.loads(told.stdout)["parts"]) == stock()["spare"]
    assert "Its parts are kept: Armor Plating." in told.stderr
    rest("camp.toml", "remove armor-plating from Mule", status=2)


def test_the_fleets_own_machine_is_stripped_in_a_game_only_if_it_is_named():
    rest("camp.toml", "", "--keep", "Wreck")
    assert "takes it out for good" in rest("camp.toml", "strip Wreck", status=2).stderr
    rest("camp.toml", "strip Wreck", "--keep", "Wreck")
    rest("camp.toml", "strip Wreck")
    assert stock() == {"spare": SALVAGE}


def test_a_rig_whose_frame_is_lost_still_gives_its_parts_once():
    rest("camp.toml", "strip Wreck")
    stay = Stay(read_party(), {}, open_game("camp.toml").state)
    assert stay.opening.machines["Wreck"].design.components == ()


def test_two_downtimes_at_once_cannot_both_use_one_spare():
    rest("camp.toml", "strip Wreck", "--keep", "Jackal", "--keep", "Mule")
    stay, spikes = Stay(read_party(), CATALOGUE.frames), CATALOGUE.components["spikes"]
    camp = downtime.Install("Jackal", spikes, CATALOGUE.frames["skirmisher"]).take(stay.opening, Cup(0)).after
    rest("fleet", "install spikes on Mule")
    with pytest.raises(Overdrawn) as caught:
        stay.settled(read_party(), camp, stay.stabled)
    assert caught.value.parts == [spikes]


FRAME = CATALOGUE.frames["hauler"]
NAMES = ("Jackal", "Mule", "Hyena")


class Campaign:
    """No two of its parts are alike, so one that is doubled or lost is plain to see."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.games, self.sittings, self.owned = [], [], set()
        self.add_game()

    def add_game(self):
        """Each machine is a newcomer, perhaps a namesake, or is taken from the fleet as set-up takes it."""
        number, fleet, machines = len(self.games), read_party(), {}
        for name in NAMES:
            parts = [Component(f"{name}-{number}-{n}", "Part") for n in range(self.random.randint(1, 2))]
            rig = replace(machine(name, "hauler", at=(0, 0)), design=building.build_rig(FRAME, 15, parts))
            if name in fleet.machines and self.random.random() < 0.7:
                rig = fleet.machines[name]
            if self.random.random() < 0.3:
                rig = replace(rig, hp=0, wreck_points=3, conditions=frozenset({Condition.DESTROYED}))
            machines[name] = rig
        self.games.append(State(OPEN_GROUND, machines, {}, name=f"Game {number}"))

    def sit_down(self):
        """Two may be open at once, as in two copies of the program."""
        state = self.random.choice([None, *self.games[-4:]])
        stay = Stay(read_party(), CATALOGUE.frames, state, state and self.random.choice([None, 1]))
        self.sittings = [*self.sittings[-1:], (stay, [stay.opening])]

    def work(self, camps):
        camp = camps[-1]
        steps = []
        for name, rig in camp.machines.items():
            steps += [downtime.Strip(name), downtime.SetLevel(name, self.random.randint(15, 17), FRAME)]
            steps += [downtime.Remove(name, part, FRAME) for part in rig.design.components]
            steps += [downtime.Install(name, part, FRAME) for part in camp.parts[-2:]]
        if allowed := [step for step in steps if not step.refusal(camp)]:
            camps.append(self.random.choice(allowed).take(camp, Cup(0)).after)

    def save(self, stay, camp):
        fleet = read_party()
        kept = {name for name in stay.arrivals if self.random.random() < 0.5}
        kept.update(stay.must_keep(fleet, camp, kept))
        try:
            write_party(stay.settled(fleet, camp, kept, stay.stabled.keys() - kept))
        except Overdrawn:
            return
        stay.note_saved(camp, kept)
        self.owned |= {part.id for part in camp.parts}

    def rescue(self, stay, camp):
        names = {name: f"{name} {self.random.getrandbits(30)}" for name in camp.machines}
        self.sittings.clear()
        try:
            write_party(stay.with_copies(read_party(), camp, names))
        except Overdrawn:
            return

    def go_on(self):
        roll = self.random.random()
        if roll < 0.15 or not self.sittings:
            return self.sit_down()
        stay, camps = self.random.choice(self.sittings)
        if roll < 0.22:
            return self.add_game()
        if roll < 0.24:
            return self.rescue(stay, camps[-1])
        return self.save(stay, camps[-1]) if roll < 0.5 else self.work(camps)


@pytest.mark.parametrize("seed", range(int(os.environ.get("CAMPAIGNS", "12"))))
def test_no_run_of_downtimes_doubles_a_part_or_loses_one(seed):
    campaign = Campaign(seed)
    for _ in range(120):
        campaign.go_on()
        held = Counter(part for parts in stock().values() for part in parts)
        assert max(held.values(), default=1) == 1
        assert campaign.owned <= held.keys()
        campaign.owned = set(held)
    assert campaign.owned
