"""A real host on loopback, and real browsers at its seats."""

import shutil
import threading
from concurrent.futures import Future
from pathlib import Path
from queue import Empty, SimpleQueue

from game.files.move_writing import write_move
from game.files.moves import parse_move
from game.files.seating import Seating
from game.match.seats import GAME_MASTER
from game.web.hosting import Hosting

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PHONE, SMALL, SIDEWAYS, TABLET, LAPTOP = (390, 844), (360, 640), (844, 390), (820, 1180), (1366, 768)

_SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .map((each) => `${each.id}: ${each.nodes[0].html}`)"""
_MISFITS = """() => [...document.querySelectorAll("button, input")].filter((each) => {
    const { left, right, bottom, width, height } = each.getBoundingClientRect();
    const isOff = left < 0 || right > innerWidth || (each.closest("#footer") && bottom > innerHeight);
    return width && (isOff || Math.min(width, height) < 43.9 || each.scrollWidth > each.clientWidth + 1);
}).map((each) => each.ariaLabel ?? each.textContent)"""

_CUT_SHORT = """(all) => all.filter((each) => each.scrollWidth > each.clientWidth)
    .map((each) => each.textContent)"""

_BRIGHTNESS = """() => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.reduce((sum, each, place) => sum + (place % 4 ? 0 : each), 0) / (data.length / 4);
}"""


class Host:
    """It owns the match on a thread of its own, since the test's thread waits on the browser."""

    def __init__(self, match=None):
        self.match, self.seating, self._jobs = match, Seating(), SimpleQueue()
        self.open(port=0)

    def open(self, port):
        self.hosting, self._is_open = Hosting(self.seating, "127.0.0.1", port), True
        self.hosting.show(self.match)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def do(self, job):
        done = Future()
        self._jobs.put((job, done))
        return done.result(60)

    def show(self, match):
        """Another game, with nobody seated."""
        self.match = match
        for guest in list(self.hosting.guests):
            self.do(lambda guest=guest: self.hosting.revoke(guest))
        self.do(lambda: self.hosting.show(match))

    def seat(self, *characters):
        return self.hosting.link(self.do(lambda: self.hosting.add(characters[0], characters)).token)

    def play(self, moves):
        """As the game master, who can play for anyone."""
        for move in moves.split("; "):
            self.do(lambda move=move: self.match.choose(GAME_MASTER, parse_move(move, self.match.state)[:1]))

    @property
    def played(self):
        return self.do(lambda: [write_move(each.command) for each in self.match.game.moves[1:]])

    def close(self):
        if self._is_open:
            self._is_open = False
            self._thread.join()
            self.hosting.close()

    def _run(self):
        while self._is_open:
            self.hosting.tend(0.05, 0.01)
            try:
                job, done = self._jobs.get_nowait()
            except Empty:
                continue
            try:
                done.set_result(job())
            except Exception as error:
                done.set_exception(error)


class Phone:
    """It has only what a player has: the names of things, a finger and keys."""

    def __init__(self, browser, link, size=PHONE, motion="reduce"):
        self.context = browser.new_context(has_touch=True, reduced_motion=motion)
        self.page, self.faults = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._hear)
        self.resize(size)
        # A server that has only just started may not have heard of the link yet.
        for _ in range(50):
            if self.page.goto(link).ok:
                break
            self.page.wait_for_timeout(100)

    def resize(self, size):
        self.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def press(self, *names):
        for name in names:
            self.button(name).tap()

    def sees(self, text):
        self.page.get_by_text(text).filter(visible=True).first.wait_for()

    def confirm(self, title):
        self.page.locator("#confirm", has_text=title).tap()

    @property
    def slider(self):
        return self.page.get_by_role("slider", name="Distance")

    def slide_to(self, step):
        self.slider.fill(str(step))

    def on_board(self, right=0, down=0):
        """So many pixels from its middle."""
        box = self.page.get_by_role("img", name="The board").bounding_box()
        return box["x"] + box["width"] / 2 + right, box["y"] + box["height"] / 2 + down

    def tap_board(self, right=0, down=0):
        self.page.touchscreen.tap(*self.on_board(right, down))

    def drag(self, start, end):
        screen = self.context.new_cdp_session(self.page)
        for kind, places in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            points = [dict(zip("xy", self.on_board(*place), strict=True)) for place in places]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def tab_to(self, control):
        control.wait_for()
        for _ in range(60):
            if control.evaluate("(each) => each === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {control}")

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def waits_for_ground(self):
        """It is light, and what lies beyond the map is dark."""
        for _ in range(200):
            if self.page.evaluate(_BRIGHTNESS) > 80:
                return
            self.page.wait_for_timeout(100)
        raise AssertionError("The board has no ground")

    def cut_short(self, selector):
        return self.page.locator(selector).evaluate_all(_CUT_SHORT)

    def flaws(self):
        """What axe finds serious, and each control that is too small or cut off on some screen."""
        if not self.page.evaluate("() => 'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8"))
        found = self.page.evaluate(_SERIOUS)
        for size in (SMALL, SIDEWAYS, TABLET, LAPTOP, PHONE):
            self.resize(size)
            found += [f"{each} at {size}" for each in self.page.evaluate(_MISFITS)]
        return found

    def _hear(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)
