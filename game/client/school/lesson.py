"""A lesson, on the real battle screen. It is never autosaved."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from game.client.battle.console import Console
from game.client.battle.director import Director
from game.client.battle.panels.actions import StripButton
from game.client.context import Context
from game.client.school.framing import frame_step
from game.client.ui.keyboard import ENTER
from game.client.ui.screen import Message
from game.client.ui.widgets import Action
from game.files.lessons import Answer, Lesson
from game.match.match import Happening
from game.school.attempt import StepVerdict
from game.school.sitting import Sitting
from game.school.syllabus import Syllabus, basics, progress_id
from game.school.tips import TAUGHT
from game.seeds import fresh_seed
from game.words.refusals import Notice

_READ_ON = "Read the lesson's panel, at the right, and go on from there."
_HINT, _COACHS = "hint", ("hint", "compare")


class Teacher(Director):
    """It takes a pupil through a lesson's steps, and holds the match while the tutor has the floor."""

    def __init__(self, app: Context, console: Console, lesson: Lesson) -> None:
        super().__init__(console)
        self.sitting, self._app, self._match = Sitting(lesson), app, console.match
        self.leave: Action = partial(app.close_to, len(app.screens))
        self._wants_hint = False
        self._refusal: Notice | None = None
        """The refusal that ended the step. It stays up, with its link, while the tutor speaks of it."""
        self._framed_for: tuple[float, float] | None = None
        self._judged = self._match.game
        console.preferences = replace(app.preferences, log=True, follow=True)
        # A step that wants the turn ended says so.
        console.warns_before_ending = False
        self._match.listeners.append(self._hear)
        self._set_the_board()

    @property
    def verdict(self) -> StepVerdict | None:
        """It waits until the move has been played out."""
        return None if self.console.viewport.stage.cue else self.sitting.verdict

    @property
    def has_coachs_hint(self) -> bool:
        """Then the coach's Hint is the only one, and brings the step's hint with it."""
        pupil = self.sitting.attempt.story.states[0].actor
        return self.sitting.step.coach and pupil is not None and pupil.is_at_helm

    @property
    def hinting(self) -> bool:
        return self.console.mode.name == _HINT if self.has_coachs_hint else self._wants_hint

    @property
    def can_review(self) -> bool:
        return self.sitting.is_a_chase and self.verdict is not None

    def review(self) -> None:
        self._app.go.review(self._match.game)

    def toggle_hint(self) -> None:
        self._wants_hint = not self._wants_hint

    def answer(self, answer: Answer) -> None:
        self.sitting.answer(answer)
        self._wants_hint = False
        self._judge()
        self.console.catch_up()

    def try_again(self) -> None:
        self.sitting.try_again()
        self._take_up()

    def show_solution(self) -> None:
        self.sitting.show_solution()
        attempt = self.sitting.attempt
        self._match.take_up(attempt.rewind(len(attempt.moves) - len(attempt.story.moves)))
        self._match.carry_on(attempt)
        self._frame()
        self.console.catch_up()

    def go_to(self, number: int) -> None:
        self.sitting.go_to(number)
        self._wants_hint = False
        self._take_up()

    def go_on(self) -> None:
        if not self.sitting.is_last:
            self.go_to(self.sitting.number + 1)
            return
        self.leave()
        if self.sitting.is_finished:
            _congratulate(self._app, self.sitting.lesson)

    def update(self, seconds: float) -> bool:
        is_resized = self._framed_for != self.console.viewport.camera.screen.size
        if is_resized:
            self._frame()
        return is_resized

    def adjust(self, buttons: list[StripButton]) -> list[StripButton]:
        if self._refusal:
            self.console.mode.hint = self._refusal
        barred = ("take-over",) if self.sitting.step.coach else ("take-over", *_COACHS)
        return [each for each in buttons if each.offer.id not in barred]

    def keys(self) -> dict[int, Action]:
        keys: dict[int, Action] = {} if self.sitting.is_playing else dict.fromkeys(ENTER, self._advance)
        return keys if self.has_coachs_hint else {**keys, pygame.K_n: self.toggle_hint}

    def holds_camera(self) -> bool:
        """A board that holds still is easier to learn on, so it moves only for an actor out of view."""
        actor, camera = self.console.view.scene.actor, self.console.viewport.camera
        is_in_view = actor is None or self.console.viewport.room.contains(camera.rect(actor.box))
        return is_in_view and not self.sitting.is_a_chase

    def warned(self, notice: Notice) -> None:
        """Some steps ask the pupil to try what the rules refuse."""
        if notice.reason and self.sitting.is_playing:
            self.sitting.attempt.refused = notice.reason
            if self.sitting.attempt.verdict():
                self._refusal = notice
                self._judge()
                self.console.catch_up()

    def open_menu(self) -> None:
        answers = [("Rules sheet", self._app.go.show_rules), ("Leave", self.leave), ("Resume", None)]
        self._app.open(Message(self._app, self.sitting.lesson.name, self.sitting.step.say, answers))

    def show_result(self, is_first: bool) -> None:
        """The tutor tells the result. Asking for it again reviews a chase, and otherwise goes on."""
        if is_first:
            return
        if self.can_review:
            self.review()
        else:
            self._advance()

    def show_players(self) -> None:
        self.lend_turn()

    def lend_turn(self) -> None:
        self.console.warn(Notice("In a lesson the driving is yours."))

    def _advance(self) -> None:
        step, verdict, stage = self.sitting.step, self.sitting.verdict, self.console.viewport.stage
        if stage.cue or (step.answers and not (verdict and verdict.passed)):
            stage.catch_up()
        elif verdict and not verdict.passed:
            self.try_again()
        else:
            self.go_on()

    def _take_up(self) -> None:
        self._set_the_board()
        self.console.catch_up()

    def _set_the_board(self) -> None:
        """As the sitting's present attempt has it."""
        sitting, preferences = self.sitting, self.console.preferences
        if sitting.is_a_chase:
            # With the lesson's own seed, every pupil who followed the coach would meet the same luck.
            sitting.attempt.seed = fresh_seed()
        self.console.warning = None
        # Steps point at the usual controls, whatever the player likes to have in a battle.
        preferences.reach, preferences.free_steering, preferences.minimap = False, True, sitting.is_a_chase
        self._match.take_up(sitting.attempt)
        self._frame()

    def _hear(self, change: Happening) -> None:
        if self._judged is self._match.game:
            # Any move, undo or redo is the end of a refusal.
            self.sitting.attempt.refused = None
        self._judged, self._refusal = self._match.game, None
        self._judge()

    def _judge(self) -> None:
        sitting, progress = self.sitting, self._app.progress
        sitting.judge()
        self._match.hold("" if sitting.is_playing else _READ_ON)
        name = progress_id(sitting.lesson.path)
        taught = set(TAUGHT.get(name, ()))
        if sitting.is_finished and not (name in progress.finished and taught <= progress.tips_seen):
            progress.finished.add(name)
            progress.tips_seen |= taught
            progress.write()

    def _frame(self) -> None:
        camera = self.console.viewport.camera
        self._framed_for = camera.screen.size
        frame_step(self.console.viewport, self.sitting)


def _congratulate(app: Context, lesson: Lesson) -> None:
    answers: list[tuple[str, Callable[[], object] | None]] = [("Close", None)]
    lines = [f"You have finished “{lesson.name}”."]
    if progress_id(lesson.path) in basics() and basics() <= app.progress.finished:
        lines += [
            "You know turns, rams and danger, and that is enough to play. The rules sheet has the rest."
        ]
        answers.append(("Rules sheet", app.go.show_rules))
    if coming := Syllabus.read(app.catalogue).up_next(app.progress.finished, lesson.path):
        lines += [f"Next is “{coming.name}”. {coming.blurb}"]
        answers.append(("Next lesson", partial(app.go.take_lesson, coming.path)))
    else:
        lines += ["No lesson is left. The corner drills never run out."]
    app.open(Message(app, "Lesson finished", "\n".join(lines), answers))
