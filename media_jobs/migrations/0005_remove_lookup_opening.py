from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("media_jobs", "0004_fill_lookups")]

    operations = [migrations.RemoveField("lookup", "opening")]
