"""One try at one step of a lesson."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from game.files.errors import within
from game.files.lessons import LessonStep, Pointer
from game.files.moves import parse_move
from game.rules.commands import Command
from game.rules.events import Rolled
from game.rules.game import Game, Move
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Plan, Reactor, usual_reaction
from game.rules.rolls.dice import Dice, Roll, Table
from game.rules.state import State
from game.school.predicates import Story, is_met, is_out_of_reach


@dataclass(frozen=True, slots=True)
class StepVerdict:
    passed: bool
    text: str


class StepAttempt(Game):
    """A game that throws a step's fixed dice, and cannot be undone past the step's beginning."""

    def __init__(self, step: LessonStep, start: State, seed: int, moves: Iterable[Move] = ()) -> None:
        """`moves` are those of the steps that this one carries on from. Its own setup is played after."""
        super().__init__(start, seed, moves)
        self.step = step
        self.refused: Reason | None = None
        for number, line in enumerate(step.setup, 1):
            with within(f"setup #{number}"):
                super().play(*parse_move(line, self.state))
        self._first = len(self.moves)

    @property
    def can_undo(self) -> bool:
        return len(self.moves) > self._first

    @property
    def story(self) -> Story:
        return Story(self.states[self._first :], self.moves[self._first :], self.refused)

    @property
    def used_fixed_dice(self) -> bool:
        return any((each.roll, None) in self.step.table for each in self.story.told(Rolled))

    def play(
        self,
        command: Command,
        table: Table | None = None,
        *,
        plan: Plan | None = None,
        reactor: Reactor = usual_reaction,
    ) -> Move:
        """A fixed sum that the dice in hand cannot show becomes the nearest that they can."""
        fixed, self.refused = {**self.step.table, **(table or {})}, None
        tried = set()
        while True:
            try:
                return super().play(command, fixed, plan=plan, reactor=reactor)
            except Refusal as refusal:
                roll, shown, dice = map(refusal.facts.get, ("roll", "shown", "dice"))
                if not (isinstance(roll, Roll) and isinstance(shown, int) and isinstance(dice, Dice)):
                    raise
                fixed = {key: value for key, value in fixed.items() if key[0] is not roll}
                # One name may serve unlike dice in a move. If no sum suits them all, they are thrown.
                if roll not in tried:
                    fixed[roll, None] = min(max(shown, len(dice.each)), sum(dice.each))
                tried.add(roll)

    def spare(self) -> Self:
        """A copy on which to try moves, with the same dice."""
        spare = self.rewind(len(self.moves))
        spare.refused = None
        return spare

    def follow(self, lines: Sequence[str]) -> None:
        """Play moves as a moves file writes them. The last may be one that is meant to be refused."""
        for number, line in enumerate(lines, 1):
            with within(f"solution #{number}"):
                try:
                    self.play(*parse_move(line, self.state))
                except Refusal as refusal:
                    self.refused = refusal.reason
                    if number < len(lines) or self.verdict() is None:
                        raise

    def verdict(self) -> StepVerdict | None:
        """None while the step can still go either way."""
        step, story = self.step, self.story
        if not step.goal:
            return None
        if any(is_met(goal, story) for goal in step.goal):
            return StepVerdict(True, step.done)
        if slip := next((slip for slip in step.wrong if is_met(slip.when, story)), None):
            return StepVerdict(False, slip.say)
        return StepVerdict(False, step.otherwise) if self._is_lost(story) else None

    def pointers(self) -> list[Pointer]:
        story = self.story
        return [
            each
            for each in self.step.point
            if (not each.after or is_met(each.after, story))
            and not (each.until and is_met(each.until, story))
        ]

    def _is_lost(self, story: Story) -> bool:
        left = self.step.turns - story.turns_ended
        if left <= 0 or self.state.result or self.state.creatures[story.pupil or ""].is_down:
            return True
        return left == 1 and all(is_out_of_reach(goal, story) for goal in self.step.goal)
