"""An ordinary game at a table, which a game master runs."""

import pygame

from game.client.battle.console import Console
from game.client.battle.director import Director
from game.client.battle.panels.actions import StripButton
from game.client.context import Context
from game.client.game_master.groundworks import BattleGround
from game.client.game_master.menus import RulingMenus
from game.client.game_master.pause import Pause
from game.client.game_master.players import PlayersDialog
from game.client.game_master.result import ResultDialog
from game.client.game_master.ruling import RulingContext
from game.client.ui.widgets import Action
from game.match.match import Match
from game.match.seats import GAME_MASTER
from game.match.solo import persons_sides, players_seat
from game.view.offers import Offer
from game.words.refusals import Notice


class GameMaster(Director):
    def __init__(self, app: Context, console: Console) -> None:
        super().__init__(console)
        self._app, self._match, self._context = app, console.match, RulingContext(console)
        self._match.withholds_results = True
        self._ground = BattleGround(app, console)
        self.change_board = self._ground.toggle
        self._menus = RulingMenus(app, console, self._context, self._ground.open)
        self.amend = self._menus.amend
        self._match.listeners.append(lambda _: self._follow_the_persons())
        if console.seat.sees is not None:
            console.inform(Notice("You see what your side sees. The menu (Esc) has Look as game master."))

    def switch_seat(self) -> None:
        console = self.console
        console.sit(players_seat(self._match.state) if console.seat.sees is None else GAME_MASTER)

    def _follow_the_persons(self) -> None:
        """Whoever takes over a creature must be shown what it knows."""
        sees = self.console.seat.sees
        if sees is not None and not persons_sides(self._match.state) <= sees:
            self.console.view.sit(players_seat(self._match.state))

    def adjust(self, buttons: list[StripButton]) -> list[StripButton]:
        scene = self.console.view.scene
        if not self.console.prompt.is_open or scene.actor is None or scene.outcome:
            return buttons
        offer = Offer("lend", "Let the computer play this turn", "computer", is_seldom=True)
        return [*buttons, StripButton(offer, self.lend_turn)]

    def keys(self) -> dict[int, Action]:
        return {pygame.K_o: self._ground.toggle}

    def show_result(self, is_first: bool) -> None:
        self.console.viewport.stage.settle()
        self._app.open(ResultDialog(self._app, self.console))

    def open_menu(self) -> None:
        self._app.open(
            Pause(
                self._app,
                self.console.view,
                self.show_players,
                self._menus.show_goals,
                self._ground.open,
                self.switch_seat,
            )
        )

    def show_players(self) -> None:
        self._app.open(PlayersDialog(self._app, self._context))

    def lend_turn(self) -> None:
        self.console.tell_match(Match.lend_turn)

    def rule_on(self, name: str | None) -> None:
        self._menus.open(self._context.state.unit(name) if name else None)
