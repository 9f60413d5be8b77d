"""What a scenario must carry for its triggers' moves to mean the same to any reader."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain, count
from typing import TypeVar

from game import limits
from game.files.content.catalogue import Catalogue
from game.files.content.powers import hazards_in
from game.files.schema.spelling import as_id
from game.rules.commands import GmAdd, GmCommand, GmHazard
from game.rules.powers.vocabulary import Hazard
from game.rules.road.retargeting import Triggers
from game.rules.units.designs import Design
from game.rules.units.stat_block import StatBlock

T = TypeVar("T")


class TriggerContent:
    """Its `triggers` name the game's own content where that will do, and otherwise what it holds."""

    def __init__(self, triggers: Triggers, stock: Catalogue) -> None:
        self._stock = stock
        self.units: dict[str, Design | StatBlock] = {}
        self.hazards: dict[str, Hazard] = {}
        self.stock_designs: list[Design] = []
        """The game's own that are named, which nothing else in the file may alter."""
        self.triggers = tuple(
            replace(each, rulings=tuple(map(self._packed, each.rulings))) for each in triggers
        )

    def _packed(self, ruling: GmCommand) -> GmCommand:
        if isinstance(ruling, GmAdd):
            return replace(ruling, source=self._source(ruling.source, ruling.numbers))
        if isinstance(ruling, GmHazard):
            hazard = ruling.hazard
            if hazards_in(self._stock.powers).get(hazard.id) != hazard:
                id = _held(hazard.id, hazard, self.hazards, self._stock.powers)
                return replace(ruling, hazard=replace(hazard, id=id))
        return ruling

    def _source(self, given: str, numbers: Design | StatBlock) -> str:
        entrants = self._stock.entrants
        for id in sorted(entrants, key=lambda id: id != given):
            if self._stock.numbers_of(entrants[id]) == numbers:
                if isinstance(numbers, Design):
                    self.stock_designs.append(numbers)
                return id
        known = next((id for id, each in self.units.items() if each == numbers), None)
        return known or _held(given, numbers, self.units, entrants)


def _held(given: str, value: T, held: dict[str, T], stock: Mapping[str, object]) -> str:
    """Hold something under an id that nothing else has, and return that."""
    stem = as_id(given[: limits.NAME_LENGTH - 5]) or "own"
    ids = chain([stem], (f"{stem}-{number}" for number in count(2)))
    id = next(id for id in ids if id not in stock and held.get(id, value) == value)
    held[id] = value
    return id
