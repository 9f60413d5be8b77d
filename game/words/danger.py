"""Threats in words."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from game.rules.commands import Steer, Take
from game.rules.danger.ram_lines import RamLine
from game.rules.danger.rams import RamThreat
from game.rules.danger.shots import ShotThreat
from game.rules.rolls.dice import Dice
from game.rules.rolls.odds import Stake
from game.rules.state import State
from game.rules.units.unit import Machine, Unit
from game.words.text import listed, percent, sentence


def danger_text(
    state: State,
    body: Unit,
    rams: Sequence[RamThreat],
    shots: Sequence[ShotThreat],
    with_chances: bool = True,
) -> str:
    """Every threat, for the command line."""
    if not (rams or shots):
        return f"No enemy can ram or attack {body.name} where it stands."
    lines = [f"Where {body.name} stands, in their next turns:"]
    for ram in rams:
        machine = state.machines[ram.machine]
        lines.append(f"  {ram.machine} can {ram_verb(machine)} {body.name} for {ram_dice_text(ram.stake)}")
        if with_chances:
            lines.append(f"    {approach(ram.line)}: {percent(ram.line.reaches)} to get there")
            lines.append(f"    Then {listed(ram_stakes(body, ram.stake)) or 'it does no harm'}")
        else:
            lines.append(f"    {approach(ram.line)}")
    for (shooter, means), group in groupby(shots, key=lambda shot: (shot.shooter, shot_means(state, shot))):
        lines.append(f"  {shooter} can attack{means}")
        lines += [
            f"    {shot.target}"
            + (f": {listed(shot_stakes(state.unit(shot.target), shot))}" if with_chances else "")
            for shot in group
        ]
    return "\n".join(lines)


def ram_verb(machine: Machine) -> str:
    return "ram" if machine.is_rig else "run down"


def ram_dice_text(stake: Stake) -> str:
    """Such as 7d6, with Ram Plate's die among them if it is of the same kind."""
    counts: Counter[tuple[int, int]] = Counter()
    for dice in stake.dice:
        counts[dice.sides, dice.bonus] += dice.count
    return " + ".join(str(Dice(count, *kind)) for kind, count in counts.items()) or "no dice"


def approach(line: RamLine) -> str:
    """Such as: 70 ft, after a turn."""
    turns = [command for command in line.commands if isinstance(command, Steer)]
    takes = "takes the helm, then " if any(isinstance(command, Take) for command in line.commands) else ""
    way = "straight ahead"
    if turns:
        way = "with turns" if len(turns) > 1 else f"with a {abs(turns[0].degrees)}° turn"
    return sentence(f"{takes}{line.feet} ft {way}")


def ram_stakes(target: Unit, stake: Stake, least: float = 0) -> list[str]:
    """The worst first, leaving out chances no greater than `least`."""
    if isinstance(target, Machine):
        chances = [(stake.overturned, "overturned"), (stake.felled, "broken down")]
    else:
        chances = [(stake.felled, "down"), (stake.floored, "knocked prone")]
    said = [f"{percent(chance)} {what}" for chance, what in chances if chance > least]
    return [*said, f"mean damage {stake.damage:.0f}"] if stake.damage >= 0.5 else said


def shot_verb(shot: ShotThreat) -> str:
    weapon = shot.weapon
    if weapon.is_a_power and weapon.range:
        return "catch" if weapon.area else "hit"
    if weapon.tethers:
        return "hook"
    if weapon.area:
        return "shell"
    return "shoot" if weapon.range else "strike"


def shot_means(state: State, shot: ShotThreat) -> str:
    """What it takes, to follow a verb."""
    return f" with {'' if shot.weapon.is_a_power else 'the '}{shot.weapon.name}{first_step(state, shot)}"


def first_step(state: State, shot: ShotThreat) -> str:
    """Empty if it can attack from where it stands."""
    if shot.driver:
        return f", once {shot.driver} has driven closer"
    return ", after moving" if shot.at != state.box(state.unit(shot.shooter))[:2] else ""


def shot_stakes(target: Unit, shot: ShotThreat) -> list[str]:
    hits = f"{percent(shot.hits)} to {'hurt' if shot.weapon.area else 'hit'}"
    downs = f"{percent(shot.downs)} to {'break it down' if isinstance(target, Machine) else 'down'}"
    return [hits, downs] if shot.downs > 0 else [hits]
