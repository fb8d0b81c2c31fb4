"""Resolving a declared attack: every task, and then the damage."""

from functools import lru_cache

from msgspec.structs import replace

from affray.engine.actions import Preview, give_away, tell_attacks
from affray.engine.fight import Stage, Stages
from affray.engine.modifiers import Modifier, itemize
from affray.engine.questions import REFEREE, Throw
from affray.engine.table import Table
from affray.engine.words import Words, everyone
from affray.names import counted
from affray.rules.t5.fighter import Fighter, T5Fight
from affray.rules.t5.gear import Weapon, spell_effects
from affray.rules.t5.shots import Shot
from affray.rules.t5.tasks import Drain, Result, task, worked
from affray.rules.t5.wounds import Hit, wounding

Aimed = tuple[tuple[Shot, Hit], ...]  # each task, with what it does if it succeeds


@lru_cache(maxsize=1 << 14)
def preview(target: str, shot: Shot) -> Preview:
    first, *more = [f"{part.name} {part.value:+}D" for part in shot.difficulty] or [""]
    working = f" ({', '.join((first.replace('+', ''), *more))})" if more else ""
    figures = (("dice", shot.dice), ("target_number", shot.target_number))
    return Preview(target, f"{shot.dice}D for {shot.target_number}-{working}", shot.modifiers, figures)


def previews(shots: Aimed) -> tuple[Preview, ...]:
    return tuple([preview(hit.who, shot) for shot, hit in shots])


def open_fire(fight: T5Fight, attacker: Fighter, weapon: Weapon, table: Table) -> None:
    give_away(attacker, table)
    if attacker.in_hand.weapon.name != weapon.name and (carried := attacker.carrying(weapon.name)):
        attacker.draw(carried)
    if fight.surprise:
        fight.scene = ALARM


ALARM = "alarm"  # the surprised have been attacked, and will act next round


def spend(firer: Fighter, weapon: Weapon, magazines: int, table: Table) -> None:
    carried = firer.carrying(weapon.name)
    if not carried or not carried.magazines:
        return
    emptied = carried.drained_by(magazines)
    left = carried.magazines - emptied
    firer.draw(replace(carried, magazines=left))
    table.fired(firer.id, emptied)
    if table.logs:
        after = f"{left} left" if left else "out of ammunition"
        table.say("{@} empties {}: {}.", firer.id, counted(emptied, "magazine"), after, secret=firer.id)


class Attack(Stage, frozen=True):
    """The moment of attacking. Anyone suppressing the attacker goes first."""

    deed: str  # "AutoFire"
    throws: "Volley | Brawl"
    remark: str = ""
    provoked: bool = False

    def run(self, fight: T5Fight, table: Table) -> Stages:
        attacker, throws = fight.people[self.who], self.throws
        if attacker.stopped:
            table.say("{@} never makes the attack.", self.who)
            return ()
        if not self.provoked and (first := fight.rules.reactions(fight, attacker, "attack")):
            give_away(attacker, table)
            return (*first, replace(self, provoked=True))
        open_fire(fight, attacker, throws.weapon, table)
        attacker.target = throws.shots[0][1].who
        if table.logs:
            targets = everyone(hit.who for _, hit in throws.shots)
            table.say("{@} attacks {} ({}, {}).", self.who, targets, self.deed, throws.weapon.name, kind="action")
            tell_attacks(self.who, previews(throws.shots), table)
            if self.remark:
                table.say("{}", self.remark, secret=REFEREE)
        return (throws,)


class Volley(Stage, frozen=True):
    weapon: Weapon
    shots: Aimed
    drain: Drain = ()
    stops: bool = False  # it is suppression, so a target who is hit and down loses their attack

    def adjusted(self, modifier: Modifier) -> Stage:
        return replace(self, shots=tuple((shot.with_dm(modifier), hit) for shot, hit in self.shots))

    def run(self, fight: T5Fight, table: Table) -> Stages:
        if len(self.shots) > 1 and not table.logs:
            # Nobody is watching the order, and one target at a time keeps the odds from multiplying out.
            return tuple([replace(self, shots=(one,)) for one in self.shots])
        shots = [(shot, hit) for shot, hit in self.shots if fight[hit.who].present]
        results = table.throw_all([self._throw(shot, hit.who, table) for shot, hit in shots])
        if magazines := sum([result.magazines for result in results]):
            spend(fight[self.who], self.weapon, magazines, table)
        hits = tuple([hit for (_, hit), result in zip(shots, results, strict=True) if result.success])
        table.attacked(len(shots), len(hits))
        if table.logs and hits:
            tell_side_effects(self.weapon, hits, table)
        stages = wounding(hits, table)
        return (*stages, Stop(hits[0].who)) if self.stops and hits else stages

    def _throw(self, shot: Shot, target: str, table: Table) -> Throw[Result]:
        dice = task(shot.dice, shot.target_number, self.drain, table.logs)
        if not table.logs:
            return Throw(self.who, dice, "attack")

        def tell(result: Result) -> Words:
            doubles = "; doubles on the ammo dice" if result.magazines else ""
            return ("{}{}", worked(result, shot.target_number, "a hit", "a miss"), doubles)

        ammo = ", ammo dice first" if shot.dice > 2 else ", both ammo dice"
        if shot.dice == 1:
            ammo = " on the first die; the second is for ammunition only"
        needs = ("{} or less{}", shot.target_number, ammo if self.drain else "")
        return Throw(self.who, dice, "attack", ("the attack on {@}", target), tell, needs)


def tell_side_effects(weapon: Weapon, hits: tuple[Hit, ...], table: Table) -> None:
    if weapon.side_effects:
        victims = everyone(hit.who for hit in hits)
        table.say("{} on {} is for the referee to judge.", spell_effects(weapon.side_effects), victims)


class Stop(Stage, frozen=True):
    def run(self, fight: T5Fight, table: Table) -> Stages:
        fight[self.who].stopped = fight[self.who].down
        return ()


def loses_brawl(result: Result, other_pips: int) -> bool:
    """The higher throw loses, if it fails."""
    return result.pips > other_pips and not result.success


class Brawl(Stage, frozen=True):
    weapon: Weapon
    shots: Aimed  # the attacker's alone
    answer: tuple[Shot, Hit] | None  # the defender's, if they can fight back

    def adjusted(self, modifier: Modifier) -> Stage:
        shot, hit = self.shots[0]
        return replace(self, shots=((shot.with_dm(modifier), hit),))

    def run(self, fight: T5Fight, table: Table) -> Stages:
        shot, hit = self.shots[0]
        if not fight[hit.who].present:
            return ()
        if not self.answer:
            table.say("{@} cannot fight back.", hit.who)
            return (hit,)
        parry, riposte = self.answer
        mine, theirs = table.throw_all([_brawl(self.who, "attack", shot), _brawl(hit.who, "brawl", parry)])
        won = loses_brawl(theirs, mine.pips)
        table.attacked(1, won)
        if not won and not loses_brawl(mine, theirs.pips):
            table.say(
                "Neither loses: {}.", "the throws are equal" if mine.pips == theirs.pips else "the higher succeeds"
            )
            return ()
        wound = hit if won else riposte
        table.say("{@} loses: the higher throw failed.", wound.who)
        return (wound,)


def _brawl(who: str, kind: str, shot: Shot) -> Throw[Result]:
    def tell(result: Result) -> Words:
        return ("{} ({})", worked(result, shot.target_number), itemize(shot.modifiers))

    dice = task(shot.dice, shot.target_number, (), True)
    return Throw(who, dice, kind, ("the brawl",), tell, ("{} or less", shot.target_number))
