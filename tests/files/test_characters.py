import json
import os
from copy import deepcopy
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game import limits
from game.cli.importing import import_creatures
from game.files import folders
from game.files.characters.foundry.formulas import evaluated
from game.files.content import garage
from game.files.content.loading import load_catalogue
from game.files.content.statblocks import StatsEntry
from game.files.errors import FileError
from game.files.imports import is_bestiary, read_bestiary, read_paste
from game.files.scenarios.scenario import read_scenario
from game.rules.units.stat_block import StatBlock
from tests.files.monsters import write
from tests.files.sheets import (
    acting,
    actor,
    beyond,
    beyond_caster,
    blade,
    calling,
    dice,
    effect,
    foundry_caster,
    foundry_monster,
    gear,
    item,
    known,
    modifier,
    old_weapon,
    taken,
    weapon,
)

BLOCK = """Dune Hopper
Small beast, unaligned
Armor Class 13
Hit Points 9 (2d6 + 2)
Speed 40 ft.
STR DEX CON INT WIS CHA
8 (-1) 16 (+3) 12 (+1) 3 (-4) 12 (+1) 6 (-2)
Sure Feet. It never slips on [sand](https://example.com/users/dustdevil77) (https://example.com/90210).
Actions
Kick. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 5 (1d4 + 3) bludgeoning damage.
"""


def read(export):
    return read_paste(json.dumps(export)).creatures[0].stats


def blows(stats):
    return {each.name: (each.bonus, str(each.damage)) for each in stats.attacks}


def harm(power):
    return [f"{each.dice} {each.type}" for each in power.payload.damage]


def test_a_beyond_character_is_the_same_bare_or_wrapped_and_as_people_save_it(tmp_path):
    stats = read(beyond())
    assert (stats.hp, stats.ac, stats.level, stats.proficiency_bonus, stats.death_saves) == (
        39,
        13,
        5,
        3,
        True,
    )
    assert ([each.id for each in stats.powers], stats.attacks_per_action) == (
        ["second-wind", "action-surge"],
        2,
    )
    assert not (stats.is_a_caster or stats.left_out)
    text = json.dumps({"success": True, "data": beyond()}, indent=2).replace("\n", "\r\n")
    (path := tmp_path / "Marrow.TXT").write_bytes(f"\n{text}".encode("utf-8-sig"))
    assert is_bestiary(path) and read_bestiary(path).creatures[0].stats == stats


@pytest.mark.parametrize(
    ("levels", "slots", "pact"),
    [
        ({"Wizard": 20}, (4, 3, 3, 3, 3, 2, 2, 1, 1), ()),
        ({"Bard": 9}, (4, 3, 3, 3, 1), ()),
        ({"Paladin": 1}, (), ()),
        ({"Ranger": 5}, (4, 2), ()),
        ({"Artificer": 1}, (2,), ()),
        ({"Paladin": 5, "Sorcerer": 3}, (4, 3, 2), ()),
        ({"Paladin": 5, "Fighter": 3}, (4, 2), ()),
        ({"Warlock": 11}, (0, 0, 0, 0, 3), (0, 0, 0, 0, 3)),
        ({"Druid": 3, "Warlock": 3}, (4, 4), (0, 2)),
    ],
)
def test_slots_follow_the_classes(levels, slots, pact):
    stats = read(beyond(*(taken(name, level) for name, level in levels.items())))
    assert (stats.slots, stats.pact_slots) == (slots, pact)


def test_a_subclass_may_bring_spells():
    knight = taken("Fighter", 11, subclassDefinition={"canCastSpells": True, "spellCastingAbilityId": 4})
    stats = read(beyond(knight))
    assert (stats.slots, stats.casting_dc, stats.attacks_per_action) == ((4, 3), 12, 3)


def test_only_the_first_class_gives_saves_and_a_feature_grows_with_its_own_class():
    saves = [
        modifier("proficiency", f"{name}-saving-throws", componentId=id)
        for name, id in (("strength", 11), ("dexterity", 12))
    ]
    stats = read(
        beyond(
            taken("Fighter", 4, "Second Wind"),
            taken("Rogue", 3, "Sneak Attack", first=False),
            modifiers=saves,
        )
    )
    assert (set(stats.saves), stats.attacks_per_action) == ({"str"}, 1)
    assert str(stats.power("sneak-attack").payload.effect.extra.dice) == "2d6"
    assert (str(stats.power("second-wind").heal), stats.power("second-wind").adds_level) == ("1d10+4", False)


def test_scores_take_bonuses_up_to_twenty_and_then_items_and_what_was_typed():
    raised = [modifier("bonus", "charisma-score", 4), modifier("bonus", "dexterity-score", 1)]
    belt = gear("Belt", modifier("set", "strength-score", 23), canAttune=True, attuned=True)
    band = gear("Circlet", modifier("set", "intelligence-score", 19), canAttune=True)
    scores = read(
        beyond(modifiers=raised, inventory=[belt, band], overrideStats=[{"id": 5, "value": 7}])
    ).abilities
    assert [scores.score(each) for each in ("str", "dex", "int", "wis", "cha")] == [23, 17, 10, 7, 20]


SHIELD = gear("Shield", armorClass=2, armorTypeId=4)
DEFENSE = modifier("bonus", "armored-armor-class", 1)


@pytest.mark.parametrize(
    ("worn", "modifiers", "ac"),
    [
        (
            [gear("Plate", modifier("bonus", "armor-class", 1), armorClass=18, armorTypeId=3), SHIELD],
            [DEFENSE],
            22,
        ),
        ([gear("Scale", armorClass=14, type="Medium Armor")], [], 16),
        ([gear("Plate", armorClass=18, armorTypeId=3, equipped=False)], [DEFENSE], 13),
        ([SHIELD], [modifier("set", "unarmored-armor-class", statId=3)], 16),
        ([], [modifier("set", "unarmored-armor-class", statId=5)], 15),
        ([SHIELD], [modifier("set", "unarmored-armor-class", statId=5)], 15),
        (
            [],
            [modifier("set", "unarmored-armor-class", 3), modifier("bonus", "unarmored-armor-class", 2)],
            18,
        ),
    ],
)
def test_beyond_armor_class(worn, modifiers, ac):
    assert read(beyond(inventory=worn, modifiers=modifiers)).ac == ac


def test_beyond_weapons_take_styles_magic_and_training():
    flame = [modifier("bonus", "magic", 1), modifier("damage", "fire", dice=dice(1, 6))]
    inventory = [
        blade("Brand", 8, granted=flame, magic=True),
        blade("Glaive", 10, "Reach", "Two-Handed"),
        blade("Dagger", 4, "Finesse", "Thrown", categoryId=1, range=20, longRange=60),
        blade("Longbow", 8, attackType=2, range=150, longRange=600),
    ]
    styles = [
        modifier("bonus", "ranged-weapon-attacks", 2),
        modifier("damage", "one-handed-melee-attacks", 2),
    ]
    stats = read(beyond(inventory=inventory, modifiers=styles))
    assert blows(stats) == {
        "Brand": (6, "1d8+5"),
        "Glaive": (5, "1d10+2"),
        "Dagger": (3, "1d4+5"),
        "Longbow": (8, "1d8+3"),
    }
    assert [(each.finesse, each.magical, each.reach, each.range) for each in stats.attacks] == [
        (False, True, 5, None),
        (False, False, 10, None),
        (True, False, 5, (20, 60)),
        (True, False, 0, (150, 600)),
    ]
    assert str(stats.attacks[0].on_hit[0].damage[0].dice) == "1d6"


def test_a_monk_is_quick_and_fights_bare_handed():
    stats = read(beyond(taken("Monk", 6, "Martial Arts", "Flurry of Blows")))
    assert (stats.speed, blows(stats), stats.attacks_per_action) == (45, {"Unarmed Strike": (6, "1d6+3")}, 2)
    flurry = stats.power("flurry-of-blows")
    assert (flurry.cost, flurry.uses, flurry.targets, harm(flurry)) == ("bonus", 6, 2, ["1d6+3 bludgeoning"])


def test_what_holds_only_in_a_rage_is_left_to_the_rage():
    modifiers = [
        modifier("resistance", "slashing", componentId=len("Rage")),
        modifier("resistance", "cold"),
        modifier("bonus", "speed", 10, restriction="while you aren't wearing Heavy armor"),
        modifier("set", "innate-speed-flying"),
        modifier("proficiency", "vehicles-land"),
        modifier("half-proficiency", "ability-checks"),
    ]
    stats = read(beyond(taken("Barbarian", 6, "Rage"), modifiers=modifiers))
    assert (set(stats.defences.resistances), stats.power("rage").uses) == ({"cold"}, 4)
    assert (stats.speed, stats.fly, stats.drives_rigs, dict(stats.skills)["athletics"]) == (40, 40, True, 3)


def test_spells_come_from_the_bundle_or_from_the_file_or_as_text():
    stats = read(beyond_caster())
    blast, lash, fog = map(stats.power, ("eldritch-blast", "arc-lash", "sour-fog"))
    assert (harm(blast), blast.targets, stats.casting_attack, stats.casting_dc) == (
        ["1d10+4 force"],
        2,
        7,
        15,
    )
    assert (harm(lash), lash.payload.save, lash.payload.halves, str(lash.higher)) == (
        ["2d8 lightning"],
        "dex",
        True,
        "1d8",
    )
    assert (fog.level, fog.cost, fog.concentration, fog.is_played, fog.text) == (
        2,
        "bonus",
        True,
        False,
        "It works.",
    )


def test_a_racial_spell_has_its_own_uses_level_and_dc_and_an_unprepared_one_is_only_listed():
    gift = known("Hellish Rebuke", 1) | {
        "limitedUse": {"maxUses": 1},
        "castAtLevel": 2,
        "spellCastingAbilityId": 6,
    }
    book = [known("Tasha’s Hideous Laughter", 1, prepared=True), known("Fireball", 3)]
    stats = read(beyond(taken("Wizard", 5), known=book, spells={"race": [gift]}))
    rebuke = stats.power("hellish-rebuke")
    assert (rebuke.uses, harm(rebuke), rebuke.payload.dc, stats.casting_dc) == (1, ["3d10 fire"], 15, 11)
    assert stats.power("hideous-laughter").is_played and stats.left_out == ("Not prepared: Fireball",)


def test_a_foundry_character_since_4():
    stats = read(foundry_caster())
    assert (stats.hp, stats.ac, stats.slots, stats.casting_dc, blows(stats)) == (
        33,
        17,
        (4, 3, 2),
        13,
        {"Mace": (6, "1d6+3")},
    )
    fan, cure = stats.power("rime-fan"), stats.power("cure-wounds")
    assert (harm(fan), fan.area.shape, fan.area.feet, str(fan.higher)) == (["3d6 cold"], "cone", 15, "1d6")
    assert (str(cure.heal), str(cure.higher), cure.adds_modifier) == ("2d8", "2d8", True)
    assert stats.left_out == ("Not prepared: Bane",)


def test_a_foundry_character_before_4():
    scale = {"identifier": "pace", "scale": {"2": {"value": 10}, "6": {"value": 15}}}
    spark = {"level": 0, "actionType": "rsak", "activation": {"type": "action"}, "range": {"value": 60}}
    stats = read(
        actor(
            calling("Barbarian", 5, "d12", scale=scale),
            old_weapon("Axe", ["1d12 + @mod", "slashing"], ["1d4[fire]", "fire"], attackBonus="1"),
            item("feat", "Unarmored Defense"),
            item("feat", "Pace", effects=[effect("attributes.movement.walk", "@scale.barbarian.pace")]),
            item(
                "feat",
                "Rage",
                effects=[effect("traits.dr.value", "slashing")],
                uses={"max": "3", "per": "lr"},
            ),
            item(
                "equipment", "Ring", effects=[effect("attributes.ac.bonus", "1")], equipped=True, attunement=1
            ),
            item(
                "equipment",
                "Gloves",
                effects=[effect("abilities.str.value", "19", 4)],
                equipped=True,
                attunement=2,
            ),
            item("spell", "Spark", damage={"parts": [["1d6", "fire"]]}, scaling={"mode": "cantrip"}, **spark),
        )
    )
    assert (stats.hp, stats.ac, stats.speed, stats.attacks_per_action) == (45, 14, 40, 2)
    assert (blows(stats), harm(stats.power("spark"))) == ({"Axe": (8, "1d12+4")}, ["2d6 fire"])
    assert not stats.defences.resistances and stats.power("rage").uses == 3


def test_a_fighting_style_counts_once_with_or_without_its_effect():
    bow = weapon("Longbow", 8, kind="martialR", range={"value": 150, "long": 600})
    for effects in ([], [effect("bonuses.rwak.attack", "+2")]):
        style = item("feat", "Fighting Style: Archery", effects=effects)
        assert blows(read(actor(calling("Ranger", 2, "d10"), bow, style)))["Longbow"] == (7, "1d8+3")


def test_a_foundry_monster_plays_its_words_and_its_data():
    stats = read(foundry_monster())
    assert (stats.ac, stats.hp, stats.fly, stats.creature_type, stats.death_saves) == (
        17,
        75,
        60,
        "dragon",
        False,
    )
    assert (blows(stats), stats.attacks[0].reach, stats.attacks_per_action) == (
        {"Rake": (5, "1d10+2")},
        10,
        2,
    )
    (breath,) = stats.powers
    assert (harm(breath), breath.recharge, breath.payload.dc, breath.area.feet) == (["6d6 fire"], 5, 12, 30)
    assert (set(stats.defences.resistances), set(stats.defences.nonmagical_resistances)) == (
        {"cold"},
        {"slashing"},
    )


def test_a_monsters_damage_may_be_only_in_its_words():
    words = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
    text = f'<section class="secret"><p>{words}</p></section><p>It pecks.</p>'
    stats = read(actor(old_weapon("Peck", text=text), kind="npc", attributes={"hp": {"max": 9}}))
    assert blows(stats) == {"Peck": (4, "1d6+2")}


def test_a_monsters_spells_have_the_limits_of_what_casts_them():
    casting = item(
        "feat",
        "Spellcasting",
        "It casts (spell save DC 16).",
        activities=acting("cast", uses={"max": "2", "recovery": [{"period": "day"}]}, spell={"level": 4}),
    )
    spell = item("spell", "Fireball", level=3) | {
        "flags": {"dnd5e": {"cachedFor": ".Item.Spellcasting.Activity.first"}}
    }
    stats = read(actor(casting, spell, kind="npc", attributes={"hp": {"max": 9}, "spellcasting": "int"}))
    assert (stats.power("fireball").uses, harm(stats.power("fireball")), stats.casting_dc) == (
        2,
        ["9d6 fire"],
        16,
    )


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("1d8 +@two", "1d8+2"),
        ("(ceil(5 / @two))d6[fire] + d4 - 1", "3d6+1d4-1"),
        ("2d6r<3 + max(1, @nothing)", "2d6+1"),
        ("@two * 1d4", "2d4"),
        *(
            (each, "None")
            for each in ("1d6 * 1d6", "1/0", "9**9**9", "print(1)", "999d6", "(" * 150, "max()", "1d0")
        ),
    ],
)
def test_formulas(formula, result):
    assert str(evaluated(formula, {"two": "2"}.get)) == result


def test_no_account_link_id_or_markup_is_kept(tmp_path):
    words = "<p>By dustdevil77 &amp; <a href='https://example.com/a'>co</a></p>"
    words += " me@example.com, www.example.com/90210"
    feat = {"definition": {"id": 77, "name": "Odd Luck", "description": words}}
    linked = item(
        "feat", "Pact", "See @UUID[Actor.User000000000001]{the imp}@Embed[Item.90210] or [[/r 1d4]]."
    )
    paths = [
        write(tmp_path / "a.json", beyond(name="dustdevil77's Character", feats=[feat])),
        write(tmp_path / "b.json", actor(calling("Rogue", 1, "d8"), linked)),
    ]
    (text := tmp_path / "c.md").write_text(BLOCK)
    for path in (*paths, text):
        import_creatures(path)
    kept = "".join(path.read_text() for path in folders.content_folder().iterdir())
    assert all(
        each in kept for each in ("Human Fighter", "By a player & co", "See the imp or 1d4.", "Dune Hopper")
    )
    assert not any(each in kept for each in ("dustdevil", "example", "90210", "User0", "<p", "http"))


def test_importing_a_character_again_updates_it(tmp_path, capsys):
    import_creatures(write(tmp_path / "a.json", beyond()), dry_run=True)
    assert "39 HP: hit dice 34, CON +5" in capsys.readouterr().out and not garage.owns_creature("Marrow")
    import_creatures(tmp_path / "a.json", drivers=True)
    garage.save_creature(
        "Marrow", replace(load_catalogue().creatures["marrow"].stats, portrait="braids", ac=21)
    )
    for _ in range(2):
        import_creatures(write(tmp_path / "b.json", beyond(baseHitPoints=50)))
    said, have = capsys.readouterr().out, load_catalogue().creatures
    assert said.count("Updated Marrow") == 1 and "Already in your garage: Marrow" in said
    stats = have["marrow"].stats
    assert (stats.hp, stats.ac, stats.portrait, stats.drives_rigs) == (55, 13, "braids", True)
    assert "marrow-2" not in have and any(
        "ac = 21" in each.read_text() for each in folders.replaced_folder().iterdir()
    )


def test_a_character_replaces_no_other_creature_of_its_name(tmp_path):
    garage.save_creature("Marrow", mine := StatBlock(10, 3))
    for points in (30, 40):
        import_creatures(write(tmp_path / f"{points}.json", beyond(baseHitPoints=points)))
    have = load_catalogue().creatures
    assert (have["marrow"].stats, have["marrow-2"].stats.hp, "marrow-3" in have) == (mine, 45, False)


def test_a_scenario_names_any_kind_of_file(tmp_path):
    write(tmp_path / "a.json", beyond_caster())
    write(tmp_path / "b.json", foundry_monster())
    (tmp_path / "c.txt").write_text(BLOCK + BLOCK.replace("Dune", "Salt").replace("13", "15"))
    names = ("a.json", "b.json", "c.txt#Salt Hopper")
    entries = ", ".join(
        f'{{ name = "C{n}", statblock = "{name}", at = [{3 * n}, 0] }}' for n, name in enumerate(names)
    )
    (path := tmp_path / "scene.toml").write_text(
        f'map = {{ grid = "{"........" + chr(92)}n........" }}\ncreatures = [{entries}]'
    )
    creatures = list(read_scenario(path).start.creatures.values())
    assert [each.stats for each in creatures[:2]] == [read(beyond_caster()), read(foundry_monster())]
    assert creatures[2].ac == 15


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"%PDF-1.7\n\xe2\xe3", "a PDF"),
        (b'<?xml version="1.0"?>\n<root version="4"><character/></root>', "Fantasy Grounds"),
        (b"https://www.dndbeyond.com/characters/1\n", "a link to D&D Beyond.*Public"),
        (b'[[creatures]]\nname = "Ada"\nac = 3\nhp = 4', "a Full Tilt scenario"),
        ({"success": False, "message": "No.", "data": None}, "D&D Beyond's reply"),
        ({"success": True, "build": {"ancestry": "Elf"}}, "Pathbuilder"),
        (actor() | {"_stats": {"systemId": "pf2e"}}, "pf2e"),
        (actor(kind="vehicle"), "a Foundry vehicle"),
        (weapon("Axe", 6), "a Foundry item.*Export Data"),
        ({"name": "Cave", "walls": [], "tokens": []}, "a Foundry scene"),
        ({"schema_version": 3, "character": {"attribs": [1]}}, "Roll20"),
        ({"kind": "fulltilt-save"}, "a Full Tilt save"),
        ({"resolution": {"pixels_per_grid": 70}}, "Universal VTT"),
        (beyond() | {"classes": []}, "no class yet"),
        (beyond() | {"stats": [{"id": 1, "value": None}]}, "stats.str: a number is missing"),
        (beyond(inventory=[{}] * (limits.SHEET_ENTRIES + 1)), "inventory: there are more than the limit"),
        (beyond(notes=[0] * limits.SHEET_VALUES), "limit of 1,000,000 values"),
        ([beyond()] * (limits.IMPORT_SHEETS + 1), "limit of 100"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_imported_is_named(tmp_path, content, named):
    (path := tmp_path / "download").write_bytes(
        content if isinstance(content, bytes) else json.dumps(content).encode()
    )
    with pytest.raises(FileError, match=f"download: .*{named}"):
        read_bestiary(path)


def places(value):
    keys = range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


EXPORTS = [
    beyond_caster(),
    foundry_caster(),
    foundry_monster(),
    actor(
        calling("Monk", 3, "d8"), old_weapon("Axe", ["1d6 + @mod", "slashing"]), item("feat", "Martial Arts")
    ),
]
ODD_WORDS = [
    "1d0",
    "@mod",
    "-5",
    "\x00\x1b",
    "[[/damage 1d6",
    "[[/save 9]]",
    "&#99999999999;",
    "<p",
    "(",
    "Rage",
    "npc",
    "custom",
    "x" * 5000,
]
ODD_VALUES = st.recursive(
    st.one_of(
        st.none(),
        st.booleans(),
        st.integers(-3, 25),
        st.integers(),
        st.floats(allow_nan=False, allow_infinity=False),
        st.sampled_from(ODD_WORDS),
        st.text(max_size=8),
    ),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["value", "name", "type"]), inner)
    ),
    max_leaves=3,
)


@settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 25)) * 8,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.sampled_from(EXPORTS), st.lists(st.tuples(st.integers(0, 999), ODD_VALUES), min_size=1, max_size=6))
def test_a_spoiled_export_is_refused_or_can_be_kept(export, spoilings):
    spots = list(places(export := deepcopy(export)))
    for place, value in spoilings:
        holder, key = spots[place % len(spots)]
        holder[key] = value
    try:
        (creature,) = read_paste(json.dumps(export)).creatures
    except FileError as error:
        assert str(error).isprintable()
    else:
        assert (
            StatsEntry.read(StatsEntry.of(creature.name, creature.stats).numbers()).stat_block()
            == creature.stats
        )
