"""Learn to drive while you wait: the school's first lessons, on a guest's own board."""

from functools import cache

from game.files.content.loading import stock_catalogue
from game.files.lessons import Lesson, read_lesson
from game.match.match import Match
from game.match.seats import SOLO
from game.rules.space.grid import Box
from game.school.sitting import Sitting
from game.school.syllabus import bundled_lessons
from game.view.plain import as_json
from game.web.page.drafting import tiles_of
from game.web.page.gallery import Gallery
from game.web.page.showing import Showing
from game.web.page.staging import Json
from game.words.refusals import Notice

LESSONS = 4
"""They teach the segments and every kind of turn."""


@cache
def _lesson(number: int) -> Lesson:
    return read_lesson(bundled_lessons()[number], stock_catalogue())


class Tutorial:
    def __init__(self, gallery: Gallery) -> None:
        self._number, self.sitting = 0, Sitting(_lesson(0))
        self._match = Match(self.sitting.attempt, has_fixed_dice=True)
        self.showing = Showing(self._match, SOLO, gallery)
        self.judge()

    @property
    def is_finished(self) -> bool:
        return self.sitting.is_finished and self._number == LESSONS - 1

    def judge(self, refusal: Notice | None = None) -> None:
        """After a move, or after one that would be refused: some steps ask the pupil to try that."""
        sitting = self.sitting
        sitting.attempt.refused = refusal.reason if refusal else None
        sitting.judge()
        if refusal and not sitting.has_passed:
            # Weighing a move that cannot be made is no slip.
            sitting.attempt.refused = None
            sitting.judge()
        self._match.hold("" if sitting.is_playing else "Read the lesson, and go on from there.")

    def go_on(self) -> None:
        if self.sitting.is_last:
            self._number = (self._number + 1) % LESSONS
            self.sitting = Sitting(_lesson(self._number))
        else:
            self.sitting.go_to(self.sitting.number + 1)
        self._set_the_board()

    def try_again(self) -> None:
        self.sitting.try_again()
        self._set_the_board()

    def show_solution(self) -> None:
        if not self.sitting.is_playing:
            return
        self.sitting.show_solution()
        attempt = self.sitting.attempt
        self._match.take_up(attempt.rewind(len(attempt.moves) - len(attempt.story.moves)))
        self._match.carry_on(attempt)
        self._match.hold("Read the lesson, and go on from there.")

    def answer(self, number: int) -> None:
        if number < len(self.sitting.step.answers):
            self.sitting.answer(self.sitting.step.answers[number])
            self.judge()

    def state(self) -> Json:
        sitting, step, verdict = self.sitting, self.sitting.step, self.sitting.verdict
        return {
            "heading": f"Lesson {self._number + 1} of {LESSONS}",
            "detail": sitting.lesson.name,
            "lesson": {
                "say": step.say_on_page or step.say,
                "tiles": tiles_of(self.showing.view.prompt.turn((), None)),
                "goals": [as_json(Box(*goal.reach)) for goal in step.goal if goal.reach],
                "answers": [] if sitting.has_passed else [each.text for each in step.answers],
                "verdict": verdict and {"headline": sitting.headline, "text": verdict.text},
                "has_passed": sitting.has_passed,
                "is_finished": self.is_finished,
            },
        }

    def _set_the_board(self) -> None:
        self._match.take_up(self.sitting.attempt)
        self.judge()
