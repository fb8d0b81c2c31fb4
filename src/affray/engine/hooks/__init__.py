"""What the engine asks of a game, one concern to a module. A game overrides these in its `RuleSet`."""

from typing import Any

from affray.engine.combatant import C, Combatant
from affray.engine.fight import Fight
from affray.engine.hooks.actions import ActionHooks
from affray.engine.hooks.characters import CharacterHooks
from affray.engine.hooks.effects import EffectHooks
from affray.engine.hooks.referee import RefereeHooks


class Hooks(CharacterHooks[C], ActionHooks[C], RefereeHooks[C], EffectHooks):
    """All of them, for the parts of the engine that `RuleSet` itself is built on."""


EngineFight = Fight[Combatant, Hooks[Any]]
