"""Time simulated fights beside the d20 package, and print the tables of docs/speed.md and docs/tactics.md.

    python benchmarks/simulation.py [speed|crowds|house|cores|memory|tactics|enemies|profile]...

Each timing is made in a new process, so it includes filling the caches. `cores` needs an idle machine.
"""

import resource
import signal
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import d20
from msgspec.structs import replace

import affray
from affray.analysis.changes import changed, read_source
from affray.engine.play.menu import Act
from affray.engine.play.turns import GIVE_TURNS, NEW_ROUND, NEXT_TURN, OPENING
from affray.engine.tactics import TACTICS

FIGHTS = {
    "ct-simple": "starport",
    "ct-updated": "starport",
    "ct-book": "starport",
    "t5": "t5-checkpoint",
    "megatraveller": "mt-boarding",
    "sr6": "sr6-loading-dock",
    "cepheus": "ce-customs",
}


def crowd(rules, times=1):
    scenario = read_source(FIGHTS[rules])
    people = [entry | {"count": entry.get("count", 1) * times} for entry in scenario["combatant"]]
    return changed(scenario | {"combatant": people}, {"rules": rules})


def mirror(rules, red, blue):
    """The first side of the fight against a copy of itself."""
    scenario = read_source(FIGHTS[rules])
    party = [entry for entry in scenario["combatant"] if entry["side"] == scenario["combatant"][0]["side"]]
    people = [
        entry | {"name": f"{side} {entry['name']}", "side": side, "tactic": tactic}
        for side, tactic in (("Red", red), ("Blue", blue))
        for entry in party
    ]
    return changed(scenario | {"combatant": people}, {"rules": rules})


def bare_rolls():
    """How many d20 makes in a second of CPU time."""
    began = time.process_time()
    for _ in range(30_000):
        d20.roll("2d6+2")
    return 30_000 / (time.process_time() - began)


def timed(rules, n, times=1):
    """CPU seconds, attack throws, and d20's rate, as the mean of a run before and one after."""
    fight, before, began = crowd(rules, times), bare_rolls(), time.process_time()
    result = affray.simulate(fight, n, seed=1, jobs=1)
    return time.process_time() - began, result.attacks, (before + bare_rolls()) / 2


def peak_memory(rules, marks):
    """Megabytes, as one run passes each of these numbers of fights."""
    peaks = []

    def note(done, _):
        if done >= marks[len(peaks)]:
            peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)

    affray.simulate(crowd(rules), marks[-1], seed=1, jobs=1, progress=note)
    return peaks


def afresh(work, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def head(*cells):
    row(*cells)
    print("|---" * len(cells) + "|")


def speed(n=10_000):
    head("Rules", "Fight", "Attacks a fight", "10,000 fights", "Attacks a second", "d20 rolls a second", "Ratio")
    for rules, example in FIGHTS.items():
        seconds, attacks, rolls = afresh(timed, rules, n)
        rate = attacks / seconds
        figures = (f"{attacks / n:.1f}", f"{seconds:.1f} s", f"{round(rate, -3):,.0f}", f"{round(rolls, -3):,.0f}")
        row(f"`{rules}`", f"`{example}`", *figures, f"{rate / rolls:.2f}")


def crowds():
    head("Rules", "An attack", "With ten times the combatants", "Ratio")
    for rules in FIGHTS:
        few, many = (seconds / attacks for seconds, attacks, _ in (afresh(timed, rules, 2000 // t, t) for t in (1, 10)))
        row(f"`{rules}`", f"{few * 1e6:.0f} µs", f"{many * 1e6:.0f} µs", f"{many / few:.1f}")


def with_three_rules(rules, n):
    """CPU seconds and attack throws, with a bonus on good hits, a wound penalty and armor that wears."""
    written = {
        "effect": [{"name": "worn", "stacks": True, "rule": [{"on": "armor", "points": "level"}]}],
        "rule": [
            {"name": "Good hit", "on": "damage", "when": "margin >= 4", "points": 2},
            {"name": "Pain", "on": "attack", "dm": "-min(attacker.wounded_stats, 2)"},
            {"name": "Armor wears", "on": "wound", "when": "points > 0", "apply": "worn"},
        ],
    }
    fight, began = changed(read_source(FIGHTS[rules]) | written, {"rules": rules}), time.process_time()
    result = affray.simulate(fight, n, seed=1, jobs=1)
    return time.process_time() - began, result.attacks


def house(n=10_000):
    head("Rules", "10,000 plain fights", "With three written rules", "Ratio", "Ratio for each attack")
    for rules in FIGHTS:
        (plain, few, _), (ruled, many) = afresh(timed, rules, n), afresh(with_three_rules, rules, n)
        row(
            f"`{rules}`",
            f"{plain:.1f} s",
            f"{ruled:.1f} s",
            f"{ruled / plain:.2f}",
            f"{ruled / plain * few / many:.2f}",
        )


def by_the_clock(rules, n, jobs):
    began = time.perf_counter()
    affray.simulate(crowd(rules), n, seed=1, jobs=jobs)
    return time.perf_counter() - began


def cores(n=20_000):
    head("Rules", "10,000 on two jobs", f"{n:,} on one", f"{n:,} on two", "Ratio")
    for rules in FIGHTS:
        seconds = [afresh(by_the_clock, rules, *run) for run in ((10_000, 2), (n, 1), (n, 2))]
        row(f"`{rules}`", *(f"{taken:.1f} s" for taken in seconds), f"{seconds[1] / seconds[2]:.2f}")


def memory(marks=(20_000,)):
    head("Rules", *(f"{n:,}" for n in marks))
    for rules in FIGHTS:
        row(f"`{rules}`", *(f"{peak:.0f} MB" for peak in afresh(peak_memory, rules, marks)))


def tactics(n=1000):
    head("Rules", *(f"`{name}`" for name in TACTICS))
    for rules in FIGHTS:
        results = (affray.simulate(mirror(rules, "standard", name), n, seed=1, jobs=1) for name in TACTICS)
        row(f"`{rules}`", *(f"{r.wins['Red'].p:.0%} to {r.wins['Blue'].p:.0%}" for r in results))


def enemies(n=2000):
    """The PCs of `bar-brawl` against Kessler and more and more of the thugs of `starport`."""
    starport = read_source("starport")
    party = [entry for entry in read_source("bar-brawl")["combatant"] if entry.get("role") == "pc"]
    gunmen = [entry for entry in starport["combatant"] if entry["name"] in ("Kessler", "Thug")]
    head("Thugs", "Every PC is down", "A PC dies")
    for thugs in (1, 3, 7):
        pcs = affray.simulate(changed(starport | {"combatant": party + gunmen}, {"Thug.count": thugs}), n, seed=1).pcs
        row(str(thugs), *(f"{pcs[event].p:.0%}" for event in ("all-pcs-down", "pc-dies")))


def time_by_part(rules):
    """Sampled, since a tracing profiler would overstate the many short calls."""
    fight, samples = crowd(rules), Counter()
    upkeep = (*fight.rules.opening(fight), *fight.rules.upkeep(replace(fight, round=2)))
    turns = {type(stage) for stage in (*upkeep, OPENING, NEW_ROUND, GIVE_TURNS, NEXT_TURN)}

    def sample(_, frame):
        # A simulation takes a volley at once, without its `run`.
        while frame and not (frame.f_code.co_name in ("run", "_at_once") and "fight" in frame.f_code.co_varnames):
            frame = frame.f_back
        stage = frame and type(frame.f_locals.get("self") or frame.f_locals["volley"])
        samples[
            "Between" if not stage else "Choosing" if stage is Act else "Turns" if stage in turns else "Acting"
        ] += 1

    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, 0.002, 0.002)
    affray.simulate(fight, 10_000, seed=1, jobs=1)
    signal.setitimer(signal.ITIMER_PROF, 0)
    return samples


def profile(parts=("Choosing", "Acting", "Turns", "Between")):
    head("Rules", *parts)
    for rules in FIGHTS:
        samples = afresh(time_by_part, rules)
        row(f"`{rules}`", *(f"{samples[part] / samples.total():.0%}" for part in parts))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, crowds, house, cores, memory, tactics, enemies, profile)}
    for name in sys.argv[1:] or ("speed", "crowds"):
        parts[name]()
        print()
