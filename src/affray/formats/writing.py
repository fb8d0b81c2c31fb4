"""Writing scenarios and house rules as TOML."""

from collections.abc import Mapping
from typing import Any

import tomlkit

from affray.names import printable


def as_toml(document: Mapping[str, Any]) -> str:
    """A table becomes `[key]`, and a list of tables `[[key]]`. Whatever is deeper stays on its line."""
    plain, blocks = {}, []
    for key, value in document.items():
        if isinstance(value, Mapping):
            blocks += [f"[{key}]\n{_lines(value)}"] if value else []
        elif isinstance(value, list) and all(isinstance(item, Mapping) for item in value):
            blocks += [f"[[{key}]]\n{_lines(item)}" for item in value]
        else:
            plain[key] = value
    return "\n".join(filter(None, (_lines(plain), *blocks)))


def commented(text: str) -> str:
    return "".join(f"# {printable(line)}\n" for line in text.splitlines())


def _lines(table: Mapping[str, Any]) -> str:
    return tomlkit.dumps({key: _inline(value) for key, value in table.items()})


def _inline(value: Any) -> Any:
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _inline(item) for key, item in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(any(isinstance(item, list | tuple) for item in value))
    return value
