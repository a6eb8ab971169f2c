from datetime import timedelta

import pytest
from django.db.models import Q
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from precompiled import counted, inserting, precompiled
from recommender.models import Impression
from wiki.groups.actions import create_group
from wiki.models import Group, Thread


def groups(user, slug, ids, created):
    named = Q(slug=slug) | Q(pk__in=ids)
    return Group.objects.visible_to(user).filter(named, created__lt=created).select_related("owner").order_by("pk")


fast, count = precompiled(groups), counted(groups)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["owner", "member", "outsider", "banned", "visitor"]),
    st.sampled_from(["film-club", "open", "'; --", "1987654321", None]),
    st.lists(st.integers(0, 3), max_size=3),
    st.booleans(),
)
def test_it_gives_what_the_queryset_gives(cast, person, slug, ids, long_ago):
    if Group.objects.count() == 1:
        create_group(cast.outsider, name="Open", join_rule="open")
    arguments = getattr(cast, person), slug, ids, timezone.now() - timedelta(days=long_ago)
    expected = [(group, group.owner, group.created) for group in groups(*arguments)]
    assert [(group, group.owner, group.created) for group in fast(*arguments)] == expected
    assert count(*arguments) == len(expected)


def test_values_are_converted_as_the_queryset_converts_them(cast):
    rows = Group.objects.order_by("name").distinct()
    for queryset in (rows.values_list("pk", "created"), rows.values_list("created", flat=True), rows.values("created")):
        assert precompiled(queryset.all)() == list(queryset)


def test_an_insert_stores_what_create_would(cast):
    now = timezone.now()
    inserting(Impression)(user=cast.owner.pk, item_type="page", item_id="1", date=now)
    Impression.objects.create(user=cast.owner, item_type="page", item_id="1", date=now)
    first, second = (row[1:] for row in Impression.objects.filter(item_type="page").values_list())
    assert first == second


def test_a_number_too_large_for_the_database_finds_nothing(db):
    assert precompiled(lambda pk: Thread.objects.filter(pk=pk))(10**30) == []


def test_a_query_that_would_keep_the_time_is_refused(db):
    with pytest.raises(ValueError, match="first call"):
        precompiled(lambda: Thread.objects.filter(created__lt=timezone.now()))()
