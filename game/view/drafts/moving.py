"""Drafts that move a machine or a creature."""

from collections.abc import Iterable
from math import dist

from game.rules.commands import Segment
from game.rules.space.grid import Box, Point, Square
from game.view.drafts.draft import Draft, Ghost, Option, OptionRow, Picks, Region
from game.view.drafts.enemies import enemy_places, nearest_enemies
from game.view.lanes import LaneOffer
from game.view.prompt import Prompt
from game.view.reach import risk_text
from game.view.scene import Scene
from game.view.targets import SquareOffer
from game.words.text import Tone

_TURNS = {-90: "Left 90", -45: "Left 45", 0: "Straight", 45: "Right 45", 90: "Right 90"}


def drive(prompt: Prompt, scene: Scene, picks: Picks) -> Draft:
    lane = prompt.lane(picks.pay)
    picks = picks._replace(step=min(picks.step, lane.last), turn=picks.turn if picks.turn in _TURNS else 0)
    stop = lane.stops[picks.step]
    if lane.end and not (lane.last or stop.may_turn):
        return Draft(picks, lane.end.text)
    turns = tuple(
        Option(
            label,
            picks._replace(turn=degrees),
            degrees == picks.turn,
            label.lower().replace(" ", "-") if degrees else "straight",
            is_dim=bool(degrees) and not stop.may_turn,
        )
        for degrees, label in _TURNS.items()
    )
    return Draft(
        picks,
        lane.end.text if lane.end and not lane.last else "Tap the lane, or slide to a distance.",
        stop.turning(picks.turn),
        (OptionRow("Then turn?", turns),),
        lane,
        prompt.onward(picks.pay, picks.step, picks.turn) if picks.turn else None,
        ghost=_in_lane(lane, picks.step, picks.turn),
    )


def segment(prompt: Prompt, picks: Picks) -> Draft:
    payers = tuple(
        Option(each.title(), picks._replace(pay=each), each is picks.pay, each.value)
        for each in prompt.payers
    )
    return Draft(picks, choice=(Segment(picks.pay),), rows=(OptionRow("Pay with", payers),))


def ram(prompt: Prompt, scene: Scene, picks: Picks) -> Draft:
    """Straight ahead, or by one of the best lines to an enemy."""
    enemies, lane = nearest_enemies(scene), prompt.ram_lane(picks.pay)
    target = next((each.name for each in enemies if each.name in picks.targets), None)
    ahead = Option("Straight ahead", Picks(picks.offer, lane.contact or 0), target is None, "ram")
    others = (
        Option(each.name, Picks(picks.offer, targets=(each.name,)), each.name == target, unit=each.name)
        for each in enemies
    )
    whom = OptionRow("Into what?", (ahead, *others))
    if target is None:
        picks = picks._replace(step=min(picks.step or lane.contact or 0, lane.last))
        choice, hint = lane.stops[picks.step].choice, "Pick an enemy, or slide to a distance."
        return Draft(picks, hint, choice, (whom,), lane, ghost=_in_lane(lane, picks.step, 0))
    offer = prompt.ram_lines(target)
    if not offer.lines:
        return Draft(picks, offer.why_not.text if offer.why_not else "", rows=(whom,))
    picks = picks._replace(line=min(picks.line, len(offer.lines) - 1))
    lines = tuple(
        Option(each.title, picks._replace(line=number), number == picks.line, detail=each.detail)
        for number, each in enumerate(offer.lines)
    )
    line = offer.lines[picks.line]
    return Draft(
        picks,
        choice=line.choice,
        rows=(whom, OptionRow("By which line?", lines)),
        ghost=Ghost(lane.machine, _box(line.path[-1], lane.span), line.facing.degrees),
        path=_middles(line.path, lane.span),
    )


def reach(prompt: Prompt, scene: Scene, picks: Picks) -> Draft:
    offer = prompt.reach()
    span = scene.tokens[offer.machine].box.width
    regions = tuple(
        Region(tone, tuple(_middle_square(at, span) for at, mark in offer.marks.items() if mark.tone is tone))
        for tone in (Tone.GOOD, Tone.WARNING, Tone.BAD)
    )
    hint = offer.end.text if offer.end else "Tap where the turn should end. Green needs no check."
    draft = Draft(picks, hint, takes_point=True, is_aimed=True, regions=regions)
    if picks.point is None or not offer.marks:
        return draft
    at = _nearest(offer.marks, span, picks.point)
    lines = prompt.lines_to(at)
    picks = picks._replace(line=picks.line if picks.line < len(lines) else 0)
    facings = tuple(
        Option(
            each.facing.name,
            picks._replace(line=number),
            number == picks.line,
            detail=risk_text([each.mark.risk], offer.risked),
        )
        for number, each in enumerate(lines)
    )
    line = lines[picks.line]
    return draft._replace(
        picks=picks,
        choice=line.choice,
        rows=(OptionRow("Facing which way?", facings),),
        ghost=Ghost(offer.machine, _box(at, span), line.facing.degrees),
        path=_middles(line.path, span),
        sign=line.title,
    )


def walk(prompt: Prompt, scene: Scene, picks: Picks) -> Draft:
    walks = prompt.walks()
    draft = _to_a_square(prompt, scene, picks, walks, "Tap a square to go there.")
    if not walks:
        return draft._replace(hint=prompt.why_no_walk.text)
    draft = draft._replace(rows=enemy_places("Towards", scene, picks))
    if draft.ghost is None:
        return draft
    at = draft.ghost.box.x, draft.ghost.box.y
    return draft._replace(path=_middles(prompt.footpath(at), prompt.span), sign=f"{walks[at].feet} ft")


def leave(prompt: Prompt, scene: Scene, picks: Picks) -> Draft:
    return _to_a_square(prompt, scene, picks, prompt.exits(), "Tap a square to get off onto.")


def _to_a_square(
    prompt: Prompt, scene: Scene, picks: Picks, places: dict[Square, SquareOffer], hint: str
) -> Draft:
    span = prompt.span
    tinted = sorted({square for at in places for square in _box(at, span).squares()})
    draft = Draft(picks, hint, takes_point=True, is_aimed=True, regions=(Region(Tone.PLAIN, tuple(tinted)),))
    if picks.point is None or not places or scene.actor is None:
        return draft
    at = _nearest(places, span, picks.point)
    return draft._replace(choice=places[at].choice, ghost=Ghost(scene.actor.name, _box(at, span)))


def _in_lane(lane: LaneOffer, step: int, turn: int) -> Ghost | None:
    ghost = Ghost(lane.machine, _box(lane.stops[step].at, lane.span), lane.facing.degrees + turn)
    return ghost if step or turn else None


def _nearest(places: Iterable[Square], span: int, point: Point) -> Square:
    """A finger is wider than a square, so a near miss counts."""
    return min(places, key=lambda at: dist(_box(at, span).centre, point))


def _box(at: Square, span: int) -> Box:
    return Box(*at, span, span)


def _middle_square(at: Square, span: int) -> Square:
    return at[0] + span // 2, at[1] + span // 2


def _middles(path: Iterable[Square], span: int) -> tuple[Point, ...]:
    return tuple(_box(at, span).centre for at in path)
