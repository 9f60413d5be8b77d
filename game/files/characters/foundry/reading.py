"""An exported actor as a creature."""

from dataclasses import replace

from game.files.characters import finishing
from game.files.characters.foundry import items
from game.files.characters.foundry.actor import Actor
from game.files.characters.foundry.body import read_body
from game.files.characters.foundry.monster import read_monster
from game.files.characters.nodes import Node
from game.files.content.ready_creatures import ReadyCreature


def is_actor(root: Node) -> bool:
    """Other game systems have characters too, but not with these keys."""
    is_ours = root["_stats.systemId"].word in ("", "dnd5e") and not root["system.details.ancestry"]
    return is_ours and root["type"].word in ("character", "npc") and bool(root["system.abilities.str"])


def read_actor(root: Node) -> ReadyCreature:
    actor = Actor(root)
    sheet = read_body(actor)
    if actor.is_npc:
        creature = read_monster(actor, sheet)
    else:
        sheet.arms = items.read_arms(actor, sheet)
        sheet.talents = [*items.read_features(actor, sheet), *items.read_spells(actor, sheet)]
        creature = finishing.character(sheet)
    if not actor.unread:
        return creature
    note = f"Formulas that were not worked out: {'; '.join(dict.fromkeys(actor.unread))}"
    left_out = tuple(finishing.within_limits([*creature.stats.left_out, note]))
    return replace(creature, stats=replace(creature.stats, left_out=left_out))
