"""A scenario's hazards and triggers, each from its table, and the way back."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from game import limits
from game.files.boards.maps import check_area
from game.files.content.catalogue import Catalogue
from game.files.content.layers import merged
from game.files.content.powers import HazardEntry, Keys, find_hazard, hazard_keys, hazards_in, stock_book
from game.files.errors import FileError, quoted, within
from game.files.move_writing import write_move
from game.files.moves import parse_move
from game.files.schema.entry import Entry
from game.files.schema.fields import BoxField, Flag, Id, Name, Positive
from game.files.schema.spelling import folded, match_name, pick
from game.rules import events
from game.rules.commands import GmAdd, GmCommand
from game.rules.game_master.placements import newcomer
from game.rules.powers.vocabulary import Patch
from game.rules.road import hazards
from game.rules.road.triggers import UNTRIGGERABLE
from game.rules.space.grid import Box
from game.rules.state import State, Trigger
from game.rules.values import replace


def _one_or_more(value: object) -> object:
    return value if isinstance(value, list) and value and isinstance(value[0], list) else [value]


class PatchEntry(HazardEntry):
    kind: Name | None = None
    area: Annotated[list[BoxField], Field(max_length=limits.RECTANGLES), BeforeValidator(_one_or_more)]
    hidden: Flag = False

    def patch(self, state: State, catalogue: Catalogue) -> Patch:
        """Its other keys change its kind. It lasts until it is cleared, unless it gives `rounds`."""
        if not (self.kind or self.name):
            raise FileError('give a "kind", such as "oil", or a "name" and the keys of your own')
        with within("kind"):
            usual = (
                hazard_keys(replace(find_hazard(self.kind, catalogue.powers), rounds=None))
                if self.kind
                else {}
            )
        own = self.model_dump(include=set(HazardEntry.model_fields), exclude_unset=True, mode="json")
        hazard = hazards.with_dc(HazardEntry.read(merged(usual, own)).hazard("", ""))
        areas = tuple(Box(*each) for each in self.area)
        with within("area"):
            for area in areas:
                check_area(state.board, area)
            hazards.require_room(state, areas)
        return Patch(len(state.board.patches) + 1, hazard, areas, self.hidden, last_round=hazard.rounds)


def patch_keys(patch: Patch) -> Keys:
    """By its kind if it is one of the game's own, and otherwise spelled out."""
    hazard = patch.hazard
    usual = hazards_in(stock_book()).get(hazard.id)
    is_usual = usual and replace(hazards.with_dc(usual), rounds=hazard.rounds) == hazard
    keys = {"kind": hazard.id, "rounds": hazard.rounds} if is_usual else hazard_keys(hazard)
    return keys | {
        "area": patch.areas if len(patch.areas) > 1 else patch.areas[0],
        "hidden": patch.hidden or None,
    }


def _lines(value: object) -> object:
    """A move has commas of its own, so text is parted only by lines."""
    return [each for each in value.splitlines() if each.strip()] if isinstance(value, str) else value


class TriggerEntry(Entry):
    name: Name | None = None
    round: Positive | None = None
    zone: Id | None = None
    side: Name | None = None
    moves: Annotated[list[str], Field(max_length=limits.TRIGGER_MOVES), BeforeValidator(_lines)]

    def waiting(self, state: State, number: int) -> Trigger:
        """Without its moves, which may name what any trigger brings in."""
        if self.round is None and self.zone is None:
            raise FileError('give a "round", or a "zone" that a unit enters')
        if self.side and not self.zone:
            raise FileError('it says whose units enter the "zone", which is missing', "side")
        with within("zone"):
            zone = self.zone and pick("zone", self.zone, {id: id for id in state.board.zones})
        with within("side"):
            side = self.side and match_name("side", self.side, state.side_names)
        name = self.name or f"Trigger {number}"
        if any(folded(name) == folded(each.name) for each in state.triggers):
            raise FileError(f"two triggers are named {quoted(name)}", "name")
        return Trigger(name, (), self.round or 1, zone, side)


def add_triggers(state: State, entries: Sequence[TriggerEntry], catalogue: Catalogue) -> None:
    for number, entry in enumerate(entries, 1):
        with within(f"triggers #{number}"):
            state.triggers += (entry.waiting(state, number),)
    later, triggers = state.copy(), []
    for number, (entry, trigger) in enumerate(zip(entries, state.triggers, strict=True), 1):
        rulings = []
        for place, line in enumerate(entry.moves, 1):
            with within(f"triggers #{number}", f"moves #{place}"):
                rulings.append(ruling := _ruling(line, later, catalogue))
            if isinstance(ruling, GmAdd):
                events.put(later, newcomer(ruling))
        triggers.append(replace(trigger, rulings=tuple(rulings)))
    state.triggers = tuple(triggers)


def _ruling(line: str, state: State, catalogue: Catalogue) -> GmCommand:
    if line.lower().split()[:1] != ["gm"]:
        raise FileError("a trigger makes only the game master's moves, which begin with gm")
    command, table = parse_move(line, state, (), catalogue)
    if isinstance(command, UNTRIGGERABLE) or not isinstance(command, GmCommand):
        raise FileError("a trigger cannot give a turn, play on, end the game, open a road, or change a roll")
    if table:
        raise FileError("a trigger's dice are rolled when it goes off, so it takes none after a bar")
    return command


def trigger_keys(trigger: Trigger) -> dict[str, Any]:
    return {
        "name": trigger.name,
        "round": None if trigger.zone and trigger.round == 1 else trigger.round,
        "zone": trigger.zone,
        "side": trigger.side,
        "moves": [write_move(each) for each in trigger.rulings],
    }
