"""The first stage of an attack: paying for it, and gaining Edge."""

from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from affray.engine.actions import come_out_of_hiding
from affray.engine.fight import Stage, Stages
from affray.engine.table import Table
from affray.engine.words import everyone
from affray.names import counted, listed
from affray.rules.sr6 import edge
from affray.rules.sr6.characters.runner import Runner, ShadowFight
from affray.rules.sr6.edge import ANTICIPATION, ASK, BOOST, NONE
from affray.rules.sr6.exchange import AttackThrows
from affray.rules.sr6.gear.carried import Carried
from affray.rules.sr6.gear.tables import UNARMED, Mode
from affray.rules.sr6.rounds import MAJOR, Cost, pay
from affray.rules.sr6.strikes import Declaration
from affray.values import Value

_FIRED = {
    "ss": "a single shot",
    "sa": "semi-auto",
    "burst": "a narrow burst",
    "wide": "a wide burst",
    "fa": "full auto",
    "hv-burst": "a high-velocity narrow burst",
    "hv-wide": "a high-velocity wide burst",
    "hv-fa": "high-velocity full auto",
}

_OPENING = attrgetter("opening")


class GunUse(Value, frozen=True):
    """One hand's gun, and what the attack takes from it."""

    slot: int  # among the weapons once they are drawn
    mode: Mode
    rounds: int
    switches: bool  # whether its mode has to be changed by hand


class Attack(Stage, frozen=True):
    """The attack is paid for, and Edge is gained before any throw (sr6.md, "Multiple attacks")."""

    weapons: tuple[str, ...]
    declaration: Declaration
    cost: Cost
    reasons: str  # for its Minors
    drawn: tuple[int, ...]  # the weapons to put in hand first, if they are not
    uses: tuple[GunUse, ...]
    helpers: tuple[str, ...]
    aims: bool
    earns: bool  # whether the attacker's AR earns Edge
    spend: str  # ASK, NONE, or a kind of Edge spend
    defense: str = ASK
    how: str = ""  # for the log, if they neither fire nor strike
    unpaid: str = ""  # a spend that was declared in the hope of a point of Edge

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        actor, strikes = fight.people[self.who], self.declaration.strikes
        come_out_of_hiding(actor, table)
        if table.logs:
            self._announce(fight, table)
        if self.drawn:
            take_in_hand(actor, self.drawn)
        actor.aiming, actor.aimed = False, actor.aimed or self.aims
        pay(actor, self.cost, table)
        self._fire(actor, table)
        if self.helpers:
            self._join_in(fight, table)
        if self.declaration.leads:
            self._hand_out_edge(fight, actor, table)
        if any(map(_OPENING, strikes)):
            edge.gain_for_opening(fight, actor, table)
        if self.unpaid:
            table.say("{@} earns no Edge, and goes ahead without the {}.", self.who, self.unpaid, kind="action")
        spend = self.spend
        if spend in (ANTICIPATION, BOOST):
            what = "use Anticipation" if spend == ANTICIPATION else "add Edge to the pool"
            edge.pay_edge(fight, actor, edge.COSTS[spend], what, table)
            spend = NONE
        if self.defense == ASK:
            return (AttackThrows(self.who, strikes, spend),)
        # With nothing left to choose the attacks can go one by one, which keeps the odds small.
        spends = zip(strikes, self.declaration.spends(spend or NONE), strict=True)
        return tuple([AttackThrows(self.who, (strike,), its, self.defense) for strike, its in spends])

    def _fire(self, c: Runner, table: Table) -> None:
        if self.uses:
            c.weapons, rounds = _fired(c.weapons, self.uses)
            table.fired(c.id, rounds)

    def _join_in(self, fight: ShadowFight, table: Table) -> None:
        """A group attack ends the turns of those who join it (sr6.md, "Rulings on attacks")."""
        for who in self.helpers:
            come_out_of_hiding(fight[who], table)
            pay(fight[who], MAJOR, table)
            self._fire(fight[who], table)
        fight.waiting = tuple([who for who in fight.waiting if who not in self.helpers])

    def _announce(self, fight: ShadowFight, table: Table) -> None:
        targets = everyone(dict.fromkeys(strike.target for strike in self.declaration.strikes))
        mode = self.uses[0].mode.name if self.uses else ""
        how = f"fires {_FIRED.get(mode, mode)} at" if mode else "attacks"
        first, *other = self.weapons
        weapons = f"the {first} in each hand" if other == [first] else f"the {listed(self.weapons)}"
        helped = (", joined by {}", everyone(self.helpers)) if self.helpers else ()
        table.say(
            "{@} {} {} with {}{}.",
            self.who,
            self.how or how,
            targets,
            "bare hands" if first == UNARMED else weapons,
            helped,
            kind="action",
        )
        self.declaration.tell(self.who, table)
        reasons = f" ({self.reasons})" if self.reasons else ""
        table.say("It takes {}.", cost_words(f"{self.cost}{reasons}", self.uses), kind="modifiers", secret=self.who)

    def _hand_out_edge(self, fight: ShadowFight, actor: Runner, table: Table) -> None:
        """An action earns each combatant or group one point at most (sr6.md, "Rulings on Edge")."""
        earned = set() if self.earns else {actor.id}
        for strike, attackers in self.declaration.leads:
            if attackers and actor.id not in earned:
                earned.add(actor.id)
                edge.gain(fight, actor, ("AR {} against DR {}", strike.ar, strike.dr), table)
            elif (
                not attackers and (c := fight.people[strike.target]).standing and (c.grunt_group or c.id) not in earned
            ):
                earned.add(c.grunt_group or c.id)
                edge.gain(fight, c, ("DR {} against AR {}", strike.dr, strike.ar), table)


@lru_cache(maxsize=1 << 10)
def cost_words(cost: Cost | str, uses: tuple[GunUse, ...]) -> str:
    rounds = sum([use.rounds for use in uses])
    return f"{cost}, {counted(rounds, 'shot')}" if rounds else str(cost)


@lru_cache(maxsize=1 << 12)
def _fired(weapons: tuple[Carried, ...], uses: tuple[GunUse, ...]) -> tuple[tuple[Carried, ...], int]:
    """The weapons afterwards, and the rounds that it took."""
    for use in uses:
        slot = use.slot
        if slot < len(weapons) and weapons[slot].magazine:
            weapons = (*weapons[:slot], weapons[slot].after(use.mode, use.rounds), *weapons[slot + 1 :])
    return weapons, sum([use.rounds for use in uses])


def take_in_hand(c: Runner, slots: tuple[int, ...]) -> None:
    """The main hand takes the first, and the off hand the second or nothing."""
    held = [c.weapons[slot] for slot in slots if slot < len(c.weapons)]
    c.weapons = (*held, *(w for slot, w in enumerate(c.weapons) if slot not in slots))
    c.two_weapons = len(held) > 1


def assuming(stages: Stages, defense: str) -> Stages:
    """A plan's stages with every defender taking one of DEFENSES, and no Edge spent but what was declared."""
    return tuple([replace(stage, defense=defense) if hasattr(stage, "defense") else stage for stage in stages])
