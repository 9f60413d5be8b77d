"""A sheet's weapons as attacks."""

from game import limits
from game.files.characters.sheet import Arm, Sheet
from game.files.content.powers import Keys
from game.files.schema.spelling import as_id
from game.rules.rolls.dice import Dice
from game.rules.units.stats import Ability, DamageType


def fists() -> Arm:
    return Arm("Unarmed Strike", Dice(0, 1, 1), DamageType.BLUDGEONING, is_for_monks=True)


def attacks(sheet: Sheet) -> list[Keys]:
    """Those in hand first. Of several with one name, the first stands for all."""
    arms = sorted(sheet.arms, key=lambda arm: not arm.is_equipped)
    if sheet.martial_arts or all(arm.is_ranged for arm in arms):
        arms.append(fists())
    by_name: dict[str, Arm] = {}
    for arm in arms:
        by_name.setdefault(as_id(arm.name), arm)
    by_name.pop("", None)
    kept, spare = list(by_name.values())[: limits.LIST_LENGTH], list(by_name.values())[limits.LIST_LENGTH :]
    if spare:
        sheet.notes.append(f"More weapons: {', '.join(arm.name for arm in spare)}")
    return [attack(sheet, arm) for arm in kept]


def attack(sheet: Sheet, arm: Arm) -> Keys:
    is_martial_art = bool(sheet.martial_arts) and arm.is_for_monks
    usual = [Ability.DEX if arm.is_ranged else Ability.STR]
    either = [Ability.STR, Ability.DEX] if is_martial_art or (arm.is_finesse and not arm.abilities) else []
    modifier = max(map(sheet.modifier, (arm.abilities or usual) + either))
    damage = arm.damage
    if is_martial_art and damage.count <= 1 and damage.sides < sheet.martial_arts:
        # The 1 of a bare fist is what the die replaces.
        damage = Dice(1, sheet.martial_arts, damage.bonus if damage.count else damage.bonus - 1)
    damage = damage.plus(modifier if arm.adds_modifier else 0)
    bonus = modifier + arm.to_hit + (sheet.proficiency_bonus if arm.is_proficient else 0)
    kind = arm.type or DamageType.BLUDGEONING
    keys = {
        "name": arm.name,
        "bonus": bonus if arm.whole_bonus is None else arm.whole_bonus,
        "damage": str(damage if damage.count else max(0, damage.bonus)),
        "type": kind,
        "reach": 0 if arm.is_ranged and arm.range else arm.reach,
        "magical": arm.is_magical,
        "finesse": arm.is_finesse or arm.is_ranged,
        "on_hit": [{"damage": str(dice), "type": type or kind} for dice, type in arm.plus[: limits.ON_HIT]],
    }
    return keys | ({"range": list(arm.range)} if arm.range else {})


def weapon_range(normal: int, long: int) -> tuple[int, int] | None:
    return (normal, max(normal, long)) if normal > 5 else None


def attacks_per_action(sheet: Sheet) -> int:
    granted = 2 if sheet.features & {"extra-attack", "thirsting-blade"} else 1
    return max([granted, *(each.attacks for each in sheet.classes)])
