"""Each change that can be made to a set-up."""

from affray.desk.setup.edits.base import Edit, Who, edit, retrace
from affray.desk.setup.edits.house_rules import KeepHouseRules, OpenHouseRules, ReopenHouseRules, WriteRules
from affray.desk.setup.edits.people import Add, Change, Recall, Remove, Rewrite, Split
from affray.desk.setup.edits.scene import (
    ChooseRules,
    NameSide,
    PutGear,
    RemoveSide,
    SetOption,
    SetScene,
    TakeStand,
)
from affray.desk.setup.edits.whole import Bring, Clear, KeepParty, OpenScenario

__all__ = [
    "Add",
    "AnyEdit",
    "Bring",
    "Change",
    "ChooseRules",
    "Clear",
    "Edit",
    "KeepHouseRules",
    "KeepParty",
    "NameSide",
    "OpenHouseRules",
    "OpenScenario",
    "PutGear",
    "Recall",
    "Remove",
    "RemoveSide",
    "ReopenHouseRules",
    "Rewrite",
    "SetOption",
    "SetScene",
    "Split",
    "TakeStand",
    "Who",
    "WriteRules",
    "edit",
    "retrace",
]

AnyEdit = (
    SetScene
    | SetOption
    | ChooseRules
    | OpenHouseRules
    | KeepHouseRules
    | ReopenHouseRules
    | WriteRules
    | PutGear
    | NameSide
    | RemoveSide
    | TakeStand
    | Add
    | Rewrite
    | Change
    | Split
    | Remove
    | Recall
    | Clear
    | OpenScenario
    | Bring
    | KeepParty
)
