"""What the fight's page asks for to add someone. static/js/fight/joining.js draws it."""

from contextlib import closing
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from affray.desk.joining import Joining
from affray.desk.library import own_npcs, with_stock
from affray.desk.setup.sheets import Sheet, tried
from affray.desk.setup.state import Entry
from affray.desk.storage.desk_store import DeskStore
from affray.errors import Stale
from affray.names import printable
from affray.session.session import Session


def _own(session: Session) -> list[Entry]:
    """The referee's library, which is in the same file as the fight."""
    with closing(DeskStore(Path(session.store.place).parent)) as store:
        return own_npcs(store, session.fight.rules)


class ReadStock(Struct, tag="stock"):
    def serve(self, session: Session) -> list[Sheet]:
        empty = replace(session.fight, people={})
        sheets = (tried(empty.copy(), entry | {"side": "any"}) for entry in with_stock(_own(session), empty.rules))
        return [sheet for sheet in sheets if not sheet.problem]


class JoinFight(Struct, tag="join"):
    joining: Joining
    version: int

    def serve(self, session: Session) -> str:
        session.refresh()
        if session.version != self.version:
            raise Stale("The fight has moved on in another window. Look again first.")
        ruling, remarks = self.joining.ruling(session.fight, _own(session))
        session.rule(ruling, label=f"adding {printable(self.joining.text)[:60]}")
        return " ".join(remarks)
