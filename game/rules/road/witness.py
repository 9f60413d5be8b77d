"""A game as some sides saw it. It is a game in its own right, so whatever tells of a game can tell of it.

A move of which nothing was seen is not in it. Nor is a hidden creature's turn: the move that began that turn
stays open until somebody known acts, so it reads just as it would with no such creature.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import fields
from operator import attrgetter

from game.rules import commands, events
from game.rules.commands import Amendment, Command, GmCommand
from game.rules.events import Concealed, Event, TakenBack, TurnBegan
from game.rules.game import Game, Move
from game.rules.road.censor import public_command, public_event, subjects, with_quiet_arrivals
from game.rules.road.knowledge import Sides, known_to, revealing, unknown_to, unseen_by
from game.rules.state import State, Turn
from game.rules.values import frozen, replace


@frozen
class Glimpsed(Event):
    """Units come into view, or pass out of it. Only a `SeenGame` has it, so it is never saved."""

    state: State

    def apply(self, state: State) -> None:
        known = self.state.copy()
        for field in fields(State):
            setattr(state, field.name, getattr(known, field.name))


class SeenGame(Game):
    """It has no seed, and cannot be played on. A move with no command is one that nobody was seen to make."""

    sides: frozenset[str | None]
    """Those who saw it."""


class _Standpoint:
    """All that some sides have seen after so many of the real moves."""

    def __init__(self, start: State, sides: Sides) -> None:
        self._sides = sides
        self.state = self._glimpse(start, None)
        self.count = 0
        """Of the seen moves that are over."""
        self.open: Move | None = Move(None, (), 0)
        """The seen move that is not over."""
        self.closed: list[tuple[Move, State]] = []
        """The seen moves that the last real one ended."""
        self._can_amend = False

    def after(self, before: State, move: Move, is_whole: bool = True) -> "_Standpoint":
        following = copy(self)
        following.closed = []
        following._watch(before.copy(), move, is_whole)
        return following

    def _watch(self, real: State, move: Move, is_whole: bool) -> None:
        command, could_amend = move.command, self._can_amend
        self._can_amend = False
        if command and not isinstance(command, commands.End | commands.GmHide | Amendment):
            maker = [] if isinstance(command, GmCommand) else [real.turn.creature or ""]
            if entrance := self._reveal_early(real, [*maker, *sorted(subjects(command))], move.events):
                self._add(None, *entrance)
                self._close()
        public = self._public(command, real) if could_amend or not isinstance(command, Amendment) else None
        is_unseen_walk = isinstance(command, commands.Walk) and real.turn.creature in unseen_by(
            real, self._sides
        )
        earlier = self.state
        told = self._events(real, list(with_quiet_arrivals(move.events)))
        latest, self.state = self.state, earlier
        if not isinstance(public, Amendment):
            told = [each for each in told if not isinstance(each, TakenBack)]
        if isinstance(public, commands.GmAdd) and public.name in unknown_to(real, self._sides):
            public = None
        if self.open and (command is None or isinstance(command, commands.End)):
            self.open, self.state = replace(self.open, events=(*self.open.events, *told)), latest
        elif told or (public and not (is_unseen_walk or isinstance(public, GmCommand))):
            self._add(public, told, latest)
        else:
            return
        is_hidden_turn = real.turn.creature in unknown_to(real, self._sides) and not real.result
        has_passed = any(isinstance(each, TurnBegan) for each in move.events)
        if is_whole and not (is_hidden_turn and has_passed):
            self.state = self._glimpse(real, self.state)
            self._close()
        self._can_amend = public is not None

    def _public(self, command: Command | None, real: State) -> Command | None:
        unknown = unknown_to(real, self._sides)
        if command is None or (
            real.turn.creature in unknown and not isinstance(command, GmCommand | commands.End)
        ):
            return None
        return public_command(command, unknown)

    def _add(self, command: Command | None, told: Iterable[Event], state: State) -> None:
        self._close()
        self.open, self.state = Move(command, tuple(told), 0), state

    def _close(self) -> None:
        if self.open:
            self.closed.append((self.open, self.state))
            self.open, self.count = None, self.count + 1

    def _events(self, real: State, happened: Sequence[Event]) -> list[Event]:
        """It applies them to `real`, and what is seen of them to its own state."""
        told: list[Event] = []
        for place, event in enumerate(happened):
            named = [] if isinstance(event, Concealed) else sorted(subjects(event))
            if entrance := self._reveal_early(real, named, happened[place:]):
                told, self.state = [*told, *entrance[0]], entrance[1]
            if not isinstance(event, Concealed) or real.unit(event.unit).hidden != event.hidden:
                seen, self.state = self._event(real, self.state, event)
                told += seen
        return told

    def _event(self, real: State, seen: State, event: Event) -> tuple[list[Event], State]:
        unknown, unseen = unknown_to(real, self._sides), unseen_by(real, self._sides)
        was_hidden_turn = real.turn.creature in unknown
        event.apply(real)
        now_unknown = unknown_to(real, self._sides)
        if isinstance(event, Glimpsed):
            seen = self._glimpse(real, seen)
            return [Glimpsed(seen)], seen
        if isinstance(event, TakenBack):
            seen = self._glimpse(real, seen)
            withdrawal = TakenBack((), (), (), seen.order, seen.queue, seen.round, seen.turn, seen.tethers)
            return [Glimpsed(seen), withdrawal], seen
        secret = now_unknown if isinstance(event, Concealed) else unknown | now_unknown
        public = public_event(event, seen, secret, unseen)
        told, seen = [public] if public else [], seen.copy()
        if public and not isinstance(public, Concealed):
            public.apply(seen)
        if seen.turn.creature not in seen.creatures:
            seen.turn = Turn()
        known = {unit.name for unit in real.units} - now_unknown if unknown != now_unknown else None
        has_appeared = bool(unseen - unseen_by(real, self._sides))
        if has_appeared or (known is not None and known != {unit.name for unit in seen.units}):
            seen = self._glimpse(real, seen)
            told.insert(0 if isinstance(public, Concealed) else len(told), Glimpsed(seen))
            if was_hidden_turn and seen.turn.creature == real.turn.creature:
                told += [TurnBegan(seen.turn.creature), Glimpsed(seen)]
        elif isinstance(public, Concealed):
            public.apply(seen)
        return told, seen

    def _reveal_early(
        self, real: State, names: Sequence[str], later: Sequence[Event]
    ) -> tuple[list[Event], State] | None:
        """One that a move is going to reveal is shown before its first part in that move."""
        told, seen = list[Event](), self.state
        for name in names:
            if name in unknown_to(real, self._sides):
                reveals = revealing(real, real.unit(name))
                if all(each in later for each in reveals):
                    for event in reveals:
                        entrance, seen = self._event(real, seen, event)
                        told += entrance
        return (told, seen) if told else None

    def _glimpse(self, real: State, last: State | None) -> State:
        """While somebody hidden acts, the last turn that was seen seems to go on."""
        seen = known_to(real, self._sides).copy()
        unseen = unseen_by(seen, self._sides)
        for name in unseen:
            events.put(seen, replace(seen.creatures[name], at=self._last_seen(name, seen, last)))
        if seen.turn.creature in unseen:
            seen.turn = Turn(seen.turn.creature)
        elif real.turn.creature and not seen.turn.creature and last and last.turn.creature in seen.creatures:
            has_machine = last.turn.machine is None or last.turn.machine in seen.machines
            seen.turn = last.turn if has_machine else Turn(last.turn.creature)
        return seen

    def _last_seen(self, name: str, seen: State, last: State | None) -> tuple[int, int]:
        """For one that was never seen it is a place that tells nothing: that of a watcher."""
        if last and name in last.creatures:
            # An endless road may have dropped that ground since.
            x, y, width, height = last.box(last.creatures[name])
            return max(0, min(x, seen.board.width - width)), max(0, min(y, seen.board.height - height))
        return next((seen.box(unit)[:2] for unit in seen.units if unit.side in self._sides), (0, 0))


class Witness:
    """It follows one game through its moves and undos, and does no work twice."""

    def __init__(self, sides: Sides) -> None:
        self._sides = sides
        self._start: State | None = None
        self._heard: list[Move] = []
        self._points: list[_Standpoint] = []
        self._moves: list[Move] = []
        self._states: list[State] = []
        self._game: SeenGame | None = None

    def follow(self, game: Game) -> SeenGame:
        """The same object as last time, if nothing new was seen."""
        if game.start is not self._start:
            self._start, self._heard, self._points = game.start, [], [_Standpoint(game.start, self._sides)]
            self._moves, self._states, self._game = [], [self._points[0].state], None
        kept = min(len(self._heard), len(game.moves))
        while kept and self._heard[kept - 1] is not game.moves[kept - 1]:
            kept -= 1
        if self._game and kept == len(self._heard) and kept == len(game.moves):
            return self._game
        del self._heard[kept:], self._points[kept + 1 :]
        del self._moves[self._points[-1].count :], self._states[self._points[-1].count + 1 :]
        for number in range(kept, len(game.moves)):
            point = self._points[-1].after(game.states[number], game.moves[number])
            self._heard.append(game.moves[number])
            self._points.append(point)
            self._moves += (move for move, _ in point.closed)
            self._states += (state for _, state in point.closed)
        moves, states = (self._moves, self._states) if self._moves else self._opening()
        last = self._game.moves[-1] if self._game else None
        if self._game is None or not (last is moves[-1] or (not self._moves and self._game.moves == moves)):
            self._game = SeenGame.from_history(0, moves, states)
            self._game.sides = frozenset(self._sides)
        return self._game

    def count(self, real_moves: int) -> int:
        """How many seen moves were over after so many real ones."""
        return max(self._points[real_moves].count, min(1, real_moves))

    def origin(self, number: int) -> int:
        """The number of the real move that ended a seen one."""
        ending = bisect_right(self._points, number, key=attrgetter("count"))
        return ending - 1 if ending < len(self._points) else 0

    def ahead(self, first: int, before: State, moves: Sequence[Move]) -> tuple[list[Move], State]:
        """What is seen of moves that would follow the first so many, of which the last is not over."""
        point, seen = self._points[first], list[Move]()
        for move in moves:
            point, before = point.after(before, move, move is not moves[-1]), before.copy()
            seen += (each for each, _ in point.closed)
            for event in move.events:
                event.apply(before)
        return [*seen, *filter(None, [point.open])], point.state

    def _opening(self) -> tuple[list[Move], list[State]]:
        """While somebody hidden has the first turn of all, it seems to be the next creature's."""
        point = self._points[-1]
        assert point.open is not None
        state = point.state.copy()
        first = TurnBegan(next((name for name in state.order if state.creatures[name].takes_turns), None))
        first.apply(state)
        return [replace(point.open, events=(*point.open.events, first))], [self._states[0], state]


def witnessed(game: Game, sides: Sides | None) -> Game:
    """With None for `sides`, it is the whole game."""
    return game if sides is None else Witness(sides).follow(game)
