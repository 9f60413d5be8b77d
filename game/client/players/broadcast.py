"""A match as the players see it: a watcher's view, through a camera that follows the action."""

from functools import partial

from pygame import FRect

from game.client.battle.audience import audience_seat
from game.client.battle.modes.lane import LanePicture
from game.client.battle.modes.mode import round_nearest_enemy
from game.client.battle.modes.ruler import draw_ruler
from game.client.battle.panels import countdown
from game.client.board import marks, placing, pointers
from game.client.board.camera import Camera
from game.client.board.pings import Pinger
from game.client.board.placing import Placer
from game.client.board.tableau import Overlay, Tableau
from game.client.board.tokens import ghost
from game.client.board.viewport import Viewport
from game.client.players import banner
from game.client.ui.canvas import Canvas
from game.client.ui.card import CardPicture
from game.client.ui.latest import Latest
from game.files.settings import Preferences
from game.match.match import Match
from game.paint.liveries import Liveries
from game.palette import SKID
from game.view.cues import Cue, Motion
from game.view.lanes import LaneOffer
from game.view.view import View, WeighedMove

_SQUARES, _FEWEST_SQUARES = 52, 24
"""How many squares are shown across. A smaller map is shown whole."""
_ELBOW_ROOM = 150
"""Design units round a unit, for its label and its callouts."""


class Broadcast(Overlay):
    def __init__(self, match: Match, liveries: Liveries, preferences: Preferences) -> None:
        self._preferences = preferences
        self.view = View(match, audience_seat(preferences, match.game.start))
        board = self.view.terrain
        self.camera = Camera(board.box, board.box.centre)
        self.viewport = Viewport(self.view.scene, self.camera, liveries)
        self.viewport.stage.preferences = preferences
        # The battle's own scenery paints ahead for one camera only.
        self.tableau = Tableau(board)
        self.weighed: WeighedMove | None = None
        self._pinger = Pinger(match.gestures)
        self._card_picture = Latest(CardPicture)
        self._card_rect: FRect | None = None
        self._size = 0, 0
        self._plates: list[FRect] = []
        self._zoom = 0
        self._followed: object = None
        self._shown: object = None

    def close(self) -> None:
        self.view.close()
        self.tableau.scenery.release()

    def zoom(self, steps: int) -> None:
        before = self.camera.cell
        self.camera.zoom(steps)
        if self.camera.cell != before:
            self._zoom += steps

    def update(self, canvas: Canvas, seconds: float) -> bool:
        """Catch up with the match, and say whether there is anything new to draw."""
        stage, camera, match = self.viewport.stage, self.camera, self.view.match
        if self.view.seat != (seat := audience_seat(self._preferences, match.game.start)):
            self.view.sit(seat)
        self.viewport.follow(self.view)
        is_moving = self.viewport.update(seconds, self._preferences.speed)
        self.weighed = None if stage.cue else self.view.weighed
        if self._size != canvas.surface.size:
            self._frame_board(canvas)
        is_moving |= self._pinger.update(seconds)
        view = self.view
        aids = view.aids, view.shared_ruler, view.awaited_roll, self._pinger.leading
        playing = (
            aids,
            stage.cue,
            self.weighed,
            stage.shown,
            len(stage.callouts),
            camera.zoomed_to,
            self._size,
        )
        if self._followed != playing:
            self._followed = playing
            self._follow(canvas)
        if not (self.tableau.is_drawn and canvas.is_animated):
            camera.arrive()
        last, self._shown = self._shown, (playing, stage.card, len(stage.throws), camera.origin)
        return is_moving or last != self._shown

    def draw(self, canvas: Canvas) -> None:
        scene = self.viewport.stage.shown
        strip = banner.place(canvas, scene)
        self.tableau.draw(
            canvas, self.viewport, Placer(canvas.rect, _room(canvas), [strip, *self._plates]), self
        )
        self._pinger.draw(canvas, self.camera, _room(canvas))
        if (rect := self._card_rect) and (picture := self._card_picture.result):
            canvas.layer("card", rect, picture, partial(picture.paint, liveries=self.viewport.liveries))
        canvas.layer(
            "banner", strip, scene, partial(banner.paint, scene=scene, liveries=self.viewport.liveries)
        )
        self._plates = countdown.draw(
            canvas, scene, (strip.centerx, strip.bottom + 6), canvas.rect.width - 24
        )
        if scene.lead and not (scene.outcome or self._plates):
            self._plates = [banner.draw_lead(canvas, strip, scene.lead, self.viewport.liveries)]
        if not self.viewport.stage.cue and (roll := self.view.awaited_roll):
            self._plates = [*self._plates, banner.draw_roll(canvas, roll, self.viewport.liveries)]
        if scene.outcome and (account := self.view.account()) and account.goals:
            self._plates = [banner.draw_account(canvas, strip, account, self.viewport.liveries)]

    def draw_under(self, canvas: Canvas, placer: Placer) -> None:
        if self.weighed:
            lane, step, degrees, is_ram = self.weighed
            LanePicture(self.camera, lane).draw(canvas, placer, step, (), lost=bool(degrees), ram=is_ram)

    def draw_over(self, canvas: Canvas, placer: Placer) -> None:
        aids, last, self._card_rect = self.view.aids, self._card_rect, None
        marks.region(canvas, self.camera, set(aids.area), SKID, 95)
        if ruler := self.view.shared_ruler:
            draw_ruler(canvas, self.camera, placer, ruler)
        if self.weighed:
            self._draw_ghost(canvas, placer, self.weighed)
        if aids.odds and not self.viewport.stage.cue:
            picture = self._card_picture(aids.odds, canvas.scale, placer.room.height)
            self._card_rect = placer.dock(picture.size, list(placer.taken), last)

    def _draw_ghost(self, canvas: Canvas, placer: Placer, weighed: WeighedMove) -> None:
        lane, step, degrees, _ = weighed
        picture, rect = LanePicture(self.camera, lane), self.camera.rect(_footprint(lane, step))
        if step or degrees:
            machine, facing = self.viewport.scene.machine(lane.machine), lane.facing.turned(degrees)
            ghost(canvas, self.viewport, machine, placer.take(rect), facing.degrees)
        if step:
            text = f"{lane.stops[step].feet} ft"
            pill = placing.next_to(rect, (canvas.width(text, 15, True) + 16, 25), picture.sides[0], 4)
            marks.pill(canvas, placer.take(pill), text, picture.colour(lane.stops[step]))

    def point_beyond(self, canvas: Canvas, placer: Placer) -> None:
        if not self.viewport.stage.mover:
            pointers.draw_out_of_view(canvas, self.viewport, placer, self.viewport.stage.shown)

    def _frame_board(self, canvas: Canvas) -> None:
        self._size = canvas.surface.size
        self.camera.fit(canvas)
        self.camera.show_board(_room(canvas), _SQUARES, _FEWEST_SQUARES)
        self.camera.zoom(self._zoom)

    def _follow(self, canvas: Canvas) -> None:
        room = _room(canvas)
        if focus := self._focus(room.width / self.camera.square):
            must, wish = focus
            margin = _ELBOW_ROOM / self.camera.square
            self.camera.keep_in(room, must.inflate(margin, margin), wish)

    def _focus(self, across: float) -> tuple[FRect, FRect] | None:
        """What must be in view, and what had better be. All is in squares."""
        stage, scene = self.viewport.stage, self.viewport.stage.shown

        def box(name: str) -> FRect:
            return FRect(scene.tokens[name].box)

        if ping := self._pinger.leading:
            return FRect(ping.at, (1, 1)), FRect(ping.at, (1, 1))
        if ruler := self.view.shared_ruler:
            return FRect(ruler.end), FRect(ruler.start)
        if area := self.view.aids.area:
            whole = FRect(area[0], (1, 1)).unionall([FRect(each, (1, 1)) for each in area])
            return FRect(whole.center, (0, 0)), whole
        match stage.cue:
            case Cue(motion=Motion.DRIVE | Motion.SHIFT | Motion.WALK, unit=str(name), path=[*_, to]):
                return FRect(to, box(name).size), box(name)
            case Cue(unit=str(attacker), target=str(target)):
                return box(target), box(attacker)
            case Cue(
                motion=Motion.SHELL | Motion.BLAST | Motion.BOLT | Motion.SURGE, unit=gunner, path=[corner]
            ):
                blast = FRect(corner, (0, 0))
                return blast, box(gunner) if gunner else blast
        if stage.mover:
            return box(stage.mover), box(stage.mover)
        if stage.callouts:
            hit = box(stage.callouts[-1][0].unit)
            return hit, hit
        if scene.actor is None or scene.actor.is_unseen or stage.cue:
            return None
        actor = FRect(scene.actor.box)
        enemy = round_nearest_enemy(scene) or actor
        if self.weighed is None:
            return actor, enemy
        lane = actor.union(_footprint(self.weighed.lane, -1).inflate(2, 2))
        both = lane.union(enemy.inflate(-4, -4))
        fits = both.width < across and both.height < across / 2
        return _footprint(self.weighed.lane, self.weighed.step), both if fits else lane


def _footprint(lane: LaneOffer, step: int) -> FRect:
    return FRect(lane.stops[step].at, (lane.span, lane.span))


def _room(canvas: Canvas) -> FRect:
    """What the banner never covers."""
    return FRect(12, banner.BOTTOM + 8, canvas.rect.width - 24, canvas.rect.height - banner.BOTTOM - 20)
