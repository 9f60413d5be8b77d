"""The dialogs that change one party. Each change is made to its file at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.client.context import Context
from game.client.pages import parts
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.pages.name_dialog import NameDialog
from game.client.pages.stock import choose_creature, machine_shelves
from game.files.content.catalogue import Build
from game.files.content.ready_creatures import ReadyCreature
from game.files.errors import FileError, quoted, within
from game.files.saving.parties import checked_name, read_party, write_party
from game.files.schema.spelling import folded, numbered
from game.palette import ACCENT, MUTED
from game.rules.downtime import Camp, Recover, membership
from game.rules.refusal import Refusal
from game.rules.rolls.dice import Cup
from game.rules.space.grid import Facing
from game.rules.units.designs import LOOSE_PLACES, PASSENGER, Design
from game.rules.units.unit import Creature, Machine, Unit
from game.words import downtime as words
from game.words import terms
from game.words.refusals import explain


class Changes:
    def __init__(self, app: Context, party: Camp, changed: Callable[[], object]) -> None:
        self._app, self._party, self._changed = app, party, changed

    def add_character(self) -> None:
        self._offer_creatures("Add which character?", lambda ready: self._add(ready.creature()))

    def add_machine(self) -> None:
        catalogue = self._app.catalogue

        def option(id: str, plan: Design | Build) -> ChooserRow:
            design = catalogue.built(plan) if isinstance(plan, Build) else plan
            machine = Machine(plan.name, design, (0, 0), Facing.E, design.hp, fuel=design.tank)
            looks = parts.machine_art(machine), plan.name, parts.build_note(design)
            return ChooserRow(id, *looks, partial(self._add, machine))

        shelves = machine_shelves(catalogue)
        groups = {title: [option(*each) for each in shelf.items()] for title, shelf in shelves.items()}
        self._app.open(Chooser(self._app, "Add which machine?", groups, "Build rigs in the garage."))

    def rename(self, old: str) -> None:
        def change(typed: str, party: Camp) -> Camp:
            if folded(typed) in {folded(name) for name in party.units if name != old}:
                raise FileError(f"the party already has a member named {quoted(typed)}")
            return (
                party if checked_name(typed) == old else membership.renamed(party, old, checked_name(typed))
            )

        self._app.open(
            NameDialog(self._app, f"Rename {old}", old, lambda typed: self._write(partial(change, typed)))
        )

    def seat(self, member: Creature) -> None:
        name, party = member.name, self._party
        walk = partial(self._make, lambda now: membership.moved(now, name, None))
        on_foot = ChooserRow(
            "foot", parts.glyph("walk", MUTED), "On foot", "Beside the rest", walk, not member.aboard
        )
        groups = {"Not aboard": [on_foot]}
        for machine in party.machines.values():
            places = [station.id for station in machine.design.stations]
            places += [PASSENGER] if PASSENGER in LOOSE_PLACES[machine.design.kind] else []
            groups[f"Aboard {machine.name}"] = [self._seat_option(member, machine, place) for place in places]
        self._app.open(Chooser(self._app, f"Where does {name} sit?", groups))

    def restat(self, name: str) -> None:
        def take(ready: ReadyCreature) -> None:
            self._make(lambda party: membership.restatted(party, name, ready.stats))

        self._offer_creatures(f"Give {name} whose numbers?", take)

    def recover(self, name: str) -> None:
        self._make(lambda party: Recover(name).take(party, Cup(0)).after)

    def remove(self, name: str) -> None:
        text = " ".join(words.departures(self._party, membership.dismissed(self._party, name), ()))
        remove = partial(self._make, lambda party: membership.dismissed(party, name))
        self._app.ask(f"Remove {name}?", text, "Remove", remove)

    def _seat_option(self, member: Creature, machine: Machine, place: str) -> ChooserRow:
        def move(party: Camp) -> Camp:
            return membership.moved(party, member.name, machine.name, place)

        id, looks = (
            f"{machine.name}:{place}",
            (parts.machine_art(machine), terms.place_name(machine.design, place)),
        )
        try:
            after = move(self._party)
        except Refusal as refusal:
            return ChooserRow(id, *looks, explain(refusal), None)
        before = self._party.crew
        holders = [
            name for name, each in before.items() if (each.aboard, each.place) == (machine.name, place)
        ]
        notes = [", ".join(holders) or "Free"]
        if any(
            after.crew[name].place != place or after.crew[name].aboard != machine.name for name in holders
        ):
            notes.append("they change places")
        notes += [
            f"{name} gains land vehicles" for name in before if after.crew[name].stats != before[name].stats
        ]
        return ChooserRow(id, *looks, " · ".join(notes), partial(self._make, move), member.name in holders)

    def _offer_creatures(self, title: str, take: Callable[[ReadyCreature], object]) -> None:
        choose_creature(self._app, title, ACCENT, take, hint="Make or import characters in the garage.")

    def _add(self, unit: Unit) -> None:
        def change(party: Camp) -> Camp:
            name = numbered(unit.name, set(map(folded, party.units)))
            return membership.joined(party, replace(unit, name=name))

        self._make(change)

    def _make(self, change: Callable[[Camp], Camp]) -> None:
        with self._app.reporting("The party was not changed"):
            self._write(change)

    def _write(self, change: Callable[[Camp], Camp]) -> None:
        # It is read again, so that what another window has saved meanwhile stands.
        with within():
            kept = write_party(change(read_party(self._party.name)))
        self._changed()
        self._app.after_saving(kept)
