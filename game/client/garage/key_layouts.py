"""Which keys the forms for a power and for an attack's traits show, and in what words."""

from collections.abc import Iterable
from enum import Enum

from game.client.garage.key_form import Flag, FormLayout, Key, PickKey, Tables
from game.client.garage.picking import Options
from game.files.content.powers import EffectEntry, Keys, PayloadEntry
from game.files.content.statblocks import require_dcs
from game.files.errors import FileError
from game.files.schema.spelling import id_of
from game.rules.powers.vocabulary import CHOSEN_LAPSES, TESTS, AttackKind, Grant, Look, Timing, Until, When
from game.rules.rolls.dice import Edge
from game.rules.space.grid import Size
from game.rules.units.stats import AILMENTS, Ability, Condition, CreatureType, DamageType, Shape
from game.words import terms
from game.words.powers import COSTS, effect_text, payload_text
from game.words.text import sentence


def options(members: Iterable[Enum]) -> Options:
    return [(id_of(each), terms.label(id_of(each))) for each in members]


def _modifier_summary(keys: Keys) -> str:
    effect = EffectEntry.read({"modifiers": [keys]}).effect("", "")
    if not any(each.edge or each.bonus or each.die for each in effect.modifiers):
        raise FileError("give it an edge, a bonus or a die")
    return sentence(effect_text(effect))


def _hit_summary(keys: Keys) -> str:
    entry = PayloadEntry.read(keys)
    require_dcs([entry])
    return sentence(payload_text(entry.payload("", ""))) or "Nothing more"


_ABILITIES = [(each.value, each.upper()) for each in Ability]
_TYPES, _EDGES, _CREATURES = options(DamageType), options(Edge), options(CreatureType)
_WEAPONS = [(When.WEAPON, "With a weapon"), (When.MELEE, "In melee")]
_ATTACKS = [*_WEAPONS, (When.ALLY_NEAR, "With an ally beside it")]
_OPENING = When.OPENING, "As for Sneak Attack"
_ROLLS = [
    (When.MAGIC, "Against spells"),
    (When.CONCENTRATING, "To concentrate"),
    (When.STEERING, "At the helm"),
    (When.NOT_STEERING, "Not at the helm"),
]
_MOMENTS = [
    ("is-hit", "It is hit"),
    ("is-hurt", "It is hurt"),
    ("hits", "It hits"),
    ("spell", "An enemy casts"),
]
_ENDS = [
    (Until.USER_ENDS, "User's turn ends"),
    (Until.TARGET_STARTS, "Its turn starts"),
    (Until.TARGET_ENDS, "Its turn ends"),
]
_COSTS = [(each, sentence(COSTS[each])) for each in Timing if each is not Timing.ACTION]
_YES_OR_NO = [(True, "Yes"), (False, "No")]

_MODIFIER = FormLayout(
    "A change to rolls",
    {
        "The bearer's": (
            PickKey("rolls", "Rolls", "Choose", options=options(TESTS), many=True),
            PickKey("ability", "Only with", "Any ability", options=_ABILITIES),
            PickKey("when", "Only when", "Always", options=[*_ATTACKS, *_ROLLS]),
        ),
        "Gain": (
            PickKey("edge", "Edge", "Neither", options=_EDGES),
            Key("bonus", "Bonus", "as 2 or -1"),
            Key("die", "Die", "as d4 or -d4"),
        ),
    },
    (680, 356),
)
_SAVE = (
    PickKey("save", "Save", "None", options=_ABILITIES),
    Key("dc", "DC", "its spell DC", after="save"),
    Flag("halves", "Half damage on a save", after="save"),
)
_DAMAGE = (
    Key("damage", "Damage", "as 2d6+1d4"),
    PickKey("type", "Damage type", "Not given", options=_TYPES, after="damage"),
    Key("plus", "Plus", "as 2d6 cold", after="damage"),
)
_FORCE = (
    Flag("prone", "Knocks prone"),
    Key("push", "Pushes, ft", "0"),
    PickKey("largest", "Up to size", "Any", options=options(Size), is_rare=True),
)
_CONDITIONS = options(sorted(AILMENTS - {Condition.PRONE}))
_EFFECT = (
    PickKey("effect.conditions", "Conditions", "None", options=_CONDITIONS, many=True),
    Tables(
        "effect.modifiers",
        "Changes to rolls",
        "Change its rolls",
        layout=_MODIFIER,
        summarise=_modifier_summary,
        first={"rolls": ["attack"]},
    ),
    Key("effect.ac", "AC", "as 2 or -1"),
    Key("effect.speed", "Speed, ft", "as 10 or -10"),
    PickKey("effect.resistances", "Resists", "Nothing", options=_TYPES, many=True),
    PickKey("effect.attacked_with", "Attacked with", "Neither", options=_EDGES),
    Key("effect.ongoing", "Damage a turn", "as 1d6 fire"),
    Key("effect.rounds", "Lasts, rounds", "no limit"),
    PickKey("effect.until", "Until", "User's turn starts", options=_ENDS, after="effect.rounds"),
    Flag("effect.save_ends", "A save each turn ends it", after="save"),
    PickKey("effect.ends_on", "Ends when", "Time runs out", options=options(CHOSEN_LAPSES), many=True),
    Key("effect.escape_dc", "Escape DC", "none", after="effect.conditions"),
    Flag("effect.holds", "The user must hold on", after="effect.conditions", is_rare=True),
    Key("effect.extra", "Extra on its hits", "as 1d6", is_rare=True),
    PickKey("effect.extra_when", "Only when", "Always", options=[*_ATTACKS, _OPENING], after="effect.extra"),
    Flag("effect.once_a_turn", "Once a turn", after="effect.extra"),
    Flag("effect.marks", "On the user's hits on it", after="effect.extra"),
    Key("effect.least_ac", "AC at least", "none", is_rare=True),
    Key("effect.unarmored_ac", "AC before DEX", "none", is_rare=True),
    Key("effect.speed_percent", "Speed, %", "100", is_rare=True),
    Key("effect.fly", "Flies, ft", "0", is_rare=True),
    Key("effect.attacks", "More attacks", "0", is_rare=True),
    Flag("effect.evasion", "Evasion", is_rare=True),
    Flag("effect.no_reactions", "No reactions", is_rare=True),
    Flag("effect.no_spells", "No spells", is_rare=True),
    Flag("effect.no_healing", "No healing", is_rare=True),
    Key("effect.name", "Effect's name", "the same", is_rare=True),
)

POWER = FormLayout(
    "A power",
    {
        "Cost": (
            PickKey("cost", "Takes", "Action", options=_COSTS),
            PickKey("on", "Waits until", "Nothing", options=_MOMENTS, after="cost"),
            PickKey("when", "Only when", "Always", options=_WEAPONS, after="on"),
            Key("level", "Spell level", "not a spell"),
            Flag("at_will", "At will, with no slot", after="level"),
            Key("higher", "A higher slot adds", "as 1d6", after="level"),
            Key("higher_targets", "Or targets", "0", after="level"),
            Key("uses", "Uses", "no limit"),
            PickKey("rest", "Back after", "A long rest", options=[("short", "A short rest")], after="uses"),
            Key("recharge", "Recharges on", "as 5, for 5–6"),
            Key("pool", "Pool of uses", "a shared name", is_rare=True),
            Flag("concentration", "Concentration"),
        ),
        "Targets and test": (
            Key("range", "Range, ft", "self; touch is 5"),
            Key("targets", "Targets", "1", after="range"),
            Flag("repeats", "They are darts or rays", after="targets"),
            PickKey("shape", "Area", "None", options=options(Shape)),
            Key("area", "Its size, ft", "as 20", after="shape"),
            Key("width", "A line's width", "5", after="shape", is_rare=True),
            Flag("selective", "Tells friend from foe", after="shape"),
            PickKey("attack", "Attack roll", "None", options=options(AttackKind)),
            Key("bonus", "To hit", "its spell attack", after="attack"),
            *_SAVE,
            Flag("ignores_cover", "The save ignores cover", after="save", is_rare=True),
            PickKey("helps", "For friends", "If it is harmless", options=_YES_OR_NO, is_rare=True),
            PickKey("hulls", "On machines", "If it damages", options=_YES_OR_NO, is_rare=True),
            PickKey("only", "Only on", "Any creature", options=_CREATURES, many=True, is_rare=True),
            PickKey("never", "Never on", "None", options=_CREATURES, many=True, is_rare=True),
        ),
        "Results": (
            *_DAMAGE,
            Key("heal", "Heals", "as 1d8"),
            Key("temp_hp", "Temporary HP", "as 1d4+4"),
            Flag("adds_modifier", "Adds its spell modifier"),
            Flag("adds_level", "Adds its level", is_rare=True),
            *_FORCE,
            PickKey("cures", "Cures one of", "Nothing", options=options(sorted(AILMENTS)), many=True),
            PickKey("grants", "Grants one of", "Nothing", options=options(Grant), many=True),
            Flag("teleport", "Teleports the user", is_rare=True),
            Flag("stabilises", "Stabilises the dying", is_rare=True),
            Flag("revives", "Revives the dead", is_rare=True),
            Flag("dispels", "Ends spells", is_rare=True),
            Flag("softens", "Halves the hit", after="on"),
            Flag("counters", "Stops the spell", after="on"),
            PickKey("hazard.look", "Leaves a hazard", "None", options=options(Look), after="shape"),
            Key("hazard.control_dc", "Its control DC", "none", after="hazard.look"),
            Flag("hazard.difficult", "It is difficult", after="hazard.look"),
            Flag("hazard.blocks_sight", "It blocks sight", after="hazard.look"),
            Key("hazard.rounds", "It lasts, rounds", "no limit", after="hazard.look"),
            Key("hazard.damage", "Damage on foot", "as 2d6", after="hazard.look"),
            PickKey("hazard.type", "Of type", "Not given", options=_TYPES, after="hazard.damage"),
            Flag("hazard.prone", "It knocks prone", after="hazard.look"),
            PickKey(
                "hazard.effect.conditions",
                "It brings",
                "Nothing",
                options=_CONDITIONS,
                many=True,
                after="hazard.look",
            ),
            Key("hazard.effect.escape_dc", "Its escape DC", "none", after="hazard.effect.conditions"),
            PickKey("hazard.save", "Save against it", "None", options=_ABILITIES, after="hazard.look"),
            Key("hazard.dc", "That save's DC", "its spell DC", after="hazard.save"),
            Flag("hazard.halves", "That save halves", after="hazard.save"),
        ),
        "An effect that lasts": _EFFECT,
    },
    (1320, 736),
    (
        Key("name", "Name", "Name this power"),
        Key("text", "Text", "Anything that the game master should rule on"),
    ),
)

_ON_HIT = FormLayout(
    "More on a hit",
    {
        "Results": (*_DAMAGE, _SAVE[0], Key("dc", "DC", "as 13", after="save"), _SAVE[2], *_FORCE),
        "An effect that lasts": _EFFECT,
    },
    (720, 690),
)
ATTACK = FormLayout(
    "An attack's traits",
    {
        "The weapon": (
            Flag("magical", "Magical"),
            Flag("finesse", "Can make a Sneak Attack", usual=True),
            Flag("adds_proficiency", "Adds proficiency to hit"),
            Flag("doubles_against_objects", "Double damage to objects"),
            Flag("destroys_creatures", "Destroys a creature outright"),
            Key("awkward_within", "Awkward within, ft", "0"),
        ),
        "On a hit": (
            Tables(
                "on_hit",
                "On a hit",
                "Add damage, a save or an effect",
                layout=_ON_HIT,
                summarise=_hit_summary,
                first={},
            ),
        ),
    },
    (800, 500),
)
