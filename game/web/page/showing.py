"""One view, followed for a page: the game itself, or a lesson's board."""

from game.files.move_writing import write_move
from game.match.match import Choice, Match
from game.match.seats import Forbidden, Seat
from game.paint.liveries import Liveries
from game.view.cues import Cue
from game.view.drafts.draft import Picks
from game.view.drafts.drafting import END, draft
from game.view.view import View
from game.web.page.drafting import draft_message
from game.web.page.gallery import Gallery
from game.web.page.staging import Json, Staging
from game.web.page.telling import is_choosing, standing
from game.words.refusals import Notice

_MOST_CUES = 300
"""A page that is further behind than this is only shown where things stand."""
_MOST_OFFERED = 64


class Showing:
    def __init__(self, match: Match, seat: Seat, gallery: Gallery) -> None:
        self.match, self.seat, self.view = match, seat, View(match, seat, is_lazy=True)
        self._staging = Staging(Liveries(self.view.state), gallery)
        self.scene = self.view.take_cues()[-1].after
        """The last that the cues have reached."""
        self._offered: dict[tuple[str, ...], Choice] = {}

    @property
    def _theme(self) -> str:
        return self.view.terrain.theme

    def take_cues(self) -> list[Json] | None:
        """None if the seat has seen nothing happen."""
        cues, before = self.view.take_cues(), self.scene
        if not cues:
            return None
        self.scene, self._offered = cues[-1].after, {}
        return list(self._staging.cues(before, cues, self._theme)) if len(cues) <= _MOST_CUES else []

    def state(self) -> Json:
        return {
            **standing(self.view, self.scene),
            "scene": self._staging.scene(self.scene, self._theme),
        }

    def draft(self, picks: Picks) -> tuple[Json, Notice | None]:
        """With the reason why its choice would be refused, if it would."""
        if not is_choosing(self.view):
            raise Forbidden("It is not your turn.")
        prompt = self.view.prompt
        made = draft(prompt, self.scene, picks)
        if len(self._offered) >= _MOST_OFFERED:
            del self._offered[next(iter(self._offered))]
        self._offered[tuple(map(write_move, made.choice))] = made.choice
        return draft_message(prompt, made), prompt.preview(made.choice).card.refusal if made.choice else None

    def choose(self, lines: tuple[str, ...]) -> None:
        """A page's text is never parsed: it can only name a choice that it was offered."""
        is_end = lines == tuple(map(write_move, END.choice))
        choice = END.choice if is_end else self._offered.get(lines)
        if not choice:
            raise Forbidden("That move is not on offer.")
        self.match.choose(self.seat, choice)

    def again(self) -> Json:
        """What the recap sums up, to watch again."""
        recap = self.view.recap(self.scene.moves)
        cues: list[Cue] = self.view.cues_since(recap.first_move)[-_MOST_CUES:] if recap else []
        return {"type": "again", "cues": list(self._staging.cues(self.scene, cues, self._theme))}
