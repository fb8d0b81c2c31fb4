"""Bringing the victims of one action to their questions at the same time, so that none waits for another.

One victim's steps never read another's body, so the order among victims changes no chance.
"""

from collections.abc import Callable, Sequence
from typing import Any

from affray.engine.attacks.branching import OddsTable, Unanswered
from affray.engine.attacks.steps import Harm
from affray.engine.hooks import EngineFight
from affray.engine.questions import Choice, Throw
from affray.engine.table import Table

TakeStep = Callable[[Harm, bool, EngineFight, Table], object]


def side_by_side(harms: Sequence[Harm], fight: EngineFight, table: Table, take: TakeStep) -> list[int]:
    """The harms whose next steps are to be taken now: one for each victim at most, and their earliest."""
    earliest = {harms[0].who: 0}
    for index, harm in enumerate(harms):
        if table.types_dice(harm.who) or table.asks(harm.who, "defense"):
            earliest.setdefault(harm.who, index)
    if len(earliest) < 2:
        return [0]
    questions = {}
    for index in earliest.values():
        if (question := _first_question(harms[index], fight, take)) and table.pauses_for(question):
            questions[index] = question
    already_open = [question for question in questions.values() if table.is_open(question)]
    if not already_open and (behind := [index for index in earliest.values() if index not in questions]):
        return behind[:1]
    # A prompt holds throws or choices, and never both.
    throws = any(isinstance(question, Throw) for question in already_open or questions.values())
    return [index for index, question in questions.items() if isinstance(question, Throw) == throws]


def _first_question(harm: Harm, fight: EngineFight, take: TakeStep) -> Throw[Any] | Choice[Any] | None:
    try:
        take(harm, True, fight.copy(), OddsTable())
    except Unanswered as unanswered:
        return unanswered.question
    return None
