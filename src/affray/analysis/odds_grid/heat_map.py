"""An odds grid as colored HTML tables, for a report and for the browser."""

from html import escape

from affray.analysis import reports
from affray.analysis.odds_grid import tables
from affray.analysis.odds_grid.cells import Cell, OddsGrid
from affray.analysis.odds_grid.tables import MEASURES, Measure, Panel

_PALE, _DEEP = (255, 246, 224), (150, 20, 35)  # it darkens steadily, so it reads in gray and without color vision
_WHITE_TEXT_FROM = 0.7


def heat_map(grid: OddsGrid, measure: Measure) -> str:
    """Every name in it is escaped."""
    sizes = [measure.size(cell.odds) for cell in grid.cells if cell.odds]
    full, reasons = 1.0 if measure.chance else max(sizes, default=0) or 1.0, tables.reasons(grid)

    def drawn(cell: Cell) -> str:
        if cell.odds:
            heat = min(1.0, measure.size(cell.odds) / full)
            color = ",".join(str(round(a + (b - a) * heat)) for a, b in zip(_PALE, _DEEP, strict=True))
            look = f'style="background:rgb({color});color:{"#fff" if heat >= _WHITE_TEXT_FROM else "#000"}"'
            text = measure.words(cell.odds)
        else:
            look, text = 'class="blank"', f"illegal ({reasons[str(cell.refusal)]})" if cell.refusal else "\u2026"
        return f'<td {look} tabindex="0" title="{escape(tables.working(cell))}">{escape(text)}</td>'

    def table(panel: Panel) -> str:
        caption = f"<caption>{escape(panel.title)}</caption>" if panel.title else ""
        over = f'<tr><td></td><th class="name" colspan="{len(panel.columns)}">{escape(panel.across)}</th></tr>'
        heads = "".join(f'<th scope="col">{escape(column or measure.name)}</th>' for column in panel.columns)
        rows = "".join(
            f'<tr><th scope="row">{escape(row)}</th>{"".join(map(drawn, cells))}</tr>' for row, cells in panel.rows
        )
        head = f'{over if panel.across else ""}<tr><th class="name">{escape(panel.down)}</th>{heads}</tr>'
        return f'<div class="heat-map"><table>{caption}<thead>{head}</thead><tbody>{rows}</tbody></table></div>'

    return "".join(map(table, tables.panels(grid)))


def as_html(grid: OddsGrid) -> str:
    cards = [reports.card(each.name, heat_map(grid, each), reports.note(each.note), wide=True) for each in MEASURES]
    cards.insert(1, reports.card("Notes", *map(reports.note, tables.notes(grid)), wide=True))
    footer = "Worked out by Affray from the rules. Point at a cell for its throw and modifiers."
    return reports.page(tables.title(grid), tables.setting(grid), "".join(cards), footer)
