"""Edits that write rules and effects, and that open, keep and revise house rules."""

from affray.desk import rulebooks
from affray.desk.setup.editor import SetupEditor
from affray.desk.setup.edits.base import Edit
from affray.desk.setup.edits.scene import ChooseRules
from affray.desk.setup.state import gear_id
from affray.desk.table_rules import TableRules
from affray.desk.workshop.checking import check
from affray.desk.workshop.drafts import Item, draft_of, with_draft
from affray.errors import Illegal, Stale
from affray.formats.house_rules import EFFECT, RULE
from affray.formats.writing import as_toml


class WriteRules(Edit, tag="write rules"):
    """These take the place of every rule and effect."""

    amends_rules = rewrites_rulebook = True

    items: list[Item]
    seen: str  # as the workshop's view gave it

    def apply(self, editor: SetupEditor) -> str:
        setup = editor.setup
        if self.seen != gear_id(draft_of(setup.rules)):
            raise Stale("Another window has changed these rules. Close the workshop, and look again.")
        check(editor, self.items)
        setup.play_by(with_draft(setup.rules, self.items))
        for kind, _, problem in setup.tried_gear()[1]:
            if problem and kind in (RULE, EFFECT):  # only together can they be too many
                raise Illegal(problem)
        return "the written rules"


class OpenHouseRules(Edit, tag="house rules"):
    amends_rules = True

    name: str
    data: bytes

    def apply(self, editor: SetupEditor) -> str:
        book = rulebooks.keep_upload(editor.store, self.data, self.name)
        return ChooseRules(book.name).apply(editor)


class ReopenHouseRules(Edit, tag="reopen rules"):
    """Play by them, with their options, gear and rules laid out to be edited."""

    amends_rules = True

    name: str

    def apply(self, editor: SetupEditor) -> str:
        in_use = editor.setup.rulebook
        if self.name != in_use.name or (self.name in rulebooks.rulebooks(editor.store) and not in_use.is_bare()):
            ChooseRules(self.name).apply(editor)
        editor.setup.play_by(editor.setup.rules.reopened())
        return f"reopening {self.name}"


class KeepHouseRules(Edit, tag="keep rules"):
    """Make house rules of the options, own gear and written rules."""

    amends_rules = rewrites_rulebook = True

    name: str
    revise: bool = False  # they take the place of the kept ones with that name
    about: str = ""

    def apply(self, editor: SetupEditor) -> str:
        setup, name = editor.setup, rulebooks.read_name(self.name)
        heading = {"name": name, "about": self.about} if self.about.strip() else {"name": name}
        text = as_toml(heading | setup.rules.as_document())
        if self.revise:
            book = rulebooks.revise(editor.store, name, text)
        else:
            book = rulebooks.keep_house_rules(editor.store, text, f"{name}.toml")
        setup.play_by(TableRules(book, base=setup.base_gear))
        return f"keeping {name}"
