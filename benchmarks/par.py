"""Par against play: a lone rig follows the coach's hints on real dice."""

from collections.abc import Iterator
from dataclasses import replace
from math import sqrt
from statistics import fmean, stdev

from benchmarks.figure import Figure, Options
from game.files.content.loading import load_catalogue
from game.files.library import load_scenario
from game.rules.commands import End
from game.rules.events import Mishapped
from game.rules.game import Game
from game.rules.state import State
from game.school.coach import advise
from game.school.coach_review import par
from game.school.drills import RIG, make_drill

GAMES = 1000


def alone(start: State, name: str) -> State:
    """The machine and its helmsman, with no other unit and no round limit."""
    machine = start.machines[name]
    helmsman = start.helmsman(machine)
    assert helmsman is not None
    sides = tuple(side for side in start.sides if side.name == machine.side)
    return replace(
        start, machines={name: machine}, creatures={helmsman.name: helmsman}, sides=sides, round_limit=None
    )


def rounds_taken(game: Game) -> int:
    while not game.state.result:
        options = advise(game.state).options
        for command in (options[0].route.commands if options else ()) or [End()]:
            if any(isinstance(event, Mishapped) for event in game.play(command).events):
                break
    return game.state.round


def figures(options: Options) -> Iterator[Figure]:
    """The two match if they are within three standard errors."""
    races = [alone(load_scenario("dead-mans-bend").start, "Jackal")]
    races += (alone(make_drill(number, load_catalogue()).start, RIG) for number in (5, 12))
    for start in races:
        expected = par(Game(start, 0).state, next(iter(start.machines)))
        taken = [rounds_taken(Game(start, options.seed + number)) for number in range(GAMES)]
        name = f"{start.name}: par {expected:.2f}, played {fmean(taken):.2f}"
        yield Figure(
            name, abs(fmean(taken) - expected), "rounds", round(3 * stdev(taken) / sqrt(GAMES), 3) + 0.001
        )
