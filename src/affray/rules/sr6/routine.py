"""What the tactics do before they weigh any attack, and what they never do (sr6-beyond-guns.md, "Tactics")."""

from affray.engine.actions import Action, is_legal
from affray.engine.effects.facts import rules_for
from affray.engine.effects.rule import ROUND
from affray.engine.moves import END_TURN
from affray.engine.tactics import CAPTURE
from affray.rules.sr6.blasts.clouds import is_gas
from affray.rules.sr6.characters.monitors import FIRST_AID
from affray.rules.sr6.characters.runner import Runner, ShadowFight
from affray.rules.sr6.creatures.engulfing import engulfer_of
from affray.rules.sr6.creatures.verbs import BREAK_FREE
from affray.rules.sr6.gear.tables import BLAST, CLOSE_COMBAT, band_at
from affray.rules.sr6.hands_on.grappling import BIND, ESCAPE, GRAB, HURT
from affray.rules.sr6.hands_on.healing import BIOTECH
from affray.rules.sr6.magic.weighing import healing_spell
from affray.rules.sr6.rounds import MAJOR, price
from affray.rules.sr6.statuses.holds import held_by, holder_of
from affray.rules.sr6.statuses.moments import RECOVER
from affray.rules.sr6.statuses.spotting import SPOT, unspotted

_STAND, _SHAKE_OFF = Action("stand"), Action(RECOVER)
_MEDIUM = 2  # the band


def pressing(fight: ShadowFight, c: Runner) -> Action | None:
    holder = holder_of(c) if c.effects else ""
    # An attack from cover takes a Minor too.
    if c.prone and c.minors > bool(c.cover) and not holder and _better_standing(fight, c):
        return _STAND
    if not price(c, MAJOR):
        return END_TURN
    if holder:
        return Action(ESCAPE, (holder,))
    if c.effects and engulfer_of(c) and not c.sheet.spells:
        return Action(BREAK_FREE)
    if c.sheet.spells and (heal := healing_spell(fight, c)):
        return heal
    if c.effects and _consumed(fight, c):
        return _SHAKE_OFF
    if c.id in fight.turns_awaited and (held := held_by(fight, c)):
        return Action(HURT if held.role == "pc" and c.tactic != CAPTURE.name else BIND, (held.id,))
    if c.tactic == CAPTURE.name and (step := _capturing(fight, c)):
        return step
    if (unseen := unspotted(fight, c)) and all(enemy in unseen for enemy in fight.enemies(c)):
        return Action(SPOT)
    return _first_aid(fight, c) if c.sheet.first_aid_kit or c.sheet.medkit else None


def _capturing(fight: ShadowFight, c: Runner) -> Action | None:
    free = [e for e in fight.enemies(c) if not (holder_of(e) or e.sheet.spirit or e.stats.machine)]
    steps = [Action(verb, (enemy.id,)) for enemy in free[:1] for verb in (GRAB, "move", "sprint")]
    return next((step for step in steps if is_legal(fight, c, step)), None)


def _better_standing(fight: ShadowFight, c: Runner) -> bool:
    """Prone helps only someone with a gun, against enemies past near range."""
    enemies = fight.enemies(c)
    far = enemies and band_at(fight.ground.distance(c, enemies[0])) >= _MEDIUM
    return not (far and c.weapons and c.weapons[0].fitted.weapon.ar[_MEDIUM] is not None)


def _consumed(fight: ShadowFight, c: Runner) -> bool:
    """Whether something that they could shake off deals more each round than they can expect to soak."""
    ended = {rule.name for rule in rules_for(fight, c, RECOVER)}
    return any(3 * (r.amount("points") - 1) > c.stats.body for r in rules_for(fight, c, ROUND) if r.name in ended)


def _first_aid(fight: ShadowFight, c: Runner) -> Action | None:
    fallen = [other for other in fight.people.values() if other.down and fight.camp(other.side) == fight.camp(c.side)]
    actions = [
        Action(FIRST_AID, (other.id,)) for other in fallen if c.sheet.rank(BIOTECH) and other.body.untreated(FIRST_AID)
    ]
    return next((action for action in actions if is_legal(fight, c, action)), None)


def unplayed_gear(fight: ShadowFight, c: Runner) -> list[str]:
    """Smoke, and any ammunition that is not loaded."""
    names = [load.name for carried in c.weapons for load in carried.fitted.loads[1:]]
    for grenade in [carried.fitted.grenade for carried in c.weapons if carried.fitted.weapon.kind == BLAST]:
        if (blast := grenade.blast) and blast.only_cloud and not is_gas(fight.rules.effect_named(blast.cloud)):
            names.append(grenade.name)
    return list(dict.fromkeys(names))


def unplayed_moves(c: Runner) -> list[str]:
    """Anyone can try them, so they count only for someone who fights with bare hands."""
    if c.weapons or c.sheet.spells or c.sheet.spirit or not c.sheet.rank(CLOSE_COMBAT):
        return []
    return ["Trip"] if c.tactic == CAPTURE.name else ["grabs", "Trip"]
