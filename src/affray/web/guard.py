"""Keeping other sites out. Any page open in the referee's browser can send requests to this machine."""

from collections.abc import Collection

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Nothing is fetched from elsewhere, and no other site may frame the table and steer clicks into it.
_POLICY = b"default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'none'"


class Guard:
    """Serves only requests that name one of our `hosts`, and that no other site's page has made."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self.app, self.hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), (b"content-security-policy", _POLICY)]
            await send(message)

        if scope["type"] == "lifespan" or self._ours(Headers(scope=scope)):
            await self.app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse("Affray answers only its own pages.", 403)(scope, receive, send)

    def _ours(self, headers: Headers) -> bool:
        host = headers.get("host", "").lower()
        own = f"http://{host}"
        # A link from elsewhere may open a page. An image or a script from elsewhere carries no Origin, but says this.
        embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site") and (
            headers.get("sec-fetch-dest") != "document"
        )
        return host in self.hosts and headers.get("origin", own).lower() == own and not embedded
