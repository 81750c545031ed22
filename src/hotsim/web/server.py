"""Starting and stopping the table."""

import asyncio
import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress

from hotsim.core.errors import HotsimError
from hotsim.table.store import Store, home
from hotsim.web.app import create_app
from hotsim.web.reach import LOOPBACK, Listener, Reach, listening
from hotsim.web.site import Site

# The same port each time keeps the links on phones working.
USUAL_PORTS = range(7700, 7720)


def run(port: int | None, *, lan: bool, browser: bool, public_url: str | None) -> None:
    with Store(home()) as store, _listen(port) as bound:
        site = Site(store, Reach(bound.getsockname()[1], public_url))
        try:
            with suppress(KeyboardInterrupt):
                asyncio.run(_serve(site, bound, lan, browser))
        finally:
            site.workers.close()


def _listen(port: int | None) -> socket.socket:
    for each in USUAL_PORTS if port is None else [port]:
        try:
            return listening(LOOPBACK, each)
        except OSError as error:
            fault = f"Cannot use port {each}: {os.strerror(error.errno or 0)}."
    raise HotsimError(f"{fault} Stop what is using it, or choose another with --port.")


async def _serve(site: Site, bound: socket.socket, lan: bool, browser: bool) -> None:
    app, reach = create_app(site), site.reach
    if lan:
        reach.share(app)
    link = f"http://{LOOPBACK}:{reach.port}/gm/{site.tokens.of('gm')}"
    print(link, flush=True)
    shared = (
        f"Players can join at {reach.for_players}"
        if reach.lan or reach.public
        else "Only this machine can reach the table until you share it"
    )
    print(f"That link is the GM's: keep it to yourself. {shared}. Ctrl-C stops.", file=sys.stderr)
    if browser:
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    listener = Listener(app)
    serving = asyncio.create_task(listener.serve([bound]))
    try:
        await asyncio.shield(serving)
    finally:
        site.close()
        listener.should_exit = True
        await asyncio.gather(serving, reach.stop_sharing())
