"""What D&D Beyond's numbers stand for."""

from enum import IntEnum

from game.rules.units.stats import Ability, Condition, DamageType, Skill

ABILITIES = dict(enumerate(Ability, 1))
SIZES = dict(enumerate(("tiny", "small", "medium", "large", "huge", "gargantuan"), 2))
GAITS = {1: "walk", 2: "burrow", 3: "climb", 4: "fly", 5: "swim"}
ARMOR = {1: "light", 2: "medium", 3: "heavy", 4: "shield"}
COSTS = {1: "action", 2: "free", 3: "bonus", 4: "reaction", 8: "free"}
SHAPES = {1: "cone", 2: "cube", 3: "cylinder", 4: "line", 5: "sphere", 9: "square"}
ATTACKS = {1: "melee", 2: "ranged"}
TRAINING = {1: 0.0, 2: 0.5, 3: 1.0, 4: 2.0}
"""How many times the proficiency bonus counts."""

_DAMAGE = (
    "bludgeoning piercing slashing necrotic acid cold fire lightning thunder poison psychic radiant force"
)
_CONDITIONS = """blinded charmed deafened exhaustion frightened grappled incapacitated invisible paralyzed
    petrified poisoned prone restrained stunned unconscious"""
_SKILLS = """athletics acrobatics sleight-of-hand stealth arcana history investigation nature religion
    animal-handling insight medicine perception survival deception intimidation performance persuasion"""
DAMAGE_TYPES = dict(enumerate(map(DamageType, _DAMAGE.split()), 1))
CONDITIONS = dict(enumerate(map(Condition, _CONDITIONS.split()), 1))
SKILLS = dict(enumerate(map(Skill, _SKILLS.split()), 2))


class Custom(IntEnum):
    """What a player has typed over the sheet's own figure, or beside it."""

    AC = 1
    AC_MAGIC = 2
    AC_BONUS = 3
    AC_BASE = 4
    NAME = 8
    DAMAGE_BONUS = 10
    TO_HIT_BONUS = 12
    TO_HIT = 13
    SKILL = 23
    SKILL_BONUS = 24
    SKILL_MAGIC = 25
    SKILL_TRAINING = 26
    PACT_WEAPON = 28
    HEX_WEAPON = 29
    SAVE_TRAINING = 41
