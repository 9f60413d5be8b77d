"""Keeping triggers right when a scenario's units, sides, zones or map change before it is played."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from game.rules import commands
from game.rules.commands import GmAdd, GmCommand
from game.rules.road.reframing import areas_within
from game.rules.space.grid import Box, Square
from game.rules.space.outlines import clipped
from game.rules.space.templates import Template
from game.rules.state import State, Trigger

Triggers = tuple[Trigger, ...]

_UNIT_FIELDS = ("target", "creature", "machine", "vehicle", "who", "name")


def arrivals(triggers: Iterable[Trigger]) -> list[GmAdd]:
    return [ruling for trigger in triggers for ruling in trigger.rulings if isinstance(ruling, GmAdd)]


def units_renamed(triggers: Triggers, names: Mapping[str, str | None]) -> Triggers:
    """None is a unit that has gone. The moves that name it go too, and so do those who would board it."""
    names = dict(names)
    for add in arrivals(triggers):
        if add.machine and names.get(add.machine, "") is None:
            names[add.name] = None

    def change(ruling: GmCommand) -> GmCommand | None:
        named = {key: getattr(ruling, key, None) for key in _UNIT_FIELDS}
        changes: dict[str, Any] = {key: names[name] for key, name in named.items() if name in names}
        if None in changes.values():
            return None
        if isinstance(ruling, commands.GmDamage | commands.GmHeal):
            changes["spared"] = tuple(new for name in ruling.spared if (new := names.get(name, name)))
        return replace(ruling, **changes)

    return _revised(triggers, change)


def side_renamed(triggers: Triggers, old: str, new: str | None) -> Triggers:
    """With no new name, its units come with no side, and a zone waits for anybody."""

    def change(ruling: GmCommand) -> GmCommand | None:
        match ruling:
            case GmAdd() | commands.GmSide() if ruling.side == old:
                return replace(ruling, side=new)
            case commands.GmGoal() | commands.GmDice() | commands.GmStrength() if ruling.side == old:
                return replace(ruling, side=new) if new else None
            case commands.GmPlayer() if ruling.who == old:
                return replace(ruling, who=new) if new else None
        return ruling

    return _revised((replace(each, side=new) if each.side == old else each for each in triggers), change)


def zone_renamed(triggers: Triggers, old: str, new: str | None) -> Triggers:
    """With no new name, the triggers that wait for it go."""

    def change(ruling: GmCommand) -> GmCommand:
        if isinstance(ruling, commands.GmGoal) and ruling.goal.reach == old:
            return replace(ruling, goal=replace(ruling.goal, reach=new))
        return ruling

    for name in [each.name for each in triggers if each.zone == old and new is None]:
        triggers = trigger_renamed(triggers, name, None)
    return _revised((replace(each, zone=new) if each.zone == old else each for each in triggers), change)


def trigger_renamed(triggers: Triggers, old: str, new: str | None) -> Triggers:
    """With no new name it goes, with every move that names it or a unit that it would bring."""

    def change(ruling: GmCommand) -> GmCommand | None:
        if isinstance(ruling, commands.GmTrigger) and ruling.trigger == old:
            return replace(ruling, trigger=new) if new else None
        return ruling

    if new:
        return _revised((replace(each, name=new) if each.name == old else each for each in triggers), change)
    gone = dict.fromkeys(add.name for add in arrivals(each for each in triggers if each.name == old))
    return units_renamed(_revised((each for each in triggers if each.name != old), change), gone)


def zones_wanted(state: State) -> set[str | None]:
    """Those that a goal or a trigger names."""
    goals = [side.goal for side in state.sides]
    for trigger in state.triggers:
        goals += [each.goal for each in trigger.rulings if isinstance(each, commands.GmGoal)]
    return {goal.reach for goal in goals} | {trigger.zone for trigger in state.triggers}


def shifted(triggers: Triggers, by: Square, board: Box) -> Triggers:
    """Ground that comes off the board is cut away, and a unit's place comes to its edge."""
    dx, dy = by

    def place(at: Square, span: int) -> Square:
        return max(0, min(at[0] + dx, board.width - span)), max(0, min(at[1] + dy, board.height - span))

    def change(ruling: GmCommand) -> GmCommand | None:
        match ruling:
            case commands.GmPaint() | commands.GmHazard() | commands.GmClear():
                areas = areas_within(ruling.areas, board._replace(x=-dx, y=-dy))
                return replace(ruling, areas=areas) if areas else None
            case commands.GmBuild(_, (x0, y0), (x1, y1)):
                lines = clipped([(x0 + dx, y0 + dy), (x1 + dx, y1 + dy)], board.width, board.height)
                return next((replace(ruling, start=start, to=to) for start, to in lines), None)
            case GmAdd() if ruling.to:
                return replace(ruling, to=place(ruling.to, ruling.numbers.size.span))
            case commands.GmMove() if ruling.to:
                return replace(ruling, to=place(ruling.to, 1))
            case commands.GmDamage(Template() as area) | commands.GmHeal(Template() as area):
                corner, towards = place(area.corner, 0), area.towards and place(area.towards, 1)
                return replace(ruling, target=replace(area, corner=corner, towards=towards))
        return ruling

    return _revised(triggers, change)


def _revised(triggers: Iterable[Trigger], change: Callable[[GmCommand], GmCommand | None]) -> Triggers:
    return tuple(replace(each, rulings=tuple(filter(None, map(change, each.rulings)))) for each in triggers)
