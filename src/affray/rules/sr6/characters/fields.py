"""What a scenario or the referee may set on a combatant."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from affray.engine import fields as read
from affray.engine.effects.rule import ActiveEffect
from affray.engine.fields import Field
from affray.errors import Illegal
from affray.names import lookup
from affray.rules.sr6.characters import sheet as sheets
from affray.rules.sr6.characters.augmentations import augmentations_of
from affray.rules.sr6.characters.runner import Runner, ShadowRules, can_pair
from affray.rules.sr6.creatures.fields import creature_fields
from affray.rules.sr6.gear.carried import Carried, adjusted, read_armor, read_carried, read_load
from affray.rules.sr6.magic.spells import TRADITIONS, read_spells, read_tradition


def runner_fields(rules: ShadowRules) -> list[Field]:
    gear = rules.gear
    qualities = partial(sheets.read_qualities, augmentations=augmentations_of(gear))

    def on_sheet(name: str, help: str, reader: Callable[[Any], object]) -> Field:
        def put(c: Runner, raw: object) -> None:
            c.sheet = replace(c.sheet, **{name.replace("-", "_"): reader(raw)})

        return Field(name, help, put)

    def attributes(c: Runner, raw: object) -> None:
        c.sheet = replace(c.sheet, attributes=sheets.read_attributes(raw, c.sheet.attributes))

    def weapons(c: Runner, raw: object) -> None:
        listed = [read_carried(item, gear) for item in read.items(raw)]
        kept = read.still_carried(c.weapons, listed, lambda carried: carried.name)
        c.weapons = tuple([new if _restocks(new, old) else old for new, old in zip(listed, kept, strict=True)])
        c.two_weapons = can_pair(c.weapons) and c.weapons[0].name == c.weapons[1].name

    def armor(c: Runner, raw: object) -> None:
        c.armor = tuple(read_armor(item, gear) for item in read.items(raw))

    def boxes(kind: str) -> Field:
        def put(c: Runner, raw: object) -> None:
            c.body = replace(c.body, **{kind: read.number(raw, 0, 99)})

        return Field(kind, f"boxes of {kind.title()} damage taken", put)

    def all_boxes(c: Runner, raw: object) -> None:
        if c.body.stun_size:
            raise Illegal("they have two monitors. Set physical or stun.")
        total = read.number(raw, 0, c.body.physical_size)
        c.body = replace(c.body, physical=max(0, total - c.body.stun), stun=min(total, c.body.stun))

    def gun(key: str, help: str) -> Field:
        def put(c: Runner, raw: object) -> None:
            if not c.weapons:
                raise Illegal("they have no gun.")
            c.weapons = (adjusted(c.weapons[0], key, raw), *c.weapons[1:])

        return Field(key, help, put)

    def ammo(c: Runner, raw: object) -> None:
        if not c.weapons:
            raise Illegal("they have no gun.")
        held, *others = c.weapons
        c.weapons = (replace(held, fitted=held.fitted.loaded_with(read_load(raw, held.fitted.weapon, gear))), *others)

    def zapped(c: Runner, raw: object) -> None:
        status, rounds = rules.effect_named("zapped"), read.number(raw, 0, 9)
        others = tuple(active for active in c.effects if active.effect.key != status.key)
        c.effects = (*others, ActiveEffect(status, rounds=rounds)) if rounds else others

    def majors(c: Runner, raw: object) -> None:
        c.majors = read.number(raw, 0, 9)

    def minors(c: Runner, raw: object) -> None:
        c.minors_spent = c.stats.minors - read.number(raw, 0, 9)

    return [
        *creature_fields(),
        Field("caps", "lifts any of edge, edge-gain, augmentation, initiative-dice and minors: edge 10", _put_caps),
        Field("attributes", "body, agility, reaction, strength, willpower, intuition and edge", attributes),
        on_sheet("skills", "such as Firearms 5 (Pistols +2), Athletics 2", sheets.read_skills),
        on_sheet("qualities", ", ".join((*sheets.QUALITIES, "or any augmentation")), qualities),
        on_sheet("augmentations", "and adept powers, such as Wired Reflexes 2, Killing Hands", qualities),
        on_sheet("augmented", "whether the attributes count their augmentations already", read.flag),
        on_sheet("spells", "such as Manabolt, Heal", partial(read_spells, known=rules.spells)),
        on_sheet("tradition", " or ".join(TRADITIONS), read_tradition),
        Field("initiative-dice", "in all", _put_initiative_dice),
        on_sheet("professional-rating", "a grunt's", lambda raw: read.number(raw, 0, 10)),
        on_sheet("defense-rating", "as printed, in place of Body + armor", lambda raw: read.number(raw, 0, 99)),
        on_sheet("monitor", "boxes of the Physical or only monitor, as printed", lambda raw: read.number(raw, 1, 99)),
        on_sheet("one-monitor", "whether one monitor takes both kinds of damage, as a spirit's does", read.flag),
        on_sheet("essence", "6 if left out; less is harder to heal", sheets.read_essence),
        on_sheet("first-aid-kit", "whether they carry one", read.flag),
        on_sheet("medkit", "the rating of theirs", lambda raw: read.number(raw, 0, 12)),
        Field("weapons", "the first is in hand", weapons, tuple(weapon.name for weapon in gear.weapons)),
        Field("in-hand", "one of their weapons", _put_in_hand, in_scenario=False),
        Field("two-weapons", "whether the second weapon is in the off hand", _put_two_weapons),
        Field("armor", "the best piece counts, and a helmet", armor, tuple(piece.name for piece in gear.armors)),
        gun("loaded", "shots in the gun in hand"),
        gun("spare", "shots to reload it with"),
        gun("mode", "what it is set to: SS, SA, BF or FA"),
        Field("loaded-with", "the kind of ammunition in the gun in hand", ammo, in_scenario=False),
        boxes("physical"),
        boxes("stun"),
        Field("boxes", "boxes taken by someone with one monitor", all_boxes, in_scenario=False),
        Field("edge-points", "Edge in hand", _put_edge, relative=True),
        Field("edge", "Edge in hand; +1 awards a point", _put_edge, in_scenario=False, relative=True),
        Field("zapped", "rounds left", zapped, in_scenario=False),
        Field("majors", "Major actions left this round", majors, in_scenario=False),
        Field("minors", "Minor actions left this round", minors, in_scenario=False),
    ]


def _restocks(new: Carried, old: Carried) -> bool:
    """Whether a weapon that they had is listed again with other ammunition, or another count."""
    if new.fitted.weapon.thrown and new.magazine and old.magazine:
        return new.magazine.size != old.magazine.size
    return bool(new.fitted.loads) and set(new.fitted.loads) != set(old.fitted.loads)


def _put_caps(c: Runner, raw: object) -> None:
    c.sheet = replace(c.sheet, caps=sheets.read_caps(raw, c.sheet.caps))


def _put_initiative_dice(c: Runner, raw: object) -> None:
    c.sheet = replace(c.sheet, initiative_dice=read.number(raw, 1, c.sheet.caps.initiative_dice))


def _put_in_hand(c: Runner, raw: object) -> None:
    slots = [(name, slot) for slot, w in enumerate(c.weapons) for name in (w.name, *w.fitted.weapon.short)]
    if slot := lookup(read.text(raw), dict(reversed(slots)), "weapon"):
        c.weapons, c.two_weapons = (c.weapons[slot], *c.weapons[:slot], *c.weapons[slot + 1 :]), False


def _put_two_weapons(c: Runner, raw: object) -> None:
    c.two_weapons = read.flag(raw)
    if c.two_weapons and not can_pair(c.weapons):
        raise Illegal("list two one-handed weapons first.")


def _put_edge(c: Runner, raw: object) -> None:
    known, most = c.edge.points >= 0, c.sheet.caps.edge
    points = read.changed_number(raw, c.edge.points, most) if known else read.number(raw, 0, most)
    c.edge = replace(c.edge, points=points, version=c.edge.version + 1)
