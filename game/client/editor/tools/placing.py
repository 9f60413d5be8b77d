"""The tools that place units, and pick them up again."""

from dataclasses import replace

from pygame import Vector2

from game.client.board import marks, tokens
from game.client.board.poses import bearing
from game.client.editor import map_edits, trigger_edits, unit_edits
from game.client.editor.tools.editor_tool import EditorTool
from game.client.editor.tools.zoning import zone_at
from game.client.groundworks.building import door_at, swinging
from game.client.groundworks.tool import square_at
from game.client.ui.canvas import Canvas
from game.files.scenarios.lineup import newly_built
from game.match.seats import REVIEWER
from game.paint import shapes, unit_art
from game.palette import INK, SKID, TEXT
from game.rules.space.grid import FACINGS, Box, Facing, Square, footprint
from game.rules.state import State
from game.rules.units.unit import Creature, Machine, Unit
from game.view.scene_maker import SceneMaker

_TURNING_DRAG = 1.0


class UnitTool(EditorTool):
    """It sets units down. A creature set down on a machine goes aboard."""

    def set_down(self, state: State, unit: Unit, at: Vector2, square: Square) -> State:
        ride = self._ride(unit, at)
        if ride and isinstance(unit, Creature):
            return unit_edits.seated(state, unit, ride)
        return unit_edits.placed(state, unit, square)

    def draw_ghost(self, canvas: Canvas, unit: Unit, at: Vector2, square: Square) -> None:
        workspace, state = self.workspace, self.workspace.state
        if ride := self._ride(unit, at):
            self.outline(canvas, ride.box)
            self.tag(canvas, f"Board {ride.name}")
            return
        box = map_edits.kept_on(state.board, footprint(square, unit.size))
        others = (taken for other, taken in state.blockers() if other.name != unit.name)
        is_clear = not any(map(box.overlaps, others))
        fits = is_clear and state.board.footing(unit.size, unit.gait).stands(box[:2])
        rect, edge, view = workspace.camera.rect(box), TEXT if fits else SKID, workspace.sheet.viewport
        if workspace.camera.is_distant:
            self.outline(canvas, box, edge)
        elif isinstance(unit, Machine):
            token = SceneMaker(REVIEWER).machine(state, unit)
            tokens.ghost(canvas, view, token, rect, unit.facing.degrees, edge)
        else:
            marks.dashed_square(canvas, rect, edge, INK, 0.5)
            face = unit_art.portrait(unit, view.colour(unit), canvas.px(rect.width))
            canvas.image(shapes.faded(face, 185), rect.center)
        if not fits:
            self.tag(canvas, "No room here", SKID)

    def _ride(self, unit: Unit, at: Vector2) -> Machine | None:
        under = self.workspace.unit_at(at)
        return under if isinstance(under, Machine) and isinstance(unit, Creature) else None


class SelectTool(UnitTool):
    name, icon, key = "Select", "pointer", "V"
    hint = "Click a unit or a zone to select it, and drag to move it."

    _unit: Unit | None = None
    _zone: str | None = None

    def press(self, at: Vector2) -> None:
        super().press(at)
        workspace, board = self.workspace, self.workspace.board
        self._unit, self._has_panned = workspace.unit_at(at), False
        self._zone = None if self._unit or door_at(board, at) or workspace.trigger else zone_at(board, at)
        if workspace.trigger and self._unit and not workspace.is_arriving(self._unit):
            if hidden := self._ambusher(self._unit):
                workspace.edit_start(trigger_edits.with_reveal_switched, workspace.trigger, hidden.name)
            else:
                workspace.warn(f"{self._unit.name} is not hidden. To hide it, click Done and select it.")
            self.cancel()
        elif self._unit or self._zone:
            workspace.select(self._unit.name if self._unit else None, self._zone)

    def drag(self, at: Vector2) -> None:
        if self.start is not None and not (self._unit or self._zone):
            by = (self.start - at) * self.workspace.camera.square
            if self._has_panned or by.length() > 6:
                self._has_panned = True
                self.workspace.camera.pan(by)

    def release(self, start: Vector2, at: Vector2) -> None:
        workspace, box = self.workspace, self._moved(start, at)
        if box and square_at(start) == square_at(at):
            return
        if box and self._unit:
            workspace.edit(self.set_down, workspace.unit or self._unit, at, box[:2])
        elif box and self._zone:
            workspace.edit(map_edits.with_zone, self._zone, box)
        elif not self._has_panned and (door := door_at(workspace.board, at)):
            workspace.work([swinging(door)])
        elif not self._has_panned:
            workspace.select()

    def draw(self, canvas: Canvas, at: Vector2) -> None:
        if self.start is None:
            if unit := self.workspace.unit_at(at):
                self.outline(canvas, self.workspace.state.box(unit))
                if self.workspace.trigger and (hidden := self._ambusher(unit)):
                    is_revealed = not self.workspace.state.unit(hidden.name).hidden
                    self.tag(
                        canvas, f"Leave {hidden.name} hidden" if is_revealed else f"Reveal {hidden.name}"
                    )
            elif door := door_at(self.workspace.board, at):
                self.tag(canvas, "Open" if door.closed else "Close")
        elif square_at(self.start) != square_at(at) and (box := self._moved(self.start, at)):
            if self._unit:
                self.draw_ghost(canvas, self.workspace.unit or self._unit, at, box[:2])
            else:
                self.outline(canvas, box)

    def _ambusher(self, unit: Unit) -> Unit | None:
        """The unit if it starts hidden, or else the first aboard it who does."""
        start = self.workspace.document.scenario.start
        return next(
            (each for each in start.units if each.hidden and unit.name in (each.name, each.aboard)), None
        )

    def _moved(self, start: Vector2, at: Vector2) -> Box | None:
        """Where what is held would go."""
        state = self.workspace.state
        box = state.box(self._unit) if self._unit else state.board.zones.get(self._zone or "")
        (x0, y0), (x1, y1) = square_at(start), square_at(at)
        return box and map_edits.kept_on(state.board, box._replace(x=box.x + x1 - x0, y=box.y + y1 - y0))


class NewUnitTool(UnitTool):
    def unit(self, start: Vector2, at: Vector2) -> Unit:
        """What would be placed."""
        raise NotImplementedError

    def release(self, start: Vector2, at: Vector2) -> None:
        if self.workspace.board.box.holds(square_at(start)):
            known = {unit.name for unit in self.workspace.state.units}
            self.workspace.edit(self.add, start, at)
            if new := [unit for unit in self.workspace.state.units if unit.name not in known]:
                self.workspace.select(self.workspace.state.body(new[0]).name)

    def add(self, state: State, start: Vector2, at: Vector2) -> State:
        unit = self.unit(start, at)
        ride = self._ride(unit, start)
        unit = unit_edits.newcomer(state, unit, ride.side if ride else self.workspace.side)
        return self.set_down(state, unit, start, square_at(start, unit.size.span))

    def draw(self, canvas: Canvas, at: Vector2) -> None:
        start = at if self.start is None else self.start
        # The one just placed is under the pointer, and a second on top of it would only look like a fault.
        under, unit = self.workspace.unit_at(start), self.unit(start, at)
        if self.workspace.board.box.holds(square_at(start)) and (under is None or self._ride(unit, start)):
            unit = replace(unit_edits.siding(unit, self.workspace.side), name="")
            self.draw_ghost(canvas, unit, start, square_at(start, unit.size.span))


class MachineTool(NewUnitTool):
    name, icon, key = "Machine", "helm", "M"
    hint = "Click to place it, or drag the way that it should face. {Q} and {E} turn it."

    def unit(self, start: Vector2, at: Vector2) -> Unit:
        settings = self.workspace.settings
        is_aimed = start.distance_to(at) > _TURNING_DRAG
        return replace(settings.machine, facing=_facing(at - start) if is_aimed else settings.facing)

    def add(self, state: State, start: Vector2, at: Vector2) -> State:
        state, workspace = super().add(state, start, at), self.workspace
        machine = [*state.machines.values()][-1]
        workspace.settings.facing = machine.facing
        if workspace.settings.crewed:
            return unit_edits.crewed(state, machine, workspace.app.catalogue)
        return state


class CreatureTool(NewUnitTool):
    name, icon, key = "Creature", "person", "C"
    hint = "Click the ground to place it on foot, or a machine to put it aboard."

    def unit(self, start: Vector2, at: Vector2) -> Unit:
        return newly_built(self.workspace.settings.creature, self.workspace.app.catalogue)


def _facing(way: Vector2) -> Facing:
    return FACINGS[round(bearing(way) / 45) % 8]
