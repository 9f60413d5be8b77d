import codecs
import copy
import json
import random

import pytest

from game import limits
from game.cli.importing import import_creatures
from game.files.checking import check_file
from game.files.content import garage
from game.files.content.loading import load_catalogue
from game.files.errors import FileError
from game.files.imports import read_bestiary
from game.files.library import open_game
from game.files.saving.saves import read_save, write_save
from game.files.scenarios.scenario import read_scenario
from game.files.scenarios.writing import write_scenario
from game.rules.powers.vocabulary import Damage, Payload
from game.rules.rolls.dice import Dice
from game.rules.space.grid import Size
from game.rules.units.stat_block import StatBlock, Weapon
from game.rules.units.stats import Abilities, Ability, Condition, DamageType, Defences, Skill
from tests.files import monsters
from tests.files.monsters import DART, HOOK, SCORES, database, open5e_v1, open5e_v2, write

REAVER = StatBlock(
    14,
    44,
    Size.SMALL,
    35,
    Abilities(**SCORES),
    3,
    saves=frozenset({Ability.DEX}),
    attacks=(
        Weapon(
            "Hook",
            Dice(2, 6, 3),
            DamageType.SLASHING,
            6,
            reach=10,
            on_hit=(Payload((Damage(Dice(1, 6), DamageType.FIRE),)),),
        ),
        Weapon("Dart", Dice(1, 4, 2), DamageType.PIERCING, 5, range=(20, 60)),
    ),
    attacks_per_action=2,
    defences=Defences(
        resistances=frozenset({DamageType.COLD}),
        condition_immunities=frozenset({Condition.PRONE, Condition.GRAPPLED}),
    ),
    left_out=(
        "Flinch, reaction: It ducks.",
        "Dust Cloak: It hides well.",
        "Speeds: climb 20 ft",
        "Senses: darkvision 60 ft",
    ),
    skills=((Skill.STEALTH, 5),),
    multiattack=((("Hook",), ("Dart",)),),
)
LAYOUTS = [database(), open5e_v1(), open5e_v2(), monsters.open5e_v1_data()]


@pytest.fixture
def read(tmp_path):
    paths = (tmp_path / f"{number}.json" for number in range(10_000))
    return lambda data: read_bestiary(write(next(paths), data))


@pytest.fixture
def stats(read):
    return lambda **changes: read(open5e_v1(**changes)).creatures[0].stats


def scenario(folder, *creatures):
    tables = [f"[[creatures]]\nat = [{x}, 0]\n{keys}\n" for x, keys in enumerate(creatures)]
    path = folder / "scene.toml"
    path.write_text('map = { grid = "......" }\n' + "".join(tables), encoding="utf-8")
    return path


@pytest.mark.parametrize("record", LAYOUTS)
@pytest.mark.parametrize("wrap", [lambda it: it, lambda it: [it], lambda it: {"count": 1, "results": [it]}])
def test_every_layout_gives_the_same_creature(read, record, wrap):
    [creature] = read(wrap(record)).creatures
    assert (creature.name, creature.stats) == ("Salt Reaver", REAVER)


def test_open5es_second_data_files_are_joined_to_their_neighbours(tmp_path):
    fields = {"name": "Reaver", "armor_class": 14, "hit_points": 44, "size": "small", "walk": 35.0}
    fields |= {f"ability_score_{name}": score for name, score in SCORES.items()}
    fields |= {"saving_throw_dexterity": 5, "challenge_rating_decimal": "5.000", "skill_bonus_stealth": 5}
    fields |= {"damage_resistances": ["cold"], "nonmagical_attack_resistance": True}
    record = [{"model": "api_v2.creature", "pk": "reaver", "fields": fields}]
    alone = read_bestiary(write(tmp_path / "Creature.json", record)).creatures[0].stats
    assert "Action: all, as CreatureAction.json is not beside this file" in alone.left_out
    write(
        tmp_path / "CreatureAction.json", [{"fields": {**HOOK, "parent": "reaver", "action_type": "ACTION"}}]
    )
    joined = read_bestiary(tmp_path / "Creature.json").creatures[0].stats
    assert (joined.attacks, joined.saves, joined.speed) == (REAVER.attacks[:1], REAVER.saves, 35)
    assert joined.defences.resistances == {"cold"}
    assert joined.defences.nonmagical_resistances == {"bludgeoning", "piercing", "slashing"}


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    text = json.dumps({key.title(): value for key, value in database().items()}, indent=1)
    (path := tmp_path / "REAVER.JSON").write_bytes(codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode())
    assert read_bestiary(path).creatures[0].stats == REAVER


@pytest.mark.parametrize(
    ("text", "numbers", "note"),
    [
        (
            "Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 20/60 ft., one target. "
            "Hit: 5 (1d6 + 2) piercing damage, or 6 (1d8 + 2) piercing damage in two hands.",
            (4, "1d6+2", "piercing", 5, (20, 60)),
            None,
        ),
        (
            "Melee Weapon Attack: +0 to hit, reach 5 ft., one target. Hit: 1 acid damage.",
            (0, "1", "acid", 5, None),
            None,
        ),
        (
            "_Melee Weapon Attack:_ −1 to hit, reach 15 feet. *Hit:* 1 (1 d4 − 1) cold damage.",
            (-1, "1d4-1", "cold", 15, None),
            None,
        ),
        (
            "Ranged Spell Attack: +7 to hit, range 120 ft., one target. Hit: 2d8 fire damage",
            (7, "2d8", "fire", 0, (120, 120)),
            None,
        ),
        (
            "Ranged Weapon Attack: +3 to hit, ranged 300 ft./1,200 ft. Hit: 4 (1d8) force damage.",
            (3, "1d8", "force", 0, (300, 1200)),
            None,
        ),
        (
            "Ranged Weapon Attack: +3 to hit, reach 30/90 ft., one target. Hit: 4 (1d8) force damage.",
            (3, "1d8", "force", 0, (30, 90)),
            None,
        ),
        (
            "Ranged Weapon Attack: +3 to hit, 80 ft., one target. Hit: 4 (1d8) force damage.",
            (3, "1d8", "force", 0, (80, 80)),
            None,
        ),
        (
            "Melee Attack Roll: +9, reach 15 ft. Hit: 12 (2d6 + 5) Cold damage.",
            (9, "2d6+5", "cold", 15, None),
            None,
        ),
        ("Melee Attack Roll: +2, reach 5 ft. 1 Piercing damage.", (2, "1", "piercing", 5, None), None),
        (
            "Melee Attack Roll: +5 (with Advantage on wet ground), reach 5 ft. 8 (1d10 + 3) Acid damage.",
            (5, "1d10+3", "acid", 5, None),
            'Played without the words "with Advantage on wet ground".',
        ),
        (
            "Melee Weapon Attack: +2 to hit, reach 0 ft., one target. Hit: 7 (2d6) piercing damage.",
            (2, "2d6", "piercing", 5, None),
            "It has a reach of 0 ft, and is given 5 ft.",
        ),
        (
            "Melee Weapon Attack: +8 to hit, reach 5 ft., one prone creature. Hit: 9 (2d8) thunder damage.",
            (8, "2d8", "thunder", 5, None),
            'Played without the words "one prone creature".',
        ),
    ],
)
def test_an_attack_is_read_from_its_words(stats, text, numbers, note):
    read = stats(actions=[{"name": "Jab", "desc": text}])
    jab = read.attacks[0]
    assert (jab.bonus, str(jab.damage), jab.damage_type, jab.reach, jab.range) == numbers
    assert [each for each in read.left_out if each.startswith("Jab")] == [f"Jab, in part: {note}"] * bool(
        note
    )


@pytest.mark.parametrize(
    "action",
    [
        {**HOOK, "desc": HOOK["desc"].replace("2d6", "900d6")},
        {**HOOK, "desc": "Ranged Weapon Attack: +5 to hit, one target. Hit: 3 (1d6) fire damage."},
        {**HOOK, "desc": "Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: The target forgets its name."},
        {**HOOK, "desc": "Dexterity Saving Throw: DC 12. Failure: 7 (2d6) Fire damage."},
    ],
)
def test_an_attack_that_cannot_be_played_is_left_whole_and_costs_no_other(stats, action):
    read = stats(actions=[action, DART])
    assert read.attacks == REAVER.attacks[1:]
    assert read.left_out[0] == f"Hook: {action['desc']}"
    assert (read.power("hook").text, read.power("hook").is_played) == (action["desc"], False)


def test_multiattack_is_read_from_its_parts_when_it_has_no_words(stats):
    both = {"items": [{"action_name": "Hook", "count": 2}, {"action_name": "Dart", "count": "1"}]}
    options = {"from": {"options": [{"action_name": "Dart", "count": 2}, both]}}
    read = stats(actions=[{"name": "Multiattack", "action_options": options}, HOOK, DART])
    assert read.multiattack == ((("Dart",), ("Dart",)), (("Hook",), ("Hook",), ("Dart",)))


@pytest.mark.parametrize(
    ("text", "always", "nonmagical", "noted"),
    [
        ("Cold, Fire, and Poison", "cold fire poison", "", None),
        ("acid; piercing and slashing from nonmagical attacks", "acid", "piercing slashing", None),
        ("cold, piercing, and slashing from nonmagical weapons", "cold", "piercing slashing", None),
        ("slashing from nonmagical attacks that aren't silvered", "", "slashing", "aren't silvered"),
        ("fire, piercing from blessed weapons", "fire", "", "piercing from blessed weapons"),
        ("slashing from nonmagical attacks while in shadow", "", "", "while in shadow"),
        ("cold, damage from nonmagical weapons", "cold", "bludgeoning piercing slashing", None),
        ("damage from spells, fire", "fire", "", "damage from spells"),
    ],
)
def test_a_defence_with_small_print_is_never_silent(stats, text, always, nonmagical, noted):
    read = stats(damage_resistances=text)
    assert read.defences.resistances == set(always.split())
    assert read.defences.nonmagical_resistances == set(nonmagical.split())
    assert [noted in note for note in read.left_out if note.startswith("Resistance")] == [True] * bool(noted)


def test_odd_bodies_are_played_as_nearly_as_they_can_be(stats):
    flier = stats(
        speed={"walk": 0, "fly": 50, "hover": True}, size="Medium or Small", wisdom=None, dexterity_save=9
    )
    assert (flier.speed, flier.fly, flier.size, flier.abilities.wisdom) == (0, 50, Size.MEDIUM, 10)
    assert {
        "Size: medium or small; it is Medium",
        "Scores not given, and taken as 10: WIS",
        "DEX save: +9; it has +5",
    } <= set(flier.left_out)
    swimmer = stats(speed={"swim": 40}, type="swarm of Tiny beasts")
    assert (swimmer.speed, swimmer.swim, swimmer.creature_type) == (0, 40, "beast")
    assert "Initiative: +7; it has +2" in stats(initiative_bonus=7).left_out
    spelled = [{"type": "dex", "value": 12}, {"type": "spell", "value": 15, "spell": {"name": "Ward"}}]
    assert stats(armor_class=spelled).ac == 12
    assert "Armor Class: 15 (ward)" in stats(armor_class=spelled).left_out


@pytest.mark.parametrize(("rating", "bonus"), [("1/4", 2), (4, 2), ("9", 4), (30.0, 9), (None, 2)])
def test_the_proficiency_bonus_follows_the_challenge_rating(stats, rating, bonus):
    assert stats(challenge_rating=rating).proficiency_bonus == bonus


def test_a_bad_creature_costs_only_itself(read):
    bestiary = read([database(hit_points="lots"), 7, open5e_v2(), open5e_v1(name="Husk", armor_class=None)])
    assert [each.stats for each in bestiary.creatures] == [REAVER]
    assert list(map(str, bestiary.faults)) == [
        'creature "Salt Reaver", hit_points: must be a number, not "lots"',
        'creature #2: the key "name" is missing',
        'creature "Husk": the key "armor_class" is missing',
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"name": ', "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("[]", "holds no creature"),
        ('{"results": [{"name": "Reaver", "url": "/reaver"}]}', "no stat blocks"),
        ("[" + "{}," * limits.IMPORT_CREATURES + "{}]", "limit of 10,000"),
    ],
    ids=range(5),
)
def test_a_file_with_no_creature_says_why(tmp_path, text, cause):
    (path := tmp_path / "bad.json").write_text(text)
    with pytest.raises(FileError, match=f"bad.json: .*{cause}"):
        check_file(path, load_catalogue())


def test_a_scenario_picks_from_a_list_and_says_what_was_left_out(tmp_path):
    write(tmp_path / "one.json", open5e_v2())
    write(tmp_path / "all.json", [database(), open5e_v1(name="Old Reaver", slug="old", hit_points=9), {}])
    path = scenario(
        tmp_path,
        'name = "Ada"\nstatblock = "one.json"',
        'name = "Bo"\nstatblock = "all.json # SALT reaver"\nac = 20',
        'name = "Cy"\nstatblock = "all.json#old"',
        'name = "Old Reaver"\nstatblock = "all.json"',
    )
    creatures = read_scenario(path).start.creatures.values()
    assert [(each.ac, each.hp) for each in creatures] == [(14, 44), (20, 44), (14, 9), (14, 9)]
    assert "Left out of Ada, Bo, Cy and Old Reaver:\n  Flinch, reaction: It ducks." in check_file(
        path, load_catalogue()
    )
    write_save(open_game(path), tmp_path / "save.json")
    write_scenario(read_scenario(path), tmp_path / "copy.toml", load_catalogue())
    (tmp_path / "one.json").unlink()
    for start in (read_save(tmp_path / "save.json").start, read_scenario(tmp_path / "copy.toml").start):
        assert start.creatures["Ada"].stats == REAVER


@pytest.mark.parametrize(
    ("reference", "cause"),
    [
        ("all.json", 'say which, as in "all.json#Salt Reaver"'),
        ("all.json#Salt Rever", 'did you mean "Salt Reaver"'),
        ("all.json#Salt Reaver", '2 are named "Salt Reaver"; after # give one of "a", "b"'),
        ("none.json#Reaver", 'there is no file "none.json"'),
    ],
)
def test_a_pick_that_is_not_one_creature_is_refused(tmp_path, reference, cause):
    write(tmp_path / "all.json", [database(index="a"), database(index="b")])
    with pytest.raises(FileError, match=cause):
        read_scenario(scenario(tmp_path, f'name = "Ada"\nstatblock = "{reference}"'))


def test_importing_replaces_nothing_and_repeats_nothing(tmp_path, capsys):
    mine = StatBlock(10, 3)
    garage.save_creature("Salt Reaver", mine)
    path = write(
        tmp_path / "all.json", [database(), database(name="Raider"), database(name="Husk", hit_points=0)]
    )
    import_creatures(path)
    said = capsys.readouterr().out
    assert "Salt Reaver as Salt Reaver 2 and Raider as Raider 2" in said
    assert 'Not read: creature "Husk"' in said
    import_creatures(path, ["raider"])
    assert "Kept 0 creatures.\nAlready in your garage: Raider." in capsys.readouterr().out
    known = load_catalogue().creatures
    assert (known["salt-reaver"].stats, known["salt-reaver-2"].stats) == (mine, REAVER)
    assert garage.owns_creature("raider-2")


def test_mangled_creatures_give_only_clear_errors_and_what_is_read_can_be_kept(read):
    dice = random.Random(5)
    junk = [
        None,
        True,
        -1,
        0,
        1.5,
        1e300,
        10**30,
        "",
        " ",
        "\x1b",
        "٣",
        "9" * 5000,
        "é" * 300,
        [],
        [[]],
        [None],
        {},
    ]
    junk += [{"name": 3}, "1/0", "1e999999999", HOOK, [HOOK] * 60, [{"name": f"{n}" * 70} for n in range(99)]]

    def mangle(value):
        key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
        inner = value[key]
        if inner and isinstance(inner, dict | list) and dice.random() < 0.75:
            mangle(inner)
        elif inner and isinstance(inner, str) and dice.random() < 0.6:
            cut = dice.randrange(len(inner))
            value[key] = (
                inner[:cut]
                + dice.choice(["", "(", "0", "999", "-", " or "])
                + inner[cut + dice.randrange(9) :]
            )
        else:
            value[key] = copy.deepcopy(dice.choice(junk))

    records = [copy.deepcopy(dice.choice(LAYOUTS)) for _ in range(600)]
    for record in records * 3:
        mangle(record)
    bestiary = read(records)
    assert len(bestiary.creatures) > 200 and len(bestiary.faults) > 30
    assert all(str(fault).isprintable() for fault in bestiary.faults)
    kept = [each.name for each in garage.add_creatures(bestiary.creatures[:60]) if each.name]
    catalogue = load_catalogue()
    assert not catalogue.problems
    assert set(kept) <= {each.name for each in catalogue.creatures.values()}
