"""Small exports in the layouts of D&D Beyond and Foundry. The characters and their words are invented."""

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SCORES = (14, 16, 12, 10, 14, 18)
CASTS_WITH = {"Artificer": 4, "Wizard": 4, "Cleric": 5, "Druid": 5, "Ranger": 5}
CASTS_WITH |= {"Bard": 6, "Paladin": 6, "Sorcerer": 6, "Warlock": 6}


def modifier(kind, subject, value=None, **keys):
    return {"type": kind, "subType": subject, "value": value, "restriction": "", **keys}


def dice(count, sides):
    return {"diceCount": count, "diceValue": sides, "fixedValue": None}


def taken(name, level, *features, first=True, **keys):
    """A feature is its name, or its name with the level that brings it. Its id is its name's length."""
    listed = [each if isinstance(each, tuple) else (each, 1) for each in features]
    return {
        "id": len(name),
        "level": level,
        "isStartingClass": first,
        "definition": {
            "name": name,
            "canCastSpells": name in CASTS_WITH,
            "spellCastingAbilityId": CASTS_WITH.get(name),
        },
        "classFeatures": [
            {
                "definition": {
                    "id": len(title),
                    "name": title,
                    "requiredLevel": at,
                    "description": "<p>A knack.</p>",
                }
            }
            for title, at in listed
        ],
        **keys,
    }


def gear(name, *granted, equipped=True, attuned=False, **keys):
    definition = {"id": len(name), "name": name, "grantedModifiers": list(granted), **keys}
    return {"id": 100 + len(name), "equipped": equipped, "isAttuned": attuned, "definition": definition}


def blade(name, sides, *properties, granted=(), **keys):
    usual = {
        "filterType": "Weapon",
        "type": name,
        "damageType": "Slashing",
        "attackType": 1,
        "categoryId": 2,
        "range": 5,
    }
    listed = [{"name": each} for each in properties]
    return gear(name, *granted, damage=dice(1, sides), properties=listed, **usual | keys)


def known(name, level, *modifiers, prepared=False, **keys):
    definition = {
        "name": name,
        "level": level,
        "description": "<p>It works.</p>",
        "activation": {"activationType": 1},
        "range": {"origin": "Ranged", "rangeValue": 60},
        "modifiers": list(modifiers),
    }
    return {"definition": definition | keys, "prepared": prepared, "usesSpellSlot": bool(level)}


def beyond(*classes, modifiers=(), inventory=(), known=(), **keys):
    classes = classes or [taken("Fighter", 5, "Second Wind", ("Action Surge", 2), ("Iron Will", 9))]
    return {
        "id": 90210,
        "username": "dustdevil77",
        "readonlyUrl": "https://ddb.ac/characters/90210",
        "name": "Marrow",
        "baseHitPoints": 34,
        "stats": [{"id": id, "value": score} for id, score in enumerate(SCORES, 1)],
        "race": {"fullName": "Human", "sizeId": 4, "weightSpeeds": {"normal": {"walk": 30}}},
        "classes": list(classes),
        "modifiers": {"class": [modifier("proficiency", "martial-weapons"), *modifiers]},
        "inventory": list(inventory),
        "classSpells": [{"characterClassId": classes[0]["id"], "spells": list(known)}],
        **keys,
    }


def item(kind, name, text="", effects=(), **system):
    system = {"description": {"value": text}, **system}
    return {
        "_id": name.replace(" ", "")[:16],
        "type": kind,
        "name": name,
        "system": system,
        "effects": list(effects),
    }


def effect(key, value, mode=2, **keys):
    return {
        "name": key,
        "transfer": True,
        "changes": [{"key": f"system.{key}", "value": value, "mode": mode}],
        **keys,
    }


def calling(name, level, die, progression="none", ability="", scale=None):
    advancement = [{"type": "HitPoints", "value": {}}]
    advancement += [{"type": "ScaleValue", "configuration": scale}] if scale else []
    casting = {"progression": progression, "ability": ability}
    return item(
        "class", name, levels=level, hd={"denomination": die}, advancement=advancement, spellcasting=casting
    )


def part(count, sides, kind, **keys):
    return {"number": count, "denomination": sides, "types": [kind], **keys}


def acting(kind, activation="action", **keys):
    return {"first": {"type": kind, "activation": {"type": activation}, **keys}}


def weapon(name, sides, *properties, kind="martialM", text="", **system):
    """As since 4.0."""
    usual = {"equipped": True, "damage": {"base": part(1, sides, "slashing")}, "activities": acting("attack")}
    return item("weapon", name, text, type={"value": kind}, properties=list(properties), **usual | system)


def old_weapon(name, *parts, text="", **system):
    """As before 4.0."""
    usual = {
        "equipped": True,
        "actionType": "mwak",
        "activation": {"type": "action"},
        "type": {"value": "martialM"},
    }
    return item("weapon", name, text, damage={"parts": list(parts)}, **usual | system)


def actor(*items, kind="character", **system):
    usual = {
        "abilities": {id: {"value": score} for id, score in zip(ABILITIES, SCORES, strict=True)},
        "traits": {"size": "med", "weaponProf": {"value": ["sim", "mar"]}},
    }
    stats = {"systemId": "dnd5e", "lastModifiedBy": "User000000000001"}
    return {"name": "Marrow", "type": kind, "system": usual | system, "items": list(items), "_stats": stats}


def beyond_caster():
    jolt = modifier(
        "damage",
        "lightning",
        die=dice(2, 8),
        atHigherLevels={"higherLevelDefinitions": [{"level": 1, "dice": dice(1, 8)}]},
    )
    return beyond(
        taken("Warlock", 5, "Pact Magic"),
        taken("Rogue", 3, "Sneak Attack", first=False),
        modifiers=[modifier("resistance", "fire"), modifier("expertise", "stealth")],
        inventory=[blade("Rapier", 8, "Finesse"), gear("Hide", armorClass=12, armorTypeId=2)],
        known=[
            known("Eldritch Blast", 0),
            known(
                "Arc Lash",
                1,
                jolt,
                requiresSavingThrow=True,
                saveDcAbilityId=2,
                description="Half as much on a save.",
            ),
            known("Sour Fog", 2, concentration=True, activation={"activationType": 3}),
        ],
        options={"class": [{"definition": {"id": 133, "name": "Agonizing Blast"}}]},
    )


def foundry_caster():
    burst = acting(
        "save",
        save={"ability": ["con"], "dc": {"calculation": "spellcasting"}},
        damage={"onSave": "half", "parts": [part(3, 6, "cold", scaling={"mode": "whole", "number": 1})]},
    )
    cone = {"template": {"type": "cone", "size": "15", "units": "ft"}}
    usual = {"activation": {"type": "action"}, "method": "spell"}
    return actor(
        calling("Cleric", 5, "d8", "full", "wis"),
        weapon("Mace", 6, kind="simpleM", magicalBonus="1"),
        item("equipment", "Scale", equipped=True, type={"value": "medium"}, armor={"value": 14, "dex": 2}),
        item("equipment", "Band", effects=[effect("attributes.ac.bonus", "+1")], equipped=True),
        item(
            "spell", "Rime Fan", "<p>Frost.</p>", level=2, prepared=1, activities=burst, target=cone, **usual
        ),
        item(
            "spell",
            "Cure Wounds",
            level=1,
            prepared=2,
            activities=acting(
                "heal", healing=part(2, 8, "healing", bonus="@mod", scaling={"mode": "whole", "number": 2})
            ),
            **usual,
        ),
        item("spell", "Bane", level=1, prepared=0, activities=acting("save"), **usual),
    )


def foundry_monster():
    breath = acting(
        "save",
        save={"ability": ["dex"], "dc": {"calculation": "con"}},
        damage={"onSave": "half", "parts": [part(6, 6, "fire")]},
        target={"template": {"type": "cone", "size": "30"}},
    )
    told = (
        "<p><em>Dexterity Saving Throw:</em> DC [[lookup @save.dc.value activity=first]], each creature in a "
        "[[lookup @target.template.size activity=first]]-foot "
        "[[lookup @target.template.type activity=first capitalize]]. "
        "<em>Failure:</em> [[/damage average]] damage. <em>Success:</em> Half damage.</p>"
    )
    hit = "<p>[[/attack extended]]. [[/damage average extended]].</p>"
    recharge = {"max": "1", "recovery": [{"period": "recharge", "formula": "5"}]}
    return actor(
        item(
            "feat",
            "Multiattack",
            "<p>The [[lookup @name lowercase]] makes two [[/item .Rake]] attacks.</p>",
            activities=acting("utility"),
        ),
        weapon(
            "Rake",
            10,
            kind="natural",
            text=hit,
            range={"reach": 10},
            activities=acting("attack", damage={"parts": [part(1, 4, "fire")]}),
        ),
        item("feat", "Cinder Breath", told, activities=breath, uses=recharge),
        kind="npc",
        attributes={
            "hp": {"max": 75},
            "ac": {"calc": "natural", "flat": 17},
            "movement": {"walk": 30, "fly": 60},
        },
        details={"cr": 5, "type": {"value": "dragon"}},
        traits={"size": "lg", "dr": {"value": ["slashing", "cold"], "bypasses": ["mgc"]}},
    )
