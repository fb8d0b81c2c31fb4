"""Either kind of paper, from a fight that is set up or one that is saved."""

from collections.abc import Callable
from typing import Literal

from affray.desk.encounters.saved import notes_on
from affray.desk.paper.cards import player_cards, players
from affray.desk.paper.encounter_sheet import encounter_sheet
from affray.desk.setup.editor import SetupEditor
from affray.desk.storage.desk_store import DeskStore
from affray.engine.ruleset import AnyFight
from affray.ground.grid import Grid
from affray.ground.layout import Picture
from affray.session.session import Session

Kind = Literal["sheet", "cards"]


def paper(
    kind: Kind,
    fight: AnyFight,
    notes: str = "",
    read: Callable[[Picture], bytes | None] = lambda picture: picture.fresh,
    *,
    linked: bool = False,
) -> str:
    """With `linked`, it is served under the name of its kind, and links to the other."""
    if kind == "cards":
        return player_cards(fight, [("sheet", "The referee\u2019s sheet")] if linked else [])
    picture = fight.ground.picture if isinstance(fight.ground, Grid) else None
    links = [("cards", "The players\u2019 cards")] if linked and players(fight) else []
    return encounter_sheet(fight, notes, read(picture) if picture else None, links)


def of_saved(kind: Kind, store: DeskStore, number: int, *, linked: bool = False) -> str:
    """As it stands now."""
    fight = Session(store, number).fight
    return paper(
        kind, fight, notes_on(store, number), lambda picture: store.part(number, picture.digest), linked=linked
    )


def of_encounter(kind: Kind, store: DeskStore, number: int) -> str:
    """As it would start now. It links to the other kind."""
    editor = SetupEditor(store, number)
    return paper(kind, editor.fight(), str(editor.setup.scenario.get("about", "")), linked=True)
