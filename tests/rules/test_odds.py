"""The odds shown equal those found by running the real resolver over every throw of the dice."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache

import icepool
import pytest

from game.rules import events, referee
from game.rules.events import Mishap, Rule
from game.rules.rolls.dice import Cup, Dice, Edge, Roll
from game.rules.rolls.odds import Spread, chance
from tests.rules.table import (
    AXE,
    BOW,
    Table,
    apc,
    archer,
    bram,
    caster,
    dee,
    jackal,
    machine,
    mule,
    open_ground,
    pip,
    rider,
    tank,
    thug,
    vex,
    weapon,
)

CRASHES = (Rule.ROLLOVER, Rule.BREAKDOWN, Rule.ROLLED)
WALL = open_ground(("#", 15, 0, 1, 30))
FAR_WALL = open_ground(("#", 23, 0, 1, 30))
DAGGER = replace(AXE, damage=Dice(1, 2, 1))


@cache
def oracle(count, sides, edge=None):
    die = count @ icepool.d(sides)
    if edge:
        die = die.highest(2) if edge is Edge.ADVANTAGE else die.lowest(2)
    return {outcome: quantity / die.denominator() for outcome, quantity in die.items()}


class BranchingCup(Cup):
    """Follows a script of throws. Past its end it shows the lowest, and notes the other throws."""

    def __init__(self, script, ignored):
        super().__init__(0)
        self.script, self.ignored, self.shown, self.branches = script, ignored, [], []

    def ignores(self, roll):
        return roll is Roll.SKID or roll in self.ignored

    def typed(self, roll, by, dice):
        if self.ignores(roll):
            return dice.count
        if len(self.shown) < len(self.script):
            self.shown.append(self.script[len(self.shown)])
        else:
            self.branches += ([*self.shown, n] for n in range(dice.count + 1, dice.count * dice.sides + 1))
            self.shown.append(dice.count)
        return self.shown[-1]


def outcomes(table, move, ignored=()):
    """Each way that a move can go: its chance, the state after it and its events."""
    command, scripts = table.command(move), [[]]
    while scripts:
        cup = BranchingCup(scripts.pop(), ignored)
        state, happened = referee.play(table.state, command, cup)
        scripts += cup.branches
        weight = 1.0
        for rolled in happened:
            if isinstance(rolled, events.Rolled) and not cup.ignores(rolled.roll):
                weight *= oracle(rolled.dice.count, rolled.dice.sides, rolled.edge)[rolled.natural]
        yield weight, state, happened


def measure(table, move, ignored=()):
    """The mean damage and the chance of each thing that the odds speak of, by unit."""
    found = defaultdict(Counter)
    for weight, _, happened in outcomes(table, move, ignored):
        damage, befell = Counter(), set()
        for event in happened:
            match event:
                case events.Hurt(unit, rule, taken=taken, hp=hp) if taken and rule not in CRASHES:
                    damage[unit] += taken
                    befell |= {(unit, "hurt"), *[(unit, "felled")] * (hp == 0 < table[unit].hp)}
                case events.Mishapped(unit, mishap):
                    befell.add((unit, mishap))
                case events.Malfunctioned(unit):
                    befell.add((unit, "malfunction"))
                case events.Rolled(roll=roll, by=by, passed=True):
                    befell.add((by, roll))
        for unit, taken in damage.items():
            found[unit]["damage"] += weight * taken
        for unit, what in befell:
            found[unit][what] += weight
    return found


def share(table, move, holds):
    return pytest.approx(sum(weight for weight, state, _ in outcomes(table, move) if holds(state)))


def odds_of(table, move):
    return referee.odds(table.state, table.command(move))


@pytest.mark.parametrize("dice", [Dice(1, 6), Dice(20, 6), Dice(5, 12, 4), Dice(2, 4, -3)], ids=str)
def test_a_spread_of_dice_agrees_with_icepool(dice):
    spread = Spread.of(dice)
    expected = {total + dice.bonus: share for total, share in oracle(dice.count, dice.sides).items()}
    assert dict(zip(spread.values.tolist(), spread.chances, strict=True)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (Table(jackal(), vex()).play("drive 65"), (0.7, 0.2, 0.1, 0)),
        (Table(jackal("drift-rig"), vex()).play("drive 125"), (0.4, 0.2, 0.25, 0.15)),
        (Table(jackal(), vex(conditions=["poisoned"])).play("drive 65"), (0.49, 0.32, 0.19, 0)),
        (Table(jackal(), vex()), (1, 0, 0, 0)),
        (Table(jackal(), vex()).play("drive 65; gm effect Vex guidance"), (0.825, 0.1625, 0.0125, 0)),
        (Table(jackal(), vex()).play("drive 65; gm effect Jackal guidance"), (0.825, 0.1625, 0.0125, 0)),
    ],
    ids=["fast", "drift", "with disadvantage", "careful", "with guidance", "with the rig's guidance"],
)
def test_a_turns_mishaps(table, expected):
    found = measure(table, "turn left 45", ["save", "crash"])["Jackal"]
    assert odds_of(table, "turn left 45").mishaps == pytest.approx(expected)
    assert [found[mishap] for mishap in list(Mishap)[1:]] == pytest.approx(expected[1:])


CANNONEERS = jackal("heavy-cannon"), rider("Wren", "Jackal", "heavy-cannon"), pip(place="heavy-cannon")
FOES = [thug(name, at=(16, y), side="Blue", attacks=[DAGGER]) for name, y in (("Guard", 10), ("Watch", 11))]
HARMFUL = {
    "a ram with plate": (Table(jackal("ram-plate"), vex(), thug(at=(5, 10), hp=9)), "ram 20", []),
    "a ram with spikes": (Table(jackal("spikes"), vex(), thug(at=(5, 10))), "ram 20", []),
    "a ram on a rig": (Table(jackal(), vex(), mule(design="skirmisher", at=(9, 10))), "ram 30", []),
    "a ram on a wall": (Table(jackal(hp=16), vex(), board=WALL), "ram 60", ["save", "crash"]),
    "a plated ram on a wall": (Table(jackal("ram-plate"), vex(), board=FAR_WALL), "ram 100", ["save"]),
    "a ram that ruptures armor for the spikes": (
        Table(jackal("spikes"), vex(), apc(at=(13, 10), conditions=["steering-locked"], ruptures=1)),
        "ram 50",
        [],
    ),
    "a slam on the prone": (Table(apc(), dee(), thug(conditions=["prone"], hp=30)), "ram 60", []),
    "crushing a rig": (
        Table(tank(), dee("Tank"), mule(design="skirmisher", conditions=["overturned"])),
        "ram 60",
        [],
    ),
    "a shot at long range": (Table(archer(), thug(at=(40, 10), hp=12)), "attack Thug", []),
    "a shot with advantage": (Table(archer(), thug(conditions=["blinded"])), "attack Thug", []),
    "a shot at a hull": (Table(archer(), mule()), "attack Mule", []),
    "a doubled shot": (
        Table(tank(), rider("Gus", "Tank", "cannon"), mule(conditions=["overturned"], hp=70)),
        "fire Mule",
        [],
    ),
    "a burst on a rider": (
        Table(*CANNONEERS, mule(hp=0), rider("Cal", "Mule", hp=25)).play("load; end"),
        "fire 15,10",
        [],
    ),
    "a burst on a vehicle": (
        Table(machine("Gun", "energy-cannon"), rider("Gus", "Gun", "siege-weapon"), apc(at=(15, 10))),
        "fire 15,10",
        ["malfunction"],
    ),
    "a blessed sneak attack": (
        Table(
            archer(side="Red", attacks=[replace(BOW, damage=Dice(1, 4))], powers=["sneak-attack"]),
            thug(hp=7),
            thug("Ally", (16, 10), side="Red"),
        ).play("gm effect Archer bless"),
        "attack Thug",
        [],
    ),
    "a venomous bite on a hull": (
        Table(
            thug(
                at=(4, 10),
                attacks=[
                    weapon(
                        damage="1d4+5",
                        on_hit={"damage": "1d6", "type": "fire", "save": "con", "dc": 12, "halves": True},
                    )
                ],
            ),
            jackal(),
        ),
        "attack Jackal",
        [],
    ),
    "two rays after a guiding bolt": (
        Table(
            archer(**caster({"like": "scorching-ray", "targets": 2, "damage": "1d2"})),
            thug(hp=3, death_saves=True),
        ).play("gm effect Thug guiding-bolt"),
        "use scorching-ray on Thug",
        [],
    ),
    "darts against temporary hit points": (
        Table(archer(**caster("magic-missile")), thug(hp=7, death_saves=True)).play("gm temp Thug 3"),
        "use magic-missile on Thug",
        [],
    ),
    "an ice storm on one who evades, under a bane": (
        Table(
            archer(**caster({"like": "ice-storm", "damage": "1d4", "plus": "1d6 cold"})),
            thug(hp=3, powers=["evasion"]),
        ).play("gm effect Thug bane"),
        "use ice-storm on Thug",
        [],
    ),
    "a shove overboard": (
        Table(jackal("expanded-cabin"), vex(), pip(), rider("Wren", "Jackal", hp=4)).play("drive 5; end"),
        "shove Wren",
        [],
    ),
    "a jump": (Table(jackal(), vex(), pip(hp=12)).play("drive 65; end"), "leave", []),
    "an opportunity attack": (Table(thug(side="Red", hp=4), FOES[0]), "walk 12,10", []),
    "two opportunity attacks": (Table(thug(side="Red"), *FOES), "walk 12,10", []),
    "ending beside spikes": (Table(jackal("spikes"), thug(at=(4, 10), hp=8)), "end", []),
    "the game master's blow": (Table(mule(design="ruiner"), thug(at=(0, 0))), "gm damage Mule 25", []),
    "a handling check": (Table(apc(), dee()), "gm handling Carrier 15", ["save", "damage"]),
}


@pytest.mark.parametrize(("table", "move", "ignored"), HARMFUL.values(), ids=HARMFUL)
def test_what_a_move_puts_at_stake(table, move, ignored):
    odds, found = odds_of(table, move), measure(table, move, ignored)
    assert {unit for unit in found if found[unit]["damage"]} <= set(odds.damage)
    assert odds.stakes
    for stake in odds.stakes:
        shown = {
            "damage": stake.damage,
            "hurt": stake.hurt,
            "felled": stake.felled,
            "malfunction": stake.malfunction,
        }
        shown |= {mishap: stake.mishaps[mishap] for mishap in list(Mishap)[1:]}
        shown |= {Roll.SAVE: chance(stake.save)} if stake.save else {}
        assert shown == pytest.approx({what: found[stake.unit][what] for what in shown}, abs=1e-9)


@pytest.mark.parametrize("rule", ["failed-save", "past-threshold"])
def test_the_chance_that_a_ram_overturns(rule):
    table = Table(jackal(), vex(), mule(design="skirmisher", at=(7, 10)), ram_overturns=rule)
    floored = odds_of(table, "ram 20").stakes[0].floored
    assert floored == share(table, "ram 20", lambda state: state.machines["Mule"].is_overturned)


def hooked():
    return Table(
        jackal("grapple-rig"), pip(place="grapple-rig"), thug(at=(9, 10), str=13, conditions=["poisoned"])
    )


def troubled(*crew):
    return Table(apc(), *crew).play("gm damage Carrier 30 | malfunction=1")


TRIES = {
    "a grapple": (hooked(), "fire Thug", lambda state: state.tethers),
    "a pull": (
        hooked().play("fire Thug | attack=19; end; end"),
        "pull",
        lambda state: state.creatures["Thug"].at != (9, 10),
    ),
    "breaking loose": (hooked().play("fire Thug | attack=19; end"), "break", lambda state: not state.tethers),
    "a drag": (
        Table(jackal("salvage-arm"), pip(place="salvage-arm"), thug(at=(6, 10))),
        "drag Thug",
        lambda state: state.creatures["Thug"].at != (6, 10),
    ),
    "boarding": (
        Table(jackal(), vex(), thug(at=(15, 9))).play("drive 65; end"),
        "board Jackal",
        lambda state: state.creatures["Thug"].aboard,
    ),
    "a fix on the move": (
        troubled(dee(), rider("Gus", "Carrier", carries=["smiths-tools"], dex=14)).play("drive 5; end"),
        "fix engine-trouble",
        lambda state: not state.machines["Carrier"].conditions,
    ),
    "taking a troubled helm": (
        troubled(rider("Gus", "Carrier")),
        "take helm",
        lambda state: not state.turn.halt,
    ),
    "a hit": (
        Table(archer(attacks=[BOW]), thug(ac=30)),
        "attack Thug",
        lambda state: state.creatures["Thug"].hp < 100,
    ),
}


@pytest.mark.parametrize(("table", "move", "worked"), TRIES.values(), ids=TRIES)
def test_the_chance_of_success(table, move, worked):
    assert odds_of(table, move).success == share(table, move, worked)


def test_ending_a_turn_shows_the_heat_and_engine_checks_that_follow():
    table = Table(apc(mount="heavy-turret"), dee(), rider("Gus", "Carrier", "siege-weapon"))
    table.play("end; fire 16,11; gm damage Carrier 30 | malfunction=1")
    heat, engine = odds_of(table, "end").checks
    assert chance(heat) == share(
        table, "end", lambda state: not state.machines["Carrier"].stations["siege-weapon"].cooling
    )
    assert chance(engine) == share(table, "end", lambda state: not state.turn.halt)


@pytest.mark.parametrize("rule", ["failed-save", "past-threshold"])
@pytest.mark.parametrize("design", ["skirmisher", "hauler", "ruiner", "apc"])
def test_a_rams_one_figure_for_overturned_has_every_cause(design, rule):
    target, rammer = machine("Target", design, at=(6, 10), hp=11), mule("spikes", at=(2, 10))
    thresholds = {"mishap_threshold": 6, "malfunction_score": 6, "damage_threshold": 3}
    target = replace(target, design=replace(target.design, **thresholds))
    spikes = replace(rammer.design.components[0], spikes=Dice(1, 2, 4))
    rammer = replace(rammer, design=replace(rammer.design, components=(spikes,)))
    table = Table(rammer, bram(), target, ram_overturns=rule)
    ends = outcomes(table, "ram 10", ["crash", "damage"])
    overturned = sum(weight for weight, state, _ in ends if state.machines["Target"].is_overturned)
    assert odds_of(table, "ram 10").stakes[0].overturned == pytest.approx(overturned)
