import pytest
from selenium.webdriver import Keys

from tests.support import eventually
from tests.support.browser import Browser
from tests.support.media import cbz, epub, film_with_two_languages

pytestmark = pytest.mark.browser

PLAYER = "document.querySelector('video')"


@pytest.fixture(scope="module")
def library(live_site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("works")
    film = film_with_two_languages(folder)
    files = {"Lost S01E01.mkv": film, "Lost S01E02.mkv": film, "t.epub": epub("Tides"), "o.cbz": cbz()}
    for name, content in files.items():
        (folder / name).write_bytes(content)
    live_site.add_user("ada")
    live_site.shell(f"""
        from django.core.files import File
        from jobrunner.runs import Progress
        from media_jobs.library import job
        from wiki.groups.actions import create_group
        from wiki.pages.actions import create_page
        from wiki.resources.actions import upload
        ada = User.objects.get(username="ada")
        page = create_page(ada, create_group(ada, name="Club", slug="club"), title="Shelf", kind="media_list")
        for name in {list(files)}:
            upload(ada, page, "", File(open("{folder}/" + name, "rb"), name))
        job.run(Progress())
    """)
    return f"{live_site.url}/g/club/p/shelf/"


@pytest.fixture(scope="module")
def ada(live_site, library):
    with Browser() as browser:
        browser.sign_in(live_site, "ada")
        yield browser


def value_of(browser, expression):
    return browser.driver.execute_script(f"return {expression}")


def test_a_show_is_converted_carried_on_and_followed_by_its_next_episode(ada, live_site, library):
    ada.open(library)
    ada.audit()
    ada.follow("Lost")
    ada.audit()
    ada.follow("Play S1 E1")
    ada.fill(sound="Français", subtitles="Deutsch")
    ada.driver.execute_script(f"{PLAYER}.currentTime = 9; {PLAYER}.play()")
    eventually(lambda: value_of(ada, f"{PLAYER}.currentTime > 9.3 && {PLAYER}.videoWidth"))
    assert eventually(lambda: value_of(ada, f"{PLAYER}.textTracks[0].activeCues?.[0]?.text")) == "From inside"
    ada.driver.execute_script(f"{PLAYER}.pause()")
    eventually(lambda: ada.open(live_site.url) or "S1 E1" in ada.text)
    ada.follow("Lost")
    eventually(lambda: value_of(ada, f"{PLAYER}.currentTime > 9 && {PLAYER}.readyState > 2"))
    ada.driver.execute_script(f"{PLAYER}.currentTime = 19.6; {PLAYER}.play()")
    eventually(lambda: value_of(ada, "document.querySelector('h1')?.innerText") == "S1 E2")
    eventually(lambda: value_of(ada, f"0 < {PLAYER}.currentTime && {PLAYER}.currentTime < 9 && !{PLAYER}.paused"))


def test_a_book_keeps_its_place_and_size_of_text(ada, library):
    ada.open(f"{library}?q=quill")
    ada.follow("Tides")
    ada.follow("Read")
    ada.click("Contents")
    ada.follow("Landfall")
    ada.click("A+")
    ada.audit()
    ada.driver.execute_script("scrollTo(0, 2000)")
    ada.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")
    eventually(
        lambda: ada.open(library) or "Tides" in value_of(ada, "document.querySelector('.continue')?.innerText ?? ''")
    )
    eventually(lambda: ada.open(library) or ada.follow("Tides") or abs(value_of(ada, "scrollY") - 2000) < 5)


def test_a_comic_is_read_to_its_end(ada, library):
    ada.open(library)
    ada.follow("Tin Owl #3")
    ada.follow("Read")
    ada.find("body").send_keys(Keys.ARROW_RIGHT)
    ada.follow("The end")
    assert "Finished" in ada.text
