import json
import re

import pytest
from django.core.exceptions import ValidationError

from recommender.models import Impression
from wiki import markup
from wiki.messaging import actions
from wiki.messaging.models import Door, Message
from wiki.models import SearchEntry
from wiki.threads.actions import start_thread


def test_a_message_is_unread_until_opened_and_reaches_neither_search_nor_the_recommender(cast, as_):
    as_(cast.owner).post("/messages/new/", {"person": "member", "text": "Hello <b>"})
    client = as_(cast.member)
    assert "1 new" in client.get("/messages/").text
    assert "Hello" in client.get("/messages/with/owner/").text
    assert "1 new" not in client.get("/messages/").text
    assert "Hello" not in as_(cast.outsider).get("/messages/with/owner/").text
    assert not SearchEntry.objects.exists() and not Impression.objects.exists()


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
    actions.unsend(cast.outsider, message)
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
