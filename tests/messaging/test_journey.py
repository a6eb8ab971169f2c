import pytest
from selenium.webdriver import Keys

from tests.support import eventually


@pytest.mark.browser
def test_two_members_chat_with_emoji_and_no_reload(live_site, browser):
    for name in ("asker", "helper"):
        live_site.add_user(name)
    browser.sign_in(live_site, "asker")
    browser.open(f"{live_site.url}/messages/with/helper/")
    browser.driver.execute_script("window.stayed = true")
    assert not browser.driver.execute_script("return performance.getEntries().some(e => e.name.endsWith('emoji.json'))")

    browser.fill(text="Hello ")
    browser.find("[data-emoji]").click()
    browser.find(".emoji-picker select").send_keys(Keys.END)
    browser.audit()
    browser.find(".emoji-picker input").send_keys("wave", Keys.DOWN)
    browser.driver.switch_to.active_element.send_keys(Keys.ENTER)
    browser.driver.switch_to.active_element.send_keys(Keys.ENTER)
    assert browser.find(".message.mine .prose").text == "Hello 👋🏿"

    helper = live_site.session("helper")
    helper.post(f"{live_site.url}/messages/with/asker/", {"text": "Welcome :tada:"})
    eventually(lambda: "Welcome 🎉" in browser.text, 10)
    assert browser.driver.execute_script("return window.stayed")
    browser.audit()
    welcome = browser.find(".message:not(.mine)").get_attribute("data-id")
    helper.post(f"{live_site.url}/messages/with/asker/act/", {"action": f"unsend {welcome}"})
    eventually(lambda: "Welcome" not in browser.text, 10)
    browser.find("[data-emoji]").click()
    assert browser.find(".emoji-grid button").text == "👋🏿"
