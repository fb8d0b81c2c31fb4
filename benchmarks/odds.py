"""Time Affray's odds beside icepool's, and print the tables of docs/speed.md.

    python benchmarks/odds.py            beside icepool
    python benchmarks/odds.py grid       a 36-cell grid, which must take under 2 s
    python benchmarks/odds.py weapons    every bundled weapon and action against FFF; rule sets may follow

Each timing is CPU time in a new process, so caches are cold. Imports and reading the scenario come before the clock.
"""

import json
import resource
import subprocess
import sys
import time
from functools import cache, partial
from itertools import product
from multiprocessing import get_context

import icepool
from icepool import Die, d6

import affray
import affray.solve.backward_pass
from affray.analysis.changes import changed, read_source
from affray.analysis.odds_grid.attack import ChosenAttack
from affray.analysis.odds_grid.cells import OddsGrid
from affray.engine.attacks.steps import Harm
from affray.engine.attacks.volley import volley
from affray.engine.questions import Pick
from affray.rules import RULE_SETS, rule_set
from affray.rules.classic.defense.bruises import Bruises
from affray.rules.classic.defense.placed_dice import random_then_bruise
from affray.solve.advice import weigh

REPEATS = 5
GRID_SECONDS = 2
UNHURT, HURT, STUNNED, OUT, SERIOUS, DEAD = range(6)


def duel(rules, attacker, target, distance):
    people = [{"name": "Ana", "side": "Red"} | attacker, {"name": "Bo", "side": "Blue"} | target]
    return affray.Matchup(affray.load({"rules": rules, "range": distance, "combatant": people}), "Ana", "Bo")


# Each case sets up, and returns the work to time. The work returns the chance that the target is down.


def simple():
    ana = {"upp": "7A7777", "weapons": ["Autopistol"], "skills": "Autopistol-1"}
    matchup = duel("ct-simple", ana, {"upp": "777777", "armor": "Cloth"}, "short")
    return lambda: matchup.odds("panic").downed


def updated():
    matchup = affray.Matchup(affray.load("marquis"), "Klue", "Marquis")
    return lambda: matchup.odds("panic").downed


def shadowrun():
    scores = {"body": 4, "agility": 8, "reaction": 4, "strength": 3, "willpower": 3, "intuition": 4, "edge": 2}
    ana = {"attributes": scores, "skills": "Firearms 7", "weapons": ["AK-97"]}
    matchup = duel("sr6", ana, {"attributes": scores}, "near")
    return lambda: matchup.odds("sa").downed


# The same in icepool: states merged between shots, and each step cached


def carry_right(stats, stat, points):
    stats = list(stats)
    for step in range(3):
        taken = min(points, stats[(stat + step) % 3])
        stats[(stat + step) % 3] -= taken
        points -= taken
    return tuple(stats)


def graded(stats, condition):
    return max(condition, (HURT, HURT, SERIOUS, DEAD)[stats.count(0)])


@cache
def passes(end):
    return 2 @ d6 <= end


@cache
def checked(stats, condition):
    if stats.count(0) != 1 or condition >= OUT:
        return stats, condition
    return passes(stats[2]).if_else((tuple(stat or 1 for stat in stats), STUNNED), (stats, OUT))


def chance_down(states):
    return float(states.marginals[1].probability(">=", OUT))


def icepool_simple():
    def lump(state, points, stat):
        if not points:
            return state
        stats = carry_right(state[0], stat, points)
        return checked(stats, graded(stats, state[1]))

    def work():
        wound = Die([4 @ d6 + 1, 3 @ d6 - 8, 2 @ d6 - 8], times=[4, 12, 20]).clip(0, None)
        shot = (2 @ d6 + 1 >= 8).if_else(wound, 0)
        return chance_down(icepool.map(lump, ((7, 7, 7), UNHURT), shot, Die([0, 1, 2]), repeat=3, star=False))

    return work


def icepool_updated():
    """With a fixed defense: armor off the highest dice, random first, and each bruise die on the highest stat."""

    def shaved(dice, armor):
        dice = list(dice)
        while armor and any(dice):
            dice[dice.index(max(dice))] -= 1
            armor -= 1
        return tuple(sorted(filter(None, dice), reverse=True)), armor

    def hand(count):
        return d6.pool(count).expand() if count else Die([()])

    @cache
    def thrown(random, armor, carries):
        def spend(lethal, bruise):
            lethal, left = shaved(lethal, armor)
            return lethal, shaved(bruise, left)[0] + (1,) * (not armor), carries

        return icepool.map(spend, hand(random), hand(3 - random), star=False)

    def attack(first, second, zone):
        if first + second + 2 < 8:
            return (), (), False
        random = max(0, min(3, (first + second - 6) // 2 + (zone == "head") - (zone == "arm")))
        return thrown(random, 0 if zone == "head" else 4, first == second)

    def land(stats, stat, die, carries):
        return carry_right(stats, stat, die if carries else min(die, stats[stat]))

    @cache
    def fall(stats, lethal, carries):
        if not lethal:
            return Die([stats])
        return Die([fall(land(stats, stat, lethal[0], carries), lethal[1:], carries) for stat in range(3)])

    @cache
    def place(stats, bruise, carries):
        for die in bruise:
            stats = land(stats, stats.index(min(stats) if 0 in stats and not carries else max(stats)), die, carries)
        return stats

    @cache
    def rest(stats, condition, bruise, carries):
        condition, after = graded(stats, condition), place(stats, bruise, carries)
        if stats.count(0) != 1 or condition >= OUT:
            return checked(after, graded(after, condition))
        passed = (tuple(stat or 1 for stat in after), STUNNED) if after.count(0) == 1 else (after, graded(after, OUT))
        return passes(stats[2]).if_else(passed, (after, graded(after, OUT)))

    def hit(state, dice):
        (stats, condition), (lethal, bruise, carries) = state, dice
        if not lethal:
            return rest(stats, condition, bruise, carries) if bruise else state
        return fall(stats, lethal, carries).map(lambda fallen: rest(fallen, condition, bruise, carries), star=False)

    def work():
        shot = icepool.map(attack, d6, d6, Die({"head": 4, "arm": 8, "body": 24}))
        return chance_down(icepool.map(hit, ((4, 12, 8), UNHURT), shot, repeat=3, star=False))

    return work


def icepool_shadowrun():
    def work():
        hit = Die([0, 0, 1])
        landed = icepool.map(lambda made, stopped: 6 + made - stopped if 0 < made >= stopped else 0, 15 @ hit, 8 @ hit)
        return float((landed - 4 @ hit).clip(0, None).probability(">=", 10))

    return work


def advice(random, bruise, adjustment, carries):
    matchup = duel("ct-updated", {"upp": "777777"}, {"upp": "FFF777"}, "short")
    fight, bo = matchup.fight, matchup.fight.roster()[1]
    fight.push(volley(Harm(bo.id, random_then_bruise(random, Bruises(bruise, adjustment, carries)))))
    return lambda: len(weigh(fight, Pick(bo.id, "defense", ())))


def one_attack(rules, attacker, target, distance, action):
    matchup = duel(rules, attacker, target, distance)
    return lambda: matchup.odds(action).exact


def guns_against_armor():
    vary = {
        "weapon": ["Revolver", "Autopistol", "Carbine", "Rifle", "SMG", "Auto Rifle"],
        "armor": ["none", "Jack", "Mesh", "Cloth", "Ablat", "Combat Armor"],
    }
    fight_for, attack = partial(changed, read_source("marquis")), ChosenAttack("Klue", range="short", action="panic")

    def work():
        cells = OddsGrid(fight_for, attack, vary, {"rules": "ct-simple"}).finished().cells
        return sum(cell.odds.exact for cell in cells)

    return work


def _timed(case, arguments):
    try:
        work = case(*arguments)
        start = time.process_time()
        result = work()
    except affray.Mistake:
        return None
    return time.process_time() - start, result, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def cold(case, *arguments):
    """Seconds, the result, and the most megabytes held. None if the attack is not legal."""
    with get_context("fork").Pool(1) as pool:
        return pool.apply(_timed, (case, arguments))


def median(case, *arguments, repeats=REPEATS):
    return sorted(cold(case, *arguments) for _ in range(repeats))[repeats // 2][:2]


def whole_process():
    def once():
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [sys.executable, "-m", "affray", "odds", "marquis", "Klue", "--json"]
        assert json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["exact"]
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return sorted(once() for _ in range(REPEATS))[REPEATS // 2]


def grid():
    seconds, exact = median(guns_against_armor)
    print(f"A ct-simple grid of {exact} exact cells: {seconds:.2f} s")
    if seconds >= GRID_SECONDS:
        sys.exit(f"That is over {GRID_SECONDS} s.")


def beside_icepool():
    print("| Work | Affray | icepool | Times as fast | Down, by each |\n|---|---|---|---|---|")
    for ours, theirs, repeats in (
        (simple, icepool_simple, 5),
        (updated, icepool_updated, 1),
        (shadowrun, icepool_shadowrun, 5),
    ):
        (seconds, down), (others, other_down) = median(ours), median(theirs, repeats=repeats)
        times = f"{seconds * 1e3:.1f} ms | {others * 1e3:.1f} ms | {others / seconds:.1f}"
        print(f"| {ours.__name__} | {times} | {down:.9f}, {other_down:.9f} |")
    print(f"\nThe whole process, one snapshot: {whole_process():.2f} s\n")
    for dice in ((6, 4, 2), (6, 5, 3, 2), (6, 5, 4, 3, 2)):
        hits = [
            (dice[:random], dice[random:], adjustment, carries)
            for random, adjustment, carries in product(range(len(dice) + 1), (-10, -4, 3), (False, True))
            if adjustment < 0 or not random
        ]
        timed = [median(advice, *hit, repeats=1) for hit in hits]
        times = sorted(seconds * 1e3 for seconds, _ in timed)
        missing = sum(not options for _, options in timed)
        spread = f"median {times[len(times) // 2]:.0f} ms, worst {times[-1]:.0f} ms"
        print(f"Advice, {len(dice)}D on FFF: {spread}; none for {missing} of {len(hits)}")


def pairs(rules, weapon):
    """Someone with the weapon, and the toughest of targets in each armor."""
    if rules == "sr6":
        scores = dict.fromkeys(("body", "agility", "reaction", "strength", "willpower", "intuition", "edge"), 7)
        ana = {"attributes": scores, "skills": "Firearms 7, Close Combat 7", "weapons": [weapon]}
        return [(ana, {"attributes": scores, "armor": "Full Body Armor"})]
    ana = {"upp": "9A9777", "weapons": [weapon], "skills": f"{weapon}-2"}
    return [(ana, {"upp": "FFF777"} | armor) for armor in ({}, {"armor": "Cloth"}, {"armor": "Battle Dress"})]


def weapons(*chosen):
    print("| Rules | Attacks | Exact | Slowest | Most memory |\n|---|---|---|---|---|")
    for rules in chosen or RULE_SETS:
        game, timed = rule_set(rules)(), {}
        names = next(field.values for field in game.fields if field.name == "weapons")
        for weapon, action in product(
            names, (verb.name for verb in game.verbs.values() if verb.attack and verb.listed)
        ):
            for ana, bo in pairs(rules, weapon):
                if found := cold(one_attack, rules, ana, bo, 1 if action == "swing" else 25, action):
                    timed[f"{weapon} {action} on {bo.get('armor', 'no armor')}"] = found
        slowest = max(timed, key=timed.get)
        exact, memory = sum(each[1] for each in timed.values()), max(each[2] for each in timed.values())
        print(
            f"| `{rules}` | {len(timed)} | {exact} | {timed[slowest][0]:.2f} s, {slowest} | {memory:.0f} MB |",
            flush=True,
        )


if __name__ == "__main__":
    name, *arguments = sys.argv[1:] or [""]
    {"": beside_icepool, "grid": grid, "weapons": weapons}[name](*arguments)
