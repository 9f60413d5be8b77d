"""Secrets, by difference: a player's seat is sent the same bytes with them as without them."""

import json
import os
import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from game.bot import react
from game.cli.reports import run_report
from game.files.content.powers import find_hazard
from game.files.library import open_game
from game.match.match import Match
from game.match.seats import GAME_MASTER, Seat
from game.match.solo import opening_seat
from game.rules import commands, options, referee
from game.rules.commands import Attack, Drive, End, GmCondition, GmDamage, GmDice, GmHide, Steer, Walk
from game.rules.game import Game
from game.rules.powers.vocabulary import Patch, Provocation, ReactionCall
from game.rules.refusal import Refusal
from game.rules.road.knowledge import known_to, unknown_to
from game.rules.road.witness import witnessed
from game.rules.rolls.dice import Cup, Dice, Reaction
from game.rules.space.grid import Box, Facing
from game.rules.state import Trigger
from game.rules.turns.sides import Goal, Side
from game.rules.units.crew import muster
from game.rules.units.players import Player
from game.rules.units.stats import Condition
from game.view.cues import Motion
from game.view.plain import as_json
from game.view.view import View
from game.words.chronicle import chronicle
from game.words.log import whole_log
from tests.match.guest import choices
from tests.rules.random_games import HEIGHT, WEIGHTS, WIDTH, random_table, rulings
from tests.rules.table import BOW, CATALOGUE, Table, bram, caster, jackal, mule, thug, vex

GAMES = int(os.environ.get("RANDOM_GAMES", 6))
OIL = find_hazard("oil", CATALOGUE.powers)
BLUE = Seat(frozenset(["Vex"]), frozenset(["Blue"]))
STEALTHY = Drive | Steer | Walk | commands.Dodge | commands.Dash | End
ANNEX = 14


def sent(view):
    """All that a seat can be given at one moment."""
    prompt, game = view.prompt, view.game
    offered = list(filter(None, choices(prompt, Random(0))))
    outlook = prompt.dangers and prompt.dangers.outlook((End(),))
    whole = [
        *(view.revision, view.take_cues(), view.scene, view.goals(), view.account(), view.can_undo),
        *(view.recap(view.scene.moves), list(view.log()), view.ruler((0, 0), (WIDTH + ANNEX - 1, 8))),
        *(
            prompt.offers,
            offered,
            outlook,
            prompt.turn((), None),
            prompt.is_open and prompt.preview((End(),)),
        ),
        run_report(game.state, game.moves, view.seat.knows),
    ]
    return [json.dumps(as_json(each)) for each in whole]


def any_move(chance, moves):
    kinds = list(dict.fromkeys(map(type, moves)))
    (kind,) = chance.choices(kinds, [WEIGHTS.get(kind, 1) for kind in kinds])
    return chance.choice([move for move in moves if type(move) is kind])


def choose(match, command):
    match.choose(GAME_MASTER, (command,))
    while match.wanted:
        if isinstance(match.wanted.question, ReactionCall):
            match.react(GAME_MASTER, None)
        else:
            match.answer(GAME_MASTER, None)


def twins(seed):
    """A random start, and the same with an ambush, a trap and a trigger."""
    chance, plain = Random(seed), random_table(seed).game.start
    plain.board = replace(plain.board, rows=tuple(row + "." * ANNEX for row in plain.board.rows))
    secret, x = plain.copy(), WIDTH + ANNEX - 4
    secret.machines["Mule"] = mule(at=(x, 2), facing="S", side="Red", hidden=True)
    for each in (bram(side="Red"), replace(thug(at=(x, HEIGHT - 2), side="Red"), hidden=True)):
        secret.creatures[each.name] = replace(each, initiative=chance.choice([None, 30, -5]))
    secret.board = secret.board.with_patches([Patch(1, OIL, (Box(x - 4, 0, 2, 2),), hidden=True)])
    secret.triggers = (Trigger("Trap", (commands.GmHazard(OIL, (Box(x, 9, 1, 1),), hidden=True),), round=2),)
    return plain, muster(secret)


@pytest.mark.parametrize("seed", range(GAMES))
def test_games_that_differ_only_in_secrets_look_the_same_until_one_is_found(seed, monkeypatch):
    chance, step = Random(seed), 0
    # All rolls share one stream, so the dice are fixed by the step.
    monkeypatch.setattr(
        Cup, "throw", lambda _, count, sides: (Random(seed + step).randint(1, sides),) * count
    )
    plain, secret = (Match(Game(start, seed)) for start in twins(seed))
    crew = frozenset(name for name, each in plain.state.creatures.items() if each.side == "Blue")
    views = [View(match, Seat(crew, frozenset(["Blue"]))) for match in (plain, secret)]
    for match in (plain, secret):
        match.skips_idle = False

    def play_the_ambush():
        while views[1].is_hidden_turn:
            moves = [each for each in options.legal_moves(secret.state) if isinstance(each, STEALTHY)]
            choose(secret, any_move(chance, moves) if chance.random() < 0.5 else End())

    play_the_ambush()
    for view in views:
        view.take_cues()
        view.revision = 0
    while step < 40 and not (plain.state.result or secret.state.result):
        known = known_to(secret.state, ["Blue"])
        if len(unknown_to(secret.state, ["Blue"])) < 3 or [each.areas for each in known.board.patches] != [
            each.areas for each in plain.state.board.patches
        ]:
            break
        for one, other in zip(*map(sent, views), strict=True):
            assert one.split(", ") == other.split(", "), step
        step += 1
        if chance.random() < 0.1:
            choose(
                secret, chance.choice([commands.GmHitPoints("Mule", 50), commands.GmInitiative("Thug", 9)])
            )
        move = any_move(chance, options.legal_moves(plain.state))
        if getattr(move, "degrees", None) is None and chance.random() < 0.1:
            move = GmDamage(chance.choice(list(plain.state.machines)), Dice(2, 6))
        if referee.refusal(secret.state, move):
            assert secret.state.actor.side == "Red", "only its own side knows that it is in the way"
            break
        choose(plain, move)
        choose(secret, move)
        play_the_ambush()
    assert step > 0


@pytest.mark.parametrize("seed", range(GAMES))
def test_nothing_that_is_hidden_is_named_whatever_happens(seed):
    chance, start = Random(seed), random_table(seed).game.start
    for units in (start.machines, start.creatures):
        units |= {name: replace(each, hidden=chance.random() < 0.4) for name, each in units.items()}
    match = Match(Game(start, seed))
    view, ever = View(match, Seat(sides=frozenset(["Blue"]))), set()
    match.listeners.append(lambda _: ever.update(view.game.state.machines, view.game.state.creatures))
    shown = None
    for _ in range(70):
        for state in match.game.states[-3:]:
            known = known_to(state, ["Blue"])
            ever |= {*known.machines, *known.creatures}
        cues = view.take_cues()
        shown = cues[-1].after if cues else shown
        assert as_json(shown) == as_json(view.scene)
        assert set(view.scene.tokens) <= ever
        text = json.dumps(as_json([cues, list(view.log())[:9], view.recap(view.scene.moves), view.account()]))
        assert not set(re.findall(r"\b[MC]\d(?:r\d)?\b", text)) - ever - taken_back(match.game)
        if match.state.result:
            break
        state, luck = match.state, chance.random()
        with suppress(Refusal):
            if luck < 0.05:
                match.undo(GAME_MASTER)
            elif luck < 0.15:
                choose(match, GmHide(chance.choice(state.units).name, chance.random() < 0.7))
            elif luck < 0.2:
                choose(
                    match, GmCondition(chance.choice(state.order), Condition.INVISIBLE, chance.random() < 0.7)
                )
            elif luck < 0.35:
                ruling = chance.choice(rulings(chance, match.game))
                choose(match, GmDice("Blue", True) if isinstance(ruling, commands.GmPlayer) else ruling)
            else:
                choose(match, any_move(chance, options.legal_moves(state)))
    afresh = witnessed(match.game, ["Blue"])
    assert list(map(str, whole_log(afresh))) == list(map(str, whole_log(view.game)))
    assert "seed" not in chronicle(afresh, range(1, 9), view.seat.knows)


def taken_back(game):
    """Those that were revealed for a part of one move."""
    return {each.unit for move in game.moves for each in move.events if type(each).__name__ == "Concealed"}


def ambush(*more, at=(30, 10), facing="W"):
    units = jackal(side="Blue"), vex(side="Blue"), mule(at=at, facing=facing, side="Red", hidden=True)
    match = Match(Table(*units, bram(side="Red"), *more, sides=[Side("Blue"), Side("Red")]).game)
    match.skips_idle = False
    return match


def told(view):
    return "\n".join(str(entry) for _, entry in reversed(list(view.log())))


def test_the_game_master_sees_a_hidden_rig_move_and_the_players_do_not():
    match = ambush()
    master, player = View(match, GAME_MASTER), View(match, BLUE)
    before = player.revision, player.scene
    for command in (End(), Drive(20)):
        choose(match, command)
    assert master.scene.tokens["Mule"].is_hidden and master.scene.actor.is_hidden
    assert Motion.DRIVE in [cue.motion for cue in master.take_cues()]
    assert (player.revision, player.scene) == before
    assert not player.prompt.is_open


def test_a_lane_runs_through_a_hidden_rig_even_at_the_game_masters_seat():
    lanes = [as_json(View(ambush(at=at), GAME_MASTER).prompt.lane()) for at in ((12, 10), (30, 20))]
    assert lanes[0] == lanes[1]


def test_the_game_master_can_weigh_a_ruling_on_a_hidden_unit():
    assert not View(ambush(), GAME_MASTER).prompt.preview((GmDamage("Mule", Dice(4, 6)),)).card.refusal


def test_an_ambusher_is_shown_from_the_move_that_gives_it_away():
    match = ambush(at=(16, 10))
    player = View(match, BLUE)
    for command in (End(), Drive(10), commands.Ram(55)):
        choose(match, command)
    assert player.scene.actor.name == "Bram"
    assert re.search(r"Mule is revealed.*runs down Jackal", told(player), re.DOTALL)
    assert "Drives 10 ft" not in told(player)


def test_solo_play_has_the_computers_reasons_for_the_moves_that_it_sees():
    match = ambush(thug(at=(20, 3), side="Red", attacks=[BOW]))
    choose(match, commands.GmPlayer("Red", Player.COMPUTER))
    view = View(match, opening_seat(match.game))
    choose(match, End())
    while match.play_for_the_computer():
        pass
    assert "Thug attacks" in told(view) and "“" in told(view)
    assert match.state.machines["Mule"].hidden == ("Mule" not in told(view))


def test_a_players_log_has_no_enemy_number():
    def log(hp, ac):
        units = thug("Vex", (2, 2), side="Blue", attacks=[BOW]), thug(side="Red", hp=hp, ac=ac, attacks=[BOW])
        game = Table(*units).game
        for command in (Attack("Thug"), End(), Attack("Vex"), commands.GmHitPoints("Thug", hp - 20)):
            game.play(command)
        return told(View(Match(game), BLUE))

    assert log(90, 1) == log(70, 2)
    assert "Thug is hurt" in log(90, 1)


def test_an_invisible_enemy_is_named_but_not_placed():
    def seen(to):
        units = thug(side="Red", conditions=["invisible"]), thug("Vex", (2, 2), side="Blue", attacks=[BOW])
        match = Match(Table(*units).game)
        view = View(match, BLUE)
        for command in (Walk(to), End()):
            choose(match, command)
        assert [token.name for token in view.scene.standing] == ["Vex"]
        assert "Thug" in view.prompt.targets("attack:bow").choices
        choose(match, Attack("Thug"))
        assert "the target is invisible" in told(view)
        return as_json(
            [view.take_cues(), view.recap(view.scene.moves), told(view), view.ruler((2, 2), (30, 18))]
        )

    assert seen((15, 14)) == seen((13, 9))


def test_a_unit_that_a_trigger_adds_and_hides_is_never_shown():
    wolf = commands.GmAdd("Wolf", "thug", thug().stats, "Red", (40, 20), initiative=1)
    start = ambush().game.start.copy()
    start.triggers = (Trigger("Pack", (wolf, GmHide("Wolf")), round=2),)
    match = Match(Game(start, 1))
    view = View(match, BLUE)
    while match.state.round < 2:
        choose(match, End())
    assert match.state.creatures["Wolf"].hidden
    assert not re.search("Wolf|Pack", json.dumps(as_json([view.take_cues(), told(view)])))


def test_a_seat_follows_an_endless_road_and_its_surprises():
    game = open_game("hangmans-span", 2)
    game.play(commands.GmEndless(Facing.E, 5, (OIL,)))
    for side in ("Runners", "Raiders"):
        game.play(commands.GmPlayer(side, Player.COMPUTER))
    game.play(commands.GmGoal("Runners", Goal(lead=5000)))
    for name in ("The bridge falls", "Reinforcements"):
        game.play(commands.GmTrigger(name, commands.TriggerOrder.CANCEL))
    for name in ("Grist", "Nettle", "Mab", "Sump"):
        game.play(GmCondition(name, Condition.PARALYZED))
    match = Match(game)
    view = View(match, Seat(sides=frozenset(["Runners"])))
    while match.state.endless.legs < 2 and match.play_for_the_computer():
        assert not any(patch.is_hidden for cue in view.take_cues() for patch in cue.after.patches)
    assert "leg 2" in told(view)
    assert view.scene.tokens["Magpie"].box == match.state.machines["Magpie"].box


def test_the_computer_reacts_to_nobody_that_it_does_not_know_of():
    def answer(hidden):
        wizard = thug("Wizard", (2, 2), side="Blue", **caster("counterspell", level=5))
        state = Table(wizard, replace(thug(side="Red"), hidden=hidden)).state
        call = ReactionCall("Wizard", Provocation.SPELL, "Thug", (Reaction("counterspell", 3),), amount=3)
        return react(state, call)

    assert answer(False) and not answer(True)


@pytest.mark.parametrize("spell", ["grease", "web"])
def test_a_hazard_does_not_tell_its_casters_spell_save_dc(spell):
    def shown(dc):
        mage = thug("Mage", (2, 10), side="Red", **caster(spell, spell_dc=dc))
        table = Table(mage, thug("Vex", (14, 10), side="Blue")).play(f"use {spell} at 10,10; end")
        before = View(Match(table.game), BLUE)
        ahead = [before.scene, before.prompt.preview((Walk((10, 10)),)).card]
        after = View(Match(table.play("walk 10,10 | save=1").game), BLUE)
        assert after.scene.tokens["Vex"].conditions
        return json.dumps(as_json([ahead, after.cues_since(1), after.sheet("Vex"), told(after)]))

    assert shown(14) == shown(17)
