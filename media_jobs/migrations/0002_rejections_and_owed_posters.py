from django.db import migrations, models


def keep_rejections(apps, schema_editor):
    """What each rejection removed is not known, so it gets a fingerprint that no description has."""
    lookups = apps.get_model("media_jobs", "Lookup").objects.using(schema_editor.connection.alias)
    lookups.filter(state="rejected").update(rejected="unknown")


class Migration(migrations.Migration):

    dependencies = [
        ('media_jobs', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='lookup',
            name='poster_due',
            field=models.DateTimeField(blank=True, db_index=True, null=True),
        ),
        migrations.AddField(
            model_name='lookup',
            name='poster_url',
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name='lookup',
            name='rejected',
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.RunPython(keep_rejections, migrations.RunPython.noop),
    ]
