"""A lesson, on the real battle screen. It is never autosaved."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import Vector2

from game.client.battle import errands
from game.client.battle.layout import Layout
from game.client.battle.modes.mode import Mode
from game.client.battle.screen import Battle
from game.client.battle.view import Intent
from game.client.coach.advisor import HINT
from game.client.context import Context
from game.client.pages.page import is_enter
from game.client.school.framing import frame_step
from game.client.school.tutor import Tutor
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Message
from game.files.errors import FileError
from game.files.lessons import Answer, Lesson
from game.rules.driving.helm import Resource
from game.rules.game import Game
from game.school.attempt import Verdict
from game.school.sitting import Sitting
from game.school.syllabus import BASICS, Syllabus, bundled_lessons, load_lesson, progress_id
from game.seeds import fresh_seed
from game.words.refusals import Explanation


def start_lesson(app: Context, path: Path) -> None:
    """Open a lesson over the present screen, or say what is wrong with it."""
    try:
        lesson = load_lesson(path, app.catalogue)
    except FileError as error:
        app.open(Message(app, "That lesson does not open", str(error)))
    else:
        app.open(LessonBattle(app, lesson))


class LessonBattle(Battle):
    def __init__(self, app: Context, lesson: Lesson) -> None:
        self.sitting = Sitting(lesson)
        self._wants_hint = False
        self._refusal = ""
        """The refusal that ended the step. It stays up, with its link, while the tutor speaks of it."""
        self._framed_for: tuple[float, float] | None = None
        super().__init__(app, Game(lesson.starts[0], lesson.seed), autosave=False)
        self.preferences = replace(app.preferences, log=True, follow=True)
        self.session.has_fixed_dice = True
        self.guide = Tutor(self)
        self._take_up()
        self.camera.arrive()

    @property
    def verdict(self) -> Verdict | None:
        """It waits until the move has been played out."""
        return None if self.stage.event else self.sitting.verdict

    @property
    def has_coachs_hint(self) -> bool:
        """Then the coach's Hint is the only one, and brings the step's hint with it."""
        pupil = self.sitting.attempt.story.states[0].actor
        return self.coached and pupil is not None and pupil.is_at_helm

    @property
    def hinting(self) -> bool:
        return self.mode.name == HINT if self.has_coachs_hint else self._wants_hint

    @property
    def can_review(self) -> bool:
        return self.sitting.is_a_chase and self.verdict is not None

    def choose(self, name: str) -> None:
        if name == HINT and not self.has_coachs_hint:
            self.toggle_hint()
        else:
            super().choose(name)

    def review(self) -> None:
        errands.review(self.app, self.session.game)

    def toggle_hint(self) -> None:
        self._wants_hint = not self._wants_hint

    def answer(self, answer: Answer) -> None:
        self.sitting.answer(answer)
        self._wants_hint = False
        self._refresh(follow=False)

    def try_again(self) -> None:
        self.sitting.try_again()
        self._take_up()

    def show_solution(self) -> None:
        self.sitting.show_solution()
        attempt = self.session.game = self.sitting.attempt
        story = attempt.story
        self.stage.cut_to(story.states[0])
        self._frame()
        self._animate(len(attempt.moves) - len(story.moves))

    def go_to(self, number: int) -> None:
        self.sitting.go_to(number)
        self._wants_hint = False
        self._take_up()

    def go_on(self) -> None:
        if not self.sitting.is_last:
            self.go_to(self.sitting.number + 1)
            return
        self.close()
        if self.sitting.is_finished:
            _congratulate(self.app, self.sitting.lesson)

    def act(self, intent: Intent) -> None:
        self.sitting.attempt.refused = None
        super().act(intent)

    def warn(self, text: str) -> None:
        """Some steps ask the pupil to try what the rules refuse."""
        super().warn(text)
        if isinstance(text, Explanation) and self.sitting.is_playing:
            self.sitting.attempt.refused = text.reason
            self.sitting.judge()
            if self.sitting.verdict:
                self._refusal = text
                self._refresh(follow=False)

    def undo(self) -> None:
        self.sitting.attempt.refused, self._refusal = None, ""
        super().undo()

    def pause(self) -> None:
        answers = [("Rules sheet", self.app.go.show_rules), ("Leave", self.close), ("Resume", None)]
        self.app.open(Message(self.app, self.sitting.lesson.name, self.sitting.step.say, answers))

    def show_result(self) -> None:
        """The tutor tells the result. Asking for it again reviews a chase, and otherwise goes on."""
        if self._result_shown and self.can_review:
            self.review()
        elif self._result_shown:
            self._way_on()()
        self._result_shown = True

    def show_players(self) -> None:
        self.lend_turn()

    def lend_turn(self) -> None:
        self.warn("In a lesson the driving is yours.")

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        if not is_enter(event) or self.sitting.is_playing:
            super().handle(event, pointer)
        else:
            self._way_on()()

    def draw(self, canvas: Canvas) -> None:
        if self._framed_for != canvas.rect.size:
            self.camera.fit(canvas)
            self._frame()
            self.camera.arrive()
        super().draw(canvas)

    def _way_on(self) -> Callable[[], object]:
        step, verdict = self.sitting.step, self.sitting.verdict
        if self.stage.event or (step.answers and not (verdict and verdict.passed)):
            return self.stage.catch_up
        return self.try_again if verdict and not verdict.passed else self.go_on

    def _take_up(self) -> None:
        """Put the sitting's present attempt on the board."""
        self.session.game = self.sitting.attempt
        if self.sitting.is_a_chase:
            # With the lesson's own seed, every pupil who followed the coach would meet the same luck.
            self.session.game.seed = fresh_seed()
        self.coached, self.warning, self._refusal = self.sitting.step.coach, "", ""
        self.autoplay.paused = False
        # Steps point at the usual controls, whatever the player likes to have in a battle.
        self.preferences.reach, self.preferences.free_steering = False, True
        self.preferences.minimap = self.sitting.is_a_chase
        self.stage.cut_to(self.session.state)
        self._frame()
        self._refresh()

    def _refresh(self, follow: bool = True, pay: Resource | None = None) -> None:
        sitting = self.sitting
        sitting.judge()
        super()._refresh(follow, pay)
        # The panels offer nothing while the tutor has the floor.
        self.view.watching |= not sitting.is_playing
        self.offers = [
            each for each in self.offers if sitting.is_playing and each.id not in ("lend", "take-over")
        ]
        finished, name = self.app.progress.finished, progress_id(sitting.lesson.path)
        if sitting.is_finished and name not in finished:
            finished.add(name)
            self.app.progress.write()

    def _usual_mode(self) -> Mode:
        return super()._usual_mode() if self.sitting.is_playing else Mode(self.view, self._refusal)

    def _forbids(self, intent: Intent) -> str | None:
        if not self.sitting.is_playing:
            return "Read the lesson's panel, at the right, and go on from there."
        return super()._forbids(intent)

    def _play_by_itself(self) -> bool:
        return self.sitting.is_playing and super()._play_by_itself()

    def _follow(self) -> None:
        """A board that holds still is easier to learn on, so it moves only for an actor out of view."""
        state = self.view.state
        room = Layout(self.camera.screen).board
        if self.sitting.is_a_chase or (
            state.actor and not room.contains(self.camera.rect(state.box(state.actor)))
        ):
            super()._follow()

    def _frame(self) -> None:
        self._framed_for = self.camera.screen.size
        frame_step(self.camera, self.sitting)


def _congratulate(app: Context, lesson: Lesson) -> None:
    answers: list[tuple[str, Callable[[], object] | None]] = [("Close", None)]
    lines = [f"You have finished “{lesson.name}”."]
    if lesson.path in bundled_lessons()[BASICS - 1 : BASICS]:
        lines += ["That is the whole turning sequence, and enough to play. The rules sheet has it on a page."]
        answers.append(("Rules sheet", app.go.show_rules))
    if coming := Syllabus.read(app.catalogue).up_next(app.progress.finished, lesson.path):
        lines += [f"Next is “{coming.name}”. {coming.blurb}"]
        answers.append(("Next lesson", partial(start_lesson, app, coming.path)))
    else:
        lines += ["No lesson is left. The corner drills never run out."]
    app.open(Message(app, "Lesson finished", "\n".join(lines), answers))
