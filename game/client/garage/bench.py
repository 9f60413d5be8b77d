"""What the garage's two workbenches share: a shelf of saved work, a draft, and saving it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from pygame import FRect

from game.client.context import Context
from game.client.garage.delete_dialog import DeleteDialog
from game.client.pages import parts
from game.client.pages.page import columns, foot_of, plate, rescued_name
from game.client.pages.picture_form import PictureForm
from game.client.ui.canvas import Canvas
from game.client.ui.prose import paragraph
from game.client.ui.widgets import Action, button, heading, scrolled
from game.files.errors import FileError
from game.files.schema.spelling import as_id, tidy
from game.words.imports import some
from game.words.text import Tone, plural, sentence


class Named(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def name(self) -> str: ...


D = TypeVar("D", bound=Named)
_ROW = 54


class Bench(ABC, Generic[D]):
    """A draft is a frozen value, so it is unsaved whenever it differs from the one that was opened."""

    noun: str
    owns: Callable[[str], bool]
    erase: Callable[[str], None]

    def __init__(self, app: Context) -> None:
        self.app = app
        self.draft = self._opened = self.blank()
        self._id: str | None = None
        self._wanted = ""
        self._stock()

    @abstractmethod
    def blank(self) -> D: ...

    @abstractmethod
    def saved(self) -> Mapping[str, D]:
        """All that can be opened, by id."""

    @abstractmethod
    def write(self, draft: D) -> str: ...

    @abstractmethod
    def looks(self, draft: D) -> tuple[parts.Picture, str]: ...

    @abstractmethod
    def picture_form(self) -> PictureForm:
        """The dialog that gives the draft the user's own picture."""

    @abstractmethod
    def draw_work(self, canvas: Canvas, room: FRect) -> None: ...

    def finished(self) -> D:
        """The draft without whatever is half typed."""
        return self.draft

    @property
    def unsaved(self) -> str | None:
        name = tidy(self.draft.name) or f"This {self.noun}"
        return None if self.draft == self._opened else f"{name} has changes that are not saved."

    def draw(self, canvas: Canvas, room: FRect) -> None:
        shelf, work = columns(room, 250 if room.width < 1500 else 290, None)
        inside = plate(canvas, shelf)
        new = partial(self._switch, None)
        button(canvas, "new", (inside.topleft, (inside.width, 40)), f"New {self.noun}", new, icon="plus")
        top = inside.y + 48
        if self._wanted or len(self._yours) + len(self._others) > parts.LONG_LIST:
            line, fields = (inside.x, top, inside.width, 36), self.app.fields
            fields.entry(canvas, f"search:{self.noun}", line, self._wanted, self._search, hint="Search")
            top += 42
        if len(self._yours) > 1:
            inside.height -= 52
            foot = inside.x, inside.bottom + 8, inside.width, 44
            button(canvas, "clear-out", foot, "Delete several", self._offer_deleting, icon="trash")
        view = parts.list_room(inside, top)
        scrolled(canvas, f"shelf:{self.noun}", view, partial(self._draw_shelf, canvas, view))
        self.draw_work(canvas, work)

    def draw_actions(self, canvas: Canvas, room: FRect) -> None:
        """Delete and Save, along the foot of a panel."""
        delete, save = columns(foot_of(room, 44), 110, None, gap=8)
        is_ours = self._id in self._yours
        ask = partial(self._ask_to_delete, [self._id or ""]) if is_ours else None
        button(canvas, "delete", delete, "Delete", ask, icon="trash")
        is_saved = is_ours and not self.unsaved
        parts.save_button(canvas, save, "Saved" if is_saved else "Save", None if is_saved else self.save)

    def rename(self, name: str) -> None:
        self.draft = replace(self.draft, name=name)

    def save(self, then: Action | None = None) -> None:
        draft, id = self.draft, as_id(self.draft.name)
        # Another copy of the game may have taken the name.
        self._reread()
        if self.draft != draft:
            text = f"Your files have changed, and so has this {self.noun}. Look it over first."
            self.app.tell("Not saved", text)
        elif not id:
            self.app.tell("It needs a name", f"Give the {self.noun} a name, and then save it.")
        elif id != self._id and id in self._yours:
            text = f"You already have a {self.noun} named {self._yours[id].name}."
            self.app.ask("Replace it?", text, "Replace", partial(self._save, then))
        else:
            self._save(then)

    def rescue(self) -> str | None:
        """Keep an unsaved draft beside the rest, under a name of its own."""
        if not self.unsaved:
            return None
        name = rescued_name(tidy(self.draft.name) or self.noun.title(), self.saved())
        self.write(replace(self.finished(), name=name))
        self._reread()
        return f"Your {self.noun} is kept in the garage as {name}."

    def restock(self, id: str | None) -> None:
        """Read the shelf again, and open one from it unless that would lose work."""
        self._reread()
        if id and not self.unsaved:
            self._open(id)

    def take_up(self, draft: D) -> None:
        """Put something that is not yet kept on the bench, once any other work there is safe."""

        def begin() -> None:
            self._open(None)
            self.draft = draft

        self.app.guard(self.unsaved, self.save, begin)

    def offer_picture(self) -> PictureForm:
        self.app.open(form := self.picture_form())
        return form

    def _draw_shelf(self, canvas: Canvas, view: FRect, y: float) -> float:
        yours, others = self._found
        heading(canvas, f"Your {self.noun}s", view.x, y + 16, view.width - 10)
        y = self._draw_rows(canvas, view, y + 34, yours)
        if not yours:
            hint = f"A {self.noun} that you save is kept here, and offered when you set up a game."
            hint = "None has such a name." if self._yours else hint
            y = paragraph(canvas, hint, view.x, y, view.width - 10, 14, Tone.MUTED) + 6
        if others:
            heading(canvas, "To start from", view.x, y + 16, view.width - 10)
            y = self._draw_rows(canvas, view, y + 34, others)
        return y

    def _draw_rows(self, canvas: Canvas, view: FRect, y: float, drafts: list[tuple[str, D]]) -> float:
        for (id, draft), rect in parts.in_view(view, y, _ROW, drafts):
            (picture, note), action = self.looks(draft), partial(self._switch, id)
            parts.row(canvas, f"saved:{id}", rect, picture, draft.name, note, action, on=id == self._id)
        return y + (_ROW + 6) * len(drafts)

    def _stock(self) -> None:
        saved = self.saved()
        self._yours = {id: saved[id] for id in sorted(saved) if self.owns(id)}
        self._others = {id: draft for id, draft in saved.items() if id not in self._yours}
        self._sift()

    def _search(self, wanted: str) -> None:
        self._wanted = wanted
        self.app.canvas.memory.scrolls.pop(f"shelf:{self.noun}", None)
        self._sift()

    def _sift(self) -> None:
        self._found = [
            [(id, draft) for id, draft in drafts.items() if parts.matches(self._wanted, draft.name)]
            for drafts in (self._yours, self._others)
        ]

    def _switch(self, id: str | None) -> None:
        self.app.guard(self.unsaved, self.save, partial(self._open, id))

    def _open(self, id: str | None) -> None:
        self._id = id
        self.draft = self._opened = (self._yours | self._others).get(id or "") or self.blank()

    def _save(self, then: Action | None) -> None:
        try:
            id = self.write(self.draft)
        except FileError as error:
            self.app.tell("Not saved", sentence(str(error)))
        else:
            self._reread()
            self._open(id)
            if then:
                then()

    def _offer_deleting(self) -> None:
        app, yours = self.app, self._yours
        names = {id: draft.name for id, draft in yours.items()}
        app.open(DeleteDialog(app, self.noun, names, lambda id: self.looks(yours[id]), self._ask_to_delete))

    def _ask_to_delete(self, ids: list[str]) -> None:
        names, which = some([self._yours[id].name for id in ids]), "one of them" if ids[1:] else "it"
        text = f"{names} will be gone for good, and a scenario that names {which} will not open."
        title = f"Delete {plural(len(ids), self.noun)}?" if ids[1:] else f"Delete this {self.noun}?"
        self.app.ask(title, text, "Delete", partial(self._delete, ids))

    def _delete(self, ids: list[str]) -> None:
        self.app.close_dialogs()
        try:
            for id in ids:
                self.erase(id)
        except FileError as error:
            self.app.tell("Not deleted", sentence(str(error)))
        self._reread()
        if self._id in ids and self._id not in self._yours:
            self._open(None)

    def _reread(self) -> None:
        del self.app.catalogue
        self.app.fields.blur()
        self._stock()
