"""The map: terrain, thin walls, doors, zones and hazards."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.rules.powers.vocabulary import Patch
from game.rules.space.footing import Footing, Gait, Mask
from game.rules.space.grid import Box, Point, Size, Square
from game.rules.space.sightlines import WallIndex, WallPiece
from game.rules.space.terrain import Terrain


@dataclass(frozen=True, slots=True)
class Door:
    """A thin wall while it is closed."""

    start: Point
    end: Point
    closed: bool = True

    @property
    def centre(self) -> Point:
        return (self.start[0] + self.end[0]) / 2, (self.start[1] + self.end[1]) / 2


@dataclass(frozen=True, slots=True)
class Picture:
    """Which picture lies under a map, and where. No rule reads it."""

    key: str
    area: tuple[float, float, float, float]
    """Its x, y, width and height, in squares."""


@dataclass(frozen=True)
class Board:
    """A map. `rows` are equally long strings of `Terrain` letters, north first."""

    rows: tuple[str, ...]
    walls: tuple[tuple[Point, ...], ...] = ()
    doors: tuple[Door, ...] = ()
    zones: dict[str, Box] = field(default_factory=dict, hash=False)
    name: str = ""
    theme: str = "canyon"
    picture: Picture | None = None
    roofed: bool = False
    """Its walls and doors stop a flier."""
    patches: tuple[Patch, ...] = ()
    origin: Square = (0, 0)
    """Where its corner is, in the squares of the map that an endless road ran on from. No rule reads it."""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def __getstate__(self) -> dict[str, object]:
        """What has been worked out from a board is not sent to another process with it."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def has_point(self, point: Point) -> bool:
        """Whether it is on the map or on its edge."""
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height

    def terrain(self, square: Square) -> Terrain:
        """The square must be on the map."""
        return Terrain(self.rows[square[1]][square[0]])

    def with_door(self, number: int, closed: bool) -> "Board":
        """A new board, with the door of that index opened or closed."""
        doors = list(self.doors)
        doors[number] = replace(doors[number], closed=closed)
        return self._sharing(replace(self, doors=tuple(doors)))

    def with_patches(self, patches: Iterable[Patch]) -> "Board":
        return self._sharing(replace(self, patches=tuple(patches)))

    def _sharing(self, board: "Board") -> "Board":
        """All that no door or hazard changes is worked out once."""
        vars(board)["_fixed"] = self._fixed
        return board

    def painted(self, areas: Iterable[Box], terrain: Terrain) -> "Board":
        rows = list(self.rows)
        for x, y, width, height in areas:
            rows[y : y + height] = [
                row[:x] + terrain * width + row[x + width :] for row in rows[y : y + height]
            ]
        return replace(self, rows=tuple(rows))

    @cached_property
    def as_known(self) -> "Board":
        """Without its hidden hazards."""
        known = [each for each in self.patches if not each.hidden]
        return self if len(known) == len(self.patches) else self.with_patches(known)

    @cached_property
    def veils(self) -> list[Patch]:
        """The hazards that block sight."""
        return [each for each in self.as_known.patches if each.hazard.blocks_sight]

    def footing(self, size: Size, gait: Gait) -> Footing:
        """Where such a mover can stand and step. It is worked out once for each board."""
        if gait is Gait.WINGS:
            return self.from_the_air.footing(size, Gait.FEET)
        key = size.span, gait
        if key not in self._footings:
            difficult = [
                area for each in self.as_known.patches if each.hazard.difficult for area in each.areas
            ]
            self._footings[key] = self._fixed.footing(*key).walled(self._closed_doors).hindered(difficult)
        return self._footings[key]

    def walls_between(self, a: Box, b: Box) -> list[WallPiece]:
        """Every thin wall and face of a wall square that a line from one box to the other could touch."""
        return self.obstacles.walls_between(a, b)

    @cached_property
    def from_the_air(self) -> "Board":
        """With only what stops a flier, or gives cover to or from one."""
        if not self.roofed:
            return Board((Terrain.GROUND * self.width,) * self.height)
        levelled = {ord(each): Terrain.GROUND for each in Terrain if each is not Terrain.WALL}
        return Board(tuple(row.translate(levelled) for row in self.rows), self.walls, self.doors)

    @cached_property
    def obstacles(self) -> "Obstacles":
        return replace(self._fixed.obstacles, doors=WallIndex(self._closed_doors))

    @property
    def letters(self) -> NDArray[np.uint8]:
        """Each square's letter as a byte, by [y, x]."""
        return self._fixed.letters

    @property
    def thin_walls(self) -> list[WallPiece]:
        """Closed doors included."""
        return self._fixed.thin_walls + self._closed_doors

    @property
    def _closed_doors(self) -> list[WallPiece]:
        return _pieces((door.start, door.end) for door in self.doors if door.closed)

    @cached_property
    def _footings(self) -> dict[tuple[int, Gait], Footing]:
        return {}

    @cached_property
    def _fixed(self) -> "_Fixtures":
        return _Fixtures(self.rows, _pieces(self.walls))


@dataclass(frozen=True, slots=True, eq=False)
class Obstacles:
    """All on a board that gives cover. Unlike a board it is light and quick to hash, so caches key on it."""

    walls: WallIndex
    doors: WallIndex
    low: WallIndex

    def walls_between(self, a: Box, b: Box) -> list[WallPiece]:
        return self.walls.between(a, b) + self.doors.between(a, b)

    def low_between(self, a: Box, b: Box) -> list[Box]:
        """Every low obstacle that a line from one box to the other could touch."""
        return [Box(int(x), int(y), 1, 1) for x, y, _, _ in self.low.between(a, b)]


class _Fixtures:
    """What is worked out from a board's terrain and walls, when it is first needed."""

    def __init__(self, rows: tuple[str, ...], thin_walls: list[WallPiece]) -> None:
        self.letters = np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1)
        self.thin_walls = thin_walls
        self._footings: dict[tuple[int, Gait], Footing] = {}

    def footing(self, span: int, gait: Gait) -> Footing:
        if (span, gait) not in self._footings:
            self._footings[span, gait] = Footing.over(self.letters, span, gait).walled(self.thin_walls)
        return self._footings[span, gait]

    @cached_property
    def obstacles(self) -> Obstacles:
        """With the doors open. Walls count by their outer faces, and a low obstacle as its diagonal."""
        wall = np.pad(self.letters == ord(Terrain.WALL), 1)
        y, x0, x1 = runs_in(wall[1:, 1:-1] != wall[:-1, 1:-1])
        x, y0, y1 = runs_in((wall[1:-1, 1:] != wall[1:-1, :-1]).T)
        thin = np.array(self.thin_walls, float).reshape(-1, 4)
        faces = np.vstack([thin, np.column_stack([x0, y, x1, y]), np.column_stack([x, y0, x, y1])])
        y, x = np.nonzero(self.letters == ord(Terrain.LOW_OBSTACLE))
        return Obstacles(WallIndex(faces), WallIndex([]), WallIndex(np.column_stack([x, y, x + 1, y + 1])))


def rows_of(letters: NDArray[np.uint8]) -> tuple[str, ...]:
    return tuple(row.tobytes().decode() for row in letters)


def _pieces(lines: Iterable[tuple[Point, ...]]) -> list[WallPiece]:
    return [(*a, *b) for line in lines for a, b in pairwise(line) if a != b]


def runs_in(mask: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """The row, start and stop of each run of True."""
    change = np.diff(np.pad(mask, ((0, 0), (1, 1))).astype(np.int8))
    rows, starts = np.nonzero(change == 1)
    return rows, starts, np.nonzero(change == -1)[1]
