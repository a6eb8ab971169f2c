import pytest
from django.contrib.auth.models import User
from django.test import Client, override_settings

from tests.support.servers import free_port
from wiki.groups import actions as groups
from wiki.pages import actions as pages
from wiki.site.mail import mail_settings
from wiki.threads import actions as threads

BROWSER = {"Accept": "text/html", "Referer": "http://testserver/t/1/"}
TYPED, SHOWN = {"text": "Long <b>thought</b> 思考", "base": 1}, "Long &lt;b&gt;thought&lt;/b&gt; 思考</textarea>"


@pytest.fixture
def reply_url(cast):
    return threads.start_thread(cast.owner, cast.group, title="Secret", text="x").get_absolute_url() + "comment/"


def test_an_expired_session_keeps_the_text_and_leads_back_to_the_form(client, reply_url):
    response = client.post(reply_url, TYPED, headers=BROWSER)
    assert SHOWN in response.text
    assert 'href="/accounts/login/?next=http%3A//testserver/t/1/"' in response.text


def test_a_stale_form_keeps_the_text_unless_another_site_sent_it(cast, reply_url):
    client = Client(enforce_csrf_checks=True)
    client.force_login(cast.member)
    assert SHOWN in client.post(reply_url, TYPED, headers=BROWSER).text
    foreign = client.post(reply_url, TYPED, headers=BROWSER | {"Referer": "http://127.0.0.1:1/"})
    assert "has expired" in foreign.text
    assert "thought" not in foreign.text


def test_a_member_removed_while_typing_keeps_the_text_and_learns_nothing(cast, as_, reply_url):
    groups.remove(cast.owner, cast.group, cast.member)
    response = as_(cast.member).post(reply_url, TYPED, headers=BROWSER)
    assert (response.status_code, SHOWN in response.text, "Secret" in response.text) == (404, True, False)


def test_an_edit_to_a_page_deleted_meanwhile_keeps_the_text(cast, as_):
    page = pages.create_page(cast.owner, cast.group, title="Plans", text="x")
    url = page.get_absolute_url() + "edit/"
    page.delete()
    assert SHOWN in as_(cast.member).post(url, TYPED, headers=BROWSER).text


def test_opening_the_address_of_a_button_shows_a_page(cast, as_, reply_url):
    member = as_(cast.member)
    assert member.get(reply_url + "?page=2").url == reply_url.replace("comment/", "?page=2")
    assert "Go home" in member.get("/g/film-club/leave/", headers=BROWSER).text


def test_bad_requests_and_failures_get_a_page_without_the_database(client):
    assert "not the address" in client.get("/", headers={"Host": "elsewhere"}).text
    client.raise_request_exception = False
    response = client.get("/")  # This test may not use the database.
    assert (response.status_code, "went wrong on the server" in response.text) == (500, True)


def test_a_mail_server_that_is_down_is_reported(db, client):
    User.objects.create_user("member", "member@example.org")
    with override_settings(WAYPOST_SENDS_MAIL=True, **mail_settings(f"smtp://127.0.0.1:{free_port()}")):
        response = client.post("/accounts/password/reset/", {"email": "member@example.org"}, follow=True)
    assert "could not be sent" in response.text


def test_a_first_comment_on_a_public_page_outlives_its_session(cast, client):
    groups.update_group(cast.owner, cast.group, join_rule="open")
    url = pages.create_page(cast.owner, cast.group, title="Plans").get_absolute_url() + "discussion/"
    assert SHOWN in client.post(url, TYPED, headers=BROWSER).text
