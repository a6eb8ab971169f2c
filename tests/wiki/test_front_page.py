from django.core.files.base import ContentFile

from wiki.pages.actions import create_page, trash_page
from wiki.resources.actions import upload
from wiki.threads.actions import start_thread

HOME = "/g/film-club/"


def test_a_group_opens_on_a_page_a_library_or_its_threads(cast, as_):
    owner, member = as_(cast.owner), as_(cast.member)
    start_thread(cast.owner, cast.group, title="Friday's film", text="Which?")
    welcome = create_page(cast.owner, cast.group, title="Welcome", text="Start here.")
    library = create_page(cast.owner, cast.group, title="Films", kind="media_list")
    upload(cast.owner, library, "", ContentFile(b"x", "Vertigo.mkv"))

    owner.post(HOME + "front/", {"page": welcome.pk, "shown": ""})
    assert "Start here." in member.get(HOME).text
    assert "Friday" in member.get(HOME + "threads/").text

    owner.post(HOME + "front/", {"page": library.pk, "shown": welcome.pk})
    assert "Vertigo" in member.get(HOME).text

    owner.post(HOME + "front/", {"page": "", "shown": library.pk})
    assert "threads" in member.get(HOME).context


def test_an_old_screen_does_not_replace_a_newer_choice(cast, as_):
    first, second = (create_page(cast.owner, cast.group, title=title) for title in ("First", "Second"))
    client = as_(cast.owner)
    client.post(HOME + "front/", {"page": first.pk, "shown": ""})
    assert "Someone else" in client.post(HOME + "front/", {"page": second.pk, "shown": ""}).text
    assert client.get(HOME).context["page"] == first


def test_a_group_opens_on_its_threads_while_its_front_page_is_in_the_trash(cast, as_):
    page, client = create_page(cast.owner, cast.group, title="Welcome"), as_(cast.owner)
    client.post(HOME + "front/", {"page": page.pk})
    trash_page(cast.owner, page)
    assert "threads" in client.get(HOME).context
