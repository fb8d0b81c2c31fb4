"""Commands that answer at once: dice, rule sets and examples."""

from random import Random
from typing import Annotated

import typer

from affray.cli.common import Seed
from affray.dice.notation import read_roll
from affray.names import lookup


def roll(
    dice: Annotated[list[str], typer.Argument(help="Such as 2D, 3D-8, 4d6+13 or 2D+1 8+.")], seed: Seed = None
) -> None:
    """Throw some dice."""
    throw, random = read_roll(" ".join(dice)), Random(seed)
    faces = [random.randint(1, throw.sides) for _ in range(throw.count)]
    print(f"{throw}: [{' '.join(map(str, faces))}] {throw.verdict(sum(faces))}")


def rules(
    name: Annotated[str | None, typer.Argument(help="Show this rule set's options, actions and gear.")] = None,
) -> None:
    """List the rule sets, or describe one."""
    from affray.cli.screen import Screen
    from affray.rules import RULE_SETS, rule_set

    screen = Screen()
    if not name:
        screen.table("", ("Rule set", "What it is"), [(known, rule_set(known).summary) for known in RULE_SETS])
        return
    game = rule_set(name)()
    screen.say(f"{game.name}: {game.summary}", "bold")
    options = [(option.name, ", ".join(option.values), option.help) for option in game.declared_options]
    screen.table("Options", ("Name", "Values, default first", "Effect"), options)
    actions = [
        (verb.name, " ".join("|".join(among) for among in verb.words.values()), verb.help)
        for verb in game.verbs.values()
    ]
    screen.table("Actions", ("Name", "Words", "Effect"), actions)
    screen.table("Fields", ("Name", "Holds"), [(field.name, field.help) for field in game.fields if field.in_scenario])
    for catalog in game.catalogs():
        screen.table(catalog.title, catalog.headings, catalog.rows)


def examples(
    name: Annotated[str | None, typer.Argument(help="Print this one's file, to start your own from.")] = None,
) -> None:
    """List the bundled scenarios, or print one."""
    from affray.cli.screen import Screen
    from affray.formats import scenario

    if name:
        print(lookup(name, scenario.example_texts(), "example"), end="")
        return
    rows = [(known, found["rules"], found["about"]) for known, found in scenario.examples().items()]
    Screen().table("", ("Example", "Rules", "About"), rows)
