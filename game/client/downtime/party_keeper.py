"""What a downtime takes from the user's party, and what it puts back."""

from functools import partial

from game.client.context import Context
from game.client.downtime.camp_work import CampWork
from game.client.pages.page import rescued_name
from game.client.ui.widgets import Action
from game.files.errors import FileError
from game.files.saving.parties import party_for_downtime, saved_parties, write_party
from game.files.schema.spelling import as_id
from game.rules.downtime import FLEET, Camp, Overdrawn, Stay, TakeRest, next_chore
from game.rules.downtime.ledger import RigMark
from game.rules.powers.vocabulary import Rest
from game.rules.state import State
from game.rules.units.designs import Component
from game.rules.units.players import Player
from game.words import downtime as words
from game.words.text import listed


class PartyKeeper:
    """Nothing is written until the user saves. With no state, the camp is the party itself."""

    def __init__(self, app: Context, state: State | None, seed: int | None, name: str) -> None:
        self._app, self.problem = app, ""
        self._read = partial(party_for_downtime, name, state, seed)
        try:
            party = self._read()
        except FileError as error:
            party, self.problem = Camp(name=name), f"Your party cannot be read. {error}"
        self._stay = Stay(party, app.catalogue.frames, state, seed)
        self.work = CampWork(self._stay.opening, app.catalogue)
        self.arrivals = list(words.arrivals(self._stay, party))
        self.kept = set(self._stay.members(party)) or _first_humans(state)
        self._saved = None if state or self.problem else self._progress
        self._opened = self._progress

    @property
    def unsaved(self) -> str | None:
        is_safe = self._progress == (self._saved or self._opened)
        return None if is_safe else "This downtime is not saved to your party."

    @property
    def is_saved(self) -> bool:
        return self._progress == self._saved

    def stay_overnight(self) -> None:
        work = self.work
        rest = TakeRest(Rest.LONG, tuple(name for name in work.camp.crew if name in self.kept))
        if not rest.refusal(work.camp):
            work.take(rest)
        while chore := next_chore(work.camp, self.kept):
            work.take(chore)

    def save(self, then: Action | None = None) -> None:
        stay, camp = self._stay, self.work.camp
        try:
            party = self._read()
            needed = stay.must_keep(party, camp, self.kept)
            kept = self.kept.union(needed)
            after = stay.settled(party, camp, kept, dropped=stay.stabled.keys() - kept)
        except FileError as error:
            self._app.tell("Your party cannot be read", f"{error}\nMend or move that file, and save again.")
            return
        except Overdrawn as error:
            self._app.tell("Not saved", words.overdrawn(error))
            return
        changes = [
            f"This keeps {name}, since you have given it {words.part_names(given)}."
            for name in needed
            if (given := stay.given(camp, name))
        ]
        changes += words.departures(party, after, stay.replaced(party, kept & camp.units.keys()))
        write = partial(self._write, after, kept, stay.freed(party, camp, kept), then)
        if changes:
            self._app.ask("Change your party?", "\n".join(changes), "Save", write)
        else:
            write()

    def rescue(self) -> str | None:
        """Nobody can be asked what to replace, so the party loses no machine, and gains copies."""
        if not self.unsaved:
            return None
        party, camp = self._read(), self.work.camp
        copies: dict[str, str] = {}
        for name, machine in camp.machines.items():
            is_wanted = name in self.kept or self.work.has_changed(machine)
            if is_wanted and machine != self._stay.stabled.get(name):
                copies[name] = rescued_name(name, set(map(as_id, [*party.machines, *copies.values()])))
        write_party(self._stay.with_copies(party, camp, copies))
        return f"Your downtime is kept in your party{f' as {listed([*copies.values()])}' if copies else ''}."

    @property
    def _progress(self) -> object:
        camp = self.work.camp
        return camp.machines, camp.crew, camp.captured, camp.parts, camp.sold_out, frozenset(self.kept)

    def _write(self, party: Camp, kept: set[str], freed: tuple[Component, ...], then: Action | None) -> None:
        try:
            replaced = write_party(party)
        except FileError as error:
            self._app.tell("Not saved", str(error))
            return
        self.kept.update(kept)
        self.work.receive(freed)
        self._stay.note_saved(self.work.camp, kept)
        self._saved, self.problem = self._progress, ""
        self._app.after_saving(replaced, then)


def likely_party(state: State | None) -> str:
    """The one that was put into a game, or else one whose machine is in it, or else the fleet."""
    if state is None:
        return FLEET
    if state.party_side and state.party_side.party:
        return state.party_side.party
    rigs = set(map(RigMark.of, state.machines.values()))
    owners = (
        each for each in saved_parties()[0] if rigs.intersection(map(RigMark.of, each.machines.values()))
    )
    return next((each.name for each in owners), FLEET)


def _first_humans(state: State | None) -> set[str]:
    """A guess at what to keep when none came from the party: those of the first human side."""
    if state is None:
        return set()
    side = next((side.name for side in state.sides if side.player is Player.HUMAN), None)
    return {unit.name for unit in state.units if unit.side == side}
