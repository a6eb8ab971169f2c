import wave
from importlib.resources import files

import pytest
from PIL import Image
from selenium.webdriver import Keys

from tests.support import eventually
from tests.support.browser import Browser

pytestmark = pytest.mark.browser

GIVE_FILE = """
const [target, type, name] = arguments, transfer = new DataTransfer();
transfer.items.add(new File(["Town,Sales\\nOslo,3"], name));
const event = new Event(type, {bubbles: true, cancelable: true}); // Firefox's ClipboardEvent takes no files.
target.dispatchEvent(Object.assign(event, {[type == "paste" ? "clipboardData" : "dataTransfer"]: transfer}));
"""


@pytest.fixture(scope="module")
def club(live_site):
    live_site.add_user("ada")
    live_site.shell("""
        from wiki.groups.actions import create_group
        from wiki.pages.actions import create_page
        ada = User.objects.get(username="ada")
        group = create_group(ada, name="Club", slug="club")
        create_page(ada, group, title="Schedule", text="Week 1: TBD\\n\\nWeek 2: TBD")
        create_page(ada, group, title="Talk", text="# One\\n\\n---\\n\\n# Two", kind="presentation")
        for title in ("Photos", "Films"):
            create_page(ada, group, title=title, kind="media_list")
    """)
    return f"{live_site.url}/g/club"


@pytest.fixture(scope="module")
def ada(live_site, club):
    with Browser() as browser:
        browser.sign_in(live_site, "ada")
        yield browser


def count(browser, css):
    return browser.driver.execute_script("return document.querySelectorAll(arguments[0]).length", css)


def test_writing_a_page_with_the_editors_help(ada, club):
    ada.open(f"{club}/pages/new/")
    ada.fill(title="Notes", text="See [[sch")
    eventually(lambda: count(ada, ".suggestions:not([hidden]) li"))
    ada.find("textarea").send_keys(Keys.ENTER, " and [[Minutes]], ")
    ada.find("[data-tool=bold]").click()
    ada.find("textarea").send_keys("soon")
    if ada.size == "phone":  # There is no room for it beside the text.
        ada.click("Preview")
    eventually(lambda: count(ada, ".preview strong") and count(ada, ".preview .missing") == 1)

    ada.open(f"{club}/pages/new/?title=Schedul")
    assert "draft is back" not in ada.text
    ada.find("[name=title]").send_keys(Keys.END, "e")
    eventually(lambda: "already a page" in ada.find("[name=title]").get_property("validationMessage"))
    ada.open(f"{club}/pages/new/")
    eventually(lambda: "draft is back" in ada.text)
    ada.driver.execute_script(GIVE_FILE, ada.find("textarea"), "drop", "first.csv")
    ada.follow("Create page")
    assert "See Schedule and Minutes, soon" in ada.text and "Oslo" in ada.text

    ada.follow("Edit")
    ada.driver.execute_script(GIVE_FILE, ada.find("textarea"), "paste", "first.csv")
    eventually(lambda: "first (2).csv" in ada.find("textarea").get_attribute("value"))
    ada.fill(reason="Another sheet")
    ada.follow("Save")
    assert count(ada, ".prose table") == 2

    ada.follow("Minutes")
    ada.follow("Write it")
    assert "draft is back" not in ada.text
    ada.follow("Create page")
    ada.click("More")
    ada.follow("What links here")
    ada.follow("Notes")
    assert not count(ada, ".prose .missing")


def test_each_tab_keeps_its_own_draft_and_files(ada, club):
    first = ada.driver.current_window_handle
    ada.open(f"{club}/threads/new/")
    ada.fill(title="Sales", text="First tab ")
    ada.driver.execute_script(GIVE_FILE, ada.find("textarea"), "paste", "sales.csv")
    eventually(lambda: count(ada, "[name=staged]"))
    ada.driver.switch_to.new_window("tab")
    ada.open(f"{club}/threads/new/")
    ada.fill(text="Second tab")
    ada.driver.close()
    ada.driver.switch_to.window(first)
    ada.driver.refresh()
    assert ada.find("textarea").get_attribute("value").startswith("First tab") and count(ada, "[name=staged]") == 1
    ada.audit()
    save_at_once = GIVE_FILE + "target.form.requestSubmit();"
    ada.driver.execute_script(save_at_once, ada.find("textarea"), "paste", "sales.csv")
    eventually(lambda: count(ada, ".post .prose table") == 2)
    ada.open(f"{club}/threads/new/")
    eventually(lambda: ada.find("textarea").get_attribute("value") == "Second tab")


def test_edits_from_two_tabs_merge_or_show_both_texts(ada, club):
    tabs = []
    for text in ("Week 1: Greed\n\nWeek 2: TBD", "Week 1: TBD\n\nWeek 2: Sunrise", "Week 1: Aelita\n\nWeek 2: TBD"):
        ada.driver.switch_to.new_window("tab")
        ada.open(f"{club}/p/schedule/edit/")
        ada.fill(text=text)
        tabs.append(ada.driver.current_window_handle)
    for tab, outcome in zip(tabs, ("Greed", "were merged", "not saved yet"), strict=True):
        ada.driver.switch_to.window(tab)
        ada.follow("Save")
        assert outcome in ada.text
    assert ada.find(".conflict").text.split() == ["Theirs", "Week", "1:", "Greed", "Yours", "Week", "1:", "Aelita"]
    ada.open(f"{club}/p/schedule/")
    ada.follow("Edit")
    ada.follow("Save")
    assert "not saved yet" in ada.text
    ada.follow("Save")
    assert ada.find(".prose").text.split() == ["Week", "1:", "Aelita", "Week", "2:", "Sunrise"]
    ada.follow("History")
    ada.follow("Changes")
    assert (ada.find("del").text, ada.find("ins").text) == ("Greed", "Aelita")


def test_presenting_renaming_and_restoring_a_page(ada, club):
    ada.open(f"{club}/p/talk/")
    assert ada.find(".slides").text == "One"
    ada.find("body").send_keys(Keys.RIGHT)
    assert ada.find(".slides").text == "Two"
    ada.open(f"{club}/p/talk/#s-one")
    eventually(lambda: ada.find(".slides").text == "One")
    ada.click("More")
    ada.follow("Rename page")
    ada.fill(title="Lecture")
    ada.follow("Rename")
    ada.open(f"{club}/p/talk/")
    ada.click("More")
    ada.follow("Move page to trash")
    ada.follow("Trash")
    ada.follow("Restore")
    assert ada.find("h1").text == "Lecture"


def test_dropping_a_folder_and_tidying_it(ada, club, tmp_path):
    if ada.kind == "firefox":
        pytest.skip("only Chromium lets a test drag a folder in")
    (tmp_path / "Trip" / "Day 1").mkdir(parents=True)
    Image.new("RGB", (900, 300), "teal").save(tmp_path / "Trip" / "Day 1" / "Ocean's Edge.png")
    (tmp_path / "notes.txt").write_text("Bring boots")
    ada.open(f"{club}/p/photos/")
    dragged = {"items": [], "files": [str(tmp_path / "Trip"), str(tmp_path / "notes.txt")], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        ada.driver.execute_cdp_cmd("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 300, "data": dragged})
    eventually(lambda: count(ada, ".posters li") == 2)

    ada.fill(files=tmp_path / "notes.txt")
    ada.click("Upload")
    eventually(lambda: "already has something named “notes.txt”" in ada.text)
    ada.follow("Done")
    ada.find("[aria-label='notes.txt']").click()
    ada.follow("Move")
    ada.fill(to="Photos / Trip / Day 1")
    ada.follow("Move")

    ada.follow("Trip")
    ada.follow("Day 1")
    eventually(lambda: ada.driver.refresh() or count(ada, "img.poster"), 90)
    assert ada.find("img.poster").value_of_css_property("object-fit") == "cover"
    ada.follow("Ocean's Edge")
    assert ada.find("img.viewer").get_property("naturalWidth") == 900
    ada.follow("Previous notes")
    ada.follow("Edit text")
    ada.fill(text="Bring sandals")
    ada.follow("Save")
    assert ada.find("pre").text == "Bring sandals"


def test_a_film_has_subtitles_and_resumes_and_a_broken_one_offers_a_download(ada, club, tmp_path):
    with wave.open(str(tmp_path / "Score.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(b"\x80" * 8000 * 60)
    (tmp_path / "Greed.mp4").write_bytes((files("wiki.site.sample") / "film.mp4").read_bytes())
    (tmp_path / "Greed.fr.srt").write_text("1\n00:00:00,000 --> 00:00:09,000\nÇa commence\n", encoding="cp1252")
    (tmp_path / "Odd.mkv").write_bytes(b"no codec knows this")
    ada.open(f"{club}/p/films/")
    ada.fill(files="\n".join(map(str, tmp_path.glob("*.*"))))
    ada.follow("Upload")
    script = ada.driver.execute_script

    ada.follow("Greed")
    ada.follow("Greed.mp4")
    eventually(lambda: script("return document.querySelector('track').track.cues?.[0]?.text") == "Ça commence")
    ada.follow("Next Odd")
    eventually(lambda: "cannot play" in ada.text)
    ada.follow("Next Score")
    script("document.querySelector('audio').currentTime = 30")
    eventually(lambda: script("return !document.querySelector('audio').seeking"))
    eventually(lambda: ada.driver.refresh() or ada.find("audio").get_property("currentTime") == 30)


def test_an_upload_after_signing_out_says_so(live_site, club, browser):
    browser.sign_in(live_site, "ada")
    browser.open(f"{club}/p/photos/")
    browser.driver.delete_cookie("sessionid")
    browser.driver.execute_script(GIVE_FILE, browser.find("main"), "drop", "late.csv")
    eventually(lambda: browser.find(".uploads li").text == browser.find("#notices").get_attribute("data-signed-out"))
