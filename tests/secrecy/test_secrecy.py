"""Everything that reaches a player is the same with or without a hidden NPC, and whatever an NPC's stats are."""

from copy import deepcopy
from random import Random

import pytest
from msgspec import to_builtins
from table_talk import Game

from affray.engine.play.menu import Menu
from affray.errors import Mistake
from affray.formats.scenario import examples
from affray.rules import RULE_SETS, rule_set
from affray.session.commands import players
from affray.session.commands.entries import enter
from affray.session.views.drafts import Draft
from affray.session.views.transcript import ONLOOKER
from affray.session.views.view import questions
from affray.web.api import seen
from affray.web.fight.maps import ReadLines, ReadPieces, ReadScope, ReadWatched
from affray.web.fight.player_state import TryAction, player_state, serve

EXAMPLES = examples()
FAMILIES = (
    "starport",
    "boarding",
    "t5-cantina",
    "mt-boarding",
    "sr6-loading-dock",
    "sr6-warehouse",
    "sr6-extraction",
    "ce-customs",
    "ce-survey",
)
PAIRS = [
    (example, rules)
    for example in FAMILIES
    for rules in RULE_SETS
    if rule_set(rules).combatant is rule_set(EXAMPLES[example]["rules"]).combatant
]
LURKER = "Zorblax"


def test_every_rule_set_is_compared():
    assert {rules for _, rules in PAIRS} == set(RULE_SETS)


def attempt(request, *arguments):
    try:
        return request(*arguments)
    except Mistake as mistake:
        return str(mistake)


def received(session, viewer, lurker_id=""):
    """The page's state, the API's view, and the replies to what a player might try."""
    replies = [player_state(session, viewer), seen(session, viewer)]
    if session.fight.ground.mapped:
        replies.append(serve(ReadPieces(), session, viewer))
        replies.append(serve(ReadWatched(), session, viewer))
        replies += [attempt(serve, ReadLines(who), session, viewer) for who in (viewer, lurker_id)]
    for question in questions(session.seen_by(viewer), viewer):
        if isinstance(question.asked, Menu):
            attack = session.fight.rules.usual_attack
            for guess in (LURKER, LURKER[:4], "Zorblex", f"@{lurker_id}", f"{LURKER}s"):
                replies.append(attempt(players.answer, session, viewer, {question.id: f"{attack} {guess}"}))
            replies.append(serve(TryAction(question.id, Draft(attack, (lurker_id,))), session, viewer).draft)
            if session.fight.ground.mapped:
                replies.append(serve(ReadScope(question.id), session, viewer))
    return to_builtins(replies)


def with_lurker(scenario, **how):
    """Listed first, with the stats and the side of the last NPC."""
    model = next(c for c in reversed(scenario["combatant"]) if c.get("role") != "pc")
    kept = {key: value for key, value in model.items() if key not in ("count", "at", "group", "hidden", "arrives")}
    place = {"at": [1, 1]} if "map" in scenario else {}
    return scenario | {"combatant": [*scenario["combatant"], kept | place | {"name": LURKER} | how]}


def pcs(game):
    return [c.id for c in game.fight.roster() if c.role == "pc"]


@pytest.mark.parametrize("how", [{"hidden": True}, {"arrives": 50}], ids=["hidden", "not yet here"])
@pytest.mark.parametrize(("example", "rules"), PAIRS)
def test_a_hidden_npc_leaves_no_trace(example, rules, how):
    scenario = EXAMPLES[example] | {"rules": rules}
    scenario.pop("options", None)
    compare(scenario, with_lurker(scenario, **how))


@pytest.mark.parametrize(("rules", "example"), {rules: example for example, rules in PAIRS}.items())
def test_nor_does_one_whose_dice_and_reactions_are_asked_for(example, rules):
    test_a_hidden_npc_leaves_no_trace(example, rules, {"hidden": True, "orders": {"dice": "typed", "reactions": "ask"}})


@pytest.mark.parametrize(("example", "rules"), [pair for pair in PAIRS if "map" not in EXAMPLES[pair[0]]])
def test_an_npc_behind_a_wall_is_never_named(example, rules):
    """Unlike someone hidden, they count toward their side's tactics and morale, so the fight may go differently."""
    people = [c | {"at": [5 if c.get("role") == "pc" else 11, 3]} for c in EXAMPLES[example]["combatant"]]
    drawing = "\n".join(["#" * 14, "#.#..........#", "###..........#", *["#............#"] * 3, "#" * 14])
    scenario = {"rules": rules, "map": {"drawing": drawing}, "combatant": people}
    game = Game(with_lurker(scenario, side="Zorbs", **({"skills": "Tactics-9"} if rules == "megatraveller" else {})), 3)
    for _ in range(60):
        if not game.prompts:
            break
        for viewer in {game.prompts[0].who, ONLOOKER} & {*pcs(game), ONLOOKER}:
            assert "Zorb" not in str(to_builtins([player_state(game.session, viewer), seen(game.session, viewer)]))
        game.type("")
    assert LURKER in game.log


def test_players_are_shown_past_a_hidden_npc_who_is_asked_where_to_heal():
    game = Game(with_lurker(EXAMPLES["starport"], hidden=True, upp="999999", orders={"healing": "ask"}), 3)
    game.type("dice all program", f"set {LURKER} current 888")
    while game.prompts[0].kind != "healing":
        game.type("done" if game.prompts[0].kind == "action" else "")
    assert LURKER not in str(received(game.session, ONLOOKER))
    assert game.session.seen_by(ONLOOKER).questions[0].kind != "healing"


def test_an_ambush_by_the_tactics_is_not_shown_while_the_referee_plays_someone_unseen():
    def person(name, side, **more):
        return {
            "name": name,
            "side": side,
            "upp": "777777",
            "morale": 12,
            "weapons": ["Revolver"],
            "dice": "typed",
        } | more

    people = [
        person("Ana", "Crew", role="pc"),
        person("Scout", "Gang", hidden=True),
        person(LURKER, "Gang", hidden=True, orders={"action": "always"}),
    ]
    game = Game({"rules": "ct-updated", "surprise": "Gang", "combatant": people})
    game.type("1 1", "6 6")
    assert game.acting == "Scout"
    game.type("dice all program")
    assert LURKER not in str(received(game.session, ONLOOKER))
    game.type("done")
    assert LURKER in str(received(game.session, ONLOOKER))


def compare(scenario, with_more):
    plain, haunted, random = Game(scenario, 3), Game(with_more, 3), Random(1)
    lurker, turns = haunted[LURKER].id, 0
    for step in range(70):
        if step == 20 and haunted[LURKER].hidden:
            haunted.type(f"damage {LURKER} 1", f"mod {LURKER} -1 dust 1", f"roll {LURKER} 2D vs {LURKER} 2D")
        while mine := [q for q in haunted.session.questions if q.who == lurker]:
            turns += 1
            if plain.prompts[0].kind != "ending":
                for viewer in (*pcs(plain), ONLOOKER):
                    assert received(haunted.session, viewer, lurker) == received(plain.session, viewer, lurker)
            assert LURKER not in str(received(haunted.session, ONLOOKER))
            haunted.session.answer({mine[0].id: {"action": "done", "reactions": "no"}.get(mine[0].kind, "")})
        open_now = plain.session.questions
        if not open_now or open_now[0].kind == "ending":
            break
        for viewer in {open_now[0].who, random.choice(pcs(plain)), ONLOOKER} & {*pcs(plain), ONLOOKER}:
            assert received(haunted.session, viewer, lurker) == received(plain.session, viewer, lurker)
        asked = open_now[0].asked
        text = asked.spell(asked.default()) if isinstance(asked, Menu) else ""
        for game in (plain, haunted):
            game.session.answer({open_now[0].id: text})
    assert step > 20
    assert turns or haunted[LURKER].arrives


TRAVELLERS = (
    {"upp": "777777", "skills": "Blade-1", "weapons": ["Blade"]},
    {"upp": "F7F777", "skills": "Blade-3", "weapons": ["Blade"], "armor": "Cloth"},
)
RUNNERS = (
    {"attributes": dict.fromkeys(("body", "agility", "reaction", "strength", "willpower", "intuition"), 3)},
    {
        "attributes": dict.fromkeys(("body", "agility", "strength", "willpower"), 6) | {"reaction": 3, "intuition": 3},
        "armor": "Armor Jacket",
    },
)


def facing(rules, npc):
    """A PC whose turn it is, with a gun and a blade, beside an NPC."""
    if rules == "sr6":
        pc = deepcopy(next(c for c in EXAMPLES["sr6-nightwing"]["combatant"] if c.get("role") == "pc"))
        pc.pop("at", None)
    else:
        pc = {"upp": "999999", "skills": "Blade-1 Revolver-1", "weapons": ["Revolver", "Blade"]}
    if rules == "t5":
        blades = {"skills": f"Fighter-{npc['skills'][-1]}", "weapons": ["Dagger"]}
        pc, npc = pc | {"skills": "Fighter-2", "weapons": ["Revolver", "Dagger"]}, npc | blades
    people = [pc | {"name": "Ana", "side": "A", "role": "pc"}, npc | {"name": "Foe", "side": "B"}]
    game = Game({"rules": rules, "range": "1 m", "combatant": people})
    while [(q.who, q.kind) for q in game.session.questions] != [(game["Ana"].id, "action")]:
        enter(game.session, "done" if game.session.questions[0].kind == "action" else "")
    return game


@pytest.mark.parametrize("verb", ["usual", "swing"])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_npcs_stats_change_nothing_up_to_the_throw(rules, verb):
    def sights(npc):
        game = facing(rules, npc)
        ana = game["Ana"].id
        before = received(game.session, ana)
        line = f"{game.fight.rules.usual_attack if verb == 'usual' else verb} Foe"
        players.answer(game.session, ana, {game.session.questions[0].id: line})
        return before, to_builtins(player_state(game.session, ana).view.prompts)

    (weak, asked), (strong, asked_again) = map(sights, RUNNERS if rules == "sr6" else TRAVELLERS)
    assert weak == strong
    assert asked == asked_again
    assert {prompt["kind"] for prompt in asked} == {"throw"}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_players_log_names_no_armor_or_stats_of_an_npc(rules):
    game = facing(rules, (RUNNERS if rules == "sr6" else TRAVELLERS)[1])
    game.type("mod Ana +3 luck 9")
    telltales = (
        "Cloth",
        "armor value",
        "Ar ",
        "parry -",
        "defender's skill",
        "F7F",
        "Armor Jacket",
        "against DR",
        "against AR",
        "Foe throws",
    )
    for line in (f"{game.fight.rules.usual_attack} Foe", "swing Foe", "done") * 3:
        if game.fight.acting == game["Ana"].id and game.session.questions[0].kind == "action":
            attempt(game.type, line)
        for _ in range(12):
            told = str(to_builtins(player_state(game.session, game["Ana"].id)))
            assert [word for word in telltales if word in told] == []
            if not game.session.questions or (game.prompts[0].name, game.prompts[0].kind) == ("Ana", "action"):
                break
            game.type("done" if game.prompts[0].kind == "action" else "")
    assert any(word in game.log for word in telltales)


def test_a_player_gives_no_dm_and_answers_for_nobody_else():
    game = facing("ct-updated", TRAVELLERS[0])
    question, version = game.session.questions[0].id, game.session.version
    for viewer, text, reason in [
        (game["Ana"].id, "snapshot Foe +5", "Only the referee"),
        (game["Ana"].id, "undo", "undo"),
        (game["Ana"].id, "damage Foe 20", "damage"),
        (ONLOOKER, "done", "no longer open"),
    ]:
        with pytest.raises(Mistake, match=reason):
            players.answer(game.session, viewer, {question: text})
    assert game.session.version == version


def test_an_ambush_is_not_played_ahead_of_the_referees_dice():
    people = [
        {"name": "Ana", "side": "A", "role": "pc", "orders": {"dice": "program"}},
        {"name": "Bo", "side": "B"},
        {"name": LURKER, "side": "B", "hidden": True, "orders": {"dice": "typed"}},
    ]
    armed = [c | {"upp": "777777", "weapons": ["Revolver"]} for c in people]
    game = Game({"rules": "ct-updated", "range": "10 m", "combatant": armed})
    deeds = {"Ana acts": "snapshot Bo", "Bo acts": "done", f"{LURKER} acts": "watch Ana"}
    while "the draw" not in game.asking:
        game.type(deeds.get(game.asking, ""))
    assert game.session.seen_by(ONLOOKER).events == game.session.events
    assert LURKER not in str(received(game.session, game["Ana"].id))
