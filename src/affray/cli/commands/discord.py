"""`affray campaign discord`."""

import sys
from contextlib import closing
from getpass import getpass
from typing import Annotated

import typer

from affray.cli.arguments import Data
from affray.cli.data_folder import data_folder, open_store
from affray.cli.output import complain
from affray.errors import Illegal, Malformed
from affray.names import counted


def discord(
    name: Annotated[str, typer.Argument(metavar="CAMPAIGN")],
    connect: Annotated[
        bool, typer.Option("--connect", help="Ask for a webhook's address, or read it from standard input.")
    ] = False,
    off: Annotated[bool, typer.Option("--off", help="Stop posting, and forget the address.")] = False,
    data: Data = None,
) -> None:
    """Post a campaign's fights to a Discord channel as they happen, or see how that is going."""
    from affray.desk.campaigns.campaign import saved_as
    from affray.desk.discord import posting
    from affray.desk.discord.outbox import Outbox

    if "/webhooks/" in name or (connect and off):
        raise Malformed("Give the campaign's name, and either --connect, which asks for the address, or --off.")
    folder, store = data_folder(data), open_store(data)
    campaign, outbox = saved_as(store, name), Outbox(folder)
    if off:
        outbox.disconnect(campaign.uid)
    elif connect:
        # It is no argument, since a shell would keep it in its history.
        address = getpass("Paste the webhook's address: ") if sys.stdin.isatty() else sys.stdin.readline(1000)
        posting.connect(folder, store, campaign, address)
    if not off:
        with closing(posting.Poster(folder, complain)) as poster:
            poster.catch_up()
    status = outbox.status(campaign.uid)
    if status.trouble and not status.connected:
        raise Illegal(status.trouble)
    print(f"The fights of {campaign.title} are {'' if status.connected else 'not '}posted to Discord.")
    if status.waiting:
        print(f"Waiting to be sent: {counted(status.waiting, 'line')}.")
    if status.trouble:
        complain(status.trouble)
