"""Declaring an attack: which hands at which targets, and what it costs."""

from collections.abc import Sequence

from msgspec.structs import replace

from affray.engine.actions import Action, Plan, Preview, give_away, referees_dms, tell_attacks
from affray.engine.fight import Stage, Stages
from affray.engine.modifiers import modifiers
from affray.engine.table import Table
from affray.engine.words import everyone
from affray.errors import Illegal
from affray.names import counted, listed
from affray.rules.sr6 import edge
from affray.rules.sr6.carried import Carried
from affray.rules.sr6.defense import guard
from affray.rules.sr6.economy import MAJOR, Cost, afford, can_go_on, pay
from affray.rules.sr6.edge import ANTICIPATION, BOOST, NONE
from affray.rules.sr6.exchange import ASK, Strikes, Volley
from affray.rules.sr6.gear import FREE, ONE, UNARMED, WIDE, Mode, band_at
from affray.rules.sr6.runner import Runner, ShadowFight, can_pair
from affray.rules.sr6.strikes import Hand, Manner, Mark, Shot, lay_out
from affray.values import Value

SWING, USUAL = "swing", "attack"
BOTH, ALTERNATE, OFF_HAND = HANDS = ("both", "alternate", "off-hand")
AIMED, CALLED, GROUP, THEN, NO_EDGE = "aimed", "called", "together", "then", "no-edge"
EDGE_WORDS = (ANTICIPATION, BOOST, *edge.AFTER_THE_THROW, NO_EDGE)
MOST_TARGETS = 15
BEST_COVER = 4


class Use(Value, frozen=True):
    """One hand's weapon, and what the attack takes from it."""

    slot: int  # among the weapons once they are drawn
    mode: Mode
    rounds: int


class Attack(Stage, frozen=True):
    """Pay for it, and hand out Edge. All that is fixed at declaration is here."""

    name: str
    weapons: str
    strikes: Strikes
    previews: tuple[Preview, ...]
    cost: Cost
    drawn: tuple[int, ...]  # the weapons to put in hand first, if they are not
    uses: tuple[Use, ...]
    helpers: tuple[str, ...]
    aims: bool
    earns: bool  # whether the attacker's AR earns Edge
    spend: str  # ASK, NONE, or a kind of Edge spend
    defense: str = ASK

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        actor = fight[self.who]
        give_away(actor, table)
        if table.logs:
            self._announce(table)
        if self.drawn:
            take_in_hand(actor, self.drawn)
        actor.aiming, actor.aimed = False, actor.aimed or self.aims
        pay(actor, self.cost, table)
        for who in self.helpers:
            give_away(fight[who], table)
            pay(fight[who], MAJOR, table)
        if self.helpers:
            fight.waiting = tuple([who for who in fight.waiting if who not in self.helpers])
        for who in (self.who, *self.helpers):
            _fire(fight[who], self.uses)
        self._hand_out_edge(fight, actor, table)
        spend = self.spend
        if spend in (ANTICIPATION, BOOST):
            what = "use Anticipation" if spend == ANTICIPATION else "add Edge to the pool"
            edge.pay_edge(fight, actor, edge.COSTS[spend], what, table)
            spend = NONE
        if self.defense == ASK:
            return (Volley(self.who, self.strikes, spend),)
        # With nothing left to choose the attacks can go one by one, which keeps the odds small.
        first = next((i for i, strike in enumerate(self.strikes) if not strike.edgeless), None)
        return tuple(
            [
                Volley(self.who, (strike,), spend if spend and index == first else NONE, self.defense)
                for index, strike in enumerate(self.strikes)
            ]
        )

    def _announce(self, table: Table) -> None:
        targets = everyone(dict.fromkeys(strike.target for strike in self.strikes))
        how = "attacks" if self.name == SWING else f"fires {self.name} at"
        helped = (", joined by {}", everyone(self.helpers)) if self.helpers else ()
        table.say("{@} {} {} with {}{}.", self.who, how, targets, self.weapons, helped, kind="action")
        tell_attacks(self.who, self.previews, table)
        table.say("It takes {}.", _bill(self.cost, self.uses), kind="modifiers", secret=self.who)

    def _hand_out_edge(self, fight: ShadowFight, actor: Runner, table: Table) -> None:
        earned = set() if self.earns else {actor.id}
        for strike in self.strikes:
            lead = strike.ar - strike.dr
            if lead >= edge.LEAD and not strike.edgeless and actor.id not in earned:
                earned.add(actor.id)
                edge.gain(fight, actor, ("AR {} against DR {}", strike.ar, strike.dr), table)
            elif lead <= -edge.LEAD and (c := fight[strike.target]).standing and (c.pack or c.id) not in earned:
                earned.add(c.pack or c.id)
                edge.gain(fight, c, ("DR {} against AR {}", strike.dr, strike.ar), table)


def _bill(cost: Cost, uses: Sequence[Use]) -> str:
    rounds = sum([use.rounds for use in uses])
    return f"{cost}, {counted(rounds, 'round')}" if rounds else str(cost)


def _fire(c: Runner, uses: Sequence[Use]) -> None:
    for use in uses:
        weapons, slot = c.weapons, use.slot
        if slot < len(weapons) and weapons[slot].magazine:
            c.weapons = (*weapons[:slot], weapons[slot].after(use.mode, use.rounds), *weapons[slot + 1 :])


def take_in_hand(c: Runner, slots: tuple[int, ...]) -> None:
    """The main hand takes the first, and the off hand the second or nothing."""
    held = [c.weapons[slot] for slot in slots if slot < len(c.weapons)]
    c.weapons = (*held, *(w for slot, w in enumerate(c.weapons) if slot not in slots))
    c.two_weapons = len(held) > 1


def slot_of(c: Runner, name: str, taken: Sequence[int] = ()) -> int:
    for slot, carried in enumerate(c.weapons):
        if carried.name == name and slot not in taken:
            return slot
    raise Illegal(f"{c.name} has no {'second ' * bool(taken)}{name}.")


def _slots(actor: Runner, action: Action, hands: str) -> tuple[int, ...]:
    """Which weapons go in the main hand and the off hand. None at all is unarmed."""
    if len(action.weapons) > 2:
        raise Illegal("Name two weapons at most.")
    if UNARMED in action.weapons:
        return ()
    slots: tuple[int, ...] = ()
    if hands == OFF_HAND and len(action.weapons) == 1:
        return _paired(actor, (0, slot_of(actor, action.weapons[0], (0,))))
    for name in action.weapons:
        slots += (slot_of(actor, name, slots),)
    slots = slots or (0,)[: len(actor.weapons)]
    if hands and len(slots) < 2:
        slots += (int(slots == (0,)),)
    return _paired(actor, slots) if hands or len(slots) > 1 else slots


def _paired(actor: Runner, slots: tuple[int, ...]) -> tuple[int, ...]:
    if not can_pair(tuple([actor.weapons[slot] for slot in slots if slot < len(actor.weapons)])):
        raise Illegal(f"{actor.name} needs two one-handed weapons for that.")
    return slots


def usual_mode(fight: ShadowFight, carried: Carried) -> Mode | None:
    """What the gun is set to, or less if it has too few rounds."""
    if not carried.magazine:
        return None
    modes = [mode for mode in fight.rules.plain_modes if carried.fitted.has(mode)]
    able = [mode for mode in modes if mode.rounds <= carried.magazine.loaded]
    return next((mode for mode in able if mode.setting == carried.setting), able[-1] if able else modes[0])


def _mode_for(fight: ShadowFight, carried: Carried, name: str) -> Mode | None:
    if not carried.magazine or name in (SWING, USUAL):
        return usual_mode(fight, carried)
    mode = fight.rules.modes[name]
    if not carried.fitted.has(mode):
        if mode.high_velocity:
            raise Illegal(f"The {carried.name} has no such high-velocity mode.")
        raise Illegal(f"The {carried.name} fires only {'/'.join(carried.fitted.weapon.settings)}.")
    return mode


def _mark(fight: ShadowFight, actor: Runner, c: Runner) -> Mark:
    band = band_at(fight.ground.distance(actor, c))
    return Mark(c.id, c.name, band, c.figures.defense_rating + c.cover, guard(c), fight.modifiers(c.id, "against"))


def _walked(fight: ShadowFight, mode: Mode, targets: Sequence[str]) -> tuple[int, int]:
    """The rounds that each target of a wide burst loses to the gap between them."""
    if fight.rules.options["walking-fire"] == "off":
        return 0, 0
    gap = fight.ground.distance(fight[targets[0]], fight[targets[1]])
    lost, spare = max(0, int(gap) - 1), mode.rounds // 2 - 1
    if lost > 2 * spare:
        raise Illegal(f"The targets are {gap:g} m apart: too far to walk the burst across.")
    return max(0, lost - spare), min(lost, spare)


def _shots(fight: ShadowFight, actor: Runner, action: Action, hands: Sequence[Hand], manner: str) -> tuple[Shot, ...]:
    targets, numbers = action.targets, action.numbers
    modes = [hand.mode for hand in hands if hand.mode]
    spread = modes[0].spread if modes else SWING
    if any((hand.mode.spread if hand.mode else ONE) != spread for hand in hands) and modes:
        raise Illegal("Both weapons must fire that way. Name a mode that takes one target.")
    if spread == FREE:
        count = numbers[0] if len(numbers) == 1 else len(numbers) if len(hands) == 1 else 0
        if len(targets) == 1 and count > 1:
            targets *= count
        elif len(numbers) == 1 and count != len(targets):
            raise Illegal("Name each target as often as they are attacked, or one target and a count.")
        if len(targets) > modes[0].rounds:
            raise Illegal(f"{modes[0].rounds} rounds make {modes[0].rounds} attacks at most.")
    elif len(numbers) == 1:
        raise Illegal("Only full auto takes a count. A split is written 10/5.")
    elif len(set(targets)) < len(targets):
        raise Illegal("Only full auto attacks one target again.")
    elif spread == WIDE and len(targets) != 2:
        raise Illegal("A wide burst takes two targets.")
    elif spread == ONE and len(targets) > len(hands):
        raise Illegal(f"That takes one target{' for each weapon' if actor.two_weapons else ''}.")
    marks = [_mark(fight, actor, fight[who]) for who in targets]
    if len(marks) > 1 and (spread == ONE or (manner == ALTERNATE and spread == SWING)):
        return tuple([Shot(hands[turn % len(hands)], mark, turn) for turn, mark in enumerate(marks)])
    lost = _walked(fight, modes[0], targets) if spread == WIDE else (0,) * len(marks)
    return tuple([Shot(hand, mark, turn, lost[turn]) for turn, mark in enumerate(marks) for hand in hands])


def _multiple_attacks(actor: Runner, hands: Sequence[Hand], shots: Sequence[Shot]) -> int:
    """The Minors that several attacks cost."""
    mode = hands[0].mode
    if mode and mode.spread != ONE:
        return mode.minors + (len(hands) > 1 and not actor.figures.ambidextrous)
    return shots[-1].turn if actor.figures.ambidextrous else len(shots) - 1


def _helpers(fight: ShadowFight, actor: Runner, carried: Carried, shots: Sequence[Shot]) -> tuple[str, ...]:
    mode, mark = shots[0].hand.mode, shots[0].mark
    if not actor.pack or len(shots) > 1 or shots[0].hand.off:
        raise Illegal("Only grunts attack together, with one throw at one target.")
    target = fight[mark.id]

    def can_join(c: Runner) -> bool:
        held = c.weapons[0] if c.weapons and carried.name != UNARMED else fight.rules.unarmed
        if held.name != carried.name or (mode and held.magazine and held.magazine.loaded < mode.rounds):
            return False
        return band_at(fight.ground.distance(c, target)) == mark.band and fight.ground.sees(c, target)

    free = [c for c in fight.people.values() if c.pack == actor.pack and c.standing and c.majors and c is not target]
    found = [c.id for c in free if c is not actor and (c.id in fight.waiting or not fight.round) and can_join(c)]
    if not found:
        raise Illegal("Nobody else in the group has a turn left, the same weapon and the same range.")
    return tuple(found)


def _check_edge(fight: ShadowFight, actor: Runner, word: str, strikes: Strikes, hands: Sequence[Hand]) -> None:
    if all(strike.edgeless for strike in strikes):
        raise Illegal("The off hand cannot spend Edge.")
    if word == ANTICIPATION and (len(strikes) < 2 or any(not h.mode or h.mode.spread == FREE for h in hands)):
        raise Illegal("Anticipation is for a wide burst, or a gun in each hand.")
    purse = edge.purse_of(fight, actor)
    earned = not actor.cover and any(s.ar - s.dr >= edge.LEAD and not s.edgeless for s in strikes)
    points = purse.points + (earned and edge.can_gain(fight, purse))
    if points < edge.COSTS[word]:
        raise Illegal(f"That takes {edge.COSTS[word]} Edge, and {actor.name} would have {points}.")


def plan_attack(fight: ShadowFight, actor: Runner, action: Action) -> Plan:
    words, name = action.words, action.name
    manner, spend = action.word(HANDS), action.word(EDGE_WORDS)
    slots = _slots(actor, action, manner)
    held = [(place, actor.weapons[slot]) for place, slot in enumerate(slots)][manner == OFF_HAND :]
    guns = [carried for _, carried in held if carried.magazine]
    if name not in (SWING, USUAL) and not guns:
        raise Illegal(f"{actor.name} has no gun in hand.")
    if not held or (name == SWING and len(guns) == len(held)):
        if manner or (held and action.weapons):
            raise Illegal(f"{actor.name} needs a melee weapon for that.")
        slots, held = (), [(0, fight.rules.unarmed)]
    hands = [Hand(carried.fitted, _mode_for(fight, carried, name), bool(place)) for place, carried in held]
    shots = _shots(fight, actor, action, hands, manner)
    if spend == ANTICIPATION and action.numbers:
        raise Illegal("Anticipation does not split the pool.")
    if AIMED in words and (actor.aimed or actor.aiming):
        raise Illegal(f"{actor.name} has taken aim already.")
    helpers = _helpers(fight, actor, held[0][1], shots) if GROUP in words else ()
    extra = actor.ailments() + referees_dms(fight, actor, action)
    if actor.aiming or AIMED in words or actor.cover == BEST_COVER:
        extra += modifiers(("aim", int(actor.aiming or AIMED in words)), ("cover", -2 * (actor.cover == BEST_COVER)))
    split = action.numbers if len(action.numbers) > 1 else ()
    steady = fight.rules.options["recoil-gear-on-full-auto"] == "on"
    strikes, previews = lay_out(
        actor.sheet, actor.figures, shots, Manner(extra, split, CALLED in words, spend, len(helpers), steady)
    )
    if spend and spend != NO_EDGE:
        _check_edge(fight, actor, spend, strikes, hands)

    uses, switches = [], False
    for (place, carried), hand in zip(held, hands, strict=True):
        if (mode := hand.mode) and carried.magazine:
            rounds = mode.rounds - (sum([s.rounds_lost for s in shots if s.hand is hand]) if carried.smart else 0)
            if (loaded := carried.magazine.loaded) < rounds:
                short = f"has {counted(loaded, 'round')}, and that takes {rounds}" if loaded else "is empty"
                raise Illegal(f"The {carried.name} {short}.")
            uses.append(Use(place, mode, rounds))
            switches = switches or not (carried.smart or carried.is_set_for(mode))
    draws = sum([slot >= len(actor.in_hand) for slot in slots])
    drawn = slots if draws or slots != (0, 1)[: len(slots)] else ()
    if slots == (1,) and actor.two_weapons:
        drawn, draws = (1, 0), 1
    minors = {
        "several attacks": _multiple_attacks(actor, hands, shots),
        "drawing": draws,
        "changing mode": int(switches),
        "aiming": int(AIMED in words),
        "the called shot": int(CALLED in words),
        "attacking from cover": int(actor.cover > 0),
    }
    cost = Cost(1, sum(minors.values()))
    paid = afford(actor, cost, listed([what for what, count in minors.items() if count]) if cost.minors else "")
    names = [carried.name for _, carried in held]
    attack = Attack(
        actor.id,
        uses[0].mode.name if uses else SWING,
        "bare hands"
        if names == [UNARMED]
        else f"both {names[0]}s"
        if names[1:] == names[:1]
        else f"the {listed(names)}",
        strikes,
        previews,
        cost,
        drawn,
        tuple(uses),
        helpers,
        AIMED in words,
        not actor.cover,
        NONE if spend == NO_EDGE else spend,
    )
    ends_turn = THEN not in words and not can_go_on(actor, paid)
    remark = TO_GO_ON if ends_turn and actor.minors > paid.minors else ""
    return Plan(
        (*fight.rules.reactions(fight, actor, "attack"), attack), ends_turn, previews, _bill(paid, uses), remark
    )


TO_GO_ON = "An attack ends the turn and keeps the Minors left for defense. Add `then` to use them now."


def assuming(stages: Stages, defense: str) -> Stages:
    """A plan's stages with every defender taking one of DEFENSES, and no Edge spent but what was declared."""
    return tuple([replace(stage, defense=defense) if isinstance(stage, Attack) else stage for stage in stages])
