"""What picks may give away of other people's reading, and what a reason may name."""

import pytest
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.utils import timezone

from recommender.history import log_view
from recommender.live import sweep
from recommender.models import PickList
from recommender.picks import picks_for, related_to
from wiki.groups.actions import create_group
from wiki.models import Membership
from wiki.pages.actions import create_page
from wiki.resources.actions import upload
from wiki.threads.actions import start_thread

NAMES = ["Bridges", "Canals", "Docks", "Engines", "Ferries", "Show S01E01", "Show S01E02"]


@pytest.fixture
def files(cast):
    """They are undated, so that the time that a test takes cannot reorder them."""
    page = create_page(cast.owner, cast.group, title="Shelf", kind="media_list")
    files = {name: upload(cast.owner, page, "", ContentFile(b"", f"{name}.bin")) for name in NAMES}
    page.resources.update(created=None)
    return files


def offered(cast, files):
    def lists():
        own = [picks_for(cast.owner, "resource", scope, 9) for scope in ("", cast.group.pk)]
        return [*own, related_to(cast.owner, files["Canals"], 9)]

    lists()
    PickList.objects.all().want()
    sweep()
    return lists()


@pytest.mark.parametrize("rebuilt", [False, True])
@pytest.mark.parametrize(("members", "counts"), [(4, False), (5, True)])
def test_others_views_count_only_where_there_are_members_to_hide_among(cast, files, members, counts, rebuilt):
    others, now = [User.objects.create_user(f"other{number}") for number in range(members - 2)], timezone.now()
    Membership.objects.bulk_create(Membership(group=cast.group, user=user) for user in others)
    log_view(cast.owner, files["Canals"], at=now)
    call_command("recommend")
    before = offered(cast, files)
    for user in (cast.member, *others):
        for name in ("Canals", "Ferries"):
            log_view(user, files[name], at=now)
    if rebuilt:
        call_command("recommend")
    assert (offered(cast, files) != before) == counts


def test_ones_own_views_still_count_in_a_small_group(cast, files):
    log_view(cast.owner, files["Show S01E01"])
    call_command("recommend")
    assert picks_for(cast.owner, "resource")[0].item == files["Show S01E02"]


@pytest.mark.parametrize("method", ["blend", "hash2vec", "tfidf"])
def test_a_group_is_not_offered_for_being_like_itself(cast, settings, method):
    settings.RECOMMENDER_METHOD = method
    for name in ("Chess", "Sailing", "Baking"):
        group = create_group(cast.owner, name=name, join_rule="open")
        thread = start_thread(cast.owner, group, title=f"{name} tips", text=f"All about {name}")
    log_view(cast.outsider, thread)
    call_command("recommend")
    picks = picks_for(cast.outsider, "group")
    assert group in [pick.item for pick in picks] and not [pick for pick in picks if pick.reason == f"Like {pick.item}"]
