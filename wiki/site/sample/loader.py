"""Builds the sample site through the wiki's own actions. The five groups follow Patel (2022), table 2."""

import random
from collections import Counter
from datetime import timedelta
from importlib.resources import files

from django.apps import apps
from django.contrib.auth import get_user_model
from django.contrib.auth.models import AnonymousUser
from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from wiki import signals
from wiki.accounts.models import SiteSettings
from wiki.core import conf
from wiki.core.types import Reader, User
from wiki.groups.actions import create_group, join
from wiki.groups.models import Group, JoinRule
from wiki.pages.actions import create_page
from wiki.pages.models import Page
from wiki.resources.actions import upload
from wiki.resources.artwork import set_poster
from wiki.site.sample import catalogue, placeholders, posters, table
from wiki.site.secret import stored_secret
from wiki.threads.actions import comment, start_thread
from wiki.threads.answers import mark_answer
from wiki.threads.models import Thread

ADMIN = "demo"
GROUPS = {
    "Commons": "A bit of everything, and the film library.",
    "Play": "Games on screens, tables and pitches.",
    "Public Affairs": "Elections, budgets and markets.",
    "Workshop": "Writing and running software.",
    "Reading Room": "News, pastimes and the book shelf.",
}
# Each sample member's thread topic and favourite genre.
TASTES = {
    "coder": ("software", "Science fiction"),
    "gamer": ("gaming", "Horror"),
    "voter": ("politics", "Drama"),
    "investor": ("stocks", "Mystery"),
    "fan": ("sports", "Comedy"),
    ADMIN: ("software", "Science fiction"),
}
TAGS = {
    "Which language should a beginner learn first?": ["beginners", "advice"],
    "How many tests are enough?": ["advice"],
    "Git branches for a team of three": ["advice"],
}
ANSWERED = {"Which language should a beginner learn first?"}
ABOUT = """This site is a **sample**. Its threads, summaries and members were written for it.
The films and books are in the public domain, and their files here are placeholders.

## Things to try

1. Open a few threads or films, and watch your home page change.
2. Edit this page, then look at its history. See [[What a page can do]], or browse the [[Films]].
3. Under *Administration*, test the sample description source.
"""

Labelled = list[tuple[Model, str]]


@transaction.atomic
def load(catalogue_url: str) -> str:
    """Build the site unless it is there, point its source at the catalogue, and return the admin's password."""
    password = stored_secret(conf.data_folder() / "demo_password")[:12]
    sources = apps.get_model("media_jobs.Source").objects
    if not Group.objects.exists():
        sources.all().delete()  # The sample asks no outside site.
        _build(password)
    sources.update_or_create(
        name=catalogue.SOURCE["name"], defaults=catalogue.SOURCE | {"url": f"{catalogue_url}/find?q="}
    )
    return password


def _build(password: str) -> None:
    SiteSettings(pk=1, name="Waypost sample").save()
    users = get_user_model().objects
    host = users.create_user("librarian")
    people = {name: users.create_user(name) for name in TASTES if name != ADMIN}
    groups = {
        name: create_group(host, name=name, description=f"{about} (Sample)", join_rule=JoinRule.OPEN)
        for name, about in GROUPS.items()
    }
    about = create_page(host, groups["Commons"], title="About this sample", text=ABOUT)
    _tour(host, about)
    threads = _threads(host, groups, people)
    works = _library(host, groups["Commons"], "Films", "film") + _library(host, groups["Reading Room"], "Books", "book")
    people[ADMIN] = users.create_superuser(ADMIN, password=password)
    for name in ("Commons", "Workshop"):
        join(people[ADMIN], groups[name])
    chance = random.Random(0)
    for name, (topic, genre) in TASTES.items():
        _browse(people[name], chance.sample([item for item, label in threads if label == topic], 5))
        _browse(people[name], chance.sample([item for item, label in works if genre in label], 4))
    for group in groups.values():  # So that some threads stand out.
        _browse(AnonymousUser(), list(group.threads.filter(replies__gt=0).order_by("-created")[:2]))


def _tour(host: User, parent: Page) -> None:
    text = (files(__package__) / "tour.md").read_text(encoding="utf-8")
    page = create_page(host, parent.group, title="What a page can do", text=text, parent=parent, tags=["help"])
    genres = Counter(work["genres"].split(",")[0] for work in catalogue.WORKS if work["kind"] == "film")
    rows = ["Genre,Films", *(f"{genre},{count}" for genre, count in genres.most_common())]
    upload(host, page, "", ContentFile("\n".join(rows).encode(), "genres.csv"))


def _threads(host: User, groups: dict[str, Group], people: dict[str, User]) -> Labelled:
    authors = {TASTES[name][0]: person for name, person in people.items()}
    threads: Labelled = []
    for age, row in enumerate(table("threads")):
        author, group = authors[row["topic"]], groups[row["group"]]
        join(author, group)
        thread = start_thread(host, group, title=row["title"], text=row["text"], tags=TAGS.get(row["title"], []))
        if row["reply"]:
            reply = comment(author, thread, text=row["reply"])
            if thread.title in ANSWERED:
                mark_answer(host, thread, reply.number)
        moment = timezone.now() - timedelta(hours=1 + age * 7 % 50)
        Thread.objects.filter(pk=thread.pk).update(created=moment, last_activity=moment)
        thread.posts.update(created=moment)
        threads.append((thread, row["topic"]))
    return threads


def _library(host: User, group: Group, title: str, kind: str) -> Labelled:
    text = "Public-domain works, as sample placeholders."
    page = create_page(host, group, title=title, text=text, kind=Page.Kind.MEDIA_LIST)
    apps.get_model("media_jobs.LookupSwitch").objects.create(page=page, on=True)
    make = placeholders.film if kind == "film" else placeholders.book
    works = [(upload(host, page, "", make(work)), work) for work in catalogue.WORKS if work["kind"] == kind]
    for resource, work in works:
        set_poster(resource, posters.title_card(work))
    return [(resource, work["genres"]) for resource, work in works]


def _browse(user: Reader, items: list[Model]) -> None:
    for back, item in enumerate(reversed(items), 1):
        at = timezone.now() - timedelta(minutes=10 * back)
        signals.interacted.send(type(item), user=user, item=item, action="view", at=at)
