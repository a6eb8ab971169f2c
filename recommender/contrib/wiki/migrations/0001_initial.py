import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Appraisal',
            fields=[
                ('kind', models.CharField(max_length=30, primary_key=True, serialize=False)),
                ('lists', models.PositiveIntegerField()),
                ('ours', models.FloatField()),
                ('most_viewed', models.FloatField()),
                ('made', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name='Imported',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('source', models.CharField(blank=True, max_length=64)),
                ('kind', models.CharField(max_length=30)),
                ('key', models.TextField()),
                ('made_id', models.CharField(max_length=64)),
            ],
        ),
    ]
