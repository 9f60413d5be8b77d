"""A hosted game with no window and no game master."""

from collections.abc import Callable
from time import monotonic

from game import limits
from game.files.errors import FileError
from game.files.seating import Guest, Seating
from game.match.computer import Stumped
from game.match.match import Match
from game.match.seats import GAME_MASTER, REVIEWER
from game.rules.state import State
from game.view.view import View
from game.web.hosting import Hosting
from game.words import terms

_BEAT, _RETRY_SECONDS = 0.3, 5.0
_SLICE, _PATIENCE = 0.05, 0.01


def seat_everyone(seating: Seating, state: State) -> None:
    """Each creature that a person plays gets a seat of its own name, with the link that it had before."""
    old = {guest.name: guest for guest in seating.guests}
    names = [name for name, each in state.creatures.items() if not state.style_of(each)]
    # The link of a creature that the computer has taken over would still show its side's secrets.
    elsewhere = [guest for name, guest in old.items() if name not in state.creatures]
    seating.guests = [*(old.get(name) or Guest(name, (name,)) for name in names), *elsewhere][
        : limits.CREATURES
    ]


class Unattended:
    """It plays the computer's turns at a pace that can be watched, and undoes when the players agree."""

    def __init__(self, hosting: Hosting, match: Match, report: Callable[[str], object]) -> None:
        """It begins the match. `report` is told who comes and goes, and never a link."""
        self._hosting, self._match, self._report = hosting, match, report
        hosting.show(match)
        match.begin()
        self._view = View(match, REVIEWER)
        self._due = 0.0
        self._here: list[Guest] = []
        self._asking: list[Guest] = []
        self._revision = match.revision
        self._told: set[str] = set()

    def run(self) -> None:
        while self._hosting.is_serving:
            self.step()
        raise FileError("The server has stopped. Run the command again, and the links will work.")

    def step(self) -> None:
        self._hosting.tend(_SLICE, _PATIENCE)
        self._note_comings_and_goings()
        self._settle_undo()
        self._play_for_the_computer()
        result, autosaver = self._match.state.result, self._match.autosaver
        news = [
            self._hosting.problem if self._hosting.is_serving else "",
            f"Autosave failed. {autosaver.error}" if autosaver and autosaver.error else "",
            f"{terms.verdict(result)}. {terms.ending_text(result, None)}" if result else "",
        ]
        for text in filter(None, news):
            if text not in self._told:
                self._told.add(text)
                self._report(text)

    @property
    def _players(self) -> list[Guest]:
        roster = self._hosting.roster
        return [guest for guest in roster.arrived if roster.characters_of(guest)]

    def _note_comings_and_goings(self) -> None:
        hosting = self._hosting
        here = [guest for guest in self._players if hosting.is_connected(guest)]
        for guest in self._players:
            if (guest in here) == (guest in self._here):
                continue
            text = f"{guest.name} is here." if guest in here else f"{guest.name} has dropped out."
            self._report(text)
            if not hosting.roster.is_secret(guest):
                hosting.announce(text, [other for other in here if other is not guest])
        self._here = here

    def _settle_undo(self) -> None:
        hosting, match = self._hosting, self._match
        if hosting.undo_requests and match.revision != self._revision and not match.is_the_computers_turn:
            # Whoever plays on has not agreed.
            hosting.settle_undo(self._asking)
        self._revision, asking = match.revision, list(hosting.undo_requests)
        others = [guest for guest in self._players if guest not in asking]
        if asking and not others:
            hosting.grant_undo()
        elif asking and asking != self._asking:
            name = hosting.roster.public_name(asking[-1])
            hosting.announce(f"{name} asks for an undo. To agree, ask for one too.", others)
        self._asking = list(hosting.undo_requests)

    def _play_for_the_computer(self) -> None:
        """Only while somebody is there to see it."""
        match, now = self._match, monotonic()
        if cues := self._view.take_cues():
            self._due = now + sum(cue.seconds for cue in cues) + _BEAT
        is_watched = bool(self._here or self._hosting.watchers)
        is_due = is_watched and now >= self._due and not (match.autosaver and match.autosaver.is_writing)
        if match.computer.is_paused and is_due:
            match.pause(GAME_MASTER, False)
        try:
            match.play_for_the_computer(is_due)
        except Stumped as fault:
            self._report(f"The computer stopped, and will try again. ({fault})")
            self._due = now + _RETRY_SECONDS
