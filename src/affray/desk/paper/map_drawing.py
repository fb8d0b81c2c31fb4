"""The referee's map as SVG, for black ink. A unit is a square."""

from base64 import b64encode
from collections.abc import Mapping
from html import escape

from affray.engine.combatant import Combatant
from affray.engine.ruleset import AnyFight
from affray.ground.layout import BLOCK, CRATE, DOOR, FILLS, LOW, WALL, WINDOW
from affray.session.views.map_view import Drawn, MapView, map_view

_OPEN = "open"
_KEY = {WALL: "wall", DOOR: "door", _OPEN: "open door", WINDOW: "window", LOW: "low cover", CRATE: "obstacle"}
_MOST_NUMBERS = 32  # along an edge


def drawing(fight: AnyFight, marks: Mapping[str, str], picture: bytes | None) -> str:
    """With each one's mark on their square. Nothing if there is no map."""
    view = map_view(fight)
    if not view:
        return ""
    width, height = view.width, view.height
    step = -(-max(width, height) // _MOST_NUMBERS)
    size = max(0.45 * step, max(width, height) / 70)
    numbers = [_text(x + 0.5, -size, x, size) for x in range(0, width, step)]
    numbers += [_text(-size, y + 0.5, y, size) for y in range(0, height, step)]
    rules = [f"M{x},0v{height}" for x in range(width + 1)] + [f"M0,{y}h{width}" for y in range(height + 1)]
    paths: dict[str, list[str]] = {kind: [] for kind in ("grid", BLOCK, CRATE, LOW, WALL, WINDOW, _OPEN, DOOR)}
    paths["grid"] = rules
    for piece in view.pieces:
        paths[_OPEN if piece.number in view.opened else piece.kind].append(_shape(piece))
    people = sorted((c for c in fight.roster() if c.place and not c.left), key=lambda c: c.standing)
    edge = 2 * size
    key = "".join(
        f'<span><svg viewBox="-.2 0 1.9 1">{_path(kind, _sample(kind))}</svg> {words}</span> '
        for kind, words in _KEY.items()
        if paths[kind]
    )
    return (
        f'<figure><svg class="map" role="img" aria-label="The map" '
        f'viewBox="{-edge:g} {-edge:g} {width + edge + 0.2:g} {height + edge + 0.2:g}">'
        + _picture(fight, view, picture)
        + "".join(_path(kind, "".join(shapes)) for kind, shapes in paths.items() if shapes)
        + "".join((*numbers, *(_token(c, marks[c.id]) for c in people)))
        + f"</svg><figcaption>{key}A square is {view.scale:g} m. "
        "PCs are black. A dashed ring is hidden, or still to arrive.</figcaption></figure>"
    )


def _shape(piece: Drawn) -> str:
    x1, y1, x2, y2 = piece.line
    if piece.kind not in FILLS:
        return f"M{x1:g},{y1:g}L{x2:g},{y2:g}"
    return (
        f"M{x1:g},{y1:g}h1v1h-1z"
        if piece.kind == BLOCK
        else f"M{x1 + 0.15:g},{y1 + 0.15:g}h.7v.7h-.7zl.7,.7m0,-.7l-.7,.7"
    )


def _sample(kind: str) -> str:
    return _shape(Drawn(0, kind, (0.25, 0, 1.25, 1) if kind in FILLS else (0, 0.5, 1.5, 0.5)))


def _path(kind: str, shape: str) -> str:
    """A door and a window are a black line with a white one inside it."""
    inside = f'<path class="inside {kind}" d="{shape}"/>' if kind in (DOOR, WINDOW) else ""
    return f'<path class="{kind}" d="{shape}"/>{inside}'


def _text(x: float, y: float, text: object, size: float) -> str:
    # Scaled down from a real size, since a browser may refuse a font of half a pixel.
    return f'<text transform="translate({x:g} {y:g}) scale({size / 16:g})" dy=".36em">{escape(str(text))}</text>'


def _token(c: Combatant, mark: str) -> str:
    x, y = c.place[0] + 0.5, c.place[1] + 0.5
    looks = " ".join(name for name, so in (("pc", c.role == "pc"), ("unseen", c.hidden or c.arrives)) if so)
    struck = f'<path d="M{x - 0.33:g},{y + 0.33:g}l.66,-.66"/>' if c.down else ""
    label = _text(x, y, mark, min(0.46, 1.05 / len(mark)))
    return f'<g class="token {looks}"><circle cx="{x:g}" cy="{y:g}" r=".45"/>{label}{struck}</g>'


def _picture(fight: AnyFight, view: MapView, data: bytes | None) -> str:
    picture = getattr(fight.ground, "picture", None)
    if not picture or not data or not view.alignment:
        return ""
    side, left, top = view.alignment.pixels, view.alignment.left, view.alignment.top
    place = (
        f'x="{-left / side:g}" y="{-top / side:g}" width="{picture.width / side:g}" height="{picture.height / side:g}"'
    )
    source = f"data:{picture.media_type};base64,{b64encode(data).decode()}"
    # The inner drawing clips the picture to the grid.
    image = f'<image href="{source}" {place} preserveAspectRatio="none"/>'
    return f'<svg width="{view.width}" height="{view.height}">{image}</svg>'
