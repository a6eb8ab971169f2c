import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('recommender_wiki', '0001_initial'),
        ('wiki', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='PopularThread',
            fields=[
                ('thread', models.OneToOneField(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, primary_key=True, related_name='+', serialize=False, to='wiki.thread')),
                ('deviations', models.FloatField(db_index=True)),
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
            name='SimilarGroup',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('score', models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name='Tip',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('trait', models.CharField(max_length=20)),
                ('word', models.TextField(blank=True)),
                ('gain', models.FloatField()),
            ],
        ),
        migrations.AddConstraint(
            model_name='imported',
            constraint=models.UniqueConstraint(fields=('source', 'kind', 'key'), name='recommender_imported_once'),
        ),
        migrations.AddField(
            model_name='popularthread',
            name='group',
            field=models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='wiki.group'),
        ),
        migrations.AddField(
            model_name='similargroup',
            name='group',
            field=models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='wiki.group'),
        ),
        migrations.AddField(
            model_name='similargroup',
            name='other',
            field=models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='similar_to', to='wiki.group'),
        ),
        migrations.AddField(
            model_name='tip',
            name='group',
            field=models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='wiki.group'),
        ),
    ]
