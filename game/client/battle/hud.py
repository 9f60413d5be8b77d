"""Everything that lies over the board: the panels, the hint and the card."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect, Vector2

from game.client.battle.common_panels import CommonPanels, ToolButton
from game.client.battle.director import Director
from game.client.battle.layout import COLUMN, Layout
from game.client.battle.panels import countdown
from game.client.battle.panels.actions import ActionStrip
from game.client.battle.panels.log import LogPanel
from game.client.battle.panels.turn import TurnPanel
from game.client.board import pointers
from game.client.board.placing import Placer, nearest
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.card import CardPicture
from game.client.ui.latest import Latest
from game.client.ui.prose import Prose
from game.client.ui.widgets import Action, button
from game.match.match import Choice
from game.paint.scenery import Scenery
from game.palette import INK, MUTED, WOBBLE
from game.rules.commands import End
from game.words.card import Card
from game.words.refusals import Notice
from game.words.topics import Topic, topic_of_refusal

_LINK = 62
"""The width of a refusal's link to the rules sheet."""


class Hud:
    def __init__(
        self,
        director: Director,
        scenery: Scenery,
        show_rules: Callable[[Topic], object],
        show_result: Action,
        show_help: Action,
    ) -> None:
        self._director, self._console = director, director.console
        self._show_rules, self._show_result, self._show_help = show_rules, show_result, show_help
        console, view, viewport = director.console, director.console.view, director.console.viewport
        log = LogPanel(view.log, viewport, show_rules, director.amend)
        self.common = CommonPanels(view, viewport, console.preferences, scenery, log, console.follow)
        self.panels: list[FRect] = []
        """Where the panels were last drawn."""
        self.card: Card | None = None
        """The card on show."""
        self.card_rect: FRect | None = None
        self._prompt = console.prompt
        self._card_picture = Latest(CardPicture)

    def draw(
        self, canvas: Canvas, layout: Layout, pointed: str | None, choice: Choice, pointer: Vector2 | None
    ) -> None:
        """`choice` is what a click would play, and `pointer` is given only while it is on the board."""
        console, view, first = self._console, self._console.view, len(canvas.spots)
        self.card = self.card_rect = None
        if self._prompt is not console.prompt:
            self._prompt, self.common.inspected = console.prompt, None
        self.common.draw_order_and_unit(canvas, layout, pointed)
        with canvas.spending():
            sheet = console.prompt.turn(choice, console.context.pay)
        undo, redo = console.undo if view.can_undo else None, console.redo if view.can_redo else None
        act = console.act if console.prompt.is_open else None
        turn = TurnPanel(sheet, view.scene.outcome, act, console.pick_payer, undo, redo, self._show_result)
        canvas.layer("turn", layout.turn, turn, turn.paint, patient=True)
        log = self.common.draw_course(canvas, layout)
        for plugin in console.plugins:
            aside = plugin.draw_aside(canvas, log)
            log = FRect(log.x, log.y + aside, log.width, max(0, log.height - aside))
        self.common.draw_log(canvas, log)
        canvas.layer("tools", layout.tools, replace(console.preferences), self._paint_tools)
        hint = self._draw_hint(canvas, layout)
        self._draw_actions(canvas, layout.actions)
        pointers.draw_key(canvas, console.viewport.camera, view.terrain, pointer, layout.key)
        self.panels = [
            hint,
            *countdown.draw(canvas, view.scene, (hint.centerx, hint.bottom + 6), layout.top.width),
            *(spot.rect for spot in canvas.spots[first:] if spot.id.startswith(("panel", "offer", "more"))),
        ]

    def draw_card(
        self,
        canvas: Canvas,
        layout: Layout,
        placer: Placer,
        choice: Choice,
        anchor: FRect | None,
        pointer: Vector2,
    ) -> None:
        """The card for a choice, beside what was pointed at. With no anchor it shows only if it has news."""
        viewport, preview = self._console.viewport, self._console.prompt.preview(choice)
        if not (preview.rolls_dice or preview.card.refusal) and (anchor is None or choice == (End(),)):
            return
        anchor = anchor or FRect(pointer, (0, 0)).inflate(40, 40)
        room = FRect(layout.board.left, 8, layout.board.width, layout.turn.top - 14)
        picture, self.card = self._card_picture(preview.card, canvas.scale, room.height), preview.card
        actor = viewport.camera.rect(viewport.scene.actor.box) if viewport.scene.actor else None
        # Only a very tall card may lie over the panels.
        room = layout.board if picture.size[1] <= layout.board.height else room
        rect = self.card_rect = placer.take(placer.least_covering(anchor, picture.size, room, actor))
        end = nearest(rect.inflate(0, -40), anchor.center)
        start = (anchor.clipline(anchor.center, end) or (end, end))[1]
        # A line that met another handle or label would seem to be about that one.
        is_clear = not any(other.inflate(-8, -8).clipline(start, end) for other in placer.taken)
        if is_clear and anchor.collidelist([rect, *self.panels]) < 0:
            canvas.line(start, end, MUTED, 1.5)
        canvas.layer("card", rect, picture, partial(picture.paint, liveries=viewport.liveries))

    def _draw_actions(self, canvas: Canvas, room: FRect) -> None:
        console = self._console
        strip = ActionStrip(console.buttons, console.mode.name, console.is_more_open, self._toggle_more)
        if strip.is_more_open:
            strip.draw(canvas, room)
        else:
            canvas.layer("actions", room, strip, lambda layer: strip.draw(layer, layer.rect), patient=True)

    def _toggle_more(self) -> None:
        self._console.is_more_open = not self._console.is_more_open

    def _draw_hint(self, canvas: Canvas, layout: Layout) -> FRect:
        console = self._console
        text, reason = console.warning or console.mode.hint or Notice("")
        warning = console.warning is not None and console.is_alarm
        prose = Prose(canvas, text, layout.top.width - 60 - _LINK, 15 if warning else 14)
        topic = topic_of_refusal(reason) if reason else None
        link = _LINK if topic else 0
        rect = FRect(0, 0, prose.width + link + (48 if warning else 24), prose.height + 10)
        rect.midtop = layout.top.centerx, layout.top.bottom + 6

        def paint(canvas: Canvas) -> None:
            canvas.box(canvas.rect, INK, WOBBLE if warning else None, line=1.5, opacity=0.92)
            prose.draw(canvas, rect.width - 12 - link - prose.width, 4)
            if topic:
                place = rect.width - link, rect.height / 2 - 12, link - 4, 24
                button(
                    canvas, "hint:rules", place, "Rules", partial(self._show_rules, topic), size=14, tip=topic
                )
            if warning:
                canvas.icon("warning", (19, 15), 18, WOBBLE)

        if text:
            canvas.layer("hint", rect, (text, warning), paint)
        return rect

    def _paint_tools(self, canvas: Canvas) -> None:
        director, skips = self._director, self._console.preferences.skip_idle
        canvas.box(canvas.rect, INK, radius=8)
        canvas.spot(Spot("panel", canvas.rect))
        tools = [
            *self.common.tools("whoever acts"),
            ToolButton(
                "skip", partial(self.common.toggle, "skip_idle"), skips, "Skip stock crew with nothing to do"
            ),
            ToolButton(
                "computer",
                director.show_players,
                False,
                "Players: who is the computer, and who rolls real dice",
            ),
            ToolButton("help", self._show_help, False, "Keys and driving (F1)"),
            ToolButton("menu", director.open_menu, False, "Menu: save, open, quit (Esc)"),
        ]
        width = (COLUMN - 5) / len(tools)
        for number, tool in enumerate(tools):
            tool.draw(canvas, FRect(4 + number * width, 4, width - 3, 36))
