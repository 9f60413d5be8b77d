"""The Lab screen's left panel: what to play, how often, with which dice and in which styles."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.client.context import Context
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.pages.own_scenarios import own_scenarios, pick_game
from game.client.pages.page import grid
from game.client.pages.parts import STYLES, glyph, list_room, row, save_note
from game.client.pages.party_choice import ChosenParty, draw_pick, offer_parties
from game.client.pages.poster import Poster, draw_line_up
from game.client.ui.canvas import Canvas
from game.client.ui.latest import Latest
from game.client.ui.widgets import choice, heading, scrolled
from game.files.errors import FileError
from game.files.library import bundled_scenarios, load_scenario
from game.files.saving.saves import recent_saves
from game.files.scenarios.party_start import open_sides
from game.lab import Trial, open_trial, with_party
from game.paint.liveries import Liveries
from game.palette import INK, RAISED
from game.rules.units.players import Style
from game.words import terms
from game.words.party import cautions
from game.words.text import listed

_USUAL_GAMES = [("50", "50"), ("200", "200"), ("1000", "1,000"), ("5000", "5,000")]
_MOST_SAVES = 8
_SIDE = 66


class BatchPanel:
    def __init__(self, app: Context, changed: Callable[[Trial], object]) -> None:
        """`changed` is called when another scenario has been chosen."""
        self._app, self._changed = app, changed
        self.trial: Trial | None = None
        self.scene: pygame.Surface | None = None
        self._games, self._seed = "200", "1"
        self._source: str | Path | Trial = ""
        self._poster = Latest(Poster)
        self._plain: Trial | None = None
        """Without the party."""
        self._pick: ChosenParty | None = None
        self._caution = ""

    @property
    def games(self) -> int:
        return int(self._games or 0)

    @property
    def seed(self) -> int | None:
        return int(self._seed) if self._seed else None

    def load(self, source: str | Path) -> None:
        with self._app.reporting("The lab cannot play that"):
            self.take_up(source)

    def take_up(self, source: str | Path | Trial) -> None:
        """A party that has been brought comes along, if it can, to its side or else the first."""
        self._plain = plain = open_trial(source, catalogue=self._app.catalogue)
        self._source, pick = source, self._pick
        self.scene = Poster(plain.start.board, (240, 135), crop=True).picture
        sides = open_sides(plain.start)
        try:
            self._seat(plain, pick and ChosenParty(pick.party, pick.side if pick.side in sides else sides[0]))
        except FileError:
            self._seat(plain, None)

    def _seat(self, plain: Trial, pick: ChosenParty | None) -> None:
        self.trial = with_party(plain, pick.party.name, pick.side) if pick else plain
        self._pick = pick
        self._caution = " ".join(cautions(pick.party, self.trial.start)) if pick else ""
        self._changed(self.trial)

    def _offer_parties(self, plain: Trial) -> None:
        def bring(pick: ChosenParty | None) -> None:
            with self._app.reporting("That party cannot play here"):
                self._seat(plain, pick)

        offer_parties(self._app, open_sides(plain.start), self._pick, bring)

    def develop(self) -> bool:
        return self._poster.result is not None and self._poster.result.develop()

    def draw(self, canvas: Canvas, room: FRect, is_locked: bool) -> None:
        """While games are being played, the scenario stays."""
        trial = self.trial
        sides = min(2, len(trial.sides)) if trial else 0
        picture = FRect(room.topleft, (room.width, min(230, room.height - 274 - _SIDE * sides)))
        self._draw_picture(canvas, picture)
        rect = FRect(room.x, picture.bottom + 8, room.width, 54)
        name = trial.name if trial else "Choose a scenario"
        offer = None if is_locked else partial(self.offer, "What shall the lab play?", self.load)
        row(canvas, "scenario", rect, glyph("map"), name, _note(trial), offer, mark="chevron-down")
        rect, plain = rect.move(0, 60), self._plain
        bring = (
            partial(self._offer_parties, plain) if plain and not (is_locked or plain.start.round) else None
        )
        draw_pick(canvas, rect, self._pick, bring, self._caution)

        y = rect.bottom + 22
        games, seed = grid((room.x, y + 16, room.width, 38), 2, gap=14)
        for id, line, longest, hint in (("games", games, 6, "How many"), ("seed", seed, 12, "Random")):
            heading(canvas, id, line.x, y, line.width)
            text, change = getattr(self, f"_{id}"), partial(setattr, self, f"_{id}")
            self._app.fields.entry(canvas, id, line, text, change, digits=True, longest=longest, hint=hint)
        usual = room.x, y + 62, room.width, 32
        choice(canvas, "usual", usual, _USUAL_GAMES, self._games, partial(setattr, self, "_games"))
        if trial:
            heading(canvas, "Styles of play", room.x, y + 118, room.width)
            view = list_room(room, y + 132)
            scrolled(canvas, "styles", view, partial(self._draw_styles, canvas, room, trial))

    def _draw_picture(self, canvas: Canvas, rect: FRect) -> None:
        canvas.fill(rect, RAISED)
        if self.trial:
            poster = self._poster(self.trial.start.board, canvas.pixels(rect).size, crop=True)
            canvas.image(poster.picture, rect.topleft, "topleft")
            with canvas.clipped(rect):
                draw_line_up(canvas, rect, self.trial.start)
        canvas.box(rect.inflate(2, 2), None, INK, line=2, radius=2)

    def _draw_styles(self, canvas: Canvas, room: FRect, trial: Trial, y: float) -> float:
        liveries = Liveries(trial.start)
        for side, style in trial.styles.items():
            colour = liveries.colour(side)
            canvas.icon(liveries.shape(side), (room.x + 7, y + 13), 14, colour)
            canvas.text(side, (room.x + 20, y + 12), 16, colour, bold=True, most=room.width - 20)
            rect = room.x, y + 28, room.width, 32
            choice(canvas, f"style:{side}", rect, STYLES, style, partial(self._set_style, side))
            y += _SIDE
        return y - 6

    def _set_style(self, side: str, style: Style) -> None:
        self.trial = self.trial and self.trial.styled({side: style})

    def offer(self, question: str, chosen: Callable[[str | Path], object]) -> None:
        """Ask for a scenario or a save."""

        def option(id: str, icon: str, title: str, note: str, source: str | Path) -> ChooserRow:
            return ChooserRow(id, glyph(icon), title, note, partial(chosen, source), source == self._source)

        bundled = []
        for id in bundled_scenarios():
            try:
                scenario = load_scenario(id, self._app.catalogue)
            except FileError as error:
                bundled.append(ChooserRow(id, glyph("map"), terms.label(id), error.cause, None))
            else:
                bundled.append(option(id, "map", scenario.start.name, scenario.blurb, id))
        saves = [save for save in recent_saves() if not save.finished][:_MOST_SAVES]
        pick = partial(pick_game, self._app, "Open a scenario or a save", chosen)
        own = [option(f"own:{o.path.stem}", "map", o.title, o.note, o.path) for o in own_scenarios()]
        groups = {
            "Your own": [
                ChooserRow("file", glyph("open"), "Open a file", "A scenario or a save", pick),
                *own,
            ],
            "Scenarios": bundled,
            "Play on from a save": [
                option(f"save:{number}", "clock", save.scenario, save_note(save), save.path)
                for number, save in enumerate(saves)
            ],
        }
        self._app.open(Chooser(self._app, question, groups))


def _note(trial: Trial | None) -> str:
    if trial is None:
        return "Bundled, a file or a save"
    start = trial.start
    return f"From round {start.round} of a save" if start.round else listed(trial.sides, "against")
