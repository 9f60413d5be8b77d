"""Stripping wrecks, sourcing components and fitting them."""

from dataclasses import dataclass, replace

from game.rules.downtime.camp import Camp, Step, require_rig, require_whole
from game.rules.events import Rule
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Resolution
from game.rules.rolls.checks import Check
from game.rules.rolls.dice import Roll
from game.rules.units.designs import Component, Design, Rarity
from game.rules.units.refits import rebuilt, with_design
from game.rules.units.stats import Condition, Proficiency
from game.rules.units.unit import Machine


def resources_check(rarity: Rarity, by: str, bonus: int) -> Check:
    return Check(Roll.CHECK, Rule.RESOURCES, by, bonus, rarity.resources_dc)


@dataclass(frozen=True, slots=True)
class Dismantle(Step):
    machine: str

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        rig = require_whole(require_rig(camp.machine(self.machine)))
        if rig.hp:
            raise Refusal(Reason.STILL_RUNNING, machine=rig.name)
        return camp.with_changes(rig, conditions=frozenset({Condition.DESTROYED}))


@dataclass(frozen=True, slots=True)
class Strip(Step):
    """A destroyed rig gives up every component, and nothing is left of it."""

    machine: str

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        wreck = require_rig(camp.machine(self.machine))
        if not wreck.is_destroyed:
            raise Refusal(Reason.NOT_A_WRECK, machine=wreck.name)
        others = {name: machine for name, machine in camp.machines.items() if machine is not wreck}
        return replace(camp, machines=others, parts=camp.parts + wreck.design.components)


@dataclass(frozen=True, slots=True)
class Source(Step):
    """A Machinist's Resources check. The subclass is not in the rulebooks, so the user gives the bonus."""

    part: Component
    by: str
    bonus: int = 0

    def check(self, camp: Camp) -> Check:
        """Raises `Refusal` if it cannot be tried."""
        if not camp.worker(self.by).is_proficient(Proficiency.MACHINIST):
            raise Refusal(Reason.NO_RESOURCES, creature=self.by)
        if self.part.id in camp.sold_out:
            raise Refusal(Reason.SOLD_OUT, component=self.part.name)
        return resources_check(self.part.rarity, self.by, self.bonus)

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        if play.passes(self.check(camp)):
            return replace(camp, parts=(*camp.parts, self.part))
        return replace(camp, sold_out=camp.sold_out | {self.part.id})


@dataclass(frozen=True, slots=True)
class MoveOn(Step):
    """Time passes or a new source is found, so failed Resources checks may be tried again."""

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        return replace(camp, sold_out=frozenset())


@dataclass(frozen=True, slots=True)
class Install(Step):
    machine: str
    part: Component
    frame: Design

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        rig = require_rig(camp.machine(self.machine))
        part, spares = _taken_from(camp.parts, self.part.id)
        if part is None:
            raise Refusal(Reason.NO_SUCH_PART, component=self.part.name)
        refitted = _refit(camp, rig, self.frame, rig.design.level, (*rig.design.components, part))
        return replace(refitted, parts=spares)


@dataclass(frozen=True, slots=True)
class Remove(Step):
    machine: str
    part: Component
    frame: Design

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        rig = require_rig(camp.machine(self.machine))
        part, left = _taken_from(rig.design.components, self.part.id)
        if part is None:
            raise Refusal(Reason.NOT_FITTED, machine=rig.name, component=self.part.name)
        return replace(_refit(camp, rig, self.frame, rig.design.level, left), parts=(*camp.parts, part))


@dataclass(frozen=True, slots=True)
class SetLevel(Step):
    """The rig's builder has gained a level, which may open a slot or allow a component."""

    machine: str
    level: int
    frame: Design

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        rig = require_rig(camp.machine(self.machine))
        return _refit(camp, rig, self.frame, self.level, rig.design.components)


def _refit(camp: Camp, rig: Machine, frame: Design, level: int, parts: tuple[Component, ...]) -> Camp:
    require_whole(rig)
    return camp.with_changes(with_design(rig, rebuilt(rig.design, frame, level, parts)))


def _taken_from(parts: tuple[Component, ...], id: str) -> tuple[Component | None, tuple[Component, ...]]:
    """One part with that id, if there is one, and the rest."""
    for number, part in enumerate(parts):
        if part.id == id:
            return part, parts[:number] + parts[number + 1 :]
    return None, parts
