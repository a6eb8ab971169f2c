import base64
import io

import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys

from tests.support import eventually
from tests.support.browser import Browser
from tests.support.round_trip import faults_of

pytestmark = pytest.mark.browser

UNTIDY = """Title
=====
Some _old_ text,
wrapped by hand, with [a link][site], [[Rules|the rules]] and 2*3 \\* 4.

*  one
*  two
\t+ [x] nested

1) a

1) b

> [!TIP]
> lazy
continuation

|a|b|
|:-|-:|
|`x`|[[Rules|y]]|

!!! note "Kept"
    As source.

~~~py
print("```")
~~~

[site]: https://a.example/
"""
PASTE = """
const transfer = new DataTransfer();
for (const [type, content] of Object.entries(arguments[1])) transfer.setData(type, content);
const event = new Event("paste", {bubbles: true, cancelable: true});
arguments[0].dispatchEvent(Object.assign(event, {clipboardData: transfer}));
"""


@pytest.fixture(scope="module")
def club(live_site):
    live_site.add_user("ada")
    live_site.shell(f"""
        from wiki.groups.actions import create_group
        from wiki.pages.actions import create_page
        ada = User.objects.get(username="ada")
        group = create_group(ada, name="Club", slug="club")
        for title, text in (("Rules", ""), ("Untidy", {UNTIDY!r}), ("Venue", "")):
            create_page(ada, group, title=title, text=text)
    """)
    return f"{live_site.url}/g/club"


@pytest.fixture(scope="module")
def ada(live_site, club):
    with Browser() as browser:
        browser.sign_in(live_site, "ada")
        yield browser


def open_editor(browser, url):
    browser.open(url)
    return browser.find("[data-mode=visual] [contenteditable]")


def source(browser):
    return browser.find("textarea").get_property("value")


def press(browser, *keys):
    ActionChains(browser.driver).send_keys("".join(keys).replace("\n", Keys.ENTER)).perform()


def test_markdown_is_typed_with_shortcuts_menus_and_completion(ada, club):
    open_editor(ada, f"{club}/pages/new/").click()
    press(ada, "## Plan\nBe **early**, see [[rul")
    ada.find(".suggestions:not([hidden]) li")
    press(
        ada, "\n/ a_b\n- one\ntwo\n", Keys.TAB, "deep\n\n\n[ ] task\nmore\n\n/call\nMind\n\n/tab\nDay", Keys.TAB, "Film"
    )
    assert source(ada) == (
        "## Plan\n\nBe **early**, see [[Rules]]/ a_b\n\n- one\n- two\n  - deep\n- [ ] task\n- [ ] more\n\n"
        "> [!NOTE]\n> Mind\n\n| Day | Film |  |\n| --- | --- | --- |\n|  |  |  |\n|  |  |  |"
    )
    ada.audit()
    ada.fill(title="Typed")
    ada.follow("Create page")
    assert ada.find(".prose th").text == "Day"


def test_an_edit_changes_only_its_own_lines_and_survives_a_reload(ada, club):
    open_editor(ada, f"{club}/p/untidy/edit/")
    assert faults_of(ada, UNTIDY)[0] == []
    ada.find(".visual li p").click()
    press(ada, Keys.END, "!\nnew")
    edited = UNTIDY.replace("*  one\n", "*  one!\n*  new\n")
    assert source(ada) == edited
    ada.driver.refresh()
    eventually(lambda: "one!" in ada.find(".visual").text)
    ada.follow("Save")
    open_editor(ada, f"{club}/p/untidy/edit/")
    assert source(ada) == edited


def test_a_paste_keeps_its_structure_and_pictures(ada, club):
    Image.new("RGB", (9, 9)).save(picture := io.BytesIO(), "PNG")
    inline = f"data:image/png;base64,{base64.b64encode(picture.getvalue()).decode()}"
    clipboard = {
        "text/html": f'<h2>Hall</h2><ul><li>Seats</li></ul><p><img src="{inline}"><img src="file:///clip_image001.png">',
        "text/rtf": rf"{{\pict\pngblip\bliptag1{{\*\blipuid 0a}}{picture.getvalue().hex()}}}",
        "text/plain": "Hall Seats",
    }
    visual = open_editor(ada, f"{club}/p/venue/edit/")
    visual.click()
    ada.driver.execute_script(PASTE, visual, clipboard)
    ada.find(".visual img[src]")
    assert source(ada).startswith("## Hall\n\n- Seats\n\n((resource:image.png|image))((resource:image (2).png")
    ada.follow("Save")


def test_pages_are_arranged_by_buttons_keys_and_dragging(ada, club):
    def is_under(child, parent):
        inside = f".tree li:has(> [href$='/{parent}/']) li > [href$='/{child}/']"
        return ada.driver.execute_script("return !!document.querySelector(arguments[0])", inside)

    ada.open(f"{club}/pages/")
    ada.click("Arrange")
    ada.click("Venue")
    ada.find("[data-step=in]").click()
    eventually(lambda: is_under("venue", "untidy"))
    ada.find(".tree [href$='/venue/']").send_keys(Keys.ALT, Keys.LEFT)
    eventually(lambda: not is_under("venue", "untidy"))
    if ada.kind == "chromium":  # Firefox's driver cannot drag.
        rows = (ada.find(f".tree [href$='/{slug}/']") for slug in ("venue", "rules"))
        ActionChains(ada.driver).drag_and_drop(*rows).perform()
        eventually(lambda: is_under("venue", "rules"))
