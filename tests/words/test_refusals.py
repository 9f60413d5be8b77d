"""Every refusal can be met, and is put into a whole sentence."""

import pytest

from game import limits
from game.files.content.catalogue import Build
from game.files.errors import FileError
from game.files.notation.downtime_steps import take_steps
from game.files.scenarios.lineup import lined_up
from game.rules import commands, referee
from game.rules.downtime import Camp
from game.rules.downtime.resting import Heal, Recover, TakeRest
from game.rules.powers.vocabulary import Rest
from game.rules.refusal import Reason, Refusal
from game.rules.rolls.dice import Cup, Favour, Roll, RollKey
from game.rules.space.board import Door
from game.rules.space.grid import Facing, Size
from game.rules.turns.sides import Goal, Side
from game.rules.units.building import mount
from game.rules.units.stats import CreatureType
from game.rules.units.unit import StationState
from game.words.refusals import explain
from tests.rules.table import (
    AXE,
    BOW,
    CATALOGUE,
    Table,
    apc,
    archer,
    caster,
    dee,
    jackal,
    mule,
    open_ground,
    pip,
    rider,
    thug,
    vex,
)

SMITH = "smiths-tools"
WRECK = {"hp": 0, "wreck_points": 3, "conditions": ["destroyed"]}


def at(*units, after=None, **options):
    """Makes a move at a table, after some others."""

    def make(move):
        table = Table(*units, **options)
        (table.play(after) if after else table).play(move)

    return make


def in_camp(*machines, crew=(), after=""):
    workers = thug("Mak", proficiencies=["machinist"]), thug("Sal", carries=[SMITH]), *crew
    camp = Camp({each.name: each for each in machines}, {each.name: each for each in workers})
    return lambda step: take_steps(f"{after}\n{step}", camp, CATALOGUE, 1)


def in_set_up(*units, **options):
    return lambda frame: lined_up(
        Table(*units, **options).game.start, {"Jackal": Build("Dart", frame, 3, ())}, CATALOGUE
    )


def building(frame, level):
    return lambda parts: CATALOGUE.rig(frame, level, parts.split())


def mounting(vehicle):
    return lambda weapon: mount(CATALOGUE.machines[vehicle], CATALOGUE.machines[weapon])


def ahead(letter):
    return open_ground((letter, 4, 10, 1, 2))


GUN, HOOK, ARM = "mounted-weapon", "grapple-rig", "salvage-arm"
DOOR = open_ground(doors=[Door((11, 20), (11, 21))])
GATE = open_ground(doors=[Door((11, 18), (11, 22), closed=False)])
GUNNER = rider("Gus", "Carrier", "siege-weapon")
FOES = {"sides": (Side("Red"), Side("Blue"))}


# Where a move is made, and then each move with the reason that it is refused for.
def fallen():
    return Camp.after(Table(archer(), thug(death_saves=True)).play("gm damage Thug 200").state)


REFUSED = [
    (
        at(jackal(), vex(), mule(at=(4, 10))),
        {
            "drive 5": "IN_THE_WAY",
            "ram 5": "NO_RUN_UP",
            "drive 7": "UNEVEN_DISTANCE",
            "walk 9,9": "NOT_ON_FOOT",
            "take helm": "ALREADY_THERE",
            "take turret": "NO_SUCH_STATION",
            "load": "NO_WEAPON",
            "pull": "NO_LINE",
            "drag Mule": "NO_ARM",
            "break": "NOT_TETHERED",
            "attack Mule": "NO_ATTACK",
            "right Mule": "NOT_OVERTURNED",
            "clear": "NOT_A_MACHINIST",
            "leave 30,20": "NO_SPACE_BESIDE",
            "fix engine-trouble": "NO_SUCH_MALFUNCTION",
            commands.Steer(30): "BAD_ANGLE",
            commands.Attack("Nobody"): "NO_SUCH_UNIT",
            commands.Embark("Vex"): "NOT_A_MACHINE",
        },
    ),
    (
        at(jackal(), vex()),
        {
            "gm handling Jackal 10": "NOT_A_VEHICLE",
            "gm hp Vex 999": "OUT_OF_BOUNDS",
            "gm condition Jackal poisoned on": "IMMUNE",
            "gm condition Vex wobbling on": "BAD_CONDITION",
            "gm damage 40,20 sphere 7 5": "BAD_AREA",
            "gm damage 40,20 sphere 5 5": "EMPTY_AREA",
            commands.GmTurn("Jackal"): "NOT_A_CREATURE",
            commands.GmFavour("Jackal", Favour(Roll.ATTACK)): "NEVER_ROLLS",
            commands.GmPlayOn(): "NOT_OVER",
            commands.GmGoal("Green", Goal()): "NO_SUCH_SIDE",
            commands.GmReroll(RollKey(Roll.SKID, "Vex")): "NO_SUCH_ROLL",
            "gm add Vex as driver at 9,9": "NAME_TAKEN",
        },
    ),
    (
        at(jackal(), vex(), after="drive 120; turn left 45 | control=20"),
        {
            "turn left 45": "ALREADY_TURNED",
            "segment": "NO_SEGMENT_LEFT",
            "dash": "ACTION_SPENT",
            "leave": "NOT_ENOUGH_MOVEMENT",
            commands.GmPick("Jackal", "helm"): "NOTHING_TO_PICK",
        },
    ),
    (
        at(jackal(), vex(), after="drive 120"),
        {"turn left 45 | control=21": "IMPOSSIBLE_ROLL", "segment bonus": "RESOURCE_SPENT"},
    ),
    (
        at(jackal(), vex(), after="drive 120; turn left 45 | control=1 skid=1 save=20"),
        {"drive 5": "SKIDDED", commands.GmAdjust(RollKey(Roll.SKID, "Jackal"), bonus=1): "ROLL_TAKES_NONE"},
    ),
    (
        at(jackal(), vex(), after="drive 180"),
        {"segment": "NO_FOURTH_SEGMENT", "turn left 45": "NO_TURN_AT_FULL_TILT"},
    ),
    (at(jackal(), vex(), after="turn left 45; segment"), {"segment": "CAREFUL_TURN_MADE"}),
    (at(jackal(), vex(), after="dodge"), {"turn left 45": "CAREFUL_TURN_UNPAID"}),
    (at(jackal(), vex(), after="dodge; drive 120"), {"turn left 45": "FAST_TURN_UNPAID"}),
    (at(jackal(), vex(), board=open_ground(("#", 6, 10, 1, 2)), after="ram 15"), {"drive 5": "COLLIDED"}),
    (at(jackal(), vex(), board=ahead("#")), {"drive 5": "SOLID", "gm move Jackal 4,10": "CANNOT_STAND"}),
    (at(jackal(), vex(), board=ahead("v")), {"drive 5": "CHASM"}),
    (at(jackal(facing="W"), vex()), {"drive 30": "EDGE"}),
    (at(jackal(overloaded=True), vex()), {"segment bonus": "OVERLOADED"}),
    (at(jackal(conditions=["wobbling"]), vex()), {"drive 5": "WOBBLING"}),
    (
        at(jackal(conditions=["wobbling"]), vex(), wobble="one-segment"),
        {"segment movement": "NO_MOVEMENT_SEGMENT"},
    ),
    (at(jackal(conditions=["overturned"]), vex()), {"drive 5": "OVERTURNED"}),
    (at(jackal(hp=0), vex()), {"drive 5": "BROKEN_DOWN"}),
    (at(jackal(), pip("helm")), {"drive 5": "NOT_PROFICIENT"}),
    (at(jackal(), vex(conditions=["incapacitated"])), {"dash": "INCAPACITATED"}),
    (at(jackal(), vex(conditions=["stunned"])), {"dash": "HELPLESS"}),
    (at(jackal(), vex(), thug(), after="gm hp Vex 0"), {"dash": "DOWN", commands.GmTurn("Vex"): "NO_TURNS"}),
    (at(thug(hp=0)), {"dash": "NOBODY_ACTS"}),
    (
        at(jackal(), vex(), pip(proficiencies=["land-vehicles"]), after="take passenger; end; take helm"),
        {"drive 5": "HELM_TURN_TAKEN", "take passenger": "PLACE_CHANGED"},
    ),
    (
        at(jackal(GUN, HOOK), rider("Pax", "Jackal"), vex(), pip(GUN)),
        {"take helm": "STATION_HELD", f"take {HOOK}": "CREW_FULL", "drive 5": "NOT_AT_HELM"},
    ),
    (
        at(jackal(GUN), pip(GUN), thug()),
        {"load": "NEEDS_NO_LOADING", "fire 9,9": "NEEDS_A_TARGET", "fire Jackal": "NOT_A_TARGET"},
    ),
    (
        at(
            jackal(GUN),
            pip(GUN),
            rider("Pax", "Jackal"),
            thug(),
            after=f"fire Thug; take passenger; end; take {GUN}",
        ),
        {"fire Thug": "STATION_USED"},
    ),
    (at(jackal("heavy-cannon"), pip("heavy-cannon")), {"fire 9,9": "NOT_LOADED"}),
    (
        at(jackal("heavy-cannon"), pip("heavy-cannon"), thug(), after="load; end; end"),
        {"load": "ALREADY_LOADED", "fire Thug": "NEEDS_A_CORNER", commands.FireAt((99, 9)): "NO_CLEAR_LINE"},
    ),
    (at(jackal(HOOK), pip(HOOK), thug(at=(50, 10))), {"fire 9,9": "NO_WALL", "fire Thug": "OUT_OF_RANGE"}),
    (
        at(jackal(HOOK), pip(HOOK), vex(), mule(at=(9, 10)), after="fire Mule | attack=20; end; end"),
        {"fire Mule": "LINE_OUT", "pull": "TOO_BIG_TO_MOVE"},
    ),
    (
        at(jackal(HOOK, facing="S"), pip(HOOK), vex(), mule(at=(9, 10)), after="fire Mule | attack=20; end"),
        {"drive 90": "TETHERED"},
    ),
    (at(jackal(ARM), pip(ARM), thug(at=(4, 10))), {"drag Thug": "CANNOT_BE_MOVED"}),
    (at(jackal(), pip(proficiencies=["machinist"])), {"clear": "NO_WRECK_POINTS"}),
    (at(apc(), dee(), mule(at=(9, 10))), {"segment": "NO_SEGMENTS", "ram 50": "CANNOT_SLAM"}),
    (
        at(apc(), dee(attacks=[BOW]), thug(at=(9, 20))),
        {"drive 200": "SPEED_SPENT", "attack Thug": "SEALED_IN"},
    ),
    (at(apc(fuel=0.0), dee()), {"drive 5": "NO_FUEL"}),
    (
        at(apc(conditions=["steering-locked"]), dee()),
        {"turn left 45": "STEERING_LOCKED", "fix steering-locked": "NO_TOOLS"},
    ),
    (at(apc(conditions=["engine-trouble"]), thug(), dee(), after="end | engine=1"), {"drive 5": "STALLED"}),
    (
        at(apc(), rider("Cling", "Carrier", "clinging"), *(rider(name, "Carrier") for name in "ABCDE")),
        {"take passenger": "NO_ROOM", "refuel": "TANK_FULL"},
    ),
    *(
        (at(apc(mount=mount, stations={"siege-weapon": StationState(**now)}), GUNNER), {"fire 9,9": reason})
        for mount, now, reason in [
            ("heavy-turret", {"damaged": True}, "WEAPON_DAMAGED"),
            ("heavy-turret", {"cooling": 2}, "OVERHEATED"),
            ("rocket-launcher", {"shots": 99}, "NO_AMMUNITION"),
        ]
    ),
    (
        at(archer(), apc(), dee(), mule(**WRECK), board=DOOR),
        {
            "take helm": "NOT_ABOARD",
            "walk 50,20": "NO_WAY_THERE",
            "stand": "NOT_PRONE",
            "board Carrier": "NOT_ADJACENT",
            "board Mule": "DESTROYED",
            "open 30,3": "NO_DOOR",
            "close 11,20": "DOOR_UNCHANGED",
            commands.Attack("Dee", "axe"): "NO_SUCH_ATTACK",
            "attack Dee": "TOTAL_COVER",
            "refuel": "NO_MACHINE_AT_HAND",
            "gm hp Mule 5": "STILL_A_WRECK",
            commands.GmWreckPoints("Carrier", 1): "NOT_A_RIG",
        },
    ),
    (at(archer(), jackal(at=(10, 18)), board=GATE), {"close 11,20": "DOORWAY_BLOCKED"}),
    (at(thug(size=Size.LARGE), jackal()), {"board Jackal": "TOO_BIG_TO_RIDE"}),
    (
        at(archer(side="Red"), thug(side="Blue"), **FOES),
        {commands.GmGoal("Red", Goal("moon")): "NO_SUCH_ZONE"},
    ),
    (at(archer(side="Red"), thug(side="Blue"), after="gm hp Thug 0", **FOES), {"dash": "GAME_OVER"}),
    (
        at(*(thug(str(number), (0, 0), hp=0) for number in range(limits.CREATURES))),
        {commands.GmAdd("Extra", "thug", thug().stats, to=(9, 9)): "TOO_MANY_UNITS"},
    ),
    (
        lambda move: referee.check(Table(thug()).state, move),
        {commands.GmPick("Tank", "turret"): "AFTER_THE_FACT"},
    ),
    (
        building("skirmisher", 3),
        {
            "spikes armor-plating ram-plate mounted-weapon": "TOO_FEW_SLOTS",
            "heavy-cannon": "LEVEL_TOO_LOW",
            "spikes spikes": "FITTED_ONCE",
        },
    ),
    (building("ruiner", 15), {"drift-rig": "WRONG_FRAME"}),
    (mounting("mk-iv-hackworth"), {"heavy-turret": "NO_MOUNT"}),
    (mounting("apc"), {"apc": "NOT_MODULAR"}),
    (
        in_camp(jackal(), mule(hp=0, wreck_points=1), apc(hp=50, fuel=1.0), crew=[dee(carries=[SMITH])]),
        {
            "repair Jackal": "UNDAMAGED",
            "repair Mule": "WRECK_POINTS_FIRST",
            "repair Carrier by Dee": "ON_STATION",
            "repair Carrier by Sal with tinkers-tools": "NOT_THOSE_TOOLS",
            "dismantle Jackal": "STILL_RUNNING",
            "strip Jackal": "NOT_A_WRECK",
            "source spikes by Sal": "NO_RESOURCES",
            "install spikes on Jackal": "NO_SUCH_PART",
            "remove spikes from Jackal": "NOT_FITTED",
            "travel Carrier for 99 miles": "TOO_FAR",
        },
    ),
    (in_camp(after="source spikes by Mak | check=1"), {"source spikes by Mak": "SOLD_OUT"}),
    (
        at(
            thug(
                "Wyn",
                (10, 10),
                side="Blue",
                **caster(
                    "fire-bolt",
                    "bless",
                    "shield",
                    "blur",
                    "fireball",
                    "burning-hands",
                    "hold-person",
                    "cure-wounds",
                    "second-wind",
                    slots=[2, 1, 1],
                ),
            ),
            thug(side="Red", creature_type=CreatureType.UNDEAD),
            thug("Ogre", (11, 10), size=Size.HUGE),
            jackal(),
        ),
        {
            commands.UsePower("wish"): "NO_SUCH_POWER",
            "use shield": "NOT_CHOSEN",
            "use bless level 4": "NO_SLOT",
            "use fireball at 20,10 level 1": "LEVEL_UNFIT",
            "use fire-bolt": "TARGET_WANTED",
            "use fireball": "POINT_WANTED",
            "use fire-bolt on Thug Ogre": "TOO_MANY_TARGETS",
            "use bless on Wyn Wyn": "NAMED_TWICE",
            "use blur on Thug": "SELF_ONLY",
            "use hold-person on Jackal": "NOT_FOR_HULLS",
            "use hold-person on Thug": "UNAFFECTED",
            "use burning-hands at 20,10 towards 30,10": "NOT_FROM_USER",
            "ready 30 use blur on Thug": "NOT_READIABLE",
            "shove Ogre": "TOO_BIG_TO_WRESTLE",
            "escape": "NOT_HELD",
            "stabilise Thug": "NOT_DYING",
            "gm effect Thug Bless off": "NO_SUCH_EFFECT",
        },
    ),
    (
        at(
            thug(
                **caster("rage", "second-wind", "fire-bolt", {"name": "Roar", "cost": "free", "recharge": 6})
            ),
            after="use second-wind; end; use rage; use roar",
        ),
        {"use second-wind": "NO_USES", "use roar": "NOT_RECHARGED", "use fire-bolt on Thug": "NO_SPELLS"},
    ),
    (
        at(thug(**caster("healing-word", "bless")), after="use healing-word"),
        {"use bless": "SPELL_ALREADY_CAST"},
    ),
    (
        at(archer(attacks=[BOW, AXE], multiattack=((("bow",), ("axe",)),)), thug(), after="attack Thug"),
        {"attack Thug with bow": "NOT_IN_MULTIATTACK"},
    ),
    (at(archer(), thug(death_saves=True), after="gm damage Thug 200"), {"gm heal Thug 5": "IS_DEAD"}),
    (
        at(thug(side="A"), archer(at=(16, 10), side="B")),
        {
            "gm paint mud 60,0": "OFF_THE_MAP",
            "gm wall 1,1 1,1": "NO_LENGTH",
            "gm break 1,1 2,2": "NOTHING_TO_BREAK",
            "gm clear 1,1": "NOTHING_TO_CLEAR",
            "gm hazard oil" + " 0,0 60 30" * 6: "PAST_A_LIMIT",
            "gm hide Archer": "IN_PLAIN_SIGHT",
            "gm reveal Archer": "NOT_HIDDEN",
            commands.GmTrigger("Flood", commands.TriggerOrder.FIRE): "NO_SUCH_TRIGGER",
        },
    ),
    (lambda name: TakeRest(Rest.LONG, (name,)).take(fallen(), Cup(0)), {"Thug": "NOBODY_TO_REST"}),
    (lambda name: Heal(name, 1).take(fallen(), Cup(0)), {"Thug": "LOST"}),
    (lambda name: Recover(name).take(fallen(), Cup(0)), {"Archer": "NOT_LOST"}),
    (
        at(jackal(), vex(), after="gm endless east"),
        {"gm endless east": "RUNS_ON_ALREADY", commands.GmEndless(Facing.NE): "NOT_AN_EDGE"},
    ),
    (Camp().worker, {"Nobody": "NO_SUCH_WORKER"}),
    (
        in_set_up(jackal(), vex(), board=open_ground(("#", 0, 9, 60, 1), ("#", 0, 12, 60, 1))),
        {"hauler": "NO_FOOTING"},
    ),
    (
        in_set_up(jackal(design="hauler"), vex(), pip(), rider("Pax", "Jackal")),
        {"skirmisher": "TOO_FEW_SEATS"},
    ),
]
CASES = [(make, move, Reason[name]) for make, moves in REFUSED for move, name in moves.items()]


def test_every_reason_has_a_move_that_meets_it():
    assert set(Reason) - {reason for _, _, reason in CASES} == set()


@pytest.mark.parametrize(("make", "move", "reason"), CASES, ids=[reason.name for _, _, reason in CASES])
def test_a_refused_move_is_explained_with_all_its_facts(make, move, reason):
    with pytest.raises((Refusal, FileError)) as caught:
        make(move)
    refusal = caught.value.__cause__ or caught.value
    assert refusal.reason is reason
    sentence = explain(refusal)
    assert sentence.endswith(".")
    assert not any(leak in sentence for leak in ("{", "None", "_", "  ", "Reason"))


@pytest.mark.parametrize(
    ("table", "move", "sentence"),
    [
        (Table(jackal(), vex(), thug()), "drive 80", "Thug is in the way. The drive can go 55 ft."),
        (
            Table(jackal(), vex(), board=open_ground(("o", 4, 10, 1, 1))),
            "drive 5",
            "A low obstacle is in the way.",
        ),
        (
            Table(jackal(), vex()).play("segment bonus"),
            "turn left 45",
            "A careful turn costs the action and bonus action, and the bonus action is spent.",
        ),
        (
            Table(jackal(), vex()).play("segment; segment action"),
            "turn left 45",
            "A turn at Fast costs the action, which is already spent on segment 2.",
        ),
        (Table(jackal(), vex()).play("segment bonus"), "segment bonus", "The bonus action is already spent."),
        (Table(archer()).play("dodge"), "dash", "The action is already spent on Dodge."),
        (
            Table(jackal(facing="SE"), vex(), diagonals="5-10-5"),
            "drive 10",
            "10 ft is not a whole number of steps: try 5 ft or 15 ft.",
        ),
        (
            Table(archer(), mule("armor-plating", design="ruiner"), rider("Cal", "Mule")),
            "attack Cal",
            "Cal has total cover from its place on Mule.",
        ),
        (Table(jackal(), pip(), vex()), "take helm", "Vex is at the Helm."),
    ],
)
def test_a_refusal_says_why_in_the_rulebooks_terms(table, move, sentence):
    assert explain(referee.refusal(table.state, table.command(move))) == sentence
