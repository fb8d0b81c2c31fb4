"""What a page asks about written rules and kept house rules. static/js/workshop draws them."""

from msgspec import Struct

from affray.analysis.odds_grid.attack import ChosenAttack
from affray.desk import rulebooks
from affray.desk.setup.editor import SetupEditor
from affray.desk.setup.view import SetupView, setup_view
from affray.desk.workshop import checking, trying
from affray.desk.workshop.drafts import Item
from affray.desk.workshop.renaming import rename_house_rules
from affray.desk.workshop.view import WorkshopView, workshop_view


class OpenWorkshop(Struct, tag="workshop"):
    def serve(self, editor: SetupEditor) -> WorkshopView:
        return workshop_view(editor.setup.rules)


class CheckDraft(Struct, tag="check rules"):
    items: list[Item]

    def serve(self, editor: SetupEditor) -> list[checking.Problem]:
        return checking.problems(editor, self.items)


class TryOdds(Struct, tag="rule odds"):
    revision: trying.Revision
    attack: ChosenAttack

    def serve(self, editor: SetupEditor) -> trying.OddsChange:
        return trying.odds_change(editor, self.revision, self.attack)


class RenameHouseRules(Struct, tag="rename rules"):
    name: str
    to: str

    def serve(self, editor: SetupEditor) -> SetupView:
        rename_house_rules(editor.store, self.name, self.to)
        return setup_view(SetupEditor(editor.store, editor.latest.id))


class SaveHouseRules(Struct, tag="rules file"):
    name: str

    def serve(self, editor: SetupEditor) -> str:
        """Those in use are saved as this set-up has them."""
        if self.name == editor.setup.rulebook.name:
            return editor.setup.rules.as_file()
        return rulebooks.rulebook(editor.store, self.name).text


WorkshopRequest = OpenWorkshop | CheckDraft | TryOdds | RenameHouseRules | SaveHouseRules
