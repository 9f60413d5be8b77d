"""Threats as a seat is shown them. It is given the chances of those whose numbers it knows."""

from typing import NamedTuple

from game.match.seats import Seat
from game.rules.danger.rams import RamThreat
from game.rules.danger.readied import ReadiedThreat
from game.rules.danger.shots import ShotThreat
from game.rules.events import ConditionChanged
from game.rules.rolls.odds import Stake
from game.rules.space.grid import Box, Point, Square, footprint
from game.rules.state import State
from game.rules.turns import goals
from game.rules.units.stats import Condition
from game.rules.units.unit import Unit
from game.words.danger import (
    approach,
    first_step,
    ram_dice_text,
    ram_stakes,
    ram_verb,
    shot_stakes,
    shot_verb,
)
from game.words.powers import readied_name
from game.words.text import TextLine, percent, sentence

_WORTH_SAYING = 0.005


class Threat(NamedTuple):
    is_ram: bool
    by: str
    """The machine that would ram, or the creature that would attack."""
    target: str
    path: tuple[Point, ...]
    """From the middle of the enemy's footprint, by where it would turn or attack from."""
    sign: str
    """For the board, such as: Iron Mule can ram."""
    title: str
    headline: str
    details: tuple[str, ...]
    warning: str = ""
    on_the_way: Box | None = None
    """Where a readied shot would go off."""


class Outlook(NamedTuple):
    """For one place at which a move could end."""

    box: Box
    threats: tuple[Threat, ...]
    """The worst first."""
    way_out: TextLine | None
    is_whole: bool = True
    """False while there are shots yet to be worked out."""

    @property
    def rams(self) -> list[Threat]:
        return [each for each in self.threats if each.is_ram]

    @property
    def worst_shots(self) -> list[Threat]:
        """One for each target, and those that are readied."""
        worst: dict[tuple[str, Box | None], Threat] = {}
        for shot in (each for each in self.threats if not each.is_ram):
            worst.setdefault((shot.target, shot.on_the_way), shot)
        return list(worst.values())


class Menace(NamedTuple):
    """The squares that an enemy could strike in its next turn."""

    by: str
    verb: str
    sure: tuple[Square, ...]
    unsure: tuple[Square, ...]
    """Those for which it would have to pass a check."""


def ram_threat(seat: Seat, state: State, target: Unit, ram: RamThreat) -> Threat:
    machine, dice = state.machines[ram.machine], ram_dice_text(ram.stake)
    verb, half = ram_verb(machine), machine.size.span / 2
    stakes = ram_stakes(target, ram.stake, _WORTH_SAYING) if seat.knows(machine.side) else []
    if ram.line.reaches < 1:
        stakes.insert(1, f"{percent(ram.line.reaches)} to get there" if stakes else "if it passes a check")
    headline, *rest = stakes or [""]
    return Threat(
        True,
        machine.name,
        target.name,
        tuple((x + half, y + half) for x, y in ram.line.path),
        f"{machine.name} can {verb} · {dice}",
        f"{sentence(verb)} {target.name}",
        headline,
        (f"{machine.name}, {dice}: {approach(ram.line)}", *([sentence(", ".join(rest))] if rest else [])),
        _warning(state, target, machine.side, ram.stake),
    )


def shot_threat(seat: Seat, state: State, shot: ShotThreat) -> Threat:
    shooter, target, verb = state.creatures[shot.shooter], state.unit(shot.target), shot_verb(shot)
    now = state.box(shooter)
    then = now if state.body(shooter) is state.body(target) else Box(*shot.at, now.width, now.height)
    headline, *rest = shot_stakes(target, shot) if seat.knows(shooter.side) else [""]
    dice = "" if shot.weapon.tethers or not headline else f", {shot.weapon.damage}"
    if shot.weapon.is_a_power and headline:
        dice = f", {shot.weapon.name}"
    return Threat(
        False,
        shooter.name,
        target.name,
        (now.centre,) if then == now else (now.centre, then.centre),
        f"{shooter.name} can {verb} {target.name}",
        f"{sentence(verb)} {target.name}",
        headline,
        (f"{shooter.name}{dice}{first_step(state, shot) if then != now else ''}",),
        f"{rest[0]}: {target.name} has {target.hp} HP" if rest and shot.downs >= _WORTH_SAYING else "",
    )


def readied_threat(state: State, mover: Unit, threat: ReadiedThreat) -> Threat:
    holder, target = threat.holder, state.unit(threat.readied.target)
    what = readied_name(state, holder, threat.readied)
    return Threat(
        False,
        holder.name,
        target.name,
        (state.box(holder).centre,),
        f"{holder.name} is ready for {target.name}",
        f"Readied: {target.name}",
        f"{percent(threat.hits)} to hit",
        (f"{holder.name}'s {what} goes off on the way, within {threat.readied.feet} ft",),
        f"{percent(threat.downs)} to down: {target.name} has {target.hp} HP"
        if threat.downs >= _WORTH_SAYING
        else "",
        footprint(threat.at, mover.size),
    )


def _warning(state: State, target: Unit, side: str | None, stake: Stake) -> str:
    """What being overturned would mean for the game."""
    if not (stake.overturned and side):
        return ""
    upturned = state.copy()
    ConditionChanged(target.name, Condition.OVERTURNED).apply(upturned)
    return "If overturned, right it or lose" if side in goals.countdowns(upturned) else ""
