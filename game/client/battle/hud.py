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
from game.client.battle.panels.options import draw_options
from game.client.battle.panels.recap import RecapPanel
from game.client.battle.panels.turn import TurnPanel
from game.client.board import pointers
from game.client.board.placing import Placer
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.card import CardPicture
from game.client.ui.keyboard import cap
from game.client.ui.latest import Latest
from game.client.ui.prose import Prose
from game.client.ui.widgets import Action, button
from game.match.match import Choice
from game.paint.scenery import Scenery
from game.palette import INK, WOBBLE
from game.rules.commands import End
from game.view.threats import Outlook
from game.words.card import Card
from game.words.refusals import Notice
from game.words.topics import Topic, topic_of_refusal

_LINK = 62
"""The width of a refusal's link to the rules sheet."""
_WATCHING = Notice("Watching again. Click the board to skip.")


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
        if self._prompt is not console.prompt:
            self._prompt, self.common.inspected = console.prompt, None
        self.common.draw(canvas, layout, pointed)
        with canvas.spending():
            sheet = console.prompt.turn(choice, console.context.pay)
        undo, redo = console.undo if view.can_undo else None, console.redo if view.can_redo else None
        act, shown = console.act if console.prompt.is_open else None, console.viewport.stage.shown
        turn = TurnPanel(sheet, shown.outcome, act, console.pick_payer, undo, redo, self._show_result)
        canvas.layer("turn", layout.turn, turn, turn.paint, patient=True)
        log = layout.column
        for plugin in console.plugins:
            aside = plugin.draw_aside(canvas, log)
            log = FRect(log.x, log.y + aside, log.width, max(0, log.height - aside))
        self.common.draw_log(canvas, log)
        self._draw_recap(canvas, layout.recap)
        canvas.layer("tools", layout.tools, replace(console.preferences), self._paint_tools)
        hint = self._draw_hint(canvas, layout)
        console.mode.draw_bar(canvas, layout.bar)
        draw_options(canvas, layout.bar, console.mode.options())
        self._draw_actions(canvas, layout.actions)
        self.panels = [
            hint,
            pointers.draw_key(canvas, console.viewport.camera, shown, pointer, layout.key),
            *countdown.draw(canvas, shown, (hint.centerx, hint.bottom + 6), layout.top.width),
            *(spot.rect for spot in canvas.spots[first:] if spot.id == "panel"),
        ]

    def place_card(
        self, canvas: Canvas, placer: Placer, choice: Choice, outlook: Outlook | None, anchor: FRect | None
    ) -> None:
        """Before labels take the room. `anchor` is what was pointed at. With none, it shows only news."""
        viewport, last = self._console.viewport, self.card_rect
        self.card = self.card_rect = None
        preview = self._console.prompt.preview(choice) if choice else None
        if preview is None:
            return
        has_news = (
            preview.rolls_dice
            or preview.card.refusal
            or outlook
            or (choice == (End(),) and preview.card.notes)
        )
        if has_news or (anchor and choice != (End(),)):
            picture = self._card_picture(preview.card, canvas.scale, placer.room.height, outlook)
            boxes = [each.box for each in (viewport.scene.actor, outlook) if each]
            vital = [*map(viewport.camera.rect, boxes), *(spot.rect for spot in canvas.spots)]
            vital += [*self._console.mode.ringed, *([anchor.inflate(30, 30)] if anchor else [])]
            self.card, self.card_rect = preview.card, placer.dock(picture.size, vital, last)

    def draw_card(self, canvas: Canvas) -> None:
        rect, picture = self.card_rect, self._card_picture.result
        if rect and picture:
            canvas.layer(
                "card", rect, picture, partial(picture.paint, liveries=self._console.viewport.liveries)
            )

    def _draw_recap(self, canvas: Canvas, room: FRect) -> None:
        console, stage = self._console, self._console.viewport.stage
        with canvas.spending():
            recap = console.view.recap(
                (console.view.scene if console.is_watching_again else stage.shown).moves
            )
        if recap and recap.lines and not console.mode.hides_recap:
            panel = RecapPanel(recap, stage.shown, console.viewport.liveries, console.watch_again)
            rect = FRect(room.x, room.bottom - panel.height, room.width, panel.height)
            canvas.layer("recap", rect, recap, panel.paint, patient=True)

    def _draw_actions(self, canvas: Canvas, room: FRect) -> None:
        console = self._console
        lit = (console.mode.name, "danger") if console.preferences.danger else (console.mode.name,)
        strip = ActionStrip(console.buttons, lit, console.is_more_open, self._toggle_more)
        if strip.is_more_open:
            strip.draw(canvas, room)
        else:
            canvas.layer("actions", room, strip, lambda layer: strip.draw(layer, layer.rect), patient=True)

    def _toggle_more(self) -> None:
        self._console.is_more_open = not self._console.is_more_open

    def _draw_hint(self, canvas: Canvas, layout: Layout) -> FRect:
        console = self._console
        hint = _WATCHING if console.is_watching_again else console.mode.hint
        text, reason = console.warning or hint or Notice("")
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
        if director.change_board:
            tools.insert(
                -3, ToolButton("brush", director.change_board, False, f"Change the board ({cap('O')})")
            )
        width = (COLUMN - 5) / len(tools)
        for number, tool in enumerate(tools):
            tool.draw(canvas, FRect(4 + number * width, 5, width - 2, 34))
