"""Making a seat's scenes, which leave out what it may not know."""

from functools import lru_cache
from itertools import islice

from game import limits
from game.match.seats import Seat
from game.rules import events
from game.rules.driving.helm import TurnKind
from game.rules.events import Event
from game.rules.game import Game
from game.rules.powers.vocabulary import Hazard, Patch, Readied
from game.rules.road.knowledge import is_unseen, known_to
from game.rules.road.surprises import MILESTONE
from game.rules.space.grid import SQUARE_FEET
from game.rules.state import State
from game.rules.turns import goals
from game.rules.units.unit import Creature, Machine, Unit
from game.rules.values import replace
from game.view.scene import (
    Ambush,
    Countdown,
    CreatureToken,
    Health,
    Hull,
    Landscape,
    Lead,
    MachineToken,
    Outcome,
    PatchMark,
    Pip,
    Scene,
    Token,
    Track,
    Zone,
    machine_look,
)
from game.words import terms
from game.words.discretion import known_hazard
from game.words.powers import effect_tone, hazard_summary
from game.words.text import Tone, sentence

MOST_TRACKS = 36
_TRACKED_MOVES = 400


class SceneMaker:
    """Most events change one unit, so the tokens of all the others are used again."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._made: dict[str, tuple[object, list[Token]]] = {}

    def scene(
        self, state: State, tracks: tuple[Track, ...] = (), shows_result: bool = True, moves: int = 0
    ) -> Scene:
        sees = self._seat.sees
        state = state if sees is None else known_to(state, sees)
        tokens, goal_of = self._tokens(state), {side.goal.reach: side.name for side in reversed(state.sides)}
        actor, result = tokens.get(state.turn.creature or ""), state.result if shows_result else None
        # Whoever acted may have been taken away, with the next turn yet to begin.
        actor = actor if isinstance(actor, CreatureToken) else None
        return Scene(
            tokens,
            actor,
            state.round,
            state.round_limit,
            state.order,
            state.to_come if actor and actor.name in state.order else state.queue or (),
            state.board.doors,
            # A zone that is nobody's goal is there for a trigger, unless it marks a leg.
            tuple(
                Zone(terms.label(name), box, goal_of.get(name))
                for name, box in state.board.zones.items()
                if sees is None or name in goal_of or (state.endless and name.startswith(MILESTONE))
            ),
            state.tethers,
            tracks,
            tuple(
                _countdown(state, side, last_round) for side, last_round in goals.countdowns(state).items()
            ),
            Outcome(result.winner, terms.verdict(result), terms.ending_text(result)) if result else None,
            state.rules.diagonals,
            moves,
            tuple(
                _ambush(state, each, each.readied)
                for each in state.creatures.values()
                if each.readied and self._seat.knows(each.side)
            ),
            _landscape(state),
            tuple(
                _patch_mark(each, known_hazard(state, each, self._seat.knows)) for each in state.board.patches
            ),
            _lead(state),
        )

    def token(self, state: State, unit: Unit) -> Token:
        """For a unit that need not be in the state yet."""
        if isinstance(unit, Machine):
            return self.machine(state, unit)
        return self._creature(state, unit)

    def _tokens(self, state: State) -> dict[str, Token]:
        groups: dict[str, list[Creature]] = {name: [] for name in state.machines}
        for creature in state.creatures.values():
            groups.setdefault(creature.aboard or creature.name, []).append(creature)
        found, before, self._made = dict[str, Token](), self._made, {}
        for name, creatures in groups.items():
            machine = state.machines.get(name)
            source = machine, creatures, state.sides, state.turn if state.turn.machine == name else None
            known, tokens = before.get(name, (None, []))
            if known != source:
                riders = tuple(self._creature(state, each) for each in creatures)
                tokens = [*riders, self.machine(state, machine, riders)] if machine else [*riders]
            self._made[name] = source, tokens
            for token in tokens:
                found[token.name] = token
        return {name: found[name] for name in (*state.machines, *state.creatures)}

    def machine(self, state: State, machine: Machine, riders: tuple[CreatureToken, ...] = ()) -> MachineToken:
        return MachineToken(
            machine.name,
            machine.side,
            machine.box,
            machine.hp > 0,
            self._health(machine),
            tuple(state.conditions(machine)),
            Hull.of(machine.design),
            machine_look(machine),
            machine.facing,
            machine.band,
            has_nose=bool(machine.design.speed) and not machine.is_destroyed,
            wreck_points=0 if machine.is_destroyed else machine.wreck_points,
            is_overloaded=state.is_overloaded(machine),
            riders=riders,
            pips=self._pips(state, machine),
            is_hidden=machine.hidden,
            wobble=state.rules.wobble,
        )

    def _creature(self, state: State, creature: Creature) -> CreatureToken:
        ride = state.ride(creature)
        return CreatureToken(
            creature.name,
            creature.side,
            state.box(creature),
            creature.hp > 0,
            self._health(creature),
            tuple(sorted(creature.conditions)),
            creature.stats.portrait,
            creature.aboard,
            terms.place_name(ride.design, creature.place) if ride else "",
            creature.initiative,
            state.style_of(creature) is not None,
            self._pips(state, creature),
            (creature.death_passes, creature.death_failures)
            if creature.is_dying and self._seat.knows(creature.side)
            else None,
            creature.is_aloft,
            state.is_hidden(creature),
            self._seat.sees is not None and is_unseen(creature, self._seat.sees),
        )

    def _pips(self, state: State, unit: Unit) -> tuple[Pip, ...]:
        """Effects are plain to see. What goes on in a creature's head is not."""
        pips = [Pip("power", each.effect.name, effect_tone(state, unit, each)) for each in unit.effects]
        if isinstance(unit, Creature) and self._seat.knows(unit.side):
            if unit.concentration:
                pips.append(Pip("concentration", f"Concentrating on {unit.concentration}", Tone.PLAIN))
            if unit.readied:
                pips.insert(0, Pip("ready", f"Ready for {unit.readied.target}", Tone.STRONG))
        return tuple(dict.fromkeys(pips))

    def _health(self, unit: Unit) -> Health | None:
        return Health(unit.hp, unit.max_hp, unit.temp_hp) if self._seat.knows(unit.side) else None


@lru_cache(maxsize=limits.PATCHES)
def _patch_mark(patch: Patch, hazard: Hazard) -> PatchMark:
    end = f"gone in round {patch.last_round}" if patch.last_round else ""
    detail = "; ".join(filter(None, [hazard_summary(replace(hazard, rounds=None)), end]))
    return PatchMark(hazard.name, hazard.look, patch.areas, sentence(detail), patch.hidden)


def _landscape(state: State) -> Landscape:
    board, has_legs = state.board, bool(state.endless and state.endless.legs)
    return Landscape(board.rows, board.walls, board.origin, board.picture, has_legs)


def _ambush(state: State, creature: Creature, readied: Readied) -> Ambush:
    box = state.box(creature).grown(readied.feet // SQUARE_FEET)
    return Ambush(creature.side, box, f"{creature.name}: ready for {readied.target} at {readied.feet} ft")


def track_of(event: Event, after: State) -> Track | None:
    match event:
        case events.Drove(name, start, to):
            return Track(start, to, after.machines[name].size.span)
        case events.Turned(name, start, _, None | TurnKind.FAST | TurnKind.DRIFT as kind):
            at, span = after.machines[name].at, after.machines[name].size.span
            return Track(at, at, span, start.degrees, degrees_turned(event), is_skid=kind is None)
    return None


def degrees_turned(turned: events.Turned) -> int:
    """Clockwise. A skid is shown going the long way round."""
    degrees = turned.start.degrees_to(turned.to)
    if turned.kind is None:
        return degrees - 360 if degrees > 0 else degrees + 360
    return degrees


def recent_tracks(game: Game, count: int) -> tuple[Track, ...]:
    """After so many of a game's moves."""
    numbers = range(count)[: -_TRACKED_MOVES - 1 : -1]
    tracks = (
        track.carried(game.states[n + 1].board.origin, game.states[count].board.origin)
        for n in numbers
        for event in game.moves[n].events[::-1]
        if (track := track_of(event, game.states[n + 1]))
    )
    return tuple(islice(tracks, MOST_TRACKS))


def _lead(state: State) -> Lead | None:
    """Of the first side that needs one."""
    for side in state.sides:
        if side.goal.lead is not None and (feet := goals.lead(state, side.name)) is not None:
            return Lead(side.name, feet, side.goal.lead)
    return None


def _countdown(state: State, side: str, last_round: int) -> Countdown:
    left = "Last round" if last_round == state.round else "2 rounds"
    return Countdown(left, terms.countdown_text(state, side, last_round))
