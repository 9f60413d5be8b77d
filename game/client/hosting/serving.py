"""The guests' share of the time between two frames."""

from game.client.battle.screen import Battle
from game.client.context import Context
from game.client.hosting.guests import Guests
from game.web.hosting import Hosting


def serve(app: Context, hosting: Hosting, seconds: float) -> None:
    """Guests are shown a table's battle, even under a replay, and never a lesson or a drill."""
    battles = (screen for screen in reversed(app.screens) if isinstance(screen, Battle))
    plugins = (plugin for battle in battles for plugin in battle.console.plugins)
    guests = next((plugin for plugin in plugins if isinstance(plugin, Guests)), None)
    if guests:
        guests.open_to(hosting)
    else:
        hosting.show(None, app.setting_up)
    hosting.tend(seconds)
    if not hosting.is_serving:
        app.stop_hosting()
        app.tell("Players are cut off", hosting.problem)
    if guests:
        guests.catch_up()
