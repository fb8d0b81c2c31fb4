"""What house rules can read and change in Shadowrun."""

from functools import partial

from msgspec.structs import replace

from affray.engine.effects.rule import ARMOR, ATTACK, CHECK, DAMAGE, DEFENSE
from affray.engine.effects.vocabulary import Name, Vocabulary, vocabulary_of
from affray.names import one_of
from affray.rules.sr6.characters.runner import Runner, ShadowRules
from affray.rules.sr6.characters.sheet import ATTRIBUTES, SKILLS


def attribute_now(name: str, c: Runner) -> int:
    """With what qualities add, where a fight counts that."""
    return int(getattr(c.stats if hasattr(c.stats, name) else c.sheet.attributes, name, 0))


def vocabulary(rules: ShadowRules) -> Vocabulary:
    stats = {name: Name(f"their {name.title()}", read=partial(attribute_now, name)) for name in ATTRIBUTES}
    stats |= {
        "wounded_stats": Name("their filled boxes"),
        "physical": Name("their filled Physical boxes"),
        "stun": Name("their filled Stun boxes"),
    }
    words = vocabulary_of(rules, stats, lacks=("doubles", "dice"))
    return (
        replace(
            words,
            names={**words.names, "natural": Name("the attack's hits"), "margin": Name("its net hits")},
            skill=lambda c, name: c.sheet.rank(name),
            skill_name=lambda name: one_of(name, SKILLS, "skill"),
            defender_throws=True,
        )
        .giving(ATTACK, dm="dice added to the pool, before any split")
        .giving(DEFENSE, dm="dice added to their defense")
        .giving(CHECK, dm="dice added to the pool")
        .giving(DAMAGE, points="added to the DV")
        .giving(ARMOR, armor="dice added to the soak", points="added to the DV")
    )
