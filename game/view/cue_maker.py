"""Making a seat's cues from events."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from game.match.seats import Seat
from game.rules import events
from game.rules.driving.helm import TurnKind
from game.rules.events import Event, Mishap
from game.rules.game import Game
from game.rules.options import station_of
from game.rules.rolls.dice import Roll
from game.rules.space.grid import Facing, Square
from game.rules.space.terrain import Terrain
from game.rules.state import State
from game.rules.units.stat_block import Weapon
from game.rules.units.stats import Condition
from game.rules.units.unit import Band
from game.view.callouts import callouts_of
from game.view.crash_cards import CrashRecorder
from game.view.cues import Cue, Motion, Sound
from game.view.scene import Scene
from game.view.scene_maker import degrees_turned
from game.view.throws import Cause, RollTeller
from game.words.summaries import is_a_blow

_PACES = {
    Band.STOPPED: (0.026, Sound.CRUISING),
    Band.CRUISING: (0.026, Sound.CRUISING),
    Band.FAST: (0.019, Sound.FAST),
    Band.FULL_TILT: (0.013, Sound.FULL_TILT),
}
"""Seconds to a square, and the engine's note. A vehicle has no band, and so drives at Stopped."""
_ATTACKS = {
    Motion.BLOW: (0.16, Sound.BLOW),
    Motion.SHOT: (0.12, Sound.SHOT),
    Motion.BURST: (0.18, Sound.BURST),
    Motion.SHELL: (0.26, Sound.CANNON),
    Motion.HOOK: (0.26, Sound.HOOK),
}
_MOST_DUSTY = 2_000
"""Squares."""
_DIE_SECONDS = 0.26
_HARDEST_RUN = 150
"""Feet."""
_SHELL_DAMAGE = 25
"""A mounted weapon that deals so much on average fires shells."""


class CueMaker:
    """It is given events in order, since a roll means what the attack or the ram before it says."""

    def __init__(self, seat: Seat, game: Game, moves: int) -> None:
        """It takes up a game after so many moves."""
        self._seat, self._recorder = seat, CrashRecorder()
        self._cause: Cause | None = None
        self._rammer: str | None = None
        self._power: events.PowerUsed | None = None
        self._recall_turn(game, moves)

    def end_move(self, scene: Scene) -> Cue:
        """A machine that has stopped at its ram follows through."""
        rammer, self._cause, self._rammer = self._rammer, None, None
        self._recorder.end_move()
        self._power = None
        if rammer is None:
            return Cue(scene)
        machine = scene.machine(rammer)
        at = machine.box[:2]
        return Cue(scene, Motion.SHIFT, 0.12, rammer, path=(_behind(at, machine.facing), at))

    def cues(
        self, event: Event, later: Sequence[Event], before: State, after: State, scene: Scene
    ) -> list[Cue]:
        """`later` are the events known to follow, and `scene` is the one after this event."""
        cues, row = [], None
        if isinstance(event, Cause):
            self._cause = event
        if isinstance(event, events.PowerUsed):
            self._cause, self._power = None, event
        if isinstance(event, events.Turned):
            self._rammer = None
        if isinstance(event, events.Rolled):
            teller = RollTeller(event, self._cause, later, after, self._seat)
            row = teller.row()
            if throw := teller.throw():
                die = Cue(scene, Motion.DIE, _DIE_SECONDS, event.by, throw.unit)
                cues.append(die._replace(sound=Sound.DICE, throw=throw))
        if isinstance(event, events.Drove):
            cues.append(self._drive(event, later, before, scene))
        else:
            cues += list(self._power_motions(event, later, scene)) or self._motions(event, before, scene)
            cues = [cue._replace(rammer=self._rammer) for cue in cues]
        *first, last = cues or [Cue(scene)]
        card = self._recorder.hear(event, row, after)
        last = last._replace(card=card, callouts=callouts_of(before, event, after, self._seat))
        return [_unplaced(cue) for cue in (*first, last)]

    def _recall_turn(self, game: Game, moves: int) -> None:
        """So that a ram's card starts with the turn before it, even after an undo or a jump."""
        for number in reversed(range(moves)):
            happened, state = game.moves[number].events, game.states[number + 1]
            for place, event in reversed(list(enumerate(happened))):
                if isinstance(event, events.TurnBegan):
                    return
                if isinstance(event, events.Rolled) and event.roll is Roll.CONTROL:
                    row = RollTeller(event, None, happened[place:], state, self._seat).row()
                    self._recorder.hear(event, row, state)
                    return

    def _drive(self, drove: events.Drove, later: Sequence[Event], before: State, scene: Scene) -> Cue:
        machine = before.machines[drove.machine]
        start = _behind(drove.start, machine.facing) if self._rammer else drove.start
        met = next((each for each in later if isinstance(each, events.Drove | events.Rammed)), None)
        self._rammer = machine.name if isinstance(met, events.Rammed) and not met.collision else None
        to = _behind(drove.to, machine.facing) if self._rammer else drove.to
        pace, sound = _PACES[machine.band]
        squares = max(abs(start[0] - to[0]), abs(start[1] - to[1]))
        return Cue(scene, Motion.DRIVE, pace * squares, machine.name, path=(start, to), sound=sound)

    def _power_motions(self, event: Event, later: Sequence[Event], scene: Scene) -> Iterator[Cue]:
        """None for what a power has no part in."""
        used = self._power
        if used is None:
            return
        cue = partial(Cue, scene, unit=used.creature, element=used.damage_type)
        match event, self._cause:
            case events.PowerUsed(), _:
                yield cue(Motion.CAST, 0.25, sound=Sound.POWER)
                if not any(isinstance(each, events.Attacked | events.Foiled) for each in later):
                    yield from (
                        cue(Motion.BOLT, 0.16, target=each) for each in used.targets if each != used.creature
                    )
            case events.Rolled(Roll.ATTACK, passed=hits), events.Attacked(used.creature, target, used.power):
                yield cue(Motion.BOLT, 0.2, target=target, misses=not hits, sound=Sound.BLOW)
            case events.Blasted(used.creature, used.power, corner, squares), _:
                yield cue(Motion.BOLT, 0.2, path=(corner,))
                surge = cue(Motion.SURGE, 0.4, path=(corner,), area=squares)
                yield surge._replace(force=0.6, sound=Sound.BLAST) if used.damage_type else surge

    def _motions(self, event: Event, before: State, scene: Scene) -> Iterator[Cue]:
        cue = partial(Cue, scene)
        match event:
            case events.Placed(name, to):
                yield cue(Motion.SHIFT, 0.24, name, path=(before.box(before.unit(name))[:2], to))
            case events.Walked(name, path):
                yield cue(Motion.WALK, 0.06 * len(path), name, path=path)
            case events.Turned(name, kind=None):
                yield cue(Motion.SKID, 0.7, name, degrees=degrees_turned(event), force=0.3, sound=Sound.SKID)
            case events.Turned(name, kind=TurnKind.FAST | TurnKind.DRIFT):
                yield cue(Motion.SWERVE, 0.2, name, degrees=degrees_turned(event), sound=Sound.SWERVE)
            case events.Turned(name):
                yield cue(Motion.TURN, 0.18, name, degrees=degrees_turned(event))
            case events.Mishapped(name, Mishap.WOBBLE):
                yield cue(Motion.WOBBLE, 0.55, name, sound=Sound.WOBBLE)
            case events.ConditionChanged(name, Condition.OVERTURNED, True):
                yield cue(Motion.ROLL, 0.7, name, force=0.8, is_crash=True, sound=Sound.TUMBLE)
            case events.ConditionChanged(name, Condition.OVERTURNED):
                yield cue(Motion.RIGHT, 0.45, name, sound=Sound.THUD)
            case events.Rammed(name, target, feet, collision):
                motion = Motion.COLLIDE if collision else Motion.RAM
                is_crash = feet >= before.rules.ram_feet_per_die
                force, sound = min(1, 0.3 + feet / _HARDEST_RUN), Sound.RAM if is_crash else Sound.CLANG
                yield cue(motion, 0.2, name, target, force=force, is_crash=is_crash, sound=sound)
            case events.Rolled(Roll.ATTACK, passed=hits) if isinstance(self._cause, events.Attacked):
                attacker, target = self._cause.attacker, self._cause.target
                motion = _attack_motion(before, self._cause)
                seconds, sound = _ATTACKS[motion]
                yield cue(motion, seconds, attacker, target, misses=not hits, sound=sound)
                if hits and motion is Motion.SHELL:
                    yield cue(Motion.BLAST, 0.1, attacker, target, force=0.5, sound=Sound.BLAST)
            case events.Blasted(attacker, weapon, corner, squares):
                if _mounted(before, attacker, weapon):
                    seconds, sound = _ATTACKS[Motion.SHELL]
                    yield cue(Motion.SHELL, seconds, attacker, path=(corner,), sound=sound)
                blast = cue(Motion.BLAST, 0.3, attacker or None, path=(corner,), area=squares)
                yield blast._replace(force=0.7, sound=Sound.BLAST)
            case events.Tethered(tether) if tether.anchor:
                seconds, sound = _ATTACKS[Motion.HOOK]
                yield cue(Motion.HOOK, seconds, tether.rig, path=(tether.anchor,), sound=sound)
            case events.Hurt(name, taken=taken):
                sound = Sound.CLANG if name in before.machines else Sound.THUD
                yield cue(Motion.HURT, 0.08, name, misses=not taken, sound=sound)
            case events.BrokeDown(name, band):
                yield cue(Motion.WRECK, 0.12, name, force=0.5, is_crash=bool(band), sound=Sound.BLAST)
            case events.ConditionChanged(name, Condition.DESTROYED, True) if name in before.machines:
                yield cue(Motion.WRECK, 0.12, name, force=1, is_crash=True, sound=Sound.BLAST)
            case events.Painted(Terrain.CHASM | Terrain.WALL, areas):
                squares = tuple(islice((each for area in areas for each in area.squares()), _MOST_DUSTY))
                yield cue()
                yield cue(Motion.QUAKE, 0.5, area=squares, force=0.8, sound=Sound.TUMBLE)
            case events.TakenBack():
                yield cue(Motion.CUT)


def _unplaced(cue: Cue) -> Cue:
    """Nothing is drawn at an unseen creature. Its dice are shown at the other party, if there is one."""
    named = {cue.unit, cue.target, *(each.unit for each in cue.callouts)}
    unseen = {name for name in named if name in cue.after.tokens and cue.after.tokens[name].is_unseen}
    if not unseen:
        return cue
    other = next((name for name in (cue.target, cue.unit) if name and name not in unseen), None)
    cue = cue._replace(callouts=tuple(each for each in cue.callouts if each.unit not in unseen))
    if cue.throw and other:
        return cue._replace(unit=other, target=other, throw=cue.throw._replace(unit=other))
    if cue.area:
        return cue._replace(unit=None)
    return Cue(cue.after, sound=cue.sound, card=cue.card, callouts=cue.callouts)


def _behind(square: Square, facing: Facing) -> Square:
    return square[0] - facing.step[0], square[1] - facing.step[1]


def _mounted(state: State, gunner: str, name: str) -> Weapon | None:
    """The weapon of that name at a creature's station."""
    creature = state.creatures.get(gunner)
    station = station_of(state, creature) if creature else None
    return station.weapon if station and station.weapon and station.weapon.name == name else None


def _attack_motion(state: State, attack: events.Attacked) -> Motion:
    if gun := _mounted(state, attack.attacker, attack.weapon):
        if gun.tethers:
            return Motion.HOOK
        if gun.range:
            return Motion.SHELL if gun.damage.mean >= _SHELL_DAMAGE else Motion.BURST
        return Motion.BLOW
    return Motion.BLOW if is_a_blow(state, attack) else Motion.SHOT
