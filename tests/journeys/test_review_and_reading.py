import pytest

from tests.media_jobs.library import catalogue
from tests.support import eventually

pytestmark = pytest.mark.browser

LIBRARY = """
from django.core.files.base import ContentFile
from wiki.groups.actions import create_group
from wiki.pages.actions import create_page
from wiki.resources.actions import upload
Source.objects.create(**{source!r})
editor = User.objects.get(username="editor")
page = create_page(editor, create_group(editor, name="Viewers", slug="viewers"), title="Videos", kind="media_list")
LookupSwitch.objects.create(page=page, on=True)
upload(editor, page, "", ContentFile(b"reel", "Galactica S01E01.mkv"))
"""


def press(browser, key):
    browser.driver.switch_to.active_element.send_keys(key)


def test_an_editor_accepts_a_candidate_with_one_key(live_site, browser, stand_in):
    live_site.add_user("editor")
    live_site.shell(LIBRARY.format(source=catalogue(stand_in)))
    browser.sign_in(live_site, "editor")
    eventually(lambda: browser.open(f"{live_site.url}/g/viewers/review/") or "Which work is this?" in browser.text)
    assert browser.find(".candidates img").get_property("naturalWidth") == 20
    press(browser, "2")
    eventually(lambda: "No match is waiting" in browser.text)
    assert "The story of 2003." in live_site.shell("print(Resource.objects.get().description)")


def test_a_member_reads_and_likes_a_feed_with_the_keyboard(live_site, browser, stand_in):
    items = "".join(f"<item><title>{title}</title></item>" for title in ("Newest", "Older", "Oldest"))
    stand_in.answer("/rss", f'<rss version="2.0"><channel><title>Gazette</title>{items}</channel></rss>')
    live_site.add_user("reader", admin=True)
    browser.sign_in(live_site, "reader")
    browser.open(f"{live_site.url}/groups/new/")
    browser.fill(name="News")
    browser.follow("Create group")
    browser.follow("Feeds")
    browser.fill(url=f"{stand_in.url}/rss")
    browser.click("It is on a private network")
    browser.follow("Follow")
    eventually(lambda: "Gazette" in browser.text)
    browser.follow("Reading")
    for key in "jjl":
        press(browser, key)
    assert "Older" in browser.find(".reading-item:has([aria-pressed=true])").text
    eventually(lambda: browser.driver.refresh() or "Newest" not in browser.text)
    assert "Oldest" in browser.text and "Older" not in browser.text


def test_a_refused_source_opens_at_its_faulty_field(live_site, browser):
    live_site.add_user("keeper", admin=True)
    browser.sign_in(live_site, "keeper")
    browser.open(f"{live_site.url}/admin/sources/new/")
    browser.fill(name="Films", url="http://127.0.0.1/?q=", item_xpath="//li[", title_xpath="//a", url_xpath="//a")
    browser.fill(info_xpaths="Plot | //p")
    browser.follow("Save")
    assert browser.driver.switch_to.active_element.get_attribute("name") == "item_xpath"
