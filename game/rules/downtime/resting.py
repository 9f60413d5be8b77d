"""What downtime does for creatures."""

from dataclasses import dataclass, replace

from game.rules import commands
from game.rules.downtime.camp import Camp, Step, as_state
from game.rules.game_master.effects import plan_rest
from game.rules.powers.vocabulary import Rest
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Resolution
from game.rules.rolls.dice import Cup

REST_HOURS = {Rest.SHORT: 1, Rest.LONG: 8}


@dataclass(frozen=True, slots=True)
class TakeRest(Step):
    """The same rest as in a game, which whoever is down begins with 1 HP. The dead and captured have none."""

    rest: Rest
    creatures: tuple[str, ...]

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        resting = [camp.creature(name) for name in self.creatures if camp.is_present(name)]
        if not resting:
            raise Refusal(Reason.NOBODY_TO_REST)
        awake = {each.name: replace(each, hp=max(1, each.hp)) for each in resting}
        night = Resolution(replace(as_state(camp), creatures=awake), Cup(0))
        plan_rest(night.state, commands.GmRest(self.rest)).resolve(night)
        return replace(camp, crew=camp.crew | night.state.creatures, hours=camp.hours + REST_HOURS[self.rest])


@dataclass(frozen=True, slots=True)
class Heal(Step):
    """Hit points that the table has rolled for, as with hit dice or a potion."""

    creature: str
    hp: int

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        patient = camp.creature(self.creature)
        if not camp.is_present(patient.name):
            raise Refusal(Reason.LOST, name=patient.name)
        if patient.hp == patient.max_hp:
            raise Refusal(Reason.UNDAMAGED, machine=patient.name)
        healed = replace(patient, hp=min(patient.max_hp, patient.hp + self.hp))
        return replace(camp, crew=camp.crew | {patient.name: healed})


@dataclass(frozen=True, slots=True)
class Recover(Step):
    """The game master's word that a captured unit is free, or that a dead creature lives, with 1 HP."""

    unit: str

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        if camp.is_present(self.unit):
            raise Refusal(Reason.NOT_LOST, name=self.unit)
        if self.unit in camp.captured:
            return replace(camp, captured=camp.captured - {self.unit})
        raised = replace(camp.crew[self.unit], hp=1, conditions=frozenset())
        return replace(camp, crew=camp.crew | {self.unit: raised})
