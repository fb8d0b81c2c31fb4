"""Starting an encounter's fight."""

from affray.desk.campaigns.fights import Settling, settle
from affray.desk.setup.editor import SetupEditor
from affray.desk.storage.desk_store import DeskStore


def start_encounter(store: DeskStore, encounter: int, settling: Settling = "ask") -> int:
    """With the party as it stands, once the campaign's earlier fights are settled. Returns the fight's number."""
    with store.transaction():
        editor = SetupEditor(store, encounter)
        if editor.campaign:
            editor.fight()  # what is wrong with the set-up is told first
            settle(editor.campaign, settling, "This fight would start without its wounds")
        return SetupEditor(store, encounter).start()
