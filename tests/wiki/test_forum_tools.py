import pytest
from django.core.files.base import ContentFile
from django.test import Client

from wiki.groups import actions as groups
from wiki.models import Attachment, Page, Post, Thread, Token
from wiki.notifications.actions import watch
from wiki.pages.actions import create_page
from wiki.resources.actions import upload
from wiki.threads.actions import comment, delete_post, start_thread, vote


@pytest.fixture
def asked(cast):
    thread = start_thread(cast.member, cast.group, title="Which lens?", text="For dusk", tags=["Gear, #night"])
    comment(cast.owner, thread, text="A fast prime: ![[chart.txt]]", files=[ContentFile(b"f/1.4", "chart.txt")])
    return thread


def listed(client, path, **query):
    return [thread.title for thread in client.get(path, query).context["threads"]]


@pytest.mark.parametrize("path", ["/threads/", "/g/film-club/threads/"])
def test_each_view_lists_its_threads(cast, as_, asked, path):
    lonely = start_thread(cast.member, cast.group, title="Anyone?", text="Hello")
    comment(cast.member, lonely, text="Still hoping")
    vote(cast.owner, asked.posts.get(number=0), 1)
    owner = as_(cast.owner)
    owner.get(lonely.get_absolute_url())
    assert listed(owner, path) == ["Anyone?", "Which lens?"]
    assert listed(owner, path, view="top") == ["Which lens?", "Anyone?"]
    assert listed(owner, path, view="unanswered") == ["Anyone?"]
    assert listed(owner, path, view="unread") == listed(owner, path, tag="Night") == ["Which lens?"]
    comment(cast.member, lonely, text="Hello?")
    assert listed(owner, path, view="unread") == ["Anyone?", "Which lens?"]


def test_the_answer_shows_under_the_question_and_becomes_a_page_once(cast, as_, asked):
    member, url = as_(cast.member), asked.get_absolute_url()
    assert "changed the answer" in member.post(f"{url}1/answer/", {"shown_answer": "7"}, follow=True).text
    page = member.post(f"{url}1/answer/", {"shown_answer": "0"}, follow=True).text
    assert page.index("Answered by") < page.index('id="post-1"')
    for _twice in range(2):
        member.post(f"{url}1/page/")
    made = Page.objects.get()
    assert made.title == "Which lens?" and "A fast prime" in made.text and f"{url}#post-1" in made.text
    assert made.resources.get().file.read_bytes() == b"f/1.4"
    delete_post(cast.owner, asked.posts.get(number=1))
    assert Thread.objects.get().answer is None


def test_reactions_count_each_person_once_and_can_be_taken_back(cast, as_, asked):
    url = f"{asked.get_absolute_url()}1/react/"
    for person in (cast.member, cast.member, cast.owner):
        page = as_(person).post(url, {"on": "🎉"}, follow=True).text
    assert "🎉 2" in page
    assert "🎉 1" in as_(cast.owner).post(url, {"off": "🎉"}, follow=True).text
    assert "Choose one of these" in as_(cast.owner).post(url, {"on": "<b>"}, follow=True).text


def test_a_moderators_edit_is_shown_as_theirs_and_an_attachment_can_go(cast, as_, asked):
    owner, url = as_(cast.owner), asked.get_absolute_url()
    page = owner.post(f"{url}0/edit/", {"title": "Which lens?", "text": "For dawn", "tags": "day"}, follow=True)
    assert 'edited by moderator <a class="person" href="/u/owner/">' in page.text and page.context["tags"] == ["day"]
    owner.post(f"{url}1/edit/", {"text": "A prime", "remove": Attachment.objects.get().pk})
    assert not Attachment.objects.exists() and not asked.posts.get(number=1).moderated


def test_bookmarks_list_only_what_may_still_be_read(cast, as_, asked):
    page = create_page(cast.owner, cast.group, title="Rules")
    items = {"thread": asked, "page": page, "resource": upload(cast.owner, page, "", ContentFile(b"x", "map.txt"))}
    member = as_(cast.member)
    for kind, item in [*items.items()] * 2:
        shown = member.post(f"/bookmarks/{kind}/{item.pk}/", {"on": ""}, follow=True).text
        assert f"/bookmarks/{kind}/{item.pk}/" in shown
    assert [row.item for row in member.get("/bookmarks/").context["bookmarks"]] == [*items.values()][::-1]
    groups.remove(cast.owner, cast.group, cast.member)
    assert not member.get("/bookmarks/").context["bookmarks"]


def test_a_move_to_more_readers_is_made_only_after_a_warning(cast, as_, asked, client):
    create_page(cast.owner, cast.group, title="Budget")
    comment(cast.owner, asked, text="See [[Budget]]")
    public, owner = groups.create_group(cast.owner, name="Open", join_rule="open"), as_(cast.owner)
    url = asked.get_absolute_url()
    warned = owner.post(f"{url}move/", {"group": public.pk})
    assert "anyone will be able to read" in warned.text and client.get(url).status_code == 404
    owner.post(f"{url}move/", warned.context["form"].data.dict())
    page = client.get(url).text
    assert "For dusk" in page and "film-club" not in page


def test_a_move_out_of_sight_takes_notifications_and_search_with_it(cast, as_, asked):
    staff, member = groups.create_group(cast.owner, name="Staff"), as_(cast.member)
    paths = ("/notifications/", "/notifications/settings/", "/search/?q=dusk")
    assert all("Which lens?" in member.get(path).text for path in paths)
    as_(cast.owner).post(f"{asked.get_absolute_url()}move/", {"group": staff.pk})
    assert [path for path in paths if "Which lens?" in member.get(path).text] == []


def test_merging_keeps_every_post_and_old_links_follow(cast, as_, asked):
    second, third = (start_thread(cast.owner, cast.group, title=title, text=title) for title in ("Lenses", "Glass"))
    owner, member, old = as_(cast.owner), as_(cast.member), asked.get_absolute_url()
    watch(cast.member, asked, on=True)
    member.post(f"/bookmarks/thread/{asked.pk}/", {"on": ""})
    assert "into itself" in owner.post(f"{old}merge/", {"into": old}).text
    owner.post(f"{old}merge/", {"into": f"http://testserver{second.get_absolute_url()}#post-0"})
    owner.post(f"{second.get_absolute_url()}merge/", {"into": third.pk})
    assert member.get(old).url == f"{third.get_absolute_url()}?page=1&merged_at=2"
    assert as_(cast.outsider).get(old).status_code == 404
    member.post(f"{old}comment/", {"text": "Typed meanwhile"})
    posts = [(post.number, post.text[:6]) for post in Post.objects.filter(thread=third).order_by("number")]
    assert posts == list(enumerate(["Glass", "Lenses", "For du", "A fast", "Typed "]))
    assert "Glass" in member.get("/bookmarks/").text and "Glass" in member.get("/notifications/settings/").text


def test_the_api_does_what_moderators_do(cast, asked):
    headers = {"Authorization": f"Bearer {Token.issue(cast.owner, 'Bot', 'write')}"}

    def call(method, path, **data):
        return getattr(Client(), method)(f"/api{path}", data, content_type="application/json", headers=headers)

    thread, group = f"/threads/{asked.pk}", "/groups/film-club"
    call("put", f"{thread}/answer", number=1)
    call("put", f"{thread}/posts/1/reaction", emoji="👍")
    state = call("put", f"{thread}/state", pinned=True, locked=True).json()
    assert (state["pinned"], state["locked"], state["answer"], state["tags"]) == (True, True, 1, ["gear", "night"])
    post = call("get", f"{thread}/posts/1").json()
    assert post["reactions"] == {"👍": 1} and post["attachments"][0]["name"] == "chart.txt"
    call("post", f"{thread}/posts/0/reports", reason="Rude")
    assert call("get", f"{group}/reports").json()["items"][0]["reporter"] == "owner"
    call("delete", f"{thread}/posts/0/reports")
    call("post", f"{group}/members", username="member", action="ban")
    assert {row["username"]: row["status"] for row in call("get", f"{group}/members").json()["items"]}[
        "member"
    ] == "banned"
    assert [row["action"] for row in call("get", f"{group}/log").json()["items"]][-2:] == ["dismissed", "banned"]
    assert call("post", f"{group}/invitations", email="nonsense").status_code == 422
    link = call("post", f"{group}/invitations", uses=3).json()["url"]
    assert Client().get(link).status_code == 200
    call("delete", f"{group}/invitations/{call('get', f'{group}/invitations').json()['items'][0]['id']}")
    assert Client().get(link).status_code == 404
    groups.create_group(cast.owner, name="Open", join_rule="open")
    assert call("post", f"{thread}/move", group="open").status_code == 409
    assert call("post", f"{thread}/move", group="open", allow_new_readers=True).json()["group"] == "open"
    assert call("delete", thread).status_code == 204 and not Thread.objects.exists()


def test_an_old_screen_does_not_undo_newer_tags(cast, as_, asked):
    url = f"{asked.get_absolute_url()}0/edit/"
    old = as_(cast.member).get(url).context["form"].initial
    as_(cast.owner).post(url, old | {"tags": "solved"})
    assert "has been changed" in as_(cast.member).post(url, old).text
    assert [tag.name for tag in asked.tags.all()] == ["solved"]
