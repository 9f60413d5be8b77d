"""Everything that lies over the board: the panels, the hint and the card."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.client.battle.layout import COLUMN, Layout
from game.client.battle.panels import countdown, initiative
from game.client.battle.panels.actions import draw_actions
from game.client.battle.panels.course import CoursePanel
from game.client.battle.panels.log import LogPanel
from game.client.battle.panels.turn import TurnPanel
from game.client.battle.panels.unit import UnitPanel
from game.client.battle.play import Notice
from game.client.battle.view import Intent
from game.client.board import pointers
from game.client.board.placing import Placer, nearest
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.card import CardPicture
from game.client.ui.prose import Prose
from game.client.ui.widgets import Action, button
from game.files.settings import Speed
from game.palette import INK, MUTED, WOBBLE
from game.rules.commands import End
from game.rules.units.unit import Unit
from game.words.card import Card
from game.words.refusals import Explanation
from game.words.topics import topic_of_refusal

if TYPE_CHECKING:
    from game.client.battle.screen import Battle

_LINK = 62
"""The width of a refusal's link to the rules sheet."""


class Hud:
    def __init__(self, battle: "Battle") -> None:
        self.battle = battle
        amend = battle.master.amend if battle.master else None
        self.log = LogPanel(battle.session.log, battle.liveries, battle.app.go.show_rules, amend)
        self.panels: list[FRect] = []
        """Where the panels were last drawn."""
        self.card: Card | None = None
        """The card on show."""
        self.card_rect: FRect | None = None
        self._course: tuple[object, CoursePanel] | None = None
        self._hint: tuple[object, Prose] | None = None
        self._card: tuple[object, CardPicture] | None = None

    def draw(self, canvas: Canvas, layout: Layout, inspected: Unit | None, intent: Intent) -> None:
        battle, first = self.battle, len(canvas.spots)
        view, version, preferences = battle.view, battle.version, battle.preferences
        game, self.card, self.card_rect = battle.session.game, None, None
        top = FRect(0, 0, initiative.width(view, layout.top.width), layout.top.height)
        top.midtop = layout.top.midtop
        canvas.layer(
            "initiative",
            top,
            version,
            partial(initiative.paint, view=view, inspect=battle.inspect),
            patient=True,
        )
        if inspected:
            sheet = UnitPanel(view, inspected)
            canvas.layer("unit", layout.unit, sheet.key, sheet.paint, patient=True)

        with canvas.spending():
            planned = view.preview(intent).spent if intent else view.state.turn.spent
        undo, redo = battle.undo if game.can_undo else None, battle.redo if game.undone else None
        panel = TurnPanel(view, planned, battle.pick_payer, undo, redo, battle.show_result)
        plan = planned.movement, planned.bonus, planned.action, planned.band, planned.band or planned.feet
        canvas.layer("turn", layout.turn, (version, plan), panel.paint, patient=True)

        key = version, preferences.minimap, canvas.scale
        if self._course is None or self._course[0] != key:
            self._course = key, CoursePanel(canvas, view, COLUMN)
        course = self._course[1]
        corner = FRect((0, 0), course.size)
        corner.bottomright = layout.corner
        canvas.layer(
            "course",
            corner,
            key,
            partial(course.paint, scenery=battle.scenery, toggle=partial(battle.toggle, "minimap")),
            patient=True,
        )
        course.draw_view(canvas, corner.topleft)

        log = FRect(layout.tools.x, layout.tools.bottom + 6, COLUMN, corner.top - layout.tools.bottom - 14)
        aside = battle.guide.draw_aside(canvas, log)
        log = FRect(log.x, log.y + aside, log.width, max(0, log.height - aside))
        paint = partial(self.log.paint, is_open=preferences.log, toggle=partial(battle.toggle, "log"))
        canvas.layer("log", log, (version, preferences.log, self.log.skipped), paint, patient=True)
        canvas.layer(
            "tools",
            layout.tools,
            (preferences.follow, preferences.skip_idle, preferences.speed),
            self._paint_tools,
        )

        hint = self._draw_hint(canvas, layout)
        self._draw_actions(canvas, layout.actions)
        pointers.draw_key(canvas, view, None if battle.shell.spot else battle.shell.pointer, layout.key)
        self.panels = [
            hint,
            *countdown.draw(canvas, view.state, (hint.centerx, hint.bottom + 6), layout.top.width),
            *(spot.rect for spot in canvas.spots[first:] if spot.id.startswith(("panel", "offer", "more"))),
        ]

    def draw_card(
        self, canvas: Canvas, layout: Layout, placer: Placer, intent: Intent, anchor: FRect | None
    ) -> None:
        """The card for an intent, beside what was pointed at. With no anchor it shows only if it has news."""
        battle = self.battle
        preview = battle.view.preview(intent)
        if not (preview.rolls_dice or preview.card.refusal) and (anchor is None or intent == (End(),)):
            return
        anchor = anchor or FRect(battle.shell.pointer, (0, 0)).inflate(40, 40)
        room = FRect(layout.board.left, 8, layout.board.width, layout.turn.top - 14)
        key = battle.version, intent, canvas.scale, room.height
        if self._card is None or self._card[0] != key:
            self._card = key, CardPicture(canvas, preview.card, room.height)
        picture, self.card = self._card[1], preview.card
        state = battle.view.state
        actor = battle.camera.rect(state.box(state.actor)) if state.actor else None
        # Only a very tall card may lie over the panels.
        room = layout.board if picture.size[1] <= layout.board.height else room
        rect = self.card_rect = placer.take(placer.least_covering(anchor, picture.size, room, actor))
        end = nearest(rect.inflate(0, -40), anchor.center)
        start = (anchor.clipline(anchor.center, end) or (end, end))[1]
        # A line that met another handle or label would seem to be about that one.
        is_clear = not any(other.inflate(-8, -8).clipline(start, end) for other in placer.taken)
        if is_clear and anchor.collidelist([rect, *self.panels]) < 0:
            canvas.line(start, end, MUTED, 1.5)
        canvas.layer("card", rect, key, partial(picture.paint, liveries=battle.liveries))

    def _draw_actions(self, canvas: Canvas, room: FRect) -> None:
        battle = self.battle
        offers, mode, more = battle.offers, battle.mode.name, battle.more_open

        def paint(canvas: Canvas, room: FRect) -> None:
            draw_actions(canvas, room, battle.view, offers, mode, battle.choose, more, battle.toggle_more)

        if more:
            paint(canvas, room)
        else:
            canvas.layer(
                "actions",
                room,
                (battle.version, mode, tuple(offers)),
                lambda strip: paint(strip, strip.rect),
                patient=True,
            )

    def _draw_hint(self, canvas: Canvas, layout: Layout) -> FRect:
        text = self.battle.warning or self.battle.mode.hint
        warning = bool(self.battle.warning) and not isinstance(text, Notice)
        key = text, warning, layout.top.width, canvas.scale
        if self._hint is None or self._hint[0] != key:
            self._hint = key, Prose(canvas, text, layout.top.width - 60 - _LINK, 15 if warning else 14)
        prose = self._hint[1]
        topic = topic_of_refusal(text.reason) if isinstance(text, Explanation) else None
        link = _LINK if topic else 0
        rect = FRect(0, 0, prose.width + link + (48 if warning else 24), prose.height + 10)
        rect.midtop = layout.top.centerx, layout.top.bottom + 6

        def paint(canvas: Canvas) -> None:
            canvas.box(canvas.rect, INK, WOBBLE if warning else None, line=1.5, opacity=0.92)
            prose.draw(canvas, rect.width - 12 - link - prose.width, 4)
            if topic:
                rules = partial(self.battle.app.go.show_rules, topic)
                place = rect.width - link, rect.height / 2 - 12, link - 4, 24
                button(canvas, "hint:rules", place, "Rules", rules, size=14, tip=topic)
            if warning:
                canvas.icon("warning", (19, 15), 18, WOBBLE)

        if text:
            canvas.layer("hint", rect, key, paint)
        return rect

    def _paint_tools(self, canvas: Canvas) -> None:
        battle, preferences = self.battle, self.battle.preferences
        canvas.box(canvas.rect, INK, radius=8)
        canvas.spot(Spot("panel", canvas.rect))
        tools: tuple[tuple[str, Action, bool, str], ...] = (
            ("zoom-out", partial(battle.camera.zoom, -1), False, "Zoom out (−)"),
            ("zoom-in", partial(battle.camera.zoom, 1), False, "Zoom in (+)"),
            ("follow", partial(battle.toggle, "follow"), preferences.follow, "Follow whoever acts (F)"),
            (
                "fast-forward",
                preferences.next_speed,
                preferences.speed is not Speed.NORMAL,
                f"Animation speed: {preferences.speed.label} (X)",
            ),
            (
                "skip",
                partial(battle.toggle, "skip_idle"),
                preferences.skip_idle,
                "Skip stock crew with nothing to do",
            ),
            ("computer", battle.show_players, False, "Players: who is the computer, and who rolls real dice"),
            ("help", battle.show_help, False, "Keys and driving (F1)"),
            ("menu", battle.pause, False, "Menu: save, open, quit (Esc)"),
        )
        width = (COLUMN - 5) / len(tools)
        for number, (icon, action, on, tip) in enumerate(tools):
            button(
                canvas,
                f"tool:{icon}",
                (4 + number * width, 4, width - 3, 36),
                "",
                action,
                icon=icon,
                on=on,
                tip=tip,
            )
