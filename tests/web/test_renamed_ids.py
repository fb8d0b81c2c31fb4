"""A player is not given the digest of the name that a renamed NPC began with."""

from affray.engine.characters.roster import id_for

ANA = {"name": "Ana", "side": "Us", "role": "pc", "upp": "777777", "weapons": ["Rifle"], "dice": "program"}
DUKE = {"name": "Duke Oru", "side": "Them", "upp": "FFFFFF"}


def test_they_know_and_attack_them_by_the_new_name_alone(shared):
    scenario = {"rules": "ct-simple", "surprise": "Us", "combatant": [ANA, DUKE]}
    seat = "/p/" + shared.seats(shared.fight(scenario, "rename Duke Oru to Beggar"))["Ana"]

    def state():
        return shared.call("GET", f"{seat}/state", key="")[1]["state"]

    def fire_at(name):
        asked = {"type": "answer", "answers": {state()["view"]["prompts"][0]["id"]: f"aimed @{id_for(name)}"}}
        return shared.call("POST", f"{seat}/ask", asked, key="")[0]

    assert id_for("Duke Oru") not in str(state())
    assert [row["id"] for row in state()["view"]["rows"] if row["name"] == "Beggar"] == [id_for("Beggar")]
    assert (fire_at("Duke Oru"), fire_at("Beggar")) == (400, 200)


def test_nor_does_the_api_give_it_to_a_player(shared):
    scenario = {"rules": "ct-simple", "surprise": "Us", "combatant": [ANA, DUKE]}
    page = shared.fight(scenario, "rename Duke Oru to Beggar")
    number, key = page.rpartition("/")[2], shared.seats(page)["Ana"]
    state = shared.call("GET", f"/api/fights/{number}", key=key)[1]["state"]
    answers = {"answers": {state["view"]["prompts"][0]["id"]: f"aimed @{id_for('Beggar')}"}}
    status, after = shared.call("POST", f"/api/fights/{number}/answer", answers, key=key)
    assert status == 200
    assert id_for("Duke Oru") not in str((state, after))
