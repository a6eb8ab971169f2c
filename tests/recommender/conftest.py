import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from lxml import html

from wiki.site.sample import loader


@pytest.fixture
def demo(db, monkeypatch):
    """The sample site, after a rebuild. It has no posters, which take a third of its time to draw."""
    monkeypatch.setattr(loader.posters, "title_card", lambda work: b"")
    monkeypatch.setattr(loader, "set_poster", lambda resource, picture: None)
    loader.load("http://127.0.0.1:9")
    call_command("recommend")
    return User.objects.get(username="demo")


@pytest.fixture
def shown():
    """`shown(client, kind, url)` is the reason on each card of a page, by its title."""

    def cards(client, kind, url="/"):
        found = html.fromstring(client.get(url).text).xpath(f"//*[@data-recommendation='{kind}']")
        return {card.findtext(".//h3/a"): card.find_class("reason")[0].text for card in found}

    return cards
