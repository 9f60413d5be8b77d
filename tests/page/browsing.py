"""A real host on loopback, and real browsers at its seats."""

import shutil
import threading
from concurrent.futures import Future
from queue import Empty, SimpleQueue

from game.files.seating import Seating
from game.web.hosting import Hosting

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PHONE, SIDEWAYS, LAPTOP = (390, 844), (844, 390), (1366, 768)


class Host:
    """It owns the match on a thread of its own, since the test's thread waits on the browser."""

    def __init__(self, match, seating=None, port=0):
        self.match, self._jobs, self._is_open = match, SimpleQueue(), True
        self.hosting = Hosting(seating or Seating(), "127.0.0.1", port)
        self.hosting.show(match)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def do(self, job):
        done = Future()
        self._jobs.put((job, done))
        return done.result(60)

    def seat(self, *characters):
        return self.hosting.link(self.do(lambda: self.hosting.add(characters[0], characters)).token)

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

    def __init__(self, browser, link, size=PHONE, density=1):
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.context = browser.new_context(viewport=viewport, has_touch=True, device_scale_factor=density)
        self.page, self.faults = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._hear)
        # A server that has only just started may not have heard of the link yet.
        for _ in range(50):
            if self.page.goto(link).ok:
                break
            self.page.wait_for_timeout(100)

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def press(self, *names):
        for name in names:
            self.button(name).tap()

    def sees(self, text):
        self.page.get_by_text(text).filter(visible=True).first.wait_for()

    def slide_to(self, step):
        self.page.get_by_role("slider", name="Distance").fill(str(step))

    def _hear(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)
