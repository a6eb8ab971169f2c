from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.utils import timezone

from recommender.history import log_view
from wiki.groups.actions import create_group
from wiki.models import Membership, Thread
from wiki.threads.actions import start_thread


@pytest.fixture
def town(db):
    """Walkers are in Hills, Maps and the private Huts; cooks in Soup and Bread. Ann is only in Hills.

    Only each group's hit is new. The others have settled, and set a bar that it passes, whatever the time of day.
    """
    walkers, cooks = ([User.objects.create_user(f"{name}{n}") for n in range(8)] for name in ("walker", "cook"))
    town = SimpleNamespace(ann=User.objects.create_user("ann"), walkers=walkers, cooks=cooks)
    for name, people in {"Hills": walkers, "Maps": walkers, "Huts": walkers, "Soup": cooks, "Bread": cooks}.items():
        group = create_group(people[0], name=name, join_rule="unlisted" if name == "Huts" else "open")
        Membership.objects.bulk_create(Membership(group=group, user=user) for user in people[1:])
        setattr(town, name.lower(), group)
        for title, readers in {"hit": 8, "classic": 7, **{f"note {n}": 1 for n in range(6)}}.items():
            thread = start_thread(people[0], group, title=f"{name} {title}", text=title)
            if title != "hit":
                Thread.objects.filter(pk=thread.pk).update(created=timezone.now() - timedelta(days=5))
            for user in people[:readers]:
                log_view(user, thread)
    Membership.objects.create(group=town.hills, user=town.ann)
    call_command("discover")
    return town
