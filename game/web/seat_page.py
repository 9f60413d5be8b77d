"""A seat as its page knows it: messages in, and messages out."""

from typing import Protocol

from pydantic import ValidationError

from game.match.match import Match
from game.match.seats import Forbidden, Seat
from game.rules.refusal import Refusal
from game.rules.space.grid import Square
from game.view.drafts.draft import Picks
from game.view.plain import as_json
from game.web.page import requests
from game.web.page.gallery import Commission, Gallery, Served
from game.web.page.showing import Showing
from game.web.page.staging import Json
from game.web.page.telling import is_choosing, is_wanted, sheet_message
from game.web.page.tutorial import Tutorial
from game.words.refusals import explain


class Table(Protocol):
    """What a player can ask of the host."""

    @property
    def has_real_dice(self) -> bool: ...

    def ask_undo(self) -> None: ...

    def ping(self, square: Square) -> None: ...

    def use_real_dice(self, real: bool) -> None: ...


class SeatPage:
    """Call it only on the thread that owns the match.

    Its revision counts only what it has shown, so a move that the seat cannot see sends nothing.
    """

    def __init__(self, match: Match | None, seat: Seat, table: Table, revision: int = 0) -> None:
        """With no match it has only the lessons.

        `revision` is the last that its page was sent for another seat or game.
        """
        self._table, self._gallery = table, Gallery()
        self._game = Showing(match, seat, self._gallery) if match else None
        self._tutorial: Tutorial | None = None
        self._showing = self._game or self._open_the_lessons()
        self._followed: tuple[Showing, int | None, int] | None = None
        self._revision = revision
        self._state: Json = {}
        self._first_draft: Json | None = None
        self._unsent: list[Json] | None = None
        """The cues of a state that is yet to be sent."""

    @property
    def revision(self) -> int:
        return self._revision

    def hello(self) -> list[Json]:
        """All that a page needs when it has just connected."""
        is_first = self._followed is None
        self._follow()
        if is_first:
            self._unsent = None
        if self._first_draft:
            # Its choice may have been crowded out of those on offer.
            self._showing.draft(Picks())
        return [self._state_message([])]

    def news(self) -> list[Json]:
        self._follow()
        cues, self._unsent = self._unsent, None
        return [] if cues is None else [self._state_message(cues)]

    def receive(self, message: object) -> list[Json]:
        """The replies to whoever sent it. What it changes is told by `news`."""
        try:
            request = requests.REQUEST.validate_python(message)
        except ValidationError:
            return [_refused("That message was not understood.")]
        self._follow()
        if isinstance(request, requests.Timely) and request.revision != self._revision:
            return [{"type": "stale", "revision": self._revision}]
        try:
            replies = self._answer(request)
        except Forbidden as forbidden:
            return [_refused(str(forbidden))]
        except Refusal as refusal:
            return [_refused(explain(refusal))]
        if isinstance(request, requests.Choose | requests.GiveRoll | requests.React):
            # Even if the next question looks the same, a second tap must not answer it.
            self._state = {}
        return replies

    def picture(self, name: str) -> Served | Commission | None:
        return self._gallery.fetch(name)

    def close(self) -> None:
        if self._game:
            self._game.view.close()

    def _open_the_lessons(self) -> Showing:
        if self._tutorial is None or self._tutorial.is_finished:
            self._tutorial = Tutorial(self._gallery)
        return self._tutorial.showing

    @property
    def _lesson(self) -> Tutorial | None:
        return None if self._showing is self._game else self._tutorial

    def _state_message(self, cues: list[Json]) -> Json:
        return {
            "type": "state",
            "revision": self._revision,
            **self._state,
            "has_real_dice": self._table.has_real_dice,
            "draft": self._first_draft,
            "cues": cues,
        }

    def _follow(self) -> None:
        game, followed = self._game, self._followed
        played = game.match.revision if game else None
        if followed == (self._showing, played, self._showing.match.revision):
            return
        if game and self._lesson:
            game.take_cues()
            if is_wanted(game.view):
                self._showing = game
        showing, lesson = self._showing, self._lesson
        self._followed = showing, played, showing.match.revision
        cues = showing.take_cues()
        state = {**showing.state(), "lesson": None, **(lesson.state() if lesson else {})}
        if cues is None and state == self._state:
            return
        self._revision, self._state = self._revision + 1, state
        self._first_draft = showing.draft(Picks())[0] if is_choosing(showing.view) else None
        is_same_board = followed is not None and followed[0] is showing
        self._unsent = [*(self._unsent or ()), *(cues or ())] if is_same_board else []

    def _answer(self, request: requests.Request) -> list[Json]:
        showing, lesson = self._showing, self._lesson
        match request:
            case requests.WantDraft():
                draft, refusal = showing.draft(request.picks.picks())
                if lesson and refusal:
                    lesson.judge(refusal)
                return [{"type": "draft", "revision": self._revision, "draft": draft}]
            case requests.Choose():
                showing.choose(request.choice)
                if lesson:
                    lesson.judge()
            case requests.GiveRoll():
                showing.match.answer(showing.seat, request.shown)
            case requests.React():
                self._react(request.option)
            case requests.Lend():
                if not (self._game and is_choosing(self._game.view)):
                    raise Forbidden("It is not your turn.")
                self._game.match.lend_turn(self._game.seat)
            case requests.TakeLesson():
                self._study(request)
            case requests.WatchAgain():
                return [showing.again()]
            case requests.WantSheet():
                if request.name not in showing.view.scene.tokens:
                    raise Forbidden("There is nobody of that name.")
                return [sheet_message(showing.view, request.name)]
            case requests.Measure():
                start, end = (self._unit_or_square(each) for each in (request.start, request.end))
                return [{"type": "ruler", "ruler": as_json(showing.view.ruler(start, end))}]
            case requests.SendPing():
                if lesson is None:
                    self._table.ping(self._on_the_map(request.square))
            case requests.AskUndo():
                self._table.ask_undo()
                return [{"type": "notice", "text": "You have asked for an undo."}]
            case requests.UseDice():
                self._table.use_real_dice(request.real)
        return []

    def _react(self, option: int | None) -> None:
        showing = self._showing
        asked = showing.view.reaction
        if asked is None or (option is not None and option >= len(asked.options)):
            raise Forbidden("That reaction is not on offer.")
        showing.match.react(showing.seat, None if option is None else asked.options[option].reaction)

    def _study(self, request: requests.TakeLesson) -> None:
        lesson = self._lesson
        if request.act == "open":
            if self._game and is_wanted(self._game.view):
                raise Forbidden("The game is waiting for you.")
            self._showing = self._open_the_lessons()
        elif lesson is None or request.act == "close":
            self._showing = self._game or self._showing
        elif request.act == "next":
            lesson.go_on()
        elif request.act == "again":
            lesson.try_again()
        elif request.act == "show":
            lesson.show_solution()
        else:
            lesson.answer(request.answer)

    def _on_the_map(self, square: Square) -> Square:
        board = self._showing.view.terrain
        if square[0] not in range(board.width) or square[1] not in range(board.height):
            raise Forbidden("That is off the map.")
        return square

    def _unit_or_square(self, square: Square) -> str | Square:
        token = self._showing.view.scene.token_at(self._on_the_map(square))
        return token.name if token else square


def _refused(text: str) -> Json:
    return {"type": "refused", "text": text}
