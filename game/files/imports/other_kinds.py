"""Files that people try to import and that cannot be, each named with what to do instead."""

import re

from game.files.characters.nodes import Node

_PASTE = "copy its stat block as text and paste that, or type its numbers into the garage's creature form"
_FORM = "import it from D&D Beyond or Foundry, or type its numbers into the garage's creature form"
_EXPORT = "in Foundry's Actors tab, right-click the character or monster and choose Export Data"
_SERVICE = (
    "set the character's privacy to Public, open "
    "https://character-service.dndbeyond.com/character/v5/character/NUMBER in a browser, "
    "with the number from its own address, and save or copy all of that page"
)
_OPEN = "open it from the main menu"
_NOT_5E = "only fifth edition creatures can be played, so type its numbers into the garage's creature form"
_ITEMS = (
    "weapon",
    "equipment",
    "consumable",
    "tool",
    "loot",
    "container",
    "spell",
    "feat",
    "class",
    "subclass",
    "race",
    "background",
)

_FOREIGN_HEADS = (
    (
        r"%PDF-",
        f"a PDF, such as a printed character sheet; for a character, {_FORM}; for a monster, paste its text",
    ),
    (r"PK\x03\x04", f"a zip file, such as a Word document or a Fantasy Grounds module; {_PASTE}"),
    (r"\{\\rtf", f"a rich text file; {_PASTE}"),
    (
        r"(?i)<(?:!doctype html|html)",
        f"a web page; for a monster, paste its text; for a D&D Beyond character, {_SERVICE}",
    ),
    (r"(?s)(?:<\?xml.*?)?<root\b", f"Fantasy Grounds XML; {_FORM}"),
    (r"<(?:\?xml|pc\b|character\b|compendium\b)", f"XML from another program; {_FORM}"),
    (
        r"(?i)(?:\[InternetShortcut]\s+URL=)?(?:https?://)?(?:[\w-]+\.)?(?:dndbeyond\.com|ddb\.ac)/\S*\s*$",
        "a link to D&D Beyond, and the game fetches nothing; "
        f"for a monster, paste its text; for a character, {_SERVICE}",
    ),
    (r"(?i)https?://\S+\s*$", f"a link, and the game fetches nothing; {_PASTE}"),
)
_OWN_HEADS = (
    (
        r'"fulltilt-(fleet|party)"',
        "a Full Tilt fleet or party; put it in parties/ in your folder, and see it under Parties",
    ),
    (r'"fulltilt-', f"a Full Tilt save; {_OPEN}"),
    (r'"(?:pixels_per_grid|line_of_sight|map_origin)"', f"a Universal VTT map; {_OPEN}"),
)
_OWN_TOML = (
    (r"\[\[(?:creatures|machines|sides)]]|(?:map|creatures|machines) *=", f"a Full Tilt scenario; {_OPEN}"),
    (r"grid *=", f"a Full Tilt map; {_OPEN}"),
    (r"\[\w+\.", "a Full Tilt content file; copy it to your content folder"),
    (r"(?:ac|hp) *=", "a Full Tilt creature file, which needs no import; name it as a scenario's statblock"),
)


def foreign_kind(head: str) -> str | None:
    """By the start of a file that is not JSON."""
    return next((f"this is {kind}" for start, kind in _FOREIGN_HEADS if re.match(start, head.lstrip())), None)


def own_kind(head: str) -> str | None:
    """By the start of a file that the game reads in some other way."""
    if head.lstrip().startswith("{"):
        return next((f"this is {kind}" for mark, kind in _OWN_HEADS if re.search(mark, head)), None)
    return next((f"this is {kind}" for mark, kind in _OWN_TOML if re.search(f"(?m)^(?:{mark})", head)), None)


def json_kind(data: object) -> str | None:
    root = Node(data).head
    keys = set(root.value) if isinstance(root.value, dict) else set()
    system, kind = (root["_stats.systemId"] or root["flags.exportSource.system"]).word, root["type"].word
    is_actor = "items" in keys and bool(keys & {"system", "data"})
    kinds = (
        (
            root["success"].value is False or "errorCode" in keys or root["data.errorCode"],
            f"D&D Beyond's reply that it would not give the character; {_SERVICE}",
        ),
        (root["build.ancestry"], f"a Pathbuilder character; {_NOT_5E}"),
        (
            is_actor and (system == "pf2e" or root["system.details.ancestry"]),
            f"a Pathfinder (pf2e) actor from Foundry; {_NOT_5E}",
        ),
        (is_actor and system not in ("", "dnd5e"), f"a Foundry actor for another game system; {_NOT_5E}"),
        (
            is_actor and kind == "vehicle",
            "a Foundry vehicle; build a rig in the garage, or write the vehicle in a content file",
        ),
        (
            is_actor and kind in ("group", "encounter"),
            f"a Foundry group, which only lists its members; {_EXPORT}",
        ),
        (
            is_actor and root["data.abilities"],
            "an actor from an old Foundry; open its world with dnd5e 3.0 or later, and export it again",
        ),
        (kind in _ITEMS and keys & {"system", "data"}, f"a Foundry item, not an actor; {_EXPORT}"),
        (
            {"walls", "tokens"} <= keys,
            f"a Foundry scene; for its map, open its picture from the main menu; for a creature, {_EXPORT}",
        ),
        ("pages" in keys and "name" in keys, f"a Foundry journal; {_PASTE}"),
        (root["character.attribs"] or keys & {"attribs", "schema_version"}, f"a Roll20 export; {_FORM}"),
        ("monster" in keys or {"ac", "hp", "source"} <= keys, f"5etools data; {_PASTE}"),
        ({"HP", "AC", "Abilities"} <= keys, f"an Improved Initiative stat block; {_PASTE}"),
        (
            {"hitDice", "strPoints"} <= keys,
            "a Tetra-cube monster; export it there as Markdown, and paste that",
        ),
        ("creature" in keys and "properties" in keys, f"a DiceCloud character; {_FORM}"),
    )
    return next((f"this is {said}" for is_it, said in kinds if is_it), None)
