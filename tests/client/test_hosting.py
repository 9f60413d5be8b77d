"""Inviting players from the window, with guests on loopback."""

import multiprocessing

import pygame
import pytest
import segno
from scenes import scene

from game.files.seating import read_seating
from game.rules.commands import Drive, GmDice
from tests.web.guests import Guests

SOLO = (
    scene("Jackal", "Vex", "Mule", "Bram", Mule={"hidden": True, "at": [20, 16], "facing": "S"})
    + '[[sides]]\nname = "Blue"\n[[sides]]\nname = "Red"\nplayer = "computer"\n'
)


@pytest.fixture
def guests(player):
    def serve():
        player.window.serve_guests()

    guests = Guests(serve)
    yield guests
    guests.close()


@pytest.fixture
def table(player):
    player.play("dead-mans-bend")
    invite(player)
    return player


def invite(player):
    player.key(pygame.K_ESCAPE)
    player.click("pause:Invite players")
    start_serving(player)


def start_serving(player):
    player.click("network:127.0.0.1")
    player.click("port")
    for _ in range(5):
        player.key(pygame.K_BACKSPACE)
    player.type("0")
    assert player.app.hosting is None
    player.click("serve")
    player.window.serve_guests()


def shown_link(player):
    texts = [text for text, _ in player.app.canvas.texts]
    place = next(number for number, text in enumerate(texts) if text.startswith("http://"))
    return texts[place] + texts[place + 1]


def sees(player, guests, words):
    def is_shown():
        player.wait()
        return words in player.words

    guests.until(is_shown)


def press(player, label):
    player.click(next(id for id in player.spots if label in str(id).split(":")))


def join(player, guests, name, *characters):
    """With the invitation on show."""
    page = guests.open(shown_link(player))
    page.ask("claim", guest=name, characters=characters)
    sees(player, guests, f"{name} asks for")
    press(player, "admit")
    return page.take_seat()


def test_nothing_listens_until_a_network_is_picked_and_serving_is_started(player):
    player.play("dead-mans-bend")
    player.key(pygame.K_ESCAPE)
    player.click("pause:Invite players")
    player.key(pygame.K_RETURN)
    assert player.app.hosting is None and "Pick" in player.words
    player.click("network:127.0.0.1")
    player.click("public")
    player.type("example.org")
    player.click("serve")
    assert player.app.hosting is None and "must be like https://example.org/chase" in player.words


def test_the_code_on_the_player_window_is_the_invitation(table):
    table.click("show-code")
    table.wait()
    players = table.window.players
    players.window.size = 1280, 720
    table.settle()
    table.settle()
    surface, rows = players.canvas.surface, list(segno.make_qr(shown_link(table)).matrix_iter(border=0))
    paper = (
        pygame.mask.from_threshold(surface, "white", (1, 1, 1)).connected_component().get_bounding_rects()[0]
    )
    dark = pygame.mask.from_threshold(surface.subsurface(paper), "black", (1, 1, 1))
    first, *rest = dark.get_bounding_rects()
    code = first.unionall(rest)
    step = code.width // len(rows)
    assert step >= 3
    read = [
        [dark.get_at((code.x + x * step, code.y + y * step)) for x in range(len(rows))]
        for y in range(len(rows))
    ]
    assert read == [list(row) for row in rows]


def test_a_guest_who_is_admitted_in_set_up_is_there_when_the_battle_starts(player, guests):
    from game.files.library import locate
    from game.files.scenarios.scenario import read_scenario

    player.app.go.set_up(read_scenario(locate("dead-mans-bend"), player.app.catalogue))
    player.wait()
    player.click("invite")
    start_serving(player)
    teams = player.app.setting_up
    seat = join(player, guests, "Ana", "Vex")
    assert seat.lobby["state"] == "seated" and player.app.setting_up is teams
    player.click("done")
    assert "1 connected" in player.words
    player.click("start")
    assert seat.wait_for("state")["own"] == ["Vex"]


def test_a_guest_drives_and_the_game_master_has_the_last_word(table, guests):
    seat = join(table, guests, "Ana", "Vex")
    table.click("done")
    assert "Waiting for Ana" in table.words
    seat.drive(4)
    assert table.game.moves[-1].command == Drive(20)
    for answer, moves, notice in (
        ("Let it stand", 2, "lets the move stand"),
        ("Undo", 1, "move is taken back"),
    ):
        seat.send("undo")
        sees(table, guests, "Ana asks for an undo")
        table.click(f"guests:undo:{answer}")
        assert len(table.game.moves) == moves and notice in seat.settle().notices[-1]
    table.key(pygame.K_RETURN)
    assert seat.settle().state["mode"] == "waiting"


def test_an_undo_takes_back_the_move_that_was_asked_about_however_it_is_given(table, guests):
    seat = join(table, guests, "Ana", "Vex")
    table.click("done")
    seat.drive(1)
    seat.drive(2)
    seat.ask("undo")
    seat.drive(3)
    sees(table, guests, "Ana asked for an undo 1 move ago")
    table.click("guests:undo:Undo")
    assert [move.command for move in table.game.moves[1:]] == [Drive(5)]
    seat.settle().ask("undo")
    table.key(pygame.K_z, pygame.KMOD_CTRL)
    assert "move is taken back" in seat.settle().notices[-1] and not table.app.hosting.undo_requests
    seat.ask("undo")
    sees(table, guests, "Ana asks for an undo")
    table.click("guests:undo:Undo")
    assert seat.settle().notices[-1] == "There is no move to take back."


def test_one_who_drops_out_is_shown_and_the_computer_can_play_the_turn(table, guests):
    seat = join(table, guests, "Ana", "Vex")
    table.click("done")
    seat.leave()
    sees(table, guests, "Ana is not connected")
    table.click("guests:absent:Computer plays it")
    assert table.battle.match.is_the_computers_turn


def test_a_guests_roll_is_asked_on_their_page_unless_the_game_master_takes_it(table, guests):
    seat = join(table, guests, "Ana", "Vex")
    table.click("done")
    table.battle.console.act((GmDice("Runners", True), Drive(100)))
    table.key(pygame.K_e)
    table.key(pygame.K_e)
    assert seat.settle().state["mode"] == "roll"
    table.settle()
    assert table.screen is table.battle
    table.click("guests:asked:Answer for them")
    table.wait()
    assert table.screen is not table.battle
    seat.act("roll", shown=20)
    table.wait()
    assert table.screen is table.battle and not table.battle.match.wanted


def test_a_seat_is_added_sent_handed_over_and_revoked(table, guests):
    table.click("add-seat")
    table.type("Bo")
    table.click("plays:Brakka")
    table.click("keep")
    assert "Bo not connected" in table.words
    table.click("seat:0:Link")
    seat = guests.open(guests.once_served(shown_link(table)))
    table.key(pygame.K_ESCAPE)
    assert "Bo connected" in table.words and seat.state["own"] == ["Brakka"]
    table.click("seat:0:Computer")
    assert table.state.style_of(table.state.creatures["Brakka"])
    table.click("seat:0:Revoke")
    table.key(pygame.K_RETURN)
    seat.wait_for("revoked")
    assert not read_seating().guests


def test_a_ping_reaches_every_screen_from_either_end(table, guests):
    seat = join(table, guests, "Zoë", "Vex")
    table.click("done")
    players = table.show_players()
    table.settle()
    table.point((9.5, 9.5))
    table.key(pygame.K_j)
    assert seat.wait_for("ping") == {"type": "ping", "square": [9, 9], "by": "Game master"}
    seat.send("ping", square=[60, 2])
    seat.settle()
    # The player window sits out a frame in which the main one is busy.
    table.wait()
    table.wait()
    assert [ping.by for ping in table.battle.console.pinger.shown] == ["", "Zoë"]
    assert "Zoë" in [text for text, _ in players.canvas.texts]


def test_inviting_players_to_a_solo_battle_makes_the_window_the_game_masters(player, guests):
    player.play(SOLO)
    assert "Mule" not in player.battle.viewport.scene.tokens
    invite(player)
    seat = join(player, guests, "Ana", "Vex")
    player.click("done")
    player.settle()
    assert "Mule" in player.battle.viewport.scene.tokens and "Mule" not in "".join(seat.texts)


def test_stopping_frees_the_port_and_starting_again_keeps_the_links(table, guests):
    seat = join(table, guests, "Ana", "Vex")
    table.click("stop")
    seat.wait_to_be_closed()
    assert table.app.hosting is None
    table.key(pygame.K_ESCAPE)
    table.click("pause:Invite players")
    table.click("serve")
    assert guests.open(seat.link).state["own"] == ["Vex"]


def test_a_server_that_dies_is_reported_and_the_battle_goes_on(player, guests):
    player.play("dead-mans-bend")
    before = multiprocessing.active_children()
    invite(player)
    # The computer's process may start meanwhile, but is no daemon.
    [server] = [each for each in multiprocessing.active_children() if each.daemon and each not in before]
    server.kill()
    sees(player, guests, "Players are cut off")
    assert player.app.hosting is None and player.battle


def test_the_camera_keeps_the_action_clear_of_the_players_panel(table):
    layout = table.battle.console.lay_out()
    assert layout.board.right <= layout.column.left
