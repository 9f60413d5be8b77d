"""What the computer's judgement comes down to. `python -m benchmarks.fit` sets the numbers by self-play."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, eq=False)
class Weights:
    """Points, or factors on what something is expected to gain or to cost."""

    helm: float = 0.8
    """On the share of its machine that a driver is worth."""
    guns: float = 1.1
    """On a creature's weapons, in its price."""
    threat: float = 0.94
    """The power to which a machine's guns and rams are raised, in choosing which to stop first."""
    sharing: float = 1.0
    """The power of its side's number of machines, by which an enemy's fire on this one is divided."""
    readying: float = 0.62
    """On a held shot, against one taken now."""
    leaning: float = 1.0
    """On what a passenger risks by climbing outside to shoot."""
    shots: float = 1.0
    """On the shots that a line gives its crew."""
    ramming: float = 1.1
    lining_up: float = 0.078
    """On a ram that it points at, if the target can move away first."""
    dodging: float = 0.82
    """On the harm that a helmsman's Dodge keeps off."""
    wounds: float = 0.49
    """The power to which frailty is raised, in judging who is under fire."""

    closing: float = 10.0
    """Points for a round nearer to an enemy that is not running."""
    closing_in_a_gunfight: float = 4.0
    """The same, when there are guns to do the work and no race or clock to hurry it."""
    heading_off: float = 43.0
    """Points for a round nearer to where a runner can be met."""
    blocking: float = 10.0
    """Points for stopping across a runner's way."""
    boxing_in: float = 28.0
    """Points for each round that this costs it."""
    haste: float = 95.0
    """Points for a round gained by a runner with time in hand."""
    ground: float = 0.34
    """What ground counts for apart from the rounds, since with enemies about slack gets used up."""

    fight_mishaps: float = 0.55
    fight_rams: float = 0.5
    fight_fire: float = 1.1
    run_mishaps: float = 0.93
    run_rams: float = 0.4
    run_fire: float = 0.35
    chase_mishaps: float = 0.55
    chase_rams: float = 0.22
    chase_fire: float = 0.26

    daring: float = 0.53
    """How fast risks shrink as it falls behind."""
    care: float = 0.25
    """How fast they grow as it gets ahead."""
    patience: float = 14.0
    """Rounds over which danger comes to count for nothing, so that two wary sides still meet."""
    restless: float = 1.0
    """Points by which places come to be misjudged in each round after that, so that a deadlock breaks."""


FITTED = Weights()

LEARNER = Weights(
    helm=0.0,
    guns=0.0,
    threat=0.0,
    readying=0.0,
    leaning=0.0,
    shots=0.2,
    lining_up=0.0,
    dodging=0.0,
    blocking=0.0,
    boxing_in=0.0,
    heading_off=12.0,
    haste=20.0,
    ground=1.5,
    fight_mishaps=0.2,
    fight_rams=0.0,
    fight_fire=0.0,
    run_mishaps=0.2,
    run_rams=0.0,
    run_fire=0.0,
    chase_mishaps=0.2,
    chase_rams=0.0,
    chase_fire=0.0,
    daring=0.0,
    care=0.0,
)
"""It goes too fast into bends, stops where it can be rammed, and shoots at hulls before drivers."""
