"""Before a game: who plays, with what, under which house rules and with which dice."""

from contextlib import suppress
from functools import partial

import pygame
from pygame import FRect

from game.client.context import Context
from game.client.menu.teams import Teams
from game.client.pages.house_rules import draw_rule
from game.client.pages.page import GAP, Page, columns, foot_of, plate, top_of
from game.client.pages.parts import list_room, seed_entry
from game.client.pages.party_choice import ChosenParty, draw_pick, offer_parties
from game.client.pages.poster import Poster, draw_starts
from game.client.pages.remarks import draw_left_out
from game.client.ui.canvas import Canvas
from game.client.ui.latest import Latest
from game.client.ui.prose import Prose
from game.client.ui.widgets import button, heading, scrolled
from game.files.best_results import bundled_start, challenger
from game.files.errors import FileError
from game.files.library import new_game
from game.files.saving.parties import read_party
from game.files.scenarios.party_start import open_sides, with_party
from game.files.scenarios.scenario import Scenario
from game.files.set_ups import SetUpEntry
from game.palette import INK, TEXT
from game.rules.house_rules import HouseRules
from game.rules.state import State
from game.words.house_rules import SETTINGS, departures
from game.words.party import cautions
from game.words.text import Tone, Words, line, plural

_RULE_HEIGHT, _FOOT, _PARTY = 44, 84, 54
_RULES_IN_VIEW = 6.6
_SEED_NOTE = line(Words("The same seed gives the same dice.", Tone.MUTED))


class Setup(Page):
    def __init__(self, app: Context, scenario: Scenario, kept_as: str | None = None) -> None:
        """Its choices are remembered under `kept_as`, or else under the scenario's name."""
        super().__init__(app)
        self.scenario, self._kept_as = scenario, kept_as or scenario.start.name
        last = dict(app.preferences.set_ups).get(self._kept_as, SetUpEntry())
        self._seat(None, last)
        if last.party and last.party_side:
            # One that is gone, or can no longer play, leaves the scenario's own side.
            with suppress(FileError):
                self._seat(ChosenParty(read_party(last.party), last.party_side), last)
        self._remembered = self.teams.state
        self._bundled = bundled_start(scenario.start.name, app.catalogue)
        self.seed = "" if scenario.seed is None else str(scenario.seed)
        self._poster = Latest(Poster)
        self._invited = self._invitation
        self._scene: pygame.Surface | None = None

    def update(self, seconds: float) -> bool:
        self._remember()
        self.app.setting_up = self.teams.state
        last, self._invited = self._invited, self._invitation
        return (self._poster.result is not None and self._poster.result.develop()) or last != self._invited

    def closed(self) -> None:
        self.app.setting_up = None
        self._remember()

    def on_enter(self) -> None:
        self._start()

    def draw(self, canvas: Canvas) -> None:
        start = self.scenario.start
        if self._scene is None:
            self._scene = Poster(start.board, (240, 135), crop=True).picture
        room = self.frame(canvas, start.name, canvas.rect.width - 780, self._scene)
        self._draw_changes(canvas, FRect(room.x, room.y - 56, room.width, 42))
        left, right = columns(room, max(560, room.width * 0.4), None)
        rules = foot_of(left, _RULES_IN_VIEW * _RULE_HEIGHT + 50)
        self._draw_map(canvas, top_of(left, left.height - rules.height - GAP))
        self._draw_rules(canvas, plate(canvas, rules))
        offer = partial(offer_parties, self.app, open_sides(start), self._pick, self._bring)
        caution = " ".join(cautions(self._pick.party, self.teams.state)) if self._pick else ""
        draw_pick(canvas, top_of(right, _PARTY), self._pick, offer, caution)
        sides = FRect(right.x, right.y + _PARTY + 8, right.width, right.height - _PARTY - 8 - _FOOT - GAP)
        self.teams.draw(canvas, draw_left_out(canvas, self.app, sides, self.teams.known))
        self._draw_foot(canvas, plate(canvas, foot_of(right, _FOOT)))

    def _draw_changes(self, canvas: Canvas, bar: FRect) -> None:
        state = self.teams.state
        if state == self.scenario.start:
            return
        rect, tip = (bar.right - 110, bar.y, 110, bar.height), "Go back to the scenario's own choices"
        button(canvas, "reset", rect, "Reset", self._reset, icon="undo", tip=tip)
        note = "Your choices are remembered."
        if self._bundled and not challenger(state, self._bundled):
            note += " This game will set no best result."
        canvas.text(note, (bar.right - 124, bar.centery - 1), 14, TEXT, anchor="midright")

    def _draw_map(self, canvas: Canvas, rect: FRect) -> None:
        start = self.teams.state
        canvas.panel(rect)
        limit = f"At most {plural(start.round_limit, 'round')}." if start.round_limit else ""
        blurb = Prose(canvas, f"{self.scenario.blurb} {limit}".strip(), rect.width - 40)
        told = min(blurb.height, rect.height / 4)
        frame = FRect(rect.x + 12, rect.y + 12, rect.width - 24, rect.height - told - 36)
        poster = self._poster(start.board, canvas.pixels(frame).size, crop=False)
        canvas.image(poster.picture, frame.topleft, "topleft")
        with canvas.clipped(frame):
            draw_starts(canvas, frame, poster, self.teams.state)
        canvas.box(frame.inflate(2, 2), None, INK, line=2, radius=2)
        view = rect.x + 20, frame.bottom + 9, rect.width - 30, told + 2
        scrolled(canvas, "blurb", view, partial(blurb.draw, canvas, rect.x + 20))

    def _draw_rules(self, canvas: Canvas, room: FRect) -> None:
        changed = len(departures(self.teams.state.rules))
        note = f"{changed} of {len(SETTINGS)} changed" if changed else "scroll for the numbers"
        heading(canvas, "House rules", room.x, room.y + 6, room.width, note)
        scrolled(canvas, "rules", list_room(room, room.y + 22), partial(self._draw_settings, canvas, room))

    def _draw_settings(self, canvas: Canvas, room: FRect, y: float) -> float:
        for key in SETTINGS:
            label, control = columns(FRect(room.x, y + 4, room.width, 34), None, 264, gap=4)
            draw_rule(canvas, key, label, control, self.teams.state.rules, self._set_rules)
            y += _RULE_HEIGHT
        return y

    def _draw_foot(self, canvas: Canvas, room: FRect) -> None:
        seed = FRect(room.x, room.y + 2, 232, 40)
        seed_entry(canvas, self.app.fields, seed, self.seed, self._set_seed, "Random")
        invite = FRect(room.right - 390, room.y - 4, 180, 52)
        button(canvas, "invite", invite, self._invitation, self.app.go.invite, icon="person", size=16)
        note = Prose(canvas, _SEED_NOTE, invite.left - seed.right - 20, 14)
        if note.height <= room.height + 8:
            note.draw(canvas, seed.right + 12, room.centery - note.height / 2)
        rect = room.right - 200, room.y - 4, 200, 52
        button(canvas, "start", rect, "Start", self._start, icon="play", key="Enter", primary=True, size=20)

    @property
    def _invitation(self) -> str:
        hosting = self.app.hosting
        if hosting is None:
            return "Invite players"
        here = sum(map(hosting.is_connected, hosting.guests))
        return f"{len(hosting.claims)} to admit" if hosting.claims else f"{here} connected"

    def _set_rules(self, rules: HouseRules) -> None:
        self.teams.line_up.set_rules(rules)

    def _reset(self) -> None:
        self._seat(None, SetUpEntry())

    def _bring(self, pick: ChosenParty | None) -> None:
        with self.app.reporting("That party cannot play here"):
            self._seat(pick, self._changes)

    def _seat(self, pick: ChosenParty | None, changes: SetUpEntry) -> None:
        """Begin from the scenario with that party in it, and make the other changes again."""
        self._base: State = with_party(self.scenario.start, *pick) if pick else self.scenario.start
        self._pick: ChosenParty | None = pick
        self.teams: Teams = Teams(self.app, changes.applied_to(self._base), changes.stand_ins)

    @property
    def _changes(self) -> SetUpEntry:
        line_up, brought = self.teams.line_up, self._base.party_side if self._pick else None
        return SetUpEntry.between(self._base, line_up.state, line_up.picks, brought)

    def _remember(self) -> None:
        line_up = self.teams.line_up
        if line_up.state is not self._remembered:
            self._remembered = line_up.state
            self.app.preferences.keep_set_up(self._kept_as, self._changes)

    def _set_seed(self, seed: str) -> None:
        self.seed = seed

    def _start(self) -> None:
        seed = int(self.seed) if self.seed.removeprefix("-").isdecimal() else None
        self.app.go.play(new_game(Scenario(self.teams.state), seed))
