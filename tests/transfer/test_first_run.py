from tests.support.live import LiveSite


def test_an_import_can_come_before_the_site_is_first_served(tmp_path):
    (vault := tmp_path / "Notes").mkdir()
    (vault / "Soup.md").write_text("Boil.")
    assert "Notes is at /g/notes-" in LiveSite(tmp_path).manage("import_markdown", vault)
