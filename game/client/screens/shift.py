"""One sitting of downtime: the camp, the work done in it, and who does the next job."""

import random
from collections.abc import Iterable

from game.files.catalogue import ReadyCreature
from game.rules.dice import Cup
from game.rules.downtime import Camp, Step, Work
from game.rules.stats import TOOLS, Proficiency
from game.rules.units import Creature, Machine


class Shift:
    def __init__(self, camp: Camp, hirelings: Iterable[ReadyCreature]) -> None:
        self.start = camp
        self.seed = random.SystemRandom().randrange(1_000_000)
        self.done: list[Work] = []
        self.hirelings = {each.name: Creature(each.name, each.stats, each.stats.hp) for each in hirelings}
        self.chosen: str | None = None
        """The worker whom the user has picked."""
        self._positions = [0]

    @property
    def camp(self) -> Camp:
        """The camp as it stands, with the hirelings on call."""
        camp = self.done[-1].after if self.done else self.start
        for hireling in self.hirelings.values():
            camp = camp.hiring(hireling)
        return camp

    def worker(self, machine: Machine | None) -> Creature:
        """The one picked, or else the handiest of the machine's own side, or else the handiest for hire."""
        crew = self.camp.crew
        own = [crew[name] for name, each in self.start.crew.items() if machine and each.side == machine.side]
        return crew[self.chosen] if self.chosen else max(own or crew.values(), key=handiness)

    def take(self, step: Step) -> None:
        cup = Cup(self.seed, self._positions[-1])
        self.done.append(step.take(self.camp, cup))
        self._positions.append(cup.position)

    def undo(self) -> None:
        """Take back the last step, and its dice with it."""
        if self.done:
            self.done.pop()
            self._positions.pop()


def handiness(creature: Creature) -> tuple[bool, int]:
    return creature.is_proficient(Proficiency.MACHINIST), len(TOOLS & creature.stats.carries)
