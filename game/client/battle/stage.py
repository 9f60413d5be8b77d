"""Playing events back in time. The game has already moved on, so nobody waits for this."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from math import cos, pi
from typing import NamedTuple

from pygame import Vector2

from game.client.ui.prose import TONES
from game.files.settings import Speed
from game.palette import CLEAN, MUTED, SKID, TEXT, Colour
from game.rules import events
from game.rules.dice import Roll
from game.rules.events import Event
from game.rules.state import State, Turn
from game.rules.stats import Condition
from game.rules.units import Machine, Unit
from game.words import terms
from game.words.text import Tone

CALLOUT_SECONDS = 1.5
_MOST_CALLOUTS = 24
_BACKLOG = 30
"""With more events than this waiting, they play faster."""


class Pose(NamedTuple):
    at: Vector2
    """Its north-west corner, in squares."""
    degrees: float = 0
    roll: float = 1
    """Runs from 1 to -1 as a machine turns over."""


@dataclass(slots=True)
class Callout:
    """A word or number that pops out of a unit."""

    unit: str
    text: str
    colour: Colour
    vague: str = ""
    """What it says to those who may not know the unit's numbers, if that differs."""
    age: float = 0


class Stage:
    """`shown` trails the game's state by the events that have yet to play."""

    def __init__(self, state: State) -> None:
        self.shown = state.copy()
        self.version = 0
        """Counts the changes to `shown`."""
        self.callouts: list[Callout] = []
        self.is_animated = True
        self.updates = 0
        self._queue: deque[Event] = deque()
        self._elapsed = 0.0

    @property
    def event(self) -> Event | None:
        """The event that is playing. It is applied to `shown` when it ends."""
        return self._queue[0] if self._queue else None

    @property
    def mover(self) -> str | None:
        """The unit that the playing event moves."""
        match self.event:
            case events.Drove(name) | events.Placed(name) | events.Walked(name) | events.Turned(name):
                return name
            case events.ConditionChanged(name) | events.Rammed(name):
                return name
        return None

    @property
    def is_busy(self) -> bool:
        return bool(self._queue or self.callouts)

    @property
    def progress(self) -> float:
        seconds = _seconds(self.event) if self.event else 0
        return min(1, self._elapsed / seconds) if seconds else 0

    def is_waiting(self, event: Event) -> bool:
        """Whether an event has yet to start playing."""
        return event is not self.event and any(each is event for each in self._queue)

    def add(self, more: Iterable[Event]) -> None:
        self._queue.extend(more)
        if not self.is_animated:
            self.catch_up()

    def catch_up(self) -> None:
        """Finish every event at once, still calling out what each did."""
        while self._queue:
            self._finish()
        self._elapsed = 0

    def cut_to(self, state: State) -> None:
        self.shown, self.callouts, self._elapsed = state.copy(), [], 0
        self._queue.clear()
        self.version += 1

    def update(self, seconds: float, speed: float) -> bool:
        """Let time pass, and say whether there is anything new to draw."""
        busy, before = self.is_busy, (self.version, len(self.callouts))
        self.updates += 1
        self.is_animated = speed is not Speed.NONE
        for callout in self.callouts:
            callout.age += seconds * (min(speed, 1.5) if self.is_animated else 1)
        self.callouts = [callout for callout in self.callouts if callout.age < CALLOUT_SECONDS]
        if not self.is_animated:
            self.catch_up()
            return before != (self.version, len(self.callouts))
        self._elapsed += seconds * speed * max(1, len(self._queue) / _BACKLOG)
        while self._queue and self._elapsed >= _seconds(self._queue[0]):
            self._elapsed -= _seconds(self._queue[0])
            self._finish()
        if not self._queue:
            self._elapsed = 0
        return busy

    def pose(self, unit: Unit) -> Pose:
        """Where a unit on the board is drawn just now."""
        assert unit.at is not None
        pose = Pose(Vector2(unit.at), unit.facing.degrees if isinstance(unit, Machine) else 0)
        if unit.name != self.mover:
            return pose
        done = self.progress
        eased = done * done * (3 - 2 * done)
        match self.event:
            case events.Drove(_, start, to):
                return pose._replace(at=Vector2(start).lerp(to, done))
            case events.Placed(_, to):
                return pose._replace(at=pose.at.lerp(to, eased))
            case events.Walked(_, path):
                leg, part = divmod(done * (len(path) - 1), 1)
                return pose._replace(
                    at=Vector2(path[int(leg)]).lerp(path[min(int(leg) + 1, len(path) - 1)], part)
                )
            case events.Turned(_, start, to, kind):
                sweep = start.degrees_to(to) + (0 if kind else 360)
                return pose._replace(degrees=start.degrees + round(sweep * eased / 15) * 15)
            case events.ConditionChanged(_, Condition.OVERTURNED):
                return pose._replace(roll=cos(pi * eased))
            case events.Rammed(_, _, _, True) if isinstance(unit, Machine):
                return pose._replace(at=pose.at + Vector2(unit.facing.step) * 0.5 * (1 - abs(2 * done - 1)))
        return pose

    def _finish(self) -> None:
        event, state, before = self._queue.popleft(), self.shown, self.shown.copy()
        event.apply(state)
        self.version += 1
        if state.turn.creature and state.turn.creature not in state.creatures:
            # Whoever acted has been taken away, and the next turn has yet to begin.
            state.turn = Turn()
        if isinstance(event, events.TakenBack):
            self.callouts = []
            return
        called = [callout] if (callout := _callout(state, event)) else _changes(before, state)
        self.callouts = [
            each
            for each in (*self.callouts, *called)
            if each.unit in state.machines or each.unit in state.creatures
        ][-_MOST_CALLOUTS:]


def _seconds(event: Event) -> float:
    match event:
        case events.Drove(_, start, to):
            return 0.024 * max(abs(start[0] - to[0]), abs(start[1] - to[1]))
        case events.Walked(_, path):
            return 0.06 * len(path)
        case events.Turned(kind=kind):
            return 0.2 if kind else 0.7
        case events.ConditionChanged(_, Condition.OVERTURNED) | events.Blasted():
            return 0.55
        case events.Attacked() | events.Rammed() | events.Placed() | events.Tethered():
            return 0.28
        case events.Hurt() | events.Mishapped() | events.Malfunctioned() | events.BrokeDown():
            return 0.12
    return 0


def _changes(before: State, after: State) -> Iterator[Callout]:
    """What can be told of an event that has no callout of its own."""
    for unit in after.units:
        was = before.machines.get(unit.name) or before.creatures.get(unit.name)
        if was is None:
            yield Callout(unit.name, _of(after, unit.name, "Joins"), TEXT)
        elif was.side != unit.side:
            yield Callout(unit.name, _of(after, unit.name, "Changes side"), TEXT)
        elif was.hp != unit.hp:
            yield _hit_points(after, unit.name, unit.hp - was.hp)


def _of(state: State, name: str, news: str) -> str:
    """A rider's callout pops out of its machine, so it needs a name."""
    return f"{name}: {news.lower()}" if name in state.creatures and state.creatures[name].aboard else news


def _hit_points(state: State, name: str, change: int) -> Callout:
    of = partial(_of, state, name)
    if change > 0:
        return Callout(name, of(f"+{change}"), CLEAN, of("Repaired" if name in state.machines else "Healed"))
    if change < 0:
        return Callout(name, of(f"−{-change}"), TONES[Tone.DIRE], of("Hit"))
    return Callout(name, of("No damage"), MUTED)


def _callout(state: State, event: Event) -> Callout | None:
    dire = TONES[Tone.DIRE]
    match event:
        case events.Hurt(unit=unit, taken=taken):
            return _hit_points(state, unit, -taken)
        case events.Rolled(roll=Roll.CONTROL, by=by, passed=True):
            return Callout(by, "Clean", CLEAN)
        case events.Rolled(roll=Roll.ATTACK, by=by, passed=False):
            return Callout(by, "Miss", TEXT)
        case events.Rolled(roll=Roll.FIX | Roll.CHECK, by=by, passed=bool(passed)):
            return Callout(by, "Success", CLEAN) if passed else Callout(by, "Failed", SKID)
        case events.Rolled(roll=Roll.OVERHEAT | Roll.ENGINE, by=by, passed=False):
            return Callout(by, "Overheated" if event.roll is Roll.OVERHEAT else "Stalled", SKID)
        case events.Mishapped(machine, mishap):
            name, tone = terms.MISHAPS[mishap]
            return Callout(machine, f"{name}!", TONES[tone])
        case events.Malfunctioned(machine, malfunction, True):
            return Callout(machine, terms.malfunction_name(malfunction), SKID)
        case events.BrokeDown(machine):
            return Callout(machine, "Broken down", dire)
        case events.WreckPointsChanged(machine, change):
            return Callout(machine, "Wreck point", dire) if change > 0 else Callout(machine, "Cleared", CLEAN)
        case events.ConditionChanged(unit, Condition.DESTROYED):
            return Callout(unit, "Destroyed", dire)
        case events.Captured(machine):
            return Callout(machine, "Taken!", TEXT)
        case events.Acted(creature, use):
            return Callout(creature, terms.label(use), TEXT)
        case events.Heaved(machine, heaves, needed):
            return Callout(machine, f"Heave {heaves}/{needed}", TEXT, "Heave")
        case events.Refuelled(machine):
            return Callout(machine, "+1 gallon", CLEAN, "Refuelled")
        case events.Untethered(tether, snapped):
            return Callout(tether.rig, "Line parts" if snapped else "Released", TEXT)
    return None
