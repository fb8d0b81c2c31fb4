"""What a player may do: answer their own questions, use their own sheet and correct their latest dice."""

from collections.abc import Mapping

from msgspec.structs import replace

from affray.dice.readings import Faces
from affray.engine.actions import Action
from affray.engine.play.grammar import spell_action
from affray.engine.questions import Choice, Throw
from affray.engine.ruleset import AnyFight
from affray.errors import Illegal, Malformed, Stale
from affray.names import printable
from affray.referee.effect_rulings import SetCounter
from affray.referee.free_throws import FreeThrow
from affray.referee.rulings import GiveOrders
from affray.session.checkpoint import Question
from affray.session.faces import deal
from affray.session.session import Session
from affray.session.views.dice_sheet import dice_sheet
from affray.session.views.sheet_throws import ThrowDraft, players_throw
from affray.session.views.view import questions
from affray.session.visibility.known_to_players import Targeting, check_players
from affray.session.visibility.players_moves import as_made

# One message for a question that has gone and for someone else's, so that guessing at ids tells nothing.
_GONE = "That question is no longer open: it was answered already, or the fight has moved on."


class Early(Stale):
    """The question is on the player's screen, but someone unseen must be played before it opens."""


def own(session: Session, viewer: str, question_id: str) -> Question:
    for question in questions(session.seen_by(viewer), viewer):
        if question.id == question_id:
            return question
    raise Stale(_GONE)


def answer(
    session: Session, viewer: str, answers: Mapping[str, str], label: str = "", picks: Mapping[str, str] | None = None
) -> None:
    session.refresh()
    if not answers:
        raise Malformed("Answer at least one question.")
    texts = {question: printable(text) for question, text in answers.items()}
    actions = {}
    for question, text in texts.items():
        asked = own(session, viewer, question).asked
        if viewer and isinstance(asked, Choice) and isinstance(asked, Targeting):
            option = asked.read(text) if text.strip() else asked.default()
            texts[question] = text.strip() or asked.spell(option)
            if isinstance(option, Action):
                check_players(asked, option)
                actions[question] = asked.fight, option
    if not texts.keys() <= {question.id for question in session.questions}:
        raise Early(_GONE)
    said = printable(label) or " ".join(texts.values()) or "the usual"
    for question, (known, action) in actions.items():
        if (made := as_made(known, _real(known, session.fight), viewer, action)) != action:
            texts[question] = spell_action(known, made)
    session.answer(texts, f"{session.fight.name(viewer)}: {said}" if viewer else said, picks)


def choose_healing(session: Session, viewer: str, wanted: bool) -> None:
    """Say whether they are asked where their healed points go."""
    session.refresh()
    if viewer not in session.fight.people or session.fight[viewer].role != "pc":
        raise Illegal("Only a PC's own player can say that.")
    _wait_for_the_unseen(session, viewer)
    order = "ask" if wanted else "always"
    if session.fight[viewer].orders.healing != order:
        label = f"{session.fight.name(viewer)}: healing {order}"
        session.rule(GiveOrders((viewer,), (("healing", order),)), label=label)


def change_counter(session: Session, viewer: str, name: str, change: int) -> None:
    """Spend from a counter that they have, or give some back."""
    session.refresh()
    own = session.fight.people.get(viewer)
    if not own or own.role != "pc" or name not in dict(own.counters):
        raise Illegal("You have no such counter.")
    _wait_for_the_unseen(session, viewer)
    session.rule(SetCounter((viewer,), name, change, relative=True), label=f"{own.name}: {name} {change:+}")


def throw_from_sheet(session: Session, viewer: str, draft: ThrowDraft) -> None:
    """Call for a throw of their own. It takes no action, and the fight goes on once it is made."""
    session.refresh()
    called = players_throw(session.seen_by(viewer).fight, draft, viewer)
    _wait_for_the_unseen(session, viewer)
    if any(isinstance(stage, FreeThrow) and viewer in dict(stage.throwers) for stage in session.fight.stages):
        raise Illegal("Make the throw that is waiting first.")
    session.rule(called, label=f"{session.fight.name(viewer)}: a throw from the sheet")


def _wait_for_the_unseen(session: Session, viewer: str) -> None:
    if [q.id for q in session.seen_by(viewer).questions] != [q.id for q in session.questions]:
        raise Early("The table is busy. Try again in a moment.")


def _real(known: AnyFight, whole: AnyFight) -> AnyFight:
    """The fight that a choice is made in, with its whole map and those who are only out of sight."""
    people = {who: replace(c, hidden=whole[who].hidden) for who, c in known.people.items()}
    return replace(known, ground=whole.ground, people=people)


def throw(session: Session, viewer: str, ids: list[str], line: str, picks: Mapping[str, str] | None = None) -> None:
    """Share one line of faces among their throws. An empty line leaves them to the program."""
    session.refresh()
    asked = [own(session, viewer, question).asked for question in ids]
    dice = [each.dice for each in asked if isinstance(each, Throw)]
    line = printable(line)
    texts = deal(dice, line) if line and dice else [""] * len(dice)
    if not texts or len(dice) < len(ids):
        raise Malformed("Give each face, from 1 to 6, or let the program throw.")
    answer(session, viewer, dict(zip(ids, texts, strict=False)), line or "the program's dice", picks)


def correct(session: Session, viewer: str, ticket: str, was: Faces, text: str) -> None:
    """Change a throw that is still on their dice sheet."""
    session.refresh()
    sheet = dice_sheet(session.seen_by(viewer), viewer)
    if (ticket, was, True) not in [(made.ticket, made.faces, made.may_correct) for made in sheet.made + sheet.latest]:
        raise Stale("That throw can no longer be changed from here. Ask the referee.")
    if not any(map(str.isdecimal, text := printable(text))):
        raise Malformed("Give the right dice.")
    _wait_for_the_unseen(session, viewer)  # or its place in the log would tell of their turn
    session.correct(ticket, text, f"{session.fight.name(viewer)}: a correction", viewer)
