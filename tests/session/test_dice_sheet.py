"""Fewer entries for real dice: the `main` order, totals, hits, the Edge offer, and a player's own correction."""

import pytest
from runners import duel
from table_talk import Game

from affray.dice.readings import Dice, pool, total
from affray.errors import Illegal, Malformed, Stale
from affray.rules.sr6.pools import dice
from affray.rules.t5.tasks import task
from affray.session.commands import players
from affray.session.faces import deal
from affray.session.views.dice_sheet import dice_sheet


def shootout(rules, dice="main", written=(), **options):
    """At the first action of Ana, a PC, who cannot miss Bo with a good throw."""
    skills = "Fighter-4" if rules == "t5" else "Rifle-4"
    ana = {"name": "Ana", "side": "Red", "role": "pc", "upp": "7F7777", "skills": skills, "weapons": ["Rifle"]}
    people = [ana | {"dice": dice}, {"name": "Bo", "side": "Blue", "upp": "FFF777", "orders": "never"}]
    scene = {"rules": rules, "range": "10 m", "surprise": "Red", "options": options, "rule": list(written)}
    game = Game(scene | {"combatant": people})
    while game.prompts[0].kind != "action":
        game.type("")
    return game


def kinds_thrown(game):
    kinds = []
    while (question := game.session.questions[0]).kind == "throw" and question.asked.kind != "initiative":
        kinds.append(question.asked.kind)
        game.type("54"[: question.asked.dice.count].ljust(question.asked.dice.count, "2"))
    return kinds


@pytest.mark.parametrize(
    ("rules", "order", "line", "asked"),
    [
        ("ct-simple", "typed", "snapshot bo", ["attack", "location", "damage"]),
        ("ct-simple", "main", "snapshot bo", ["attack", "damage"]),
        ("ct-simple", "main", "snapshot bo high", ["attack", "location", "damage"]),  # its task is a test of skill
        ("ct-simple", "program", "snapshot bo", []),
        ("megatraveller", "typed", "snapshot bo", ["attack", "location"]),
        ("megatraveller", "main", "snapshot bo", ["attack"]),
    ],
)
def test_what_each_order_asks_for(rules, order, line, asked):
    options = {"called-shots": "shift"} if "high" in line else {}
    assert kinds_thrown(shootout(rules, order, **options).type(line)) == asked


@pytest.mark.parametrize(("order", "asked"), [("typed", ["random stat"]), ("main", [])])
def test_a_random_stat_is_routine(order, asked):
    assert kinds_thrown(shootout("t5", order).type("damage Ana 2 direct")) == asked


@pytest.mark.parametrize(
    ("reading", "by_total"),
    [
        (total(9), True),
        (Dice(2, lambda faces: sum(faces) >= 8), True),
        (Dice(2, lambda faces: (sum(faces), faces[0] == faces[1])), False),
        (pool(("", 3)), False),
        (task(3, 9), True),  # only three 1s make 3
        (task(4, 5), False),  # 1 1 1 6 succeeds, and 2 2 2 3 does not
        (task(2, 7, (1,) * 6), False),
    ],
)
def test_a_total_will_do_where_the_reading_needs_no_more(reading, by_total):
    assert bool(reading.counts) == by_total


@pytest.mark.parametrize(
    ("rules", "options"), [("ct-simple", {}), ("ct-book", {}), ("ct-book", {"one-stat-wound": "boxcars"})]
)
def test_an_attack_is_entered_as_a_total(rules, options):
    assert "a hit" in shootout(rules, **options).type("snapshot bo", "=10").reopened().log


@pytest.mark.parametrize(("rules", "options"), [("ct-updated", {}), ("ct-book", {"one-stat-wound": "doubles"})])
def test_an_attack_whose_doubles_count_needs_its_faces(rules, options):
    with pytest.raises(Malformed, match="needs its faces"):
        shootout(rules, **options).type("snapshot bo", "=10")


@pytest.mark.parametrize("rules", ["ct-simple", "megatraveller"])
def test_a_house_rule_that_reads_doubles_takes_the_total_away(rules):
    lucky = {"name": "Lucky", "on": "damage", "when": "doubles", "points": 1}
    game = shootout(rules, written=[lucky]).type("snapshot bo")
    assert [wanted.counts for wanted in dice_sheet(game.session, "").wanted.values()] == [None]
    assert "Lucky" in game.type("4 4", ".").log


@pytest.mark.parametrize("typed", ["3", "3 hits", "3 Hits", "3hits", "3h", "556222222"])
def test_hits_are_typed_as_players_say_them(typed):
    assert duel().type("ss bo", typed).asking.endswith("beat 3 hits")


@pytest.mark.parametrize(
    ("sizes", "line", "dealt"),
    [
        ((10, 5), "3 2", ["3h", "2h"]),
        ((12, 5), "10, 0", ["10h", "0h"]),
        ((10, 5), "1 hit 2h3", ["1hit", "2h3"]),
        ((1,), "1", ["1"]),  # what can be whole throws of faces is that
        ((2, 2), "1 2", ["1 2"]),
    ],
)
def test_a_number_of_hits_for_each_throw(sizes, line, dealt):
    assert deal([dice(size) for size in sizes], line) == dealt


@pytest.mark.parametrize(("sizes", "line"), [((9,), "3,"), ((9,), "3 2"), ((3, 5), "1 2 3 4"), ((4,), "5")])
def test_half_a_throw_is_never_taken_for_hits(sizes, line):
    with pytest.raises(Malformed):
        deal([dice(size) for size in sizes], line)


def edgy():
    return duel({"role": "pc", "edge": 5}, {"armor": "Armor Jacket"}).type("ss bo")


def throw(game, who, line, pick):
    ids = [q.id for q in game.session.questions if q.who == game[who].id]
    players.throw(game.session, game[who].id, ids, line, dict.fromkeys(ids, pick))
    return game


def test_the_offer_names_each_spend_that_can_be_paid_for():
    game = edgy().type("set Ana edge 3")
    [wanted] = dice_sheet(game.session, game["Ana"].id).wanted.values()
    assert list(wanted.offer.picks.values()) == [
        "buy a hit (3 Edge)",
        "add 1 to a 4 (2 Edge)",
        "reroll 1 die (1 Edge)",
    ]
    [wanted] = dice_sheet(game.type("orders Ana reactions never").session, "").wanted.values()
    assert wanted.offer is None


@pytest.mark.parametrize(
    ("line", "pick", "then", "left"),
    [
        ("3", "", "beat 3 hits", 5),
        ("3", "buy", "beat 4 hits", 2),
        ("3", "misses", "6 dice for the reroll", 5),  # it is paid for when those dice are in
        ("553322222", "plus", "has 5 Edge to spend", 5),  # there is no 4, so they choose again
        ("1h5", "", "has 5 Edge to spend", 5),  # a glitch
    ],
)
def test_a_pick_answers_the_edge_choice(line, pick, then, left):
    game = throw(edgy(), "Ana", line, pick).reopened()
    assert then in game.asking
    assert game["Ana"].edge.points == left


def test_undo_takes_back_the_pick_with_its_throw():
    game = throw(edgy(), "Ana", "3", "buy").type("undo", "3")
    assert "has 5 Edge to spend" in game.asking


def test_a_defenders_pick_waits_for_the_others_dice():
    game = duel(bo={"role": "pc", "edge": 3, "count": 2}).type("wide Bo 1 Bo 2", "2h 2h")
    while game.prompts[0].kind != "throw":
        game.type("none")
    game = throw(game, "Bo 1", "2", "buy").reopened()
    had = [game[name].edge.points for name in ("Bo 1", "Bo 2")]
    throw(game, "Bo 2", "2", "")
    assert [game[name].edge.points for name in ("Bo 1", "Bo 2")] == [had[0] - 3, had[1]]
    assert [(prompt.name, "soak" in prompt.text) for prompt in game.prompts] == [("Bo 2", True)]


def test_the_reroll_of_a_glitch_needs_its_ones():
    game = edgy().type("1h6", "reroll 2")
    with pytest.raises(Malformed):
        game.type("0")
    assert "Ana now has 1 hit and a GLITCH." in game.type("1 3").log


def test_the_sheet_keeps_the_actions_throws_and_no_others():
    game = shootout("ct-simple").type("snapshot bo", "=10")
    made = dice_sheet(game.session, game["Ana"].id).made
    assert [(each.entered, len(each.faces), each.may_correct) for each in made] == [("=10", 0, True), ("", 2, False)]
    assert dice_sheet(game.type("roll Ana 2D").session, "").made == []


def test_a_player_corrects_only_their_own_latest_dice():
    game = shootout("ct-simple").type("snapshot bo", "6 5")
    ana, session = game["Ana"].id, game.session
    attack, location = dice_sheet(session, ana).made
    for viewer, made in ((ana, location), (game["Bo"].id, attack)):
        with pytest.raises(Stale):
            players.correct(session, viewer, made.ticket, made.faces, "1 1")
    with pytest.raises(Illegal):
        players.correct(session, ana, attack.ticket, (6, 5), "=13")
    players.correct(session, ana, attack.ticket, (6, 5), "6 4")
    assert "Ana: 6 5 is corrected to 6 4" in game.log
    with pytest.raises(Stale):
        players.correct(session, ana, attack.ticket, (6, 5), "6 6")
    game.type("1 1 1", "roll Ana 1D", "3")
    with pytest.raises(Stale):
        players.correct(session, ana, attack.ticket, (6, 4), "6 6")
