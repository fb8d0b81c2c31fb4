"""What the sheet and the cards are both made of, as HTML. Each function escapes the text that it is given."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files

from affray.desk.paper.attack_tables import WeaponTable, bands, weapon_tables
from affray.engine.combatant import Gauge
from affray.engine.modifiers import itemize
from affray.engine.ruleset import AnyFight

_MOST_BOXES = 40
_FEW_BANDS = 4
_ASSUMED = "Throws assume no wounds or effects, the weapon in hand, and one still target in the open."
_SCRIPT = 'document.querySelector("button").onclick = () => print();'
_DIGEST = b64encode(sha256(_SCRIPT.encode()).digest()).decode()
_POLICY = f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{_DIGEST}'"

Links = Sequence[tuple[str, str]]  # an address and its words, for the bar that is not printed


def page(title: str, body: str, links: Links) -> str:
    """It needs no network. It names no paper size, so it takes the printer's."""
    style = files(__package__).joinpath("paper.css").read_text("utf-8")
    others = "".join(f'<a href="{escape(address)}">{escape(words)}</a>' for address, words in links)
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=780">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}"><link rel="icon" href="data:,">'
        f"<title>{escape(title)}</title><style>{style}</style></head><body>"
        f"<nav><button>Print</button>{others}</nav><main>{body}</main><script>{_SCRIPT}</script></body></html>\n"
    )


def facts(pairs: Iterable[tuple[str, str]]) -> str:
    found = "".join(f"<span><b>{escape(name)}</b> {escape(text)}</span> " for name, text in pairs if text)
    return f'<p class="facts">{found}</p>' if found else ""


def boxes(gauge: Gauge) -> str:
    """A box for each point, with those that are gone crossed out. Too many for boxes get a line to write on."""
    left = max(0, min(gauge.now, gauge.full))
    if gauge.full > _MOST_BOXES:
        drawn = f'<span class="blank">{left if left < gauge.full else ""}</span>'
    else:
        each = ["<i></i>"] * left + ['<i class="gone"></i>'] * (gauge.full - left)
        each = each[::-1] if gauge.fills else each
        drawn = " ".join(f'<span class="five">{"".join(each[n : n + 5])}</span>' for n in range(0, gauge.full, 5))
    name = gauge.short if gauge.fills else gauge.name
    label = str(gauge) if gauge.written and not gauge.fills else f"{name} {gauge.full}"
    return f'<span class="gauge"><b>{escape(label)}</b> {drawn}</span>'


def gauges(found: Iterable[Gauge]) -> str:
    return f'<p class="gauges">{" ".join(boxes(gauge) for gauge in found if gauge.full)}</p>'


def attacks(lone: AnyFight) -> str:
    """The attacks of someone who is `alone`, without the ranges that none of them reaches."""
    tables, ranges = weapon_tables(lone), bands(lone.rules)
    used = [n for n in range(len(ranges)) if any(row.throws[n] for table in tables for row in table.rows)]
    if not used:
        return ""
    heads = "".join(f"<th>{escape(ranges[n][0].capitalize())} <small>{escape(ranges[n][1])}</small></th>" for n in used)
    caveats = dict.fromkeys(row.caveat for table in tables for row in table.rows if row.caveat)
    stars = {caveat: "*" * number for number, caveat in enumerate(caveats, 1)}
    foot = " ".join(f"{star} {escape(caveat.capitalize())}." for caveat, star in stars.items())
    body = "".join(_weapon(table, used, stars) for table in tables)
    corner = '<td class="roomy"></td>' if len(used) <= _FEW_BANDS else "<td></td>"
    return f'<table class="attacks"><thead><tr>{corner}{heads}</tr></thead>{body}</table><p class="aside">{foot}</p>'


def _weapon(table: WeaponTable, used: list[int], stars: dict[str, str]) -> str:
    about = [*table.listing, *[f"{table.rows[0].name} includes {itemize(table.included)}"] * bool(table.included)]
    head = f"<b>{escape(table.name)}</b> {' '.join(f'<small>{escape(told)}</small>' for told in about)}"
    rows = "".join(
        f"<tr><th>{escape(row.name)}{stars.get(row.caveat, '')} "
        + f"<small>{escape(', '.join(filter(None, (row.cost, *row.listing))))}</small></th>"
        + "".join(f"<td>{escape(row.throws[n]) or '&ndash;'}</td>" for n in used)
        + "</tr>"
        for row in table.rows
    )
    return f'<tbody><tr><th class="weapon" colspan="{1 + len(used)}">{head}</th></tr>{rows}</tbody>'


def assumptions(fight: AnyFight) -> str:
    """What the throws take for granted, with the options that are not the game's own."""
    rules = fight.rules
    usual = type(rules)().options
    changed = "".join(f", {name} {value}" for name, value in rules.options.items() if value != usual[name])
    return escape(f"{rules.title}{changed}. {_ASSUMED}")
