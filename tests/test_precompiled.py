from datetime import timedelta

import django
import pytest
from django.db.models import Q
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from precompiled import TESTED_RELEASES, MisuseError, counted, inserting, precompiled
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


MISUSES = {
    "a user's field": lambda user, word: Group.objects.visible_to(user) if user.is_active else Group.objects.none(),
    "a field with a default": lambda user, word: Group.objects.filter(pk=getattr(user, "is_superuser", 0)),
    "truth": lambda user, word: Group.objects.filter(name=word) if word else Group.objects.all(),
    "equality": lambda user, word: Group.objects.all() if word == "all" else Group.objects.none(),
    "membership": lambda user, word: Group.objects.all() if word in {"all"} else Group.objects.none(),
    "order": lambda user, word: Group.objects.all() if user.pk > 1 else Group.objects.none(),
    "a method": lambda user, word: Group.objects.filter(slug=word.lower()),
    "formatting": lambda user, word: Group.objects.filter(slug=f"{word}-club"),
    "arithmetic": lambda user, word: Group.objects.filter(owner=user.pk + 1),
    "a slice": lambda user, word: Group.objects.all()[: user.pk],
    "the clock": lambda user, word: Group.objects.filter(created__lt=timezone.now()),
    "the calendar": lambda user, word: Group.objects.filter(created__date=timezone.localdate()),
    "a query": lambda user, word: Group.objects.filter(pk__in=[group.pk for group in Group.objects.all()]),
    "a prefetch": lambda user, word: Group.objects.prefetch_related("pages"),
}


@pytest.mark.parametrize("misuse", MISUSES)
def test_a_misuse_raises(cast, misuse):
    with pytest.raises((TypeError, AttributeError)):
        precompiled(MISUSES[misuse])(cast.member, "film")


def test_a_foreign_key_of_an_argument_is_refused(cast):
    with pytest.raises(MisuseError, match="owner_id"):
        precompiled(lambda group: Group.objects.filter(owner=group.owner_id))(cast.group)


@pytest.mark.parametrize("argument", [Group(), 1.5, {1}, [1, "a"], [None], (1,)])
def test_an_argument_of_another_kind_is_refused(db, argument):
    with pytest.raises(MisuseError):
        precompiled(lambda value: Group.objects.all())(argument)


@pytest.mark.parametrize(("word", "found"), [("FILM", 1), ("%", 0), ("F_lm", 0), ("chess", 0)])
def test_a_pattern_lookup_finds_what_the_queryset_finds(cast, word, found):
    assert counted(lambda word: Group.objects.filter(name__icontains=word))(word) == found


def test_an_untested_release_of_django_gets_the_plain_orm(cast, monkeypatch):
    assert django.VERSION[:2] in TESTED_RELEASES
    monkeypatch.setattr(django, "VERSION", (99, 0, 0))
    assert precompiled(MISUSES["a user's field"])(cast.member, "") == [cast.group]
