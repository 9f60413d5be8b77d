"""Everything that lies over the map: the bar, the two columns and the hint."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect, Vector2

from game.client.editor.layout import EditorLayout
from game.client.editor.panels import settings, sides, toolbox, triggers, units
from game.client.editor.panels.bar import Bar
from game.client.editor.panels.column import EditorColumn
from game.client.editor.review import Problem
from game.client.editor.scenario_files import ScenarioFiles
from game.client.editor.tools.belt import ToolBelt
from game.client.editor.workspace import EditorTab, Workspace
from game.client.groundworks.tool import square_at
from game.client.pages.parts import list_room
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.keyboard import cap
from game.client.ui.prose import Prose
from game.client.ui.widgets import Action, button, scrolled
from game.palette import CLEAN, INK, MUTED, RAISED, RULE, SKID, WOBBLE
from game.words.text import plural

_PAD = 14
_MOST_LISTED = 30


class EditorOverlay:
    def __init__(self, workspace: Workspace, belt: ToolBelt, files: ScenarioFiles, leave: Action) -> None:
        self._workspace, self._belt, self._files, self._leave = workspace, belt, files, leave
        self._map = settings.MapPanel(files.pick_map, files.align)

    def draw(self, canvas: Canvas, layout: EditorLayout, at: Vector2 | None) -> None:
        """`at` is the point on the board that the pointer is on."""
        workspace = self._workspace
        bar = self._bar()
        canvas.layer("editor:bar", layout.bar, bar, bar.paint)
        tools = workspace.all_but_terrain, replace(workspace.settings), workspace.mover, self._belt.tool
        canvas.layer("editor:tools", layout.left, tools, self._paint_tools)
        self._draw_right(canvas, layout.right)
        if trigger := workspace.trigger:
            self._draw_recording(canvas, layout.board, trigger.name)
        self._draw_hint(canvas, layout.board)
        self._draw_foot(canvas, layout.board, at)

    def _bar(self) -> Bar:
        workspace, files, document = self._workspace, self._files, self._workspace.document
        buttons = (
            ("new", "plus", "New", files.offer_starts, f"Start from nothing, or a copy ({cap('Ctrl+N')})"),
            ("open", "open", "Open", files.pick_file, f"A scenario, a map or a picture ({cap('Ctrl+O')})"),
            ("save", "save", "Save", files.save, cap("Ctrl+S") if document.is_changed else ""),
            ("save-as", "copy", "Save as", files.save_as, cap("Ctrl+Shift+S")),
            ("undo", "undo", "Undo", workspace.undo if document.past else None, cap("Ctrl+Z")),
            ("redo", "redo", "Redo", workspace.redo if document.future else None, cap("Ctrl+Y")),
            ("lab", "dice", "Lab", files.send_to_lab, "Let the computer play it many times"),
        )
        is_ready = not any(problem.blocks for problem in workspace.problems)
        actions = self._leave, files.play, partial(workspace.show, EditorTab.GAME)
        return Bar(workspace.state.name, document.path, document.is_changed, is_ready, buttons, *actions)

    def _paint_tools(self, canvas: Canvas) -> None:
        canvas.panel(canvas.rect)
        room = canvas.rect.inflate(-2 * _PAD, -2 * _PAD)
        ways = EditorColumn(self._workspace, canvas, room.x, room.bottom - 122, room.width)
        above = FRect(room.topleft, (room.width, ways.y - room.y))
        self._scroll(canvas, "editor:tools", above, partial(toolbox.draw_tools, self._belt))
        toolbox.draw_ways(ways)

    def _draw_right(self, canvas: Canvas, rect: FRect) -> None:
        workspace = self._workspace
        canvas.layer("editor:plate", rect, None, lambda plate: plate.panel(plate.rect))
        room = rect.inflate(-2 * _PAD, -2 * _PAD)
        self._draw_tabs(canvas, room)
        height = 34 + 50 * min(3, len(workspace.problems))
        foot = FRect(room.x, room.bottom - height, room.width + 10, height)
        canvas.layer("editor:problems", foot, workspace.problems, self._paint_problems)
        draw: dict[EditorTab, Callable[[EditorColumn], None]] = {
            EditorTab.UNITS: partial(units.draw, self._files.pick_map),
            EditorTab.SIDES: partial(sides.draw, self._belt),
            EditorTab.TRIGGERS: partial(triggers.draw, self._belt),
            EditorTab.GAME: settings.draw_game,
            EditorTab.MAP: self._map.draw,
        }
        body = FRect(room.x, room.y + 46, room.width, foot.y - room.y - 50)
        if workspace.tab is EditorTab.UNITS and not (workspace.unit or workspace.zone):
            # The list may be long, and is the one tab with no field to type in, so it can be kept.
            paint = partial(self._scroll, id="tab", room=FRect((0, 0), body.size), draw=draw[workspace.tab])
            canvas.layer("tab", list_room(body, body.y), workspace.all_but_terrain, paint)
        else:
            is_arrival = workspace.trigger and workspace.unit
            self._scroll(canvas, "tab", body, draw[EditorTab.UNITS if is_arrival else workspace.tab])

    def _draw_tabs(self, canvas: Canvas, room: FRect) -> None:
        workspace, x = self._workspace, room.x
        widths = {tab: canvas.width(tab, 14, True) for tab in EditorTab}
        spare = (room.width + 4 - sum(widths.values())) / len(widths)
        for tab, width in widths.items():
            rect, show = (x, room.y, width + spare - 4, 34), partial(workspace.show, tab)
            button(canvas, f"tab:{tab}", rect, tab, show, on=tab is workspace.tab, size=14)
            x += width + spare

    def _draw_recording(self, canvas: Canvas, room: FRect, name: str) -> None:
        """A frame round the map, so that nobody takes a trigger's strokes for the map's own."""
        canvas.outline(room.inflate(4, 4), WOBBLE)
        text = f"Recording “{name}”"
        rect = FRect(0, 0, min(room.width - 20, canvas.width(text, 15, True) + 140), 44)
        rect.midbottom = room.centerx, room.bottom - 6
        canvas.spot(Spot("panel", rect))
        canvas.box(rect, INK, WOBBLE, line=1.5)
        canvas.icon("clock", (rect.x + 20, rect.centery), 18, WOBBLE)
        canvas.text(text, (rect.x + 36, rect.centery - 1), 15, WOBBLE, bold=True, most=rect.width - 136)
        done = partial(self._workspace.record, None)
        button(canvas, "trigger:done", (rect.right - 90, rect.y + 6, 84, 32), "Done", done, primary=True)

    def _paint_problems(self, canvas: Canvas) -> None:
        problems, width = self._workspace.problems, canvas.rect.width - 10
        blocking = sum(problem.blocks for problem in problems)
        if blocking:
            icon, colour, text = "cross", SKID, f"{plural(blocking, 'thing')} to fix before playing"
        else:
            icon, colour, text = "check", CLEAN, "Ready to play"
            text += f", with {plural(len(problems), 'warning')}" if problems else ""
        canvas.fill((0, 0, width, 1), RULE)
        canvas.icon(icon, (11, 19), 16, colour)
        canvas.text(text, (28, 18), 15, colour, bold=True)

        def draw(column: EditorColumn) -> None:
            for number, problem in enumerate(problems[:_MOST_LISTED]):
                self._draw_problem(column, number, problem)

        self._scroll(canvas, "editor:problems", FRect(0, 34, width, canvas.rect.height - 34), draw)

    def _draw_problem(self, column: EditorColumn, number: int, problem: Problem) -> None:
        canvas = column.canvas
        prose = Prose(canvas, problem.text, column.width - 40, 14)
        rect, colour = column.line(max(46, prose.height + 7), 4), SKID if problem.blocks else WOBBLE
        hovered = canvas.spot(Spot(f"problem:{number}", rect, partial(self._belt.go_to, problem)))
        canvas.box(rect, RAISED, MUTED if hovered else None)
        canvas.icon("cross" if problem.blocks else "warning", (rect.x + 17, rect.centery), 15, colour)
        prose.draw(canvas, rect.x + 34, rect.centery - prose.height / 2 - 1)

    def _scroll(self, canvas: Canvas, id: str, room: FRect, draw: Callable[[EditorColumn], object]) -> None:
        def paint(top: float) -> float:
            draw(column := EditorColumn(self._workspace, canvas, room.x, top, room.width))
            return column.y - 4

        scrolled(canvas, id, list_room(room, room.y), paint)

    def _draw_hint(self, canvas: Canvas, room: FRect) -> None:
        workspace = self._workspace
        colour = None if not workspace.notice else WOBBLE if workspace.is_warning else CLEAN
        prose = Prose(canvas, workspace.notice or self._belt.hint, room.width - 50, 15 if colour else 14)
        rect = FRect(0, 0, prose.width + (48 if colour else 24), prose.height + 10)
        rect.midtop = room.centerx, room.top - 42
        canvas.box(rect, INK, colour, line=1.5, opacity=0.92)
        prose.draw(canvas, rect.right - 12 - prose.width, rect.y + 4)
        if colour:
            icon = "warning" if workspace.is_warning else "check"
            canvas.icon(icon, (rect.x + 19, rect.y + 15), 18, colour)

    def _draw_foot(self, canvas: Canvas, room: FRect, at: Vector2 | None) -> None:
        board, camera, y = self._workspace.board, self._workspace.camera, room.bottom + 10
        text = f"{board.width} × {board.height} squares"
        if at is not None and board.box.holds(square := square_at(at)):
            hazards = [each.hazard.name for each in board.patches if square in each.squares]
            text = " · ".join(
                [f"{square[0]}, {square[1]}", board.terrain(square).label.capitalize(), *hazards[-2:]]
            )
        canvas.box((room.x, y + 6, canvas.width(text, 14) + 20, 30), INK, opacity=0.92)
        canvas.text(text, (room.x + 10, y + 20), 14)
        zooms: tuple[tuple[str, Action, str], ...] = (
            ("zoom-out", partial(camera.zoom, -1), "Zoom out (−)"),
            ("zoom-in", partial(camera.zoom, 1), "Zoom in (+)"),
            ("map", self._workspace.fit, "Show the whole map (Home)"),
        )
        for number, (icon, action, tip) in enumerate(zooms):
            rect = room.right - 116 + 40 * number, y, 36, 36
            button(canvas, f"view:{icon}", rect, action=action, icon=icon, tip=tip)
