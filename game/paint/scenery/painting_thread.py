"""A thread that paints chunks between frames."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from time import perf_counter
from typing import Protocol

import pygame

from game.paint.scenery.chunks import SIZE, Chunk
from game.paint.scenery.sampling import Cutout, Steps
from game.paint.shapes import opaque

_LONG_FRAME = 0.03
_PATIENCE = 0.25
"""The thread ends when no frame has asked for anything for this many seconds."""

# Every map's painter shares the cached sprites.
_painting = Lock()
_between_frames = Event()
_between_frames.set()


@contextmanager
def frame(drawing: bool = True) -> Iterator[None]:
    """Painting stands still inside this, or with `drawing` off goes on."""
    was_between = _between_frames.is_set()
    _let_paint(not drawing)
    try:
        yield
    finally:
        _let_paint(was_between)


def _let_paint(may_paint: bool) -> None:
    if may_paint:
        _between_frames.set()
    else:
        _between_frames.clear()


def give_way() -> None:
    """For other threads: wait until the frame in hand is shown, unless it is waiting for them."""
    _between_frames.wait(_LONG_FRAME)


class Paints(Protocol):
    def paint(self, surface: pygame.Surface, cutout: Cutout) -> Steps: ...


class PaintingThread:
    """Most of a frame's time is spent waiting for the next, and this puts that time to use.

    A busy thread slows a frame each time that the two trade the interpreter, so this one stands
    still while a frame is being drawn.
    """

    def __init__(self, painter: Paints) -> None:
        self._painter = painter
        self._wanted: deque[Chunk] = deque()
        self._taken: set[Chunk] = set()
        self._finished: SimpleQueue[tuple[Chunk, pygame.Surface | Exception]] = SimpleQueue()
        self._asked = 0.0
        self._thread = Thread()

    def paint_now(self, cutout: Cutout) -> pygame.Surface:
        """Paint on the calling thread."""
        self._wanted = deque()
        surface = opaque(cutout.size)
        with frame(drawing=False), _painting:
            for _ in self._painter.paint(surface, cutout):
                pass
        return surface

    def request(self, chunks: Iterable[Chunk]) -> None:
        """Replace the list of chunks to paint, most urgent first."""
        self._wanted = deque(chunks)
        self._asked = perf_counter()
        if self._wanted and not self._thread.is_alive():
            self._thread = Thread(target=self._run, name="scenery")
            self._thread.start()

    def collect(self, deadline: float = 0.0) -> Iterator[tuple[Chunk, pygame.Surface]]:
        """The finished chunks, waiting for more until the deadline."""
        while True:
            try:
                patience = max(0.0, deadline - perf_counter())
                with frame(drawing=False) if patience else nullcontext():
                    chunk, result = self._finished.get(timeout=patience)
            except Empty:
                return
            self._taken.discard(chunk)
            if isinstance(result, Exception):
                raise result
            yield chunk, result

    def _run(self) -> None:
        while (wanted := self._wanted) and perf_counter() < self._asked + _PATIENCE:
            chunk = wanted.popleft()
            if chunk in self._taken:
                continue
            self._taken.add(chunk)
            try:
                self._finished.put((chunk, self._paint_between_frames(chunk)))
            except Exception as error:
                self._finished.put((chunk, error))

    def _paint_between_frames(self, chunk: Chunk) -> pygame.Surface:
        surface = opaque((SIZE, SIZE))
        with _painting:
            for _ in self._painter.paint(surface, chunk.cutout):
                _between_frames.wait()
        return surface
