"""HTTP and WebSockets, with every check and limit that needs no knowledge of the game.

It has a process of its own, so that no amount of traffic can slow the window's frames.
"""

import asyncio
import gzip
import json
import logging
import os
import re
import socket
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import sha256
from hmac import compare_digest
from importlib.resources import files
from itertools import count
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from aiohttp import WSCloseCode, WSMsgType, web

from game import limits
from game.web import wire
from game.web.addresses import Site
from game.web.allowance import Allowance

_BEAT_SECONDS, _CLOSING_SECONDS, _PICTURE_SECONDS, _IDLE_SECONDS = 3, 1, 30, 30
_MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ttf": "font/ttf",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}
_EDITION = "page-"
_PACKED_ALREADY = "image/png", "image/jpeg", "image/webp", "font/woff", "font/woff2"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self' {sockets}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_BEAT, _REVOKED = json.dumps({"type": "beat"}), json.dumps({"type": "revoked"})


class Body(NamedTuple):
    plain: bytes
    media_type: str
    packed: bytes | None
    tag: str

    @classmethod
    def of(cls, data: bytes, media_type: str) -> "Body":
        packed = None if media_type in _PACKED_ALREADY else gzip.compress(data, 6, mtime=0)
        return cls(data, media_type, packed, f'W/"{sha256(data).hexdigest()[:24]}"')


def page_files() -> dict[str, Body]:
    """Read once, so that no request names anything on the disk.

    The page asks for its files all at once, and under a digest of them, so that a reload fetches none.
    """
    folder = Path(str(files("game.assets"))) / "page"
    found = {
        path.relative_to(folder).as_posix(): Body.of(path.read_bytes(), _MEDIA_TYPES[path.suffix])
        for path in sorted(folder.rglob("*"))
        if path.suffix in _MEDIA_TYPES
    }
    edition = _EDITION + sha256(repr([each.tag for each in found.values()]).encode()).hexdigest()[:16]
    index = found.pop("index.html")
    modules = (name for name in found if name.endswith(".js") and name != "types.js")
    preloads = "".join(f'<link rel="modulepreload" href="{name}">' for name in modules)
    html = index.plain.decode().replace("</head>", f"{preloads}</head>")
    html = re.sub(r' (href|src)="', rf' \1="{edition}/', html)
    lasting = {f"{edition}/{name}": body for name, body in found.items()}
    return {"": Body.of(html.encode(), index.media_type), **found, **lasting}


class OpenPage:
    """An open WebSocket, with what is waiting to go down it. A slow one holds up no other."""

    def __init__(self, stream: web.WebSocketResponse, connection: web.RequestHandler) -> None:
        self._stream, self._connection = stream, connection
        self._outbox: asyncio.Queue[str | int] = asyncio.Queue()
        self._unread = 0
        self.is_closing = False

    def say(self, text: str) -> None:
        self._unread += len(text)
        if self._unread > limits.UNREAD_BYTES:
            self.cut_off()
        else:
            self._outbox.put_nowait(text)

    def close(self, code: int) -> None:
        """After what has been said, if the page takes that soon."""
        self.is_closing = True
        self._outbox.put_nowait(code)
        asyncio.get_running_loop().call_later(_CLOSING_SECONDS, self.cut_off)

    def cut_off(self) -> None:
        self.is_closing = True
        _cut_off(self._connection)

    async def keep_sending(self) -> None:
        with suppress(ConnectionError):
            while isinstance(item := await self._outbox.get(), str):
                self._unread -= len(item)
                await self._stream.send_str(item)
                if item is _BEAT:
                    # A browser answers this even while the page's own timers are asleep.
                    await self._stream.ping()
            await self._stream.close(code=item)


class Link:
    """Each has limits of its own, so that no guest can use up another's."""

    def __init__(self, token: str, is_shared: bool) -> None:
        self.token, self.is_shared = token, is_shared
        self.pages: dict[int, OpenPage] = {}
        times = limits.SHARED_TIMES if is_shared else 1
        self._requests = Allowance(times * limits.REQUEST_RATE, times * limits.REQUEST_BURST)
        self._most_connections = times * limits.LINK_CONNECTIONS
        self._connections: set[web.RequestHandler] = set()

    def takes(self, connection: web.RequestHandler, cost: int) -> bool:
        self._connections = {each for each in self._connections if each.transport} | {connection}
        return len(self._connections) <= self._most_connections and self._requests.spend(cost)


class Server:
    def __init__(self, pipe: wire.Pipe, sites: Sequence[Site], links: wire.Links) -> None:
        self._pipe, self._teller = pipe, ThreadPoolExecutor(1)
        self._hosts = {host for site in sites for host in site.hosts}
        self._origins = {site.origin for site in sites}
        # A proxy may pass its prefix on, or take it off.
        prefixes = "|".join(re.escape(site.prefix) for site in sites)
        self._route = re.compile(rf"(?:{prefixes})/([\w-]{{22,64}})(?:/(.*))?", re.ASCII)
        sockets = " ".join(sorted(origin.replace("http", "ws", 1) for origin in self._origins))
        self._headers = {
            "Content-Security-Policy": _POLICY.format(sockets=sockets),
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
            "X-Robots-Tag": "noindex",
            "Cache-Control": "private, no-cache",
            "Server": "Full Tilt",
        }
        self._files, self._numbers = page_files(), count(1)
        self._links: dict[str, Link] = {}
        self._pages: dict[int, OpenPage] = {}
        self._pictures: dict[int, asyncio.Future[tuple[bytes, str] | None]] = {}
        self._strangers: dict[web.RequestHandler, asyncio.TimerHandle] = {}
        self._take_links(links)

    async def run(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        # A link that was made while this process was starting may already be in use.
        while self._pipe.poll():
            self._obey(self._pipe.recv())
        web_server = web.Server(self._answer, access_log=None, keepalive_timeout=_IDLE_SECONDS)
        await loop.create_server(lambda: self._meet(web_server()), sock=listener, backlog=256)
        Thread(target=self._follow_host, args=(loop,), daemon=True).start()
        while True:
            await asyncio.sleep(_BEAT_SECONDS)
            for page in self._pages.values():
                page.say(_BEAT)

    def _follow_host(self, loop: asyncio.AbstractEventLoop) -> None:
        """However the host ends, the port is free at once."""
        with suppress(EOFError, OSError):
            while True:
                loop.call_soon_threadsafe(self._obey, self._pipe.recv())
        os._exit(0)

    def _tell(self, news: wire.FromServer) -> None:
        self._teller.submit(self._pipe.send, news)

    def _obey(self, order: wire.ToServer) -> None:
        match order:
            case wire.Links():
                self._take_links(order)
            case wire.Say(number, texts) if number in self._pages:
                for text in texts:
                    self._pages[number].say(text)
            case wire.PictureFound(number, found) if number in self._pictures:
                if not self._pictures[number].done():
                    self._pictures[number].set_result(found)

    def _take_links(self, links: wire.Links) -> None:
        old = self._links
        self._links = {
            token: old.pop(token) if token in old else Link(token, token in links.shared)
            for token in links.tokens
        }
        for link in old.values():
            for page in link.pages.values():
                page.say(_REVOKED)
                page.close(wire.REVOKED)

    def _meet(self, connection: web.RequestHandler) -> web.RequestHandler:
        """Connections that show no link cannot crowd out those that do."""
        if len(self._strangers) >= limits.STRANGERS:
            self._turn_away(next(iter(self._strangers)))
        loop = asyncio.get_running_loop()
        self._strangers[connection] = loop.call_later(limits.STRANGER_SECONDS, self._turn_away, connection)
        return connection

    def _turn_away(self, stranger: web.RequestHandler) -> None:
        self._strangers.pop(stranger).cancel()
        # One that has only just been accepted has no transport to cut yet.
        asyncio.get_running_loop().call_later(0.01, _cut_off, stranger)

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        origin = request.headers.get("Origin")
        if request.headers.get("Host", "").lower() not in self._hosts:
            return self._refusal(403, "The game is not served under that name. See its public address.")
        if origin is not None and origin.lower() not in self._origins:
            return self._refusal(403, "The game is not served to that site. See its public address.")
        route = self._route.fullmatch(request.path)
        link = route and next(
            (each for each in self._links.values() if compare_digest(each.token, route[1])), None
        )
        if not (route and link):
            return self._refusal(404, "This link leads to no game. Ask the game master for a new one.")
        if request.method not in ("GET", "HEAD") or request.body_exists:
            return self._refusal(405, "Nothing can be sent that way.")
        name = route[2]
        if not link.takes(request.protocol, limits.SOCKET_REQUESTS if name == "socket" else 1):
            return self._refusal(429, "This link is asking for too much. Try again in a moment.")
        if timer := self._strangers.pop(request.protocol, None):
            timer.cancel()
        if name is None:
            return web.Response(status=307, headers={**self._headers, "Location": f"{link.token}/"})
        if name == "socket":
            return await self._talk(request, link)
        body = await self._picture(link, name) if name.startswith("picture/") else self._files.get(name)
        if body is None:
            return web.Response(status=404, text="There is no such file.", headers=self._headers)
        response = self._sending(request, body)
        if name.startswith(("picture/", _EDITION)) and "-" in name:
            # Such a name holds a digest of what it shows.
            response.headers["Cache-Control"] = "private, max-age=86400"
        return response

    def _refusal(self, status: int, why: str) -> web.Response:
        response = web.Response(status=status, text=why, headers=self._headers)
        response.force_close()
        return response

    def _sending(self, request: web.BaseRequest, body: Body) -> web.Response:
        headers = {**self._headers, "ETag": body.tag, "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == body.tag:
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = body.media_type
        if body.packed and "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=body.packed, headers={**headers, "Content-Encoding": "gzip"})
        return web.Response(body=body.plain, headers=headers)

    async def _picture(self, link: Link, name: str) -> Body | None:
        number = next(self._numbers)
        self._pictures[number] = asyncio.get_running_loop().create_future()
        self._tell(wire.PictureWanted(number, link.token, name.removeprefix("picture/")))
        try:
            found = await asyncio.wait_for(self._pictures[number], _PICTURE_SECONDS)
        except TimeoutError:
            return None
        finally:
            del self._pictures[number]
        return Body.of(*found) if found else None

    async def _talk(self, request: web.BaseRequest, link: Link) -> web.StreamResponse:
        stream = web.WebSocketResponse(
            timeout=_CLOSING_SECONDS, autoping=False, max_msg_size=limits.MESSAGE_BYTES + 1
        )
        if "Origin" not in request.headers or not stream.can_prepare(request):
            return self._refusal(403, "This address is for the game's own page.")
        open_pages = [page for page in link.pages.values() if not page.is_closing]
        if link.is_shared and len(open_pages) >= limits.SHARED_SOCKETS:
            return self._refusal(429, "Too many pages are open on this link.")
        if not link.is_shared and len(open_pages) >= limits.SEAT_SOCKETS:
            open_pages[0].close(wire.REPLACED)
        stream.headers.update(self._headers)
        await stream.prepare(request)
        number, page = next(self._numbers), OpenPage(stream, request.protocol)
        link.pages[number] = self._pages[number] = page
        self._tell(wire.Opened(number, link.token))
        sending = asyncio.create_task(page.keep_sending())
        try:
            page.close(await self._hear(number, page, stream))
        finally:
            del link.pages[number], self._pages[number]
            self._tell(wire.Closed(number))
        await asyncio.wait([sending], timeout=_CLOSING_SECONDS)
        sending.cancel()
        return stream

    async def _hear(self, number: int, page: OpenPage, stream: web.WebSocketResponse) -> int:
        """Pass messages on until the page leaves, falls silent or breaks a limit. Returns a close code."""
        allowance = Allowance(limits.MESSAGE_RATE, limits.MESSAGE_BURST)
        with suppress(TimeoutError, ConnectionError):
            while True:
                message = await stream.receive(limits.SILENT_SECONDS)
                if not allowance.spend():
                    return WSCloseCode.POLICY_VIOLATION
                if message.type is WSMsgType.TEXT:
                    # aiohttp's own limit is a byte looser for a message that came compressed.
                    if len(message.data.encode()) > limits.MESSAGE_BYTES:
                        return WSCloseCode.MESSAGE_TOO_BIG
                    if not page.is_closing:
                        self._tell(wire.Heard(number, message.data))
                elif message.type is WSMsgType.PING:
                    await stream.pong(message.data)
                elif message.type is WSMsgType.BINARY:
                    return WSCloseCode.UNSUPPORTED_DATA
                elif message.type is not WSMsgType.PONG:
                    break
        return WSCloseCode.GOING_AWAY


def _cut_off(connection: web.RequestHandler) -> None:
    if connection.transport:
        connection.transport.abort()


def serve(pipe: wire.Pipe, listener: socket.socket, sites: Sequence[Site], links: wire.Links) -> None:
    # aiohttp quotes a request that it cannot read, link and all.
    logging.disable()
    with suppress(EOFError):
        asyncio.run(Server(pipe, sites, links).run(listener))
