"""Where the game is served: this machine's networks, and the address that links begin with."""

import errno
import re
import socket
from dataclasses import dataclass
from ipaddress import ip_address
from typing import NamedTuple

import ifaddr

from game.files.errors import FileError, quoted
from game.files.seating import LAST_PORT

_PUBLIC = re.compile(
    r"(https?)://([a-z0-9](?:[a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:]+\])(?::(\d{1,5}))?((?:/[\w~-][\w.~-]*)*)/?",
    re.IGNORECASE | re.ASCII,
)
_USUAL_PORTS = {"http": 80, "https": 443}


class Network(NamedTuple):
    address: str
    adapter: str

    @property
    def is_loopback(self) -> bool:
        return ip_address(self.address).is_loopback

    @property
    def label(self) -> str:
        return "This computer only" if self.is_loopback else self.adapter


def networks() -> list[Network]:
    """This machine's IPv4 addresses, with the loopback one last."""
    found = [
        Network(each.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    return sorted(found, key=lambda network: network.is_loopback)


def network_named(name: str) -> Network:
    """By its address or its adapter's name."""
    known, wanted = networks(), name.strip().lower().replace("localhost", "127.0.0.1")
    for network in known:
        if wanted in (network.address, network.adapter.lower()):
            return network
    choices = ", ".join(f"{network.address} ({network.label})" for network in known)
    cause = f"this computer has no network {quoted(name)}" if wanted else "no network is chosen"
    raise FileError(f"{cause}; choose from {choices}")


def listen(network: Network, port: int) -> socket.socket:
    try:
        return socket.create_server((network.address, port), backlog=256)
    except OSError as error:
        reasons = {errno.EADDRINUSE: "another program is using it", errno.EACCES: "it is not allowed"}
        reason = reasons.get(error.errno or 0, error.strerror)
        raise FileError(f"cannot serve on port {port} of {network.address}: {reason}") from error


@dataclass(frozen=True, slots=True)
class Site:
    """An address by which browsers reach the server."""

    scheme: str
    name: str
    port: int
    prefix: str = ""

    @classmethod
    def public(cls, typed: str) -> "Site":
        found = _PUBLIC.fullmatch(typed.strip())
        if not found or int(found[3] or 0) > LAST_PORT:
            raise FileError(
                f"the public address must be like https://example.org/chase, not {quoted(typed.strip())}"
            )
        scheme = found[1].lower()
        return cls(scheme, found[2].lower(), int(found[3] or _USUAL_PORTS[scheme]), found[4])

    @property
    def origin(self) -> str:
        port = "" if self.port == _USUAL_PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{self.name}{port}"

    @property
    def hosts(self) -> set[str]:
        """What a Host header may say. A proxy often leaves the port out."""
        return {self.name, f"{self.name}:{self.port}"}

    def link(self, token: str) -> str:
        return f"{self.origin}{self.prefix}/{token}/"
