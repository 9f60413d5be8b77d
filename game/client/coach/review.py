"""The review: each helm turn on the board, the line driven against the best."""

from functools import partial

import pygame
from pygame import FRect, Vector2

from game.client.board import ground, marks, placing, threats
from game.client.board.camera import Camera, Grip
from game.client.board.placing import Placer
from game.client.board.tableau import Tableau
from game.client.board.viewport import Viewport
from game.client.board.zooming import frame
from game.client.coach import routes
from game.client.coach.report import WIDTH, FindingBanner, ReviewPanel, named_lines
from game.client.coach.waiting import draw_waiting
from game.client.context import Context
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Screen
from game.match.seats import REVIEWER, Seat
from game.paint.liveries import Liveries
from game.processes import Inquiry
from game.rules.game import Game
from game.rules.space.grid import footprint
from game.rules.state import State
from game.school import coach_words as words
from game.school.coach_advice import Finding, NoLine, RatedRoute, Route
from game.school.coach_finding import Debrief, debrief
from game.school.coach_review import HelmTurn, RaceReview
from game.view.scene_maker import SceneMaker
from game.view.threats import Outlook, ram_threat

_MARGIN = 12
_WIDEST = 900
_NEAREST = 26
"""Design units to a square, at most."""
_SIDES = (placing.ABOVE, placing.BELOW, placing.RIGHT, placing.LEFT, *placing.CORNERS)
_STEPS = {pygame.K_LEFT: -1, pygame.K_UP: -1, pygame.K_RIGHT: 1, pygame.K_DOWN: 1, pygame.K_SPACE: 1}


class ReviewScreen(Screen):
    """It changes nothing in the game. The grading is done in the worker process."""

    def __init__(self, app: Context, game: Game) -> None:
        super().__init__(app)
        self.app, self.game = app, game
        self.reviews: list[RaceReview] = []
        self.review: RaceReview | None = None
        self.finding: Finding | None = None
        self._outlook: Outlook | None = None
        self._banner_height = 0.0
        self.number = 0
        """Of the helm turn on show."""
        board = game.state.board
        self.camera = Camera(board.box, board.box.centre)
        self.camera.fit(app.canvas)
        self._tableau = Tableau(board)
        self._viewport = Viewport(SceneMaker(Seat()).scene(game.state), self.camera, Liveries(game.start))
        self._asked: Inquiry[Debrief] = Inquiry(app.thinker(), debrief, game)
        self._grip = Grip()

    @property
    def turn(self) -> HelmTurn | None:
        return self.review.turns[self.number] if self.review and self.review.turns else None

    @property
    def better(self) -> RatedRoute | None:
        """The line to set beside the one driven in the turn on show."""
        finding, review, turn = self.finding, self.review, self.turn
        if (
            finding
            and review
            and finding.better
            and (finding.machine, finding.turn) == (review.machine, self.number)
        ):
            return finding.better
        return turn.better if turn else None

    def show_finding(self) -> None:
        """With none, the first turn."""
        finding = self.finding
        review = next(each for each in self.reviews if finding is None or each.machine == finding.machine)
        self.show(review, finding.turn or 0 if finding else 0)

    def show(self, review: RaceReview, number: int = 0) -> None:
        self.review, self.number = review, max(0, min(len(review.turns) - 1, number))
        turn = self.turn
        state = self.game.states[turn.move if turn else review.first]
        # A line is judged by what its driver knew, and is shown so.
        scene = SceneMaker(Seat(sides=None, eyes=frozenset([state.machines[review.machine].side]))).scene(
            state
        )
        self._viewport = Viewport(scene, self.camera, self._viewport.liveries)
        lines = [option.route for _, option, _ in named_lines(turn, self.better)] if turn else []
        squares = routes.extent(scene.machine(review.machine), lines, scene)
        self._outlook = (
            _rams_on(self.game.states[turn.move], review.machine, lines[0]) if turn and lines else None
        )
        room = self._board(self.camera.screen).inflate(-280, -140)
        frame(self.camera, squares, room, _NEAREST)

    def update(self, seconds: float) -> bool:
        if self.review or not self._asked.done():
            return self.camera.update(seconds)
        try:
            self.reviews, self.finding = self._asked.result()
        except NoLine as why:
            self.close()
            self.app.tell("Nothing to review", str(why))
        else:
            banner = self._banner(self.app.canvas)
            self._banner_height = banner[0].bottom if banner else 0
            self.show_finding()
            self.camera.arrive()
        return True

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        match event.type:
            case pygame.KEYDOWN if event.key in _STEPS and self.review:
                self.show(self.review, self.number + _STEPS[event.key])
            case pygame.MOUSEWHEEL:
                self.camera.scroll(event, pointer)
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP | pygame.MOUSEMOTION:
                self._grip.handle(self.camera, event, pointer, is_on_the_board=not self.shell.spot)
            case _:
                super().handle(event, pointer)

    def draw(self, canvas: Canvas) -> None:
        if self.review is None:
            draw_waiting(canvas, "The coach is going over the race…", self.close)
            return
        panel = FRect(canvas.rect.right - _MARGIN - WIDTH, _MARGIN, WIDTH, canvas.rect.height - 2 * _MARGIN)
        banner = self._banner(canvas)
        panels = [panel, banner[0]] if banner else [panel]
        self._draw_board(canvas, self.review, Placer(canvas.rect, self._board(canvas.rect), panels))
        if banner:
            canvas.layer("finding", banner[0], self, banner[1].paint)
        report = ReviewPanel(self.reviews, self.review, self.number, self.better, self.show, self.close)
        canvas.layer("review", panel, (self, self.review.machine, self.number), report.paint)

    def _board(self, screen: FRect) -> FRect:
        top = self._banner_height
        return FRect(0, top, screen.width - WIDTH - _MARGIN, screen.height - top)

    def _banner(self, canvas: Canvas) -> tuple[FRect, FindingBanner] | None:
        if self.finding is None:
            return None
        width = min(_WIDEST, canvas.rect.width - WIDTH - 3 * _MARGIN)
        banner = FindingBanner(canvas, self.finding, width, self.show_finding)
        return FRect(_MARGIN, _MARGIN, width, banner.height), banner

    def _draw_board(self, canvas: Canvas, review: RaceReview, placer: Placer) -> None:
        camera, viewport, turn = self.camera, self._viewport, self.turn
        machine = viewport.scene.machine(review.machine)
        camera.fit(canvas)
        self._tableau.draw_ground(canvas, viewport)
        lines = named_lines(turn, self.better) if turn else []
        for _, option, colour in lines:
            solid = option is lines[0][1]
            routes.keep_clear(placer, camera, machine, option.route)
            routes.draw_path(canvas, camera, machine, option.route, colour, 7 if solid else 4, solid)
        rams = threats.lay_out(camera, placer, self._outlook) if self._outlook else []
        threats.draw_lines(canvas, rams)
        self._tableau.draw_units(canvas, viewport, placer)
        for _, option, colour in lines:
            if option.route.commands:
                routes.draw_end(canvas, viewport, placer, machine, option.route, colour)
        threats.draw_ends(canvas, viewport, rams)
        threats.label(canvas, placer, rams)
        plate = partial(marks.plate, canvas, placer, sides=_SIDES)
        for name, option, colour in lines:
            detail = f"{words.kind(option.route)} · {'in' if option.route.peril.rams else 'out of'} ram reach"
            if not any(each.route.peril.rams for _, each, _ in lines):
                detail = words.kind(option.route)
            plate(routes.end_of(camera, machine, option.route), name, detail, colour=colour)
        plate(camera.rect(machine.box), machine.name, colour=viewport.colour(machine))
        ground.label_zones(canvas, viewport, placer)


def _rams_on(state: State, name: str, route: Route) -> Outlook:
    """Where a route stopped. A machine that the game master brought in meanwhile is not on show."""
    assert state.actor is not None
    machine = state.machines[name]
    rams = (
        ram_threat(REVIEWER, state, machine, ram) for ram in route.peril.rams if ram.machine in state.machines
    )
    return Outlook(footprint(route.path[-1], machine.size), tuple(rams), None)
