"""A stack of screens on one surface: it routes events to them and draws them."""

import pygame
from pygame import Vector2

from game.client.ui.canvas import ALLOWANCE, Canvas, Memory, Spot, scale_for
from game.client.ui.fields import Fields
from game.client.ui.keyboard import COMMAND, ENTER
from game.client.ui.screen import Screen
from game.client.ui.widgets import tooltip

_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_DECISIVE = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN, pygame.TEXTINPUT, pygame.DROPFILE)
"""The events by which a dialog may change what lies under it."""


class Shell:
    def __init__(self, surface: pygame.Surface) -> None:
        self.screens: list[Screen] = []
        self.is_animated = True
        self._share = 1.0
        self.density = 1.0
        self.fields = Fields()
        self.canvas = Canvas(surface, scale_for(surface.size), Memory())
        """The last frame, with its spots."""
        self.pointer = Vector2(-1, -1)
        self.running = True
        self.is_repeating = False
        """Whether the last key event came from a key that is being held."""
        self._keys: set[int] = set()
        self._pressed: Spot | None = None
        self._held = False
        """A button went down off every spot, so the screen keeps the mouse until it comes up."""
        self._stale = True
        self._is_still = False
        self._drawn: Screen | None = None
        """The screen that was on top in the last frame."""
        self._beneath: pygame.Surface | None = None
        """The picture under the top dialog, for as long as nothing can have changed it."""

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def spot(self) -> Spot | None:
        """What the pointer is on."""
        under = (spot for spot in reversed(self.canvas.spots) if spot.rect.collidepoint(self.pointer))
        return None if self._held else next(under, None)

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._forget_layers(screen)
        self.fields.blur()
        self.redraw()

    def close(self, screen: Screen) -> None:
        """Take a screen away, with any over it. The first screen stays."""
        if screen in self.screens[1:]:
            self.close_to(self.screens.index(screen))

    def close_to(self, depth: int) -> None:
        """Keep only so many screens."""
        while len(self.screens) > depth:
            self._forget_layers(self.top)
            # Or a field of the same id on the screen beneath would go on with this one's text.
            self.fields.blur()
            self.screens.pop().closed()
        self.redraw()

    def close_dialogs(self) -> None:
        while self.top.is_dialog:
            self.close(self.top)

    def quit(self) -> None:
        self.fields.keep_number()
        if not any(screen.delays_quitting() for screen in self.screens[::-1]):
            self.running = False

    def resize(self, surface: pygame.Surface, density: float = 1) -> None:
        """On a screen with `density` pixels to a point, the layout is the same and only sharper."""
        self.density = density
        scale = density * scale_for((surface.width / density, surface.height / density), self._share)
        self.pointer *= self.canvas.scale / scale
        self.canvas = Canvas(surface, scale, self.canvas.memory)
        self.redraw()

    @property
    def shown_share(self) -> float:
        """Of its usual size. It is not the share that was asked for if that would not fit, or be legible."""
        points = Vector2(self.canvas.surface.size) / self.density
        return self.canvas.scale / self.density / scale_for(tuple(points))

    def rescale(self, share: float) -> None:
        """Draw everything at a share of its usual size."""
        if share != self._share:
            self._share = share
            self.resize(self.canvas.surface, self.density)

    def redraw(self) -> None:
        """Something has changed that no event and no screen knows of."""
        self._stale, self._is_still, self._beneath = True, False, None

    def repaint(self) -> None:
        """Something has changed that not even the layers' keys know of."""
        self.canvas.memory.layers.clear()
        self.redraw()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            # Enter, Esc and the arrows are the input method's until its text is done.
            if self.fields.is_composing:
                return
            self.is_repeating = event.key in self._keys
            self._keys.add(event.key)
            # A held Enter would go on to answer whatever its first press had opened.
            if self.is_repeating and event.key in ENTER:
                return
            # The key may change what the pressed spot stood for.
            self._pressed = self._pressed if self._pressed and self._pressed.drag else None
        elif event.type == pygame.KEYUP:
            self._keys.discard(event.key)
        if self._ends_field(event):
            self.redraw()
            return
        typing = self.fields.is_typing
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            # A number that the click keeps may move the spots.
            self._stale |= self.fields.is_typing_a_number
            # A dialog has no keys of its own to give way to, so typing goes on after a click on a button.
            self.fields.begin_click(self.canvas, event.pos, keep_typing=self.top.is_dialog)
        self.fields.handle(event)
        if event.type in _MOUSE:
            self._handle_mouse(event)
        elif event.type == pygame.MOUSEWHEEL:
            self._handle_wheel(event)
        elif not (typing and event.type == pygame.KEYDOWN and not _passes_fields(event)):
            self.top.handle(event, self.pointer)
        self._stale = True
        if self._pressed or event.type in _DECISIVE:
            self.redraw()

    def frame(self, seconds: float) -> bool:
        """Let time pass and draw if anything has changed. Says whether it drew."""
        if self.top.update(seconds):
            self.redraw()
        if not (self._stale or self.canvas.is_rough or not self.canvas.is_finished):
            return False
        self.draw()
        return True

    def draw(self, allowance: float = ALLOWANCE, for_a_click: bool = False) -> None:
        spot, last = self.spot, self.canvas
        canvas = Canvas(last.surface, last.scale, last.memory)
        canvas.is_animated = self.is_animated
        canvas.allowance, canvas.is_for_a_click = allowance, for_a_click
        self._draw_beneath(canvas)
        canvas.spots.clear()
        canvas.texts.clear()
        canvas.hovered = spot.id if spot else None
        self.top.draw(canvas)
        self.canvas, self._drawn = canvas, self.top
        self.fields.end_frame(canvas)
        now = self.spot
        if now and now.tip:
            tooltip(canvas, now.tip, now.rect)
        # What was drawn may have put another spot under a still pointer.
        self._stale = (now and now.id) != (spot and spot.id)

    def _draw_beneath(self, canvas: Canvas) -> None:
        if self._beneath:
            canvas.surface.blit(self._beneath)
        elif self.top.is_dialog:
            first = max(number for number, screen in enumerate(self.screens) if not screen.is_dialog)
            for screen in self.screens[first:-1]:
                screen.draw(canvas)
            # A copy pays only once the dialog has stood for a frame.
            if self._is_still and canvas.is_finished and not canvas.is_rough:
                self._beneath = canvas.surface.copy()
        self._is_still = True

    def _forget_layers(self, screen: Screen) -> None:
        """Two screens may give a layer the same name and key, so none outlasts a change of screen."""
        if not screen.is_dialog:
            self.canvas.memory.layers.clear()
            self.canvas.memory.sketches.clear()

    def _ends_field(self, event: pygame.Event) -> bool:
        """Leave a field if the event calls for that. Says whether it is then used up."""
        fields, key = self.fields, event.key if event.type == pygame.KEYDOWN else None
        if key == pygame.K_TAB and fields.is_typing:
            following = fields.next_stop(self.canvas, -1 if event.mod & pygame.KMOD_SHIFT else 1)
            fields.keep_number()
            # The next field must start from what this one has changed.
            self.draw(for_a_click=True)
            if spot := next((each for each in self.canvas.spots if each.id == following), None):
                fields.take(spot)
            return True
        if not fields.is_typing_a_number:
            return False
        if key == pygame.K_ESCAPE:
            fields.blur()
        elif event.type in (pygame.MOUSEWHEEL, pygame.DROPFILE) or (key and _passes_fields(event)):
            fields.keep_number()
            self.draw(for_a_click=True)
        return key in (pygame.K_ESCAPE, *ENTER)

    def _handle_mouse(self, event: pygame.Event) -> None:
        pointer = Vector2(event.pos) / self.canvas.scale
        is_press = event.type == pygame.MOUSEBUTTONDOWN
        if is_press and pointer != self.pointer:
            self._handle_mouse(pygame.Event(pygame.MOUSEMOTION, pos=event.pos))
        # A quick second click must meet the spots that the first one left, and a waiting layer has old ones.
        if (is_press and self._stale) or (event.type != pygame.MOUSEMOTION and not self.canvas.is_finished):
            self.draw(for_a_click=True)
        elif event.type == pygame.MOUSEMOTION and self._drawn is not self.top and not self._pressed:
            # Nor may a dialog that has just closed keep a move of the pointer from the screen under it.
            self.draw()
        self.pointer = pointer
        spot = self.spot
        if is_press and event.button > pygame.BUTTON_RIGHT:
            return
        if is_press and spot and event.button == pygame.BUTTON_LEFT:
            self._pressed = spot
            if spot.number:
                self.fields.take(spot)
        elif event.type == pygame.MOUSEBUTTONUP and self._pressed and event.button == pygame.BUTTON_LEFT:
            pressed, self._pressed = self._pressed, None
            if spot and spot.id == pressed.id and spot.action:
                spot.action()
        elif not self._pressed and (spot is None or is_press):
            if event.type != pygame.MOUSEMOTION:
                self._held = is_press and spot is None
            self.top.handle(event, pointer)
        if self._pressed and self._pressed.drag:
            rect = self._pressed.rect
            self._pressed.drag((pointer - rect.topleft).elementwise() / Vector2(rect.size))

    def _handle_wheel(self, event: pygame.Event) -> None:
        under = [spot for spot in self.canvas.spots if spot.rect.collidepoint(self.pointer)]
        top = next((spot for spot in reversed(under) if spot.wheel or spot.scroll), None)
        if top and top.scroll:
            top.scroll(event.notches)
        elif top and top.wheel and event.y:
            top.wheel(event.y)
        elif not top and not any(spot.id == "panel" for spot in under):
            self.top.handle(event, self.pointer)


def _passes_fields(key: pygame.Event) -> bool:
    """Whether a key is the screen's even while text is being typed."""
    saves = key.key == pygame.K_s and key.mod & COMMAND
    return bool(saves) or key.key in (pygame.K_ESCAPE, *ENTER, pygame.K_F5)
