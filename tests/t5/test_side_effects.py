"""The effects that Ar alone does not meet (traveller-gear.md, "T5's effects")."""

import pytest
from duels import Bout
from hazards import Scene, fate

from affray.errors import Illegal


def on_a_hit(effects, armor="none", **options):
    hit, fates = fate(Bout("t5", 4, {"weapons": [f"Thing R=2 {effects}"]}, {"armor": armor}, options=options), "f Bo")
    return {
        condition: 36 * chance / hit for condition, chance in fates.items() if condition != "unhurt" and chance > 1e-9
    }


@pytest.mark.parametrize(
    ("effects", "armor", "in_36"),
    [
        ("Bang-1 Sound-1", "none", {"stunned": 21}),
        ("Bang-2", "Vacc Suit", {"stunned": 15}),
        ("Tranq-2", "none", {"out": 21, "stunned": 15}),
        ("Pain-2", "Jack", {"out": 1, "stunned": 25}),
        ("Tranq-2", "Suit Ar=2 Se=5", {"out": 1, "stunned": 25}),
        ("Stench-1 Suff-1", "Cloth", {"out": 21, "stunned": 15}),
        ("Psi-2", "Combat Armor", {"out": 3, "stunned": 27}),
        ("Gas-2", "Cloth", {"out": 21, "hurt": 15}),
        ("Poison-2", "Vacc Suit-12 Ar=20", {"out": 1, "hurt": 25}),
        ("Rad-1", "Vacc Suit", {"hurt": 30}),
        ("Elec-1 Cold-1", "Combat Armor", {}),
        ("Bullet-1 Corrode-1", "Mesh", {"hurt": 3}),
    ],
)
def test_each_row(effects, armor, in_36):
    assert on_a_hit(effects, armor) == pytest.approx(in_36)
    assert on_a_hit(effects, armor, **{"side-effects": "off"}) == {}


def test_flash_blinds_and_bang_deafens():
    scene = Scene("t5", {"weapons": ["Flare R=2 Flash-2 Bang-1 Grav-1"], "upp": "7F7777"}, {"weapons": ["Pistol"]})
    scene.does("Ana", "fire Bo", "1 1", "4", "3 3")
    assert {active.effect.name: active.rounds for active in scene["Bo"].effects} == {"deafened": 4, "blinded": 2}
    assert "Grav-1 on Bo is for the referee" in scene.log
    for line in ("fire Ana", "aimed Ana"):
        with pytest.raises(Illegal, match="blinded"):
            scene.turn_of("Bo").type(line)
