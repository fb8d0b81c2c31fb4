"""Time simulated fights beside the d20 package, and print the tables of docs/simulation-speed.md and docs/tactics.md.

    python benchmarks/simulation.py [speed|crowds|cores|memory|tactics|profile]...

Each timing is made in a new process, so it includes filling the caches. `cores` needs an idle machine.
"""

import resource
import signal
import sys
import time
from collections import Counter
from multiprocessing import get_context

import d20

import affray
from affray.analysis.changes import changed, read_source
from affray.engine.tactics import TACTICS

FIGHTS = {
    "ct-simple": "starport",
    "ct-updated": "starport",
    "ct-book": "starport",
    "t5": "t5-checkpoint",
    "megatraveller": "mt-boarding",
    "sr6": "sr6-loading-dock",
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


def peak_memory(rules, n):
    affray.simulate(crowd(rules), n, seed=1, jobs=1)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def afresh(work, *arguments):
    with get_context("spawn").Pool(1) as pool:
        return pool.apply(work, arguments)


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


def cores(n=40_000):
    head("Rules", "Fights", "One job", "Two jobs", "Ratio")
    for rules in ("ct-simple", "ct-updated"):
        seconds = []
        for jobs in (2, 1):  # in this order, since forked workers would inherit warm caches
            began = time.perf_counter()
            affray.simulate(crowd(rules), n, seed=1, jobs=jobs)
            seconds.insert(0, time.perf_counter() - began)
        row(f"`{rules}`", f"{n:,}", *(f"{taken:.1f} s" for taken in seconds), f"{seconds[0] / seconds[1]:.2f}")


def memory():
    head("Fights", "Peak memory")
    for n in (1000, 15_000, 45_000):
        row(f"{n:,}", f"{afresh(peak_memory, 'ct-updated', n):.0f} MB")


def tactics(n=1000):
    head("Rules", *(f"`{name}`" for name in TACTICS))
    for rules in FIGHTS:
        results = (affray.simulate(mirror(rules, "standard", name), n, seed=1, jobs=1) for name in TACTICS)
        row(f"`{rules}`", *(f"{r.wins['Red'].p:.0%} to {r.wins['Blue'].p:.0%}" for r in results))


def time_by_stage(rules):
    """Sampled, since a tracing profiler would overstate the many short calls."""
    samples = Counter()

    def sample(_, frame):
        while frame and not (frame.f_code.co_name == "run" and "fight" in frame.f_code.co_varnames):
            frame = frame.f_back
        samples[frame.f_code.co_qualname.partition(".")[0] if frame else "(between stages)"] += 1

    fight = crowd(rules)
    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, 0.002, 0.002)
    affray.simulate(fight, 5000, seed=1, jobs=1)
    signal.setitimer(signal.ITIMER_PROF, 0)
    return samples


def profile():
    for rules in ("ct-simple", "ct-updated"):
        samples = afresh(time_by_stage, rules)
        print(rules, *(f"{stage} {count / samples.total():.0%}" for stage, count in samples.most_common()), sep=", ")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, crowds, cores, memory, tactics, profile)}
    for name in sys.argv[1:] or ("speed", "crowds"):
        parts[name]()
        print()
