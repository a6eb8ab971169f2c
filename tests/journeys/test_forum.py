import pytest
from selenium.webdriver import Keys

from tests.support import eventually
from tests.support.live import PASSWORD

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def site(live_site):
    for name in ("host", "guest"):
        live_site.add_user(name)
    live_site.shell("""
        from wiki.groups.actions import create_group
        from wiki.threads.actions import start_thread
        host = User.objects.get(username="host")
        group = create_group(host, name="Garden", join_rule="request")
        start_thread(host, group, title="Growing tomatoes", text="Which *variety*?")
    """)
    return live_site


def test_a_guest_asks_to_join_and_is_let_in(site, browser):
    browser.sign_in(site, "guest")
    browser.follow("Groups")
    browser.follow("Garden")
    browser.follow("Ask to join")
    browser.sign_in(site, "host")
    browser.open(f"{site.url}/notifications/")
    browser.follow("guest asks to join Garden")
    browser.follow("Approve")
    browser.click("Change")
    browser.follow("Make moderator")
    assert "guest Moderator" in browser.text


def test_voting_quoting_attaching_and_live_replies(site, browser, tmp_path):
    browser.sign_in(site, "host")
    browser.open(f"{site.url}/t/1/")
    browser.driver.execute_script("window.stayed = true")
    browser.find("[aria-label='Vote up']").click()
    assert browser.find(".votes [aria-pressed=true] + output").text == "1"
    site.shell("""
        from wiki.groups.actions import admit, join
        from wiki.threads.actions import comment
        host, guest = User.objects.order_by("pk")
        admit(host, Group.objects.get(), guest), join(guest, Group.objects.get())
        comment(guest, Thread.objects.get(), text="Cherry, @host!")
    """)
    eventually(lambda: "Cherry, @host!" in browser.text)
    browser.find("#post-1 [data-quote]").click()
    eventually(lambda: "> Cherry" in browser.find("textarea").get_property("value"))
    assert browser.driver.execute_script("return window.stayed")
    (tmp_path / "plan.txt").write_text("Sow in March")
    browser.fill(files=tmp_path / "plan.txt")
    browser.follow("Reply")
    assert "Cherry" in browser.find("#post-2 blockquote").text
    assert browser.find("textarea").get_property("value") == ""
    browser.audit()
    browser.click("Moderate")
    browser.follow("Lock")
    browser.follow("plan.txt")
    assert "Sow in March" in browser.text


def test_search_by_keyboard(site, browser):
    browser.open(site.url)
    browser.find("body").send_keys("/")
    box = browser.driver.switch_to.active_element
    box.send_keys("toma")
    assert browser.find("[role=option]").text == "Growing tomatoes Garden"
    browser.audit()
    box.send_keys(Keys.DOWN, Keys.ENTER)
    eventually(lambda: "Which variety?" in browser.text)


def test_a_double_click_posts_once(site, browser):
    browser.sign_in(site, "host")
    browser.open(f"{site.url}/g/garden/threads/new/")
    browser.fill(title="Twice?", text="Once.")
    count_sent = """
        let sent = 0;
        addEventListener("submit", (event) => (sent += !event.defaultPrevented));
        arguments[0].click(), arguments[0].click();
        return sent;
    """
    assert browser.driver.execute_script(count_sent, browser.find("main button.primary")) == 1
    eventually(lambda: "/t/" in browser.driver.current_url)  # Firefox would go on searching the page that it has left.
    assert browser.find(".post .prose").text == "Once."
    assert site.shell("print(Thread.objects.filter(title='Twice?').count())") == "1"


def test_a_reply_outlives_its_session(site, browser):
    browser.sign_in(site, "host")
    browser.open(f"{site.url}/t/1/")
    browser.fill(text="Written slowly")
    browser.driver.delete_cookie("sessionid")
    browser.follow("Reply")
    assert browser.find("#unsaved").get_attribute("value") == "Written slowly"
    browser.audit()
    browser.follow("Sign in")
    browser.fill(login="host", password=PASSWORD)
    browser.follow("Sign In")
    browser.follow("Reply")
    assert "Written slowly" in browser.find("#posts").text


def test_a_mention_is_suggested_and_a_reply_gets_a_reaction_and_the_mark_of_answer(site, browser):
    thread = site.shell("""
        from wiki.groups.actions import create_group, join
        from wiki.threads.actions import start_thread
        host, guest = User.objects.order_by("pk")
        join(guest, group := create_group(host, name="Kitchen", join_rule="open"))
        print(start_thread(host, group, title="Which flour?", text="For bread").pk)
    """)
    browser.sign_in(site, "host")
    browser.open(f"{site.url}/t/{thread}/")
    browser.find("[data-mode=visual] [contenteditable]").send_keys("Rye, says @gu")
    assert browser.find(".suggestions:not([hidden]) [aria-selected=true]").text == "@guest"
    browser.driver.switch_to.active_element.send_keys(Keys.ENTER, "too")
    browser.click("Source")
    browser.find("textarea").send_keys(Keys.CONTROL, Keys.END, Keys.NULL, " @g")
    browser.find(".suggestions:not([hidden]) li").click()
    browser.follow("Reply")
    assert browser.find("#post-1 .prose").text == "Rye, says @guest too @guest"
    browser.find("#post-1 [data-react]").click()
    browser.click("🎉")
    assert browser.find("#post-1 .reactions [aria-pressed=true]").text == "🎉 1"
    browser.follow("Mark as answer")
    assert "Rye" in browser.find("#post-0 .answer").text
    browser.audit()
    browser.follow("Make it a page")
    assert "From an answer by host" in browser.text


def test_an_old_link_finds_its_post_after_a_merge(site, browser):
    old, new = site.shell("""
        from wiki.threads import actions, moving
        host, group = User.objects.get(username="host"), Group.objects.get(slug="garden")
        old, new = (actions.start_thread(host, group, title="Slugs", text="Help") for _ in range(2))
        for number in range(1, 31):
            actions.comment(host, old, text=f"Remedy {number}")
        moving.merge(host, old, new, shown=None)
        print(old.pk, new.pk)
    """).split()
    browser.open(f"{site.url}/t/{old}/#post-29")
    eventually(lambda: browser.driver.current_url == f"{site.url}/t/{new}/?page=2#post-30")
    assert "Remedy 29" in browser.find(":target").text
