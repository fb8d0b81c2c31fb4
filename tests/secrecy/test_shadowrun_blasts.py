"""Someone hidden who is caught by a Shadowrun grenade changes nothing that a player reads."""

import pytest
from runners import runner
from table_talk import Game

from affray.session.views.view import log, view


def seen(weapon, lurking):
    people = [
        runner("Ana", "Red", role="pc", at=0, agility=9, weapons=[weapon], **{"initiative-dice": 3}),
        runner("Bo", "Blue", at=30, body=14),
        *[runner("Zed", "Blue", at=31, body=20, hidden=True)] * lurking,
    ]
    game = Game({"rules": "sr6", "combatant": people})
    ana, read = game["Ana"].id, []
    for line in ("666", "throw Bo no-edge", "6h", "=2"):
        shown = view(game.type(line).session, ana)
        read += [[prompt.text for prompt in shown.prompts], [row.name for row in shown.rows]]
    assert not lurking or game["Zed"].effects or game["Zed"].doses
    return read, [line.text for line in log(game.session, ana)]


@pytest.mark.parametrize("weapon", ["Frag", "Stun Grenade", "Flash-Pak", "CS"])
def test_the_same_words(weapon):
    assert seen(weapon, lurking=True) == seen(weapon, lurking=False)
