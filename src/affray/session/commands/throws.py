"""Reading `roll`: dice, or the names on a sheet, for some people or for one against others."""

import re
from collections.abc import Callable

from affray.engine.characters.roster import groups
from affray.engine.checks import Check
from affray.engine.play.mentions import exact_person, leading_people, person, whole_name
from affray.engine.questions import REFEREE
from affray.engine.ruleset import AnyFight
from affray.engine.sheet_throws import SheetCheck
from affray.errors import Ambiguous, Malformed, Mistake
from affray.names import fold, plain_minus, unknown
from affray.referee.rulings import CallThrow

Throwers = list[tuple[str, Check]]


def numeric(word: str) -> bool:
    return bool(re.match(r"(?i)[+-]?\d|d\d*([+-]|$)", plain_minus(word)))


def _names_someone(fight: AnyFight, note: str) -> bool:
    """Whether it starts as a list of people would. The first letters of a name count only with a number: `g2`."""
    words = re.sub(r"(?i)^(?:[\s,&]|(?:and|against|versus|vs?)\b\.?)*", "", note).split()
    if exact_person(words, fight.roster()) or whole_name(words, groups(fight)):
        return True
    return bool(words and words[0][-1].isdecimal() and person(words, fight.roster()))


def _first_word(text: str) -> str:
    return fold(re.split(r"[\s+(]|-\d", plain_minus(text))[0])


def _people_and_check(fight: AnyFight, text: str) -> tuple[tuple[str, ...], Check, str]:
    """A word that is both someone's name and a skill, such as Pilot, is the name if the line can be read so."""
    known = fight.rules.sheet_names(fight.roster())
    starts = {form for name in known for form in (fold(name), _first_word(name))}
    taken = {_first_word(name) for name in (*(c.name for c in fight.roster()), *groups(fight))}

    def read(stop: Callable[[str], bool]) -> tuple[tuple[str, ...], Check, str]:
        people, rest = leading_people(
            fight, text, lambda word: numeric(word) or stop(word), optional=True, or_else=known
        )
        check, note = fight.rules.leading_check(re.sub(r"(?i)\s+dm\s*(?=[+-]\d)", " ", plain_minus(rest)))
        for name in check.names if isinstance(check, SheetCheck) else ():
            if fold(name) not in map(fold, known):
                raise Malformed(f"{unknown(name, known, 'stat or skill')} A note goes after a colon.")
        return people, check, note

    try:
        return read(lambda word: _first_word(word) in starts and (_first_word(word) not in taken or "+" in word))
    except Mistake:
        if starts.isdisjoint(taken):
            raise
        return read(lambda word: _first_word(word) in starts)


def _throwers(fight: AnyFight, text: str) -> tuple[Throwers, str]:
    people, check, note = _people_and_check(fight, text)
    if re.match(r"[+-]?\d+[+-]?(\s|$)", note):
        raise Ambiguous(f"What is {note.split()[0]}? Write a target number as 8+, and a note after a colon.")
    if _names_someone(fight, note):
        raise Ambiguous(
            f'Is "{note}" another thrower? Those who throw alike go before their dice, each opponent after a vs,'
            " and a note after a colon."
        )
    if stray := next((word for word in re.split(r"[\s,()]+", note) if numeric(word) or ";" in word), None):
        raise Ambiguous(f'What is "{stray}"? A line makes one throw, and a note goes after a colon.')
    return [(who, check) for who in people or (REFEREE,)], note


def call_throw(fight: AnyFight, text: str) -> CallThrow:
    head, _, note = text.partition(":")
    sides = [_throwers(fight, part) for part in re.split(r"(?i)\s+vs\.?\s+", head)]
    notes = " ".join(filter(None, (*(said for _, said in sides), note.strip())))
    throwers, rivals = sides[0][0], [thrower for side, _ in sides[1:] for thrower in side]
    if not rivals:
        return CallThrow(tuple(throwers), False, notes)
    if len(throwers) > 1:
        throwers, rivals = rivals, throwers
    if len(throwers) > 1:
        dice = fight.rules.example_amounts["rival"]
        raise Malformed(f"An opposed throw has one person on one side: roll Ana {dice} vs Bo Cy {dice}")
    # Someone who is named against their own side, or against all, opposes the rest of them.
    rivals = [rival for rival in rivals if rival[0] != throwers[0][0]] or rivals
    return CallThrow(tuple((who, check.in_contest()) for who, check in (*throwers, *rivals)), True, notes)
