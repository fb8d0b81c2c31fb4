"""Takes the manual's screenshots from the real table: python docs/images/make.py"""

import sys
from contextlib import closing
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent.parent / "tests/helpers"))

from browsing import Server, Tab, chromium, expect  # noqa: E402

MARQUIS_IS_HIT = ("dice all typed", "6", "1 1 6 6", "panic Marquis", "61 65 55", "11 51 21", "1 3 6", "dex dex dex-4")


def save(tab, name):
    picture = Image.open(BytesIO(tab.page.screenshot())).convert("RGB")
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3).save(HERE / f"{name}.png", optimize=True)


def main():
    with TemporaryDirectory() as folder, closing(Server(folder)) as server, chromium() as browser:
        dark, light = Tab(browser, server, color_scheme="dark"), Tab(browser, server)

        dark.open(server.fight("starport", ".", "auto round", ".", seed=3))
        expect(dark.page.locator(".drop", has_text="…")).to_have_count(0)
        save(dark, "table")

        light.open(server.fight("marquis", *MARQUIS_IS_HIT, "4 1 6", "2", "1"))
        expect(light.prompt).to_contain_text("With the hits to come")
        save(light, "defender")


if __name__ == "__main__":
    main()
