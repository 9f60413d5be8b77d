"""The one plugin that says what kind of game a battle is: a table's, a lesson or a drill."""

from collections.abc import Callable

from game.client.battle.console import Console
from game.client.battle.plugin import Plugin


class Director(Plugin):
    """This one has no menus, which serves for a picture."""

    amend: Callable[[int], None] | None = None
    """Offers to change the rolls of the move with a number, where that can be done."""
    change_board: Callable[[], None] | None = None
    """Takes up the ground tools or puts them down, where there are any."""

    def __init__(self, console: Console) -> None:
        self.console = console

    @property
    def is_over(self) -> bool:
        return self.console.view.scene.outcome is not None

    def show_result(self, is_first: bool) -> None:
        """Called once the end has been played out, and again whenever Result is clicked."""

    def open_menu(self) -> None:
        """For Esc."""

    def show_players(self) -> None:
        """Choose who is the computer."""

    def lend_turn(self) -> None:
        """Let the computer play the turn in progress."""

    def rule_on(self, name: str | None) -> None:
        """For a right click on a unit, or else on the square under the pointer."""
