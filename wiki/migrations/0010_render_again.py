from django.db import migrations
from django.db.models import F, Q

SIGNS = ("!!!", "???", '=== "', ":::", "$$", "mermaid", r"\begin{")


def outdate_texts(apps, schema_editor):
    """Have the texts with callouts, tabs, diagrams or long formulas rendered again when they are next read."""
    database = schema_editor.connection.alias
    affected = Q(*(("text__contains", sign) for sign in SIGNS), _connector=Q.OR)
    apps.get_model("wiki", "Page")._base_manager.using(database).filter(affected).update(stale=F("stale") + 1)
    apps.get_model("wiki", "Post")._base_manager.using(database).filter(affected).update(html="")


class Migration(migrations.Migration):
    dependencies = [("wiki", "0009_page_indexes")]

    operations = [migrations.RunPython(outdate_texts, migrations.RunPython.noop)]
