"""Players for the seats' benchmark. They have a process of their own."""

import asyncio
import json
import shutil
from contextlib import asynccontextmanager, suppress
from time import perf_counter

import aiohttp
from yarl import URL

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 3, "has_touch": True}
PACE, PATIENCE = 0.5, 30
"""Seconds between moves, which is faster than any table plays; and before a silent host is given up."""
LOBBY_SHOWN = "document.querySelector('#confirm') && performance.now()"
ASK = "document.querySelector('#confirm').click(), Date.now()"
LAST_PICTURE = """performance.timeOrigin + Math.max(...performance.getEntriesByType("resource")
    .filter((each) => each.name.includes("/picture/")).map((each) => each.responseEnd))"""


class Page:
    def __init__(self, socket):
        self.socket, self.state, self.shown_at = socket, None, 0.0
        self._replies = asyncio.Queue()
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        async for frame in self.socket:
            arrived, message = perf_counter(), json.loads(frame.data)
            if message["type"] == "state":
                self.state, self.shown_at = message, arrived
            elif message["type"] == "draft":
                self._replies.put_nowait(message["draft"])

    async def send(self, kind, **facts):
        await self.socket.send_json({"type": kind, "revision": self.state["revision"], **facts})

    async def draft(self, picks):
        await self.send("draft", picks=picks)
        return await asyncio.wait_for(self._replies.get(), PATIENCE)

    async def think(self, may_act):
        """A drive or an attack if there is one, as the kind of message and its facts."""
        first = self.state["draft"]
        if first is None:
            return ("roll", {"shown": None}) if self.state["roll"] else ("react", {"option": None})
        if may_act and first["lane"]:
            drive = await self.draft({**first["picks"], "step": 4})
            return "choose", {"choice": drive["choice"] or ["end"]}
        for offer in first["offers"][:3] if may_act else ():
            draft = await self.draft(offer["picks"])
            if draft["rows"] and draft["rows"][0]["options"] and not draft["choice"]:
                draft = await self.draft(draft["rows"][0]["options"][0]["picks"])
            if draft["choice"]:
                return "choose", {"choice": draft["choice"]}
        return "choose", {"choice": ["end"]}


@asynccontextmanager
async def _seated(links):
    async with aiohttp.ClientSession() as session:
        pages = []
        for link in links:
            origin = str(URL(link).origin())
            pages.append(Page(await session.ws_connect(f"{link}socket", origin=origin, compress=15)))
        await _until_shown(pages, 0)
        yield pages


def watch(links):
    """Until the host stops."""
    asyncio.run(_watch(links))


async def _watch(links):
    async with _seated(links) as pages:
        await asyncio.wait([page.reading for page in pages])


def play(links, moves):
    """The milliseconds from each move's being sent to each other seat's having it."""
    return asyncio.run(_play(links, moves))


async def _play(links, moves):
    async with _seated(links) as pages:
        delays = []
        for number in range(moves):
            mover = next((each for each in pages if each.state["mode"] in ("turn", "roll", "reaction")), None)
            if mover is None:
                break
            kind, facts = await mover.think(may_act=number % 3 < 2)
            await asyncio.sleep(PACE)
            sent = perf_counter()
            await mover.send(kind, **facts)
            await _until_shown([mover], sent)
            # A move that stops for a question may show the others nothing yet.
            if mover.state["mode"] not in ("roll", "reaction"):
                await _until_shown(pages, sent)
                delays += [1000 * (each.shown_at - sent) for each in pages if each is not mover]
        return delays


async def _until_shown(pages, since):
    async with asyncio.timeout(PATIENCE):
        while any(each.shown_at <= since for each in pages):
            await asyncio.sleep(0.02)


def scan(link, character):
    """A phone with nothing cached opens the invitation, asks for a character and is admitted at once.

    Returns the seconds until the board's last picture has come, without those of the taps, and the bytes.
    """
    from playwright.sync_api import TimeoutError as Quiet
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        page, sizes = browser.new_context(**PHONE).new_page(), []
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        # These count as they were before compression.
        network.on("Network.webSocketFrameReceived", lambda event: sizes.append(len(str(event["response"]))))
        page.goto(link, wait_until="commit")
        lobby = page.wait_for_function(f"() => {LOBBY_SHOWN}").json_value()
        page.get_by_role("button", name=character).first.tap()
        asked = page.evaluate(ASK)
        page.wait_for_event("requestfinished", lambda request: "/picture/land" in request.url)
        with suppress(Quiet):
            while page.wait_for_event("requestfinished", timeout=2000):
                pass
        return (lobby + page.evaluate(LAST_PICTURE) - asked) / 1000, sum(sizes)
