"""A game seen in a mirror. Two mirrors make a rotation."""

from dataclasses import replace

from game.rules import commands
from game.rules.space.board import Board, Door
from game.rules.space.grid import STEPS, Box, Facing


class Mirror:
    """Swaps east and west, or with `diagonal` swaps x and y."""

    def __init__(self, state, diagonal):
        self.original, self.diagonal = state, diagonal

    def point(self, point):
        x, y = point
        return (y, x) if self.diagonal else (self.original.board.width - x, y)

    def box(self, box):
        x, y = min(map(self.point, box.corners()))
        return Box(x, y, box.height, box.width) if self.diagonal else Box(x, y, box.width, box.height)

    def square(self, at, span=1):
        return at and self.box(Box(*at, span, span))[:2]

    def facing(self, facing):
        dx, dy = facing.step
        return Facing(STEPS.index((dy, dx) if self.diagonal else (-dx, dy)))

    def command(self, command):
        match command:
            case commands.Steer(degrees):
                return commands.Steer(-degrees)
            case commands.Walk(to) | commands.Leave(to):
                return replace(command, to=self.square(to, self.original.actor.size.span))
            case commands.FireAt(corner) | commands.Pry(corner) | commands.UseDoor(corner):
                return replace(command, corner=self.point(corner))
        return command

    def state(self):
        state, board = self.original.copy(), self.original.board
        rows = (
            map("".join, zip(*board.rows, strict=True))
            if self.diagonal
            else (row[::-1] for row in board.rows)
        )
        state.board = Board(
            tuple(rows),
            tuple(tuple(map(self.point, wall)) for wall in board.walls),
            tuple(Door(self.point(door.start), self.point(door.end), door.closed) for door in board.doors),
            {name: self.box(zone) for name, zone in board.zones.items()},
            roofed=board.roofed,
        )
        for name, unit in state.machines.items():
            state.machines[name] = replace(unit, at=self.box(unit.box)[:2], facing=self.facing(unit.facing))
        for name, unit in state.creatures.items():
            state.creatures[name] = replace(unit, at=self.square(unit.at, unit.size.span))
        state.tethers = tuple(
            replace(line, anchor=line.anchor and self.point(line.anchor)) for line in state.tethers
        )
        return state
