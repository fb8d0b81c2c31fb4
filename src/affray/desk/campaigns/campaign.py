"""A campaign: a roster that outlives its fights, and the rules and gear that it plays by.

The roster is kept as a fight that is already over, so it has the same rulings, log, undo, storage and export.
"""

from collections.abc import Sequence
from typing import Any, Self

from msgspec.structs import replace

from affray.desk.campaigns.roster import UNWRITTEN_GEAR, Roster
from affray.desk.table_rules import TableRules
from affray.engine import fields as read
from affray.engine.characters.roster import id_for
from affray.engine.combatant import PERSONAL, Combatant
from affray.engine.conditions import DEAD
from affray.engine.fight import Fight, Outcome
from affray.engine.ruleset import AnyFight, RuleSet
from affray.errors import Illegal, Malformed, NeedsConsent, NotFound, Stale
from affray.ground.line import Line
from affray.names import fold, listed, lookup, one_of, printable
from affray.referee.effect_rulings import PutEffect
from affray.referee.party import Carry, between_fights, refitted, unchanged
from affray.referee.rulings import Rest
from affray.session.commands.entries import enter
from affray.session.commands.rulings import COMMANDS
from affray.session.session import Session
from affray.session.storage.store import CAMPAIGN, SavedFight, Store
from affray.session.unattended import everything

_WORDS = ("name", "role", "orders", *PERSONAL)  # no wound or shot changes these
_EDITS = (
    "set",
    "add",
    "remove",
    "rename",
    "heal",
    "damage",
    "rest",
    "effect",
    "uneffect",
    "counter",
    "note",
    "undo",
    "redo",
)


def _free_title(store: Store, name: str, own: int = 0) -> str:
    title = read.text(name, 60)
    if not fold(title):
        raise Malformed("Give the campaign a name.")
    if any(fold(other.title) == fold(title) and other.id != own for other in store.fights(CAMPAIGN)):
        raise Illegal(f'There is already a campaign called "{title}".')
    return title


def saved_as(store: Store, name: str) -> SavedFight:
    """Find a campaign without opening it, so that a damaged one is found too."""
    saved = {campaign.title: campaign for campaign in reversed(store.fights(CAMPAIGN))}
    if not saved:
        raise Illegal("There is no campaign yet. `affray campaign new` starts one.")
    return lookup(name, saved, "campaign")


def saved_at(store: Store, number: int) -> SavedFight:
    for campaign in store.fights(CAMPAIGN):
        if campaign.id == number:
            return campaign
    raise NotFound(f"There is no campaign {number}.")


def arrived_pc(c: Combatant) -> bool:
    """A fight hands these on to a campaign, whether or not they are on its roster."""
    return c.role == "pc" and not c.arrives


class Campaign:
    def __init__(self, session: Roster) -> None:
        self.session, self.id = session, session.id

    @classmethod
    def found(
        cls,
        store: Store,
        name: str,
        rules: RuleSet[Any],
        people: Sequence[Combatant],
        written: TableRules | None = None,
    ) -> Self:
        """Without `written`, any own gear in the rules can be used and changed, but not listed or removed."""
        title = _free_title(store, name)
        members = [between_fights(rules, c) for c in people]
        roster: AnyFight = Fight(rules=rules, ground=Line(), people={c.id: c for c in members}, stages=[], title=title)
        roster.outcome = Outcome(None, "Between fights")
        for c in members:
            c.side, c.place = members[0].side, roster.ground.read_place(0)
        with store.transaction():
            number = Session.start(store, roster, kind=CAMPAIGN).id
            (kept := written or TableRules.of_rule_set(rules)).between_fights().keep_with(store, number)
            store.name_rules(number, kept.rulebook.name)
            if not written and rules.gear != rules.bundled_gear():
                store.keep(number, UNWRITTEN_GEAR, True)
            return cls(Roster(store, number))

    @classmethod
    def named(cls, store: Store, name: str) -> Self:
        return cls(Roster(store, saved_as(store, name).id))

    @classmethod
    def numbered(cls, store: Store, number: int) -> Self:
        return cls(Roster(store, saved_at(store, number).id))

    @property
    def title(self) -> str:
        return self.session.store.fight(self.session.id).title

    def rename(self, name: str) -> None:
        store = self.session.store
        with store.transaction():
            store.rename(self.session.id, _free_title(store, name, self.session.id))
        self.session.refresh()

    @property
    def rules(self) -> TableRules:
        return self.session.rules

    def check_game(self, game: type[RuleSet[Any]]) -> None:
        if game.combatant is not self.session.fight.rules.combatant:
            raise Illegal(f"{self.title} was made for another game than {game.name}.")

    def adopt(self, rules: TableRules) -> None:
        """Play by these from now on. What the members carry follows them."""
        store, game = self.session.store, rules.rulebook.read().game
        self.check_game(game)
        if (rules := rules.between_fights()).written() != self.rules.written():
            with store.transaction():
                rules.keep_with(store, self.id)
                store.set_rules(self.id, game.name, rules.rulebook.name)
                self.session.refresh()

    def party_under(self, rules: RuleSet[Any]) -> list[Combatant]:
        """With their gear as one fight's rules have it."""
        return [refitted(c, self.session.fight.rules.gear, rules) for c in self.party]

    def keys(self) -> dict[str, str]:
        """A form's key for each member, by id. Unlike the id, it never passes to a later member with the same name."""
        joined = dict.fromkeys(self.session.opening.people, 0)
        for step, ruling in self.session.since(0):
            if isinstance(ruling, Carry):
                joined |= {c.id: step for c in ruling.people if not ruling.source or c.id not in joined}
        return {c.id: f"{self.id}-{c.id}-{joined.get(c.id, 0)}" for c in self.party}

    def member(self, key: str) -> Combatant:
        keys = self.keys()
        for c in self.party:
            if keys[c.id] == key:
                return c
        raise Stale("They are no longer on the roster.")

    @property
    def party(self) -> list[Combatant]:
        return self.session.fight.roster()

    @property
    def sources(self) -> set[str]:
        """The uids of the fights that are carried over."""
        return {ruling.source for ruling in self.session.rulings if isinstance(ruling, Carry) and ruling.source}

    def carried(self, fight: Session) -> bool:
        return fight.uid in self.sources

    def to_carry(self, source: str, fight: AnyFight) -> list[Combatant]:
        """The members and other PCs of the fight with that uid, less those who were carried over as they are now."""
        rules, members = self.session.fight.rules, {c.id for c in self.party}
        carried = {c.id: c for _, ruling in self.session.carries(source) for c in ruling.people}
        # Someone from a fight of no campaign's is known by name, and the member may have had another before.
        named = {fold(c.name): c.id for c in self.party if c.id not in fight.people}
        known = (c if c.id in members else replace(c, id=named.get(fold(c.name), c.id)) for c in fight.people.values())
        people = (c for c in known if c.id in members or arrived_pc(c))
        if not carried:
            return list(people)
        # An NPC who joined the roster after the first carry is left out.
        return [c for c in people if (not unchanged(rules, c, carried[c.id]) if c.id in carried else arrived_pc(c))]

    def _changed_on_roster(self, fight: Session, people: Sequence[Combatant], mustered: int) -> list[str]:
        """The names of those who have changed on the roster since this fight began, or since it was last carried."""
        rules, now = self.session.fight.rules, {c.id: c for c in self.party}
        opening = fight.opening
        known = {c.id: [refitted(c, opening.rules.gear, rules)] for c in opening.people.values() if c.id in now}
        # Gear that was issued at the set-up makes them differ from the roster, which has lost nothing by it.
        for c in self.session.at(mustered).roster() if mustered else ():
            known.get(c.id, []).append(c)
        for step, ruling in self.session.carries(fight.uid):
            then = self.session.at(step)
            known |= {c.id: [then[c.id]] for c in ruling.people}
        present = (now[c.id] for c in people if c.id in now)
        return [c.name for c in present if not any(unchanged(rules, c, was) for was in known.get(c.id, ()))]

    def _with_roster_words(self, c: Combatant, began: Combatant | None) -> Combatant:
        """With the roster's name, notes and role, save for what was changed in the fight itself."""
        if not (member := self.session.fight.people.get(c.id)):
            return c
        kept = [name for name in _WORDS if not began or getattr(c, name) == getattr(began, name)]
        if any(other.id != c.id and fold(other.name) == fold(c.name) for other in self.session.fight.people.values()):
            kept.append("name")
        return replace(c, **{name: getattr(member, name) for name in kept})

    def carry(self, fight: Session, *, mustered: int = 0, anyway: bool = False) -> None:
        """Bring the members, and any other PCs, out of a finished fight. A second time, only those who have changed."""
        self.session.refresh()
        title, again, rules = fight.fight.title, self.carried(fight), fight.fight.rules
        if fight.kind == CAMPAIGN or not fight.fight.outcome:
            raise Illegal(f'"{title}" is not a finished fight. End it with finish first.')
        self.check_game(type(rules))
        if not (people := self.to_carry(fight.uid, fight.fight)):
            if again:
                raise Illegal(f'"{title}" has been carried over already, and has not changed since.')
            raise Illegal(f'"{title}" has no PC and nobody from the roster.')
        if not anyway and (changed := self._changed_on_roster(fight, people, mustered)):
            why = (
                f'The roster has changed for {listed(changed)} since "{title}" was carried over, so carrying it again'
                if again
                else f'{listed(changed)} did not start "{title}" as the roster has them now, so carrying it over'
            )
            raise NeedsConsent(
                f"{why} would lose what is on the roster. Undo the roster's changes, or carry it anyway."
            )
        opening = {} if again else fight.opening.people
        people = [self._with_roster_words(c, opening.get(c.id)) for c in people]
        label = f"carry over {title}" + " again" * again
        self.session.rule(Carry(fight.uid, title, tuple(people), rules.gear), label=label, blind=True)

    def enroll(self, people: Sequence[Combatant], source: str = "") -> None:
        """Add newcomers. Someone already on the roster keeps their wounds: edit or remove them instead."""
        if known := [c.name for c in self.party if any(fold(c.name) == fold(other.name) for other in people)]:
            raise Illegal(f"Already on the roster: {', '.join(known)}.")
        # Someone who was removed gets their id back, and so their place in the log.
        ids = {fold(c.name): c.id for c in self.session.fight.people.values()}
        people = [replace(c, id=ids.get(fold(c.name)) or id_for(c.name, ids.values())) for c in people]
        label = f"add from {source}" if source else "add to the roster"
        self.session.rule(Carry("", source, tuple(people)), label=label)

    def edit(self, line: str) -> str:
        """One of the referee's lines that makes sense between fights. Returns any remark."""
        word, _, rest = printable(line).partition(" ")
        if (word := one_of(word, _EDITS, "ruling")) in ("undo", "redo"):
            return enter(self.session, line)
        ruling = COMMANDS[word].read(self.session.fight, rest)
        if isinstance(ruling, PutEffect):
            length = ruling.length or ruling.effect.lasts
            if not ruling.people or length.turn or not ruling.effect.carries:
                raise Illegal("That lasts only within a fight. Name a member, and an effect that they can carry.")
        self.session.rule(ruling, label=line, unattended=everything)
        return ""

    def pass_time(self, time: str, medic: int = 0) -> None:
        """Let everyone rest, with the program's dice and the default choices."""
        rest = self.rest(time, medic)
        self.session.rule(rest, label=f"pass {rest.said}", unattended=everything)

    def rest(self, time: str, medic: int = 0) -> Rest:
        """The ruling that the living rest for a time such as `3 days`."""
        living = " ".join(f"@{c.id}" for c in self.party if c.body.condition != DEAD)
        if not living:
            raise Illegal("Nobody on the roster is alive.")
        if not time.strip()[:1].isdecimal():  # it would be read as one more name
            raise Malformed("Say how long, such as 10 minutes or 3 days.")
        said = f"{time} medical-{read.number(medic, 0, 9)}" if medic else time
        rest = COMMANDS["rest"].read(self.session.fight, f"{living} {said}")
        assert isinstance(rest, Rest)
        return rest

    @property
    def heals(self) -> bool:
        """Whether its game has rules for recovery."""
        return type(self.session.fight.rules).rest is not RuleSet.rest
