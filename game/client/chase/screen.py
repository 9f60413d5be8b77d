"""Quick Chase: order a road, look at it, and play."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect, Vector2

from game.chases.chase_file import write_chase
from game.chases.generator import Chase
from game.client.chase.maker import ChaseMaker
from game.client.chase.order_panel import OrderPanel
from game.client.context import Context
from game.client.pages.own_scenarios import pick_place
from game.client.pages.page import GAP, Page, columns, foot_of, plate, top_of
from game.client.pages.parts import figure
from game.client.pages.poster import Poster, draw_starts
from game.client.ui.canvas import Canvas
from game.client.ui.latest import Latest
from game.client.ui.widgets import Action, button
from game.files.library import new_game
from game.files.scenarios.writing import scenario_destination
from game.palette import INK, MUTED, WOBBLE
from game.seeds import fresh_seed
from game.words.text import plural

_ENDLESS = "This is only the start: the road runs on from its east end."
_TIPS = {
    "save": "Among your scenarios, to play again or share",
    "edit": "Change it in the editor, or send it on to the lab",
    "set-up": "Choose who plays which side, swap crew, and set house rules",
    "play": "You drive the runner, and the computer gives chase",
}


class QuickChase(Page):
    def __init__(self, app: Context) -> None:
        super().__init__(app)
        self.panel = OrderPanel(app, fresh_seed())
        self.maker = ChaseMaker(self.panel.order, app.catalogue, app.thinker)
        self._poster = Latest(Poster)
        self._then: Callable[[Chase], object] | None = None
        """What was asked for before the chase was ready."""
        self._saved: tuple[Chase, Path] | None = None

    def update(self, seconds: float) -> bool:
        self._follow_panel()
        maker, has_stepped = self.maker, self.maker.update()
        if self._then and (maker.chase or maker.problem):
            then, self._then = self._then, None
            if maker.chase:
                then(maker.chase)
            return True
        return (self._poster.result is not None and self._poster.result.develop()) or has_stepped

    def on_enter(self) -> None:
        if self.app.fields.is_typing:
            self.app.fields.blur()
        else:
            self._when_ready(self._play)

    def shortcuts(self) -> dict[int, Action]:
        return {pygame.K_s: partial(self._when_ready, self._pick_file)}

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_r:
            self._roll()
        else:
            super().handle(event, pointer)

    def draw(self, canvas: Canvas) -> None:
        left, right = columns(self.frame(canvas, "Quick Chase"), 420, None)
        self.panel.draw(canvas, plate(canvas, left))
        self._draw_road(canvas, plate(canvas, top_of(right, right.height - 84 - GAP)))
        self._draw_foot(canvas, plate(canvas, foot_of(right, 84)))

    def _draw_road(self, canvas: Canvas, room: FRect) -> None:
        road, chase = self.maker.road, self.maker.chase
        frame = FRect(room.x, room.y + 58, room.width, room.height - 134)
        canvas.box(frame.inflate(4, 4), INK, radius=2)
        if road:
            canvas.text(road.board.name, (room.x, room.y + 10), 26, bold=True, most=room.width)
            line, colour = _ENDLESS if self.maker.order.endless else road.blurb, MUTED
            if chase and not chase.trials.is_fair:
                line, colour = chase.verdict, WOBBLE
            canvas.text(line, (room.x, room.y + 38), 15, colour, most=room.width)
            poster = self._poster(road.board, canvas.pixels(frame).size, crop=False)
            canvas.image(poster.picture, frame.topleft, "topleft")
            if chase:
                with canvas.clipped(frame):
                    draw_starts(canvas, frame, poster, chase.scenario.start)
        if not self.maker.has_road:
            canvas.box(frame, INK, opacity=0.6, radius=0)
        self._draw_figures(canvas, foot_of(room, 62))

    def _draw_figures(self, canvas: Canvas, rect: FRect) -> None:
        chase, problem = self.maker.chase, self.maker.problem
        if chase is None:
            icon, text, colour = "clock", "Laying the road…", MUTED
            if problem:
                icon, text, colour = "warning", f"{problem}.", WOBBLE
            elif self.maker.has_road:
                text = f"Setting the head start: {plural(self.maker.games, 'trial game')} so far…"
            canvas.icon(icon, (rect.x + 12, rect.centery), 22, colour)
            canvas.text(text, (rect.x + 34, rect.centery - 1), 16, colour, most=rect.width - 34)
            return
        road = f"{chase.road.feet:,} ft", "of road"
        goal = "No way" if chase.par is None else f"{chase.par:.0f} rounds", "to the exit, unhindered"
        if chase.lead is not None:
            road, goal = ("Endless", "road"), (f"{chase.lead} ft", "of lead to get away")
        figures = (
            road,
            (f"{chase.head_start} ft", "head start"),
            goal,
            (f"{chase.trials.escapes} of {chase.trials.games}", "trial games won by the runners"),
        )
        for tile, (value, name) in zip(columns(rect, None, None, None, 260, gap=8), figures, strict=True):
            figure(canvas, tile, value, name)

    def _draw_foot(self, canvas: Canvas, room: FRect) -> None:
        def once_ready(then: Callable[[Chase], object]) -> Action | None:
            return None if self.maker.problem else partial(self._when_ready, then)

        roll, save, edit, _, set_up, play = columns(room, 190, 104, 90, None, 186, 200, gap=8)
        saved = self._saved[1] if self._saved and self._saved[0] is self.maker.chase else None
        button(canvas, "roll", roll, "Another road", self._roll, icon="dice", key="R")
        save_label, save_icon = ("Saved", "check") if saved else ("Save…", "save")
        for id, rect, label, icon, then in (
            ("save", save, save_label, save_icon, self._pick_file),
            ("edit", edit, "Edit", "brush", self._edit),
            ("set-up", set_up, "Players and rules", "gear", self._set_up),
        ):
            tip = f"As {saved}" if saved and id == "save" else _TIPS[id]
            button(canvas, id, rect, label, once_ready(then), icon=icon, tip=tip, on=self._then == then)
        label = "Starting…" if self._then == self._play else "Play"
        rect, go, tip = play.inflate(0, 8), once_ready(self._play), _TIPS["play"]
        button(canvas, "play", rect, label, go, icon="play", key="Enter", tip=tip, primary=True, size=18)

    def _follow_panel(self) -> None:
        if self.panel.order != self.maker.order:
            self.maker.change(self.panel.order)
            self._then = None

    def _when_ready(self, then: Callable[[Chase], object]) -> None:
        self._follow_panel()
        self._then = then

    def _roll(self) -> None:
        self.app.fields.blur()
        self.panel.set_seed(str(fresh_seed()))

    def _play(self, chase: Chase) -> None:
        self.app.go.play(new_game(chase.scenario))

    def _set_up(self, chase: Chase) -> None:
        self.app.go.set_up(chase.scenario, kept_as="Quick Chase")

    def _pick_file(self, chase: Chase) -> None:
        pick_place(self.app, chase.scenario.start.name, partial(self._save, chase))

    def _edit(self, chase: Chase) -> None:
        self.app.go.edit(chase.scenario)

    def _save(self, chase: Chase, path: Path) -> None:
        with self.app.reporting("The chase was not saved"):
            kept = write_chase(chase, scenario_destination(path), self.app.catalogue)
            self._saved = chase, path
            self.app.after_saving(kept)
