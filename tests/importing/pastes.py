"""Helpers for the tests of importing."""

from pathlib import Path

from affray.formats.characters import read_characters
from affray.rules import rule_set

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def preview(source, rules=None):
    return read_characters(source, rule_set(rules)() if rules else None)


def only(source, rules=None):
    (entry,) = preview(source, rules).entries
    return entry


def skipped(found):
    return "\n".join(map(str, found.skipped))
