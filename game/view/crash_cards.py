"""Gathering the rolls of a ram or a crash into its card."""

from game.rules import events
from game.rules.events import Event, Mishap, Rolled, Rule
from game.rules.rolls.dice import Roll
from game.rules.state import State
from game.rules.units.stats import Condition
from game.view.throws import Cause, CrashCard, CrashRow
from game.words.event_lines import named
from game.words.text import TextLine, Tone, Words, line


class CrashRecorder:
    """A crash is known for one only after its first rolls, so every roll is kept until its move ends."""

    def __init__(self) -> None:
        self._rows: list[tuple[str | None, CrashRow]] = []
        """Each with the machine or the creature on foot that it befell. None is whoever was hit."""
        self._turn: list[tuple[str | None, CrashRow]] = []
        """The control check of this turn, which may have led to a ram in a later move."""
        self._title: TextLine | None = None
        self._involved: set[str | None] = set()

    def end_move(self) -> None:
        self._rows, self._title = [], None

    def hear(self, event: Event, row: CrashRow | None, state: State) -> CrashCard | None:
        """The card, if this event has begun it or added to it. `row` is that of a roll."""
        if isinstance(event, Cause | events.TakenBack | events.TurnBegan):
            self.end_move()
        match event:
            case events.TurnBegan():
                self._turn = []
            case Rolled(roll=Roll.CONTROL) if row:
                self._turn = [(state.body(state.unit(event.by)).name, row)]
            case Rolled() if row:
                is_for_all = event.roll is Roll.ATTACK or (
                    event.roll is Roll.DAMAGE and event.rule is not Rule.ROLLED
                )
                self._rows.append((None if is_for_all else state.body(state.unit(event.by)).name, row))
                return self._card()
            case events.FailedOutright(Roll.SAVE, Rule.RAM | Rule.SLAM, by):
                self._rows.append((by, CrashRow("DEX save", (), "no roll", Words("Failed", Tone.DIRE))))
                return self._card()
            case events.Hurt(unit, Rule.RAM, taken=0) if event.felt:
                self._rows.append((unit, CrashRow("Under the threshold", (), "", Words("No damage"))))
                return self._card()
            case events.Rammed(machine, target):
                struck = named(state, target) if target else "an obstacle"
                verb = " rams " if target else " hits "
                return self._begin(
                    line(named(state, machine), verb, struck, tone=Tone.MUTED), machine, target
                )
            case events.Mishapped(machine, Mishap.ROLLOVER) | events.Malfunctioned(
                machine, Condition.OVERTURNED, True
            ):
                return self._crash(state, machine, " rolls over")
            case events.BrokeDown(machine, band) if band:
                return self._crash(state, machine, " crashes")
        return None

    def _crash(self, state: State, machine: str, verb: str) -> CrashCard | None:
        if self._title and machine in self._involved:
            return None
        return self._begin(line(named(state, machine), verb, tone=Tone.MUTED), machine)

    def _begin(self, title: TextLine, *involved: str | None) -> CrashCard | None:
        self._title, self._involved = title, {None, *involved}
        return self._card()

    def _card(self) -> CrashCard | None:
        rows = tuple(row for unit, row in self._turn + self._rows if unit in self._involved)
        return CrashCard(self._title, rows) if self._title and rows else None
