"""Each kind of battle, put together from the features that it has."""

from dataclasses import replace
from pathlib import Path

from game.client.battle.console import Console
from game.client.battle.director import Director
from game.client.battle.screen import Battle
from game.client.coach.advisor import Advisor
from game.client.context import Context
from game.client.game_master.autosaving import Autosaving
from game.client.game_master.director import GameMaster
from game.client.game_master.surprises import Surprises
from game.client.hosting.guests import Guests
from game.client.school.lesson import Teacher
from game.client.school.tips import Tips
from game.client.school.tutor import Tutor
from game.files.best_results import result_of
from game.files.lessons import Lesson
from game.files.saving.saves import Autosaver, new_autosave_path
from game.match.match import Match
from game.match.seats import GAME_MASTER, SOLO, Seat
from game.match.solo import opening_seat
from game.paint.scenery.painting_thread import give_way
from game.rules.game import Game


def table_battle(app: Context, game: Game, save: Path | None = None, centred: bool = False) -> Battle:
    """It autosaves to `save`, or else to a new file in the user's folder."""
    autosaver = Autosaver(save or new_autosave_path(game.state.name), give_way)
    match = Match(game, autosaver, app.thinker)
    if app.hosting:
        # Before it begins, so that a guest's real dice are asked for initiative.
        app.hosting.show(match)
    # Whoever tries a scenario from the editor has made its secrets, and one with an audience runs the table.
    seat = GAME_MASTER if app.editor or app.has_audience else opening_seat(game)
    console = Console(app, match, seat, centred=centred)
    console.match.listeners.append(lambda _: _keep_score(app, game))
    plugins = Autosaving(app, console), Surprises(console), Advisor(console, app.thinker), Tips(console, app)
    return Battle(app, GameMaster(app, console), Guests(app, console), *plugins)


def _keep_score(app: Context, game: Game) -> None:
    if game.state.result and (result := result_of(game, app.catalogue)):
        app.progress.enter(result)


def lesson_battle(app: Context, lesson: Lesson) -> Battle:
    console = Console(
        app,
        Match(Game(lesson.starts[0], lesson.seed), None, app.thinker, has_fixed_dice=True),
        SOLO,
        has_aside=True,
    )
    teacher = Teacher(app, console, lesson)
    return Battle(app, teacher, Advisor(console, app.thinker), Tutor(teacher))


def pictured_battle(app: Context, game: Game, reader: Seat = SOLO) -> Battle:
    """It saves nothing, and has no game master and no tips. A side's reader plays that side."""
    own = frozenset(name for name, each in game.state.creatures.items() if reader.knows(each.side))
    console = Console(app, Match(game), SOLO if reader.knows_all_numbers else replace(reader, creatures=own))
    return Battle(app, Director(console), Advisor(console, app.thinker))
