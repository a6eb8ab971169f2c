import feedparser
import pytest
from django.core.files.base import ContentFile
from django.test import Client
from lxml import etree

from wiki.models import Token
from wiki.threads.actions import comment, edit_post, start_thread


def client_with(secret):
    return Client(headers={"Authorization": f"Bearer {secret}"})


@pytest.fixture
def api(cast):
    return client_with(Token.issue(cast.member, "Test", "write"))


def test_a_token_is_shown_once_stored_as_a_digest_and_can_be_revoked(cast, as_):
    secret = as_(cast.member).post("/tokens/", {"name": "Script", "scope": "read"}, follow=True).context["secret"]
    assert secret not in str(Token.objects.values().get())
    assert client_with(secret).get("/api/groups/film-club").json()["name"] == "Film Club"
    assert client_with(secret).post("/api/groups", {"name": "New"}, "application/json").status_code == 403
    as_(cast.member).post(f"/tokens/{Token.objects.get().pk}/revoke/")
    assert client_with(secret).get("/api/groups/film-club").status_code == 401


def test_an_unknown_call_is_refused_in_json(api):
    strict = Client(enforce_csrf_checks=True)
    for response in (api.get("/api/group"), api.get("/api/groups/"), strict.post("/api/nothing")):
        assert response.status_code == 404 and "no such call" in response.json()["detail"]


def test_a_cookie_counts_for_nothing(cast, as_):
    assert as_(cast.member).get("/api/groups/film-club").status_code == 404


def test_paging_gives_each_thread_once(cast, api):
    made = [start_thread(cast.owner, cast.group, title="Hi", text="Hi").pk for _ in range(5)]
    seen, after = [], 0
    while after is not None:
        page = api.get("/api/groups/film-club/threads", {"limit": 2, "after": after}).json()
        seen, after = seen + [item["id"] for item in page["items"]], page["next"]
    assert seen == made


def test_an_etag_stops_a_lost_update(api):
    thread = api.post("/api/groups/film-club/threads", {"title": "Hi", "text": "One"}, "application/json").json()
    url = f"/api/threads/{thread['id']}/posts/0"
    read = {"If-Match": api.get(url)["ETag"]}
    statuses = [api.patch(url, {"text": t}, "application/json", headers=h).status_code for t, h in
                [("Two", {}), ("Two", read), ("Three", read)]]  # fmt: skip
    assert statuses == [428, 200, 412] and api.get(url).json()["text"] == "Two"


def test_a_private_feed_needs_a_feed_token(cast, client):
    start_thread(cast.owner, cast.group, title="Odd \x0b <title>", text="Hi")
    url = "/g/film-club/threads.atom"
    feed = etree.fromstring(client.get(url, {"token": Token.issue(cast.member, "Reader", "feeds")}).content)
    assert feed.findtext("{*}entry/{*}title") == "Odd  <title>"
    assert client.get(url, {"token": Token.issue(cast.member, "Script", "write")}).status_code == 404
    assert client_with(Token.issue(cast.member, "Reader", "feeds")).get("/api/groups").status_code == 401


def test_a_script_keeps_a_page_and_its_files(api):
    made = api.post("/api/groups/film-club/pages", {"title": "Films", "text": "*Old*"}, "application/json")
    url, read = f"/api/pages/{made.json()['id']}", {"If-Match": made["ETag"]}
    page = api.patch(url, {"title": "Movies", "text": "*New*"}, "application/json", headers=read).json()
    assert (page["slug"], page["html"].strip()) == ("movies", "<p><em>New</em></p>")
    assert api.patch(url, {"text": "Late"}, "application/json", headers=read).status_code == 412
    assert api.get(f"{url}/revisions").json()["items"][0]["author"] == "member"
    file = api.post(f"{url}/resources?folder=Silent/1920s", {"file": ContentFile(b"reel", "a.mp4")}).json()
    assert b"".join(api.get(f"/api/resources/{file['id']}/file", headers={"Range": "bytes=2-"})) == b"el"


def test_picks_have_reasons_and_follow_logged_views(cast, api):
    thread = start_thread(cast.owner, cast.group, title="Noir", text="Hi")
    (pick,) = api.get("/api/recommendations").json()
    assert pick["title"] == "Noir" and pick["reason"]
    api.post("/api/impressions", {"kind": "thread", "id": thread.pk}, "application/json")
    assert [row["id"] for row in api.get("/api/impressions").json()["items"]] == [thread.pk]
    assert api.get("/api/recommendations").json() == []


def test_a_misspelt_field_is_refused_but_a_record_can_be_sent_back_whole(api):
    page = api.post("/api/groups/film-club/pages", {"title": "Films"}, "application/json").json()
    url, anyhow = f"/api/pages/{page['id']}", {"If-Match": "*"}
    refusal = api.patch(url, {"txet": "New"}, "application/json", headers=anyhow)
    assert refusal.status_code == 422 and "No field is named 'txet'" in refusal.json()["detail"][0]["msg"]
    assert api.patch(url, page | {"text": "New"}, "application/json", headers=anyhow).json()["text"] == "New"


@pytest.mark.parametrize(
    ("url", "body"),
    [
        ("/api/groups", {"name": " "}),
        ("/api/groups/film-club/pages", {"title": " "}),
        ("/api/groups/film-club/threads", {"title": " ", "text": "Hi"}),
        ("/api/groups/film-club/threads", {"title": "Hi", "text": " \n"}),
    ],
)
def test_spaces_alone_are_refused_as_in_the_forms(api, url, body):
    assert api.post(url, body, "application/json").status_code == 422


def test_a_feed_reader_gets_working_links_edits_and_nothing_twice(cast, client):
    thread = start_thread(cast.owner, cast.group, title="Noir", text="Hi")
    post = comment(cast.owner, thread, text="[Groups](/groups/)")
    url = f"/t/{thread.pk}/posts.atom?token={Token.issue(cast.member, 'Reader', 'feeds')}"
    seen = {"If-None-Match": client.get(url)["ETag"]}
    assert client.get(url, headers=seen).status_code == 304
    post = edit_post(cast.owner, post, text="[All groups](/groups/)")
    entry = feedparser.parse(client.get(url, headers=seen).content).entries[0]
    assert (entry.title, entry.updated) == ("Re: Noir", post.edited.isoformat())
    assert 'href="http://testserver/groups/"' in entry.summary


def test_a_field_of_another_kind_of_record_is_refused_but_a_record_goes_back_whole(api):
    def send(method, path, body):
        return getattr(api, method)(f"/api/{path}", body, "application/json", headers={"If-Match": "*"})

    assert send("post", "groups/film-club/pages", {"title": "A", "description": "Lost"}).status_code == 422
    assert send("post", "groups/film-club/threads", {"title": "A", "text": "B", "kind": "standard"}).status_code == 422
    page = send("post", "groups/film-club/pages", {"title": "A"}).json()["id"]
    thread = send("post", "groups/film-club/threads", {"title": "A", "text": "B"}).json()["id"]
    group = send("post", "groups", {"name": "Mine"}).json()["slug"]
    assert api.post(f"/api/pages/{page}/resources", {"file": ContentFile(b"", "a"), "folder": "x"}).status_code == 422
    file = api.post(f"/api/pages/{page}/resources", {"file": ContentFile(b"", "a.txt")}).json()["id"]
    for path in (f"pages/{page}", f"threads/{thread}/posts/0", f"groups/{group}", f"resources/{file}"):
        record = api.get(f"/api/{path}").json()
        assert send("patch", path, record).json() == record
    for path in (f"resources/{file}", f"pages/{page}", f"threads/{thread}/posts/0"):
        assert api.delete(f"/api/{path}", headers={"If-Match": '"stale"'}).status_code == 412
        assert api.delete(f"/api/{path}").status_code == 204


def test_search_pages_as_other_lists_do(cast, api):
    made = {start_thread(cast.owner, cast.group, title="Soup", text="Leek").pk for _ in range(3)}
    first = api.get("/api/search?q=soup&limit=2").json()
    second = api.get(f"/api/search?q=soup&limit=2&after={first['next']}").json()
    assert sorted(hit["id"] for hit in first["items"] + second["items"]) == sorted(made) and second["next"] is None


def test_too_large_a_body_is_refused_in_json(api):
    response = api.post("/api/groups", {"name": "x" * 9_000_000}, "application/json")
    assert (response.status_code, response.json()) == (413, {"detail": "The body is too large."})


def test_an_empty_feed_keeps_its_etag(db, client):
    etag = client.get("/changes.atom")["ETag"]
    assert "<updated>1970" in client.get("/changes.atom").text
    assert client.get("/changes.atom", headers={"If-None-Match": etag}).status_code == 304
