"""Drawing the results of simulations in the terminal."""

from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from affray.analysis import summaries
from affray.analysis.balancing import Balance
from affray.analysis.charts import length_bands
from affray.analysis.comparison import Comparison
from affray.analysis.evening import ENCOUNTER_COLUMNS, PC_COLUMNS, Evening
from affray.analysis.simulation import Simulation
from affray.analysis.summaries import Result, Tabulation
from affray.analysis.tally import PC_DIES
from affray.analysis.unplayed import unplayed_said
from affray.cli.screens.odds import bar
from affray.cli.screens.screen import Screen
from affray.names import percent


class ResultsScreen(Screen):
    def show(self, result: Result) -> None:
        if isinstance(result, Simulation):
            self._simulation(result)
        elif isinstance(result, Comparison):
            self._comparison(result)
        else:
            self._balance(result)

    def evening(self, result: Evening) -> None:
        self.say(Text.assemble((f"{result.title}, the whole evening", "bold"), (f"  {result.setting}", "dim")))
        self._caveat(unplayed_said(result.unplayed))
        said = (f"{what}: {summaries.chance_said(share)}." for what, share in result.headlines().items())
        self.say("\n" + " ".join(said))
        self._tabulate(result.pcs_table())
        self._tabulate(result.encounters_table())
        meanings = (f"{heading}: {meaning}." for heading, meaning in (*PC_COLUMNS, *ENCOUNTER_COLUMNS))
        self.say("\nIntervals are 95%. " + " ".join(meanings), "dim")

    def _title(self, *results: Simulation) -> None:
        self.say(Text.assemble((results[0].title, "bold"), (f"  {summaries.setting(*results)}", "dim")))
        self._caveat(summaries.not_played(*results))

    def _caveat(self, said: str) -> None:
        if said:
            self.say(said, "yellow")

    def _tabulate(self, shown: Tabulation, marked: str | None = None) -> None:
        table = Table(box=None, pad_edge=False, padding=(0, 0, 0, 2 if len(shown.headings) < 9 else 1))
        for i, heading in enumerate(shown.headings):
            table.add_column(
                Text(heading, "not bold dim"), justify="left" if i < shown.text_columns else "right", overflow="fold"
            )
        for first, *rest in shown.rows:
            table.add_row(Text(first, "cyan"), *map(Text, rest), style="bold" if first == marked else "")
        self.spaced(table)

    def _simulation(self, result: Simulation) -> None:
        self._title(result)
        chances = Table.grid(padding=(0, 2))
        for justify in ("left", "right", "right"):
            chances.add_column(justify=justify)
        for event, share in summaries.events(result).items():
            chances.add_row(
                Text(summaries.event_names(result)[event]),
                Text(percent(share.p), "bold"),
                Text(summaries.spread(share), "dim"),
                bar(share.p, "red" if event in result.pcs else "cyan"),
            )
        self.spaced(chances)
        self._roster(result)
        self.say(f"\n{summaries.length(result)}")
        bands, lengths = length_bands(result), Table.grid(padding=(0, 1))
        for _ in range(2):
            lengths.add_column(justify="right", min_width=6)
        for label, chance in bands.items():
            lengths.add_row(label, percent(chance), bar(chance / max(bands.values()), "cyan"))
        self.console.print(lengths)
        self.say(f"\nIntervals are 95%. Ammo: {result.ammo_unit}s used in a fight, on average.", "dim")
        died = result.examples.get(PC_DIES)
        what = "a fight in which a PC dies" if died else "the first fight"
        self.say(f"To read {what}, add --seed {result.seed} --replay {died[0] if died else 1}", "dim")

    def _roster(self, result: Simulation) -> None:
        """The tactics go under the table if their column would break its words."""
        roster = summaries.roster(result)
        columns = zip(roster.headings, *roster.rows, strict=True)
        fits = sum([1 + max(map(cell_len, column)) for column in columns]) <= self.console.width + 1
        self._tabulate(summaries.roster(result, tactics=fits))
        if not fits and (tactics := summaries.unusual_tactics(result)):
            self.say(f"Tactics: {tactics}.", "dim")

    def _comparison(self, comparison: Comparison) -> None:
        self._title(*(variant.result for variant in comparison.variants))
        self._tabulate(summaries.side_by_side(comparison.variants))
        self.say(f"\nChange from {comparison.base.label}, in points or rounds", "bold")
        self._tabulate(summaries.differences(comparison, brief=True))
        self.say(f"\n* is unlikely to be luck. Intervals are 95%. {summaries.columns_said(comparison.variants)}", "dim")

    def _balance(self, found: Balance) -> None:
        self._title(*(variant.result for variant in found.tried))
        self._tabulate(summaries.side_by_side(found.tried), marked=found.best.label)
        self.say(f"\n{summaries.verdict(found)}", "bold")
        self.say(f"Intervals are 95%. {summaries.columns_said(found.tried)}", "dim")
