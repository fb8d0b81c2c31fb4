"""A throw that is put together by tapping a sheet, and its chance before it is made."""

from typing import Annotated

from msgspec import Meta, Struct

from affray.engine.characters.roster import MOST_COMBATANTS
from affray.engine.checks import Check, chance_to_beat
from affray.engine.combatant import Combatant
from affray.engine.ruleset import AnyFight
from affray.engine.sheet_throws import SheetCheck
from affray.errors import Illegal, Malformed, Mistake
from affray.names import fold, percent, printable
from affray.referee.rulings import CallThrow
from affray.session.commands.throws import call_throw

_Short = Annotated[str, Meta(max_length=200)]


class ThrowDraft(Struct, frozen=True):
    who: _Short
    names: Annotated[tuple[_Short, ...], Meta(max_length=40)] = ()
    need: _Short = ""  # a target number, or whatever else the game takes: "3D", "difficult"
    dm: int = 0
    rivals: Annotated[tuple[_Short, ...], Meta(max_length=MOST_COMBATANTS)] = ()
    theirs: _Short = ""  # what the rivals throw, if not the same


class ThrowPreview(Struct):
    figures: list[tuple[str, int]]  # all that can be tapped
    need: str  # what an empty target stands for
    working: tuple[str, ...] = ()  # for each thrower
    chance: str = ""
    line: str = ""  # as the referee would type it
    refusal: str = ""


def _thrower(fight: AnyFight, draft: ThrowDraft, viewer: str) -> Combatant:
    if viewer and (draft.who != viewer or viewer not in fight.people or fight[viewer].role != "pc"):
        raise Illegal("A player throws only from their own sheet.")
    if draft.who not in fight.people or fight.removed(draft.who):
        raise Illegal("They are not in this fight.")
    return fight[draft.who]


def _usual_need(fight: AnyFight, draft: ThrowDraft) -> str:
    if draft.rivals or not draft.names or fight.rules.leading_check("+".join(draft.names))[0].can_fail:
        return ""
    return fight.rules.usual_need


def _own_text(fight: AnyFight, draft: ThrowDraft) -> str:
    need = printable(draft.need) or _usual_need(fight, draft)
    parts = (
        "+".join(map(printable, draft.names)),
        f"{draft.dm:+}" if draft.dm else "",
        f"{need}+" if need.isdecimal() else need,
    )
    return " ".join(filter(None, parts))


def _line(fight: AnyFight, draft: ThrowDraft) -> str:
    rivals = " ".join(f"@{printable(who)}" for who in draft.rivals)
    against = f" vs {rivals} {printable(draft.theirs) or '+'.join(draft.names)}" if rivals else ""
    return f"@{draft.who} {_own_text(fight, draft)}{against}"


def players_throw(fight: AnyFight, draft: ThrowDraft, viewer: str) -> CallThrow:
    """It is read with no look at anyone else, so that no refusal can tell of them."""
    c = _thrower(fight, draft, viewer)
    if draft.dm or draft.rivals:
        raise Illegal("Only the referee can give a DM, or call for an opposed throw.")
    check, rest = fight.rules.leading_check(_own_text(fight, draft))
    known = set(map(fold, fight.rules.sheet_names([c])))
    if rest or not isinstance(check, SheetCheck) or not known.issuperset(map(fold, check.names)):
        raise Malformed("Tap a stat or a skill, and give what it needs as a number.")
    if check.roll.plus:
        raise Illegal("Only the referee can give a DM.")
    return CallThrow(((viewer, check),))


def preview(fight: AnyFight, draft: ThrowDraft, viewer: str) -> ThrowPreview:
    shown = ThrowPreview(list(fight.rules.sheet_figures(_thrower(fight, draft, viewer)).items()), "")
    if not draft.names:
        return shown
    try:
        shown.need = _usual_need(fight, draft)
        called = players_throw(fight, draft, viewer) if viewer else call_throw(fight, _line(fight, draft))
        throwers = called.stage(fight).checks(fight)
    except Mistake as mistake:
        shown.refusal = str(mistake)
        return shown
    shown.working = tuple(f"{fight.name(who)}: {check}" if called.opposed else str(check) for who, check in throwers)
    shown.chance, shown.line = (
        _chance([check for _, check in throwers]),
        "" if viewer else f"roll {_line(fight, draft)}",
    )
    return shown


def _chance(checks: list[Check]) -> str:
    own, *rivals = checks
    if rivals:
        return f"{percent(chance_to_beat(own, rivals))} to {'beat them all' if rivals[1:] else 'win'}"
    return f"{percent(own.chance)} to succeed" if own.can_fail else ""
