"""The page of one fight. The server sends plain data, and static/js/table.js draws it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from threading import Event
from typing import Any

from msgspec import ValidationError, convert, to_builtins
from nicegui import events, ui

from affray.errors import Mistake
from affray.session.session import Session
from affray.web.fights import Fights, OpenFight
from affray.web.requests import Enter, Request, Slow
from affray.web.shell import dress, trouble
from affray.web.state import State, state, tools

_LOOK_AGAIN = 1.0  # seconds between checks for what a terminal has done to the same fight


def register(fights: Fights) -> None:
    @ui.page("/fight/{number}", response_timeout=60)
    async def page(number: int) -> None:
        try:
            fight = await fights.open(number)
            await fight.change(Session.refresh)
            first, kit = await fight.read(lambda session: (state(session), tools(session)))
        except Mistake as mistake:
            trouble(str(mistake))
            return
        dress(first.view.title, "table", "dice", "roster", "ground", "map", "prompts", "boards", "log", "dialogs")
        Window(fight, first).props["tools"] = to_builtins(kit)


class Window(ui.element, component="static/js/fight_window.js"):
    """One browser tab on a fight. It answers the page's requests, and shows it every change."""

    def __init__(self, fight: OpenFight, first: State) -> None:
        super().__init__()
        self._fight = fight
        self._cancelled = Event()  # stops the slow work in hand
        self._stopped = Event()  # takes the fight back from the tactics
        self.props["first"] = to_builtins(first)
        self.on("request", self._serve)
        self.on("stop", self._stopped.set, [])
        fight.windows.add(self._show)
        ui.timer(_LOOK_AGAIN, self._look_again)

    def _handle_delete(self) -> None:
        self._cancelled.set()
        self._fight.windows.discard(self._show)
        super()._handle_delete()

    async def _look_again(self) -> None:
        try:
            await self._fight.change(Session.refresh)
        except Mistake as mistake:
            self.run_method("complain", str(mistake))

    async def _show(self) -> None:
        self._cancelled.set()
        now = await self._fight.read(lambda session: to_builtins(state(session)))
        self.run_method("show", now)

    async def _serve(self, event: events.GenericEventArguments) -> None:
        ticket, body = event.args
        reply: dict[str, Any] = {"mistake": "Affray failed at that. The terminal has the details."}
        self._cancelled.set()
        self._cancelled = cancelled = Event()
        try:
            request = convert(body, Request)
            work: Callable[[Session], object]
            if isinstance(request, Enter):
                self._stopped.clear()
                work = partial(request.serve, stopped=self._stopped.is_set)
            else:
                work = request.serve
            result = await self._fight.change(work)
            if isinstance(result, Slow):
                result = await asyncio.to_thread(_unless, cancelled, result)
            reply = {"result": to_builtins(result)}
        except (Mistake, ValidationError) as mistake:
            reply = {"mistake": str(mistake)}
        finally:
            self.run_method("reply", ticket, reply)


def _unless(cancelled: Event, slow: Slow) -> object:
    """None if it is cancelled. The page asks again if it still wants to know."""

    def pulse() -> None:
        if cancelled.is_set():
            raise CancelledError

    with suppress(CancelledError):
        pulse()
        return slow.work(pulse)
    return None
