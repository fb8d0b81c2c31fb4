"""What a fight reads from a sheet, with qualities, augmentations and armor counted."""

from functools import cached_property

from msgspec.structs import replace

from affray.engine.modifiers import Modifiers, modifiers
from affray.rules.sr6.characters.augmentations import best_bonus, summed_bonus
from affray.rules.sr6.characters.sheet import AMBIDEXTROUS, REFLEXES, Sheet
from affray.rules.sr6.gear.tables import ATHLETICS, CLOSE_COMBAT, ELECTRICITY, UNARMED, DamageValue, Weapon
from affray.values import Shared


class Stats(Shared, frozen=True, dict=True):
    body: int = 0
    agility: int = 0
    reaction: int = 0
    strength: int = 0
    willpower: int = 0
    intuition: int = 0
    edge: int = 0  # the attribute, or a grunt's Professional Rating
    athletics: int = 0
    close_combat: int = 0
    defense_rating: int = 0
    initiative_dice: int = 1
    minors: int = 2
    ambidextrous: bool = False

    # From augmentations
    sense: Modifiers = ()  # defense dice
    soak: Modifiers = ()  # dice against Physical damage
    soak_edge: bool = False
    unarmed_dv: int = 0  # Physical, in place of the usual
    unarmed_ar: int = 0
    killing_hands: bool = False

    # A spirit's and a drone's
    force: int = 0
    aura: int = 0  # its Force, if it has one
    machine: bool = False
    evasion: int = 0

    @cached_property
    def initiative(self) -> Modifiers:
        """What is added to the dice."""
        if self.machine:
            return modifiers(("twice Pilot", self.reaction + self.intuition))
        return modifiers(("Reaction", self.reaction), ("Intuition", self.intuition))

    @cached_property
    def defense(self) -> Modifiers:
        if self.machine:
            return modifiers(("Pilot", self.reaction), ("Evasion", self.evasion))
        return modifiers(("Reaction", self.reaction), ("Intuition", self.intuition)) + self.sense

    @cached_property
    def tiebreak(self) -> tuple[int, ...]:
        return (-self.edge, -self.reaction, -self.intuition)

    @cached_property
    def soaking(self) -> "Stats":
        """Only what a soak reads."""
        return Stats(self.body, soak=self.soak, soak_edge=self.soak_edge, force=self.force, machine=self.machine)

    @cached_property
    def soaks_plainly(self) -> bool:
        return not (self.soak_edge or self.force or self.machine)

    @property
    def breathes(self) -> bool:
        return not (self.force or self.machine)

    def hardened(self, dv: DamageValue) -> int:
        """A spirit's Immunity to Normal Weapons: so much DR, and so many free soak hits (sr6-magic.md, "Spirits")."""
        return 0 if dv.magical else self.force

    def ignores(self, dv: DamageValue) -> bool:
        """A DV below a spirit's Force, or a little Stun on a drone (sr6-magic.md, "Drones")."""
        if self.machine:
            return dv.stun and dv.element != ELECTRICITY and dv.boxes <= self.body
        return dv.boxes < self.hardened(dv)

    def blow(self, weapon: Weapon, dv: DamageValue) -> DamageValue:
        """A weapon's DV in their hands."""
        if self.force:
            return replace(dv, boxes=dv.boxes + (0 if weapon.settings else (self.aura + 1) // 2), magical=True)
        if weapon.name != UNARMED:
            return dv
        return replace(DamageValue(self.unarmed_dv) if self.unarmed_dv else dv, magical=self.killing_hands)


def stats_of(sheet: Sheet, grunt: bool, worn: int, reflex_spell: int) -> Stats:
    """`worn` is their armor, and `reflex_spell` the level of Increase Reflexes (sr6-magic.md, "Augmentations")."""
    assert sheet.attributes
    scores, installed, caps, drone = sheet.attributes, sheet.installed, sheet.caps, sheet.drone
    reflexes = sheet.level(REFLEXES)

    def raised(name: str, rival: int = 0, spell: int = 0) -> int:
        own = max(rival, min(best_bonus(installed, name), caps.augmentation))
        return int(getattr(scores, name)) + max(own, min(spell, caps.augmentation)) - (own if sheet.augmented else 0)

    own_dice = sheet.initiative_dice or 1 + max(reflexes, best_bonus(installed, "initiative_dice"))
    dice, body = min(max(own_dice, 1 + reflex_spell), caps.initiative_dice), raised("body")
    return Stats(
        body,
        raised("agility"),
        raised("reaction", reflexes, reflex_spell),
        raised("strength"),
        scores.willpower,
        scores.intuition,
        0 if drone else sheet.professional_rating if grunt else scores.edge,
        sheet.rank(ATHLETICS),
        sheet.rank(CLOSE_COMBAT),
        body + worn + summed_bonus(installed, "dr") if sheet.defense_rating is None else sheet.defense_rating,
        dice,
        min(1 + dice, caps.minors),
        bool(sheet.level(AMBIDEXTROUS)),
        sense=modifiers(*[(each.name, each.defense * level) for each, level in installed]),
        soak=modifiers(("augmentations", summed_bonus(installed, "soak"))),
        soak_edge=any(each.soak_edge for each, _ in installed),
        unarmed_dv=max([each.unarmed_dv for each, _ in installed], default=0),
        unarmed_ar=summed_bonus(installed, "unarmed_ar"),
        killing_hands=any(each.killing_hands for each, _ in installed),
        force=sheet.force,
        aura=sheet.force if sheet.aura else 0,
        machine=bool(drone),
        evasion=drone.dice_from(drone.evasion) if drone else 0,
    )
