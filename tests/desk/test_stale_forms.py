"""A form that was left open while another window made changes saves to whom it was opened on, or to nobody."""

import pytest
from referees import ANA, Referee

from affray.desk.campaigns.amending import amend
from affray.desk.campaigns.view import enroll
from affray.desk.setup import edits
from affray.errors import Stale

BO, CY = (ANA | {"name": name} for name in ("Bo", "Cy"))
FORMS = [
    lambda who: edits.Rewrite(who, ANA | {"upp": "222222"}, ANA),
    lambda who: edits.Change([who], {"hidden": True}),
    lambda who: edits.Split(who),
    lambda who: edits.Remove([who]),
]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("way", ["remove", "undo", "clear", "open"])
def test_someone_who_is_gone_is_not_taken_for_their_successor(form, way):
    referee = Referee().do(edits.Add([ANA]))
    (ana,) = referee.who("Ana")
    if way == "undo":
        referee.retrace(back=True)
    else:
        referee.do({"remove": edits.Remove([ana]), "clear": edits.Clear(), "open": edits.OpenScenario("marquis")}[way])
    before = referee.do(edits.Add([ANA])).latest
    with pytest.raises(Stale):
        referee.do(form(ana))
    assert referee.latest == before


def test_a_form_follows_its_person_and_keeps_the_other_windows_change():
    referee = Referee().do(edits.Add([ANA, BO]))
    ana, bo = referee.who("Ana", "Bo")
    referee.do(edits.Remove([ana]), edits.Add([CY]), edits.Change([bo], {"armor": "Cloth"}))
    referee.do(edits.NameSide("Party", "Crew"), edits.Rewrite(bo, BO | {"upp": "222222", "skills": ""}, BO))
    wanted = {"name": "Bo", "side": "Crew", "role": "pc", "upp": "222222", "weapons": ["Rifle"], "armor": "Cloth"}
    assert referee.bench.setup.entries == [wanted, CY | {"side": "Crew"}]


def test_a_form_follows_its_gear():
    def weapon(name, dice=3):
        return {"name": name, "like": "Revolver", "dice": dice}

    referee = Referee().do(*(edits.PutGear("weapon", None, weapon(name)) for name in ("Pike gun", "Zapper")))
    first, second = (owned.id for owned in referee.view.gear)
    referee.do(edits.PutGear("weapon", first, None), edits.PutGear("weapon", None, weapon("Popper")))
    with pytest.raises(Stale):
        referee.do(edits.PutGear("weapon", first, weapon("Pike gun", 9)))
    referee.do(edits.PutGear("weapon", second, weapon("Zapper", 5)))
    assert referee.bench.setup.scenario["weapon"] == [weapon("Zapper", 5), weapon("Popper")]


def test_a_member_is_not_taken_for_a_namesake_who_joined_later():
    referee = Referee().do(edits.Add([ANA])).type("thug").do(edits.KeepParty("Party", "Saturday"))
    (ana,) = referee.who("Ana")
    referee.carry(referee.fought())
    amend(referee.campaign(), ana, {"armor": "Mesh"})
    referee.campaign().edit("remove Ana")
    with pytest.raises(Stale):
        amend(referee.campaign(), ana, {"armor": "Cloth"})
    enroll(referee.campaign(), [ANA | {"upp": "222222"}])
    with pytest.raises(Stale):
        amend(referee.campaign(), ana, {"armor": "Cloth"})
    assert referee.campaign().party[0].armor == ()


def test_a_member_is_not_taken_for_a_namesake_in_another_campaign():
    referee = Referee().do(edits.Add([ANA]), edits.KeepParty("Party", "Saturday"))
    (ana,) = referee.who("Ana")
    referee.do(edits.Bring(0), edits.Add([ANA]), edits.KeepParty("Party", "Tuesday"))
    with pytest.raises(Stale):
        referee.do(edits.Change([ana], {"weapons": ["Shotgun"]}))
