import re

import pytest

from tests.support import eventually
from tests.support.live import PASSWORD

pytestmark = pytest.mark.browser

IMDB = {
    "name": "IMDb",
    "path_terms": "TV Shows, video",
    "item_xpath": "//li[contains(@class,'find-result-item')]",
    "title_xpath": "//a[contains(@class,'ipc-metadata-list-summary-item__t')]",
    "url_xpath": "//a[contains(@class,'ipc-metadata-list-summary-item__t')]",
    "info_xpaths": "Year/Rating | //ul[contains(@data-testid,'hero-title-block__metadata')]/li/a\n"
    "Plot | //span[contains(@data-testid,'plot-l')]\n"
    "Genres | //div[contains(@data-testid,'genres')]//a",
    "test_values": "TV Shows/Archer (2009).mp4",
}


def test_the_first_admin_signs_up_and_starts_a_discussion(live_site, browser):
    browser.open(re.search(r"one-time link: (\S+)", live_site.log)[1])
    browser.fill(username="founder", password1=PASSWORD, password2=PASSWORD)
    browser.follow("Sign Up")
    browser.follow("New group")
    browser.fill(name="Book Club")
    browser.follow("Create group")
    browser.follow("New thread")
    browser.fill(title="What shall we read?", text="Something *short*.")
    browser.follow("Start thread")
    assert browser.find(".post em").text == "short"
    browser.open(f"{live_site.url}/admin/jobs/")
    assert "Description Update" in browser.text


def test_the_worker_describes_an_upload_from_the_papers_imdb_source(shared, live_site, browser, stand_in, tmp_path):
    recorded = shared / "data/describe/recorded/imdb"
    stand_in.answer("/find", (recorded / "find_archer_2022.html").read_bytes())
    stand_in.answer("/title/tt1486217/", (recorded / "title_archer.html").read_bytes())
    live_site.add_user("keeper", admin=True)
    browser.sign_in(live_site, "keeper")

    browser.open(f"{live_site.url}/admin/sources/new/")
    browser.fill(url=f"{stand_in.url}/find?q=", **IMDB)
    browser.find("[name=allow_private_address]").click()
    browser.click("Test")
    eventually(lambda: "Search URL" in browser.text)
    assert all(step in browser.text for step in ("/find?q=Archer", "The Archer", "%", "Chosen", "Covert black ops"))
    browser.follow("Save")

    browser.open(f"{live_site.url}/groups/new/")
    browser.fill(name="Viewers")
    browser.follow("Create group")
    browser.follow("New page")
    browser.fill(title="TV Shows", kind="Media list")
    browser.follow("Create page")
    (tmp_path / "Archer (2009).mp4").write_bytes(b"video")
    browser.fill(files=tmp_path / "Archer (2009).mp4")
    browser.follow("Upload")
    assert "File names would be sent to IMDb (127.0.0.1)" in browser.text
    browser.follow("Switch look-ups on")
    browser.follow("Archer (2009)")
    eventually(lambda: "Covert black ops" in browser.text)
    assert "Animation" in browser.text
