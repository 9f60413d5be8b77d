"""The coach's lines on the board, with a panel from which to play one."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.client.battle.layout import GAP
from game.client.battle.modes.mode import Mode, ModeContext
from game.client.battle.panels import recap
from game.client.board import marks
from game.client.board.placing import Placer
from game.client.board.zooming import frame, zoom_to
from game.client.coach import columns, routes
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import Prose
from game.client.ui.widgets import button
from game.match.match import Choice
from game.palette import MUTED, TEXT
from game.rules.commands import End
from game.school import coach_words as words
from game.school.coach_advice import Advice, RatedRoute, Route
from game.words.refusals import Notice

HINT, COMPARE = "hint", "compare"

_FOOT = 66
"""The height of the part of the panel that describes the chosen line."""
_REASON = 48
"""Two lines, for why one line beats another."""
_NARROWEST, _WIDEST = 700, 860
_MARGIN = 100
"""Round the lines, for their labels."""


class AdviceMode(Mode):
    """Hint shows the best line, and Compare the best of each kind."""

    def __init__(
        self, context: ModeContext, name: str, usual_square: float, dismiss: Callable[[], object]
    ) -> None:
        super().__init__(context, Notice("The coach is working out the line…"))
        self.name, self.usual_square = name, usual_square
        assert self.scene.actor and self.scene.actor.aboard
        self.machine = self.scene.machine(self.scene.actor.aboard)
        self.advice: Advice | None = None
        self.routes: list[Route] = []
        self.chosen: Route | None = None
        self._dismiss = dismiss

    def show(self, advice: Advice) -> None:
        self.advice, self.hint = advice, Notice(advice.note)
        best = advice.options[0].route if advice.options else advice.suggestion
        if best is None:
            return
        self.routes = [best]
        self._choose(best)
        if self._compares:
            self.routes = [option.route for option in columns.in_order(advice.options)]
            self.hint = Notice("The best line of each kind. Click one to see it on the board.")
        elif advice.options:
            self.hint = Notice("The best line, with pace and danger both counted.")
        room = self.viewport.room.copy()
        room.height = self._panel.top - room.top
        room.inflate_ip(-2 * _MARGIN, -_MARGIN / 2)
        frame(self.camera, routes.extent(self.machine, self.routes, self.scene), room, self.usual_square)

    def leave(self, following: Mode) -> None:
        """Give the player back the zoom that they had."""
        camera, scene = self.camera, following.scene
        if camera.square != self.usual_square and scene.actor:
            zoom_to(camera, self.usual_square)
            actor = FRect(scene.actor.box).inflate((2 * _MARGIN / camera.square,) * 2)
            camera.keep_in(self.viewport.room, actor, following.field or actor)

    def key(self, event: pygame.Event) -> bool:
        if event.key == pygame.K_SPACE:
            self.act(self.proposed)
        return bool(event.key == pygame.K_SPACE)

    def cycle(self) -> bool:
        if self.chosen:
            self._choose(self.routes[(self.routes.index(self.chosen) + 1) % len(self.routes)])
        return self.chosen is not None

    def draw_under(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        if self.chosen:
            placer.panels.append(placer.take(self._panel))
        for route in sorted(self.routes, key=lambda route: route is self.chosen):
            routes.keep_clear(placer, self.camera, self.machine, route)
            width = 5 if route is self.chosen else 2
            routes.draw_path(canvas, self.camera, self.machine, route, routes.COLOURS[route.turn], width)

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        for route in self.routes:
            if route is not self.chosen and route.feet:
                end = placer.take(routes.end_of(self.camera, self.machine, route))
                marks.dashed_square(canvas, end, routes.COLOURS[route.turn], routes.COLOURS[route.turn], 0.25)
        if self.chosen and self.chosen.commands:
            routes.draw_end(
                canvas, self.viewport, placer, self.machine, self.chosen, routes.COLOURS[self.chosen.turn]
            )

    def label(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        for route in self.routes:
            end = routes.end_of(self.camera, self.machine, route)
            marks.plate(canvas, placer, end, words.kind(route), colour=routes.COLOURS[route.turn])
        if self.chosen:
            canvas.layer("advice", self._panel, (self, self.chosen), partial(self._paint, self.chosen))

    @property
    def _options(self) -> tuple[RatedRoute, ...]:
        return self.advice.options if self.advice else ()

    @property
    def _compares(self) -> bool:
        return self.name == COMPARE and bool(self._options)

    @property
    def _head(self) -> float:
        """The height of what stands above the reason."""
        return columns.height(self._options) + 14 if self._compares else 0

    @property
    def _panel(self) -> FRect:
        """Beside the recap, or above it if open columns leave too little room."""
        room, (width, height) = self.viewport.room.copy(), recap.SIZE
        if room.width - width >= _NARROWEST:
            room.update(room.x + width + GAP, room.y, room.width - width - GAP, room.height)
        else:
            room.height -= height + GAP
        rect = FRect(0, 0, min(_WIDEST, room.width), self._head + (_REASON if self._options else 0) + _FOOT)
        rect.midbottom = room.midbottom
        return rect

    def _choose(self, route: Route) -> None:
        self.chosen, self.proposed = route, route.commands or (End(),)

    def _reason(self, advice: Advice, picked: RatedRoute) -> str:
        best, *others = advice.options
        if self._compares and others:
            why = words.comparison(best, others[0] if picked is best else picked)
            return f"{why} {words.outlook(picked.route, is_named=True)}".rstrip()
        return words.reason(advice)

    def _paint(self, chosen: Route, canvas: Canvas) -> None:
        canvas.panel(canvas.rect)
        options = self._options
        if self._compares:
            for rect, option in columns.columns(canvas.rect.inflate(-28, -28), options):
                route = option.route
                lit = canvas.spot(
                    Spot(f"option:{route.turn or 'straight'}", rect, partial(self._choose, route))
                )
                columns.draw_column(canvas, rect, option, options, lit or route is chosen)
        picked = next((each for each in options if each.route is chosen), None)
        if picked and self.advice:
            why = Prose(canvas, self._reason(self.advice, picked), canvas.rect.width - 36)
            why.draw(canvas, 18, self._head + 8 + (_REASON - 6 - why.height) / 2)
        y, right = canvas.rect.bottom - _FOOT / 2, canvas.rect.right - 14
        pace = f"{words.rounds_text(picked.rounds)} to the finish" if picked else words.threats(chosen)
        detail = " · ".join(filter(None, (words.kind(chosen), words.risks(chosen), pace)))
        canvas.text(words.directions(chosen), (18, y - 11), 16, TEXT, bold=True, most=right - 230)
        canvas.text(detail, (18, y + 11), 14, MUTED, most=right - 230)
        label, play = "Play it" if chosen.commands else "End turn", partial(self.act, self.proposed)
        button(canvas, "coach:play", (right - 204, y - 20, 158, 40), label, play, key="Space", primary=True)
        button(
            canvas, "coach:close", (right - 40, y - 20, 40, 40), action=self._dismiss, icon="cross", size=12
        )
