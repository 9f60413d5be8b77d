"""Corner drills: a road made from a number, with a start from which one kind of turn is clearly right."""

from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil
from random import Random

from game.files.content.catalogue import Catalogue
from game.rules.driving.helm import TurnKind
from game.rules.game import Game
from game.rules.space.board import Board
from game.rules.space.grid import SQUARE_FEET, Box, Facing, Square
from game.rules.space.terrain import Terrain
from game.rules.state import State
from game.rules.turns.sides import Goal, Side
from game.rules.units import building, crew
from game.rules.units.designs import HELM, Design
from game.rules.units.stat_block import StatBlock
from game.rules.units.stats import Abilities, Proficiency
from game.rules.units.unit import Creature, Machine
from game.school import coach_words as words
from game.school.coach import race_of, weigh
from game.school.coach_advice import NoLine, RatedRoute
from game.school.coach_review import HelmTurn
from game.words.text import percent

RIG, HELMSMAN, SIDE, EXIT = "Trainer", "Pupil", "Learners", "exit"

MARGIN = 0.3
"""The rounds by which the right kind of turn beats every other line."""

STARS = (0.05, 0.6)
"""Three stars give away no more rounds than the first of these, and two no more than the second."""

_FRAMES = ("skirmisher", "skirmisher", "hauler", "hauler", "ruiner")
_DEXTERITIES = (10, 12, 14, 16, 18, 20)
"""None is so low that a Fast turn can roll the rig over."""
_ROADS = 200
"""How many to try. It takes a few, unless the user's own frames have nothing to choose between."""
_SPARE_ROUNDS = 8
_VERGE = 3


@dataclass(frozen=True, slots=True)
class Drill:
    number: int
    start: State
    feet: int
    """To the exit, by the shortest way."""
    options: tuple[RatedRoute, ...]
    """The first helm turn's, the best first."""

    @property
    def par(self) -> float:
        return self.options[0].rounds

    @property
    def answer(self) -> TurnKind | None:
        return self.options[0].route.turn

    @property
    def task(self) -> str:
        """Par is rounded here, since its fraction would give the gamble away."""
        par = words.rounds_text(round(self.par))
        return f"The exit is {self.feet} ft away: about {par} on the best line. Careful turn, or Fast?"

    @property
    def explanation(self) -> str:
        by_kind = {option.route.turn: option for option in self.options}
        careful, fast = by_kind[TurnKind.CAREFUL], by_kind[TurnKind.FAST]
        risk = percent(1 - fast.route.mishaps[0])
        margin = words.rounds_text(self.options[1].behind(self.options[0]))
        if self.answer is TurnKind.FAST:
            return (
                f"Here the gamble pays. The Fast turn fails {risk} of the time, but it gains "
                f"{fast.gained} ft to the careful turn’s {careful.gained}, and with its mishaps counted it "
                f"still beats every safe line by {margin}."
            )
        return (
            f"Here the careful turn is better, by {margin}. It rolls no dice, and the Fast "
            f"turn’s extra ground does not pay for a check that fails {risk} of the time."
        )

    def remark(self, turn: HelmTurn) -> str:
        """On a first helm turn that was of the right kind, and still gave something away."""
        is_misplaced = turn.lost and turn.driven and turn.driven.route.turn is self.answer
        return "You chose the right kind of turn, but not its best place." if is_misplaced else ""


def stars(lost: float) -> int:
    """From 1 to 3, by the rounds that the decisions gave away."""
    return 1 + sum(lost <= most for most in STARS)


def praise(lost: float) -> str:
    """In step with the stars."""
    grades = "There is a much better line", "Close to the best line", "Very close to the best line"
    return grades[stars(lost) - 1] if lost else "The best line"


def make_drill(number: int, catalogue: Catalogue) -> Drill:
    """The same number makes the same drill. Raises `NoLine` if the catalogue's frames allow none."""
    dice = Random(number)
    answer = dice.choice((TurnKind.CAREFUL, TurnKind.FAST))
    for _ in range(_ROADS):
        design = building.build_rig(catalogue.frames[dice.choice(_FRAMES)], 3, [])
        board, facing, starts = _road(dice, design)
        dexterity = dice.choice(_DEXTERITIES)
        for at in starts:
            start = _position(f"Corner drill {number}", board, design, at, facing, dexterity)
            state = Game(start, 0).state
            try:
                race = race_of(state, state.machines[RIG])
            except NoLine:
                break
            if _is_clear(found := weigh(state, race).options, answer):
                limited = replace(start, round_limit=ceil(found[0].rounds) + _SPARE_ROUNDS)
                return Drill(number, limited, round(race.feet[race.driver.ground.spot(at)]), found)
    raise NoLine("No drill can be made for these frames. Your own content may have changed their speeds.")


def _is_clear(found: tuple[RatedRoute, ...], answer: TurnKind) -> bool:
    if {option.route.turn for option in found} != {None, TurnKind.CAREFUL, TurnKind.FAST}:
        return False
    best, second, _ = found
    return best.route.turn is answer and second.rounds - best.rounds >= MARGIN


def _road(dice: Random, design: Design) -> tuple[Board, Facing, list[Square]]:
    """A road that runs north or south into a corner, the facing along it, and some places to start from.

    The long way runs across the map, as the window does.
    """
    span, segment = design.size.span, max(2, design.speed // SQUARE_FEET)
    width = span + dice.randint(1, 2)
    down, across = dice.choice((-1, 1)), dice.choice((-1, 1))
    approach = dice.randint(segment, 2 * segment - 2)
    bends = [(0, -down * approach), (0, 0), (across * dice.randint(2 * segment, 4 * segment), 0)]
    if dice.random() < 0.4:
        bends.append((bends[-1][0], -down * dice.randint(width + 1, max(width + 1, segment))))
    left, top = (min(bend[axis] for bend in bends) - _VERGE for axis in (0, 1))
    bends = [(x - left, y - top) for x, y in bends]
    columns, lines = (max(bend[axis] for bend in bends) + width + _VERGE for axis in (0, 1))
    rows = [[Terrain.WALL] * columns for _ in range(lines)]

    def pave(a: Square, b: Square, terrain: Terrain) -> None:
        (x, y), (east, south) = map(min, a, b), map(max, a, b)
        for row in rows[y : south + width]:
            row[x : east + width] = [terrain] * (east + width - x)

    for a, b in pairwise(bends):
        pave(a, b, Terrain.ROAD)
    x, y = bends[1]
    if dice.random() < 0.4:
        drift = x + across * dice.randint(width + 1, max(width + 1, 2 * segment - width)), y
        pave(drift, drift, dice.choice((Terrain.SAND, Terrain.RUBBLE, Terrain.MUD)))
    board = Board(tuple(map("".join, rows)), zones={EXIT: Box(*bends[-1], width, width)}, name="Corner drill")
    lane = x + dice.randint(0, width - span)
    starts = [(lane, y - down * back) for back in range(width, approach + 1)]
    return board, Facing.S if down > 0 else Facing.N, dice.sample(starts, min(6, len(starts)))


def _position(name: str, board: Board, design: Design, at: Square, facing: Facing, dexterity: int) -> State:
    stats = StatBlock(
        12,
        30,
        abilities=Abilities(dexterity=dexterity),
        proficiencies=frozenset({Proficiency.LAND_VEHICLES}),
    )
    rig = Machine(RIG, design, at, facing, design.hp, (SIDE,))
    pupil = Creature(HELMSMAN, stats, stats.hp, SIDE, aboard=RIG, place=HELM, initiative=10)
    return crew.muster(State(board, {RIG: rig}, {HELMSMAN: pupil}, (Side(SIDE, Goal(EXIT)),), name=name))
