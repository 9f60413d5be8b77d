"""Making any of the rules' moves with the mouse alone, as a player would."""

import pygame
from scenes import ahead

from game.rules import commands
from game.words.titles import title


def make(player, command):
    """Find the move's control, bringing it into view if need be, and click it."""
    player.settle()
    match command:
        case commands.End():
            player.click("end")
            if "End turn again" in player.warning:
                player.click("end")
        case commands.Segment(resource):
            select(player, "drive")
            if resource:
                player.click(f"pay:{resource}")
            player.click("segment")
        case commands.Drive(feet) | commands.Ram(feet):
            mode = select(player, type(command).__name__.lower())
            steps = [stop.feet for stop in mode.lane.stops[1:]]
            target = ahead(player, 5 * (1 + sum(each < feet for each in steps[:-1])))
            player.click(in_view(player, target))
        case commands.Steer(degrees):
            select(player, "drive")
            player.point(in_view(player, player.state.box(player.state.actor).centre))
            player.click(f"turn:{'right' if degrees > 0 else 'left'}-{abs(degrees)}")
        case commands.Walk((x, y)) | commands.Leave((x, y)):
            select(player, type(command).__name__.lower())
            half = player.state.actor.size.span / 2
            player.click(in_view(player, (x + half, y + half)))
        case commands.Leave():
            make(player, commands.Leave(min(select(player, "leave").offers)))
        case commands.Attack(target, weapon):
            select(player, f"attack:{weapon or player.state.actor.stats.attacks[0].name}")
            aim(player, target)
        case commands.Fire(target) | commands.Drag(target):
            select(player, "station")
            aim(player, target)
        case commands.Shove(target, prone=False):
            select(player, "shove")
            aim(player, target)
        case commands.FireAt(corner):
            select(player, "station")
            player.click(in_view(player, corner))
        case commands.Ready(readied):
            select(player, "ready")
            aim(player, readied.target)
        case commands.Take(place):
            offer(player, f"take:{place}")
        case _:
            offer(player, title(player.state, command).lower().replace(" ", "-"))


def offer(player, name):
    if f"offer:{name}" not in player.spots:
        player.click("more")
    player.click(f"offer:{name}")


def select(player, mode):
    if player.mode.name != mode:
        offer(player, mode)
    return player.mode


def aim(player, target):
    state = player.state
    centre = in_view(player, state.box(state.unit(target)).centre)
    if f"target:{target}" not in player.spots:
        player.point(centre)
    player.click(f"target:{target}")


def in_view(player, point):
    """Drag the board until a point is in the middle of the screen, or the map's edge stops it."""
    while (offset := pygame.Vector2(player.pixel(point)) - (800, 420)).length() > 30:
        free = next(
            (x, y)
            for x in range(800, 1100, 37)
            for y in range(420, 600, 41)
            if not any(spot.rect.collidepoint(x, y) for spot in player.app.canvas.spots)
        )
        player.drag(free, tuple(map(round, free - offset.clamp_magnitude(280))), pygame.BUTTON_MIDDLE)
        if pygame.Vector2(player.pixel(point)) - (800, 420) == offset:
            break
    return point
