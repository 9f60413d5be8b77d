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
from game.client.pages.page import GAP, Page, columns, is_control, is_enter, plate
from game.client.pages.parts import figure
from game.client.pages.poster import Poster, starts
from game.client.ui.canvas import Canvas
from game.client.ui.latest import Latest
from game.client.ui.widgets import Action, button
from game.files.errors import FileError
from game.files.library import new_game
from game.files.scenarios.writing import scenario_destination
from game.palette import INK, MUTED, WOBBLE
from game.seeds import fresh_seed
from game.words.text import plural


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

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        if is_enter(event) and self.app.fields.is_typing:
            self.app.fields.blur()
        elif is_enter(event):
            self._when_ready(self._play)
        elif is_control(event, pygame.K_s):
            self._when_ready(self._pick_file)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_r:
            self._roll()
        else:
            super().handle(event, pointer)

    def draw(self, canvas: Canvas) -> None:
        left, right = columns(self.frame(canvas, "Quick Chase"), 420, None)
        self.panel.draw(canvas, plate(canvas, left))
        foot = FRect(right.x, right.bottom - 84, right.width, 84)
        self._draw_road(canvas, plate(canvas, FRect(right.topleft, (right.width, right.height - 84 - GAP))))
        self._draw_foot(canvas, plate(canvas, foot))

    def _draw_road(self, canvas: Canvas, room: FRect) -> None:
        road, chase = self.maker.road, self.maker.chase
        frame = FRect(room.x, room.y + 58, room.width, room.height - 134)
        canvas.box(frame.inflate(4, 4), INK, radius=2)
        if road:
            canvas.text(road.board.name, (room.x, room.y + 10), 26, bold=True, most=room.width)
            line, colour = (
                (chase.verdict, WOBBLE) if chase and not chase.trials.is_fair else (road.blurb, MUTED)
            )
            canvas.text(line, (room.x, room.y + 38), 15, colour, most=room.width)
            poster = self._poster(road.board, canvas.pixels(frame).size, crop=False)
            canvas.image(poster.picture, frame.topleft, "topleft")
            if chase:
                with canvas.clipped(frame):
                    starts(canvas, frame, poster, chase.scenario.start)
        if not self.maker.has_road:
            canvas.box(frame, INK, opacity=0.6, radius=0)
        self._draw_figures(canvas, FRect(room.x, room.bottom - 62, room.width, 62))

    def _draw_figures(self, canvas: Canvas, rect: FRect) -> None:
        chase, problem = self.maker.chase, self.maker.problem
        if chase is None:
            doing = (
                f"Setting the head start: {plural(self.maker.games, 'trial game')} so far…"
                if self.maker.has_road
                else "Laying the road…"
            )
            canvas.icon(
                "warning" if problem else "clock",
                (rect.x + 12, rect.centery),
                22,
                WOBBLE if problem else MUTED,
            )
            text, colour = (f"{problem}.", WOBBLE) if problem else (doing, MUTED)
            canvas.text(text, (rect.x + 34, rect.centery - 1), 16, colour, most=rect.width - 34)
            return
        figures = (
            (f"{chase.road.feet:,} ft", "of road"),
            (f"{chase.head_start} ft", "head start"),
            (f"{chase.par:.0f} rounds", "to the exit, unhindered"),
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
        button(
            canvas,
            "save",
            save,
            "Saved" if saved else "Save…",
            once_ready(self._pick_file),
            icon="check" if saved else "save",
            tip=f"As {saved}" if saved else "Among your scenarios, to play again or share",
            on=self._then == self._pick_file,
        )
        button(
            canvas,
            "edit",
            edit,
            "Edit",
            once_ready(self._edit),
            icon="brush",
            tip="Change it in the editor, or send it on to the lab",
            on=self._then == self._edit,
        )
        button(
            canvas,
            "set-up",
            set_up,
            "Players and rules",
            once_ready(self._set_up),
            icon="gear",
            tip="Choose who plays which side, swap crew, and set house rules",
            on=self._then == self._set_up,
        )
        label = "Starting…" if self._then == self._play else "Play"
        button(
            canvas,
            "play",
            play.inflate(0, 8),
            label,
            once_ready(self._play),
            icon="play",
            key="Enter",
            tip="You drive the runner, and the computer gives chase",
            primary=True,
            size=18,
        )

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
        self.app.go.set_up(chase.scenario)

    def _pick_file(self, chase: Chase) -> None:
        pick_place(self.app, chase.scenario.start.name, partial(self._save, chase))

    def _edit(self, chase: Chase) -> None:
        self.app.go.edit(chase.scenario)

    def _save(self, chase: Chase, path: Path) -> None:
        try:
            kept = write_chase(chase, scenario_destination(path), self.app.catalogue)
        except FileError as error:
            self.app.tell("The chase was not saved", str(error))
        else:
            self._saved = chase, path
            self.app.after_saving(kept)
