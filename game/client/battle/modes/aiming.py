"""Picking a target: a hull, a rider, a creature, or a grid corner."""

from collections.abc import Callable
from functools import partial

from pygame import FRect, Vector2

from game.client.battle.modes.mode import Mode
from game.client.battle.view import Intent, View
from game.client.board import marks, placing
from game.client.board.placing import Placer
from game.client.ui.canvas import Canvas, Spot
from game.paint import shapes, unit_art
from game.palette import INK, MUTED, RAISED, RULE, SKID, TEXT
from game.rules import referee
from game.rules.combat.hits import can_be_hurt
from game.rules.combat.stations import BlastPlan
from game.rules.commands import Command, FireAt
from game.rules.refusal import Refusal
from game.rules.state import State
from game.rules.units.unit import Creature, Machine, Unit, are_enemies
from game.words.text import percent

_CHIP = (50, 58)
_IN_ONE_VIEW = 130
_NEAREST = 6
"""Only so many enemies carry chips unasked; any other shows its own when it is pointed at."""


def nearest_enemy(state: State) -> FRect | None:
    """The ground round the acting creature's nearest enemy, in squares, if the two could share the screen."""
    actor = state.actor
    if actor is None:
        return None
    enemies = (unit for unit in state.units if unit.hp and are_enemies(actor, unit))
    nearest = min(enemies, key=partial(state.distance, actor), default=None)
    return (
        FRect(state.box(nearest)).inflate(6, 6)
        if nearest and state.distance(actor, nearest) <= _IN_ONE_VIEW
        else None
    )


class AimMode(Mode):
    """Each target has a chip with its chance. A machine has one for its hull and one for each rider."""

    def __init__(
        self,
        view: View,
        name: str,
        move: Callable[[str], Command],
        anyone: bool = False,
        anchors: bool = False,
    ) -> None:
        super().__init__(view, "Click a hull, or a rider's chip beside it. The card gives the odds first.")
        state, actor = view.state, view.state.actor
        assert actor is not None
        self.name, self._move, self._anchors = name, move, anchors
        self._targets = [
            unit
            for unit in sorted(state.units, key=partial(state.distance, actor))
            if unit.name not in (actor.name, actor.aboard)
            and (anyone or unit.side is None or unit.side != actor.side)
            and (can_be_hurt(unit) or (anyone and isinstance(unit, Machine)))
        ]
        self._aboard: dict[str, list[Unit]] = {}
        """The targets, by the machine or creature whose token they share."""
        for unit in self._targets:
            self._aboard.setdefault(state.body(unit).name, []).append(unit)
        self._bodies = list(self._aboard)[:_NEAREST]
        self._chances: dict[str, str] = {}
        if anchors:
            self.hint = "Click a target to tether it, or a wall to anchor there."
        elif not any(self._chance(unit) for body in self._bodies for unit in self._aboard[body]):
            why = view.preview((move(self._bodies[0]),)).card.refusal if self._bodies else None
            self.hint = why or "There is no target."

    @property
    def field(self) -> FRect | None:
        return nearest_enemy(self.view.state)

    def point(self, pointer: Vector2) -> None:
        unit = self.view.unit_at((pointer.x, pointer.y))
        if unit and any(target.name == unit.name for target in self._targets):
            self._aim_at(unit)
        else:
            self.intent, self.anchor = (), None
            x, y = self.view.camera.to_board(pointer)
            anchoring = FireAt((round(x), round(y)))
            if self._anchors and referee.refusal(self.view.state, anchoring) is None:
                self.intent, self.anchor = (anchoring,), FRect(anchoring.corner, (0, 0)).inflate(1, 1)
        self.pointed = bool(self.intent)

    def cycle(self) -> bool:
        if self._targets:
            moves = [(self._move(unit.name),) for unit in self._targets]
            following = moves.index(self.intent) + 1 if self.intent in moves else 0
            self._aim_at(self._targets[following % len(moves)])
            self.pointed = False
        return bool(self._targets)

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        state, camera, intent = self.view.state, self.view.camera, hovered or self.intent
        assert state.actor is not None
        aimed = next((unit for unit in self._targets if (self._move(unit.name),) == intent), None)
        origin = camera.to_screen(state.box(state.actor).centre)
        if aimed or (intent and isinstance(intent[0], FireAt)):
            rect = camera.rect(state.box(aimed) if aimed else self.anchor or FRect())
            canvas.dashes(origin, rect.center, MUTED if self.view.preview(intent).card.refusal else SKID, 2.5)
            placer.spared += [placing.spot_rect(origin.lerp(rect.center, part / 10), 9) for part in range(10)]
            canvas.icon("shoot", rect.center, 40, INK)
            canvas.icon("shoot", rect.center, 36, TEXT)
        for name in self._bodies:
            aboard = self._aboard[name]
            if any(unit.name not in self._chances for unit in aboard):
                if canvas.puts_off():
                    return
                with canvas.spending():
                    for unit in aboard:
                        self._chance(unit)
            rect = camera.rect(state.box(state.unit(name)))
            if not placer.shows(rect.center):
                rect = placing.spot_rect(placer.edge_towards(rect.center))
            self._draw_chips(canvas, placer, rect, aboard, aimed)

    def _aim_at(self, unit: Unit) -> None:
        state = self.view.state
        self.intent, self.anchor = (self._move(unit.name),), FRect(state.box(unit))
        if state.body(unit).name not in self._bodies:
            self._bodies[-1] = state.body(unit).name

    def _chance(self, unit: Unit) -> str:
        if unit.name not in self._chances:
            try:
                success = referee.odds(self.view.state, self._move(unit.name)).success
                self._chances[unit.name] = percent(round(success, 2)) if success is not None else "100%"
            except Refusal:
                self._chances[unit.name] = ""
        return self._chances[unit.name]

    def _draw_chips(
        self, canvas: Canvas, placer: Placer, token: FRect, units: list[Unit], aimed: Unit | None
    ) -> None:
        if not any(self._chance(unit) or unit is aimed for unit in units):
            return
        width, height = _CHIP
        size = min(7, len(units)) * (width + 3) + 3, (height + 3) * (1 + (len(units) - 1) // 7) + 3
        sides = (placing.BELOW, placing.RIGHT, placing.LEFT, placing.ABOVE)
        row = placer.beside(token, size, sides, (10, 34, 70)) or placer.take(
            placing.next_to(token, size, placing.BELOW, 10).clamp(placer.room)
        )
        canvas.box(row, INK, opacity=0.95)
        marks.pointer(canvas, row, token.center, INK)
        for number, unit in enumerate(units):
            rect = FRect(
                row.x + 3 + number % 7 * (width + 3), row.y + 3 + number // 7 * (height + 3), width, height
            )
            intent, chance, colour = (self._move(unit.name),), self._chance(unit), self.view.colour(unit)
            canvas.spot(Spot(f"target:{unit.name}", rect, self.view.doing(*intent), about=intent))
            canvas.box(
                rect, RAISED, TEXT if unit is aimed else RULE, line=2 if unit is aimed else 1, radius=5
            )
            if isinstance(unit, Creature):
                picture = unit_art.portrait(unit, colour, canvas.px(32))
            else:
                picture = unit_art.design_picture(unit.design, colour, canvas.px(36))
            canvas.image(picture if chance else shapes.faded(picture, 90), (rect.centerx, rect.y + 20))
            canvas.text(
                chance or "No",
                (rect.centerx, rect.bottom - 11),
                14,
                TEXT if chance else MUTED,
                bold=True,
                anchor="center",
            )


class AreaMode(Mode):
    name = "station"

    def __init__(self, view: View) -> None:
        super().__init__(view, "Point at a grid corner to place the area. It hits friends too.")
        self._squares: set[tuple[int, int]] = set()

    @property
    def field(self) -> FRect | None:
        return nearest_enemy(self.view.state)

    def point(self, pointer: Vector2) -> None:
        x, y = self.view.camera.to_board(pointer)
        command = FireAt((round(x), round(y)))
        if self.intent != (command,):
            self.intent, self.anchor = (command,), FRect(command.corner, (0, 0)).inflate(7, 7)
            try:
                plan = referee.check(self.view.state, command)
            except Refusal:
                plan = None
            self._squares = set(plan.squares) if isinstance(plan, BlastPlan) else set()
        self.pointed = True

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        state, camera = self.view.state, self.view.camera
        if self.anchor and state.actor and not hovered:
            centre = camera.to_screen(self.anchor.center)
            marks.region(canvas, camera, self._squares, SKID, 95)
            canvas.dashes(
                camera.to_screen(state.box(state.actor).centre), centre, SKID if self._squares else MUTED
            )
            canvas.icon("shoot" if self._squares else "cross", centre, 26, TEXT)
