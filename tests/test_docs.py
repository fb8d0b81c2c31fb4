"""The manual stays true: its examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest
from table_talk import Game, affray, fight_of

from affray.formats.scenario import read_scenario

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text_of(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_the_sample_scenario():
    assert len(fight_of(re.search(r"```toml\n(.*?)```", text_of("scenarios.md"), re.S)[1]).roster()) == 4


def tool_examples():
    section = text_of("play.md").partition("## The referee's tools")[2].partition("\n## ")[0]
    cells = (row.split("|")[1] for row in section.splitlines() if row.startswith("| `"))
    lines = [line for cell in cells for line in re.findall("`(.*?)`", cell)]
    needs_more = ("dm", "trigger", "reopen", "show", "log", "story")
    return [line.replace("WHO", "Vash") for line in lines if line.split()[0] not in needs_more]


@pytest.mark.parametrize("line", tool_examples())
def test_each_of_the_referees_tools(line):
    game = Game(read_scenario("starport")).type(".", "dice all program")
    before = game.log
    assert game.type(line).log != before


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def anchors(page):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_headings(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text("utf-8"))
    assert [(file, name) for file, name in links if name not in anchors(page.parent / (file or page.name))] == []


def test_the_source_and_the_rule_pages_cite_each_other_truly():
    headings = {page.name: re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M) for page in PAGES}
    cited = [
        (source.name, page, " ".join(heading.split()))
        for source in (ROOT / "src").rglob("*.py")
        for page, heading in re.findall(r'([\w-]+\.md),\s+"([^"]+)"', source.read_text("utf-8"))
    ]
    assert cited
    assert [(source, page, heading) for source, page, heading in cited if heading not in headings.get(page, ())] == []

    rules = ROOT / "src" / "affray" / "rules"
    for page in (ROOT / "docs" / "rules").glob("*.md"):
        game = own if (own := rules / page.stem.partition("-")[0]).is_dir() else rules / "classic"
        named = re.findall(r"`([\w/]+\.(?:py|csv|toml))`", page.read_text("utf-8"))
        assert named, page.name
        assert [name for name in named if not (game / name).exists() and not (rules / name).exists()] == [], page.name


FILES = {
    "crew.txt": "Reyes 8A9987\nSMG-2 Tactics-1\n",
    "animals.txt": "3 Chasers 200kg 20/9 jack 8 teeth+1 A5 F7 S2\n",
    "crits.toml": re.search(r"```toml\n(.*?)```", text_of("a-dozen-house-rules.md"), re.S)[1],
}


@pytest.mark.parametrize(
    "name",
    ["README.md", "docs/campaigns.md", "docs/import.md", "docs/house-rules-tested.md", "docs/a-dozen-house-rules.md"],
)
def test_a_pages_commands_run_in_order(name, tmp_path, monkeypatch):
    """The pages on odds, simulation, house rules and the API are run by those subjects' tests."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AFFRAY_DATA", str(tmp_path))
    for file, text in FILES.items():
        (tmp_path / file).write_text(text)
    lines = re.findall(r"^affray (.*)", (ROOT / name).read_text("utf-8"), re.M)
    assert lines
    for line in lines:
        words = shlex.split(re.sub(r"-n \d+", "-n 20 --jobs 1", line.partition(" > ")[0]), comments=True)
        if not any(word.endswith(".json") for word in words):
            run = affray(*words, typing=[FILES["crew.txt"] if "-" in words else "finish"])
            assert run.returncode == 0, (line, run.stderr)
