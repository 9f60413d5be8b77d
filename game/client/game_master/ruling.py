"""What the game master's dialogs and modes are given, and the form that most of them are."""

from functools import partial

from game.client.battle.console import Console
from game.client.battle.modes.mode import ModeContext
from game.client.context import Context
from game.client.pages.form import Form
from game.client.ui.widgets import Action
from game.match.match import Choice
from game.rules.commands import Command
from game.rules.state import State
from game.words.card import Card
from game.words.refusals import Notice

GAME_OVER = Notice("The game is over. Click Result, and then Play on, to go on.")


class RulingContext:
    """The game master may know every number, and so reads the state itself, as its seat has seen it."""

    def __init__(self, console: Console) -> None:
        self._console, self.liveries, self.colour = (
            console,
            console.viewport.liveries,
            console.viewport.colour,
        )
        self.act, self.point_with, self.token_of = console.act, console.point_with, console.view.token_of

    @property
    def state(self) -> State:
        return self._console.view.state

    @property
    def for_modes(self) -> ModeContext:
        return self._console.context

    def doing(self, *choice: Command) -> Action:
        return partial(self.act, choice)

    def card(self, choice: Choice) -> Card:
        return self._console.prompt.preview(choice).card


class RulingForm(Form):
    """A form over a game in play, which shows the odds or the refusal of its moves."""

    def __init__(self, app: Context, context: RulingContext) -> None:
        super().__init__(app, context.liveries, context.act)
        self.context = context

    def card(self, choice: Choice) -> Card | None:
        return self.context.card(choice) if choice else None
