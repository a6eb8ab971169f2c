"""On a small site the models link everything with something, but a reason must still be true."""

import pytest
from django.core.files.base import ContentFile
from django.core.management import call_command

from recommender.engine.records import Access, Document, Event, Request
from recommender.engine.site import Site
from wiki.groups.actions import create_group
from wiki.pages.actions import create_page
from wiki.resources.actions import upload
from wiki.threads.actions import start_thread

UNRELATED = {
    "Parking on the high street": "The council has painted yellow lines, and wardens ticket cars every evening.",
    "Lost tabby cat": "She went missing on Tuesday evening near the allotments, so please check your sheds.",
    "Choir needs tenors": "We rehearse Handel in the chapel every Thursday. No audition, and sheet music is provided.",
    "Broadband outage": "Fibre has been down since the storm knocked over a cabinet. The router blinks orange.",
    "Plum jam recipe": "Simmer two kilos of stoned plums with sugar and lemon juice, then pour into sterilised jars.",
}
CLAIMS = ("similar", "people", "Others", "Because you read", "Because you watched")


@pytest.fixture
def village(cast):
    return create_group(cast.owner, name="Village", join_rule="open")


def claims(cards):
    assert cards
    return {title: reason for title, reason in cards.items() if any(claim in reason for claim in CLAIMS)}


def test_threads_that_share_only_an_author_claim_no_more(cast, village, as_, shown):
    threads = [start_thread(cast.owner, village, title=title, text=text) for title, text in UNRELATED.items()]
    client = as_(cast.outsider)
    client.get(threads[1].get_absolute_url())
    call_command("recommend")
    for url in ("/picks/thread/", *(thread.get_absolute_url() for thread in threads)):
        assert claims(shown(client, "thread", url)) == {}


def test_a_shared_subject_is_still_named(cast, village, as_, shown):
    for title, text in UNRELATED.items():
        start_thread(cast.owner, village, title=title, text=text)
    found = start_thread(cast.owner, village, title="Found a tabby", text="Asleep in my greenhouse.")
    call_command("recommend")
    cards = shown(as_(cast.outsider), "thread", found.get_absolute_url())
    assert claims(cards) == {"Lost tabby cat": "On a similar subject"}


def test_a_format_or_a_year_is_no_subject(cast, village, as_, shown):
    page = create_page(cast.owner, village, title="Films", kind="media_list")
    names = ["Heat (1995).mkv", "Casino (1995).mkv", "Vertigo.mp4", "Alien.mp4"]
    heat, *_ = [upload(cast.owner, page, "", ContentFile(b"x", name)) for name in names]
    call_command("recommend")
    assert claims(shown(as_(cast.outsider), "resource", heat.get_absolute_url())) == {}


@pytest.mark.parametrize(("viewer", "said"), [("author", False), ("", False), ("neighbour", True)])
def test_the_same_people_are_members_who_wrote_neither(viewer, said):
    site, access = Site([Document(key, "", author="author") for key in "abcd"], "forum"), Access(public=[""])
    site.record(Event(viewer, key, at, "view") for at, key in enumerate("ab"))
    site.fit(access)
    (picks,) = site.recommend([Request(about="a")], access, 3).values()
    assert ("next" in [pick.reason for pick in picks]) == said
