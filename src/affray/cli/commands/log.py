"""`affray log`."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from affray.cli.arguments import Data
from affray.cli.data_folder import open_store
from affray.cli.output import print_file
from affray.errors import Illegal, Malformed


class Format(StrEnum):
    MARKDOWN = "markdown"
    BBCODE = "bbcode"


def log(
    fight: Annotated[int, typer.Argument(min=1, max=2**62, help="Its number, from `affray resume --list`.")],
    since: Annotated[
        str | None,
        typer.Option(metavar="STEP", help="Only what came after that step. `last` goes on from your last post."),
    ] = None,
    style: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.MARKDOWN,
    secrets: Annotated[bool, typer.Option("--secrets", help="Include what only the referee sees.")] = False,
    working: Annotated[bool, typer.Option("--working", help="Include the dice and modifiers.")] = False,
    data: Data = None,
) -> None:
    """Print a fight's story, and how everyone stands, to post on a forum."""
    from affray.session.session import Session
    from affray.session.storage.store import FIGHT
    from affray.session.views import transcript

    session = Session(open_store(data), fight)
    if session.kind != FIGHT:
        raise Illegal(f"Number {fight} is a {session.kind}, not a fight.")
    last = since is not None and since.lower() == "last"
    if since is not None and not last and not since.isdecimal():
        raise Malformed("--since takes a step's number, or last.")
    step = next(iter(transcript.posts(session)), None) if last else int(since[:18]) if since else None
    print_file(transcript.export(session, style.value, secrets, since=step or None, working=working))
    if last:
        transcript.mark_posted(session, session.step)
    print(f"This goes up to step {session.step}. For what comes next, add --since {session.step}.", file=sys.stderr)
