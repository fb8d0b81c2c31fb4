"""Small scenarios for the odds tests."""

import affray


def duel(rules, attacker, *targets, range="short", options=None):
    """Ana against Bo, Cy and Di."""
    people = [{"name": "Ana", "side": "Red"} | attacker]
    people += [
        {"name": name, "side": "Blue"} | target for name, target in zip(("Bo", "Cy", "Di"), targets, strict=False)
    ]
    return affray.load({"rules": rules, "range": range, "options": options or {}, "combatant": people})


def armed(weapon, skill=1, upp="777777"):
    return {"upp": upp, "weapons": [weapon], "skills": f"{weapon}-{skill}"}
