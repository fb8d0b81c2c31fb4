"""Choices as data. Whatever a form offers, the question must take."""

from random import Random

import pytest
from table_talk import Game

from affray.engine.forms import Put
from affray.engine.play.menu import Menu
from affray.engine.questions import Choice
from affray.errors import Malformed
from affray.formats.scenario import examples, read_scenario
from affray.session.views import transcript
from affray.session.views.drafts import Actions
from affray.session.views.forms import BoardForm, Buttons, form, try_puts
from affray.session.views.view import log


def answers(shown):
    if isinstance(shown, Actions):
        return [p.text for p in (shown.tried.draft, *shown.tried.verbs.values()) if not p.refusal]
    if isinstance(shown, BoardForm):
        return [shown.usual.text]
    return [button.text for button in (shown.buttons if isinstance(shown, Buttons) else shown.touches)]


@pytest.mark.parametrize("example", examples())
def test_every_form_in_a_fight(example):
    game, random = Game(read_scenario(example)).type("orders all ask", "dice all program"), Random(example)
    for _ in range(40):
        for choice in (q.asked for q in game.session.questions if isinstance(q.asked, Choice)):
            shown = form(game.session, choice)
            options = [choice.read(text) for text in answers(shown)]
            if isinstance(choice, Menu):
                assert options[0] == choice.read(choice.spell(choice.default()))
            if isinstance(shown, BoardForm):
                assert try_puts(game.fight, choice, shown.usual.puts).leaves == shown.usual.leaves
        if game.fight.outcome:
            break
        choice = game.session.questions[0].asked
        game.type("" if isinstance(choice, Menu) else choice.spell(choice.at_random(random)))


def test_lasting_wounds_are_placed_die_by_die():
    people = [{"name": name, "side": name, "upp": "777777", "role": "pc"} for name in ("Ana", "Bo")]
    game = Game({"rules": "megatraveller", "combatant": people})
    game.type(".", "damage Bo 3", "finish", "rest Bo 0 minutes", "6 5 1")
    choice = game.session.questions[0].asked
    # 6 leaves STR 1, the 5 takes that and carries 4 to DEX, and the 1 comes off END.
    puts = [Put(path=(stat,)) for stat in ("STR", "STR", "END")]
    assert try_puts(game.fight, choice, puts).leaves == {"STR": 0, "DEX": 3, "END": 6}
    with pytest.raises(Malformed):
        try_puts(game.fight, choice, puts[:2])


def test_an_export_keeps_secrets_and_holds_no_markup():
    game = Game(read_scenario("marquis")).type("note [url=x]*hi*[/url] <b>", "6", "6 6")
    assert "(url=x)*hi*(/url)" in transcript.export(game.session, "bbcode", True)
    assert r"\[url=x\]\*hi\*\[/url\] \<b\>" in transcript.export(game.session, "markdown", True)
    posted = transcript.export(game.session, "markdown", False, working=True)
    assert "\n## Round 1\n" in posted
    assert "Marquis throws Morale" in posted
    assert "Klue throws" not in posted
    assert "Klue throws" in transcript.export(game.session, "markdown", True, working=True)


def test_the_end_of_the_log_keeps_its_throw_numbers():
    session = Game(read_scenario("starport")).type("auto round").session
    assert log(session, start=30) == log(session)[30:] != []
