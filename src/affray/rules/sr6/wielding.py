"""Which weapons an attack is made with: in which hands, in what mode, and what must be drawn first."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from affray.engine.actions import Action
from affray.errors import Illegal, Inapplicable
from affray.rules.sr6.characters.runner import Runner, ShadowRules, can_pair
from affray.rules.sr6.gear.carried import Carried
from affray.rules.sr6.gear.tables import BLAST, UNARMED, Mode
from affray.rules.sr6.strikes import Hand

SWING, USUAL, THROW, LAUNCH = "swing", "attack", "throw", "launch"
BOTH, ALTERNATE, OFF_HAND = HANDS = ("both", "alternate", "off-hand")


class Arms(Struct, frozen=True):
    """What someone carries."""

    owner: str  # their name, for a refusal
    weapons: tuple[Carried, ...]
    two_weapons: bool


def arms_of(c: Runner) -> Arms:
    return Arms(c.name, c.weapons, c.two_weapons)


class Wielded(Struct, frozen=True, cache_hash=True):
    held: tuple[tuple[int, Carried], ...]  # the weapons that attack, each with its hand: 0 is the main, and 1 the off
    hands: tuple[Hand, ...]
    drawn: tuple[int, ...]  # the slots to take in hand first, if they are not
    draws: int  # Minors
    melee: bool
    two_weapons: bool  # whether they have one in each hand, used or not


@lru_cache(maxsize=1 << 12)
def wield(rules: ShadowRules, arms: Arms, action: Action) -> Wielded:
    if arms.weapons and arms.weapons[0].fitted.weapon.natural and (own := _own_attack(rules, arms, action)):
        return own
    slots, held = _attacking_with(rules, arms, action)
    if (weapon := held[0][1].fitted.weapon).thrown or weapon.kind == BLAST:
        if action.name not in (USUAL, THROW) or weapon.kind == BLAST:
            raise Inapplicable(f"The {weapon.name} is for `{THROW if weapon.thrown else LAUNCH}`.")
        # It is readied where it is, and what they hold stays in hand.
        hand = Hand(held[0][1].fitted, rules.modes["ss"], False)
        return Wielded(((slots[0], held[0][1]),), (hand,), (), 0, False, False)
    hands = tuple([Hand(carried.fitted, _mode_for(rules, carried, action.name), place == 1) for place, carried in held])
    return Wielded(tuple(held), hands, *_drawing(arms, slots), not any(hand.mode for hand in hands), arms.two_weapons)


def _own_attack(rules: ShadowRules, arms: Arms, action: Action) -> Wielded | None:
    """A spirit draws nothing. It uses the attack that is named, or else the first that suits the action."""
    for slot, carried in enumerate(arms.weapons if not action.word(HANDS) else ()):
        suits = action.name == USUAL or bool(carried.magazine) == (action.name != SWING)
        if carried.fitted.weapon.natural and suits and action.weapons in ((), (carried.name,)):
            hand = Hand(carried.fitted, _mode_for(rules, carried, action.name), False)
            return Wielded(((slot, carried),), (hand,), (), 0, not hand.mode, False)
    return None


def slot_of(arms: Arms, name: str, taken: Sequence[int] = ()) -> int:
    if slots := [slot for slot, carried in enumerate(arms.weapons) if carried.name == name and slot not in taken]:
        return min(slots, key=lambda slot: arms.weapons[slot].empty and arms.weapons[slot].fitted.weapon.thrown)
    raise Illegal(f"{arms.owner} has no {'second ' if taken else ''}{name}.")


def _slots(arms: Arms, action: Action, hands: str) -> tuple[int, ...]:
    """Which weapons go in the main hand and the off hand. None at all is unarmed."""
    if len(action.weapons) > 2:
        raise Illegal("Name two weapons at most.")
    if UNARMED in action.weapons:
        return ()
    slots: tuple[int, ...] = ()
    if hands == OFF_HAND and len(action.weapons) == 1:
        return paired(arms, (0, slot_of(arms, action.weapons[0], (0,))))
    for name in action.weapons:
        slots += (slot_of(arms, name, slots),)
    if not slots and arms.weapons:
        slots = (0,)
    if hands and len(slots) < 2:
        slots += (1,) if slots == (0,) else (0,)
    return paired(arms, slots) if hands or len(slots) > 1 else slots


def paired(arms: Arms, slots: tuple[int, ...]) -> tuple[int, ...]:
    if not can_pair(tuple([arms.weapons[slot] for slot in slots if slot < len(arms.weapons)])):
        raise Illegal(f"{arms.owner} needs two one-handed weapons for that.")
    return slots


def usual_mode(rules: ShadowRules, carried: Carried) -> Mode | None:
    """What the gun is set to, or less if it has too few rounds."""
    if not carried.magazine:
        return None
    modes = [mode for mode in rules.plain_modes if carried.fitted.has(mode)]
    able = [mode for mode in modes if mode.rounds <= carried.magazine.loaded]
    return next((mode for mode in able if mode.setting == carried.setting), able[-1] if able else modes[0])


def _mode_for(rules: ShadowRules, carried: Carried, name: str) -> Mode | None:
    """The mode that is named, if the gun has it (sr6.md, "Firing modes")."""
    if not carried.magazine or name in (SWING, USUAL):
        return usual_mode(rules, carried)
    mode = rules.modes[name]
    if not carried.fitted.has(mode):
        if mode.high_velocity:
            raise Inapplicable(f"The {carried.name} has no such high-velocity mode.")
        raise Inapplicable(f"The {carried.name} fires only {'/'.join(carried.fitted.weapon.settings)}.")
    return mode


def _attacking_with(
    rules: ShadowRules, arms: Arms, action: Action
) -> tuple[tuple[int, ...], list[tuple[int, Carried]]]:
    """The slots that must be in hand, and the weapons that attack, each with its hand."""
    hands = action.word(HANDS)
    slots = _slots(arms, action, hands)
    held = [(place, arms.weapons[slot]) for place, slot in enumerate(slots)]
    if hands == OFF_HAND:
        held = held[1:]
    guns = [carried for _, carried in held if carried.magazine]
    if action.name not in (SWING, USUAL) and not guns:
        raise Inapplicable(f"{arms.owner} has no gun in hand.")
    if held and (action.name != SWING or len(guns) < len(held)):
        return slots, held
    if arms.two_weapons and not arms.weapons[1].magazine and not action.weapons:
        return (0, 1), [(1, arms.weapons[1])]
    if hands or (held and action.weapons):
        raise Illegal(f"{arms.owner} needs a melee weapon for that.")
    return (), [(0, rules.unarmed)]


def _drawing(arms: Arms, slots: tuple[int, ...]) -> tuple[tuple[int, ...], int]:
    """What to take in hand, if anything, and the Minors for it. Changing hands is free."""
    if slots == (1,) and arms.two_weapons:
        return (1, 0), 0
    last_held = 1 if arms.two_weapons else 0
    draws = len([slot for slot in slots if slot > last_held])
    return slots if draws or slots != (0, 1)[: len(slots)] else (), draws
