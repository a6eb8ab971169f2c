import io
import json
import re
import zipfile
from uuid import uuid4

import pytest
from django.core.exceptions import ValidationError
from lxml import html

from recommender.models import Impression
from wiki import markup
from wiki.home import departures, personal
from wiki.messaging import actions
from wiki.messaging.access import may_write
from wiki.messaging.models import Complaint, Door, Message
from wiki.models import Notification, Unindexed
from wiki.threads.actions import start_thread


def test_a_message_is_unread_until_opened_and_reaches_neither_search_nor_the_recommender(cast, as_):
    as_(cast.owner).post("/messages/new/", {"person": "member", "text": "Hello <b>"})
    client = as_(cast.member)
    assert "1 new" in client.get("/messages/").text
    assert "Hello" in client.get("/messages/with/owner/").text
    assert "1 new" not in client.get("/messages/").text
    assert "Hello" not in as_(cast.outsider).get("/messages/with/owner/").text
    assert not Unindexed.objects.exists() and not Impression.objects.exists()


def test_paging_back_reaches_every_message(cast, as_):
    for number in range(45):
        actions.send(cast.owner, cast.member, f"Note{number}")
    latest = as_(cast.member).get("/messages/with/owner/")
    earlier = as_(cast.member).get("/messages/with/owner/", {"before": latest.context["earlier"]})
    assert re.findall(r"Note(\d+)", earlier.text + latest.text) == [str(number) for number in range(45)]


@pytest.mark.parametrize(
    ("open_to", "allowed"), [("everyone", {"owner", "outsider"}), ("groups", {"owner"}), ("nobody", set())]
)
def test_a_member_chooses_who_may_write(cast, as_, open_to, allowed):
    Door.objects.create(user=cast.member, open_to=open_to)
    for name in ("owner", "outsider"):
        as_(getattr(cast, name)).post("/messages/with/member/", {"text": "Hi"})
    assert set(Message.objects.values_list("sender__username", flat=True)) == allowed


def test_a_block_holds_and_a_report_outlives_its_message(cast, as_):
    message = actions.send(cast.outsider, cast.member, "Rude words")
    for action in (f"report {message.pk}", "block"):
        as_(cast.member).post("/messages/with/outsider/act/", {"action": action})
    with pytest.raises(ValidationError, match="no longer"):
        actions.unsend(cast.outsider, message)
    message.delete()
    html = as_(cast.outsider).post("/messages/with/member/", {"text": "More words"}).text
    assert "You cannot write" in html and "More words" in html
    assert "Rude words" in as_(cast.admin).get("/admin/reported-messages/").text


def test_a_conversation_leaves_the_database_once_both_have_deleted_it(cast, as_):
    actions.send(cast.owner, cast.member, "Hello")
    as_(cast.member).post("/messages/with/owner/act/", {"action": "clear"})
    assert "Hello" not in as_(cast.member).get("/messages/with/owner/").text
    assert "Hello" in as_(cast.owner).get("/messages/with/member/").text
    as_(cast.owner).post("/messages/with/member/act/", {"action": "clear"})
    assert not Message.objects.exists()


def test_writing_to_many_strangers_is_limited(cast, settings):
    settings.WAYPOST_RATES = {"conversation": 1}
    for _ in range(2):
        actions.send(cast.outsider, cast.member, "Hi")
    with pytest.raises(ValidationError, match="Try again"):
        actions.send(cast.outsider, cast.owner, "Hi")


def test_a_shared_thread_is_a_card_only_for_those_who_may_read_it(cast, as_):
    thread = start_thread(cast.owner, cast.group, title="Surprise party", text="Shh")
    for name, sees in (("member", True), ("outsider", False)):
        actions.send(cast.owner, getattr(cast, name), f"Look: http://testserver{thread.get_absolute_url()}")
        assert ("Surprise party" in as_(getattr(cast, name)).get("/messages/with/owner/").text) == sees


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Hi :smile: :-)", "Hi 😄 🙂"),
        (":+1::tada:", "👍🎉"),
        ("`:smile: :-)`", ":smile: :-)"),
        ("http://localhost/:smile:/a", "http://localhost/:smile:/a"),
        ("At 10:100:30 (see a:) :nonsense:", "At 10:100:30 (see a:) :nonsense:"),
    ],
)
def test_shortcuts_become_emoji_except_in_code_and_urls(text, shown):
    assert re.sub("<.*?>", "", markup.render(text)).strip() == shown


def test_the_picker_has_every_category_and_skin_tones(client):
    categories = json.loads(client.get("/emoji.json").content)
    rows = {row[0]: row for rows in categories.values() for row in rows}
    assert len(categories) == 9 and len(rows) > 1800 and rows["👋"][3][-1] == "👋🏿"
    assert "sad" in rows["😢"][4].split() and "thanks" in rows["🙏"][4].split()
    assert rows["🫩"][1] == "face with bags under eyes"


def test_a_report_outlives_both_accounts(cast, as_):
    actions.report(cast.member, actions.send(cast.outsider, cast.member, "Rude words"))
    for person in (cast.outsider, cast.member):
        departures.delete_account(person, erase_posts=True)
    page = as_(cast.admin).get("/admin/reported-messages/").text
    assert "Rude words" in page and "From outsider to Someone" in page and not Message.objects.exists()


def test_a_deleted_message_leaves_the_open_page_and_the_last_one_takes_the_conversation(cast, as_):
    first, second = (actions.send(cast.owner, cast.member, text) for text in ("One", "Two"))
    client, poll = as_(cast.member), f"/messages/with/owner/since/{second.pk}/?first={first.pk}&count=2"
    assert client.get(poll).status_code == 204
    actions.unsend(cast.owner, first)
    assert client.get(poll).json() == {"kept": [second.pk]} and client.get("/messages/").context["rows"]
    actions.unsend(cast.owner, second)
    assert not client.get("/messages/").context["rows"]


def test_having_written_to_someone_is_remembered_after_both_delete_it(cast, as_):
    actions.send(cast.member, cast.outsider, "Hello")
    for user, other in [(cast.member, "outsider"), (cast.outsider, "member")]:
        Door.objects.create(user=user, open_to="nobody")
        as_(user).post(f"/messages/with/{other}/act/", {"action": "clear"})
    assert may_write(cast.outsider, cast.member) and not may_write(cast.member, cast.outsider)


def test_a_line_break_is_one_character(cast, as_):
    for ending in ("ab", "abc"):
        as_(cast.owner).post("/messages/with/member/", {"text": "a\r\n" * 2499 + ending})
    assert len(Message.objects.get().text) == 5000


@pytest.mark.parametrize("ending", ["", ".", "/unread/", "/?page=2#post-31", "/を見て"])
def test_any_address_of_a_thread_is_a_card(cast, as_, ending):
    thread = start_thread(cast.owner, cast.group, title="Surprise party", text="Shh")
    actions.send(cast.owner, cast.member, f"http://testserver/t/{thread.pk}{ending}")
    assert "Surprise party" in as_(cast.member).get("/messages/with/owner/").text


def test_the_download_has_blocks_and_the_setting(cast):
    Door.objects.create(user=cast.member, open_to="groups")
    actions.block(cast.member, cast.outsider, on=True)
    actions.block(cast.owner, cast.member, on=True)
    personal.write_archive(cast.member, file := io.BytesIO())
    settings = json.loads(zipfile.ZipFile(file).read("message-settings.json"))
    assert settings == [{"open_to": "groups", "blocked": ["outsider"]}]


@pytest.mark.parametrize("text", ["2*3*4", "a<b and c>d", "# _not_ [[markup]] &amp;", "<script>x</script>"])
def test_a_message_is_plain_text(cast, text):
    assert html.fromstring(f"<p>{actions.send(cast.owner, cast.member, text).html}</p>").text_content() == text


def test_a_retry_sends_nothing_twice(cast, as_):
    client, key = as_(cast.owner), uuid4()
    for text in ("Hello", "Hello", "Typed after Back"):
        client.post("/messages/with/member/", {"text": text, "key": key})
    assert [message.text for message in Message.objects.order_by("pk")] == ["Hello", "Typed after Back"]


@pytest.mark.parametrize(("erase", "blocked", "theirs_stay"), [(0, 0, True), (1, 0, False), (1, 1, True)])
def test_a_conversation_stays_with_the_person_who_remains(cast, as_, erase, blocked, theirs_stay):
    actions.send(cast.member, cast.outsider, "My words")
    actions.send(cast.outsider, cast.member, "Their words")
    actions.block(cast.member, cast.outsider, on=blocked)
    departures.delete_account(cast.outsider, erase_posts=erase)
    client = as_(cast.member)
    address = client.get("/messages/").context["rows"][0][0].get_absolute_url()
    page = client.get(address).text
    assert "My words" in page and ("Their words" in page) == theirs_stay and "outsider" not in page
    client.post(address, {"action": "clear"})
    assert not Message.objects.exists()


def test_admins_are_told_of_a_report_and_can_reopen_it(cast, as_):
    actions.report(cast.member, actions.send(cast.outsider, cast.member, "Rude"))
    client = as_(cast.admin)
    assert "member reported a message" in client.get("/notifications/").text
    close = f"/admin/reported-messages/{Complaint.objects.get().pk}/close/"
    assert "Reopen" in client.post(close, follow=True).text
    assert "open again" in client.post(close, {"reopen": ""}, follow=True).text


def test_the_notice_of_a_reported_message_names_no_group(cast, as_):
    Notification.objects.create(user=cast.admin, actor=cast.member, verb="complained", path="/admin/")
    page = as_(cast.admin).get("/notifications/").text
    assert "member reported a message" in page and "None" not in page
