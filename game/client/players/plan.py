"""The move that a player at the helm is weighing up."""

from dataclasses import dataclass
from typing import Self

from pygame import FRect

from game.client.battle.modes.driving import LaneMode, RamMode
from game.client.battle.modes.lane import LanePicture
from game.client.battle.screen import Battle
from game.client.battle.view import View
from game.client.board import marks, placing
from game.client.board.placing import Placer
from game.client.board.tokens import ghost
from game.client.players.audience import Audience
from game.client.ui.canvas import Canvas
from game.rules.commands import Steer


@dataclass(frozen=True, slots=True)
class Plan:
    """A lane and a ghost. It has no odds, which would give the target's numbers away."""

    mode: LaneMode
    step: int
    degrees: int

    @classmethod
    def of(cls, battle: Battle, audience: Audience) -> Self | None:
        """What the game master plans for the other sides stays unseen."""
        mode, stage, shell = battle.mode, battle.stage, battle.shell
        if not isinstance(mode, LaneMode) or stage.event or shell.top is not battle:
            return None
        actor, machine = mode.view.state.actor, mode.course.machine
        if actor is None or actor.side not in audience.sides:
            return None
        if stage.shown.machines.get(machine.name) != machine:
            return None
        about = spot.about if (spot := shell.spot) else None
        last = (about if isinstance(about, tuple) else mode.intent)[-1:]
        return cls(mode, mode.step, last[0].degrees if last and isinstance(last[0], Steer) else 0)

    @property
    def ghost_box(self) -> FRect:
        """In squares."""
        return FRect(self.mode.stride.at, (self.mode.picture.span,) * 2)

    def draw_under(self, canvas: Canvas, view: View, placer: Placer) -> None:
        ram = isinstance(self.mode, RamMode)
        self._picture(view).draw(canvas, placer, self.step, (), lost=bool(self.degrees), ram=ram)

    def draw_over(self, canvas: Canvas, view: View, placer: Placer) -> None:
        mode, picture = self.mode, self._picture(view)
        rect = view.camera.rect(self.ghost_box)
        if self.step or self.degrees:
            facing = mode.stride.facing.turned(self.degrees)
            ghost(canvas, view, mode.course.machine, placer.take(rect), facing.degrees)
        if self.step:
            text = f"{mode.lane.feet(mode.stride)} ft"
            size = canvas.width(text, 15, True) + 16, 25
            pill = placer.take(placing.next_to(rect, size, picture.sides[0], 4))
            marks.pill(canvas, pill, text, picture.colour(mode.stride))

    def _picture(self, view: View) -> LanePicture:
        return LanePicture(view.camera, self.mode.lane, self.mode.picture.span)
