"""A campaign: the roster that outlives its fights.

It is kept as a fight that is already over, so it has the same rulings, log, undo, storage and export.
"""

from collections.abc import Sequence
from typing import Any, Self

from affray.engine import fields as read
from affray.engine.combatant import Combatant
from affray.engine.conditions import DEAD
from affray.engine.fight import AnyFight, Fight, Outcome
from affray.engine.party import Carry, between_fights, unchanged
from affray.engine.ruleset import RuleSet
from affray.errors import Illegal, Malformed
from affray.ground.line import Line
from affray.names import fold, listed, lookup, one_of, printable
from affray.session.commands import COMMANDS
from affray.session.entries import enter
from affray.session.session import Session
from affray.session.store import CAMPAIGN, SavedFight, Store
from affray.session.unattended import everything

_EDITS = ("set", "add", "remove", "heal", "damage", "rest", "note", "undo", "redo")


def _free_title(store: Store, name: str, own: int = 0) -> str:
    title = read.text(name, 60)
    if not fold(title):
        raise Malformed("Give the campaign a name.")
    if any(fold(other.title) == fold(title) and other.id != own for other in store.fights(CAMPAIGN)):
        raise Illegal(f'There is already a campaign called "{title}".')
    return title


def saved_as(store: Store, name: str) -> SavedFight:
    """It finds a campaign without opening it, as does `saved_at`, so a damaged one is found too."""
    saved = {campaign.title: campaign for campaign in reversed(store.fights(CAMPAIGN))}
    if not saved:
        raise Illegal("There is no campaign yet. `affray campaign new` starts one.")
    return lookup(name, saved, "campaign")


def saved_at(store: Store, number: int) -> SavedFight:
    for campaign in store.fights(CAMPAIGN):
        if campaign.id == number:
            return campaign
    raise Malformed(f"There is no campaign {number}.")


def arrived_pc(c: Combatant) -> bool:
    """A fight hands these on to a campaign, whether or not they are on its roster."""
    return c.role == "pc" and not c.arrives


class Campaign:
    def __init__(self, session: Session) -> None:
        self.session = session

    @classmethod
    def found(cls, store: Store, name: str, rules: RuleSet[Any], people: Sequence[Combatant]) -> Self:
        title = _free_title(store, name)
        members = [between_fights(rules, c) for c in people]
        roster: AnyFight = Fight(rules=rules, ground=Line(), people={c.id: c for c in members}, stages=[], title=title)
        roster.outcome = Outcome(None, "Between fights")
        for c in members:
            c.side, c.place = members[0].side, roster.ground.read_place(0)
        return cls(Session.start(store, roster, kind=CAMPAIGN))

    @classmethod
    def named(cls, store: Store, name: str) -> Self:
        return cls(Session(store, saved_as(store, name).id))

    @classmethod
    def numbered(cls, store: Store, number: int) -> Self:
        return cls(Session(store, saved_at(store, number).id))

    @property
    def title(self) -> str:
        return self.session.store.fight(self.session.id).title

    def rename(self, name: str) -> None:
        store = self.session.store
        with store.transaction():
            store.rename(self.session.id, _free_title(store, name, self.session.id))
        self.session.refresh()

    @property
    def party(self) -> list[Combatant]:
        return self.session.fight.roster()

    @property
    def sources(self) -> set[str]:
        """The uids of the fights that are carried over."""
        return {ruling.source for ruling in self.session.rulings if isinstance(ruling, Carry) and ruling.source}

    def carried(self, fight: Session) -> bool:
        return fight.uid in self.sources

    def at_odds_with(self, fight: Session) -> list[str]:
        """Members who are in the fight, and entered it otherwise than as they now stand on the roster."""
        rules, entered = self.session.fight.rules, fight.opening.people
        present = (c for c in self.party if c.id in fight.fight.people)
        return [c.name for c in present if c.id not in entered or not unchanged(rules, c, entered[c.id])]

    def carry(self, fight: Session, *, anyway: bool = False) -> None:
        """Bring the roster's members, and any other PCs, out of a finished fight."""
        self.session.refresh()
        title = fight.fight.title
        if fight.kind == CAMPAIGN or not fight.fight.outcome:
            raise Illegal(f'"{title}" is not a finished fight. End it with finish first.')
        if self.carried(fight):
            raise Illegal(f'"{title}" has been carried over already. Undo that to carry it again.')
        members = {c.id for c in self.party}
        people = tuple(c for c in fight.fight.people.values() if c.id in members or arrived_pc(c))
        if not people:
            raise Illegal(f'"{title}" has no PC and nobody from the roster.')
        if not anyway and (changed := self.at_odds_with(fight)):
            raise Illegal(
                f'{listed(changed)} did not start "{title}" as the roster has them now, so carrying it over would'
                " lose what is on the roster. Undo the roster's changes, or carry it anyway."
            )
        self.session.rule(Carry(fight.uid, title, people), label=f"carry over {title}", blind=True)

    def enroll(self, people: Sequence[Combatant], source: str) -> None:
        """Add newcomers. Someone already on the roster keeps their wounds: edit or remove them instead."""
        if known := [c.name for c in self.party if any(c.id == other.id for other in people)]:
            raise Illegal(f"Already on the roster: {', '.join(known)}.")
        self.session.rule(Carry("", source, tuple(people)), label=f"add from {source}")

    def edit(self, line: str) -> str:
        """One of the referee's lines that makes sense between fights. Returns any remark."""
        word, _, rest = printable(line).partition(" ")
        if (word := one_of(word, _EDITS, "ruling")) in ("undo", "redo"):
            return enter(self.session, line)
        self.session.rule(COMMANDS[word].read(self.session.fight, rest), label=line, unattended=everything)
        return ""

    def pass_time(self, time: str, medic: int = 0) -> None:
        """Let everyone rest for a time such as `3 days`, with the program's dice and the default choices."""
        living = " ".join(f"@{c.id}" for c in self.party if c.body.condition != DEAD)
        if not living:
            raise Illegal("Nobody on the roster is alive.")
        said = f"{time} medical-{read.number(medic, 0, 9)}" if medic else time
        rest = COMMANDS["rest"].read(self.session.fight, f"{living} {said}")
        self.session.rule(rest, label=f"pass {said}", unattended=everything)
