"""Everything that lies over the map: the bar, the two columns and the hint."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect, Vector2

from game.client.editor.panels import settings, sides, toolbox, units
from game.client.editor.panels.form import Form
from game.client.editor.review import Problem
from game.client.editor.tools.tool import square_at
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import Prose
from game.client.ui.widgets import Action, button, button_width, choice, scrolled
from game.palette import CLEAN, INK, MUTED, RAISED, RULE, SKID, WOBBLE
from game.words.text import plural

if TYPE_CHECKING:
    from game.client.editor.screen import Editor

_MARGIN, _PAD = 10, 14
_MOST_LISTED = 30


class Tab(StrEnum):
    UNITS = "Units"
    SIDES = "Sides"
    GAME = "Game"
    MAP = "Map"


class Layout:
    def __init__(self, screen: FRect) -> None:
        room = screen.inflate(-2 * _MARGIN, -2 * _MARGIN)
        self.bar = FRect(room.topleft, (room.width, 56))
        top = self.bar.bottom + 8
        self.left = FRect(room.x, top, 296, room.bottom - top)
        self.right = FRect(room.right - 336, top, 336, room.bottom - top)
        self.board = FRect(self.left.right + 8, top + 44, self.right.x - self.left.right - 16, 0)
        self.board.height = room.bottom - 46 - self.board.y
        """What no panel covers."""
        self.panels = [self.bar, self.left, self.right]


class Hud:
    def __init__(self, editor: "Editor") -> None:
        self._editor = editor
        self.tab = Tab.UNITS
        self._map = settings.MapPanel()

    def show(self, tab: Tab) -> None:
        self.tab = tab
        self._editor.app.canvas.memory.scrolls.pop("tab", None)

    def fit(self) -> None:
        self._editor.sheet.fit(Layout(self._editor.camera.screen).board)

    def draw(self, canvas: Canvas, layout: Layout, at: Vector2 | None) -> None:
        """`at` is the point on the board that the pointer is on."""
        editor, work = self._editor, self._editor.work
        state, is_blocked = editor.state, any(problem.blocks for problem in editor.problems)
        bar = state.name, work.is_changed, work.path, bool(work.past), bool(work.future), is_blocked
        canvas.layer("editor:bar", layout.bar, (editor, bar), self._paint_bar)
        tools = editor.tool, editor.mover, editor.kit.settings, editor.sheet.scenery, editor.sheet.cast
        canvas.layer("editor:tools", layout.left, tools, self._paint_tools)
        self._draw_right(canvas, layout.right)
        self._draw_hint(canvas, layout.board)
        self._draw_foot(canvas, layout.board, at)

    def _paint_bar(self, canvas: Canvas) -> None:
        editor, desk, work, room = self._editor, self._editor.desk, self._editor.work, canvas.rect
        canvas.panel(room)
        button(canvas, "back", (_PAD, 9, 92, 38), "Back", editor.leave, icon="back")
        is_ready = not any(problem.blocks for problem in editor.problems)
        x = room.right - _PAD - 132
        button(
            canvas,
            "play",
            (x, 9, 132, 38),
            "Play",
            desk.play,
            icon="play",
            key="F5",
            primary=True,
            dim=not is_ready,
        )
        buttons: tuple[tuple[str, str, str, Action | None, str], ...] = (
            ("new", "plus", "New", desk.offer_starts, "Start from nothing, a scenario or a map (Ctrl+N)"),
            ("open", "open", "Open", desk.pick_file, "A scenario, a map or a picture (Ctrl+O)"),
            ("save", "save", "Save", desk.save, "Ctrl+S" * work.is_changed),
            ("save-as", "copy", "Save as", desk.save_as, "Ctrl+Shift+S"),
            ("undo", "undo", "Undo", editor.undo if work.past else None, "Ctrl+Z"),
            ("redo", "redo", "Redo", editor.redo if work.future else None, "Ctrl+Y"),
            ("lab", "dice", "Lab", desk.send_to_lab, "Let the computer play it many times"),
        )
        for id, icon, label, action, tip in reversed(buttons):
            width = button_width(canvas, label)
            x -= width + (20 if id in ("save-as", "redo") else 6)
            button(canvas, id, (x, 9, width, 38), label, action, icon=icon, tip=tip)
        note = "Not saved" if work.is_changed else work.path.name if work.path else ""
        most = x - 150 - min(150, canvas.width(note, 14))
        name = canvas.text(editor.state.name, (120, 27), 20, bold=True, most=most)
        canvas.spot(Spot("title", name, partial(self.show, Tab.GAME), "Rename it under Game"))
        canvas.text(note, (name.right + 14, 29), 14, WOBBLE if work.is_changed else MUTED, most=151)

    def _paint_tools(self, canvas: Canvas) -> None:
        canvas.panel(canvas.rect)
        room = canvas.rect.inflate(-2 * _PAD, -2 * _PAD)
        ways = Form(self._editor, canvas, room.x, room.bottom - 122, room.width)
        self._scroll(
            canvas, "editor:tools", FRect(room.topleft, (room.width, ways.y - room.y)), toolbox.draw_tools
        )
        toolbox.draw_ways(ways)

    def _draw_right(self, canvas: Canvas, rect: FRect) -> None:
        editor = self._editor
        canvas.layer("editor:plate", rect, None, lambda plate: plate.panel(plate.rect))
        room = rect.inflate(-2 * _PAD, -2 * _PAD)
        choice(
            canvas, "tab", (room.topleft, (room.width, 34)), [(tab, tab) for tab in Tab], self.tab, self.show
        )
        height = 34 + 50 * min(3, len(editor.problems))
        foot = FRect(room.x, room.bottom - height, room.width + 10, height)
        canvas.layer("editor:problems", foot, (editor, tuple(editor.problems)), self._paint_problems)
        draw = {
            Tab.UNITS: units.draw,
            Tab.SIDES: sides.draw,
            Tab.GAME: settings.draw_game,
            Tab.MAP: self._map.draw,
        }
        body = FRect(room.x, room.y + 46, room.width, foot.y - room.y - 50)
        if self.tab is Tab.UNITS and not (editor.unit or editor.zone):
            # The list may be long, and is the one tab with no field to type in, so it can be kept.
            paint = partial(self._scroll, id="tab", room=FRect((0, 0), body.size), draw=units.draw)
            canvas.layer(
                "tab",
                (body.topleft, (body.width + 10, body.height)),
                (editor.sheet.cast, editor.board.zones),
                paint,
            )
        else:
            self._scroll(canvas, "tab", body, draw[self.tab])

    def _paint_problems(self, canvas: Canvas) -> None:
        problems, width = self._editor.problems, canvas.rect.width - 10
        blocking = sum(problem.blocks for problem in problems)
        if blocking:
            icon, colour, text = "cross", SKID, f"{plural(blocking, 'thing')} to fix before playing"
        else:
            icon, colour, text = "check", CLEAN, "Ready to play"
            text += f", with {plural(len(problems), 'warning')}" if problems else ""
        canvas.fill((0, 0, width, 1), RULE)
        canvas.icon(icon, (11, 19), 16, colour)
        canvas.text(text, (28, 18), 15, colour, bold=True)

        def draw(form: Form) -> None:
            for number, problem in enumerate(problems[:_MOST_LISTED]):
                self._draw_problem(form, number, problem)

        self._scroll(canvas, "editor:problems", FRect(0, 34, width, canvas.rect.height - 34), draw)

    def _draw_problem(self, form: Form, number: int, problem: Problem) -> None:
        canvas = form.canvas
        prose = Prose(canvas, problem.text, form.width - 40, 14)
        rect, colour = form.line(max(46, prose.height + 7), 4), SKID if problem.blocks else WOBBLE
        hovered = canvas.spot(Spot(f"problem:{number}", rect, partial(self._editor.go_to, problem)))
        canvas.box(rect, RAISED, MUTED if hovered else None)
        canvas.icon("cross" if problem.blocks else "warning", (rect.x + 17, rect.centery), 15, colour)
        prose.draw(canvas, rect.x + 34, rect.centery - prose.height / 2 - 1)

    def _scroll(self, canvas: Canvas, id: str, room: FRect, draw: Callable[[Form], object]) -> None:
        def paint(top: float) -> float:
            draw(form := Form(self._editor, canvas, room.x, top, room.width))
            return form.y - 4

        scrolled(canvas, id, (room.topleft, (room.width + 10, room.height)), paint)

    def _draw_hint(self, canvas: Canvas, room: FRect) -> None:
        editor = self._editor
        colour = None if not editor.notice else WOBBLE if editor.is_warning else CLEAN
        prose = Prose(canvas, editor.notice or editor.tool.hint, room.width - 50, 15 if colour else 14)
        rect = FRect(0, 0, prose.width + (48 if colour else 24), prose.height + 10)
        rect.midtop = room.centerx, room.top - 42
        canvas.box(rect, INK, colour, line=1.5, opacity=0.92)
        prose.draw(canvas, rect.right - 12 - prose.width, rect.y + 4)
        if colour:
            canvas.icon("warning" if editor.is_warning else "check", (rect.x + 19, rect.y + 15), 18, colour)

    def _draw_foot(self, canvas: Canvas, room: FRect, at: Vector2 | None) -> None:
        board, camera, y = self._editor.board, self._editor.camera, room.bottom + 10
        text = f"{board.width} × {board.height} squares"
        if at is not None and board.box.holds(square := square_at(at)):
            text = f"{square[0]}, {square[1]} · {board.terrain(square).label.capitalize()}"
        canvas.box((room.x, y + 6, canvas.width(text, 14) + 20, 30), INK, opacity=0.92)
        canvas.text(text, (room.x + 10, y + 20), 14)
        zooms: tuple[tuple[str, Action, str], ...] = (
            ("zoom-out", partial(camera.zoom, -1), "Zoom out (−)"),
            ("zoom-in", partial(camera.zoom, 1), "Zoom in (+)"),
            ("map", self.fit, "Show the whole map (Home)"),
        )
        for number, (icon, action, tip) in enumerate(zooms):
            button(
                canvas,
                f"view:{icon}",
                (room.right - 116 + 40 * number, y, 36, 36),
                "",
                action,
                icon=icon,
                tip=tip,
            )
