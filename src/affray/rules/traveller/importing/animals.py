"""A line of an animal encounter table: 6 Chasers 200kg 20/9 jack 8 teeth+1 A5 F7 S2."""

import re

from affray.engine.importing import Entry, Reader
from affray.rules.traveller.importing.draft import Draft, field_for, has_gear, singular

HOUSECAT = 6  # kg

_HITS = re.compile(r"(?<![\w/])(\d{1,3}) ?/ ?(\d{1,3})(?![\w/])")
_WEIGHT = re.compile(r"(?i)(?<![\w.])(\d+(?:\.\d+)?) ?kg\b")
_BEHAVIOR = re.compile(r"(?i)\b(?:[AF]\d{1,2}|[AF]P|FS|AS(?= (?:F[\dPS]|S\d))|S(\d))\b")
_WOUND = re.compile(r"(?i)(?<!\S)(\d{1,3})(D6?(?: ?[+-] ?\d+)?)?(?!\S)")
_REMARK = re.compile(r"\(([^()]*)\)")


def _plain(line: str) -> str:
    return " ".join(re.sub(r'[|;,"()]', " ", re.sub(r"(?i)(?<=\d),(?=\d{3} ?kg)", "", line)).split())


def is_animal(line: str) -> bool:
    before, *rest = _HITS.split(_plain(line), maxsplit=1)
    return bool(rest) and bool(_WEIGHT.search(before) or len(_BEHAVIOR.findall(rest[-1])) >= 2)


def read_animal(line: str, place: str, reader: Reader, *, numbered: bool) -> Entry | None:
    """None if the game has no animals. In a `numbered` table, the first column is the throw that meets it."""
    if "hits" not in reader.fields:
        return None
    remarks = [match for match in _REMARK.finditer(line) if not _is_figures(match[1], reader)]
    for remark in remarks:
        line = line.replace(remark[0], " ")
        reader.skip(place, remark[1], "a remark")
    text = _plain(line)
    hits = _HITS.search(text)
    assert hits  # it is an animal
    before, after = text[: hits.start()], text[hits.end() :]
    weight, codes = _WEIGHT.search(before), list(_BEHAVIOR.finditer(after))
    draft = Draft(reader, place, "", ())
    _read_herd(_WEIGHT.sub("", before).strip(" :-"), draft, numbered)
    draft.fields |= {"side": "Animals", "hits": f"{int(hits[1])}/{int(hits[2])}"}
    after = _BEHAVIOR.sub("", after)
    if (wound := _WOUND.search(after)) and wound[2]:
        reader.skip(place, wound[0], "an animal throws its weapon's dice")
    elif wound:
        draft.fields["wound"] = int(wound[1])
    armor, weapons = (after[: wound.start()], after[wound.end() :]) if wound else _armor_and_weapons(after, draft)
    draft.add_gear(armor, place)
    draft.add_gear(_WOUND.sub(r",\g<0>,", weapons), place)
    draft.finish()
    for code in codes:
        if code[1]:
            draft.fields["pace"] = int(code[1])
    if weight and float(weight[1]) <= HOUSECAT:
        draft.fields["tiny"] = True
    if behavior := {code[0][0].upper(): code[0].upper() for code in codes if not code[1]}:
        draft.fields["behavior"] = " ".join(behavior.values())
    return draft.entry


def _is_figures(bracketed: str, reader: Reader) -> bool:
    text = _plain(bracketed)
    if not re.search("[A-Za-z]{3}", text) or has_gear(reader, text):
        return True
    return any(pattern.search(text) for pattern in (_HITS, _WEIGHT, _BEHAVIOR))


def _read_herd(text: str, draft: Draft, numbered: bool) -> None:
    match = re.fullmatch(r"(?i)((?:\d{1,4}(?:D6?)?x? )*)(.*?)(?: \d+)?", text)
    assert match  # every part is optional
    name, numbers = match[2], match[1].lower().replace("x", "").split()[numbered:]
    number = numbers[-1] if numbers else "1"
    draft.fields["name"] = name
    if number.isdigit():
        draft.set_count(int(number))
    else:
        draft.fields["name"] = singular(name)
        draft.entry.ask("count", f"There are {number.upper()} of them. Throw, and give the count.")


def _armor_and_weapons(text: str, draft: Draft) -> tuple[str, str]:
    """With no wound number between them, the armor is the longest start that names one."""
    words = text.split()
    for length in (3, 2, 1):
        start = " ".join(words[:length])
        if field_for(draft.reader, start) == "armor":
            return start, " ".join(words[length:])
    return "", text
