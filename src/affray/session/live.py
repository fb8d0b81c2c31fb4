"""The live table: it keeps the log, and pauses the fight for whatever a person must answer."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import blake2s
from typing import Any

from msgspec.structs import replace

from affray.engine.combatant import Orders
from affray.engine.events import Event, Kind, Thrown
from affray.engine.fight import AnyFight
from affray.engine.modifiers import Modifiers
from affray.engine.questions import REFEREE, Choice, T, Throw
from affray.engine.rulings import Ruling
from affray.engine.table import Table
from affray.engine.words import Words, mentioned
from affray.errors import Mistake
from affray.session import fog
from affray.session.advice import advised
from affray.session.faces import program_dice, read_throw
from affray.session.moment import Entry, Given, Moment, Question, Ruled, Slot

Unattended = Callable[[AnyFight, Question], bool]


class Pause(Exception):
    pass


def _digest(*parts: object) -> str:
    return blake2s(repr(parts).encode(), digest_size=8).hexdigest()


class LiveTable(Table):
    """Carries a fight from one pause to the next. It leaves the moment that it starts from unchanged."""

    logs = True

    def __init__(self, moment: Moment, seed: int, unattended: Unattended | None = None) -> None:
        self.fight = moment.fight
        self.referee_types = moment.referee_types
        self.held = list(moment.held)
        self.answers: dict[str, str] = {}  # by question id; empty text leaves it to the program
        self.unattended = unattended
        self.events: list[Event] = []  # of finished stages
        self.pending: list[Event] = []  # of the stage that is paused
        self.trail: list[Entry] = []
        self.questions: list[Question] = []
        self._seed = seed
        self._slots = {(slot.depth, slot.subject): slot for slot in moment.slots}
        self._drawn = dict(moment.drawn)
        self._working = moment.fight
        self._seen: dict[str, int] = {}

    def moment(self) -> Moment:
        slots, drawn = tuple(self._slots.values()), tuple(self._drawn.items())
        return Moment(self.fight, slots, drawn, tuple(self.held), self.referee_types)

    def advance(self) -> None:
        while True:
            while self.fight.running and self._stage():
                pass
            if not self._held_ruling():
                return

    def rule(self, ruling: Ruling) -> None:
        record = Ruled(self.fight.round, tuple(question.topic for question in self.questions), ruling)
        self._begin()
        ruling.make(self._working, self)
        self._finish()
        self.trail.append(record)

    def _begin(self) -> None:
        self._working, self.pending, self.questions, self._seen = self.fight.copy(), [], [], {}

    def _finish(self) -> None:
        if self._working.round != self.fight.round:
            self._drawn = {}
            self.held = [e for e in self.held if isinstance(e, Ruled) or e.round >= self._working.round]
        self.fight = self._working
        self.events += self.pending
        self.pending = []

    def _stage(self) -> bool:
        self._begin()
        try:
            self._working.step(self)
        except Pause:
            return False
        self._slots = {key: slot for key, slot in self._slots.items() if slot.depth < len(self.fight.stages)}
        self._finish()
        return True

    # After a correction

    def _held_ruling(self) -> bool:
        """Make the next held ruling again, if the fight has reached or passed its place."""
        index = next((i for i, entry in enumerate(self.held) if isinstance(entry, Ruled)), None)
        if index is None:
            return False
        record = self.held[index]
        assert isinstance(record, Ruled)
        later = {entry.topic for entry in self.held[index:] if isinstance(entry, Given)}
        reached = any(q.topic in later or q.topic in record.topics for q in self.questions)
        if not (reached or not self.questions or record.round < self.fight.round or not index):
            return False
        del self.held[index]
        try:
            self.rule(record.ruling)
        except Mistake as mistake:
            self.events.append(Event("ruling", ("A later ruling no longer fits: {}", str(mistake)), ()))
        return True

    def _held_answer(self, topic: str) -> Given | None:
        for index, entry in enumerate(self.held):
            if isinstance(entry, Ruled):
                break
            if entry.topic == topic and entry.round == self.fight.round:
                del self.held[index]
                return entry
        return None

    # Questions

    def _orders(self, who: str) -> Orders:
        return self._working[who].orders if who else Orders(dice="typed" if self.referee_types else "program")

    def types_dice(self, who: str) -> bool:
        return self._orders(who).dice == "typed"

    def asks(self, who: str, kind: str) -> bool:
        return getattr(self._orders(who), kind, "ask") == "ask"

    def _slot(self, who: str, kind: str, about: object, topic: object = None) -> Slot:
        base = _digest(who, kind, about)
        self._seen[base] = nth = self._seen.get(base, 0) + 1
        key = (len(self.fight.stages), f"{base}.{nth}")
        if key not in self._slots:
            stream = f"{who}/{kind}"
            self._drawn[stream] = self._drawn.get(stream, 0) + 1
            self._slots[key] = Slot(
                *key, f"{self.fight.round}/{stream}/{self._drawn[stream]}", _digest(who, kind, topic or about, nth)
            )
        return self._slots[key]

    def _fill(self, slot: Slot, text: str, typed: bool, on_record: str | None = None) -> Slot:
        self._slots[slot.depth, slot.subject] = slot = replace(slot, text=text, typed=typed)
        self.trail.append(
            Given(self.fight.round, slot.topic, slot.ticket, text if on_record is None else on_record, typed)
        )
        return slot

    def _ask(self, slot: Slot, asked: Throw[Any] | Choice[Any]) -> str | None:
        """The text given in answer; None leaves the question open."""
        question = Question(_digest(slot.ticket, slot.subject), slot.topic, asked)
        if question.id in self.answers:
            return self.answers.pop(question.id)
        if self.unattended and self.unattended(self._working, question):
            return ""
        self.questions.append(question)
        return None

    def throw(self, throw: Throw[T]) -> T:
        return self.throw_all([throw])[0]

    def throw_all(self, throws: Sequence[Throw[T]]) -> list[T]:
        slots = [self._thrown(throw) for throw in throws]
        if self.questions:
            raise Pause
        results = []
        for throw, slot in zip(throws, slots, strict=True):
            result, faces = read_throw(throw.dice, slot.text or "")
            told = throw.tell(result) if throw.tell else ()
            thrown = Thrown(slot.ticket, throw.dice.count, faces, throw.dice.colors, slot.typed, told)
            words = ("{@} throws {}", throw.who, throw.purpose)
            public = not throw.secret and throw.who and self._working[throw.who].role == "pc"
            self._log(Event("throw", words, None if public else (), thrown=thrown))
            results.append(result)
        return results

    def _thrown(self, throw: Throw[Any]) -> Slot:
        slot = self._slot(throw.who, throw.kind, (throw.why, throw.dice.count))
        if slot.text is not None:
            return slot
        if given := self._held_answer(slot.topic):
            return self._fill(slot, given.text, given.typed)
        text = self._ask(slot, throw) if self.types_dice(throw.who) and not throw.secret else ""
        if text is None:
            return slot
        if text:
            read_throw(throw.dice, text)
        return self._fill(slot, text or program_dice(throw.dice, self._seed, slot.ticket), bool(text))

    def choose(self, choice: Choice[T]) -> T:
        return self.choose_all([choice])[0]

    def choose_all(self, choices: Sequence[Choice[T]]) -> list[T]:
        chosen = [self._chosen(choice) for choice in choices]
        if self.questions:
            raise Pause
        return chosen

    def _chosen(self, choice: Choice[Any]) -> Any:
        order = getattr(self._orders(choice.who), choice.kind, "ask")
        if order != "ask":
            return choice.declined() if order == "never" else choice.default()
        if choice.forced():
            return choice.default()
        slot = self._slot(choice.who, choice.kind, choice.prompt(), choice.topic())
        # An edit or a correction may have made an earlier answer illegal. Then it is asked again.
        with suppress(Mistake):
            if slot.text is not None:
                return choice.read(slot.text)
            if given := self._held_answer(slot.topic):
                return self._decided(slot, choice, given.text)
        known = fog.as_known(choice)
        if (text := self._ask(slot, known)) is None:
            return None
        # Left to play by themselves, the tactics have to go looking for the unseen.
        return self._decided(slot, choice if self.unattended and not text else known, text)

    def _decided(self, slot: Slot, choice: Choice[Any], text: str) -> Any:
        option = choice.read(text) if text else advised(self.fight, choice)
        # An action is kept in full, since `fire` alone could mean another target after a correction.
        spelled = choice.spell(option)
        self._fill(slot, spelled, bool(text), spelled if choice.kind == "action" else text)
        return option

    # The log

    def say(
        self,
        *words: object,
        kind: Kind = "note",
        secret: str | None = None,
        public: Words = (),
        modifiers: Modifiers = (),
    ) -> None:
        # The players share a table, so a PC's secrets are no secret.
        private = secret is not None and (secret == REFEREE or self._working[secret].role != "pc")
        self._log(Event(kind, words, () if private else None, public, modifiers=modifiers))

    def _log(self, event: Event) -> None:
        named = {*mentioned(event.words), *mentioned(event.thrown.result if event.thrown else ())}
        read = event.words if event.audience is None else event.public
        if not named and event.kind != "end" and fog.names_an_unseen_side(self._working, read):
            event = replace(event, audience=(), public=())
        # A line that names nobody is about the owner of the stage.
        named = named or {stage.who for stage in self.fight.stages[-1:] if event.kind != "ruling"}
        unseen = tuple(who for who in sorted(named) if who and fog.unseen(self._working, self._working[who]))
        if unseen:
            # Only someone hidden may read about themself, and only when no other hidden name is in it.
            event = replace(event, audience=unseen if len(unseen) == 1 and event.audience is None else (), public=())
        self.pending.append(event)
