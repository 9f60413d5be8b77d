"""Every number in a game by its path, such as `frames.skirmisher.speed`, and the game with one changed.

A path is spelled as the files spell it, and a value is read and checked as a file's would be.
"""

from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from functools import partial
from typing import Any, NamedTuple

from game.files.content.catalogue import Catalogue
from game.files.content.statblocks import AttackEntry, StatsEntry, attack_keys
from game.files.content.unpacked import MODELS, Unpacker, hull_key
from game.files.errors import FileError, quoted, unknown
from game.files.scenarios.rules_entry import RulesEntry
from game.files.schema.entry import Entry
from game.files.schema.fields import Amount, Bonus, Gallons, Positive
from game.files.schema.figures import Figure, figures_of, with_figure
from game.files.schema.spelling import as_id
from game.rules.commands import GmAdd, GmCommand
from game.rules.events import put
from game.rules.house_rules import HouseRules
from game.rules.refusal import Refusal
from game.rules.road.retargeting import arrivals
from game.rules.state import State
from game.rules.units import refits
from game.rules.units.designs import Design
from game.rules.units.stat_block import StatBlock, Weapon
from game.rules.units.unit import Creature, Machine, Unit
from game.words.imports import some
from game.words.text import listed

RULES, UNITS, WEAPONS = "rules", "units", "weapons"


class Owner(NamedTuple):
    """Something that has numbers: the house rules, a unit, or a kind of hull, component or weapon."""

    section: str
    id: str = ""
    name: str = ""

    @property
    def path(self) -> str:
        return f"{self.section}.{self.id}" if self.id else self.section


class NamedNumber(NamedTuple):
    owner: Owner
    key: str
    value: Any
    change: Callable[[object], State]
    """Gives the game with another value. Raises `FileError` or `Refusal` if that will not do."""

    @property
    def path(self) -> str:
        return f"{self.owner.path}.{self.key}"

    def takes(self, value: object) -> bool:
        try:
            self.change(value)
        except (FileError, Refusal):
            return False
        return True


class _CreatureStart(Entry):
    hp: Positive | None = None
    temp_hp: Amount = 0
    initiative: Bonus | None = None


class _MachineStart(Entry):
    hp: Positive | None = None
    fuel: Gallons | None = None
    wreck_points: Amount = 0


class Numbers:
    """Those of one game. What its triggers would bring in follows a change to a kind of thing."""

    def __init__(self, state: State, catalogue: Catalogue) -> None:
        self._state, self._catalogue, self._unpacker = state, catalogue, Unpacker(catalogue)
        kinds = [*map(_kind_of, state.units), *(each.numbers for each in arrivals(state.triggers))]
        designs = dict.fromkeys(each for each in kinds if isinstance(each, Design))
        self._entries = {design: self._unpacker.entries(design) for design in designs}
        attacks = dict.fromkeys(
            weapon for each in kinds if isinstance(each, StatBlock) for weapon in each.attacks
        )
        self._content: dict[tuple[str, str], Any] = {}
        """Each as the first that has it has it."""
        for entries in self._entries.values():
            self._content |= {key: entry for key, entry in entries.items() if key not in self._content}
        for weapon in attacks:
            self._content.setdefault((WEAPONS, as_id(weapon.name)), AttackEntry.read(attack_keys(weapon)))

    @property
    def owners(self) -> list[Owner]:
        content = [Owner(section, id, entry.name) for (section, id), entry in self._content.items()]
        content.sort(key=lambda owner: list(MODELS).index(owner.section))
        return [Owner(RULES), *content, *(Owner(UNITS, unit.name, unit.name) for unit in self._state.units)]

    def of(self, owner: Owner) -> dict[str, NamedNumber]:
        """By key."""
        found: Iterator[tuple[str, Any, Callable[[object], State]]]
        if owner.section == RULES:
            rules = asdict(self._state.rules)
            found = ((key, value, partial(with_rule, self._state, key)) for key, value in rules.items())
        elif owner.section == UNITS:
            found = self._of_unit(self._state.unit(owner.id))
        else:
            key, figures = owner[:2], figures_of(self._content[owner[:2]])
            found = (
                (name, each.value, partial(self._with_content, key, each)) for name, each in figures.items()
            )
        return {key: NamedNumber(owner, key, value, change) for key, value, change in found}

    def find(self, path: str) -> NamedNumber:
        """However it is spelled. Raises a `FileError` that says which part of it is wrong."""
        wanted, owners = _spelling(path), self.owners
        fitting = [each for each in owners if wanted.startswith(f"{_spelling(each.path)}.")]
        if not fitting:
            raise FileError(_no_owner(path, owners))
        owner = max(fitting, key=lambda each: (len(each.path), path.startswith(each.path)))
        numbers, key = self.of(owner), wanted[len(_spelling(owner.path)) + 1 :]
        for number in numbers.values():
            if _spelling(number.key) == key:
                return number
        raise FileError(unknown("number", key.replace("-", "_"), numbers), owner.path)

    def _of_unit(self, unit: Unit) -> Iterator[tuple[str, Any, Callable[[object], State]]]:
        model = _CreatureStart if isinstance(unit, Creature) else _MachineStart
        now = {key: getattr(unit, key) for key in model.model_fields}
        if isinstance(unit, Machine):
            lacks = {"fuel": unit.fuel is None, "wreck_points": not unit.is_rig or unit.is_destroyed}
            now = {key: value for key, value in now.items() if not lacks.get(key)}
        if not unit.hp:
            # To raise the fallen would take more than a number.
            del now["hp"]
        for key, value in now.items():
            yield key, value, partial(self._with_start, unit, model, key)
        change: Callable[[Figure, object], State]
        if isinstance(unit, Creature):
            stats = StatsEntry.of(unit.name, unit.stats, self._catalogue.powers)
            figures, change = figures_of(stats), partial(self._with_stats, unit, stats)
        else:
            whole = _as_one_hull(unit.design)
            figures = figures_of(self._unpacker.entries(whole)[hull_key(whole)])
            change = partial(self._with_hull, unit)
        yield from ((key, each.value, partial(change, each)) for key, each in figures.items() if key != "hp")

    def _with_start(self, unit: Unit, model: type[Entry], key: str, given: object) -> State:
        """A unit that was unhurt stays so, with its maximum changed too."""
        value = getattr(model.read({key: given}), key)
        if key == "hp" and (unit.hp == unit.max_hp or value > unit.max_hp):
            if isinstance(unit, Creature):
                unit = replace(unit, stats=replace(unit.stats, hp=value))
            else:
                unit = replace(unit, design=replace(unit.design, hp=value))
        if isinstance(unit, Machine):
            most = {"fuel": unit.design.tank or 0, "wreck_points": self._state.rules.wreck_limit - 1}
            if value > most.get(key, value):
                raise FileError(f"must be from 0 to {most[key]:g}, not {quoted(given)}", key)
        return _with_unit(self._state, replace(unit, **{key: value}))

    def _with_stats(self, creature: Creature, entry: StatsEntry, figure: Figure, value: object) -> State:
        stats = with_figure(entry, figure, value).stat_block(self._catalogue.powers)
        return _with_unit(self._state, replace(creature, stats=stats))

    def _with_hull(self, machine: Machine, figure: Figure, value: object) -> State:
        """The value is the machine's final one, whatever its components add."""
        old, whole = machine.design, _as_one_hull(machine.design)
        entries = self._unpacker.entries(whole)
        entries[hull_key(whole)] = with_figure(entries[hull_key(whole)], figure, value)
        new = self._unpacker.rebuilt(whole, entries)
        stations = (*new.stations, *old.stations[len(whole.stations) :])
        return _refitted(self._state, machine, replace(new, components=old.components, stations=stations))

    def _with_content(self, key: tuple[str, str], figure: Figure, value: object) -> State:
        designs = {
            design: self._unpacker.rebuilt(design, entries | {key: with_figure(entries[key], figure, value)})
            for design, entries in self._entries.items()
            if key in entries
        }

        def weapon(old: Weapon) -> Weapon:
            if key != (WEAPONS, as_id(old.name)):
                return old
            return with_figure(AttackEntry.read(attack_keys(old)), figure, value).weapon()

        def armed(stats: StatBlock) -> StatBlock:
            return replace(stats, attacks=tuple(map(weapon, stats.attacks)))

        def ruling(old: GmCommand) -> GmCommand:
            if not isinstance(old, GmAdd):
                return old
            kind = old.numbers
            return replace(old, numbers=designs.get(kind, kind) if isinstance(kind, Design) else armed(kind))

        state = self._state.copy()
        state.creatures = {
            name: replace(each, stats=armed(each.stats)) for name, each in state.creatures.items()
        }
        state.triggers = tuple(
            replace(each, rulings=tuple(map(ruling, each.rulings))) for each in state.triggers
        )
        for machine in self._state.machines.values():
            state = _refitted(state, machine, designs.get(machine.design, machine.design))
        return state


def with_rule(state: State, rule: str, value: object) -> State:
    """As a scenario's `[rules]` would set it."""
    entry = RulesEntry.read({rule: value})
    changes = {key: getattr(entry, key) for key in entry.model_fields_set}
    return state.under(HouseRules(**asdict(state.rules) | changes))


def _kind_of(unit: Unit) -> Design | StatBlock:
    return unit.design if isinstance(unit, Machine) else unit.stats


def _as_one_hull(design: Design) -> Design:
    """A rig as a frame that has its final numbers."""
    return replace(design, components=(), stations=design.stations[:1]) if design.components else design


def _with_unit(state: State, unit: Unit) -> State:
    state = state.copy()
    put(state, unit)
    return state


def _refitted(state: State, machine: Machine, design: Design) -> State:
    """Its guns are as loaded and as hot as they were, and a tank that was full is full."""
    if design == machine.design:
        return state
    is_full = machine.fuel is None or machine.fuel == machine.design.tank
    fuel = design.tank if is_full else min(machine.fuel or 0, design.tank or 0)
    state = refits.refitted(state, machine, design)
    stations = {id: now for id, now in machine.stations.items() if design.station(id)}
    return _with_unit(state, replace(state.machines[machine.name], fuel=fuel, stations=stations))


def _spelling(path: str) -> str:
    return ".".join(map(as_id, path.split(".")))


def _no_owner(path: str, owners: list[Owner]) -> str:
    section, _, rest = path.partition(".")
    sections = {_spelling(each): each for each in (RULES, *MODELS, UNITS)}
    if (known := sections.get(_spelling(section))) is None:
        return f"a path begins with {listed(list(sections.values()), 'or')}, unlike {quoted(path)}"
    id, _, key = rest.rpartition(".")
    if not (id and key):
        return f"must be a path like frames.skirmisher.speed or units.Vex.hp, not {quoted(path)}"
    ids = [each.id for each in owners if each.section == known]
    if not ids:
        return f"this game has no {known.replace('_', ' ')}"
    return f"{quoted(rest.partition('.')[0])} is not among this game's {known.replace('_', ' ')}: {some(ids)}"
