"""A party keeps its place on a map with walls when the one member who was put there is absent."""

import pytest
from table_talk import affray

SCENARIO = """
title = "Airlock"
rules = "ct-updated"
map = "deck"
combatant = [
  {name = "Ilsa", side = "Crew", role = "pc", upp = "777777", at = [8, 5]},
  {name = "Pirate", side = "Pirates", upp = "777777", at = [13, 8]},
]
"""


@pytest.mark.parametrize("source", ["airlock.toml", "Airlock"])
def test_the_living_start_where_the_dead_would_have(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AFFRAY_DATA", str(tmp_path))
    (tmp_path / "airlock.toml").write_text(SCENARIO)
    for line in (
        "campaign new Pair bar-brawl",
        "encounter add airlock.toml --campaign Pair",
        "campaign edit Pair set Ilsa stats 000",
        f"print {source} sheet.html --campaign Pair",
    ):
        run = affray(*line.split())
        assert run.returncode == 0, run.stderr
    sheet = (tmp_path / "sheet.html").read_text("utf-8")
    assert "Ilsa" not in sheet
    assert "at 8,5" in sheet.partition("Tomas</b>")[2][:40]
