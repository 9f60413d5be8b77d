"""Who has which seat. It knows nothing of the network."""

from collections.abc import Iterable, Sequence

from game import limits
from game.files.seating import Guest, Seating
from game.match.match import Match
from game.match.seats import Forbidden, Seat
from game.rules.powers.vocabulary import ReactionCall
from game.rules.road.knowledge import unknown_to
from game.rules.state import State
from game.rules.units.unit import Creature
from game.web import wire
from game.web.lobby import Claim


class Roster:
    def __init__(self, seating: Seating, has_game_master: bool) -> None:
        self.seating, self.has_game_master = seating, has_game_master
        self.match: Match | None = None
        self.setting_up: State | None = None
        self.arrived: list[Guest] = []
        """Those who have opened their links since serving began, in that order."""

    @property
    def state(self) -> State | None:
        return self.match.state if self.match else self.setting_up

    @property
    def moves_begun(self) -> int:
        """One that waits for a roll or a reaction counts."""
        if self.match is None:
            return 0
        wanted = self.match.wanted
        return wanted.first + len(wanted.moves) if wanted else len(self.match.game.moves)

    @property
    def guests(self) -> list[Guest]:
        return self.seating.guests

    @property
    def taken(self) -> set[str]:
        return {name for guest in self.guests for name in guest.characters}

    @property
    def links(self) -> wire.Links:
        """The invitation is served only where there is somebody to admit those who use it."""
        seating = self.seating
        shared = [seating.invitation, seating.watching] if self.has_game_master else [seating.watching]
        return wire.Links(frozenset(guest.token for guest in self.guests), frozenset(shared))

    def guest_with(self, token: str) -> Guest | None:
        return next((guest for guest in self.guests if guest.token == token), None)

    def characters_of(self, guest: Guest) -> list[str]:
        """Those that are in this game."""
        return [name for name in guest.characters if name in self._creatures]

    def sides_of(self, characters: Iterable[str]) -> frozenset[str | None]:
        return frozenset(self._creatures[name].side for name in characters if name in self._creatures)

    def with_sides(self, characters: Sequence[str]) -> str:
        """As whoever gives a seat should read them, since it will be shown all that those sides know."""
        sides = sorted(side or "no side" for side in self.sides_of(characters))
        return f"{', '.join(characters)} ({', '.join(sides)})" if sides else ", ".join(characters)

    def wish(self, claim: Claim) -> str:
        return f"asks for {self.with_sides(claim.characters)}" if claim.characters else "asks to watch"

    def seat_of(self, guest: Guest) -> Seat:
        """With no game master, the first of a side to arrive also plays for those of it who have not."""
        names, sides = self.characters_of(guest), self.sides_of(guest.characters)
        if not self.has_game_master and guest in self.arrived:
            earlier = self.arrived[: self.arrived.index(guest)]
            led = sides - self.sides_of(name for other in earlier for name in other.characters)
            played = {name for other in self.arrived for name in other.characters}
            names += [
                name for name, each in self._creatures.items() if each.side in led and name not in played
            ]
        return Seat(frozenset(names), sides)

    def is_secret(self, guest: Guest) -> bool:
        """Whether its name is that of a hidden creature, and so must not be told to other seats."""
        return self.state is not None and guest.name in unknown_to(self.state, frozenset())

    def public_name(self, guest: Guest) -> str:
        return "A player" if self.is_secret(guest) else guest.name

    def is_with_the_computer(self, guest: Guest) -> bool:
        state, names = self.state, self.characters_of(guest)
        return bool(state and names and all(state.style_of(state.creatures[name]) for name in names))

    def has_real_dice(self, guest: Guest) -> bool:
        match, names = self.match, self.characters_of(guest)
        return any(match and match.has_real_dice(match.state, self._creatures[name]) for name in names)

    def own_dice(self) -> dict[str, bool]:
        """For the creatures of those guests who have chosen for themselves."""
        return {
            name: guest.real_dice
            for guest in self.guests
            if guest.real_dice is not None
            for name in self.seat_of(guest).creatures or ()
        }

    def awaited(self) -> list[Guest]:
        """Those who could give the roll or the reaction that is wanted, or else play the turn."""
        if self.match is None:
            return []
        wanted, state = self.match.wanted, self.match.state
        seats = {guest: self.seat_of(guest) for guest in self.guests}
        if wanted is None:
            actor = None if state.result or self.match.is_the_computers_turn else state.turn.creature
        elif isinstance(wanted.question, ReactionCall):
            actor = wanted.question.creature
        else:
            roller = wanted.state.unit(wanted.question.key.by)
            return [guest for guest, seat in seats.items() if seat.rolls_for(wanted.state, roller)]
        return [guest for guest, seat in seats.items() if seat.plays(actor)]

    def add(self, name: str) -> Guest:
        if len(self.guests) >= limits.SEATS:
            raise Forbidden(f"There are already {limits.SEATS} seats, which is the limit.")
        self.guests.append(guest := Guest(name))
        return guest

    def assign(self, guest: Guest, name: str, characters: tuple[str, ...]) -> None:
        """Whoever had those characters loses them. The guest keeps any that belong to other games."""
        elsewhere = [each for each in guest.characters if each not in self._creatures] if characters else []
        for other in self.guests:
            other.characters = tuple(each for each in other.characters if each not in characters)
        guest.name, guest.characters = name, (*characters, *elsewhere[: limits.LIST_LENGTH])

    @property
    def _creatures(self) -> dict[str, Creature]:
        return self.state.creatures if self.state else {}
