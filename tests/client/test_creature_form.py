"""Powers, Multiattack and the other further keys of the garage's creature form."""

from dataclasses import replace

import pygame
import pytest

from game import limits
from game.client.garage.creature_bench import CreatureDraft
from game.client.garage.key_layouts import POWER
from game.files import folders
from game.files.content import garage
from game.files.content.loading import load_catalogue
from game.files.content.powers import EffectEntry, HazardEntry, PowerEntry, find_power, read_power, stock_book
from game.files.content.statblocks import StatsEntry
from game.rules.units.stat_block import StatBlock
from tests.client.scenes import scene


@pytest.fixture
def form(player):
    click(player, "garage", "tab:creature")
    return player


def click(player, *spots):
    for spot in spots:
        player.click(spot)


def fill(player, **texts):
    for key, text in texts.items():
        type_in(player, "key:" + key.replace("__", "."), text)


def type_in(player, spot, text):
    player.click(spot)
    player.key(pygame.K_a, pygame.KMOD_CTRL)
    player.key(pygame.K_BACKSPACE)
    player.type(text)


def bench(player):
    return player.app.screens[1].bench


def start_from(player, stats):
    bench(player).take_up(CreatureDraft.of("Ada", stats))
    player.app.redraw()
    player.wait()


def ready(id):
    return load_catalogue().creatures[id].stats


def saved(player):
    type_in(player, "name", "Ada")
    player.click("save")
    return ready("ada")


def read_through(player, view):
    """All the words that come wholly into a view as it is scrolled."""
    words, scrolls = set(), player.app.canvas.memory.scrolls
    room, last = player.spots[view].rect, None
    player.point(view)
    while last != (last := scrolls.get(view, 0)):
        words |= {text.strip() for text, rect in player.app.canvas.texts if room.contains(rect)}
        player.wheel(-3)
    return words


def test_the_further_numbers_are_set_on_the_tabs(form):
    click(form, "defences", "nonmagical_resistances:slashing", "nonmagical_immunities:piercing", "done")
    click(form, "show:More", "creature_type", "creature_type:fiend", "death_saves", "save_bonus:more")
    click(form, "add-skill", "skill:stealth", "skill:athletics", "done", "skill:stealth:more")
    for spot, text in {"fly": "60", "swim": "20"}.items():
        type_in(form, spot, text)
    form.click("show:Casting")
    for spot, text in {"spell_dc": "15", "slots:1": "4", "slots:3": "3", "pact:3": "9"}.items():
        type_in(form, spot, text)
    click(form, "slots:3:less", "slots:5:more", "slots:5:less", "spell_attack:more", "spell_attack:unset")
    stats = saved(form)
    assert (stats.creature_type, stats.death_saves, stats.save_bonus) == ("fiend", True, 1)
    assert (stats.fly, stats.swim, stats.skills) == (60, 20, (("athletics", 2), ("stealth", 3)))
    assert (stats.slots, stats.pact_slots) == ((4, 0, 2), (0, 0, 2))
    assert (stats.spell_dc, stats.spell_attack, stats.casting_attack) == (15, None, 7)
    defences = stats.defences
    assert (defences.nonmagical_resistances, defences.nonmagical_immunities) == ({"slashing"}, {"piercing"})


@pytest.mark.parametrize("id", ["fighter-5", "rogue-5", "cleric-5", "wizard-5", "ash-drake"])
def test_a_copy_loses_nothing_by_way_of_every_tab(form, id):
    start_from(form, ready(id))
    click(
        form,
        "attack:0:traits",
        "keep",
        "show:Powers",
        "level:more",
        "level:less",
        "show:Casting",
        "show:More",
    )
    assert saved(form) == ready(id)


def test_every_row_of_the_power_form_is_a_key_that_a_file_takes():
    effect = {f"effect.{key}" for key in EffectEntry.file_keys()}
    hazard = {f"hazard.{key}" for key in (*HazardEntry.file_keys(), *effect)}
    assert {key.path for key in POWER.keys} <= effect | hazard | set(PowerEntry.file_keys())


def test_editing_one_key_of_any_bundled_power_keeps_the_others(form):
    form.click("show:Powers")
    for id in stock_book():
        power = find_power(id, 5, stock_book())
        bench(form).draft = CreatureDraft.of("Ada", StatBlock(10, 10, level=5, powers=(power,)))
        form.app.redraw()
        form.wait()
        form.click(f"power:{id}:edit")
        fill(form, text="Mine")
        form.key(pygame.K_RETURN)
        assert bench(form).draft.stats.powers == (replace(power, text="Mine"),)


def test_powers_are_picked_from_the_book_and_grow_with_the_level(player):
    folders.content_folder().mkdir(parents=True)
    (folders.content_folder() / "own.toml").write_text("[powers.tar-shot]\nrange = 60\npush = 10\n")
    vars(player.app).pop("catalogue", None)
    click(player, "garage", "tab:creature", "show:Powers")
    for wanted, summary in {
        "fire bolt": "1d10 fire",
        "tar": "pushed 10 ft",
        "cinder": "30-ft cone",
        "bless": "+1d4",
    }.items():
        player.click("add-power")
        player.type(wanted)
        assert summary in player.words
        player.key(pygame.K_RETURN)
    assert "no slot" in player.words
    player.click("power:bless:remove")
    type_in(player, "level", "11")
    bolt, tar, breath = saved(player).powers
    assert (str(bolt.payload.damage[0].dice), tar.id) == ("3d10", "tar-shot")
    assert breath == ready("ash-drake").powers[0]


def test_a_power_is_written_on_the_form(form):
    click(form, "show:Powers", "write-power")
    form.type("Tar Shot")
    click(form, "cost", "cost:bonus", "shape", "shape:sphere", "save", "save:dex", "halves")
    fill(form, uses="2", range="60 ft", area="10", damage="2d6 + 1d4", effect__rounds="3")
    click(form, "rest", "rest:short", "type", "type:fire", "effect.save_ends")
    click(form, "effect.conditions", "effect.conditions:restrained", "done", "effect.modifiers:add")
    fill(form, die="-d4")
    form.click("keep")
    assert "2 a short rest · 10-ft sphere within 60 ft · 2d6+1d4 fire, restrained" in form.words
    form.click("keep")
    modifier = {"rolls": "attack", "die": "-d4"}
    effect = {"conditions": "restrained", "modifiers": modifier, "rounds": 3, "save_ends": True}
    keys = {"name": "Tar Shot", "cost": "bonus", "uses": 2, "rest": "short", "range": 60, "area": 10}
    keys |= {"save": "dex", "halves": True, "damage": "2d6+1d4", "type": "fire", "effect": effect}
    assert saved(form).powers == (read_power(keys, 1),)


@pytest.mark.parametrize(
    ("texts", "said"),
    [
        ({"damage": "2d6"}, "Damage type: its damage needs one"),
        ({"heal": "lots"}, "Heals: must be dice"),
        ({"effect__rounds": "-1"}, "Lasts, rounds: must be from 0"),
        ({"uses": "2", "recharge": "5"}, "Uses: give either"),
        ({"name": " "}, "Name: must not be empty"),
        ({"name": "cinder breath"}, 'it already has "Cinder Breath"'),
    ],
)
def test_a_power_that_makes_no_sense_says_why_and_is_not_kept(form, texts, said):
    start_from(form, ready("ash-drake"))
    click(form, "show:Powers", "write-power")
    fill(form, **{"name": "Zap"} | texts)
    form.key(pygame.K_RETURN)
    assert said in form.words and form.spots["keep"].action is None


def test_typing_ends_with_its_dialog_though_the_form_beneath_has_a_like_field(form):
    click(form, "show:Powers", "write-power")
    fill(form, name="Zap", range="30")
    click(form, "attack", "attack:ranged", "effect.modifiers:add")
    fill(form, bonus="2")
    form.key(pygame.K_RETURN)
    form.type("7")
    assert "bonus" not in form.screen.keys


def test_escape_asks_before_it_drops_a_half_written_power(form):
    click(form, "show:Powers", "write-power")
    form.type("Zap")
    form.key(pygame.K_ESCAPE)
    form.click("answer:Go back")
    form.key(pygame.K_ESCAPE)
    form.click("answer:Discard")
    assert "write-power" in form.spots and not bench(form).draft.stats.powers


def test_an_attack_takes_mixed_dice_and_traits(form):
    type_in(form, "attack:0:damage", "1d8+2d6+3")
    click(form, "attack:0:traits", "magical", "finesse", "on_hit:add", "save", "save:con")
    assert '"dc" is missing' in form.words
    fill(form, dc="13")
    click(form, "effect.conditions", "effect.conditions:poisoned", "done", "keep", "keep")
    type_in(form, "attack:0:name", "sting")
    hit = {"save": "con", "dc": 13, "effect": {"conditions": "poisoned"}}
    attack = {"name": "sting", "damage": "1d8+2d6+3", "type": "piercing", "bonus": 4, "on_hit": hit}
    attack |= {"magical": True, "finesse": False}
    assert saved(form).attacks == StatsEntry.read({"ac": 1, "hp": 1, "attacks": attack}).stat_block().attacks


def test_multiattack_is_mixed_on_a_form_and_follows_renaming(form):
    start_from(form, ready("ash-drake"))
    click(form, "multiattack", "mix:0:add", "with:talons", "mix:0:0", "with:Cinder Breath", "done")
    click(form, "mix:1:add", "with:bite", "done")
    type_in(form, "attack:0:name", "talons and teeth")
    click(form, "show:Powers", "power:cinder-breath:edit")
    fill(form, name="Ash")
    form.click("keep")
    teeth, talons = "talons and teeth", ("talons",)
    assert saved(form).multiattack == (((teeth, "Ash"), talons, talons), ((teeth,),))
    click(form, "show:Attacks", "attack:0:remove", "save")
    assert ready("ada").multiattack == ((("Ash",), talons, talons),)


def test_work_on_the_bench_is_safe_from_a_creature_that_is_taken_up(form):
    form.click("ac:more")
    start_from(form, ready("rogue-5"))
    form.click("answer:Cancel")
    assert bench(form).draft.stats.ac == 13


@pytest.mark.parametrize("screen", ["garage", "editor", "set-up"])
def test_the_longest_note_of_what_is_left_out_can_be_read_whole(player, tmp_path, screen):
    note = "Legend: " + " ".join(f"word{number:03}" for number in range(499))
    assert len(note) == limits.TEXT_LENGTH - 1
    path = tmp_path / "long.toml"
    path.write_text(scene("Thug", "Archer", Thug={"left_out": [note]}))
    if screen == "garage":
        garage.save_creature("Ada", StatBlock(10, 10, left_out=(note,)))
        vars(player.app).pop("catalogue", None)
        click(player, "garage", "tab:creature", "saved:ada")
    else:
        click(player, *(["editor"] if screen == "editor" else []))
        player.post(pygame.DROPFILE, file=str(path))
        player.wait()
        if "answer:OK" in player.spots:
            player.click("answer:OK")
        player.click("unit:Thug" if screen == "editor" else "left-out")
    view = {"garage": "attacks", "editor": "tab", "set-up": "remarks"}[screen]
    assert set(note.split()) <= read_through(player, view)
