"""Reading an expression. Python's parser makes a syntax tree, which is checked and turned into data, and never run."""

import ast
import re
from collections.abc import Mapping
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from affray.engine.effects.expressions import LARGEST, READ, Expression, simplified
from affray.engine.effects.rule import COUNTER, INSIDE, LEVEL, SKILL, SOURCE, STACKS
from affray.engine.effects.vocabulary import Moment, Name, Vocabulary
from affray.errors import Illegal, Malformed
from affray.names import fold, listed, lookup, plain_minus, printable, unknown

LONGEST, DEEPEST, MOST_PARTS = 300, 20, 300
PERSON_CALLS = ("skill", "has", "stacks", "counter")

_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_ARITHMETIC: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//"}
_COMPARISONS: dict[type, str] = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_ALLOWED = "An expression has numbers, 'text', names, + - * //, comparisons, and, or, not, in, if, min and max."
_STRING = re.compile(r"'[^']*'|\"[^\"]*\"")
_HINTS = (
    (r"(?<![=!<>])=(?!=)", "Write == to compare."),
    (r"&|\|", "Write and, or."),
    (r"\b(AND|OR|NOT|IN|IF|ELSE|And|Or|Not|In|If|Else)\b", "Write and, or, not, in, if and else in small letters."),
    (r"!(?!=)", "Write not, or !=."),
    (r"(?i)\b\d+d\d*\b", "An expression throws no dice. To add 1D to damage, set dice to 1."),
    (r"\d\.?[^\W\d]", "Put a space or an operator after each number."),
    (r"[#\\]", _ALLOWED),
)


class _Typed(NamedTuple):
    expression: Expression
    among: Mapping[str, str] | None = None  # as a `Name`'s: None for a number, and empty for any text
    written: str = ""  # the name, or a literal text as it was typed
    literal: bool = False


def read_expression(raw: object, words: Vocabulary, moment: Moment, *, in_effect: bool = False) -> Expression:
    """A number, or a condition. Texts are folded, so that case and spaces make no difference."""
    if not isinstance(raw, str | int | float):
        raise Malformed("expected a number, or an expression in quotes.")
    if len(str(raw)) > LONGEST:
        raise Illegal(f"an expression can be at most {LONGEST} characters long.")
    text = printable(plain_minus(str(raw)).translate(_QUOTES))
    code = _STRING.sub("''", text)
    for pattern, hint in _HINTS:
        if re.search(pattern, code) or "\\" in text:
            raise Malformed(f'"{text[:60]}" cannot be read. {_ALLOWED if chr(92) in text else hint}')
    try:
        tree = ast.parse(text, mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise Malformed(f'"{text[:60]}" cannot be read. {_ALLOWED}') from None
    return simplified(_Reader(words, moment, in_effect).number(tree.body, 0), {})


class _Reader:
    def __init__(self, words: Vocabulary, moment: Moment, in_effect: bool) -> None:
        self._words, self._moment, self._parts = words, moment, 0
        self._names = {name: words.names[name] for name in moment.reads}
        if in_effect:
            self._names |= dict.fromkeys((LEVEL, INSIDE, SOURCE), Name(""))

    def number(self, node: ast.expr, depth: int) -> Expression:
        found = self._read(node, depth)
        if found.among is not None:
            example = f"{found.written} == '{next(iter(found.among.values()))}'" if found.among else "zone == 'head'"
            raise Malformed(f"{ast.unparse(node)[:60]} is text, and a number is needed. Compare it, as in {example}.")
        return found.expression

    def _read(self, node: ast.expr, depth: int) -> _Typed:
        self._parts, depth = self._parts + 1, depth + 1
        if depth > DEEPEST or self._parts > MOST_PARTS:
            raise Illegal(f"an expression can have at most {MOST_PARTS} parts, nested {DEEPEST} deep.")
        match node:
            case ast.Constant(value=str(text)):
                return _Typed(fold(text), {}, text, literal=True)
            case ast.Constant(value=int(number) | float(number)):
                if not abs(number) <= LARGEST:
                    raise Illegal(f"a number can be at most {LARGEST:,}.")
                return _Typed(number)
            case ast.Name(id=name):
                return self._name(name)
            case ast.Attribute(value=ast.Name(id=person), attr=name):
                return self._of_person(self._person(person), name)
            case ast.Call(func=ast.Attribute(value=ast.Name(id=person), attr=name), args=args, keywords=[]):
                return _Typed(self._asked_of(self._person(person), name, args))
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
                name = lookup(name, {"min": "min", "max": "max"}, "function")
                if len(args) < 2:
                    raise Malformed(f"{name} takes two numbers or more.")
                return _Typed((name, *[self.number(arg, depth) for arg in args]))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return _Typed(("not", self.number(operand, depth)))
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
                return _Typed(("-" if isinstance(sign, ast.USub) else "+", 0, self.number(operand, depth)))
            case ast.BinOp(op=ast.Div()):
                raise Malformed("divide with //, which rounds down.")
            case ast.BinOp(op=ast.FloorDiv(), right=ast.Constant(value=0)):
                raise Malformed("nothing can be divided by 0.")
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
                return _Typed((_ARITHMETIC[type(op)], self.number(left, depth), self.number(right, depth)))
            case ast.BoolOp(op=op, values=values):
                return _joined("and" if isinstance(op, ast.And) else "or", [self.number(v, depth) for v in values])
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                return _Typed(("if", *[self.number(part, depth) for part in (test, body, otherwise)]))
            case ast.Compare(left=left, ops=ops, comparators=others):
                pairs = zip(ops, pairwise([left, *others]), strict=True)
                return _joined("and", [self._compared(a, op, b, depth) for op, (a, b) in pairs])
        raise Malformed(f"{printable(ast.unparse(node))[:60]} is not allowed. {_ALLOWED}")

    def _name(self, written: str) -> _Typed:
        key, people = written.lower(), self._moment.people
        if key in ("true", "false"):
            return _Typed(key == "true")
        if name := self._names.get(key):
            return _Typed((READ, key), name.among, key)
        if key in people:
            raise Malformed(f"say what about the {key}, as in {key}.wounded_stats.")
        if key in self._words.person:
            raise Malformed(f"say whose {key}: {listed([f'{person}.{key}' for person in people], 'or')}.")
        if key in self._words.lacks:
            raise Malformed(f"these rules have no {key}.")
        if key in self._words.names:
            known = listed([on for on, moment in self._words.moments.items() if key in moment.reads], "or")
            raise Malformed(f"{key} is not known at this moment. A rule on {known} can read it.")
        for name in self._names.values():
            if name.among and fold(key) in map(fold, name.among):
                raise Malformed(f"put text in quotes: '{written}'.")
        raise unknown(written, [*self._names, *people], "name")

    def _person(self, written: str) -> str:
        if (key := written.lower()) in ("attacker", "target", "who") and key not in self._moment.people:
            raise Malformed(f"there is no {key} at this moment. Use {listed(self._moment.people, 'or')}.")
        return lookup(written, {person: person for person in self._moment.people}, "person")

    def _of_person(self, person: str, written: str) -> _Typed:
        known = {fold(name): name for name in (*self._words.person, *PERSON_CALLS)}
        if (key := known.get(fold(written))) in PERSON_CALLS:
            raise Malformed(f"say which, as in {person}.{key}('name').")
        if key:
            return _Typed((READ, f"{person}.{key}"), self._words.person[key].among, f"{person}.{key}")
        if written.startswith("_") or get_close_matches(fold(written), known, cutoff=0.75):
            raise unknown(written, known.values(), f"name after {person}.")
        # Counters need no definition. Whether anyone has this one is checked once there are people.
        return _Typed((READ, f"{person}.{fold(written)}"), None, f"{person}.{written}")

    def _asked_of(self, person: str, written: str, args: list[ast.expr]) -> Expression:
        call = lookup(written, {name: name for name in PERSON_CALLS}, "function")
        if len(args) != 1 or not (isinstance(args[0], ast.Constant) and isinstance(name := args[0].value, str)):
            raise Malformed(f"{call} takes one name in quotes, as in {person}.{call}('name').")
        if not fold(name):
            raise Malformed(f"{call} takes a name with a letter or digit in it.")
        if call == "skill":
            if not self._words.skill:
                raise Malformed("these rules have no skills.")
            return (READ, f"{person}.{SKILL}{self._words.skill_name(name)}")
        counted = (READ, f"{person}.{COUNTER if call == 'counter' else STACKS}{fold(name)}")
        return (">", counted, 0) if call == "has" else counted

    def _compared(self, left: ast.expr, op: ast.cmpop, right: ast.expr, depth: int) -> Expression:
        a = self._read(left, depth)
        if isinstance(op, ast.In | ast.NotIn):
            found = self._membership(a, right, depth)
            return found if isinstance(op, ast.In) else ("not", found)
        if type(op) not in _COMPARISONS:
            raise Malformed("compare with == or !=, and not with is.")
        b = self._read(right, depth)
        if a.among is not None and not isinstance(op, ast.Eq | ast.NotEq):
            raise Malformed("text is compared with ==, != or in.")
        return (_COMPARISONS[type(op)], _matched(a, b), _matched(b, a))

    def _membership(self, wanted: _Typed, right: ast.expr, depth: int) -> Expression:
        if isinstance(right, ast.Tuple | ast.List | ast.Set):
            return ("among", wanted.expression, *[_matched(self._read(item, depth), wanted) for item in right.elts])
        whole = self._read(right, depth)
        if whole.literal:  # ('head') is no list
            return ("==", wanted.expression, _matched(whole, wanted))
        if not (wanted.literal and whole.among):
            raise Malformed("in takes a list, as in zone in ['head', 'torso'], or part of a text: 'arm' in zone.")
        if not any(fold(wanted.written) in fold(value) for value in whole.among.values()):
            raise unknown(wanted.written, whole.among.values(), whole.written)
        return ("within", wanted.expression, whole.expression)


def _matched(value: _Typed, other: _Typed) -> Expression:
    """One side of a comparison. A literal text must be something that the other side can be."""
    if (value.among is None) != (other.among is None):
        name = (value if value.among is None else other).written
        raise Malformed("a number cannot be compared with text." + f" {name} is not text here." * bool(name))
    if value.literal and other.among:
        return fold(lookup(value.written, other.among, other.written))
    return value.expression


def _joined(operator: str, parts: list[Expression]) -> _Typed:
    *others, joined = parts
    for part in reversed(others):
        joined = (operator, part, joined)
    return _Typed(joined)
