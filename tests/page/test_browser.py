"""The page in Chromium, played by touch, mouse and keys."""

import re
from importlib.util import find_spec

import pytest

from game.match.match import Match
from game.rules.turns.sides import Side
from tests.page.browsing import AXE, CHROMIUM, LAPTOP, QUIET, SIDEWAYS, SMALL, Host, Phone
from tests.rules.table import BOW, Table, caster, jackal, mule, rider, thug, vex

if not (find_spec("playwright") and CHROMIUM and AXE.exists()):
    pytest.skip(
        "the browser's tests need Chromium, `pip install -e '.[browser]'` and `npm install`",
        allow_module_level=True,
    )

from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)
MARKUP = "<img src=x onerror=alert(1)>"


def chase(foe="Foe"):
    """Vex drives, Wyn rides behind, and the foe waits down the road. They act in that order."""
    return Table(
        jackal(at=(12, 14), side="Blue"),
        vex(side="Blue"),
        rider("Wyn", "Jackal", side="Blue", dex=14, ac=1, **caster("fireball", "shield", level=5)),
        thug(foe, (33, 14), side="Red", attacks=[BOW], **caster("fireball", level=5)),
        sides=[Side("Blue"), Side("Red")],
    ).game


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("user")
        patch.setattr("game.files.folders.user_data_path", lambda *_, **__: folder)
        host = Host()
        yield host
        host.close()


@pytest.fixture
def host(server):
    server.show(Match(chase()))
    yield server
    assert not server.hosting.problem


@pytest.fixture
def visit(browser, host):
    """Opens a character's seat, or a link."""
    phones = []

    def open_page(where, **options):
        phones.append(Phone(browser, where if where.startswith("http") else host.seat(where), **options))
        return phones[-1]

    yield open_page
    for phone in phones:
        phone.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []


def roll_real_dice(phone):
    phone.press("Menu", "I roll real dice")
    # The host answers in order, so by then it has heard.
    phone.press("sheet", "Close")


def feet(phone):
    return 5 * int(phone.slider.input_value())


def test_a_finger_drives_and_nothing_is_played_until_it_is_confirmed(host, visit):
    phone = visit("Vex")
    phone.sees("Your turn, Vex")
    phone.tap_board()
    expect(phone.slider).not_to_have_value("0")
    tapped = feet(phone)
    phone.drag((0, 0), (50, 0))
    expect(phone.slider).not_to_have_value(str(tapped // 5))
    assert feet(phone) > tapped
    phone.slide_to(14)
    phone.press("Farther", "Right 45")
    expect(phone.button("Drive 75 ft, turn right 45°")).to_contain_text("Clean 70%")
    assert phone.flaws() == []
    assert host.played == []
    phone.page.locator("#confirm").dblclick()
    expect(phone.page.get_by_role("log")).to_contain_text("75 ft")
    assert host.played == ["drive 75", "turn right 45"]


def test_a_screen_reader_plays_a_turn_by_keys(host, visit):
    laptop = visit("Vex", size=LAPTOP)
    page = laptop.page
    expect(page.get_by_role("alert").filter(has_text="Your turn, Vex")).to_be_attached()
    position = page.get_by_role("status").filter(has_text="Vex is aboard Jackal")
    expect(position).to_contain_text("Foe of the Red is 100 ft east")
    laptop.tab_to(laptop.slider)
    laptop.type(*["ArrowRight"] * 4)
    expect(laptop.slider).to_have_attribute("aria-valuetext", "20 ft, Cruising")
    laptop.tab_to(laptop.button("Left 45"))
    laptop.type("Space")
    expect(page.get_by_role("status").filter(has_text="Drive 20 ft, turn left 45°")).to_be_attached()
    laptop.tab_to(laptop.button("Drive 20 ft"))
    laptop.type("Enter")
    expect(position).to_contain_text("facing north-east")
    expect(page.get_by_role("log")).to_contain_text("20 ft")
    laptop.type("Shift+Tab", "Enter")
    expect(laptop.button("Press to confirm")).to_be_enabled()
    laptop.type("Tab", "Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Waiting")
    assert host.played == ["drive 20", "turn left 45", "end"]


def test_a_passenger_is_called_and_aims_a_spell_on_a_phone_on_its_side(host, visit):
    phone = visit("Wyn", size=SIDEWAYS)
    roll_real_dice(phone)
    host.play("drive 20; end")
    expect(phone.page).to_have_title(re.compile("^Your turn, Wyn"))
    phone.press("Fireball")
    phone.sees("Tap the board to aim")
    phone.press("Foe")
    phone.sees("No friends are in the area")
    phone.press("One square north", "4th")
    expect(phone.button("4th")).to_have_attribute("aria-pressed", "true")
    assert phone.flaws() == []
    phone.confirm("Fireball")
    total = phone.page.get_by_label("What the dice show, 9 to 54")
    total.fill("99")
    phone.confirm("Send my roll of 99")
    expect(phone.page.get_by_role("alert").filter(has_text="99")).to_be_visible()
    total.fill("30")
    total.press("Enter")
    phone.sees("Your turn, Wyn")
    expect(phone.page.get_by_role("log")).to_contain_text("Fireball")
    assert host.played[-1] == "use fireball at 34,14 level 4"


def test_a_reaction_and_real_dice_are_given_out_of_turn(host, visit):
    phone = visit("Wyn")
    roll_real_dice(phone)
    host.play("end; end; attack Wyn")
    phone.sees("React, Wyn?")
    expect(phone.button("Pick a reaction")).to_be_disabled()
    phone.press("Shield, 1st")
    assert phone.flaws() == []
    phone.confirm("Use Shield")
    expect(phone.page.get_by_role("log")).to_contain_text("Shield")
    host.play("end; end; end; use fireball at 13,15")
    phone.sees("Roll now, Wyn")
    phone.press("14")
    assert phone.flaws() == []
    phone.confirm("Send my roll of 14")
    # The rig's own save is in its helmsman's hands, and the game rolls for Vex.
    phone.sees("Waiting")
    typed = [each for each in host.match.game.moves[-1].events if getattr(each, "typed", False)]
    assert [(each.by, each.natural) for each in typed] == [("Wyn", 14)]


def test_a_player_measures_pings_reads_a_sheet_and_asks_for_an_undo(host, visit):
    phone = visit("Vex")
    phone.press("Menu")
    assert phone.flaws() == []
    phone.press("Foe", "Measure from me")
    phone.sees("100 ft ·")
    phone.press("Done", "Menu", "Measure")
    phone.tab_to(phone.page.get_by_role("img", name="The board"))
    phone.type("Enter", *["ArrowDown"] * 6, "Enter")
    phone.sees("30 ft ·")
    phone.press("Done", "Menu", "Ping")
    phone.tap_board(0, 60)
    phone.press("Menu", "Ask for an undo")
    phone.sees("You have asked for an undo.")
    assert [guest.name for guest in host.hosting.undo_requests] == ["Vex"]
    assert [ping.by for ping in host.match.gestures.pings_after(0)] == ["Vex"]
    phone.press("Menu", "Let the computer play")
    assert not host.match.is_the_computers_turn
    phone.press("Hand over this turn")
    phone.sees("Waiting")
    assert host.match.is_the_computers_turn
    phone.press("Vex’s sheet")
    expect(phone.page.get_by_role("dialog", name="Vex")).to_contain_text("100 / 100 HP")
    assert phone.flaws() == []
    assert host.played == []


def test_one_who_waits_learns_to_drive_and_is_brought_back(host, visit):
    phone = visit("Vex")
    host.play("end")
    phone.sees("Waiting")
    assert phone.flaws() == []
    phone.press("Learn to drive")
    phone.sees("Lesson 1 of 4")
    phone.press("Leave", "Learn to drive")
    phone.sees("Lesson 1 of 4")
    assert phone.flaws() == []
    phone.press("Show me")
    phone.confirm("Next")
    phone.sees("Your bonus action can buy a second segment")
    host.play("end; attack Vex; end")
    phone.sees("Your turn, Vex")
    phone.sees("Since your turn")
    assert host.played == ["end", "end", "attack Vex", "end"]


def test_a_seat_takes_lessons_until_there_is_a_game(host, visit):
    phone = visit("Vex")
    host.do(lambda: host.hosting.show(None, host.match.state))
    phone.sees("You have your seat")
    phone.press("Learn to drive", "Leave")
    phone.sees("You have your seat")
    phone.press("Learn to drive")
    phone.sees("Lesson 1 of 4")
    phone.press("Show me")
    phone.confirm("Next")
    phone.sees("Your bonus action can buy a second segment")
    host.do(lambda: host.hosting.show(host.match))
    phone.sees("Your turn, Vex")
    assert host.played == []


def test_a_seat_that_was_revoked_while_it_was_away_is_told_so(host, visit):
    phone = visit("Vex")
    phone.sees("Your turn, Vex")
    host.close()
    host.seating.guests.clear()
    host.open(host.seating.port)
    phone.sees("This link no longer leads to a game")


def test_a_long_name_fits_the_top_and_what_came_of_a_move_stays_on_show(host, visit):
    name = "Wynifred Thorne"
    archer = thug(name, (12, 14), side="Blue", attacks=[BOW])
    host.show(Match(Table(archer, thug("Foe", (22, 14), side="Red"), sides=[Side("Blue"), Side("Red")]).game))
    phone = visit(name, size=SMALL)
    phone.sees(f"Your turn, {name}")
    phone.page.evaluate("() => document.fonts.ready")
    assert phone.cut_short("h1, .tile b") == []
    phone.press("Bow", "Foe")
    phone.confirm("Bow at Foe")
    expect(phone.page.get_by_role("group", name="Choices")).to_contain_text(f"Just now{name} attacks Foe")


def test_the_old_ground_stands_in_while_changed_ground_is_on_its_way(host, visit):
    phone = visit("Vex")
    phone.page.route("**/picture/land-*_*", lambda route: route.abort())
    phone.page.reload()
    phone.sees("Your turn, Vex")
    phone.waits_for_ground()
    phone.page.route("**/picture/land-*", lambda route: route.abort())
    with phone.page.expect_request(re.compile(r"picture/land-[0-9a-f]+$")):
        host.play("gm paint chasm 30,20 2 1")
    phone.waits_for_ground()


def test_a_reactions_dice_say_what_they_are_for(host, visit):
    wyn = thug("Wyn", (12, 14), side="Blue", ac=1, **caster("hellish-rebuke"))
    foe = thug("Foe", (18, 14), side="Red", attacks=[BOW])
    host.show(Match(Table(foe, wyn, sides=[Side("Blue"), Side("Red")]).game))
    phone = visit("Wyn")
    roll_real_dice(phone)
    host.play("attack Wyn")
    phone.press("Hellish Rebuke, 1st")
    phone.confirm("Use Hellish Rebuke")
    phone.sees("Roll now, Wyn")
    expect(phone.page.get_by_role("group", name="Choices")).to_contain_text("Wyn reacts with Hellish Rebuke")


def test_a_rig_that_is_blocked_has_turns_and_no_slider(host, visit):
    units = jackal(at=(12, 14), side="Blue"), vex(side="Blue"), mule(at=(14, 14), side="Red")
    host.show(Match(Table(*units, sides=[Side("Blue"), Side("Red")]).game))
    phone = visit("Vex")
    phone.sees("Mule is in the way")
    expect(phone.button("Left 45")).to_be_visible()
    assert phone.slider.count() == 0


def test_a_reload_fetches_none_of_the_pages_files_again(host, visit):
    phone = visit("Vex")
    phone.sees("Your turn, Vex")
    phone.page.reload()
    phone.sees("Your turn, Vex")
    fetches = phone.page.evaluate(
        "() => performance.getEntriesByType('resource').map((each) => each.toJSON())"
    )
    code = [each for each in fetches if each["name"].endswith((".js", ".css"))]
    assert len(code) > 20
    assert [each["name"] for each in code if each["transferSize"]] == []
    # None waits to be found in another's imports.
    assert "script" not in [each["initiatorType"] for each in code if not each["name"].endswith("main.js")]


def test_a_television_plays_each_move_and_keeps_names_as_text(host, visit):
    host.show(Match(chase(MARKUP)))
    screen = visit(host.hosting.link(host.seating.watching), size=LAPTOP, motion="no-preference")
    screen.sees("Round 1")
    host.play("drive 75; turn right 45")
    # The die is shown only once the drive before it has been played.
    expect(screen.page.locator(".throw")).to_contain_text("control check")
    host.play("end; end")
    screen.sees(MARKUP)
    assert screen.page.locator("img[src=x], #confirm").count() == 0
    assert screen.flaws() == []


def test_a_guest_is_admitted_and_keeps_the_seat_through_a_reload_and_a_restart(host, visit):
    phone = visit(host.hosting.link(host.seating.invitation))
    phone.page.get_by_label("Your name").fill("Sam")
    phone.press("Vex")
    assert phone.flaws() == []
    phone.confirm("Play Vex")
    phone.sees("You have asked for Vex. Waiting for the game master")
    host.do(lambda: host.hosting.admit(*host.hosting.claims[0]))
    phone.sees("Your turn, Vex")
    phone.page.reload()
    phone.slide_to(2)
    phone.sees("Drive 10 ft")
    host.close()
    phone.sees("The connection is lost")
    expect(phone.button("Drive 10 ft")).to_be_disabled()
    host.open(host.seating.port)
    phone.sees("Live")
    phone.slide_to(3)
    phone.confirm("Drive 15 ft")
    expect(phone.page.get_by_role("log")).to_contain_text("15 ft")
    assert [guest.name for guest in host.hosting.guests] == ["Sam"]
    host.do(lambda: host.hosting.revoke(host.hosting.guests[0]))
    phone.sees("has taken this seat back")
