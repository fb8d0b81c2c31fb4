"""Resolving a declared attack: every attack throw, then every location, then damage hit by hit."""

from __future__ import annotations

from functools import cached_property, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from affray.dice.readings import Dice
from affray.engine.actions import Preview, give_away, tell_attacks
from affray.engine.fight import Stage, Stages
from affray.engine.harm import Harm
from affray.engine.modifiers import Modifier, net
from affray.engine.questions import Throw
from affray.engine.table import Table
from affray.engine.words import Words, private
from affray.names import counted
from affray.rules.classic.carried import SILENCER, Carried
from affray.rules.classic.fighter import ClassicFight
from affray.rules.classic.hits import Damage, Hit
from affray.rules.classic.rounds import Aftermath, end_surprise, loses_action
from affray.rules.classic.shots import TO_HIT, Shot, overt_dms, protection, with_dm
from affray.rules.traveller.body_chart import Location
from affray.rules.traveller.called_shots import zone_dice
from affray.rules.traveller.in_hand import after_use
from affray.values import Value

if TYPE_CHECKING:
    from affray.rules.classic.classic import Classic

ATTACK_DICE = Dice(2, lambda faces: (sum(faces), faces[0] == faces[1]))

Aimed = tuple[tuple[str, Shot], ...]  # each throw with its target


class Strike(Value, frozen=True):
    """An attack that hit."""

    target: str
    shot: Shot
    total: int
    doubles: bool
    label: Words


def strike_by(target: str, shot: Shot, thrown: tuple[int, bool] | None, label: Words = ()) -> Strike | None:
    """None is a miss. A shot that is not `thrown` for just makes its number."""
    pips, doubles = thrown or (TO_HIT - shot.dm, False)
    return Strike(target, shot, pips + shot.dm, doubles, label) if shot.hits_with(pips) else None


def thrown_for(shot: Shot) -> bool:
    return shot.group != "automatically"


def follows_target(shot: Shot) -> bool:
    """Whether it catches a neighbor only if the target was hit."""
    return shot.group not in ("", "thrown")


def _overt(target: str, shot: Shot) -> Preview | None:
    if not thrown_for(shot) or not (overt := overt_dms(shot)):
        return None
    known, left_out = overt
    return Preview(target, f"2D{net(known):+} for {TO_HIT}+ (before their {left_out})", known, ())


def previews(shots: Aimed) -> tuple[Preview, ...]:
    def throw(shot: Shot) -> str:
        if shot.group == "automatically":
            return "hit along with the target"
        return f"2D{shot.dm:+} for {TO_HIT}+" + (" if the shell hits" if shot.group == "on a hit" else "")

    return tuple(
        Preview(target, throw(shot), shot.modifiers * thrown_for(shot), (("dm", shot.dm),), _overt(target, shot))
        for target, shot in shots
    )


@lru_cache(maxsize=1 << 12)
def _sequel(who: str, shots: Aimed) -> Stages:
    return Volley(who, shots), Aftermath("", tuple(dict.fromkeys([target for target, _ in shots])), who)


class Attack(Stage, frozen=True, dict=True):
    """The moment of attacking, once any watchers have had their say."""

    deed: str  # "panic fires"
    carried: Carried
    rounds: int
    shots: Aimed

    @cached_property
    def sequel(self) -> Stages:
        return _sequel(self.who, self.shots)

    def run(self, fight: ClassicFight, table: Table) -> Stages:
        attacker, gun = fight.people[self.who], self.carried.weapon.is_gun
        if (fight.acting == self.who and loses_action(attacker, table)) or not fight.rules.able(fight, attacker):
            table.say("{@} never makes the attack.", self.who)
            return ()
        give_away(attacker, table)
        if carried := after_use(attacker.weapons, self.carried.name, self.rounds):
            if carried.magazine:
                table.fired(self.who, self.rounds)
            attacker.draw(carried)
        attacker.target = self.shots[0][0]
        if not gun:
            attacker.blows += 1
        if table.logs:
            self._tell(carried, table)
        if fight.surprise and gun and SILENCER not in self.carried.fittings:
            end_surprise(fight, table)
        return self.sequel

    def _tell(self, carried: Carried | None, table: Table) -> None:
        targets = dict.fromkeys(target for target, shot in self.shots if not shot.group)
        at = (" and ".join(["{@}"] * len(targets)), *targets)
        table.say("{@} {} at {} ({}).", self.who, self.deed, at, self.carried.name, kind="action")
        if carried and carried.magazine:
            table.say("{} fired, {} left.", counted(self.rounds, "round"), carried.magazine.loaded, secret=self.who)
        tell_attacks(self.who, previews(self.shots), table)


class Volley(Stage, frozen=True, cache_hash=True):
    shots: Aimed

    def adjusted(self, modifier: Modifier) -> Stage:
        return Volley(self.who, tuple((target, with_dm(shot, modifier)) for target, shot in self.shots))

    def run(self, fight: ClassicFight, table: Table) -> Stages:
        if table.simulates and (tries := _one_by_one(fight.rules, self)):
            for target, attempts in tries:
                if (victim := fight.people[target]).present:
                    victim.body = table.suffer(attempts, victim.body)
            return ()
        shots = [
            (target, shot, self._label(number, target, shot, table))
            for number, (target, shot) in enumerate(self.shots, 1)
            if fight[target].present
        ]
        thrown = iter(table.throw_all([self._throw(*each) for each in shots if thrown_for(each[1])]))
        strikes: list[Strike] = []
        on_target = False  # the neighbors come after the target
        for target, shot, label in shots:
            strike = strike_by(target, shot, next(thrown) if thrown_for(shot) else None, label)
            if not strike:
                continue
            on_target = on_target or not shot.group
            if on_target or not follows_target(shot):
                strikes.append(strike)
                if shot.group == "automatically":
                    table.say("{@} is caught too.", target)
            elif shot.group == "on a hit":
                table.say("The shell missed, so {@} is safe.", target)
        table.attacked(sum([thrown_for(s) for _, s, _ in shots]), sum([thrown_for(s.shot) for s in strikes]))
        return (Locate(self.who, tuple(strikes)),) if strikes else ()

    def _label(self, number: int, target: str, shot: Shot, table: Table) -> Words:
        if shot.group:
            return table.label("the group hit on {@}", target)
        if sum([not other.group for _, other in self.shots]) == 1:
            return table.label("the attack on {@}", target)
        return table.label("attack {} on {@}", number, target)

    def _throw(self, target: str, shot: Shot, label: Words) -> Throw[tuple[int, bool]]:
        overt = _overt(target, shot) if label else None

        def tell(thrown: tuple[int, bool]) -> Words:
            made = thrown[0] + shot.dm
            working = ("{} = {}, ", f"{shot.dm:+}", made)
            return (
                "{}{}",
                private(target, working) if overt else working,
                "a hit" if shot.hits_with(thrown[0]) else "a miss",
            )

        needs: Words = ("2D{} for 8+", f"{shot.dm:+}")
        needs = private(target, needs, ("{}", overt.throw)) if overt else needs
        return Throw(self.who, ATTACK_DICE, "attack", label, tell, needs)


class Locate(Stage, frozen=True):
    strikes: tuple[Strike, ...]

    def run(self, fight: ClassicFight, table: Table) -> Stages:
        rules = fight.rules
        strikes = [strike for strike in self.strikes if fight[strike.target].present]
        places: list[Location | None] = [None] * len(strikes)
        if rules.locates_hits:
            throws = [strike.shot.aim.throw(self.who, rules.gear.chart, strike.label) for strike in strikes]
            places = [place for _, place in table.throw_all(throws)]
        hits = []
        for strike, place in zip(strikes, places, strict=True):
            hits.append(rules.hit(self.who, strike, place, table))
            profile = strike.shot.profile
            if "laser" in profile.traits:
                zone = place.zone if place else None
                armor = protection(profile, strike.shot.mark, zone, valued=rules.locates_hits)[1]
                fight[strike.target].ablated += armor is not None and armor.column == "ablat"
        return (Damage("", tuple(hits)),)


@lru_cache(maxsize=1 << 13)
def _one_by_one(rules: Classic, volley: Volley) -> list[tuple[str, list[Try]]]:
    """Each throw of a volley as a wound of its own, unless one bears on another or wears armor."""
    for _, shot in volley.shots:
        if follows_target(shot) or (
            "laser" in shot.profile.traits and any(a.column == "ablat" for a in shot.mark.armor)
        ):
            return []
    return [(target, [_try(rules, shot) for _, shot in at]) for target, at in groupby(volley.shots, itemgetter(0))]


@lru_cache(maxsize=1 << 12)
def _try(rules: Classic, shot: Shot) -> Try:
    """One object for shots that are alike, so that its tree is found without comparing them."""
    return Try("", shot, rules)


class Try(Harm, frozen=True, cache_hash=True):
    """One attack throw, for the odds and simulation. It names nobody, so that all who are alike share its tree.

    It is never saved, so it can hold the rules.
    """

    shot: Shot
    rules: Classic

    blind = True

    def take(self, body: Any, table: Table) -> tuple[Any, Hit | None]:
        rules = self.rules
        thrown = table.throw(Throw(self.who, ATTACK_DICE, "attack")) if thrown_for(self.shot) else None
        strike = strike_by(self.who, self.shot, thrown)
        table.attacked(1, strike is not None)
        if not strike:
            return body, None
        zone = rules.locates_hits and table.throw(
            Throw(self.who, zone_dice(self.shot.aim, rules.gear.chart), "location")
        )
        return body, rules.hit(self.who, strike, Location("", zone) if zone else None, table)
