"""Dice as text: what people type, and what the program throws in their place."""

import re
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import Any

from affray.dice.readings import Dice, Faces, Total
from affray.errors import Ambiguous, Malformed
from affray.names import counted

SKIP = "?"  # in place of one throw's dice: let the program throw


def read_throw(dice: Dice[Any], text: str) -> tuple[Any, Faces]:
    """The result of one throw, and its faces unless a shorthand stood for them."""
    written = "".join(text.replace(",", " ").split())
    if not written.isdecimal():
        return dice.shorthand(written[:40]), ()
    if wrong := re.search("[^1-6]", written):
        instead = f", or {dice.shorthand_help}" if dice.shorthand_help else ""
        raise Malformed(f"No die shows {wrong[0]}. Type each face, from 1 to 6{instead}.")
    if len(written) != dice.count:
        raise _miscounted(dice, len(written))
    faces = tuple(map(int, written))
    return dice.read(faces), faces


def _miscounted(dice: Dice[Any], typed: int) -> Malformed:
    instead = f", or type {dice.shorthand_help}" if dice.shorthand_help else ""
    return Malformed(f"That leaves {counted(typed, 'face')} for a throw of {dice.count}D. Type every face{instead}.")


def deal(throws: Sequence[Dice[Any]], line: str) -> list[str]:
    """Share one line among throws, in order. It may stop short, but only between two throws."""
    tokens = re.sub(r"=\s+", "=", line).replace(",", " ").replace("/", " ").split()
    if tokens and all(token in ("11", "12") for token in tokens) and throws[0].count == 2:
        instead = f", or ={tokens[0]} for the total" if isinstance(throws[0], Total) else ""
        raise Ambiguous(f"Is {tokens[0]} two faces or a total? Type {' '.join(tokens[0])} for the faces{instead}.")
    pieces = [piece for token in tokens for piece in (token if token.isdecimal() else [token])]
    ends = set(accumulate(dice.count for dice in throws))
    if all(token.isdecimal() for token in tokens):
        for token, stop in zip(tokens, accumulate(map(len, tokens)), strict=True):
            if len(tokens) > 1 and len(token) == 2 and stop - 1 in ends:
                raise Ambiguous(f"{token} would be split between two throws. Type each face, or = before a total.")
    answers = []
    for dice in throws:
        if not pieces:
            break
        taken = dice.count if pieces[0].isdecimal() else 1
        mine, pieces = pieces[:taken], pieces[taken:]
        if taken > 1 and not "".join(mine).isdecimal():
            raise _miscounted(dice, sum(map(str.isdecimal, mine)))
        answers.append("" if mine == [SKIP] else " ".join(mine))
        if answers[-1]:
            read_throw(dice, answers[-1])
    if pieces:
        raise Malformed(f"That is more than the {sum(dice.count for dice in throws)} dice asked for.")
    return answers


def program_dice(dice: Dice[Any], *stream: object) -> str:
    random = Random(repr(stream)).random
    return " ".join(str(int(random() * 6) + 1) for _ in range(dice.count))
