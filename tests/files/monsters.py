"""One made-up creature, in each layout that the importer reads."""

import json

SCORES = {"strength": 16, "dexterity": 14, "constitution": 12, "intelligence": 8, "wisdom": 11, "charisma": 7}
MULTIATTACK = {
    "name": "Multiattack",
    "desc": "The reaver makes two attacks: one with its hook and one with its dart.",
}
HOOK = {
    "name": "Hook",
    "desc": "Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 10 (2d6 + 3) slashing damage "
    "plus 3 (1d6) fire damage.",
}
DART = {
    "name": "Dart",
    "desc": "Ranged Weapon Attack: +5 to hit, range 20/60 ft., one target. Hit: 4 (1d4 + 2) piercing damage.",
}
TRAIT, REACTION = {"name": "Dust Cloak", "desc": "It hides well."}, {"name": "Flinch", "desc": "It ducks."}
_COMMON = {"name": "Salt Reaver", "hit_points": 44}


def database(**changes):
    return {
        **_COMMON,
        **SCORES,
        "index": "salt-reaver",
        "size": "Small",
        "armor_class": [{"type": "natural", "value": 14}],
        "speed": {"walk": "35 ft.", "climb": "20 ft."},
        "proficiencies": [
            {"value": 5, "proficiency": {"index": "saving-throw-dex", "name": "Saving Throw: DEX"}},
            {"value": 5, "proficiency": {"index": "skill-stealth", "name": "Skill: Stealth"}},
        ],
        "damage_resistances": ["cold"],
        "condition_immunities": [
            {"index": "prone", "name": "Prone"},
            {"index": "grappled", "name": "Grappled"},
        ],
        "senses": {"darkvision": "60 ft.", "passive_perception": 10},
        "proficiency_bonus": 3,
        "special_abilities": [TRAIT],
        "actions": [MULTIATTACK, HOOK, DART],
        "reactions": [REACTION],
    } | changes


def open5e_v1(**changes):
    return {
        **_COMMON,
        **SCORES,
        "slug": "salt-reaver",
        "size": "Small",
        "armor_class": 14,
        "speed": {"walk": 35, "climb": 20},
        "strength_save": None,
        "dexterity_save": 5,
        "skills": {"stealth": 5},
        "damage_resistances": "cold",
        "damage_immunities": "",
        "condition_immunities": "grappled, prone",
        "senses": "darkvision 60 ft., passive Perception 10",
        "challenge_rating": "5",
        "special_abilities": [TRAIT],
        "actions": [MULTIATTACK, HOOK, DART],
        "bonus_actions": None,
        "reactions": [REACTION],
        "legendary_actions": "",
    } | changes


def open5e_v2(**changes):
    wrong = [{"damage_die_count": 9, "damage_type": {"key": "thunder"}}]
    actions = [
        {
            **action,
            "action_type": "ACTION",
            "order_in_statblock": order,
            "attacks": wrong,
            "usage_limits": None,
        }
        for order, action in ((2, DART), (1, HOOK), (0, MULTIATTACK))
    ]
    return {
        **_COMMON,
        "key": "home_salt-reaver",
        "size": {"key": "small", "name": "Small"},
        "armor_class": 14,
        "ability_scores": SCORES,
        "speed": {"walk": 35.0, "climb": 20.0, "unit": "feet"},
        "saving_throws": {"dexterity": 5, "strength": 3},
        "skill_bonuses": {"stealth": 5},
        "resistances_and_immunities": {
            "damage_resistances": [{"key": "cold", "name": "Cold"}],
            "damage_resistances_display": "",
            "condition_immunities": [{"key": "prone", "name": "Prone"}],
            "condition_immunities_display": "grappled, prone",
        },
        "darkvision_range": 60,
        "truesight_range": None,
        "challenge_rating": 5.0,
        "proficiency_bonus": None,
        "traits": [TRAIT],
        "actions": [{**REACTION, "action_type": "REACTION"}, *actions],
    } | changes


def open5e_v1_data():
    nested = ("speed", "skills", "actions", "special_abilities", "reactions", "bonus_actions")
    fields = dict(
        (f"{key}_json", json.dumps(value)) if key in nested else (key, value)
        for key, value in open5e_v1().items()
    )
    return {"model": "api.monster", "pk": fields.pop("slug"), "fields": fields}


def write(path, data):
    path.write_text(json.dumps(data, indent=1), encoding="utf-8")
    return path
