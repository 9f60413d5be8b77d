"""A trial with one thing changed: a build, a helmsman, a party or a number. Each is named for it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from game.files.errors import FileError, quoted, within
from game.files.schema.spelling import as_id, match_name
from game.lab.trial import Source, Trial, open_trial
from game.lab.value_lists import listed_values, require_some
from game.rules.refusal import Reason, Refusal
from game.rules.state import State
from game.rules.units import crew, refits
from game.rules.units.designs import CLINGING, PASSENGER, Component, Design
from game.rules.units.unit import Creature, Machine
from game.words.house_rules import SETTINGS, number_label, value_text
from game.words.text import listed

if TYPE_CHECKING:
    from game.files.content.catalogue import Catalogue
    from game.files.scenarios.numbers import NamedNumber


class PartChange(NamedTuple):
    """One component taken off a rig, or put on, or both."""

    removed: Component | None
    added: Component | None
    trial: Trial


def refitted(
    source: Source,
    rig: str,
    add: Sequence[str] | str = (),
    remove: Sequence[str] | str = (),
    catalogue: "Catalogue | None" = None,
) -> Trial:
    """With some components added to a rig and some removed. Raises `FileError` if the build is illegal."""
    trial = open_trial(source)
    machine = rig_named(trial, rig)
    add, remove = ([each] if isinstance(each, str) else each for each in (add, remove))
    catalogue = _parts_for(machine, trial, catalogue)
    if not (add or remove):
        return trial
    added = [catalogue.find("component", each, catalogue.components) for each in add]
    removed = [catalogue.find("component", each, catalogue.components) for each in remove]
    with within(machine.name):
        changed = _refitted(trial, machine, catalogue.frame_of(machine.design), added, removed)
    return replace(changed, name=f"{machine.name}: {changed.name}")


def single_changes(trial: Trial, rig: str, catalogue: "Catalogue | None" = None) -> list[PartChange]:
    """Every legal way to add, remove or swap one of a rig's components."""
    machine = rig_named(trial, rig)
    catalogue = _parts_for(machine, trial, catalogue)
    frame, fitted = catalogue.frame_of(machine.design), fitted_to(machine)
    changes = []
    for old in (None, *fitted.values()):
        for new in (None, *catalogue.components.values()):
            if (old and old.id) != (new and new.id):
                with suppress(Refusal):
                    changed = _refitted(trial, machine, frame, [new] if new else [], [old] if old else [])
                    changes.append(PartChange(old, new, changed))
    return changes


def with_design(source: Source, rig: str, design: str, catalogue: "Catalogue | None" = None) -> Trial:
    """With one of the user's designs in a rig's place, under the same name and with the same crew."""
    from game.files.scenarios.lineup import lined_up

    trial = open_trial(source)
    catalogue, machine = _at_hand(catalogue), rig_named(trial, rig)
    build = catalogue.find("design", design, catalogue.designs)
    if trial.start.round:
        raise FileError("a game under way cannot change a rig for another; change its components instead")
    with within(machine.name):
        start = lined_up(trial.start, {machine.name: replace(build, name=machine.name)}, catalogue)
    return replace(trial, name=f"{machine.name}: built as {build.name}", start=start)


def with_helmsman(source: Source, machine: str, helmsman: str, catalogue: "Catalogue | None" = None) -> Trial:
    """With a comrade changing places with a machine's helmsman, or with a ready creature's numbers."""
    trial = open_trial(source)
    catalogue, start = _at_hand(catalogue), trial.start.copy()
    ride = start.machines[match_name("machine", machine, start.machines)]
    old = start.helmsman(ride)
    if old is None:
        raise FileError("there is nobody at its helm to replace", ride.name)
    comrades = {each.name: each for each in start.creatures.values() if each.side == old.side}
    ready = {name: each for id, each in catalogue.creatures.items() for name in (id, each.name)}
    known = {as_id(name): name for name in (*ready, *comrades)}
    name = helmsman if helmsman in ready else match_name("creature", helmsman, known.values())
    with within(ride.name):
        if other := comrades.get(name):
            _put(start, old, other)
            _put(start, other, old)
        else:
            name, stats = ready[name].name, ready[name].stats
            _put(start, replace(old, stats=stats, hp=stats.hp), old)
        for each in start.machines.values():
            driver = start.helmsman(each)
            if driver and driver != trial.start.helmsman(each) and not driver.can_drive(each):
                raise Refusal(Reason.NOT_PROFICIENT, creature=name if each is ride else driver.name)
    return replace(trial, name=f"{ride.name}: {name} at the helm", start=start)


def with_party(source: Source, party: str, side: str | None = None) -> Trial:
    """With a saved party, as it now stands, in the place of a side: the first, unless one is named."""
    from game.files.library import bring_party

    trial = open_trial(source)
    start = bring_party(trial.start, party, side)
    assert start.party_side is not None
    return replace(trial, name=f"{trial.name} with {start.party_side.party}", start=start)


def with_rule(source: Source, rule: str, value: object) -> Trial:
    """With a house rule set as a scenario's `[rules]` would set it."""
    from game.files.scenarios import numbers

    trial = open_trial(source)
    start, key = numbers.with_rule(trial.start, rule, value), as_id(rule).replace("-", "_")
    return replace(
        trial, name=f"{number_label('', key)}: {value_text(getattr(start.rules, key))}", start=start
    )


def with_number(source: Source, path: str, value: object, catalogue: "Catalogue | None" = None) -> Trial:
    """With one number changed, such as `frames.skirmisher.speed`, `units.Vex.hp` or `rules.mishap_dc`."""
    trial = open_trial(source)
    catalogue = _at_hand(catalogue)
    ((_, changed),) = at_values(trial, number_named(trial, path, catalogue), [value], catalogue)
    return changed


def number_named(trial: Trial, path: str, catalogue: "Catalogue | None" = None) -> "NamedNumber":
    """A house rule may go by its key alone. Raises `FileError` unless the trial has such a number."""
    from game.files.scenarios.numbers import RULES, Numbers

    return Numbers(trial.start, _at_hand(catalogue)).find(path if "." in path else f"{RULES}.{path}")


def at_values(
    trial: Trial, number: "NamedNumber", values: Iterable[object] | str, catalogue: "Catalogue | None" = None
) -> list[tuple[Any, Trial]]:
    """A variant for each different value, with that value as it was understood. Text is read as a list."""
    from game.files.scenarios.numbers import Numbers

    catalogue, found = _at_hand(catalogue), dict[str, tuple[Any, Trial]]()
    with within(number.owner.path):
        length = len(number.value) if isinstance(number.value, list | tuple) else 1
        given = listed_values(values, length) if isinstance(values, str) else list(values)
        require_some(len(given))
        _refuse_increases(number, given)
        for start in map(number.change, given):
            value = Numbers(start, catalogue).of(number.owner)[number.key].value
            name = f"{number_label(number.owner.name, number.key)}: {value_text(value)}"
            found[name] = value, replace(trial, name=name, start=start)
    return list(found.values())


def _refuse_increases(number: "NamedNumber", given: Sequence[object]) -> None:
    """To whoever types it, a speed of +10 is ten more. Only what can be negative is written with its sign."""
    signed = [each for each in given if str(each).strip().startswith("+")]
    if signed and not number.takes(-1):
        now = "" if number.value is None else f"; it is now {value_text(number.value)}"
        raise FileError(f"give the new value, not a change like {quoted(signed[0])}{now}", number.key)


def rule_changes(trial: Trial) -> Iterator[Trial]:
    """Every other setting of each house rule."""
    for key, setting in asdict(trial.start.rules).items():
        values = (value for value, _ in SETTINGS[key].options)
        yield from (with_rule(trial, key, value) for value in values if value != setting)


def require_same_sides(trial: Trial, other: Trial) -> None:
    """Raises `FileError` unless the two can be compared side for side."""
    if set(other.sides) != set(trial.sides):
        raise FileError(
            f"{quoted(other.name)} cannot be compared: its sides are {listed(other.sides)}, "
            f"not {listed(trial.sides)}"
        )


def rig_named(trial: Trial, name: str) -> Machine:
    """Raises `FileError` unless the trial has such a rig."""
    machines = trial.start.machines
    machine = machines[match_name("machine", name, machines)]
    if not machine.is_rig:
        raise FileError(f"{quoted(machine.name)} is not a rig, so it has no components")
    return machine


def sided_rigs(trial: Trial) -> list[Machine]:
    """Those that have wins to judge a build by."""
    return [each for each in trial.start.machines.values() if each.is_rig and each.side]


def fitted_to(rig: Machine) -> dict[str, Component]:
    """Its components by id, each kind once."""
    return {part.id: part for part in rig.design.components}


def _at_hand(catalogue: "Catalogue | None") -> "Catalogue":
    from game.files.content.loading import load_catalogue

    return catalogue or load_catalogue()


def parts_for(trial: Trial, catalogue: "Catalogue | None") -> "Catalogue":
    """The components that are in the game have the numbers that they have there."""
    return _at_hand(catalogue).including(each.design for each in trial.start.machines.values())


def _parts_for(rig: Machine, trial: Trial, catalogue: "Catalogue | None") -> "Catalogue":
    return parts_for(trial, catalogue).including([rig.design])


def _refitted(
    trial: Trial, rig: Machine, frame: Design, added: Sequence[Component], removed: Sequence[Component]
) -> Trial:
    parts = list(rig.design.components)
    for part in removed:
        if part not in parts:
            raise FileError(f"there is no {part.name} to remove")
        parts.remove(part)
    start = refits.refitted(
        trial.start, rig, refits.rebuilt(rig.design, frame, rig.design.level, [*parts, *added])
    )
    gone, come = (listed([part.name for part in each]) for each in (removed, added))
    name = f"Swap {gone} for {come}" if gone and come else f"Add {come}" if come else f"Remove {gone}"
    return replace(trial, name=name, start=start)


def _put(state: State, creature: Creature, where: Creature) -> None:
    """Put a creature where another was."""
    if where.aboard:
        crew.seat(
            state.machines[where.aboard], [], creature, PASSENGER if where.place == CLINGING else where.place
        )
    state.creatures[creature.name] = replace(creature, at=where.at, aboard=where.aboard, place=where.place)
