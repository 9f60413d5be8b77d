"""The player window's words: the round and whose turn it is, the result, or that no game is open."""

from functools import partial

from pygame import FRect

from game.client.battle.view import View
from game.client.players.audience import Audience
from game.client.ui.canvas import Canvas
from game.client.ui.widgets import DIM, meter
from game.paint import art, unit_art
from game.palette import HEADING, INK, MUTED, PANEL, RULE, TEXT, mix
from game.rules.state import Result, State
from game.rules.units.unit import Creature
from game.words import terms

_MARGIN, _HEIGHT = 10, 72
BOTTOM = _MARGIN + _HEIGHT
_ROUND, _ACTOR, _WAITING, _RESULT = 100, 330, 156, 640
_MOST_WAITING = 4


def place(canvas: Canvas, state: State) -> FRect:
    width = _RESULT if state.result else _ACTOR + _WAITING * len(_waiting(state)) if state.actor else 0
    rect = FRect(0, _MARGIN, _ROUND + width + 10, _HEIGHT)
    rect.centerx = canvas.rect.centerx
    return rect


def draw(canvas: Canvas, rect: FRect, view: View, audience: Audience) -> None:
    state = view.state
    shown = [*filter(None, [state.actor]), *_waiting(state)]
    key = state.round, state.round_limit, state.result, audience, tuple(shown)
    canvas.layer("banner", rect, key, partial(_paint, view=view, audience=audience))


def draw_interval(canvas: Canvas, is_full: bool) -> None:
    """What is shown while no battle is open."""
    canvas.surface.fill(mix(INK, PANEL, 0.5))
    x, y = canvas.rect.center
    canvas.image(art.logo(canvas.px(150)), (x, y - 95))
    canvas.text("FULL TILT", (x, y + 32), 60, bold=True, anchor="center")
    canvas.fill((x - 150, y + 80, 300, 1), RULE)
    canvas.text("The next chase will appear here.", (x, y + 108), 20, HEADING, anchor="center")
    if not is_full:
        hint = "Drag this window to the players' screen and press F11."
        canvas.text(hint, (x, canvas.rect.bottom - 30), 15, DIM, anchor="center")


def _waiting(state: State) -> list[Creature]:
    """The next few to act."""
    names = dict.fromkeys((*state.to_come, *state.order))
    after = (state.creatures.get(name) for name in names if name != state.turn.creature)
    return [creature for creature in after if creature and not creature.is_down][:_MOST_WAITING]


def _paint(canvas: Canvas, view: View, audience: Audience) -> None:
    state = view.state
    canvas.panel(canvas.rect)
    canvas.text("ROUND", (52, 20), 14, HEADING, bold=True, anchor="center")
    limit = f"/{state.round_limit}" if state.round_limit else ""
    x = 52 - (canvas.width(str(state.round), 30, True) + canvas.width(limit, 15)) / 2
    canvas.text(limit, (canvas.text(str(state.round), (x, 45), 30, bold=True).right + 1, 50), 15, MUTED)
    if state.result:
        _paint_result(canvas, view, state.result)
    elif state.actor:
        _paint_actor(canvas, view, state.actor, state.actor.side in audience.sides)
        for number, creature in enumerate(_waiting(state)):
            x = _ROUND + _ACTOR + 10 + number * _WAITING
            _paint_waiting(canvas, view, creature, x, not number, creature.side in audience.sides)


def _paint_result(canvas: Canvas, view: View, result: Result) -> None:
    colour = view.liveries.colour(result.winner) if result.winner else HEADING
    canvas.icon("trophy" if result.winner else "flag", (_ROUND + 30, _HEIGHT / 2), 40, colour)
    canvas.text(terms.verdict(result), (_ROUND + 64, 24), 26, colour, bold=True, most=_RESULT - 70)
    canvas.text(terms.ending_text(result), (_ROUND + 64, 52), 16, most=_RESULT - 70)


def _paint_actor(canvas: Canvas, view: View, actor: Creature, told: bool) -> None:
    rect, ride = FRect(_ROUND, 7, _ACTOR, _HEIGHT - 14), view.state.ride(actor)
    canvas.box(rect, view.colour(actor), radius=6)
    _paint_face(canvas, view, actor, rect.x + 30, 50)
    x, right = rect.x + 66, rect.right - 10
    canvas.text(actor.name, (x, 24), 26, INK, bold=True, most=right - x)
    if told:
        hp = f"{actor.hp}/{actor.max_hp} HP"
        right = canvas.text(hp, (right, 51), 15, INK, bold=True, anchor="midright").left - 8
    where = f"{ride.name} · {terms.place_name(ride.design, actor.place)}" if ride else "On foot"
    canvas.text(where, (x, 51), 15, INK, most=right - x)


def _paint_waiting(canvas: Canvas, view: View, creature: Creature, x: float, first: bool, told: bool) -> None:
    _paint_face(canvas, view, creature, x + 20, 40)
    x, room = x + 49, _WAITING - 57
    canvas.text("NEXT" if first else "THEN", (x, 18), 12, HEADING if first else DIM, bold=True)
    canvas.text(creature.name, (x, 36), 17, TEXT, bold=True, most=room)
    if told:
        left = canvas.text(str(creature.hp), (x, 55), 14, MUTED).right + 5
        meter(canvas, (left, 53, x + room - 8 - left, 6), creature.hp, creature.max_hp, view.colour(creature))


def _paint_face(canvas: Canvas, view: View, creature: Creature, x: float, size: float) -> None:
    colour = view.colour(creature)
    face = canvas.image(unit_art.portrait(creature, colour, canvas.px(size)), (x, _HEIGHT / 2))
    for across, ink in ((16, INK), (12, colour)):
        canvas.icon(view.liveries.shape(creature.side), (face.right - 3, face.bottom - 4), across, ink)
