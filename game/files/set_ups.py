"""What set-up and Quick Chase remember."""

from dataclasses import asdict, replace
from typing import Annotated, Any, Self

from pydantic import Field

from game.files.scenarios.rules_entry import RulesEntry
from game.files.scenarios.scenario import GoalEntry
from game.files.schema.entry import Entry
from game.files.schema.fields import Amount, Flag, Id, Name, Several, member
from game.rules.events import GoalSet
from game.rules.house_rules import HouseRules
from game.rules.state import State
from game.rules.turns.sides import Goal, Side
from game.rules.units.players import Player, Strength, Style


class ChaseEntry(Entry):
    """Words that the generator does not know, such as the id of a deleted design, are passed over."""

    kind: Id | None = None
    length: Id | None = None
    difficulty: Id | None = None
    runner: Id | None = None
    pursuers: Several[Id] = Field(default_factory=list)
    party: Name | None = None
    party_side: Name | None = None
    endless: Flag = False


class SideChanges(Entry):
    player: Annotated[Player, member("player", Player)] | None = None
    style: Annotated[Style, member("style", Style)] | None = None
    strength: Annotated[Strength, member("strength", Strength)] | None = None
    goal: GoalEntry | None = None
    real_dice: Flag | None = None


class SetUpEntry(Entry):
    """Only changes are kept, so that later edits to a scenario still show through."""

    sides: dict[str, SideChanges] = Field(default_factory=dict)
    """A blank name stands for units with no side."""
    rules: RulesEntry | None = None
    round_limit: Amount | None = None
    """0 is no limit."""
    stand_ins: dict[str, str] = Field(default_factory=dict)
    """By the scenario's name for a unit, the id of what takes its place."""
    party: Name | None = None
    party_side: Name | None = None

    @classmethod
    def between(
        cls, before: State, after: State, stand_ins: dict[str, str], party: Side | None = None
    ) -> Self:
        """`party` is the side that a party was brought to take."""
        sides = {name: _changes(_side(before, name), _side(after, name)) for name in (*after.side_names, "")}
        old, new = (
            {"rules": asdict(state.rules), "round_limit": state.round_limit or 0} for state in (before, after)
        )
        tables = {"sides": {name: side for name, side in sides.items() if side}, "stand_ins": stand_ins}
        brought = {"party": party.party, "party_side": party.name} if party else {}
        return cls.read(_changes(old, new) | brought | {key: table for key, table in tables.items() if table})

    def applied_to(self, start: State) -> State:
        """But for the party and the stand-ins. A side or a zone that is gone is passed over."""
        state = start.copy()
        if self.rules:
            state = state.under(HouseRules(**dict(self.rules)))
        if self.round_limit is not None:
            state.round_limit = self.round_limit or None
        for name in (*start.side_names, ""):
            if changes := self.sides.get(name):
                _change_side(state, name, changes)
        return state


def _side(state: State, name: str) -> dict[str, Any]:
    side = state.side(name) or Side(name)
    goal = {key: value for key in GoalEntry.file_keys() if (value := getattr(side.goal, key))}
    players = {"player": side.player, "style": side.style, "strength": side.strength}
    return {**players, "goal": goal, "real_dice": name in state.real_dice}


def _changes(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in new.items() if value != old[key]}


def _change_side(state: State, name: str, changes: SideChanges) -> None:
    if changes.real_dice is not None:
        state.real_dice = state.real_dice | {name} if changes.real_dice else state.real_dice - {name}
    if name and changes.goal and changes.goal.reach in (None, *state.board.zones):
        GoalSet(name, Goal(**dict(changes.goal))).apply(state)
    state.sides = tuple(
        replace(
            side,
            player=changes.player or side.player,
            style=changes.style or side.style,
            strength=changes.strength or side.strength,
        )
        if side.name == name
        else side
        for side in state.sides
    )
