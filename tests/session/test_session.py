"""Typed dice, undo, corrections, the referee's tools and saving."""

import sqlite3

import pytest
from duels import duel, in_order, started
from table_talk import Game, exact_state

from affray.errors import Ambiguous, Illegal, Malformed, Mistake, Stale, StorageTrouble
from affray.session.session import Session
from affray.session.storage.store import FILE_NAME, FORMAT, Store
from affray.session.views.view import log, view

CY = {"name": "Cy"}
CHEST = "4 3"


@pytest.mark.parametrize("rules", ["ct-simple", "ct-updated", "ct-book"])
def test_a_pcs_typed_burst_at_an_npc_takes_four_entries(rules):
    crowd = {"group": "g", "morale": 1, "upp": "FFF777"}
    ana = {"role": "pc", "weapons": "SMG", "morale": 15, "upp": "7Z7F77"}
    game = Game(duel(rules, ana=ana, bo=crowd, more=[CY | crowd]))
    while game.prompts[0].kind == "throw":
        game.type("=2")
    game.type("fire Bo")
    entries = 1
    while game.acting == "Ana":
        game.type(" ".join("3" * prompt.dice for prompt in game.prompts))
        entries += 1
    assert entries <= 4
    assert game.log.count("throws the damage") == 3


def test_an_npc_is_asked_only_for_its_action():
    game = Game(duel("ct-updated", ana={"weapons": "SMG"}, bo={"weapons": "Carbine", "armor": "Cloth"}))
    kinds = set()
    while game.prompts:
        kinds |= {prompt.kind for prompt in game.prompts}
        game.type("")
    assert kinds == {"action", "ending"}


def test_a_defender_who_chooses_sees_one_hit_at_a_time():
    game = started("ct-updated", bo={"orders": "ask"}).type("panic Bo", "6 1 6 1 6 1", f"{CHEST} " * 3)
    assert len(game.prompts) == 1
    assert "Bo (777) places dice 1 2 3 and 1 single point" in game.type("1 2 3").asking


def test_one_key_settles_everything_up_to_the_next_action():
    game = started("ct-updated", bo={"orders": "ask", "upp": "ZZZ777"}).type("panic Bo +5", ".")
    assert (game.prompts[0].kind, game.log.count("throws the damage")) == ("action", 3)


def test_throws_can_be_answered_in_any_order_or_left_to_the_program():
    game = Game(in_order(duel(more=[CY, {"name": "Di"}]))).type("cy: 6 1")
    assert [prompt.name for prompt in game.prompts] == ["Ana", "Bo", "Di"]
    game.type("? 2,3")
    assert [prompt.name for prompt in game.prompts] == ["Di"]
    game.type("=4")
    assert [game[name].initiative for name in ("Bo", "Cy", "Di")] == [15, 17, 14]


@pytest.mark.parametrize(
    ("typo", "error"),
    [
        ("7 1", Malformed),
        ("6", Malformed),
        ("6 1 6 1 6", Malformed),
        ("=13", Illegal),
        ("six", Malformed),
        ("11", Ambiguous),
        ("3 =4", Malformed),
        ("5 12 6", Ambiguous),
        ("٣ ٤", Malformed),
        (",", Malformed),
    ],
)
def test_a_typo_changes_nothing(typo, error):
    game = Game(in_order(duel()))
    before = exact_state(game.session)
    with pytest.raises(error):
        game.type(typo)
    assert exact_state(game.session) == before == exact_state(game.reopened().session)


def test_an_attack_needs_its_faces():
    with pytest.raises(Malformed, match="needs its faces"):
        started(rules="ct-updated").type("fire Bo", "=8")


def last_faces(game):
    return [line.faces for line in log(game.session) if line.number][-1]


def test_undo_0_undoes_nothing():
    game = started().type("roll Ana 9D", "")
    before = game.log
    with pytest.raises(Malformed, match="undo 3"):
        game.type("undo 0")
    assert game.log == before


def test_undoing_a_throw_gives_the_same_dice_until_it_is_rethrown():
    game = started(more=[CY]).type("roll Ana 9D", "")
    faces = last_faces(game)
    assert last_faces(game.type("undo 2", "roll Bo 3D", "", "roll Ana 9D+1", "")) == faces
    assert last_faces(game.type("rethrow")) != faces
    assert last_faces(game.type("undo")) == faces


def test_one_mistyped_die_is_corrected_without_entering_the_rest_again():
    game = started().type("panic Bo", "6 5 6 5 1 1", f"{CHEST} {CHEST}", "1 1 1 2 1 1", "1", "set Bo cover true", "3")
    assert game.state("Bo") == "327 hurt"
    number = next(line.number for line in log(game.session) if "damage of attack 1" in line.text)
    game.type(f"fix #{number} 1 3 1")
    assert (game.state("Bo"), game["Bo"].cover, game.asking) == ("127 hurt", 4, "Bo acts")
    assert game.type("fix 5").state("Bo") == "172 hurt"
    assert game.reopened().type("undo", "undo").state("Bo") == "327 hurt"
    assert game.type("redo all").state("Bo") == "172 hurt"


def test_a_miss_corrected_to_a_hit_asks_only_for_what_is_new():
    game = started().type("panic Bo", "1 1 6 5 1 1", CHEST, "1 1 1", "1", "other: ducks")
    number = next(line.number for line in log(game.session) if "attack 1" in line.text)
    game.type(f"fix #{number} 6 5")
    assert game.asking.startswith("Ana throws 2D for the location of attack 1")
    game.reopened().type(CHEST, "2 1 1", "3")
    assert (game.state("Bo"), game.fight.round, game.log.count("Bo: ducks")) == ("327 hurt", 2, 1)


def test_a_hit_corrected_to_a_miss_takes_the_wound_back():
    game = started().type("fire Bo", "6 5", CHEST, "1 1 1", "1", "evade")
    assert game.type("fix #3 1 2").state("Bo") == "777 unhurt"
    assert (game.fight.round, game["Bo"].evading, game.session.held) == (2, True, 0)


def test_a_wrong_correction_is_refused():
    game = started()
    for line in ("fix #1 7 1", "fix #1 1", "fix #99 1 1", "fix"):
        with pytest.raises(Mistake):
            game.type(line)
    assert game["Ana"].initiative == 12


def test_a_victim_of_a_watch_is_edited_then_removed_during_the_damage_prompt(tmp_path):
    scenario = duel("ct-updated", "medium", {"weapons": "Rifle"}, {"orders": "ask", "armor": "Cloth"}, [CY])
    game = Game(in_order(scenario), store=Store(tmp_path))
    game.type("=2 =3 =4", "watch Bo", "run Ana", "=9 1", "6 2", CHEST, "6 5 3")
    assert "Bo (777) places dice 6 5 3, less 8 armor points" in game.asking
    first = game.prompts[0].id
    game.type("set Bo stats 573")
    assert "Bo (573) places" in game.asking
    with pytest.raises(Stale):
        game.session.answer({first: "dex"})
    edited = exact_state(game.session)

    game.type("remove Bo")
    assert (game.asking, game["Bo"].place, game["Ana"].weapons[0].magazine.loaded) == ("Cy acts", 25, 19)
    game.session = Session(Store(tmp_path), game.session.id)
    assert game.asking == "Cy acts"
    assert exact_state(game.type("undo").session) == edited
    game.reopened().type("dex")
    assert (game.state("Bo"), game["Bo"].place, game.asking) == ("513 hurt", 1, "Cy acts")


def test_an_extra_dm_reaches_the_attack_in_hand_and_keeps_its_dice():
    game = started().type("panic Bo", "3 4", "dm +2 flanking")
    assert game.asking.count("2D+1 for 8+") == 2
    assert "[3 4] +1 = 8, a hit" in game.type("1 1 1 1").log
    with pytest.raises(Illegal, match="No attack is waiting"):
        game.type("dm +1")


def test_lasting_modifiers_end_on_time_whatever_is_undone():
    game = started().type("mod scene -1 smoke 2", "mod Bo +3 against lit up for 1 round")
    assert "2D+6" in game.offer("aimed").attacks[0].throw
    for _ in range(3):
        game.type("done", "done", "=2 =3", "undo 3")
    assert "2D+3" in game.type("done", "done", "=2 =3").offer("aimed").attacks[0].throw
    assert "2D+4" in game.type("done", "done", "=2 =3").offer("aimed").attacks[0].throw


def test_a_modifier_on_someone_who_has_acted_still_gets_its_round():
    game = started().type("done", "mod Ana -2 dazzled", "mod Bo +5 initiative slowed", "done", "=2 =3")
    assert ("2D+2" in game.offer("aimed").attacks[0].throw, game["Bo"].initiative) == (True, 18)


def test_free_and_opposed_throws():
    game = started().type("roll Ana 2D+1 8+ pick the lock", "3 4", "roll Ana 2D vs Bo 1D+6: arm wrestling", "3 3 2")
    assert "Ana throws pick the lock (2D+1 for 8+): [3 4] +1 = 8, success" in game.log
    assert game.log.endswith("Bo wins by 2.")
    assert game.asking == "Ana acts"


def test_a_grenade_goes_through_the_wound_rules():
    game = started(bo={"armor": "Cloth"}, more=[CY]).type("dice referee typed", "damage Blue 3D: grenade")
    game.type("3 3 1  3 3 1", "1", "1", "2 2")
    assert (game.state("Bo"), game.state("Cy")) == ("577 hurt", "177 stunned")
    assert game.type("damage Bo 3 direct: a fall", "3").state("Bo") == "547 hurt"
    assert game.type("heal Bo 1D: first aid", "4").state("Bo") == "767 hurt"


@pytest.mark.parametrize(
    "line",
    [
        "set Bo stats 468",
        "set Ana ammo 2",
        "set Bo condition out",
        "set Bo initiative=3",
        "hide Bo",
        "remove Bo",
        "note The lights fail",
        "option darkness total",
        "orders Blue ask",
        "dice all program",
    ],
)
def test_every_ruling_is_logged_and_can_be_undone(line):
    game = started(bo={"upp": "4C8A9E"}, more=[CY])
    before = exact_state(game.session)
    assert log(game.type(line).session)[-1].text.startswith("Referee: ")
    assert exact_state(game.type("undo").session) == before


@pytest.mark.parametrize(
    "line",
    [
        "set Bo stats 999",
        "set Ana ammo 7",
        "set Bo luck 3",
        "set Ana ammo +2",
        "mod -2 Ana blinded 3",
        "mod scene -2 smoke 3 minutes",
        "mod Ana -2 defense 2",
        "roll Ana 2D 8 pick the lock",
        "set Zed stats 1",
        "set",
        "add",
        "add Zed",
        "damage Bo",
        "damage Bo 900D",
        "damage Bo 2d20",
        "heal",
        "mod Bo smoke",
        "roll",
        "roll Bo 3",
        "trigger Ana Bo",
        "option darkness pitch",
        "rest Bo soon",
        "orders Bo",
        "dice Bo",
        "reopen",
        "unmod fog",
        "finish Green",
        "auto forever",
        "undo x",
        "x" * 3000,
    ],
)
def test_a_bad_ruling_is_refused_and_changes_nothing(line):
    game = started()
    before = exact_state(game.session)
    with pytest.raises(Mistake):
        game.type(line)
    assert exact_state(game.session) == before


def test_auto_npcs_stops_at_a_pc():
    game = started(bo={"upp": "FFF777"}, more=[CY | {"role": "pc", "upp": "FFF777", "at": 900}]).type("auto npcs")
    assert game.asking == "Cy acts"


@pytest.mark.parametrize("rules", ["ct-simple", "ct-updated", "ct-book"])
@pytest.mark.parametrize("seed", range(4))
def test_a_hidden_npc_leaves_no_trace(rules, seed):
    def seen_by_ana(*more):
        thugs = {"name": "Thug", "count": 3, "weapons": "Dagger", "morale": 6}
        game = Game(duel(rules, ana={"role": "pc", "upp": "CCC777", "armor": "Cloth"}, bo=thugs, more=more), seed)
        views = []
        while game.fight.round < 5 and game.fight.enemies(game["Ana"]) and game["Ana"].standing:
            if game.asking == "Lurker acts":
                assert "Lurker" not in repr(view(game.session, game["Ana"].id))
                game.type("mod Lurker +1 patient", "walk")
                game.type("done")
            else:
                views.append((view(game.session, game["Ana"].id), log(game.session, game["Ana"].id)))
                game.type("")
        return views

    assert seen_by_ana({"name": "Lurker", "hidden": True, "morale": 6}) == seen_by_ana()


def test_attacking_reveals_and_a_player_never_reads_an_npcs_stats():
    game = started(ana={"hidden": True, "upp": "9B8777"}, bo={"role": "pc"}).type("fire Bo", "1 1")
    seen = repr((view(game.session, game["Bo"].id), log(game.session, game["Bo"].id)))
    assert "Ana comes out of hiding" in seen
    assert not any(secret in seen for secret in ("9B8", "5/6", "DEX +1"))


def test_the_referees_notes_and_an_npcs_numbers_stay_with_the_referee():
    game = started(bo={"role": "pc"}, more=[{"name": "Lurker", "hidden": True}])
    before = log(game.session, game["Bo"].id)
    game.type("note Lurker is behind the crates", "mod Ana +2 combat drug", "heal Ana 3", "add Lurker", "tell Sirens")
    assert [line.text for line in log(game.session, game["Bo"].id)[len(before) :]] == ["Referee: Sirens"]


def test_picking_up_a_weapon_refills_no_other():
    game = started().type("set Ana ammo 3", "set Ana weapons Rifle, Revolver")
    assert [str(weapon) for weapon in game["Ana"].weapons] == ["Rifle 20/20", "Revolver 3/6"]


def test_healing_several_passes_over_the_dead():
    game = started(bo={"current": "000"}, more=[CY | {"current": "123"}]).type("heal Blue full")
    assert (game.state("Bo"), game.state("Cy")) == ("000 dead", "777 unhurt")


def test_two_windows_lose_no_answer_and_apply_none_twice(tmp_path):
    game = Game(in_order(duel(more=[CY])), store=Store(tmp_path))
    one, other = game.session, Session(Store(tmp_path), game.session.id)
    ana, bo, cy = (question.id for question in one.questions)
    one.answer({ana: "=2"})
    other.answer({bo: "=3"})
    with pytest.raises(Stale):
        one.answer({bo: "=9"})
    one.answer({cy: "=4"})
    with pytest.raises(Stale):
        other.undo()
    assert [c.initiative for c in other.fight.roster()] == [12, 13, 14]


def test_a_new_fight_leaves_an_unfinished_one_alone(tmp_path):
    first = Game(in_order(duel()), store=Store(tmp_path)).type("=2 =3", "fire Bo")
    Game(duel(), store=Store(tmp_path))
    assert exact_state(Session(Store(tmp_path), first.session.id)) == exact_state(first.session)


def test_gear_is_stored_once(tmp_path):
    Game(duel(), store=Store(tmp_path)).type("evade", "evade", "auto fight")
    with sqlite3.connect(tmp_path / FILE_NAME) as db:
        stored = [row[0] for row in db.execute("SELECT data FROM parts UNION ALL SELECT moment FROM steps")]
    assert sum(b'"Broadsword"' in data for data in stored) == 1


def test_a_failed_write_changes_nothing_and_can_be_tried_again(tmp_path):
    game = Game(in_order(duel()), store=Store(tmp_path))
    with sqlite3.connect(tmp_path / FILE_NAME) as db:
        db.execute("CREATE TRIGGER full BEFORE UPDATE ON fights BEGIN SELECT RAISE(ABORT, 'disk is full'); END")
        with pytest.raises(StorageTrouble, match="disk is full"):
            game.type("=2 =3")
        db.execute("DROP TRIGGER full")
    assert game.type("=2 =3").reopened().asking == "Ana acts"


@pytest.mark.parametrize(
    ("pragma", "reason"), [(f"user_version = {FORMAT + 1}", "newer Affray"), ("application_id = 5", "not Affray's")]
)
def test_a_file_that_is_not_ours_to_open_is_refused_untouched(tmp_path, pragma, reason):
    Store(tmp_path).close()
    db = sqlite3.connect(tmp_path / FILE_NAME)
    db.execute(f"PRAGMA {pragma}")
    db.close()
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StorageTrouble, match=reason):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before
