"""Resolving a declared attack: every attack throw, then every location, then the wounds."""

from functools import cached_property, lru_cache
from itertools import groupby
from operator import itemgetter

from msgspec.structs import replace

from affray.engine.actions import Preview, give_away, tell_attacks
from affray.engine.branching import Chances, branches, merged
from affray.engine.fight import Stage, Stages
from affray.engine.harm import Harm
from affray.engine.modifiers import Modifier
from affray.engine.questions import REFEREE, Throw
from affray.engine.table import Table
from affray.engine.words import Words, joined, private
from affray.names import counted
from affray.rules.megatraveller.fighter import Carried, MegaFight
from affray.rules.megatraveller.hits import Hits, Wound
from affray.rules.megatraveller.penetration import damage
from affray.rules.megatraveller.shots import Shot
from affray.rules.megatraveller.sides import REALIGN, spend
from affray.rules.megatraveller.throws import TASK_DICE, column_dice
from affray.rules.traveller.called_shots import zone_dice
from affray.rules.traveller.in_hand import after_use
from affray.values import Value

Aimed = tuple[tuple[str, Shot], ...]  # each throw with its target


def previews(shots: Aimed) -> tuple[Preview, ...]:
    return tuple([_preview(target, shot) for target, shot in shots])


@lru_cache(maxsize=1 << 14)
def _preview(target: str, shot: Shot) -> Preview:
    overt = Preview(target, f"{shot.overt}, before their defense", shot.overt.modifiers, ()) if shot.overt else None
    return Preview(target, str(shot.task), shot.task.modifiers, (("dm", shot.task.dm),), overt)


@lru_cache(maxsize=1 << 14)
def with_dm(shot: Shot, extra: Modifier) -> Shot:
    return replace(shot, task=shot.task.plus(extra), overt=shot.overt and shot.overt.plus(extra))


class Attack(Stage, frozen=True, dict=True):
    """The moment of attacking, if nobody has interrupted."""

    deed: str  # "autofires", "punches"
    weapon: str
    rounds: int
    points: int  # from the tactical pool
    shots: Aimed

    @cached_property
    def volley(self) -> "Volley":
        return Volley(self.who, self.shots)

    def run(self, fight: MegaFight, table: Table) -> Stages:
        attacker = fight.people[self.who]
        if not fight.rules.able(fight, attacker):
            return ()
        give_away(attacker, table)
        attacker.target = self.shots[0][0]
        if carried := after_use(attacker.weapons, self.weapon, self.rounds):
            attacker.draw(carried)
            if carried.magazine:
                table.fired(self.who, self.rounds)
        spend(fight, attacker, self.points)
        if table.logs:
            self._tell(carried, table)
        return (self.volley,) if table.simulates else (self.volley, REALIGN)

    def _tell(self, carried: Carried | None, table: Table) -> None:
        targets = joined((("{@}", who) for who in dict.fromkeys(who for who, _ in self.shots)), " and ")
        table.say("{@} {} {} ({}).", self.who, self.deed, targets, self.weapon, kind="action")
        if carried and carried.magazine and self.rounds:
            table.say("{} fired, {} left.", counted(self.rounds, "round"), carried.magazine.loaded, secret=self.who)
        tell_attacks(self.who, previews(self.shots), table)


class Volley(Stage, frozen=True, dict=True):
    shots: Aimed

    def adjusted(self, modifier: Modifier) -> Stage:
        return Volley(self.who, tuple((target, with_dm(shot, modifier)) for target, shot in self.shots))

    @cached_property
    def _tries(self) -> "list[tuple[str, list[Try]]]":
        return [(target, [_try(shot) for _, shot in at]) for target, at in groupby(self.shots, itemgetter(0))]

    def run(self, fight: MegaFight, table: Table) -> Stages:
        # No throw depends on another, so where nobody sees their order each is settled on its own.
        if table.simulates:
            for target, tries in self._tries:
                victim = fight.people[target]
                victim.body = table.suffer(tries, victim.body)
            return ()
        if not table.logs:
            return tuple([Try(target, shot) for target, shot in self.shots])
        several = len(self.shots) > 1
        shots = [
            (target, shot, ("attack {} on {@}", number, target) if several else ("the attack on {@}", target))
            for number, (target, shot) in enumerate(self.shots, 1)
            if fight[target].present
        ]
        thrown = table.throw_all([self._throw(*each) for each in shots])
        strikes = tuple(
            Strike(target, shot, column, label)
            for (target, shot, label), pips in zip(shots, thrown, strict=True)
            if (column := shot.task.column(pips)) is not None
        )
        return (Locate(self.who, strikes),) if strikes else ()

    def _throw(self, target: str, shot: Shot, label: Words) -> Throw[int]:
        overt = _preview(target, shot).overt

        def tell(pips: int) -> Words:
            verdict = shot.task.verdict(pips, "a hit", "a miss")
            return (
                private(target, verdict, ("a miss" if shot.task.column(pips) is None else "a hit",))
                if overt
                else verdict
            )

        needs: Words = ("{}", str(shot.task))
        needs = private(target, needs, ("{}", overt.throw)) if overt else needs
        return Throw(self.who, TASK_DICE, "attack", label, tell, needs)


class Strike(Value, frozen=True):
    """An attack that hit."""

    target: str
    shot: Shot
    column: int
    label: Words


class Locate(Stage, frozen=True):
    strikes: tuple[Strike, ...]

    def run(self, fight: MegaFight, table: Table) -> Stages:
        strikes = [strike for strike in self.strikes if fight[strike.target].present]
        places = table.throw_all([s.shot.aim.throw(self.who, s.shot.chart, s.label) for s in strikes])
        wounds = []
        for strike, (_, place) in zip(strikes, places, strict=True):
            points, working = damage(strike.shot.impact, place.zone, strike.column)
            wounds.append(Wound(strike.target, points, place.name, working))
        return tuple(wounds)


class Try(Harm, frozen=True, cache_hash=True):
    """One attack throw of a volley that nobody watches, and where it lands."""

    shot: Shot

    blind = True

    def take(self, body: Hits, table: Table) -> tuple[Hits, Harm | None]:
        return body, self.wound(table)

    def wound(self, table: Table) -> Wound | None:
        shot = self.shot
        column = table.throw(Throw(REFEREE, column_dice(shot.task.need, shot.task.dm), "attack"))
        table.attacked(1, column is not None)
        if column is None:
            return None
        zone = table.throw(Throw(REFEREE, zone_dice(shot.aim, shot.chart), "location"))
        points = damage(shot.impact, zone, column)[0]
        return Wound(self.who, points) if points else None


@lru_cache(maxsize=1 << 12)
def _try(shot: Shot) -> Try:
    """It names nobody, so that all shots that are alike share one tree."""
    return Try("", shot)


@lru_cache(maxsize=1 << 12)
def points_of(shot: Shot) -> Chances[int]:
    """The chance of each number of points that one throw deals. A miss is 0."""
    wounds = branches(_try(shot).wound)
    return merged((wound.points if wound else 0, chance) for wound, chance in wounds.items())
