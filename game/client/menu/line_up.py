"""Who takes part in a game that is being set up, and who could stand in for each."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from game.client.context import Context
from game.client.pages import parts
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.ui.widgets import Action
from game.files.content import garage
from game.files.content.ready_creatures import ReadyCreature
from game.files.saving.parties import saved_parties
from game.files.scenarios.lineup import Entrant, Swaps, lined_up, newly_built
from game.files.schema.spelling import as_id
from game.palette import MUTED, Colour
from game.rules.house_rules import HouseRules
from game.rules.refusal import Reason, Refusal
from game.rules.road.retargeting import units_renamed
from game.rules.state import State
from game.rules.units import crew
from game.rules.units.unit import Creature, Machine, Unit
from game.words import downtime
from game.words.refusals import explain

_OWN = "The scenario's own"
_LICENCE = "gains land vehicles for this game"


class LineUp:
    """A slot is the scenario's own name for a unit."""

    def __init__(self, app: Context, start: State, picks: Mapping[str, str]) -> None:
        self._app, self.start = app, start
        self.swaps: Swaps = {}
        self.absent = frozenset[str]()
        self.state = start
        """The scenario's start, as it has been changed here."""
        self.picks: dict[str, str] = {}
        """By slot, the id of the option that stands in."""
        slots = [unit.name for unit in start.units if unit.name in picks and self.is_open(unit)]
        # Twice, since one may fit only once another is in: a small rig, after a rider is left out.
        for slot in slots * 2:
            if slot not in self.picks:
                self._pick(slot, picks[slot])

    def is_open(self, unit: Unit) -> bool:
        """Whether another may stand in for it. A party plays as it was saved."""
        return self.start.party_side is None or unit.side != self.start.party_side.name

    def change(self, **settings: Any) -> None:
        """Set some of the state's fields, which hold whoever takes part."""
        self.start, self.state = replace(self.start, **settings), replace(self.state, **settings)

    def set_rules(self, rules: HouseRules) -> None:
        self.start, self.state = self.start.under(rules), self.state.under(rules)

    def units(self) -> dict[str, Unit]:
        """By slot, with riders after their machine. Those left out are as the scenario has them."""
        start = self.start
        own = {unit.name: unit for unit in start.units}
        present = (slot for slot in own if slot not in self.absent)
        units = own | dict(zip(present, self.state.units, strict=True))
        order = {slot: number for number, slot in enumerate(own)}
        return {slot: units[slot] for slot in sorted(own, key=lambda slot: order[start.body(own[slot]).name])}

    def offer(self, slot: str, colour: Colour) -> None:
        """Ask who or what should fill a slot."""
        groups, hint = self._entrants(slot)
        options = {
            title: [self._option(id, slot, entrant, colour) for id, entrant in entrants.items()]
            for title, entrants in groups.items()
        }
        if isinstance(own := self.start.unit(slot), Creature) and self._can_be_spared(own):
            options[_OWN].append(self._nobody(slot))
        self._app.open(Chooser(self._app, f"In place of {slot}", options, hint))

    def _pick(self, slot: str, id: str) -> None:
        """Take a stand-in as it now is. One that is gone, or does not fit, leaves its slot alone."""
        own = self.start.unit(slot)
        entrant = next((each[id] for each in self._entrants(slot)[0].values() if id in each), None)
        if id == "nobody" and isinstance(own, Creature) and self._can_be_spared(own):
            choose = self._nobody(slot).action
        else:
            choose = self._option(id, slot, entrant, MUTED).action if entrant else None
        if choose:
            choose()

    def _entrants(self, slot: str) -> tuple[dict[str, dict[str, Entrant | None]], str]:
        """By group and option id, with a hint on where to get more."""
        own, catalogue = self.start.unit(slot), self._app.catalogue
        groups: dict[str, dict[str, Entrant | None]] = {_OWN: {"own": None}}
        if isinstance(own, Machine):
            hint = "Build rigs in the garage. Keep machines for a party in downtime, after a game."
            parties, problems = saved_parties()
            for party in parties:
                held = {name: each for name, each in party.machines.items() if party.is_present(name)}
                groups[f"Party: {party.name}"] = {f"{as_id(party.name)}:{name}": held[name] for name in held}
            if problems:
                hint = f"A party cannot be read: {problems[0].cause}"
            groups["Your designs"] = {f"design:{id}": build for id, build in catalogue.designs.items()}
        else:
            hint = "Make creatures of your own in the garage."
            for title, mine in (("Your creatures", True), ("Ready creatures", False)):
                ready = catalogue.creatures.items()
                groups[title] = {f"creature:{id}": c for id, c in ready if garage.owns_creature(id) is mine}
        return groups, hint

    def _option(self, id: str, slot: str, entrant: Entrant | None, colour: Colour) -> ChooserRow:
        unit = newly_built(entrant, self._app.catalogue) if entrant else self.start.unit(slot)
        if isinstance(unit, Creature):
            picture, note = parts.face(unit.name, unit.stats, colour), parts.creature_note(unit.stats)
        else:
            picture = parts.machine_art(unit, colour)
            note = " · ".join([machine_note(unit), *(part.name for part in unit.design.components)])
        try:
            choose = self._filling(id, slot, entrant, self.absent - {slot})
        except Refusal as refusal:
            if refusal.reason is Reason.NOT_PROFICIENT and (driver := _as_driver(entrant)):
                option = self._option(id, slot, driver, colour)
                return replace(option, note=f"{note} · {_LICENCE}") if option.action else option
            return ChooserRow(id, picture, unit.name, explain(refusal), None)
        is_chosen = self.swaps.get(slot) == entrant and slot not in self.absent
        return ChooserRow(id, picture, unit.name, note, choose, is_chosen)

    def _nobody(self, slot: str) -> ChooserRow:
        choose = self._filling("nobody", slot, None, self.absent | {slot})
        note = f"Leave {slot} out of this game"
        return ChooserRow("nobody", parts.glyph("cross", MUTED), "Nobody", note, choose, slot in self.absent)

    def _can_be_spared(self, creature: Creature) -> bool:
        """A machine keeps whoever holds it, and a side its last creature."""
        ride, gone = self.start.ride(creature), self.absent | {creature.name}
        others = (each for name, each in self.start.creatures.items() if name not in gone)
        holds = ride is not None and crew.holds(ride, creature.place)
        return not holds and any(each.side == creature.side for each in others)

    def _filling(self, id: str, slot: str, entrant: Entrant | None, absent: frozenset[str]) -> Action:
        """What makes a change. Raises `Refusal` if it does not fit."""
        swaps = {name: each for name, each in (self.swaps | {slot: entrant}).items() if each}
        present = {name: each for name, each in self.start.creatures.items() if name not in absent}
        triggers = units_renamed(self.start.triggers, dict.fromkeys(absent))
        state = lined_up(
            replace(self.start, creatures=present, triggers=triggers), swaps, self._app.catalogue
        )

        def fill() -> None:
            self.swaps, self.absent, self.state = swaps, absent, state
            self.picks = {name: each for name, each in (self.picks | {slot: id}).items() if each != "own"}

        return fill


def machine_note(machine: Machine) -> str:
    return f"{downtime.design_name(machine.design)} · {downtime.standing(machine)}"


def _as_driver(entrant: Entrant | None) -> ReadyCreature | None:
    """One of the user's own creatures, with the proficiency that a helm needs and it lacks."""
    if not (isinstance(entrant, ReadyCreature) and garage.owns_creature(as_id(entrant.name))):
        return None
    driver = garage.as_driver(entrant)
    return None if driver == entrant else driver
