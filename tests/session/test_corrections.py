"""A corrected fight equals the same fight with the right dice entered first."""

import gzip
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from duels import started
from mapped import person
from table_talk import Game, exact_state
from test_every_game import each_pair, random_fight, random_step

from affray.engine.combatant import Orders
from affray.engine.questions import Throw
from affray.errors import Mistake
from affray.formats.scenario import load
from affray.session.commands.entries import enter
from affray.session.session import Session
from affray.session.storage.store import FILE_NAME, Store
from affray.session.views.view import log

CY = {"name": "Cy"}
CHEST = "4 3"
ROUNDS = 2
RULINGS = (
    "damage {} 2D",
    "heal {} 1D",
    "heal {} full",
    "roll {} 2D",
    "mod {} -1 dust 2",
    "effect {} dazzled 1",
    "dm +1",
    "set {} condition stunned",
    "set {} cover true",
    "set {} initiative 9",
    "remove {}",
    "add {}",
)


class Evening:
    """A referee who files each entry under where it falls in the story: whose turn, which deed, what was asked."""

    def __init__(self, fight, seed):
        self.session = Session.start(Store(None), fight, seed, referee_types=True)
        self.answered = Counter()
        self.thrown = {}  # the place of each ticket
        self.rulings = []  # those whose own dice are being asked for, each with the stages beneath it

    def going(self):
        return self.session.questions and self.session.fight.round <= ROUNDS

    def place(self):
        fight, asked = self.session.fight, self.session.questions[0].asked
        self.rulings = [(under, ruling) for under, ruling in self.rulings if fight.stages[:-1][: len(under)] == under]
        if isinstance(asked, Throw):
            what = (asked.part_of or asked.why, asked.dice.count)
        else:
            what = (asked.topic(), asked.about_dice())
        during = (
            self.rulings[-1][1] if self.rulings else (fight.round, asked.kind in ("action", "ending") or self.deed())
        )
        place = (during, asked.who, asked.kind, what)
        return place, self.answered[place]

    def deed(self):
        """How many actions whoever is acting has begun this round."""
        table = self.session._table
        return table.fight.acting, dict(table.checkpoint().drawn).get(f"{table.fight.acting}/action")

    def rule(self, place, number, line):
        under = self.session.fight.stages
        enter(self.session, line)
        self.rulings.append((under, (place, number)))

    def answer(self, place, text):
        self.session.answer({self.session.questions[0].id: text})
        self.answered[place[0]] += 1
        self.thrown[self.session._steps[-1].entries[0].ticket] = place


def any_answer(asked, random):
    if isinstance(asked, Throw):
        return " ".join(str(random.randint(1, 6)) for _ in range(asked.dice.count)) if random.random() < 0.9 else ""
    if asked.kind == "ending":
        return "yes"
    return asked.spell(asked.default() if random.random() < 0.8 else asked.at_random(random))


def play_right(evening, random):
    """Returns what was entered at each place, and each question's place."""
    answers, rulings, places = {}, {}, {}
    ruled_over = set()  # a ruling belongs to the whole pause, so all of a pause's are filed under one place
    while evening.going():
        place, question = evening.place(), evening.session.questions[0]
        places[question.id] = place
        if random.random() < (0.5 if question.kind == "action" else 0.1) and question.id not in ruled_over:
            ruled_over |= {other.id for other in evening.session.questions[1:]}
            line = random.choice(RULINGS).format(random.choice(list(evening.session.fight.people.values())).name)
            with suppress(Mistake):
                evening.rule(place, len(rulings.get(place, ())), line)
                rulings.setdefault(place, []).append(line)
        else:
            answers[place] = any_answer(question.asked, random)
            evening.answer(place, answers[place])
    return answers, rulings, places


def play_wrong(evening, answers, rulings, slip, random):
    """The same entries but for one throw, for as long as they can be made. Returns those that were."""
    answered, made = set(), Counter()
    with suppress(Mistake):
        while evening.going():
            place, asked = evening.place(), evening.session.questions[0].asked
            if made[place] < len(rulings.get(place, ())):
                evening.rule(place, made[place], rulings[place][made[place]])
                made[place] += 1
                continue
            if place == slip:
                text = " ".join(random.choice("116") * asked.dice.count)
            else:
                text = answers[place] if place in answers else any_answer(asked, random)
            evening.answer(place, text)
            answered.add(place)
    return answered, made


def story(session):
    state, questions, events = exact_state(session)
    return state, questions, [event for event in events if event.cause is not None]  # less the correction's line


@each_pair
@pytest.mark.parametrize("seed", range(2))
def test_a_corrected_fight_is_the_fight_with_the_right_dice_first(example, rules, seed):
    random = Random(f"{example} {rules} {seed}")
    fight = load(example, rules)
    tactics_play = seed % 2
    for c in fight.roster():
        dice = "typed" if len(fight.people) < 4 or random.random() < 0.8 else "program"
        c.orders = Orders(dice, "always" if tactics_play and random.random() < 0.5 else "ask", "ask", "ask", "ask")
    right, wrong = Evening(fight, seed), Evening(fight, seed)
    answers, rulings, places = play_right(right, random)
    thrown = [event.thrown for event in right.session.events if event.thrown and event.thrown.typed]
    # Most often a good attack, since taking it for a miss changes the most.
    attacks = [each for each in thrown if "/attack/" in each.ticket and sum(each.faces) > 3 * each.count]
    slip = random.choice(attacks if attacks and random.random() < 0.7 else thrown)
    answered, made = play_wrong(wrong, answers, rulings, right.thrown[slip.ticket], random)

    wrong.session.correct(slip.ticket, answers[right.thrown[slip.ticket]])
    session = Session(wrong.session.store, wrong.session.id)
    while session.questions and session.fight.round <= ROUNDS:
        question = session.questions[0]
        assert question.id in places, "this is never asked with the right dice"
        place = places[question.id]
        if made[place] < len(rulings.get(place, ())):
            enter(session, rulings[place][made[place]])
            made[place] += 1
            continue
        if isinstance(question.asked, Throw) and not tactics_play:
            assert place not in answered, "real dice were lost"
        session.answer({question.id: answers[place]})
    assert story(session) == story(right.session)


@each_pair
def test_a_correction_to_the_same_dice_changes_nothing(example, rules):
    """With questions answered in any order, turns left to the tactics, and every kind of ruling."""
    random = Random(f"{example} {rules}")
    session = random_fight(example, rules, random)
    for _ in range(30):
        if session.questions:
            random_step(session, random, meddle=0.3)
    before = story(session)
    thrown = [event.thrown for event in session.events if event.thrown and event.thrown.typed]
    for each in random.sample(thrown, min(2, len(thrown))):
        session.correct(each.ticket, " ".join(map(str, each.faces)))
        assert story(session) == before


def number(game, words):
    return next(line.number for line in log(game.session) if line.number and words in line.text)


@pytest.mark.parametrize("ruling", ["set Bo stats 5BB", "damage Bo 2 direct", "heal Bo full", "remove Bo"])
def test_a_ruling_made_after_a_miss_comes_after_the_hit_that_it_becomes(ruling):
    def bout():
        return started(bo={"upp": "BBB777"}, more=[CY]).type("fire Bo")

    stat = ["3"] * ruling.startswith("damage")
    corrected = bout().type("1 1", ruling, *stat)
    corrected.type(f"fix #{number(corrected, 'the attack')} 6 5", CHEST, "1 1 1", "1")
    assert story(corrected.session) == story(bout().type("6 5", CHEST, "1 1 1", "1", ruling, *stat).session)


def test_a_ruling_whose_pause_has_gone_is_made_at_the_next():
    game = started().type("fire Bo", "6 5", "set Bo stats 567", CHEST, "1 1 1", "1")
    game.type(f"fix #{number(game, 'the attack')} 1 2")
    assert (game.state("Bo"), game.asking, game.session.held) == ("567 hurt", "Bo acts", 0)


def test_a_ruling_from_the_turn_of_someone_now_dead_waits_for_the_damage():
    game = started(bo={"current": "111"}, more=[CY]).type("fire Bo", "1 1", "mod scene -1 smoke", "fix 6 5", CHEST)
    assert "smoke" not in game.log
    game.type("6 6 6", "1")
    assert (game.asking, "smoke" in game.log) == ("Cy acts", True)


def test_a_rest_after_the_fight_waits_for_its_new_end():
    game = started(bo={"current": "111"}).type("fire Bo", "6 5", CHEST, "6 6 6", "1", "yes", "rest Ana 30 minutes")
    game.type(f"fix #{number(game, 'the attack')} 1 2")
    assert (game.asking, "rests" in game.log) == ("Bo acts", False)
    assert "Ana rests" in game.type("finish").log


def test_an_extra_dm_goes_with_its_attack():
    armed = {"weapons": "Revolver"}
    game = started(bo=armed | {"upp": "222777"}, more=[CY | armed]).type("orders Cy auto")
    game.type("fire Bo", "1 1", "fire Ana", "dm +3 lucky", "1 1")
    game.type(f"fix #{number(game, 'Ana throws the attack')} 6 5", CHEST, "6 6 6", "1")
    assert game.asking.startswith("Cy throws")
    assert "lucky" not in game.log
    assert "no longer fits" in game.log


def runners():
    """Ana goes first, and has the Minors for a second attack."""
    people = [person("sr6", name, (0, 0), role="npc") | {"at": at} for name, at in (("Ana", 0), ("Bo", 10))]
    people[0]["initiative-dice"] = 4
    for c in people:
        c["orders"] = {"dice": "typed", "defense": "never", "reactions": "never"}
    return Game({"rules": "sr6", "combatant": people}).type("6 6 6 6", "1")


def test_soak_dice_are_kept_when_the_damage_changes():
    game = runners().type("fire Bo")
    for hits in (4, 1, 2):
        game.type(f"={hits}")
    before = game["Bo"].body.boxes
    game.type(f"fix #{number(game, 'the attack')} =5")
    assert (game["Bo"].body.boxes, game.prompts[0].kind) == (before + 1, "action")


def test_dice_from_a_hit_that_is_now_a_miss_serve_no_other_attack():
    game = runners().type("fire Bo", "=1", "=0", "=4", "fire Bo", "=1")
    assert game.asking.startswith("Bo throws 8 dice for the defense")
    game.type(f"fix #{number(game, 'the attack')} =0")
    assert game.asking.startswith("Bo throws 8 dice for the defense")
    assert (game["Bo"].body.boxes, game.session.held) == (0, 0)


def test_a_stun_check_is_for_its_own_hit():
    game = started(bo={"upp": "3BB777"}).type("panic Bo", "6 5 6 5 1 1", f"{CHEST} {CHEST}", "1 1 1 1 1 1")
    game.type("1", "1 2", "1")
    assert "Stun Check" in game.asking
    game.type(f"fix #{number(game, 'attack 1')} 1 2")
    assert "Stun Check" in game.asking


def test_a_choice_whose_dice_changed_is_asked_again_and_no_other():
    game = started("ct-updated", bo={"orders": "ask", "upp": "FFF777"})
    game.type("panic Bo", "6 1 6 1 1 1", f"{CHEST} {CHEST}", "1 2 3", "str dex end", "2 2 2", "end")
    game.type(f"fix #{number(game, 'damage of attack 1')} 5 5 6")
    assert "Bo (FFF) places dice 5 5 6" in game.asking
    assert (game.type("dex dex str").asking, game["Bo"].body.stats[2]) == ("Bo acts", 15 - 7)


@pytest.fixture
def released(tmp_path):
    sample = Path(__file__).parents[1] / "saved" / "format-1-held.sqlite3.gz"
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress(sample.read_bytes()))

    def opened(fight):
        game = started()
        game.session = Session(Store(tmp_path), fight)
        return game

    return opened


def test_entries_held_in_format_1_are_used(released):
    """`panic Bo`, `1 1 6 5 1 1`, `4 3`, `1 1 1`, `1`, `set Bo cover true`, `other: ducks`, and attack 1 made 6 5."""
    game = released(1)
    assert game.asking.startswith("Ana throws 2D for the location of attack 1")
    game.type(CHEST, "2 1 1", "3")
    assert (game.state("Bo"), game["Bo"].cover, game.fight.round) == ("327 hurt", 4, 2)


def test_a_ruling_saved_in_format_1_keeps_its_place(released):
    """`fire Bo`, `1 1`, `set Bo stats 5BB`, with Bo at BBB."""
    game = released(2).type("fix 6 5", CHEST, "1 1 1", "1")
    assert (game.state("Bo"), "BBB to 7BB" in game.log) == ("5BB hurt", True)


def test_a_choice_saved_in_format_1_is_asked_again_if_its_dice_change(released):
    """Under ct-updated: `panic Bo`, two hits, `1 2 3`, `str dex end`, `2 2 2`, `end`."""
    game = released(3)
    game.type(f"fix #{number(game, 'damage of attack 1')} 5 5 6")
    assert "Bo (FFF) places" in game.asking
    assert (game.type("dex dex str").asking, game["Bo"].body.stats[2]) == ("Bo acts", 15 - 7)


def test_format_1_fights_of_every_game_can_be_corrected(tmp_path):
    sample = Path(__file__).parents[1] / "saved" / "format-1.sqlite3.gz"
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress(sample.read_bytes()))
    store = Store(tmp_path)
    for saved in store.fights():
        session = Session(store, saved.id)
        before = exact_state(session)
        for line in [line for line in log(session) if line.faces][::16]:
            enter(session, f"fix #{line.number} {' '.join('6' * len(line.faces))}")
            now = [each.faces for each in log(session) if each.ticket == line.ticket]
            # Where the rules have changed since, they may ask something else first.
            assert now == [(6,) * len(line.faces)] or (session.held and not now)
            enter(session, "undo")
            assert exact_state(session) == before
