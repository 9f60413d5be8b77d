"""What the players may know."""

from copy import copy
from dataclasses import dataclass, replace
from typing import Self

from game.client.board.stage import Stage
from game.client.players.showing import Showing
from game.rules.state import State
from game.rules.units.players import Player


def sides_of(state: State) -> list[str | None]:
    """With None last, if some unit has no side."""
    return [*state.side_names, *[None] * any(unit.side is None for unit in state.units)]


@dataclass(frozen=True, slots=True)
class Audience:
    sides: tuple[str | None, ...]
    """The players' own, whose numbers they see."""
    knows_result: bool = True

    @classmethod
    def of(cls, showing: Showing) -> Self:
        """Until the game master says otherwise it is one side only, since the rest may be the enemy."""
        start = showing.game.start
        chosen = dict(showing.screen.app.preferences.player_sides).get(start.name)
        if chosen is not None:
            sides = tuple(side or None for side in chosen)
        elif start.sides:
            sides = tuple(side.name for side in start.sides if side.player is Player.HUMAN)[:1]
        else:
            sides = tuple(sides_of(start)[:1])
        return cls(sides, not showing.withholds_result)

    @property
    def summary(self) -> str:
        names = ", ".join(side or "units with no side" for side in self.sides)
        return f"The player window shows hit points for {names or 'nobody'}."

    def switch(self, showing: Showing, side: str | None) -> None:
        """Make a side the players', or no longer theirs."""
        sides = [each for each in self.sides if each != side] + [side] * (side not in self.sides)
        scenario = showing.game.start.name
        showing.screen.app.preferences.set_player_sides(scenario, tuple(each or "" for each in sides))

    def state(self, state: State) -> State:
        """A copy in which other sides' creatures are either unhurt or down, so that no token has a bar."""
        seen = state.copy()
        seen.result = state.result if self.knows_result else None
        for name, creature in state.creatures.items():
            if creature.side not in self.sides and 0 < creature.hp < creature.max_hp:
                seen.creatures[name] = replace(creature, hp=creature.max_hp)
        return seen

    def stage(self, stage: Stage, state: State) -> Stage:
        """This instant of a stage, for drawing only. `state` is what they may know of `stage.shown`."""
        seen = copy(stage)
        seen.shown = state
        seen.callouts = [
            each if state.unit(each.unit).side in self.sides else replace(each, text=each.vague or each.text)
            for each in stage.callouts
        ]
        return seen
