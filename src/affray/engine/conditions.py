"""The six conditions that every game reports."""

UNHURT, HURT, STUNNED, OUT, SERIOUS, DEAD = CONDITIONS = ("unhurt", "hurt", "stunned", "out", "serious", "dead")
DOWN = frozenset((OUT, SERIOUS, DEAD))
HELPLESS = DOWN | {STUNNED}

_SEVERITY = {condition: rank for rank, condition in enumerate(CONDITIONS)}


def worst(a: str, b: str) -> str:
    return a if _SEVERITY[a] >= _SEVERITY[b] else b
