"""Stock NPCs: scenario entries in a `stock.toml` that a game keeps in its package."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


def stock_of(game: type) -> list[dict[str, Any]]:
    entries: list[dict[str, Any]] = tomllib.loads(text_beside(game, "stock.toml")).get("combatant", [])
    return entries


def text_beside(game: type, name: str) -> str:
    """The file of the nearest class, going up from this one, whose package has one."""
    return next(iter(texts_beside(game, name)), "")


def texts_beside(game: type, name: str) -> list[str]:
    """That file of each package, going up from this class's."""
    packages = dict.fromkeys(kind.__module__.rpartition(".")[0] for kind in game.__mro__)
    return [text for package in packages if (text := _text(package, name))]


@cache
def _text(package: str, name: str) -> str:
    file = files(package).joinpath(name) if package else None
    return file.read_text("utf-8") if file and file.is_file() else ""
