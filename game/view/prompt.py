"""A prompt: the choices that are open to a seat now. What is dear to work out is given on request."""

from collections.abc import Mapping
from functools import cache, cached_property, partial
from typing import NamedTuple

from game.match.attempt import Wanted
from game.match.match import Choice
from game.match.seats import Forbidden, Seat
from game.rules import referee
from game.rules.commands import Attack, FireAt, Leave, Load, Walk
from game.rules.driving.course import Course
from game.rules.driving.helm import Resource
from game.rules.driving.reach import Reach, reach
from game.rules.refusal import Reason, Refusal
from game.rules.road.knowledge import in_view_of, known_to_actor
from game.rules.rolls.caller import Question
from game.rules.rolls.dice import Dice, Roll, possible
from game.rules.space.footpaths import Footpath, footpaths
from game.rules.space.free_spaces import spaces_beside
from game.rules.space.grid import Point, Square
from game.rules.state import State
from game.rules.turns.economy import movement_left
from game.rules.units.unit import Creature, are_enemies
from game.view import lanes, previews, righting
from game.view.danger import Dangers
from game.view.lanes import LaneOffer
from game.view.offers import Offer, Pointing, offers, ram_name
from game.view.power_offers import (
    PowerList,
    ReadyOffer,
    power_list,
    power_place,
    power_targets,
    ready_offers,
    ready_targets,
)
from game.view.ramming import RamOffer, ram_offer
from game.view.reach import LineOffer, ReachOffer, lines_to, reach_offer
from game.view.scene import Token
from game.view.stand_ins import with_stand_ins
from game.view.targets import AreaOffer, SquareOffer, TargetOffer, blast_area, chance_text, targets
from game.view.turn_sheet import TurnSheet, turn_sheet
from game.words import real_dice
from game.words.refusals import Notice, explain, notice_of
from game.words.text import TextLine
from game.words.titles import title


class RollRequest(NamedTuple):
    """A roll of real dice that the seat is asked for."""

    roller: Token
    name: str
    request: str
    faces: tuple[str, ...]
    """A label for each face, if it is one small die."""
    span: str
    story: tuple[TextLine, ...]
    is_opening: bool
    roll: Roll
    dice: Dice

    def why_not(self, shown: int) -> str:
        """Empty if the dice can show so much."""
        try:
            possible(self.roll, self.dice, shown)
        except Refusal as refusal:
            return explain(refusal)
        return ""


_MOST_FACES = 20


def roll_request(wanted: Wanted, question: Question, roller: Token) -> RollRequest:
    dice = question.dice
    faces = real_dice.faces(question) if len(dice.each) == 1 and dice.sides <= _MOST_FACES else []
    name, request, span = real_dice.roll_name(question), real_dice.request(question), real_dice.span(question)
    return RollRequest(
        roller, name, request, tuple(faces), span, wanted.story, wanted.is_opening, question.key.roll, dice
    )


class Prompt:
    """It lasts for one revision of a match. Ask for an offer's choices only if it has no refusal."""

    def __init__(self, state: State, seat: Seat, is_open: bool) -> None:
        """Only a ruling's preview has the whole state. A move is offered by what its maker knows."""
        self._state, self._seat = known_to_actor(state), seat
        self.is_open = is_open
        """Whether the turn in progress is this seat's to play."""
        self.preview = cache(partial(previews.preview, state, seat.knows))
        self.watched_lane = cache(partial(lanes.watched_lane, self._state))

    @cached_property
    def offers(self) -> list[Offer]:
        return offers(self._state, self._actor) if self.is_open and not self._disability else []

    @cached_property
    def dangers(self) -> Dangers | None:
        """None if the turn is not this seat's, or there is no enemy."""
        if not self.offers:
            return None
        seen = with_stand_ins(in_view_of(self._state, (self._actor.side,)), self._seat)
        dangers = Dangers(seen, self._actor, self._seat)
        return dangers if dangers.has_enemies else None

    @property
    def idle_hint(self) -> Notice:
        """For one who has nothing to point with. Having acted is no fault, so it is not put as a refusal."""
        if self._disability:
            return self._disability
        name = self._actor.name
        has_powers = any(offer.pointing is Pointing.POWERS for offer in self.offers)
        if has_powers and any(not each.refusal for each in self.powers.offers):
            return Notice(f"{name} can still use Powers. Enter ends the turn.")
        why = next((offer.refusal for offer in self.offers if offer.is_usual), None)
        if why and why.reason is Reason.ACTION_SPENT:
            return Notice(f"{name} has acted. Press Enter to end the turn.")
        return why or Notice(f"{name} is riding along. Press Enter to end the turn.")

    @property
    def reminder(self) -> Notice | None:
        """What matters more than how to point."""
        if self.offers and (step := righting.next_step(self._state, self._actor)):
            return step
        if any(offer.choice == (Load(),) and not offer.refusal for offer in self.offers):
            return Notice(f"The {self.offers[0].label} is not loaded. Click Load, below.")
        return None

    @property
    def drives_a_rig(self) -> bool:
        ride = self._state.ride(self._actor)
        return ride is not None and ride.is_rig

    @property
    def moves_its_body(self) -> bool:
        """Whether it is up to the acting creature where it is: it is at a helm, or on foot."""
        return self._actor.is_at_helm or self._actor.aboard is None

    @property
    def payers(self) -> list[Resource]:
        """Those that are unspent."""
        return [each for each in Resource if self._state.turn.spent.use_of(each) is None]

    def turn(self, planned: Choice, pay: Resource | None) -> TurnSheet | None:
        """What is spent, and what a choice would spend. None if nobody acts."""
        state = self._state
        if state.actor is None or state.result:
            return None
        spent = self.preview(planned).spent if planned else state.turn.spent
        return turn_sheet(state, state.actor, spent, pay, self.is_open)

    def title(self, choice: Choice) -> str:
        """Each of its moves by name."""
        first, *rest = [title(self._state, command) for command in choice] or [""]
        return ", ".join([first, *(each[0].lower() + each[1:] for each in rest)])

    def lane(self, pay: Resource | None = None) -> LaneOffer:
        return lanes.lane(self._course, pay)

    def ram_lane(self, pay: Resource | None = None) -> LaneOffer:
        return lanes.ram_lane(self._course, pay)

    @property
    def ram_name(self) -> str:
        """Vehicles do not ram: each has its own name for running things down."""
        return ram_name(self._course.machine)

    def first_ram(self, pay: Resource | None) -> Choice:
        return lanes.first_ram(self._course, pay)

    def ram_lines(self, name: str) -> RamOffer:
        return ram_offer(self._course, self._state.unit(name))

    def onward(self, pay: Resource | None, step: int, degrees: int) -> LaneOffer | None:
        return lanes.onward(self._course, pay, step, degrees)

    def reach(self) -> ReachOffer:
        return reach_offer(self._course, self._lines)

    def lines_to(self, at: Square) -> list[LineOffer]:
        return lines_to(self._course, self._lines[at])

    def targets(self, offer: str) -> TargetOffer:
        return targets(self._state, self._actor, offer)

    def why_no_target(self, offered: TargetOffer) -> Notice:
        """For when the nearest cannot be aimed at."""
        nearest = next(iter(offered.choices.values()), None)
        return (nearest and self.preview(nearest).card.refusal) or Notice("There is no target.")

    def chance(self, choice: Choice, target: str) -> str:
        return chance_text(self._state, choice[0], target, self._seat.knows)

    @cached_property
    def powers(self) -> PowerList:
        return power_list(self._state, self._actor)

    def power_targets(self, id: str, level: int | None, picked: tuple[str, ...] = ()) -> TargetOffer:
        return power_targets(self._state, self._actor, id, level, picked)

    def power_place(self, id: str, level: int | None, point: Point) -> AreaOffer:
        return power_place(self._state, self._actor, id, level, point)

    @cached_property
    def readiable(self) -> list[ReadyOffer]:
        return ready_offers(self._state, self._actor)

    def ready_targets(self, offer: ReadyOffer, feet: int) -> TargetOffer:
        return ready_targets(self._state, self._actor, offer, feet)

    def anchoring(self, corner: Square) -> Choice:
        """Empty if a line cannot be anchored there."""
        return () if referee.refusal(self._state, FireAt(corner)) else (FireAt(corner),)

    def blast(self, point: Point) -> AreaOffer:
        """The station's, on the nearest grid corner."""
        corner = round(point[0]), round(point[1])
        return AreaOffer((FireAt(corner),), blast_area(self._state, FireAt(corner)), corner)

    @property
    def span(self) -> int:
        """Of the acting creature's own footprint."""
        return self._actor.size.span

    def walks(self) -> dict[Square, SquareOffer]:
        return {at: SquareOffer((Walk(at),), path.cost) for at, path in self._footpaths.items()}

    def footpath(self, to: Square) -> list[Square]:
        return [leg.at for leg in self._footpaths[to].legs]

    @property
    def why_no_walk(self) -> Notice:
        has_movement = movement_left(self._state, self._actor)
        return Notice("There is nowhere to walk to." if has_movement else "No movement is left.")

    def why_not_walk(self, to: Square) -> Notice:
        return self.preview((Walk(to),)).card.refusal or self.why_no_walk

    def knows_of(self, name: str) -> bool:
        """Whether the acting creature does. The game master is shown more."""
        return self._state.find(name) is not None

    def strike(self, name: str) -> Choice:
        """The attack that suits a unit best. Empty unless it is an enemy that is up."""
        unit = self._state.find(name)
        return (Attack(name),) if unit and unit.hp and are_enemies(unit, self._actor) else ()

    def exits(self) -> dict[Square, SquareOffer]:
        actor = self._actor
        beside = spaces_beside(self._state, actor, self._state.machine(actor.aboard or ""))
        return {at: SquareOffer((Leave(at),)) for at in beside}

    @cached_property
    def _disability(self) -> Notice | None:
        try:
            referee.able_actor(self._state)
        except Refusal as refusal:
            return notice_of(refusal)
        return None

    @cached_property
    def _actor(self) -> Creature:
        if not self.is_open:
            raise Forbidden("It is not your turn.")
        return referee.able_actor(self._state)

    @cached_property
    def _course(self) -> Course:
        return Course(self._state, self._actor)

    @cached_property
    def _lines(self) -> Reach:
        return reach(self._course)

    @cached_property
    def _footpaths(self) -> Mapping[Square, Footpath]:
        return footpaths(self._state, self._actor)
