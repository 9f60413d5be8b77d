"""Scenarios: a map, sides and units, checked and turned into a game's starting state."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from game import limits
from game.files import formats
from game.files.boards.endless import EndlessEntry, as_endless_table
from game.files.boards.maps import MapEntry, find_map, off_map
from game.files.content.catalogue import Catalogue
from game.files.content.loading import load_catalogue, with_carried
from game.files.content.ready_creatures import ReadyCreature
from game.files.content.sections import ContentFile, Pictured
from game.files.errors import FileError, quoted, within
from game.files.scenarios.road_entries import PatchEntry, TriggerEntry, add_triggers
from game.files.scenarios.rules_entry import RulesEntry
from game.files.scenarios.unit_entries import CreatureEntry, MachineEntry
from game.files.schema.entry import Entry, as_key
from game.files.schema.fields import (
    DICE,
    LISTED,
    Flag,
    Id,
    Level,
    Name,
    Positive,
    Several,
    member,
    one_of,
    text,
    whole,
)
from game.files.schema.spelling import FEET, folded, match_name, name_of, pick, place_named
from game.files.storage.disk import read_toml
from game.rules.events import PatchLaid
from game.rules.house_rules import USUAL_RULES, HouseRules
from game.rules.space.board import Board
from game.rules.space.grid import Square
from game.rules.space.terrain import SOLID, Terrain
from game.rules.state import DRAW, State
from game.rules.turns.sides import Goal, Side
from game.rules.units import crew
from game.rules.units.designs import PASSENGER, Design, Kind
from game.rules.units.players import Player, Strength, Style
from game.rules.units.unit import Creature, Unit


@dataclass(frozen=True, slots=True)
class Scenario:
    start: State
    blurb: str = ""
    seed: int | None = None
    carried: tuple[Design, ...] = field(default=(), compare=False)
    """The hulls and machines of a file that carries its content, for the editor to go on offering."""


class GoalEntry(Entry):
    reach: Id | None = None
    disable: Flag = False
    lead: Annotated[int, whole(5, limits.FEET, FEET)] | None = None
    survive: Annotated[int, whole(1, limits.NUMBER, "rounds?")] | None = None


class SideEntry(Entry):
    name: Name
    player: Annotated[Player, member("player", Player)] = Player.HUMAN
    style: Annotated[Style, member("style", Style)] = Style.BALANCED
    strength: Annotated[Strength, member("strength", Strength)] = Strength.NORMAL
    goal: GoalEntry | None = None
    dice: Annotated[bool, one_of("dice", DICE)] = False
    """Whether they are real."""
    party: Name | None = None
    """The saved party that its units are, and so the one that downtime keeps them in."""
    wins: Annotated[int, whole(0, 100, "%")] | None = None

    def side(self, board: Board) -> Side:
        if folded(self.name) == DRAW:
            raise FileError(f'"{DRAW}" is what a game with no winner is called', "name")
        goal = Goal(**dict(self.goal or ()))
        if goal.reach:
            with within("goal"):
                pick("zone", goal.reach, board.zones)
        return Side(self.name, goal, self.player, self.style, self.party, self.wins, self.strength)


class CarryingMachineEntry(MachineEntry):
    content: ContentFile | None = None
    """Entries in place of the scenario's, for a machine that was built when they were different."""


class ModelEntry(Pictured):
    """A machine as it is built, for a trigger to bring in."""

    id: Id
    design: Id
    level: Level | None = None
    components: Several[Id] | None = None
    mount: Id | None = None
    content: ContentFile | None = None

    def numbers(self, catalogue: Catalogue, scenario: Path) -> Design:
        entry = MachineEntry.model_construct(**dict(self), name=self.id, at=(0, 0))
        return entry.machine(catalogue, None, scenario, USUAL_RULES).design


def _map(value: object) -> object:
    # A plain union would report a bad table twice over, once as not being text.
    return value.strip() if isinstance(value, str) else MapEntry.model_validate(value)


class ScenarioEntry(Entry):
    name: Name | None = None
    blurb: Annotated[str, text(limits.BLURB_LENGTH, blank=True)] = ""
    map: Annotated[str | MapEntry, BeforeValidator(_map)]
    round_limit: Positive | None = None
    seed: Annotated[int, whole(-(2**63), 2**64)] | None = None
    endless: Annotated[EndlessEntry | None, BeforeValidator(as_endless_table)] = None
    rules: RulesEntry | None = None
    sides: Annotated[list[SideEntry], Field(max_length=limits.SIDES), LISTED] = Field(default_factory=list)
    content: ContentFile | None = None
    machines: Annotated[list[CarryingMachineEntry], Field(max_length=limits.MACHINES), LISTED] = Field(
        default_factory=list
    )
    creatures: Annotated[list[CreatureEntry], Field(max_length=limits.CREATURES), LISTED] = Field(
        default_factory=list
    )
    models: Annotated[list[ModelEntry], Field(max_length=limits.MACHINES), LISTED] = Field(
        default_factory=list
    )
    hazards: Annotated[list[PatchEntry], Field(max_length=limits.PATCHES), LISTED] = Field(
        default_factory=list
    )
    triggers: Annotated[list[TriggerEntry], Field(max_length=limits.TRIGGERS), LISTED] = Field(
        default_factory=list
    )

    def scenario(self, path: Path, catalogue: Catalogue, draft: bool = False) -> Scenario:
        """`path` is where the file is or will be. Its maps and stat blocks are found from there.

        A `draft` is for editing, so its units may be where they cannot stand.
        """
        with within("map"):
            board = find_map(self.map, path) if isinstance(self.map, str) else self.map.board(path)
        _require_distinct("sides", [side.name for side in self.sides])
        _require_distinct(
            "units", [each.name for each in self.machines] + [each.name for each in self.creatures]
        )
        name = self.name or name_of(path)
        rules = HouseRules(**dict(self.rules or ()))
        state = State(board, {}, {}, rules=rules, round_limit=self.round_limit, name=name)
        state.endless = self.endless.road() if self.endless else None
        for side in self.sides:
            with within(f"sides {quoted(side.name)}"):
                state.sides += (side.side(board),)
        state.real_dice = frozenset(side.name for side in self.sides if side.dice)
        if self.content is not None:
            catalogue = with_carried(catalogue, self.content, path)
        self._add_units(state, path, catalogue)
        for number, entry in enumerate(self.hazards, 1):
            with within(f"hazards #{number}"):
                PatchLaid(entry.patch(state, catalogue)).apply(state)
        add_triggers(state, self.triggers, replace(catalogue, models=self._models(path, catalogue)))
        if not draft:
            require_standing(state)
        return Scenario(crew.muster(state), self.blurb, self.seed, self._carried(state, catalogue))

    def _carried(self, state: State, catalogue: Catalogue) -> tuple[Design, ...]:
        if self.content is None:
            return ()
        hulls = (
            *(catalogue.frames[id] for id in self.content.frames),
            *(catalogue.siege_weapons[id] for id in self.content.siege_weapons),
        )
        return *hulls, *dict.fromkeys(machine.design for machine in state.machines.values())

    def _under(self, content: ContentFile | None, catalogue: Catalogue, path: Path) -> Catalogue:
        """With one machine's own content."""
        if content is None:
            return catalogue
        return with_carried(catalogue, (self.content or ContentFile()).under(content), path)

    def _models(self, path: Path, catalogue: Catalogue) -> dict[str, Design | ReadyCreature]:
        """Its own creatures are among them, so that no machine of the reader's is taken for one."""
        _require_distinct("models", [each.id for each in self.models])
        own = self.content.creatures if self.content else ()
        models: dict[str, Design | ReadyCreature] = {id: catalogue.creatures[id] for id in own}
        for model in self.models:
            with within(f"models {quoted(model.id)}"):
                models[model.id] = model.numbers(self._under(model.content, catalogue, path), path)
        return models

    def _add_units(self, state: State, path: Path, catalogue: Catalogue) -> None:
        spellings: dict[str, str] = {}

        def side(given: str | None) -> str | None:
            if given and self.sides:
                return match_name("side", given, (each.name for each in self.sides))
            return given and spellings.setdefault(folded(given), given)

        for machine in self.machines:
            with within(f"machines {quoted(machine.name)}"):
                known = self._under(machine.content, catalogue, path)
                state.machines[machine.name] = machine.machine(known, side(machine.side), path, state.rules)
        for entry in self.creatures:
            with within(f"creatures {quoted(entry.name)}"):
                creature = entry.creature(catalogue, side(entry.side), path)
                if entry.aboard:
                    creature = _seated(state, creature, entry.aboard, entry.station)
                state.creatures[entry.name] = creature


def read_scenario(path: Path, catalogue: Catalogue | None = None, draft: bool = False) -> Scenario:
    with within(file=path):
        if is_lesson(data := read_toml(path)):
            raise FileError('this is a lesson, as it has "steps"; it can only be played or checked')
        return ScenarioEntry.read(formats.SCENARIO.upgraded(data)).scenario(
            path, catalogue or load_catalogue(), draft
        )


def is_lesson(data: dict[str, Any]) -> bool:
    return any(as_key(key) == "steps" for key in data)


def _require_distinct(what: str, names: list[str]) -> None:
    seen = set()
    for name in names:
        if folded(name) in seen:
            raise FileError(
                f"two {what} are named {quoted(name)}; names must differ by more than letter case"
            )
        seen.add(folded(name))


def _seated(state: State, creature: Creature, aboard: str, station: str | None) -> Creature:
    with within("aboard"):
        machine = state.machines[match_name("machine", aboard, state.machines)]
    design = machine.design
    # A siege weapon has no room for passengers, so its one station goes without saying.
    usual = design.stations[0].id if design.kind is Kind.SIEGE_WEAPON else PASSENGER
    return crew.seat(machine, state.riders(machine), creature, place_named(design, station or usual))


def require_standing(state: State) -> None:
    for unit, cause in position_faults(state):
        section = "creatures" if isinstance(unit, Creature) else "machines"
        raise FileError(f"{list(unit.at or ())} {cause}", f"{section} {quoted(unit.name)}", "at")


def position_faults(state: State) -> Iterator[tuple[Unit, str]]:
    """Each unit that cannot start on its square, and what is wrong with the square."""
    board = state.board
    for unit in state.units:
        if unit.at is None:
            continue
        box = state.box(unit)
        if not board.box.encloses(box):
            span = f"with a footprint of {box.width} by {box.height} " if box.width > 1 else ""
            yield unit, span + off_map(board)
        elif not board.footing(unit.size, unit.gait).stands(unit.at):
            yield unit, f"puts it {_obstruction(state, unit)}, where it cannot stand"
    holders: dict[Square, str] = {}
    for unit, box in state.blockers():
        for square in box.squares():
            if holders.setdefault(square, unit.name) != unit.name:
                yield unit, f"overlaps {holders[square]} at {list(square)}"
                break


def _obstruction(state: State, unit: Unit) -> str:
    for terrain in SOLID:
        for square in state.box(unit).squares():
            crossable = terrain is Terrain.LOW_OBSTACLE and isinstance(unit, Creature)
            if state.board.terrain(square) is terrain and not crossable:
                return f"on the {terrain.label} at {list(square)}"
    return "across a thin wall or a closed door"
