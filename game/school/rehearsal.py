"""Playing a lesson through by its own solutions, so that no pupil meets a step that cannot be done."""

from game.files.errors import FileError, within
from game.files.lessons import Lesson
from game.rules.game import Game
from game.school.attempt import StepAttempt


def begin(lesson: Lesson, number: int, before: Game | None = None, tries: int = 0) -> StepAttempt:
    """A step at its beginning. If it carries on, it does so from `before`, or else from the last solution.

    Each further try has other dice, wherever the step does not fix them.
    """
    step = lesson.steps[number]
    if not step.carry_on:
        attempt = StepAttempt(step, lesson.starts[number], lesson.seed)
    else:
        before = before or solved(lesson, number - 1)
        attempt = StepAttempt(step, before.start, lesson.seed, before.moves)
    # Only now, so that initiative and the setup fall out as they were rehearsed.
    attempt.seed += tries
    return attempt


def solved(lesson: Lesson, number: int) -> StepAttempt:
    attempt = begin(lesson, number)
    attempt.follow(attempt.step.solution)
    return attempt


def rehearse(lesson: Lesson) -> None:
    """Raise a `FileError` for the first step that is over before it begins, or whose solution fails."""
    attempt = None
    for number, step in enumerate(lesson.steps):
        with within(f"steps #{number + 1}", file=lesson.path):
            attempt = begin(lesson, number, attempt)
            if attempt.state.actor is None:
                raise FileError("no creature is up to take a turn")
            if verdict := attempt.verdict():
                raise FileError(
                    f"it is {'met' if verdict.passed else 'lost'} before any move is made", "goal"
                )
            attempt.follow(step.solution)
            verdict = attempt.verdict()
            if step.solution and not (verdict and verdict.passed):
                raise FileError("these moves do not meet the goal", "solution")
