"""A simulation's report, in real Chromium."""

from browsing import LAPTOP

import affray
from affray.analysis.reports import as_html


def test_every_column_of_a_comparison_is_in_sight_on_a_laptop(browser):
    varied = {"rules": ["ct-book", "ct-updated"], "Thug.count": [2, 4]}
    page = browser.new_page(viewport=LAPTOP)
    page.set_content(as_html(affray.compare("starport", varied, 40, seed=1, jobs=1)))
    hidden = page.locator(".scroll").evaluate_all("all => all.map((box) => box.scrollWidth - box.clientWidth)")
    page.close()
    assert hidden == [0, 0]
