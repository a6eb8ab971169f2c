import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('wiki', '0001_initial'),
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
            name='Readership',
            fields=[
                ('group', models.OneToOneField(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, primary_key=True, related_name='+', serialize=False, to='wiki.group')),
                ('days', models.JSONField()),
                ('top', models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name='RisingThread',
            fields=[
                ('thread', models.OneToOneField(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, primary_key=True, related_name='rising', serialize=False, to='wiki.thread')),
                ('chance', models.FloatField()),
                ('people', models.PositiveIntegerField()),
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
            options={
                'constraints': [models.UniqueConstraint(fields=('source', 'kind', 'key'), name='recommender_imported_once')],
            },
        ),
        migrations.CreateModel(
            name='PopularThread',
            fields=[
                ('thread', models.OneToOneField(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, primary_key=True, related_name='+', serialize=False, to='wiki.thread')),
                ('deviations', models.FloatField(db_index=True)),
                ('group', models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='wiki.group')),
            ],
        ),
        migrations.CreateModel(
            name='SimilarGroup',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('score', models.FloatField()),
                ('group', models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='wiki.group')),
                ('other', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='similar_to', to='wiki.group')),
            ],
        ),
        migrations.CreateModel(
            name='Tip',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('trait', models.CharField(max_length=20)),
                ('word', models.TextField(blank=True)),
                ('gain', models.FloatField()),
                ('group', models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='wiki.group')),
            ],
        ),
    ]
