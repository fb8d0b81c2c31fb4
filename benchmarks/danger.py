"""From a click on "How dangerous is this?" to its first figures on the screen, and to its last.

Run it as `python benchmarks/danger.py`. It needs the dev extras and Chromium.
"""

import sys
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent / "tests/helpers"))

from browsing import Server, Tab, chromium

from affray.desk.encounters.from_file import prepare_from
from affray.desk.storage.desk_store import DeskStore

EXAMPLES = ("starport", "boarding", "t5-checkpoint", "mt-boarding", "sr6-warehouse")
WARM_RUNS = 3

# Timed in the page, up to the end of the first frame that has each.
CLICK = """async (button) => {
    const start = performance.now();
    const shown = async (selector) => {
        do await new Promise(requestAnimationFrame); while (!document.querySelector(selector));
        return (performance.now() - start) / 1000;
    };
    button.click();
    return [await shown(".danger .tiles"), await shown(".danger[aria-busy=false] .tiles")];
}"""


def timed(tab):
    times = tab.button("How dangerous").evaluate(CLICK)
    tab.page.keyboard.press("Escape")
    tab.page.wait_for_selector(".danger", state="detached")
    return times


def main():
    print("| Example | First figures, cold | First figures, warm | 2,000 fights, cold | 2,000 fights, warm |")
    with chromium() as browser:
        for example in sys.argv[1:] or EXAMPLES:
            # A new server for each, so that its first run has no workers and no caches.
            with TemporaryDirectory() as folder, closing(Server(folder)) as server:
                with closing(DeskStore(Path(folder))) as store:
                    number = prepare_from(store, example, 0)
                tab = Tab(browser, server).open(f"/encounter/{number}")
                cold, *warm = (timed(tab) for _ in range(1 + WARM_RUNS))
                times = [time for at in (0, 1) for time in (cold[at], median(run[at] for run in warm))]
                print(f"| `{example}` |", *(f"{time:.2f} s |" for time in times), flush=True)
                tab.page.close()


if __name__ == "__main__":
    main()
