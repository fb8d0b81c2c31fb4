"""Notes and equipment, renaming, the member's form, and the referee's library."""

import pytest
from duels import duel, in_order
from referees import ANA, Referee
from table_talk import Game, exact_state

from affray.desk import library
from affray.desk.campaigns.amending import amend, as_written
from affray.desk.campaigns.campaign import Campaign
from affray.desk.campaigns.view import enroll
from affray.desk.setup import edits, newcomers
from affray.desk.storage.keys import Keys, Seat
from affray.errors import Illegal
from affray.formats.scenario import examples, load, pasted_scenario, set_up
from affray.rules import rule_set
from affray.session.session import Session
from affray.session.views.view import log, view

BO = ANA | {"name": "Bo", "notes": "owes the Duke", "equipment": ["Rope", "Lamp"]}


@pytest.fixture
def referee():
    return Referee(shelf=Keys(None)).do(edits.Add([ANA, BO]), edits.KeepParty("Party", "Saturday")).type("thug")


def member(campaign, name):
    return next(c for c in campaign.party if c.name == name)


def change(campaign, who, **fields):
    amend(campaign, campaign.keys()[member(campaign, who).id], fields)


def test_notes_and_equipment_are_for_the_referee_and_their_own_player(referee):
    ids = {name: c.id for name, c in referee.people.items()}
    number = referee.rule(referee.bench.start(), "set Bo notes owes the Baron", "set Thug equipment a keycard")
    session = Session(referee.shelf, number)

    def read_by(viewer):
        seen = repr((view(session, viewer), log(session, viewer)))
        return [word for word in ("Baron", "Rope, Lamp", "keycard") if word in seen]

    assert read_by("") == ["Baron", "Rope, Lamp", "keycard"]
    assert (read_by(ids["Bo"]), read_by(ids["Ana"]), read_by(ids["Thug"])) == (["Baron", "Rope, Lamp"], [], [])


def test_what_is_written_in_a_fight_and_on_the_roster_meanwhile_is_all_kept(referee):
    number = referee.fought("rename Bo to Bo Tan", "set Bo Tan equipment Rope", "set Ana current 5A9")
    change(referee.campaign(), "Ana", name="Anna")
    change(referee.campaign(), "Bo", notes="has paid")
    referee.carry(number)
    party = [(c.name, str(c.body), c.equipment, c.notes) for c in referee.campaign().party]
    assert party == [("Anna", "5A9", "", ""), ("Bo Tan", "8A9", "Rope", "has paid")]


def test_a_renamed_member_keeps_their_place_their_seat_and_their_wounds(referee):
    referee.do(edits.Change(referee.who("Ana"), {"at": "-3"}))
    ana, first = referee.people["Ana"].id, referee.fought()
    key = referee.shelf.give(Seat(first, ana))
    referee.carry(first)
    referee.campaign().edit("rename Ana to Vela")
    people = referee.do(edits.Add([{"name": "Ana", "side": "Opposition", "upp": "222222"}])).people
    assert (str(people["Vela"].body), people["Vela"].place, str(people["Ana"].body)) == ("8A9", -3, "222")
    second = referee.fought("set Vela current 5A9")
    referee.shelf.bring(second, Session(referee.shelf, second).fight.people)
    seat = referee.shelf.seat(key)
    assert (seat.fight, Session(referee.shelf, second).fight[seat.who].name) == (second, "Vela")
    referee.carry(second)
    assert [(c.name, str(c.body)) for c in referee.campaign().party] == [("Vela", "5A9"), ("Bo", "8A9")]


def test_an_npc_with_a_members_old_name_is_never_carried_over_them(referee):
    referee.campaign().edit("rename Ana to Vela")
    referee.do(edits.Remove(referee.who("Vela")), edits.Add([{"name": "Ana", "side": "Opposition", "upp": "222222"}]))
    referee.carry(referee.fought())
    assert str(member(referee.campaign(), "Vela").body) == "8A9"


@pytest.mark.parametrize("written", ["Ana", "Vela"])
def test_a_scenario_places_a_member_by_either_name(referee, written):
    referee.campaign().edit("rename Ana to Vela")
    scenario = pasted_scenario(
        f'rules = "ct-simple"\ncombatant = [{{name = "{written}", side = "Us", role = "pc", upp = "222222", at = -7}},'
        ' {name = "Foe", side = "Them", upp = "777777"}]'
    )
    fight = set_up(scenario, party=referee.campaign().party)
    assert sorted(c.name for c in fight.roster()) == ["Bo", "Foe", "Vela"]
    assert [(str(c.body), c.place) for c in fight.roster() if c.name == "Vela"] == [("8A9", -7)]


def test_an_old_name_is_free_for_a_newcomer_and_a_present_one_is_not(referee):
    (campaign := referee.campaign()).edit("rename Ana to Vela")
    enroll(campaign, [ANA | {"upp": "222222"}])
    assert [(c.name, str(c.body)) for c in campaign.party] == [("Vela", "8A9"), ("Bo", "8A9"), ("Ana", "222")]
    for attempt in (lambda: campaign.edit("rename Bo to vela"), lambda: enroll(campaign, [ANA | {"name": "Vela"}])):
        with pytest.raises(Illegal, match="Vela"):
            attempt()


def test_renaming_in_a_fight_follows_undo_and_outlasts_a_correction():
    game = Game(in_order(duel())).type("=2 =3", "fire Bo", "1 1")
    before = exact_state(game.session)
    game.type("rename Bo to Boss Hale", "title The docks")
    assert game.session.store.fight(game.session.id).title == "The docks"
    assert "Boss Hale" in " ".join(map(str, log(game.session)[:-2]))
    game.type("undo", "undo")
    assert exact_state(game.session) == before
    assert game.session.store.fight(game.session.id).title != "The docks"
    throw = [line for line in log(game.session) if line.faces == (1, 1)][-1].number
    game.type("redo", f"add Bo side={game.fight.sides()[1]} upp=222222", f"fix #{throw} 1 2")
    assert [c.name for c in game.fight.roster()] == ["Ana", "Boss Hale", "Bo"]


@pytest.mark.parametrize("example", examples())
def test_a_members_form_starts_from_what_they_have_and_adding_a_weapon_keeps_the_rest(example):
    fight = load(example)
    campaign = Campaign.found(Keys(None), "Saturday", fight.rules, fight.roster()[:2])
    weapon = next(field for field in fight.rules.fields if field.name == "weapons").values[0]
    for before in campaign.party:
        written = as_written(campaign.session.fight, before)
        assert len(written["weapons"]) == len(before.weapons)
        assert written.keys() & {"upp", "attributes", "hits"}
        change(campaign, before.name, weapons=[*written["weapons"], weapon])
        after = member(campaign, before.name)
        assert (after.weapons[:-1], after.armor, after.body) == (before.weapons, before.armor, before.body)


def test_a_kept_weapon_keeps_its_rounds_even_if_the_rules_have_lost_it(referee):
    referee.do(edits.PutGear("weapon", None, {"name": "Zapper", "based-on": "Carbine"}))
    change(referee.campaign(), "Ana", weapons=["Zapper"], loaded="3")
    referee.do(edits.PutGear("weapon", referee.view.gear[0].id, None))
    change(referee.campaign(), "Ana", weapons=["Zapper", "Rifle"])
    assert referee.weapons("Ana") == ("Zapper 3/10", "Rifle 20/20")


def test_own_npcs_are_listed_and_typed_like_stock_ones_in_their_game_alone(referee):
    simple, updated, runners = (rule_set(name)() for name in ("ct-simple", "ct-updated", "sr6"))
    library.keep_npc(referee.shelf, updated, BO | {"name": "Zealot", "count": 3, "at": 4})
    library.keep_npc(referee.shelf, updated, {"name": "Thug", "upp": "222222"})
    library.keep_npc(referee.shelf, simple, {"name": "Thug", "upp": "333333"})
    found = newcomers.find("2 zealots, a thug and a guard", simple, [], library.own_npcs(referee.shelf, simple))
    referee.prepare().do(edits.Add([entry.fields | {"side": "Opposition"} for entry in found.entries]))
    zealot, thug = referee.people["Zealot 2"], referee.people["Thug"]
    assert (zealot.role, zealot.notes, str(thug.body), "Guard" in referee.people) == ("npc", BO["notes"], "333", True)
    forms = referee.view.forms
    assert [one.sheet.name for one in forms.own] == ["Thug", "Zealot"]
    assert "Thug" not in [one.sheet.name for one in forms.stock]
    assert library.own_npcs(referee.shelf, runners) == []
    library.forget_npc(referee.shelf, updated, "thug")
    assert "Thug" in [one.sheet.name for one in referee.view.forms.stock]
