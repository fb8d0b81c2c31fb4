import pytest
from table_talk import Game


@pytest.fixture
def duel():
    """Ana, a PC who acts first, against Bo and any others."""

    def start(ana=(), bo=(), *others, options=(), **scene):
        first = {"name": "Ana", "side": "Red", "role": "pc", "upp": "7A7777", "weapons": ["SMG"]}
        second = {"name": "Bo", "side": "Blue", "upp": "777777"}
        people = [first | {"skills": "Fighter-1 Slug Thrower-2"} | dict(ana), second | dict(bo)]
        people += [second | other for other in others]
        return Game({"rules": "t5", "range": "short", "options": dict(options), "combatant": people} | scene)

    return start
