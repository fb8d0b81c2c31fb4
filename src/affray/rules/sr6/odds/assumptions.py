"""Shadowrun's side of the odds. Defenders spend no Edge, and the attacker only what is declared."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain, product, starmap
from typing import Any, ClassVar, cast

from msgspec.structs import replace

from affray.engine.actions import Action, Plan, plan
from affray.engine.attacks.forecast import STOPPED, Forecaster, Request, chance_of, likely_targets
from affray.engine.fight import Stage, Stages
from affray.engine.modifiers import net
from affray.engine.questions import T
from affray.errors import Illegal, Mistake
from affray.names import fold, lookup, one_of
from affray.rules.sr6.attacks import EDGE_WORDS
from affray.rules.sr6.blasts.lobbing import verb_for
from affray.rules.sr6.characters.runner import Runner, ShadowFight
from affray.rules.sr6.declaring import Attack, assuming
from affray.rules.sr6.defense import BLOCK, DIRT, DODGE, FULL, better_move
from affray.rules.sr6.edge import ANTICIPATION, NONE
from affray.rules.sr6.exchange import AttackThrows, Defend, DefendersEdge, DefenseThrows
from affray.rules.sr6.gear.tables import FREE
from affray.rules.sr6.hands_on.grappling import TakeHold
from affray.rules.sr6.magic.casters import known_spells
from affray.rules.sr6.magic.combat import Cast
from affray.rules.sr6.magic.verbs import CAST
from affray.rules.sr6.odds.splits import Shares, Worth, best_split
from affray.rules.sr6.pools import dice_words
from affray.rules.sr6.soak import Soak
from affray.rules.sr6.strikes import SPLIT
from affray.rules.sr6.wielding import BOTH, SWING, usual_mode
from affray.solve.budget import Budget, OverBudget
from affray.solve.series import Series
from affray.solve.stages import StageSolver

_FOR_A_SPLIT = 8.0  # seconds


def _attack(planned: Plan) -> Attack:
    return next(stage for stage in planned.stages if isinstance(stage, Attack))


def _is_exchange(planned: Plan) -> bool:
    """Whether it is made with a pool that can be split, against defenses."""
    return any(type(stage) is Attack for stage in planned.stages)


class Splitter:
    """An action's attacks by target, once it is declared."""

    def __init__(self, fight: ShadowFight, attack: Attack, defense: str) -> None:
        self._declaration, self._solver = attack.declaration, StageSolver(Budget(_FOR_A_SPLIT))
        (declared,) = self._solver.endings(self._solver.state(fight, assuming((attack,), defense)))
        self._fight, self._throws = declared.state.fight, cast("tuple[AttackThrows, ...]", declared.state.stages)
        self.indexes: dict[str, list[int]] = {}
        for index, strike in enumerate(attack.declaration.strikes):
            self.indexes.setdefault(strike.target, []).append(index)
        self.pool = net(attack.declaration.pool)

    def best_split(self, counts: Sequence[Iterable[int]], most: int) -> list[Shares]:
        try:
            return best_split(self.pool, list(zip(counts, map(self._worth_against, self.indexes), strict=True)), most)
        except OverBudget:
            raise Illegal(f"The best split of {dice_words(self.pool)} would take too long to find. Give one.") from None

    def _worth_against(self, who: str) -> Callable[[Shares], Worth]:
        pair = self._solver.state(self._fight, people=(self._throws[0].who, who))
        series, with_share = Series(self._solver, pair, who, until_stopped=True), cache(partial(self._with_share, who))

        def worth(shares: Shares) -> Worth:
            stages = tuple(starmap(with_share, enumerate(shares)))
            return chance_of(STOPPED, series.fate(stages)), series.damage(stages)

        return worth

    def _with_share(self, who: str, nth: int, share: int) -> AttackThrows:
        """Attacks beyond those declared are like the last."""
        index = self.indexes[who][: nth + 1][-1]
        whole = net(tuple(item for item in self._declaration.previews[index].modifiers if item.name != SPLIT))
        strike = replace(
            self._declaration.strikes[index], pool=max(0, whole - self.pool + share), label="", secret_dice=0
        )
        return replace(self._throws[index], strikes=(strike,))

    def in_order(self, by_target: Iterable[Iterable[T]]) -> list[T]:
        """Something of each attack, from target by target to the order declared."""
        numbered = dict(zip(chain(*self.indexes.values()), chain(*by_target), strict=True))
        return [numbered[index] for index in sorted(numbered)]


class ShadowForecaster(Forecaster[Runner]):
    defenses: ClassVar[Mapping[str, str]] = {
        NONE: "no defense action, and no Edge",
        DODGE: "a Dodge for each attack while their Minors last, and no Edge",
        BLOCK: "a Block for each blow while their Minors last, and no Edge",
        FULL: "Full Defense, and no Edge",
        DIRT: "Hit the Dirt, and no Edge",
    }
    damage_units = "boxes"
    defense_stages = (Defend, DefendersEdge)

    def plain_attack(self, fight: ShadowFight, actor: Runner, weapons: tuple[str, ...]) -> str:
        carried = next((c for c in actor.weapons if not weapons or c.name == weapons[0]), None)
        if carried and (verb := verb_for(carried.fitted.weapon)):
            return verb
        mode = usual_mode(fight.rules, carried) if carried else None
        return mode.name if mode else SWING

    def likely_defense(self, target: Any, plan: Plan) -> str:
        if target.orders.defense == "never":
            return NONE
        if any(isinstance(stage, Cast) for stage in plan.stages):
            return DODGE  # which a direct spell rules out
        if not _is_exchange(plan):
            return DIRT if plan.area else NONE
        return better_move(target.stats, _attack(plan).declaration.strikes[0].melee)

    def action(self, fight: ShadowFight, actor: Runner, request: Request, defense: str) -> Action:
        """`cast` takes its spell from among the words, or else the first that they could attack with."""
        if fold(request.action) == CAST:
            spells = {spell.name: spell for spell in known_spells(fight, actor) if spell.attacks}
            if not spells:
                raise Illegal(f"{actor.name} knows no combat spell.")
            others = {
                fold(word)
                for spell in spells.values()
                for among in fight.rules.verbs[spell.verb].words.values()
                for word in among
            }
            named = [word for word in request.words if fold(word) not in others][:1]
            spell = lookup(named[0] if named else next(iter(spells)), spells, f"combat spell of {actor.name}'s")
            request = replace(request, action=spell.verb, words=tuple([w for w in request.words if w not in named]))
        return super().action(fight, actor, request, defense)

    def assumed(self, fight: ShadowFight, actor: Runner, action: Action, request: Request, defense: str) -> Action:
        """With no split given, it takes the best."""
        if request.edge:
            action = replace(action, words=(*action.words, one_of(request.edge, EDGE_WORDS, "Edge spend", prefix=True)))
        if len(request.split) > 1:
            action = replace(action, numbers=request.split)
        planned = plan(fight, actor, action)
        if any(isinstance(stage, Attack) and stage.unpaid for stage in planned.stages):
            raise Illegal(f"{actor.name} has too little Edge for that, and the attack earns none.")
        if len(request.split) > 1:
            return action
        if not _is_exchange(planned):
            if request.split:
                raise Illegal(f"{action.name} has no pool to split.")
            return action
        attack = _attack(planned)
        splitter, count = Splitter(fight, attack, defense), len(attack.declaration.strikes)
        if request.split and (count > 1 or request.split != (splitter.pool,)):
            raise Illegal(f"Give a share for each attack, coming to {dice_words(splitter.pool)}.")
        if count == 1 or ANTICIPATION in action.words:
            return action
        split = splitter.best_split([[len(own)] for own in splitter.indexes.values()], count)
        return replace(action, numbers=tuple(splitter.in_order(split)))

    def requests(self, fight: ShadowFight, actor: Runner, request: Request, defense: str) -> Iterator[Request]:
        pairing = [request.words]
        if actor.two_weapons and BOTH not in request.words:
            pairing.append((*request.words, BOTH))
        for words, each in product(pairing, super().requests(fight, actor, request, defense)):
            each = replace(each, words=words)
            mode = fight.rules.modes.get(each.action)
            if mode and mode.spread == FREE and not (each.split or each.edge or words):
                with suppress(Mistake):
                    yield self._freely(fight, actor, each, defense, mode.rounds)
            yield each
            if len(each.targets) > 1:
                yield replace(each, targets=each.targets[:1])

    def _freely(self, fight: ShadowFight, actor: Runner, request: Request, defense: str, most: int) -> Request:
        """Full auto may leave a target out, or attack one again."""
        targets = request.targets or likely_targets(fight, actor, fight.rules.verbs[request.action])
        action = self.action(fight, actor, replace(request, targets=tuple(dict.fromkeys(targets))), defense)
        splitter = Splitter(fight, _attack(plan(fight, actor, action)), defense)
        counts = range(1 + min(most, splitter.pool))
        split = splitter.best_split([counts] * len(splitter.indexes), most)
        attacked = tuple(who for who, shares in zip(splitter.indexes, split, strict=True) for _ in shares)
        alone = len(set(attacked)) == 1  # then the split says how often
        return replace(request, targets=attacked[:1] if alone else attacked, split=tuple(chain(*split)))

    def staged(self, plan: Plan, defense: str) -> Stages:
        return assuming(plan.stages, defense)

    def one_by_one(self, stage: Stage, who: str) -> Stages:
        """The advice takes it that they spend no Edge after this choice."""
        if isinstance(stage, Soak):
            return tuple([replace(stage, blows=(blow,)) for blow in stage.blows if blow.target == who])
        if isinstance(stage, TakeHold):
            return ()
        assert isinstance(stage, DefenseThrows)
        attacks = zip(stage.strikes, stage.hits, stage.pools, strict=True)
        return tuple(
            [DefenseThrows(stage.who, (s,), (hits,), (pool,), ()) for s, hits, pool in attacks if s.target == who]
        )
