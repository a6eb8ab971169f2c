from django.conf import settings
from django.db import migrations

from media_jobs.sources.presets import PRESETS


def add_presets(apps, schema_editor):
    model = apps.get_model("media_jobs", "Source")
    known = {field.name for field in model._meta.fields}
    for position, preset in enumerate(PRESETS):
        source = model(position=position, **{name: value for name, value in preset.items() if name in known})
        source.enabled &= not getattr(settings, "WAYPOST_OFFLINE", False)
        source.save(using=schema_editor.connection.alias)


class Migration(migrations.Migration):
    dependencies = [("media_jobs", "0001_initial")]
    operations = [migrations.RunPython(add_presets, migrations.RunPython.noop)]
