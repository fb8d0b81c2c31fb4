"""One message to a Discord webhook, and what its answer means.

Whoever has a webhook's address can post with it, so no message from here quotes it, or any error that might.
"""

import os
import re
from contextlib import suppress
from email.message import Message
from http import HTTPStatus
from http.client import HTTPException
from typing import Literal, NamedTuple
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from msgspec import json

from affray.errors import Malformed

LONGEST_MESSAGE = 2000  # characters
SECONDS_TO_ANSWER = 10
_LONGEST_WAIT = 3600.0
_SUPPRESS_EMBEDS = 1 << 2
_ADDRESS = re.compile(
    r"(?:https://)?(?:(?:www|ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/(\d{1,20}/[\w-]{1,200})/?(\?\S*)?",
    re.ASCII | re.IGNORECASE,
)


class Answer(NamedTuple):
    verdict: Literal["sent", "limited", "failed", "refused", "gone"]
    wait: float = 0.0  # the seconds that Discord asks for before the next message
    trouble: str = ""


def read_address(text: str) -> str:
    """The part of it that is the webhook's own, with the query for a message."""
    if not (found := _ADDRESS.fullmatch(text.strip().strip("<>\"'"))):
        raise Malformed(
            "That is not the address of a Discord webhook. In the channel's settings, open Integrations,"
            " then Webhooks, and press Copy Webhook URL.",
            field="address",
        )
    thread = re.search(r"[?&](thread_id=\d{1,20})(?:&|$)", found[2] or "", re.ASCII)
    # Without `wait`, Discord does not say when it drops a message.
    return f"{found[1]}?wait=true" + (f"&{thread[1]}" if thread else "")


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *_: object) -> None:
        return None


def send(webhook: str, text: str) -> Answer:
    api = os.environ.get("AFFRAY_DISCORD_API", "https://discord.com/api/v10")  # the tests have a stand-in
    body = json.encode({"content": text, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS})
    headers = {"Content-Type": "application/json", "User-Agent": "DiscordBot (affray, 1)"}
    try:
        request = Request(f"{api}/webhooks/{webhook}", body, headers)
        with build_opener(_NoRedirects).open(request, timeout=SECONDS_TO_ANSWER) as response:
            return Answer("sent", _until_reset(response.headers))
    except HTTPError as refusal:
        with refusal:
            return _meaning(refusal.code, refusal.headers)
    except (OSError, HTTPException):
        return Answer("failed", trouble="Discord cannot be reached. Affray keeps trying.")


def _meaning(status: int, headers: Message) -> Answer:
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return Answer("limited", max(_seconds(headers["Retry-After"]), _until_reset(headers)))
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
        trouble = f"Discord no longer accepts this webhook (error {status}), so nothing is posted. Connect it afresh."
        return Answer("gone", trouble=trouble)
    if 400 <= status < 500 and status != HTTPStatus.REQUEST_TIMEOUT:
        trouble = (
            f"Discord refused a message (error {status}), and it was left out. The server's filters may have"
            " stopped it. For a forum channel, end the address with ?thread_id= and the post's number."
        )
        return Answer("refused", _until_reset(headers), trouble)
    return Answer("failed", trouble=f"Discord is not taking messages (error {status}). Affray keeps trying.")


def _until_reset(headers: Message) -> float:
    return _seconds(headers["X-RateLimit-Reset-After"]) if headers["X-RateLimit-Remaining"] == "0" else 0.0


def _seconds(header: str | None) -> float:
    with suppress(ValueError):
        return min(_LONGEST_WAIT, max(0.0, float(header or 0)))
    return 0.0
