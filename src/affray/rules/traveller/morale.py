"""Party morale, and running away."""

from collections.abc import Sequence

from affray.dice.readings import total
from affray.engine.combatant import REMOVED
from affray.engine.fight import AnyFight, Stage, Stages
from affray.engine.modifiers import Modifiers, itemize, modifiers, net
from affray.engine.options import Option
from affray.engine.questions import REFEREE, Throw
from affray.engine.table import Table
from affray.engine.words import Words
from affray.rules.traveller.character import Traveller

PARTY_MORALE = Option(
    "party-morale", ("npc-sides", "on", "off"), "Which sides test morale once a quarter of them are down"
)
_TO_STAND = 7


class PartyMorale(Stage, frozen=True):
    def run(self, fight: AnyFight, table: Table) -> Stages:
        setting = fight.rules.options[PARTY_MORALE.name]
        parties: dict[str, list[Traveller]] = {}
        for c in fight.people.values():
            # The hidden do not count, or a side that stood would give them away.
            if c.left != REMOVED and not c.arrives and not c.hidden and c.side not in fight.neutral:
                parties.setdefault(c.side, []).append(c)
        shaken = {
            side: party
            for side, party in parties.items()
            if 4 * sum([c.down for c in party]) >= len(party)
            and any(c.standing and not c.routed for c in party)
            and (setting == "on" or (setting != "off" and all(c.role != "pc" for c in party)))
        }
        dms = {side: party_dms(party) for side, party in shaken.items()}
        results = table.throw_all([_check(side, dm) for side, dm in dms.items()])
        for (side, party), pips in zip(shaken.items(), results, strict=True):
            if pips + net(dms[side]) < _TO_STAND:
                table.say("The morale of {} fails.", side, kind="action")
                for c in party:
                    c.routed = c.standing
        return ()


def party_dms(party: Sequence[Traveller]) -> Modifiers:
    leaders = [c for c in party if c.sheet.has("Leader")]
    chief = max(leaders, key=lambda c: c.sheet.level("Leader") or 0, default=None)
    present = max((c for c in leaders if c.standing), key=lambda c: c.sheet.level("Leader") or 0, default=None)
    return modifiers(
        ("military", int(2 * sum(c.sheet.military for c in party) > len(party))),
        ("leader", int(present is not None)),
        ("leader's tactics", int(present is not None and present.sheet.has("Tactics"))),
        ("leader down", -2 if chief and chief.down else 0),
        ("over half down", -2 if 2 * sum(c.down for c in party) > len(party) else 0),
    )


def _check(side: str, dms: Modifiers) -> Throw[int]:
    def tell(pips: int) -> Words:
        made = pips + net(dms)
        return (
            "{} = {} ({}), {}",
            f"{net(dms):+}",
            made,
            itemize(dms),
            "they stand" if made >= _TO_STAND else "they break",
        )

    return Throw(
        REFEREE, total(2), f"morale {side}", ("the morale of {}", side), tell, ("2D{} for 7+", f"{net(dms):+}")
    )


CHECK_MORALE = PartyMorale(REFEREE)
