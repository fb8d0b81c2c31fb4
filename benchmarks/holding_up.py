"""Kills, a full disk, a locked or damaged database, two front ends at once, and a full table. See docs/reliability.md.

Each trial starts a server of its own on loopback, in a temporary folder, and stops at the first thing that is wrong.
Usage: python benchmarks/holding_up.py [TRIAL...]
"""

import os
import resource
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Timer
from time import perf_counter, sleep

sys.path.insert(0, str(Path(__file__).parent.parent / "tests/helpers"))

from browsing import Server, Tab, chromium
from table_talk import AFFRAY, affray

from affray.session.session import Session
from affray.session.storage.store import FILE_NAME, FORMAT, Store
from affray.session.views.view import log

KILLS = 1000
NOTES = 100
PAUSE = 0.3  # seconds between answers at a full table: far quicker than people play
GONE = (OSError, HTTPException)


@contextmanager
def serving():
    with TemporaryDirectory() as folder, closing(Server(folder, "--lan", "--address", "127.0.0.1")) as server:
        yield server


class Fight:
    def __init__(self, server, scenario="starport", *lines, seed=1):
        self.server, self.page = server, server.fight(scenario, *lines, seed=seed)
        self.number = int(self.page.rpartition("/")[2])

    def call(self, method="GET", route="", body=None, key=None):
        return self.server.call(method, f"/api/fights/{self.number}{route}", body, key)

    def state(self):
        status, reply = self.call()
        assert status == 200, reply
        return reply["state"]

    def answer(self, state):
        return self.call("POST", "/answer", {"answers": {state["view"]["prompts"][0]["id"]: ""}})


def database(server):
    return closing(sqlite3.connect(server.folder / FILE_NAME, isolation_level=None))


def check_whole(server):
    with database(server) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def kills():
    random, answers, unacknowledged = Random(1), 0, 0
    with serving() as server:
        fight = Fight(server)
        for kill in range(KILLS):
            if not (known := fight.state())["view"]["prompts"]:
                fight = Fight(server, random.choice(["starport", "sr6-warehouse", "mt-boarding"]), seed=kill)
                known = fight.state()
            killer = Timer(random.uniform(0, 0.3), server.close)
            killer.start()
            with suppress(*GONE):
                while known["view"]["prompts"]:
                    status, reply = fight.answer(known)
                    assert status == 200, reply
                    known, answers = reply["state"], answers + 1
            killer.join()
            server.start()
            found = fight.state()
            if found["version"] == known["version"] + 1:  # saved, and killed before it could say so
                unacknowledged += 1
                found = fight.call("POST", "/undo")[1]["state"] | {"version": known["version"]}
            assert found == known, f"kill {kill} lost or changed an answer"
        check_whole(server)
    print(f"{KILLS} kills: none of {answers} acknowledged answers lost; {unacknowledged} more saved just before a kill")


@contextmanager
def refusing(what):
    """While the block keeps the database from being written, an answer must be refused and change nothing."""
    with serving() as server:
        other, fight = Fight(server, "marquis"), Fight(server)
        others, before = other.state(), fight.state()

        def refused():
            status, reply = fight.answer(before)
            assert status == 503, reply
            assert fight.state() == before
            print(f"{what}: {reply['mistake'].replace(str(server.folder), 'DATA')}")

        yield server, refused
        assert fight.answer(before)[1]["state"]["version"] == before["version"] + 1
        assert other.state() == others
        check_whole(server)


def full_disk():
    """The server may write no byte to any file, which needs no small disk and no privileges."""
    with refusing("Full disk") as (server, refused):
        usual = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        refused()
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual)


def locked():
    with refusing("Locked") as (server, refused), database(server) as db:
        db.execute("BEGIN IMMEDIATE")
        refused()


def damaged():
    with serving() as server:
        other, fight = Fight(server, "marquis"), Fight(server)
        others, path = other.state(), server.folder / FILE_NAME
        with database(server) as db:
            db.execute("UPDATE steps SET moment = substr(moment, 9) WHERE fight = ?", [fight.number])
        status, reply = fight.call()
        assert status == 503, reply
        assert other.state() == others
        print(f"One damaged fight: {reply['mistake'].replace(str(server.folder), 'DATA')}")
        server.close()
        sound = path.read_bytes()
        harms = {
            "Overwritten": Random(1).randbytes(len(sound)),
            "Cut short": sound[: len(sound) // 2],
            "Newer": sound[:60] + (FORMAT + 1).to_bytes(4) + sound[64:],  # SQLite's user_version
        }
        for what, data in harms.items():
            path.write_bytes(data)
            run = affray("serve", "--no-browser", "--port", 0, "--data", server.folder)
            assert (run.returncode, path.read_bytes() == data) == (2, True), run.stderr
            print(f"{what}: {run.stderr.strip().replace(str(server.folder), 'DATA')}")


def two_front_ends():
    with serving() as server, chromium() as browser, ThreadPoolExecutor() as pool:
        fight = Fight(server, "starport", ".")
        tab = Tab(browser, server).open(f"{fight.page}?key={server.key}")
        command = [*AFFRAY, "resume", str(fight.number), "--data", server.folder]

        def terminal():
            with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as process:
                for number in range(NOTES):
                    print(
                        f"note t{number};",
                        "." * (number % 10 == 0) or "roll 1D",
                        sep="\n",
                        file=process.stdin,
                        flush=True,
                    )
                    sleep(Random(number).uniform(0, 0.5))
            return process.returncode

        typing, taken, box = pool.submit(terminal), [], tab.page.get_by_label("Command", exact=True)
        for tried in count(1):
            box.fill(f"note b{tried};")
            box.press("Enter")
            tab.page.wait_for_selector(".table[aria-busy=false]")
            taken += [f"b{tried};"] * (not box.input_value())
            if typing.done():
                break
        assert typing.result() == 0
        with closing(Store(server.folder)) as store:
            lines = [line.text for line in log(Session(store, fight.number))]
        notes = [line.split()[-1] for line in lines if line.endswith(";")]
        assert [note for note in notes if note[0] == "b"] == taken
        assert [note for note in notes if note[0] == "t"] == [f"t{number};" for number in range(NOTES)]
        assert [line["text"] for line in fight.call(route="?log_start=0")[1]["state"]["log"]] == lines
        check_whole(server)
    print(f"Terminal and browser: {NOTES} and {len(taken)} notes, each once; {tried - len(taken)} refused as stale")


def crowd(npcs):
    armed = {"upp": "999999", "armor": "Cloth", "weapons": ["Automatic Rifle"], "skills": "Rifle-1"}
    crew = {"name": "Marine", "side": "Crew", "role": "pc", "count": 8}
    mob = {"name": "Pirate", "side": "Pirates", "count": npcs, "weapons": ["Revolver"]}
    return {"rules": "ct-updated", "range": "medium", "combatant": [armed | crew, armed | mob]}


def busy_table(npcs, steps):
    """The referee's page is open in Chromium. Each phone keeps a request waiting, as its page does."""
    with serving() as server, chromium() as browser, ThreadPoolExecutor(8) as pool:
        fight = Fight(server, crowd(npcs), ".")
        keys = {name: key for name, key in server.seats(fight.page).items() if name != "Table screen"}
        tab = Tab(browser, server).open(f"{fight.page}?key={server.key}")
        arrivals, replies, updates = [], [], []

        def phone(key):
            tag = ""
            with suppress(*GONE):
                while "tag" in (reply := server.call("GET", f"/p/{key}/state?after={tag}", key="")[1]):
                    arrivals.extend([perf_counter()] * (reply["tag"] != tag))
                    tag = reply["tag"]

        try:
            phones = [pool.submit(phone, key) for key in keys.values()]
            for step in range(steps):
                if step % 15 == 14:
                    for line in ("heal all full", "set all condition unhurt"):
                        fight.call("POST", "/enter", {"line": line})
                    sleep(2 * PAUSE)
                prompt = fight.state()["view"]["prompts"][0]
                answers = {prompt["id"]: "no" if prompt["kind"] == "ending" else ""}
                arrivals.clear()
                start = perf_counter()
                if key := keys.get(prompt["name"]):
                    status, reply = server.call("POST", f"/p/{key}/ask", {"type": "answer", "answers": answers}, "")
                else:
                    status, reply = fight.call("POST", "/answer", {"answers": answers})
                assert status == 200, reply
                replies.append(perf_counter() - start)
                seen = -1
                while seen < len(arrivals):  # until the phones fall quiet
                    seen = len(arrivals)
                    tab.page.wait_for_timeout(1000 * PAUSE * (1 + npcs / 200))
                updates += [max(arrivals) - start] if arrivals else []
            assert not any(each.done() for each in phones)
            assert (tab.version, tab.faults) == (fight.state()["version"], [])
        finally:
            server.close()
    print(f"8 phones, a referee and {8 + npcs} combatants, at a load of {os.getloadavg()[0]:.1f}:")
    for what, times in (("answer acknowledged", replies), ("last phone up to date", updates)):
        print(f"  {what}: median {1000 * median(times):.0f} ms, 95% within {1000 * quantiles(times, n=20)[-1]:.0f} ms")


def phones():
    busy_table(8, 150)


def battle():
    busy_table(192, 60)


TRIALS = {trial.__name__: trial for trial in (full_disk, locked, damaged, two_front_ends, phones, battle, kills)}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(TRIALS):
        sys.exit(f"The trials are: {' '.join(TRIALS)}")
    for name in sys.argv[1:] or TRIALS:
        TRIALS[name]()
