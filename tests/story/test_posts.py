"""The story as Markdown and BBCode, through real renderers, and since the last post."""

import bbcode
import pytest
from bs4 import BeautifulSoup
from duels import duel, in_order, started
from markdown_it import MarkdownIt
from table_talk import Game, affray

from affray.desk.storage.desk_store import DeskStore
from affray.desk.storage.exports import exported, restore
from affray.session.session import Session
from affray.session.views.transcript import export, mark_posted, posts

RENDERERS = {
    "markdown": MarkdownIt("commonmark").enable(["table", "strikethrough"]).render,
    "bbcode": bbcode.Parser(replace_links=False, replace_cosmetic=False).format,
}
OWN_TAGS = {"markdown": {"h1", "h2", "ul", "li", "em", "strong"}, "bbcode": {"strong", "em", "u", "br"}}
MISS, HIT = ("snapshot Bo -3", "1 1"), ("snapshot Bo -3", "6 5", "5 2", "1 1 1", "1")


def rendered(text, style="markdown"):
    return BeautifulSoup(RENDERERS[style](text), "html.parser")


def items(text):
    return [item.get_text() for item in rendered(text).select("h2, li")]


@pytest.mark.parametrize("style", RENDERERS)
@pytest.mark.parametrize(
    "name",
    ["**Ana** _x_", "<b>Ana</b>", "[url=x]Ana[/url]", "![Ana](x)", "1. Ana", "- Ana", "> `Ana` &lt", "~~Ana~~ \\"],
)
def test_what_a_user_typed_stays_text(style, name):
    scenario = in_order(duel(ana={"name": name}, title=f"{name} #"))
    game = Game(scenario).type("=2 =3", *MISS, f"tell {name}")
    page = rendered(export(game.session, style, True, working=True), style)
    shown = name.translate(str.maketrans("[]", "()")) if style == "bbcode" else name
    for text in (f"{shown} #", f"{shown} misses Bo.", f"Referee: {shown}", f"{shown} (Red): 777"):
        assert text in page.get_text()
    assert {tag.name for tag in page.find_all()} <= OWN_TAGS[style]


def test_a_post_is_the_story_and_then_how_everyone_stands():
    game = started(bo={"role": "pc"}).type(*HIT)
    assert items(export(game.session, "markdown", False)) == [
        "Round 1",
        "Ana hits Bo in the chest: 4 points.",
        "Status in round 1",
        "Bo (Blue): 377, hurt, at 4 m",
        "Ana (Red): unhurt, at 0 m",
        "Waiting for Bo.",
    ]


def test_the_working_is_a_list_under_its_line():
    page = rendered(export(started().type(*MISS).session, "markdown", True, working=True))
    attack = next(item for item in page.select("li") if item.get_text().startswith("Ana misses Bo."))
    assert "[1 1]" in attack.ul.get_text()


def test_a_later_post_has_only_what_is_new():
    game = started().type(*MISS)
    step = game.session.step
    game.type("tell Rain")
    assert items(export(game.session, "markdown", False, since=step))[:2] == ["Referee: Rain", "Status in round 1"]


def test_a_new_name_takes_nothing_back():
    game = started().type(*MISS)
    step = game.session.step
    game.type("rename Bo to Boris")
    assert "misses" not in export(game.session, "markdown", False, since=step)
    assert game.type("undo").fight.name(game["Bo"].id) == "Bo"


def test_an_attack_that_was_posted_half_done_is_told_again():
    game = started().type(*HIT[:2])
    step = game.session.step
    game.type(*HIT[2:])
    assert items(export(game.session, "markdown", False, since=step))[0] == "Ana hits Bo in the chest: hurt."


@pytest.mark.parametrize(("style", "struck"), [("markdown", "s"), ("bbcode", "strike")])
def test_a_posted_attack_that_is_undone_is_struck_out(style, struck):
    game = started().type(*MISS)
    step = game.session.step
    game.type("undo 2", *HIT)
    page = rendered(export(game.session, style, False, since=step), style)
    assert [tag.get_text() for tag in page.find_all(struck)] == ["Ana misses Bo."]
    assert "Ana hits Bo in the chest: hurt." in page.get_text()


def test_the_last_post_travels_with_the_fight(tmp_path):
    game, store = started().type(*MISS), DeskStore(tmp_path)
    mark_posted(game.session, game.session.step)
    moved = Session(store, restore(store, exported(game.session.store, game.session.id), "it"))
    assert posts(moved) == [game.session.step]


def test_the_command_goes_on_from_the_last_post(tmp_path):
    game = Game(in_order(duel()), store=DeskStore(tmp_path)).type("=2 =3", *MISS, "note A secret")
    first = affray("log", 1, "--since", "last", "--format", "bbcode", "--data", tmp_path)
    assert "\nAna misses Bo.\n" in first.stdout
    assert "secret" not in first.stdout
    assert f"--since {game.session.step}" in first.stderr
    game.type("note Another")
    second = affray("log", 1, "--since", "last", "--secrets", "--data", tmp_path)
    assert items(second.stdout)[:2] == ["Referee: Another", "Status in round 1"]
    refused = affray("log", 1, "--since", 99, "--data", tmp_path)
    assert (refused.returncode, refused.stdout) == (2, "")


def test_an_export_is_not_written_under_the_name_of_a_text_file(tmp_path):
    Game(in_order(duel()), store=DeskStore(tmp_path))
    run = affray("export", 1, tmp_path / "log.MD", "--data", tmp_path)
    assert (run.returncode, "affray log 1 > log.MD" in run.stderr, (tmp_path / "log.MD").exists()) == (2, True, False)
