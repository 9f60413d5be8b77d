"""What a downtime takes from the user's fleet, and what it puts back."""

from functools import partial

from game.client.context import Context
from game.client.downtime.camp_work import CampWork
from game.client.pages.page import rescued_name
from game.client.ui.widgets import Action
from game.files.errors import FileError
from game.files.saving.fleet import read_fleet, write_fleet
from game.files.schema.spelling import as_id
from game.rules.downtime import Camp, Overdrawn, Stay
from game.rules.state import State
from game.rules.units.designs import Component
from game.rules.units.players import Player
from game.words import downtime as words
from game.words.text import listed


class FleetKeeper:
    """Nothing is written until the user saves. With no state, the camp is the fleet itself."""

    def __init__(self, app: Context, state: State | None, seed: int | None) -> None:
        self._app, self.problem = app, ""
        try:
            fleet = read_fleet()
        except FileError as error:
            fleet, self.problem = Camp(), f"Your fleet cannot be read. {error}"
        self._stay = Stay(fleet, app.catalogue.frames, state, seed)
        self.work = CampWork(self._stay.opening, app.catalogue)
        self.arrivals = list(words.arrivals(self._stay, fleet))
        own = {name for name in self._stay.arrivals if self._stay.is_own(fleet, name)}
        self.kept = own or _human_machines(state)
        self._saved = None if state or self.problem else self._progress
        self._opened = self._progress

    @property
    def unsaved(self) -> str | None:
        is_safe = self._progress == (self._saved or self._opened)
        return None if is_safe else "This downtime is not saved to your fleet."

    @property
    def is_saved(self) -> bool:
        return self._progress == self._saved

    def save(self, then: Action | None = None) -> None:
        stay, camp = self._stay, self.work.camp
        try:
            fleet = read_fleet()
            needed = stay.must_keep(fleet, camp, self.kept)
            kept = self.kept.union(needed)
            after = stay.settled(fleet, camp, kept, dropped=stay.stabled.keys() - kept)
        except FileError as error:
            self._app.tell("Your fleet cannot be read", f"{error}\nMend or move that file, and save again.")
            return
        except Overdrawn as error:
            self._app.tell("Not saved", words.overdrawn(error))
            return
        changes = [
            f"This keeps {name}, since you have given it {words.part_names(given)}."
            for name in needed
            if (given := stay.given(camp, name))
        ]
        changes += words.departures(fleet, after, (kept & camp.machines.keys()) - stay.stabled.keys())
        write = partial(self._write, after, kept, stay.freed(fleet, camp, kept), then)
        if changes:
            self._app.ask("Change your fleet?", "\n".join(changes), "Save", write)
        else:
            write()

    def rescue(self) -> str | None:
        """Nobody can be asked what to replace, so the fleet loses no machine, and gains copies."""
        if not self.unsaved:
            return None
        fleet, camp = read_fleet(), self.work.camp
        copies: dict[str, str] = {}
        for name, machine in camp.machines.items():
            is_wanted = name in self.kept or self.work.has_changed(machine)
            if is_wanted and machine != self._stay.stabled.get(name):
                copies[name] = rescued_name(name, set(map(as_id, [*fleet.machines, *copies.values()])))
        write_fleet(self._stay.with_copies(fleet, camp, copies))
        return f"Your downtime is kept in your fleet{f' as {listed([*copies.values()])}' if copies else ''}."

    @property
    def _progress(self) -> object:
        camp = self.work.camp
        return camp.machines, camp.parts, camp.sold_out, frozenset(self.kept)

    def _write(self, fleet: Camp, kept: set[str], freed: tuple[Component, ...], then: Action | None) -> None:
        try:
            replaced = write_fleet(fleet)
        except FileError as error:
            self._app.tell("Not saved", str(error))
            return
        self.kept.update(kept)
        self.work.receive(freed)
        self._stay.note_saved(self.work.camp, kept)
        self._saved, self.problem = self._progress, ""
        self._app.after_saving(replaced, then)


def _human_machines(state: State | None) -> set[str]:
    """A guess at what to keep when none came from the fleet: those of the first human side."""
    if state is None:
        return set()
    side = next((side.name for side in state.sides if side.player is Player.HUMAN), None)
    return {name for name, machine in state.machines.items() if machine.side == side}
