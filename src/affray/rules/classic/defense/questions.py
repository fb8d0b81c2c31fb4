"""The defender's choices: spending armor points and placing dice."""

import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from operator import sub
from typing import Any

from msgspec import Struct

from affray.engine.attacks.changes import Least, changes_made, results_of, ways_to_change
from affray.engine.questions import Choice
from affray.engine.words import Words
from affray.errors import Illegal, Malformed
from affray.names import counted, plain_minus
from affray.rules.classic.defense.bruises import (
    Bruises,
    Pips,
    PlaceDice,
    harm_grade,
    off_highest,
    orders,
    quick_defense,
)
from affray.rules.classic.fighter import Person
from affray.rules.classic.hit import Lose, lose
from affray.rules.traveller.healing import STAT_NAMES, read_stat, stats_after
from affray.rules.traveller.upp import NAMES, Stats, in_numbers, spell


class Spending(Choice[Pips]):
    """Armor points off each random die. The option is the points taken off each."""

    kind = "defense"
    hint = "the points off each random die, such as 0 4"

    def __init__(self, who: str, random: Pips, bruise: Pips, points: int, carries: bool, label: Words) -> None:
        self.who, self.random, self.bruise, self.points = who, random, bruise, points
        self.carries, self.label = carries, label

    def prompt(self) -> Words:
        later = f"; bruise dice {_pips(self.bruise)} come after" if self.bruise else ""
        spend = (counted(self.points, "armor point"), _pips(self.random), later, _carrying(self.carries))
        return ("{@} may spend {} on random dice {}{}{} ({})", self.who, *spend, self.label)

    def topic(self) -> Words:
        return ("spending armor on {}", self.label)

    def about_dice(self) -> Hashable:
        return self.random, self.bruise, self.points

    def options(self) -> Iterator[Pips]:
        return (off for _, off in spends(self.random, self.points))

    def forced(self) -> bool:
        """Points beyond what the bruise dice show are of no use later, so keeping them is no choice."""
        least = min(sum(self.random), self.points - sum(self.bruise))
        return len(list(islice((off for off in self.options() if sum(off) >= least), 2))) < 2

    def default(self) -> Pips:
        """Every point that they can take, since the defender cannot steer these dice."""
        return off_highest(self.random, self.points)

    def read(self, text: str) -> Pips:
        if not re.fullmatch(r"\d{1,2}([\s,]+\d{1,2})*", text.strip()):
            raise Malformed(f"Type {self.hint}.")
        off = tuple(map(int, re.findall(r"\d+", text)))
        if off == (0,):
            return (0,) * len(self.random)
        if len(off) != len(self.random):
            raise Malformed(f"Type one number for each random die: {len(self.random)} in all.")
        _check_points_off(off, self.random)
        if sum(off) > self.points:
            raise Illegal(f"That is {sum(off)} points, and there are {self.points}.")
        return off

    def spell(self, option: Pips) -> str:
        return _pips(option)

    def describe(self, option: Pips) -> str:
        spent = [f"{points} off the {die}" for points, die in zip(option, self.random, strict=True) if points]
        return ", ".join(spent) or "nothing off"


def spends(dice: Pips, points: int) -> Iterator[tuple[Pips, Pips]]:
    """Each hand that the dice can be brought down to, in rising order, with the points off each die that make it."""
    seen = set()
    open_ways: list[tuple[Pips, Pips]] = [((), ())]
    while open_ways:
        hand, off = way = open_ways.pop()
        if hand in seen:
            continue
        seen.add(hand)
        if len(hand) == len(dice):
            yield way
        else:
            die = dice[len(hand)]
            most = min(die, points - sum(off))
            open_ways += [(tuple(sorted((*hand, die - more))), (*off, more)) for more in range(most, -1, -1)]


class Placement(Struct, frozen=True):
    after: Stats
    off: Pips  # armor points spent on each piece
    paths: tuple[tuple[int, ...], ...]  # for each, the stat that it goes on and then any that its excess goes to
    losses: tuple[Lose, ...]


class Placing(Choice[Placement]):
    kind = "defense"
    hint = "a stat for each die (dex dex-4 str: -4 spends armor, dex>end steers an excess), or the stats afterwards"

    def __init__(self, who: str, body: Person, bruises: Bruises, label: Words) -> None:
        self.who, self.body, self.stats, self.label = who, body, body.stats, label
        self.bruises = bruises.against(body.stats)
        self.overkill = bruises.adjustment - self.bruises.adjustment
        # No stat can come to zero, or one that is there already can take it all.
        for_free = 0 in body.stats and not (bruises.carries or bruises.in_order)
        self.routine = for_free or sum(bruises.pieces) - bruises.armor < min(body.stats)

    def prompt(self) -> Words:
        return ("{@} ({}) places {}{}{} ({})", self.who, spell(self.stats), *self._what(), self.label)

    def title(self) -> Words:
        return ("{@} places {}{}{} ({})", self.who, *self._what(), self.label)

    def _what(self) -> tuple[str, str, str]:
        bruises = self.bruises
        parts = [f"dice {_pips(bruises.dice)}"] if bruises.dice else []
        if bruises.adjustment > 0:
            parts.append(counted(bruises.adjustment + self.overkill, "single point"))
        what = " and ".join(parts) + (f", less {counted(bruises.armor, 'armor point')}" if bruises.armor else "")
        order = "; the first three go to STR, DEX and END" if bruises.in_order else ""
        return what, order, _carrying(bruises.carries)

    def topic(self) -> Words:
        return ("placing {}", self.label)

    def about_dice(self) -> Hashable:
        return self.bruises.dice, self.bruises.adjustment

    def options(self) -> Iterator[Placement]:
        return (self._placement(losses) for _, losses in ways_to_change(PlaceDice(self.bruises), self.body))

    def _placement(self, losses: Sequence[Any], in_turn: Sequence[int] = ()) -> Placement:
        """`in_turn` says which piece each loss is, if they are not in the order thrown."""
        pieces, body = self.bruises.pieces, self.body
        off, paths = [0] * len(pieces), [(0,)] * len(pieces)
        for index, loss in zip(in_turn or range(len(pieces)), losses, strict=True):
            before, body = body.stats, results_of(loss)[body]
            off[index] = pieces[index] - loss.amount
            paths[index] = tuple([stat for stat in loss.order if body.stats[stat] < before[stat]]) or loss.order[:1]
        return Placement(body.stats, tuple(off), tuple(paths), tuple(losses))

    def forced(self) -> bool:
        fatal = self.bruises.carries and sum(self.bruises.pieces) - self.bruises.armor >= sum(self.stats)
        return fatal or super().forced()

    def default(self) -> Placement:
        change, in_turn = quick_defense(self.bruises)
        return self._placement(changes_made(change, self.body), in_turn)

    def read(self, text: str) -> Placement:
        if (after := stats_after(text)) is None:
            return self._read_plan(text)
        within_reach = ways_to_change(PlaceDice(self.bruises), self.body, lambda b: min(map(sub, b.stats, after)) >= 0)
        for body, losses in within_reach:
            if body.stats == after:
                return self._placement(losses)
        raise Illegal(f"No way of placing these dice makes {spell(self.stats)} into {spell(after)}.")

    def _read_plan(self, text: str) -> Placement:
        bruises, pieces = self.bruises, self.bruises.pieces
        words = re.sub(r"\s*([->])\s*", r"\1", plain_minus(text).replace(",", " ")).split()
        terms = [re.fullmatch(r"([a-zA-Z>]+)(?:-(\d))?", word) for word in words]
        if not terms or not all(terms):
            raise Malformed(f"Type {self.hint}.")
        if len(terms) > len(pieces):
            raise Malformed(f"That names {len(terms)} stats, for {len(pieces)} dice and points.")
        wanted = [tuple(map(read_stat, term[1].split(">"))) for term in terms if term]
        wanted += wanted[-1:] * (len(pieces) - len(wanted))
        off = self._armor_off([int(term[2] or 0) for term in terms if term])
        body, losses = self.body, []
        for index, want in enumerate(wanted):
            if want[0] not in bruises.homes(index):
                raise Illegal(f"Die {index + 1} must go to {NAMES[index]}.")
            allowed = orders(want[:1], bruises.carries)
            steered = [order for order in allowed if order[: len(want)] == want[: len(order)]]
            ways = tuple([lose(order, pieces[index] - off[index]) for order in steered or allowed])
            losses.append(Least(harm_grade, ways).pick(body))
            body = results_of(losses[-1])[body]
        return self._placement(losses)

    def _armor_off(self, asked: list[int]) -> Pips:
        """The points asked for, and any left over off the highest dice."""
        dice, armor = self.bruises.dice, self.bruises.armor
        asked += [0] * (len(self.bruises.pieces) - len(asked))
        if sum(asked) > armor:
            raise Illegal(f"That is {sum(asked)} armor points, and there are {armor}.")
        _check_points_off(asked, dice)
        more = off_highest(tuple(die - points for die, points in zip(dice, asked, strict=False)), armor - sum(asked))
        return (*(a + b for a, b in zip(asked, more, strict=False)), *asked[len(dice) :])

    def spell(self, option: Placement) -> str:
        return f"={spell(option.after)}"

    def describe(self, option: Placement) -> str:
        return f"{self.working(option)}, leaving {in_numbers(option.after)}"

    def working(self, option: Placement) -> str:
        parts, points = [], []
        for index, (piece, off, path) in enumerate(zip(self.bruises.pieces, option.off, option.paths, strict=True)):
            where = " then ".join(NAMES[stat] for stat in path)
            if index >= len(self.bruises.dice):
                points.append(NAMES[path[-1]])
            else:
                parts.append(f"{piece} stopped" if off == piece else f"{piece}{f'-{off}' if off else ''} on {where}")
        parts += [f"{counted(points.count(name), 'point')} on {name}" for name in dict.fromkeys(points)]
        if self.overkill:
            parts.append(f"{counted(self.overkill, 'point')} more to no effect")
        return ", ".join(parts)

    def completions(self) -> Sequence[str]:
        return [name.lower() for name in STAT_NAMES]


def _check_points_off(off: Sequence[int], dice: Pips) -> None:
    for points, die in zip(off, dice, strict=False):
        if points > die:
            raise Illegal(f"A die showing {die} cannot lose {points}.")


def _pips(dice: Pips) -> str:
    return " ".join(map(str, dice))


def _carrying(carries: bool) -> str:
    return "; damage carries over" if carries else ""
