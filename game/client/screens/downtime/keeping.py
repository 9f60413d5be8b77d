"""What a downtime takes from the user's fleet, and what it puts back."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from game.client.screens.downtime.shift import Shift
from game.client.screens.page import Page, rescued_name
from game.client.ui.widgets import Action
from game.files.errors import FileError
from game.files.fleet import camp_after, read_fleet, updated, write_fleet
from game.files.spelling import as_id
from game.rules.downtime import Camp
from game.rules.players import Player
from game.rules.state import State
from game.rules.units import Machine
from game.words import downtime as words
from game.words.text import listed


class Keeping:
    """Nothing is written until the user saves. With no state, the camp is the fleet itself."""

    def __init__(self, page: Page, state: State | None) -> None:
        self._page, self.problem = page, ""
        try:
            fleet = read_fleet()
        except FileError as error:
            fleet, self.problem = Camp(), f"Your fleet cannot be read. {error}"
        camp = camp_after(state, fleet) if state else fleet
        self.shift = Shift(camp, page.app.catalogue)
        self.kept = {name for name in camp.machines if state is None or name in _own_machines(state, fleet)}
        self._stabled: Mapping[str, Machine | None] = {} if state else fleet.machines
        """Those of these very machines that the fleet holds, as they were when it took them."""
        self._since = fleet
        """What this downtime started from, or last saved. Another copy of the game may save meanwhile."""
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
        try:
            fleet = read_fleet()
        except FileError as error:
            self._page.tell("Your fleet cannot be read", f"{error}\nMend or move that file, and save again.")
            return
        replaced = [name for name in fleet.machines if name in self.kept and name not in self._stabled]
        dropped = [name for name in fleet.machines if name in self._stabled and name not in self.kept]
        after = updated(fleet, self.shift.camp, self.kept, dropped, self._since)
        losses = [
            f"This replaces {name} in your fleet ({words.standing(fleet.machines[name])})."
            for name in replaced
        ]
        losses += [f"This takes {listed(dropped)} out of your fleet for good."] if dropped else []
        if losses:
            self._page.ask("Change your fleet?", "\n".join(losses), "Save", partial(self._write, after, then))
        else:
            self._write(after, then)

    def rescue(self) -> str | None:
        """Nobody can be asked what to replace, so the fleet only gains: copies, and any new parts."""
        if not self.unsaved:
            return None
        fleet, camp = read_fleet(), self.shift.camp
        machines = dict(fleet.machines)
        for name, machine in camp.machines.items():
            is_wanted = name in self.kept or self.shift.has_changed(machine)
            if is_wanted and machine != self._stabled.get(name):
                copy = rescued_name(name, set(map(as_id, machines)))
                machines[copy] = replace(machine, name=copy)
        spares = Counter(fleet.parts) | Counter(camp.parts)
        write_fleet(replace(fleet, machines=machines, parts=tuple(spares.elements())))
        copies = [name for name in machines if name not in fleet.machines]
        return f"Your downtime is kept in your fleet{f' as {listed(copies)}' if copies else ''}."

    @property
    def _progress(self) -> object:
        camp = self.shift.camp
        return camp.machines, camp.parts, camp.sold_out, frozenset(self.kept)

    def _write(self, fleet: Camp, then: Action | None) -> None:
        try:
            kept = write_fleet(fleet)
        except FileError as error:
            self._page.tell("Not saved", str(error))
            return
        self._saved, self.problem = self._progress, ""
        camp = self.shift.camp
        self._stabled = {name: camp.machines.get(name) for name in self.kept}
        self._since = replace(camp, machines={n: each for n, each in camp.machines.items() if n in self.kept})
        self._page.after_saving(kept, then)


def _own_machines(state: State, fleet: Camp) -> list[str]:
    """A guess at what to keep: those that came from the fleet, or else the first human side's."""
    side = next((side.name for side in state.sides if side.player is Player.HUMAN), None)
    known = [name for name in state.machines if name in fleet.machines]
    return known or [name for name, machine in state.machines.items() if machine.side == side]
