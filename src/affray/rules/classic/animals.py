"""Animals that attack or flee by their codes (traveller-gear.md, "Animals")."""

import re

from affray.dice.readings import total
from affray.engine import fields as read
from affray.engine.characters.roster import stem
from affray.engine.combatant import REMOVED, standing
from affray.engine.fight import Stage, Stages
from affray.engine.questions import REFEREE, Throw
from affray.engine.table import Table
from affray.engine.words import everyone
from affray.errors import Malformed
from affray.names import fold, one_of
from affray.rules.classic.differences import ClassicFight
from affray.rules.classic.fighter import Fighter

ATTACK, FLEE = "A", "F"
KINDS = (
    *("filter", "intermittent", "grazer", "gatherer", "hunter", "eater", "pouncer", "chaser", "trapper", "siren"),
    *("killer", "hijacker", "intimidator", "carrion-eater", "reducer"),
)
_CODE = re.compile(r"(?i)[AF](?:\d{1,2}|[PSM])")
# What a zero stands for: whenever possible, with surprise or when surprised, or when there are more of them.
_ZEROS = {
    ATTACK: {"filter": "P", "pouncer": "S", "trapper": "S", "siren": "S", "chaser": "M"},
    FLEE: {"pouncer": "S", "grazer": "P"},
}


def read_behavior(raw: object) -> tuple[str, ...]:
    """`A5 F7`, or `chaser A0 F7`."""
    words = " ".join(map(read.text, read.items(raw))).split()
    codes = [word.upper() for word in words if _CODE.fullmatch(word)]
    kinds = [word for word in words if not _CODE.fullmatch(word)]
    if words and (not codes or len({code[0] for code in codes}) < len(codes) or re.search(r"\d", "".join(kinds))):
        raise Malformed('give one A and one F, in the order that they are thrown, as in "A5 F7" or "chaser A0 F7".')
    return (*([one_of(" ".join(kinds).removesuffix("s"), KINDS, "kind")] if kinds else ()), *codes)


def is_undecided(fight: ClassicFight, c: Fighter) -> bool:
    return fight.rules.follows_codes(c) and not (c.attacking or c.routed)


def _herds(fight: ClassicFight) -> list[list[Fighter]]:
    """Ruling: a group is those of one side and name. The hidden are one apart, or they would give themselves away."""
    herds: dict[object, list[Fighter]] = {}
    for c in fight.people.values():
        if fight.rules.follows_codes(c) and c.left != REMOVED and not c.arrives:
            herds.setdefault((c.side, stem(c.name), c.sheet.behavior, c.hidden), []).append(c)
    return list(herds.values())


def _holds(fight: ClassicFight, herd: list[Fighter], code: str, why: str, table: Table) -> bool:
    first, (deed, need) = herd[0], (code[0], code[1:])
    if need.isdigit() and int(need):
        reason = ("whether to {} ({}){}", "attack" if deed == ATTACK else "flee", code, why)
        throw = Throw(first.id, total(2), "behavior", reason, lambda pips: ("= {} for {}+", pips, need), secret=True)
        return table.throw(throw) >= int(need)
    if need.isdigit():
        named = fold(first.sheet.behavior[0] + first.name)
        need = next((meaning for kind, meaning in _ZEROS[deed].items() if kind in named), "")
    if need == "S":
        return bool(fight.surprise) and fight.surprised(first) == (deed == FLEE)
    if need == "M":
        enemies = [c for c in standing(fight.people.values()) if fight.hostile(first.side, c.side) and not c.hidden]
        return len(herd) > len(enemies)
    return need == "P"


def _settle(herd: list[Fighter], deed: str, table: Table) -> None:
    for c in herd:
        c.attacking, c.routed = deed == ATTACK, deed == FLEE
    table.say("{} will {}.", everyone([c.id for c in herd]), "attack" if deed == ATTACK else "flee", kind="action")


class ThrowBehavior(Stage, frozen=True):
    """A group throws its codes in order each round until one succeeds, and F again whenever a member falls."""

    new_round: bool

    in_odds = False

    def run(self, fight: ClassicFight, table: Table) -> Stages:
        for whole in _herds(fight):
            herd, fallen = [c for c in standing(whole) if not c.routed], sum([c.down for c in whole])
            if not herd:
                continue
            codes = [word for word in herd[0].sheet.behavior if word not in KINDS]
            losses = range(max([c.losses for c in herd]) + 1, fallen + 1)
            throws = [(code, f", after loss {n}") for n in losses for code in codes if code[0] == FLEE]
            if self.new_round and not any(c.attacking for c in herd):
                throws += [(code, "") for code in codes]
            deed = next((code[0] for code, why in throws if _holds(fight, herd, code, why, table)), "")
            joins = any(c.attacking for c in herd)  # a latecomer does as the others do
            for c in herd:
                c.losses, c.attacking = fallen, joins
            if deed:
                _settle(herd, deed, table)
        return ()


THROW_BEHAVIOR, AFTER_A_LOSS = ThrowBehavior(REFEREE, True), ThrowBehavior(REFEREE, False)
