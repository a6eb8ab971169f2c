from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("media_jobs", "0002_initial")]

    operations = [
        migrations.AddField("lookup", "page_pk", models.BigIntegerField(default=0)),
        migrations.AddField("lookup", "folder", models.TextField(blank=True)),
        migrations.AddField("lookup", "taken", models.TextField(blank=True)),
    ]
