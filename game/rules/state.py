"""Everything about a game at one instant."""

from dataclasses import dataclass, field
from enum import StrEnum

from game.rules.commands import GmCommand
from game.rules.driving.helm import Spent
from game.rules.house_rules import USUAL_RULES, HouseRules
from game.rules.powers.vocabulary import Hazard, Timing
from game.rules.refusal import Reason, Refusal
from game.rules.space.board import Board
from game.rules.space.grid import Box, Facing, Square, distance
from game.rules.turns.sides import Side
from game.rules.units.designs import CLINGING, PASSENGER
from game.rules.units.players import Player, Strength, Style
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine, Unit
from game.rules.values import frozen, replace

DRAW = "draw"
"""Stands for the winner in reports of a game that had none, so no side may have this name."""


class Ending(StrEnum):
    REACH = "reach"
    DISABLE = "disable"
    LEAD = "lead"
    SURVIVE = "survive"
    ALL_DOWN = "all-down"
    ROUND_LIMIT = "round-limit"
    TIE = "tie"
    RULING = "ruling"


@frozen
class Result:
    winner: str | None
    """None is a draw."""
    ending: Ending


class Halt(StrEnum):
    """Why a machine drives no further in this helm turn."""

    WOBBLE = "wobble"
    SKID = "skid"
    COLLISION = "collision"
    STALL = "stall"


@frozen
class Turn:
    """The turn in progress."""

    creature: str | None = None
    spent: Spent = Spent()
    walked: int = 0
    odd_diagonal: bool = False
    attacks_left: int = 0
    changed_place: bool = False

    machine: str | None = None
    """The machine whose helm turn this is."""
    halt: Halt | None = None
    half_speed: bool = False
    travelled: int = 0
    rammed: frozenset[str] = frozenset()

    attacks_made: tuple[str, ...] = ()
    """Of the Multiattack in progress."""
    spare_actions: int = 0
    """These pay for nothing at the helm."""
    dashes: int = 0
    """Those that the turn's own action did not pay for."""
    disengaged: bool = False
    spells: tuple[tuple[Timing, int], ...] = ()
    """The cost and the level of each that was cast."""
    extras_dealt: tuple[tuple[str, str], ...] = ()
    """Each creature and effect whose damage comes once a turn, and has come."""
    hazards_met: frozenset[tuple[str, int]] = frozenset()
    """Each unit and patch for which the check or the save has been made."""

    @property
    def is_wobbling(self) -> bool:
        """Whether an earlier mishap is taking this helm turn, or its movement segment."""
        return self.halt is Halt.WOBBLE or self.spent.wobbling


@frozen
class Tether:
    """A Grapple Rig's line, from a rig's station to a unit or to a grid corner on a wall."""

    rig: str
    station: str
    length: int
    target: str | None = None
    anchor: Square | None = None


@frozen
class Trigger:
    """The game master's moves, which wait to be made once. With no `zone` they come as its round starts."""

    name: str
    rulings: tuple[GmCommand, ...]
    round: int = 1
    """With a zone, the first in which it can go off."""
    zone: str | None = None
    side: str | None = None
    """Whose units it waits for in the zone. None is anybody's."""


@frozen
class Endless:
    """A road that runs on from an edge of the board. Its places are as a `Bearing` on that edge sees them."""

    edge: Facing
    seed: int = 1
    hazard_gap: int = 26
    """Squares of road from one of the land's hazards to the next."""
    hazards: tuple[Hazard, ...] = ()
    """The kinds that may be found lying on it."""
    line: int | None = None
    """How far across the board it leaves. None until the game begins."""
    mouth: int = 0
    """The squares to each side of that line at which the map is open, until a leg is joined to it."""
    legs: int = 0
    """How many have been laid."""
    joints: tuple[int, ...] = ()
    """Where each that is still on the board starts."""


@dataclass(slots=True)
class State:
    """Only events change a state, and only a fresh copy: once a move is over, its state is final."""

    board: Board
    machines: dict[str, Machine]
    creatures: dict[str, Creature]
    sides: tuple[Side, ...] = ()
    rules: HouseRules = USUAL_RULES
    round_limit: int | None = None
    name: str = ""
    order: tuple[str, ...] = ()
    round: int = 0
    turn: Turn = field(default_factory=Turn)
    tethers: tuple[Tether, ...] = ()
    result: Result | None = None
    queue: tuple[str, ...] | None = None
    """Who has yet to act in this round, once the game master has upset its order."""
    real_dice: frozenset[str] = frozenset()
    """The sides that roll their own dice. The empty name stands for units with no side."""
    is_between_rounds: bool = False
    """The result came at a round's end, so the next round has not begun."""
    triggers: tuple[Trigger, ...] = ()
    """Those that have yet to go off."""
    endless: Endless | None = None
    left_behind: tuple[Unit, ...] = ()
    """Each as it was when its ground was dropped."""

    def copy(self) -> "State":
        """One that can be changed without touching this. The frozen units and the board are shared."""
        return State(
            self.board,
            self.machines.copy(),
            self.creatures.copy(),
            self.sides,
            self.rules,
            self.round_limit,
            self.name,
            self.order,
            self.round,
            self.turn,
            self.tethers,
            self.result,
            self.queue,
            self.real_dice,
            self.is_between_rounds,
            self.triggers,
            self.endless,
            self.left_behind,
        )

    @property
    def actor(self) -> Creature | None:
        """The creature whose turn it is."""
        name = self.turn.creature
        return self.creatures[name] if name else None

    @property
    def to_come(self) -> tuple[str, ...]:
        """The creatures whose turns are still to come in this round, the downed included."""
        if self.queue is not None:
            return self.queue
        return self.order[self.order.index(self.turn.creature) + 1 :] if self.turn.creature else ()

    @property
    def side_names(self) -> list[str]:
        """The sides that the scenario lists, and any other that a unit is on."""
        named = [side.name for side in self.sides] + [unit.side for unit in self.units if unit.side]
        return list(dict.fromkeys(named))

    @property
    def party_side(self) -> Side | None:
        return next((side for side in self.sides if side.party), None)

    @property
    def units(self) -> list[Unit]:
        return [*self.machines.values(), *self.creatures.values()]

    def with_those_left_behind(self) -> "State":
        """For counting the cost of a game. Their squares mean nothing on this board."""
        whole = self.copy()
        for unit in self.left_behind:
            if isinstance(unit, Machine):
                whole.machines.setdefault(unit.name, unit)
            else:
                whole.creatures.setdefault(unit.name, unit)
        return whole

    def find(self, name: str) -> Unit | None:
        """By its exact name."""
        return self.creatures.get(name) or self.machines.get(name)

    def unit(self, name: str) -> Unit:
        """By its exact name. Raises `Refusal` if there is none."""
        unit = self.creatures.get(name) or self.machines.get(name)
        if unit is None:
            raise Refusal(Reason.NO_SUCH_UNIT, name=name)
        return unit

    def machine(self, name: str) -> Machine:
        """Raises `Refusal` if no machine has that name."""
        unit = self.unit(name)
        if not isinstance(unit, Machine):
            raise Refusal(Reason.NOT_A_MACHINE, name=name)
        return unit

    def creature(self, name: str) -> Creature:
        """Raises `Refusal` if no creature has that name."""
        unit = self.unit(name)
        if not isinstance(unit, Creature):
            raise Refusal(Reason.NOT_A_CREATURE, name=name)
        return unit

    def side(self, name: str | None) -> Side | None:
        """None unless the scenario lists it."""
        for side in self.sides:
            if side.name == name:
                return side
        return None

    def zone_of(self, machine: Machine) -> Box | None:
        """The zone that a machine's side wins by reaching with it, if it has one."""
        side = self.side(machine.side)
        return self.board.zones[side.goal.reach] if side and side.goal.reach else None

    def style_of(self, creature: Creature) -> Style | None:
        """How the computer plays a creature. None if a person does."""
        holder = creature if creature.player else self.side(creature.side)
        return holder.style if holder and holder.player is Player.COMPUTER else None

    def strength_of(self, creature: Creature) -> Strength:
        """How well the computer plays a creature, when it does."""
        side = self.side(creature.side)
        return side.strength if side else Strength.NORMAL

    def has_real_dice(self, unit: Unit) -> bool:
        return (unit.side or "") in self.real_dice

    def unit_at(self, square: Square) -> Unit | None:
        """What stands on a square. The standing hide the downed."""
        here = (unit for unit in self.units if unit.at is not None and unit.box.holds(square))
        return max(here, key=lambda unit: (isinstance(unit, Machine), unit.hp > 0), default=None)

    def ride(self, unit: Unit) -> Machine | None:
        """The machine that a unit is aboard."""
        return self.machines[unit.aboard] if unit.aboard else None

    def body(self, unit: Unit) -> Unit:
        """What stands on the board for a unit: its machine if it rides, and otherwise itself."""
        return self.machines[unit.aboard] if unit.aboard else unit

    def is_hidden(self, unit: Unit) -> bool:
        return unit.hidden or self.body(unit).hidden

    def riders(self, unit: Unit) -> list[Creature]:
        """Everyone aboard, the downed included. A creature has none."""
        return [creature for creature in self.creatures.values() if creature.aboard == unit.name]

    def helmsman(self, machine: Machine) -> Creature | None:
        """Whoever is at the helm, even if down."""
        return next((rider for rider in self.riders(machine) if rider.is_at_helm), None)

    def is_running(self, machine: Machine) -> bool:
        """Whether it is upright, above 0 HP, and has a rider of its side who is fit to work it."""
        if machine.hp == 0 or machine.is_overturned:
            return False
        return any(
            rider.side == machine.side and rider.is_fit_to_work(machine) for rider in self.riders(machine)
        )

    def box(self, unit: Unit) -> Box:
        """A unit's footprint. A rider has its machine's."""
        return self.machines[unit.aboard].box if unit.aboard else unit.box

    def board_between(self, a: Unit, b: Unit) -> Board:
        """The board as it lies between two units, of which either may be aloft."""
        return self.board.from_the_air if a.is_aloft or b.is_aloft else self.board

    def distance(self, a: Unit, b: Unit) -> int:
        """In feet, between nearest squares. It is never under 5, even for riders of one machine."""
        return distance(self.box(a), self.box(b), self.rules.diagonals)

    def feet(self, a: Box, b: Box) -> int:
        """The distance between two boxes, by this game's rule for diagonals."""
        return distance(a, b, self.rules.diagonals)

    def blockers(self) -> list[tuple[Unit, Box]]:
        """Whatever takes up space, with its footprint. The downed block nothing."""
        found: list[tuple[Unit, Box]] = []
        for machine in self.machines.values():
            found.append((machine, machine.box))
        for creature in self.creatures.values():
            if creature.at and creature.hp:
                found.append((creature, creature.box))
        return found

    def is_overloaded(self, machine: Machine) -> bool:
        """Whether it is a rig with more passengers than slots, or one that the scenario overloads."""
        if not machine.is_rig:
            return False
        design, name = machine.design, machine.name
        passengers = [
            each for each in self.creatures.values() if each.place == PASSENGER and each.aboard == name
        ]
        if len(passengers) <= design.passenger_slots:
            return machine.overloaded
        # One that is down counts as crew while a crew slot is free.
        free_slots = design.crew_slots - (len(self.riders(machine)) - len(passengers))
        as_crew = min(free_slots, sum(rider.is_down for rider in passengers))
        return machine.overloaded or len(passengers) - as_crew > design.passenger_slots

    def loses_helm_turn(self, unit: Unit) -> bool:
        """Whether a wobble will keep it still for the whole of its next."""
        return Condition.WOBBLING in unit.conditions and self.rules.wobble_takes_the_turn

    def under(self, rules: HouseRules) -> "State":
        """With other house rules. A new wreck limit neither destroys a rig nor restores one."""
        state = self.copy()
        state.rules = rules
        for name, machine in self.machines.items():
            if machine.wreck_points and rules.wreck_limit != self.rules.wreck_limit:
                most = rules.wreck_limit
                points = most if machine.is_destroyed else min(machine.wreck_points, most - 1)
                state.machines[name] = replace(machine, wreck_points=points)
        return state

    def is_blind(self, unit: Unit) -> bool:
        """By the condition, or by the smoke of a Blown Console."""
        if Condition.BLINDED in unit.conditions:
            return True
        if isinstance(unit, Machine) or unit.aboard is None or unit.place == CLINGING:
            return False
        smoke = Condition.BLOWN_CONSOLE in self.machines[unit.aboard].conditions
        return smoke and Condition.BLINDED not in unit.defences.condition_immunities

    def conditions(self, unit: Unit) -> list[Condition]:
        """A unit's conditions, with those that follow from its numbers and its place."""
        if isinstance(unit, Creature):
            derived = {
                Condition.DOWN: unit.is_down,
                Condition.PRONE: unit.is_prone,
                Condition.DYING: unit.is_dying,
                Condition.BLINDED: self.is_blind(unit),
            }
        else:
            stations = unit.stations.values()
            derived = {
                Condition.WOBBLING: self.turn.machine == unit.name and self.turn.is_wobbling,
                Condition.BROKEN_DOWN: unit.hp == 0 and not unit.is_destroyed,
                Condition.OVERHEATED: any(station.cooling for station in stations),
                Condition.DAMAGED_WEAPON: any(station.damaged for station in stations),
                Condition.RUPTURED_ARMOR: unit.ruptures > 0,
            }
        return [each for each in Condition if each in unit.conditions or derived.get(each)]
