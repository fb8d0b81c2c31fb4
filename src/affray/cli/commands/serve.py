"""`affray serve`, which is also what `affray` alone does."""

from typing import Annotated

import typer

from affray.cli.arguments import Data
from affray.cli.data_folder import data_folder


def serve(
    data: Data = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="The default is 8642, or the next that is free.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")] = False,
    address: Annotated[
        str | None, typer.Option(metavar="IP", help="Which of this machine's addresses the phones use.")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The https:// address of a tunnel or proxy, for remote players.")
    ] = None,
    new_key: Annotated[bool, typer.Option("--new-key", help="Replace the referee's key.")] = False,
) -> None:
    """Open the referee's table in the browser."""
    from affray.web.server import run

    run(
        data_folder(data),
        port,
        open_browser=not no_browser,
        lan=lan,
        address=address,
        new_key=new_key,
        public_url=public_url,
    )


def by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        command = typer.Typer(add_completion=False)
        command.command()(serve)
        command([], standalone_mode=False)  # parsed afresh, so that AFFRAY_DATA counts
