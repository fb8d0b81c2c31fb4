"""The story in a terminal, which can add lines but not change them."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from affray.session.session import Session
from affray.session.story.passages import Passage, story
from affray.session.views.view import Line

_RESULTS = ("attack", "miss", "wound", "healing")


def opened(passage: Passage) -> list[Line]:
    """Its working, and then what came of it, once that is known."""
    results = [line for line in passage.lines if line.kind in _RESULTS]
    heads = [line for line in passage.lines if line.kind not in _RESULTS]
    return [*heads, *passage.working, *(results if passage.finished else ())]


def folded(passage: Passage) -> list[Line]:
    """Its story, with the numbers of the throws that it hides."""
    lines = list(passage.lines)
    if lines and (numbers := [line.number for line in passage.working if line.number]):
        throws = f"#{numbers[0]}" if len(numbers) == 1 else f"#{numbers[0]}-{numbers[-1]}"
        lines[0] = replace(lines[0], result=lines[0].result or throws)
    return lines


def all_folded(passages: Iterable[Passage]) -> list[Line]:
    return [line for passage in passages for line in folded(passage)]


class Narrator:
    """What has not been printed yet. A passage is open if the referee has a hand in its dice or choices."""

    def __init__(self) -> None:
        self._printed: dict[int, Counter[Line]] = {}
        self._open: set[int] = set()

    def skip_to_last(self, session: Session, passages: int) -> None:
        self.new_lines(session)
        for number in list(self._printed)[-passages:]:
            del self._printed[number]

    def new_lines(self, session: Session) -> list[Line]:
        typed = {event.thrown.ticket for event in session.events if event.thrown and event.thrown.typed}
        before, was_open, fresh = self._printed, self._open, []
        self._printed, self._open = {}, set()
        for passage in story(session):
            printed = before.get(passage.number, Counter())
            watched = passage.number in was_open and any(line in printed for line in passage.working)
            if watched or not passage.finished or any(line.ticket in typed for line in passage.working):
                self._open.add(passage.number)
            lines = opened(passage) if passage.number in self._open else folded(passage)
            self._printed[passage.number] = Counter(lines)
            # A heading is not printed again because more throws have been folded under it.
            printed = Counter(map(_unnumbered, printed.elements()))
            for line in lines:
                printed[_unnumbered(line)] -= 1
                if printed[_unnumbered(line)] < 0:
                    fresh.append(line)
        return fresh


def _unnumbered(line: Line) -> Line:
    return line if line.number else replace(line, result="")
