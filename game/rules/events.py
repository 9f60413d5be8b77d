"""What happened. Events are facts: applying one runs no rule, so a save replays as it was played."""

import dataclasses
from enum import IntEnum, StrEnum
from typing import Any

from game.rules.commands import GmCommand
from game.rules.driving.helm import Resource, TurnKind, Use
from game.rules.powers.vocabulary import ActiveEffect, Lapse, Patch, Provocation, Readied
from game.rules.road.reframing import reframe
from game.rules.rolls.dice import Boost, Dice, Edge, Favour, Reaction, Roll
from game.rules.space.board import Board, Door
from game.rules.space.grid import Box, Facing, Point, Square
from game.rules.space.terrain import Terrain
from game.rules.state import Endless, Result, State, Tether, Trigger, Turn
from game.rules.turns.sides import Goal, Side
from game.rules.units.designs import PASSENGER
from game.rules.units.players import Player, Strength, Style
from game.rules.units.stats import Ability, Condition, Cover, DamageType
from game.rules.units.unit import Band, Creature, Machine, StationState
from game.rules.values import frozen, replace, replacer


class Rule(StrEnum):
    """The rule behind a roll, a hurt or a shove."""

    INITIATIVE = "initiative"
    ROLL_OFF = "roll-off"
    FAST_TURN = "fast-turn"
    DRIFT_TURN = "drift-turn"
    MISHAP_THRESHOLD = "mishap-threshold"
    SKID = "skid"
    ROLLOVER = "rollover"
    BREAKDOWN = "breakdown"
    RAM = "ram"
    RAM_PLATE = "ram-plate"
    COLLISION = "collision"
    SPIKES = "spikes"
    SLAM = "slam"
    ATTACK = "attack"
    CRITICAL_HIT = "critical-hit"
    AREA = "area"
    OVERHEAT = "overheat"
    MALFUNCTION = "malfunction"
    DAMAGED_WEAPON = "damaged-weapon"
    ROLLED = "rolled"
    ENGINE_TROUBLE = "engine-trouble"
    HANDLING = "handling"
    FIX = "fix"
    REPAIR = "repair"
    RESOURCES = "resources"
    JUMP = "jump"
    HATCH = "hatch"
    DESTRUCTION = "destruction"
    TETHER = "tether"
    PULL = "pull"
    SALVAGE_ARM = "salvage-arm"
    BREAK_LOOSE = "break-loose"
    GAME_MASTER = "game-master"
    POWER = "power"
    EFFECT = "effect"
    CONCENTRATION = "concentration"
    RECHARGE = "recharge"
    DEATH = "death"
    STABILISE = "stabilise"
    SHOVE = "shove"
    GRAPPLE = "grapple"
    ESCAPE = "escape"
    PUSH = "push"
    TELEPORT = "teleport"
    FALL = "fall"
    HAZARD = "hazard"
    COLLAPSE = "collapse"


class Mishap(IntEnum):
    NONE = 0
    WOBBLE = 1
    SKID = 2
    ROLLOVER = 3


class Factor(StrEnum):
    """Something that gives an attack advantage or disadvantage."""

    LONG_RANGE = "long-range"
    ENEMY_ADJACENT = "enemy-adjacent"
    TOO_CLOSE = "too-close"
    OVERTURNED = "overturned"
    ATTACKER_PRONE = "attacker-prone"
    ATTACKER_BLINDED = "attacker-blinded"
    ATTACKER_SHAKEN = "attacker-shaken"
    ATTACKER_RESTRAINED = "attacker-restrained"
    ATTACKER_INVISIBLE = "attacker-invisible"
    TARGET_DODGING = "target-dodging"
    TARGET_PRONE_AFAR = "target-prone-afar"
    TARGET_PRONE = "target-prone"
    TARGET_BLINDED = "target-blinded"
    TARGET_HELPLESS = "target-helpless"
    TARGET_RESTRAINED = "target-restrained"
    TARGET_INVISIBLE = "target-invisible"

    @property
    def helps(self) -> bool:
        return self in (
            Factor.TARGET_PRONE,
            Factor.TARGET_BLINDED,
            Factor.TARGET_HELPLESS,
            Factor.TARGET_RESTRAINED,
            Factor.ATTACKER_INVISIBLE,
        )


class Shelter(StrEnum):
    PLACE = "place"
    HULL = "hull"
    WALL = "wall"
    LOW_OBSTACLE = "low-obstacle"
    UNIT = "unit"
    HAZARD = "hazard"


@frozen
class Covering:
    """Cover, and where it comes from."""

    cover: Cover = Cover.NONE
    shelter: Shelter | None = None
    name: str = ""
    """The unit in the way, or the machine that a rider's place is on."""


class Event:
    __slots__ = ()

    def apply(self, state: State) -> None:
        """Write this fact into a state. Some events only tell, and write nothing."""


def _update(state: State, name: str, **changes: Any) -> None:
    if name in state.machines:
        state.machines[name] = replacer(Machine)(state.machines[name], **changes)
    else:
        state.creatures[name] = replacer(Creature)(state.creatures[name], **changes)


def put(state: State, unit: Machine | Creature) -> None:
    if isinstance(unit, Machine):
        state.machines[unit.name] = unit
    else:
        state.creatures[unit.name] = unit


def with_unit_at(state: State, name: str, at: Square) -> State:
    """A copy in which a machine, or a creature on foot, is somewhere else."""
    state = state.copy()
    Placed(name, at, Rule.GAME_MASTER).apply(state)
    return state


def _drop(state: State, name: str) -> None:
    del (state.machines if name in state.machines else state.creatures)[name]


@frozen
class Rolled(Event):
    roll: Roll
    rule: Rule
    by: str
    dice: Dice
    faces: tuple[int, ...]
    """Each die, both of them with an edge. Empty if the table gave the sum."""
    natural: int
    dc: int | None = None
    edge: Edge | None = None
    passed: bool | None = None
    typed: bool = False
    """Whether real dice had a part in it."""
    boosts: tuple[Boost, ...] = ()
    """The bonus of `dice` includes them."""
    name: str = ""
    """Of the power or the effect that it is for."""
    ability: Ability | None = None

    @property
    def total(self) -> int:
        return self.natural + self.dice.bonus


@frozen
class FailedOutright(Event):
    """A check or save that fails with no roll."""

    roll: Roll
    rule: Rule
    by: str


@frozen
class OrderSet(Event):
    initiatives: tuple[tuple[str, int], ...]

    def apply(self, state: State) -> None:
        state.order = tuple(name for name, _ in self.initiatives)
        for name, initiative in self.initiatives:
            _update(state, name, initiative=initiative)


@frozen
class RoundBegan(Event):
    round: int

    def apply(self, state: State) -> None:
        state.round, state.queue = self.round, None


@frozen
class TurnBegan(Event):
    creature: str | None

    def apply(self, state: State) -> None:
        state.turn = Turn(self.creature)
        if state.queue and self.creature in state.queue:
            state.queue = state.queue[state.queue.index(self.creature) + 1 :]
        if self.creature and state.creatures[self.creature].reacted:
            _update(state, self.creature, reacted=False)


@frozen
class TurnChanged(Event):
    """The book-keeping of the turn in progress."""

    turn: Turn

    def apply(self, state: State) -> None:
        state.turn = self.turn


@frozen
class HelmTurnBegan(Event):
    machine: str
    wobbling: bool = False

    def apply(self, state: State) -> None:
        _update(state, self.machine, helm_round=state.round, band=Band.STOPPED, is_under_way=False)


@frozen
class SegmentCommitted(Event):
    machine: str
    resource: Resource
    band: Band

    def apply(self, state: State) -> None:
        _update(state, self.machine, band=self.band)


@frozen
class Stopped(Event):
    machine: str

    def apply(self, state: State) -> None:
        _update(state, self.machine, band=Band.STOPPED, is_under_way=False)


@frozen
class Drove(Event):
    machine: str
    start: Square
    to: Square
    feet: int
    fuel: float | None = None

    def apply(self, state: State) -> None:
        _update(state, self.machine, at=self.to, fuel=self.fuel, moved_round=state.round, is_under_way=True)


@frozen
class Turned(Event):
    machine: str
    start: Facing
    to: Facing
    kind: TurnKind | None
    """None is a skid."""

    def apply(self, state: State) -> None:
        _update(state, self.machine, facing=self.to)


@frozen
class Walked(Event):
    creature: str
    path: tuple[Square, ...]
    """From the square that it left."""
    cost: int

    def apply(self, state: State) -> None:
        _update(state, self.creature, at=self.path[-1])


@frozen
class Placed(Event):
    """A unit is put on a square: pushed aside, dragged, thrown clear or getting off."""

    unit: str
    to: Square
    rule: Rule

    def apply(self, state: State) -> None:
        grounded = {"aboard": None, "place": PASSENGER} if self.unit in state.creatures else {}
        _update(state, self.unit, at=self.to, **grounded)


@frozen
class Seated(Event):
    creature: str
    machine: str
    place: str

    def apply(self, state: State) -> None:
        _update(state, self.creature, at=None, aboard=self.machine, place=self.place)


@frozen
class Captured(Event):
    machine: str
    side: str

    def apply(self, state: State) -> None:
        _update(state, self.machine, sides=(*state.machines[self.machine].sides, self.side))


@frozen
class Acted(Event):
    """An action that needs no telling beyond its name."""

    creature: str
    use: Use


@frozen
class Rammed(Event):
    machine: str
    target: str | None
    """None is something solid."""
    feet: int
    collision: bool


@frozen
class Attacked(Event):
    attacker: str
    target: str
    weapon: str
    covering: Covering = Covering()
    factors: tuple[Factor, ...] = ()
    opportunity: bool = False

    def apply(self, state: State) -> None:
        if self.opportunity:
            _update(state, self.attacker, reacted=True)


@frozen
class Blasted(Event):
    attacker: str
    weapon: str
    centre: Square
    squares: tuple[Square, ...]


@frozen
class Hurt(Event):
    unit: str
    rule: Rule
    damage_type: DamageType
    dealt: int
    """After saves and doubling."""
    felt: int
    """After immunity, resistance and vulnerability."""
    threshold: int
    taken: int
    hp: int
    by: str | None = None
    parts: tuple[tuple[DamageType, int, int], ...] = ()
    """For several kinds of damage: each, with what was dealt and felt of it."""
    absorbed: int = 0
    """Of what was taken, by temporary hit points."""

    def apply(self, state: State) -> None:
        if self.taken:
            _update(state, self.unit, hp=self.hp)
        if self.absorbed:
            _update(state, self.unit, temp_hp=state.creatures[self.unit].temp_hp - self.absorbed)


@frozen
class PowerUsed(Event):
    creature: str
    power: str
    """Its name."""
    level: int | None = None
    targets: tuple[str, ...] = ()
    damage_type: DamageType | None = None
    helps: bool = False


@frozen
class ReservesChanged(Event):
    creature: str
    slots_spent: tuple[int, ...]
    uses_spent: tuple[str, ...]

    def apply(self, state: State) -> None:
        _update(state, self.creature, slots_spent=self.slots_spent, uses_spent=self.uses_spent)


@frozen
class EffectBegan(Event):
    unit: str
    active: ActiveEffect

    def apply(self, state: State) -> None:
        unit = state.unit(self.unit)
        conditions = unit.conditions | self.active.imposed
        _update(state, self.unit, effects=(*unit.effects, self.active), conditions=conditions)


@frozen
class EffectEnded(Event):
    unit: str
    active: ActiveEffect
    lapse: Lapse
    lifted: frozenset[Condition] = frozenset()

    def apply(self, state: State) -> None:
        unit = state.unit(self.unit)
        effects = tuple(each for each in unit.effects if each != self.active)
        _update(state, self.unit, effects=effects, conditions=unit.conditions - self.lifted)


@frozen
class ConcentrationChanged(Event):
    creature: str
    power: str | None

    def apply(self, state: State) -> None:
        _update(state, self.creature, concentration=self.power)


@frozen
class TempHitPointsChanged(Event):
    creature: str
    temp_hp: int

    def apply(self, state: State) -> None:
        _update(state, self.creature, temp_hp=self.temp_hp)


@frozen
class DeathSavesChanged(Event):
    creature: str
    passes: int
    failures: int

    def apply(self, state: State) -> None:
        _update(state, self.creature, death_passes=self.passes, death_failures=self.failures)


@frozen
class ReadiedChanged(Event):
    creature: str
    readied: Readied | None

    def apply(self, state: State) -> None:
        _update(state, self.creature, readied=self.readied)


@frozen
class Sprang(Event):
    """What a creature had readied goes off."""

    creature: str
    target: str
    feet: int

    def apply(self, state: State) -> None:
        _update(state, self.creature, readied=None, reacted=True)


@frozen
class Reacted(Event):
    creature: str
    provocation: Provocation
    reaction: Reaction
    is_free: bool = False

    def apply(self, state: State) -> None:
        if not self.is_free:
            _update(state, self.creature, reacted=True)


@frozen
class Foiled(Event):
    """A reaction has turned a hit into a miss, or stopped a spell."""

    creature: str
    what: str


@frozen
class Mishapped(Event):
    machine: str
    mishap: Mishap
    missed_by: int


@frozen
class BrokeDown(Event):
    machine: str
    band: Band


@frozen
class WreckPointsChanged(Event):
    machine: str
    change: int
    points: int

    def apply(self, state: State) -> None:
        _update(state, self.machine, wreck_points=self.points)


@frozen
class ConditionChanged(Event):
    unit: str
    condition: Condition
    on: bool = True

    def apply(self, state: State) -> None:
        before = state.unit(self.unit).conditions
        _update(
            state, self.unit, conditions=before | {self.condition} if self.on else before - {self.condition}
        )


@frozen
class Malfunctioned(Event):
    machine: str
    malfunction: Condition
    """`overturned` is Rolled."""
    took_effect: bool
    weapon: str | None = None


@frozen
class Fixed(Event):
    machine: str
    malfunction: Condition


@frozen
class RupturesChanged(Event):
    machine: str
    ruptures: int

    def apply(self, state: State) -> None:
        _update(state, self.machine, ruptures=self.ruptures)


@frozen
class StationChanged(Event):
    machine: str
    station: str
    now: StationState

    def apply(self, state: State) -> None:
        _update(
            state, self.machine, stations=state.machines[self.machine].stations | {self.station: self.now}
        )


@frozen
class Tethered(Event):
    tether: Tether

    def apply(self, state: State) -> None:
        state.tethers = (*state.tethers, self.tether)


@frozen
class Untethered(Event):
    tether: Tether
    snapped: bool = False

    def apply(self, state: State) -> None:
        state.tethers = tuple(each for each in state.tethers if each != self.tether)


@frozen
class Heaved(Event):
    machine: str
    heaves: int
    needed: int

    def apply(self, state: State) -> None:
        _update(state, self.machine, heaves=self.heaves % self.needed, heave_round=state.round)


@frozen
class Refuelled(Event):
    machine: str
    fuel: float

    def apply(self, state: State) -> None:
        _update(state, self.machine, fuel=self.fuel)


@frozen
class DoorMoved(Event):
    door: int
    centre: Point
    closed: bool

    def apply(self, state: State) -> None:
        state.board = state.board.with_door(self.door, self.closed)


@frozen
class HandedOver(Event):
    creature: str
    player: Player
    style: Style

    def apply(self, state: State) -> None:
        _update(state, self.creature, player=self.player, style=self.style)


@frozen
class Faced(Event):
    """The game master turns a machine."""

    machine: str
    to: Facing

    def apply(self, state: State) -> None:
        _update(state, self.machine, facing=self.to)


@frozen
class HitPointsChanged(Event):
    """By healing or by the game master's word. It is not a hit."""

    unit: str
    change: int
    hp: int

    def apply(self, state: State) -> None:
        _update(state, self.unit, hp=self.hp)


@frozen
class ChangedSides(Event):
    unit: str
    side: str | None

    def apply(self, state: State) -> None:
        if self.unit in state.creatures:
            _update(state, self.unit, side=self.side)
        else:
            _update(state, self.unit, sides=(self.side,) if self.side else ())


@frozen
class FavoursChanged(Event):
    unit: str
    favours: tuple[Favour, ...]

    def apply(self, state: State) -> None:
        _update(state, self.unit, favours=self.favours)


@frozen
class DiceChosen(Event):
    side: str | None
    real: bool

    def apply(self, state: State) -> None:
        side = {self.side or ""}
        state.real_dice = state.real_dice | side if self.real else state.real_dice - side


@frozen
class Queued(Event):
    queue: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.queue = self.queue


@frozen
class Arrived(Event):
    """A creature comes last in the order until its initiative is set."""

    newcomer: Machine | Creature

    def apply(self, state: State) -> None:
        put(state, self.newcomer)
        if isinstance(self.newcomer, Creature):
            state.order += (self.newcomer.name,)


@frozen
class Removed(Event):
    unit: str

    def apply(self, state: State) -> None:
        _drop(state, self.unit)
        state.order = tuple(name for name in state.order if name != self.unit)


@frozen
class TakenBack(Event):
    """The last move's outcome is withdrawn, to be played again. This holds what that move had changed."""

    units: tuple[Machine | Creature, ...]
    absent: tuple[str, ...]
    doors: tuple[tuple[int, bool], ...]
    order: tuple[str, ...]
    queue: tuple[str, ...] | None
    round: int
    turn: Turn
    tethers: tuple[Tether, ...]
    board: Board | None = None
    """If more than its doors had changed."""
    triggers: tuple[Trigger, ...] | None = None
    endless: Endless | None = None
    """If a leg had been laid. Those of the `units` that it left behind come back."""

    def apply(self, state: State) -> None:
        for unit in self.units:
            put(state, unit)
        for name in self.absent:
            _drop(state, name)
        if self.endless:
            state.endless = self.endless
            back = {unit.name for unit in self.units}
            state.left_behind = tuple(each for each in state.left_behind if each.name not in back)
        state.board = self.board or state.board
        state.triggers = state.triggers if self.triggers is None else self.triggers
        for door, closed in self.doors:
            state.board = state.board.with_door(door, closed)
        state.order, state.queue, state.round = self.order, self.queue, self.round
        state.turn, state.tethers, state.result = self.turn, self.tethers, None
        state.is_between_rounds = False


@frozen
class OutOfActionChanged(Event):
    machine: str
    sides: frozenset[str]

    def apply(self, state: State) -> None:
        _update(state, self.machine, out_of_action_for=self.sides)


@frozen
class GoalSet(Event):
    """A side that was not listed is from now on."""

    side: str
    goal: Goal

    def apply(self, state: State) -> None:
        _put_side(state, replace(state.side(self.side) or Side(self.side), goal=self.goal))


@frozen
class StrengthSet(Event):
    side: str
    strength: Strength

    def apply(self, state: State) -> None:
        _put_side(state, replace(state.side(self.side) or Side(self.side), strength=self.strength))


def _put_side(state: State, side: Side) -> None:
    sides = state.sides if state.side(side.name) else (*state.sides, side)
    state.sides = tuple(side if each.name == side.name else each for each in sides)


@frozen
class RoundLimitSet(Event):
    rounds: int | None

    def apply(self, state: State) -> None:
        state.round_limit = self.rounds


@frozen
class PlayedOn(Event):
    def apply(self, state: State) -> None:
        state.result, state.is_between_rounds = None, False


@frozen
class GameEnded(Event):
    result: Result
    at_round_end: bool = False

    def apply(self, state: State) -> None:
        state.result, state.is_between_rounds = self.result, self.at_round_end


@frozen
class Concealed(Event):
    """A unit is hidden, or revealed."""

    unit: str
    hidden: bool

    def apply(self, state: State) -> None:
        _update(state, self.unit, hidden=self.hidden)


@frozen
class Halted(Event):
    """A move stops short, on coming next to a unit that was hidden."""

    unit: str
    target: str


@frozen
class Painted(Event):
    terrain: Terrain
    areas: tuple[Box, ...]

    def apply(self, state: State) -> None:
        state.board = state.board.painted(self.areas, self.terrain)


@frozen
class Rebuilt(Event):
    razed: tuple[tuple[Point, ...], ...]
    raised: tuple[tuple[Point, ...], ...]
    hung: tuple[Door, ...]
    """All the doors that there now are."""

    def apply(self, state: State) -> None:
        kept = (wall for wall in state.board.walls if wall not in self.razed)
        state.board = dataclasses.replace(state.board, walls=(*kept, *self.raised), doors=self.hung)


@frozen
class PatchLaid(Event):
    """It takes the place of any with its number, as when one is found or partly cleared."""

    patch: Patch

    def apply(self, state: State) -> None:
        patches = {each.number: each for each in (*state.board.patches, self.patch)}
        state.board = state.board.with_patches(patches.values())


@frozen
class PatchGone(Event):
    number: int

    def apply(self, state: State) -> None:
        state.board = state.board.with_patches(
            each for each in state.board.patches if each.number != self.number
        )


@frozen
class PatchMet(Event):
    """A check or a save follows."""

    unit: str
    name: str


@frozen
class TriggerSet(Event):
    """It takes the place of any with its name."""

    trigger: Trigger

    def apply(self, state: State) -> None:
        state.triggers = tuple({each.name: each for each in (*state.triggers, self.trigger)}.values())


@frozen
class TriggerEnded(Event):
    name: str
    has_fired: bool

    def apply(self, state: State) -> None:
        state.triggers = tuple(each for each in state.triggers if each.name != self.name)


@frozen
class Ruled(Event):
    """A trigger makes one of its moves, whose events follow, or finds that it cannot."""

    ruling: GmCommand
    is_refused: bool = False


@frozen
class RoadOpened(Event):
    endless: Endless

    def apply(self, state: State) -> None:
        state.endless = self.endless


@frozen
class LegLaid(Event):
    """The board becomes what the `frame` holds of it and of the leg, and every square is renumbered."""

    leg: Board
    at: Square
    frame: Box
    line: int
    joints: tuple[int, ...]

    def apply(self, state: State) -> None:
        if (road := state.endless) is None:
            raise ValueError("a leg needs an endless road")
        reframe(state, self.frame, self.leg, self.at)
        state.endless = replace(road, line=self.line, mouth=0, legs=road.legs + 1, joints=self.joints)


@frozen
class LeftBehind(Event):
    """A unit is about to be removed with its ground. The `units` are itself and its riders."""

    unit: str
    units: tuple[Machine | Creature, ...]

    def apply(self, state: State) -> None:
        state.left_behind += self.units
