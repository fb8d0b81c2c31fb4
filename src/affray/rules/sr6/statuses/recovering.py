"""Lying down, standing up, and shaking off a status."""

from msgspec.structs import replace

from affray.engine.actions import MORE, Action, Plan, Verb
from affray.engine.effects.bearing import make_changes, take_off
from affray.engine.effects.facts import dms_of, rules_for
from affray.engine.effects.rule import Rule
from affray.engine.fight import Stage, Stages
from affray.engine.moves import says
from affray.engine.questions import Throw
from affray.engine.table import Table
from affray.errors import Inapplicable
from affray.rules.sr6.attacks import THEN
from affray.rules.sr6.characters.runner import PRONE, Runner, ShadowFight, match_prone
from affray.rules.sr6.defense import LYING_LOW
from affray.rules.sr6.maneuvers import costing
from affray.rules.sr6.rounds import MAJOR, MINOR
from affray.rules.sr6.statuses.moments import ACTION, RECOVER


class SetProne(Stage, frozen=True):
    prone: bool

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        c = fight[self.who]
        c.prone = self.prone
        match_prone(c, fight.rules)
        return take_off(fight, c, lambda active: active.effect.name == LYING_LOW, table)


def plan_posture(fight: ShadowFight, actor: Runner, action: Action) -> Plan:
    """A Minor either way (sr6-beyond-guns.md, "Statuses")."""
    drops = action.name == PRONE
    if actor.prone == drops:
        raise Inapplicable(f"{actor.name} is {'prone' if drops else 'standing'} already.")
    return costing(
        actor, action, MINOR, SetProne(actor.id, drops), says(actor, "drops prone." if drops else "stands up.")
    )


class Recover(Stage, frozen=True):
    rule: Rule

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        c, rule = fight[self.who], self.rule
        if rule.save:
            check = fight.rules.leading_check(rule.save)[0].thrown_by(fight, self.who)
            check = replace(check, dms=check.dms + dms_of(fight, c, ACTION))
            why = ("getting rid of {} ({})", rule.name, str(check))
            if not check.passes(table.throw(Throw(self.who, check.dice(), "recovery", why, check.verdict))):
                table.say("{@} is still {}.", self.who, rule.name)
                return ()
        return make_changes(fight, c, (rule,), table)


def plan_recover(fight: ShadowFight, actor: Runner, action: Action) -> Plan:
    """A Major, against the first status that one can end (sr6-beyond-guns.md, "Statuses")."""
    if not (rules := rules_for(fight, actor, RECOVER)):
        raise Inapplicable(f"{actor.name} has nothing to shake off.")
    trying = says(actor, "tries to shake off {}.", rules[0].name)
    return costing(actor, action, MAJOR, trying, Recover(actor.id, rules[0]))


VERBS = (
    Verb("stand", "Minor: get up from prone", plan_posture, aliases=("stand up", "get up"), label="Stand Up"),
    Verb(PRONE, "Minor: lie down", plan_posture, aliases=("drop prone",), label="Drop Prone", under=MORE),
    Verb(
        RECOVER,
        "Major: put out flames, or get acid off",
        plan_recover,
        words={"turn": (THEN,)},
        aliases=("douse", "shake off"),
        label="Shake it off",
        labels={THEN: "Keep the turn"},
    ),
)
