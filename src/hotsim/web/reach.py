"""Who can reach the table: this machine, the local network if the GM shares it, and a tunnel."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import ifaddr
import uvicorn

from hotsim.core.errors import HotsimError
from hotsim.core.text import quoted

LOOPBACK = "127.0.0.1"
# Adapters that lead to containers and virtual machines, and not to anybody's phone.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "hyper-v", "vethernet", "utun", "tun")


def lan_addresses() -> list[str]:
    """This machine's private addresses, the likeliest first. Nothing is contacted."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL), not each.ip.startswith("192.168."), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        and (address := ip_address(each.ip)).is_private
        and not (address.is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def listening(address: str, port: int) -> socket.socket:
    """Marked as TCP, or asyncio leaves Nagle's algorithm on, and each reply waits 40 ms."""
    bound = socket.create_server((address, port))
    return socket.socket(bound.family, bound.type, socket.IPPROTO_TCP, bound.detach())


class Listener(uvicorn.Server):
    """A server that leaves Ctrl-C to whoever started it."""

    def __init__(self, app: Any) -> None:
        # No access log, since every address holds a token.
        quiet: dict[str, Any] = {"log_level": "critical", "access_log": False, "lifespan": "off"}
        super().__init__(uvicorn.Config(app, timeout_graceful_shutdown=1, ws="none", **quiet))

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield


class Reach:
    def __init__(self, port: int, public_url: str | None = None) -> None:
        self.port = port
        self.public = _origin(public_url) if public_url else None
        self.lan: list[str] = []
        self._listener: Listener | None = None
        self._serving: asyncio.Task[None] | None = None

    @property
    def for_players(self) -> str:
        return self.public or f"http://{(self.lan or [LOOPBACK])[0]}:{self.port}"

    def admits(self, host: str, origin: str | None) -> bool:
        """Another name would be DNS rebinding, and another origin a forged request."""
        names = {LOOPBACK, "localhost", *self.lan, self.public and urlsplit(self.public).hostname}
        name = host.lower().partition(":")[0]
        return name in names and origin in (None, f"http://{host}", self.public)

    def share(self, app: Any) -> None:
        if self.lan:
            return
        sockets = {}
        for address in lan_addresses():
            with suppress(OSError):
                sockets[address] = listening(address, self.port)
        if not sockets:
            raise HotsimError("This machine is on no local network. Join the wifi, and try again.")
        self.lan, self._listener = list(sockets), Listener(app)
        self._serving = asyncio.create_task(self._listener.serve(list(sockets.values())))

    async def stop_sharing(self) -> None:
        self.lan = []
        if self._listener and self._serving:
            self._listener.should_exit = True
            await self._serving


def _origin(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url.strip().lower())
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/"):
            return f"{parts.scheme}://{parts.netloc}"
    raise HotsimError(
        f"--public-url is like https://table.example, with no path, not {quoted(url)}."
    )
