"""Commands that answer at once: dice, rule sets and examples."""

from random import Random
from typing import Annotated

import typer

from affray.cli.arguments import Seed
from affray.dice.notation import read_roll
from affray.errors import Mistake
from affray.names import lookup, printable


def roll(
    dice: Annotated[list[str], typer.Argument(help="Such as 2D, 3D-8, 4d6+13, 3d6kh2, D66 or 2D+1 8+.")],
    seed: Seed = None,
) -> None:
    """Throw some dice."""
    throw, random = read_roll(" ".join(dice)), Random(seed)
    faces = [random.randint(1, throw.sides) for _ in range(throw.count)]
    print(f"{throw}: [{' '.join(map(str, faces))}] {throw.verdict(throw.pips(faces))}")


def rules(
    name: Annotated[
        str | None, typer.Argument(help="A rule set or a house-rule file, to show its options and gear.")
    ] = None,
) -> None:
    """List the rule sets, or describe one."""
    from affray.cli.screens.screen import Screen, verb_words
    from affray.formats.house_rules import find_rules
    from affray.rules import rule_set_names

    screen = Screen()
    if not name:
        screen.table("", ("Rule set", "What it is"), [(known, _summary(known)) for known in rule_set_names()])
        return
    house = find_rules(name)
    game = house.rule_set()
    screen.say(f"{house.name}: {house.about}", "bold")
    if house.options:
        screen.table(f"Changed from {game.name}", ("Option", "Value"), [(o, game.options[o]) for o in house.options])
    options = [(option.name, ", ".join(option.values), option.help) for option in game.declared_options]
    screen.table("Options", ("Name", "Values, default first", "Effect"), options)
    actions = [(verb.name, verb_words(verb), verb.help) for verb in game.verbs.values()]
    screen.table("Actions", ("Name", "Words", "Effect"), actions)
    screen.table("Fields", ("Name", "Holds"), [(field.name, field.help) for field in game.fields if field.in_scenario])
    for catalog in game.catalogs():
        screen.table(catalog.title, catalog.headings, catalog.rows)
    for kind in game.gear_kinds():
        keys = [(field.name + " *" * field.needed, field.help) for field in kind.fields]
        screen.table(f"Your own {kind.name}", ("Key (* needed if new)", "Holds"), keys)
    words = game.vocabulary
    if own := [(rule.name, rule.on) for rule in game.written.rules]:
        screen.table("Written rules", ("Name", "On"), own)
    if effects := [(effect.name, effect.about) for effect in game.effects.values()]:
        screen.table("Effects", ("Name", "About"), effects)
    moments = [(on, moment.help, ", ".join(moment.gives)) for on, moment in words.moments.items()]
    screen.table("Your own rule", ("On", "Counts", "Gives"), moments)
    names = [*words.names.items(), *((f".{key}", name) for key, name in words.person.items())]
    screen.table("What a rule can read", ("Name", "Is"), [(key, name.help) for key, name in names])


def _summary(name: str) -> str:
    from affray.rules import rule_set

    try:
        return rule_set(name).summary
    except Mistake as mistake:  # one broken package must not hide the other games
        return printable(str(mistake))


def examples(
    name: Annotated[str | None, typer.Argument(help="Print this one's file, to start your own from.")] = None,
) -> None:
    """List the bundled scenarios and house rules, or print one."""
    from affray.cli.screens.screen import Screen
    from affray.formats import scenario
    from affray.formats.house_rules import example_house_rules, read_house_rules

    if name:
        print(lookup(name, scenario.example_texts() | example_house_rules(), "example"), end="")
        return
    rows = [(known, found["rules"], found["about"]) for known, found in scenario.examples().items()]
    Screen().table("", ("Example", "Rules", "About"), rows)
    houses = {known: read_house_rules(text) for known, text in example_house_rules().items()}
    rows = [(known, house.game.name, house.about) for known, house in houses.items()]
    Screen().table("House rules, for --rules", ("Example", "Starts from", "About"), rows)
