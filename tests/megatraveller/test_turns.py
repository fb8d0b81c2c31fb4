"""Alternating turns, the tactical pool, interrupts, and the referee's hand in them."""

import pytest
from mega_talk import duel, person, scenario
from table_talk import Game

from affray.ai.tables import QuietTable
from affray.errors import Illegal, Mistake
from affray.formats.scenario import load
from affray.session.session import Session
from affray.session.storage.store import Store
from affray.session.unattended import everything
from affray.session.views.view import log, view


def squads(*more, red="never", blue="never", seed=1, **setting):
    people = (
        person("Bo", "Blue", weapons="Rifle", skills="Tactics-2", orders=blue),
        person("Bea", "Blue", weapons="Rifle", orders=blue, speed=2),
        person("Ana", "Red", weapons="Rifle", skills="Tactics-2", orders=red, role="pc"),
        person("Al", "Red", weapons="ACR", skills="Tactics-1", orders=red, role="pc"),
        person("Amy", "Red", weapons="Rifle", orders=red, role="pc"),
    )
    return Game(scenario(*people, *more, party_morale="off", **setting), seed)


def shown(game):
    return " ".join(row.name for row in view(game.session).rows if row.status in ("acting", "waiting"))


def played(game):
    """Who acts in the rest of this round, if each does nothing."""
    names, this_round = [], game.fight.round
    while game.fight.round == this_round:
        names.append(game.acting)
        game.type("done")
    return " ".join(names)


@pytest.mark.parametrize(
    ("lines", "order"),
    [
        ([], "Ana Bo Al Bea Amy"),
        (["swap Amy"], "Amy Bo Al Bea Ana"),
        (["done", "swap"], "Bea Al Bo Amy"),
        (["damage Bo 3"], "Ana Bea Al Amy"),
        (["Bo walking", "6 6", "4 3"], "Ana Bea Al Amy"),
        (["damage Al 3"], "Ana Bo Amy Bea"),
        (["done", "done", "add Bo"], "Al Bea Amy Bo 2"),
        (["done", "add Ben side=Blue upp=777777"], "Bo Al Bea Amy Ben"),
        (["add Cy side=Green upp=777777 at=9"], "Ana Bo Cy Al Bea Amy"),
        (["set Amy initiative 0", "done"], "Bo Amy Bea Al"),
        (["remove Bo", "done"], "Bea Al Amy"),
        (["mod Ana +5 initiative slow", *["done"] * 5], "Al Bo Amy Bea Ana"),
    ],
)
def test_sides_alternate_in_the_order_shown(lines, order):
    game = squads().type(*lines)
    assert shown(game) == order
    assert played(game) == order


def test_who_starts_is_settled_each_round():
    game = squads().type("set Al condition out", "set Ana skills Tactics-1")
    assert [played(game), played(game)] == ["Ana Bo Amy Bea", "Bo Ana Bea Amy"]


def test_a_tie_goes_to_a_die_each_round():
    game = Game(scenario(person("Ana", "Red"), person("Bo", "Blue")))
    assert {played(game) for _ in range(12)} == {"Ana Bo", "Bo Ana"}


def test_allies_are_one_side():
    people = person("Ana", "Red", skills="Tactics-1"), person("Cy", "Pink", skills="Tactics-2")
    game = Game(scenario(*people, person("Bo", "Blue", skills="Tactics-2")) | {"allies": ["Red", "Pink"]})
    assert "tactical pool 3" in view(game.session).rows[0].notes
    assert played(game) == "Ana Bo Cy"


def test_surprise_is_one_free_round():
    game = Game(scenario(person("Ana", "Red"), person("Bo", "Blue", skills="Tactics-1")) | {"surprise": "Red"})
    assert [played(game), played(game)] == ["Ana", "Bo Ana"]


@pytest.mark.parametrize(("lines", "reason"), [(["swap Bo"], "same side"), (["walk", "swap Al"], "begun")])
def test_a_swap_is_with_a_friend_before_acting(lines, reason):
    with pytest.raises(Illegal, match=reason):
        squads().type(*lines)


def test_the_pool_is_shared_spent_on_one_throw_and_renewed():
    game = squads().type("Bo pool 2")
    assert "2D+3 for 7+" in game.asking
    game.type("1 1", "done")
    with pytest.raises(Illegal, match="1 point left"):
        game.type("autofire Bo pool-2")
    game.type("autofire Bo pool-1")
    assert ["2D+2" in prompt.text for prompt in game.prompts] == [True, False, False]
    assert "2D+4" in game.type("1 1 1 1 1 1", "done", "done", "Bo pool-3").asking


def test_an_interrupt_takes_the_turn_and_ends_the_enemys():
    game = squads(blue="ask").type("Bo pool-3 walking")
    assert game.asking == "Ana is about to attack Bo. Does Bo or Bea interrupt?"
    assert "2D+3 for 7+" in game.type("bea pool 1").asking  # her speed, and the point
    game.type("2 2")
    assert shown(game) == "Bea Bo Al Amy"
    assert "tactical pool 1" in next(row for row in view(game.session).rows if row.name == "Bea").notes
    assert played(game) == "Bea Bo Al Amy"
    assert "Ana fires" not in game.log
    assert game["Ana"].weapons[0].magazine.loaded == 20


def test_a_failed_interrupt_costs_nothing_but_the_sides_try():
    game = squads(blue="ask").type("trigger Bo Ana", "3 3")
    with pytest.raises(Illegal, match="one try"):
        game.type("trigger Bea Ana")
    assert "attack on Bo" in game.type("Bo").asking
    assert played(game.type("1 1")) == "Bo Al Bea Amy"


def test_an_interrupt_can_be_interrupted_but_once_a_side():
    game = squads(red="ask", blue="ask").type("Bo", "yes", "6 6", "Ana")
    assert game.asking == "Bo is about to attack Ana. Does Al or Amy interrupt?"
    assert game.prompts[0].default == "no"
    assert "Al throws 2D for the attack on Bea" in game.type("Al", "6 6", "Bea").asking
    assert played(game.type("1 1")) == "Bea Amy"
    assert "Bo fires" not in game.log


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["trigger Al Ana"], "Only an enemy"),
        (["trigger Bo Al"], "not the turn"),
        (["done", "trigger Ana Bo"], "yet to act"),
        (["Bo", "trigger Bo Ana"], "Finish the throw"),
    ],
)
def test_who_cannot_interrupt(lines, reason):
    with pytest.raises(Illegal, match=reason):
        squads().type(*lines)


@pytest.mark.parametrize("answer", ["Ana", "perhaps", "no pool 1", "Bo pool 3"])
def test_a_wrong_answer_to_the_offer_asks_again(answer):
    game = squads(blue="ask").type("Bo")
    with pytest.raises(Mistake):
        game.type(answer)
    assert "interrupt?" in game.asking


def test_standing_orders_decide_interrupts_without_a_question():
    assert "Bo throws 2D for an interrupt" in squads(blue="always").type("Bo").asking
    assert "the attack on Bo" in squads(blue="never").type("Bo").asking
    assert "the attack on Bo" in squads(blue="ask", interrupts="off").type("Bo").asking


def test_a_move_is_offered_for_interrupts_by_option_and_once():
    assert squads(blue="ask", range=40).type("run Bo").asking == "Ana acts"
    game = squads(blue="ask", range=40, interrupts="moves-too").type("run Bo")
    assert (game.type("no").asking, game["Ana"].place) == ("Ana acts", 10)
    game.type("undo 2", "flee", "yes", "6 6", "done")
    assert (game["Ana"].place, game["Ana"].left) == (40, "")


def test_someone_stunned_loses_one_turn():
    game = squads().type("set Bo condition stunned")
    assert [played(game), played(game)] == ["Ana Al Bea Amy", "Ana Bo Al Bea Amy"]


def test_a_side_whose_morale_fails_runs():
    game = duel({}, {}, person("Cy", "Blue")).type("damage Cy 3")
    while "morale of Blue fails" not in game.log:
        game.type("done")
    assert game.type("done")["Bo"].left == "fled"


def test_the_referees_tools_in_a_turn():
    game = squads().type("mod scene -1 smoke 2", "mod Bo +2 against flare", "roll Al 2D 7+", "3 4", "other: first aid")
    assert "Ana: first aid" in game.log
    game.type("done", "set Al loaded 2", "Bo", "dm +3 luck")
    assert "2D+5 for 7+" in game.asking
    assert str(game["Al"].weapons[0]) == "ACR 1/20"


@pytest.mark.parametrize("seed", range(3))
def test_someone_hidden_leaves_no_trace(seed):
    def seen(*more):
        game = squads(*more, red="ask", blue="always", seed=seed).type("dice all program", "set Al skills Rifle-1")
        sights = []
        while game.fight.round < 4 and not game.fight.outcome and "End the fight" not in game.asking:
            if game.acting == "Lurker":
                game.type("other: waits")
                continue
            sights.append(view(game.session, game["Ana"].id))
            game.type(
                f"snapshot {'Bo' if game[game.acting].side == 'Red' else 'Ana'} -8" if "acts" in game.asking else ""
            )
        return sights, log(game.session, game["Ana"].id)

    assert seen(person("Lurker", "Blue", skills="Tactics-3", weapons="Rifle", hidden=True, orders="always")) == seen()


def test_the_examples_tactics_use_the_games_rules():
    sessions = (
        Session.start(Store(None), load(name), seed, unattended=everything)
        for name in ("mt-boarding", "mt-arrest")
        for seed in range(3)
    )
    text = "\n".join(str(line) for session in sessions for line in log(session))
    for words in (
        "called shot -2",
        "autofires",
        "rapid fires at",
        "tactical pool",
        "interrupts,",
        "punches",
    ):
        assert words in text


@pytest.mark.parametrize("weapons", [[], ["Body Pistol"], [{"name": "SMG", "loaded": 0, "spare": 3}, "Dagger"]])
@pytest.mark.parametrize("band", ["close", "long"])
def test_the_tactic_closes_reloads_and_ends_the_fight(weapons, band):
    opening = Game(scenario(person("Ana", "Red", weapons=weapons), person("Bo", "Blue"), range=band)).fight
    for seed in range(5):
        fight = opening.copy()
        fight.play_out(QuietTable(seed))
        assert any(c.down for c in fight.roster())


@pytest.mark.parametrize(
    ("throw", "dice", "verdict"),
    [
        ("2D+5 7+", "1 1", "a failure on a natural 2"),
        ("2D+5 7+", "1 2", "+5 = 8 for 7+, a success by 1"),
        ("2D+10 15+", "3 3", "+8 = 14 for 15+, a failure"),
        ("3D+5 7+", "1 1 1", "+5 = 8, success"),
    ],
)
def test_a_free_throw_of_two_dice_for_a_number_is_a_task(throw, dice, verdict):
    assert verdict in duel().type(f"roll Ana {throw}", dice).log
