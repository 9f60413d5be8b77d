"""All that a creature can do: its attacks, powers and spells, and its Multiattack."""

import re
from contextlib import suppress
from textwrap import shorten

from game import limits
from game.files.bestiary.attacks import is_attack, read_attack
from game.files.bestiary.knacks import read_arming, read_knack
from game.files.bestiary.multiattack import Repertoire, read_multiattack
from game.files.bestiary.notes import Notes
from game.files.bestiary.saves import read_save
from game.files.bestiary.sections import BlockSection, Feature, read_features
from game.files.bestiary.spellcasting import is_spellcasting, read_spellcasting
from game.files.bestiary.values import Record
from game.files.content.powers import find_power, stock_book
from game.files.content.statblocks import AttackEntry
from game.files.errors import FileError
from game.files.schema.spelling import as_id
from game.rules.powers.vocabulary import Power, Timing
from game.rules.units.stats import Abilities

_IN_ITS_TURN = (BlockSection.ACTION, BlockSection.BONUS)


def read_actions(record: Record, abilities: Abilities, has_a_shield: bool, notes: Notes) -> Record:
    """The keys of a stat block for all of that."""
    features = read_features(record)
    multiattacks = [each for each in features if re.match("multi-? ?attack", each.name, re.I)]
    casting = [each for each in features if each not in multiattacks and is_spellcasting(each)]
    kit = _Kit(has_a_shield, notes)
    for feature in features:
        if feature not in multiattacks and feature not in casting:
            kit.add(feature)
    keys = read_spellcasting(casting, abilities, notes)
    spells = [spell for each in keys["powers"] if (spell := kit.add_spell(each))]
    repertoire = Repertoire(
        kit.weapons,
        [each.name for _, each in kit.powers if each.cost is Timing.ACTION and each not in spells],
        [each.name for each in spells if each.cost is Timing.ACTION],
        " ".join(each.text for each in features if each.section is BlockSection.TRAIT),
    )
    routines = []
    for feature in multiattacks[: limits.LIST_LENGTH]:
        mixes, is_whole = read_multiattack(feature.text, repertoire)
        routines += [[list(choices) for choices in mix] for mix in mixes]
        if not is_whole:
            notes.add(feature.subject, feature.text, is_in_part=bool(mixes))
    return keys | {
        "attacks": [weapon | kit.arming for weapon in kit.weapons],
        "powers": [each for each, _ in kit.powers],
        "multiattack": routines[: limits.LIST_LENGTH],
    }


class _Kit:
    """The attacks and powers that have been read. Each is checked alone, so a bad one costs no other."""

    def __init__(self, has_a_shield: bool, notes: Notes) -> None:
        self.weapons: list[Record] = []
        self.powers: list[tuple[Record, Power]] = []
        self.arming: Record = {}
        self._has_a_shield, self._notes = has_a_shield, notes
        self._ids: set[str] = set()

    def add(self, feature: Feature) -> None:
        with suppress(FileError):
            if (unplayed := self._play(feature)) is not None:
                self._notes.add(feature.subject, " ".join(unplayed), is_in_part=True)
                return
        self._notes.add(feature.subject, feature.text or "It has no description.")
        if feature.section in _IN_ITS_TURN or feature.keys["cost"] == "bonus":
            with suppress(FileError):
                self._add_power(feature.keys, [feature.text])

    def add_spell(self, keys: Record) -> Power | None:
        try:
            return self._add_power(keys, [])
        except FileError as error:
            self._notes.add(keys.get("name") or keys["like"], f"The spell does not fit: {error.cause}.")
            return None

    def _play(self, feature: Feature) -> list[str] | None:
        """Gives the sentences that are left out, or None if it all is."""
        is_usable = (
            feature.section in (*_IN_ITS_TURN, BlockSection.REACTION) or feature.keys["cost"] == "bonus"
        )
        if is_attack(feature):
            attack = read_attack(feature, self._has_a_shield) if feature.section in _IN_ITS_TURN else None
            if attack and attack.power:
                self._add_power(attack.power, attack.unplayed)
            elif attack:
                self._add_weapons(attack.weapons)
            return attack.unplayed if attack else None
        if (arming := read_arming(feature)) is not None:
            self.arming |= arming
            return []
        read = read_save(feature) if is_usable else None
        if read is None and (is_usable or feature.section is BlockSection.TRAIT):
            read = read_knack(feature)
        if read:
            self._add_power(*read)
        return read[1] if read else None

    def _add_weapons(self, weapons: list[Record]) -> None:
        for weapon in weapons:
            AttackEntry.read(weapon).weapon()
        if len(self.weapons) + len(weapons) > limits.LIST_LENGTH:
            raise FileError(f"there are more than the limit of {limits.LIST_LENGTH} attacks")
        self.weapons += (weapon | {"name": self._unused(weapon["name"])} for weapon in weapons)

    def _add_power(self, keys: Record, unplayed: list[str]) -> Power:
        if len(self.powers) >= limits.POWERS:
            raise FileError(f"there are more than the limit of {limits.POWERS} powers")
        keys = {key: value for key, value in keys.items() if value is not None}
        if unplayed and "like" not in keys:
            keys["text"] = shorten(
                " ".join(unplayed), limits.TEXT_LENGTH, placeholder="…", break_on_hyphens=False
            )
        power = find_power(keys, 1, stock_book())
        if (name := self._unused(power.name)) != power.name:
            keys |= {"name": name, "id": as_id(name)}
            power = find_power(keys, 1, stock_book())
        self._ids.add(power.id)
        self.powers.append((keys, power))
        return power

    def _unused(self, name: str) -> str:
        """With a number, if a move could not otherwise tell it from another."""
        stem, number = name[: limits.NAME_LENGTH - 4].strip(), 1
        while as_id(name) in self._ids:
            number += 1
            name = f"{stem} {number}"
        self._ids.add(as_id(name))
        return name
