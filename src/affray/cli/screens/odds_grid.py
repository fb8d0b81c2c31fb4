"""Drawing an odds grid in the terminal."""

from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from affray.analysis.odds_grid import tables
from affray.analysis.odds_grid.cells import Cell, OddsGrid
from affray.analysis.odds_grid.tables import DAMAGE, DEAD, STOPPED, TO_HIT, Measure, Panel
from affray.cli.screens.screen import Screen

_HEAT = ("", "yellow", "red", "bold red")  # by quarters of the chance to stop


class GridScreen(Screen):
    def __init__(self, grid: OddsGrid) -> None:
        super().__init__()
        self.grid, self.reasons = grid, tables.reasons(grid)

    def show(self) -> None:
        grid = self.grid
        self.say(Text.assemble((tables.title(grid), "bold"), (f"  {tables.setting(grid)}", "dim")))
        for panel in tables.panels(grid):
            if panel.across:
                for measure in (STOPPED, TO_HIT):
                    self._matrix(panel, measure)
            else:
                measures = (TO_HIT, DAMAGE, DEAD, STOPPED)
                rows = [(row, [self._cell(cell, each) for each in measures]) for row, (cell,) in panel.rows]
                self._table(panel.down, [each.name for each in measures], rows)
        self.console.print()
        for note in (*tables.notes(grid), "Stopped is out, serious or dead, or giving up."):
            self.say(note, "dim")

    def _matrix(self, panel: Panel, measure: Measure) -> None:
        title = f"{measure.name}, by {panel.down} and {panel.across}"
        self.console.print()
        self.say(f"{title}{f', with {panel.title}' if panel.title else ''}", "bold")
        rows = [(row, [self._cell(cell, measure) for cell in cells]) for row, cells in panel.rows]
        self._table("", panel.columns, rows)

    def _cell(self, cell: Cell, measure: Measure) -> Text:
        if not cell.odds:
            return Text(f"illegal ({self.reasons[str(cell.refusal)]})", "dim")
        heat = min(3, int(4 * measure.size(cell.odds))) if measure is STOPPED else 0
        return Text(measure.words(cell.odds), _HEAT[heat])

    def _table(self, corner: str, headings: list[str], rows: list[tuple[str, list[Text]]]) -> None:
        """Columns that do not fit go in another table below, so that no figure is cut short."""
        room = self.console.width - max(cell_len(label) for label in (corner, *(row for row, _ in rows)))
        runs: list[list[int]] = []
        left = 0
        for index, heading in enumerate(headings):
            width = 2 + max(cell_len(heading), *(cells[index].cell_len for _, cells in rows))
            if width > left:
                runs.append([])
                left = room
            runs[-1].append(index)
            left -= width
        for run in runs:
            table = Table(box=None, pad_edge=False, padding=(0, 1), header_style="dim")
            table.add_column(Text(corner), overflow="fold")
            for index in run:
                table.add_column(Text(headings[index]), justify="right", overflow="fold")
            for row, cells in rows:
                table.add_row(Text(row, "cyan"), *(cells[index] for index in run))
            if corner or run is not runs[0]:
                self.console.print()
            self.console.print(table)
