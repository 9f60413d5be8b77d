"""The player window's words: the round and whose turn it is, the result, or that no game is open."""

from pygame import FRect

from game.client.battle.panels.account import AccountPicture
from game.client.pages.qr_code import draw_code
from game.client.ui.canvas import Canvas
from game.client.ui.keyboard import cap
from game.client.ui.widgets import DIM, meter
from game.paint import art, unit_art
from game.paint.liveries import Liveries
from game.palette import HEADING, INK, MUTED, PANEL, RULE, TEXT, mix
from game.view.prompt import RollRequest
from game.view.scene import CreatureToken, Lead, Outcome, Scene
from game.words.account import Account

_MARGIN, _HEIGHT = 10, 72
BOTTOM = _MARGIN + _HEIGHT
_ROUND, _ACTOR, _WAITING, _RESULT = 100, 330, 156, 640
_MOST_WAITING = 4
_INSET = 18


def place(canvas: Canvas, scene: Scene) -> FRect:
    width = _RESULT if scene.outcome else _ACTOR + _WAITING * len(_waiting(scene)) if scene.actor else 0
    rect = FRect(0, _MARGIN, _ROUND + width + 10, _HEIGHT)
    rect.centerx = canvas.rect.centerx
    return rect


def draw_account(canvas: Canvas, strip: FRect, account: Account, liveries: Liveries) -> FRect:
    """Under the strip that gives the result. Returns the place that it took."""
    why = AccountPicture(canvas, account, strip.width - 2 * _INSET)
    rect = FRect(strip.x, strip.bottom + 6, strip.width, why.height + _INSET + 4)

    def paint_account(layer: Canvas) -> None:
        layer.panel(layer.rect)
        why.draw(layer, _INSET, _INSET - 5, liveries)

    canvas.layer("account", rect, account, paint_account)
    return rect


def draw_roll(canvas: Canvas, roll: RollRequest, liveries: Liveries) -> FRect:
    """At the foot of the window. Returns the place that it took."""
    title, colour = f"{roll.roller.name}: {roll.name}", liveries.colour(roll.roller.side)
    width = min(
        canvas.rect.width - 24, 104 + max(canvas.width(title, 26, True), canvas.width(roll.request, 20))
    )
    rect = FRect(canvas.rect.centerx - width / 2, canvas.rect.bottom - 98, width, 84)
    canvas.box(rect, INK, colour, line=3, radius=10)
    canvas.icon("dice", (rect.x + 42, rect.centery), 44, colour)
    canvas.text(title, (rect.x + 82, rect.y + 27), 26, bold=True, most=width - 94)
    canvas.text(roll.request, (rect.x + 82, rect.y + 59), 20, HEADING, most=width - 94)
    return rect


def draw_lead(canvas: Canvas, strip: FRect, lead: Lead, liveries: Liveries) -> FRect:
    """Under the strip. Returns the place that it took."""
    colour = liveries.colour(lead.side)
    rect = FRect(0, 0, canvas.width(str(lead), 20, True) + 56, 38)
    rect.midtop = strip.centerx, strip.bottom + 6
    canvas.box(rect, INK, colour, line=2)
    canvas.icon("flag", (rect.x + 22, rect.centery), 20, colour)
    canvas.text(str(lead), (rect.x + 42, rect.centery - 1), 20, bold=True)
    return rect


def draw_interval(canvas: Canvas, is_full: bool) -> None:
    """What is shown while no battle is open."""
    canvas.surface.fill(mix(INK, PANEL, 0.5))
    x, y = canvas.rect.center
    canvas.image(art.logo(canvas.px(150)), (x, y - 95))
    canvas.text("FULL TILT", (x, y + 32), 60, bold=True, anchor="center")
    canvas.fill((x - 150, y + 80, 300, 1), RULE)
    canvas.text("The next chase will appear here.", (x, y + 108), 20, HEADING, anchor="center")
    if not is_full:
        hint = f"Drag this window to the players' screen and press {cap('F11')}."
        canvas.text(hint, (x, canvas.rect.bottom - 30), 15, DIM, anchor="center")


def draw_invitation(canvas: Canvas, link: str) -> None:
    """In the interval's place."""
    canvas.surface.fill(mix(INK, PANEL, 0.5))
    x, y = canvas.rect.center
    canvas.text("Scan to take a seat", (x, y - 245), 44, bold=True, anchor="center")
    draw_code(canvas, link, FRect(x - 200, y - 195, 400, 400))
    canvas.text(link, (x, y + 245), 24, HEADING, anchor="center", most=canvas.rect.width - 40)


def draw_small_invitation(canvas: Canvas, link: str) -> None:
    """In a corner of the board."""
    rect = FRect(0, 0, 180, 204).move_to(bottomright=canvas.rect.inflate(-20, -20).bottomright)
    canvas.panel(rect)
    draw_code(canvas, link, FRect(rect.x + 10, rect.y + 10, 160, 160))
    canvas.text("Scan to take a seat", (rect.centerx, rect.bottom - 18), 15, bold=True, anchor="center")


def paint(canvas: Canvas, scene: Scene, liveries: Liveries) -> None:
    canvas.panel(canvas.rect)
    canvas.text("ROUND", (52, 20), 14, HEADING, bold=True, anchor="center")
    limit = f"/{scene.round_limit}" if scene.round_limit else ""
    x = 52 - (canvas.width(str(scene.round), 30, True) + canvas.width(limit, 15)) / 2
    canvas.text(limit, (canvas.text(str(scene.round), (x, 45), 30, bold=True).right + 1, 50), 15, MUTED)
    if scene.outcome:
        _paint_outcome(canvas, liveries, scene.outcome)
    elif scene.actor:
        _paint_actor(canvas, liveries, scene.actor)
        for number, creature in enumerate(_waiting(scene)):
            _paint_waiting(canvas, liveries, creature, _ROUND + _ACTOR + 10 + number * _WAITING, number == 0)


def _waiting(scene: Scene) -> list[CreatureToken]:
    """The next few to act."""
    after = (
        scene.creature(name) for name in dict.fromkeys((*scene.to_come, *scene.order)) if name in scene.tokens
    )
    return [creature for creature in after if creature.is_up and creature is not scene.actor][:_MOST_WAITING]


def _paint_outcome(canvas: Canvas, liveries: Liveries, outcome: Outcome) -> None:
    colour = liveries.colour(outcome.winner) if outcome.winner else HEADING
    canvas.icon("trophy" if outcome.winner else "flag", (_ROUND + 30, _HEIGHT / 2), 40, colour)
    canvas.text(outcome.headline, (_ROUND + 64, 24), 26, colour, bold=True, most=_RESULT - 70)
    canvas.text(outcome.text, (_ROUND + 64, 52), 16, most=_RESULT - 70)


def _paint_actor(canvas: Canvas, liveries: Liveries, actor: CreatureToken) -> None:
    rect = FRect(_ROUND, 7, _ACTOR, _HEIGHT - 14)
    canvas.box(rect, liveries.colour(actor.side), radius=6)
    _paint_face(canvas, liveries, actor, rect.x + 30, 50)
    x, right = rect.x + 66, rect.right - 10
    canvas.text(actor.name, (x, 24), 26, INK, bold=True, most=right - x)
    if actor.health:
        right = canvas.text(f"{actor.health} HP", (right, 51), 15, INK, bold=True, anchor="midright").left - 8
    where = f"{actor.aboard} · {actor.place}" if actor.aboard else "On foot"
    canvas.text(where, (x, 51), 15, INK, most=right - x)


def _paint_waiting(
    canvas: Canvas, liveries: Liveries, creature: CreatureToken, x: float, first: bool
) -> None:
    _paint_face(canvas, liveries, creature, x + 20, 40)
    x, room = x + 49, _WAITING - 57
    canvas.text("NEXT" if first else "THEN", (x, 18), 12, HEADING if first else DIM, bold=True)
    canvas.text(creature.name, (x, 36), 17, TEXT, bold=True, most=room)
    if health := creature.health:
        left = canvas.text(str(health.hp), (x, 55), 14, MUTED).right + 5
        meter(
            canvas, (left, 53, x + room - 8 - left, 6), health.hp, health.most, liveries.colour(creature.side)
        )


def _paint_face(canvas: Canvas, liveries: Liveries, creature: CreatureToken, x: float, size: float) -> None:
    colour = liveries.colour(creature.side)
    face = canvas.image(unit_art.portrait(creature, colour, canvas.px(size)), (x, _HEIGHT / 2))
    for across, ink in ((16, INK), (12, colour)):
        canvas.icon(liveries.shape(creature.side), (face.right - 3, face.bottom - 4), across, ink)
