"""The referee's rulings as typed lines."""

import re
from collections.abc import Callable, Mapping

from msgspec import Struct

from affray.dice.notation import Roll
from affray.engine import fields as read
from affray.engine.characters.roster import OFF_TURN, ORDERS, stem
from affray.engine.checks import leading_amount
from affray.engine.conditions import DEAD
from affray.engine.modifiers import Modifier
from affray.engine.play.mentions import exact_person, leading_people, only_people, person
from affray.engine.ruleset import AnyFight
from affray.errors import Ambiguous, Illegal, Malformed
from affray.names import fold, lookup, one_of, plain_minus, unknown
from affray.referee import naming, rulings
from affray.referee.effect_rulings import AddModifier, RemoveEffect
from affray.referee.rulings import Ruling
from affray.session.commands import effects
from affray.session.commands.map_rulings import map_ruling
from affray.session.commands.throws import call_throw, numeric

_MINUTES = {"minutes": 1, "mins": 1, "hours": 60, "days": 24 * 60, "weeks": 7 * 24 * 60}
_SPAN = r"(\d{1,4}(?:\.\d{1,2})?)\s?([a-z]+\b)"
_MODIFIER = re.compile(
    r"([+-]\d{1,2}|0)\s+(?:(against|init|initiative)\s+)?(.+?)"
    r"(?:\s+(?:for\s+)?(\d{1,4})(?:\s*(?:r|rounds?))?|\s+(until removed))?",
    re.IGNORECASE,
)


class Command(Struct, frozen=True):
    usage: str
    help: str
    read: Callable[[AnyFight, str], Ruling]


def _among(words: Mapping[str, object] | tuple[str, ...]) -> Callable[[str], bool]:
    return lambda word: fold(word) in map(fold, words)


def _set(fight: AnyFight, text: str) -> Ruling:
    fields = {field.name: field.name for field in rulings.editable(fight)}
    fields |= {
        short: name
        for short, name in (("stats", "current"), ("ammo", "loaded"), ("armour", "armor"), ("weapon", "weapons"))
        if name in fields
    }
    known = f"The fields are {', '.join(dict.fromkeys(fields.values()))}."
    text = re.sub(r"(?i)([a-z-]{2,})\s*=\s*", r"\1 ", text, count=1)
    people, rest = leading_people(fight, text, _among(fields), then=known)
    name, _, value = rest.partition(" ")
    if not value:
        raise Malformed(f"Give a field and its value. {known}")
    return rulings.Set(people, lookup(name, fields, "field"), value)


def _add(fight: AnyFight, text: str) -> Ruling:
    # A key has two letters or more, which leaves `R=2` inside a weapon's name alone.
    name, *pairs = re.split(r"(?i)\s+([a-z-]{2,})\s*=\s*", text)
    entry = [(key, value.strip("\"'")) for key, value in zip(pairs[::2], pairs[1::2], strict=True)]
    if several := re.fullmatch(r"(\d+)\s+(.+)", name):
        known = {fold(stem(c.name)) for c in fight.people.values()}
        name = several[2].removesuffix("s") if fold(several[2])[:-1] in known else several[2]
        entry.append(("count", several[1]))
    return rulings.Add(name, tuple(entry))


def _rename(fight: AnyFight, text: str) -> Ruling:
    tokens = text.split()
    if not (found := person(tokens, fight.roster())):
        raise unknown(tokens[0] if tokens else "", (c.name for c in fight.roster()), "name")
    name = " ".join(tokens[found[1] :])
    if not name:
        raise Malformed("Give their new name too, as in: rename Thug 2 to Sergeant Oru")
    return naming.Rename(found[0].id, name.removeprefix("to "))


def _amount(
    fight: AnyFight, text: str, known: Mapping[str, str] | tuple[str, ...], example: str
) -> tuple[tuple[str, ...], Roll | None, tuple[str, ...], str]:
    head, _, note = text.partition(":")
    people, rest = leading_people(fight, head, lambda word: numeric(word) or fold(word) == "full")
    if not rest:
        raise Malformed(f"Say how much, such as {fight.rules.example_amounts[example]}.")
    amount, rest = (None, rest[4:]) if fold(rest[:4]) == "full" else leading_amount(rest)
    for word in rest.split():
        if not _among(known)(word):
            raise Malformed(f"{unknown(word, known, 'word')} A note goes after a colon.")
    for who in people:
        if not fight[who].present and len(people) == 1:
            raise Illegal(f"{fight[who].name} is not in the fight.")
    return (
        tuple(who for who in people if fight[who].present),
        amount,
        tuple(one_of(word, known, "word") for word in rest.split()),
        note.strip(),
    )


def _damage(fight: AnyFight, text: str) -> Ruling:
    people, amount, words, note = _amount(fight, text, fight.rules.known_damage_words, "damage")
    if amount is None:
        raise Malformed(f"Say how much, such as {fight.rules.example_amounts['damage']}.")
    return rulings.Damage(people, amount, words, note)


def _heal(fight: AnyFight, text: str) -> Ruling:
    people, amount, words, note = _amount(fight, text, fight.rules.healing_words, "heal")
    living = tuple(who for who in people if fight[who].body.condition != DEAD)
    return rulings.Heal(living or people, amount, words, note)


def _rest(fight: AnyFight, text: str) -> Ruling:
    people, rest = leading_people(fight, text, numeric)
    match = re.fullmatch(
        rf"(?i)((?:{_SPAN}[\s,]*(?:and\s+)?)+?)(?:\b(?:with\s+)?(medic)(?:al)?[\s-]*(\d)?)?", plain_minus(rest)
    )
    if not match:
        raise Malformed("Say how long, as in: rest all 30 minutes medical-1")
    spans = re.findall(_SPAN, match[1].lower())
    minutes = sum(float(count) * lookup(unit, _MINUTES, "unit", prefix=True) for count, unit in spans)
    *_, medic, level = match.groups()
    return rulings.Rest(people, int(minutes), int(level or 1) if medic else 0, rest)


def _label(fight: AnyFight, text: str) -> str:
    """The name of a modifier."""
    words = text.split()
    if stray := next((word for word in words if re.match(r"(?i)[+-]\d|\d+d\d*\b|.*;", plain_minus(word))), None):
        raise Ambiguous(f'What is "{stray}"? A line gives one modifier: its value, and then a name for it.')
    if (named := exact_person(words, fight.roster())) and named[1] == len(words):
        raise Ambiguous(f"{named[0].name} stands where the modifier's name should, such as smoke or flanking.")
    return read.text(text, 60)


def _modifier(fight: AnyFight, text: str) -> Ruling:
    first, _, after = text.partition(" ")
    scene, area = fold(first) in ("scene", "area"), None
    if fold(first) == "area":
        area, after = effects.area_then(fight, text, "mod area 12,4 3m -2 against smoke 8")
    people, rest = ((), after) if scene or numeric(first) else leading_people(fight, text, numeric)
    match = _MODIFIER.fullmatch(plain_minus(rest))
    if not match or not (scene or people):
        raise Malformed("Write who, the value with its sign, a name and the rounds: mod scene -2 smoke 3")
    value, applies, name, rounds, for_good = match.groups()
    if re.search(r"(?i)\d\s*(s|sec|min|h|turn|day)\w*$", name):
        raise Malformed("Give how long it lasts in rounds.")
    if not applies and fold(name.split()[0]) in ("defense", "defence", "dodge", "soak"):
        raise Ambiguous("For attacks on them, write against: a plus helps the attacker, as in +2 against prone.")
    applies = "attacks" if not applies else "against" if applies.lower() == "against" else "initiative"
    modifier = Modifier(_label(fight, name), int(value))
    return AddModifier(people, modifier, applies, 0 if for_good else read.number(rounds or 1, 1, 9999), area)


def _extra_dm(fight: AnyFight, text: str) -> Ruling:
    value, _, name = text.partition(" ")
    return rulings.ExtraDM(Modifier(_label(fight, name) or "extra DM", read.number(value, -99, 99)))


def _orders(fight: AnyFight, text: str) -> Ruling:
    kinds = {kind: kind for kind in ORDERS} | {"actions": "action", "defence": "defense", "reaction": "reactions"}
    people, rest = leading_people(fight, text, _among((*kinds, "ask", "always", "never", "auto")))
    *named, order = rest.split() or [""]
    if fold(order) in map(fold, kinds) or not order:
        raise Malformed("End with ask, always or never, as in: orders Thug 1 defense ask")
    usual = {"auto": ("action",), "ask": ("action", *OFF_TURN)}
    chosen = [lookup(kind, kinds, "standing order") for kind in named] or usual.get(fold(order), OFF_TURN)
    return rulings.GiveOrders(people, tuple((kind, order.lower()) for kind in chosen))


def _dice(fight: AnyFight, text: str) -> Ruling:
    people, rest = leading_people(fight, text, _among(ORDERS["dice"]))
    return rulings.GiveOrders(people, (("dice", lookup(rest, ORDERS["dice"], "kind of dice")),))


def _trigger(fight: AnyFight, text: str) -> Ruling:
    people = only_people(fight, text)
    if len(people) != 2:
        raise Malformed("Name the watcher, then who sets them off.")
    return rulings.Trigger(*people)


def _option(fight: AnyFight, text: str) -> Ruling:
    name, _, value = text.replace("=", " ").partition(" ")
    if not value.strip():
        raise Malformed(
            f"Give an option and its value. Now: {', '.join(' '.join(pair) for pair in fight.rules.options.items())}."
        )
    return rulings.SetOption(name, value.strip())


COMMANDS = {
    "roll": Command("[WHO...] DICE|SKILL [vs WHO... DICE|SKILL] [NOTE]", "a free or opposed throw", call_throw),
    "damage": Command("WHO... DICE [WORDS] [: NOTE]", "a grenade or a fall, through the wound rules", _damage),
    "heal": Command("WHO... DICE|full [: NOTE]", "first aid", _heal),
    "rest": Command("WHO... TIME [medical-N]", "recovery over minutes or days", _rest),
    "mod": Command(
        "WHO...|scene|area PLACE RADIUS +N [against|initiative] NAME [ROUNDS]", "a lasting modifier", _modifier
    ),
    "unmod": Command("NAME", "end one early", lambda fight, text: RemoveEffect(text)),
    "effect": Command("WHO...|scene|area PLACE RADIUS NAME [LENGTH]", "put an effect or a tag on", effects.put_effect),
    "uneffect": Command("[WHO...|scene] NAME", "take one off", effects.remove_effect),
    "counter": Command("WHO... NAME [+|-]N", "set or change a counter", effects.set_counter),
    "dm": Command("+N [NAME]", "an extra DM on the attack whose dice are asked for", _extra_dm),
    "set": Command("WHO... FIELD VALUE", "edit stats, condition, ammunition, initiative, place...", _set),
    "add": Command("[N] NAME [FIELD=VALUE]...", "someone new, more of a kind, or someone who left", _add),
    "rename": Command("WHO [to] NAME", "give someone another name", _rename),
    "title": Command("TEXT", "rename the fight", lambda fight, text: naming.Retitle(text)),
    "remove": Command("WHO...", "take out of the fight", lambda fight, text: rulings.Remove(only_people(fight, text))),
    "hide": Command(
        "WHO...", "unknown to the players", lambda fight, text: rulings.Hide(only_people(fight, text), True)
    ),
    "reveal": Command("WHO...", "known again", lambda fight, text: rulings.Hide(only_people(fight, text), False)),
    "alone": Command(
        "WHO...", "act apart from the squad this round", lambda fight, text: rulings.Alone(only_people(fight, text))
    ),
    "map": Command("open|close|reveal|hide|draw|erase|sight|cover|align ...", "change or overrule the map", map_ruling),
    "trigger": Command("WATCHER WHO", "set off a watch by hand", _trigger),
    "dice": Command("WHO...|referee typed|main|program", "whose dice are typed in: all, the main ones or none", _dice),
    "orders": Command("WHO... [action|defense|healing|reactions] ask|always|never", "standing orders", _orders),
    "option": Command("NAME VALUE", "change an option from now on", _option),
    "surprise": Command("SIDE|none", "give or end free rounds", lambda fight, text: rulings.SetSurprise(text)),
    "note": Command(
        "TEXT", "write in the log, for your own eyes", lambda fight, text: rulings.Note(read.text(text, 2000))
    ),
    "tell": Command(
        "TEXT", "write in the log for everyone", lambda fight, text: rulings.Note(read.text(text, 2000), True)
    ),
    "finish": Command("[WINNER]", "end the fight now", lambda fight, text: rulings.Finish(text)),
    "reopen": Command("", "go on with a fight that has ended", lambda fight, text: rulings.Reopen()),
}
