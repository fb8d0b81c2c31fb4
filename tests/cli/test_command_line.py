"""A command that is typed wrongly says what is wrong."""

from importlib import metadata

import pytest
from table_talk import affray


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["play"], "scenario"),
        (["odds", "marquis"], "attacker"),
        (["simulate", "marquis", "-n", "many"], "--fights"),
    ],
)
def test_a_missing_or_wrong_argument_is_named(arguments, named):
    done = affray(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert named in done.stderr.lower().splitlines()[-1]


def test_the_version_is_the_installed_one():
    run = affray("--version")
    assert (run.returncode, run.stdout) == (0, f"affray {metadata.version('affray')}\n")
