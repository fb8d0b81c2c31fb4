"""Simulations that run behind a page, which asks how they stand. static/js/desk/trials.js draws them."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event, Lock
from time import monotonic

from fastapi import FastAPI, Request, Response
from msgspec import Struct

from affray.analysis.workers import WarmPool, cores
from affray.desk.campaigns.campaign import Campaign
from affray.desk.encounters import evening
from affray.desk.setup import danger
from affray.desk.setup.danger import Assessment, Danger, Running
from affray.desk.setup.editor import SetupEditor
from affray.desk.storage.desk_store import DeskStore
from affray.desk.workshop import trying
from affray.errors import Stale
from affray.web.desk.routing import Desk, Number

_ABANDONED_AFTER = 70.0  # seconds without a question from the page; a hidden tab may ask only once a minute
_FIRST_FIGURES_WAIT = 1.0  # seconds that a question waits, if there is nothing to show yet
_MOST_WORKERS = 8  # each keeps its memory for as long as the server runs
_MOST_TRIALS = 4  # at once, from several windows


class Simulate(Struct, tag="simulate"):
    encounter: Number
    fights: int
    alternatives: list[danger.Alternative] = []


class Balance(Struct, tag="balance"):
    encounter: Number
    fights: int
    varied: int | str  # an entry for its head count, or a side for its skill
    win: float


class TryRules(Struct, tag="rules"):
    encounter: Number
    fights: int
    revision: trying.Revision


class WholeEvening(Struct, tag="evening"):
    campaign: Number
    evenings: int
    plan: list[evening.Planned]
    medic: int = 0


class ReadProgress(Struct, tag="progress"):
    trial: str
    stop: bool = False


TrialRequest = Simulate | Balance | TryRules | WholeEvening | ReadProgress


class Progress(Struct):
    done: int
    wanted: int
    finished: bool
    danger: Danger | None  # as it stands


class Trial:
    def __init__(self, assessment: Assessment, pool: WarmPool) -> None:
        self.stopped, self._asked_at = False, monotonic()
        self._done, self._wanted = 0, 1
        self._draw: Callable[[], Danger | None] = lambda: None
        self._has_figures = Event()
        thread = ThreadPoolExecutor(1)
        running = Running(pool.jobs, pool, self._count, self._over, self._keep)
        self.result: Future[Danger] = thread.submit(assessment, running)
        self.result.add_done_callback(lambda result: self._has_figures.set())
        thread.shutdown(wait=False)

    def _count(self, done: int, wanted: int) -> None:
        self._done, self._wanted = done, wanted

    def _keep(self, draw: Callable[[], Danger]) -> None:
        self._draw = draw
        self._has_figures.set()

    def _over(self) -> bool:
        return self.stopped or monotonic() - self._asked_at > _ABANDONED_AFTER

    def progress(self, stop: bool) -> Progress:
        self._asked_at, self.stopped = monotonic(), self.stopped or stop
        self._has_figures.wait(_FIRST_FIGURES_WAIT)
        finished = self.result.done()
        return Progress(self._done, self._wanted, finished, self.result.result() if finished else self._draw())


class Trials:
    """They share one pool of workers, which stay warm from one to the next."""

    def __init__(self) -> None:
        self._pool, self._lock = WarmPool(min(cores(), _MOST_WORKERS)), Lock()
        self._trials: dict[str, Trial] = {}  # oldest first

    def start(self, assessment: Assessment) -> str:
        with self._lock:
            if len(self._trials) == _MOST_TRIALS:
                spent = (name for name, trial in self._trials.items() if trial.stopped or trial.result.done())
                self._trials.pop(next(spent, next(iter(self._trials)))).stopped = True
            self._trials[name := secrets.token_hex(8)] = Trial(assessment, self._pool)
        return name

    def progress(self, name: str, stop: bool) -> Progress:
        if not (trial := self._trials.get(name)):
            raise Stale("That simulation is no longer running. Run it again.")
        return trial.progress(stop)

    def stop(self) -> None:
        for trial in self._trials.values():
            trial.stopped = True
        wait([trial.result for trial in self._trials.values()])
        self._pool.shutdown(cancel_futures=True)

    def register(self, site: FastAPI, desk: Desk) -> None:
        @site.post("/trials/ask")
        async def ask(request: Request) -> Response:
            return await desk.answer(request, TrialRequest, self._serve)

    def _serve(self, store: DeskStore, request: TrialRequest) -> object:
        match request:
            case Simulate(encounter, n, alternatives):
                return self.start(danger.compared(SetupEditor(store, encounter), alternatives, n))
            case Balance(encounter, n, varied, win):
                return self.start(danger.balanced(SetupEditor(store, encounter), varied, win, n))
            case TryRules(encounter, n, revision):
                return self.start(trying.fight_change(SetupEditor(store, encounter), revision, n))
            case WholeEvening(campaign, n, plan, medic):
                return self.start(evening.assessed(store, Campaign.numbered(store, campaign), plan, medic, n))
            case ReadProgress(trial, stop):
                return self.progress(trial, stop)
