"""What the garage's two workbenches share: a shelf of saved work, a draft, and saving it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import partial
from typing import Generic, Protocol, TypeVar

from pygame import FRect

from game.client.screens import parts
from game.client.screens.page import Page, columns, plate
from game.client.ui.canvas import Canvas
from game.client.ui.prose import paragraph
from game.client.ui.widgets import Action, button, heading, scrolled
from game.files.errors import FileError
from game.files.spelling import as_id, tidy
from game.words.text import Tone, sentence


class Named(Protocol):
    @property
    def name(self) -> str: ...


D = TypeVar("D", bound=Named)


class Bench(ABC, Generic[D]):
    """A draft is a frozen value, so it is unsaved whenever it differs from the one that was opened."""

    noun: str

    def __init__(self, page: Page) -> None:
        self.page = page
        self.draft = self._opened = self.blank()
        self._id: str | None = None
        self._stock()

    @abstractmethod
    def blank(self) -> D: ...

    @abstractmethod
    def saved(self) -> Mapping[str, D]:
        """All that can be opened, by id."""

    @abstractmethod
    def owns(self, id: str) -> bool: ...

    @abstractmethod
    def write(self) -> str: ...

    @abstractmethod
    def erase(self, id: str) -> None: ...

    @abstractmethod
    def looks(self, draft: D) -> tuple[parts.Picture, str]: ...

    @abstractmethod
    def draw_work(self, canvas: Canvas, room: FRect) -> None: ...

    @property
    def unsaved(self) -> str | None:
        name = tidy(self.draft.name) or f"This {self.noun}"
        return None if self.draft == self._opened else f"{name} has changes that are not saved."

    def draw(self, canvas: Canvas, room: FRect) -> None:
        shelf, work = columns(room, 250 if room.width < 1500 else 290, None)
        inside = plate(canvas, shelf)
        new = partial(self._switch, None)
        button(canvas, "new", (inside.topleft, (inside.width, 40)), f"New {self.noun}", new, icon="plus")
        view = parts.list_room(inside, inside.y + 48)
        scrolled(canvas, f"shelf:{self.noun}", view, partial(self._draw_shelf, canvas, view))
        self.draw_work(canvas, work)

    def draw_actions(self, canvas: Canvas, room: FRect) -> None:
        """Delete and Save, along the foot of a panel."""
        delete, save = columns(FRect(room.x, room.bottom - 44, room.width, 44), 110, None, gap=8)
        is_ours = self._id in self._yours
        button(canvas, "delete", delete, "Delete", self._ask_to_delete if is_ours else None, icon="trash")
        if is_ours and not self.unsaved:
            button(canvas, "save", save, "Saved", icon="check", size=16)
        else:
            button(canvas, "save", save, "Save", self.save, icon="save", key="Ctrl+S", primary=True, size=16)

    def save(self, then: Action | None = None) -> None:
        id = as_id(self.draft.name)
        if not id:
            self.page.tell("It needs a name", f"Give the {self.noun} a name, and then save it.")
        elif id != self._id and id in self._yours:
            text = f"You already have a {self.noun} named {self._yours[id].name}."
            self.page.ask("Replace it?", text, "Replace", partial(self._save, then))
        else:
            self._save(then)

    def _draw_shelf(self, canvas: Canvas, view: FRect, y: float) -> float:
        for title, drafts in ((f"Your {self.noun}s", self._yours), ("To start from", self._others)):
            if drafts or drafts is self._yours:
                heading(canvas, title, view.x, y + 16, view.width - 10)
                y += 34
            if not drafts and drafts is self._yours:
                hint = f"A {self.noun} that you save is kept here, and offered when you set up a game."
                y = paragraph(canvas, hint, view.x, y, view.width - 10, 14, Tone.MUTED) + 6
            for (id, draft), rect in zip(
                drafts.items(), parts.stacked(view, y, 54, len(drafts)), strict=True
            ):
                if rect.colliderect(view):
                    picture, note = self.looks(draft)
                    action = partial(self._switch, id)
                    parts.row(
                        canvas, f"saved:{id}", rect, picture, draft.name, note, action, on=id == self._id
                    )
                y = rect.bottom + 6
        return y

    def _stock(self) -> None:
        saved = self.saved()
        self._yours = {id: draft for id, draft in saved.items() if self.owns(id)}
        self._others = {id: draft for id, draft in saved.items() if id not in self._yours}

    def _switch(self, id: str | None) -> None:
        self.page.guard(self.unsaved, self.save, partial(self._open, id))

    def _open(self, id: str | None) -> None:
        self._id = id
        self.draft = self._opened = (self._yours | self._others).get(id or "") or self.blank()

    def _save(self, then: Action | None) -> None:
        try:
            id = self.write()
        except FileError as error:
            self.page.tell("Not saved", sentence(str(error)))
        else:
            self._reopen(id)
            if then:
                then()

    def _ask_to_delete(self) -> None:
        text = f"{self._opened.name} will be gone for good, and a scenario that names it will not open."
        self.page.ask(f"Delete this {self.noun}?", text, "Delete", self._delete)

    def _delete(self) -> None:
        try:
            self.erase(self._id or "")
        except FileError as error:
            self.page.tell("Not deleted", sentence(str(error)))
        else:
            self._reopen(None)

    def _reopen(self, id: str | None) -> None:
        del self.page.app.catalogue
        self.page.app.fields.blur()
        self._stock()
        self._open(id)
