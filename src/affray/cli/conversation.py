"""The prompt of `affray play`."""

import sys
from collections.abc import Callable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.styles import Style

from affray.cli.screens.chances import ahead_words, offer_words
from affray.cli.screens.screen import Screen, verb_words
from affray.cli.screens.story import Narrator, all_folded, opened
from affray.engine.characters.roster import groups
from affray.engine.play.mentions import only_people
from affray.errors import Illegal, Mistake
from affray.ground.geometry import read_square
from affray.names import printable
from affray.referee.rulings import editable
from affray.session.commands.entries import SETTLE, STEERING, enter
from affray.session.commands.rulings import COMMANDS
from affray.session.session import Session
from affray.session.story.passages import story
from affray.session.views.map_view import map_view
from affray.session.views.slow_odds import BackgroundOdds
from affray.session.views.view import View, log, view

_QUERIES = {
    "show": ("[WHO...]", "the order of play, or someone's sheet"),
    "actions": ("", "every action, with its words or the reason it is not legal"),
    "odds": ("", "wait for the chances of the offered attacks, or for advice on the hits to come"),
    "story": ("[N]", "a line for each attack: the last N, or all"),
    "log": ("[N | #THROW]", "every throw and modifier: the last N lines, all, or those that go with one throw"),
    "help": ("", "this list"),
    "quit": ("", "leave; the fight is saved already"),
}
_TOOLBAR = Style.from_dict({"bottom-toolbar": "noreverse ansiyellow"})
_RECAP = 8  # passages of the story shown on resuming


class Conversation:
    def __init__(self, session: Session) -> None:
        self.session, self.screen = session, Screen()
        self._view: View = view(session)
        self._version = session.version
        self._narrator = Narrator()
        self._roster: object = None
        self._map: object = None

    def run(self) -> None:
        session, screen = self.session, self.screen
        screen.heading(self._view, f"fight {session.id}, seed {session.seed}")
        screen.say("Enter takes the default, . settles everything open, and help lists the rest.", "dim")
        if session.undo_label is not None:
            self._narrator.skip_to_last(session, _RECAP)
        read = self._keyboard() if sys.stdin.isatty() else self._piped
        self._show()
        while True:
            try:
                line = read(self._label())
            except KeyboardInterrupt:
                screen.say("Type quit to leave.", "dim")
                continue
            except EOFError:
                break
            if line.strip().lower() in ("quit", "exit"):
                break
            self._act_on(line)
        screen.say(f"Saved as fight {session.id}. `affray resume {session.id}` goes on from here.", "dim")

    def _act_on(self, line: str) -> None:
        word, _, rest = printable(line).partition(" ")
        try:
            if word.lower() == "map" and not rest[:1].isalpha():
                self.screen.map(map_view(self.session.fight), read_square(rest) if rest else None)
                return
            if word.lower() in _QUERIES or (word == "?" and not self._throwing):
                self._query(word.lower(), rest)
                return
            if remark := enter(self.session, line):
                self.screen.say(remark, "magenta")
        except Mistake as mistake:
            message = printable(str(mistake))
            self.screen.say(message[0].upper() + message[1:], "bold red")
            if self._version == self.session.version:
                return
        except KeyboardInterrupt:
            self.session.refresh()
            self.screen.say("Stopped.", "bold red")
        self._show()

    @property
    def _throwing(self) -> bool:
        return any(prompt.kind == "throw" for prompt in self._view.prompts)

    def _label(self) -> str:
        prompts = self._view.prompts
        return "dice> " if self._throwing else f"{prompts[0].name}> " if prompts and prompts[0].who else "referee> "

    def _show(self) -> None:
        screen = self.screen
        self._view = seen = view(self.session)
        self._version = self.session.version
        screen.lines(self._narrator.new_lines(self.session))
        turning = not seen.prompts or seen.prompts[0].kind in ("action", "ending")
        if turning and (drawn := map_view(self.session.fight)) != self._map:
            self._map = drawn
            screen.map(drawn)
        if turning and self._roster != (seen.rows, seen.scene, seen.outcome):
            self._roster = (seen.rows, seen.scene, seen.outcome)
            screen.roster(seen)
        if self.session.held:
            screen.say(
                f"Entries held from before the correction, to be used where they fit: {self.session.held}.", "dim"
            )
        if seen.prompts:
            screen.prompts(seen.prompts)
        else:
            screen.say(f"{seen.outcome}. Type quit to leave, reopen to go on, or undo.", "bold")

    def _query(self, word: str, rest: str) -> None:
        screen, seen = self.screen, self._view
        if word == "story":
            screen.lines(all_folded(story(self.session, last=int(rest[:9]) if rest.isdecimal() else None)))
        elif word == "log" and rest.startswith("#"):
            found = [p for p in story(self.session) for line in (*p.lines, *p.working) if f"#{line.number}" == rest]
            if not found or rest == "#0":
                raise Illegal(f"There is no throw {rest}.")
            screen.lines(opened(found[0]))
        elif word == "log":
            screen.lines(log(self.session)[-int(rest) if rest.isdecimal() else 0 :])
        elif word == "show" and rest:
            wanted = only_people(self.session.fight, rest)
            for row in seen.rows:
                if row.id in wanted:
                    screen.card(row)
        elif word == "show":
            screen.roster(seen)
            if seen.prompts:
                screen.prompts(seen.prompts)
        elif word == "odds":
            background = self._start_odds()
            try:
                background.wait()
            finally:
                background.cancel()
            screen.say(self._odds_so_far(background) or "There are no more odds to give here.")
        elif word == "actions":
            self._actions()
        else:
            usages = {**STEERING, **{name: (c.usage, c.help) for name, c in COMMANDS.items()}, **_QUERIES}
            screen.table("", ("Type", "For"), ((f"{name} {usage}", what) for name, (usage, what) in usages.items()))
            for name, what in self.session.fight.rules.damage_words.items():
                screen.say(f"damage ... {name}: {what}", "dim")

    def _start_odds(self, on_update: Callable[[], None] = lambda: None) -> BackgroundOdds:
        return BackgroundOdds(self.session.fight, self.session.questions[:1], on_update=on_update)

    def _odds_so_far(self, background: BackgroundOdds) -> str:
        for prompt in self._view.prompts[:1]:
            if prompt.risks and prompt.id in background.ahead:
                return ahead_words(background.ahead[prompt.id], prompt.risks[0].answer)
            return offer_words(background.offers.get(prompt.id, ()))
        return ""

    def _actions(self) -> None:
        refusals = {offer.name: offer.refusal for prompt in self._view.prompts for offer in prompt.offers}
        rows = [
            (verb.name, verb_words(verb), refusals.get(verb.name) or verb.help)
            for verb in self.session.fight.rules.verbs.values()
            if not verb.only_for or verb.name in refusals
        ]
        self.screen.table("", ("Action", "Words", "Effect, or why not"), rows)
        self.screen.say(
            "An attack also takes a weapon's name, +N for an extra DM, and `beside NAME...` for neighbors.", "dim"
        )

    def _piped(self, label: str) -> str:
        line = sys.stdin.readline()
        if not line:
            raise EOFError
        self.screen.say(label + printable(line))
        return line

    def _keyboard(self) -> Callable[[str], str]:
        keys = KeyBindings()

        @keys.add(SETTLE, filter=Condition(lambda: not get_app().current_buffer.text))
        def settle(event: KeyPressEvent) -> None:
            event.current_buffer.insert_text(SETTLE)
            event.current_buffer.validate_and_handle()

        prompt: PromptSession[str] = PromptSession(
            key_bindings=keys, completer=_Words(self.completions), complete_while_typing=False, reserve_space_for_menu=0
        )

        def read(label: str) -> str:
            background = self._start_odds(prompt.app.invalidate)
            try:
                return prompt.prompt(
                    label, bottom_toolbar=lambda: self._odds_so_far(background) or None, style=_TOOLBAR
                )
            finally:
                background.cancel()

        return read

    def completions(self, first_word: str) -> list[str]:
        """What may start a line, or follow its first word."""
        fight = self.session.fight
        answers = [word for prompt in self._view.prompts[:1] for word in prompt.completions]
        names = [row.name for row in self._view.rows]
        if not first_word:
            return [*answers, *names, *COMMANDS, *STEERING, *_QUERIES]
        if first_word == "option":
            return [word for option in fight.rules.declared_options for word in (option.name, *option.values)]
        if first_word in ("set", "add"):
            return [*names, *(word for field in editable(fight) for word in (field.name, *field.values))]
        return [*names, *(groups(fight) if first_word in COMMANDS else answers)]


class _Words(Completer):
    def __init__(self, words: Callable[[str], list[str]]) -> None:
        self._words = words

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor.lower()
        first, space, _ = typed.partition(" ")
        # A name may hold spaces, so try the last two words before the last one.
        tails = [" ".join(typed.split(" ")[-count:]) for count in (2, 1)]
        for tail in tails:
            found = [
                word for word in dict.fromkeys(self._words(first if space else "")) if word.lower().startswith(tail)
            ]
            if found:
                yield from (Completion(word, -len(tail)) for word in found)
                return
