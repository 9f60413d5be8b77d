"""One sitting of downtime: the camp, the work done in it, and who does the next job."""

from dataclasses import replace

from game.files.content.catalogue import Catalogue
from game.files.notation.downtime_steps import hired
from game.rules.downtime import Camp, Step, Work
from game.rules.rolls.dice import Cup
from game.rules.units.designs import Component
from game.rules.units.stats import TOOLS, Proficiency
from game.rules.units.unit import Creature, Machine
from game.seeds import fresh_seed


class CampWork:
    def __init__(self, camp: Camp, catalogue: Catalogue) -> None:
        self.crew = camp.crew
        """Those who came with the machines. The rest of the camp is for hire."""
        self._start = hired(camp, catalogue)
        self.seed = fresh_seed()
        self.done: list[Work] = []
        self.chosen: str | None = None
        """The worker whom the user has picked."""
        self._positions = [0]

    @property
    def camp(self) -> Camp:
        return self.done[-1].after if self.done else self._start

    def worker(self, machine: Machine | None) -> Creature:
        """The one picked, or else the handiest of the machine's own side, or else the handiest for hire."""
        crew = self.camp.workers
        own = [
            each for name, each in crew.items() if name in self.crew and machine and each.side == machine.side
        ]
        return crew[self.chosen] if self.chosen in crew else max(own or crew.values(), key=handiness)

    def handiest(self) -> Creature:
        """Of all, whether in the game or for hire."""
        return max(self.camp.workers.values(), key=handiness)

    def has_changed(self, machine: Machine) -> bool:
        return machine != self._start.machines[machine.name]

    def take(self, step: Step) -> None:
        cup = Cup(self.seed, self._positions[-1])
        self.done.append(step.take(self.camp, cup))
        self._positions.append(cup.position)

    def receive(self, spares: tuple[Component, ...]) -> None:
        """As if they had been there all along, so that no undo loses them."""

        def richer(camp: Camp) -> Camp:
            return replace(camp, parts=camp.parts + spares)

        self._start = richer(self._start)
        self.done = [
            replace(work, before=richer(work.before), after=richer(work.after)) for work in self.done
        ]

    def undo(self) -> None:
        """Take back the last step, and its dice with it."""
        if self.done:
            self.done.pop()
            self._positions.pop()


def handiness(creature: Creature) -> tuple[bool, int]:
    return creature.is_proficient(Proficiency.MACHINIST), len(TOOLS & creature.stats.carries)
