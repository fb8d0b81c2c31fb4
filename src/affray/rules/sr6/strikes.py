"""The arithmetic of an attack: the pool and its split, and each throw's AR and DV."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from affray.dice.notation import MOST_DICE
from affray.engine.actions import Preview
from affray.engine.modifiers import Modifier, Modifiers, itemize, modifiers, net
from affray.engine.table import Table
from affray.engine.words import everyone
from affray.errors import Illegal
from affray.names import counted
from affray.rules.sr6.carried import LASER, PAD, SMARTGUN, VENT, Fitted
from affray.rules.sr6.edge import ANTICIPATION, BOOST, NONE
from affray.rules.sr6.exchange import Strike, Strikes
from affray.rules.sr6.gear import BANDS, FREE, UNARMED, Mode
from affray.rules.sr6.pools import dice_words
from affray.rules.sr6.runner import Figures
from affray.rules.sr6.sheet import CRITICAL_STRIKE, Sheet, weapon_skill
from affray.values import Shared, Value

CALLED_DICE, CALLED_DV = -4, 2
SPLIT = "split"


class Mark(Value, frozen=True):
    """A target, as the attacker finds them."""

    id: str
    name: str
    band: int
    dr: int
    guard: Modifiers
    against: Modifiers


class Hand(Value, frozen=True):
    fitted: Fitted
    mode: Mode | None  # None in melee
    off: bool


class Shot(Value, frozen=True):
    """One hand at one target."""

    hand: Hand
    mark: Mark
    turn: int  # which of the targets, as they were listed
    rounds_lost: int = 0  # to walking fire


class Manner(Value, frozen=True):
    """What holds for every throw of the action."""

    extra: Modifiers  # dice, before the split
    split: tuple[int, ...]
    called: bool
    edge: str
    helpers: int  # other grunts who join in
    steady_auto: bool  # recoil gear works on full auto


class Layout(Shared, frozen=True, dict=True):
    """An action's attacks, with their working."""

    strikes: Strikes
    previews: tuple[Preview, ...]
    pool: Modifiers  # before the split
    ratings: tuple[Modifiers, ...]

    @cached_property
    def leads(self) -> list[tuple[Strike, bool]]:
        """The attacks that earn Edge, each with whether it is the attacker's."""
        return [(s, s.advantage > 0) for s in self.strikes if s.advantage < 0 or (s.advantage and not s.edgeless)]

    def spends(self, spend: str) -> list[str]:
        """Each attack's Edge spend, when one is declared beforehand: it goes on the first that allows it."""
        first = next((i for i, strike in enumerate(self.strikes) if not strike.edgeless), None)
        return [spend if i == first else NONE for i in range(len(self.strikes))]

    def tell(self, attacker: str, table: Table) -> None:
        """The pool once, then a line for each kind of throw."""
        table.say("Pool of {}", net(self.pool), kind="modifiers", secret=attacker, modifiers=self.pool)
        alike: dict[tuple[str, Modifiers, Modifiers], list[str]] = {}
        for preview, rating in zip(self.previews, self.ratings, strict=True):
            own = tuple(item for item in preview.modifiers[len(self.pool) :] if item.name != SPLIT)
            alike.setdefault((preview.throw, rating, own), []).append(preview.target)
        for (throw, rating, own), targets in alike.items():
            words = ("At {}, {} ({})", everyone(targets), throw, itemize(rating).replace(" +", " ", 1))
            table.say(*words, kind="modifiers", secret=attacker, modifiers=own)


def attack_pool(sheet: Sheet, figures: Figures, weapons: Sequence[Fitted]) -> Modifiers:
    skills = [weapon_skill(sheet, fitted.weapon) for fitted in weapons]
    skill = skills[0] if skills[0] == skills[-1] else modifiers(("average skill", (sum(map(net, skills)) + 1) // 2))
    smart = all(SMARTGUN in fitted.fittings for fitted in weapons)
    return (Modifier("Agility", figures.agility), *skill, *modifiers((SMARTGUN, int(smart))))


def _rating(figures: Figures, shot: Shot, manner: Manner) -> Modifiers:
    hand, mark = shot.hand, shot.mark
    weapon, fittings, mode = hand.fitted.weapon, hand.fitted.fittings, hand.mode
    base = weapon.ar[mark.band]
    if base is None:
        reach = f"The {weapon.name} does not reach" if mode else "A blow does not reach"
        raise Illegal(f"{reach} {mark.name}, at {BANDS[mark.band]} range.")
    group = ("group", manner.helpers)
    if not mode:
        first = ("Reaction", figures.reaction) if weapon.name == UNARMED else (weapon.name, base)
        return modifiers(first, ("Strength", figures.strength), group)
    steadied = mode.spread != FREE or manner.steady_auto
    vent = min(-mode.ar, 2) * (steadied and VENT in fittings)
    pad = min(-mode.ar - vent, 1) * (steadied and PAD in fittings)
    sight = (SMARTGUN, 2) if SMARTGUN in fittings else (LASER, int(LASER in fittings))
    return modifiers((BANDS[mark.band], base), (mode.name, mode.ar), (VENT, vent), (PAD, pad), sight, group)


def _bonus(sheet: Sheet, shot: Shot) -> int:
    mode = shot.hand.mode
    if not mode:
        return sheet.level(CRITICAL_STRIKE)
    return (mode.rounds // 2 - shot.rounds_lost) // 2 if shot.rounds_lost else mode.dv


def evenly(dice: int, parts: int) -> list[int]:
    return [dice // parts + (part < dice % parts) for part in range(parts)]


def _shares(pool: int, shots: Sequence[Shot], manner: Manner) -> list[int]:
    """By default the targets share evenly, and then the hands."""
    split, targets = manner.split, shots[-1].turn + 1
    if manner.edge == ANTICIPATION:
        return [(pool + 1) // 2 if shot.hand.off else pool for shot in shots]
    if pool < len(shots):
        raise Illegal(f"{dice_words(pool)} cannot be split among {counted(len(shots), 'attack')}.")
    if split and len(split) not in (targets, len(shots)):
        raise Illegal(f"Give {len(shots)} shares, such as {'/'.join(map(str, evenly(pool, len(shots))))}.")
    if split and sum(split) != pool:
        raise Illegal(f"The shares come to {sum(split)}, and the pool is {dice_words(pool)}.")
    shares = list(split)
    if len(split) != len(shots):
        shares = [n for share in split or evenly(pool, targets) for n in evenly(share, len(shots) // targets)]
    if min(shares) < 1:
        raise Illegal("Each attack needs at least one die.")
    return shares


def _labels(shots: Sequence[Shot]) -> list[str]:
    paired = len({shot.hand.off for shot in shots}) > 1
    labels = []
    for index, shot in enumerate(shots):
        alike = [i for i, other in enumerate(shots) if (other.mark.id, other.hand) == (shot.mark.id, shot.hand)]
        hand = "off hand" if shot.hand.off else "main hand" * paired
        labels.append(", ".join(filter(None, (hand, f"no. {alike.index(index) + 1}" * (len(alike) > 1)))))
    return labels


@lru_cache(maxsize=1 << 14)
def lay_out(sheet: Sheet, figures: Figures, shots: tuple[Shot, ...], manner: Manner) -> Layout:
    ratings = [_rating(figures, shot, manner) for shot in shots]
    weapons = [hand.fitted for hand in dict.fromkeys(shot.hand for shot in shots)]
    working = attack_pool(sheet, figures, weapons) + manner.extra
    working += modifiers(
        ("called shot", CALLED_DICE * manner.called), ("group", (manner.helpers >= 2) + (manner.helpers >= 4))
    )
    pool = net(working)
    if not 1 <= pool <= MOST_DICE:
        raise Illegal(f"The pool must have from 1 to {MOST_DICE} dice, not {pool}: {itemize(working)}.")
    strikes, previews = [], []
    boost = manner.edge == BOOST
    for shot, rating, share, label in zip(shots, ratings, _shares(pool, shots, manner), _labels(shots), strict=True):
        hand, mark = shot.hand, shot.mark
        edgeless = hand.off and not figures.ambidextrous
        boosted, boost = boost and not edgeless, boost and edgeless
        own = working + modifiers((SPLIT, share - pool), ("Edge", figures.edge * boosted)) + mark.against
        dice, ar = max(0, net(own)), net(rating)
        dv = hand.fitted.weapon.dv.plus(_bonus(sheet, shot) + CALLED_DV * manner.called)
        strikes.append(Strike(mark.id, dice, ar, dv, mark.dr, mark.guard, not hand.mode, edgeless, boosted, label))
        throw = f"{dice_words(dice)}, {dv}, AR {ar}"
        previews.append(Preview(mark.id, throw, own, (("pool", dice), ("ar", ar), ("dv", dv.boxes))))
    return Layout(tuple(strikes), tuple(previews), working, tuple(ratings))
