from importlib import import_module

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from media_jobs.descriptions import backlog
from media_jobs.models import Lookup
from wiki.models import Resource

TEXT = "= Plot =\nThe story of 1978."


def test_stored_lookups_keep_their_credits_and_pass_on_no_edit(library):
    apps = MigrationLoader(connection).project_state(("media_jobs", "0003_lookup_place_and_taken")).apps
    with connection.cursor() as cursor:  # The test's transaction takes the column away again.
        cursor.execute("ALTER TABLE media_jobs_lookup ADD COLUMN opening varchar(40)")
    rows = {
        "A/e1.mkv": ("chosen", TEXT),
        "A/e2.mkv": ("chosen", TEXT),
        "A/e3.mkv": ("chosen", f"{TEXT} Edited."),
        "A/e4.mkv": ("matched", TEXT),
        "A/e5.mkv": ("matched", "Rewritten."),
    }
    for path, (state, description) in rows.items():
        file = library.add(path)
        Resource.objects.filter(pk=file.pk).update(description=description)
        apps.get_model("media_jobs", "Lookup").objects.create(
            pk=file.pk, state=state, name=file.name, work="show", opening="The story of 1978."
        )
    import_module("media_jobs.migrations.0004_fill_lookups").fill(apps, None)
    lookups = Lookup.objects.order_by("pk")
    assert [lookup.is_credited for lookup in lookups] == [True, True, True, True, False]
    assert [lookup.work for lookup in lookups.filter(state="chosen")] == ["show", "show", ""]
    assert not backlog.waiting().exists()
