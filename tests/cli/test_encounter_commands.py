"""`affray encounter` and `affray library`."""

from table_talk import affray

GANG = """rules = "ct-updated"
combatant = [{name = "Zealot", side = "Cult", count = 2, upp = "777777", notes = "chants"}]"""


def test_an_encounter_is_prepared_and_run_and_time_waits_for_its_result(tmp_path):
    def run(*words, **more):
        return affray(*words, "--data", tmp_path / "data", **more)

    (file := tmp_path / "Shrine.toml").write_text(GANG)
    run("campaign", "new", "Saturday", "starport")
    assert "2 \u00d7 Zealot" in run("encounter", "add", file, "--campaign", "Saturday").stdout
    assert "Reyes" in run("encounter", "start", 1, typing=["finish"]).stdout
    refused = run("campaign", "pass", "Saturday", "1 day")
    assert (refused.returncode, "Shrine" in refused.stderr, "--anyway" in refused.stderr) == (2, True, True)
    assert run("campaign", "pass", "Saturday", "1 day", "--anyway").returncode == 0


def test_the_library_replaces_nobody_unasked(tmp_path):
    (file := tmp_path / "cult.toml").write_text(GANG)
    first, second = (affray("library", "add", file, "--data", tmp_path) for _ in range(2))
    assert (first.returncode, second.returncode, "--replace" in second.stderr) == (0, 2, True)
    shown = affray("library", "show", "ct-book", "--data", tmp_path).stdout
    assert ('notes = "chants"' in shown, "count" in shown) == (True, False)
