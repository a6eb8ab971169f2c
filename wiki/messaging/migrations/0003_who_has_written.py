from django.db import migrations
from django.db.models import Exists, OuterRef


def note_writers(apps, schema_editor):
    sent = apps.get_model("wiki_messaging", "Message").objects.filter(
        sender=OuterRef("user"), recipient=OuterRef("other")
    )
    apps.get_model("wiki_messaging", "Conversation").objects.filter(Exists(sent)).update(has_written=True)


class Migration(migrations.Migration):
    dependencies = [("wiki_messaging", "0002_lasting_complaints")]
    operations = [migrations.RunPython(note_writers, migrations.RunPython.noop)]
