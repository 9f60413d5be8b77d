"""The words of made-up traits and actions, and what they are played as."""

import pytest

from game import limits
from game.files.bestiary.creature import read_record
from game.files.content.powers import payload_keys, power_keys
from game.files.content.statblocks import StatsEntry
from game.files.errors import FileError
from game.rules.powers.reserves import uses_left
from game.rules.refusal import Reason
from game.rules.units.unit import Creature
from tests.files.monsters import DART, HOOK, open5e_v1
from tests.rules.table import Table, thug

AIM = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: "
HIT = f"{AIM}6 (1d6 + 3) piercing damage"
AGAIN = (
    "It can repeat the saving throw at the end of each of its turns, ending the effect on itself on a "
    "success."
)
BREATHS = {
    "name": "Breath Weapons",
    "usage": {"type": "recharge on roll", "min_value": 5},
    "desc": (
        "The reaver uses one of the following breath weapons.\nBrine Breath. It sprays a 30-foot line "
        "that is 10 feet wide. Each creature in that line must make a DC 12 Dexterity saving throw, "
        "taking 14 (4d6) acid damage on a failed save, or half as much damage on a successful one.\nGale "
        "Breath. It blows in a 15-foot cone. Each creature there must succeed on a DC 13 Strength saving "
        "throw. On a failed save, it is pushed 20 feet away."
    ),
}
HOWL = {
    "name": "Howl",
    "desc": (
        "Each creature of the reaver's choice within 30 feet of it must succeed on a DC 11 Wisdom saving "
        "throw or be frightened until the end of the reaver's next turn."
    ),
}
BARE = {"special_abilities": [], "reactions": [], "actions": [], "senses": "", "speed": {"walk": 30}}


def stats(**changes):
    read = read_record(open5e_v1(**BARE | changes)).stats
    assert StatsEntry.of("Reaver", read).stat_block() == read
    return read


def one(text, name="Jab", section="actions", **changes):
    return stats(**{section: [{"name": name, "desc": text}]}, **changes)


def keys(power):
    return {key: value for key, value in power_keys(power).items() if key not in ("name", "text")}


def held(*conditions, **others):
    return {"conditions": sorted(conditions), "name": f"Jab ({conditions[0]})", **others}


@pytest.mark.parametrize(
    ("text", "on_hit"),
    [
        (
            " plus 2 (1d4) cold damage and 3 (1d6) acid damage.",
            [{"damage": "1d4", "type": "cold", "plus": ["1d6 acid"]}],
        ),
        (
            ", and the target must make a DC 11 Constitution saving throw, taking 7 (2d6) poison damage on a "
            "failed save, or half as much damage on a successful one.",
            [{"damage": "2d6", "type": "poison", "save": "con", "dc": 11, "halves": True}],
        ),
        (
            ". If the target is Medium or smaller, it must succeed on a DC 12 Strength saving throw or be "
            "pushed up to 10 feet away from the reaver and knocked prone.",
            [{"save": "str", "dc": 12, "prone": True, "push": 10, "largest": "medium"}],
        ),
        (
            ", and the target is grappled (escape DC 13). Until this grapple ends, the target is "
            "restrained and takes 2 (1d4) cold damage at the start of each of its turns.",
            [{"effect": held("grappled", "restrained", ongoing="1d4 cold", escape_dc=13, holds=True)}],
        ),
        (
            ". The target must succeed on a DC 10 Constitution saving throw or be paralyzed for 1 minute. "
            f"{AGAIN}",
            [{"save": "con", "dc": 10, "effect": held("paralyzed", rounds=10, save_ends=True)}],
        ),
        (
            ", and the target has the Poisoned condition until the start of the reaver's next turn.",
            [{"effect": held("poisoned", rounds=1)}],
        ),
        (
            ". If the target is a Large or smaller creature, it has the Grappled condition (escape DC 14).",
            [{"effect": held("grappled", escape_dc=14, holds=True), "largest": "large"}],
        ),
        (
            ". If the target is a creature, it is subjected to the following effect. Constitution Saving "
            "Throw: DC 12. Failure: The target has the Stunned condition until the end of its next turn.",
            [{"save": "con", "dc": 12, "effect": held("stunned", rounds=1, until="target-ends")}],
        ),
        (
            ", and the target has Disadvantage on its next attack roll before the end of its next turn.",
            [
                {
                    "effect": {
                        "modifiers": [{"rolls": ["attack"], "edge": "disadvantage"}],
                        "rounds": 1,
                        "until": "target-ends",
                        "ends_on": ["used"],
                    }
                }
            ],
        ),
        (
            ", and the target's Speed decreases by 10 feet until the end of its next turn.",
            [{"effect": {"speed": -10, "rounds": 1, "until": "target-ends"}}],
        ),
    ],
)
def test_all_that_a_hit_brings_is_played(text, on_hit):
    read = one(HIT + text)
    assert [payload_keys(each, "Jab") for each in read.attacks[0].on_hit] == on_hit
    assert read.left_out == ()


@pytest.mark.parametrize(
    "text",
    [
        ", plus 2 (1d4) piercing damage if the attack roll had Advantage.",
        ", or 3 (1d6) piercing damage if the reaver is bloodied.",
        ", and if the target is wet, it is stunned for 1 minute.",
        ". If the reaver ran 20 feet, the target takes an extra 3 (1d6) piercing damage and is knocked "
        "prone.",
        ". If the target is a Large or smaller creature and the reaver ran 20 feet, it has the Prone "
        "condition.",
        ". If the target is wet, it suffers. Constitution Saving Throw: DC 9. Failure: 3 (1d6) Cold damage.",
        " if the target is dry, and it is knocked prone.",
        ". Wisdom Saving Throw: DC 9. Failure: If the target is weary, it has the Unconscious condition.",
        ". A creature reduced to 0 hit points by it is paralyzed for 1 hour.",
        ". The target must succeed on a DC 12 Wisdom saving throw or dance. A dancing creature is blinded.",
    ],
)
def test_what_depends_on_more_than_the_game_knows_is_not_played(text):
    read = one(HIT + text)
    assert read.attacks[0].on_hit == ()
    [note] = read.left_out
    assert note.startswith("Jab, in part: ") and note.endswith(text[-40:].lstrip(",. "))


def test_a_worse_failure_is_left_to_the_game_master():
    worse = "If the saving throw fails by 5 or more, the target is also unconscious."
    read = one(
        f"{HIT}. It must succeed on a DC 13 Constitution saving throw or be poisoned for 1 hour. {worse}"
    )
    assert read.attacks[0].on_hit[0].effect.conditions == {"poisoned"}
    assert read.left_out == (f"Jab, in part: {worse}",)


def test_a_second_grip_is_an_attack_of_its_own_unless_a_shield_is_in_the_way():
    text = f"{HIT}, or 7 (1d8 + 3) piercing damage if used with two hands, plus 2 (1d4) fire damage."
    attacks = one(text).attacks
    assert [(each.name, str(each.damage)) for each in attacks] == [
        ("Jab", "1d6+3"),
        ("Jab (two hands)", "1d8+3"),
    ]
    assert attacks[0].on_hit == attacks[1].on_hit != ()
    shielded = one(text, armor_desc="hide, shield")
    assert shielded.attacks == attacks[:1] and "two hands" in shielded.left_out[0]


def test_a_throw_may_deal_less():
    text = "Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 30/120 ft., one target. Hit: "
    attacks = one(
        f"{text}9 (2d6 + 2) piercing damage in melee or 5 (1d6 + 2) piercing damage at range."
    ).attacks
    assert [(str(each.damage), each.reach, each.range) for each in attacks] == [
        ("2d6+2", 5, None),
        ("1d6+2", 0, (30, 120)),
    ]


@pytest.mark.parametrize(
    ("usage", "limit"),
    [
        ({"name": "Hook (Recharge 5–6)"}, {"recharge": 5}),
        ({"name": "Hook (2/Day)"}, {"uses": 2}),
        ({"name": "Hook (Recharges after a Short or Long Rest)"}, {"uses": 1, "rest": "short"}),
        ({"usage": {"type": "per day", "times": 3}}, {"uses": 3}),
        ({"usage": {"type": "recharge after rest", "rest_types": ["long"]}}, {"uses": 1}),
        ({"usage_limits": {"type": "RECHARGE_ON_ROLL", "param": 4}}, {"recharge": 4}),
        ({"uses_type": "PER_DAY", "uses_param": 2}, {"uses": 2}),
    ],
)
def test_an_attack_with_limited_uses_is_a_power(usage, limit):
    read = stats(actions=[HOOK | usage])
    attack = {
        "range": 10,
        "attack": "melee",
        "bonus": 6,
        "damage": "2d6+3",
        "type": "slashing",
        "plus": ["1d6 fire"],
    }
    assert (read.attacks, keys(read.power("hook"))) == ((), limit | attack)


@pytest.mark.parametrize(
    ("aim", "expected"),
    [
        ("each creature in a 30-foot Cone", {"shape": "cone", "area": 30}),
        ("each creature in a 60-foot-long, 10-foot-wide Line", {"shape": "line", "area": 60, "width": 10}),
        (
            "each enemy in a 20-foot Emanation originating from it",
            {"shape": "sphere", "area": 20, "selective": True},
        ),
        (
            "each creature in a 10-foot-radius Sphere centered on a point it can see within 90 feet",
            {"shape": "sphere", "area": 10, "range": 90},
        ),
        ("one creature the reaver can see within 60 feet", {"range": 60}),
        ("up to two creatures within 15 feet", {"range": 15, "targets": 2}),
        ("one Humanoid within 5 feet", {"range": 5, "only": ["humanoid"]}),
    ],
)
def test_a_save_in_the_2024_layout_is_aimed(aim, expected):
    read = one(f"Dexterity Saving Throw: DC 14, {aim}. Failure: 7 (2d6) Fire damage. Success: Half damage.")
    save = {"damage": "2d6", "type": "fire", "save": "dex", "dc": 14, "halves": True}
    assert (keys(read.power("jab")), read.left_out) == (expected | save, ())


@pytest.mark.parametrize(
    "text",
    [
        "One creature grappled by it within 5 feet must succeed on a DC 12 Strength saving throw or be "
        "stunned.",
        "Fog fills a 10-foot radius. A creature that starts its turn there must succeed on a DC 9 "
        "Constitution saving throw or be poisoned.",
        "Each creature within 900 feet must succeed on a DC 12 Wisdom saving throw or be frightened.",
        "It sings of the sea. " * 150 + "That is all.",
    ],
)
def test_an_action_that_cannot_be_played_still_spends_its_cost_and_is_shown_whole(text):
    read = one(text, "Dirge (1/Day)")
    assert (keys(read.power("dirge")), read.power("dirge").text) == ({"uses": 1}, text)
    assert read.left_out == (f"Dirge (1/Day): {text}",)


def test_a_text_past_the_limit_of_one_note_goes_on_in_the_next():
    text = " ".join(f"word{number}" for number in range(1000))
    notes = one(text, "Saga", "legendary_actions").left_out
    assert max(map(len, notes)) <= limits.TEXT_LENGTH < len(text)
    assert " ".join(note.removeprefix("Saga, legendary action: ") for note in notes) == text


def test_two_breaths_share_one_recharge():
    reaver = Creature("Reaver", stats(actions=[BREATHS]), 44, at=(14, 10), initiative=100)
    table = Table(reaver, thug()).play("use brine-breath on Thug | damage=10 save=1; end; end | recharge=4")
    assert table["Thug"].hp == 90
    assert table.refusal("use gale-breath on Thug") is Reason.NOT_RECHARGED
    table.play("end; end | recharge=5; use gale-breath on Thug | save=1")
    assert len(table.rolls("recharge")) == 2 and table["Thug"].at == (19, 10)
    assert uses_left(table["Reaver"], reaver.stats.power("brine-breath")) == 0


def test_a_pool_needs_something_to_share():
    with pytest.raises(FileError, match="pool: it needs"):
        StatsEntry.read({"ac": 9, "hp": 9, "powers": [{"name": "Puff", "pool": "Breath"}]}).stat_block()


def test_a_fright_that_leaves_its_victims_immune_is_used_once():
    read = one(f"{HOWL['desc']} Whoever saves is immune to it for the next 24 hours.", "Howl")
    assert read.power("howl").uses == 1 and "one use" in read.left_out[0]
    assert not stats(actions=[HOWL]).power("howl").uses


@pytest.mark.parametrize(
    ("text", "mixes", "is_whole"),
    [
        ("It makes three melee attacks or two ranged attacks.", "Hook Hook Hook; Dart Dart", True),
        (
            "It can use its Howl. It then makes three attacks: two with its hooks and one with its dart.",
            "Howl Hook Hook Dart",
            True,
        ),
        (
            "It makes one Hook attack and two Dart attacks, or it makes two Hook attacks.",
            "Hook Dart Dart; Hook Hook",
            True,
        ),
        ("It makes two attacks, only one of which can be a hook attack.", "Hook/Dart Dart", True),
        ("It makes two attacks, using Hook and Dart in any combination.", "Hook/Dart Hook/Dart", True),
        ("It makes two attacks, either with its hook or its dart.", "Hook Hook; Dart Dart", True),
        (
            "It makes two hook attacks. If it has a dart in hand, it can also make a dart attack.",
            "Hook Hook Dart",
            False,
        ),
        ("It makes two hook attacks. It can make one dart attack in place of both.", "Hook Hook; Dart", True),
        ("It makes two Hook attacks. It can replace one attack with a use of Howl.", "Hook Hook/Howl", True),
        ("It makes two Hook attacks, each of which it can replace with a Dart.", "Hook/Dart Hook/Dart", True),
        ("It makes two Hook attacks and uses Howl if available.", "Hook Hook Howl", True),
        ("It makes two Hook attacks and uses Breath Weapons.", "Hook Hook Brine/Gale", True),
        ("It makes one Hook attack and uses Howl, Dart, or Gale Breath.", "Hook Howl/Dart/Gale", True),
        ("It makes two Hook or Dart attacks.", "Hook/Dart Hook/Dart", True),
        ("It attacks once with its hook and twice with its dart.", "Hook Dart Dart", True),
        ("It attacks with its hook and dart.", "Hook Dart", True),
        (
            "It attacks with its hook and twice with its dart. It can use Howl in place of its hook.",
            "Hook/Howl Dart Dart",
            True,
        ),
        ("It makes two hook attacks or uses its Dart twice.", "Hook Hook; Dart Dart", True),
        ("It attacks with its hook three times.", "Hook Hook Hook", True),
        ("It makes four attacks with its nets and makes one attack with its hook.", "Hook", False),
        (
            "In eel form, it makes two bite attacks. In reaver form, it makes two dart attacks.",
            "Dart Dart",
            True,
        ),
        ("It makes one Hook attack, or it makes three Hook attacks if it has fed.", "Hook", False),
        ("It makes 1d4 hook attacks.", "Hook Hook", False),
        ("It makes a number of hook attacks equal to its age.", "Hook", False),
        ("It flails about.", "", False),
    ],
)
def test_multiattack_allows_the_mixes_that_it_states(text, mixes, is_whole):
    read = stats(actions=[{"name": "Multiattack", "desc": text}, HOOK, DART, HOWL, BREATHS])
    told = (" ".join("/".join(name.split()[0] for name in each) for each in mix) for mix in read.multiattack)
    assert "; ".join(told) == mixes
    assert [note.split(": ", 1)[1] for note in read.left_out] == [text] * (not is_whole)


def test_multiattack_may_count_what_a_trait_gives():
    multiattack = {"name": "Multiattack", "desc": "It makes as many hook attacks as it has arms."}
    read = stats(
        actions=[multiattack, HOOK], special_abilities=[{"name": "Arms", "desc": "It has four arms."}]
    )
    assert read.attacks_per_action == 4


def test_spells_by_slot_come_from_the_bundle_and_others_still_take_a_slot():
    read = one(
        "The reaver is a 5th-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 13, +5 "
        "to hit with spell attacks). It can cast blur at will and has these prepared:\n- Cantrips (at "
        "will): fire bolt\n- 1st level (4 slots): bless*, salt ward\n- 3rd level (2 slots): fireball\n* "
        "It casts these at dawn.",
        "Spellcasting",
        "special_abilities",
    )
    assert (read.level, read.slots, read.spell_dc, read.spell_attack, read.spell_modifier) == (
        5,
        (4, 0, 2),
        13,
        5,
        0,
    )
    assert [(each.id, each.takes_a_slot) for each in read.powers] == [
        ("blur", False),
        ("fire-bolt", False),
        ("bless", True),
        ("salt-ward", True),
        ("fireball", True),
    ]
    assert str(read.power("fire-bolt").payload.damage[0].dice) == "2d10"
    assert read.left_out == ("Spellcasting: Left to the game master: salt ward. It casts these at dawn.",)


def test_spells_in_the_2024_layout_have_uses_and_levels_of_their_own():
    casting = (
        "The reaver casts one of the following spells, using Charisma as the spellcasting ability (spell "
        "save DC 15): At Will: Thunderwave 2/Day Each: Fireball (level 5 version), Fly 1/Day: Fear, Slow"
    )
    same = "using the same spellcasting ability as Spellcasting."
    multiattack = (
        "It makes two Hook attacks. It can replace one attack with a use of Spellcasting to cast Thunderwave."
    )
    read = stats(
        actions=[
            {"name": "Multiattack", "desc": multiattack},
            HOOK,
            {"name": "Spellcasting", "desc": casting},
        ],
        bonus_actions=[{"name": "Aid (2/Day)", "desc": f"The reaver casts Bless or Healing Word, {same}"}],
    )
    assert (read.spell_dc, read.slots, read.left_out) == (15, (), ())
    assert read.multiattack == ((("Hook",), ("Hook", "Thunderwave")),)
    fireball = read.power("fireball")
    assert (fireball.uses, fireball.level, str(fireball.payload.damage[0].dice)) == (2, 5, "10d6")
    assert read.power("fear").pool == read.power("slow").pool != read.power("fly").pool
    assert (read.power("bless").cost, read.power("bless").pool) == ("bonus", read.power("healing-word").pool)


@pytest.mark.parametrize(
    ("section", "text", "expected"),
    [
        (
            "special_abilities",
            "Once a turn it deals an extra 7 (2d6) damage when it has advantage on the attack roll, or "
            "when the target is within 5 ft. of an ally.",
            {"cost": "always", "effect": {"extra": "2d6", "extra_when": "opening", "once_a_turn": True}},
        ),
        (
            "special_abilities",
            "It has advantage on Wisdom saving throws against magic.",
            {
                "cost": "always",
                "effect": {
                    "modifiers": [{"rolls": ["save"], "ability": "wis", "when": "magic", "edge": "advantage"}]
                },
            },
        ),
        (
            "reactions",
            "It adds 3 to its AC against one melee attack that would hit it.",
            {
                "cost": "reaction",
                "on": "is-hit",
                "when": "melee",
                "effect": {"ac": 3, "ends_on": ["attacked"]},
            },
        ),
        (
            "bonus_actions",
            "It takes the Dash or Dodge action.",
            {"cost": "bonus", "grants": ["dash", "dodge"]},
        ),
        ("actions", "It teleports up to 40 feet.", {"range": 40, "teleport": True}),
        ("actions", "It touches a friend, who regains 9 (2d8) hit points.", {"range": 5, "heal": "2d8"}),
        (
            "actions",
            "It turns invisible until it attacks.",
            {"effect": {"conditions": ["invisible"], "ends_on": ["attacks"]}},
        ),
    ],
)
def test_a_knack_is_read_from_its_words(section, text, expected):
    read = one(text, "Knack", section)
    assert (keys(read.power("knack")), read.left_out) == (expected, ())


def test_traits_arm_every_attack_or_are_known_by_name():
    traits = {
        "Grim Steel": "Its weapon attacks are magical.",
        "Breaker": "It deals double damage to objects.",
        "Pack Tactics": "…",
    }
    read = stats(
        actions=[HOOK, DART],
        special_abilities=[{"name": name, "desc": text} for name, text in traits.items()],
    )
    assert all(each.magical and each.doubles_against_objects for each in read.attacks)
    assert ([each.id for each in read.traits], read.left_out) == (["pack-tactics"], ())
