"""Dice, crashes and sound in the window."""

import multiprocessing
from concurrent.futures import wait
from itertools import pairwise

import numpy as np
import pygame
import pytest
from scenes import ahead, played, scene, shows

from game.client.sound import mixing
from game.client.sound.speaker import Speaker
from game.client.sound.synthesis import RATE, wave_of
from game.files.settings import Preferences, Speed
from game.rules.commands import Drive, End, Ram
from game.view.cues import Motion, Sound

CAST = "Mule", "Bram", "Jackal", "Vex"


@pytest.fixture
def crash(player):
    """Mule is about to ram Jackal over."""
    player.play(scene(*CAST, Mule={"at": [2, 10]}, Jackal={"at": [20, 10]}), seed=3)
    player.settle()
    return player


def frames(player, command):
    """Make a move, and yield at each frame until all is still."""
    player.battle.console.act((command,))
    while player.stage.is_busy:
        player.wait(0.05)
        yield


def test_a_crash_shows_its_die_its_damage_and_its_card_clear_of_the_rigs(crash):
    read = ""
    for _ in frames(crash, Ram(80)):
        read += crash.words
        tableau = crash.battle.tableau
        assert all(rect.collidelist([*tableau.tokens.rects.values()]) < 0 for rect in tableau.popups.rects)
    for words in ("JACKAL’S DEX SAVE", "so overturned", "HP left", "Ram from 80 ft", "Overturned"):
        assert words in read
    assert shows(crash.battle, crash.state)
    crash.click("crash-card")
    assert "crash-card" not in crash.spots


def test_the_next_move_does_not_wait_for_a_crash(crash):
    crash.battle.console.act((Ram(80),))
    crash.wait(0.5)
    assert crash.stage.cue
    crash.key(pygame.K_RETURN)
    assert played(crash)[:2] == [Ram(80), End()]
    assert crash.stage.shown.tokens["Jackal"].look == "overturned"


def test_an_undo_clears_a_crash_away(crash):
    crash.battle.console.act((Ram(80),))
    crash.wait(1)
    assert crash.stage.card
    crash.key(pygame.K_z, pygame.KMOD_CTRL)
    assert not (crash.stage.card or crash.stage.throws or crash.stage.traces or crash.stage.lean.share)


@pytest.mark.parametrize("switch", [None, "shake", "flashes"])
def test_shake_and_flashes_can_each_be_turned_off(crash, switch):
    crash.app.go.show_settings()
    crash.wait()
    for spot in filter(None, (switch, "done")):
        crash.click(spot)
    stage, camera = crash.stage, crash.camera
    seen = [
        (bool(stage.shake), camera.cell > camera.zoomed_to, any(each.flashes for each in stage.traces))
        for _ in frames(crash, Ram(80))
    ]
    assert [*map(any, zip(*seen, strict=True))] == [switch != "shake", switch != "shake", switch != "flashes"]
    assert camera.cell == camera.zoomed_to


def test_there_are_at_most_three_flashes_a_second_at_any_speed(crash):
    crash.battle.console.act((Ram(80),))
    stage = crash.stage
    while stage.cue.motion is not Motion.RAM:
        stage.update(0.01, Speed.NORMAL)
    stage.play([stage.cue] * 25)
    flashes = {}
    for tick in range(100):
        stage.update(0.01, Speed.FASTEST)
        for trace in stage.traces:
            if trace.flashes:
                flashes.setdefault(id(trace), (tick, trace))
    gaps = [later - first for (first, _), (later, _) in pairwise(flashes.values())]
    assert gaps
    assert min(gaps) > 100 / 3


def test_a_crash_is_heard_in_order_and_only_from_the_main_window(crash):
    heard = []
    crash.stage.sound = heard.append
    players = crash.show_players()
    list(frames(crash, Ram(80)))
    assert heard[:4] == [Sound.CRUISING, Sound.FAST, Sound.RAM, Sound.DICE]
    assert Sound.TUMBLE in heard
    assert players.broadcast.viewport.stage.sound is None


def test_with_no_animation_only_the_most_telling_sound_is_heard(crash):
    heard = []
    crash.stage.sound, crash.app.preferences.speed = heard.append, Speed.NONE
    crash.wait()
    crash.battle.console.act((Ram(80),))
    crash.wait()
    assert heard == [Sound.TUMBLE]
    assert "so overturned" in crash.words


class Recorder:
    """In place of the sound process."""

    def __init__(self):
        self.played = []

    def submit(self, work, *arguments):
        if work is mixing.play:
            self.played.append(arguments[:2])
        return self

    def done(self):
        return False

    def shutdown(self, **_):
        pass


def test_volume_and_mute_reach_the_speaker(player, monkeypatch):
    process = Recorder()
    monkeypatch.setattr("game.processes.Background", lambda: process)
    player.app.speaker.tend()
    player.play(scene("Jackal", "Vex"))
    player.app.go.show_settings()
    player.wait()
    for spot in ("volume:less", "volume:less", "volume:less", "done"):
        player.click(spot)
    player.settle()
    player.click(ahead(player, 20))
    player.settle()
    assert process.played[-1] == (Sound.CRUISING, 0.25)
    process.played.clear()
    player.key(pygame.K_F9)
    assert "Sound off" in player.words
    player.click(ahead(player, 20))
    player.settle()
    assert (played(player), process.played) == ([Drive(20)] * 2, [])


@pytest.mark.parametrize(("driver", "is_on"), [("dummy", True), ("no-such-driver", False)])
def test_the_sound_process_is_quiet_about_a_missing_device_and_ends(driver, is_on, monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    speaker, others = Speaker(Preferences()), set(multiprocessing.active_children())
    speaker.tend()
    (process,) = set(multiprocessing.active_children()) - others
    speaker.play(Sound.RAM)
    wait([speaker._opening])
    speaker.tend()
    speaker.play(Sound.RAM)
    assert (speaker.is_on, speaker.has_no_device) == (is_on, not is_on)
    speaker.close()
    assert multiprocessing.connection.wait([process.sentinel], 30)
    assert capfd.readouterr().err == ""


def test_a_muted_game_starts_no_sound_process():
    speaker = Speaker(Preferences(mute=True))
    speaker.tend()
    assert not speaker.is_on


@pytest.mark.parametrize("sound", Sound)
def test_a_sound_is_audible_and_neither_clicks_nor_clips(sound):
    wave = wave_of(sound)
    assert 0.05 < np.abs(wave).max() <= 0.5
    assert np.abs(wave[[0, -1]]).max() < 1e-4
    assert len(wave) < 2 * RATE


def test_the_engines_note_rises_with_the_band():
    def note(sound):
        wave = wave_of(sound)
        return np.abs(np.fft.rfft(wave)).argmax() * RATE / len(wave)

    assert 1.6 * note(Sound.CRUISING) < 1.3 * note(Sound.FAST) < note(Sound.FULL_TILT)
