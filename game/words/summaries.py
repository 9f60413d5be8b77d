"""A creature's whole turn, or a ruling, in one short line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from heapq import nlargest
from typing import NamedTuple

from game.rules import commands, events
from game.rules.events import Event, Rule
from game.rules.powers.vocabulary import Lapse
from game.rules.rolls.dice import Roll
from game.rules.state import Halt, State
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine, Unit
from game.words import terms
from game.words.fates import DESTROYED, DOWN, Plight, fate_of
from game.words.history import StandingMove
from game.words.knowing import Knows
from game.words.text import Name, Span, TextLine, Tone, Words, line, signed, unit_name


class Gravity(IntEnum):
    CHORE = 1
    MISS = 2
    MOVEMENT = 3
    UPSET = 4
    HARM = 5
    LOSS = 6


class Summary(NamedTuple):
    text: TextLine
    gravity: Gravity
    degree: int = 0
    """Orders those of one gravity. It is never a number that the reader may not know."""
    closed_to: int | None = None
    """The feet, for a machine that has come nearer."""
    is_a_ram: bool = False

    @property
    def weight(self) -> tuple[Gravity, int]:
        return self.gravity, self.degree


@dataclass(slots=True)
class _Harm:
    """All that some moves did to one unit."""

    is_hurt: bool = False
    lost: int = 0
    """0 if the reader may not know it."""
    fate: Plight | None = None

    @property
    def is_a_loss(self) -> bool:
        return self.fate is not None and self.fate >= DOWN

    @property
    def weight(self) -> tuple[Gravity, int]:
        if self.fate and self.is_a_loss:
            return Gravity.LOSS, self.fate.rank
        if self.is_hurt:
            return Gravity.HARM, self.lost
        return (Gravity.UPSET, self.fate.rank) if self.fate else (Gravity.MISS, 0)

    def words(self, text: str) -> Words:
        return Words(text, Tone.DIRE if self.is_a_loss else Tone.STRONG)

    def __str__(self) -> str:
        """Such as: −38, overturned."""
        told = [signed(-self.lost) if self.lost else "", self.fate.state if self.fate else ""]
        return ", ".join(filter(None, told)) or ("hurt" if self.is_hurt else "no damage")


def _harms(moves: Sequence[StandingMove], knows: Knows) -> dict[str, _Harm]:
    harms: dict[str, _Harm] = {}
    for move in moves:
        for event in move.events:
            if isinstance(event, events.Hurt) and event.taken:
                harm = harms.setdefault(event.unit, _Harm())
                harm.is_hurt = True
                harm.lost += event.taken if knows(move.before.unit(event.unit).side) else 0
            if suffered := fate_of(move.before, event):
                name, fate = suffered
                harm = harms.setdefault(name, _Harm())
                harm.fate = max(fate, harm.fate or fate)
    return harms


def turn_summaries(moves: Sequence[StandingMove], rival: str | None, knows: Knows) -> list[Summary]:
    """The weightiest thing in one creature's moves, and its ram or how near it drove to `rival`.

    A ram that is itself the weightiest leaves room for one other blow.
    """
    found = list(_TurnTeller(moves, knows).summaries(rival)) if moves else []
    if not found:
        return []
    weightiest = max(found, key=lambda each: each.weight)
    ram = max((each for each in found if each.is_a_ram), key=lambda each: each.weight, default=None)
    besides = [ram] if ram else [each for each in found if each.closed_to is not None]
    if ram is weightiest:
        blows = (each for each in found if not each.is_a_ram and each.gravity >= Gravity.HARM)
        besides = nlargest(1, blows, key=lambda each: each.weight)
    return [weightiest, *(each for each in besides if each is not weightiest)]


class _TurnTeller:
    def __init__(self, moves: Sequence[StandingMove], knows: Knows) -> None:
        actor = moves[0].before.actor
        assert actor is not None
        self._moves, self._actor, self._harms = moves, actor, _harms(moves, knows)
        self._events = [event for move in moves for event in move.events]

    def summaries(self, rival: str | None) -> Iterator[Summary]:
        """Of equals, the one that says most comes first."""
        for move in self._moves:
            powers = {
                (each.creature, each.power) for each in move.events if isinstance(each, events.PowerUsed)
            }
            for event in move.events:
                if isinstance(event, events.PowerUsed):
                    yield self._power(move, event)
                elif (
                    isinstance(event, events.Attacked | events.Blasted)
                    and (event.attacker, event.weapon) in powers
                ):
                    continue
                elif isinstance(event, events.Rammed):
                    yield self._ram(move.before, event)._replace(is_a_ram=True)
                elif isinstance(event, events.Attacked) and not event.opportunity:
                    yield self._attack(move.before, event)
                elif isinstance(event, events.Blasted):
                    yield self._blast(move, event)
            if deed := _deed(move):
                gravity, words = deed
                yield Summary(line(unit_name(self._actor), " ", *words), gravity)
        yield from self._journey(rival)

    def _harm(self, name: str | None) -> _Harm:
        return self._harms.get(name or "") or _Harm()

    def _ram(self, state: State, ram: events.Rammed) -> Summary:
        rig, own, theirs = unit_name(state.unit(ram.machine)), self._harm(ram.machine), self._harm(ram.target)
        if ram.target is None:
            return Summary(line(rig, " crashed: ", own.words(str(own))), *own.weight)
        start = rig, " rammed ", unit_name(state.unit(ram.target))
        if own.fate and own.is_a_loss and not theirs.is_a_loss:
            return Summary(line(*start, " and ", own.words(own.fate.verb)), *own.weight)
        weight = max(theirs.weight, (Gravity.HARM, 0))
        return Summary(line(*start, ": ", theirs.words(str(theirs))), *weight)

    def _attack(self, state: State, attack: events.Attacked) -> Summary:
        attacker, target = unit_name(state.unit(attack.attacker)), state.unit(attack.target)
        is_melee = is_a_blow(state, attack)
        if any(
            isinstance(each, events.Tethered) and each.tether.target == target.name for each in self._events
        ):
            return Summary(line(attacker, " hooked ", unit_name(target), " with a line"), Gravity.HARM)
        if any(isinstance(each, events.Hurt) and each.unit == target.name for each in self._events):
            return self._hit(attacker, "struck" if is_melee else "shot", target)
        verb = " swung at " if is_melee else " shot at "
        return Summary(line(attacker, verb, unit_name(target), " and missed"), Gravity.MISS)

    def _blast(self, move: StandingMove, blast: events.Blasted) -> Summary:
        gunner = unit_name(move.before.unit(blast.attacker))
        caught = [event.unit for event in move.events if isinstance(event, events.Hurt)]
        if not caught:
            return Summary(line(gunner, " fired and hit nothing"), Gravity.MISS)
        return self._hit(gunner, "shelled", self._worst_off(move, caught))

    def _worst_off(self, move: StandingMove, names: list[str]) -> Unit:
        return move.before.unit(max(names, key=lambda name: self._harm(name).weight))

    def _power(self, move: StandingMove, used: events.PowerUsed) -> Summary:
        user = unit_name(move.before.unit(used.creature))
        hurt = [
            each.unit for each in move.events if isinstance(each, events.Hurt) and each.by == used.creature
        ]
        if hurt:
            return self._hit(user, "hit", self._worst_off(move, hurt), f" with {used.power}")
        touched = [
            each.unit
            for each in move.events
            if isinstance(each, events.EffectBegan | events.HitPointsChanged)
        ]
        if others := [name for name in dict.fromkeys(touched) if name != used.creature]:
            more = f" and {len(others) - 1} more" if len(others) > 1 else ""
            text = line(user, f" used {used.power} on ", unit_name(move.before.unit(others[0])), more)
            return Summary(text, Gravity.UPSET)
        has_failed = not (used.helps or touched)
        return Summary(line(user, f" used {used.power}", " in vain" if has_failed else ""), Gravity.MISS)

    def _hit(self, by: Name, verb: str, target: Unit, means: str = "") -> Summary:
        harm = self._harm(target.name)
        parts: list[Span | str] = [by, f" {verb} ", unit_name(target), *filter(None, [means])]
        if harm.lost:
            parts.append(f" for {harm.lost}")
        if harm.fate or not harm.is_hurt:
            parts += [": ", harm.words(harm.fate.state) if harm.fate else "no damage"]
        return Summary(line(*parts), *harm.weight)

    def _journey(self, rival: str | None) -> Iterator[Summary]:
        """What became of the creature itself, and of the machine that it drove."""
        start, end = self._moves[0].before, self._moves[-1].after
        own = self._harm(self._actor.name)
        if own.fate and not any(
            isinstance(event, events.Rammed | events.Mishapped) for event in self._events
        ):
            yield Summary(line(unit_name(self._actor), " ", own.words(own.fate.verb)), *own.weight)
        for event in self._events:
            if isinstance(event, events.Turned) and event.kind and (fate := self._harm(event.machine).fate):
                harm, rig = self._harm(event.machine), self._unit(event.machine)
                if any(_is_a_failed_turn(each) for each in self._events):
                    yield Summary(line(unit_name(rig), " turned and ", harm.words(fate.verb)), *harm.weight)
        drives = [event for event in self._events if isinstance(event, events.Drove)]
        walks = [event for event in self._events if isinstance(event, events.Walked)]
        if drives:
            rig, feet = self._unit(drives[0].machine), sum(drive.feet for drive in drives)
            yield _gap(start, end, rig, rival) or Summary(
                line(unit_name(rig), f" drove {feet} ft", self._turning(", turning ")), Gravity.MOVEMENT
            )
        elif start.turn.machine and (turning := self._turning(" turned ")):
            yield Summary(line(unit_name(self._unit(start.turn.machine)), turning), Gravity.MISS)
        elif start.turn.machine and start.turn.halt in (Halt.WOBBLE, Halt.STALL):
            why = " stalled" if start.turn.halt is Halt.STALL else " lost its turn to a mishap"
            yield Summary(line(unit_name(self._unit(start.turn.machine)), why), Gravity.MISS)
        walked = _gap(start, end, self._actor, rival) if walks else None
        if walked and self._actor.is_aloft:
            yield walked
        elif walks:
            text = (
                walked.text
                if walked
                else line(unit_name(self._actor), " flew" if self._actor.is_aloft else " moved on foot")
            )
            yield Summary(text, Gravity.CHORE, 1)

    def _turning(self, lead: str) -> str:
        turns = [move.command.degrees for move in self._moves if isinstance(move.command, commands.Steer)]
        return f"{lead}{abs(sum(turns))}°" if sum(turns) else ""

    def _unit(self, name: str) -> Unit:
        """As it last was in these moves. The game master may have brought it in or taken it out between."""
        return next(unit for move in reversed(self._moves) if (unit := move.after.find(name)))


def is_a_blow(state: State, attack: events.Attacked) -> bool:
    """And not a shot."""
    weapons = state.creatures[attack.attacker].stats.attacks
    feet = state.distance(state.unit(attack.attacker), state.unit(attack.target))
    return any(each.name == attack.weapon and (feet <= each.reach or not each.range) for each in weapons)


def _is_a_failed_turn(event: Event) -> bool:
    return isinstance(event, events.Rolled) and event.roll is Roll.CONTROL and not event.passed


def _gap(start: State, end: State, mover: Unit, rival: str | None) -> Summary | None:
    """Such as: Iron Mule closed to 45 ft behind. None if the gap has not changed."""
    is_here = all(rival in state.creatures and state.find(mover.name) for state in (start, end))
    if rival is None or not is_here:
        return None
    was, now = (state.distance(state.unit(mover.name), state.unit(rival)) for state in (start, end))
    if was == now:
        return None
    bearing = _bearing(end, end.unit(mover.name), end.creatures[rival])
    retreat = "fell back to" if bearing == " behind" else "drew off to"
    verb = "closed to" if now < was else retreat
    text = line(unit_name(mover), f" {verb} ", Words(f"{now} ft{bearing}", Tone.STRONG))
    return Summary(text, Gravity.MOVEMENT, -now, now if now < was else None)


def _bearing(state: State, unit: Unit, rival: Creature) -> str:
    """From the way that the rival's machine points. Nothing if the unit is more beside it than not."""
    ride = state.ride(rival)
    if ride is None:
        return ""
    (x, y), (from_x, from_y), (dx, dy) = state.box(unit).centre, ride.box.centre, ride.facing.step
    along, across = (x - from_x) * dx + (y - from_y) * dy, (x - from_x) * dy - (y - from_y) * dx
    if abs(along) <= abs(across):
        return ""
    return " ahead" if along > 0 else " behind"


def _deed(move: StandingMove) -> tuple[Gravity, tuple[Span | str, ...]] | None:
    """What follows the creature's name, for a move that is neither a blow nor a journey."""
    state, actor = move.before, move.before.actor
    assert actor is not None
    for event in reversed(move.events):
        match event:
            case events.Captured(machine):
                return Gravity.LOSS, (Words("captured ", Tone.DIRE), unit_name(state.unit(machine)))
            case events.ConditionChanged(machine, Condition.OVERTURNED, False):
                return Gravity.HARM, ("righted ", unit_name(state.unit(machine)))
            case events.Heaved(machine):
                return Gravity.MISS, ("heaved at ", unit_name(state.unit(machine)))
            case events.Placed(unit, _, Rule.PULL | Rule.SALVAGE_ARM):
                how = " off its machine" if state.unit(unit).aboard else " in"
                return Gravity.HARM, ("hauled ", unit_name(state.unit(unit)), how)
            case events.Placed(unit, _, Rule.SHOVE):
                return Gravity.HARM, (
                    "shoved ",
                    unit_name(state.unit(unit)),
                    " overboard" if state.unit(unit).aboard else "",
                )
            case events.ConditionChanged(unit, Condition.PRONE, True) if (
                isinstance(move.command, commands.Shove)
                and move.after.unit(unit).aboard == state.unit(unit).aboard
            ):
                return Gravity.UPSET, ("knocked ", unit_name(state.unit(unit)), " prone")
            case events.EffectBegan(unit) if isinstance(move.command, commands.Grapple):
                return Gravity.UPSET, ("grappled ", unit_name(state.unit(unit)))
            case events.EffectEnded(actor.name, _, Lapse.ESCAPED):
                return Gravity.UPSET, ("broke free",)
            case events.Seated(actor.name, machine, place):
                if machine != actor.aboard:
                    return Gravity.UPSET, ("boarded ", unit_name(state.unit(machine)))
                name = terms.place_name(state.machines[machine].design, place)
                return Gravity.CHORE, (f"changed place: {name}",)
            case events.Placed(actor.name, _, Rule.JUMP) if actor.aboard:
                return Gravity.MISS, ("got off ", unit_name(state.unit(actor.aboard)))
            case events.Tethered(tether) if tether.target is None:
                return Gravity.CHORE, ("anchored a line",)
            case events.Rolled(rule=Rule.BREAK_LOOSE, passed=True):
                return Gravity.UPSET, ("broke the line",)
            case events.Fixed(_, malfunction):
                return Gravity.UPSET, (f"fixed {terms.malfunction_name(malfunction)}",)
            case events.DoorMoved(closed=closed):
                return Gravity.CHORE, ("closed a door" if closed else "opened a door",)
    chore = _CHORES.get(type(move.command))
    return (Gravity.CHORE, (chore,)) if chore else None


_CHORES: dict[type, str] = {
    commands.Stand: "stood up",
    commands.Dodge: "dodged",
    commands.Load: "loaded",
    commands.Ready: "waited, ready",
    commands.Shove: "shoved in vain",
    commands.Grapple: "grabbed in vain",
    commands.Escape: "struggled in vain",
    commands.Help: "lent a hand",
    commands.Stabilise: "gave first aid",
    commands.Take: "failed to force the hatch",
    commands.Embark: "failed to board",
    commands.Pull: "hauled on the line in vain",
    commands.Drag: "failed to drag anything in",
    commands.Release: "released the line",
    commands.BreakLoose: "failed to break the line",
    commands.Fix: "failed to make a fix",
    commands.ClearWreck: "cleared a wreck point",
    commands.Refuel: "poured in a gallon",
}


def arrival_summaries(move: StandingMove) -> Iterator[Summary]:
    """Of ambushers and reinforcements. A rider comes with its machine."""
    if isinstance(move.command, commands.GmAdd):
        return
    revealed = (each.unit for each in move.events if isinstance(each, events.Concealed) and not each.hidden)
    arrived = (each.newcomer.name for each in move.events if isinstance(each, events.Arrived))
    for name in dict.fromkeys([*revealed, *arrived]):
        unit = move.after.find(name)
        if unit and (isinstance(unit, Machine) or unit.aboard is None):
            yield Summary(line(unit_name(unit), " appeared"), Gravity.LOSS)


def ruling_summary(move: StandingMove, knows: Knows) -> Summary | None:
    """None for a ruling that leaves the board as it was."""
    found = list(_rulings(move, knows))
    return max(found, key=lambda each: each.weight, default=None)


def _rulings(move: StandingMove, knows: Knows) -> Iterator[Summary]:
    def told(name: str, news: Words | str, gravity: Gravity, degree: int = 0) -> Summary:
        unit = move.after.find(name) or move.before.unit(name)
        return Summary(line(Words("Ruling: ", Tone.MUTED), unit_name(unit), " ", news), gravity, degree)

    match move.command:
        case commands.GmDamage() | commands.GmHandling():
            for name, harm in _harms([move], knows).items():
                yield told(name, harm.words(str(harm)), *harm.weight)
        case commands.GmHitPoints() | commands.GmHeal():
            for event in move.events:
                if isinstance(event, events.HitPointsChanged) and event.change:
                    unit = move.before.unit(event.unit)
                    yield told(unit.name, *_new_hit_points(unit, event, knows))
        case commands.GmCondition(target, named):
            was, now = (set(state.conditions(state.unit(target))) for state in (move.before, move.after))
            for condition in sorted(was ^ now, key=lambda each: each is not named):
                yield told(target, terms.condition_text(condition, condition in now), Gravity.UPSET)
        case commands.GmWreckPoints(machine) if move.after.machines[machine].is_destroyed:
            yield told(machine, Words("destroyed", Tone.DIRE), Gravity.LOSS, DESTROYED.rank)
        case commands.GmAdd(name):
            yield told(name, "joined the game", Gravity.UPSET)
        case commands.GmRemove(name):
            yield told(name, "left the game", Gravity.UPSET)
        case commands.GmSide(name):
            yield told(name, "changed sides", Gravity.UPSET)
        case commands.GmMove(name) | commands.GmSeat(name):
            yield told(name, "was moved", Gravity.MISS)


def _new_hit_points(unit: Unit, set_to: events.HitPointsChanged, knows: Knows) -> tuple[Words, Gravity]:
    is_a_machine = isinstance(unit, Machine)
    if not set_to.hp:
        return Words("broken down" if is_a_machine else "down", Tone.DIRE), Gravity.LOSS
    mended = "repaired" if is_a_machine else "healed"
    vague = "hurt" if set_to.change < 0 else mended
    return Words(signed(set_to.change) if knows(unit.side) else vague, Tone.STRONG), Gravity.UPSET
