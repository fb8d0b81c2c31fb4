"""A runner being pieced together, whatever the source."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

from msgspec import Struct

from affray.engine.fields import LONGEST_LIST
from affray.engine.importing import Reader
from affray.errors import Mistake
from affray.names import fold
from affray.rules.sr6.characters.sheet import AMBIDEXTROUS, SKILLS
from affray.rules.sr6.gear.carried import FITTINGS, LASER, SMARTGUN, split_count
from affray.rules.sr6.gear.tables import (
    ARCHERY,
    BANDS,
    BLAST,
    CLOSE_COMBAT,
    FIREARMS,
    GUN,
    LAUNCHERS,
    ONLY_FOR_WEAPONS,
    SPECIALIZATIONS,
    THROWING,
    UNARMED,
    WHIPS,
    Gear,
    Weapon,
    read_dv,
)

USUAL_ROUNDS = 10
POWER_ROUNDS = 999  # a power is played as a gun that does not run out
_SIGHTS = {SMARTGUN: 2, LASER: 1}  # AR; only the first that is fitted counts
_UNPLAYED = re.compile(r"(?i)grenades?\b(?! launcher)|granate\b|missile|rocket|, exotic")
_OTHER_KINDS = {"(?i)throw": THROWING, "(?i)bow|archery": ARCHERY, "(?i)launcher": LAUNCHERS, "(?i)whip": WHIPS}
_PISTOLS = ("holdout", "holdoutpistol", "lightpistol", "heavypistol")


class Printed(Struct):
    """A weapon as a source gives it."""

    name: str
    kind: str
    dv: str
    ar: str
    modes: Sequence[str]
    rounds: int | None
    accessories: Sequence[str]
    strength: int = 0  # how much of a melee AR is Strength
    ranged: bool = False  # even if it has no firing modes
    power: bool = False  # a spirit's or critter's own attack


def _singular(name: str) -> str:
    return fold(name).removesuffix("s")


def specialization(written: str, skill: str) -> str:
    """Its name here, or nothing. The three kinds of pistol are one."""
    wanted = "pistol" if _singular(written) in _PISTOLS else _singular(written)
    return next((names[0] for names in SPECIALIZATIONS[skill] if wanted in map(_singular, names)), "")


class Draft:
    def __init__(self, reader: Reader, place: str, name: str) -> None:
        self.reader, self.place = reader, place
        self.gear = cast(Gear, reader.rules.gear)
        self.weapon_names = {fold(called): w.name for w in self.gear.weapons for called in (w.name, *w.short)}
        self.armor_names = {fold(called): a.name for a in self.gear.armors for called in (a.name, *a.short)}
        self.entry = reader.add(place, {"name": name})
        self.fields = self.entry.fields
        self.skills: list[str] = []
        self.weapons: list[Any] = []
        self.armor: list[Any] = []
        self.ammo: list[str] = []
        self.spells: list[str] = []
        self.augmentations: list[str] = []
        self.pistols: dict[str, str] = {}  # the kinds that they specialize in

    def skip(self, text: str, reason: str) -> None:
        self.reader.skip(self.place, text, reason)

    def check_initiative(self, printed: int | None) -> None:
        scores = [self.fields["attributes"].get(name) for name in ("reaction", "intuition")]
        if printed and all(isinstance(score, int) for score in scores) and printed != sum(scores):
            said = f"Initiative is printed as {printed}, but Reaction + Intuition is {sum(scores)}, which is used."
            self.entry.ask("attributes", said)

    def add_skill(self, written: str, rank: int, specializations: Sequence[tuple[str, int]]) -> None:
        name = next((skill for skill in SKILLS if fold(skill) == fold(written)), "")
        if not name or self.reader.refusal("skills", [*self.skills, f"{name} {rank}"]):
            self.skip(f"{written} {rank}", "not a skill of these rules, or given twice")
            return
        narrow: dict[str, int] = {}
        for called, bonus in specializations[:10]:
            known = specialization(called, name) if name in ONLY_FOR_WEAPONS else called
            if not known or self.reader.refusal("skills", f"{name} {rank} ({known} {bonus:+})"):
                self.skip(f"{called} {bonus:+}", f"not a specialization of {name} that is known here")
                continue
            narrow[known] = max(bonus, narrow.get(known, 0))
            if _singular(called) in _PISTOLS:
                self.pistols[_singular(called)] = called
        listing = ", ".join(f"{known} {bonus:+}" for known, bonus in narrow.items())
        self.skills.append(f"{name} {rank}" + (f" ({listing})" if listing else ""))

    def add_quality(self, name: str, alias: str = "") -> None:
        # The others that these rules know are in the printed figures already.
        if fold(AMBIDEXTROUS) in (fold(name), fold(alias)):
            self.fields["qualities"] = AMBIDEXTROUS
        else:
            self.skip(name, "a quality with no effect here")

    def add_armor(self, name: str, rating: int | None) -> bool:
        proper = self.armor_names.get(fold(name), "")
        if proper and rating in (None, self.gear.armor(proper).rating):
            return self._keep("armor", self.armor, proper, name)
        if rating is None:
            return False
        more = {"adds": True} if not proper and re.search("(?i)helm|shield|schild", name) else {}
        return self._keep("armor", self.armor, {"name": proper or _nameable(name), "rating": rating, **more}, name)

    def add_known_weapon(self, name: str) -> bool:
        proper, count = self._proper(name)
        if not proper or proper == UNARMED:
            return bool(proper)
        for index, item in enumerate(self.weapons):
            if proper == (item if isinstance(item, str) else item["name"]):
                if count:
                    self.weapons[index] = _as_table(item) | {"count": count}
                return True
        return self._keep("weapons", self.weapons, {"name": proper, "count": count} if count else proper, name)

    def _proper(self, written: str) -> tuple[str, int]:
        """A weapon's name in the table, if it is there, and any count of a thrown one."""
        if proper := self.weapon_names.get(fold(written)):
            return proper, 0
        name, count = split_count(written)
        kind, _, detail = name.partition(" ")  # as in `Grenade, Stun`
        for each in (name, f"{detail} {kind}"):
            proper = self.weapon_names.get(fold(each)) or self.weapon_names.get(_singular(each), "")
            if proper and self.gear.weapon(proper).thrown:
                return proper, count
        return "", 0

    def add_equipment(self, written: str, rating: int | None = None) -> bool:
        """A medkit, a first-aid kit, a gas mask or a kind of ammunition."""
        if match := re.fullmatch(r"(?i)med-?kit\W*(?:rating|stufe|R)?\W*(\d?)\W*", written):
            self.fields["medkit"] = int(match[1] or rating or 1)
            if not (match[1] or rating):
                self.entry.ask("medkit", "No rating is given for the medkit. Is it 1?")
        elif fold(written) in ("firstaidkit", "erstehilfeset"):
            self.fields["first-aid-kit"] = True
        elif fold(written) in ("gasmask", "gasmaske"):
            self.fields["effects"] = [*self.fields.get("effects", []), "gas mask"]
        elif ammo := self._ammo_named(written):
            self.ammo.append(ammo)
        else:
            return False
        return True

    def _ammo_named(self, written: str) -> str:
        name = re.sub(r"(?i)\(.*\)|\b(x?\d+x?|ammo|ammunition|munition|rounds|of)\b", "", written)
        return next((a.name for a in self.gear.ammo if fold(name) in map(fold, (a.name, *a.short))), "")

    def _hand_out_ammo(self) -> None:
        """Ammunition that is listed apart can go in any gun. It is not loaded, since the source does not say so."""
        for index, item in enumerate(self.weapons if self.ammo else ()):
            table = _as_table(item)
            model = self.weapon_names.get(fold(table["name"]))
            if (
                self.gear.weapon(model).kind == GUN
                if model
                else "modes" in table and table.get("specialization") not in _OTHER_KINDS.values()
            ):
                kinds = dict.fromkeys((*table.get("ammo", [self.gear.ammo[0].name]), *self.ammo))
                self.weapons[index] = table | {"ammo": list(kinds)} if len(kinds) > 1 else item

    def add_weapon(self, printed: Printed) -> None:
        """By name where the table has the same figures, and otherwise with those that differ."""
        proper, _ = self._proper(printed.name)
        if not proper and (
            rating := re.fullmatch(r"(?i)bow|bogen", printed.name) and re.match(r"\d+/(\d+)", printed.ar)
        ):
            proper = self.weapon_names.get(f"bow{rating[1]}", "")
        if proper and self.gear.weapon(proper).kind == BLAST and self.gear.weapon(proper).thrown:
            self.add_known_weapon(printed.name)
            return
        if proper == UNARMED:
            if fold(printed.dv) != fold(str(self.gear.weapon(UNARMED).dv)):
                self.skip(f"{printed.name}, DV {printed.dv}", "an unarmed blow has its usual figures")
            return
        special = next((name for pattern, name in _OTHER_KINDS.items() if re.search(pattern, printed.kind)), "")
        if not proper and _UNPLAYED.search(f"{printed.name}, {printed.kind}"):
            self.skip(printed.name, "no such weapon here; add it as own gear")
            return
        model = self.gear.weapon(proper) if proper else None
        modes = tuple(printed.modes or (model.settings if model else ()))
        of_a_gun = printed.ranged or specialization(printed.kind, FIREARMS)
        if not modes and not model and special and special != WHIPS:
            modes, printed.rounds = ("SS",), printed.rounds or (1 if special == THROWING else None)
        if not modes and not model and (of_a_gun or printed.power):
            modes = ("SS",)
            if printed.power:
                printed.rounds = POWER_ROUNDS
                self._aim_with_magic(printed.name)
            else:
                self.entry.ask("weapons", f"No firing mode could be read for the {printed.name}. Is it SS?")
        loaded = [ammo for ammo in map(self._ammo_named, printed.accessories) if ammo and modes][:1]
        printed.accessories = [name for name in printed.accessories if not (loaded and self._ammo_named(name))]
        fittings = self._fittings(printed, gun=bool(modes))
        figures = {"dv": _dv(printed.dv), "ar": self._bare_ar(printed, model, fittings, gun=bool(modes))}
        table: dict[str, Any] = {key: value for key, value in figures.items() if value}
        if loaded:
            table = self._unloaded(table, model, loaded[0])
        if model and model.kind == BLAST:
            table.pop("dv", None)  # it is the grenade's
        if modes:
            table |= {"modes": "/".join(modes), "rounds": printed.rounds or (model and model.rounds) or USUAL_ROUNDS}
            if not printed.rounds and not model:
                self.entry.ask("weapons", f"No magazine size is given for the {printed.name}. Is it {USUAL_ROUNDS}?")
        if model:
            usual = {
                "dv": str(model.dv),
                "ar": _spell(model.ar),
                "modes": "/".join(model.settings),
                "rounds": model.rounds,
            }
            table = {key: value for key, value in table.items() if value != usual[key]}
        elif known := special or specialization(printed.kind, FIREARMS if modes else CLOSE_COMBAT):
            table["specialization"] = known
        elif printed.kind and any(re.match(rf"{FIREARMS if modes else CLOSE_COMBAT} .*\(", s) for s in self.skills):
            said = f'"{printed.kind}" is no kind known here, so no specialization counts for the {printed.name}.'
            self.entry.ask("weapons", said)
        table |= {"with": fittings} if fittings else {}
        table |= {"ammo": loaded} if loaded else {}
        name = proper or _nameable(printed.name)
        self._keep("weapons", self.weapons, {"name": name, **table} if table else name, printed.name)
        if self.pistols and _singular(printed.kind) in set(_PISTOLS) - set(self.pistols):
            called = next(iter(self.pistols.values()))
            self.entry.ask("skills", f"{called} is read as Pistols, so it counts for the {name} too. Should it?")

    def _unloaded(self, figures: dict[str, Any], model: Weapon | None, name: str) -> dict[str, Any]:
        """Printed figures count the ammunition, unless they are just the table's. The rules will add it again."""
        ammo = next(ammo for ammo in self.gear.ammo if ammo.name == name)
        if model and figures == {key: {"dv": str(model.dv), "ar": _spell(model.ar)}[key] for key in figures}:
            return figures
        bare = dict(figures)
        with suppress(Mistake, KeyError):
            dv = read_dv(figures["dv"])
            bare["dv"] = str((model.dv if model and ammo.becomes else dv).of(dv.boxes - ammo.dv))
        if "ar" in figures:
            bare["ar"] = re.sub(r"\d+", lambda rating: str(int(rating[0]) - ammo.ar), figures["ar"])
        return bare

    def _aim_with_magic(self, name: str) -> None:
        magic = self.fields["attributes"].get("magic")
        if isinstance(magic, int) and not any(skill.startswith(FIREARMS) for skill in self.skills):
            self.add_skill(FIREARMS, magic, ())
            said = f"{name} is played as a single shot, with Firearms {magic} standing for their Magic."
            self.entry.ask("skills", said)

    def _fittings(self, printed: Printed, *, gun: bool) -> list[str]:
        found = []
        for accessory in printed.accessories:
            said = re.sub("(?:in|ex)tern(?:al|es)?|integral|system", "", fold(accessory))
            if gun and (known := next((name for short, name in FITTINGS.items() if fold(short) == said), "")):
                found.append(known)
            else:
                self.skip(accessory, f"no effect on the {printed.name} here")
        return list(dict.fromkeys(found))

    def _bare_ar(self, printed: Printed, model: Weapon | None, fittings: list[str], *, gun: bool) -> str:
        """Without what the rules will add again: a sight's bonus, or Strength."""
        cells = [cell.strip() for cell in printed.ar.split("/")]
        if not printed.ar or not all(re.fullmatch(r"\d{1,2}\*?|-*", cell) for cell in cells):
            return printed.ar
        ar = [int(cell.rstrip("*")) if fold(cell) else None for cell in cells] + [None] * (len(BANDS) - len(cells))
        if not gun:
            if set(ar[1:]) != {None}:
                self.skip(f"{printed.name} beyond close range", "it is a melee weapon here")
            return _spell([ar[0] and ar[0] - printed.strength, *[None] * (len(BANDS) - 1)])
        sight = next((name for name in _SIGHTS if name in fittings), "")
        if sight and model and tuple(ar) == model.ar:
            said = (
                f"The {model.name}'s AR is printed without its {sight}, so +{_SIGHTS[sight]} is added. Is that right?"
            )
            self.entry.ask("weapons", said)
            return _spell(ar)
        return _spell([rating and rating - _SIGHTS.get(sight, 0) for rating in ar])

    def _keep(self, field: str, kept: list[Any], item: object, written: str) -> bool:
        refusal = "too many" if len(kept) >= LONGEST_LIST else self.reader.refusal(field, [item])
        if refusal:
            self.skip(written, refusal.rstrip("."))
        else:
            kept.append(item)
        return True

    def finish(self) -> None:
        self._hand_out_ammo()
        lists = {"skills": ", ".join(self.skills), "weapons": self.weapons, "armor": self.armor}
        self.fields |= {key: value for key, value in lists.items() if value}
        if len(self.armor) == 1 and isinstance(self.armor[0], str):
            self.fields["armor"] = self.armor[0]


def _as_table(item: Any) -> dict[str, Any]:
    return {"name": item} if isinstance(item, str) else item


def _dv(written: str) -> str:
    try:
        return str(read_dv(written))
    except Mistake:  # said when the weapon is checked
        return written


def _spell(ar: Sequence[int | None]) -> str:
    return "/".join("-" if rating is None else str(rating) for rating in ar)


def _nameable(name: str) -> str:
    return " ".join(re.sub(r"(?i)[,;:@=+]|\b(and|with|over)\b", " ", name).split())[:60]


def read_modes(text: str) -> list[str]:
    return [mode for mode in ("SS", "SA", "BF", "FA") if re.search(rf"(?i)\b{mode}\b", text)]
