"""Splitting a pool and spending Edge, as dice to tap."""

from collections.abc import Sequence

from msgspec.structs import replace

from affray.dice.readings import Faces
from affray.engine.actions import Plan
from affray.engine.forms import Hand, Offer, Touch, Tray, offer, shares, tray
from affray.engine.modifiers import net
from affray.rules.sr6.blasts.lobbing import LobThrow
from affray.rules.sr6.characters.runner import Runner, ShadowFight
from affray.rules.sr6.declaring import Attack
from affray.rules.sr6.edge import (
    ASK,
    BUY,
    MISSES,
    PLUS,
    REROLL,
    UNGLITCH,
    EdgeChoice,
    EligibleThrow,
    Spend,
    ones_rerolled,
    to_spend,
    ways_to_reroll,
)
from affray.rules.sr6.exchange import AttackThrows, DefenseThrows
from affray.rules.sr6.hands_on.grappling import Wrestle
from affray.rules.sr6.hands_on.healing import Tend
from affray.rules.sr6.magic.boosting import Boost
from affray.rules.sr6.magic.support import LayHands
from affray.rules.sr6.pools import PoolResult, dice
from affray.rules.sr6.strikes import SPLIT


@shares.register
def _shares(actor: Runner, planned: Plan) -> tuple[int, ...]:
    """A PC's are of the pool as their player knows it."""
    declared = next((stage.declaration for stage in planned.stages if isinstance(stage, Attack)), None)
    if len(planned.attacks) < 2 or not declared:
        return ()
    pool, known = net((declared.overt or declared).pool), [each.overt or each for each in planned.attacks]
    split = tuple(pool + net(tuple(m for m in a.modifiers if m.name == SPLIT)) for a in known)
    return split if sum(split) == pool else ()  # Anticipation gives each the whole pool


def _label(spend: Spend) -> str:
    words = {MISSES: "reroll misses", UNGLITCH: "cancel the glitch"}.get(spend.kind, str(spend))
    return f"{words} ({spend.cost} Edge)" if spend.cost else words


def _edge_offer(fight: ShadowFight, who: str, kind: str) -> Offer | None:
    points = to_spend(fight, fight[who])
    spends = [spend for spend in map(Spend, (MISSES, BUY, PLUS, REROLL)) if spend.cost <= points]
    return Offer(f"{points} Edge", kind, {spend.kind: _label(spend) for spend in spends}) if spends else None


@offer.register
def _attackers_offer(stage: AttackThrows, fight: ShadowFight, who: str) -> Offer | None:
    may_spend = stage.spend == ASK and not all(strike.edgeless for strike in stage.strikes)
    return _edge_offer(fight, who, "reactions") if may_spend else None


@offer.register
def _defenders_offer(stage: DefenseThrows, fight: ShadowFight, who: str) -> Offer | None:
    return _edge_offer(fight, who, "defense") if who in stage.spenders else None


@offer.register
def _offer_on_a_test(stage: LobThrow | Tend, fight: ShadowFight, who: str) -> Offer | None:
    return _edge_offer(fight, who, "reactions") if stage.spend == ASK else None


@offer.register
def _wrestlers_offer(stage: Wrestle, fight: ShadowFight, who: str) -> Offer | None:
    return _edge_offer(fight, who, "reactions") if stage.defense == ASK else None


@offer.register
def _sorcerers_offer(stage: LayHands | Boost, fight: ShadowFight, who: str) -> Offer | None:
    return _edge_offer(fight, who, "reactions")


@tray.register
def _edge(choice: EdgeChoice, thrown: Sequence[Faces]) -> Tray:
    unused = list(thrown)
    hands = [_hand(eligible, unused) for eligible in reversed(choice.eligible)][::-1]
    touches = []
    for option in choice.options():
        result = choice.eligible[option.throw].result
        spends = ways_to_reroll(option, result) if option.kind == REROLL else [option]
        touches += [_touch(spend, result, hands[option.throw]) for spend in spends]
    return Tray(hands, touches, ("{@} has {} Edge to spend", choice.who, choice.points))


def _hand(eligible: EligibleThrow, thrown: list[Faces]) -> Hand:
    """The faces that were thrown, or only the 1s where a count was typed or 6s exploded."""
    result = eligible.result
    for faces in thrown:
        if dice(len(faces)).read(faces) == replace(result, sixes=0):
            thrown.remove(faces)
            ranked = tuple(sorted(faces, reverse=True))
            break
    else:
        ranked = (0,) * max(result.dice - result.ones, result.hits) + (1,) * result.ones
    colors = tuple("hit" if index < result.hits else "" for index in range(len(ranked)))
    return Hand(eligible.about, ranked, colors, f"{result}, {eligible.short} short" if eligible.short else str(result))


def _touch(spend: Spend, result: PoolResult, hand: Hand) -> Touch:
    label = _label(spend)
    if spend.kind not in (REROLL, PLUS):
        return Touch(spend, label, spend.throw)
    misses = [index for index, color in enumerate(hand.colors) if not color]
    among = [index for index in misses if spend.kind == REROLL or hand.faces[index] in (0, 4)]
    ones = ones_rerolled(spend, result) if spend.kind == REROLL else None
    return Touch(spend, label, spend.throw, spend.dice, tuple(among), ones)
