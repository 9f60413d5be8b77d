"""A pupil's way through a lesson, step by step."""

from itertools import takewhile

from game.files.errors import FileError
from game.files.lessons import Answer, Lesson, LessonStep
from game.rules.events import Attacked, Hurt, Mishap, Mishapped
from game.rules.space.grid import Box
from game.school.attempt import StepAttempt, StepVerdict
from game.school.predicates import Story
from game.school.rehearsal import begin, solved
from game.school.way_on import Waypoint, way_on
from game.words.titles import title


class Sitting:
    """Whatever happens there is a way on: another try, the solution, or skipping the step."""

    attempt: StepAttempt

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.number = 0
        self.verdict: StepVerdict | None = None
        self.chosen: Answer | None = None
        """The last answer given to a question."""
        self.was_shown = False
        """Whether the verdict is on the lesson's own solution."""
        self._before: StepAttempt | None = None
        self._tries = 0
        self._begin()

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.number]

    @property
    def is_last(self) -> bool:
        return self.number == len(self.lesson.steps) - 1

    @property
    def is_a_chase(self) -> bool:
        """Whether the step is won by the scenario's own goals, which may lie anywhere."""
        return any(goal.winner for goal in self.step.goal)

    @property
    def is_playing(self) -> bool:
        """Whether it is the pupil's to make moves."""
        return bool(self.step.goal) and self.verdict is None

    @property
    def has_passed(self) -> bool:
        return self.verdict.passed if self.verdict else not (self.step.goal or self.step.answers)

    @property
    def is_finished(self) -> bool:
        return self.is_last and self.has_passed

    @property
    def headline(self) -> str:
        """For the verdict. A step that is meant to end in a setback is not called well done."""
        if not self.has_passed:
            return "Not quite"
        if self.was_shown:
            return "Like this"
        return "What happened" if _is_setback(self.attempt.story) else "Well done"

    @property
    def is_set_afresh(self) -> bool:
        """Whether the pupil is to play on a board that is not as the last step left it."""
        return self.number > 0 and self.is_playing and not self.step.carry_on

    def goal_boxes(self) -> list[Box]:
        """Where this step and those that carry on from it send the pupil, or else where its solution does."""
        later = takewhile(lambda step: step.carry_on, self.lesson.steps[self.number + 1 :])
        boxes = [Box(*goal.reach) for step in (self.step, *later) for goal in step.goal if goal.reach]
        if boxes or self.step.carry_on:
            return boxes
        story = solved(self.lesson, self.number).story
        return [story.state.box(unit) for unit in story.state.units if unit.name == story.pupil]

    def way_on(self) -> list[Waypoint]:
        return way_on(self.attempt, solved(self.lesson, self.number))

    def hint(self) -> str:
        """The step's own. With none, a wrong answer is struck out, or the next move is named."""
        step = self.step
        if step.hint:
            return step.hint
        if step.answers:
            wrong = (f"It is not “{answer.text}”." for answer in step.answers if not answer.right)
            return next(wrong, "Any answer will do.")
        if way := self.way_on():
            return f"Next: {title(self.attempt.state, way[0].command)}."
        return "Rest the mouse on a control to see what it would do. Undo takes a move back."

    def judge(self) -> None:
        """Call this after anything is played, refused, undone or redone."""
        if self.step.goal:
            self.verdict = self.attempt.verdict()
            self.was_shown &= self.verdict is not None

    def answer(self, answer: Answer) -> None:
        self.verdict, self.chosen = StepVerdict(answer.right, answer.say), answer

    def try_again(self) -> None:
        """From the third try, a step that carries on starts where its solution is known to work."""
        self._tries += 1
        self._begin()

    def show_solution(self) -> None:
        """It is played from where it was rehearsed, which may not be where the pupil's last step ended."""
        self.attempt = solved(self.lesson, self.number)
        self.verdict, self.was_shown = self.attempt.verdict(), True

    def go_to(self, number: int) -> None:
        self._before = self.attempt if self.has_passed and number == self.number + 1 else None
        self.number, self._tries = number, 0
        self._begin()

    def _begin(self) -> None:
        self.verdict, self.chosen, self.was_shown = None, None, False
        if self._before and (self._tries > 1 or not self._can_follow(self._before)):
            self._before = None
        self.attempt = begin(self.lesson, self.number, self._before, self._tries)

    def _can_follow(self, before: StepAttempt) -> bool:
        """A valid way through the last step may leave this one nothing to do, or no way to do it."""
        try:
            trial = begin(self.lesson, self.number, before)
            if trial.state.actor is None or trial.verdict():
                return False
            # The solution's distances suit only its own start, and the verdict has already looked for a way.
            if not self.step.solution or any(goal.reach for goal in self.step.goal):
                return True
            trial.follow(self.step.solution)
        except FileError:
            return False
        verdict = trial.verdict()
        return verdict is not None and verdict.passed


def _is_setback(story: Story) -> bool:
    """A refusal, a mishap, a round lost to one, being overturned, or a shot that did no harm."""
    pupil = story.state.creatures.get(story.pupil or "")
    if pupil and (ride := story.state.ride(pupil)) and ride.is_overturned:
        return True
    if story.refused or any(each.mishap is not Mishap.NONE for each in story.told(Mishapped)):
        return True
    if any(story.told(Attacked)):
        return not any(each.felt >= each.threshold for each in story.told(Hurt))
    return story.state.turn.is_wobbling
