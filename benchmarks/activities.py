"""Things to do at the window. Each posts input, and yields when a frame should follow."""

from itertools import cycle
from math import cos, sin

import pygame

FRAMES = 240


def post(kind, **facts):
    pygame.event.post(pygame.Event(kind, **facts))


def press(key, mod=0):
    post(pygame.KEYDOWN, key=key, mod=mod, unicode="")
    post(pygame.KEYUP, key=key, mod=mod, unicode="")


def point(at):
    post(pygame.MOUSEMOTION, pos=tuple(map(round, at)), rel=(0, 0), buttons=(0, 0, 0))


def pixel(app, spot):
    return pygame.Vector2(spot.rect.center) * app.canvas.scale


def panning(app):
    post(pygame.MOUSEBUTTONDOWN, pos=(960, 300), button=pygame.BUTTON_MIDDLE)
    for frame in range(FRAMES):
        point((960 - 900 * sin(frame / 38), 300 - 500 * (1 - cos(frame / 38))))
        yield
    post(pygame.MOUSEBUTTONUP, pos=(960, 300), button=pygame.BUTTON_MIDDLE)


def zooming(app):
    point((900, 400))
    for steps in [-1] * 7 + [1] * 13 + [-1] * 13 + [1] * 7:
        post(pygame.MOUSEWHEEL, x=0, y=steps)
        yield from range(6)


def hovering(app):
    """Along the lane, and out to a turn handle with its odds every few squares."""
    battle = app.top
    x, y = battle.match.state.box(battle.match.state.actor).centre
    dx, dy = battle.match.state.body(battle.match.state.actor).facing.step
    for step in range(FRAMES // 6):
        point(
            battle.viewport.camera.to_screen((x + dx * (step % 20), y + dy * (step % 20))) * app.canvas.scale
        )
        yield
        handles = [spot for spot in app.canvas.spots if spot.id.startswith("turn:")]
        for spot, _ in zip(cycle(handles), range(5)):
            point(pixel(app, spot))
            yield


def reaching(app):
    press(pygame.K_v)
    for frame in range(FRAMES):
        point((900 + 400 * sin(frame / 30), 500 + 120 * cos(frame / 11)))
        yield
    press(pygame.K_v)


def playing(app):
    """A move every 12 frames, each animated and autosaved: drives, turns, shots, ends of turns and undo."""
    for number in range(FRAMES // 48):
        for keys in (
            [pygame.K_w] * 6 + [pygame.K_SPACE],
            [pygame.K_TAB, pygame.K_e, pygame.K_e],
            [pygame.K_SPACE],
        ):
            for key in keys:
                press(key)
                yield
            yield from range(12 - len(keys))
        press(pygame.K_z, pygame.KMOD_CTRL) if number == 3 else press(pygame.K_RETURN)
        yield from range(12)


def crashing(app):
    """The last move again and again, until its dust has settled."""
    for _ in range(3):
        for key in (pygame.K_z, pygame.K_y):
            press(key, pygame.KMOD_CTRL)
            yield
        while app.top.viewport.stage.traces:
            yield


def painting(app):
    """A stroke of the brush every half second, and now and then an undo."""
    for stroke in range(FRAMES // 30):
        press(pygame.K_9 if stroke % 2 else pygame.K_3)
        point((500, 200 + 90 * stroke))
        yield
        post(pygame.MOUSEBUTTONDOWN, pos=(500, 200 + 90 * stroke), button=pygame.BUTTON_LEFT)
        for frame in range(20):
            point(at := (500 + 40 * frame, 200 + 90 * stroke + round(60 * sin(frame / 3))))
            yield
        post(pygame.MOUSEBUTTONUP, pos=at, button=pygame.BUTTON_LEFT)
        yield from range(5)
        if stroke % 4 == 3:
            press(pygame.K_z, pygame.KMOD_CTRL)
        yield from range(5)


def seeking(app):
    """Along a replay's timeline: a jump, a step back and a step on, and a round at a time."""
    for number in range(FRAMES // 48):
        app.top.seek(app.top.reel.end * (number * 3 % 5 + 1) // 6)
        yield from range(12)
        for key in (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_PAGEUP):
            press(key)
            yield from range(12)


def waiting(app):
    """Until the menu's pictures are painted."""
    while not app.top.scenario_cards.is_finished:
        yield


def browsing(app):
    """Over each control in turn."""
    for spot, _ in zip(cycle([spot for spot in app.canvas.spots if spot.action]), range(FRAMES // 6)):
        point(pixel(app, spot))
        yield from range(3)


def clicking(app, name):
    at = tuple(map(round, pixel(app, next(spot for spot in app.canvas.spots if spot.id == name))))
    point(at)
    yield
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        post(kind, pos=at, button=pygame.BUTTON_LEFT)
        yield


def in_a_dialog(app):
    press(pygame.K_ESCAPE)
    yield
    yield from browsing(app)
    press(pygame.K_ESCAPE)
    yield


def asking_for_odds(app):
    """Every frame is of a turn whose odds have not been worked out before."""
    for _ in range(20):
        press(pygame.K_w)
        for key in (pygame.K_a, pygame.K_e):
            press(key)
            yield


def opening_the_overlay(app):
    """Each time it is worked out afresh, with its danger."""
    for _ in range(5):
        for key in (pygame.K_z, pygame.K_y):
            press(key, pygame.KMOD_CTRL)
        press(pygame.K_v)
        yield from range(6)
        press(pygame.K_v)


def undoing(app):
    """Every frame takes a move back, or plays it again."""
    for key in [pygame.K_z] * 10 + [pygame.K_y] * 10:
        press(key, pygame.KMOD_CTRL)
        yield
