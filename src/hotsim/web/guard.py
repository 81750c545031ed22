"""What every request passes first: its Host and Origin, and how fast its sender is asking."""

from time import monotonic

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hotsim.web.reach import Reach

# Requests from one address: this many at once, and then this many a second.
BURST, PER_SECOND = 1000, 200

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    b"content-security-policy": POLICY.encode(),
    b"referrer-policy": b"same-origin",
    b"x-content-type-options": b"nosniff",
    b"cache-control": b"no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, reach: Reach) -> None:
        self.app, self.reach = app, reach
        # For each address, when its allowance would be whole again.
        self._whole_at: dict[str, float] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = dict(message["headers"])
                message["headers"] += [each for each in HEADERS.items() if each[0] not in own]
            await send(message)

        headers, app = Headers(scope=scope), self.app
        if not self.reach.admits(headers.get("host", ""), headers.get("origin")):
            app = PlainTextResponse("This table is not shared at that address.", 403)
        elif not self._allows((scope.get("client") or ("",))[0]):
            app = PlainTextResponse("Too many requests. Wait a moment.", 429, {"retry-after": "1"})
        await app(scope, receive, guarded)

    def _allows(self, address: str) -> bool:
        now = monotonic()
        if len(self._whole_at) > 1000:
            self._whole_at = {key: when for key, when in self._whole_at.items() if when > now}
        whole_at = max(self._whole_at.get(address, now), now) + 1 / PER_SECOND
        if whole_at - now > BURST / PER_SECOND:
            return False
        self._whole_at[address] = whole_at
        return True
