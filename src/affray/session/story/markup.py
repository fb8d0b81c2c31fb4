"""A post as Markdown or BBCode. Nothing that a user typed can become markup in it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from affray.session.story.news import News, Told

Style = Literal["markdown", "bbcode"]

_MOST_WITHDRAWN = 10  # lines that are spelled out


class Block(NamedTuple):
    shape: Literal["title", "heading", "item", "working", "strong", "aside", "struck"]
    text: str


def blocks(news: News) -> Iterator[Block]:
    if news.withdrawn:
        yield Block("heading", "Taken back")
        yield from (Block("struck", each.text) for each in news.withdrawn[:_MOST_WITHDRAWN])
        if (more := len(news.withdrawn) - _MOST_WITHDRAWN) > 0:
            yield Block("aside", f"And {more} more after that.")
        if news.fresh and news.fresh[0].kind != "round":
            yield Block("heading", "Instead")
    yield from map(_block, news.fresh)


def _block(told: Told) -> Block:
    if told.working:
        return Block("working", told.text)
    if told.kind == "round":
        return Block("heading", told.text)
    return Block("strong" if told.kind == "end" else "aside" if told.kind == "ruling" else "item", told.text)


_MARKDOWN = {
    "title": "# {}",
    "heading": "## {}",
    "item": "- {}",
    "working": "  - {}",
    "strong": "- **{}**",
    "aside": "- *{}*",
    "struck": "- ~~{}~~",
}
_BBCODE = {
    "title": "[b]{}[/b]",
    "heading": "\n[b][u]{}[/u][/b]",
    "item": "{}",
    "working": "• {}",
    "strong": "[b]{}[/b]",
    "aside": "[i]{}[/i]",
    "struck": "[s]{}[/s]",
}


def markdown_line(block: Block) -> str:
    escaped = re.sub(r"([\\`*_\[\]<>#|~&$@])", r"\\\1", block.text.strip())
    return _MARKDOWN[block.shape].format(re.sub(r"^(\d*)([-+.)])", r"\1\\\2", escaped))


def markdown(post: Sequence[Block]) -> str:
    paragraphs: list[str] = []
    for heads, group in groupby(post, lambda block: block.shape in ("title", "heading")):
        lines = list(map(markdown_line, group))
        paragraphs += lines if heads else ["\n".join(lines).lstrip()]
    return "\n\n".join(paragraphs) + "\n"


def bbcode(post: Sequence[Block]) -> str:
    # Forums agree on no way to escape a bracket.
    lines = (_BBCODE[block.shape].format(block.text.replace("[", "(").replace("]", ")")) for block in post)
    return "\n".join(lines) + "\n"
