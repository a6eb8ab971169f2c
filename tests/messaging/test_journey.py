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


LOSE_NEXT_ANSWER = """
const realFetch = fetch;
window.fetch = async (url, options) => {
  const response = await realFetch(url, options);
  if (options.method !== "POST") return response;
  window.fetch = realFetch;
  throw new TypeError("The line dropped.");
};
"""


@pytest.mark.browser
def test_nothing_typed_in_a_conversation_is_lost_or_sent_twice(live_site, browser):
    for name in ("typist", "reader"):
        live_site.add_user(name)
    browser.sign_in(live_site, "typist")
    browser.open(f"{live_site.url}/messages/with/reader/")
    browser.driver.execute_script(LOSE_NEXT_ANSWER)
    browser.find("textarea").send_keys("2*3*4", Keys.ENTER, "and then")
    eventually(lambda: "Not sent" in browser.text)
    browser.audit()
    browser.click("Try again")
    eventually(lambda: "Sending" not in browser.text and browser.text.count("2*3*4") == 1)
    browser.driver.execute_script("window.confirm = () => true")
    browser.follow("Delete")
    assert "2*3*4" not in browser.text and browser.find("textarea").get_attribute("value") == "and then"
