"""What a move and a frame cost in an endless road's first leg and in its fiftieth, and a new leg too."""

import statistics
from dataclasses import replace
from functools import partial

import pygame

from benchmarks import activities as do
from benchmarks.figure import Figure
from benchmarks.window import USUAL, WORST, milliseconds, opened, timed, usual
from game.bot import decide, prepare, react
from game.chases.generator import make_chase
from game.chases.order import ChaseOrder, Length, RoadKind
from game.files.content.loading import stock_catalogue
from game.rules.commands import End, GmCondition, GmHitPoints
from game.rules.game import Game
from game.rules.lands.legs import leg_of
from game.rules.turns import goals
from game.rules.turns.sides import Goal, Side
from game.rules.units.stats import Condition

LEGS = 50
_REPEATS = 7


def start(seed):
    """Nobody is the computer's, so that the window waits, and no goal is met."""
    order = ChaseOrder(seed, RoadKind.CANYON, Length.SHORT, pursuers=("skirmisher",), endless=True)
    state = make_chase(order, stock_catalogue()).scenario.start
    for name, each in state.machines.items():
        state.machines[name] = replace(each, design=replace(each.design, hp=5000), hp=5000)
    for name, each in state.creatures.items():
        state.creatures[name] = replace(each, stats=replace(each.stats, hp=500), hp=500)
    return replace(state, sides=(Side("Runners", Goal(lead=2000)), Side("Pursuers", Goal(disable=True))))


def driven(seed, legs=LEGS):
    """The computer plays. The game master heals and rights everyone, and holds back a runner far ahead."""
    game = Game(start(seed), seed)
    while (state := game.state).endless.legs <= legs:
        if hurt := next((each for each in state.units if each.hp < each.max_hp / 2), None):
            game.play(GmHitPoints(hurt.name, hurt.max_hp))
        elif rolled := next((each for each in state.machines.values() if each.is_overturned), None):
            game.play(GmCondition(rolled.name, Condition.OVERTURNED, False))
        elif state.actor.side == "Runners" and (goals.lead(state, "Runners") or 0) > 250:
            game.play(End())
        else:
            game.play(decide(state).command, reactor=react)
    return game


def moves_in(game, leg):
    """The numbers of those made while it was the last leg. The last of them lays the next."""
    return [number for number, state in enumerate(game.states[:-1]) if state.endless.legs == leg]


def move_cost(game, numbers):
    """The mean microseconds of playing them, each at its quickest."""

    def once(number):
        return milliseconds(partial(game.rewind(number).play, game.moves[number].command, reactor=react))

    return 1000 * statistics.mean(min(once(number) for _ in range(_REPEATS)) for number in numbers)


def ending_the_turn(app):
    yield from range(30)
    app.top.console.warns_before_ending = False
    do.press(pygame.K_RETURN)
    yield from range(90)


def leg_figures(game, leg):
    *plain, laying = moves_in(game, leg)
    yield Figure(f"Leg {leg}: a move", move_cost(game, plain), "µs")
    leg_of.cache_clear()
    before = game.rewind(laying)
    ready = milliseconds(lambda: (before.play(End()), prepare(before.state)))
    yield Figure(f"Leg {leg}: the next leg, with the computer's racing lines", ready / 1000, "s", 1)
    leg_of.cache_clear()
    with opened() as window:
        window.app.go.play(game.rewind(laying))
        window.step(0)
        yield Figure(f"Leg {leg}, panning: 95% of frames", usual(timed(window, do.panning)), "ms", USUAL)
        worst = max(timed(window, ending_the_turn))
        assert window.app.top.match.state.endless.legs == leg + 1
        yield Figure(f"Leg {leg}: worst frame as the next is laid", worst, "ms", WORST)


def figures(options):
    game = driven(options.seed)
    yield Figure(f"Moves in {LEGS} legs", len(game.moves), "")
    yield Figure("Longest board", max(state.board.width for state in game.states), "squares")
    yield from leg_figures(game, 1)
    yield from leg_figures(game, LEGS)
