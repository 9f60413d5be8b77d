"""A dialog that shows creatures to import and what each comes without, and keeps those that are ticked."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import perf_counter

import pygame
from pygame import FRect

from game.client.context import Context
from game.client.garage.checklist import ROW, Checklist
from game.client.pages import parts
from game.client.pages.page import columns, foot_of, top_of
from game.client.pages.remarks import draw_notes, draw_notice
from game.client.ui.canvas import Canvas
from game.client.ui.prose import paragraph
from game.client.ui.screen import Dialog, Message
from game.client.ui.widgets import Action, button, heading, meter, scrolled
from game.files.content import garage
from game.files.content.ready_creatures import ReadyCreature
from game.files.errors import FileError
from game.files.imports import NEVER_KEPT, read_bestiary, read_paste
from game.palette import ACCENT, MUTED, WOBBLE
from game.words.imports import Kept, Outcome, numbers, some
from game.words.text import Tone, plural, sentence

_FRAME_SECONDS = 0.03

Source = Path | str
"""A file, or text that was pasted."""


class Importer(Dialog):
    """`finished` hears what was kept, even if the dialog is closed part of the way through.

    `correct` takes a creature to the form in place of that.
    """

    def __init__(
        self,
        app: Context,
        sources: list[Source],
        finished: Callable[[Outcome, str], object],
        correct: Callable[[ReadyCreature], object],
    ) -> None:
        """Raises a `FileError` if the sources hold no creature that can be read."""
        super().__init__(app)
        self._finished, self._correct = finished, correct
        self._known = app.catalogue.creatures
        self.sources: list[Source] = []
        self._earlier: dict[int, ReadyCreature] = {}
        """The garage's characters that would be updated, by the newcomer's place in the list."""
        self.creatures: list[ReadyCreature] = []
        self.faults: list[FileError] = []
        self.pages: dict[Path, str] = {}
        """The files that are each one page of many, and what there is to say of them."""
        self.shown: int | None = 0
        """The creature in view, or None for the entries that could not be read."""
        self.ticked: set[int] = set()
        self._read(sources)
        if not self.creatures:
            raise self.faults[0]
        self.drives = False
        self._outcome: Outcome = []
        self._keeping: Iterator[Kept] | None = None

    def update(self, seconds: float) -> bool:
        if self._keeping is None:
            return False
        until = perf_counter() + _FRAME_SECONDS
        try:
            for names in self._keeping:
                self._outcome.append(names)
                if perf_counter() > until:
                    return True
        except FileError as error:
            self._stop(sentence(str(error)))
        else:
            self._stop()
        return True

    def close(self) -> None:
        if self._keeping:
            self._stop("Stopped before the rest.")
        else:
            super().close()

    def on_enter(self) -> None:
        if not self.shell.fields.is_typing:
            self._keep()

    def shortcuts(self) -> dict[int, Action]:
        return {pygame.K_v: lambda: self._add(pygame.scrap.get_text())}

    def on_drop(self, path: Path) -> None:
        # Files that are dropped together come one by one.
        self._add(path)

    def draw(self, canvas: Canvas) -> None:
        if self._keeping:
            room, done = self.frame(canvas, 600, 170, "Importing"), len(self._outcome)
            meter(canvas, (room.x, room.y + 6, room.width, 14), done, len(self.ticked), ACCENT, tick=1e9)
            canvas.text(f"{done:,} of {len(self.ticked):,}", (room.x, room.y + 44), 15, MUTED)
            return
        paths = [each for each in self.sources if isinstance(each, Path)]
        files = [plural(len(paths), "file")] if paths[1:] else [each.name for each in paths]
        source = " and ".join(files if paths == self.sources else [*files, "the clipboard"])
        room = self.frame(canvas, 1100, min(780, canvas.rect.height - 50), f"Import from {source}")
        body = self._draw_paging(canvas, top_of(room, room.height - 56))
        left, right = columns(body, 400, None, gap=28)
        self._draw_list(canvas, left)
        view = parts.list_room(right, right.y)
        scrolled(canvas, "import:report", view, partial(self._draw_report, canvas, right))
        drives, _, cancel, correct, keep = columns(foot_of(room, 42), 400, None, 110, 190, 230, gap=10)
        on, tip = self.drives, "Adds proficiency with land vehicles, which a rig's helm needs"
        flip, icon = partial(setattr, self, "drives", not on), "check" if on else "helm"
        button(canvas, "import:drives", drives, "Let them drive rigs", flip, icon=icon, on=on, tip=tip)
        button(canvas, "import:cancel", cancel, "Cancel", self.close)
        action = None if self.shown is None else partial(self._take_to_form, self.shown)
        tip = "Opens the one in view on the creature form. Nothing is kept until you save it there."
        button(canvas, "import:correct", correct, "Correct it first", action, icon="fix", tip=tip)
        verb = "Update" if self._earlier.keys() >= self.ticked else "Keep"
        label = f"{verb} {plural(len(self.ticked), 'creature')}" if self.ticked else "Tick some to keep"
        button(canvas, "import:keep", keep, label, self._keep if self.ticked else None, primary=True, size=16)

    def _draw_paging(self, canvas: Canvas, room: FRect) -> FRect:
        """Returns the room that is left."""
        if not self.pages:
            return room
        lines = [f"{path.name}: {paging}" for path, paging in self.pages.items()]
        names = some([path.name for path in self.pages])
        text = lines[0] if len(lines) == 1 else f"Each of these is one page of many: {names}"
        details = partial(self.shell.open, Message(self.shell, "Pages of a longer list", "\n".join(lines)))
        return draw_notice(canvas, "import:pages", room, text, "Details", details)

    def _draw_list(self, canvas: Canvas, room: FRect) -> None:
        if self.faults:
            room = top_of(room, room.height - ROW - 6)
            rect, picture = (room.x, room.bottom + 6, room.width, ROW), parts.glyph("warning", WOBBLE)
            title, show = f"{len(self.faults):,} could not be read", partial(self._show, None)
            on = self.shown is None
            parts.row(canvas, "import:faults", rect, picture, title, "See which, and why", show, on=on)
        self._list.draw(canvas, room, self.shown)

    def _looks(self, number: int) -> tuple[parts.Picture, str]:
        creature = self._as_kept(number)
        return parts.face(creature.name, creature.stats), parts.creature_note(creature.stats)

    def _draw_report(self, canvas: Canvas, room: FRect, y: float) -> float:
        if self.shown is None:
            return self._draw_faults(canvas, room, y)
        creature = self.creatures[self.shown]
        stats = creature.stats
        canvas.text(creature.name, (room.x, y + 16), 22, bold=True, most=room.width)
        y += 30
        if self.shown in self._earlier:
            text = "This replaces the one in your garage, with any corrections made there."
            y = paragraph(canvas, text, room.x, y + 6, room.width, 14, Tone.WARNING)
        for title, aside, notes, tone in (
            ("Worked out", "", creature.workings, Tone.STRONG),
            ("Comes in", "", tuple(numbers(stats)), Tone.STRONG),
            ("Left out", "for the game master to rule on", stats.left_out, Tone.WARNING),
        ):
            if notes:
                heading(canvas, title, room.x, y + 20, room.width, aside)
                y = draw_notes(canvas, notes, room.x, y + 36, room.width, tone)
        return paragraph(canvas, NEVER_KEPT, room.x, y + 4, room.width, 14, Tone.MUTED)

    def _draw_faults(self, canvas: Canvas, room: FRect, y: float) -> float:
        heading(canvas, "Not read", room.x, y + 10, room.width)
        notes = [sentence(str(fault)) for fault in self.faults[:100]]
        more = [f"More: fulltilt check lists all {len(self.faults):,}"] if self.faults[100:] else []
        return draw_notes(canvas, notes + more, room.x, y + 28, room.width, Tone.WARNING)

    def _add(self, source: Source) -> None:
        if not self._keeping:
            self._read([source])

    def _read(self, sources: list[Source]) -> None:
        """Add to the list. A few newcomers are ticked, and many are left for the user to tick."""
        had = len(self.creatures)
        for source in (each for each in sources if each not in self.sources):
            self.sources.append(source)
            try:
                bestiary = read_bestiary(source) if isinstance(source, Path) else read_paste(source)
            except FileError as error:
                self.faults.append(error)
            else:
                self.creatures += bestiary.creatures
                self.faults += bestiary.faults
                if bestiary.paging and isinstance(source, Path):
                    self.pages[source] = bestiary.paging
        for number, creature in enumerate(self.creatures[had:], had):
            if earlier := garage.earlier_self(creature, self._known):
                self._earlier[number] = earlier
        names = [each.name for each in self.creatures]
        self.ticked.update(range(had, len(names)) if len(names) - had <= parts.LONG_LIST else ())
        self._list = Checklist(self.shell, "import", "creature", names, self._looks, self._show)
        self._list.ticked = self.ticked

    def _show(self, number: int | None) -> None:
        self.shown = number
        self.shell.canvas.memory.scrolls.pop("import:report", None)

    def _as_kept(self, number: int) -> ReadyCreature:
        creature, earlier = self.creatures[number], self._earlier.get(number)
        return garage.updated(earlier, creature) if earlier else creature

    def _take_to_form(self, number: int) -> None:
        creature = self._as_kept(number)
        self.close_and(self._correct, garage.as_driver(creature) if self.drives else creature)

    def _keep(self) -> None:
        chosen = [self.creatures[number] for number in sorted(self.ticked)]
        if chosen and not self._keeping:
            self._keeping = garage.add_creatures(chosen, self.drives)

    def _stop(self, why: str = "") -> None:
        self._keeping = None
        self.close_and(self._finished, self._outcome, why)
