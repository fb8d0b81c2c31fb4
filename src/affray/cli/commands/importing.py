"""`affray import`."""

import json
import sys
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Annotated

import typer

from affray.cli.arguments import Json
from affray.errors import Malformed, within
from affray.names import counted, one_of, printable

if TYPE_CHECKING:
    from affray.formats.characters import Preview


def import_characters(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Text, CSV, xlsx or JSON; - is a paste.")],
    rules: Annotated[
        str | None, typer.Option(metavar="NAME_OR_FILE", help="By default, the first rules that can read it.")
    ] = None,
    side: Annotated[list[str] | None, typer.Option(help="Their side. Give it once, or once for each file.")] = None,
    role: Annotated[list[str] | None, typer.Option(help="pc, npc or grunt. Once, or once for each file.")] = None,
    as_json: Json = False,
) -> None:
    """Read characters, and print them as a scenario."""
    from affray.engine.combatant import ROLES
    from affray.formats.characters import read_characters
    from affray.formats.house_rules import find_rules

    with within("--rules"):
        game = find_rules(rules).rule_set() if rules else None
    roles = [one_of(word, ROLES, "role") if word else "" for word in _for_each(role, files, "--role")]
    previews: list[tuple[str, Preview]] = []
    for file, its_side, its_role in zip(files, _for_each(side, files, "--side"), roles, strict=True):
        called = "the paste" if file == "-" else file
        earlier = [entry for _, preview in previews for entry in preview.entries]
        with within(called):
            preview = read_characters(_bytes(file), game, side=its_side, role=its_role, taken=(e.name for e in earlier))
        for entry in preview.entries if not its_side else ():
            # Two files are two sides, unless they say otherwise.
            if entry.fields["side"] == preview.usual_side in (other.fields["side"] for other in earlier):
                entry.fields["side"] = f"{preview.usual_side} {len(previews) + 1}"
        game = preview.rules
        previews.append((f"{called}, " if len(files) > 1 else "", preview))
    name = rules or previews[0][1].rules.name
    if as_json:
        print(json.dumps({"rules": name, **_summary(previews)}, indent=2))
    else:
        sys.stdout.buffer.write(_scenario(name, previews).encode())
        sys.stdout.flush()
        _show_readings(previews)
        _report(previews)


def _for_each(values: list[str] | None, files: list[str], flag: str) -> list[str]:
    if values and len(values) not in (1, len(files)):
        raise Malformed(f"give {flag} once, or once for each file.")
    return values if values and len(values) > 1 else (values or [""]) * len(files)


def _bytes(file: str) -> bytes:
    from affray.formats.characters import LARGEST_IMPORT
    from affray.formats.documents import read_bytes

    if file != "-":
        return read_bytes(Path(file), LARGEST_IMPORT)
    if sys.stdin.isatty():
        print("Paste the characters, then press Ctrl-D (Ctrl-Z and Enter on Windows).", file=sys.stderr)
    return sys.stdin.buffer.read(LARGEST_IMPORT + 1)


def _summary(previews: "list[tuple[str, Preview]]") -> dict[str, list[object]]:
    entries = [(file, entry) for file, preview in previews for entry in preview.entries]
    return {
        "combatants": [entry.fields for _, entry in entries if not entry.held],
        "held": [entry.fields for _, entry in entries if entry.held],
        "sources": [{"name": entry.name, "lines": entry.source} for _, entry in entries],
        "questions": [
            {"name": entry.name, "field": doubt.field, "text": doubt.text, "choices": doubt.choices}
            | ({"figure": doubt.figure} if doubt.figure else {})
            for _, entry in entries
            for doubt in entry.questions
        ],
        "skipped": [
            *(f"{file}{entry.place}: {entry.name} ({entry.held})" for file, entry in entries if entry.held),
            *(f"{file}{skipped}" for file, preview in previews for skipped in preview.skipped),
        ],
    }


def _scenario(rules: str, previews: "list[tuple[str, Preview]]") -> str:
    from affray.formats.writing import as_toml, commented

    blocks = [as_toml({"rules": rules})]
    for entry in (entry for _, preview in previews for entry in preview.entries):
        notes = dict.fromkeys(filter(None, (entry.held, *(doubt.text for doubt in entry.questions))))
        block = as_toml({"combatant": [entry.fields]})
        source = [f"> {text}" for _, text in entry.source if entry.held]
        blocks.append(commented("\n".join((*source, *notes))) + (commented(block) if entry.held else block))
    return "\n".join(blocks)


def _show_readings(previews: "list[tuple[str, Preview]]") -> None:
    """Each entry beside the lines that it was read from."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from affray.formats.writing import as_toml

    table = Table("Source", "Read as", show_lines=True)
    for column in table.columns:
        column.overflow = "fold"
    for entry in (entry for _, preview in previews for entry in preview.entries):
        reading = Text("\n".join(map(printable, as_toml({"combatant": [entry.fields]}).splitlines()[1:])))
        if entry.held:
            reading = Text.assemble(("Held\n", "bold red"), reading)
        source = Table.grid(padding=(0, 1))
        source.add_column(justify="right", style="dim", no_wrap=True)
        source.add_column(overflow="fold")
        for number, text in entry.source:
            source.add_row(str(number or ""), Text(text))
        table.add_row(source, reading)
    Console(stderr=True).print(table)


def _report(previews: "list[tuple[str, Preview]]") -> None:
    entries = [entry for _, preview in previews for entry in preview.entries]
    sections = {
        "Skipped": [
            f"{file}{skipped.place}: {shorten(skipped.text, 70, placeholder='...')} ({skipped.reason})"
            for file, preview in previews
            for skipped in preview.skipped
        ],
        "Check": [f"{entry.name}: {doubt.text}" for entry in entries if not entry.held for doubt in entry.questions],
        "Commented out until you correct them": [
            f"{entry.name}: {entry.questions[0].text if entry.unplaced else entry.held}"
            for entry in entries
            if entry.held
        ],
    }
    lines = [""]
    for heading, items in sections.items():
        lines += [f"{heading}:", *(f"  {printable(item)}" for item in items)] if items else []
    ready = [entry for entry in entries if not entry.held]
    alone = " A fight needs a second side." * (len({entry.fields["side"] for entry in ready}) == 1)
    print(*lines, f"Imported {counted(len(ready), 'combatant')}.{alone}", sep="\n", file=sys.stderr)
