"""Characters in running text. Each begins at a line with a UPP, and has the lines up to the next one or a heading."""

import re
from collections.abc import Sequence

from affray.engine.importing import Line, Reader, pieces
from affray.names import fold
from affray.rules.traveller.importing.animals import read_animal
from affray.rules.traveller.importing.careers import DEAD, is_career, is_military, without_career
from affray.rules.traveller.importing.draft import LEVEL, Draft
from affray.rules.traveller.importing.upps import MONEY, find_upp

SKILLS, GEAR, CAREER, NAME, PROSE = "skills", "gear", "career", "name", "prose"
_GEAR_LABELS = ("benefits", "equipment", "gear", "weapons", "weapon", "armor", "armour", "possessions", "carries")
_LABELS = {
    **dict.fromkeys(("skills", "skill"), SKILLS),
    **dict.fromkeys((*_GEAR_LABELS, "stuff", "inventory", "musteringout", "musteringoutbenefits"), GEAR),
    **dict.fromkeys(("service", "career", "branch", "rank"), CAREER),
    **dict.fromkeys(("name", "character"), NAME),
}
_LABEL = re.compile(r"([^\W\d][\w' ]{0,30}):\s*(.*)")
_CASCADE_LABEL = re.compile(r"(?i)(gun|blade) ?(combat|cbt) ?:")
_NEXT_LABEL = re.compile(rf"(?i)\b(?=(?:skills|service|career|{'|'.join(_GEAR_LABELS)}) ?:)")
_TERMS = re.compile(r"(?i)\bterms(?: served| of service)? ?[:=] ?(\d{1,2})\b|\(?(?<![\w-])(\d{1,2}) ?terms?\b\)?")
# Understood, and of no account in a fight.
_PERSONAL = re.compile(
    r"(?i)\(?\b(?:aged?[ :=]*\d{1,3}|\d{1,3} (?:years old|yrs))\b\)?|[\[(](?:[MF]|male|female)[\])]"
    r"|\b(?:(?:sex|gender): ?\w+|male|female)\b"
)
_SEVERAL = re.compile(r"(?i)^(\d{1,3}) ?x? (?=[^\W\d])|[\s(]+[x\u00d7] ?(\d{1,3})\)?\s*$")
_STATED = ("morale", "current")
_RULE = re.compile(r"[-=_~*]{3,}")
_TABLE_HEADINGS = {"hits", "armor", "armour", "weight", "wounds", "weapons"}


def read_lines(lines: Sequence[Line], reader: Reader, weapon_skills: Sequence[str]) -> None:
    page = _Page(reader, weapon_skills)
    texts = [_unmarked(line) for _, line in lines]
    for index, (number, line) in enumerate(lines):
        below = lines[index + 1][1] if index + 1 < len(lines) else ""
        following = next(filter(None, texts[index + 1 : index + 3]), "")
        page.read(number, texts[index], heading=line.startswith("#") or bool(_RULE.fullmatch(below)), then=following)
    page.close()


def _unmarked(line: str) -> str:
    """Without Markdown's emphasis, bullets and numbering."""
    text = re.sub(r"^(?:[#>]+ ?|[-*+•] |\d{1,3}[.)] )+|\*+|__|`", "", line).strip()
    return text if fold(text) or DEAD.search(text) else ""


def _header(text: str) -> tuple[str, str, str] | None:
    """The parts of a character's first line: before the UPP, the UPP, and after it."""
    found = find_upp(MONEY.sub("\t", text))
    if not found or not found[1].isdigit() or re.search(r"(?i)\b(upp|age|terms?)\b", text):
        return found
    # Six digits in a sentence, or after a label, are only a number.
    before, _, after = found
    sentence = re.findall(r"(?<!\S)[a-z]+\b(?![-\w])", f"{before} {after.split(',')[0]}")
    labelled = (label := _LABEL.match(before)) and label[2].strip() and fold(label[1]) not in _LABELS
    return None if labelled or (len(sentence) > 2 and text != text.lower()) or len(before.split()) > 8 else found


def _title(text: str) -> list[str]:
    """The stretches of a first line that may be a name or a career."""
    text = _PERSONAL.sub("\t", _TERMS.sub("\t", DEAD.sub("", re.sub(r"(?i)^(name|character) ?:", "", text))))
    return [kept for part in re.split(r"[\t|;,()\[\]]| - ", text) if fold(kept := part.strip(" :-"))]


class _Page:
    def __init__(self, reader: Reader, weapon_skills: Sequence[str]) -> None:
        self.reader, self.weapon_skills = reader, weapon_skills
        self.draft: Draft | None = None
        self.above: list[Line] = []  # the name, and what else comes before a UPP on a later line
        self.section = ""  # the kind of list that the next line may go on with
        self.list: list[Line] = []  # its lines so far, since an item may be broken across two
        self.labelled = False
        self.prose: list[Line] = []
        self.dead = self.numbered = False

    def read(self, number: int, text: str, *, heading: bool, then: str) -> None:
        label = _LABEL.fullmatch(text)
        kind = _LABELS.get(fold(label[1] if label else text), "")
        if not text:
            if any(line for _, line in self.list) or self.section == PROSE:
                self.end_list()
        elif kind not in (SKILLS, GEAR) and self.read_animals(number, text):
            self.close()
        elif kind not in (SKILLS, GEAR) and (header := _header(text)):
            self.begin(number, text, *header)
        elif kind == NAME or (not label and not kind and self.names_the_next(text, then)):
            self.close()
            self.above = [(number, text)]
        elif heading and not kind:
            self.close()
            self.prose.append((number, text))
        elif self.above:
            self.above.append((number, text))
        else:
            self.read_detail(number, text)

    def names_the_next(self, text: str, then: str) -> bool:
        header = _header(then)
        if not header or len(text.split()) > 8 or re.search(LEVEL, text):
            return False
        rest = [
            part for part in _title(f"{header[0]}\t{_NEXT_LABEL.split(header[2])[0]}") if not re.search(LEVEL, part)
        ]
        return all(map(is_career, rest)) and not self.above and not (rest and self.draft and self.is_gear(text))

    def read_animals(self, number: int, text: str) -> bool:
        words = re.findall(r"\w+", text.lower())
        if "hits" in words and len(_TABLE_HEADINGS.intersection(words)) >= 3:
            self.numbered = words[0] in ("die", "dice", "roll", "throw", "2d", "1d", "2d6", "d6")
            return True
        return read_animal(text, f"line {number}", self.reader, numbered=self.numbered)

    def begin(self, number: int, text: str, before: str, upp: str, after: str) -> None:
        if len(self.above) > 1 and not _LABEL.match(text) and not all(map(is_career, _title(before))):
            self.close()  # those lines were about someone who had no UPP
        above, self.above = self.above, []
        self.close()
        place = f"line {number}"
        after, *lists = _NEXT_LABEL.split(after)
        first = MONEY.sub("\t", above[0][1]) if above else ""
        first, before, count = _counted(first, before)
        named = _title(f"{first}\t{before}")
        later = _title(after)
        if all(map(is_career, named)) and later and not re.search(LEVEL, later[0]):
            named.append(later.pop(0))
        title = next((part for part in named if not is_career(part)), named[0] if named else "")
        name, service = without_career(title)
        if DEAD.search(f"{first} {text}"):
            self.dead = True
            self.prose = [*above, (number, text)]
            return
        self.draft = draft = Draft(self.reader, place, name, self.weapon_skills)
        draft.set_upp(upp)
        draft.set_count(count)
        self.read_terms(f"{first}\t{before}\t{after}")
        others = [part for part in (*named, *later) if part != title]
        self.read_career(" ".join((service, *filter(is_career, others))))
        self.reader.skip(place, ", ".join(part for part in others if part in named and not is_career(part)))
        if later := [part for part in _rest(after, later) if not is_career(part)]:
            self.read_detail(number, ", ".join(later))
        for line in (*((number, part) for part in lists), *above[1:]):
            self.read_detail(*line)

    def read_terms(self, text: str) -> None:
        if self.draft and (terms := _TERMS.search(text)):
            self.draft.fields.setdefault("terms", int(terms[1] or terms[2]))

    def read_career(self, career: str) -> None:
        if self.draft and is_military(career):
            self.draft.fields["military"] = True

    def read_detail(self, number: int, text: str) -> None:
        draft = self.draft
        if draft and DEAD.search(text) and not fold(re.sub(r"(?i)^status", "", DEAD.sub("", text))):
            draft.entry.ask("name", f'Line {number} says "{text}". Are they alive?', holds=True)
            return
        if not draft:
            self.prose.append((number, text))
            return
        if len(parts := list(filter(None, _NEXT_LABEL.split(text)))) > 1 and _LABELS.get(fold(parts[0].split(":")[0])):
            for part in parts:
                self.read_detail(number, part.strip())
            return
        label = _LABEL.fullmatch(text)
        kind = _LABELS.get(fold(label[1] if label else text), "")
        bare = _PERSONAL.sub("\t", _TERMS.sub("\t", MONEY.sub("\t", text)))
        if kind in (SKILLS, GEAR):
            self.start_list(kind, labelled=True)
            self.list.append((number, label[2] if label else ""))
        elif kind == CAREER and label:
            self.end_list()
            self.read_career(label[2])
            self.read_terms(text)
        elif self.section != PROSE and all(map(is_career, _title(bare))):
            self.end_list()
            self.read_career(bare)
            self.read_terms(text)
        elif label and (key := fold(label[1])) in _STATED and re.fullmatch(r"\w{1,3}", label[2]):
            self.end_list()
            draft.fields[key] = int(label[2]) if key == "morale" and label[2].isdecimal() else label[2]
        elif label and not _CASCADE_LABEL.match(text):
            self.start_list("" if label[2] else PROSE)
            self.prose.append((number, text))
        elif self.section in (SKILLS, GEAR) and self.goes_on(bare):
            self.list.append((number, bare))
        elif self.section != PROSE and _is_list(bare) and (re.search(LEVEL, bare) or self.is_gear(bare)):
            self.start_list(SKILLS, labelled=False)
            self.read_terms(text)
            self.list.append((number, bare))
        else:
            if self.section != PROSE:
                self.end_list()
            self.prose.append((number, text))

    def is_gear(self, text: str) -> bool:
        items = (item for piece in pieces(text)[:20] for item in piece.split(" and "))
        return any(self.draft.identify(item)[0] for item in items) if self.draft else False

    def goes_on(self, text: str) -> bool:
        """Whether a line is more of the open list."""
        last = self.list[-1][1].rstrip()
        if self.section == GEAR:
            return not re.search(LEVEL, text) and (_is_list(text) or last.endswith(","))
        ends_in_level = bool(re.search(r"\d\.?$", last))
        if ends_in_level and self.labelled and not re.search(r"[- :]\d\d?(?:[\s,;]|$)", text):
            return False
        return _is_list(text) and (bool(re.search(r"\d", text)) or not last or last.endswith(","))

    def start_list(self, section: str, *, labelled: bool = False) -> None:
        self.end_list()
        self.section, self.labelled = section, labelled
        if section in (SKILLS, GEAR):
            self.end_prose()

    def end_list(self) -> None:
        lines, section, self.list, self.section = self.list, self.section, [], ""
        if not self.draft or not lines:
            return
        text, place = "", _place(lines)
        for _, line in lines:
            text += self.joint(text, line, section) + MONEY.sub("\t", line).strip()
        text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
        if section == SKILLS:
            self.draft.add_skills(text, place, labelled=self.labelled)
        else:
            self.draft.add_gear(text, place)

    def joint(self, text: str, line: str, section: str) -> str:
        """A line's end parts two items, unless it falls inside one."""
        if not fold(text[-40:]) or text.endswith("-"):
            return ""
        tail, head = pieces(text[-80:])[-1], "".join(pieces(line)[:1])
        if text.endswith((",", ";")) or not self.draft:
            return " "
        if section == SKILLS and (self.labelled or not self.draft.identify(tail)[0]):
            return " "
        return " " if self.draft.identify(f"{tail} {head}")[0] or re.fullmatch(r"-?\d", head) else ", "

    def end_prose(self) -> None:
        lines, self.prose = self.prose, []
        if lines:
            text = " / ".join(line for _, line in lines)
            self.reader.skip(_place(lines), text, "dead" if self.dead else "not understood")

    def close(self) -> None:
        self.end_list()
        self.prose += self.above
        self.end_prose()
        if self.draft:
            self.draft.finish()
        self.draft, self.above, self.dead = None, [], False


def _counted(first: str, before: str) -> tuple[str, str, int]:
    """The lines that may hold a name, without the number of `4 Guards` or `Thug (x3)`."""
    title = (first or before).strip()
    several = _SEVERAL.search(title)
    # 1 Ann Vega may be the first of a numbered list, and so may 2 Bo Tanaka.
    if not several or (several[1] and not re.search(r"(?i)\dx|\d x |(?<![su])s$|men$", title)):
        return first, before, 1
    rest = title[: several.start()] + title[several.end() :]
    return (rest, before, int(several[1] or several[2])) if first else ("", rest, int(several[1] or several[2]))


def _rest(after: str, later: list[str]) -> list[str]:
    """What follows the UPP besides a name, with any brackets in its skills kept."""
    if not any(re.search(LEVEL, part) for part in later):
        return later
    return pieces(_PERSONAL.sub("\t", _TERMS.sub("\t", after)).strip(" :-"))[len(_title(after)) - len(later) :]


def _is_list(text: str) -> bool:
    """Short items, as against a sentence."""
    items = (item for piece in pieces(text) for item in re.split(r"-\s?\d+| and ", piece))
    return all(len(re.sub(r"\(.*?\)", "", item).split()) <= 4 for item in items)


def _place(lines: Sequence[Line]) -> str:
    first, last = lines[0][0], lines[-1][0]
    return f"line {first}" if first == last else f"lines {first}-{last}"
