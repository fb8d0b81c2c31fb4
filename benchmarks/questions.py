"""How often a round stops for a table with real dice, in each game.

Run it as `python benchmarks/questions.py [--dice ORDER] [SCENARIO:RULES ...]`. It counts, so any machine gives the
same figures. The referee chooses each NPC's action and the program throws their dice. Every answer is the usual one.
"""

from argparse import ArgumentParser
from collections import Counter

from affray.engine.characters.roster import give_orders
from affray.formats.scenario import load
from affray.session.session import Session
from affray.session.storage.store import Store

FIGHTS = (
    "starport:ct-updated",
    "starport:ct-simple",
    "starport:ct-book",
    "t5-checkpoint:t5",
    "mt-boarding:megatraveller",
    "sr6-loading-dock:sr6",
    "ce-customs:cepheus",
)
SEEDS = range(1, 21)
ROUNDS = 3  # later ones have few people left in them


def count(source: str, rules: str, dice: str) -> tuple[int, Counter[str], Counter[str]]:
    """The rounds played, some totals, and the prompts by kind. Questions that are open together are one prompt."""
    rounds, totals, kinds = 0, Counter[str](), Counter[str]()
    for seed in SEEDS:
        fight = load(source, rules)
        for c in fight.people.values():
            if c.role == "pc":
                give_orders(c, {"dice": dice})
        session = Session.start(Store(None), fight, seed)
        before: set[tuple[str, str, str]] = set()
        while (questions := session.questions) and session.fight.round <= ROUNDS:
            fight = session.fight
            totals["prompts"] += 1
            # The throws of one action unfold on one sheet, until a choice or someone else's dice come between.
            now = {(question.kind, question.who, question.cause) for question in questions}
            totals["sheets"] += now != before or questions[0].kind != "throw"
            before = now
            totals["questions"] += len(questions)
            totals["in NPCs' turns"] += bool(fight.acting) and fight[fight.acting].role != "pc"
            kinds[questions[0].asked.kind] += 1
            usual = {question.id: "" for question in questions}
            # As on the dice sheet, dice that go in with nothing picked decline the offer beside them.
            session.answer(usual, picks=usual if questions[0].kind == "throw" else None)
        rounds += min(session.fight.round, ROUNDS)
    return rounds, totals, kinds


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("fights", nargs="*", default=FIGHTS, metavar="SCENARIO:RULES")
    parser.add_argument("--dice", default="typed", help="the PCs' dice order")
    arguments = parser.parse_args()
    for fight in arguments.fights:
        source, _, rules = fight.rpartition(":")
        rounds, totals, kinds = count(source, rules, arguments.dice)
        print(f"{rules}, {source}, a round:", ", ".join(f"{n / rounds:.1f} {what}" for what, n in totals.items()))
        print("   ", ", ".join(f"{kind} {n / rounds:.1f}" for kind, n in kinds.most_common()))


if __name__ == "__main__":
    main()
