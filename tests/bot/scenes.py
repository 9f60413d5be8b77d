"""Small scenes for the computer to play, with Red against Blue."""

from functools import partial

from game.bot import Style, decide
from game.rules.commands import End
from game.rules.space.grid import Box
from game.rules.turns.sides import Goal, Side
from tests.rules import table
from tests.rules.table import AXE, BOW, Table, open_ground

EXIT = {"exit": Box(57, 0, 3, 30)}
ROAD = open_ground(zones=EXIT)
FIGHT = Side("Red"), Side("Blue")
DUEL = Side("Red", Goal(disable=True)), Side("Blue", Goal(disable=True))
RACE = Side("Red", Goal(reach="exit")), Side("Blue", Goal(disable=True))
HUNT = Side("Red", Goal(disable=True)), Side("Blue", Goal(reach="exit"))

vex = partial(table.vex, side="Red")
pip = partial(table.pip, side="Red")
dee = partial(table.dee, side="Red")
bram = partial(table.bram, side="Blue")
red = partial(table.thug, "Red", side="Red", attacks=[AXE])
blue = partial(table.thug, "Blue", side="Blue", attacks=[AXE])
archer = partial(table.thug, "Archer", side="Blue", attacks=[BOW])


def scene(*units, sides=FIGHT, **options):
    return Table(*units, sides=sides, **options)


def turn(game, style=Style.BALANCED):
    """Let the computer play one turn, and return its commands but the last."""
    commands = []
    while not game.state.result:
        commands.append(decide(game.state, style).command)
        game.play(commands[-1])
        if isinstance(commands[-1], End):
            return commands[:-1]
    return commands


def kinds(commands):
    return [type(command) for command in commands]


def rounds(game, count, side="Red"):
    """The computer plays one side for so many rounds, and everybody else only ends their turn."""
    commands, last = [], game.state.round + count
    while not game.state.result and game.state.round < last:
        if game.state.actor.side == side:
            commands += turn(game)
        else:
            game.play(End())
    return commands
