"""Plain JSON in and out, for the phones and the API."""

from typing import Any

from fastapi import Request, Response
from msgspec import DecodeError, json

from affray.errors import Malformed, Mistake, Stale, StorageTrouble
from affray.web.desk import body

_LARGEST_REQUEST = 100_000  # bytes


class Shut(Mistake):
    """The key does not open this."""


def reply(value: object, status: int = 200) -> Response:
    return Response(json.encode(value), status, {"cache-control": "no-store"}, "application/json")


async def refuse(request: Request, mistake: Exception) -> Response:
    statuses: dict[type, int] = {Shut: 403, Stale: 409, StorageTrouble: 503}
    told = str(mistake)
    if isinstance(mistake, StorageTrouble) and not request.state.referee:
        told = "The fight cannot be read or saved just now, so nothing was changed. Tell the referee."
    return reply({"mistake": told}, statuses.get(type(mistake), 400))


async def read(request: Request, kind: Any, most: int = _LARGEST_REQUEST) -> Any:
    try:
        return json.decode(await body(request, most) or b"{}", type=kind)
    except (DecodeError, UnicodeError, RecursionError) as error:
        raise Malformed(f"The request cannot be read: {error}.") from None
