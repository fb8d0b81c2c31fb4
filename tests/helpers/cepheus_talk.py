"""Small Cepheus Engine fights with typed dice."""

from table_talk import Game, fight_of

from affray.analysis.odds import odds_of
from affray.engine.play.grammar import read_action

RIFLEMAN = {"weapons": ["Assault Rifle"], "skills": "Slug Rifle-1"}


def duel(ana=RIFLEMAN, bo=None, more=(), range="short", **scenario):
    """Ana of Red against Bo of Blue. Everyone is 777777, types their dice and does not react, unless told otherwise."""
    people = [{"name": "Ana", "side": "Red", **ana}, {"name": "Bo", "side": "Blue", **(bo or {})}, *more]
    usual = {"upp": "777777", "dice": "typed", "orders": {"defense": "never"}}
    return {"rules": "cepheus", "range": range, "combatant": [usual | c for c in people], **scenario}


def started(*arguments, **keywords):
    """In round 1, with initiative dice of 9, 8, 7 and so on in the order listed."""
    game = Game(duel(*arguments, **keywords), referee_types=True)
    return game.type(" ".join(f"={9 - n}" for n in range(len(game.prompts))))


def odds(line, *arguments, defense=None, **keywords):
    fight = fight_of(duel(*arguments, **keywords))
    ana = fight.roster()[0]
    return odds_of(fight, ana, read_action(fight, ana, line), defense)


def dm(line, *arguments, **keywords):
    return odds(line, *arguments, **keywords).attacks[0].figures["dm"]
