"""Guests who speak the page's protocol over loopback. The host is served for as long as they wait."""

import asyncio
import json
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urljoin

import aiohttp
from yarl import URL

from game import limits
from game.web.allowance import Allowance

PATIENCE = 60
"""Seconds, after which a test fails and does not hang."""
_ENDINGS = aiohttp.WSMsgType.CLOSE, aiohttp.WSMsgType.CLOSING, aiohttp.WSMsgType.CLOSED


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes


class Guests:
    def __init__(self, serve=lambda: None):
        self.serve, self.tls = serve, True
        self._loop, self._pages = asyncio.new_event_loop(), []
        self.session = self.run(_new_session())

    def run(self, job):
        task = self._loop.create_task(asyncio.wait_for(job, PATIENCE))
        while not task.done():
            self.serve()
            self._loop.run_until_complete(asyncio.wait([task], timeout=0.002))
        return task.result()

    def until(self, is_so):
        async def watch():
            while not (found := is_so()):
                await asyncio.sleep(0.002)
            return found

        return self.run(watch())

    def get(self, link, method="GET", **headers):
        async def fetch():
            asked = self.session.request(
                method, URL(link, encoded=True), headers=headers, allow_redirects=False, ssl=self.tls
            )
            async with asked as reply:
                return Reply(reply.status, dict(reply.headers), await reply.read())

        return self.run(fetch())

    def once_served(self, link):
        """A test can use a new link sooner than the server's process hears of it."""
        assert any(self.get(link).status == 200 for _ in range(200))
        return link

    def connect(self, link, **options):
        async def shake_hands():
            usual = {"origin": str(URL(link).origin()), "ssl": self.tls, "max_msg_size": 0}
            return await self.session.ws_connect(f"{link}socket", **{**usual, **options})

        return self.run(shake_hands())

    def open(self, link, **options):
        """A page that has had its first message."""
        page = Page(self, link, self.connect(link, **options))
        page.reading = self._loop.create_task(page.read())
        self._pages.append(page)
        self.until(lambda: page.texts)
        return page

    def raw(self, link, data, until=None):
        """Send bytes to a link's port, and return what comes back before the host hangs up."""

        async def exchange():
            reader, writer = await asyncio.open_connection(URL(link).host, URL(link).port)
            writer.write(data)
            try:
                with suppress(ConnectionError):
                    return await (reader.readuntil(until) if until else reader.read())
                return b""
            finally:
                writer.close()

        return self.run(exchange())

    def close(self):
        self.serve = lambda: None
        for page in self._pages:
            page.reading.cancel()
        self.run(self.session.close())
        self._loop.close()


class Page:
    def __init__(self, guests, link, socket):
        self.guests, self.link, self.socket = guests, link, socket
        self.texts, self.messages = [], []
        """All but the beats."""
        # On a fast machine, a test would otherwise be cut off as a flood.
        self._pace = Allowance(0.8 * limits.MESSAGE_RATE, 0.8 * limits.MESSAGE_BURST)

    async def read(self):
        while (frame := await self.socket.receive()).type not in _ENDINGS:
            if frame.type is aiohttp.WSMsgType.TEXT and (message := json.loads(frame.data))["type"] != "beat":
                self.texts.append(frame.data)
                self.messages.append(message)
        # The socket forgets the host's code if its reply finds the host gone, as it does on Windows.
        return frame.data if frame.type is aiohttp.WSMsgType.CLOSE else self.socket.close_code

    def all(self, kind):
        return [each for each in self.messages if each["type"] == kind]

    @property
    def state(self):
        return self.all("state")[-1]

    @property
    def land(self):
        return self.state["scene"]["ground"]["land"]

    @property
    def lobby(self):
        return self.all("lobby")[-1]

    @property
    def notices(self):
        return [each["text"] for each in self.all("notice")]

    def send(self, kind, **facts):
        if not self._pace.spend():
            self.guests.until(self._pace.spend)
        self.guests.run(self.socket.send_json({"type": kind, **facts}))

    def ask(self, kind, **facts):
        """The first message that follows."""
        heard = len(self.messages)
        self.send(kind, **facts)
        return self.guests.until(lambda: self.messages[heard:])[0]

    def act(self, kind, **facts):
        return self.ask(kind, revision=self.state["revision"], **facts)

    def drive(self, squares):
        draft = self.act("draft", picks={**self.state["draft"]["picks"], "step": squares})["draft"]
        return self.act("choose", choice=draft["choice"])

    def settle(self):
        """Wait until the host has heard all that was sent, and this page all that it is due."""
        answered = len(self.all("stale"))
        self.send("lend", revision=0)
        self.guests.until(lambda: self.all("stale")[answered:])
        return self

    def wait_for(self, kind):
        return self.guests.until(lambda: self.all(kind))[-1]

    def wait_to_be_closed(self):
        self.guests.until(self.reading.done)
        return self.reading.result()

    def take_seat(self):
        """The page to which it is sent on being admitted."""
        return self.guests.open(
            self.guests.once_served(urljoin(self.link, self.wait_for("admitted")["link"]))
        )

    def leave(self):
        self.guests.run(self.socket.close())


async def _new_session():
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
