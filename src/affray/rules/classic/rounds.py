"""What happens around the turns: Morale, initiative, surprise, lost actions and coming round."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from affray.dice.notation import Roll
from affray.dice.readings import total
from affray.engine.combatant import standing
from affray.engine.conditions import HELPLESS, OUT, SERIOUS, STUNNED
from affray.engine.effects.facts import dms_of
from affray.engine.effects.rule import (
    INITIATIVE,
)
from affray.engine.fight import Stage, Stages
from affray.engine.harm import change_body
from affray.engine.maps.visibility import known_as, lift_surprise
from affray.engine.modifiers import Modifiers, itemize, modifiers, net
from affray.engine.play.squads import squads_among
from affray.engine.questions import REFEREE, Throw
from affray.engine.table import Table
from affray.engine.words import Words
from affray.rules.classic.animals import AFTER_A_LOSS
from affray.rules.classic.differences import ClassicFight
from affray.rules.classic.fighter import ANIMAL_SCORE, Animal, Fighter, Turn, unstunned
from affray.rules.traveller.healing import amount_thrown
from affray.rules.traveller.recovery import asleep, start_the_wait
from affray.rules.traveller.sheet import Sheet
from affray.rules.traveller.upp import INT

ROUNDS_A_MINUTE = 4
_WOUND_DM = (0, 1, 2, 4)  # by the number of wounded stats
_SURPRISE_LEAD = 3
_RECOVERING = frozenset((STUNNED, OUT, SERIOUS))


@lru_cache(maxsize=1 << 12)
def morale_from(pips: int, sheet: Sheet) -> int:
    """1D + Tactics, and for the military + 1 + terms. From 1 to 15, and never over INT (ct-simple.md, "Morale")."""
    score = pips + (sheet.level("Tactics") or 0)
    if sheet.military:
        score += 1 + sheet.terms
    return max(1, min(score, 15, sheet.upp[INT]))


class ThrowMorale(Stage, frozen=True):
    """Once, for those whose sheet has none."""

    def run(self, fight: ClassicFight, table: Table) -> Stages:
        throw_morale(fight, standing(fight.people.values()), table)
        return ()


def throw_morale(fight: ClassicFight, people: Sequence[Fighter], table: Table) -> None:
    if lacking := [c for c in people if c.morale is None and not c.animal]:
        # Ruling: a squad throws one die.
        led_by = {c.id: leader.id for leader, *others in squads_among(fight, lacking) for c in others}
        throws = {c.id: _morale_throw(c.id, c.sheet) for c in lacking if c.id not in led_by}
        pips = dict(zip(throws, table.throw_all(list(throws.values())), strict=True))
        for c in lacking:
            c.morale = morale_from(pips[led_by.get(c.id, c.id)], c.sheet)


@lru_cache(maxsize=1 << 10)
def _morale_throw(who: str, sheet: Sheet) -> Throw[int]:
    return Throw(who, total(1), "Morale", tell=lambda pips: ("Morale {}", morale_from(pips, sheet)), routine=True)


def throw_initiative(fight: ClassicFight, people: Sequence[Fighter], table: Table) -> None:
    throw_morale(fight, people, table)
    people = [c for c in people if not c.follows]
    asked = [_initiative_throw(c.id, c.morale, c.body.wounded_stats, dms_of(fight, c, INITIATIVE)) for c in people]
    for c, (_, acts_on), pips in zip(people, asked, table.throw_all([throw for throw, _ in asked]), strict=True):
        c.initiative = acts_on[pips]


@lru_cache(maxsize=1 << 13)
def _initiative_throw(who: str, morale: int | None, wounded: int, extra: Modifiers) -> tuple[Throw[int], list[int]]:
    """2D plus wounds, and 10 more if that is over Morale (ct-simple.md, "Initiative"). Also each total's result."""
    dms, score = modifiers(("wounds", _WOUND_DM[wounded])) + extra, morale or ANIMAL_SCORE
    # Ruling: the number includes the wound DM.
    acts_on = [made if made <= score else made + 10 for made in range(net(dms), net(dms) + 13)]

    def tell(pips: int) -> Words:
        made = pips + net(dms)
        working, verdict = f"{itemize(dms)} " if dms else "", "within" if made <= score else "over"
        return ("{}= {}, {} Morale {}: acts on {}", working, made, verdict, score, acts_on[pips])

    return Throw(who, total(2), "initiative", (), tell, ("Morale {}", score)), acts_on


class ThrowSurprise(Stage, frozen=True):
    """Each side throws 1D, and a lead of 3 gives surprise (classic.md, "Surprise")."""

    def run(self, fight: ClassicFight, table: Table) -> Stages:
        parties: dict[str, list[Fighter]] = {}
        for c in fight.people.values():
            if c.standing and c.side not in fight.neutral:
                parties.setdefault(fight.camp(c.side), []).append(c)
        # Ruling: someone hidden adds no DM to a side that has members in sight.
        seen = {side: [c for c in party if not c.hidden] for side, party in parties.items()}
        dms = {side: _surprise_dms(seen[side] or party) for side, party in parties.items()}
        thrown = table.throw_all([_surprise_throw(side, dm) for side, dm in dms.items()])
        scores = sorted(((pips + net(dms[side]), side) for side, pips in zip(dms, thrown, strict=True)), reverse=True)
        if len(scores) > 1 and scores[0][0] - scores[1][0] >= _SURPRISE_LEAD:
            fight.surprise = scores[0][1]
        if table.logs:
            public = ("{} has surprise.", known_as(fight, fight.surprise) or "Nobody")
            table.say("{} has surprise.", fight.surprise or "Nobody", kind="action", secret=REFEREE, public=public)
        return ()


def _surprise_dms(party: Sequence[Fighter]) -> Modifiers:
    return modifiers(
        ("Leader", 1 if any(c.sheet.has("Leader") for c in party) else 0),
        ("Tactics", 1 if any(c.sheet.has("Tactics") for c in party) else 0),
        ("military", 1 if any(c.sheet.military for c in party) else 0),
        ("battle dress", 2 if any(c.sheet.powered for c in party) else 0),
    )


def _surprise_throw(side: str, dms: Modifiers) -> Throw[int]:
    def tell(pips: int) -> Words:
        return ("{} = {} ({})", f"{net(dms):+}", pips + net(dms), itemize(dms))

    return Throw(REFEREE, total(1), f"surprise {side}", ("surprise for {}", side), tell)


def end_surprise(fight: ClassicFight, table: Table) -> None:
    if fight.surprise:
        # Ruling: the surprised lose the whole round in which it ends.
        for c in fight.people.values():
            if c.present:
                c.last_turn = fight.round
        lift_surprise(fight, table, "The alarm is raised: surprise is over.")


def loses_action(actor: Fighter, table: Table) -> bool:
    """Someone who passed a Stun Check loses their next action (ct-simple.md, "The Stun Check")."""
    if actor.body.loses_action and actor.body.condition == STUNNED:
        actor.body = replace(actor.body, loses_action=False)
        actor.turn, actor.speed, actor.evading, actor.watch = Turn(lost=True), 0, False, None
        actor.still = True
        table.say("{@} is stunned, and loses this action.", actor.id, kind="action")
    return actor.turn.lost


class Aftermath(Stage, frozen=True):
    """Once all the hits are taken: how long the fallen stay out, and whether a conscious victim ends surprise."""

    victims: tuple[str, ...]
    attacker: str = ""

    in_odds = False

    def run(self, fight: ClassicFight, table: Table) -> Stages:
        helpless = []
        for who in self.victims:
            if (c := fight.people[who]).body.condition in HELPLESS and c.present:
                helpless.append(c)
        if helpless:
            set_time_to_wake(fight, helpless, table)
            for c in helpless:
                c.watch = None
        if fight.surprise and self.attacker and standing(map(fight.people.__getitem__, self.victims)):
            end_surprise(fight, table)
        return (AFTER_A_LOSS,) if helpless and any(c.sheet.behavior for c in helpless) else ()


def set_time_to_wake(fight: ClassicFight, people: Sequence[Fighter], table: Table) -> None:
    """For the newly unconscious. A failed Stun Check is out for 3D minutes (ct-simple.md, "The Stun Check")."""
    fallen, thrown = [], []
    for c in people:
        if not c.animal and asleep(c.body):
            fallen.append(c)
            if c.unconscious is None and c.body.condition == OUT and fight.rules.stun_checks:
                thrown.append(c)
    if thrown:
        why, tell = ("the time spent out",), lambda n: ("= {} minutes", n)
        minutes = table.throw_all([Throw(c.id, total(3), "minutes out", why, tell, routine=True) for c in thrown])
        for c, n in zip(thrown, minutes, strict=True):
            c.unconscious = n * ROUNDS_A_MINUTE
    for c in fallen:
        start_the_wait(c, ROUNDS_A_MINUTE)


class Recover(Stage, frozen=True):
    """A round passes for the stunned and the unconscious."""

    def run(self, fight: ClassicFight, table: Table) -> Stages:
        people = [c for c in fight.people.values() if c.body.condition in _RECOVERING and c.present]
        if not people:
            return ()
        set_time_to_wake(fight, people, table)
        for c in people:
            if c.body.condition == STUNNED and not c.body.loses_action:
                c.body = unstunned(c.body)
            elif c.unconscious is not None and fight.round > 1 and (c.animal or asleep(c.body)):
                c.unconscious -= 1
                if c.unconscious <= 0 and c.animal:
                    wake_animal(c, table)
                elif c.unconscious <= 0:
                    fight.rules.come_round(c, table)
        return ()


def wake_animal(c: Fighter, table: Table) -> None:
    """From tranq. One that has since been wounded enough stays out."""
    c.unconscious, c.out_as = None, ""
    change_body(c, Animal(c.body.hits, c.body.more).after(c.body.taken), table)


class SleepItOff(Stage, frozen=True):
    minutes: int

    def run(self, fight: ClassicFight, table: Table) -> Stages:
        c = fight[self.who]
        c.unconscious = (c.unconscious or 0) - self.minutes * ROUNDS_A_MINUTE
        if c.unconscious <= 0:
            wake_animal(c, table)
        return ()


class HealAnimal(Stage, frozen=True):
    amount: Roll

    def run(self, fight: ClassicFight, table: Table) -> Stages:
        points = amount_thrown(self.amount, "healing", self.who, table)
        change_body(fight[self.who], fight[self.who].body.after(-points), table)
        return ()


THROW_MORALE, THROW_SURPRISE, RECOVER = ThrowMorale(REFEREE), ThrowSurprise(REFEREE), Recover(REFEREE)
