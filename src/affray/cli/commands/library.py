"""`affray library`."""

from typing import Annotated

import typer

from affray.cli.arguments import Data, Rules, ScenarioName
from affray.cli.data_folder import open_store
from affray.cli.output import print_file
from affray.errors import Illegal, within

library = typer.Typer(help="Keep your own NPCs beside the stock ones.", no_args_is_help=True, rich_markup_mode=None)

Game = Annotated[str, typer.Argument(metavar="RULES", help="A rule set of their game.")]


@library.command()
def add(
    scenario: ScenarioName,
    replace: Annotated[bool, typer.Option("--replace", help="Replace any that have the same names.")] = False,
    rules: Rules = None,
    data: Data = None,
) -> None:
    """Keep a file's NPCs."""
    from affray.desk.campaigns.scenarios import written_rules
    from affray.desk.library import keep_npc, own_npcs
    from affray.desk.setup.newcomers import respelled
    from affray.engine.characters.roster import fields_of
    from affray.formats.scenario import gather, read_scenario
    from affray.names import fold, listed, printable

    written, store = read_scenario(scenario), open_store(data)
    with within(scenario), store.transaction():
        fight, entries = gather(written, rules), written.get("combatant", [])
        keys = [field.name for field in fields_of(fight)]
        npcs = [respelled(entry, keys) for entry in (entries if isinstance(entries, list) else [entries])]
        if not (npcs := [entry for entry in npcs if entry.get("role") != "pc"]):
            raise Illegal("it has no NPC.")
        names = [printable(str(entry["name"])) for entry in npcs]
        kept = [entry["name"] for entry in own_npcs(store, fight.rules) if fold(entry["name"]) in map(fold, names)]
        if kept and not replace:
            raise Illegal(f"the library already has {listed(kept)}. Rename them, or add --replace.")
        for entry in npcs:
            keep_npc(store, fight.rules, entry, written_rules(written, rules, fight))
    print(f"Kept {listed(names)}.")


@library.command()
def show(rules: Game, data: Data = None) -> None:
    """Print your NPCs for a game, as a scenario's combatants."""
    from affray.desk.library import own_npcs, with_gear_for
    from affray.desk.rulebooks import Rulebook
    from affray.desk.table_rules import TableRules
    from affray.formats.house_rules import find_rules
    from affray.formats.writing import as_toml

    game, store = find_rules(rules).game(), open_store(data)
    entries = [{"name": entry["name"], "side": "Opposition"} | entry for entry in own_npcs(store, game)]
    gear = with_gear_for(store, TableRules(Rulebook(game.name)), entries).scenario
    print_file(as_toml({"rules": game.name, **gear, "combatant": entries}))


@library.command()
def remove(rules: Game, name: str, data: Data = None) -> None:
    """Take one out. Encounters that have them keep them."""
    from affray.desk.library import forget_npc
    from affray.formats.house_rules import find_rules

    forget_npc(open_store(data), find_rules(rules).game(), name)
