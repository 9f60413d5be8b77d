"""Dice as the board shows them: the plate of a roll that decides something, and the card of a crash.

Every seat is shown a deciding die's face and what came of it. A bonus or an amount is shown only to a seat
that knows the roller's side, and an AC or a DC only if it also knows the side that set it.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from game.match.seats import Seat
from game.rules import events
from game.rules.driving import malfunctions
from game.rules.events import Event, Mishap, Rolled, Rule
from game.rules.rolls.dice import Roll
from game.rules.space.grid import Facing
from game.rules.state import State
from game.rules.units.stats import Condition
from game.words import terms
from game.words.rolls import against, arithmetic, has_own_dc
from game.words.text import Die, TextLine, Tone, Words, signed

Cause = events.Attacked | events.Blasted | events.Rammed
"""What one unit does to another, from which the next rolls follow."""

_TESTS = {
    Roll.CONTROL: "control check",
    Roll.MISHAP: "mishap check",
    Roll.SAVE: "DEX save",
    Roll.ATTACK: "attack",
    Roll.MALFUNCTION: "malfunction",
    Roll.OVERHEAT: "heat check",
    Roll.ENGINE: "engine check",
    Roll.CONCENTRATION: "concentration",
    Roll.DEATH: "death save",
}
_LABELS = {
    Rule.FAST_TURN: "Fast turn",
    Rule.DRIFT_TURN: "Drift turn",
    Rule.HAZARD: "Hazard",
    Rule.MISHAP_THRESHOLD: "Mishap",
    Rule.ATTACK: "Attack",
    Rule.ROLLED: "STR save",
    Rule.MALFUNCTION: "Malfunction",
}
_AMOUNTS = {
    Roll.RAM: "Ram",
    Roll.RAM_PLATE: "Ram Plate",
    Roll.SPIKES: "Spikes",
    Roll.CRASH: "Crash",
    Roll.DAMAGE: "Damage",
}
_MISHAPS = {
    Mishap.WOBBLE: "Wobble: it {wobble} next turn",
    Mishap.SKID: "Skid: it spins, and loses {lost}",
    Mishap.ROLLOVER: "Rollover: it overturns",
}


class Throw(NamedTuple):
    """A die that decides something."""

    unit: str
    """The one that it matters most to."""
    title: str
    die: Die
    working: str
    """What stands before the total, such as `4 + 3 =`."""
    total: int
    against: str
    """Such as `vs DC 10`, or nothing."""
    outcome: Words


class CrashRow(NamedTuple):
    label: str
    dice: tuple[Die, ...]
    detail: str
    verdict: Words


class CrashCard(NamedTuple):
    """The rolls of a ram or a crash, in order."""

    title: TextLine
    rows: tuple[CrashRow, ...]


class RollTeller:
    """One roll, as one seat is told of it. `later` are the events known to follow it."""

    def __init__(
        self, rolled: Rolled, cause: Cause | None, later: Sequence[Event], state: State, seat: Seat
    ) -> None:
        self._rolled, self._cause, self._state, self._seat = rolled, cause, state, seat
        self._sequel = list(takewhile(lambda event: not isinstance(event, Cause | events.TurnBegan), later))
        self._die = Die(rolled.dice.sides, rolled.natural)

    def throw(self) -> Throw | None:
        """None for an amount, a routine check that came to nothing, or a save that a crowd makes at once."""
        rolled = self._rolled
        if rolled.passed is None and rolled.roll is not Roll.MALFUNCTION:
            return None
        is_singled_out = rolled.rule is Rule.POWER and self._cause is None
        if rolled.roll is Roll.SAVE and rolled.rule not in (Rule.RAM, Rule.SLAM) and not is_singled_out:
            return None
        if rolled.roll is Roll.RECHARGE or (rolled.roll is Roll.CONCENTRATION and rolled.passed):
            return None
        if rolled.roll in (Roll.MISHAP, Roll.OVERHEAT) and rolled.passed:
            return None
        edge = f", {rolled.edge}" if rolled.edge else ""
        title = f"{rolled.by}’s {'save' if is_singled_out else _TESTS.get(rolled.roll, 'check')}{edge}"
        working, total = "Rolled", rolled.natural
        if self._bonus:
            working, total = f"{rolled.natural} {self._bonus} =", rolled.total
        unit = self._target or rolled.by
        return Throw(unit, title, self._die, working, total, self._against, self._outcome())

    def row(self) -> CrashRow | None:
        """None for a roll that has no bearing on a crash."""
        rolled = self._rolled
        if rolled.roll in _AMOUNTS:
            return self._amount_row()
        if rolled.roll is Roll.SKID:
            return CrashRow("Spin", (self._die,), "", Words(f"faces {Facing(rolled.total - 1).name}"))
        if rolled.roll not in (Roll.CONTROL, Roll.MISHAP, Roll.SAVE, Roll.ATTACK, Roll.MALFUNCTION):
            return None
        label = _LABELS.get(
            rolled.rule, "Save" if rolled.rule in (Rule.GAME_MASTER, Rule.POWER, Rule.EFFECT) else "DEX save"
        )
        if rolled.roll is Roll.SAVE and self._state.unit(rolled.by).aboard:
            label = f"{rolled.by}’s save"
        return CrashRow(label, (self._die,), f"{self._bonus} {self._against}".strip(), self._verdict())

    def _amount_row(self) -> CrashRow:
        """A stranger's dice would tell what a stranger lost, or beside one's own loss, their bonus."""
        rolled, cause = self._rolled, self._cause
        label, is_told = _AMOUNTS[rolled.roll], self._knows(rolled.by)
        if rolled.roll is Roll.RAM and isinstance(cause, events.Rammed):
            label = f"Ram from {cause.feet} ft"
            is_told |= bool(cause.target and not cause.collision and self._knows(cause.target))
        if not is_told:
            return CrashRow(label, (), "", Words(""))
        dice = tuple(Die(sides, face) for sides, face in zip(rolled.dice.each, rolled.faces, strict=False))
        return CrashRow(label, dice, self._bonus, Words(f"{rolled.total} damage", Tone.BAD))

    @property
    def _target(self) -> str | None:
        """Of an attack roll."""
        is_attack = self._rolled.roll is Roll.ATTACK
        return self._cause.target if is_attack and isinstance(self._cause, events.Attacked) else None

    @property
    def _bonus(self) -> str:
        bonus = self._rolled.dice.bonus
        return f"{signed(bonus)[0]} {abs(bonus)}" if bonus and self._knows(self._rolled.by) else ""

    @property
    def _against(self) -> str:
        rolled = self._rolled
        match rolled.rule, self._cause:
            case rule, _ if has_own_dc(rolled.roll, rule):
                is_known = True
            case Rule.ATTACK, events.Attacked(target=other):
                is_known = self._knows(other)
            case (Rule.AREA, events.Blasted(other)) | (Rule.SLAM, events.Rammed(other)):
                is_known = self._knows(other)
            case _:
                is_known = self._seat.knows_all_numbers
        is_told = is_known and self._knows(rolled.by)
        return against(rolled.roll, rolled.dc) if is_told and rolled.dc is not None else ""

    def _knows(self, name: str) -> bool:
        return self._seat.knows(self._state.unit(name).side)

    @property
    def _mishap(self) -> Mishap:
        """That a control or mishap check brought."""
        mishaps = (event.mishap for event in self._sequel if isinstance(event, events.Mishapped))
        is_missed = self._rolled.roll in (Roll.CONTROL, Roll.MISHAP) and not self._rolled.passed
        return next(mishaps, Mishap.NONE) if is_missed else Mishap.NONE

    def _verdict(self) -> Words:
        """In a word."""
        rolled = self._rolled
        if self._mishap:
            return Words(*terms.MISHAPS[self._mishap])
        if rolled.roll is Roll.MALFUNCTION:
            return Words(terms.malfunction_name(malfunctions.TABLE[rolled.total - 1]), Tone.DIRE)
        verdict = arithmetic(rolled).verdict
        assert verdict is not None
        if rolled.roll is Roll.SAVE and rolled.rule is Rule.RAM and rolled.passed:
            return Words("Halved", verdict.tone)
        return Words(verdict.text, Tone.DIRE) if rolled.roll is Roll.SAVE and not rolled.passed else verdict

    def _outcome(self) -> Words:
        """In a sentence."""
        rolled, verdict = self._rolled, self._verdict()
        if self._mishap:
            rules = self._state.rules
            wobble, lost = (
                ("cannot move", "a turn") if rules.wobble_takes_the_turn else ("loses a segment", "a segment")
            )
            return Words(_MISHAPS[self._mishap].format(wobble=wobble, lost=lost), verdict.tone)
        if self._target:
            return self._attack_outcome(self._target)
        if rolled.roll is Roll.CONTROL:
            held = "its line" if rolled.rule is Rule.HAZARD else "the turn"
            return Words(f"Clean: it holds {held}", verdict.tone)
        if rolled.roll is Roll.SAVE and rolled.rule is not Rule.POWER:
            return Words(self._save_outcome(), verdict.tone)
        return verdict

    def _attack_outcome(self, target: str) -> Words:
        if not self._rolled.passed:
            return Words(f"Misses {target}", Tone.MUTED)
        is_critical = any(
            isinstance(each, Rolled) and each.rule is Rule.CRITICAL_HIT for each in self._sequel
        )
        told = f"Critical hit on {target}" if is_critical else f"Hits {target}"
        match next((event for event in self._sequel if isinstance(event, events.Hurt)), None):
            case events.Hurt(taken=0):
                return Words(f"{told}, but does no damage", Tone.MUTED)
            case events.Hurt(hp=0) if target in self._state.creatures:
                return Words(f"{told}, who is down", Tone.DIRE)
        return Words(told, Tone.BAD)

    def _save_outcome(self) -> str:
        rolled = self._rolled
        if rolled.passed:
            return "Saved, so it gets clear" if rolled.rule is Rule.SLAM else "Saved, so half damage"
        for event in self._sequel:
            match event:
                case events.Mishapped(mishap=Mishap.ROLLOVER) | events.Malfunctioned(_, Condition.OVERTURNED):
                    break  # That has a die of its own.
                case events.ConditionChanged(rolled.by, Condition.OVERTURNED | Condition.PRONE as floored):
                    return f"Failed the DEX save, so {terms.condition_text(floored)}"
        return "Failed, so full damage"
