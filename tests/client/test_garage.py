from dataclasses import replace

import pygame
import pytest

from game import limits
from game.client.menu.screen import Menu
from game.client.rescue import recover
from game.client.ui.screen import Message
from game.files import folders
from game.files.content.catalogue import Build
from game.files.content.loading import load_catalogue
from game.rules.rolls.dice import Dice
from game.rules.space.grid import Size


@pytest.fixture
def garage(player):
    player.click("garage")
    return player


def click(player, *spots):
    for spot in spots:
        player.click(spot)


def fill(player, spot, text):
    """A click into a field selects all of it."""
    player.click(spot)
    player.key(pygame.K_BACKSPACE)
    player.type(text)


def bench(player):
    return player.app.screens[1].bench


def test_a_rig_is_built_saved_and_opened_again(garage):
    click(
        garage, "frame:hauler", "level:Level 9", "fit:heavy-cannon", "fit:armor-plating", "fit:armor-plating"
    )
    fill(garage, "name", "Ёж 鉄のラバ")
    garage.key(pygame.K_s, pygame.KMOD_LCTRL)
    build = Build("Ёж 鉄のラバ", "hauler", 9, ("heavy-cannon", "armor-plating", "armor-plating"))
    assert load_catalogue().designs == {"ёж-鉄のラバ": build}
    click(garage, "back", "garage", "saved:ёж-鉄のラバ")
    assert bench(garage).draft == build


@pytest.mark.parametrize(
    ("clicks", "reason"),
    [
        (["fit:heavy-cannon"], "needs level 9"),
        (["level:Level 5", "frame:ruiner", "fit:drift-rig"], "only the Skirmisher"),
        (["fit:spikes", "fit:spikes"], "only once"),
        (["fit:armor-plating"] * 4, "3 component slots"),
    ],
)
def test_a_part_that_does_not_fit_says_why(garage, clicks, reason):
    click(garage, *clicks[:-1])
    before = bench(garage).draft
    garage.click(clicks[-1])
    assert bench(garage).draft == before
    assert reason in bench(garage).notice


def test_pointing_at_a_part_says_why_before_any_click(garage):
    assert "needs level 5" in garage.spots["fit:overdrive-engine"].tip


def test_parts_come_off_by_hand_or_with_a_reason_when_the_frame_changes(garage):
    click(garage, "level:Level 5", "fit:drift-rig", "fit:spikes", "fit:ram-plate", "fit:armor-plating")
    click(garage, "remove:spikes", "slot:1", "frame:hauler")
    assert bench(garage).draft.components == ("armor-plating",)
    assert bench(garage).notice.startswith("Taken off: Drift Rig")


def test_leaving_asks_about_unsaved_work_on_either_bench(garage):
    fill(garage, "name", "Dart")
    click(garage, "tab:creature", "ac:more", "back", "answer:Cancel")
    garage.key(pygame.K_ESCAPE)
    click(garage, "answer:Discard", "answer:Save")
    assert isinstance(garage.screen, Menu)
    assert list(load_catalogue().designs) == ["dart"]


def test_closing_the_window_asks_about_unsaved_work(garage):
    garage.click("fit:spikes")
    garage.post(pygame.WINDOWCLOSE)
    garage.post(pygame.QUIT)
    garage.wait()
    assert garage.app.running and len(garage.app.screens) == 3
    garage.click("answer:Quit")
    assert not garage.app.running


def test_overwriting_and_deleting_ask_first(garage):
    fill(garage, "name", "Dart")
    click(garage, "save", "new", "fit:spikes")
    fill(garage, "name", "DART")
    click(garage, "save", "answer:Cancel")
    assert load_catalogue().designs["dart"].components == ()
    click(garage, "save", "answer:Replace", "delete", "answer:Cancel")
    assert load_catalogue().designs["dart"].components == ("spikes",)
    click(garage, "delete", "answer:Delete")
    assert not load_catalogue().designs


@pytest.mark.parametrize("name", [" ", "Hauler"])
def test_a_blank_or_taken_name_is_refused(garage, name):
    fill(garage, "name", name)
    garage.click("save")
    assert isinstance(garage.screen, Message)
    assert not load_catalogue().designs


def test_a_creature_is_made_on_the_form(garage):
    click(garage, "tab:creature", "size:Small", "ac:more", "dex:more", "dex:more", "saves:dex")
    click(garage, "proficiencies:machinist", "carries:tinkers-tools", "add-attack", "attack:1:bonus:more")
    for spot, text in {
        "name": "Pip",
        "hp": "31",
        "attack:1:name": "sling",
        "attack:1:damage": "2d6+1",
    }.items():
        fill(garage, spot, text)
    garage.key(pygame.K_TAB)
    garage.key(pygame.K_DELETE)
    garage.key(pygame.K_TAB)
    garage.type("30/120")
    click(garage, "attack:1:type", "type:thunder", "attack:0:remove", "save")
    stats = load_catalogue().creatures["pip"].stats
    assert (stats.size, stats.ac, stats.hp, stats.abilities.dexterity) == (Size.SMALL, 13, 31, 12)
    assert (stats.saves, stats.proficiencies, stats.carries) == ({"dex"}, {"machinist"}, {"tinkers-tools"})
    (sling,) = stats.attacks
    assert sling.damage_type == "thunder"
    assert (sling.name, sling.bonus, sling.damage, sling.reach, sling.range) == (
        "sling",
        5,
        Dice(2, 6, 1),
        0,
        (30, 120),
    )


def test_a_creature_is_given_resistances_and_immunities(garage):
    garage.click("tab:creature")
    fill(garage, "name", "Imp")
    click(garage, "defences", "resistances:cold", "immunities:fire", "condition_immunities:poisoned")
    click(garage, "vulnerabilities:acid", "vulnerabilities:acid", "done", "save")
    defences = load_catalogue().creatures["imp"].stats.defences
    assert (defences.resistances, defences.immunities) == ({"cold"}, {"fire"})
    assert (defences.vulnerabilities, defences.condition_immunities) == (set(), {"poisoned"})


def test_a_copy_of_a_ready_creature_keeps_all_its_numbers(garage):
    click(garage, "tab:creature", "saved:machinist")
    fill(garage, "name", "Ada")
    garage.click("save")
    creatures = load_catalogue().creatures
    assert creatures["ada"].stats == creatures["machinist"].stats


@pytest.mark.parametrize(
    ("spot", "text"), [("attack:0:damage", "lots"), ("attack:0:range", "90/30"), ("hp", "")]
)
def test_a_bad_number_is_not_saved(garage, spot, text):
    garage.click("tab:creature")
    fill(garage, "name", "Pip")
    fill(garage, spot, text)
    garage.click("save")
    assert spot.split(":")[-1] in garage.screen.text.lower()
    assert "pip" not in load_catalogue().creatures


def test_text_is_edited_at_the_caret(garage):
    fill(garage, "name", "Jckal 改")
    garage.key(pygame.K_HOME)
    garage.key(pygame.K_RIGHT)
    garage.type("a")
    garage.click("name")
    garage.key(pygame.K_BACKSPACE)
    garage.type("<b>" + "x" * limits.NAME_LENGTH)
    assert bench(garage).draft.name == "Jackal <b>".ljust(limits.NAME_LENGTH, "x")


def test_an_unexpected_error_keeps_both_drafts_beside_what_was_saved(garage):
    fill(garage, "name", "Dart")
    click(garage, "save", "fit:spikes", "tab:creature", "ac:more")
    fill(garage, "attack:0:damage", "2d")
    told = recover(garage.app, ValueError())
    kept = load_catalogue()
    assert {id: rig.components for id, rig in kept.designs.items()} == {
        "dart": (),
        "dart-(rescued-1)": ("spikes",),
    }
    assert kept.creatures["creature-(rescued-1)"].stats.ac == 13
    assert "Dart (rescued 1)" in told and "Creature (rescued 1)" in told


def test_a_users_provisional_effect_stars_the_number_that_it_changes(player):
    folders.content_folder().mkdir(parents=True)
    (folders.content_folder() / "own.toml").write_text(
        '[components.armor-plating]\nac = 3\nhp = 7\nprovisional = ["hp"]\n'
    )
    vars(player.app).pop("catalogue", None)
    click(player, "garage", "fit:armor-plating")
    frame = load_catalogue().frames["skirmisher"]
    assert {f"{frame.hp + 7}*", f"{frame.ac + 3}"} <= set(player.words.split())


@pytest.mark.parametrize("tab", ["rig", "creature"])
def test_a_part_that_leaves_your_files_while_it_is_on_the_bench_loses_no_draft(player, tab):
    mine = folders.content_folder() / "mine.toml"
    mine.parent.mkdir(parents=True, exist_ok=True)
    mine.write_text('format = 1\n[components.aerial]\nname = "Aerial"\nrarity = "common"\n')
    vars(player.app).pop("catalogue", None)
    click(player, "garage", "fit:spikes")
    rigs = bench(player)
    rigs.draft = replace(rigs.draft, name="Ox", components=("spikes", "aerial"))
    player.click(f"tab:{tab}")
    fill(player, "name", "Ox")
    mine.unlink()
    if tab == "creature":
        click(player, "save", "tab:rig")
    click(player, "save", "answer:OK")
    assert (rigs.draft.components, load_catalogue().designs) == (("spikes",), {})
    assert rigs.notice == "Taken off: Aerial. It is no longer among your files."
    player.click("save")
    assert load_catalogue().designs["ox"].components == ("spikes",)
