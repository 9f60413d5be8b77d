"""Every feature through Python, the command line and the window.

Few have a goal of their own. Whatever runs inside a frame has the longest frame's.
"""

import gc
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.figure import Figure, Options
from benchmarks.inputs import Inputs, make
from game.chases.generator import make_chase
from game.chases.order import ChaseOrder, Length
from game.files.boards.maps import read_map
from game.files.content.loading import load_catalogue
from game.files.imports import read_bestiary
from game.files.library import open_game
from game.files.saving.saves import Autosaver, read_save, write_save
from game.match.seats import GAME_MASTER
from game.rules import referee
from game.rules.commands import Drive, End, GmDamage, SaveCall
from game.rules.driving.course import Course
from game.rules.driving.reach import reach
from game.rules.game import Game
from game.rules.rolls.dice import Dice
from game.rules.space.templates import Template
from game.rules.units.stats import Ability, Area, Shape
from game.school.coach import advise
from game.school.coach_review import review_all
from game.school.drills import make_drill
from game.view.danger import Dangers
from game.words.chronicle import chronicle
from game.words.odds import describe

FRAME, LONGEST_FRAME = 8, 50


def timed(name, work, goal=None, times=1):
    """The first go is the one that a user waits for, so only work with no cache is repeated."""
    # Or a collection that is owed for the last figure's work, a quarter of a second, falls in this one.
    gc.collect()
    taken = []
    for _ in range(times):
        began = time.perf_counter()
        work()
        taken.append(1000 * (time.perf_counter() - began))
    return Figure(name, median(taken), "ms", goal)


def _danger_of_the_overlay(state, places):
    """The window spreads this over frames."""
    dangers = Dangers(state, state.actor, GAME_MASTER)
    for name in dangers.rammers:
        dangers.survey(name, lambda: True)
        dangers.ram_chances(name, places)


def in_python(inputs: Inputs) -> Iterator[Figure]:
    catalogue = load_catalogue()
    for size, scenario, game, save, _ in (inputs.usual, inputs.large):
        start, said = game.states[1], f", {size}"
        yield timed("Python: open a scenario" + said, partial(open_game, scenario))
        yield timed(f"Python: open a save of {len(game.moves):,} moves", partial(read_save, save))
        yield timed("Python: write a save" + said, partial(write_save, game, inputs.folder / "again.json"))
        yield from _autosave(inputs, game, said)
        yield timed("Python: undo and redo" + said, lambda game=game: (game.undo(), game.redo()), FRAME, 9)
        yield timed(
            "Python: the reach overlay" + said, partial(reach, Course(start, start.actor)), LONGEST_FRAME
        )
        work = partial(_danger_of_the_overlay, start, list(reach(Course(start, start.actor))))
        yield timed("Python: the danger of the whole reach overlay" + said, work, LONGEST_FRAME)
        corner = start.body(start.actor).at
        spell = GmDamage(Template(Area(Shape.SPHERE, 20), corner), Dice(8, 6), save=SaveCall(Ability.DEX, 15))
        yield timed("Python: a fireball's odds" + said, partial(describe, start, spell), FRAME)
        yield timed(
            "Python: the log as Markdown" + said, partial(chronicle, game, range(game.state.round + 1))
        )
    yield timed(
        "Python: the coach's first hint", partial(advise, open_game("out-of-road", inputs.seed).state), 1000
    )
    yield timed("Python: review a chase", partial(review_all, inputs.usual.game))
    yield timed("Python: make a drill", partial(make_drill, inputs.seed, catalogue))
    for length in Length:
        yield timed(
            f"Python: generate a {length} chase",
            partial(make_chase, ChaseOrder(inputs.seed, length=length), catalogue),
        )
    yield timed("Python: import a 6144×3456 map", partial(read_map, inputs.picture))
    for count, path in inputs.bestiaries.items():
        yield timed(f"Python: import creatures, {count:,}", partial(read_bestiary, path))


def _autosave(inputs, game, said):
    game = Game(game.start, game.seed, game.moves[:-1])
    saver = Autosaver(inputs.folder / f"auto-{len(game.moves)}.json")
    saver.save(game)
    saver.flush()
    game.play(End())
    yield timed("Python: autosave, the caller's wait" + said, partial(saver.save, game), FRAME)
    yield timed("Python: autosave, until on disk" + said, saver.flush)


def on_the_command_line(inputs: Inputs) -> Iterator[Figure]:
    def command(name, *arguments, goal=None, stdin=""):
        line = [sys.executable, "-m", "game", *map(str, arguments)]
        run = partial(
            subprocess.run, line, input=stdin.encode(), check=True, capture_output=True, cwd=inputs.folder
        )
        return timed(f"Command line: {name}", run, goal)

    seed = "--seed", inputs.seed
    yield command("--help", "--help")
    for size, scenario, game, save, moves in (inputs.usual, inputs.large):
        yield command(f"check a scenario, {size}", "check", scenario)
        yield command(f"check a save, {size}", "check", save)
        yield command(f"run {len(game.moves):,} moves", "run", scenario, moves, *seed)
        yield command(f"odds, {size}", "odds", scenario, "-", *seed, stdin="turn right 45")
        yield command(f"shot, {size}", "shot", save, "shot.png")
        yield command(f"export a GIF, {size}", "export", save, "out.gif", "--force")
        yield command(f"export Markdown, {size}", "export", save, "out.md", "--force")
        yield command(f"downtime, {size}", "downtime", save)
    yield command("coach", "coach", inputs.usual.scenario, inputs.usual.moves, *seed)
    yield command("chase", "chase", "chase.toml", *seed, goal=3000)
    yield command(
        "sim, 100 games of that chase, with a plot", "sim", "chase.toml", "--games", 100, "--plot", "a.png"
    )
    yield command("check a 6144×3456 map", "check", inputs.picture)
    yield command("import 334 creatures", "import", inputs.bestiaries[334])


def in_the_window(inputs: Inputs) -> Iterator[Figure]:
    """Each is timed from the call that a click makes, to the end of the frame that shows the result."""
    from game.client.chase.screen import QuickChase
    from game.client.garage.screen import Garage
    from game.client.lab.screen import Lab
    from game.client.school.page import School
    from game.client.window import Window

    window = Window((1920, 1080))
    app = window.app

    def shown(name, action, goal=None):
        for _ in range(30):
            window.step(1 / 60)
            time.sleep(1 / 60)
        return timed(f"Window: {name}", lambda: (action(), app.redraw(), window.step(0)), goal)

    for size, scenario, game, save, _ in (inputs.usual, inputs.large):
        yield shown(
            f"open a scenario, {size}", partial(app.go.load, scenario), 1000 if size == "usual" else None
        )
        yield shown(f"open a save, {size}", partial(app.go.load, save))
        app.go.play(Game(game.start, game.seed, game.moves[: _last_helm_turn(game)]))
        battle = app.top
        yield shown(f"the reach overlay, {size}", partial(battle.console.select, "reach"), LONGEST_FRAME)
        yield shown(f"end a turn and autosave, {size}", partial(battle.console.act, (End(),)), LONGEST_FRAME)
        yield shown(f"undo, {size}", battle.console.undo, LONGEST_FRAME)
        yield shown(
            f"the game master's menu, {size}",
            partial(battle.director.rule_on, battle.match.state.actor.name),
            LONGEST_FRAME,
        )
        yield shown(f"open the replay viewer, {size}", partial(app.go.replay, game))
        yield shown(f"open the review, {size}", partial(app.go.review, game))
        app.go.back()
        yield shown(f"open the editor, {size}", partial(app.go.edit, scenario))
        app.close_to(1)
    yield shown("import a 6144×3456 map", partial(app.go.edit, inputs.picture), 2000)
    for screen in (Garage, Lab, QuickChase):
        app.close_to(1)
        yield shown(f"open {screen.__name__}", lambda screen=screen: app.open(screen(app)))
    app.close_to(1)
    yield shown("open the school", lambda: app.open(School(app, None)))
    yield shown("begin a lesson", app.top.go_on)
    yield shown("open the rules sheet", app.go.show_rules)
    window.close()


def _last_helm_turn(game):
    """How many moves lead to the beginning of the last turn in which a helmsman could drive."""
    for number in reversed(range(1, len(game.moves))):
        state = game.states[number]
        if game.moves[number - 1].command == End() and not referee.refusal(state, Drive(5)):
            return number
    return 1


def figures(options: Options) -> Iterator[Figure]:
    inputs = make(options.folder, options.seed)
    yield from in_python(inputs)
    yield from in_the_window(inputs)
    yield from on_the_command_line(inputs)
