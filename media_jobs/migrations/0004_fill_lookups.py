from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Exists, F, OuterRef, Subquery


def fill(apps: Apps, schema_editor: object) -> None:
    lookups = apps.get_model("media_jobs", "Lookup")._base_manager
    resource = apps.get_model("wiki", "Resource")._base_manager.filter(pk=OuterRef("pk"))
    lookups.filter(name="").update(name=Subquery(resource.values("name")))
    # A row with no place is read again, and keeps its description if nothing better turns up.
    lookups.exclude(state="local").update(
        page_pk=Subquery(resource.values("page")), folder=Subquery(resource.values("folder"))
    )
    lookups.filter(state="local", name__iregex=r"\.(txt|md)$").update(state="waiting")
    credited = lookups.exclude(opening="").filter(resource__description__contains=F("opening"))
    credited.update(taken=Subquery(resource.values("description")))
    # Only a text that two chosen episodes share is known to be the source's, and fit for later ones.
    twins = lookups.filter(state="chosen", work=OuterRef("work"), taken=OuterRef("taken")).exclude(pk=OuterRef("pk"))
    lookups.filter(state="chosen").exclude(Exists(twins.exclude(taken=""))).update(work="")


class Migration(migrations.Migration):
    dependencies = [("media_jobs", "0003_lookup_place_and_taken")]

    operations = [migrations.RunPython(fill)]
