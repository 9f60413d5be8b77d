"""Text entry and file dialogs, from pygame_gui. It is imported when the first of them is shown."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pygame
from pygame.typing import RectLike

from game.client.palette import ACCENT, INK, MUTED, PANEL, RAISED, RULE, TEXT, mix
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.shapes import css

if TYPE_CHECKING:
    from pygame_gui import UIManager
    from pygame_gui.elements import UITextEntryLine
    from pygame_gui.windows import UIFileDialog


@dataclass(slots=True)
class _Entry:
    widget: "UITextEntryLine"
    change: Callable[[str], object]
    shown: bool = True


class Fields:
    """Keeps pygame_gui's widgets in step with what screens ask for in each frame."""

    def __init__(self) -> None:
        self._manager: UIManager | None = None
        self._made_for: tuple[tuple[int, int], float] | None = None
        self._entries: dict[str, _Entry] = {}
        self._dialog: UIFileDialog | None = None
        self._picked: Callable[[Path], object] = print

    @property
    def is_typing(self) -> bool:
        return any(entry.widget.is_focused for entry in self._entries.values())

    @property
    def is_modal(self) -> bool:
        return self._dialog is not None and self._dialog.alive()

    @property
    def is_shown(self) -> bool:
        return bool(self._entries) or self.is_modal

    def entry(
        self,
        canvas: Canvas,
        id: str,
        rect: RectLike,
        text: str,
        change: Callable[[str], object],
        *,
        digits: bool = False,
        longest: int = 40,
        focus: bool = False,
    ) -> None:
        """A line of text to edit, for as long as it is asked for in every frame. Not for use in a layer."""
        from pygame_gui.elements import UITextEntryLine

        manager, where = self._manager_for(canvas), canvas.pixels(rect)
        if id not in self._entries:
            widget = UITextEntryLine(where, manager, initial_text=text)
            widget.set_text_length_limit(longest)
            if digits:
                widget.set_allowed_characters("numbers")
            if focus:
                manager.set_focus_set(widget)
                widget.select_range = [0, len(text)]
            self._entries[id] = _Entry(widget, change)
        entry = self._entries[id]
        entry.change, entry.shown = change, True
        if entry.widget.rect.topleft != where.topleft:
            entry.widget.set_position(where.topleft)
        if entry.widget.get_text() != text and not entry.widget.is_focused:
            entry.widget.set_text(text)
        canvas.spot(Spot(id, pygame.FRect(rect)))

    def pick_file(
        self, canvas: Canvas, title: str, start: Path, picked: Callable[[Path], object], existing: bool = True
    ) -> None:
        from pygame_gui.windows import UIFileDialog

        rect = pygame.FRect(0, 0, 760, 520)
        rect.center = canvas.rect.center
        self._picked = picked
        self._dialog = UIFileDialog(
            canvas.pixels(rect),
            self._manager_for(canvas),
            title,
            initial_file_path=str(start),
            allow_existing_files_only=existing,
        )
        # Choosing a file is no time to delete one.
        self._dialog.delete_button.hide()

    def handle(self, event: pygame.Event) -> None:
        if self._manager is None or (not self.is_shown and event.type < pygame.USEREVENT):
            return
        import pygame_gui

        self._manager.process_events(event)
        if event.type == pygame_gui.UI_FILE_DIALOG_PATH_PICKED:
            self._picked(Path(event.text))
        elif self._dialog and event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._dialog.kill()
        elif event.type in (pygame.KEYDOWN, pygame.TEXTINPUT):
            for entry in self._entries.values():
                if entry.widget.is_focused:
                    entry.change(entry.widget.get_text())

    def draw(self, canvas: Canvas, seconds: float) -> None:
        """Draw the widgets that this frame asked for, and drop the others."""
        for id, entry in list(self._entries.items()):
            if not entry.shown:
                self._entries.pop(id).widget.kill()
            entry.shown = False
        if self._manager and self.is_shown:
            self._manager.update(seconds)
            self._manager.draw_ui(canvas.surface)

    def _manager_for(self, canvas: Canvas) -> "UIManager":
        from pygame_gui import UIManager

        wanted = canvas.surface.size, canvas.scale
        if self._manager is None or (self._made_for != wanted and not self.is_modal):
            self._entries.clear()
            self._manager, self._made_for = UIManager(wanted[0], _theme(canvas)), wanted
        return self._manager


def _theme(canvas: Canvas) -> dict[str, Any]:
    colours = {
        **dict.fromkeys(("normal_bg", "disabled_bg"), RAISED),
        **dict.fromkeys(("hovered_bg",), mix(RAISED, TEXT, 0.1)),
        **dict.fromkeys(("selected_bg", "active_bg"), mix(ACCENT, PANEL, 0.55)),
        **dict.fromkeys(("normal_text", "hovered_text", "selected_text", "active_text", "text_cursor"), TEXT),
        **dict.fromkeys(("normal_border", "disabled_border"), RULE),
        **dict.fromkeys(("hovered_border", "disabled_text"), MUTED),
        **dict.fromkeys(("selected_border", "active_border"), ACCENT),
        "dark_bg": INK,
    }
    part = {
        "font": {"name": "noto_sans", "size": str(canvas.px(15))},
        "misc": {"shape": "rounded_rectangle", "shape_corner_radius": "5", "shadow_width": "0"},
    }
    return {
        "defaults": {"colours": {name: css(colour) for name, colour in colours.items()}},
        "text_entry_line": {**part, "misc": {**part["misc"], "padding": f"{canvas.px(8)},2"}},
        "selection_list": {"misc": {"list_item_height": str(canvas.px(26))}},
        "selection_list.@selection_list_item": {
            "font": part["font"],
            "misc": {"text_horiz_alignment": "left"},
        },
        "window": {"colours": {"dark_bg": css(PANEL)}},
    }
